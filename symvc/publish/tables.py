"""Tables as LaTeX that fits the line and the page, with no package."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from symvc.publish.breaking import SAFETY, wrap
from symvc.publish.layout import Layout
from symvc.publish.tex_prose import tex_prose
from symvc.publish.widths import prose_width
from symvc.report.prose import leaves
from symvc.report.table import Table

_PADDING = 1.25  # ems between two columns
_SLACK = 0.3  # ems added to a wrapped column
_LINES_PER_PAGE = 29
_SIZES = {"": 1.0, r"\small": 0.93, r"\footnotesize": 0.86}


def table_latex(
    table: Table, width: float = Layout().width, label: str = "", prose: Callable[[str], str] = tex_prose
) -> str:
    """A `table` float. What is too wide is wrapped, set smaller, then cut in parts; what is too long runs on."""
    columns = list(zip(table.header, *table.rows, strict=True))
    wordy = [any(map(_is_words, column[1:])) for column in columns]
    natural = [max(map(prose_width, column)) for column in columns]
    room = width * SAFETY
    widths = _narrowed(columns, natural, room)
    size = next((name for name, scale in _SIZES.items() if _span(widths, scale) <= room), r"\footnotesize")
    specs = [
        rf"p{{{new + _SLACK:.1f}em}}" if new < old else "l" if words else "c"
        for old, new, words in zip(natural, widths, wordy, strict=True)
    ]

    def row(cells: Sequence[str], chosen: list[int]) -> str:
        ragged = r"\raggedright "
        line = " & ".join((ragged if specs[i][0] == "p" else "") + prose(cells[i]) for i in chosen)
        end = r"\tabularnewline" if specs[chosen[-1]][0] == "p" else r"\\"
        return f"{'{}' if line.startswith('*') else ''}{line} {end}"

    floats: list[str] = []
    for chosen in _column_groups(widths, room, _SIZES[size]):
        for rows in _pages(table.rows, {i: widths[i] for i in chosen if widths[i] < natural[i]}):
            lines = [r"\begin{table}[!htbp]", rf"\centering{size}\renewcommand{{\arraystretch}}{{1.2}}"]
            lines += [rf"\begin{{tabular}}{{{''.join(specs[i] for i in chosen)}}}", r"\hline"]
            lines += [row(table.header, chosen), r"\hline"]
            lines += [row(cells, chosen) for cells in rows]
            lines += [r"\hline", r"\end{tabular}"]
            if floats:
                lines.append(r"\par\smallskip(continued)")
            elif table.caption or label:
                lines.append(rf"\caption{{{prose(table.caption)}}}" + (rf"\label{{{label}}}" if label else ""))
            floats.append("\n".join([*lines, r"\end{table}"]))
    return "\n".join(floats)


def _is_words(cell: str) -> bool:
    return sum(char.isalpha() for kind, content in leaves(cell) if kind == "text" for char in content) > 3


def _span(widths: Sequence[float], scale: float) -> float:
    return sum(widths) * scale + _PADDING * len(widths)


def _narrowed(columns: list[tuple[str, ...]], natural: list[float], room: float) -> list[float]:
    """The columns' widths after wrapping those in which it adds the fewest lines, none below its longest word."""
    widths = list(natural)
    if _span(widths, 1.0) <= room:
        return widths
    cells = [list(map(prose_width, column)) for column in columns]
    words = [[prose_width(word) for cell in column for word in wrap(cell, 0)] for column in columns]
    least = [max([4.0, *sizes]) * 1.08 for sizes in words]
    while _span(widths, 1.0) + _SLACK * len(widths) > room:
        trials = {i: 0.95 * now for i, now in enumerate(widths) if 0.95 * now >= least[i]}
        if not trials:
            break
        best = min(trials, key=lambda i: sum(size for size in cells[i] if size > trials[i]) / trials[i] ** 2)
        widths[best] = trials[best]
    return widths


def _pages(rows: Sequence[tuple[str, ...]], wrapped: Mapping[int, float]) -> Iterator[list[tuple[str, ...]]]:
    page: list[tuple[str, ...]] = []
    used = 0
    for row in rows:
        lines = max([1, *(len(wrap(row[i], width)) for i, width in wrapped.items())])
        if page and used + lines > _LINES_PER_PAGE:
            yield page
            page, used = [], 0
        page.append(row)
        used += lines
    yield page


def _column_groups(widths: list[float], room: float, scale: float) -> Iterator[list[int]]:
    """Runs of columns that fit side by side, each led by the first column."""
    group = [0]
    for index in range(1, len(widths)):
        if len(group) > 1 and _span([widths[i] for i in (*group, index)], scale) > room:
            yield group
            group = [0]
        group.append(index)
    yield group
