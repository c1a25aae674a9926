"""A step's near twin: one that differs in a sign, a number or an exponent, and is proved.

That a false equation has such a twin is strong evidence of a slip. A condition or an equation to solve has none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from symvc.derive.suggesting import variants
from symvc.documents.formulas import NAMES, rebuilt
from symvc.documents.judging.proving import ESTABLISHED, ask
from symvc.errors import SymvcError
from symvc.kernel import rules
from symvc.prover.decide import within
from symvc.prover.search import searching, start
from symvc.terms.build import conj
from symvc.terms.defined import sufficient
from symvc.terms.meaning.probability import scope_for
from symvc.terms.meaning.problem import MEANINGS, Problem, interpret
from symvc.terms.meaning.scope import BINDERS
from symvc.terms.written import Formula, Kind, number

_MOST_EDITS, _MOST_PROOFS = 400, 3
_ONE = number(1)


def twins(claim: Formula, given: Sequence[Formula], timeout: float) -> Iterator[Formula]:
    for twin in _likely(claim, given, timeout):
        if ask(twin, given, timeout).verdict in ESTABLISHED:
            yield twin


def edits(problem: Problem) -> Iterator[Formula]:
    """The claims with the same relation that differ in one place."""
    usual = (edit for edit, extra in variants(problem) if not extra and edit.text == problem.claim.text)
    return islice(dict.fromkeys(chain(usual, _rarer(problem.claim))), _MOST_EDITS)


def tidied(formula: Formula) -> Formula:
    """Without the factor, divisor or exponent 1 that an edit may leave."""
    formula = rebuilt(formula, tidied)
    if formula.kind is Kind.POWER and formula.args[1] == _ONE or formula.style == "/" and formula.args[1] == _ONE:
        return formula.args[0]
    if formula.kind is Kind.MULTIPLY and formula.args[0] == _ONE:
        return replace(formula, args=formula.args[1:], style="") if len(formula.args) > 2 else formula.args[1]
    return formula


def _likely(claim: Formula, given: Sequence[Formula], timeout: float) -> list[Formula]:
    """The first few edits that hold at every sample."""
    found: list[Formula] = []

    def sift() -> None:
        problem = interpret(claim, given)
        scope, _ = scope_for(MEANINGS, [claim], problem.given)
        context = start(
            search, [rules.assume(each) for each in (*problem.hypotheses, *problem.conditions)], problem.goal
        )
        for edit in edits(problem) if context.samples else ():
            try:
                goal = scope.statement(edit)
            except SymvcError:
                continue
            if context.plausible(goal) and any(point.holds(conj(*sufficient(goal))) for point in context.samples):
                found.append(edit)
                if len(found) == _MOST_PROOFS:
                    return

    with searching(timeout * 4) as search:
        within(search, 1, sift)
    return found


def _rarer(formula: Formula) -> Iterator[Formula]:
    for position, part in reversed(list(enumerate(formula.args))):
        if not position and formula.kind in (*BINDERS, Kind.INDEXED, Kind.APPLY, Kind.DERIVATIVE):
            continue
        others = [*_changes(part)] if formula.kind is not Kind.INDEXED else []
        for other in (*others, *_rarer(part)):
            yield replace(formula, args=(*formula.args[:position], other, *formula.args[position + 1 :]))


def _changes(part: Formula) -> Iterator[Formula]:
    if part.kind is Kind.NUMBER:
        yield from (number(value) for value in range(1, 10) if number(value) != part)
    elif part.kind in (*NAMES, Kind.GROUP):
        yield Formula(Kind.POWER, (part, number(2)))
    elif part.kind is Kind.MULTIPLY:
        yield replace(part, args=(number(2), *part.args), style="")
    elif part.kind is Kind.DIVIDE:
        yield replace(part, args=part.args[::-1])
