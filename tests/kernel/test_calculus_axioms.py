"""The axioms of calculus in a floating-point model, and the quadrature and the derivatives against mpmath."""

import math
from functools import cache
from itertools import product

import mpmath
import pytest
from flint import arb, ctx

from symvc.kernel import rules
from symvc.kernel.axioms.calculus import AXIOMS
from symvc.kernel.evaluate import Evaluator, NoValue
from symvc.terms.build import absolute, exp, floor, ln, sqrt
from symvc.terms.convergence import integral, limit
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, call, lam, lift, make, replace, var

x, y, k = var("x"), var("y"), var("k", INT)
FAR, CLOSE = (1500.25, 3001.5), 2e-2
GRID = [i / 8 + 1 / 16 for i in range(-24, 24)]
FUNCTIONS = {"exp": mpmath.exp, "ln": mpmath.log, "arctan": math.atan, "abs": abs, "sqrt": math.sqrt}
FUNCTIONS |= {"factorial": mpmath.factorial, "pow": lambda a, b: mpmath.mpf(a) ** b, "pi": lambda: math.pi}
FUNCTIONS |= {name: getattr(math, name) for name in ("sin", "cos", "erf", "floor")}
FUNCTIONS |= {"add": lambda *terms: sum(terms), "mul": lambda *factors: math.prod(factors), "not": lambda p: not p}
FUNCTIONS |= {"le": lambda a, b: a <= b + 1e-9, "lt": lambda a, b: a < b, "eq": lambda a, b: abs(a - b) < CLOSE}
FUNCTIONS |= {
    "forall": lambda p: all(map(p, GRID)),
    "eventually": lambda p: all(map(p, FAR)),
    "tends": lambda f, a: all(abs(f(t) - a) < CLOSE for t in FAR),
    "limit": lambda f: f(FAR[1]),
    "limit_at": lambda f, a: f(a - 1e-6),
    "derivative": lambda f, a: (f(a + 1e-5) - f(a - 1e-5)) / 2e-5,
    "slope": lambda f, a, d: abs((f(a + 1e-5) - f(a - 1e-5)) / 2e-5 - d) < 1e-4 * abs(d) + 1e-12,
    "continuous": lambda f, a: abs(f(a + 1e-9) - f(a - 1e-9)) < 1e-4 and abs(f(a + 1e-9)) < 1e12,
    "sum": lambda f, a, b: sum(map(f, range(int(a), int(b) + 1))),
    "integral": lambda f, a, b: mpmath.quad(f, [a, *[c for c in (-30, -2, 2, 30) if a < c < b], b], maxdegree=4),
    "integrable": lambda f, a, b: not any(abs(f(a + (b - a) * i / 64 + 1e-9)) > 1e12 for i in range(1, 64)),
}


def model(term, bound=()):
    match term.op:
        case "num" | "bound":
            return float(term.data) if term.op == "num" else bound[term.data[0]]
        case "lambda":
            return cache(lambda value: model(term.args[0], (value, *bound)))
        case "and" | "or":
            return (all if term.op == "and" else any)(model(arg, bound) for arg in term.args)
        case "implies":
            return not model(term.args[0], bound) or model(term.args[1], bound)
    return FUNCTIONS[term.op](*[model(arg, bound) for arg in term.args])


def instances(statement, **choices):
    names = {variable.data[0]: variable for variable in statement.free}
    for values in product(*choices.values()):
        table = {names[name]: lift(value) for name, value in zip(choices, values, strict=True) if name in names}
        yield replace(
            statement,
            {v: lam(k if v.sort[0] == INT else x, t) if isinstance(v.sort, tuple) else t for v, t in table.items()},
        )


def unconditional(statement):
    """The false twin of an implication has no conditions; that of anything else is off by one, or denied."""
    if statement.op == "and":
        return make("and", tuple(map(unconditional, statement.args)))
    if statement.op == "implies":
        return statement.args[1]
    if statement.args[1].sort == "bool":
        return call("not", statement)
    return make(statement.op, (statement.args[0], statement.args[1] + 1))


