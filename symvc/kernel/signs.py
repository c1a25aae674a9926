"""The signs that a sum, product or power can have, given those of its parts."""

from collections.abc import Mapping
from functools import reduce

from symvc.terms.build import ZERO, eq, ne
from symvc.terms.term import Term, literal_power

Signs = frozenset[int]
ANY: Signs = frozenset((-1, 0, 1))
POSITIVE, NONNEGATIVE, NEGATIVE, NONPOSITIVE, NULL, NONZERO = (
    frozenset(signs) for signs in ((1,), (0, 1), (-1,), (-1, 0), (0,), (-1, 1))
)


def state(term: Term, signs: Signs) -> Term:
    """The statement that the sign of `term` is among `signs`."""
    if signs in (NULL, NONZERO):
        return eq(term, ZERO) if signs == NULL else ne(term, ZERO)
    if signs in (POSITIVE, NONNEGATIVE):
        return term > ZERO if signs == POSITIVE else term >= ZERO
    return term < ZERO if signs == NEGATIVE else term <= ZERO


def stated(statement: Term) -> tuple[Term, Signs] | None:
    """The inverse of `state`."""
    op, args = statement.op, statement.args
    if op == "not" and args[0].op == "eq" and args[0].args[1] is ZERO:
        return args[0].args[0], NONZERO
    if op in ("lt", "le") and args[0] is ZERO:
        return args[1], POSITIVE if op == "lt" else NONNEGATIVE
    if op in ("lt", "le", "eq") and args[1] is ZERO:
        return args[0], {"lt": NEGATIVE, "le": NONPOSITIVE, "eq": NULL}[op]
    return None


def possible(term: Term, known: Mapping[Term, Signs]) -> Signs:
    if term.op == "num":
        return frozenset(((term.data > 0) - (term.data < 0),))
    if term in known:
        return known[term]
    if term.op == "add":
        return reduce(_plus, (possible(arg, known) for arg in term.args), NULL)
    if term.op == "mul":
        return reduce(_times, (possible(arg, known) for arg in term.args), POSITIVE)
    if degree := literal_power(term):
        base = possible(term.args[0], known)
        if degree > 0 or 0 not in base:
            return base if degree % 2 else frozenset(map(abs, base))
    return ANY


def _plus(left: Signs, right: Signs) -> Signs:
    return frozenset(sign for a in left for b in right for sign in (ANY if a * b < 0 else (a or b,)))


def _times(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a in left for b in right)
