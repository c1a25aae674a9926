"""Arithmetic on formulas that gathers numbers and like factors, so that a derived formula reads as a written one.

Cancelling may widen where a formula is defined. Nothing built here is certified until it is checked on its source.
"""

from collections.abc import Mapping
from fractions import Fraction

from symvc.terms.written import Formula, Kind, function, number, occurs_free, symbol

E = Formula(Kind.CONSTANT, text="e")
_LONGEST_EXPONENT = 64  # beyond it a power of a number stays a power


ZERO, ONE, TWO = number(0), number(1), number(2)


def substitute(formula: Formula, values: Mapping[Formula, Formula]) -> Formula:
    """Replace all at once. The index of a sum is left alone, and gets a prime if a value would clash with it."""
    if formula in values:
        return values[formula]
    if formula.kind in (Kind.SUM, Kind.PRODUCT):
        index, lower, upper, body = formula.args
        inner = {name: value for name, value in values.items() if name != index and occurs_free(name, body)}
        taken, fresh = free_symbols(body).union(*map(free_symbols, inner.values())), index
        if any(occurs_free(index, value) for value in inner.values()):
            while fresh in taken | {index}:
                fresh = symbol(fresh.text + "'")
        limits = (substitute(lower, values), substitute(upper, values))
        return Formula(formula.kind, (fresh, *limits, substitute(body, inner | {index: fresh})))
    return Formula(formula.kind, tuple(substitute(arg, values) for arg in formula.args), formula.text, formula.style)


def free_symbols(formula: Formula) -> set[Formula]:
    if formula.kind in (Kind.SYMBOL, Kind.INDEXED):
        return {formula}
    inner = formula.args[1:] if formula.kind is Kind.GROWTH else formula.args
    found = set[Formula]().union(*map(free_symbols, inner))
    return found - {formula.args[0]} if formula.kind in (Kind.SUM, Kind.PRODUCT) else found


def plain(formula: Formula) -> Formula:
    """Without its visible brackets, and with exp(x) for e^x."""
    args = tuple(map(plain, formula.args))
    if formula.kind is Kind.GROUP:
        return args[0]
    if formula.kind is Kind.POWER and args[0] == E:
        return function("exp", args[1])
    if formula.kind is Kind.FUNCTION and formula.text == "log":
        return (
            function("ln", *args)
            if len(args) == 1
            else Formula(Kind.DIVIDE, tuple(function("ln", arg) for arg in args))
        )
    return Formula(formula.kind, args, formula.text)


def factors(formula: Formula) -> tuple[Fraction, dict[Formula, int]]:
    """A product as its numerical coefficient and the whole exponent of each other factor."""
    powers: dict[Formula, int] = {}

    def gather(node: Formula, exponent: int) -> Fraction:
        match node.kind, node.args:
            case Kind.NUMBER, _ if exponent > 0 or Fraction(node.text):
                return Fraction(node.text) ** exponent
            case Kind.NEGATE, (inner,):
                return gather(inner, exponent) * (-1 if exponent % 2 else 1)
            case Kind.MULTIPLY, parts:
                coefficient = Fraction(1)
                for part in parts:
                    coefficient *= gather(part, exponent)
                return coefficient
            case Kind.DIVIDE, (top, bottom):
                return gather(top, exponent) * gather(bottom, -exponent)
            case Kind.POWER, (base, Formula(Kind.NUMBER, _, digits)) if (
                digits.isdigit() and 0 < abs(exponent) * int(digits) <= _LONGEST_EXPONENT
            ):
                return gather(base, exponent * int(digits))
        powers[node] = powers.get(node, 0) + exponent
        return Fraction(1)

    return gather(formula, 1), {base: exponent for base, exponent in powers.items() if exponent}


def times(*parts: Formula) -> Formula:
    coefficient, powers = factors(Formula(Kind.MULTIPLY, parts))
    if not coefficient:
        return ZERO
    if coefficient == -1 and list(powers.values()) == [1] and (lone := next(iter(powers))).kind is Kind.ADD:
        return negative(lone)
    above, below, after = list[Formula](), list[Formula](), list[Formula]()
    for base, exponent in powers.items():
        if base.kind is Kind.FUNCTION and base.text == "exp":
            after.append(base if exponent == 1 else function("exp", times(number(exponent), base.args[0])))
        elif base.kind is Kind.FUNCTION and exponent == 1:
            if coefficient < 0 and base.text == "ln" and base.args[0].kind is Kind.DIVIDE:
                coefficient, base = -coefficient, function("ln", over(ONE, base.args[0]))
            after.append(base)
        else:
            (above if exponent > 0 else below).append(power(base, number(abs(exponent))))
    if any(part.kind is Kind.FUNCTION for part in below):
        above, after = above + after, []
    top, bottom = _product(abs(coefficient.numerator), above), _product(coefficient.denominator, below)
    front = top if bottom == ONE else Formula(Kind.DIVIDE, (top, bottom))
    whole = _product(1, [*(front.args if front.kind is Kind.MULTIPLY else [front]), *after])
    return Formula(Kind.NEGATE, (whole,)) if coefficient < 0 else whole


def _product(coefficient: int, parts: list[Formula]) -> Formula:
    kept = [part for part in (number(coefficient), *parts) if part != ONE]
    return Formula(Kind.MULTIPLY, tuple(kept)) if len(kept) > 1 else (kept or [ONE])[0]


def over(top: Formula, bottom: Formula) -> Formula:
    return times(Formula(Kind.DIVIDE, (top, bottom)))


def negative(formula: Formula) -> Formula:
    if formula.kind is Kind.ADD:
        return plus(*map(negative, formula.args))
    return times(number(-1), formula)


def plus(*terms: Formula) -> Formula:
    flat = [part for term in terms for part in (term.args if term.kind is Kind.ADD else (term,)) if part != ZERO]
    flat.sort(key=lambda term: term.kind is Kind.NEGATE)
    return Formula(Kind.ADD, tuple(flat)) if len(flat) > 1 else (flat or [ZERO])[0]


def minus(left: Formula, right: Formula) -> Formula:
    return plus(left, negative(right))


def power(base: Formula, exponent: Formula) -> Formula:
    if ONE in (base, exponent):
        return base
    if exponent == Formula(Kind.DIVIDE, (ONE, TWO)):
        return Formula(Kind.ROOT, (base,))
    return Formula(Kind.POWER, (base, exponent))


def ln(value: Formula) -> Formula:
    """The logarithm, with the exponent of any factor exp(...) taken outside."""
    parts = value.args if value.kind is Kind.MULTIPLY else (value,)
    exponents = [part.args[0] for part in parts if part.text == "exp"]
    if not exponents:
        return function("ln", value)
    rest = over(ONE, times(*(part for part in parts if part.text != "exp")))
    return plus(*exponents, ZERO if rest == ONE else Formula(Kind.NEGATE, (function("ln", rest),)))


def logarithm(formula: Formula) -> Formula:
    """The logarithm of a product, spread over its factors. It is defined only where they are all positive."""
    match formula.kind, formula.args:
        case Kind.FUNCTION, (inner,) if formula.text == "exp":
            return inner
        case Kind.MULTIPLY, parts:
            return Formula(Kind.ADD, tuple(map(logarithm, parts)))
        case Kind.DIVIDE, (top, bottom):
            return Formula(Kind.ADD, (logarithm(top), Formula(Kind.NEGATE, (logarithm(bottom),))))
        case Kind.POWER, (base, exponent):
            return Formula(Kind.MULTIPLY, (exponent, logarithm(base)))
    return function("ln", formula)
