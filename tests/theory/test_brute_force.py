"""The solver against a search that shares no code with it: each bound written afresh, and tried at every integer."""

import random
from decimal import Decimal
from fractions import Fraction
from math import comb

import mpmath
import pytest
from flint import arb, ctx, fmpq
from mpmath import e, exp, log, mpf, sqrt

from symvc import SymvcError, solve
from symvc.theory.numeric.search import boundary
from symvc.theory.numeric.series import binomial_cdf, sauer_ball

# Each gives None where it is not a true bound.
GROWTHS = {
    "sauer": lambda n, d: sum(comb(n, i) for i in range(d + 1)),
    "power": lambda n, d: n**d if min(n, d) >= 2 else None,
    "power-plus-one": lambda n, d: n**d + 1,
    "exp": lambda n, d: (e * n / d) ** d if n >= d >= 1 else None,
    "perceptron": lambda n, d: 2 * sum(comb(n - 1, i) for i in range(d)) if d else None,
}
BOUNDS = {
    "vc": (lambda n: 2 * n, lambda m, n, x, p: 4 * m * exp(-(x**2) * n / 8) <= p),
    "rademacher": (
        lambda n: n,
        lambda m, n, x, p: sqrt(2 * log(2 * n * m) / n) + sqrt(-2 * log(p) / n) + mpf(1) / n <= x,
    ),
    "parrondo": (lambda n: 2 * n, lambda m, n, x, p: 2 * x + log(6 * m / p) <= n * x**2),
    "devroye": (lambda n: n * n, lambda m, n, x, p: 4 * x * (1 + x) + log(4 * m / p) <= 2 * n * x**2),
}
every_pair = pytest.mark.parametrize(("bound", "growth"), [(bound, growth) for bound in BOUNDS for growth in GROWTHS])


@pytest.fixture(autouse=True)
def precision():
    with mpmath.workdps(50):
        yield


def holds(bound, growth, n, epsilon, delta, dvc):
    points, test = BOUNDS[bound]
    m = GROWTHS[growth](points(n), dvc)
    return m is not None and test(m, n, mpf(str(epsilon)), mpf(str(delta)))


def just_below(value, digits):
    return value - Decimal(1).scaleb(value.adjusted() - digits + 1)


@every_pair
def test_least_n(bound, growth):
    rng = random.Random(bound + growth)
    for _ in range(8):
        # A large epsilon puts the answer near the hump, where the bound may hold, fail and hold again.
        epsilon, delta, dvc = round(0.8 * 12 ** rng.random(), 3), round(rng.uniform(0.01, 1), 3), rng.randint(2, 6)
        solution = solve(bound, growth, dvc=dvc, epsilon=epsilon, delta=delta)
        failures = [n for n in range(1, 2 * solution.value + 40) if not holds(bound, growth, n, epsilon, delta, dvc)]
        assert solution.value == max(failures, default=0) + 1 and solution.certified_beyond
        assert solution.root is None or solution.value - 1 <= solution.root <= solution.value


@every_pair
def test_greatest_dvc(bound, growth):
    rng = random.Random(bound + growth)
    for _ in range(8):
        n, epsilon, delta = rng.randint(50, 1000), round(rng.uniform(0.2, 0.7), 3), round(rng.uniform(0.01, 0.5), 3)
        try:
            found = solve(bound, growth, n=n, epsilon=epsilon, delta=delta).value
        except SymvcError:
            found = -1
        holding = [d for d in range(found + 12) if holds(bound, growth, n, epsilon, delta, d)]
        assert found == max(holding, default=-1)


@every_pair
def test_epsilon_and_delta_are_the_least_decimals_that_hold(bound, growth):
    rng = random.Random(bound + growth)
    for _ in range(8):
        n, dvc, digits = int(10 ** rng.uniform(1.5, 9)), rng.randint(2, 20), rng.randint(1, 20)
        delta = f"{10 ** rng.uniform(-12, -0.1):.3g}"
        epsilon = solve(bound, growth, n=n, dvc=dvc, delta=delta, digits=digits).value
        assert len(epsilon.as_tuple().digits) == digits
        assert holds(bound, growth, n, epsilon, delta, dvc)
        assert not holds(bound, growth, n, just_below(epsilon, digits), delta, dvc)
        least = solve(bound, growth, n=n, dvc=dvc, epsilon=epsilon, digits=digits).value
        assert holds(bound, growth, n, epsilon, least, dvc)
        assert digits == 1 or not holds(bound, growth, n, epsilon, just_below(least, digits), dvc)


def cdf(n, k, p):
    return sum(comb(n, i) * p**i * (1 - p) ** (n - i) for i in range(k + 1))


def test_the_binomial_bound():
    rng = random.Random(1)
    for _ in range(40):
        n, delta = rng.randint(1, 120), Fraction(rng.randint(1, 999), 1000)
        errors, rate = rng.randrange(n), Fraction(rng.randint(20, 99), 100)
        epsilon = solve("binomial", n=n, errors=errors, delta=delta, digits=8).value
        assert cdf(n, errors, Fraction(epsilon)) <= delta < cdf(n, errors, Fraction(epsilon) - Fraction(1, 10**7) * 2)
        size = solve("binomial", epsilon=rate, errors=errors, delta=delta).value
        assert cdf(size, errors, rate) <= delta < (cdf(size - 1, errors, rate) if size > errors + 1 else 1)


def test_enclosures_of_binomial_sums_hold_the_exact_value():
    rng = random.Random(2)
    with ctx.workprec(100):
        for _ in range(300):
            n = rng.randint(0, 400)
            k, p = rng.randint(0, n), fmpq(rng.randint(1, 99), 100)
            pairs = [(sauer_ball(arb(n), k), GROWTHS["sauer"](n, k)), (binomial_cdf(arb(n), k, arb(p)), cdf(n, k, p))]
            with ctx.workprec(4000):
                assert all(ball.contains(arb(exact)) and ball.rel_accuracy_bits() > 70 for ball, exact in pairs)


@pytest.mark.parametrize(("x", "d"), [("2500.5", 1200), ("2500.5", 2400), ("1e60", 1100), ("7.25", 5)])
def test_the_binomial_sum_between_integers_is_its_polynomial(x, d):
    with mpmath.workdps(150), ctx.workprec(200):
        total = term = mpf(1)
        for i in range(d):
            total += (term := term * (mpf(x) - i) / (i + 1))
        ball = sauer_ball(arb(x), d)
        assert ball.overlaps(arb(str(total))) and ball.rel_accuracy_bits() > 160


def test_boundary_finds_the_threshold_from_any_guess():
    rng = random.Random(3)
    for _ in range(300):
        threshold, guess = (int(10 ** rng.uniform(0, 30)) for _ in range(2))
        assert boundary(threshold.__le__, guess, 1, 10**40) == threshold
        assert boundary(threshold.__le__, guess, 1, threshold - 1) is None or threshold == 1
