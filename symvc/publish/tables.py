"""Tables as LaTeX that fits the line and the page, with no package."""

from collections.abc import Callable, Iterator, Sequence

from symvc.publish.breaking import SAFETY, wrap
from symvc.publish.layout import Layout
from symvc.publish.tex_prose import tex_prose
from symvc.publish.widths import prose_width
from symvc.report.prose import leaves
from symvc.report.table import Table

_PADDING = 1.25  # ems between two columns
_ROWS_PER_PAGE = 34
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
        rf"p{{{new + 0.3:.1f}em}}" if new < old else "l" if words else "c"
        for old, new, words in zip(natural, widths, wordy, strict=True)
    ]

    def row(cells: Sequence[str], chosen: list[int]) -> str:
        ragged = r"\raggedright "
        line = " & ".join((ragged if specs[i][0] == "p" else "") + prose(cells[i]) for i in chosen)
        end = r"\tabularnewline" if specs[chosen[-1]][0] == "p" else r"\\"
        return f"{'{}' if line.startswith('*') else ''}{line} {end}"

    floats: list[str] = []
    for chosen in _column_groups(widths, room, _SIZES[size]):
        for first in range(0, len(table.rows) or 1, _ROWS_PER_PAGE):
            lines = [r"\begin{table}[!htbp]", rf"\centering{size}\renewcommand{{\arraystretch}}{{1.2}}"]
            lines += [rf"\begin{{tabular}}{{{''.join(specs[i] for i in chosen)}}}", r"\hline"]
            lines += [row(table.header, chosen), r"\hline"]
            lines += [row(cells, chosen) for cells in table.rows[first : first + _ROWS_PER_PAGE]]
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
    """The columns' widths once the widest have been wrapped, each no further than its longest word."""
    if _span(natural, 1.0) <= room:
        return natural
    least = [max((prose_width(word) for cell in column for word in wrap(cell, 0)), default=0) for column in columns]
    cap, widths = max(natural), natural
    while cap > 4 and _span(widths, 1.0) + 0.3 * len(widths) > room:
        cap *= 0.95
        widths = [min(full, max(cap, word * 1.08)) for full, word in zip(natural, least, strict=True)]
    return widths


def _column_groups(widths: list[float], room: float, scale: float) -> Iterator[list[int]]:
    """Runs of columns that fit side by side, each led by the first column."""
    group = [0]
    for index in range(1, len(widths)):
        if len(group) > 1 and _span([widths[i] for i in (*group, index)], scale) > room:
            yield group
            group = [0]
        group.append(index)
    yield group
