"""Dichotomies of points in the plane or on a line, one small picture each."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import ceil, prod
from typing import TYPE_CHECKING

from symvc.errors import LimitError, SymvcError
from symvc.report.figure import Figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_MOST_PICTURES = 64
_COLOURS = {1: "#0072b2", -1: "#d55e00"}
_TINTS = ("#fbe8dc", "#dcecf6")


def dichotomy_figure(
    name: str,
    points: Sequence[tuple[Fraction, ...]],
    monomials: Sequence[tuple[int, ...]],
    separators: Mapping[tuple[int, ...], tuple[int, ...]],
) -> Figure:
    if len(points[0]) > 2:
        raise SymvcError(f"only points on a line or in the plane can be drawn, and these have {len(points[0])} axes")
    if 1 << len(points) > _MOST_PICTURES:
        raise LimitError(f"a figure holds at most {_MOST_PICTURES} dichotomies, those of 6 points")
    labellings = sorted(product((1, -1), repeat=len(points)), key=lambda labels: labels not in separators)
    columns = min(len(labellings), 4 if len(labellings) <= 16 else 8)
    rows = ceil(len(labellings) / columns)

    def draw(canvas: "Canvas") -> None:
        import numpy

        xs, ys = ([float((*point, 0)[axis]) for point in points] for axis in (0, 1))
        reach = 0.85 * (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
        centres = [(max(values) + min(values)) / 2 for values in (xs, ys)]
        grid = numpy.meshgrid(*(numpy.linspace(centre - reach, centre + reach, 41) for centre in centres))
        for place, labels in enumerate(labellings, 1):
            axes = canvas.add_subplot(rows, columns, place, aspect="equal", xticks=[], yticks=[])
            axes.set(xlim=(centres[0] - reach, centres[0] + reach), ylim=(centres[1] - reach, centres[1] + reach))
            axes.spines[:].set(visible=True, color="0.7", linewidth=0.6)
            if weights := separators.get(labels):
                terms = zip(weights, monomials, strict=True)
                height = sum((float(w) * prod(grid[axis] for axis in m) for w, m in terms), start=0 * grid[0])
                axes.contourf(*grid, height, levels=[-numpy.inf, 0, numpy.inf], colors=_TINTS)
                if numpy.min(height) < 0 < numpy.max(height):
                    axes.contour(*grid, height, levels=[0], colors="0.2", linewidths=0.9)
            else:
                axes.spines[:].set(color="black", linewidth=1.2, linestyle="--")
                axes.text(0.5, 0.02, "impossible", transform=axes.transAxes, ha="center", va="bottom", size=8)
            for x, y, label in zip(xs, ys, labels, strict=True):
                axes.plot(x, y, "o" if label > 0 else "x", color=_COLOURS[label], markersize=6, markeredgewidth=1.6)

    missing = len(labellings) - len(separators)
    caption = f"The {len(separators)} dichotomies of {len(points)} points" + (
        f", and the {missing} that are impossible" if missing else ""
    )
    side = min(1.15, 6.4 / columns)
    return Figure(name, f"{caption}. Discs are $+1$ and crosses $-1$.", draw, (side * columns, side * rows))
