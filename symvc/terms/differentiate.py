"""Derivatives by the textbook rules, and the conditions under which they apply."""

from collections.abc import Callable

from symvc.errors import UnsupportedError
from symvc.terms.build import ONE, PI, ZERO, between, conj, disj, exp, forall, implies, ite, ln, ne, sqrt, summation
from symvc.terms.convergence import converges, eventually, ray_of
from symvc.terms.term import INT, Term, add, call, literal_power, mul, open_lambda, replace

# For each function of one argument: its derivative, and where it has one. Each such set is open.
_OUTER: dict[str, tuple[Callable[[Term], Term], Callable[[Term], Term] | None]] = {
    "exp": (exp, None),
    "ln": (lambda u: 1 / u, lambda u: u > 0),
    "sqrt": (lambda u: 1 / (2 * sqrt(u)), lambda u: u > 0),
    "abs": (lambda u: ite(u > 0, 1, -1), lambda u: ne(u, 0)),
    "sin": (lambda u: call("cos", u), None),
    "cos": (lambda u: -call("sin", u), None),
    "arctan": (lambda u: 1 / (1 + u**2), None),
    "erf": (lambda u: 2 * exp(-(u**2)) / sqrt(PI), None),
}


def differentiate(term: Term, x: Term) -> tuple[Term, list[Term]]:
    """The derivative in `x`, and conditions under which it is one. They hold on an open set of x."""
    conditions: dict[Term, None] = {}
    done: dict[Term, Term] = {}

    def slope(part: Term) -> Term:
        if x not in part.free:
            return ZERO
        if part not in done:
            done[part] = ONE if part is x else rule(part)
        return done[part]

    def rule(part: Term) -> Term:
        args = part.args
        if part.op == "add":
            return add(*[slope(arg) for arg in args if x in arg.free])
        if part.op == "mul":
            return add(*[mul(*args[:i], slope(arg), *args[i + 1 :]) for i, arg in enumerate(args) if x in arg.free])
        if part.op in _OUTER:
            outer, condition = _OUTER[part.op]
            inner = slope(args[0])
            if condition:
                conditions[condition(args[0])] = None
            return outer(args[0]) * inner
        if part.op == "pow":
            return power(part, *args)
        if part.op in ("max", "min"):
            first, second = slope(args[0]), slope(args[1])
            conditions[ne(*args)] = None
            return ite(args[0] > args[1] if part.op == "max" else args[0] < args[1], first, second)
        if part.op == "sum" and x not in (args[1] + args[2]).free and args[1].sort == args[2].sort == INT:
            index, body = open_lambda(args[0], "i", part)
            inner, needs = differentiate(body, x)
            if needs:
                conditions[forall(index, implies(between(args[1], index, args[2]), conj(*needs)))] = None
            return summation(index, args[1], args[2], inner)
        if part.op == "derivative" and args[1] is x and x not in args[0].free:
            # The first derivative has this form on an open set, so it may be differentiated again.
            inner, needs = differentiate(args[0](x), x)
            conditions.update(dict.fromkeys(needs))
            return slope(inner)
        if part.op == "integral" and x not in args[0].free:
            # The fundamental theorem, for an integrand that is smooth around the whole interval.
            z, body = open_lambda(args[0], "z", part)
            if needs := differentiate(body, z)[1]:
                ranges = between(args[1], z, args[2]), between(args[2], z, args[1])
                conditions.update({forall(z, implies(each, conj(*needs))): None for each in ranges})
            return args[0](args[2]) * slope(args[2]) - args[0](args[1]) * slope(args[1])
        if part.op == "limit":
            t, body = open_lambda(args[0], "t", part)
            if (ray := ray_of(t, body)) and x not in body.args[0].free:
                height = body.args[0]
                needs = [replace(need, {t: ray[0]}) for need in differentiate(height(t), t)[1]]
                conditions.update(
                    dict.fromkeys([*needs, eventually(t, call("integrable", *body.args)), converges(t, body)])
                )
                return mul(-ray[1], height(ray[0]), slope(ray[0]))
        raise UnsupportedError(f"symvc has no rule for the derivative of '{part.op}'")

    def power(part: Term, base: Term, exponent: Term) -> Term:
        inner = slope(base)
        if (degree := literal_power(part)) is not None:
            if degree < 0:
                conditions[ne(base, 0)] = None
            return mul(degree, base ** (degree - 1), inner) if degree else ZERO
        if exponent.sort == INT and x not in exponent.free:
            conditions[disj(ne(base, 0), exponent >= 1)] = None
            return mul(exponent, base ** (exponent - 1), inner)
        outer = slope(exponent)
        conditions[base > 0] = None
        return part * (outer * ln(base) + exponent * inner / base)

    return slope(term), list(conditions)


def continuity(term: Term, x: Term) -> list[Term]:
    """Conditions under which `term` is continuous in `x`. Below 0 the square root is taken to be 0."""
    if x not in term.free or term is x:
        return []
    if term.op in ("add", "mul", "sqrt", "abs", "max", "min"):
        own = []
    elif term.op in _OUTER:
        own = [condition(term.args[0]) for condition in _OUTER[term.op][1:] if condition]
    elif (degree := literal_power(term)) is not None:
        own = [ne(term.args[0], 0)] if degree < 0 else []
    elif term.op == "pow" and x not in term.args[1].free and term.args[1].sort == INT:
        own = [disj(ne(term.args[0], 0), term.args[1] >= 0)]
    elif term.op == "pow":
        own = [term.args[0] > 0]
    else:
        return differentiate(term, x)[1]
    return list(dict.fromkeys([condition for arg in term.args for condition in continuity(arg, x)] + own))
