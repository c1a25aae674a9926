"""Exact sums of binomial coefficients."""

from math import e, log2

from flint import fmpz

from symvc import limits
from symvc.errors import LimitError, SymvcError


def binomial_sum(n: int, k: int) -> int:
    """C(n,0) + ... + C(n,k-1), for n >= 0. It is 0 for k <= 0."""
    if n < 0:
        raise SymvcError("a sum of binomial coefficients C(n,i) needs n >= 0")
    if k <= 1:
        return max(k, 0)
    if _bits_at_most(n, k - 1) > limits.NUMBER_BITS:
        raise LimitError(f"this sum of binomial coefficients has more than {limits.NUMBER_BITS} bits")
    if 2 * k > n + 1:
        return (1 << n) - binomial_sum(n, n + 1 - k)
    _, denominator, numerator = _split(n, 1, k)
    return 1 + int(numerator // denominator)


def _bits_at_most(n: int, d: int) -> float:
    """The sum up to C(n,d) is at most 2^n, and at most (en/d)^d for d <= n."""
    if d >= min(n, limits.NUMBER_BITS):
        return n
    return min(n, d * (log2(e) + log2(n) - log2(d)))


def _split(n: int, low: int, high: int) -> tuple[fmpz, fmpz, fmpz]:
    """(p, q, t), with p/q = C(n,high-1)/C(n,low-1) and t/q the sum of C(n,i)/C(n,low-1) for low <= i < high."""
    if high - low == 1:
        return fmpz(n - low + 1), fmpz(low), fmpz(n - low + 1)
    middle = (low + high) // 2
    p_left, q_left, t_left = _split(n, low, middle)
    p_right, q_right, t_right = _split(n, middle, high)
    return p_left * p_right, q_left * q_right, t_left * q_right + p_left * t_right
