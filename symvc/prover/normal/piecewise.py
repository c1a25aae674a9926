"""Absolute values, maxima, minima, cases and floors, where the context settles them; and derivatives."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, factored, fraction, power, summands
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import chain, linear
from symvc.prover.normal.driver import with_argument
from symvc.terms.build import ONE, eq, negation
from symvc.terms.term import INT, REAL, Term, add, mul, num


def _abs(context: Context, atom: Term) -> Theorem | None:
    argument = atom.args[0]
    if sign := context.sign(argument):
        value = argument if sign.direction >= 0 else -argument
        return linear(eq(atom, value), sign.theorem, instance("abs", x=argument))
    constant, factors = factored(argument)
    if constant == 1 and len(factors) == 1 and factors[0][1] == 1:
        return None
    if constant == 1 and len(factors) == 1 and factors[0][1] == -1:
        return chain(with_argument(context, atom, 1 / factors[0][0]), context.use("abs-inverse", x=factors[0][0]))
    x = num(constant) if constant != 1 else power(factors[0][0], 1 if factors[0][1] > 0 else -1)
    y = expand(argument / x)
    return chain(with_argument(context, atom, mul(x, y)), instance("abs-product", x=x, y=y))


def _extreme(context: Context, atom: Term) -> Theorem | None:
    x, y = atom.args
    for low, high in ((x, y), (y, x)):
        if order := context.show(low <= high):
            return linear(eq(atom, high if atom.op == "max" else low), order, instance(atom.op, x=x, y=y))
    return instance(f"{atom.op}-symmetric", x=x, y=y) if y.key < x.key else None


def _ite(context: Context, atom: Term) -> Theorem | None:
    condition, then, otherwise = atom.args
    for case, value in ((condition, then), (negation(condition), otherwise)):
        if truth := context.show(case):
            return linear(eq(atom, value), truth)
    return None


def _floor(context: Context, atom: Term) -> Theorem | None:
    top, bottom = fraction(atom.args[0])
    whole = [part for part in summands(top) if part.sort == INT] if bottom is ONE else []
    if not whole:
        return None
    n, x = add(*whole), expand(top - add(*whole))
    return chain(with_argument(context, atom, n + x), instance("floor-shift", n=n, x=x))


def _derivative(context: Context, atom: Term) -> Theorem | None:
    function, point = atom.args
    x = context.new_variable("x", REAL, atom)
    slope = context.meet(rules.instantiate(rules.derivative(function(x), x), {x: point}), 1)
    return rules.apply(instance("derivative", f=function, a=point, d=slope.statement.args[2]), [slope])


RULES: Rules = {"abs": _abs, "max": _extreme, "min": _extreme, "ite": _ite, "floor": _floor, "derivative": _derivative}
