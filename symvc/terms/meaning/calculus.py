"""The meaning of limits, series and integrals."""

from symvc.errors import UnsupportedError
from symvc.terms.build import ZERO, conj, floor
from symvc.terms.convergence import diverges, limit
from symvc.terms.meaning.scope import Meanings, Scope, counts, free_symbols, occurrences
from symvc.terms.meaning.statements import infinity_sign
from symvc.terms.term import INT, REAL, Term, add, call, fresh, lam
from symvc.terms.written import Formula, Kind

_COUNTING_LETTERS = ("n", "N", "m", "k")
_PERIODIC = ("floor", "ceil", "sin", "cos", "tan")


def _is_sequence(scope: Scope, name: str, body: Formula) -> bool:
    """Whether the variable of a limit is declared an integer, or used as one."""
    nodes = [node for node, bound in occurrences(body) if name not in bound]
    slots = [slot for node in nodes for slot in (node.args[1:] if node.kind is Kind.INDEXED else counts(node))]
    if name in scope.integers or any(name in scope.summands(slot) for slot in slots):
        return True
    # x^n is a sequence too, unless the body could tell the integers from other numbers.
    powers = [node.args[1] for node in nodes if node.kind is Kind.POWER]
    return name in _COUNTING_LETTERS and not is_periodic(body) and any(name in free_symbols(each) for each in powers)


def is_periodic(body: Formula) -> bool:
    return any(node.kind is Kind.FUNCTION and node.text in _PERIODIC for node in body.walk())


def _function(scope: Scope, name: Formula, body: Formula, whole: bool) -> Term:
    variable, inner = scope.binding(name, INT if whole else REAL)
    return lam(variable, inner.number(body))


def _approaches(scope: Scope, formula: Formula) -> tuple[Term, list[Term]]:
    """A variable t, and what a limit, a series or an integral over one ray follows as t grows, from each side."""
    name, *ends, body = formula.args
    signs = [infinity_sign(end) for end in ends]
    finite = [scope.number(end) for end in ends if not infinity_sign(end)]
    is_limit = formula.kind is Kind.LIMIT
    whole = formula.kind is Kind.SUM or (is_limit and any(signs) and _is_sequence(scope, name.text, body))
    function = _function(scope, name, body, whole)
    t = fresh("t", REAL, function, *finite)
    far = floor(t) if whole else t
    if is_limit and finite:
        if name.text in scope.integers:
            raise UnsupportedError("an integer cannot approach a finite point")
        return t, [function(finite[0] + side / t) for side in {"+": (1,), "-": (-1,), "": (1, -1)}[formula.text]]
    if is_limit:
        return t, [function(far if signs[0] > 0 else -far)]
    if signs == [0, 1]:
        return t, [call(str(formula.kind), function, finite[0], far)]
    if formula.kind is Kind.INTEGRAL and signs[0] < 0 <= signs[1]:
        halves = [(-t, finite[0])] if finite else [(-t, ZERO), (ZERO, t)]
        return t, [call("integral", function, *half) for half in halves]
    raise UnsupportedError("a series must run from a number to infinity, and an infinite range of integration upwards")


def _is_unending(formula: Formula) -> bool:
    return formula.kind in (Kind.SUM, Kind.INTEGRAL) and any(map(infinity_sign, formula.args[1:3]))


def _limit(scope: Scope, formula: Formula) -> Term:
    t, bodies = _approaches(scope, formula)
    if formula.kind is Kind.LIMIT and len(bodies) == 2:
        return call(
            "limit_at", _function(scope, formula.args[0], formula.args[2], False), scope.number(formula.args[1])
        )
    return add(*[limit(t, body) for body in bodies])


def _integral(scope: Scope, formula: Formula) -> Term:
    if _is_unending(formula):
        return _limit(scope, formula)
    name, lower, upper, body = formula.args
    return call("integral", _function(scope, name, body, False), scope.number(lower), scope.number(upper))


def extending(earlier: Meanings) -> Meanings:
    """Infinite ranges and infinite values; other sums and relations keep their `earlier` meaning."""

    def series(scope: Scope, formula: Formula) -> Term:
        return _limit(scope, formula) if _is_unending(formula) else earlier[Kind.SUM](scope, formula)

    def relation(scope: Scope, formula: Formula) -> Term:
        for side, other in (formula.args, formula.args[::-1]) if formula.text == "=" else ():
            if (sign := infinity_sign(other)) and (side.kind is Kind.LIMIT or _is_unending(side)):
                t, bodies = _approaches(scope, side)
                if side.kind is Kind.LIMIT or len(bodies) == 1:
                    return conj(*[diverges(t, body, sign) for body in bodies])
        return earlier[Kind.RELATION](scope, formula)

    return {Kind.LIMIT: _limit, Kind.INTEGRAL: _integral, Kind.SUM: series, Kind.RELATION: relation}
