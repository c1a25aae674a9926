"""The verdict on one step."""

import contextlib
import re
import time
from collections.abc import Sequence
from dataclasses import replace

from symvc.documents.formulas import conjunction, has, quantities
from symvc.documents.judging.alarms import alarm
from symvc.documents.judging.case import Case, Stance
from symvc.documents.judging.decimals import rounded_like, tolerance
from symvc.documents.judging.doubts import Doubt
from symvc.documents.judging.proving import Attempt, attempt, roughly
from symvc.documents.judging.retrying import retried
from symvc.documents.judging.translation import can_be_coarser
from symvc.documents.judging.unfolding import unfolded
from symvc.latex.printer import latex
from symvc.latex.reader import read
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.written import Formula, Kind, relation

_SHORT = 25  # nodes of a step about means for which a search from earlier steps is worth its time
_OTHER_READINGS = 3  # that are tried for a proof


def judge(case: Case) -> Outcome:
    """If the case has facts, the step is known not to be provable alone, and `rests_on` numbers the facts used."""
    if case.tie:
        return Outcome(Verdict.UNKNOWN, latex(case.readings[0]), reason=case.tie)
    began = time.perf_counter()
    outcome = _from_facts(case) if case.facts else _alone(case)
    if outcome.verdict is not Verdict.REFUTED:
        outcome = replace(outcome, counterexample={}, point=(), sides=(), suggestion="")
    return replace(outcome, seconds=time.perf_counter() - began)


def _alone(case: Case, proving: bool = True) -> Outcome:
    written = case.readings[0]
    goals = [written, *(other for other in case.readings[1:] if _is_plausible(other, written))]
    if written.text == "approx" and not tolerance(written):
        return Outcome(Verdict.UNKNOWN, latex(written), reason="an approximation has no exact meaning")
    first = Attempt(Outcome(Verdict.UNKNOWN))
    if written.text != "approx" and (first := _try(case, written, case.given)).holds:
        return _conventional(first.outcome, written)
    if rounded := tolerance(written):
        goals = [tolerance(goal) or goal for goal in goals]
        if (first := _try(case, rounded, case.given)).holds:
            return _conventional(first.outcome, rounded)
    implied = _try(case, goals[0], [*case.given, *case.premise]) if case.premise else None
    if implied and implied.holds:
        return _implication(case, goals[0], implied.outcome)
    for other in goals[1 : 1 + _OTHER_READINGS * proving]:
        if (
            _calls(other) >= _calls(written)
            and not has(other, Kind.OPAQUE)
            and (found := _try(case, other, case.given)).holds
        ):
            needs = (rf"\text{{the reading }} {latex(other)}", *found.outcome.needs)
            reason = "it holds under a less likely reading of the notation"
            return replace(found.outcome, verdict=Verdict.CONDITIONAL, claim=latex(other), needs=needs, reason=reason)
    if proving and not rounded and (again := retried(case, first)):
        return _conventional(again, written)
    outcome = replace(first.outcome, claim=latex(goals[0]))
    if first.outcome.verdict is not Verdict.REFUTED:
        return outcome
    try:
        outcome = replace(_refutation(case, goals, first, implied), claim=latex(written))
    except Doubt as doubt:
        return replace(outcome, verdict=Verdict.UNKNOWN, reason=_doubted(first, str(doubt)))
    return _with_true_decimal(case, outcome) if rounded else _with_true_number(case, outcome)


def _with_true_number(case: Case, outcome: Outcome) -> Outcome:
    """Mends a sum that came out wrong."""
    written = case.readings[0]
    if (
        written.text == "="
        and not outcome.counterexample
        and outcome.sides
        and re.fullmatch(r"-?[\d/]+", outcome.sides[0])
    ):
        mended = relation(written.args[0], "=", read(outcome.sides[0]))
        return replace(outcome, suggestion=latex(mended)) if _try(case, mended, case.given).holds else outcome
    return outcome


def _with_true_decimal(case: Case, outcome: Outcome) -> Outcome:
    """Shows the two sides as they are written, and not the ends of the tolerance."""
    written = case.readings[0]
    sides = _try(case, relation(written.args[0], "=", written.args[1]), case.given).outcome.sides
    mended = rounded_like(written, sides[0]) if sides else None
    is_proved = mended and (bounds := tolerance(mended)) and _try(case, bounds, case.given).holds
    return replace(outcome, sides=sides, suggestion=latex(mended) if mended and is_proved else "")


def _try(case: Case, claim: Formula, given: Sequence[Formula]) -> Attempt:
    return attempt(claim, given, case.definitions, case.timeout, case.random)


def _refutation(case: Case, goals: list[Formula], first: Attempt, implied: Attempt | None) -> Outcome:
    if case.stance is Stance.EXCUSED:
        raise Doubt
    if case.head and _try(case, relation(case.head, goals[0].text, goals[0].args[1]), case.given).holds:
        raise Doubt("it holds if its sign speaks of the start of the chain")
    if implied is None:
        return alarm(case, goals, case.given, first, implied=False)
    if implied.outcome.verdict is not Verdict.REFUTED:
        raise Doubt("it may follow from the row before")
    try:
        return alarm(case, goals, [*case.given, *case.premise], implied, implied=True)
    except Doubt:
        if case.arrow:
            raise
    return alarm(replace(case, remarks=(*case.premise, *case.remarks)), goals, case.given, first, implied=False)


