"""Formulas in which a bound variable may be meant to reach further than its operator. They get no meaning."""

from collections.abc import Iterator, Sequence

from symvc.errors import UnsupportedError
from symvc.terms.meaning.scope import BINDERS, free_symbols, members, name_of, occurrences, parts
from symvc.terms.written import Formula, Kind, symbol

_BODY: dict[Kind, int] = {
    **{kind: places[0] for kind, places in BINDERS.items() if kind is not Kind.QUANTIFIER},
    Kind.DERIVATIVE: 1,
}
_VALUES_AT = (Kind.INDEXED, Kind.APPLY, Kind.GROWTH, Kind.PROBABILITY, Kind.EXPECTATION, Kind.VARIANCE)


def check_bound_variables(claim: Formula, given: Sequence[Formula]) -> None:
    stated = [part for formula in given for part in parts(formula)]
    arrows = [node for node in claim.walk() if node.kind is Kind.LOGIC and node.text in ("implies", "iff")]
    equations = [each for formula in (*stated, *(node.args[0] for node in arrows)) for each in _equations(formula)]
    free = _quantities(claim)
    for formula in (claim, *stated):
        for node, bound in occurrences(formula):
            name = name_of(node.args[0]) if node.kind in _BODY else None
            # Where the letter is also free in the claim, the givens speak of that one.
            if name and name not in bound and (node.kind is Kind.DERIVATIVE or name not in free):
                if tied := (_tied(node, name, equations) & _quantities(node.args[_BODY[node.kind]])) - bound:
                    raise UnsupportedError(f"a given ties {min(tied)} to {name}, which varies here; write it out")
    for node in claim.walk():
        if node.kind in (Kind.OVER, Kind.QUANTIFIER) and len(node.args) == 2:
            subscripts = {arg for part in node.walk() if part.kind is Kind.INDEXED for arg in part.args[1:]}
            for variable in members(node.args[0]):
                if variable not in subscripts and variable.text not in free and conditions_on(variable.text, stated):
                    raise UnsupportedError(f"a given restricts {variable.text}; write its range where it is bound")


def conditions_on(letter: str, stated: Sequence[Formula]) -> list[Formula]:
    """The givens that restrict `letter` itself, as opposed to a function or a sequence at that place."""

    def mentions(node: Formula) -> bool:
        if letter not in free_symbols(node):
            return False
        return not any(letter in free_symbols(part) for part in node.walk() if part.kind in _VALUES_AT)

    real = Formula(Kind.DOMAIN, text="R")
    return [part for part in stated if part.kind is not Kind.PROPERTY and real not in part.args and mentions(part)]


def for_all(letters: Sequence[str], guards: Sequence[Formula], body: Formula) -> Formula:
    if guards:
        guard = Formula(Kind.LOGIC, tuple(guards), "and") if guards[1:] else guards[0]
        body = Formula(Kind.LOGIC, (guard, body), "implies")
    for name in reversed(letters):
        body = Formula(Kind.QUANTIFIER, (symbol(name), body), "forall")
    return body


def _quantities(formula: Formula) -> set[str]:
    named = [
        (name_of(node), {node.text, *(arg.text for arg in node.args)} & bound) for node, bound in occurrences(formula)
    ]
    return {name for name, varying in named if name and not varying}


def _equations(statement: Formula) -> Iterator[Formula]:
    if statement.kind in (Kind.GROUP, Kind.CHAIN, Kind.LOGIC):
        yield from (equation for arg in statement.args for equation in _equations(arg))
    elif (statement.kind, statement.text) == (Kind.RELATION, "="):
        yield statement


def _tied(operator: Formula, name: str, equations: Sequence[Formula]) -> set[str]:
    """What may change with the variable."""
    if operator.kind is Kind.DERIVATIVE and name in _quantities(operator.args[1]):
        # "x = ..." names the place at which the derivative is taken.
        equations = [equation for equation in equations if equation.args[0] != operator.args[0]]
    links = []
    for equation in equations:
        defined, linked = name_of(equation.args[0]), _quantities(equation)
        # In the limit of n with lambda = np, it is p that moves.
        is_mutual = operator.kind is Kind.LIMIT or (operator.kind is Kind.DERIVATIVE and defined in (None, name))
        links.append((linked, linked if is_mutual else {defined or name}))
    tied = {name}
    while more := {each for sources, targets in links if sources & tied for each in targets} - tied:
        tied |= more
    return tied - {name}
