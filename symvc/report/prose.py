"""The little markup of prose. Everything that is not one of these marks is text, in every format.

$maths$    **stress**    `code`    [[label]]    [[label?]] (plain text if there is no such label)    \\$ (a dollar)
"""

import re
from collections.abc import Callable, Iterator, Sequence

_MARKS = re.compile(
    r"""
      \\(?P<dollar>\$)
    | `(?P<code>[^`\n]+)`
    | \$(?!\s)(?P<maths>(?:\\.|[^$\\])+)(?<!\s)\$(?!\d)     # the spacing rules keep "$5 and $6" text
    | (?<![A-Za-z0-9*])\*\*(?P<stress>[^*\s](?:[^*]|\*(?!\*))*)\*\*
    | \[\[(?P<reference>[^\W\d][\w:.-]*\??)\]\]
    """,
    re.VERBOSE | re.DOTALL,
)
_TEX_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "%&_#${}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def spans(prose: str) -> Iterator[tuple[str, str]]:
    """Each stretch of `prose` as (kind, content). The kinds are text, maths, stress, code and reference."""
    done = 0
    for mark in _MARKS.finditer(prose):
        kind = str(mark.lastgroup)
        if mark.start() > done:
            yield "text", prose[done : mark.start()]
        yield "text" if kind == "dollar" else kind, mark[kind]
        done = mark.end()
    if done < len(prose):
        yield "text", prose[done:]


def leaves(prose: str) -> Iterator[tuple[str, str]]:
    """As `spans`, with stressed stretches opened up."""
    for kind, content in spans(prose):
        yield from spans(content) if kind == "stress" else [(kind, content)]


def map_maths(prose: str, change: Callable[[str], str]) -> str:
    def changed(mark: re.Match[str]) -> str:
        if mark["stress"]:
            return f"**{map_maths(mark['stress'], change)}**"
        return f"${change(mark['maths'])}$" if mark["maths"] else mark[0]

    return _MARKS.sub(changed, prose)


def literal(text: str) -> str:
    """Prose in which the dollars of `text` are only dollars."""
    return text.replace("$", r"\$")


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def inline(formulas: Sequence[str]) -> str:
    return listed([f"${formula.strip()}$" for formula in formulas])


def tex_text(text: str) -> str:
    return text.translate(_TEX_ESCAPES)


def tex_maths(formula: str) -> str:
    """`formula` on one line, with the signs escaped that TeX would take for a comment or a parameter."""
    return re.sub(r"\\.|([%#])", lambda found: "\\" + found[1] if found[1] else found[0], " ".join(formula.split()))
