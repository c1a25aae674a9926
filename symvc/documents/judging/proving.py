"""Attempts at a proof of one step: as written, with its definitions, and under the conventions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from symvc.derive.claims import decide
from symvc.documents.context.declarations import shown
from symvc.documents.formulas import RANDOM, has
from symvc.documents.judging.conventions import Ranges
from symvc.documents.judging.translation import Question, can_be_coarser, translated
from symvc.documents.judging.unfolding import unfolded
from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.written import Formula, Kind, number, relation

ESTABLISHED = (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.ASSUMED)
_FALSE = relation(number(0), "=", number(1))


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
    return outcome.verdict is Verdict.UNKNOWN and ("contradict" in outcome.reason or "no point" in outcome.reason)


def consistent(sure: Sequence[Formula], others: Sequence[Formula], timeout: float, wary: bool) -> list[Formula]:
    """`sure`, and each of the others in turn that fits those before: they may come from different cases.

    A `wary` caller keeps whatever is not shown to contradict, and any other only what is shown to be possible.
    """

    def fit(statements: list[Formula]) -> bool:
        found = ask(_FALSE, statements, timeout)
        return not is_contradictory(found) if wary else found.verdict is Verdict.REFUTED

    kept = list(sure)
    if fit([*kept, *others]):
        return [*kept, *others]
    for formula in others:
        kept += [formula] * fit([*kept, formula])
    return kept


def attempt(
    claim: Formula, given: Sequence[Formula], definitions: Sequence[Formula], timeout: float, random: Sequence[str] = ()
) -> Attempt:
    """The best verdict that is found. One that is `refuted` only says that the step is no identity."""
    full = unfolded(claim, definitions)
    plain = None
    if full != claim and _may_stay_folded(claim, definitions):
        plain = _attempt(claim, given, timeout / 2, random)
        if plain.outcome.verdict is Verdict.PROVED:
            return plain
    found = _attempt(full, [unfolded(formula, definitions) for formula in given], timeout, random)
    if plain and plain.holds and not found.holds:
        return plain
    return _showing(found, [*given, *reversed(definitions)] if full != claim else given)


def _may_stay_folded(claim: Formula, definitions: Sequence[Formula]) -> bool:
    """Inside a derivative or a mean, a defined name may hide what varies."""
    if has(claim, Kind.DERIVATIVE, Kind.INTEGRAL, Kind.LIMIT, Kind.OVER):
        return False
    inside = (part for node in claim.walk() if node.kind in RANDOM for part in node.args)
    return all(unfolded(part, definitions) == part for part in inside)


def roughly(claim: Formula, given: Sequence[Formula], definitions: Sequence[Formula], timeout: float) -> Attempt:
    """A quick attempt, in which each probability, integral and the like is just a number."""
    full, *known = (unfolded(formula, definitions) for formula in (claim, *given))
    return _showing(
        _posed(full, known, timeout, (), coarse=True), [*given, *reversed(definitions)] if full != claim else given
    )


def _attempt(claim: Formula, given: Sequence[Formula], timeout: float, random: Sequence[str]) -> Attempt:
    found = _posed(claim, given, timeout, random, coarse=False)
    if found.outcome.verdict is Verdict.UNKNOWN and can_be_coarser(claim):
        coarse = _posed(claim, given, timeout / 2, random, coarse=True)
        found = coarse if coarse.holds or coarse.outcome.verdict is Verdict.REFUTED and claim.text == "=" else found
    return _showing(found, given)


def _showing(found: Attempt, given: Sequence[Formula]) -> Attempt:
    """With the givens as they were written, and the prover's choice of which letters are random."""
    chosen = (text for text in found.outcome.given if text.endswith(("random}", "constant}")))
    return replace(found, outcome=replace(found.outcome, given=tuple(dict.fromkeys((*map(shown, given), *chosen)))))


def _posed(claim: Formula, given: Sequence[Formula], timeout: float, random: Sequence[str], coarse: bool) -> Attempt:
    try:
        question = translated(claim, given, coarse, random)
    except SymvcError as error:
        return Attempt(Outcome(Verdict.UNKNOWN, reason=str(error)))
    ranges = Ranges.of([question.claim], question.given)
    usual = [c for c in (*ranges.conventions(), *ranges.chances()) if c not in question.given]
    # The strongest givens come first: if they do not suffice, no second search is needed.
    outcome = ask(question.claim, [*question.given, *usual], timeout)
    if is_contradictory(outcome):
        kept = consistent([], [*reversed(question.given), *usual], timeout / 2, wary=False)
        question = replace(question, given=tuple(formula for formula in question.given if formula in kept))
        usual = [formula for formula in usual if formula in kept]
        outcome = ask(question.claim, [*question.given, *usual], timeout)
    needs = question.needs
    if usual and outcome.verdict in ESTABLISHED:
        bare = ask(question.claim, question.given, timeout)
        if bare.verdict in ESTABLISHED and len(bare.needs) < len(usual) + len(outcome.needs):
            outcome = bare
        else:
            needs = (*needs, *map(latex, usual))
    if needs and outcome.verdict in ESTABLISHED:
        reason = "it holds under the usual conventions, which the text does not state"
        outcome = replace(outcome, verdict=Verdict.CONDITIONAL, needs=(*needs, *outcome.needs), reason=reason)
    return Attempt(outcome, question)
