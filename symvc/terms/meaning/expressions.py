"""The meaning of elementary expressions."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from flint import fmpz

from symvc.errors import UnsupportedError
from symvc.terms.build import PI, exp, factorial, floor, ite, ln, sqrt
from symvc.terms.growth import BOUNDING, FAMILY, GROWTH
from symvc.terms.meaning.scope import Meanings, Scope
from symvc.terms.term import INT, REAL, Sort, Term, add, call, fresh, inverse, lam, make, mul, num, replace, var
from symvc.terms.written import Formula, Kind

_DERIVED: dict[str, Callable[[Term], Term]] = {
    "log": ln,
    "ceil": lambda x: -floor(-x),
    "sign": lambda x: ite(x > 0, 1, ite(x < 0, -1, 0)),
    "tan": lambda x: call("sin", x) / call("cos", x),
    "sinh": lambda x: (exp(x) - exp(-x)) / 2,
    "cosh": lambda x: (exp(x) + exp(-x)) / 2,
    "tanh": lambda x: (exp(x) - exp(-x)) / (exp(x) + exp(-x)),
}


def _number(_: Scope, formula: Formula) -> Term:
    whole, _point, decimals = formula.text.partition(".")
    return num(Fraction(int(fmpz(whole + decimals)), 10 ** len(decimals)))


def _constant(_: Scope, formula: Formula) -> Term:
    if formula.text == "infinity":
        raise UnsupportedError("infinity is not a number; it can only end a sum, an integral, an interval or a limit")
    return PI if formula.text == "pi" else exp(1)


def _unknown_function(scope: Scope, formula: Formula) -> Term:
    if name := scope.variable_name(formula):
        return scope.variable(name)
    head, *arguments = formula.args
    name, is_sequence = scope.variable_name(head), formula.kind is Kind.INDEXED
    if name is None:
        name, is_sequence, arguments = head.args[0].text, True, [*head.args[1:], *arguments]
    if name in scope.bound and not is_sequence:
        raise UnsupportedError(f"{name} is bound as a number, and then used as a function")
    sort: Sort = REAL
    for _ in arguments:
        sort = (REAL, sort)
    # The mark keeps the sequence x_i apart from the function x(t).
    return var(name + "_" * is_sequence, sort)(*map(scope.number, arguments))


def _divide(scope: Scope, formula: Formula) -> Term:
    top, bottom = map(scope.number, formula.args)
    if top.op == bottom.op == "num" and bottom.data != 0:
        return num(Fraction(top.data) / bottom.data)
    return top / bottom


def _power(scope: Scope, formula: Formula) -> Term:
    base, exponent = map(scope.number, formula.args)
    return exp(exponent) if base is exp(1) else base**exponent


def _root(scope: Scope, formula: Formula) -> Term:
    radicand, *degree = map(scope.number, formula.args)
    return radicand ** inverse(degree[0]) if degree else sqrt(radicand)


def _function(scope: Scope, formula: Formula) -> Term:
    args = tuple(map(scope.number, formula.args))
    if formula.text in ("max", "min"):
        return reduce(lambda a, b: call(formula.text, a, b), args)
    if formula.text == "log" and len(args) == 2:
        return ln(args[0]) / ln(args[1])
    return _DERIVED[formula.text](*args) if formula.text in _DERIVED else make(formula.text, args)


def _cases(scope: Scope, formula: Formula) -> Term:
    args = formula.args
    # Where no case applies there is no value. Where two apply and differ, it is the first by convention only.
    undefined, by_convention = inverse(num(0)), 0 * factorial(-1)
    rows = [(scope.number(value), scope.statement(test)) for value, test in zip(args[::2], args[1::2], strict=False)]
    result = scope.number(args[-1]) if len(args) % 2 else undefined
    for position, (value, test) in reversed(list(enumerate(rows))):
        first = value
        for other, later in rows[position + 1 :]:
            value = ite(later, ite(call("eq", first, other), value, first + by_convention), value)
        result = ite(test, value, result)
    return result


def finite_fold(scope: Scope, formula: Formula) -> Term:
    index, inner = scope.binding(formula.args[0], INT)
    body = lam(index, inner.number(formula.args[3]))
    return call(str(formula.kind), body, *map(scope.number, formula.args[1:3]))


def _derivative(scope: Scope, formula: Formula) -> Term:
    point, body = map(scope.number, formula.args)
    if point.op != "var" or point.sort != REAL:
        raise UnsupportedError("a derivative needs a real variable")
    if not 0 < int(formula.text) <= 12:
        raise UnsupportedError("the order of a derivative must be from 1 to 12")
    x = fresh("x", REAL, body, point)
    for _ in range(int(formula.text)):
        body = call("derivative", lam(x, replace(body, {point: x})), point)
    return body


def _count(scope: Scope, formula: Formula) -> Term:
    if (term := scope.number(formula)).sort != INT:
        raise UnsupportedError("the arguments of B and of a growth function must be integers")
    return term


def _growth(scope: Scope, formula: Formula) -> Term:
    if (name := scope.variable_name(formula.args[0])) is None or name in scope.bound:
        raise UnsupportedError("the class of a growth function must be a plain symbol")
    return GROWTH(var(name, FAMILY), _count(scope, formula.args[1]))


MEANINGS: Meanings = {
    Kind.NUMBER: _number,
    Kind.SYMBOL: lambda scope, formula: scope.variable(formula.text),
    Kind.CONSTANT: _constant,
    Kind.INDEXED: _unknown_function,
    Kind.APPLY: _unknown_function,
    Kind.GROUP: lambda scope, formula: scope.meaning(formula.args[0]),
    Kind.ADD: lambda scope, formula: add(*map(scope.number, formula.args)),
    Kind.NEGATE: lambda scope, formula: -scope.number(formula.args[0]),
    Kind.MULTIPLY: lambda scope, formula: mul(*map(scope.number, formula.args)),
    Kind.DIVIDE: _divide,
    Kind.POWER: _power,
    Kind.ROOT: _root,
    Kind.FUNCTION: _function,
    Kind.CASES: _cases,
    Kind.SUM: finite_fold,
    Kind.PRODUCT: finite_fold,
    Kind.DERIVATIVE: _derivative,
    Kind.BOUNDING: lambda scope, formula: BOUNDING(*[_count(scope, arg) for arg in formula.args]),
    Kind.GROWTH: _growth,
}
