"""Pages of blocks, with their labels made unique and their numbers counted."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import chain, count

from symvc.errors import SymvcError
from symvc.publish.breaking import fit
from symvc.publish.layout import Layout
from symvc.publish.notation import Notation
from symvc.report.blocks import Block, Box, Display, Grid, Heading, Picture, Target, map_blocks, map_content
from symvc.report.prose import leaves


@dataclass(frozen=True)
class Page:
    name: str  # the stem of its files
    title: str
    blocks: tuple[Block, ...]
    headed: bool = True  # whether its LaTeX fragment opens a section
    appendix: bool = False
    generic: tuple[Block, ...] = ()  # further blocks, whose letters are no part of the notation


@dataclass(frozen=True)
class Numbered:
    """A page that starts with its heading, and what each of the author's labels means on it."""

    page: Page
    targets: dict[str, Target]

    def fitted(self, width: float) -> tuple[Block, ...]:
        return map_blocks(self.page.blocks, lambda block: fit(block, width) if isinstance(block, Display) else block)


def number(pages: Sequence[Page], layout: Layout) -> list[Numbered]:
    contents = Notation(layout.notation).apply((Heading(1, page.title, page.name), *page.blocks) for page in pages)
    taken: set[str] = set()
    own: list[Numbered] = []
    for index, (page, blocks) in enumerate(zip(pages, contents, strict=True), 1):
        counter = _Counter(page.name, "A" if page.appendix else str(index), layout.prefix, taken)
        # The heading is counted last, so that a result that is named like its file keeps that label.
        body = map_blocks((*blocks[1:], *page.generic), counter.counted)
        page = replace(page, blocks=(counter.counted(blocks[0]), *body), generic=())
        own.append(Numbered(page, counter.chain_ends | counter.targets))
    everywhere = {label: target for part in reversed(own) for label, target in part.targets.items()}
    numbered = [Numbered(part.page, everywhere | part.targets) for part in own]
    for part in numbered:
        _check_references(part)
    return numbered


class _Counter:
    def __init__(self, page: str, chapter: str, prefix: str, taken: set[str]) -> None:
        self._page, self._chapter, self._prefix, self._taken = page, chapter, prefix, taken
        self._counts: Counter[str] = Counter()
        self.targets: dict[str, Target] = {}
        self.chain_ends: dict[str, Target] = {}  # a chain's own label stands for its last step

    def counted(self, block: Block) -> Block:
        match block:
            case Heading(1, text, label):
                noun = "Appendix" if self._chapter == "A" else "Section"
                return replace(block, label=self._name(label, noun, self._chapter, text))
            case Heading(_, text, label):
                return replace(block, label=self._next(label, "Section", "section", text))
            case Box(kind, title, _, label) if label:
                return replace(block, label=self._next(label, kind.capitalize(), "box", title))
            case Grid(_, label) if label:
                return replace(block, label=self._next(label, "Table", "table"))
            case Picture(label=label):
                return replace(block, label=self._next(label, "Figure", "figure"))
            case Display(lines):
                lines = tuple(replace(x, label=x.label and self._next(x.label, "", "equation")) for x in lines)
                self.chain_ends |= {
                    x.label.rpartition(":")[0]: self.targets[x.label] for x in lines if x.step and x.label
                }
                return replace(block, lines=lines)
        return block

    def _next(self, label: str, noun: str, series: str, title: str = "") -> str:
        self._counts[series] += 1
        return self._name(label, noun, f"{self._chapter}.{self._counts[series]}", title)

    def _name(self, label: str, noun: str, number: str, title: str) -> str:
        """The block's key in `targets`: its label, with a suffix if this page has used that already."""
        key = _unused(label, self.targets.keys())
        ascii_label = re.sub(r"[^A-Za-z0-9:._-]", lambda c: "-" if c[0].isascii() else f"u{ord(c[0]):x}", key)
        written = _unused(self._prefix + ascii_label, self._taken)
        self._taken.add(written)
        self.targets[key] = Target(noun, number, written, self._page, title)
        return key


def _unused(label: str, taken: Container[str]) -> str:
    return next(name for name in chain([label], (f"{label}-{n}" for n in count(2))) if name not in taken)


def _check_references(part: Numbered) -> None:
    def check(prose: str) -> str:
        for kind, label in leaves(prose):
            if kind == "reference" and not label.endswith("?") and label not in part.targets:
                near = "".join(f"; did you mean [[{name}]]?" for name in get_close_matches(label, part.targets, 1))
                raise SymvcError(f"{part.page.name}: nothing is labelled [[{label}]]{near}")
        return prose

    map_content(part.page.blocks, prose=check)
