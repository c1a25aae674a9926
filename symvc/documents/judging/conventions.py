"""The ranges that the field takes for granted. docs/check.md lists them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from symvc.documents.formulas import NAMES, atoms, has, head, is_numeral, sides, subjects
from symvc.latex.reader import read
from symvc.terms.meaning.scope import occurrences
from symvc.terms.written import Formula, Kind, number, relation

_SIZES = ("N", "n", "m")
_DIMENSIONS = ("d", r"d_{\mathrm{vc}}")
_COUNTS = (*_SIZES, *_DIMENSIONS, "M", "k", "K", "T")
_INDICES = ("i", "j")
_SMALL = (r"\epsilon", r"\delta")
_CHANCES = ("p", "q")
_POSITIVE = (r"\sigma", r"\lambda", r"\eta")
_ZERO, _ONE, _QUARTER = number(0), number(1), read("1/4")


def _member(name: Formula, domain: str) -> Formula:
    return Formula(Kind.MEMBER, (name, Formula(Kind.DOMAIN, text=domain)))


def _between(name: Formula, upper: Formula) -> Formula:
    return Formula(Kind.CHAIN, (relation(_ZERO, "<", name), relation(name, "<", upper)))


def _letter(name: Formula) -> str:
    return head(name).replace("'", "")


@dataclass(frozen=True)
class Ranges:
    """The free quantities of a step, and which of them the author has given a range."""

    names: list[Formula]
    stated: set[str]  # letters
    tied: set[Formula]  # that a given compares with another
    real: set[Formula]  # or random: no convention applies to them

    @classmethod
    def of(cls, statements: Sequence[Formula], given: Sequence[Formula]) -> "Ranges":
        nodes = [node for formula in statements for node in formula.walk()]
        events = {
            part for node in nodes if node.kind in (Kind.PROBABILITY, Kind.INDICATOR, Kind.LOGIC) for part in node.args
        }
        found = [
            atom
            for formula in statements
            for atom, bound in atoms(formula)
            if not any(node.text in bound for node in atom.walk())
        ]
        found += [
            part
            for formula in statements
            for node, bound in occurrences(formula)
            if node.kind is Kind.GROWTH and (part := node.args[1]).kind in NAMES and part.text not in bound
        ]
        numbers = [name for name in found if name.kind is not Kind.GROWTH and not head(name).startswith(r"\mathcal")]
        names = [name for name in dict.fromkeys(numbers) if name not in events]
        ranged = [formula for formula in given if formula.kind is not Kind.MEMBER or formula.args[1].text != "Z"]
        real = {name for f in given if f.kind is Kind.MEMBER and f.args[1].text[:1] == "R" for name in subjects(f)}
        real |= {name for f in given if f.kind is Kind.PROPERTY for name in f.args}
        ranged = [f for f in ranged if not sides(f) or any(is_numeral(side) for side in sides(f))]
        stated = {head(name) for formula in ranged for name in subjects(formula)}
        groups = ({atom for atom, _ in atoms(formula)} for formula in given if not has(formula, Kind.LIST))
        tied = {atom for group in groups if len(group) > 1 for atom in group}
        return cls(names, stated, tied, real)

    def _plain(self, letters: Sequence[str]) -> list[Formula]:
        return [name for name in self.names if name.kind in NAMES and _letter(name) in letters]

    def _unstated(self, letters: Sequence[str]) -> list[Formula]:
        return [name for name in self._plain(letters) if head(name) not in self.stated]

    def conventions(self) -> Iterator[Formula]:
        for name in self._plain((*_COUNTS, *_INDICES)):
            if name not in self.real:
                yield _member(name, "Z" if head(name) in self.stated else "N" if _letter(name) in _INDICES else "Z+")
        for size in self._unstated(_SIZES)[:1]:
            yield from (relation(size, ">=", dimension) for dimension in self._plain(_DIMENSIONS))
        for name in self._plain(_SMALL):
            if name not in self.real:
                yield _between(name, _ONE)
        yield from (relation(name, ">", _ZERO) for name in self._unstated(_POSITIVE) if name not in self.real)

    def chances(self) -> list[Formula]:
        """p and q are often exponents or indices too, so only a proof may take them for probabilities."""
        return [_between(name, _ONE) for name in self._unstated(_CHANCES)]

    @property
    def unranged(self) -> list[Formula]:
        """The quantities of which neither the author nor a convention says anything."""
        known = (*_COUNTS, *_INDICES, *_SMALL)
        return [name for name in self.names if head(name) not in self.stated and name not in self._plain(known)]

    def positives(self) -> list[Formula]:
        return [relation(name, ">", _ZERO) for name in self.unranged]

    def regimes(self) -> Iterator[list[Formula]]:
        """Ranges that an author may have had in mind and left unsaid. A false inequality fails in each."""
        if usual := [
            *(relation(name, ">=", number(10)) for name in self._unstated(_SIZES)),
            *(relation(name, ">=", number(2)) for name in self._unstated(_COUNTS[len(_SIZES) :])),
            *(relation(name, "<", _QUARTER) for name in self._unstated(_SMALL)),
        ]:
            yield usual
        if names := self.unranged:
            yield [relation(name, "<", _ONE) for name in names]
            yield [relation(name, ">", _ONE) for name in names]
        free = [name for name in names or self._unstated(("k", "i", "j", *_SIZES))[:2] if name not in self.tied]
        if len(free) > 1:
            for sign in ("<=", ">="):
                yield [relation(a, sign, b) for a, b in pairwise(free)]
