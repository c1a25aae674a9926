"""The dichotomies that perceptrons, or polynomials of a given degree, make on given points. All of it is exact."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, gcd, lcm, prod

import z3

from symvc.errors import LimitError, SymvcError
from symvc.limits import LISTED_ITEMS
from symvc.report.figure import Figure
from symvc.report.table import Table
from symvc.theory.numeric.quantities import rational, typeset, whole

Point = tuple[Fraction, ...]
Labels = tuple[int, ...]
_MOST_WEIGHTS = 500
_WEIGHT_BITS = 13_000  # z3 passes numbers as text, of which Python converts at most 4,300 digits


@dataclass(frozen=True)
class Dichotomies:
    """`separators` gives each dichotomy integer weights, one per monomial. No point lies on a separator."""

    points: tuple[Point, ...]
    monomials: tuple[tuple[int, ...], ...]  # each lists the coordinates that it multiplies; the first is empty
    separators: dict[Labels, tuple[int, ...]]

    def __len__(self) -> int:
        return len(self.separators)

    def __iter__(self) -> Iterator[Labels]:
        return iter(self.separators)

    @property
    def shattered(self) -> bool:
        return len(self) == 1 << len(self.points)

    def impossible(self) -> Iterator[Labels]:
        return (labels for labels in product((1, -1), repeat=len(self.points)) if labels not in self.separators)

    def separator(self, labels: Labels) -> str:
        """In LaTeX, the polynomial whose sign gives these labels."""
        text = ""
        for weight, monomial in zip(self.separators[labels], self.monomials, strict=True):
            powers = {axis: monomial.count(axis) for axis in monomial}
            name = " ".join(f"x_{{{axis + 1}}}" + (f"^{{{n}}}" if n > 1 else "") for axis, n in powers.items())
            if weight:
                size = "" if abs(weight) == 1 and name else typeset(abs(weight))
                text += f" {'+' if weight > 0 else '-'} {size}{name}"
        return re.sub(r"^ (?:\+ |(-) )", r"\1", text)

    def table(self) -> Table:
        header = tuple(f"$({', '.join(map(typeset, point))})$" for point in self.points)
        rows = tuple((*(f"${label:+d}$" for label in labels), f"${self.separator(labels)}$") for labels in self)
        caption = f"{len(self)} of the $2^{{{len(self.points)}}}$ dichotomies can be made."
        return Table(caption, (*header, "sign of"), rows)

    def figure(self, name: str = "dichotomies") -> Figure:
        from symvc.theory.classes.drawing import dichotomy_figure

        return dichotomy_figure(name, self.points, self.monomials, self.separators)

    def _repr_markdown_(self) -> str:
        return self.table()._repr_markdown_()


def dichotomies(points: Iterable[object], degree: object = 1) -> Dichotomies:
    """Every labelling of the points by the sign of a polynomial of at most that degree, with such a polynomial."""
    places = tuple(_point(point, place) for place, point in enumerate(points, 1))
    if not places:
        raise SymvcError("give at least one point")
    dimension, order = len(places[0]), whole(degree, "degree", 0)
    for place, point in enumerate(places, 1):
        if len(point) != dimension:
            raise SymvcError(f"point {place} has {len(point)} coordinates, but point 1 has {dimension}")
    if order > _MOST_WEIGHTS or (weights := comb(dimension + order, order)) > _MOST_WEIGHTS:
        raise LimitError(f"a separator may have at most {_MOST_WEIGHTS} weights")
    if len(places) * sum(comb(len(places) - 1, i) for i in range(min(weights, 20))) > 4 * LISTED_ITEMS:
        raise LimitError(f"{len(places)} points in {dimension} dimensions may have too many dichotomies to list")
    monomials = tuple(m for n in range(order + 1) for m in combinations_with_replacement(range(dimension), n))
    rows = [_integers([prod((point[i] for i in m), start=Fraction(1)) for m in monomials]) for point in places]
    if min(len(rows), weights) * max(entry.bit_length() + 5 for row in rows for entry in row) > _WEIGHT_BITS:
        raise LimitError("these coordinates have so many digits that a separator's weights could have thousands")
    return Dichotomies(places, monomials, dict(sorted(_separate(rows), reverse=True)))


def _point(point: object, place: int) -> Point:
    if isinstance(point, str):
        point = point.strip(" ()[]").split(",")
    coordinates = tuple(point) if isinstance(point, Iterable) else (point,)
    if not coordinates:
        raise SymvcError(f"point {place} has no coordinates")
    return tuple(rational(coordinate, f"a coordinate of point {place}") for coordinate in coordinates)


def _integers(values: Sequence[Fraction]) -> tuple[int, ...]:
    """The least positive multiple that is whole."""
    scale = Fraction(lcm(*(value.denominator for value in values)), gcd(*(value.numerator for value in values)))
    return tuple(int(value * scale) for value in values)


def _separate(rows: Sequence[tuple[int, ...]]) -> Iterator[tuple[Labels, tuple[int, ...]]]:
    """Label the points one at a time. The weights so far give one label free; linear arithmetic decides the other."""
    context = z3.Context()
    unknowns = [z3.Real(f"w{i}", context) for i in range(len(rows[0]))]
    sums = [z3.Sum([entry * unknown for entry, unknown in zip(row, unknowns, strict=True)]) for row in rows]
    sides = [{1: total >= 1, -1: total <= -1} for total in sums]
    solver = z3.SimpleSolver(ctx=context)
    pending: list[tuple[Labels, tuple[int, ...]]] = [((1,), (1, *[0] * (len(unknowns) - 1)))]
    asserted: list[int] = []
    while pending:
        labels, weights = pending.pop()
        if len(asserted) >= len(labels):
            solver.pop(len(asserted) - len(labels) + 1)
        asserted = list(labels)
        solver.push()
        solver.add(sides[len(labels) - 1][labels[-1]])
        if labels[-1] * sum(entry * weight for entry, weight in zip(rows[len(labels) - 1], weights, strict=True)) <= 0:
            if (verdict := solver.check()) == z3.unsat:
                continue
            if verdict != z3.sat:
                raise SymvcError(f"the search for a separator was cut short: {solver.reason_unknown()}")
            found = solver.model()
            weights = _integers([found.eval(unknown, model_completion=True).as_fraction() for unknown in unknowns])
        if len(labels) < len(rows):
            pending += [((*labels, label), weights) for label in (-1, 1)]
        else:
            yield labels, weights
            yield tuple(-label for label in labels), tuple(-weight for weight in weights)
