"""Powers whose base may be zero or negative."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear, put
from symvc.prover.search import auto
from symvc.terms.build import conj, disj, eq, implies, ln, ne, sqrt
from symvc.terms.term import INT, Term, num, variables

x, y, z = variables("x y z")
k, m, n = variables("k m n", INT)
MINUS_ONE = num(-1)


def _step(base: Term, exponent: Term) -> Theorem:
    return instance("power-step", x=base, n=exponent)


def _zeroth(base: Term) -> Theorem:
    """base^y = 1 for y = 0, in a form that linear arithmetic can use."""
    return direct(eq(base**0, 1))


@proves("power-positive")
def power_positive() -> Theorem:
    return linear(implies(x > 0, x**y > 0), instance("power-real"), instance("exp-positive", x=y * ln(x)))


@proves("power-nonnegative")
def power_nonnegative() -> Theorem:
    facts = [instance("power-positive"), instance("power-of-zero"), _zeroth(x)]
    return linear(implies(conj(x >= 0, y >= 0), x**y >= 0), *facts)


@proves("power-monotone")
def power_monotone() -> Theorem:
    logs = [instance("ln-order"), instance("exp-order", x=z * ln(x), y=z * ln(y))]
    positive = direct(
        implies(conj(x > 0, x <= y, z >= 0), x**z <= y**z),
        *logs,
        instance("power-real", y=z),
        instance("power-real", x=y, y=z),
    )
    edges = [instance("power-of-zero", y=z), instance("power-nonnegative", x=y, y=z), _zeroth(x), _zeroth(y)]
    return linear(implies(conj(x >= 0, x <= y, z >= 0), x**z <= y**z), positive, *edges)


@proves("power-at-most-one")
def power_at_most_one() -> Theorem:
    one = auto(eq(num(1) ** y, 1))
    return linear(implies(conj(x >= 0, x <= 1, y >= 0), x**y <= 1), instance("power-monotone", y=1, z=y), one)


@proves("power-add")
def power_add() -> Theorem:
    allowed = disj(ne(x, 0), m >= 0)
    upwards = inductively(
        lambda j: implies(allowed, eq(x ** (m + j), x**m * x**j)),
        0,
        n,
        lambda j: [_step(x, m + j), _step(x, j)],
    )
    # For negative n, apply that at m + n and at n, with -n to add.
    there, back = put(upwards, m=m + n, n=-n), put(upwards, m=n, n=-n)
    goal = implies(disj(ne(x, 0), conj(m >= 0, n >= 0)), eq(x ** (m + n), x**m * x**n))
    return direct(goal, upwards, there, back, _zeroth(x))


@proves("power-product")
def power_product() -> Theorem:
    upwards = inductively(
        lambda j: eq((x * y) ** j, x**j * y**j), 0, n, lambda j: [_step(base, j) for base in (x, y, x * y)]
    )
    inverses = [instance("power-add", x=base, m=n, n=-n) for base in (x, y, x * y)]
    goal = implies(disj(n >= 0, conj(ne(x, 0), ne(y, 0))), eq((x * y) ** n, x**n * y**n))
    return direct(goal, upwards, put(upwards, n=-n), *inverses, *map(_zeroth, (x, y, x * y)))


@proves("alternating-square")
def alternating_square() -> Theorem:
    unit = linear(eq((MINUS_ONE * MINUS_ONE) ** n, num(1) ** n), direct(eq(MINUS_ONE * MINUS_ONE, 1)))
    return direct(eq((MINUS_ONE**n) ** 2, 1), instance("power-product", x=-1, y=-1), unit, auto(eq(num(1) ** n, 1)))


@proves("alternating-parity")
def alternating_parity() -> Theorem:
    facts = [
        instance("power-add", x=-1, m=2 * m),
        instance("power-add", x=-1, n=m),
        instance("alternating-square", n=m),
    ]
    return direct(eq(MINUS_ONE ** (2 * m + n), MINUS_ONE**n), *facts)


@proves("power-half")
def power_half() -> Theorem:
    claim = eq(x ** (n / 2), sqrt(x) ** n)
    zero = [instance("power-of-zero", y=n), instance("power-of-zero", y=n / 2), rules.ball(eq(sqrt(0), 0), 64)]
    return linear(implies(disj(x > 0, conj(x >= 0, n > 0)), claim), auto(implies(x > 0, claim)), *zero)
