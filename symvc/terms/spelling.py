"""A term as a formula that a reader can follow. This is for display; no verdict depends on it."""

from collections.abc import Callable
from fractions import Fraction

from symvc.terms import spelling_calculus
from symvc.terms.build import ONE
from symvc.terms.growth import BOUNDING, GROWTH, arguments_of
from symvc.terms.spelling_probability import spelled
from symvc.terms.term import INT, Term, add, call, literal_power, mul, num, var
from symvc.terms.written import FUNCTIONS, Formula, Kind, function, negated, number, relation, symbol

_RELATIONS = {"eq": "=", "le": "<=", "lt": "<"}


def spell(term: Term) -> Formula:
    if found := spelled(term, spell):
        return found
    if term.op in SPELLINGS:
        return SPELLINGS[term.op](term)
    if term.op in FUNCTIONS:
        return function(term.op, *map(spell, term.args))
    return named(term.op, *term.args)


def named(name: str, *args: Term) -> Formula:
    head = symbol(rf"\mathrm{{{name}}}")
    return Formula(Kind.APPLY, (head, *map(spell, args))) if args else head


def opened(body: Term, *avoid: Term) -> tuple[Formula, Term]:
    """A letter for the variable that a lambda binds, and the body in that letter."""
    taken = {x.data[0] for term in (body, *avoid) for x in term.free}
    letters = "ijklmn" if body.data == INT else "STUVW" if isinstance(body.data, tuple) else "xtuvwz"
    name = next(
        letter + "'" * primes for primes in range(99) for letter in letters if letter + "'" * primes not in taken
    )
    return symbol(name), body(var(name, body.data))


def _number(term: Term) -> Formula:
    value = Fraction(term.data)
    if value.denominator == 1:
        return number(value.numerator)
    size = Formula(Kind.DIVIDE, (number(abs(value.numerator)), number(value.denominator)))
    return negated(size) if value < 0 else size


