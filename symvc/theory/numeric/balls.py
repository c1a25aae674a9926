"""Formulas compiled to closures over Arb balls. A ball that is not finite means "undefined, or too few bits"."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add, itemgetter, mul

from flint import arb, fmpq, fmpz

from symvc.errors import LimitError, UnsupportedError
from symvc.latex.printer import latex
from symvc.limits import CALCULATOR_TERMS, NUMBER_BITS
from symvc.terms.written import Formula, Kind, occurs_free
from symvc.theory.algebra.tidy import ONE, TWO, ZERO
from symvc.theory.numeric.series import NAN, binomial_cdf, choose, sauer_ball

Values = list[arb]
Closure = Callable[[Values], arb]

_LARGEST_WHOLE = arb((1, NUMBER_BITS))
_UNARY: dict[str, Callable[[arb], arb]] = {
    "exp": arb.exp,
    "ln": arb.log,
    "abs": abs,
    "floor": arb.floor,
    "ceil": arb.ceil,
    "factorial": lambda x: (x + 1).gamma(),
    "lambertw": arb.lambertw,
    "lambertw_lower": lambda x: x.lambertw(-1),
    "arctan": arb.atan,
    **{name: getattr(arb, name) for name in ("erf", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
}


def decimal_fraction(digits: str) -> fmpq:
    whole, _, places = digits.partition(".")
    return fmpq(fmpz(whole + places), fmpz(10) ** len(places))


def sauer_parts(formula: Formula) -> tuple[Formula, Formula] | None:
    """The n and d of a sum of C(n, i) for i from 0 to d."""
    match formula.kind, formula.args:
        case Kind.SUM, (index, lower, upper, Formula(Kind.FUNCTION, (top, bottom), "binom")):
            if lower == ZERO and bottom == index and not occurs_free(index, top):
                return top, upper
    return None


def _distribution_parts(formula: Formula) -> tuple[Formula, Formula, Formula] | None:
    """The n, k and p of a sum of C(n, i) p^i (1 - p)^(n - i) for i from 0 to k."""

    def difference(left: Formula, right: Formula) -> Formula:
        return Formula(Kind.ADD, (left, Formula(Kind.NEGATE, (right,))))

    index, lower, upper, body = formula.args
    match body.kind, body.args:
        case Kind.MULTIPLY, (Formula(Kind.FUNCTION, (n, i), "binom"), Formula(Kind.POWER, (p, j)), failures):
            expected = Formula(Kind.POWER, (difference(ONE, p), difference(n, index)))
            if (
                lower == ZERO
                and i == j == index
                and failures == expected
                and not (occurs_free(i, n) or occurs_free(i, p))
            ):
                return n, upper, p
    return None


class Compiler:
    """Compiles formulas in one unknown and some parameters. Whatever is free of the unknown is worked out once."""

    def __init__(self, unknown: Formula, parameters: Sequence[Formula]) -> None:
        self.unknown = unknown
        self._slots = {name: slot for slot, name in enumerate((unknown, *parameters))}
        self._fixed: list[Closure] = []

    def bind(self, parameters: Sequence[fmpq | int]) -> Values:
        """The values that closures take, at the present precision. The first is the unknown, for the caller to set."""
        values = [NAN, *map(arb, parameters)]
        for closure in self._fixed:
            values.append(closure(values))
        return values

    def compile(self, formula: Formula, indices: tuple[Formula, ...] = ()) -> Closure:
        """`indices` are those of the sums around the formula, whose values stand at the end, innermost last."""
        if formula in indices:
            return itemgetter(-1 - indices[::-1].index(formula))
        if formula in self._slots and not indices:
            return itemgetter(self._slots[formula])
        if indices or formula.kind is Kind.NUMBER or occurs_free(self.unknown, formula):
            return self._node(formula, lambda part: self.compile(part, indices), indices)
        self._fixed.append(self.inline(formula))
        self._slots[formula] = len(self._slots)
        return itemgetter(self._slots[formula])

    def inline(self, formula: Formula) -> Closure:
        """A closure that adds nothing to the work of `bind`."""
        return self._node(formula, self.inline, ())

    def _node(self, formula: Formula, inner: Callable[[Formula], Closure], indices: tuple[Formula, ...]) -> Closure:
        kind, args, text = formula.kind, formula.args, formula.text
        if formula in self._slots and (not indices or kind in (Kind.SYMBOL, Kind.INDEXED)):
            return itemgetter(self._slots[formula])
        match kind:
            case Kind.NUMBER:
                exact = decimal_fraction(text)
                whole = arb(exact.p)
                return (lambda _: whole) if exact.q == 1 else (lambda _: arb(exact))
            case Kind.CONSTANT if text in ("e", "pi"):
                constant = arb.const_e if text == "e" else arb.pi
                return lambda _: constant()
            case Kind.SUM | Kind.PRODUCT:
                return self._iterated(formula, inner, indices)
            case Kind.ADD | Kind.MULTIPLY:
                return reduce(_sum if kind is Kind.ADD else _product, map(inner, args))
            case Kind.NEGATE:
                return _apply(arb.__neg__, inner(args[0]))
            case Kind.DIVIDE:
                top, bottom = map(inner, args)
                return lambda values: top(values) / bottom(values)
            case Kind.POWER if args[1] == TWO:
                return _apply(lambda x: x * x, inner(args[0]))
            case Kind.POWER:
                return _apply_two(_power, *map(inner, args))
            case Kind.ROOT if len(args) == 1:
                return _apply(arb.sqrt, inner(args[0]))
            case Kind.ROOT:
                return _apply_two(lambda x, degree: _power(x, 1 / degree), *map(inner, args))
            case Kind.FUNCTION if text in _UNARY:
                return _apply(_UNARY[text], inner(args[0]))
            case Kind.FUNCTION if text in ("max", "min"):
                return reduce(lambda a, b: _apply_two(getattr(arb, text), a, b), map(inner, args))
            case Kind.FUNCTION if text == "binom":
                return _apply_two(_whole_second(choose), *map(inner, args))
            case Kind.BOUNDING:
                return _apply_two(_whole_second(lambda n, k: sauer_ball(n, k - 1)), *map(inner, args))
        raise UnsupportedError(f"cannot calculate with {latex(formula)}")

    def _iterated(self, formula: Formula, inner: Callable[[Formula], Closure], indices: tuple[Formula, ...]) -> Closure:
        if sauer := sauer_parts(formula):
            return _apply_two(_whole_second(sauer_ball), *map(inner, sauer))
        if formula.kind is Kind.SUM and (distribution := _distribution_parts(formula)):
            n, k, p = map(inner, distribution)
            return lambda values: _whole_second(lambda a, b: binomial_cdf(a, b, p(values)))(n(values), k(values))
        lower, upper = inner(formula.args[1]), inner(formula.args[2])
        body = self.compile(formula.args[3], (*indices, formula.args[0]))
        combine, start = (add, arb(0)) if formula.kind is Kind.SUM else (mul, arb(1))

        def iterate(values: Values) -> arb:
            first, last = whole_number(lower(values)), whole_number(upper(values))
            if first is None or last is None:
                return NAN
            if last - first >= CALCULATOR_TERMS:
                raise LimitError(f"{latex(formula)} has more than {CALCULATOR_TERMS:,} terms")
            return reduce(combine, (body([*values, arb(i)]) for i in range(first, last + 1)), start)

        return iterate


def whole_number(x: arb) -> int | None:
    exact = x.unique_fmpz() if x.is_exact() and abs(x) < _LARGEST_WHOLE else None
    return None if exact is None else int(exact)


def _whole_second(function: Callable[[arb, int], arb]) -> Callable[[arb, arb], arb]:
    return lambda x, y: NAN if (whole := whole_number(y)) is None else function(x, whole)


def _power(base: arb, exponent: arb) -> arb:
    return base**exponent if base.is_finite() else NAN  # Arb takes nan^0 for 1


def _sum(left: Closure, right: Closure) -> Closure:
    return lambda values: left(values) + right(values)


def _product(left: Closure, right: Closure) -> Closure:
    return lambda values: left(values) * right(values)


def _apply(function: Callable[[arb], arb], argument: Closure) -> Closure:
    return lambda values: function(argument(values))


def _apply_two(function: Callable[[arb, arb], arb], first: Closure, second: Closure) -> Closure:
    return lambda values: function(first(values), second(values))
