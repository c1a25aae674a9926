"""Hoeffding's bound on the two ends of a weighted row of Pascal's triangle."""

from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear, put
from symvc.prover.search import auto
from symvc.terms.build import binom, conj, eq, exp, implies, summation
from symvc.terms.term import INT, Term, variables

i, k, n = variables("i k n", INT)
u, x, y = variables("u x y")


def _tail(lower: Term | int, upper: Term, side: int) -> Theorem:
    """The terms are those of n coins with the odds x, times (1 + x)^n."""
    tail, share = summation(i, lower, upper, binom(n, i) * x**i), x / (1 + x)
    ranges, coin = conj(n >= 1, k >= 0, k <= n, x > 0), 1 - share + share * exp(u)
    bound, rate = exp(share * u + u**2 / 8), 4 * (k - n * share) / n
    scale = (1 + x) ** n * exp(-u * k)
    tilted = auto(implies(conj(*ranges.args, side * u >= 0), tail <= scale * coin**n))
    signs = auto(implies(ranges, conj(share >= 0, share <= 1, coin >= 0, scale > 0)))
    powers = linear(
        implies(ranges, conj(scale > 0, coin**n <= bound**n)),
        signs,
        instance("hoeffding-coin", p=share),
        instance("power-monotone", x=coin, y=bound, z=n),
    )
    scaled = put(auto(implies(conj(u > 0, x <= y), u * x <= u * y)), u=scale, x=coin**n, y=bound**n)
    general = linear(implies(conj(*ranges.args, side * u >= 0), tail <= scale * bound**n), tilted, powers, scaled)
    best = put(general, u=rate)
    conditions, value = (
        conj(*ranges.args, side * (k - n * share) >= 0),
        (1 + x) ** n * exp(-2 * (k - n * share) ** 2 / n),
    )
    chosen = auto(implies(conditions, conj(side * rate >= 0, eq(best.statement.args[1].args[1], value))))
    return linear(implies(conditions, tail <= value), best, chosen)


@proves("binomial-lower-tail")
def binomial_lower_tail() -> Theorem:
    return _tail(0, k, -1)


@proves("binomial-upper-tail")
def binomial_upper_tail() -> Theorem:
    return _tail(k, n, 1)
