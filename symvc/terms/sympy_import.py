"""SymPy objects to formulas. Nothing is simplified on the way."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from symvc import limits
from symvc.errors import LimitError, SymvcError, UnsupportedError
from symvc.terms.sympy_objects import B, m_H, sauer_sum
from symvc.terms.written import GREEK, INFINITY, Formula, Kind, function, negated, number, relation, symbol

FUNCTION_CLASSES = {
    **{name: getattr(sp, name) for name in ("exp", "floor", "factorial", "sign", "erf")},
    **{name: getattr(sp, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "arctan": sp.atan,
    "ln": sp.log,
    "abs": sp.Abs,
    "ceil": sp.ceiling,
    "binom": sp.binomial,
    "max": sp.Max,
    "min": sp.Min,
}
CONNECTIVE_CLASSES = {"and": sp.And, "or": sp.Or, "not": sp.Not, "implies": sp.Implies, "iff": sp.Equivalent}
DOMAIN_SETS = {"Z": sp.S.Integers, "N": sp.S.Naturals0, "Z+": sp.S.Naturals, "R": sp.S.Reals}
_ACCENTS = {"hat": r"\hat", "bar": r"\bar", "tilde": r"\tilde", "bf": r"\mathbf", "cal": r"\mathcal", "vec": r"\vec"}
_NAME = re.compile(r"\\?([A-Za-z]+)('*)(?:_?([0-9]+)|_([A-Za-z]+))?(_star)?")
# The first that holds is the strongest.
_SIGNS = (
    ("zero", "="),
    ("positive", ">"),
    ("negative", "<"),
    ("nonnegative", ">="),
    ("nonpositive", "<="),
    ("nonzero", "!="),
)


def from_sympy(expression: sp.Basic) -> Formula:
    """The expression or relation as a Formula, its terms in the order in which SymPy prints them."""
    try:
        _check_names(expression)
        return _convert(expression)
    except RecursionError:
        raise LimitError("the SymPy expression nests too deeply") from None


def assumptions_of(expression: sp.Basic) -> list[Formula]:
    """The givens that the expression's free symbols carry."""
    for call in expression.atoms(AppliedUndef):
        if _declared(call) - _declared(sp.Symbol("x", real=True)):
            raise UnsupportedError(f"the function {call.name} has assumptions; state them as givens")
    indices = {item.base.label: len(item.indices) for item in expression.atoms(sp.Indexed)}
    givens = []
    for carrier in sorted(expression.free_symbols, key=str):
        if isinstance(carrier, sp.Idx):
            givens += _facts(sp.Symbol(carrier.name, integer=True), _convert(carrier))
            if carrier.lower is not None:
                givens.append(Formula(Kind.MEMBER, (_convert(carrier), Formula(Kind.RANGE, _all(carrier.args[1])))))
        elif carrier in indices:
            variables = [symbol(letter) for letter in "ijklr" if letter != carrier.name][: indices[carrier]]
            for fact in _facts(carrier, Formula(Kind.INDEXED, (_variable(carrier), *variables))):
                for variable in reversed(variables):
                    fact = Formula(Kind.QUANTIFIER, (variable, fact), "forall")
                givens.append(fact)
        elif carrier.is_Symbol:
            givens += _facts(carrier, _named(carrier.name))
    return givens


def _declared(carrier: sp.Expr) -> set[tuple[str, bool]]:
    return set((carrier.assumptions0 if carrier.is_Symbol else carrier._kwargs).items())


def _facts(carrier: sp.Symbol, name: Formula) -> list[Formula]:
    stated = {"integer": True} if carrier.is_integer else {"real": True}
    facts = [Formula(Kind.MEMBER, (name, Formula(Kind.DOMAIN, text="Z")))] if carrier.is_integer else []
    for fact, sign in _SIGNS:
        if getattr(carrier, "is_extended_" + fact, carrier.is_zero):
            facts.append(relation(name, sign, number(0)))
            stated[fact] = True
            break
    if unstated := _declared(carrier) - _declared(sp.Symbol("x", **stated)):
        declared = ", ".join(f"{fact}={value}" for fact, value in sorted(unstated))
        raise UnsupportedError(f"the symbol {carrier} is declared with {declared}, which no given can state")
    return facts


def _check_names(expression: sp.Basic) -> None:
    sides = {limit.args[3] for limit in expression.atoms(sp.Limit)}
    owners: dict[Formula, sp.Symbol] = {}
    for owner in sorted(expression.atoms(sp.Symbol) - sides, key=str):
        if owner.is_real is False or not owner.is_commutative:
            raise UnsupportedError(f"the symbol {owner} is declared not to be a real number")
        if owners.setdefault(_named(owner.name), owner) != owner:
            raise SymvcError(f"two different SymPy symbols are both written {owner.name}; rename one, or use one twice")


