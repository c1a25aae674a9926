"""Probability and suprema as terms, and the definitions of independence and of identical distribution.

A random variable is a function of the outcome, and an event is a predicate on outcomes. Every term of sort LAW is a
probability measure: `weighted` with weights that do not add up to 1 is some law about which no axiom speaks.
"""

from functools import cache, reduce

from symvc.terms.build import ONE, ZERO, between, conj, eq, exists, forall, implies, ite, product
from symvc.terms.term import BOOL, FUNCTION, INT, OUTCOME, REAL, Operand, Sort, Term, call, define, lam, mul, var

RANDOM: Sort = (OUTCOME, REAL)
EVENT: Sort = (OUTCOME, BOOL)
SAMPLE: Sort = (INT, RANDOM)
CLASS: Sort = (REAL, BOOL)

LAW = var("law", "law")
OMEGA = var(r"\omega outcome", OUTCOME)


def expect(body: Operand, law: Term = LAW) -> Term:
    """The expectation of a term in OMEGA."""
    return call("expect", law, lam(OMEGA, body))


def integrable(body: Operand, law: Term = LAW) -> Term:
    return call("has_mean", law, lam(OMEGA, body))


def indicator(event: Term) -> Term:
    return ite(event, 1, 0)


def is_indicator(term: Term) -> bool:
    return term.op == "ite" and term.args[1:] == (ONE, ZERO)


def chance(event: Term, law: Term = LAW) -> Term:
    return expect(indicator(event), law)


def covariance(x: Term, y: Term) -> Term:
    return expect((x - expect(x)) ** 2 if x is y else (x - expect(x)) * (y - expect(y)))


def surely(statement: Term) -> Term:
    """The statement for every outcome."""
    return forall(OMEGA, statement) if OMEGA in statement.free else statement


def outcome(label: Operand) -> Term:
    """The outcome with this number. The wrapper gives outcomes a sort of their own."""
    return lam(var("unused", BOOL), label)


def label_of(point: Term) -> Term:
    return point(conj())


def _defined(name: str, parameters: list[Term], body: Term) -> Term:
    return define(name, reduce(lambda inner, x: lam(x, inner), reversed(parameters), body))


@cache
def independent(count: int) -> Term:
    """For `count` variables: the mean of any product of functions, one of each, is the product of their means."""
    xs = [var(f"X{k}", RANDOM) for k in range(count)]
    gs = [var(f"g{k}", FUNCTION) for k in range(count)]
    factors = [g(x(OMEGA)) for g, x in zip(gs, xs, strict=True)]
    splits = conj(integrable(mul(*factors)), eq(expect(mul(*factors)), mul(*map(expect, factors))))
    body = reduce(lambda inner, g: forall(g, inner), reversed(gs), implies(conj(*map(integrable, factors)), splits))
    return _defined("independent", [LAW, *xs], body)


_a, _b, _i = (var(name, INT) for name in "abi")
_X, _Y, _Z = var("X", RANDOM), var("Y", RANDOM), var("Z", SAMPLE)
_g, _G = var("g", FUNCTION), var("g", (INT, FUNCTION))
_factor = _G(_i, _Z(_i, OMEGA))
_whole = product(_i, _a, _b, _factor)

# The same for the variables from Z_a to Z_b.
INDEPENDENT = _defined(
    "independent",
    [LAW, _Z, _a, _b],
    forall(
        _G,
        implies(
            forall(_i, implies(between(_a, _i, _b), integrable(_factor))),
            conj(integrable(_whole), eq(expect(_whole), product(_i, _a, _b, expect(_factor)))),
        ),
    ),
)
# Any function has the same mean at X as at Y.
ALIKE = _defined(
    "alike",
    [LAW, _X, _Y],
    forall(
        _g,
        conj(
            eq(integrable(_g(_X(OMEGA))), integrable(_g(_Y(OMEGA)))),
            implies(integrable(_g(_X(OMEGA))), eq(expect(_g(_X(OMEGA))), expect(_g(_Y(OMEGA))))),
        ),
    ),
)


def alike(x: Term, y: Term) -> Term:
    return ALIKE(LAW, lam(OMEGA, x), lam(OMEGA, y))


def independent_family(i: Term, lower: Operand, upper: Operand, member: Term) -> Term:
    return INDEPENDENT(LAW, lam(i, lam(OMEGA, member)), lower, upper)


def alike_family(i: Term, lower: Operand, upper: Operand, member: Term) -> Term:
    """Each member is distributed as the first."""
    return forall(i, implies(between(lower, i, upper), alike(member, lam(i, member)(lower))))


def supremum(x: Term, domain: Term, body: Term) -> Term:
    return call("sup", lam(x, domain), lam(x, body))


def bounded_above(x: Term, domain: Term, body: Term) -> Term:
    ceiling = var("the ceiling")
    return exists(ceiling, forall(x, implies(domain, body <= ceiling)))


def attained(x: Term, domain: Term, body: Term) -> Term:
    best = var("the best", x.sort)
    return exists(best, conj(lam(x, domain)(best), forall(x, implies(domain, body <= lam(x, body)(best)))))


def unapplied(term: Term) -> tuple[Term, list[Term]]:
    """The function that `term` applies, and its arguments."""
    arguments: list[Term] = []
    while term.op == "app":
        term, arguments = term.args[0], [term.args[1], *arguments]
    return term, arguments
