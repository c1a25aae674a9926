"""The exact value of a formula, where it is rational. This settles the ties that no ball can."""

from collections.abc import Mapping
from math import factorial, prod

from flint import fmpq

from symvc.errors import LimitError
from symvc.limits import CALCULATOR_TERMS, NUMBER_BITS
from symvc.terms.counting import binomial_sum
from symvc.terms.written import Formula, Kind
from symvc.theory.numeric.balls import decimal_fraction, sauer_parts


class _NotRationalError(Exception):
    """The value is irrational, undefined or too long to write out, or at least not plainly otherwise."""


def fraction(formula: Formula, values: Mapping[Formula, fmpq]) -> fmpq | None:
    try:
        return _value(formula, values)
    except (_NotRationalError, ZeroDivisionError, LimitError):
        return None


def _value(formula: Formula, values: Mapping[Formula, fmpq]) -> fmpq:
    if formula in values:
        return values[formula]
    if sauer := sauer_parts(formula):
        return _bounding(_value(sauer[0], values), _value(sauer[1], values) + 1)
    if formula.kind in (Kind.SUM, Kind.PRODUCT):
        return _iterated(formula, values)
    if formula.kind is Kind.DIVIDE and all(arg.text == "ln" for arg in formula.args):
        return _logarithm(*(_value(arg.args[0], values) for arg in formula.args))
    match formula.kind, formula.text, [_value(arg, values) for arg in formula.args]:
        case Kind.NUMBER, digits, _:
            return decimal_fraction(digits)
        case Kind.ADD, _, terms:
            return sum(terms, fmpq(0))
        case Kind.NEGATE, _, [x]:
            return -x
        case Kind.MULTIPLY, _, parts:
            return prod(parts, start=fmpq(1))
        case Kind.DIVIDE, _, [top, bottom]:
            return top / bottom
        case Kind.POWER, _, [base, exponent]:
            return _power(base, exponent)
        case Kind.ROOT, _, [x, *degree]:
            return _power(x, 1 / degree[0] if degree else fmpq(1, 2))
        case Kind.BOUNDING, _, [n, k]:
            return _bounding(n, k)
        case Kind.FUNCTION, "exp", [x] if x == 0:
            return fmpq(1)
        case Kind.FUNCTION, "ln", [x] if x == 1:
            return fmpq(0)
        case Kind.FUNCTION, "factorial", [n] if n.q == 1 and 0 <= n < CALCULATOR_TERMS:
            return fmpq(factorial(int(n.p)))
        case Kind.FUNCTION, "abs", [x]:
            return abs(x)
        case Kind.FUNCTION, "floor" | "ceil" as name, [x]:
            return fmpq(x.floor() if name == "floor" else x.ceil())
        case Kind.FUNCTION, "max" | "min" as name, parts:
            return max(parts) if name == "max" else min(parts)
        case Kind.FUNCTION, "binom", [n, k] if k.q == 1 and 0 <= k * k * (1 + n.height_bits()) <= 256 * NUMBER_BITS:
            return prod(((n - j) / (j + 1) for j in range(int(k.p))), start=fmpq(1))
    raise _NotRationalError


def _bounding(n: fmpq, k: fmpq) -> fmpq:
    if n.q != 1 or k.q != 1 or n < 0:
        raise _NotRationalError
    return fmpq(binomial_sum(int(n.p), int(k.p)))


def _power(base: fmpq, exponent: fmpq) -> fmpq:
    if base == 1 or (base == 0 and exponent > 0):
        return base
    if abs(exponent.p) * base.height_bits() > NUMBER_BITS or exponent.q > NUMBER_BITS:
        raise _NotRationalError
    if (degree := int(exponent.q)) > 1:
        root = fmpq(base.p.root(degree), base.q.root(degree)) if base > 0 else fmpq(1)
        if root**degree != base:
            raise _NotRationalError
        base = root
    return base ** int(exponent.p)


def _logarithm(x: fmpq, base: fmpq) -> fmpq:
    """Only whole logarithms to a whole base, such as that of 1/8 to base 2."""
    if base.q == 1 and base > 1 and x > 0:
        for exponent in range(x.height_bits() + 1):
            if (reached := base**exponent) in (x, 1 / x):
                return fmpq(exponent if reached == x else -exponent)
    raise _NotRationalError


def _iterated(formula: Formula, values: Mapping[Formula, fmpq]) -> fmpq:
    index, lower, upper, body = formula.args
    first, last = _value(lower, values), _value(upper, values)
    if first.q != 1 or last.q != 1 or last - first >= CALCULATOR_TERMS:
        raise _NotRationalError
    total = fmpq(0 if formula.kind is Kind.SUM else 1)
    work = 0
    for i in range(int(first.p), int(last.p) + 1):
        term = _value(body, {**values, index: fmpq(i)})
        total = total + term if formula.kind is Kind.SUM else total * term
        if (work := work + total.height_bits()) > NUMBER_BITS:
            raise _NotRationalError
    return total
