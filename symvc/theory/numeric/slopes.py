"""Certificates that an inequality keeps holding as x grows without end.

The elasticity of f is x f'(x) / f(x). For each part of a formula we find an interval that holds its elasticity at
every x from a start x0 > 0 on, and with it that the part never changes sign there. If small <= large at x0, and the
elasticity of `small` never exceeds that of `large`, then small <= large for ever.
Intervals are floats, rounded outwards at every step.
"""

from collections.abc import Callable, Sequence
from math import inf, isnan, nextafter

from flint import arb

from symvc.terms.written import Formula, Kind, function, occurs_free
from symvc.theory.algebra.tidy import ONE, TWO, logarithm
from symvc.theory.numeric.balls import Closure, Compiler, Values, sauer_parts

Interval = tuple[float, float]
Elasticity = Callable[[Values], Interval]
_LEVEL = (0.0, 0.0)


class _NoCertificateError(Exception):
    pass


def staying_below(small: Formula, large: Formula, compiler: Compiler) -> Callable[[Values], bool]:
    """A test that, given small <= large at the unknown's present value, is true only if it stays so above it."""
    slow, fast = _elasticity(small, compiler), _elasticity(large, compiler)
    size = compiler.inline(large)

    def test(values: Values) -> bool:
        try:
            return size(values) > 0 and slow(values)[1] <= fast(values)[0]
        except _NoCertificateError:
            return False

    return test


def _elasticity(formula: Formula, compiler: Compiler) -> Elasticity:
    def moves(part: Formula) -> bool:
        return occurs_free(compiler.unknown, part)

    def of(part: Formula) -> Elasticity:
        return _elasticity(part, compiler)

    if formula == compiler.unknown:
        return lambda _: (1.0, 1.0)
    if not moves(formula):
        return lambda _: _LEVEL
    value = compiler.inline
    if (sauer := sauer_parts(formula)) and sauer[1] == compiler.unknown and not moves(sauer[0]):
        return lambda _: (0.0, inf)  # more terms, none negative
    if sauer and not moves(sauer[1]):
        return _binomial(of(sauer[0]), value(sauer[0]), value(sauer[1]), summed=True)
    match formula.kind, formula.text, formula.args:
        case (Kind.NEGATE, _, (inner,)) | (Kind.FUNCTION, "abs", (inner,)):
            return of(inner)
        case Kind.MULTIPLY, _, parts:
            # Exponentials are taken together, since each alone may have no bound on its elasticity.
            steep = [part for part in parts if (part.text == "exp" or part.kind is Kind.POWER) and moves(part.args[-1])]
            joined = [function("exp", Formula(Kind.ADD, tuple(map(logarithm, steep))))] if len(steep) > 1 else steep
            return _total([of(part) for part in parts if moves(part) and part not in steep] + [*map(of, joined)])
        case Kind.DIVIDE, _, (top, bottom):
            below = of(bottom)
            return _total([of(top), lambda values: _negated(below(values))])
        case Kind.ROOT, _, (inner, *degree):
            return of(Formula(Kind.POWER, (inner, Formula(Kind.DIVIDE, (ONE, *(degree or [TWO]))))))
        case Kind.POWER, _, (base, exponent) if moves(exponent):
            return of(function("exp", Formula(Kind.MULTIPLY, (exponent, function("ln", base)))))
        case Kind.POWER, _, (base, exponent):
            slope, scale = of(base), value(exponent)
            return lambda values: _times(slope(values), _enclose(scale(values)))
        case Kind.FUNCTION, "exp", (inner,):
            return _exponential(of(inner), value(inner))
        case Kind.FUNCTION, "ln", (inner,):
            return _logarithm(of(inner), value(formula))
        case Kind.FUNCTION, "binom", (top, bottom) if not moves(bottom):
            return _binomial(of(top), value(top), value(bottom), summed=False)
        case (Kind.ADD, _, terms) | (Kind.FUNCTION, "max" | "min", terms):
            return _sum([(of(term), value(term)) for term in terms], formula.kind is Kind.ADD)
    return _unknown


