"""The blocks for each kind of thing that an author can put on a page."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Protocol, runtime_checkable

from symvc.errors import SymvcError
from symvc.publish.tex_prose import maths
from symvc.report import compose
from symvc.report.blocks import Block, Display, Grid, Paragraph, Picture
from symvc.report.figure import Figure
from symvc.report.outcome import Outcome
from symvc.report.records import Chain, Part, ProofPiece, Result
from symvc.report.table import Table


@runtime_checkable
class Worked(Protocol):
    """A solution. Naming its class here would make every build import the solver."""

    def steps(self) -> object: ...

    def _repr_markdown_(self) -> str: ...


def record_of(thing: object) -> object:
    """The plain data of a Derivation, a lemma or a calculator's answer; anything else stands for itself."""
    home = type(thing).__module__
    if home.startswith("symvc.theory.") and hasattr(thing, "table"):
        return thing.table()
    return getattr(thing, "record", thing) if home.startswith("symvc.") else thing


def is_displayable(record: object) -> bool:
    return isinstance(record, Result | Chain | Table | Figure | Worked) and not isinstance(record, type)


def blocks_of(thing: object, label: str = "") -> list[Block]:
    match record_of(thing):
        case Result() as result:
            return compose.result_blocks(result, "theorem" if result.title else "lemma")
        case Chain() as chain:
            ends = chain.start + "".join(step.right for step in chain.steps[-1:])
            return compose.chain_blocks(chain, label or content_label("chain", ends))
        case Outcome() as outcome:
            return compose.outcome_blocks(outcome, label)
        case Table() as table:
            return [Grid(table, label or content_label("table", table.caption))]
        case Worked() as solution:
            blocks = compose.paragraphs(solution._repr_markdown_())
            blocks[-1:] = [replace(b, role="standing") if isinstance(b, Paragraph) else b for b in blocks[-1:]]
            *_, (last, answer) = ((i, block) for i, block in enumerate(blocks) if isinstance(block, Display))
            return [*blocks[:last], compose.formula(answer.lines[0].right, label), *blocks[last + 1 :]]
        case Figure(name, caption) as figure:
            if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
                raise SymvcError(f"the figure's name '{name}' may hold only letters, digits, - and _")
            return [Picture(name, caption, {kind: figure.render(kind) for kind in ("pdf", "svg")}, label or name)]
    if hasattr(thing, "free_symbols"):
        return [compose.formula(latex_of(thing), label)]
    raise SymvcError(
        f"cannot typeset a {type(thing).__name__}: expected a derivation, a result, a verdict, a solution, "
        "a table, a figure or a SymPy expression"
    )


def content_label(noun: str, content: str) -> str:
    """A label that stays the same when things are added before it."""
    return f"{noun}-{hashlib.sha256(content.encode()).hexdigest()[:6]}"


def latex_of(formula: object) -> str:
    """LaTeX stays as it was typed, and a SymPy expression is printed."""
    if isinstance(formula, str):
        return formula
    from symvc.latex.printer import latex
    from symvc.latex.reader import as_formula

    return latex(as_formula(formula))


def chains(pieces: tuple[ProofPiece, ...]) -> Iterator[Chain]:
    for piece in pieces:
        if isinstance(piece, Part):
            yield from chains(piece.body)
        elif isinstance(piece, Chain):
            yield piece


def number_latex(number: object) -> str:
    """A number, or the value of a solution, with every digit that it has."""
    value = getattr(number, "value", number)
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool) and Decimal(value).is_finite():
        digits, _, exponent = str(Decimal(str(value) if isinstance(value, float) else value)).partition("E")
        return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
    if isinstance(value, str) or hasattr(value, "free_symbols"):
        return maths(latex_of(value))
    raise SymvcError(f"expected a number or a solution, not {number!r}")


def macros(numbers: Mapping[str, object]) -> str:
    for name in numbers:
        if not re.fullmatch(r"[A-Za-z]+", name):
            raise SymvcError(f"TeX cannot name a macro '{name}': use letters only, as in SampleSize")
    return "".join(rf"\newcommand{{\{name}}}{{\ensuremath{{{number_latex(n)}}}}}" "\n" for name, n in numbers.items())
