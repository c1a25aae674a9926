"""Further attempts at a step that was not proved as it stands. None of them can refute it."""

from collections.abc import Iterator
from dataclasses import replace

from symvc.documents.formulas import is_range, spelled_letters
from symvc.documents.judging.case import Case
from symvc.documents.judging.insides import insides
from symvc.documents.judging.notation import Notation
from symvc.documents.judging.proving import Attempt, attempt, roughly
from symvc.documents.judging.unfolding import unfolded
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.meaning.scope import free_symbols
from symvc.terms.written import Formula, Kind

_LONGER = 4  # times the effort, for a short step whose search was cut off
_SHORT = 45  # nodes


def retried(case: Case, first: Attempt) -> Outcome | None:
    for found, needs in _attempts(case, first):
        if found.holds and needs:
            reason = "it holds under the usual reading of its notation"
            all_needs = (*needs, *found.outcome.needs)
            return replace(found.outcome, verdict=Verdict.CONDITIONAL, needs=all_needs, reason=reason)
        if found.holds:
            return found.outcome
    return None


def _attempts(case: Case, first: Attempt) -> Iterator[tuple[Attempt, tuple[str, ...]]]:
    claim, given, definitions, longer = case.readings[0], case.given, case.definitions, case.timeout * _LONGER
    notation = Notation((*given, *definitions))
    if (spelled := notation.spelled_out(claim)) != claim:
        yield attempt(spelled, given, definitions, case.timeout * 2, case.random), tuple(notation.needs)
    if inner := insides(unfolded(claim, definitions)):
        # What the text says of another use of the index's letter does not hold for each term.
        known = [unfolded(formula, definitions) for formula in given]
        known = [formula for formula in known if not inner.index or inner.index.text not in free_symbols(formula)]
        found = roughly(inner.claim, [*known, *inner.given], (), longer)
        if not inner.index or not any(inner.index.text in spelled_letters(need) for need in found.outcome.needs):
            yield replace(found, outcome=replace(found.outcome, given=first.outcome.given)), (inner.need,)
    simple = [formula for formula in given if is_range(formula) or formula.kind is Kind.PROPERTY]
    if "no point" in first.outcome.reason and len(simple) < len(given):
        yield attempt(claim, simple, definitions, case.timeout, case.random), ()
    if "ran out" in first.outcome.reason and _size(claim) < _SHORT:
        yield attempt(claim, given, definitions, longer, case.random), ()


def _size(formula: Formula) -> int:
    return sum(1 for _ in formula.walk())