def _named(name: str) -> Formula:
    """The inverse of `plain_name`, which also takes names such as x1 and \\hat{R}."""
    if name in ("e", "pi", r"\pi"):
        raise SymvcError(
            f"a symbol named {name} would be taken for the constant; use sympy.E or sympy.pi, or rename it"
        )
    plain = re.sub(r"\\(?:mathrm|text)|[{}]", "", re.sub(r"\\(?:math)?(\w+)\{(\\?\w+)\}(?<!rm\{)", _undecorated, name))
    accents = []
    while found := re.search(rf"_({'|'.join(_ACCENTS)})(?![a-z])", plain):
        accents.append(_ACCENTS[found[1]])
        plain = plain.replace(found[0], "", 1)
    if not (parts := _NAME.fullmatch(plain)):
        raise UnsupportedError(f"the symbol name {name!r} is not supported; use one such as x, x_1, epsilon or d_vc")
    word, primes, digits, label, star = parts.groups()
    text = _letter(word)
    for accent in accents:
        text = f"{accent}{{{text}}}"
    text, mark = text + primes, "^{*}" if star else ""
    if label and len(label) > 1 and label not in GREEK:
        return symbol(rf"{text}_{{\mathrm{{{'vc' if label == 'VC' else label}}}}}{mark}")
    if digits or label:
        index = Formula(Kind.NUMBER, text=digits) if digits else symbol(_letter(label))
        return Formula(Kind.INDEXED, (symbol(text + mark), index))
    return symbol(text + mark)


def _undecorated(found: re.Match[str]) -> str:
    return f"{found[2]}_{found[1]}" if found[1] in _ACCENTS else found[0]


def _letter(word: str) -> str:
    word = {"lamda": "lambda", "varepsilon": "epsilon", "eps": "epsilon"}.get(word, word)
    return word if len(word) == 1 else "\\" + word if word in GREEK | {"ell", "varphi"} else rf"\mathrm{{{word}}}"


def _convert(expression: sp.Basic) -> Formula:
    for ancestor in type(expression).__mro__:
        if converter := _CONVERTERS.get(ancestor):
            return converter(expression)
    raise _unsupported(expression)


def _unsupported(expression: sp.Basic) -> UnsupportedError:
    return UnsupportedError(f"symvc has no meaning for SymPy's {type(expression).__name__} here")


def _all(parts: Any) -> tuple[Formula, ...]:
    return tuple(map(_convert, parts))


def _integer(value: sp.Integer) -> Formula:
    if int(value).bit_length() > limits.NUMBER_BITS:
        raise LimitError(f"an integer has more than {limits.NUMBER_BITS} bits")
    return number(int(value))


def _float(value: sp.Float) -> Formula:
    digits = Decimal(str(abs(value)))
    if abs(digits.adjusted()) > limits.FORMULA_LENGTH:
        raise LimitError(f"a float has more than {limits.FORMULA_LENGTH} digits")
    if value._prec == 53 and abs(digits.adjusted()) < 300:
        digits = Decimal(repr(float(abs(value))))  # it came from a Python float
    text = format(digits, "f")
    size = Formula(Kind.NUMBER, text=text.rstrip("0").rstrip(".") if "." in text else text)
    return negated(size) if value < 0 else size


def _sum(total: sp.Add) -> Formula:
    is_as_typed = sp.Add(*total.args).args != total.args
    terms = list(_all(total.args if is_as_typed else total.as_ordered_terms()))
    if not is_as_typed and terms[0].kind is Kind.NEGATE:
        terms.insert(0, terms.pop(next((i for i, term in enumerate(terms) if term.kind is not Kind.NEGATE), 0)))
    return Formula(Kind.ADD, tuple(terms))


def _product(factors: Any) -> Formula:
    """Negative powers and the denominators of fractions go below the line."""
    above, below, is_negative = [], [], False
    for factor in factors:
        if factor.is_Number and factor.is_extended_negative:
            factor, is_negative = -factor, not is_negative
        if factor.is_Rational:
            above += [_integer(factor.p)] * (factor.p != 1)
            below += [_integer(factor.q)] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp.is_negative:
            below.append(_raised(factor.base, -factor.exp))
        else:
            above.append(_convert(factor))
    result = _multiplied(above)
    if below:
        result = Formula(Kind.DIVIDE, (result, _multiplied(below)))
    return negated(result) if is_negative else result


def _multiplied(factors: list[Formula]) -> Formula:
    return Formula(Kind.MULTIPLY, tuple(factors)) if len(factors) > 1 else factors[0] if factors else number(1)


def _raised(base: sp.Expr, exponent: sp.Expr) -> Formula:
    if exponent is sp.S.One:
        return _convert(base)
    if exponent is sp.S.Half:
        return Formula(Kind.ROOT, (_convert(base),))
    if exponent.is_Rational and exponent.is_negative:
        return Formula(Kind.DIVIDE, (number(1), _raised(base, -exponent)))
    return Formula(Kind.POWER, _all((base, exponent)))


def _bound(kind: Kind) -> Callable[[Any], Formula]:
    def convert(operator: Any) -> Formula:
        body = _convert(operator.function)
        for scope in operator.limits:
            if len(scope) != 3:
                raise UnsupportedError("an integral needs both of its limits")
            body = Formula(kind, (_variable(scope[0]), *_all(scope[1:]), body))
        return body

    return convert


