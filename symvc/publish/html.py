"""Pages as one HTML file that needs no network and no script: formulas are MathML, and figures are embedded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files

from math_core import LatexError, LatexToMathML

from symvc.publish.pages import Numbered
from symvc.report.blocks import Block, Box, Display, Grid, Heading, Items, Line, Listing, Paragraph, Picture, Target
from symvc.report.prose import leaves, spans, tex_maths

_WIDTH = 40.0  # ems
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


@cache
def mathml(latex: str, *, display: bool = False) -> str:
    """A formula as MathML, or as its source if it holds a macro that only the author's paper defines."""
    try:
        style = r"\displaystyle " if display else ""
        return _CONVERTER.convert_with_local_state(style + tex_maths(latex), displaystyle=False)
    except LatexError:
        return f'<code class="latex">{escape(latex)}</code>'


def document(parts: Sequence[Numbered], title: str, author: str) -> str:
    top = _Writer({})
    contents = [
        f'<li><a href="#{target.label}">{target.number}&ensp;{top.prose(heading.text)}</a></li>'
        for part in parts
        if isinstance(heading := part.page.blocks[0], Heading) and (target := part.targets[heading.label])
    ]
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(''.join(content for _, content in leaves(title)))}</title>",
            f"<style>\n{files(__package__).joinpath('notes.css').read_text(encoding='utf-8')}</style>",
            f"</head>\n<body>\n<header><h1>{top.prose(title)}</h1><p>{top.prose(author)}</p></header>",
            *(["<nav><ul>", *contents, "</ul></nav>"] if len(parts) > 2 else []),
            "<main>",
            *(_Writer(part.targets).write(part.fitted(_WIDTH)) for part in parts),
            "</main>\n</body>\n</html>\n",
        ]
    )


@dataclass(frozen=True)
class _Writer:
    targets: Mapping[str, Target]

    def write(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def prose(self, prose: str) -> str:
        return "".join(self._span(kind, content) for kind, content in spans(prose))

    def _span(self, kind: str, content: str) -> str:
        if kind == "maths":
            return mathml(content)
        if kind == "stress":
            return f"<strong>{self.prose(content)}</strong>"
        if kind == "code":
            return f"<code>{escape(content)}</code>"
        if kind == "reference" and (target := self.targets.get(content := content.removesuffix("?"))):
            return f'<a href="#{target.label}">{target}</a>'
        return escape(content, quote=False)

    def _id(self, label: str) -> str:
        return f' id="{self.targets[label].label}"' if label else ""

    def _caption(self, label: str, caption: str) -> str:
        return f"<figcaption>{f'<b>{self.targets[label]}.</b> ' if label else ''}{self.prose(caption)}</figcaption>"

    def _block(self, block: Block) -> str:
        match block:
            case Heading(level, text, label):
                tag = f"h{level + 1}"
                return f"<{tag}{self._id(label)}>{self.targets[label].number}&ensp;{self.prose(text)}</{tag}>"
            case Paragraph(text, role):
                return f'<p class="{role}">{self.prose(text)}</p>' if role else f"<p>{self.prose(text)}</p>"
            case Items(texts, numbered):
                tag = "ol" if numbered else "ul"
                return "\n".join([f"<{tag}>", *(f"<li>{self.prose(text)}</li>" for text in texts), f"</{tag}>"])
            case Display(lines, _, reason_width):
                rows = "\n".join(self._row(line, reason_width is None) for line in lines)
                return f'<div class="display">\n{rows}\n</div>'
            case Box(kind, title, body, label):
                name = f"<b>{self.targets[label] if label else kind.capitalize()}</b>"
                head = f'<p class="head">{name}{f" ({self.prose(title)})" if title else ""}.</p>'
                return f'<section class="{kind}"{self._id(label)}>\n{head}\n{self.write(body)}\n</section>'
            case Grid(table, label):
                rows = "\n".join(
                    f"<tr>{''.join(f'<{tag}>{self.prose(cell)}</{tag}>' for cell in cells)}</tr>"
                    for tag, cells in [("th", table.header), *(("td", row) for row in table.rows)]
                )
                caption = self._caption(label, table.caption)
                return f"<figure{self._id(label)}><table>\n{rows}\n</table>{caption}</figure>"
            case Picture(name, caption, _, label):
                image = f'<img alt="{escape(name)}" src="{block.address}">'
                return f"<figure{self._id(label)}>\n{image}\n{self._caption(label, caption)}</figure>"
            case Listing(steps):
                rows = "\n".join(f'<div style="margin-left:{1.5 * n}em">{self.prose(text)}</div>' for n, text in steps)
                return f'<div class="listing">\n{rows}\n</div>'

    def _row(self, line: Line, runs_on: bool) -> str:
        left = mathml(line.left, display=True) if line.left else ""
        right = mathml("{}" + line.right, display=True) if line.right else ""
        reason = f'<span class="reason">{self.prose(line.reason)}</span>' if line.reason else ""
        cells = {
            "left": left,
            "right": right + reason if runs_on else right,
            "why": "" if runs_on else reason,
            "number": str(self.targets[line.label]) if line.label else "",
        }
        row = "".join(f'<span class="{name}">{cell}</span>' for name, cell in cells.items() if cell)
        return f'<div class="{"row wrong" if line.wrong else "row"}"{self._id(line.label)}>{row}</div>'
