"""Tails of integrals, Euler's two integrals, and bounds on erf and arctan."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.limits import both, given, same
from symvc.library.registry import proves
from symvc.prover.calculus.euler import related
from symvc.prover.calculus.rates import Limit, Tail
from symvc.prover.lemmas import instance
from symvc.prover.logic import chain, congruence, linear, right
from symvc.prover.normal.driver import equal
from symvc.prover.search import auto, searching, start
from symvc.terms.build import PI, conj, eq, exp, factorial, implies, sqrt
from symvc.terms.convergence import eventually, integrable, integral, tends
from symvc.terms.term import FUNCTION, INT, Term, call, lam, lift, var, variables

a, c, m, t, x = variables("a c m t x")
j, k, n = variables("j k n", INT)
f = var("f", FUNCTION)


@given(
    "integral-tail",
    tends(t, integral(x, a, t, f(x)), c),
    integrable(x, a, m, f(x)),
    eventually(t, integrable(x, m, t, f(x))),
)
def integral_tail(whole: Theorem, head: Theorem, rest: Theorem) -> Theorem:
    limit = both("tends-add", whole, instance("tends-constant", a=-integral(x, a, m, f(x))))
    return same(limit, integral(x, m, t, f(x)), instance("integral-split", b=t), head, when=[rest])


def _bounded_and_odd(name: str, bound: Term) -> Theorem:
    value = call(name, x)
    below = auto(value < bound)
    rising = auto(implies(x > 0, value > 0))
    mirrored = [rules.instantiate(each, {x: -x}) for each in (below, rising)]
    origin = rules.ball(eq(call(name, 0), 0), 64)
    claim = conj(-bound < value, value < bound, eq(x > 0, value > 0), eq(x < 0, value < 0))
    return linear(claim, below, rising, *mirrored, origin, instance(f"{name}-odd"))


proves("erf-range")(lambda: _bounded_and_odd("erf", lift(1)))
proves("arctan-range")(lambda: _bounded_and_odd("arctan", PI / 2))


def _by_induction(claim: Callable[[Term], Term], base: Theorem, step: Theorem) -> Theorem:
    """claim(n) for n >= 0, where `step` shows claim(k + 1) from k >= 0 and claim(k)."""
    passes = linear(implies(conj(k >= 0, k < n, claim(k)), claim(k + 1)), rules.discharge(conj(k >= 0, claim(k)), step))
    rule = instance("induction", Q=lam(k, claim(k)), a=0, n=n)
    return linear(claim(n), rule, base, rules.generalise(k, passes), rules.assume(n >= 0))


def _gamma(power: int, _: Theorem, positive: Theorem) -> Theorem:
    """Euler's integral for n!, with x^power in place of x."""

    def partial(degree: Term) -> Term:
        return integral(x, 0, t, x ** (power * degree + (power - 1)) * exp(-a * x**power))

    def claim(degree: Term) -> Term:
        return tends(t, partial(degree), factorial(degree) / (power * a ** (degree + 1)))

    with searching(60) as search:
        context = start(search, [positive, rules.assume(k >= 0)], claim(k))
        tail = Tail(context, t)
        tail.known[partial(k)] = Limit(rules.assume(claim(k)))
        parts = related(tail.far(partial(k)), partial(k + 1), (k + 1) / a, partial(k).args[0])
        limit = tail.moved(tail.finite(right(parts)), parts)
        value = equal(context, limit.statement.args[1], claim(k + 1).args[1])
    step = rules.apply(congruence(limit.statement, 1, value), [limit])
    return _by_induction(claim, auto(claim(lift(0)), positive), step)


@given("gamma-integral", n >= 0, a > 0)
def gamma_integral(*conditions: Theorem) -> Theorem:
    return _gamma(1, *conditions)


@given("gaussian-moment", n >= 0, a > 0)
def gaussian_moment(*conditions: Theorem) -> Theorem:
    return _gamma(2, *conditions)


@given("beta-integral", j >= 0, n >= 0)
def beta_integral(nonnegative: Theorem, _: Theorem) -> Theorem:
    def area(degree: Term) -> Term:
        return integral(x, 0, 1, x**j * (1 - x) ** degree)

    def claim(degree: Term) -> Term:
        return eq(area(degree), factorial(j) * factorial(degree) / factorial(j + degree + 1))

    with searching(60) as search:
        context = start(search, [nonnegative, rules.assume(k >= 0)], claim(k))
        parts = related(context, area(k + 1), (k + 1) / (j + k + 2), area(k).args[0])
        parts = chain(parts, rules.rewrite(right(parts), [rules.assume(claim(k))]))
        step = chain(parts, equal(context, right(parts), claim(k + 1).args[1]))
    return _by_induction(claim, auto(claim(lift(0)), nonnegative), step)


proves("erf-tail")(lambda: auto(implies(x >= 0, 1 - call("erf", x) <= exp(-(x**2)))))
proves("mills-ratio")(lambda: auto(implies(x > 0, 1 - call("erf", x) < exp(-(x**2)) / sqrt(PI) / x)))
