"""The signs that a step which is no identity was never meant as one, or rests on something unsaid."""

import re
from collections.abc import Collection

from symvc.documents import formulas
from symvc.documents.formulas import RANDOM, has, head, quantities
from symvc.documents.judging.case import Case, Stance
from symvc.documents.judging.conventions import Ranges
from symvc.documents.judging.translation import ANALYTIC, Question
from symvc.documents.judging.unfolding import unfolded
from symvc.latex.printer import latex
from symvc.terms.written import Formula, Kind, number

SURE = (Stance.CHAINED, Stance.UNIVERSAL)
_DERIVED = re.compile(r"\\(?:bar|hat|tilde)|\^\{\*\}|^\\mathrm\{\w+\}$")  # such a name is made from others
_Quantity = Formula | str


class Doubt(Exception):
    """Why a step that fails at some point is still not called wrong."""


def doubt_about(case: Case, question: Question, implied: bool) -> str:
    """The doubt, if any, that a near twin would lift. Raises one that nothing would."""
    claim, written = question.claim, case.readings[0]
    found, is_equation = quantities(claim), claim.text == "="
    ranges = Ranges.of([claim], question.given)
    if has(written, Kind.BOUNDING, Kind.GROWTH):
        raise Doubt("B and the growth function may not mean here what they usually do")
    if not question.is_faithful:
        raise Doubt("a condition on it was not understood")
    if case.stance is Stance.HEDGED and not is_equation:
        raise Doubt("the text does not say that it always holds")
    if claim.kind is Kind.CHAIN and written.kind is Kind.RELATION:  # the tolerance of a decimal
        if found and case.stance is not Stance.UNIVERSAL:
            raise Doubt(f"no value is known for {_shown(found)}")
        if case.stance is Stance.DOUBTFUL:
            raise Doubt("its values may have changed since they were given")
        return ""
    if claim.kind is not Kind.RELATION:
        raise Doubt("it may be a condition")
    if implied:
        return _as_next_row(case, question)
    if is_equation and number(0) in written.args and found and case.stance not in SURE:
        raise Doubt("it may be an equation to solve")
    if lone := _unexplained(case, question, ranges):
        doubt = f"{_shown(lone)} occurs on one side only, so it may be a condition or use something unsaid"
        if not is_equation or any(_count(part, claim) < 2 for part in lone):
            raise Doubt(doubt)
        return doubt
    if hidden := _hidden(case, question, ranges):
        doubt = f"more may be known of {_shown(hidden)} than was read"
        if not is_equation and case.stance is not Stance.CHAINED:
            raise Doubt(doubt)
        return doubt
    is_solved = case.stance is Stance.LONE and any(map(formulas.is_name, written.args)) and found
    if is_solved or case.stance in (Stance.DOUBTFUL, Stance.HEDGED) and (found or case.definitions):
        return "it may be a condition or an equation to solve, or use something unsaid"
    return ""


def _as_next_row(case: Case, question: Question) -> str:
    written = case.readings[0]
    before = frozenset().union(*(quantities(unfolded(row, case.definitions)) for row in case.premise))
    if before != quantities(unfolded(written, case.definitions)):
        raise Doubt("it may use more than the row before")
    if case.arrow and not question.unknowns and not has(written, Kind.APPLY, *ANALYTIC):
        return ""
    return "it may not be meant to follow from the row before alone"


def _unexplained(case: Case, question: Question, ranges: Ranges) -> set[_Quantity]:
    """The quantities that stand on one side only, with nothing said to tie them to the other."""
    claim, written = question.claim, unfolded(case.readings[0], case.definitions)
    if has(written, Kind.NORM, Kind.INNER) and formulas.letters(written.args[0]) == formulas.letters(written.args[1]):
        return set()
    ties = [quantities(formula) for formula in question.given if formula.kind is not Kind.PROPERTY]
    # "For 0 < p < 1, p(1 - p) <= 1/4" bounds an expression of names whose ranges are all stated.
    may_bound = claim.text != "=" and not has(claim, *RANDOM) and not any(map(formulas.is_name, case.readings[0].args))
    left, right = map(quantities, claim.args)
    return {
        part
        for own, other in ((left, right), (right, left))
        for part in own - other
        if not (case.stance is Stance.UNIVERSAL and isinstance(part, Formula) and part.text not in question.unknowns)
        and not any(part in tie and tie & other for tie in ties)
        and not (
            may_bound
            and other <= own
            and isinstance(part, Formula)
            and part.kind in formulas.NAMES
            and head(part) in ranges.stated
        )
    }


def _hidden(case: Case, question: Question, ranges: Ranges) -> list[_Quantity]:
    """The quantities of which an author usually knows more than a formula says: a mean, a convex f, a law."""
    claim, found = question.claim, quantities(question.claim)
    random = question.random

    is_law_stated = any(f.text in ("independent", "iid") and random <= set(map(head, f.args)) for f in question.given)

    def is_hidden(part: _Quantity) -> bool:
        if isinstance(part, str) or head(part) in question.unknowns:
            return True
        if head(part) in random:
            return len(random) > 1 and not is_law_stated or case.stance not in SURE
        if _DERIVED.search(head(part)) and head(part) not in ranges.stated and len(found) > 1:
            return True
        if has(claim, *RANDOM) and (part.kind is Kind.APPLY or head(part) in (r"\mu", r"\sigma")):
            return True
        return claim.text != "=" and part.kind is Kind.APPLY

    return [part for part in found if is_hidden(part)]


def _count(part: _Quantity, claim: Formula) -> int:
    return sum((formulas.key(atom) if isinstance(part, str) else atom) == part for atom, _ in formulas.atoms(claim))


def _shown(parts: Collection[_Quantity]) -> str:
    return min(part.rstrip("_()") if isinstance(part, str) else latex(part) for part in parts)
