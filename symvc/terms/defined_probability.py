"""Where an expectation, a supremum or a maximum is defined."""

from collections.abc import Callable

from symvc.terms.build import conj, exists, forall, implies
from symvc.terms.probability import attained, bounded_above, is_indicator
from symvc.terms.term import Term, call, open_lambda

Conditions = Callable[[Term], list[Term]]


def of_expectation(term: Term, strict: bool, conditions: Conditions) -> list[Term]:
    """A claim's integrand must be defined at every outcome. A given's may be undefined with probability 0."""
    point, body = open_lambda(term.args[1], r"\omega outcome")
    inner = [
        each if point not in each.free else forall(point, each)
        for each in conditions(body)
        if strict or point not in each.free
    ]
    return inner if is_indicator(body) else [*inner, call("has_mean", *term.args)]


def of_supremum(term: Term, conditions: Conditions) -> list[Term]:
    x, body = open_lambda(term.args[1], "x", term)
    domain = term.args[0](x)
    found = [each for each in (*conditions(domain), *conditions(body)) if x not in each.free]
    if varying := [each for each in conditions(body) if x in each.free]:
        found.append(forall(x, implies(domain, conj(*varying))))
    if term.op == "maximum":
        return [*found, attained(x, domain, body)]
    return [*found, exists(x, domain), bounded_above(x, domain, body)]
