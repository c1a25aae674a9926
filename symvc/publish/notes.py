"""The author's document: one chapter of the notes, written top to bottom in a derivation file."""

import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self

from symvc.errors import SymvcError
from symvc.publish.listing import listing
from symvc.publish.things import blocks_of, content_label, latex_of, macros, number_latex, record_of
from symvc.report import compose, journal
from symvc.report.blocks import Block, Box, Heading, Items, Paragraph
from symvc.report.markdown import markdown
from symvc.report.outcome import Outcome
from symvc.report.prose import literal
from symvc.report.records import Result
from symvc.report.table import Table


class Notes:
    """A chapter. Each method adds to its end, and all but `number` return the chapter, so that calls can be chained.

    Prose is text, except for $maths$, $$displayed maths$$, **stress**, `code` and [[label]].
    """

    def __init__(self, title: str) -> None:
        self.title = title
        self.file, _ = _caller()
        self.blocks: list[Block] = []
        self.records: list[object] = []  # all that was added, as plain data
        self.numbers: dict[str, str] = {}
        self._labels: set[str] = set()
        journal.note(self)

    def section(self, title: str, *, label: str = "") -> Self:
        return self._put([Heading(2, title, self._label(label) or _slug(title))])

    def text(self, prose: str) -> Self:
        """Paragraphs, parted by blank lines."""
        return self._put(compose.paragraphs(prose))

    def items(self, *items: str, numbered: bool = False) -> Self:
        return self._put([Items(items, numbered)] if items else [])

    def formula(self, formula: object, *, label: str = "") -> Self:
        """Display LaTeX or SymPy that has nothing to check, such as a definition. With a label it is numbered."""
        return self._put([compose.formula(latex_of(formula), self._label(label))])

    def definition(self, title: str, prose: str, *, label: str = "") -> Self:
        return self._box("definition", title, compose.paragraphs(prose), label)

    def example(self, title: str, prose: str, *, label: str = "") -> Self:
        return self._box("example", title, compose.paragraphs(prose), label)

    def remark(self, title: str, prose: str, *, label: str = "") -> Self:
        return self._box("remark", title, compose.paragraphs(prose), label)

    def exercise(self, title: str, prose: str, *, label: str = "") -> Self:
        return self._box("exercise", title, compose.paragraphs(prose), label)

    def theorem(self, result: object, *, proof: bool = True, intro: str = "") -> Self:
        """State a result, or the library's result of that name, with `intro` before its givens."""
        return self._result("theorem", result, proof, intro)

    def lemma(self, result: object, *, proof: bool = True, intro: str = "") -> Self:
        return self._result("lemma", result, proof, intro)

    def corollary(self, result: object, *, proof: bool = True, intro: str = "") -> Self:
        return self._result("corollary", result, proof, intro)

    def claim(self, claim: object, given: Sequence[object] = (), *, label: str = "") -> Self:
        """Check one claim and display it, after its givens."""
        from symvc.derive.claims import decide

        outcome = decide(claim, [given] if isinstance(given, str) else given)
        return self.add(outcome, label=label)

    def add(self, thing: object, *, label: str = "") -> Self:
        """A derivation, result, verdict, solution, table, figure or SymPy expression."""
        self._put(blocks_of(thing, self._label(label)))
        record = record_of(thing)
        self.records.append(
            Result(label, "", record, (), "", False, *_caller()) if isinstance(record, Outcome) else record
        )
        return self

    def table(
        self, caption: str, header: Iterable[object], rows: Iterable[Iterable[object]], *, label: str = ""
    ) -> Self:
        """Cells are prose, numbers or SymPy expressions."""
        head, *body = (tuple(map(_cell, row)) for row in (header, *rows))
        return self.add(Table(caption, head, tuple(body)), label=label)

    def algorithm(
        self,
        function: Callable[..., object],
        title: str = "",
        *,
        names: Mapping[str, str] | None = None,
        label: str = "",
    ) -> Self:
        """List a Python function as pseudocode. `names` gives shorter names to its identifiers."""
        return self._box("algorithm", title, [listing(function, names or {})], label)

    def number(self, name: str, value: object) -> str:
        """Export a number or a solution as the macro \\name in numbers.tex, and return it as prose for an f-string."""
        macros({name: value})
        latex = number_latex(value)
        if self.numbers.setdefault(name, latex) != latex:
            raise SymvcError(f"the number {name} is given two values")
        return f"${latex}$"

    def _repr_markdown_(self) -> str:
        return markdown([Heading(1, self.title), *self.blocks])

    def _put(self, blocks: Iterable[Block]) -> Self:
        self.blocks += blocks
        return self

    def _label(self, label: str) -> str:
        if label and not re.fullmatch(r"[^\W\d][\w:.-]*", label):
            raise SymvcError(f"the label '{label}' must start with a letter, and hold only letters, digits and : . _ -")
        if label in self._labels:
            raise SymvcError(f"the label '{label}' is used twice")
        self._labels |= {label} - {""}
        return label

    def _box(self, kind: str, title: str, body: Iterable[Block], label: str) -> Self:
        blocks = tuple(body)
        opening = "".join(block.text for block in blocks[:1] if isinstance(block, Paragraph))
        return self._put([Box(kind, title, blocks, self._label(label) or content_label(kind, title or opening))])

    def _result(self, kind: str, result: object, proof: bool, intro: str) -> Self:
        if isinstance(result, str):
            from symvc.derive import library

            result = library.result(result)
        record = record_of(result)
        if not isinstance(record, Result):
            raise SymvcError(f"a {kind} needs a lemma or the name of a library result; use add() for anything else")
        self.records.append(record)
        return self._put(compose.result_blocks(record, kind, proof=proof, intro=intro))


def _slug(title: str) -> str:
    return "sec:" + "-".join(re.findall(r"\w+", title.lower()))


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    return literal(str(value)) if isinstance(value, bool) else "" if value is None else f"${number_latex(value)}$"


def _caller() -> tuple[str, int]:
    frame = next(frame for frame, _ in traceback.walk_stack(sys._getframe()) if frame.f_code.co_filename != __file__)
    return frame.f_code.co_filename, frame.f_lineno