def _doubted(first: Attempt, doubt: str) -> str:
    if first.question and first.question.unknowns and not first.question.is_coarse:
        return f"it does not hold for every value of {first.question.unknowns[0]}, to which symvc gives no meaning"
    return "it does not follow from what was read" + f", but {doubt}" * bool(doubt)


def _conventional(outcome: Outcome, claim: Formula) -> Outcome:
    outcome = replace(outcome, claim=latex(claim))
    meanings = {
        Kind.BOUNDING: r"B \text{ is the bounding function}",
        Kind.GROWTH: r"m_{\mathcal{H}} \text{ is the growth function}",
    }
    if needs := [meaning for kind, meaning in meanings.items() if has(claim, kind)]:
        reason = outcome.reason or "it holds under the usual reading of its notation"
        return replace(outcome, verdict=Verdict.CONDITIONAL, needs=(*needs, *outcome.needs), reason=reason)
    return outcome


def _implication(case: Case, claim: Formula, outcome: Outcome) -> Outcome:
    premise = conjunction(case.premise)
    shown = Formula(Kind.LOGIC, (premise, claim), case.arrow or "implies")
    outcome = replace(outcome, given=tuple(text for text in outcome.given if text != latex(premise)))
    if case.arrow == "iff":
        back = _try(case, premise, [*case.given, claim])
        if back.outcome.verdict is Verdict.REFUTED and case.stance is not Stance.EXCUSED:
            with contextlib.suppress(Doubt):
                converse = replace(case, readings=(premise,), premise=(claim,))
                found = alarm(converse, [premise], [*case.given, claim], back, implied=True)
                reason = "this row holds there, but the one before does not"
                return replace(found, claim=latex(shown), given=outcome.given, reason=reason, suggestion="")
        if not back.holds:
            reason = "the row follows from the one before, but the converse was not proved"
            return Outcome(Verdict.UNKNOWN, latex(shown), outcome.given, reason=reason)
        needs = tuple(dict.fromkeys((*outcome.needs, *back.outcome.needs)))
        outcome = replace(back.outcome, needs=needs, given=outcome.given) if back.outcome.needs else outcome
    return _conventional(outcome, shown)


def _from_facts(case: Case) -> Outcome:
    if case.readings[0].text != "approx" and _is_covered(case) and (assumed := _assumed(case)):
        return assumed
    return Outcome(Verdict.UNKNOWN) if case.stance is Stance.EXCUSED else _alone(case, proving=False)


def _assumed(case: Case) -> Outcome | None:
    """The searches here are short: most steps of most documents come this way, and few gain by it."""
    claim, timeout = case.readings[0], case.timeout / 4

    def using(facts: Sequence[Formula]) -> Attempt:
        return roughly(claim, [*case.given, *case.premise, *facts], case.definitions, timeout)

    used = [claim] if claim in case.facts else list(case.facts[:1])
    if not (found := using(used)).holds and len(case.facts) > 1 and (found := using(case.facts)).holds:
        used = list(case.facts)
        for fact in reversed(case.facts):
            if (fewer := using(rest := [other for other in used if other != fact])).holds:
                used, found = rest, fewer
    if not found.holds and can_be_coarser(claim) and sum(1 for _ in claim.walk()) < _SHORT:
        used = list(case.facts[:2])
        found = attempt(claim, [*case.given, *case.premise, *used], case.definitions, timeout, case.random)
    if not found.holds or not used:
        return None
    rests_on = tuple(str(case.facts.index(fact)) for fact in used)
    return replace(found.outcome, verdict=Verdict.ASSUMED, claim=latex(claim), rests_on=rests_on, reason="")


def _is_covered(case: Case) -> bool:
    """Whether each quantity that stands on one side only is spoken of somewhere."""
    claim = unfolded(case.readings[0], case.definitions)
    if claim.kind is not Kind.RELATION:
        return True
    known = frozenset().union(
        *(quantities(unfolded(f, case.definitions)) for f in (*case.facts, *case.given, *case.premise))
    )
    return quantities(claim.args[0]) ^ quantities(claim.args[1]) <= known


def _calls(formula: Formula) -> int:
    return sum(node.kind in (Kind.APPLY, Kind.INDEXED) for node in formula.walk())


def _is_plausible(reading: Formula, likeliest: Formula) -> bool:
    """A letter is not both a number and a function, and a column that holds an index of summation is a binomial."""
    nodes = list(reading.walk())
    called = {node.args[0] for node in nodes if node.kind is Kind.APPLY}
    called -= {node.args[0] for node in likeliest.walk() if node.kind is Kind.APPLY}
    if any(name in quantities(reading) for name in called):
        return False
    is_counting = any(node.kind is Kind.SUM or node.text == "factorial" for node in likeliest.walk())
    return not (is_counting and any(node.kind is Kind.OPAQUE and r"\begin" in node.text for node in nodes))
