"""A table as plain data, for the terminal, the notes and spreadsheets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """Caption, header and cells are text, in which maths stands between dollar signs and `\\$` is a dollar."""

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def __post_init__(self) -> None:
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError("every row of a table needs as many cells as its header")

    def _repr_markdown_(self) -> str:
        lines = (self.header, ("---",) * len(self.header), *self.rows)
        body = "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)
        return f"{body}\n\n{self.caption}"
