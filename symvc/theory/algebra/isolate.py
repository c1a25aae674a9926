"""Closed forms: an equation rearranged for one of its symbols.

Roots are the positive ones, and Lambert's W is on the branch beyond the bound's hump. The solver takes a closed form
as a guess, and shows it only after the equation itself has confirmed its value.
"""

from itertools import zip_longest

from symvc.terms.written import Formula, Kind, function, number, occurs_free
from symvc.theory.algebra.tidy import (
    ONE,
    TWO,
    ZERO,
    factors,
    ln,
    minus,
    negative,
    over,
    plus,
    power,
    times,
)


def isolate(left: Formula, right: Formula, x: Formula, pivot: Formula) -> Formula | None:
    """The x at which left = right. Where x stands in several places, the way leads through the form for `pivot`."""
    if (direct := _undo_either(left, right, x)) is not None:
        return direct
    product = _undo_either(left, right, pivot)
    return None if product is None else _solve_product(product, pivot, x)


def _undo_either(left: Formula, right: Formula, x: Formula) -> Formula | None:
    if occurs_free(x, left) == occurs_free(x, right):
        return None
    return _undo(left, right, x) if occurs_free(x, left) else _undo(right, left, x)


def _undo(side: Formula, value: Formula, x: Formula) -> Formula | None:
    """Undo the operations around x one at a time, from the outside in."""
    if side == x:
        return value
    moving = [arg for arg in side.args if occurs_free(x, arg)]
    fixed = [arg for arg in side.args if not occurs_free(x, arg)]
    if side.kind is Kind.POWER and side.args[1] == x and len(moving) == 2:
        scale, exponent = times(side.args[0], x), ln(value)  # (scale / x)^x = value
        if occurs_free(x, scale):
            return None
        return negative(over(exponent, function("lambertw_lower", negative(over(exponent, scale)))))
    if len(moving) != 1:
        return None
    first = side.args[0] is moving[0]
    match side.kind, side.text:
        case Kind.ADD, _:
            value = minus(value, plus(*fixed))
        case Kind.NEGATE, _:
            value = negative(value)
        case Kind.MULTIPLY, _:
            value = over(value, times(*fixed))
        case Kind.DIVIDE, _:
            value = times(fixed[0], value) if first else over(fixed[0], value)
        case Kind.POWER, _:
            value = power(value, over(ONE, fixed[0])) if first else over(ln(value), function("ln", fixed[0]))
        case Kind.ROOT, _ if first:
            value = power(value, fixed[0] if fixed else TWO)
        case Kind.FUNCTION, "exp":
            value = ln(value)
        case Kind.FUNCTION, "ln":
            value = function("exp", value)
        case _:
            return None
    return _undo(moving[0], value, x)


def _solve_product(product: Formula, value: Formula, x: Formula) -> Formula | None:
    """Solve K (ax + c)^p exp(polynomial in x) = value, where K, a, c and p are free of x."""
    coefficient, powers = factors(product)
    fixed, exponents, rising = [over(number(coefficient.numerator), number(coefficient.denominator))], [], []
    for base, exponent in powers.items():
        if base.kind is Kind.FUNCTION and base.text == "exp":
            exponents.append(times(number(exponent), base.args[0]))
        elif not occurs_free(x, base):
            fixed.append(power(base, number(exponent)) if exponent > 0 else over(ONE, power(base, number(-exponent))))
        elif base.kind is Kind.POWER:
            rising.append((base.args[0], times(number(exponent), base.args[1])))
        else:
            rising.append((base, number(exponent)))
    scale = times(*fixed)
    match _coefficients(plus(*exponents), x), rising:
        case [constant, linear, square], []:
            half, leading = over(linear, TWO), negative(square)
            rest = plus(constant, function("ln", over(scale, value)))
            return over(plus(half, Formula(Kind.ROOT, (plus(times(half, half), times(leading, rest)),))), leading)
        case [constant, linear], [(base, degree)] if not occurs_free(x, degree):
            return _lambert(scale, base, degree, constant, negative(linear), value, x)
    return None


def _lambert(
    scale: Formula, base: Formula, degree: Formula, constant: Formula, rate: Formula, value: Formula, x: Formula
) -> Formula | None:
    """Solve scale * base^degree * exp(constant - rate * x) = value."""
    match _coefficients(base, x):
        case [offset, slope]:
            shift = over(offset, slope)
        case [offset, linear, square] if offset == linear == ZERO:
            shift, slope, degree = ZERO, power(square, over(ONE, TWO)), times(TWO, degree)
        case _:
            return None
    constant = plus(constant, times(rate, shift))
    level = over(value, scale if constant == ZERO else times(scale, Formula(Kind.FUNCTION, (constant,), "exp")))
    front, rest = over(rate, times(degree, slope)), power(level, over(ONE, degree))
    argument = times(front, rest) if degree == ONE else Formula(Kind.MULTIPLY, (front, rest))
    branch = function("lambertw_lower", Formula(Kind.NEGATE, (argument,)))
    root = negative(times(over(degree, rate), branch))
    return root if shift == ZERO else Formula(Kind.ADD, (root, negative(shift)))


def _coefficients(formula: Formula, x: Formula) -> list[Formula] | None:
    """Those of a polynomial in x of degree at most 2, lowest first."""
    if formula == x:
        return [ZERO, ONE]
    if not occurs_free(x, formula):
        return [formula]
    parts = [_coefficients(arg, x) for arg in formula.args]
    known = [part for part in parts if part is not None]
    if len(known) < len(parts):
        return None
    match formula.kind:
        case Kind.ADD:
            return [plus(*column) for column in zip_longest(*known, fillvalue=ZERO)]
        case Kind.NEGATE:
            return [negative(coefficient) for coefficient in known[0]]
        case Kind.DIVIDE if len(known[1]) == 1:
            return [over(coefficient, known[1][0]) for coefficient in known[0]]
        case Kind.POWER if formula.args[1] == TWO:
            return _multiply([known[0], known[0]])
        case Kind.MULTIPLY:
            return _multiply(known)
    return None


def _multiply(polynomials: list[list[Formula]]) -> list[Formula] | None:
    result = [ONE]
    for other in polynomials:
        result = [
            plus(*(times(own, other[k - i]) for i, own in enumerate(result) if 0 <= k - i < len(other)))
            for k in range(len(result) + len(other) - 1)
        ]
        if len(result) > 3:
            return None
    return result
