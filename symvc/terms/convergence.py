"""Limits, series and integrals as terms, and where they are defined.

There is one kind of limit, as a real t grows. x -> a+ is x = a + 1/t, a sequence or a series runs over floor(t), and
an integral over a ray is a limit of integrals over intervals. Those may be improper at their ends.
"""

from collections.abc import Callable
from functools import lru_cache

from symvc.terms.build import conj, exp, floor, forall, implies, is_integer
from symvc.terms.term import INT, Operand, Term, call, lam, mul, open_lambda, subterms

Conditions = Callable[[Term, bool], list[Term]]
OPERATORS = ("limit", "limit_at", "integral", "tends")


def eventually(t: Term, statement: Term) -> Term:
    return call("eventually", lam(t, statement))


def tends(t: Term, body: Operand, value: Operand) -> Term:
    return call("tends", lam(t, body), value)


def limit(t: Term, body: Operand) -> Term:
    return call("limit", lam(t, body))


def converges(t: Term, body: Term) -> Term:
    return tends(t, body, limit(t, body))


def diverges(t: Term, body: Term, sign: int = 1) -> Term:
    """`body` tends to infinity, or with a sign of -1 to minus infinity."""
    return tends(t, exp(mul(-sign, body)), 0)


def integral(x: Term, lower: Operand, upper: Operand, body: Operand) -> Term:
    return call("integral", lam(x, body), lower, upper)


def integrable(x: Term, lower: Operand, upper: Operand, body: Operand) -> Term:
    return call("integrable", lam(x, body), lower, upper)


def is_series(t: Term, body: Term) -> bool:
    """Whether `body` is the partial sum of a series."""
    return body.op == "sum" and body.args[2] is floor(t) and t not in body.args[0].free | body.args[1].free


def ray_of(t: Term, body: Term) -> tuple[Term, int] | None:
    """The start and the direction of the ray, if `body` is the integral over more and more of one."""
    if body.op == "integral" and t not in body.args[0].free:
        _, lower, upper = body.args
        if upper is t and t not in lower.free:
            return lower, 1
        if lower is -t and t not in upper.free:
            return upper, -1
    return None


@lru_cache(maxsize=1 << 12)
def has_limits(term: Term) -> bool:
    return any(part.op in (*OPERATORS, "eventually", "integrable") for part in subterms(term))


def is_convergence(statement: Term) -> bool:
    """Whether `statement` is a condition for a limit or an integral to exist."""
    return statement.op in ("eventually", "integrable") or (statement.op == "tends" and statement.args[1].op == "limit")


def conditions(term: Term, strict: bool, inner: Conditions) -> list[Term]:
    """Those of one of the OPERATORS; `inner` gives those of any term."""
    function, *others = term.args
    found = [condition for other in others for condition in inner(other, strict)]
    t, body = open_lambda(function, "t", term)
    if term.op == "integral":
        a, b = others
        ranges = [conj(a < t, t < b), conj(b < t, t < a)] if strict else []
        found += [forall(t, implies(inside, need)) for need in inner(body, True) for inside in ranges]
        return [*found, call("integrable", *term.args)]
    if term.op == "limit_at":
        right, left = (function(others[0] + side / t) for side in (1, -1))
        before = _far_out(t, right, inner) + _far_out(t, left, inner)
        after = [converges(t, right), tends(t, left, limit(t, right))]
    else:
        before, after = _far_out(t, body, inner), [converges(t, body)] * (term.op == "limit")
    if strict or not before:
        return found + before + after
    # Some authors take a limit only through the points at which the body is defined.
    return found + [implies(conj(*before), conj(*after))] * bool(after)


def _far_out(t: Term, body: Term, inner: Conditions) -> list[Term]:
    """What makes `body` defined for all large t."""
    if is_series(t, body):
        i, start = open_lambda(body.args[0], "i", body)[0], body.args[1]
        terms = [forall(i, implies(start <= i, need)) for need in inner(body.args[0](i), True)]
        return [*inner(start, True), *[is_integer(start)] * (start.sort != INT), *terms]
    if ray := ray_of(t, body):
        inside = ray[0] < t if ray[1] > 0 else t < ray[0]
        values = [forall(t, implies(inside, need)) for need in inner(body.args[0](t), True)]
        return [*inner(ray[0], True), *values, eventually(t, call("integrable", *body.args))]
    return [eventually(t, need) if t in need.free else need for need in inner(body, True)]
