"""Sequences that satisfy the givens: entries drawn as numbers are, and rescaled to meet a given sum."""

from collections.abc import Sequence

from flint import fmpq

from symvc.prover.points.point import Point, Table
from symvc.terms.build import conjuncts
from symvc.terms.term import REAL, Term, fresh, ordered, replace, subterms, var

ENTRY = var("entry")


def about_entries(statements: Sequence[Term], sequence: Term) -> list[Term]:
    """What the statements say of each entry of `sequence` alone, as statements about ENTRY."""
    found = []
    for statement in statements:
        while statement.op in ("forall", "implies"):
            inner = statement.args[-1]
            statement = inner if statement.op == "implies" else inner(fresh("index", inner.data, inner))
        entries = [part for part in subterms(statement) if part.sort == REAL and _head(part) is sequence]
        if len(entries) == 1 and not entries[0].loose:
            found += [part for part in conjuncts(replace(statement, {entries[0]: ENTRY})) if part.free == {ENTRY}]
    return found


def _head(term: Term) -> Term:
    return _head(term.args[0]) if term.op == "app" else term


def balanced(point: Point, equations: Sequence[Term], statements: Sequence[Term]) -> Point:
    """The point with a sequence scaled or shifted wherever that makes a failing equation hold."""
    known = point.point.keys()
    for equation in equations:
        if equation.free <= known and point.holds(equation) is False:
            for x in [x for x in reversed(ordered(equation.free)) if isinstance(point.point[x], Table)]:
                about = [each for each in statements if x in each.free and each.free <= known]
                trials = (_adjusted(point, x, equation, is_scaled) for is_scaled in (True, False))
                point = next((trial for trial in trials if trial and all(map(trial.holds, about))), point)
    return point


def _adjusted(point: Point, x: Term, equation: Term, is_scaled: bool) -> Point | None:
    table = point.point[x]

    def moved(t: fmpq) -> Point:
        palette = [value * t if is_scaled else value + t - 1 for value in table.palette]
        return point.moved(x, Table(table.sort, palette, table.seed))

    once, twice = (trial.get(equation.args[0] - equation.args[1]) for trial in (point, moved(fmpq(2))))
    if type(once) is not fmpq or type(twice) is not fmpq or once == twice:
        return None
    return moved(1 + once / (once - twice))
