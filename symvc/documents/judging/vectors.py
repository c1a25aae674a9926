"""Norms and inner products, multiplied out into the inner products of single vectors."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from symvc.documents.formulas import grouped, has, head, named, rebuilt
from symvc.errors import UnsupportedError
from symvc.latex.printer import latex
from symvc.latex.vocabulary import words
from symvc.terms.meaning.scope import BINDERS
from symvc.terms.written import Formula, Kind, function, negated, number, relation, ungrouped

_Terms = list[tuple[Formula, Formula]]  # of a vector: (coefficient, single vector)
_ONE, _TWO = number(1), number(2)
_MOST_TERMS = 8
_VECTORS = (Kind.SYMBOL, Kind.INDEXED, Kind.APPLY, Kind.OPAQUE)
_SCALAR_LETTERS = words(r"\alpha \eta \lambda \gamma \rho \tau \epsilon t c L")


def is_bold(name: Formula) -> bool:
    return any(font in head(name) for font in (r"\mathbf", r"\vec"))


def _product(*factors: Formula) -> Formula:
    kept = [grouped(factor) for factor in factors if factor != _ONE] or [_ONE]
    return kept[0] if len(kept) == 1 else Formula(Kind.MULTIPLY, tuple(kept))


def _square(base: Formula) -> Formula:
    return Formula(Kind.POWER, (grouped(base), _TWO))


class Gram:
    """Each single vector's length and each pair's product becomes a number. `facts` hold in any real Hilbert space."""

    def __init__(self, formulas: Sequence[Formula], declared: set[str]) -> None:
        self._declared = declared
        slots = [
            slot
            for f in formulas
            for node in f.walk()
            if node.kind in (Kind.NORM, Kind.INNER)
            for slot in node.args[: 1 + (node.kind is Kind.INNER)]
        ]
        self._known = {vector for slot in slots for vector in _lone_terms(slot)}
        self._scalars = {node for formula in formulas for node in _outside(formula)}
        self._used: dict[Formula, None] = {}

    def expanded(self, formula: Formula) -> Formula:
        if formula.kind is Kind.POWER and formula.args[1] == _TWO and _is_euclidean(norm := ungrouped(formula.args[0])):
            return self._inner(norm.args[0], norm.args[0])
        if _is_euclidean(formula):
            terms = self._terms(formula.args[0])
            if len(terms) > 1:
                return Formula(Kind.ROOT, (self._inner(formula.args[0], formula.args[0]),))
            size = _ONE if terms[0][0] == _ONE else function("abs", terms[0][0])
            return grouped(_product(size, self._length(terms[0][1])))
        if formula.kind is Kind.INNER:
            singles = (single for side in formula.args for _, single in self._terms(side))
            if formula.style == "top" and any(
                x.kind is Kind.SYMBOL and re.search("[A-Z]|Sigma|Phi", x.text) for x in singles
            ):
                raise UnsupportedError("symvc does not multiply matrices")
            return self._inner(*formula.args)
        if formula.kind in BINDERS or formula.kind in (
            Kind.NORM,
            Kind.DERIVATIVE,
            Kind.EXPECTATION,
            Kind.PROBABILITY,
            Kind.VARIANCE,
        ):
            return formula  # a length here may vary, and is left to stand for itself
        return rebuilt(formula, self.expanded)

    @property
    def count(self) -> int:
        return len(self._used)

    def facts(self) -> Iterator[Formula]:
        vectors = list(self._used)
        yield from (relation(self._length(vector), ">=", number(0)) for vector in vectors)
        for a, b in combinations(vectors, 2):
            bound = _product(self._length(a), self._length(b))
            yield relation(self._pair(a, b), "<=", bound)
            yield relation(negated(bound), "<=", self._pair(a, b))

    def _length(self, vector: Formula) -> Formula:
        self._used[vector] = None
        return named(rf"\|{latex(vector)}\|")

    def _pair(self, a: Formula, b: Formula) -> Formula:
        lengths = self._length(a), self._length(b)
        return _square(lengths[0]) if a == b else named(rf"\langle {', '.join(sorted(map(latex, (a, b))))} \rangle")

    def _inner(self, left: Formula, right: Formula) -> Formula:
        terms = [_product(c, d, self._pair(a, b)) for c, a in self._terms(left) for d, b in self._terms(right)]
        return grouped(terms[0] if len(terms) == 1 else Formula(Kind.ADD, tuple(terms)))

    def _terms(self, vector: Formula) -> _Terms:
        vector = ungrouped(vector)
        terms = [(_ONE, vector)]
        if vector.kind is Kind.ADD:
            terms = [term for part in vector.args for term in self._terms(part)]
        elif vector.kind is Kind.NEGATE:
            terms = [(negated(grouped(c)), single) for c, single in self._terms(vector.args[0])]
        elif vector.kind is Kind.DIVIDE:
            scale = Formula(Kind.DIVIDE, (_ONE, self.expanded(vector.args[1])))
            terms = [(_product(c, scale), single) for c, single in self._terms(vector.args[0])]
        elif vector.kind is Kind.MULTIPLY:
            others = [factor for factor in vector.args if not self._is_scalar(factor)]
            if others and len(others) < len(vector.args):
                scale = _product(*(self.expanded(factor) for factor in vector.args if factor not in others))
                terms = [(_product(scale, c), single) for c, single in self._terms(_product(*others))]
        elif vector.kind is Kind.NUMBER:
            raise UnsupportedError("a number stands where a vector is expected")
        if len(terms) > _MOST_TERMS:
            raise UnsupportedError("this vector has too many terms to multiply out")
        return terms

    def _is_scalar(self, factor: Formula) -> bool:
        if factor.kind in (Kind.NORM, Kind.INNER):
            return True
        if factor.kind not in _VECTORS:
            return all(map(self._is_scalar, factor.args))
        if factor in self._known or is_bold(factor) or head(factor) in self._declared:
            return False
        return factor in self._scalars or head(factor) in _SCALAR_LETTERS


def _is_euclidean(formula: Formula) -> bool:
    return formula.kind is Kind.NORM and formula.args[1:] in ((), (_TWO,))


def _lone_terms(vector: Formula) -> Iterator[Formula]:
    if vector.kind in (Kind.ADD, Kind.NEGATE, Kind.GROUP):
        for part in vector.args:
            yield from _lone_terms(part)
    elif vector.kind in _VECTORS:
        yield vector


def _outside(formula: Formula) -> Iterator[Formula]:
    """The names that stand outside every norm and inner product."""
    if formula.kind in _VECTORS:
        yield formula
    elif formula.kind is Kind.RELATION and not has(formula, Kind.NORM, Kind.INNER) and formula.text == "=":
        return  # an equation may be between vectors
    elif formula.kind not in (Kind.NORM, Kind.INNER):
        for part in formula.args:
            yield from _outside(part)


def multiplies_arrays(formula: Formula, declared: set[str]) -> bool:
    """Whether vectors or matrices are multiplied, divided or raised, so that the rules of numbers may not hold."""

    def is_array(part: Formula) -> bool:
        if part.kind in (Kind.SYMBOL, Kind.INDEXED):
            return is_bold(part) or head(part) in declared and part.kind is Kind.SYMBOL
        return part.kind not in (Kind.NORM, Kind.INNER, Kind.APPLY, Kind.PROBABILITY) and any(map(is_array, part.args))

    def is_product(node: Formula) -> bool:
        if node.kind is Kind.MULTIPLY:
            return sum(map(is_array, node.args)) > 1
        places = {Kind.DIVIDE: node.args[1:], Kind.POWER: node.args, Kind.ROOT: node.args, Kind.FUNCTION: node.args}
        return any(map(is_array, places.get(node.kind, ())))

    return any(map(is_product, formula.walk()))
