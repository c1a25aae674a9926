"""What a search found, in words and formulas."""

from collections.abc import Sequence
from dataclasses import replace

from flint import arb, ctx, fmpq

from symvc.kernel.judge import foundations
from symvc.kernel.rules import Theorem
from symvc.latex.plain import plain
from symvc.latex.printer import latex
from symvc.prover.comparison import comparison
from symvc.prover.context import Search
from symvc.prover.decide import Finding
from symvc.prover.points.point import Point
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.build import conjuncts
from symvc.terms.meaning.problem import Problem
from symvc.terms.spelling import spell
from symvc.terms.term import Term
from symvc.terms.written import Kind, plain_name


def shown(term: Term) -> str:
    return latex(spell(term))


def as_read(problem: Problem, verdict: Verdict, reason: str = "") -> Outcome:
    return Outcome(verdict, latex(problem.claim), tuple(map(latex, problem.given)), reason=reason)


def outcome_of(problem: Problem, finding: Finding, search: Search) -> Outcome:
    if finding.counterexample:
        return _refuted(problem, finding.counterexample[0])
    if finding.nowhere_defined and finding.witness:
        reason = f"a side is defined nowhere: it needs {plain(spell(finding.needs[0]))}, which the givens rule out"
        return replace(_refuted(problem, finding.witness[0]), reason=reason, sides=())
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


def _refuted(problem: Problem, point: Point) -> Outcome:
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
    return replace(read, counterexample=values, point=tuple(lines), sides=_sides(problem, point))


def _sides(problem: Problem, point: Point) -> tuple[str, ...]:
    parts = conjuncts(problem.goal)
    position = next((i for i, part in enumerate(parts) if point.holds(part) is False), 0)
    if comparison(parts[position]) is None:
        return ()
    sides = parts[position].args[0].args if parts[position].op == "not" else parts[position].args
    written = [node for node in problem.claim.walk() if node.kind is Kind.RELATION]
    if len(written) in (1, len(parts)) and written[position % len(written)].text in (">", ">="):
        sides = sides[::-1]
    texts: tuple[str, ...] = ()
    for digits in (8, 16, 40, 120):
        with ctx.workprec(4 * digits + 96):
            exact = Point({x: value for x, value in point.point.items() if x not in point.exact}, 4000, 100_000)
            for x, term in point.exact.items():
                exact = exact.moved(x, exact.get(term))
            values = [exact.get(side) for side in sides]
            close = tuple(_decimal(value, digits) for value in values if value is not None)
            if len(close) < 2:
                return ()
            texts = texts or close
            if close[0] != close[1]:
                return close
    return texts


def _decimal(value: fmpq | arb, digits: int) -> str:
    if isinstance(value, fmpq) and value.height_bits() < 100:
        return str(value)
    mantissa, mark, exponent = arb(value).mid().str(digits, radius=False).partition("e")
    return f"{mantissa}...{mark}{exponent}"
