"""What every format is reduced to."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[A-Za-z]+|\s+|#[1-9]|\$\$|.", re.DOTALL)
_DIRECTIVE = re.compile(r"[%\s]*symvc:\s*(\S*)\s*(.*?)\s*", re.DOTALL)
_EXCERPT = 100  # characters of a long line that are kept on each side of a place


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    column: int
    cell: int | None = None  # of a notebook, from 1
    excerpt: str = ""
    caret: int = 0  # where the column falls in the excerpt

    def __str__(self) -> str:
        cell = "" if self.cell is None else f":cell {self.cell}"
        return f"{self.file}{cell}:{self.line}:{self.column}"


@dataclass(eq=False)
class Source:
    file: str
    text: str
    cell: int | None = None

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text)), len(self.text) + 1]

    def place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset)
        start, end = self._starts[line - 1], self._starts[line] - 1
        first = max(start, offset - _EXCERPT)
        excerpt = self.text[first : min(end, offset + _EXCERPT)]
        return Place(self.file, line, offset - start + 1, self.cell, excerpt, offset - first)


class Token(NamedTuple):
    """A command, a run of letters or of spaces, or one character. What a macro expands to has the macro's place."""

    text: str
    source: Source
    offset: int

    @property
    def place(self) -> Place:
        return self.source.place(self.offset)

    def respelled(self, text: str) -> "Token":
        return Token(text, self.source, self.offset)


@dataclass(frozen=True)
class Maths:
    tokens: list[Token]
    displayed: bool
    fault: str = ""  # why it cannot be read


@dataclass(frozen=True)
class Heading:
    level: int  # a smaller number is a larger part
    title: str = ""


@dataclass(frozen=True)
class Environment:
    name: str
    opens: bool


@dataclass(frozen=True)
class Directive:
    """A comment addressed to symvc, such as `symvc: given x > 0`."""

    word: str
    argument: list[Token]
    place: Place


@dataclass(frozen=True)
class Notice:
    """Something that was left out, such as a missing file."""

    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


Passage = str | Maths | Heading | Environment | Directive | Notice

DISPLAYS = frozenset(
    name + star
    for name in ("equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath", "dmath")
    + ("IEEEeqnarray", "xalignat", "empheq", "aligned", "split", "gathered")
    for star in ("", "*")
)


def tokens_of(source: Source, start: int = 0, end: int | None = None, text: str | None = None) -> Iterator[Token]:
    """`text` stands in for the source's own, with what is to be skipped blanked out."""
    text = source.text if text is None else text
    for found in _TOKEN.finditer(text, start, len(text) if end is None else end):
        yield Token(found[0], source, found.start())


def spelled(tokens: Iterable[Token]) -> str:
    """The tokens as text, with a space wherever a command would run into the letters after it."""
    parts, after_command = [], False
    for text, _, _ in tokens:
        if after_command and text[:1].isalpha():
            parts.append(" ")
        parts.append(" " if text.isspace() else text)
        after_command = text[:1] == "\\" and text[-1].isalpha()
    return "".join(parts).strip()


def directive(source: Source, start: int, end: int) -> Directive | None:
    """The directive in the comment between these offsets, if it is one."""
    if not (found := _DIRECTIVE.fullmatch(source.text, start, end)):
        return None
    return Directive(found[1], list(tokens_of(source, *found.span(2))), source.place(found.start(1)))


def blank(text: str, filler: str = " ") -> str:
    """As many characters and lines, with nothing in them."""
    return "\n".join(filler * len(line) for line in text.split("\n"))
