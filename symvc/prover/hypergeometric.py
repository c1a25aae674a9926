"""Terms whose neighbours have a rational ratio, and Gosper's algorithm. These functions propose; they prove nothing."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from symvc.kernel.polynomial import Polynomial, Ring, atoms
from symvc.prover.algebra import coefficients, expand, factored, linear_in, power
from symvc.prover.logic import Stuck
from symvc.terms.build import ONE, ZERO, exp
from symvc.terms.term import Term, add, mul, replace

_HIGHEST_DEGREE, _STEEPEST, _WIDEST_SHIFT = 9, 4, 8


class Shape(NamedTuple):
    """A term as a rational function of an index, times factorials and powers."""

    rational: Term  # with all that does not depend on the index
    factorials: dict[Term, int]  # the power of the factorial of each argument
    powers: list[tuple[Term, Term]]  # base and exponent
    rate: Term  # the exponentials are exp(rate * index)


def slope_of(term: Term, i: Term) -> int:
    """The small integer s for which term - s i does not depend on i."""
    slope = expand(replace(term, {i: i + 1}) - term)
    if slope.op != "num" or not isinstance(slope.data, int) or abs(slope.data) > _STEEPEST:
        raise Stuck
    return slope.data


@lru_cache(maxsize=1 << 10)
def shape(term: Term, i: Term) -> Shape:
    """Raises Stuck unless `term`, in normal form, is hypergeometric in `i`."""
    constant, factors = factored(term)
    rational, powers, rates = [mul(constant)], [], []
    factorials: dict[Term, int] = {}
    for factor, degree in factors:
        if all(atom is i or i not in atom.free for atom in atoms(factor)):
            rational.append(power(factor, degree))
        elif factor.op in ("binom", "factorial"):
            top, *below = factor.args
            for argument, side in [(top, 1), *[(part, -1) for k in below for part in (k, expand(top - k))]]:
                if slope_of(argument, i):
                    factorials[argument] = factorials.get(argument, 0) + side * degree
        elif factor.op == "pow" and i not in factor.args[0].free and slope_of(factor.args[1], i):
            powers.append((power(factor.args[0], degree), factor.args[1]))
        elif factor.op == "exp" and i not in (rate := expand(factor.args[0] / i)).free:
            rates.append(degree * rate)
        else:
            raise Stuck
    return Shape(expand(mul(*rational)), {x: d for x, d in factorials.items() if d}, powers, add(*rates))


def ratio(term: Term, i: Term) -> Term:
    """term(i + 1) / term(i)."""
    found = shape(term, i)
    factors = [_moved(found.rational, i, 1) / found.rational, exp(found.rate)]
    factors += [base ** slope_of(exponent, i) for base, exponent in found.powers]
    for argument, degree in found.factorials.items():
        slope = slope_of(argument, i)
        factors += [(argument + j) ** degree for j in range(1, slope + 1)]
        factors += [(argument - j) ** -degree for j in range(-slope)]
    return mul(*factors)


def _moved(term: Term, i: Term, by: int) -> Term:
    return replace(term, {i: i + by})


def _degree(polynomial: Term, i: Term) -> int:
    return max(coefficients(expand(polynomial), i), default=0)


@lru_cache(maxsize=1 << 10)
def gosper(step: Term, multiples: tuple[Term, ...], i: Term) -> tuple[list[Term], Term] | None:
    """For a term t with t(i + 1) = step * t(i): weights c, the last of them 1, and a rational function R, such that
    the sum of c * multiple * t is the difference of R t between i + 1 and i."""
    below: dict[Term, int] = {}
    for factor, degree in (pair for multiple in multiples for pair in factored(multiple).factors):
        below[factor] = max(below.get(factor, 0), -degree)
    common = mul(*[power(factor, degree) for factor, degree in below.items() if degree])
    a, b, c = _gosper_form(step * common / _moved(common, i, 1), i)
    b = expand(_moved(b, i, -1))
    sides = [expand(-c * multiple * common) for multiple in multiples]
    highest = _degree_bound(expand(a), b, max(_degree(side, i) for side in sides), i)
    if highest > _HIGHEST_DEGREE:
        return None
    columns = [expand(a * (i + 1) ** d - b * i**d) for d in range(highest + 1)]
    if (solution := _dependence([*columns, *sides], i)) is None:
        return None
    x = add(*[weight * i**d for d, weight in enumerate(solution[: len(columns)])])
    return solution[len(columns) :], expand(b * x / (c * common))


def _gosper_form(step: Term, i: Term) -> tuple[Term, Term, Term]:
    """Polynomials with step = a(i) c(i + 1) / (b(i) c(i)), where no factor of a is one of b moved forwards."""
    constant, factors = factored(step)
    top = [factor for factor, degree in factors for _ in range(degree)]
    bottom = [factor for factor, degree in factors for _ in range(-degree)]
    gathered = []
    for upper in [factor for factor in top if i in factor.free]:
        for lower in bottom:
            if (shift := _shift_between(upper, lower, i)) is not None:
                top[top.index(upper)] = expand(upper / _moved(lower, i, shift))
                bottom.remove(lower)
                gathered += [_moved(lower, i, j) for j in range(shift)]
                break
    return mul(constant, *top), mul(*bottom), mul(*gathered)


def _shift_between(upper: Term, lower: Term, i: Term) -> int | None:
    """The h > 0 for which upper(i) is a multiple of lower(i + h)."""
    high, low = coefficients(upper, i), coefficients(lower, i)
    if (degree := max(high)) != max(low):
        return None
    shift = expand((high.get(degree - 1, ZERO) / high[degree] - low.get(degree - 1, ZERO) / low[degree]) / degree)
    if shift.op != "num" or shift.data not in range(1, _WIDEST_SHIFT + 1):
        return None
    return int(shift.data) if i not in expand(upper / _moved(lower, i, shift.data)).free else None


def _degree_bound(a: Term, b: Term, degree: int, i: Term) -> int:
    """The highest degree of an x for which a x(i + 1) - b x(i) has this degree."""
    high, low = coefficients(a, i), coefficients(b, i)
    top = max(*high, *low, 0)
    if high.get(top) is not low.get(top):
        return degree - top
    special = expand((low.get(top - 1, ZERO) - high.get(top - 1, ZERO)) / high[top])
    return max(degree - top + 1, special.data if isinstance(special.data, int) else 0)


def _dependence(columns: Sequence[Term], i: Term) -> list[Term] | None:
    """Weights free of `i`, the last of them 1, with which the polynomials add up to 0."""
    table = [coefficients(column, i) for column in columns]
    ring = Ring(*[entry for column in table for entry in column.values()])
    degrees = sorted({degree for column in table for degree in column}, reverse=True)
    rows = [[ring.fraction(column.get(degree, ZERO))[0] for column in table] for degree in degrees]
    pivots: dict[int, int] = {}
    for j in range(len(columns)):
        at = next((r for r, row in enumerate(rows) if r not in pivots.values() and not row[j].is_zero()), None)
        if at is not None:
            pivots[j] = at
            rows = [row if r == at else _cleared(row, rows[at], j) for r, row in enumerate(rows)]
    if len(columns) - 1 in pivots:
        return None
    weights = [
        expand(-ring.term(rows[pivots[j]][-1]) / ring.term(rows[pivots[j]][j])) if j in pivots else ZERO
        for j in range(len(columns) - 1)
    ]
    return [*weights, ONE]


def _cleared(row: list[Polynomial], pivot: list[Polynomial], j: int) -> list[Polynomial]:
    if row[j].is_zero():
        return row
    common = row[j].gcd(pivot[j])
    return [mine * (pivot[j] / common) - theirs * (row[j] / common) for mine, theirs in zip(row, pivot, strict=True)]


def offset(term: Term, i: Term, slope: int = 1) -> Term | None:
    """The t for which `term` is slope * i + t."""
    line = linear_in(term, i)
    return line[1] if line and line[0] is mul(slope) and i not in line[1].free else None