def _factors(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def _merged(factors: list[Term]) -> list[Term]:
    """The prover splits exponentials; a reader wants them whole."""
    exponents, others = [], []
    for factor in factors:
        base, degree = (factor.args[0], factor.args[1]) if literal_power(factor) else (factor, ONE)
        if base.op == "exp" and not any(part.op == "ln" for part in _factors(base.args[0])):
            exponents.append(base.args[0] if degree is ONE else degree * base.args[0])
        else:
            others.append(factor)
    is_split = any(factor.op == "pow" for factor in factors if factor not in others) or len(factors) > 2
    return [*others, call("exp", add(*exponents))] if exponents and is_split else factors


def _product(term: Term) -> Formula:
    coefficient, above, below = Fraction(1), [], []
    for factor in _merged(_factors(term)):
        degree = literal_power(factor) or 0
        if factor.op == "num":
            coefficient *= factor.data
        elif degree < 0:
            below.append(factor.args[0] if degree == -1 else factor.args[0] ** -degree)
        else:
            above.append(factor)

    def line(size: int, factors: list[Term]) -> Formula:
        parts = [spell(factor) for factor in [num(size)] * (size != 1 or not factors) + factors]
        return parts[0] if len(parts) == 1 else Formula(Kind.MULTIPLY, tuple(parts))

    result = line(abs(coefficient.numerator), above)
    if below or coefficient.denominator != 1:
        result = Formula(Kind.DIVIDE, (result, line(coefficient.denominator, below)))
    return negated(result) if coefficient < 0 else result


def _sum(term: Term) -> Formula:
    parts = [spell(arg) for arg in term.args]
    parts = [inner for part in parts for inner in (part.args if part.kind is Kind.ADD else (part,))]
    if parts[0].kind is Kind.NEGATE:
        parts.sort(key=lambda part: part.kind is Kind.NEGATE)
    return Formula(Kind.ADD, tuple(parts))


def _power(term: Term) -> Formula:
    if (literal_power(term) or 0) < 0:
        return _product(term)
    if term.args[0].op == "exp" and term.args[1].op == "num":
        return spell(call("exp", term.args[1] * term.args[0].args[0]))
    return spell(term.args[0]) if term.args[1] is ONE else Formula(Kind.POWER, tuple(map(spell, term.args)))


def _exponential(term: Term) -> Formula:
    e, factors = Formula(Kind.CONSTANT, text="e"), _factors(term.args[0])
    logs = [factor for factor in factors if factor.op == "ln"]
    if len(logs) == 1 and len(factors) > 1 and logs[0].args[0].op == "num":
        factors.remove(logs[0])
        return Formula(Kind.POWER, (spell(logs[0].args[0]), spell(mul(*factors))))
    return e if term.args[0] is ONE else Formula(Kind.POWER, (e, spell(term.args[0])))


def _relation(term: Term) -> Formula:
    a, b = term.args
    if a.sort == "bool":
        return Formula(Kind.LOGIC, (spell(a), spell(b)), "iff")
    if term.op == "eq" and a.op == "floor" and a.args[0] is b:
        return Formula(Kind.MEMBER, (spell(b), Formula(Kind.DOMAIN, text="Z")))
    if (a.op, b.op) == ("exp", "mul") and spell(a) == spell(b):  # merging the factors would leave nothing said
        return relation(spell(a), _RELATIONS[term.op], Formula(Kind.MULTIPLY, tuple(map(spell, b.args))))
    if a.op == "num" and b.op != "num" and term.op != "eq":
        return relation(spell(b), _RELATIONS[term.op].replace("<", ">"), spell(a))
    return relation(spell(a), _RELATIONS[term.op], spell(b))


def _negation(term: Term) -> Formula:
    inner = term.args[0]
    if inner.op == "forall" and inner.args[0].op == "lambda" and inner.args[0].args[0].op == "not":
        name, body = opened(inner.args[0])
        return Formula(Kind.QUANTIFIER, (name, spell(body.args[0])), "exists")
    if inner.op in _RELATIONS and inner.args[0].sort != "bool":
        return relation(spell(inner.args[0]), {"eq": "!=", "le": ">", "lt": ">="}[inner.op], spell(inner.args[1]))
    return Formula(Kind.LOGIC, (spell(inner),), "not")


def _connective(term: Term) -> Formula:
    if not term.args:
        return named("true" if term.op == "and" else "false")
    return Formula(Kind.LOGIC, tuple(map(spell, term.args)), term.op)


def _universal(term: Term) -> Formula:
    if term.args[0].op != "lambda":
        return named("all", *term.args)
    name, body = opened(term.args[0])
    return Formula(Kind.QUANTIFIER, (name, spell(body)), "forall")


def _application(term: Term) -> Formula:
    if pair := arguments_of(BOUNDING, term):
        return Formula(Kind.BOUNDING, tuple(map(spell, pair)))
    if (pair := arguments_of(GROWTH, term)) and pair[0].op == "var":
        return Formula(Kind.GROWTH, tuple(map(spell, pair)))
    arguments: list[Formula] = []
    while term.op == "app":
        term, arguments = term.args[0], [spell(term.args[1]), *arguments]
    is_sequence = term.op == "var" and term.data[0].endswith("_")
    return Formula(Kind.INDEXED if is_sequence else Kind.APPLY, (spell(term), *arguments))


def ranged(kind: Kind) -> Callable[[Term], Formula]:
    def spelling(term: Term) -> Formula:
        name, body = opened(term.args[0], *term.args[1:])
        return Formula(kind, (name, *map(spell, term.args[1:]), spell(body)))

    return spelling


def _lambda(term: Term) -> Formula:
    name, body = opened(term)
    if body.op == "app" and body.args[1].op == "var" and body.args[1] not in term.free | body.args[0].free:
        return spell(body.args[0])
    head = symbol(r"\mathrm{set}" if body.sort == "bool" else r"\mathrm{map}")
    return Formula(Kind.APPLY, (head, name, spell(body)))


def _derivative(term: Term) -> Formula:
    function_, point = term.args
    if point.op == "var" and point not in function_.free:
        return Formula(Kind.DERIVATIVE, (spell(point), spell(function_(point))), "1")
    return named("derivative", *term.args)


SPELLINGS: dict[str, Callable[[Term], Formula]] = {
    "num": _number,
    "var": lambda term: symbol(term.data[0].rstrip("_").split(" ")[0]),
    "const": lambda term: named(term.data[0]),
    "pi": lambda _: Formula(Kind.CONSTANT, text="pi"),
    "add": _sum,
    "mul": _product,
    "pow": _power,
    "exp": _exponential,
    "sqrt": lambda term: Formula(Kind.ROOT, (spell(term.args[0]),)),
    "ite": lambda term: Formula(Kind.CASES, tuple(spell(term.args[i]) for i in (1, 0, 2))),
    "sum": ranged(Kind.SUM),
    "product": ranged(Kind.PRODUCT),
    "derivative": _derivative,
    **dict.fromkeys(_RELATIONS, _relation),
    **dict.fromkeys(("and", "or", "implies"), _connective),
    "not": _negation,
    "forall": _universal,
    "app": _application,
    "lambda": _lambda,
    **spelling_calculus.spellings(spell, opened),
}
