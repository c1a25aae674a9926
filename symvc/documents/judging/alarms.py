"""Whether a step that is no identity is wrong, and not just a condition or a use of something left unsaid."""

import re
from collections.abc import Sequence
from dataclasses import replace

from symvc.documents import formulas
from symvc.documents.formulas import RANDOM, has, head, quantities
from symvc.documents.judging.case import Case, Stance
from symvc.documents.judging.conventions import Ranges
from symvc.documents.judging.decimals import may_be_rounding
from symvc.documents.judging.proving import Attempt, ask, consistent, is_contradictory
from symvc.documents.judging.translation import ANALYTIC, Question, can_be_coarser, translated
from symvc.documents.judging.unfolding import unfolded
from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.latex.reader import read
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.meaning.scope import members
from symvc.terms.written import Formula, Kind, number, plain_name

_DERIVED = re.compile(r"\\(?:bar|hat|tilde)|\^\{\*\}|\\mathrm\{\w+\}$")  # such a name is made from others
_SURE = (Stance.CHAINED, Stance.UNIVERSAL)
_Quantity = Formula | str


class Doubt(Exception):
    """Why a step that fails at some point is still not called wrong."""


def alarm(case: Case, goals: Sequence[Formula], given: Sequence[Formula], first: Attempt, implied: bool) -> Outcome:
    """The refutation of `goals[0]`, the other goals being its other readings. Raises Doubt."""
    claim, written = goals[0], case.readings[0]
    assert first.question
    if has(written, Kind.BOUNDING, Kind.GROWTH):
        raise Doubt("B and the growth function may not mean here what they usually do")
    if not first.question.is_faithful:
        raise Doubt("a condition on it was not understood")
    coarse = first.question.is_coarse or not can_be_coarser(first.question.claim)
    guards = [*case.remarks, *case.facts]
    question, ranges, met = _guarded(claim, given, guards, case, coarse)
    needs_twin = _needs_twin(case, question, ranges, implied)
    outcome = ask(question.claim, met, case.timeout * 2, suggest=True)
    if outcome.verdict is not Verdict.REFUTED:
        raise Doubt("it may follow from what is said nearby, or hold in the usual ranges")
    if not outcome.sides and (first.outcome.sides or case.stance not in _SURE):
        raise Doubt("it may be meant for other values than the usual ones")
    if needs_twin and not _is_mended(question.claim, outcome.suggestion):
        raise Doubt(needs_twin)
    if may_be_rounding(written, outcome.sides):
        raise Doubt("the difference may come from rounding")
    if claim.text != "=" and outcome.sides and case.stance is not Stance.UNIVERSAL:
        for regime in ranges.regimes():
            found = ask(question.claim, [*met, *regime], case.timeout)
            if found.verdict is not Verdict.REFUTED and not is_contradictory(found):
                raise Doubt(f"it may be meant only where {', '.join(map(latex, regime))}")
    for other in goals[1:]:
        rival, _, rival_met = _guarded(other, given, guards, case, coarse)
        if (
            len(rival.unknowns) > len(question.unknowns)
            or ask(rival.claim, rival_met, case.timeout).verdict is not Verdict.REFUTED
        ):
            raise Doubt(f"it may be meant as {latex(other)}")
    stems = {_stem(plain_name(node.text)) for node in question.claim.walk() if node.kind is Kind.SYMBOL}
    own = [
        (name, shown)
        for name, shown in zip(outcome.counterexample, outcome.point, strict=False)
        if _stem(name) in stems
    ]
    values = {name: outcome.counterexample[name] for name, _ in own}
    return replace(outcome, given=first.outcome.given, counterexample=values, point=tuple(shown for _, shown in own))


def _stem(name: str) -> str:
    """The x of x_1 and of x(2), which two counterexamples may give at different places."""
    return re.split(r"(?<=.)[_(]", name)[0]


def _guarded(
    claim: Formula, given: Sequence[Formula], guards: Sequence[Formula], case: Case, coarse: bool
) -> tuple[Question, Ranges, list[Formula]]:
    """The question, and all that a counterexample must meet."""
    claim, *stated = (unfolded(formula, case.definitions) for formula in (claim, *given, *guards))
    try:
        question = translated(claim, stated[: len(given)], coarse)
        wider = translated(claim, stated, coarse)
    except SymvcError as error:
        raise Doubt(str(error)) from None
    if not wider.is_faithful:
        raise Doubt("something said of it nearby was not understood")
    ranges = Ranges.of([question.claim], question.given)
    loose = Ranges.of([question.claim], wider.given)
    extra = [f for f in (*wider.given, *loose.conventions(), *loose.positives()) if f not in question.given]
    return question, ranges, consistent(question.given, extra, case.timeout, wary=True)


