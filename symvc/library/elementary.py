"""The exponential, the logarithm, roots, absolute values and floors, from their axioms."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.terms.build import absolute, conj, eq, exp, floor, implies, ln, ne, sqrt
from symvc.terms.term import INT, Term, call, var, variables

x, y, z = variables("x y z")
n = var("n", INT)


def _simple(name: str, statement: Term, facts: Callable[[], list[Theorem]], is_linear: bool = False) -> None:
    def script() -> Theorem:
        return (linear if is_linear else direct)(statement, *facts())

    proves(name)(script)


def _ordered(a: Term, b: Term) -> Term:
    return conj(eq(x <= y, a <= b), eq(x < y, a < b))


def _exp_at_zero() -> Theorem:
    return rules.ball(eq(exp(0), 1), 64)


def _halves() -> Theorem:
    return instance("exp-add", x=x / 2, y=x / 2)


_simple(
    "exp-positive",
    exp(x) > 0,
    lambda: [_halves(), instance("exp-add", y=-x), _exp_at_zero(), linear(eq(exp(x / 2 + x / 2), exp(x)))],
)
_simple(
    "exp-above-tangent",
    implies(ne(x, 0), 1 + x < exp(x)),
    lambda: [_halves(), instance("exp-tangent", x=x / 2), instance("exp-positive")],
)


@proves("exp-order")
def exp_order() -> Theorem:
    facts = [instance("exp-add", y=y - x), instance("exp-tangent", x=y - x), instance("exp-positive")]
    rising = direct(implies(x < y, exp(x) < exp(y)), *facts)
    return linear(_ordered(exp(x), exp(y)), rising, rules.instantiate(rising, {x: y, y: x}))


_simple(
    "exp-against-one",
    conj(eq(x >= 0, exp(x) >= 1), eq(x > 0, exp(x) > 1)),
    lambda: [instance("exp-order", x=0, y=x), _exp_at_zero()],
    True,
)
_simple(
    "ln-exp",
    eq(ln(exp(x)), x),
    lambda: [instance("exp-ln", x=exp(x)), instance("exp-positive"), instance("exp-order", y=ln(exp(x)))],
    True,
)
_simple(
    "ln-order",
    implies(conj(x > 0, y > 0), _ordered(ln(x), ln(y))),
    lambda: [instance("exp-ln"), instance("exp-ln", x=y), instance("exp-order", x=ln(x), y=ln(y))],
    True,
)


def _against_one() -> list[Theorem]:
    return [instance("exp-ln"), instance("exp-against-one", x=ln(x))]


_simple("ln-positive", implies(x > 1, ln(x) > 0), _against_one, True)
_simple("ln-nonnegative", implies(x >= 1, ln(x) >= 0), _against_one, True)
_simple("ln-negative", implies(conj(x > 0, x < 1), ln(x) < 0), _against_one, True)
_simple("ln-nonpositive", implies(conj(x > 0, x <= 1), ln(x) <= 0), _against_one, True)
_simple(
    "ln-tangent", implies(x > 0, ln(x) <= x - 1), lambda: [instance("exp-ln"), instance("exp-tangent", x=ln(x))], True
)
_simple(
    "ln-below-tangent",
    implies(conj(x > 0, ne(x, 1)), ln(x) < x - 1),
    lambda: [*_against_one(), instance("exp-above-tangent", x=ln(x))],
    True,
)
_simple(
    "exp-multiple",
    eq(exp(y * x), exp(x) ** y),
    lambda: [instance("power-real", x=exp(x)), instance("exp-positive"), instance("ln-exp")],
    True,
)
_simple(
    "ln-factor",
    implies(conj(x > 0, z > 0), eq(ln(x**y * z), y * ln(x) + ln(z))),
    lambda: [
        instance("power-real"),
        instance("exp-ln", x=z),
        instance("exp-add", x=y * ln(x), y=ln(z)),
        instance("ln-exp", x=y * ln(x) + ln(z)),
    ],
    True,
)

_simple("sqrt-nonnegative", implies(x >= 0, sqrt(x) >= 0), lambda: [instance("sqrt")])
_simple("sqrt-positive", implies(x > 0, sqrt(x) > 0), lambda: [instance("sqrt")])
_simple("sqrt-unique", implies(conj(y >= 0, eq(y**2, x)), eq(sqrt(x), y)), lambda: [instance("sqrt")])
_simple(
    "sqrt-order",
    implies(conj(x >= 0, y >= 0), _ordered(sqrt(x), sqrt(y))),
    lambda: [instance("sqrt"), instance("sqrt", x=y)],
)
_simple(
    "sqrt-exp",
    eq(sqrt(exp(x)), exp(x / 2)),
    lambda: [instance("sqrt", x=exp(x)), _halves(), instance("exp-positive", x=x / 2), instance("exp-positive")],
)
_simple(
    "exp-half-ln",
    implies(x > 0, eq(exp(ln(x) / 2), sqrt(x))),
    lambda: [instance("sqrt-exp", x=ln(x)), instance("exp-ln")],
    True,
)
_simple(
    "ln-sqrt",
    implies(x > 0, eq(ln(sqrt(x)), ln(x) / 2)),
    lambda: [instance("exp-half-ln"), instance("ln-exp", x=ln(x) / 2)],
    True,
)


def _absolutes(*terms: Term) -> Callable[[], list[Theorem]]:
    return lambda: [instance("abs", x=term) for term in terms]


_simple("abs-nonnegative", absolute(x) >= 0, _absolutes(x))
_simple("abs-positive", implies(ne(x, 0), absolute(x) > 0), _absolutes(x))
_simple("abs-square", eq(absolute(x) ** 2, x**2), _absolutes(x))
_simple("abs-product", eq(absolute(x * y), absolute(x) * absolute(y)), _absolutes(x, y, x * y))
_simple("abs-inverse", implies(ne(x, 0), eq(absolute(1 / x), 1 / absolute(x))), _absolutes(x, 1 / x))
_simple("max-symmetric", eq(call("max", x, y), call("max", y, x)), lambda: [instance("max"), instance("max", x=y, y=x)])
_simple("min-symmetric", eq(call("min", x, y), call("min", y, x)), lambda: [instance("min"), instance("min", x=y, y=x)])
_simple("floor-shift", eq(floor(n + x), n + floor(x)), lambda: [instance("floor"), instance("floor", x=n + x)], True)
_simple(
    "floor-order",
    conj(implies(x <= y, floor(x) <= floor(y)), implies(y <= x, floor(y) <= floor(x))),
    lambda: [instance("floor"), instance("floor", x=y)],
    True,
)