def _variable(variable: sp.Basic) -> Formula:
    if (name := _convert(variable)).kind is not Kind.SYMBOL:
        raise UnsupportedError(f"{variable} cannot be the variable of a sum, an integral, a limit or a derivative")
    return name


def _derivative(derivative: sp.Derivative) -> Formula:
    body = _convert(derivative.expr)
    for variable, order in derivative.variable_count:
        if not order.is_Integer:
            raise _unsupported(derivative)
        body = Formula(Kind.DERIVATIVE, (_variable(variable), body), str(order))
    return body


def _limit(limit: sp.Limit) -> Formula:
    body, variable, point, side = limit.args
    text = "" if point.is_infinite or str(side) == "+-" else str(side)
    return Formula(Kind.LIMIT, (_variable(variable), *_all((point, body))), text)


def _cases(piecewise: sp.Piecewise) -> Formula:
    # In SymPy the first case that applies wins, so each test rules out the earlier ones.
    parts, earlier = [], sp.false
    for value, test in piecewise.args:
        parts += [value] if test is sp.true else [value, test & ~earlier]
        earlier |= test
    return Formula(Kind.CASES, _all(parts))


def _lambert(w: sp.LambertW) -> Formula:
    if w.args[1:] not in ((), (0,), (-1,)):
        raise _unsupported(w)
    return function("lambertw_lower" if w.args[1:] == (-1,) else "lambertw", _convert(w.args[0]))


def _growth(growth: m_H) -> Formula:
    name = _convert(growth.args[1]) if len(growth.args) > 1 else symbol(r"\mathcal{H}")
    return Formula(Kind.GROWTH, (name, _convert(growth.args[0])))


def _equivalence(statement: sp.Equivalent) -> Formula:
    first, *others = _all(statement.args)
    pairs = tuple(Formula(Kind.LOGIC, (first, other), "iff") for other in others)
    return pairs[0] if len(pairs) == 1 else Formula(Kind.LOGIC, pairs, "and")


def _decided(truth: sp.Basic) -> Formula:
    raise SymvcError(
        f"SymPy turned this relation into {truth} before symvc saw it; pass it as text, or use evaluate=False"
    )


def _function(name: str) -> Callable[[Any], Formula]:
    return lambda call: function("log" if name == "ln" and len(call.args) == 2 else name, *_all(call.args))


def _connective(text: str) -> Callable[[Any], Formula]:
    return lambda statement: Formula(Kind.LOGIC, _all(statement.args), text)


def _domain(text: str) -> Callable[[Any], Formula]:
    return lambda _: Formula(Kind.DOMAIN, text=text)


_CONVERTERS: dict[type, Callable[[Any], Formula]] = {
    **{owner: _function(name) for name, owner in FUNCTION_CLASSES.items()},
    **{owner: _connective(text) for text, owner in CONNECTIVE_CLASSES.items()},
    **{type(domain): _domain(text) for text, domain in DOMAIN_SETS.items()},
    sp.Integer: _integer,
    sp.Rational: lambda fraction: _product([fraction]),
    sp.Float: _float,
    type(sp.E): lambda _: Formula(Kind.CONSTANT, text="e"),
    type(sp.pi): lambda _: Formula(Kind.CONSTANT, text="pi"),
    type(sp.oo): lambda _: INFINITY,
    type(-sp.oo): lambda _: negated(INFINITY),
    sp.Symbol: lambda owner: _named(owner.name),
    sp.Idx: lambda index: _convert(index.label),
    sp.Indexed: lambda item: Formula(Kind.INDEXED, (_variable(item.base.label), *_all(item.indices))),
    AppliedUndef: lambda call: Formula(Kind.APPLY, (_named(call.name), *_all(call.args))),
    sp.UnevaluatedExpr: lambda held: _convert(held.args[0]),
    sp.Add: _sum,
    sp.Mul: lambda product: _product(product.as_ordered_factors()),
    sp.Pow: lambda power: _raised(*power.args),
    sp.LambertW: _lambert,
    sp.Sum: _bound(Kind.SUM),
    sp.Product: _bound(Kind.PRODUCT),
    sp.Integral: _bound(Kind.INTEGRAL),
    sp.Derivative: _derivative,
    sp.Limit: _limit,
    sp.Piecewise: _cases,
    B: lambda call: Formula(Kind.BOUNDING, _all(call.args)),
    m_H: _growth,
    sauer_sum: lambda call: _convert(call._eval_rewrite_as_Sum(*call.args)),
    sp.core.relational.Relational: lambda r: relation(_convert(r.lhs), r.rel_op.replace("==", "="), _convert(r.rhs)),
    sp.Equivalent: _equivalence,
    sp.logic.boolalg.BooleanAtom: _decided,
    sp.Contains: lambda member: Formula(Kind.MEMBER, _all(member.args)),
    sp.FiniteSet: lambda listed: Formula(Kind.SET, _all(listed.args)),
    sp.Interval: lambda i: Formula(Kind.INTERVAL, _all(i.args[:2]), "[("[bool(i.left_open)] + "])"[bool(i.right_open)]),
}
