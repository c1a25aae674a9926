"""Small tables read from text files."""

import csv
from pathlib import Path

from symvc.errors import SymvcError


def read_rows(path: str | Path) -> list[tuple[int, list[str]]]:
    """Each line's number and its cells, which tabs, semicolons, commas or spaces divide. "# " starts a comment."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise SymvcError(f"{path} is not UTF-8 text: save it as CSV UTF-8") from error
    except OSError as error:
        raise SymvcError(f"cannot read {path}: {error.strerror}") from error
    if "\0" in text:
        raise SymvcError(f"{path} is not UTF-8 text: save it as CSV UTF-8")
    lines = [(place, line) for place, line in enumerate(text.splitlines(), 1) if line.split()[:1] != ["#"]]
    lines = [(place, line) for place, line in lines if line.strip(' \t;,|"')]
    divider = next((mark for mark in "\t;,|" if lines and mark in lines[-1][1]), None)
    rows = []
    for place, line in lines:
        cells = next(csv.reader([line], delimiter=divider, skipinitialspace=True)) if divider else line.split()
        cells = [cell.strip() for cell in cells]
        while not cells[-1]:
            cells.pop()
        rows.append((place, cells))
    margin = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(place, cells[margin:]) for place, cells in rows]
