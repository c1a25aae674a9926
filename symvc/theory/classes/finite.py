"""A finite class given as a table: a row for each hypothesis, and a column for each point."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb
from pathlib import Path

from symvc.errors import LimitError, SymvcError
from symvc.limits import SUBSET_WORK
from symvc.report.prose import literal
from symvc.report.table import Table
from symvc.theory.finite.sheets import read_rows
from symvc.theory.numeric.quantities import whole

_LABEL = re.compile(r"([-+−]?)([01])(?:[.,]0*)?(?:[eE][-+]?0+)?")
_WORDS = {"+": 1, "-": -1, "−": -1, "true": 1, "false": 0}


@dataclass(frozen=True)
class FiniteClass:
    points: tuple[str, ...]  # their names
    hypotheses: frozenset[int]  # bit i is set where point i is positive

    @cached_property
    def shattered(self) -> tuple[int, ...]:
        """A largest shattered set, as places in `points`, counted from 0."""
        rows = list(self.hypotheses)
        columns = self._telling
        masks = [sum(1 << r for r, row in enumerate(rows) if row >> point & 1) for point in columns]
        best: tuple[int, ...] = ()
        work = 0

        def extend(chosen: tuple[int, ...], cells: list[int]) -> None:
            """Each cell holds the hypotheses with one pattern on the chosen points. A new point must split them all."""
            nonlocal best, work
            best = max(best, chosen, key=len)
            room = min(cell.bit_count() for cell in cells).bit_length() - 1
            for column in range(chosen[-1] + 1 if chosen else 0, len(masks)):
                if len(chosen) + min(room, len(masks) - column) <= len(best):
                    return
                if (work := work + len(cells) * (2 + len(rows) // 256)) > SUBSET_WORK:
                    raise LimitError(f"the VC dimension is at least {len(best)}, and the search for more is too long")
                if all(0 != cell & masks[column] != cell for cell in cells):
                    extend(
                        (*chosen, column), [cell & side for cell in cells for side in (masks[column], ~masks[column])]
                    )

        extend((), [(1 << len(rows)) - 1])
        return tuple(columns[column] for column in best)

    @property
    def dvc(self) -> int:
        return len(self.shattered)

    @property
    def break_point(self) -> int:
        return self.dvc + 1

    def m(self, n: object) -> int:
        """The growth function. Points may repeat, so it is level past their number."""
        columns = self._telling
        size = min(whole(n, "N", 1), len(columns))
        if size <= self.dvc:
            return 1 << size
        ceiling = min(len(self.hypotheses), sum(comb(size, i) for i in range(self.dvc + 1)))
        best = 0
        for tried, subset in enumerate(combinations([1 << column for column in columns], size)):
            if tried * (len(self.hypotheses) + 10) > SUBSET_WORK:
                raise LimitError(f"the growth function at N = {size} is at least {best}, with too many subsets to try")
            mask = sum(subset)
            if (best := max(best, len({row & mask for row in self.hypotheses}))) == ceiling:
                break
        return best

    def growth(self, up_to: int | None = None) -> list[int]:
        """Its values from N = 1 to `up_to`, or to the number of points."""
        return [self.m(n) for n in range(1, (up_to or len(self.points)) + 1)]

    def table(self, up_to: int | None = None) -> Table:
        names = literal(", ".join(self.points[place] for place in self.shattered))
        size = f"{len(self.hypotheses)} distinct hypotheses on {len(self.points)} points"
        caption = rf"{size}: $d_{{\mathrm{{vc}}}} = {self.dvc}$"
        rows = tuple((f"${n}$", f"${count}$", f"${1 << n}$") for n, count in enumerate(self.growth(up_to), 1))
        header = ("$N$", r"$m_{\mathcal{H}}(N)$", "$2^N$")
        return Table(caption + (f", and a shattered set is {{{names}}}." if names else "."), header, rows)

    @cached_property
    def _telling(self) -> list[int]:
        """The points, less those that all hypotheses label alike or that only repeat or mirror another."""
        first = min(self.hypotheses)
        patterns: dict[tuple[int, ...], int] = {}
        for point in range(len(self.points)):
            patterns.setdefault(tuple((row ^ first) >> point & 1 for row in self.hypotheses), point)
        return [point for pattern, point in patterns.items() if any(pattern)]

    def _repr_markdown_(self) -> str:
        return self.table()._repr_markdown_()


def finite_class(table: Iterable[Iterable[object]] | str | Path) -> FiniteClass:
    """From rows of 0 and 1, or of -1 and +1, or from a CSV file of them. Points and hypotheses may be named."""
    from_file = isinstance(table, str | Path)
    numbered = read_rows(table) if isinstance(table, str | Path) else list(enumerate(map(_cells, table), 1))
    where = f"{table}, line" if from_file else "row"
    names: list[str] = []
    if numbered and not any(_label(cell) is not None for cell in numbered[0][1]) or _counts_up(numbered):
        names = numbered.pop(0)[1]
    if not numbered or not numbered[0][1]:
        raise SymvcError(f"{table if from_file else 'the table'} holds no hypotheses")
    width = len(numbered[0][1])
    named = width > 1 and (names[:1] == [""] or _are_names([cells[:1] for _, cells in numbered]))
    if names and len(names) not in (width, width - named):
        raise SymvcError(f"{where} {numbered[0][0]} has {width} cells, but the header has {len(names)}")
    hypotheses, used = set[int](), set[int | None]()
    for line, cells in numbered:
        if len(cells) != width:
            raise SymvcError(f"{where} {line} has {len(cells)} cells, but the first hypothesis has {width}")
        labels = [_label(cell) for cell in cells[named:]]
        if None in labels:
            raise SymvcError(f"{where} {line}: {cells[named + labels.index(None)]!r} is not 0, 1, -1 or +1")
        if (used := used | set(labels)) >= {0, -1}:
            raise SymvcError(f"{where} {line}: the table holds both 0 and -1; use 0 and 1, or -1 and +1")
        hypotheses.add(sum(1 << place for place, label in enumerate(labels) if label == 1))
    points = names[named - width :] or [f"x{place}" for place in range(1, width - named + 1)]
    return FiniteClass(tuple(points), frozenset(hypotheses))


def _counts_up(numbered: list[tuple[int, list[str]]]) -> bool:
    """Whether the first row numbers the points, as spreadsheets and data frames do."""
    cells = [cell for cell in numbered[0][1] if cell.isdigit()] if numbered else []
    counts = ([str(start + i) for i in range(len(cells))] for start in (0, 1))
    return "2" in cells and cells in counts


def _are_names(column: list[list[str]]) -> bool:
    """Whether each row starts with a word of its own."""
    words = {cell for cells in column for cell in cells if _label(cell) is None and any(map(str.isalpha, cell))}
    return len(words) == len(column)


def _cells(row: Iterable[object]) -> list[str]:
    return [str(cell) for cell in row]


def _label(cell: str) -> int | None:
    if found := _LABEL.fullmatch(cell):
        return int(found[2]) * (-1 if found[1] in ("-", "−") else 1)
    return _WORDS.get(cell.lower())
