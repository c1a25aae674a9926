"""The answer to a question about a bound, and its worked solution."""

from decimal import Decimal
from typing import Any

from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.latex.reader import read
from symvc.report.prose import listed
from symvc.terms.written import Formula, function, relation
from symvc.theory.algebra.tidy import free_symbols, plain, substitute
from symvc.theory.bounds.notation import SYMBOLS
from symvc.theory.bounds.standing import proof_of
from symvc.theory.numeric.quantities import shown, typeset
from symvc.theory.solver.certify import Answer, as_point
from symvc.theory.solver.question import Question

_ROUNDING = {"N": "ceil", "dvc": "floor"}
_PARTS = {"bound": "The bound", "growth": "The growth bound", "closed_form": "The closed form"}


class Solution:
    """`value` is the least N, the greatest dvc, or epsilon or delta rounded up. `root` solves the equation.

    If a symbol was given in place of a number, both are SymPy expressions.
    """

    __slots__ = ("answer", "digits", "question")

    def __init__(self, question: Question, answer: Answer, digits: int) -> None:
        self.question, self.answer, self.digits = question, answer, digits

    @property
    def unknown(self) -> str:
        return self.question.equation.unknown

    @property
    def bound(self) -> str:
        return self.question.equation.model.bound.name

    @property
    def growth(self) -> str | None:
        growth = self.question.equation.model.growth
        return growth.name if growth else None

    @property
    def value(self) -> Any:
        return self._in_sympy(self._symbolic_value()) if self.question.symbols else self.answer.value

    @property
    def root(self) -> Any:
        return self._in_sympy(self._symbolic_root()) if self.question.symbols else self.answer.root

    @property
    def closed_form(self) -> str | None:
        """The root in LaTeX, in the bound's own symbols."""
        formula = self.question.equation.closed_form
        return latex(formula) if formula and self.answer.confirms_closed_form else None

    @property
    def vacuous(self) -> bool:
        """Whether delta or epsilon is 1 or more, so that the bound says nothing about a loss in [0, 1]."""
        known = {**self.question.numbers, self.unknown: self.answer.value or 0}
        return any(known.get(name, 0) >= 1 for name in ("epsilon", "delta"))

    @property
    def certified_beyond(self) -> bool:
        """Whether it is certain that the bound holds above the value too; for dvc, that it fails above it."""
        return self.answer.beyond and not self.question.symbols

    @property
    def standing(self) -> dict[str, str]:
        """Whether the bound and its growth bound are proved here or cited, and any proof of the closed form."""
        chosen = self.question.equation.model
        proofs = chosen.bound.closed_forms
        parts = {
            "bound": chosen.bound.standing,
            "growth": chosen.growth.standing if chosen.growth else "",
            "closed_form": proof_of(proofs.get((self.unknown, None)) or proofs.get((self.unknown, self.growth), "")),
        }
        return {part: how for part, how in parts.items() if how}

    @property
    def certificate(self) -> str:
        """In words, exactly what was certified."""
        name, value = self.unknown, self.answer.value
        if value is None:
            return "nothing: with symbols, this is the equation rearranged, where its conditions are met"
        if isinstance(value, Decimal):
            doubt = " (its last digit may be one too high)" if self.answer.tie else ""
            at = f"{name} is rounded up to {self.digits} digits{doubt}, and the bound holds there"
            return at + (f" and for every larger {name}" if self.answer.beyond else f"; other {name} are not covered")
        text = f"the bound holds at {name} = {shown(value)}"
        other = value + 1 if name == "dvc" else value - 1
        if self.answer.tie:
            text += f", and at {shown(other)} it is undefined or too close to call"
        elif other:
            text += f", and not at {shown(other)}"
        if not self.answer.beyond:
            return f"{text}; nothing is claimed of larger {name}"
        return f"{text}; it {'fails' if name == 'dvc' else 'holds'} for every larger {name}"

    def mpf(self) -> Any:
        """The value as an mpmath number that keeps all its digits."""
        import mpmath

        if self.answer.value is None:
            raise SymvcError("this answer holds symbols, so it is no number")
        units, exponent = as_point(Decimal(self.answer.value))
        with mpmath.workprec(units.bit_length() + 64):
            return mpmath.mpf(units) * mpmath.mpf(10) ** exponent

    def to_json(self) -> dict[str, Any]:
        root: str | None
        if self.question.symbols:
            value, root = latex(self._symbolic_value()), latex(self._symbolic_root())
        else:
            value, root = shown(self.value), None if self.root is None else shown(self.root)
        return {
            "unknown": self.unknown,
            "value": value,
            "root": root,
            "closed_form": self.closed_form,
            "bound": self.bound,
            "growth": self.growth,
            "formula": latex(self.question.equation.model.relation),
            "vacuous": self.vacuous,
            "certified": self.certificate,
            "certified_beyond": self.certified_beyond,
            "standing": self.standing,
        }

    def result(self) -> str:
        """The answer as an equation in LaTeX."""
        value = latex(self._symbolic_value()) if self.question.symbols else typeset(self.value)
        return f"{latex(SYMBOLS[self.unknown])} = {value}"

    def steps(self) -> list[tuple[str, str]]:
        """The worked solution: sentences with maths between dollar signs, each leading to a displayed formula."""
        equation = self.question.equation
        chosen, x = equation.model, latex(equation.symbol)
        steps = [(f"Start from {chosen.bound.title},", chosen.bound.latex)]
        if chosen.growth:
            steps.append(
                (rf"With $m_{{\mathcal{{H}}}}(N) \le {chosen.growth.latex}$ it becomes", latex(chosen.relation))
            )
        values = self._given()
        solved = chosen.relation
        if equation.closed_form and self.closed_form and plain(solved).args != (equation.symbol, equation.closed_form):
            solved = relation(equation.symbol, "=", equation.closed_form)
            steps.append((f"Solved for ${x}$, this is", latex(solved)))
        settings = [f"${latex(name)} = {latex(value)}$" for name, value in values.items() if name != value]
        if settings and not self.question.symbols:
            steps.append((f"Substituting {listed(settings)} gives", latex(substitute(solved, values))))
        return [*steps, (self._conclusion(x, settings), self.result())]

    def latex(self) -> str:
        """The worked solution as a fragment of LaTeX, which needs only amsmath."""
        return self._worked("\\[\n  ", "\n\\]", "\n")

    def _worked(self, opening: str, closing: str, gap: str) -> str:
        steps = self.steps()
        lines = [f"{words}{gap}{opening}{formula}.{closing}" for words, formula in steps]
        standing = [f"{_PARTS[part]}: {how}." for part, how in self.standing.items()]
        return gap.join([*lines, " ".join([*(["This is vacuous."] if self.vacuous else []), *standing])]) + "\n"

    def _conclusion(self, x: str, settings: list[str]) -> str:
        if self.question.symbols:
            named = self.question.equation.symbol
            values = self._given()
            needed = [
                substitute(relation(each.large, ">=", each.small), values)
                for each in self.question.equation.model.conditions
            ]
            provisos = " and ".join(f"${latex(each)}$" for each in needed if free_symbols(each) - {named})
            clauses = ["So", f"with {listed(settings)}" if settings else "", provisos and f"where {provisos}"]
            return ", ".join(filter(None, clauses)) + ","
        if isinstance(self.answer.value, Decimal):
            return f"Rounded up to {self.digits} digits,"
        root = "" if self.root is None else rf"The root is ${x} \approx {typeset(self.root)}$. "
        if not self.answer.beyond or self.answer.tie:
            return f"{root}Next to the boundary, the bound holds at"
        extreme = f"least ${x}$ from" if self.unknown == "N" else f"greatest ${x}$ for"
        return f"{root}The {extreme} which the bound holds is"

    def _given(self) -> dict[Formula, Formula]:
        symbols = self.question.equation.model.symbols
        numbers = {name: read(typeset(value)) for name, value in self.question.numbers.items()}
        return {symbols[name]: value for name, value in (numbers | self.question.symbols).items()}

    def _symbolic_root(self) -> Formula:
        return substitute(self.question.equation.closed_form or self.question.equation.symbol, self._given())

    def _symbolic_value(self) -> Formula:
        root = self._symbolic_root()
        return function(_ROUNDING[self.unknown], root) if self.unknown in _ROUNDING else root

    def _in_sympy(self, formula: Formula) -> Any:
        from symvc.terms.sympy_export import to_sympy

        own = [symbol for value in self.question.given.values() for symbol in getattr(value, "free_symbols", ())]
        return to_sympy(formula, own)

    def _mpmath_(self, *_: object) -> Any:
        return self.mpf()

    def _repr_latex_(self) -> str:
        return f"${self.result()}$"

    def _repr_markdown_(self) -> str:
        return self._worked("$$", "$$", "\n\n")

    def __repr__(self) -> str:
        value = latex(self._symbolic_value()) if self.question.symbols else shown(self.value)
        return f"<Solution {self.unknown} = {value}{' (vacuous)' if self.vacuous else ''}>"
