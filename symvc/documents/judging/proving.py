"""Attempts at a proof of one step: as written, with its definitions, and under the conventions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from symvc.derive.claims import decide
from symvc.documents.formulas import CaptureError, has
from symvc.documents.judging.conventions import Ranges
from symvc.documents.judging.translation import Question, can_be_coarser, translated
from symvc.documents.judging.unfolding import unfolded
from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.written import Formula, Kind

ESTABLISHED = (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.ASSUMED)
_CALCULUS = (Kind.DERIVATIVE, Kind.INTEGRAL, Kind.LIMIT, Kind.OVER, Kind.EXPECTATION, Kind.VARIANCE, Kind.PROBABILITY)


@dataclass(frozen=True)
class Attempt:
    outcome: Outcome
    question: Question | None = None

    @property
    def holds(self) -> bool:
        return self.outcome.verdict in ESTABLISHED


def ask(claim: Formula, given: Sequence[Formula], timeout: float, suggest: bool = False) -> Outcome:
    try:
        return decide(claim, given, timeout=timeout, suggest=suggest)
    except SymvcError as error:
        return Outcome(Verdict.UNKNOWN, reason=str(error))


def is_contradictory(outcome: Outcome) -> bool:
    return outcome.verdict is Verdict.UNKNOWN and "contradict" in outcome.reason


def attempt(claim: Formula, given: Sequence[Formula], definitions: Sequence[Formula], timeout: float) -> Attempt:
    """The best verdict that is found. One that is `refuted` only says that the step is no identity."""
    full = unfolded(claim, definitions)
    # Inside a derivative or an expectation, a defined name may not be taken for a constant.
    if full != claim and not has(claim, *_CALCULUS):
        plain = _attempt(claim, given, timeout / 2)
        if plain.outcome.verdict is Verdict.PROVED:
            return plain
    else:
        plain = None
    found = _attempt(full, [unfolded(formula, definitions) for formula in given], timeout)
    if plain and plain.holds and not found.holds:
        return plain
    if full != claim:
        shown = (*map(latex, given), *map(latex, reversed(definitions)))
        return replace(found, outcome=replace(found.outcome, given=shown))
    return found


def _attempt(claim: Formula, given: Sequence[Formula], timeout: float) -> Attempt:
    found = _posed(claim, given, timeout, coarse=False)
    if found.outcome.verdict is Verdict.UNKNOWN and can_be_coarser(claim):
        coarse = _posed(claim, given, timeout / 2, coarse=True)
        found = coarse if coarse.holds or coarse.outcome.verdict is Verdict.REFUTED else found
    return replace(found, outcome=replace(found.outcome, given=tuple(map(latex, given))))


def _posed(claim: Formula, given: Sequence[Formula], timeout: float, coarse: bool) -> Attempt:
    try:
        question = translated(claim, given, coarse)
    except (SymvcError, CaptureError) as error:
        return Attempt(Outcome(Verdict.UNKNOWN, reason=str(error)))
    usual = [c for c in Ranges.of([question.claim], question.given).conventions() if c not in question.given]
    # The strongest givens come first: if they do not suffice, no second search is needed.
    outcome = ask(question.claim, [*question.given, *usual], timeout)
    needs = question.needs
    if usual and (outcome.verdict in ESTABLISHED or is_contradictory(outcome)):
        bare = ask(question.claim, question.given, timeout)
        if bare.verdict is Verdict.PROVED or outcome.verdict not in ESTABLISHED:
            outcome = bare
        elif bare.verdict in ESTABLISHED and len(bare.needs) < len(usual) + len(outcome.needs):
            outcome = bare
        else:
            needs = (*needs, *map(latex, usual))
    if needs and outcome.verdict in ESTABLISHED:
        reason = "it holds under the usual conventions, which the text does not state"
        outcome = replace(outcome, verdict=Verdict.CONDITIONAL, needs=(*needs, *outcome.needs), reason=reason)
    return Attempt(outcome, question)
