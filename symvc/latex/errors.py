"""What the reader raises. Each error knows its place in the text."""

from typing import Any

from symvc.errors import SymvcError
from symvc.terms.written import Formula

_EXCERPT = 40  # characters shown on each side of the place


class ReadError(SymvcError):
    """A formula that was not understood. `position` counts characters from 0, and `reason` is one line."""

    def __init__(self, reason: str, text: str, position: int) -> None:
        self.reason, self.text, self.position = reason, text, position
        start = max(0, position - _EXCERPT)
        excerpt = "".join(c if c.isprintable() else " " for c in text[start : position + _EXCERPT])
        super().__init__(f"{reason} (at character {position + 1})\n  {excerpt}\n  {' ' * (position - start)}^")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.reason, self.text, self.position)


class NotationError(ReadError):
    """Well-formed LaTeX to which symvc gives no meaning. In a document, its term becomes opaque."""


class AmbiguityError(ReadError):
    """A formula that can be read in two ways, which are its `readings`."""

    def __init__(self, reason: str, text: str, position: int, readings: tuple[Formula, ...]) -> None:
        super().__init__(reason, text, position)
        self.readings = readings

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.reason, self.text, self.position, self.readings)