ENDS = {"a": [-1, 1], "b": [-1, 1, 2]}
CHOICES = {
    "derivative": {"f": [x**3, exp(x)], "a": [0, 1], "d": [1, 3]},
    "mean-value": {"f": [x**2, absolute(x)], "g": [2 * x], "a": [lift(-7) / 8], "b": [1, -2]},
    "eventually": {"P": [x > 1, x < 1]},
    "tends": {"f": [1 + 1 / x, call("sin", x)], "a": [0, 1]},
    "limit": {"f": [1 + 1 / x, call("sin", x)], "a": [0, 1]},
    "limit-at": {"f": [x**2, exp(x)], "a": [0, 1]},
    "limit-continuous": {"f": [1 - 1 / x], "g": [x**2, floor(x)], "a": [0, 1]},
    "lhopital": {"f": [2 / x, 1 + 2 / x], "g": [1 / x], "u": [-2 / x**2], "v": [-1 / x**2], "a": [1, 2]},
    "power-test-series": {"s": [k**-2, lift(1)], "n": [1], "p": [0, 2], "c": [1]},
    "power-test-integral": {"f": [1 / (1 + x**2), lift(1)], "a": [0], "p": [0, 2], "c": [1]},
    "fundamental": {"f": [2 * x, x], "g": [x**2], **ENDS, "c": [1], "d": [1, 4]},
    "integrable": {"f": [x**2, (x - lift(1) / 16) ** -2], "a": [-1], "b": [1]},
    "integral-reverse": {"f": [exp(x), (x - lift(1) / 16) ** -2], "a": [-1], "b": [1]},
    "integral-split": {"f": [exp(x), (x - lift(1) / 16) ** -2], "a": [-1], "b": [1], "m": [-1, 3]},
    "integral-linear": {"f": [exp(x), (x - lift(1) / 16) ** -2], "g": [x**2], "a": [-1], "b": [1], "c": [-2, 3]},
    "integral-nonnegative": {"f": [x**2, x - 1], **ENDS},
    "integral-positive": {"f": [x**2, x - 1], **ENDS},
    "quarter-turn": {"x": [0, 1, -3]},
    "series-exp": {"x": [0, 1, -3]},
    "series-ln": {"x": [0, -1, lift(1) / 2, -2]},
}


@pytest.mark.parametrize("name", AXIOMS)
def test_axiom(name):
    statement, choices = AXIOMS[name].statement, CHOICES.get(name, {})
    assert all(map(model, instances(statement, **choices)))
    assert not all(map(model, instances(unconditional(statement), **choices)))


@pytest.mark.parametrize(
    ("body", "a", "b", "exact"),
    [
        (sqrt(x), 1, 4, lambda: arb(14) / 3),
        (sqrt(x), 0, 1, lambda: arb(2) / 3),
        (absolute(x), -1, 2, lambda: arb(5) / 2),
        (ln(x), 2, 1, lambda: 1 - 2 * arb(2).log()),
        (call("arctan", 5 * x), -1, 1, lambda: arb(0)),
        (x**x * (1 + ln(x)), 1, 3, lambda: arb(26)),
    ],
)
def test_quadrature_holds_the_value(body, a, b, exact):
    with ctx.workprec(128):
        found = Evaluator({}).value(integral(x, a, b, body))
        assert found.overlaps(exact())
        assert found.rad() < 1e-6


@pytest.mark.parametrize("body", [x**-2, 1 / x, ln(x), exp(1 / x), sqrt(x), x**x, floor(x)])
def test_quadrature_gives_up_where_the_integrand_is_not_defined_or_continuous(body):
    with pytest.raises(NoValue):
        Evaluator({}).value(integral(x, -1, 2, body))
    with pytest.raises(rules.Rejected):
        rules.ball(integral(x, -1, 2, body) < 100, 128)


@pytest.mark.parametrize(
    "term",
    [
        integral(y, x, x**2, exp(-(y**2))),
        limit(y, integral(var("z"), 2 * x, y, exp(-var("z")))),
        limit(y, integral(var("z"), -y, x**2, exp(var("z")))),
    ],
)
def test_derivative_of_an_integral(term):
    slope, conditions = differentiate(term, x)
    assert all(model(replace(condition, {x: lift(1)})) for condition in conditions)
    assert model(replace(call("slope", lam(x, term), x, slope), {x: lift(1)}))
    assert not model(replace(call("slope", lam(x, term), x, -slope), {x: lift(1)}))
