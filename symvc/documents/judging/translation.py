"""A step as a question for the prover. What the prover has no meaning for becomes an unknown number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symvc.documents.context.declarations import MATRIX, VECTOR
from symvc.documents.formulas import RANDOM, atoms, grouped, has, head, letters, named, rebuilt
from symvc.documents.judging.vectors import Gram, multiplies_arrays
from symvc.errors import SymvcError, UnsupportedError
from symvc.latex.printer import latex
from symvc.terms.meaning.problem import interpret
from symvc.terms.meaning.scope import BINDERS, members
from symvc.terms.written import INFINITY, Formula, Kind, function, number, relation, symbol

ANALYTIC = (*RANDOM, Kind.INDICATOR, Kind.OVER, Kind.LIMIT, Kind.INTEGRAL, Kind.GROWTH, Kind.BOUNDING)
_MEANINGLESS = (Kind.OPAQUE, Kind.NORM, Kind.INNER)
# Two such pieces may look alike and differ.
_NO_VALUE = re.compile(
    r"dots|\.\.\.|\\pm|\\mp|(?<![A-Za-z])(?:[Oo]|\\Theta|\\Omega)\}*(?:\\left| |\\!)*\(",
)
_LOOKS = re.compile(r"\\left(?!arrow)|\\right(?!arrow)|\\[,;:! ]")


@dataclass(frozen=True)
class Question:
    claim: Formula
    given: tuple[Formula, ...]
    needs: tuple[str, ...]  # the conventions of reading that it rests on, in LaTeX
    unknowns: tuple[str, ...]  # the parts of the claim that stand for themselves
    random: frozenset[str]  # letters
    is_faithful: bool  # a counterexample to it is one to the step
    is_coarse: bool


def translated(claim: Formula, given: Sequence[Formula], coarse: bool, random: Sequence[str]) -> Question:
    """With `coarse`, probabilities, integrals and the like are unknown numbers too. Raises UnsupportedError."""
    shapes = [formula for formula in given if formula.kind is Kind.PROPERTY and formula.text in (MATRIX, VECTOR)]
    arrays = {head(name) for shape in shapes for name in shape.args}
    given = [formula for formula in given if formula not in shapes]
    is_faithful = True
    if has(claim, Kind.PROBABILITY):
        claim = _with_chances(claim)
    if has(claim, Kind.NORM, Kind.INNER):
        gram = Gram([claim, *given], arrays)
        claim, *given = map(gram.expanded, (claim, *given))
        given += gram.facts()
        is_faithful = gram.count < 3 or claim.text == "="
    if multiplies_arrays(claim, arrays):
        raise UnsupportedError("symvc does not multiply matrices")
    if coarse or not has(claim, *RANDOM):
        given = [formula for formula in given if not has(formula, Kind.PROPERTY)]
    elif drawn := {node for node in claim.walk() if node.kind is Kind.SYMBOL and _bare(node.text) in random}:
        given.append(Formula(Kind.PROPERTY, tuple(sorted(drawn, key=head)), "random"))
    has_classes = any(node.kind in (Kind.OVER, Kind.QUANTIFIER) and len(node.args) > 2 for node in claim.walk())
    naming = _Naming(coarse, has_means=has(claim, *RANDOM), has_classes=has_classes and not coarse)
    claim = naming.named(claim, ())
    needs = [rf"{name} \in \mathbb{{{'Z}^{+' if name in naming.counts else 'R'}}}" for name in naming.names]
    unknowns = tuple(name for name in naming.names if name not in naming.counts)
    kept, dropped = _usable(claim, given, naming)
    is_faithful = is_faithful and not any(letters(formula) & letters(claim) for formula in dropped)
    kept = list(dict.fromkeys([*kept, *naming.facts]))
    said = [node for formula in interpret(claim, kept).given for node in formula.walk() if node.kind is Kind.PROPERTY]
    varying = frozenset(head(name) for node in said if node.text != "constant" for name in node.args)
    return Question(claim, tuple(kept), tuple(needs), unknowns, varying, is_faithful, coarse)


def can_be_coarser(claim: Formula) -> bool:
    return any(map(_is_analytic, claim.walk()))


def _is_analytic(node: Formula) -> bool:
    return node.kind in ANALYTIC or node.kind in (Kind.SUM, Kind.PRODUCT) and node.args[2] == INFINITY


def _with_chances(formula: Formula) -> Formula:
    """Beside another probability, P(X) is that of the event X."""
    if formula.kind is Kind.APPLY and formula.args[0] == symbol("P") and len(formula.args) == 2:
        return Formula(Kind.PROBABILITY, formula.args[1:])
    return rebuilt(formula, _with_chances)


def _bare(name: str) -> str:
    return re.sub(r"^\\mathbf\{(.*)\}$", r"\1", name)


def _usable(claim: Formula, given: list[Formula], naming: "_Naming") -> tuple[list[Formula], list[Formula]]:
    """The givens that have a meaning beside the claim, and the others."""

    def fit(formulas: list[Formula]) -> list[Formula] | None:
        try:
            result = [naming.named(formula, ()) for formula in formulas]
            interpret(claim, [*kept, *result])
        except (SymvcError, RecursionError):
            return None
        return result

    kept: list[Formula] = []
    dropped = []
    if (together := fit(given)) is not None:
        return together, []
    for formula in given:
        alone = fit([formula])
        if alone is None and formula.kind is Kind.PROPERTY:
            alone = fit([replace(formula, text="random")])
        kept += alone or ()
        dropped += [formula] * (alone is None)
    return kept, dropped


class _Naming:
    def __init__(self, coarse: bool, has_means: bool, has_classes: bool) -> None:
        self._coarse, self._has_means, self._has_classes = coarse, has_means, has_classes
        self.names: dict[str, None] = {}
        self.counts: set[str] = set()
        self.facts: list[Formula] = []

    def named(self, formula: Formula, bound: tuple[Formula, ...]) -> Formula:
        kind = formula.kind
        if formula.text == "abs" and head(formula.args[0]).startswith(r"\mathcal") and not self._has_classes:
            return self._count(formula)
        if kind is Kind.OVER and formula.text == "sum" and (listed := self._listed(formula)):
            return self.named(listed, bound)
        if kind is Kind.SYMBOL and formula.text.startswith(r"\mathrm{") and bound:
            return Formula(Kind.APPLY, (formula, *bound))  # such a word may hide the variable
        if kind is Kind.OPAQUE and _NO_VALUE.search(formula.text):
            raise UnsupportedError(f"symvc gives no exact meaning to {formula.text}")
        if kind is Kind.MEMBER:
            return replace(formula, args=(self.named(formula.args[0], bound), formula.args[1]))
        # A mean in a given says nothing more to a claim that has none than that it is a number.
        if kind in _MEANINGLESS or self._coarse and _is_analytic(formula) or kind in RANDOM and not self._has_means:
            return self._unknown(formula, bound)
        if kind in BINDERS or kind is Kind.DERIVATIVE:
            inner, inside = (*bound, *members(formula.args[0])), BINDERS.get(kind, (1,))
            parts = [self.named(part, inner if i in inside else bound) for i, part in enumerate(formula.args) if i]
            return replace(formula, args=(formula.args[0], *parts))
        if kind in (Kind.APPLY, Kind.INDEXED, Kind.GROWTH):
            return replace(formula, args=(formula.args[0], *(self.named(part, bound) for part in formula.args[1:])))
        return rebuilt(formula, lambda part: self.named(part, bound))

    def _unknown(self, formula: Formula, bound: tuple[Formula, ...]) -> Formula:
        name = named(_LOOKS.sub("", latex(_unstyled(formula))))
        if any(node.kind is Kind.OPAQUE and _NO_VALUE.search(node.text) for node in formula.walk()):
            raise UnsupportedError(f"symvc gives no exact meaning to {name.text}")
        self.names[name.text] = None
        if varying := [variable for variable in bound if variable.text in name.text or r"\mathrm" in name.text]:
            return Formula(Kind.APPLY, (name, *varying))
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
        if domain and (self._has_classes or domain[0].kind not in (Kind.SYMBOL, Kind.INDEXED)):
            return None
        if not domain and not any(atom.args for atom, _ in atoms(body)):
            return None
        whole = domain[0] if domain else symbol(rf"\{{{variable.text}\}}")
        if domain or variable.text not in "ijkn":
            body = _renamed(body, variable, Formula(Kind.INDEXED, (named(latex(whole)), variable)))
        return Formula(Kind.SUM, (variable, number(1), self._count(function("abs", whole)), grouped(body)))


def _renamed(formula: Formula, old: Formula, new: Formula) -> Formula:
    if formula.kind in BINDERS and formula.args[0] == old:
        return formula
    if formula.kind in (Kind.APPLY, Kind.INDEXED) and formula.args[0] == old:
        return Formula(
            Kind.APPLY, (symbol(rf"{old.text}_{{\mathrm{{at}}}}"), new, *formula.args[1:])
        )  # h(x), for each h
    return new if formula == old else rebuilt(formula, lambda part: _renamed(part, old, new))


def _unstyled(formula: Formula) -> Formula:
    return replace(rebuilt(formula, _unstyled), style=formula.style if formula.kind is Kind.INDEXED else "")
