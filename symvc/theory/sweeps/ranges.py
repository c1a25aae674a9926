"""The values over which a sweep runs."""

from collections.abc import Iterable
from decimal import Decimal, localcontext
from fractions import Fraction

from symvc.errors import LimitError, SymvcError
from symvc.limits import SWEEP_POINTS
from symvc.theory.numeric.quantities import rational, whole

_WHOLE = ("N", "dvc", "M", "k")
_POINTS = 10
_SHORT_RUN = 30  # a range of no more integers than this is taken whole


def is_range(value: object) -> bool:
    return ".." in value if isinstance(value, str) else isinstance(value, Iterable)


def values_of(given: object, name: str, points: object = None) -> list[Fraction]:
    """The listed values, or `points` round ones from "A..B": in even ratios if B is 100 times A, else in even steps."""
    count = None if points is None else whole(points, "points", 2)
    if count and count > SWEEP_POINTS:
        raise _too_many()
    if isinstance(given, str) and is_range(given):
        first, _, last = given.partition("..")
        return _spread(rational(first, name), rational(last.lstrip("."), name), count, name in _WHOLE)
    found = []
    for item in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        found += values_of(item, name, points) if isinstance(item, str) and is_range(item) else [rational(item, name)]
        if len(found) > SWEEP_POINTS:
            raise _too_many()
    if not found:
        raise SymvcError(f"there are no values of {name} to sweep")
    return found


def _spans_decades(low: Fraction, high: Fraction) -> bool:
    return low > 0 and high / 100 >= low


def _too_many() -> LimitError:
    return LimitError(f"a sweep has at most {SWEEP_POINTS:,} points")


def _spread(first: Fraction, last: Fraction, count: int | None, integers: bool) -> list[Fraction]:
    count = count or (int(abs(last - first)) + 1 if integers and abs(last - first) < _SHORT_RUN else _POINTS)
    geometric = _spans_decades(min(first, last), max(first, last))
    values = [first]
    with localcontext(prec=30, Emax=10**6, Emin=-(10**6)) as context:
        start, end = (Decimal(x.numerator) / x.denominator for x in (first, last))
        stride = (end / start) ** (Decimal(1) / (count - 1)) if geometric else (end - start) / max(count - 1, 1)
        for place in range(1, count - 1):
            value = start * stride**place if geometric else start + stride * place
            gap = abs(value * (stride - 1) if geometric else stride) or context.create_decimal(1)
            unit = Fraction(10) ** max(gap.adjusted() - 2, 0 if integers else -(10**6))
            values.append(round(Fraction(value) / unit) * unit)
    return list(dict.fromkeys([*values, last]))
