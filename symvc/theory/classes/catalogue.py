"""The textbook classes: growth function, break point and VC dimension, and how far each is established."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from math import comb

from flint import fmpq

from symvc.errors import LimitError, SymvcError
from symvc.report.table import Table
from symvc.theory.algebra.tidy import plain
from symvc.theory.bounds.catalogue import TEXTBOOK, Condition, Growth
from symvc.theory.bounds.notation import DVC, N
from symvc.theory.bounds.standing import standing
from symvc.theory.classes import witnesses
from symvc.theory.numeric.fractions import fraction
from symvc.theory.numeric.quantities import whole

CLASS_NAMES = ("rays", "intervals", "convex", "polygons", "sines", "perceptron", "polynomials")
_COVER = "Cover, 1965"
_COVER_COUNT = r"2 \sum_{{i=0}}^{{{}}} \binom{{N-1}}{{i}}"
_CHECKED_POINTS = 7


@dataclass(frozen=True, eq=False)
class HypothesisClass:
    title: str
    growth: Growth
    dvc: int | None  # None if it is infinite
    witness: Callable[[int], int]
    # Whether the witness's points are as good as any others, so that its count is the growth function itself.
    witness_is_best: bool = True
    break_point_proof: str = ""

    @property
    def name(self) -> str:
        return self.growth.name

    @property
    def break_point(self) -> int | None:
        """The least one."""
        return None if self.dvc is None else self.dvc + 1

    def m(self, n: object) -> int:
        """The growth function."""
        count = growth_count(self.growth, whole(n, "N", 1))
        if count is None:
            raise LimitError(f"the growth function of {self.name} at this N is too large to write out")
        return count

    @cached_property
    def checked(self) -> int:
        """The N up to which the dichotomies were counted, and agreed with the formula."""
        agreeing = (n - 1 for n in range(1, _CHECKED_POINTS + 1) if self.witness(n) != self.m(n))
        return next(agreeing, _CHECKED_POINTS)

    @property
    def standing(self) -> dict[str, str]:
        """Of the growth function, the break point and the VC dimension."""
        cited = standing("", self.growth.source)
        check = f"{'checked' if self.witness_is_best else 'checked to be attained'} up to N = {self.checked}"
        counted = f"{cited}, {check}" if self.checked else cited
        if self.dvc is None or (self.witness_is_best and self.checked > self.dvc):
            limit = counted
        else:
            shatters = f", checked to shatter N = {self.dvc}" if self.checked >= self.dvc else ""
            limit = standing(self.break_point_proof, self.growth.source) + shatters
        return {"growth": counted, "break_point": limit, "dvc": limit}

    def _repr_markdown_(self) -> str:
        return class_table(self)._repr_markdown_()


def hypothesis_class(name: str, *, dimension: object = None, degree: object = None) -> HypothesisClass:
    """A class by name. The perceptron takes a dimension (2), and polynomials a dimension (2) and a degree (2)."""
    if name not in CLASS_NAMES:
        raise SymvcError(f"there is no class named {name!r}: choose from {', '.join(CLASS_NAMES)}")
    if degree is not None and name != "polynomials":
        raise SymvcError(f"the class {name} has no degree")
    if name not in _FIXED:
        order = 1 if name == "perceptron" else whole(2 if degree is None else degree, "degree", 1)
        return _polynomials(name, whole(2 if dimension is None else dimension, "dimension", 1), order)
    if dimension is not None:
        raise SymvcError(f"the class {name} has no dimension")
    return _FIXED[name]


@cache
def class_growth(name: str) -> Growth:
    """For the solver, in which the size of a perceptron or of a polynomial is set by its VC dimension."""
    if name in _FIXED:
        return _FIXED[name].growth
    least = Condition(r"d \ge 1", "even a constant sign shatters one point")
    return Growth(name, _COVER_COUNT.format("d-1"), _COVER, conditions=(least,), is_argued=True, least_dvc=1)


def growth_count(growth: Growth, n: int, dvc: int = 0) -> int | None:
    """Its exact value, if that is an integer that can be written out."""
    count = fraction(plain(growth.formula), {N: fmpq(n), DVC: fmpq(dvc)})
    return None if count is None or count.q != 1 else int(count.p)


def class_table(*classes: HypothesisClass) -> Table:
    """The facts about these classes, or about all the textbook ones."""
    rows = []
    for each in classes or map(hypothesis_class, CLASS_NAMES):
        how = each.standing
        rows += [
            (each.title, r"$m_{\mathcal{H}}(N)$", f"${each.growth.latex}$", how["growth"]),
            ("", "break point", "none" if each.dvc is None else f"${each.break_point}$", how["break_point"]),
            ("", r"$d_{\mathrm{vc}}$", r"$\infty$" if each.dvc is None else f"${each.dvc}$", how["dvc"]),
        ]
    return Table(
        "Growth functions, break points and VC dimensions.", ("class", "fact", "value", "standing"), tuple(rows)
    )


@cache
def _polynomials(name: str, variables: int, degree: int) -> HypothesisClass:
    if min(variables, degree) * (variables + degree).bit_length() > 10_000:
        raise LimitError("polynomials of this dimension and degree have too many coefficients to count")
    weights = comb(variables + degree, degree)
    plural = "" if variables == 1 else "s"
    title = f"polynomials of degree {degree} in {variables} variable{plural}"
    return HypothesisClass(
        f"perceptron in {variables} dimension{plural}" if name == "perceptron" else title,
        Growth(name, _COVER_COUNT.format(weights - 1), _COVER, is_argued=True, dvc=weights),
        weights,
        partial(witnesses.polynomials, variables=variables, degree=degree),
        witness_is_best=False,
        break_point_proof="perceptron-break-point" if (variables, degree) == (2, 1) else "",
    )


def _fixed(name: str, title: str, text: str, dvc: int | None, witness: Callable[[int], int]) -> HypothesisClass:
    source = "Vapnik, 1995" if name == "sines" else TEXTBOOK
    growth = Growth(name, text, source, is_argued=True, dvc="infinite" if dvc is None else dvc)
    return HypothesisClass(title, growth, dvc, witness)


_FIXED = {
    each.name: each
    for each in (
        _fixed("rays", "positive rays", "N + 1", 1, witnesses.rays),
        _fixed("intervals", "positive intervals", r"\binom{N+1}{2} + 1", 2, witnesses.intervals),
        _fixed("convex", "convex sets", "2^N", None, witnesses.hulls),
        _fixed("polygons", "polygons", "2^N", None, witnesses.hulls),
        _fixed("sines", "sines", "2^N", None, witnesses.sines),
    )
}
