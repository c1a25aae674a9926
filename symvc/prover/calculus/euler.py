"""Euler's two integrals, whose exponents may be symbols, so that no antiderivative serves."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand
from symvc.prover.calculus import integrals
from symvc.prover.calculus.ansatz import combination
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, chain, linear, required, right, split
from symvc.terms.build import ONE, ZERO, eq
from symvc.terms.convergence import ray_of
from symvc.terms.differentiate import differentiate
from symvc.terms.term import Term


def related(context: Context, total: Term, c: Term, g: Term) -> Theorem:
    """An integral as c times that of `g`, plus one that has an antiderivative."""
    f, a, b = total.args
    rule = instance("integral-linear", c=-c, f=g, g=f, a=a, b=b)
    exists, spread = split(rules.apply(rule, [required(integrals.exists(context, each, a, b)) for each in (g, f)]))
    rest = rules.conjunct(required(integrals.area(context, *exists.statement.args)), 1)
    return linear(eq(total, right(rest) - right(spread).args[0]), spread, rest)


def _exponents(context: Context, inside: Context, x: Term, body: Term, second: Term) -> list[Term]:
    """p and q such that the logarithm of `body` has the derivative p/x + q * second."""
    return combination(context, inside, x, differentiate(body, x)[0], [body / x, body * second])


def _multiple(inside: Context, x: Term, body: Term, standard: Term) -> Term:
    c = inside.simple(body / standard(x))
    if x in c.free:
        raise Stuck
    return c


def gamma(context: Context, far: Context, t: Term, total: Term) -> tuple[Theorem, list[Theorem]]:
    """An equation for an integral from 0 to t, and the limit of the one that is left in it."""
    if ray_of(t, total) != (ZERO, 1):
        raise Stuck
    x = far.new_variable("x", "real", total)
    inside, body = context.ranging(x, x > 0), total.args[0](x)
    if found := attempt(_exponents, context, inside, x, body, -ONE):
        limit = context.use("gamma-integral", n=found[0], a=found[1])
    else:
        odd, a = _exponents(context, inside, x, body, -2 * x)
        limit = context.use("gaussian-moment", n=expand((odd - 1) / 2), a=a)
    standard = limit.statement.args[0](t).args[0]
    return related(far, total, _multiple(inside, x, body, standard), standard), [limit]


def beta(context: Context, total: Term) -> Theorem | None:
    if total.args[1:] != (ZERO, ONE):
        return None
    x, inside = integrals.interior(context, *total.args)
    body = total.args[0](x)
    m, n = _exponents(context, inside, x, body, 1 / (x - 1))
    value = context.use("beta-integral", j=m, n=n)
    standard = value.statement.args[0].args[0]
    equation = related(context, total, _multiple(inside, x, body, standard), standard)
    return chain(equation, rules.rewrite(right(equation), [value]))
