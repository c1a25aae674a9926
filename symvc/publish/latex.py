"""Pages as LaTeX: fragments that need only the AMS packages, and a whole document."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from symvc.publish.breaking import REASON_SCALE
from symvc.publish.pages import Numbered
from symvc.publish.tables import table_latex
from symvc.publish.tex_prose import maths, tex_prose, text
from symvc.publish.unicode import has_chinese
from symvc.publish.widths import prose_width
from symvc.report.blocks import (
    Block,
    Box,
    Display,
    Grid,
    Heading,
    Items,
    Line,
    Listing,
    Paragraph,
    Picture,
    Target,
    walk,
)
from symvc.report.markdown import directives

_NOTES_WIDTH = 38.9  # ems, for the 15 cm of the preamble
_ROWS_KEPT_TOGETHER = 4
_SLANTED = ("theorem", "lemma", "proposition", "corollary")
_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[textwidth=15cm,vmargin=2.8cm]{geometry}
\usepackage{amsmath,amssymb,amsthm,graphicx,xcolor,iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\pdftrailerid{}\fi
\usepackage[section]{placeins}
\usepackage{parskip}
\usepackage[colorlinks,allcolors=blue!45!black,bookmarks=false]{hyperref}
\numberwithin{equation}{section}
\numberwithin{table}{section}
\numberwithin{figure}{section}
\allowdisplaybreaks
\clubpenalty=10000 \widowpenalty=10000
\emergencystretch=4em
\renewcommand{\floatpagefraction}{0.85}
\newtheorem{theorem}{Theorem}[section]"""
# Figures are found beside the fragment, wherever the paper inputs it from.
_FOLDER = r"\edef\symvcfolder{\ifdefined\CurrentFilePath\ifx\CurrentFilePath\empty\else\CurrentFilePath/\fi\fi}"
_NO_NUMBER = r"\notag"
_NO_OVERLAYS = r"\ifdefined\uncover\else\def\uncover<#1>#2{#2}\fi"


def fragment(part: Numbered, width: float, *, slides: bool = False) -> str:
    blocks = part.fitted(width)[0 if part.page.headed else 1 :]
    writer = _Writer(part.targets, width, only_page=part.page.name, slides=slides)
    lines = [rf"\ifdefined\{kind}\else{_new_theorem(kind)}\fi" for kind in _kinds(blocks)]
    lines += [r"\begingroup\allowdisplaybreaks\emergencystretch=4em"]
    lines += [_FOLDER] if any(isinstance(block, Picture) for block in walk(blocks)) else []
    lines += [_NO_OVERLAYS] if slides else []
    return "\n".join([*lines, writer.write(blocks), r"\par\endgroup", ""])


def document(parts: Sequence[Numbered], title: str, author: str) -> str:
    kinds = _kinds(block for part in parts for block in part.page.blocks)
    lines = [_PREAMBLE, *(_new_theorem(kind, "[theorem]") for kind in kinds if kind != "theorem")]
    body = [rf"\title{{{tex_prose(title)}}}", rf"\author{{{tex_prose(author)}}}", r"\date{}", r"\begin{document}"]
    body += [r"\maketitle", r"\tableofcontents"] if len(parts) > 2 else [r"\maketitle"]
    for part in parts:
        opening = "\n\\appendix\n" if part.page.appendix else "\n"
        body.append(opening + _Writer(part.targets, _NOTES_WIDTH).write(part.fitted(_NOTES_WIDTH)))
    if has_chinese("".join(body)):
        lines.append(r"\usepackage[scheme=plain,fontset=fandol]{ctex} % Chinese: compile with xelatex")
    return "\n".join([*lines, *body, r"\end{document}", ""])


def _kinds(blocks: Iterable[Block]) -> list[str]:
    return sorted({block.kind for block in walk(blocks) if isinstance(block, Box)} - {"proof"})


def _is_short_statement(body: Sequence[Block]) -> bool:
    """Such a box stays on one page with the standing that ends it."""
    rows = sum(len(block.lines) for block in body if isinstance(block, Display))
    return any(isinstance(block, Paragraph) and block.role for block in body[-1:]) and rows <= _ROWS_KEPT_TOGETHER


def _new_theorem(kind: str, counter: str = "") -> str:
    new = rf"\newtheorem{{{kind}}}{counter}{{{kind.capitalize()}}}"
    return new if kind in _SLANTED else rf"{{\theoremstyle{{definition}}{new}}}"


