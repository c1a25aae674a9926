"""The bounds. Each is written here once; its values, closed forms, typesetting and plots all come from this text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from symvc.latex.printer import latex
from symvc.terms.written import Formula
from symvc.theory.bounds.notation import written
from symvc.theory.bounds.standing import standing


@dataclass(frozen=True)
class Condition:
    text: str | Formula  # "a \ge b"
    cause: str


@dataclass(frozen=True, eq=False)
class Statement:
    """A formula with its conditions and its source. One without a source is the user's own."""

    name: str
    text: str | Formula
    source: str = ""
    result: str = ""  # the name of its proof in the library
    conditions: tuple[Condition, ...] = ()
    # Whether the arguments for monotonicity in docs/solve.md cover it. If not, each answer gets a certificate.
    is_argued: bool = False

    @cached_property
    def formula(self) -> Formula:
        return as_written(self.text)

    @property
    def latex(self) -> str:
        return latex(self.formula)

    @property
    def expression(self) -> Any:
        """The formula in SymPy."""
        from symvc.terms.sympy_export import to_sympy

        return to_sympy(self.formula)

    @property
    def standing(self) -> str:
        return standing(self.result, self.source)

    def _repr_latex_(self) -> str:
        return f"${self.latex}$"


@dataclass(frozen=True, eq=False)
class Bound(Statement):
    """An equation with one symbol on the left. The bound holds wherever that symbol is at least the right side."""

    title: str = "your bound"
    promise: str = ""  # what holds with probability at least 1 - delta
    # The library's proofs of its closed forms, by the unknown and the growth that they need, if any.
    closed_forms: Mapping[tuple[str, str | None], str] = field(default_factory=dict)
    falls: bool = False  # whether it tightens with every further sample, from the first on


@dataclass(frozen=True, eq=False)
class Growth(Statement):
    """An upper bound on the growth function at N points."""

    least_dvc: int = 0
    dvc: int | str | None = None  # that of a named class


def as_written(text: str | Formula) -> Formula:
    return written(text) if isinstance(text, str) else text


TEXTBOOK = "Abu-Mostafa, Magdon-Ismail and Lin, 2012"
_GAP = r"|E_{\mathrm{in}} - E_{\mathrm{out}}| \le \epsilon"
_UNIFORM = f"${_GAP}$ for every hypothesis"

BOUNDS = {
    bound.name: bound
    for bound in (
        Bound(
            "vc",
            r"\delta = 4 m_{\mathcal{H}}(2N) \exp\left(-\frac{\epsilon^2 N}{8}\right)",
            "Vapnik and Chervonenkis, 1971",
            "vc-inequality",
            is_argued=True,
            title="the VC bound",
            closed_forms={("epsilon", None): "vc-epsilon", ("N", "power"): "vc-samples"},
            promise=_UNIFORM,
        ),
        Bound(
            "hoeffding",
            r"\delta = 2 M \exp(-2 \epsilon^2 N)",
            "Hoeffding, 1963, with the union bound",
            "finite-class",
            is_argued=True,
            title="Hoeffding's bound",
            promise=_UNIFORM,
            falls=True,
        ),
        Bound(
            "realizable",
            r"\delta = M \exp(-\epsilon N)",
            "Blumer, Ehrenfeucht, Haussler and Warmuth, 1987",
            is_argued=True,
            title="the bound for a realizable target",
            promise=r"$E_{\mathrm{out}} \le \epsilon$ for every hypothesis that makes no error on the sample",
            falls=True,
        ),
        Bound(
            "rademacher",
            r"\epsilon = \sqrt{\frac{2 \ln(2 N m_{\mathcal{H}}(N))}{N}} + \sqrt{\frac{2}{N} \ln\frac{1}{\delta}}"
            r" + \frac{1}{N}",
            TEXTBOOK,
            is_argued=True,
            title="the Rademacher penalty bound",
            promise=r"$E_{\mathrm{out}} \le E_{\mathrm{in}} + \epsilon$ for every hypothesis",
        ),
        Bound(
            "parrondo",
            r"\epsilon = \sqrt{\frac{2 \epsilon + \ln\frac{6 m_{\mathcal{H}}(2N)}{\delta}}{N}}",
            "Parrondo and Van den Broeck, 1993",
            is_argued=True,
            title="the bound of Parrondo and Van den Broeck",
            promise=_UNIFORM,
        ),
        Bound(
            "devroye",
            r"\epsilon = \sqrt{\frac{4 \epsilon (1 + \epsilon) + \ln\frac{4 m_{\mathcal{H}}(N^2)}{\delta}}{2N}}",
            "Devroye, 1982",
            is_argued=True,
            title="Devroye's bound",
            promise=_UNIFORM,
        ),
        Bound(
            "binomial",
            r"\delta = \sum_{i=0}^{k} \binom{N}{i} \epsilon^i (1 - \epsilon)^{N-i}",
            "Clopper and Pearson, 1934",
            conditions=(
                Condition(r"N \ge k", "a test set cannot hold more errors than examples"),
                Condition(r"1 \ge \epsilon", "epsilon is an error rate here"),
            ),
            is_argued=True,
            title="the exact binomial bound",
            promise=r"$E_{\mathrm{out}} \le \epsilon$ for one hypothesis that makes $k$ errors on a test set",
            falls=True,
        ),
    )
}

GROWTHS = {
    growth.name: growth
    for growth in (
        Growth("sauer", r"\sum_{i=0}^{d} \binom{N}{i}", "Sauer, 1972", "sauer", is_argued=True),
        Growth(
            "power",
            "N^d",
            TEXTBOOK,
            "growth-power",
            (
                Condition(r"d \ge 2", "with dvc = 1 there can be N + 1 > N dichotomies; use sauer or power-plus-one"),
                Condition(r"N \ge 2", "one point has 2 dichotomies, more than 1^d; use sauer or power-plus-one"),
            ),
            is_argued=True,
            least_dvc=2,
        ),
        Growth("power-plus-one", "N^d + 1", TEXTBOOK, "growth-power-plus-one", is_argued=True),
        Growth(
            "exp",
            r"\left(\frac{e N}{d}\right)^d",
            "Blumer, Ehrenfeucht, Haussler and Warmuth, 1989",
            "growth-exp",
            (
                Condition(r"d \ge 1", "it divides by dvc; use sauer"),
                Condition(r"N \ge d", "on fewer than dvc points it can fall below the true count; use sauer"),
            ),
            is_argued=True,
            least_dvc=1,
        ),
    )
}
