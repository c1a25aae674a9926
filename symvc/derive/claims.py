"""Deciding one claim, in this process."""

import os
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from symvc.derive import certificates
from symvc.derive.explaining import explanation
from symvc.derive.reporting import outcome_of
from symvc.derive.suggesting import variants
from symvc.errors import SymvcError, UnsupportedError
from symvc.kernel.rules import Theorem
from symvc.latex.printer import latex
from symvc.latex.reader import as_formula, implied_givens
from symvc.prover import decide as prover
from symvc.prover.citing import Citation
from symvc.prover.decide import Finding
from symvc.prover.logic import attempt, closed
from symvc.prover.search import searching
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.meaning.doubts import doubt, widened
from symvc.terms.meaning.problem import Problem, interpret
from symvc.terms.meaning.scope import parts
from symvc.terms.term import Term
from symvc.terms.written import Formula, Kind

replay = certificates.replay


@dataclass(frozen=True)
class Decision:
    outcome: Outcome
    problem: Problem | None = None
    finding: Finding | None = None

    def general(self, granted: Collection[Term] = ()) -> Theorem | None:
        """What was proved, as an implication from the givens that it used."""
        return closed(self.finding.theorem, granted) if self.finding and self.finding.theorem else None


def listed(given: object) -> list[object]:
    """A lone formula is one given."""
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def read_together(
    sources: Sequence[object], given: object, beside: Sequence[object] = ()
) -> tuple[list[Formula], list[Formula]]:
    """Formulas and their givens, each read in the light of the others, with what SymPy symbols assume."""
    everything = [*sources, *listed(given)]
    formulas = [as_formula(source, [*everything, *beside]) for source in everything]
    implied = [formula for source in everything for formula in implied_givens(source)]
    return formulas[: len(sources)], list(dict.fromkeys([*formulas[len(sources) :], *implied]))


def decide(
    claim: object,
    given: Iterable[object] = (),
    *,
    timeout: float = 5.0,
    explain: bool = False,
    certificate: bool = False,
    suggest: bool = True,
    refute: bool = True,
) -> Outcome:
    """The verdict on a claim. Raises SymvcError if the claim or a given cannot be read."""
    began = time.perf_counter()
    (formula,), givens = read_together([claim], given)
    decision = check(formula, givens, timeout=timeout, explain=explain, suggest=suggest, refute=refute)
    outcome = decision.outcome
    if certificate and decision.problem and decision.finding and decision.finding.proof:
        outcome = replace(outcome, certificate=certificates.export(decision.problem, decision.finding))
    return replace(outcome, seconds=time.perf_counter() - began)


def check(
    claim: Formula,
    given: Sequence[Formula],
    *,
    beside: Sequence[Formula] = (),
    citations: Sequence[Citation] = (),
    granted: Collection[Term] = (),
    timeout: float = 5.0,
    explain: bool = False,
    suggest: bool = True,
    refute: bool = True,
) -> Decision:
    def unknown(reason: str) -> Decision:
        return Decision(Outcome(Verdict.UNKNOWN, latex(claim), tuple(map(latex, given)), reason=reason))

    if not all(citation.theorem.hypotheses <= set(granted) for citation in citations):
        raise SymvcError("an induction hypothesis can be cited only in the step of its own induction")
    try:
        problem = interpret(claim, given, beside)
        with searching(timeout) as search:
            finding = prover.decide(search, problem, citations, refute)
            outcome = outcome_of(problem, finding, search)
            if outcome.verdict is Verdict.REFUTED and (
                reason := _other_reading(problem, finding, given, beside, timeout)
            ):
                return unknown(reason)
            if explain and finding.proof:
                outcome = replace(outcome, explanation=explanation(problem, finding.proof[-1], search.notes))
            if suggest and finding.counterexample:
                outcome = replace(outcome, suggestion=_suggestion(problem, search.deadline, timeout))
    except UnsupportedError as error:
        return unknown(str(error))
    except SymvcError:
        raise
    except Exception as error:  # a library's exception decides nothing
        if os.environ.get("SYMVC_DEBUG"):
            raise
        return unknown(f"the search stopped on {type(error).__name__}: {error}")
    return Decision(outcome, problem, finding)


def _other_reading(
    problem: Problem, finding: Finding, given: Sequence[Formula], beside: Sequence[Formula], timeout: float
) -> str:
    """Why the author may not have meant what was refuted."""
    if reason := doubt(problem.claim, given, is_undefined=finding.counterexample is None):
        return f"it fails as read, but {reason}"
    if (wide := widened(problem.claim, given)) is None:
        return ""
    if other := attempt(interpret, problem.claim, wide, beside):
        if (other.goal, {*other.hypotheses}) == (problem.goal, {*problem.hypotheses}):
            return ""
        with searching(timeout / 2) as search:
            found = prover.decide(search, other)
        if found.counterexample or found.nowhere_defined or found.obstacle == prover.CONTRADICTORY:
            return ""
    stated = [part for formula in given for part in parts(formula)]
    meant = " and ".join(latex(formula) for formula in wide if formula not in stated)
    return f"it fails as read, but perhaps {meant} is meant; if so, give that"


def _suggestion(problem: Problem, deadline: float, timeout: float) -> str:
    """The first small change after which the claim is proved."""
    budget = timeout / 4
    for claim, extra in variants(problem):
        if (changed := attempt(interpret, claim, [*problem.given, *extra])) is None:
            continue
        if budget <= 0 or time.monotonic() > deadline - timeout / 4:
            break
        with searching(timeout / 10, deadline - timeout / 5) as search:
            finding = prover.decide(search, changed, hopeful=True)
        budget -= search.seconds_spent()
        if finding.proof and not finding.needs:
            return latex(Formula(Kind.LOGIC, (*extra, claim), "implies") if extra else claim)
    return ""