@dataclass
class _Writer:
    targets: Mapping[str, Target]
    width: float
    only_page: str | None = None  # in a fragment, which cannot count on the labels of other pages
    slides: bool = False
    _overlays: int = 0

    def write(self, blocks: Iterable[Block]) -> str:
        written, before = "", None
        for block in blocks:
            # A blank line before a display would add an empty line above it, and one after it would indent the text.
            joined = isinstance(block, Display) or (isinstance(before, Display) and isinstance(block, Paragraph))
            written += ("" if before is None else "\n" if joined else "\n\n") + self._block(block)
            before = block
        return written

    def _prose(self, prose: str) -> str:
        return tex_prose(prose, self._refer)

    def _refer(self, label: str) -> str:
        target = self.targets.get(label)
        if target is None:
            return text(label)
        if self.only_page not in (None, target.page):
            return tex_prose(target.title) or text(label)
        return rf"{target.noun}~\ref{{{target.label}}}" if target.noun else rf"\eqref{{{target.label}}}"

    def _label(self, label: str) -> str:
        return rf"\label{{{self.targets[label].label}}}" if label else ""

    def _block(self, block: Block) -> str:
        match block:
            case Heading(level, title, label):
                return rf"\{'sub' * (level - 1)}section{{{self._prose(title)}}}{self._label(label)}"
            case Paragraph(prose, role):
                return (
                    rf"\noindent{{\normalfont\footnotesize {self._prose(prose)}\par}}" if role else self._prose(prose)
                )
            case Items(texts, numbered):
                items = [rf"\item {self._prose(item)}" for item in texts]
                return _environment("enumerate" if numbered else "itemize", *items)
            case Display():
                return "\n".join([*(f"% {directive}" for directive in directives(block)), self._display(block)])
            case Box(kind, title, body, label):
                head = (f"[{{{self._prose(title)}}}]" if title else "") + self._label(label)
                runs_on = body and isinstance(body[0], Paragraph | Display)
                head += r"\samepage" * _is_short_statement(body)
                return _environment(kind, ("" if runs_on else "\\leavevmode\n") + self.write(body), head=head)
            case Grid(table, label):
                return table_latex(table, self.width, label and self.targets[label].label, self._prose)
            case Picture(name, caption, _, label):
                folder = "" if self.only_page is None else r"\symvcfolder "
                share = "0.8" if self.width > 30 else ""
                graphic = rf"\centering\includegraphics[width={share}\linewidth]{{{folder}figures/{name}.pdf}}"
                caption = rf"\caption{{{self._prose(caption)}}}{self._label(label)}"
                return _environment("figure", graphic, caption, head="[!htbp]")
            case Listing(steps):
                lines = [rf"\hangindent={1.5 * n + 3}em\hspace*{{{1.5 * n}em}}{self._prose(s)}" for n, s in steps]
                return (
                    "\\par\\nopagebreak\n".join(["", r"\smallskip{\normalfont\raggedright\parskip=0pt", *lines])
                    + r"\par}"
                )

    def _display(self, display: Display) -> str:
        first, *others = display.lines
        if not (others or first.left or first.reason):
            if first.label:
                return _environment("equation", maths(first.right), head=self._label(first.label))
            return f"\\[\n{maths(first.right)}\n\\]"
        numbered = any(line.label for line in display.lines)
        rows = self._row(first, display.reason_width, numbered)
        for before, line in pairwise(display.lines):
            # The star keeps the lines of one step on one page, and leaves no line of a chain alone on one.
            is_bound = line.step == before.step or before is first or line is others[-1]
            rows += r" \\*" if is_bound else r" \\"
            rows += "\n" + self._row(line, display.reason_width, numbered)
        self._overlays += display.lines[-1].step
        return _environment("align" if numbered else "align*", rows)

    def _row(self, line: Line, reason_width: float | None, numbered: bool) -> str:
        def shown(content: str) -> str:
            hidden = self.slides and line.step and content
            return rf"\uncover<{self._overlays + line.step}->{{{{}}{content}}}" if hidden else content

        left = maths(line.left)
        row = f"{'{}' if left.startswith(('[', '*')) else ''}{left} &{shown(maths(line.right))}".lstrip()
        if line.reason:
            reason = rf"\footnotesize {self._prose(line.reason)}"
            if not line.right:
                return rf"{row} \tag*{{{shown(reason)}}}"
            if reason_width is None:
                row += " " + shown(rf"\qquad\text{{{reason}}}")
            elif REASON_SCALE * prose_width(line.reason) > reason_width > 0:
                row += " && " + shown(rf"\text{{\parbox{{{reason_width:.1f}em}}{{\raggedright{reason}}}}}")
            else:
                row += " && " + shown(rf"\text{{{reason}}}")
        return f"{row} {self._label(line.label) or _NO_NUMBER}" if numbered else row


def _environment(name: str, *lines: str, head: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{head}", *lines, rf"\end{{{name}}}"])
