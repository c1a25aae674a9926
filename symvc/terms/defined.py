"""Where a term is defined.

Some cases are a matter of convention, such as (-8)^{1/3} or a binomial with a negative top. A claim must avoid them
(`sufficient`), but a given is not taken to exclude them (`necessary`).
"""

from symvc.terms import convergence
from symvc.terms.build import TRUE, ZERO, between, conj, disj, exp, forall, implies, is_integer, ne, negation
from symvc.terms.defined_probability import of_expectation, of_supremum
from symvc.terms.differentiate import differentiate
from symvc.terms.growth import BOUNDING, GROWTH, arguments_of
from symvc.terms.term import INT, Term, literal_power, open_lambda, replace


def sufficient(term: Term) -> list[Term]:
    """Conditions that together make `term` defined, inner ones first."""
    return _conditions(term, True)


def necessary(term: Term) -> list[Term]:
    """Conditions without which `term` is undefined under any convention."""
    return _conditions(term, False)


def _conditions(term: Term, strict: bool) -> list[Term]:
    if not term.args:
        return []
    found = _inside(term, strict) + _required(term) + (_conventional(term) if strict else [])
    return [condition for condition in dict.fromkeys(found) if condition is not TRUE]


def _guarded(guard: Term, conditions: list[Term]) -> list[Term]:
    return [implies(guard, conj(*conditions))] if conditions else []


def _inside(term: Term, strict: bool) -> list[Term]:
    args = term.args
    match term.op:
        case "lambda":
            variable, body = open_lambda(term, "x")
            return [forall(variable, condition) for condition in _conditions(body, strict)]
        case "sum" | "product":
            index, body = open_lambda(args[0], "i", term)
            terms = _guarded(between(args[1], index, args[2]), _conditions(body, strict))
            return _conditions(args[1], strict) + _conditions(args[2], strict) + [forall(index, c) for c in terms]
        case "expect":
            return of_expectation(term, strict, lambda part: _conditions(part, strict))
        case "sup" | "maximum":
            return of_supremum(term, lambda part: _conditions(part, strict))
        case "limit" | "limit_at" | "integral" | "tends":
            return convergence.conditions(term, strict, _conditions)
        case "derivative":
            return _conditions(args[1], strict) + _conditions(args[0](args[1]), strict)
        case "ite":
            then, otherwise = _conditions(args[1], strict), _conditions(args[2], strict)
            # A test that is undefined may be meant as one that fails.
            test = _conditions(args[0], True) if strict else []
            return test + _guarded(args[0], then) + _guarded(negation(args[0]), otherwise)
        case "or" | "implies" | "not" if not strict:
            # One true part can make these true while another is undefined.
            simple = term.op == "not" and args[0].op == "eq" and args[0].args[0].sort != "bool"
            return _conditions(args[0], strict) if simple else []
        case "eq" if not strict and args[0].sort == "bool":
            return []
        case "implies":
            return _conditions(args[0], strict) + _guarded(args[0], _conditions(args[1], strict))
        case "or":
            guarded = [_guarded(negation(disj(*args[:i])), _conditions(arg, strict)) for i, arg in enumerate(args) if i]
            return [c for arg in args[:1] for c in _conditions(arg, strict)] + [c for part in guarded for c in part]
    return [condition for arg in args for condition in _conditions(arg, strict)]


def _required(term: Term) -> list[Term]:
    first = term.args[0]
    match term.op:
        case "ln":
            return [first > 0]
        case "sqrt":
            return [first >= 0]
        case "pow" if term.args[1].op == "num" and term.args[1].data < 0:
            return [ne(first, 0)]
        case "lambertw":
            return [first >= -exp(-1)]
        case "lambertw_lower":
            return [first >= -exp(-1), first < 0]
    return []


def _conventional(term: Term) -> list[Term]:
    args = term.args
    match term.op:
        case "pow" if literal_power(term) is None:
            base, exponent = args
            if exponent.sort == INT:
                return [disj(ne(base, 0), exponent >= 0)]
            if exponent.op == "num":
                return [base >= 0]
            return [disj(base > 0, conj(base >= 0, exponent > 0))]
        case "factorial" | "binom":
            return [*map(is_integer, args), args[0] >= 0]
        case "sum" | "product":
            return [is_integer(args[1]), is_integer(args[2])]
        case "derivative":
            variable, body = open_lambda(args[0], "x", term)
            return [replace(condition, {variable: args[1]}) for condition in differentiate(body, variable)[1]]
    if pair := arguments_of(BOUNDING, term):
        return [pair[0] >= ZERO, pair[1] >= ZERO]
    if pair := arguments_of(GROWTH, term):
        return [pair[1] >= ZERO]
    return []
