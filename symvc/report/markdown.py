"""Blocks as Markdown with $maths$, for the web and for Jupyter."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from symvc.report.blocks import Block, Box, Display, Grid, Heading, Items, Line, Listing, Paragraph, Picture, Target
from symvc.report.prose import leaves, spans, tex_maths, tex_text


@dataclass(frozen=True)
class MarkdownWriter:
    targets: Mapping[str, Target] = field(default_factory=dict)
    page: str = ""
    comments: bool = False  # tell `symvc check` the givens of each display

    def write(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def prose(self, prose: str) -> str:
        return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)](?!\S))", r"\1\\\2", self._spans(" ".join(prose.split())))

    def _spans(self, prose: str) -> str:
        return "".join(self._span(kind, content) for kind, content in spans(prose))

    def _span(self, kind: str, content: str) -> str:
        if kind == "maths":
            return f"${tex_maths(content)}$"
        if kind == "stress":
            return f"**{self._spans(content)}**"
        if kind == "code":
            return f"`{content}`"
        if kind == "reference":
            content = content.removesuffix("?")
            if target := self.targets.get(content):
                page = "" if target.page == self.page else quote(f"{target.page}.md")
                return f"[{target}]({page}#{target.label})"
        # Entities, because many readers take \[ and \] for the ends of a formula.
        text = re.sub(r"[\\`*_#|&$~]", r"\\\g<0>", content)
        return text.replace("<", "&lt;").replace(">", "&gt;").replace("[", "&#91;").replace("]", "&#93;")

    def _block(self, block: Block) -> str:
        match block:
            case Heading(level, text, label):
                number = f"{self.targets[label].number} " if label in self.targets else ""
                return f"{'#' * level} {self._anchor(label)}{number}{self.prose(text)}"
            case Paragraph(text, role):
                return f"> {self.prose(text)}" if role else self.prose(text)
            case Items(texts, numbered):
                return "\n".join(f"{f'{n}.' if numbered else '-'} {self.prose(t)}" for n, t in enumerate(texts, 1))
            case Display():
                return self._display(block)
            case Box():
                return self._box(block)
            case Grid(table, label):
                header, *rows = ([self._cell(cell) for cell in row] for row in (table.header, *table.rows))
                lines = (f"| {' | '.join(row)} |" for row in (header, [":-:"] * len(header), *rows))
                return "\n".join([*lines, "", self._caption(label, table.caption)]).strip()
            case Picture(name, caption, _, label):
                source = f"figures/{quote(name)}.svg" if self.page else block.address
                return f"![{name}]({source})\n\n{self._caption(label, caption)}"
            case Listing(steps):
                return "<br>\n".join("&emsp;" * 2 * depth + self._spans(text) for depth, text in steps)

    def _anchor(self, label: str) -> str:
        return f'<a id="{label}"></a>' if label in self.targets else ""

    def _caption(self, label: str, caption: str) -> str:
        name = f"{self._anchor(label)}**{self.targets[label]}.** " if label in self.targets else ""
        return name + self.prose(caption)

    def _cell(self, prose: str) -> str:
        def barless(formula: str) -> str:
            return formula.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")

        parts = spans(" ".join(prose.split()))
        return "".join(self._span(kind, barless(text) if kind == "maths" else text) for kind, text in parts)

    def _box(self, box: Box) -> str:
        if box.kind == "proof":
            head = "*Proof.*"
        else:
            title = f" ({self._spans(box.title)})" if box.title else ""
            head = f"{self._anchor(box.label)}**{self.targets.get(box.label, box.kind.capitalize())}{title}.**"
        runs_on = box.body and isinstance(box.body[0], Paragraph) and not box.body[0].role
        return head + (" " if runs_on else "\n\n") + self.write(box.body) + ("\n\n∎" if box.kind == "proof" else "")

    def _display(self, display: Display) -> str:
        first, *others = display.lines
        if others or first.left or first.reason:
            gap = r"\qquad" if display.reason_width is None else "&&"
            rows = " \\\\\n".join(self._row(line, gap) for line in _with_reasons_rejoined(display.lines))
            body = f"\\begin{{aligned}}\n{rows}\n\\end{{aligned}}"
        else:
            target = self.targets.get(first.label)
            body = tex_maths(first.right) + (rf" \tag{{{target.number}}}" if target else "")
        notes = ["".join(self._anchor(line.label) for line in display.lines)]
        notes += [f"<!-- {directive} -->" for directive in directives(display) if self.comments]
        return "\n\n".join([*filter(None, notes), f"$$\n{body}\n$$"])

    def _row(self, line: Line, gap: str) -> str:
        reason = "".join(map(self._reason, leaves(line.reason)))
        reason = rf"\color{{red}}{{{reason}}}" if line.wrong and reason else reason
        number = rf"\text{{{self.targets[line.label]}}}" if line.label in self.targets else ""
        reason = f" {gap} {reason}" if reason or gap == "&&" else ""
        cells = f"{tex_maths(line.left)} &{tex_maths(line.right)}{reason} && {number}"
        return re.sub(r"(?: +&&)* *$", "", cells).strip()

    def _reason(self, span: tuple[str, str]) -> str:
        kind, content = span
        if kind == "maths":
            return f"{{{tex_maths(content)}}}"
        if kind == "reference":
            content = str(self.targets.get(label := content.removesuffix("?"), label))
        words = tex_text(content).replace("\n", " ")
        return rf"\text{{{words}}}"


def _with_reasons_rejoined(lines: Iterable[Line]) -> list[Line]:
    """A page can scroll, and a row of words alone would be taken for a side of the next step."""
    kept: list[Line] = []
    for line in lines:
        if line.right or not kept:
            kept.append(line)
        else:
            kept[-1] = replace(kept[-1], reason=f"{kept[-1].reason} {line.reason}".strip())
    return kept


def directives(display: Display) -> list[str]:
    """The comments that let `symvc check` read a display as it was checked."""
    return ["symvc: skip"] if display.axiom else [f"symvc: given {tex_maths(given)}" for given in display.given]


def markdown(blocks: Iterable[Block]) -> str:
    return MarkdownWriter().write(blocks)
