"""Values of terms: exact rationals where possible, and otherwise Arb balls that surely hold the value."""

from collections.abc import Callable, Iterable
from typing import Any

from flint import arb, fmpq, fmpz

from symvc import limits
from symvc.kernel.quadrature import enclose
from symvc.terms.term import Term, open_lambda, var

Value = Any  # an fmpq, an arb, or a bool; for a function, a callable


class NoValue(Exception):
    """The term is undefined here, or its value is out of reach."""


# Where these are rational at a rational point, no ball could show it.
_EXACT = {"exp": (0, 1), "ln": (1, 0), "sin": (0, 0), "cos": (0, 1), "arctan": (0, 0), "erf": (0, 0)}
_BALLS: dict[str, Callable[[Any], Any]] = {
    "exp": arb.exp,
    "ln": arb.log,
    "sin": arb.sin,
    "cos": arb.cos,
    "arctan": arb.atan,
    "erf": arb.erf,
    "lambertw": arb.lambertw,
    "lambertw_lower": lambda x: x.lambertw(-1),
}


def exact_bits(precision: int) -> int:
    """How long an exact rational may grow when balls have this precision."""
    return min(precision**2 // 8, limits.NUMBER_BITS)


class Evaluator:
    """Evaluates at one point, at the precision in force. Rationals longer than `bits` become balls."""

    def __init__(self, point: dict[Term, Value], bits: int = limits.NUMBER_BITS, terms: int = limits.SUM_TERMS) -> None:
        self.point, self.bits = point, bits
        self.values = dict(point)
        self.terms_left = [terms]  # shared with the evaluators of nested sums

    def truth(self, statement: Term) -> bool | None:
        """True or False where that is certain."""
        try:
            return bool(self.value(statement))
        except NoValue:
            return None

    def value(self, term: Term) -> Value:
        result = self.values.get(term)
        if result is None:
            result = self.compute(term)
            if type(result) is fmpq:
                if result.height_bits() > self.bits:
                    result = arb(result)
            elif type(result) is arb and not result.is_finite():
                raise NoValue
            self.values[term] = result
        return result

    def at(self, variable: Term, value: Value) -> "Evaluator":
        """The evaluator for this point with one more coordinate."""
        inner = object.__new__(type(self))
        vars(inner).update(vars(self))
        inner.point = self.point | {variable: value}
        inner.values = dict(inner.point)
        return inner

    def compute(self, term: Term) -> Value:
        op = term.op
        if op == "num":
            return fmpq(term.data.numerator, term.data.denominator)
        if op in ("and", "or"):
            return _connect(map(self.truth, term.args), op == "or")
        if op == "implies":
            condition = self.truth(term.args[0])
            return condition is False or _connect((condition and False, self.truth(term.args[1])), True)
        if op == "ite":
            return self.value(term.args[1 if self.value(term.args[0]) else 2])
        if op in ("sum", "product"):
            return self._fold(term)
        if op == "integral":
            x, body = open_lambda(term.args[0], "x", *self.point)
            return enclose(body, x, self.value(term.args[1]), self.value(term.args[2]), self.value, self.terms_left)
        if op not in _OPERATIONS and op not in _BALLS:
            raise NoValue
        args = [self.value(arg) for arg in term.args]
        if op in _OPERATIONS:
            return _OPERATIONS[op](self.bits, *args)
        if op in _EXACT and type(args[0]) is fmpq and args[0] == _EXACT[op][0]:
            return fmpq(_EXACT[op][1])
        return _BALLS[op](arb(args[0]))

    def _fold(self, term: Term) -> Value:
        lower, upper = (_integer(self.value(limit)) for limit in term.args[1:])
        if upper - lower >= self.terms_left[0]:
            raise NoValue
        self.terms_left[0] -= max(upper - lower + 1, 0)
        index = var(f"index {len(self.point)}", "int")
        if index in self.point or index in term.free:
            raise NoValue
        body = term.args[0](index)
        total: Value = fmpq(int(term.op == "product"))
        for i in range(lower, upper + 1):
            value = self.at(index, fmpq(i)).value(body)
            total = total + value if term.op == "sum" else total * value
            if type(total) is fmpq and total.height_bits() > self.bits:
                total = arb(total)
        return total


def _connect(truths: Iterable[bool | None], decisive: bool) -> bool:
    unsure = False
    for truth in truths:
        if truth is decisive:
            return decisive
        unsure = unsure or truth is None
    if unsure:
        raise NoValue
    return not decisive


def _decide(surely: bool, surely_not: bool) -> bool:
    # A comparison of balls is False when it is merely uncertain, so both directions are asked.
    if not (surely or surely_not):
        raise NoValue
    return surely


def _integer(value: Value) -> int:
    if type(value) is not fmpq or value.q != 1:
        raise NoValue
    return int(value.p)


def _add(_: int, *terms: Value) -> Value:
    return sum(terms, fmpq(0))


def _multiply(_: int, *factors: Value) -> Value:
    result: Value = fmpq(1)
    for factor in factors:
        if type(factor) is fmpq and factor == 0:
            return factor
        result = result * factor
    return result


def _power(bits: int, base: Value, exponent: Value) -> Value:
    exact = type(base) is fmpq
    if exact and (base == 1 or (base == 0 and exponent > 0)):
        return base
    if type(exponent) is fmpq and exponent.q == 1:
        degree = exponent.p
        if degree < 0 and not (base > 0 or base < 0):
            raise NoValue
        if degree == 0 or (exact and base == -1):
            return base if degree % 2 else fmpq(1)
        if exact and base.height_bits() * abs(degree) <= bits:
            return base ** int(degree)
        if base > 0 or base < 0:
            return abs(arb(base)) ** degree * (-1 if base < 0 and degree % 2 else 1)
        reach = abs(arb(base)).upper() ** degree  # Arb has no power of a ball around 0
        return reach.union(-reach if degree % 2 else arb(0))
    if not base > 0:
        raise NoValue
    if exact and type(exponent) is fmpq and exponent.q <= base.height_bits():
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return _power(bits, root, fmpq(exponent.p))
    return arb(base) ** arb(exponent)


def _floor(bits: int, x: Value) -> Value:
    if type(x) is fmpq:
        return fmpq(x.floor())
    if not abs(x) < arb(2) ** bits:
        raise NoValue
    whole = x.floor().unique_fmpz()
    return x.floor() if whole is None else fmpq(whole)


def _factorial(bits: int, n: Value) -> Value:
    if (whole := _integer(n)) < 0:
        raise NoValue
    return fmpq(fmpz.fac_ui(fmpz(whole))) if whole * whole.bit_length() <= bits else arb(whole + 1).gamma()


def _binomial(bits: int, n: Value, k: Value) -> Value:
    top, bottom = _integer(n), _integer(k)
    if top < 0:
        raise NoValue
    if (bottom := min(bottom, top - bottom)) < 0:
        return fmpq(0)
    if min(bottom * top.bit_length(), top) <= bits:
        if top.bit_length() < 64:
            return fmpq(fmpz.bin_uiui(top, bottom))
        return fmpq(fmpz(top - bottom + 1).rising(bottom) // fmpz.fac_ui(fmpz(bottom)))
    return arb(top + 1).gamma() / (arb(bottom + 1).gamma() * arb(top - bottom + 1).gamma())


def _equal(_: int, a: Value, b: Value) -> bool:
    if type(a) is bool:
        return a is b
    if callable(a) or callable(b):
        raise NoValue
    return _decide(a <= b and b <= a, a < b or b < a)


_OPERATIONS: dict[str, Callable[..., Value]] = {
    "pi": lambda _: arb.pi(),
    "add": _add,
    "mul": _multiply,
    "pow": _power,
    "sqrt": lambda bits, x: _power(bits, x, fmpq(1, 2)),
    "abs": lambda _, x: abs(x),
    "max": lambda _, a, b: a if a >= b else b if b >= a else arb(a).max(arb(b)),
    "min": lambda _, a, b: a if a <= b else b if b <= a else arb(a).min(arb(b)),
    "floor": _floor,
    "factorial": _factorial,
    "binom": _binomial,
    "app": lambda _, function, argument: function(argument),
    "le": lambda _, a, b: _decide(a <= b, a > b),
    "lt": lambda _, a, b: _decide(a < b, a >= b),
    "eq": _equal,
    "not": lambda _, truth: not truth,
}
