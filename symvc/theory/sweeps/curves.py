"""Columns of numbers against one swept quantity, as a table or a plot."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from symvc.report.figure import Figure
from symvc.report.prose import leaves
from symvc.report.table import Table
from symvc.theory.numeric.quantities import typeset

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

Cell = int | Decimal | None  # None where there is no answer
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", "-.", ":")  # so that the curves differ in black and white too
_FLOAT_DECADES = 150
_MARKED_POINTS = 25


@dataclass(frozen=True)
class Curves:
    name: str
    caption: str
    x_label: str
    xs: tuple[Fraction, ...]
    y_label: str
    columns: dict[str, tuple[Cell, ...]]
    vacuous_from_one: bool = False

    def table(self) -> Table:
        rows = zip(self.xs, *self.columns.values(), strict=True)
        cells = tuple(tuple("none" if cell is None else f"${typeset(cell)}$" for cell in row) for row in rows)
        large = self.vacuous_from_one and any((y or 0) >= 1 for column in self.columns.values() for y in column)
        caption = self.caption + (" A value of 1 or more is vacuous." if large else "")
        return Table(caption, (self.x_label, *self.columns), cells)

    def figure(self, name: str = "") -> Figure:
        return Figure(name or self.name, self.caption, self._draw)

    def _draw(self, canvas: "Canvas") -> None:
        axes = canvas.add_subplot()
        crowded = 4 * sorted(self.xs)[(len(self.xs) - 1) // 2] < max(self.xs)
        xs, x_scale, x_label = _axis([Decimal(x.numerator) / x.denominator for x in self.xs], self.x_label, crowded)
        ys, y_scale, y_label = _axis([y for ys in self.columns.values() for y in ys], self.y_label, True)
        one = 1.0 if y_label == self.y_label else 0.0
        order = sorted(range(len(xs)), key=xs.__getitem__)
        for place, label in enumerate(self.columns):
            axes.plot(
                [xs[i] for i in order],
                [ys[place * len(xs) + i] for i in order],
                _DASHES[place % len(_DASHES)],
                color=_COLOURS[place % len(_COLOURS)],
                marker="o" if len(xs) <= _MARKED_POINTS else "",
                markersize=3,
                linewidth=1.4,
                label=_for_matplotlib(label),
            )
        axes.set(xscale=x_scale, yscale=y_scale, xlabel=_for_matplotlib(x_label), ylabel=_for_matplotlib(y_label))
        if x_scale == "linear" and all(x.denominator == 1 for x in self.xs):
            axes.locator_params(axis="x", integer=True)
        low, high = axes.get_ylim()
        if self.vacuous_from_one and high > one:
            axes.axhspan(max(one, low), high, color="0.92", linewidth=0, label="vacuous", zorder=0)
            axes.set_ylim(low, high)
        axes.grid(color="0.85", linewidth=0.5)
        axes.legend(edgecolor="none", framealpha=0.9)

    def _repr_markdown_(self) -> str:
        return self.table()._repr_markdown_()


def _axis(values: list[Cell], label: str, may_be_logarithmic: bool) -> tuple[list[float], str, str]:
    """The values as floats, the scale and the label."""
    known = [Decimal(value) for value in values if value]
    decades = [value.adjusted() for value in known] or [0]
    positive = all(value > 0 for value in known)
    if positive and max(map(abs, decades)) > _FLOAT_DECADES:
        logs = [float(Decimal(value).log10()) if value else float("nan") for value in values]
        return logs, "linear", rf"$\log_{{10}}$ {label}"
    logarithmic = may_be_logarithmic and positive and bool(known) and max(known) >= 100 * min(known)
    floats = [float("nan") if value is None or (logarithmic and not value) else float(value) for value in values]
    return floats, "log" if logarithmic else "linear", label


def _for_matplotlib(prose: str) -> str:
    """Its own maths renderer knows only part of LaTeX; a formula that it cannot set is shown as typed."""
    from matplotlib.mathtext import MathTextParser

    def piece(kind: str, content: str) -> str:
        if kind == "maths":
            try:
                MathTextParser("path").parse(f"${content}$")
                return f"${content}$"
            except ValueError:
                pass
        return content.replace("$", r"\$")

    return "".join(piece(*leaf) for leaf in leaves(prose))
