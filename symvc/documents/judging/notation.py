"""The usual meanings of notation that a text need not define. Only a proof may use them, and it lists them."""

import re
from collections.abc import Sequence

from symvc.documents.formulas import defined_name, grouped, head, rebuilt
from symvc.documents.judging.series import series
from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.latex.reader import read
from symvc.latex.safe import safe_latex
from symvc.terms.written import Formula, Kind, function, negated, number, relation, ungrouped

_CONDITIONAL = re.compile(
    r"(?:P|\\Pr|\\math(?:bb|rm|bf) ?\{P\}) ?(?:\\left ?)?[(\[](?P<event>[^|]+?)(?:\||\\mid\b|\\vert\b)"
    r"(?P<condition>[^|]+?)(?:\\right ?)?[)\]]"
)
_BOUNDS = {"min": "inf", "max": "sup"}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


class Notation:
    def __init__(self, known: Sequence[Formula]) -> None:
        self._taken = {head(name) for formula in known if (name := defined_name(formula))}
        self.needs: dict[str, None] = {}

    def spelled_out(self, formula: Formula) -> Formula:
        if formula.kind is Kind.OPAQUE:
            meaning = series(formula.text) or _quotient(formula.text)
        else:
            meaning = None if head(formula) in self._taken else _moment(formula)
        if meaning:
            shown = safe_latex(formula.text) if formula.kind is Kind.OPAQUE else latex(formula)
            self.needs[f"{shown} = {latex(ungrouped(meaning))}"] = None
            return grouped(meaning)
        formula = rebuilt(formula, self.spelled_out)
        if formula.kind is Kind.OVER and formula.text in _BOUNDS:
            self.needs[rf"\{formula.text} \text{{ stands for }} \{_BOUNDS[formula.text]}"] = None
            return Formula(Kind.OVER, formula.args, _BOUNDS[formula.text])
        return _complement(formula) or formula


def _quotient(text: str) -> Formula | None:
    if not (found := _CONDITIONAL.fullmatch(text)) or re.search(r"\\mid|\\vert|\\mathcal", found["condition"]):
        return None
    try:
        event, condition = (read(rf"\mathbb{{P}}({part})") for part in found.groups())
    except SymvcError:
        return None
    if event.kind is not Kind.PROBABILITY or condition.kind is not Kind.PROBABILITY:
        return None
    both = Formula(Kind.LOGIC, (*event.args, *condition.args), "and")
    return Formula(Kind.DIVIDE, (Formula(Kind.PROBABILITY, (both,)), condition))


def _moment(formula: Formula) -> Formula | None:
    """The mean, the standard deviation or the moment generating function of the variable in the subscript."""
    name, *arguments = formula.args if formula.kind is Kind.APPLY else (formula,)
    if name.kind is not Kind.INDEXED or len(name.args) != 2:
        return None
    variable = name.args[1]
    drawn = [node for node in variable.walk() if node.kind is Kind.SYMBOL and node.text in ("X", "Y", "Z")]
    if not drawn or len(drawn) > 1 and variable.kind is not Kind.ADD:  # sigma_{XY} is a covariance
        return None
    if head(name) == "M" and len(arguments) == 1:
        exponent = Formula(Kind.MULTIPLY, (grouped(arguments[0]), grouped(variable)))
        return Formula(Kind.EXPECTATION, (function("exp", exponent),))
    meanings = {
        r"\mu": Formula(Kind.EXPECTATION, (variable,)),
        r"\sigma": Formula(Kind.ROOT, (Formula(Kind.VARIANCE, (variable,)),)),
    }
    return None if arguments else meanings.get(head(name))


def _complement(chance: Formula) -> Formula | None:
    """The chance that all of them hold is one less the chance that one fails."""
    event = ungrouped(chance.args[0]) if chance.kind is Kind.PROBABILITY else None
    if not event or (event.kind, event.text) != (Kind.QUANTIFIER, "forall"):
        return None
    variable, body, *domain = event.args
    if (body := ungrouped(body)).kind is not Kind.RELATION or body.text not in _OPPOSITES:
        return None
    failure = relation(body.args[0], _OPPOSITES[body.text], body.args[1])
    some = Formula(Kind.QUANTIFIER, (variable, failure, *domain), "exists", event.style)
    return grouped(Formula(Kind.ADD, (number(1), negated(Formula(Kind.PROBABILITY, (some,))))))
