"""Enclosures of binomial sums with very many terms, of which only those near one end matter."""

from collections.abc import Iterable

from flint import arb, ctx

from symvc.errors import LimitError
from symvc.limits import SERIES_TERMS

NAN = arb.nan()
_HALF = arb(0.5)


def sauer_ball(x: arb, d: int) -> arb:
    """The sum of C(x, i) for i up to d. Between the integers it is that polynomial from x = d on, and 2^x before."""
    if d < 0:
        return arb(0)
    if x.rel_accuracy_bits() < 32 or not (x <= d or x >= d):
        return sauer_ball(x.lower(), d).union(sauer_ball(x.upper(), d)) if x.is_finite() else NAN  # it rises with x
    if x <= d:
        return arb(2) ** x if x >= 0 else NAN
    if x > 2 * d:
        return choose(x, d) * _lower_series(x, d, arb(1))
    return arb(2) ** x * binomial_cdf(x, d, _HALF)


def binomial_cdf(n: arb, k: int, p: arb) -> arb:
    """The chance of at most k successes in n trials, each with chance p."""
    q = 1 - p
    if not (n >= k >= 0 and p >= 0 and q >= 0):
        return NAN
    if n == k:
        return arb(1)
    if k <= (n * p).mid():
        return choose(n, k) * p**k * q ** (n - k) * _lower_series(n, k, q / p)
    # Past the mean the other tail is the short one. Its series is that of the incomplete beta function.
    ratios = (((n + j) * p / (k + j + 1)) for j in range(1, SERIES_TERMS + 2))
    return 1 - choose(n, k + 1) * p ** (k + 1) * q ** (n - k) * _series(ratios, p)


def choose(x: arb, k: int) -> arb:
    if k < 0:
        return arb(0)
    if k.bit_length() > 60:
        return (x + 1).gamma() / (arb(k + 1).gamma() * (x - k + 1).gamma())
    return x.bin(k)


def _lower_series(n: arb, k: int, odds: arb) -> arb:
    return _series((odds * i / (n - (i - 1)) for i in range(k, 0, -1)), arb(0))


def _series(ratios: Iterable[arb], limit: arb) -> arb:
    """1 + r1 + r1 r2 + ..., for ratios that are not negative and move steadily towards `limit`."""
    total = term = arb(1)
    negligible = arb((1, -ctx.prec))
    for count, ratio in enumerate(ratios):
        term *= ratio
        if term < negligible and (largest := ratio.max(limit)) < 1:
            return total + (term / (1 - largest)).union(0)
        if count % 64 == 63 and not term.is_finite():
            return NAN
        if count >= SERIES_TERMS:
            raise LimitError(f"this binomial sum needs more than {SERIES_TERMS:,} of its terms")
        total += term
    return total
