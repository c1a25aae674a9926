"""The meaning of relations, membership and logic."""

import operator
from collections.abc import Callable

from symvc.errors import UnsupportedError
from symvc.terms.build import (
    TRUE,
    between,
    conj,
    conjuncts,
    disj,
    eq,
    exists,
    forall,
    implies,
    is_integer,
    ne,
    negation,
)
from symvc.terms.meaning.scope import Meanings, Scope, is_integer_domain, members, occurrences
from symvc.terms.term import INT, REAL, Term
from symvc.terms.written import Formula, Kind, is_index

_RELATIONS: dict[str, Callable[[Term, Term], Term]] = {
    "=": eq,
    "!=": ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_CONNECTIVES: dict[str, Callable[..., Term]] = {"and": conj, "or": disj, "not": negation, "implies": implies, "iff": eq}


def infinity_sign(formula: Formula) -> int:
    """1 for infinity, -1 for minus infinity, and 0 for anything else."""
    if formula.kind in (Kind.NEGATE, Kind.GROUP):
        return infinity_sign(formula.args[0]) * (-1 if formula.kind is Kind.NEGATE else 1)
    return int((formula.kind, formula.text) == (Kind.CONSTANT, "infinity"))


def flat(*statements: Term) -> Term:
    return conj(*dict.fromkeys(part for statement in statements for part in conjuncts(statement)))


def relation(scope: Scope, formula: Formula) -> Term:
    if formula.text not in _RELATIONS:
        raise UnsupportedError("an approximation has no exact meaning; state a tolerance")
    left, right = formula.args
    low, high = (left, right) if formula.text == "<" else (right, left)
    if formula.text in "<>" and (infinity_sign(low) < 0 or infinity_sign(high) > 0):
        # To be finite is to have a value, which the conditions of being defined ensure.
        finite = [scope.number(x) for x in (*members(low), *members(high)) if not infinity_sign(x)]
        if finite:
            return flat(*[eq(x, x) for x in finite])
    compare = _RELATIONS[formula.text]
    return flat(*[compare(scope.number(a), scope.number(b)) for a in members(left) for b in members(right)])


def membership(scope: Scope, element: Term, domain: Formula) -> Term:
    match domain.kind:
        case Kind.DOMAIN:
            signs = {"N": element >= 0, "Z+": element >= 1, "R+": element > 0, "R0+": element >= 0}
            return flat(is_integer(element) if is_integer_domain(domain) else TRUE, signs.get(domain.text, TRUE))
        case Kind.RANGE:
            return flat(
                is_integer(element), between(scope.number(domain.args[0]), element, scope.number(domain.args[1]))
            )
        case Kind.SET:
            return disj(*[eq(element, scope.number(arg)) for arg in domain.args])
        case Kind.INTERVAL:
            (lower, upper), ends = domain.args, []
            if infinity_sign(lower) >= 0:
                ends.append(_RELATIONS["<=" if domain.text[0] == "[" else "<"](scope.number(lower), element))
            if infinity_sign(upper) <= 0:
                ends.append(_RELATIONS["<=" if domain.text[1] == "]" else "<"](element, scope.number(upper)))
            return conj(*ends)
    raise UnsupportedError("symvc gives no meaning to membership of this set")


def _member(scope: Scope, formula: Formula) -> Term:
    return flat(*[membership(scope, scope.number(x), formula.args[1]) for x in members(formula.args[0])])


def _logic(scope: Scope, formula: Formula) -> Term:
    if formula.text not in _CONNECTIVES:
        raise UnsupportedError(f"symvc gives no meaning to this {formula.text}")
    tested = {"and": (), "implies": formula.args[:-1]}.get(formula.text, formula.args)
    relations = [node for arg in tested for node in arg.walk() if node.kind is Kind.RELATION and node.text in "<>"]
    if any(infinity_sign(side) for node in relations for side in node.args):
        raise UnsupportedError("that something is finite can be given or claimed, but not denied or tested")
    args = [scope.statement(arg) for arg in formula.args]
    if formula.text in ("implies", "iff"):
        return conj(*map(_CONNECTIVES[formula.text], args, args[1:]))
    return flat(*args) if formula.text == "and" else _CONNECTIVES[formula.text](*args)


def _quantifier(scope: Scope, formula: Formula) -> Term:
    names, body, *domain = formula.args
    indices = {
        arg
        for node, _ in occurrences(body)
        if node.kind is Kind.INDEXED
        for part in node.args[1:]
        for arg in part.walk()
    }
    inner, bound = scope, []
    for name in members(names):
        whole = (name in indices and is_index(name.text)) or name.text in scope.integers - {*scope.inferred}
        variable, inner = inner.binding(name, INT if (is_integer_domain(domain[0]) if domain else whole) else REAL)
        bound.append(variable)
    result = inner.statement(body)
    for variable in reversed(bound):
        guard = membership(scope, variable, domain[0]) if domain else TRUE
        if formula.text == "exists":
            result = exists(variable, flat(guard, result))
        else:
            result = forall(variable, result if guard is TRUE else implies(guard, result))
    return result


MEANINGS: Meanings = {
    Kind.RELATION: relation,
    Kind.CHAIN: lambda scope, formula: flat(*map(scope.statement, formula.args)),
    Kind.MEMBER: _member,
    Kind.LOGIC: _logic,
    Kind.QUANTIFIER: _quantifier,
}
