"""What a search found, in words and formulas."""

from collections.abc import Sequence
from dataclasses import replace

from flint import fmpq

from symvc.derive.sides import sides_at
from symvc.kernel.judge import foundations
from symvc.kernel.rules import Theorem
from symvc.latex.plain import plain
from symvc.latex.printer import latex
from symvc.prover.context import Search
from symvc.prover.decide import Finding
from symvc.prover.points.point import Point
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.meaning.problem import Problem
from symvc.terms.spelling import spell
from symvc.terms.term import Term
from symvc.terms.written import plain_name


def shown(term: Term) -> str:
    return latex(spell(term))


def as_read(problem: Problem, verdict: Verdict, reason: str = "") -> Outcome:
    return Outcome(verdict, latex(problem.claim), tuple(map(latex, problem.given)), reason=reason)


def outcome_of(problem: Problem, finding: Finding, search: Search) -> Outcome:
    if finding.counterexample:
        return _refuted(problem, finding.counterexample[0], sides_at(problem, finding.counterexample[0], search))
    if finding.nowhere_defined and finding.witness:
        reason = f"a side is defined nowhere: it needs {plain(spell(finding.needs[0]))}, which the givens rule out"
        return replace(_refuted(problem, finding.witness[0], ()), reason=reason)
    if finding.proof:
        return established(problem, finding.proof, finding.needs)
    stop = "the allowed work ran out" if search.is_exhausted() else "no method applied"
    tried = f"; tried {', '.join(['normal forms', *search.tried])}"
    return as_read(problem, Verdict.UNKNOWN, finding.obstacle or f"no counterexample and no proof: {stop}{tried}")


def established(problem: Problem, proof: Sequence[Theorem], conditions: Sequence[Term]) -> Outcome:
    axioms, rests_on = foundations(proof)
    needs = [rf"{name} \in \mathbb{{Z}}" for name in problem.inferred] + [shown(each) for each in conditions]
    verdict = Verdict.CONDITIONAL if needs else Verdict.ASSUMED if rests_on else Verdict.PROVED
    reason = "it holds wherever it is defined, which the givens do not ensure" if needs else ""
    read = as_read(problem, verdict, reason)
    return replace(read, needs=tuple(needs), rests_on=tuple(rests_on), axioms=tuple(axioms))


def _refuted(problem: Problem, point: Point, sides: tuple[str, ...]) -> Outcome:
    values, lines = {}, []
    for variable, value in sorted(point.terms().items(), key=lambda pair: pair[0].key):
        if variable in point.exact or type(point.point[variable]) is fmpq:
            text = str(point.point[variable]) if variable not in point.exact else plain(spell(value))
            described = [(shown(variable), text, shown(value))]
        else:
            described = point.point[variable].described(shown(variable), variable.data[0].endswith("_"))
        for name, text, typeset in described:
            values[plain_name(name)] = text
            lines.append(f"{name} = {typeset}")
    read = as_read(problem, Verdict.REFUTED, "it fails at this point" if values else "it is false")
    return replace(read, counterexample=values, point=tuple(lines), sides=sides)