def _needs_twin(case: Case, question: Question, ranges: Ranges, implied: bool) -> str:
    """Why only a provable near twin would show the step to be a slip, if that is so. Raises Doubt if nothing would."""
    claim, written = question.claim, case.readings[0]
    found = quantities(claim)
    is_equation = claim.text == "="
    if claim.kind is Kind.CHAIN:
        if found and case.stance is not Stance.UNIVERSAL:
            raise Doubt(f"no value is known for {_shown(found)}")
        return "the values that it uses were given long before" * (case.stance is Stance.DOUBTFUL)
    if is_equation and number(0) in written.args and found and not implied and case.stance not in _SURE:
        raise Doubt("it may be an equation to solve")
    if implied:
        before = frozenset().union(*(quantities(unfolded(row, case.definitions)) for row in case.premise))
        if before != quantities(unfolded(written, case.definitions)):
            raise Doubt("it may use more than the row before")
        is_plain = not question.unknowns and not has(written, Kind.APPLY, *ANALYTIC)
        doubt = "" if case.arrow and is_plain else "it may be a new statement, and not follow from the row before"
    elif lone := _unexplained(case, question, ranges):
        doubt = f"{_shown(lone)} occurs on one side only, so it may be a condition or use something unsaid"
        if not is_equation or any(_count(part, claim) < 2 for part in lone):
            raise Doubt(doubt)
    elif case.stance is Stance.LONE and any(map(formulas.is_name, written.args)) and found:
        doubt = "it may be an equation to solve, or a condition"
    else:
        doubt = ""
    if case.stance is Stance.DOUBTFUL:
        doubt = doubt or "it may be an equation to solve, or use something unsaid"
    random = {head(name) for formula in question.given if formula.kind is Kind.PROPERTY for name in formula.args}
    is_plain_random = len(random) == 1 and case.stance in _SURE
    hidden = [
        part
        for part in found
        if isinstance(part, str)
        or _DERIVED.search(head(part))
        and head(part) not in ranges.stated
        and len(found) > 1
        or head(part) in random
        and not is_plain_random
        or has(claim, *RANDOM)
        and (part.kind is Kind.APPLY or head(part) in (r"\mu", r"\sigma"))
        or not is_equation
        and (part.kind is Kind.APPLY or part.text in question.unknowns and part.text[0] != "|")
    ]
    if hidden:
        doubt = doubt or f"more may be known of {_shown(hidden)} than was read"
        if (
            not is_equation
            and any(isinstance(part, str) or part.kind is Kind.APPLY for part in hidden)
            and case.stance is not Stance.CHAINED
        ):
            raise Doubt(doubt)
    return doubt


def _unexplained(case: Case, question: Question, ranges: Ranges) -> set[_Quantity]:
    """The quantities that stand on one side only, with nothing said to tie them to the other."""
    if question.claim.kind is not Kind.RELATION:
        raise Doubt("it may be a condition")
    left, right = (quantities(side) for side in question.claim.args)
    if case.stance is Stance.UNIVERSAL:
        return set()
    lone: set[_Quantity] = set()
    for own, other in ((left, right), (right, left)):
        for part in own - other:
            ties = [quantities(formula) for formula in question.given if formula.kind is not Kind.PROPERTY]
            is_tied = any(part in tie and tie & other for tie in ties)
            is_bound = not isinstance(part, str) and part.kind in formulas.NAMES and head(part) in ranges.stated
            is_bound = is_bound and question.claim.text != "=" and other <= own and not has(question.claim, *RANDOM)
            is_inner = (
                isinstance(part, Formula)
                and part.text.startswith((r"\|", r"\langle"))
                and part.text not in question.unknowns
            )
            if not (
                is_tied
                or is_bound
                and not any(map(formulas.is_name, case.readings[0].args))
                or is_inner
                and _has_same_vectors(case)
            ):
                lone.add(part)
    return lone


def _has_same_vectors(case: Case) -> bool:
    left, right = (formulas.letters(side) for side in unfolded(case.readings[0], case.definitions).args)
    return left == right


def _count(part: _Quantity, claim: Formula) -> int:
    return sum((formulas.key(atom) if isinstance(part, str) else atom) == part for atom, _ in formulas.atoms(claim))


def _is_mended(claim: Formula, suggestion: str) -> bool:
    """Whether the suggestion mends a slip, as opposed to weakening the claim or adding a given."""
    if not suggestion or r"\text{given" in suggestion:
        return False
    signs = [node.text for node in claim.walk() if node.kind is Kind.RELATION]
    try:
        mended = read(suggestion)
    except SymvcError:
        return claim.text == "=" and not re.search(r"\\[lg]e|[<>]", suggestion)
    is_same = signs == [node.text for node in mended.walk() if node.kind is Kind.RELATION]
    if claim.text == "=" or claim.kind is Kind.CHAIN:
        return is_same and claim.kind is not Kind.CHAIN
    return not is_same and {claim.text[0], mended.text[0]} == {"<", ">"}


def _shown(parts: Sequence[_Quantity] | set[_Quantity] | frozenset[_Quantity]) -> str:
    return min(part.rstrip("_()") if isinstance(part, str) else latex(members(part)[0]) for part in parts)
