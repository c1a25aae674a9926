"""Tables as aligned text for a terminal, and as CSV."""

import csv
import io
import re
from collections.abc import Iterator

from symvc.report.prose import leaves
from symvc.report.table import Table

_NUMBER = re.compile(r"[-+]?[\d.]+(e-?\d+)?")
_PLAINER = (
    (r"^(-?)10\^\{(-?\d+)\}$", r"\g<1>1e\2"),
    (r" \\times 10\^\{(-?\d+)\}", r"e\1"),
    (r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2"),
    (r"\\(?:mathrm|mathcal)\{(\w+)\}", r"\1"),
    (r"([_^])\{(\w+)\}", r"\1\2"),
    (r"\\binom\{([^{}]*)\}\{([^{}]*)\}", r"C(\1, \2)"),
    (r"\\(?:left|right)(?![a-z])", ""),
    (r"(\d)\\(?=[a-z])", r"\1 \\"),
    (r"\\(epsilon|delta|mu|nu|sum|exp|ln)(?![a-z])", r"\1"),
    (r"\\le(?![a-z])", "<="),
    (r"\\infty", "infinite"),
    (r"\\ast", "*"),
    (r"\\emptyset", "nothing"),
)


def plain_text(prose: str) -> str:
    """Numbers as a program reads them, and symbols by name. What has no plainer spelling stays LaTeX."""
    parts = []
    for kind, content in leaves(prose):
        for pattern, plainer in _PLAINER if kind == "maths" and not _NUMBER.fullmatch(content) else ():
            content = re.sub(pattern, plainer, content)
        parts.append(content)
    return "".join(parts)


def table_text(table: Table) -> str:
    rows = list(_plain_rows(table))
    columns = list(zip(*rows, strict=True))
    layout = [
        (str.rjust if all(_NUMBER.fullmatch(cell) or cell == "none" for cell in column[1:]) else str.ljust)
        for column in columns
    ]
    widths = [max(map(len, column)) for column in columns]
    rows.insert(1, ["-" * width for width in widths])
    lines = ("  ".join(fit(cell, w) for fit, cell, w in zip(layout, row, widths, strict=True)).rstrip() for row in rows)
    return "\n".join([*lines, "", plain_text(table.caption)]) + "\n"


def table_csv(table: Table) -> str:
    """A spreadsheet would run text that starts like a formula, so such text gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if re.match(r"\s*[-+=@]", cell) and not _NUMBER.fullmatch(cell) else cell for cell in row]
        for row in _plain_rows(table)
    )
    return out.getvalue()


def _plain_rows(table: Table) -> Iterator[list[str]]:
    return ([plain_text(cell) for cell in row] for row in (table.header, *table.rows))
