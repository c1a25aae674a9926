"""One result, derivation, table, figure or set of numbers, as LaTeX for an existing paper, a slide or a sheet."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from symvc.errors import SymvcError
from symvc.publish.book import figure_files
from symvc.publish.files import sealed, write_all
from symvc.publish.findings import findings
from symvc.publish.latex import fragment
from symvc.publish.layout import Layout, chosen_layout
from symvc.publish.notes import Notes
from symvc.publish.pages import Page, number
from symvc.publish.things import blocks_of, macros, record_of
from symvc.report import compose
from symvc.report.blocks import Block, Box, Display, Line, map_blocks
from symvc.report.outcome import Outcome
from symvc.report.records import Result
from symvc.report.text import TextWriter

_BLANK = r"\underline{\qquad\qquad\qquad}"


def export(
    thing: object,
    path: str | Path | None = None,
    *,
    label: str = "",
    width: str | None = None,
    prefix: str | None = None,
    notation: Mapping[str, str] | None = None,
    proof: bool = True,
    slides: bool = False,
    blank: Collection[int] = (),
    blank_reasons: Collection[int] = (),
    force: bool = False,
) -> str:
    """LaTeX to \\input, which is also written to `path` if that is given. A dictionary of numbers becomes macros.

    `thing` may be the name of a library result. `width`, `prefix` and `notation` default to the settings. With `slides`
    the steps appear one by one. The steps numbered in `blank` and `blank_reasons`, from 1, are left to fill in, and
    the whole goes to a second file, NAME-solutions.tex. Anything that holds a refuted step is refused.
    """
    target = Path(path or "fragment.tex")
    if target.suffix != ".tex":
        raise SymvcError(f"{target}: a fragment is written to a .tex file")
    files: dict[str, str | bytes] = {}
    if isinstance(thing, Mapping):
        files[target.name] = macros(thing)
    else:
        layout = chosen_layout(width, prefix, notation)
        page = _page(thing, label, proof)
        files |= figure_files([page], ["pdf"])
        if blank or blank_reasons:
            solved = replace(layout, prefix=layout.prefix + "solution:")
            files[f"{target.stem}-solutions.tex"] = _written(page, solved, slides)
            page = replace(page, blocks=_blanked(page.blocks, blank, blank_reasons))
        files[target.name] = _written(page, layout, slides)
    if path:
        write_all(target.parent, {name: sealed(name, data, "export") for name, data in files.items()}, force=force)
    return str(files[target.name])


def outcome_latex(outcome: Outcome) -> str:
    """Any verdict as a fragment, a refuted one with its counterexample."""
    return _written(Page("fragment", "", tuple(blocks_of(outcome)), headed=False), chosen_layout(), slides=False)


def _page(thing: object, label: str, proof: bool) -> Page:
    if isinstance(thing, str):
        from symvc.derive import library

        thing = library.result(thing)
    record = record_of(thing)
    checked = (
        thing.records
        if isinstance(thing, Notes)
        else [Result("", "", record) if isinstance(record, Outcome) else record]
    )
    for finding in findings(checked, {}):
        if finding.wrong:
            raise RefutedError(finding.describe(TextWriter()))
    if isinstance(thing, Notes):
        return Page(label or "notes", thing.title, tuple(thing.blocks))
    blocks = [
        block for block in blocks_of(thing, label) if proof or not (isinstance(block, Box) and block.kind == "proof")
    ]
    return Page("fragment", "", tuple(blocks), headed=False)


class RefutedError(SymvcError):
    """What was to be exported holds a false step."""


def _written(page: Page, layout: Layout, slides: bool) -> str:
    def unnumbered(block: Block) -> Block:
        # A number would show before its step does.
        return (
            replace(block, lines=tuple(replace(x, label="") if x.step else x for x in block.lines))
            if isinstance(block, Display)
            else block
        )

    (part,) = number([page], layout)
    if slides:
        part = replace(part, page=replace(part.page, blocks=map_blocks(part.page.blocks, unnumbered)))
    return fragment(part, layout.width, slides=slides)


def _blanked(blocks: tuple[Block, ...], steps: Collection[int], reasons: Collection[int]) -> tuple[Block, ...]:
    numbers = count(1)

    def line(old: Line) -> Line:
        number = next(numbers)
        sign = old.right.partition(" ")[0]
        right = (
            f"{sign if sign in (*'=<>', *compose.SIGNS.values()) else ''} {_BLANK}" if number in steps else old.right
        )
        return replace(old, right=right, reason=f"${_BLANK}$" if number in reasons else old.reason)

    def change(block: Block) -> Block:
        is_chain = isinstance(block, Display) and block.lines[0].step
        return replace(block, lines=tuple(map(line, block.lines))) if isinstance(block, Display) and is_chain else block

    blanked = map_blocks(blocks, change)
    last = next(numbers) - 1
    if beyond := sorted({*steps, *reasons} - set(range(1, last + 1))):
        raise SymvcError(f"step {beyond[0]} cannot be left blank: there are {last} steps, counted from 1")
    return blanked
