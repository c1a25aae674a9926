"""Names that change with a bound variable and do not show it, as p does in a limit over n after "let p = 1/n"."""

from collections.abc import Iterable, Sequence

from symvc.documents import formulas
from symvc.documents.context.ledger import Premise, Role
from symvc.latex.printer import latex
from symvc.terms.meaning.scope import BINDERS, free_symbols, members, occurrences
from symvc.terms.written import Formula, Kind

_BODY = {**{kind: places[0] for kind, places in BINDERS.items()}, Kind.DERIVATIVE: 1}


def hidden_tie(statements: Sequence[Formula], premises: Iterable[Premise]) -> str:
    """Why the statements, whose definitions were put in where they could be, cannot be taken as they stand."""
    operators = [(node, bound) for f in statements for node, bound in occurrences(f) if node.kind in _BODY]
    known = [premise for premise in premises if _is_binding(premise)] if operators else []
    for operator, bound in operators:
        for variable in members(operator.args[0]):
            if tied := _tied(operator, variable, known) & _unmarked(operator.args[_BODY[operator.kind]], variable):
                names = sorted(name.removesuffix("()").removesuffix("_") for name in tied - bound)
                if names:
                    return f"the text ties {names[0]} to {latex(variable)}, which varies here"
            is_open = operator.kind is Kind.OVER and operator.text != "sum" and len(operator.args) == 2
            if is_open and any(_restricts(premise, variable) for premise in known):
                return f"the text restricts {latex(variable)}, whose range is not written where it is bound"
    return ""


def _is_binding(premise: Premise) -> bool:
    name = formulas.defined_name(premise.formula)
    return premise.role in (Role.HYPOTHESIS, Role.DEFINITION) or bool(name and name.kind in formulas.NAMES)


def _restricts(premise: Premise, variable: Formula) -> bool:
    if not premise.is_range or variable not in premise.subjects:
        return False
    whole = premise.formula.args[-1]
    return premise.formula.kind is not Kind.MEMBER or whole.kind not in formulas.NAMES and whole.text != "R"


def _unmarked(body: Formula, variable: Formula) -> set[str]:
    """The keys of the names and calls in `body` that would be taken not to depend on the variable."""
    unread = (node.text for node in body.walk() if node.kind is Kind.OPAQUE)
    inside = (found for text in unread if variable.text not in (found := formulas.spelled_letters(text)))
    return set().union(*inside) | {
        formulas.key(node)
        for node, bound in occurrences(body)
        if node.kind in (*formulas.NAMES, Kind.APPLY) and node.text not in bound and variable not in node.walk()
    }


def _tied(operator: Formula, variable: Formula, known: Sequence[Premise]) -> set[str]:
    """The keys of what may change with the variable."""
    is_limit, is_derivative = operator.kind is Kind.LIMIT, operator.kind is Kind.DERIVATIVE
    links: list[tuple[frozenset[str], frozenset[str]]] = []
    for premise in known:
        formula, name = premise.formula, formulas.defined_name(premise.formula)
        is_equation = any(link.text == "=" for link in (formula.args if formula.kind is Kind.CHAIN else (formula,)))
        # p < 1/n moves p in a limit, but n > d does not move d.
        if not is_equation and not (is_limit and formulas.sides(formula) and premise.subjects != {variable}):
            continue
        if name == variable and not is_limit and (not is_derivative or variable in operator.args[1].walk()):
            continue  # it names one place
        places = {place.text for place in formulas.parameters(formula)} if name else set()
        letters = premise.letters - places
        if name is None or is_limit or name == variable:
            links.append((letters | free_symbols(formula) if is_limit else letters, letters))
        else:
            links.append(((letters | free_symbols(formula.args[1])) - places, frozenset([formulas.key(name)])))
    tied = {formulas.key(variable)}
    while more := {each for sources, targets in links if sources & tied for each in targets} - tied:
        tied |= more
    return tied - {formulas.key(variable)}
