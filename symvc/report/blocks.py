"""A page as a sequence of blocks, which each format knows how to write. Text is prose, and formulas are LaTeX."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from symvc.report.prose import map_maths
from symvc.report.table import Table


@dataclass(frozen=True)
class Heading:
    level: int  # 1 for a chapter
    text: str
    label: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: str = ""  # "standing" for how far a result is checked, "fault" for a step that did not pass


@dataclass(frozen=True)
class Items:
    texts: tuple[str, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Line:
    """A line of a display. Lines align where `right` begins, and one with a label is numbered."""

    left: str
    right: str
    reason: str = ""
    label: str = ""
    step: int = 0  # which step of its chain, from 1
    wrong: bool = False


@dataclass(frozen=True)
class Display:
    lines: tuple[Line, ...]
    given: tuple[str, ...] = ()
    # Reasons stand in a column of this many ems; if it is None, each follows its formula.
    reason_width: float | None = 0.0
    axiom: bool = False  # and so no step for `symvc check` to judge


@dataclass(frozen=True)
class Box:
    kind: str  # theorem, lemma, definition, proof, ...
    title: str
    body: tuple["Block", ...]
    label: str = ""


@dataclass(frozen=True)
class Grid:
    table: Table
    label: str = ""


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    files: dict[str, bytes] = field(repr=False)  # by suffix
    label: str = ""

    @property
    def address(self) -> str:
        """A URL that holds the picture itself."""
        return f"data:image/svg+xml;base64,{b64encode(self.files['svg']).decode()}"


@dataclass(frozen=True)
class Listing:
    lines: tuple[tuple[int, str], ...]  # (depth, prose)


Block = Heading | Paragraph | Items | Display | Box | Grid | Picture | Listing


@dataclass(frozen=True)
class Target:
    """What a label names: "Theorem" and "2.1", the page that it is on, and what to call it away from that page."""

    noun: str
    number: str
    label: str
    page: str = ""
    title: str = ""

    def __str__(self) -> str:
        return f"{self.noun} {self.number}" if self.noun else f"({self.number})"


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Box):
            yield from walk(block.body)


def map_blocks(blocks: Iterable[Block], change: Callable[[Block], Block]) -> tuple[Block, ...]:
    """`change` applied to every block, in reading order."""
    changed = map(change, blocks)
    return tuple(replace(b, body=map_blocks(b.body, change)) if isinstance(b, Box) else b for b in changed)


def map_content(
    blocks: Iterable[Block], *, prose: Callable[[str], str] = str, maths: Callable[[str], str] = str
) -> tuple[Block, ...]:
    """`prose` applied to all text, and `maths` to every formula, those within text included."""

    def text(old: str) -> str:
        return map_maths(prose(old), maths)

    def change(block: Block) -> Block:
        match block:
            case Heading() | Paragraph():
                return replace(block, text=text(block.text))
            case Items():
                return replace(block, texts=tuple(map(text, block.texts)))
            case Display():
                lines = (
                    replace(x, left=maths(x.left), right=maths(x.right), reason=text(x.reason)) for x in block.lines
                )
                return replace(block, lines=tuple(lines), given=tuple(map(maths, block.given)))
            case Box():
                return replace(block, title=text(block.title))
            case Grid(table):
                header, *rows = (tuple(map(text, row)) for row in (table.header, *table.rows))
                return replace(block, table=Table(text(table.caption), header, tuple(rows)))
            case Picture():
                return replace(block, caption=text(block.caption))
            case Listing(steps):
                return Listing(tuple((depth, text(step)) for depth, step in steps))

    return map_blocks(blocks, change)
