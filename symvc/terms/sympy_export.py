"""Formulas to SymPy objects. SymPy simplifies as it builds, so the result may be defined where the formula is not."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import product

import sympy as sp

from symvc import limits
from symvc.errors import LimitError, UnsupportedError
from symvc.terms.sympy_import import CONNECTIVE_CLASSES, DOMAIN_SETS, FUNCTION_CLASSES, from_sympy
from symvc.terms.sympy_objects import B, m_H
from symvc.terms.written import Formula, Kind, plain_name

_CONSTANTS = {"e": sp.E, "pi": sp.pi, "infinity": sp.oo}
_FUNCTIONS = {
    **FUNCTION_CLASSES,
    "log": sp.log,
    "lambertw": sp.LambertW,
    "lambertw_lower": lambda x: sp.LambertW(x, -1),
}
_DOMAINS = {**DOMAIN_SETS, "R+": sp.Interval.open(0, sp.oo), "R0+": sp.Interval(0, sp.oo)}


def to_sympy(formula: Formula, symbols: Iterable[sp.Symbol] = ()) -> sp.Basic:
    """The formula in SymPy, with its relations left undecided.

    Letters become those of `symbols` that are written alike, or else symbols without assumptions, named by
    `plain_name`. x_1 becomes such a symbol too, unless the formula also has an x_i.
    """
    sequences = {
        node.args[0]
        for node in formula.walk()
        if node.kind is Kind.INDEXED and (len(node.args) > 2 or not node.args[1].text.isdigit())
    }
    return _Builder({from_sympy(owner): owner for owner in symbols}, sequences).build(formula)


class _Builder:
    def __init__(self, known: dict[Formula, sp.Symbol], sequences: set[Formula]) -> None:
        self.known, self.sequences = known, sequences

    def build(self, formula: Formula) -> sp.Basic:
        kind, text, args = formula.kind, formula.text, formula.args
        if kind in (Kind.SYMBOL, Kind.INDEXED) and formula in self.known:
            return self.known[formula]
        match kind:
            case Kind.NUMBER:
                return sp.Rational(*Decimal(text).as_integer_ratio())
            case Kind.SYMBOL:
                return sp.Symbol(plain_name(text))
            case Kind.INDEXED if args[0] in self.sequences:
                return sp.IndexedBase(plain_name(args[0].text))[tuple(map(self.build, args[1:]))]
            case Kind.INDEXED:
                return sp.Symbol(f"{plain_name(args[0].text)}_{args[1].text}")
            case Kind.APPLY if (head := self.build(args[0])).is_Symbol:
                return sp.Function(head.name)(*map(self.build, args[1:]))
            case Kind.GROWTH if args[0].text == r"\mathcal{H}":
                return m_H(self.build(args[1]))
            case Kind.RELATION if text != "approx":
                pairs = product(*map(self.listed, args))
                return _conjunction([sp.Rel(a, b, "==" if text == "=" else text, evaluate=False) for a, b in pairs])
            case Kind.MEMBER if args[1].kind is Kind.RANGE:
                low, high = map(self.build, args[1].args)
                tests = (sp.Interval(low, high), sp.S.Integers)
                return _conjunction([sp.Contains(x, s, evaluate=False) for x in self.listed(args[0]) for s in tests])
            case Kind.MEMBER if isinstance(domain := self.build(args[1]), sp.Set):
                return _conjunction([sp.Contains(x, domain, evaluate=False) for x in self.listed(args[0])])
        return _combined(formula, [self.build(part) for part in args])

    def listed(self, side: Formula) -> list[sp.Basic]:
        return [self.build(part) for part in (side.args if side.kind is Kind.LIST else (side,))]


def _conjunction(statements: list[sp.Basic]) -> sp.Basic:
    return statements[0] if len(statements) == 1 else sp.And(*statements, evaluate=False)


def _combined(formula: Formula, parts: list[sp.Basic]) -> sp.Basic:
    text = formula.text
    match formula.kind:
        case Kind.CONSTANT:
            return _CONSTANTS[text]
        case Kind.GROUP:
            return parts[0]
        case Kind.ADD:
            return sp.Add(*parts)
        case Kind.NEGATE:
            return -parts[0]
        case Kind.MULTIPLY:
            return sp.Mul(*parts)
        case Kind.DIVIDE:
            return parts[0] / parts[1]
        case Kind.POWER:
            return _power(*parts)
        case Kind.ROOT:
            return sp.sqrt(parts[0]) if len(parts) == 1 else sp.real_root(*parts)
        case Kind.FUNCTION:
            _check_size(text, parts)
            return _FUNCTIONS[text](*parts)
        case Kind.CASES:
            return sp.Piecewise(*zip(parts[::2], [*parts[1::2], True], strict=False))
        case Kind.SUM | Kind.PRODUCT if (parts[2] - parts[1] + 1).is_negative:
            return sp.Integer(formula.kind is Kind.PRODUCT)  # SymPy would negate or invert it
        case Kind.SUM | Kind.PRODUCT | Kind.INTEGRAL:
            operator = {Kind.SUM: sp.Sum, Kind.PRODUCT: sp.Product, Kind.INTEGRAL: sp.Integral}[formula.kind]
            return operator(parts[3], tuple(parts[:3]))
        case Kind.LIMIT:
            return sp.Limit(parts[2], parts[0], parts[1], text or "+-")
        case Kind.DERIVATIVE:
            return sp.Derivative(parts[1], (parts[0], int(text)))
        case Kind.BOUNDING:
            return B(*parts)
        case Kind.GROWTH:
            return m_H(*reversed(parts))
        case Kind.INDICATOR:
            return sp.Piecewise((1, parts[0]), (0, True))
        case Kind.CHAIN:
            return _conjunction(parts)
        case Kind.LOGIC if text in CONNECTIVE_CLASSES:
            return CONNECTIVE_CLASSES[text](*parts, evaluate=False)
        case Kind.DOMAIN:
            return _DOMAINS[text]
        case Kind.INTERVAL:
            return sp.Interval(*parts, text[0] == "(", text[1] == ")")
        case Kind.SET:
            return sp.FiniteSet(*parts)
    raise UnsupportedError(f"SymPy has no counterpart of this {formula.kind} {text}".rstrip())


def _power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    # SymPy works out the power of a rational at once, also inside a product or a root.
    bits = max((max(abs(r.p), r.q).bit_length() - 1 for r in base.atoms(sp.Rational)), default=0)
    if exponent.is_Rational and not base.is_Add and bits * abs(exponent) > limits.NUMBER_BITS:
        raise LimitError(f"a power in this formula has more than {limits.NUMBER_BITS} bits")
    return base**exponent


def _check_size(name: str, arguments: list[sp.Expr]) -> None:
    if name in ("factorial", "binom") and all(argument.is_Integer for argument in arguments):
        n, k = int(arguments[0]), int(arguments[-1])
        factors = min(k, n - k) if name == "binom" and n >= 0 else k
        if factors * abs(n).bit_length() > limits.NUMBER_BITS:
            raise LimitError(f"a {name} in this formula has more than {limits.NUMBER_BITS} bits")
