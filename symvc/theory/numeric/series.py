"""Enclosures of binomial sums with very many terms, of which only those near one end matter."""

from collections.abc import Iterable
from itertools import count

from flint import arb, ctx

from symvc.errors import LimitError
from symvc.limits import SERIES_TERMS

NAN = arb.nan()
_HALF = arb(0.5)
_FEW_TERMS = 1000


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
    if n == k or p == 0:
        return arb(1)
    excess = (k - n * p).mid()
    if excess <= (0 if n.is_integer() else _FEW_TERMS):
        return choose(n, k) * p**k * q ** (n - k) * _lower_series(n, k, q / p)
    # Past the mean the other tail is the short one. Between integers its series is the incomplete beta function's.
    first = choose(n, k + 1) * p ** (k + 1) * q ** (n - k - 1)
    if n.is_integer():
        return 1 - first * _lower_series(n, int(n.fmpz()) - k - 1, p / q)
    return 1 - first * q * _series(((n + j) * p / (k + j + 1) for j in count(1)), p)


def choose(x: arb, k: int) -> arb:
    if k < 0:
        return arb(0)
    if k <= _FEW_TERMS or not x > k:
        return x.bin(k) if k.bit_length() < 60 else arb(1) if x == k else NAN
    # The gamma functions nearly cancel, so they are taken at an exact point and with more bits.
    centre, drift = x.mid(), x.rad() * k / (x - k + 1)  # which bounds the change in ln C(x, k)
    with ctx.workprec(ctx.prec + int(float(centre.log()) * 1.5) + 16):
        size = (centre + 1).lgamma() - arb(k + 1).lgamma() - (centre - k + 1).lgamma()
        return (size + drift.union(-drift)).exp()


def _lower_series(n: arb, k: int, odds: arb) -> arb:
    return _series((odds * i / (n - (i - 1)) for i in range(k, 0, -1)), arb(0))


def _series(ratios: Iterable[arb], limit: arb) -> arb:
    """1 + r1 + r1 r2 + ..., for ratios that are not negative and move steadily towards `limit`."""
    total = term = arb(1)
    negligible = arb((1, -ctx.prec))
    for place, ratio in enumerate(ratios):
        term *= ratio
        if term < negligible and (largest := ratio.max(limit)) < 1:
            return total + (term / (1 - largest)).union(0)
        if place % 64 == 63 and not term.is_finite():
            return NAN
        if place >= SERIES_TERMS:
            raise LimitError(f"this binomial sum needs more than {SERIES_TERMS:,} of its terms")
        total += term
    return total
