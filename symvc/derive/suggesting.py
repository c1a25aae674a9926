"""Small changes that may make a refuted claim true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from symvc.terms.meaning.problem import Problem
from symvc.terms.spelling import spell
from symvc.terms.term import INT, REAL
from symvc.terms.written import Formula, Kind, negated, number, relation

_OTHER_SIGNS = {"<": ("<=", ">", ">="), ">": (">=", "<", "<="), "<=": (">=",), ">=": ("<=",), "=": ("<=", ">=")}


def variants(problem: Problem) -> Iterator[tuple[Formula, Sequence[Formula]]]:
    """Pairs of a claim and the givens to add, the likeliest slips first."""
    claim = problem.claim
    signs = [replace(claim, text=sign, style="") for sign in _OTHER_SIGNS.get(claim.text, ())]
    signs = signs if claim.kind is Kind.RELATION else []
    # An equation is better mended than weakened.
    edits = [edit for edit in islice(_edits(claim), 120) if len(set(edit.args)) > 1]
    yield from ((variant, ()) for variant in (edits if claim.text == "=" else signs + edits))
    numbers = [x for x in problem.variables if x.sort in (INT, REAL)]
    for sign, bound in ((">=", 0), (">", 0), (">=", 1), ("<=", 1), (">=", 2), ("<=", 0)):
        yield from (
            (claim, [relation(spell(x), sign, number(bound))]) for x in numbers if ">" in sign or x.sort == REAL
        )
    yield from ((claim, [relation(spell(x), "<=", spell(y))]) for x in numbers for y in numbers if x is not y)
    yield from ((variant, ()) for variant in (signs if claim.text == "=" else []))


def _edits(formula: Formula) -> Iterator[Formula]:
    """Every formula that differs in one place, looking at the right side first."""
    for position, arg in reversed(list(enumerate(formula.args))):
        if formula.kind in (Kind.SUM, Kind.PRODUCT, Kind.INTEGRAL, Kind.LIMIT, Kind.INDEXED) and position == 0:
            continue
        for other in (*_edits(arg), *_changes(formula, position, arg)):
            yield replace(formula, args=(*formula.args[:position], other, *formula.args[position + 1 :]))


def _changes(parent: Formula, position: int, arg: Formula) -> Iterator[Formula]:
    if arg.kind is Kind.NUMBER and arg.text.isdigit() and len(arg.text) < 9:
        value, least = int(arg.text), 2 if parent.kind is Kind.POWER else 0
        yield from map(
            number, dict.fromkeys(v for v in (value + 1, value - 1, 2 * value, value // 2) if least <= v != value)
        )
    elif parent.kind in (Kind.SUM, Kind.PRODUCT) and position < 3 or (parent.kind, position) == (Kind.POWER, 1):
        if arg.kind is Kind.ADD and len(arg.args) == 2 and arg.args[1] in (number(1), number(-1)):
            yield arg.args[0]
        elif arg.kind is Kind.SYMBOL:
            yield from (Formula(Kind.ADD, (arg, number(step))) for step in (-1, 1))
    if arg.kind is Kind.NEGATE:
        yield arg.args[0]
    elif parent.kind is Kind.ADD or parent.text in ("exp", "=") or (parent.kind, position) == (Kind.POWER, 1):
        yield negated(arg)
    if parent.kind is Kind.RELATION and arg.kind is not Kind.NUMBER:
        yield Formula(Kind.MULTIPLY, (number(2), arg))
        yield Formula(Kind.DIVIDE, (arg, number(2)))
    if arg.kind is Kind.POWER and arg.args[1].kind is Kind.ADD:
        exponent = arg.args[1].args
        yield Formula(Kind.ADD, (replace(arg, args=(arg.args[0], exponent[0])), *exponent[1:]))
