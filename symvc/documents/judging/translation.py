"""A step as a question for the prover. What the prover has no meaning for becomes an unknown number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symvc.documents.context.declarations import MATRIX, VECTOR
from symvc.documents.formulas import RANDOM, grouped, has, head, letters, named, rebuilt
from symvc.documents.judging.randomness import with_random_variables
from symvc.documents.judging.vectors import Gram, multiplies_arrays
from symvc.errors import SymvcError, UnsupportedError
from symvc.latex.printer import latex
from symvc.terms.meaning.problem import MEANINGS, interpret
from symvc.terms.meaning.scope import BINDERS, members
from symvc.terms.written import Formula, Kind, function, is_statement, number, relation, symbol

# Two such pieces may look alike and differ.
_NO_VALUE = re.compile(
    r"dots|\.\.\.|\\pm|\\mp|^(?:\\(?:mathcal|tilde|widetilde) ?)*\{*(?:[Oo]|\\Theta|\\Omega)\}*(?:\\left| |\\!)*\("
)
_LOOKS = re.compile(r"\\left|\\right(?!arrow)|\\[,;:! ]|(?<![A-Za-z]) | (?![A-Za-z])")
ANALYTIC = (*RANDOM, Kind.OVER, Kind.LIMIT, Kind.INTEGRAL, Kind.GROWTH, Kind.BOUNDING)
_TRUE = relation(number(0), "=", number(0))


@dataclass(frozen=True)
class Question:
    claim: Formula
    given: tuple[Formula, ...]
    needs: tuple[str, ...] = ()  # the conventions of reading that it rests on, in LaTeX
    unknowns: tuple[str, ...] = ()  # the parts of the claim that stand for themselves
    is_faithful: bool = True  # a counterexample to it is one to the step
    is_coarse: bool = False


def translated(claim: Formula, given: Sequence[Formula], coarse: bool = False) -> Question:
    """With `coarse`, probabilities, integrals and the like are unknown numbers too. Raises UnsupportedError."""
    arrays = {head(name) for f in given if f.kind is Kind.PROPERTY and f.text in (MATRIX, VECTOR) for name in f.args}
    given = [
        formula
        for formula in given
        if (formula.kind, formula.text) not in ((Kind.PROPERTY, MATRIX), (Kind.PROPERTY, VECTOR))
    ]
    needs: list[str] = []
    is_faithful = True
    if has(claim, Kind.NORM, Kind.INNER):
        gram = Gram([claim, *given], arrays)
        claim, *given = map(gram.expanded, (claim, *given))
        given += gram.facts()
        is_faithful = gram.count < 3 or claim.text == "="
    if multiplies_arrays(claim, arrays):
        raise UnsupportedError("symvc does not multiply matrices")
    if not coarse:
        claim, given, needs = with_random_variables(claim, given)
    naming = _Naming(coarse)
    claim = naming.named(claim, ())
    unknowns = tuple(naming.names)
    kept = []
    for formula in given:
        try:
            interpret(
                _TRUE,
                [*(f for f in given if f.kind is Kind.PROPERTY and not coarse), formula := naming.named(formula, ())],
                [claim],
            )
            kept.append(formula)
        except (SymvcError, RecursionError):
            is_faithful = is_faithful and (
                coarse and formula.kind is Kind.PROPERTY or not letters(formula) & letters(claim)
            )
    needs += [rf"{name} \in \mathbb{{R}}" for name in unknowns if name not in naming.counts]
    needs += [rf"{name} \in \mathbb{{Z}}^{{+}}" for name in unknowns if name in naming.counts]
    return Question(
        claim,
        tuple(dict.fromkeys([*kept, *naming.facts])),
        tuple(needs),
        tuple(name for name in unknowns if name not in naming.counts),
        is_faithful,
        coarse,
    )


def can_be_coarser(claim: Formula) -> bool:
    return any(node.kind in ANALYTIC and node.kind in MEANINGS for node in claim.walk())


class _Naming:
    def __init__(self, coarse: bool) -> None:
        self._coarse = coarse
        self.names: dict[str, None] = {}
        self.counts: set[str] = set()
        self.facts: list[Formula] = []

    def named(self, formula: Formula, bound: tuple[Formula, ...]) -> Formula:
        kind = formula.kind
        if formula.text == "abs" and head(formula.args[0]).startswith(r"\mathcal"):
            return self._count(formula)
        if kind is Kind.OVER and formula.text == "sum" and (listed := self._listed(formula)):
            return self.named(listed, bound)
        if kind is Kind.SYMBOL and formula.text.startswith(r"\mathrm{") and bound:
            return Formula(Kind.APPLY, (formula, *bound))  # such a word may hide the variable
        if kind is Kind.OPAQUE and _NO_VALUE.search(formula.text):
            raise UnsupportedError(f"symvc gives no exact meaning to {formula.text}")
        if kind is Kind.MEMBER:
            return replace(formula, args=(self.named(formula.args[0], bound), formula.args[1]))
        is_value = not is_statement(formula) and kind not in (
            Kind.LIST,
            Kind.RANGE,
            Kind.DOMAIN,
            Kind.INTERVAL,
            Kind.SET,
        )
        if is_value and (kind not in MEANINGS or self._coarse and kind in (*ANALYTIC, Kind.INDICATOR)):
            return self._unknown(formula, bound)
        if kind in BINDERS or kind is Kind.DERIVATIVE:
            inner = (*bound, *members(formula.args[0]))
            inside = BINDERS.get(kind, (1,))
            parts = [self.named(part, inner if i in inside else bound) for i, part in enumerate(formula.args) if i]
            return replace(formula, args=(formula.args[0], *parts))
        if kind in (Kind.APPLY, Kind.INDEXED, Kind.GROWTH):
            return replace(formula, args=(formula.args[0], *(self.named(part, bound) for part in formula.args[1:])))
        return rebuilt(formula, lambda part: self.named(part, bound))

    def _unknown(self, formula: Formula, bound: tuple[Formula, ...]) -> Formula:
        text = named(_LOOKS.sub("", latex(_unstyled(formula)))).text
        self.names[text] = None
        varying = [variable for variable in bound if variable.text in text or r"\mathrm" in text]
        if varying:
            return Formula(Kind.APPLY, (symbol(text), *varying))
        name = symbol(text)
        is_chance = formula.kind in (Kind.PROBABILITY, Kind.INDICATOR)
        if is_chance or formula.kind is Kind.NORM or formula.kind is Kind.VARIANCE and len(formula.args) == 1:
            self.facts.append(relation(name, ">=", number(0)))
        if is_chance:
            self.facts.append(relation(name, "<=", number(1)))
        return name

    def _count(self, size: Formula) -> Formula:
        name = named(f"|{latex(size.args[0])}|")
        self.names[name.text] = None
        self.counts.add(name.text)
        self.facts.append(Formula(Kind.MEMBER, (name, Formula(Kind.DOMAIN, text="Z+"))))
        return name

    def _listed(self, total: Formula) -> Formula | None:
        """A sum over a named set, or with no range, as a sum over the members of a finite list."""
        variable, body, *domain = total.args
        if domain and domain[0].kind not in (Kind.SYMBOL, Kind.INDEXED):
            return None
        if not domain and not any(node.kind in (Kind.INDEXED, Kind.APPLY) for node in body.walk()):
            return None
        index = variable
        whole = domain[0] if domain else symbol(rf"\{{{variable.text}\}}")
        if domain or variable.text not in "ijkn":
            body = _renamed(body, variable, Formula(Kind.INDEXED, (whole, index)))
        return Formula(Kind.SUM, (index, number(1), self._count(function("abs", whole)), grouped(body)))


def _renamed(formula: Formula, old: Formula, new: Formula) -> Formula:
    if formula.kind in BINDERS and formula.args[0] == old:
        return formula
    return new if formula == old else rebuilt(formula, lambda part: _renamed(part, old, new))


def _unstyled(formula: Formula) -> Formula:
    return replace(rebuilt(formula, _unstyled), style=formula.style if formula.kind is Kind.INDEXED else "")
