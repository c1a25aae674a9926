"""Suprema at a point, where a few members decide them."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from flint import arb, fmpq

from symvc.kernel.evaluate import Evaluator, NoValue, Value
from symvc.terms.build import TRUE
from symvc.terms.probability import attained, bounded_above
from symvc.terms.term import INT, Term, fresh, lam, num, subterms

if TYPE_CHECKING:
    from symvc.prover.points.point import Point

LABELS = [fmpq(k) for k in (1, 2, 0, 3)]  # the arguments at which a made-up function can differ
_LONGEST_LIST = 24


@lru_cache(maxsize=1 << 10)
def ceiling_of(statement: Term) -> tuple[str, Term, Term] | None:
    """The word, the set and the function, if the statement says that its values are "bounded" or "attained"."""
    if statement.op != "not" or statement.args[0].op != "forall":
        return None
    function = statement.args[0].args[0]
    denial = function(fresh("ceiling", function.sort[0], statement))
    inner = denial.args[0] if denial.op == "not" else TRUE
    universal = inner.args[1] if inner.op == "and" and len(inner.args) == 2 else inner
    if universal.op != "forall":
        return None
    x = fresh("member", universal.args[0].sort[0], universal)
    body = universal.args[0](x)
    if body.op != "implies" or body.args[1].op != "le":
        return None
    domain, value = body.args[0], body.args[1].args[0]
    shapes = {"bounded": bounded_above(x, domain, value), "attained": attained(x, domain, value)}
    return next(((word, lam(x, domain), lam(x, value)) for word, shape in shapes.items() if shape is statement), None)


def listed(domain: Term, x: Term) -> list[Term] | None:
    """The values of x that a condition lists, or that lie between its two numbers."""
    options = domain.args if domain.op == "or" else (domain,)
    if all(option.op == "eq" and option.args[0] is x and x not in option.args[1].free for option in options):
        return [option.args[1] for option in options]
    if x.sort == INT and domain.op == "and" and [part.op for part in domain.args] == ["le", "le"]:
        (lower, first), (second, upper) = (part.args for part in domain.args)
        if first is second is x and lower.sort == upper.sort == INT and not (lower.free or upper.free):
            try:
                low, high = (int(Evaluator({}).value(end)) for end in (lower, upper))
            except (NoValue, TypeError):
                return None
            return [num(k) for k in range(low, high + 1)] if high - low < _LONGEST_LIST else None
    return None


def _members(point: Point, x: Term, domain: Term, body: Term) -> list[Value]:
    if (values := listed(domain, x)) is not None:
        return [point.value(value) for value in values]
    if domain.op == "app" and domain.args[0].op == "var" and x.sort == "real":
        return list(point.value(domain.args[0]).members)
    if x.sort == INT and [part.op for part in domain.args] == ["le", "le"]:
        lower, upper = point.value(domain.args[0].args[0]), point.value(domain.args[1].args[1])
        if type(lower) is type(upper) is fmpq and upper - lower < _LONGEST_LIST:
            return [fmpq(k) for k in range(int(lower.ceil()), int(upper.floor()) + 1)]
    if domain is TRUE and x.sort == "real" and all(part.op == "app" for part in subterms(body) if x in part.args):
        return LABELS
    raise NoValue


def supremum(point: Point, term: Term) -> Value:
    x = fresh(f"member {len(point.point)}", term.args[0].sort[0], term)
    body = term.args[1](x)
    values = [point.at(x, member).value(body) for member in _members(point, x, term.args[0](x), body)]
    if not values:
        raise NoValue
    best = values[0]
    for value in values[1:]:
        best = best if best >= value else value if value >= best else arb(best).max(arb(value))
    return best
