"""Prose as LaTeX."""

import re
from collections.abc import Callable

from symvc.publish.unicode import ascii_maths, ascii_text
from symvc.report.prose import spans, tex_maths, tex_text


def maths(latex: str) -> str:
    return ascii_maths(tex_maths(latex))


def text(words: str) -> str:
    escaped = re.sub(r'(?<![^\s(])"(?=\S)', "``", tex_text(words)).replace('"', "''")
    # Braces keep a bracket from being taken for the optional argument of what comes before.
    return ascii_text(re.sub(r"[\[\]]", r"{\g<0>}", escaped))


def tex_prose(prose: str, refer: Callable[[str], str] = text) -> str:
    def span(kind: str, content: str) -> str:
        if kind == "maths":
            return f"${maths(content)}$"
        if kind == "stress":
            return rf"\textbf{{{tex_prose(content, refer)}}}"
        if kind == "code":
            return rf"\texttt{{{text(content).replace('--', '-{}-')}}}"
        return refer(content.removesuffix("?")) if kind == "reference" else text(content)

    return "".join(span(*part) for part in spans(" ".join(prose.split())))