def _unknown(_: Values) -> Interval:
    raise _NoCertificateError


def _total(parts: Sequence[Elasticity]) -> Elasticity:
    def total(values: Values) -> Interval:
        low, high = parts[0](values)
        for part in parts[1:]:
            more = part(values)
            low, high = _outwards(low + more[0], high + more[1])
        return low, high

    return total


def _exponential(slope: Elasticity, inner: Closure) -> Elasticity:
    """The elasticity of exp f is f times that of f."""

    def exponential(values: Values) -> Interval:
        low, high = own = slope(values)
        start = inner(values)
        least, most = _enclose(abs(start))
        size = (least if low >= 0 else 0.0, most if high <= 0 else inf)
        return _times(size if _is_positive(start) else _negated(size), own)

    return exponential


def _logarithm(slope: Elasticity, whole: Closure) -> Elasticity:
    """That of ln f is that of f over ln f, which must move away from 0."""

    def elasticity(values: Values) -> Interval:
        start = whole(values)
        own = slope(values) if _is_positive(start) else _negated(slope(values))
        if own[0] < 0:
            raise _NoCertificateError
        return _times((0.0, own[1]), _enclose(1 / abs(start)))

    return elasticity


def _binomial(slope: Elasticity, top: Closure, bottom: Closure, summed: bool) -> Elasticity:
    """That of C(n, k) in n is the sum of n / (n - j) for j < k, which falls towards k."""

    def binomial(values: Values) -> Interval:
        own, n, k = slope(values), top(values), bottom(values)
        if not (own[0] >= 0 and n >= k >= 0):
            raise _NoCertificateError
        return _times(own, (0.0 if summed else _enclose(k)[0], _enclose(k * n.max(1) / (n - k + 1))[1]))

    return binomial


def _sum(terms: Sequence[tuple[Elasticity, Closure]], may_cancel: bool) -> Elasticity:
    """Terms of one sign give a mean of their elasticities. Of two signs, the larger side must also grow faster."""

    def mean(values: Values) -> Interval:
        sides: dict[bool, tuple[arb, Interval]] = {}
        for slope, term in terms:
            start, (low, high) = term(values), slope(values)
            if start.is_zero():  # it has a factor 0, so it stays 0
                continue
            positive = _is_positive(start)
            size, (least, most) = sides.get(positive, (arb(0), (low, high)))
            sides[positive] = size + abs(start), (min(low, least), max(high, most))
        if len(sides) < 2:
            return next((slopes for _, slopes in sides.values()), _LEVEL)
        leads = _is_positive(sides[True][0] - sides[False][0])
        (large, fast), (small, slow) = sides[leads], sides[not leads]
        if not may_cancel or fast[0] < slow[1]:
            raise _NoCertificateError
        excess = _times(_enclose(small / (large - small)), _outwards(0.0, fast[1] - slow[0]))
        return fast[0], _outwards(0.0, fast[1] + excess[1])[1]

    return mean


def _is_positive(x: arb) -> bool:
    if x > 0 or x < 0:
        return x > 0
    raise _NoCertificateError


def _enclose(x: arb) -> Interval:
    if not x.is_finite():
        raise _NoCertificateError
    low, high = float(x.lower()), float(x.upper())
    return (0.0 if low <= 0 and x >= 0 else nextafter(low, -inf)), nextafter(high, inf)


def _negated(interval: Interval) -> Interval:
    return -interval[1], -interval[0]


def _outwards(low: float, high: float) -> Interval:
    """For sums of floats, which are exact whenever they come out as 0."""
    if isnan(low) or isnan(high):
        raise _NoCertificateError
    return low and nextafter(low, -inf), high and nextafter(high, inf)


def _times(left: Interval, right: Interval) -> Interval:
    products = [a * b for a in left if a for b in right if b]
    if not products:
        return _LEVEL
    low, high = nextafter(min(products), -inf), nextafter(max(products), inf)
    return (low, high) if len(products) == 4 else (min(low, 0.0), max(high, 0.0))
