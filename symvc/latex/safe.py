"""Keeps unknown LaTeX, from a symbol's name or an opaque quantity, from doing more than show."""

import re
from functools import lru_cache

from symvc.latex import vocabulary as v

_SAFE = (
    v.LETTER_COMMANDS
    | frozenset(v.BIG_OPERATORS)
    | (v.FUNCTION_COMMANDS - {r"\sign", r"\erf"})
    | v.OTHER_RELATIONS
    | v.words(
        r"\varepsilon \hat \widehat \bar \overline \tilde \widetilde \vec \dot \check \underline \mathbf \boldsymbol "
        r"\mathcal \mathfrak \mathbb \mathrm \frac \dfrac \tfrac \binom \sqrt \int \lim \liminf \limsup \arg \det \Pr "
        r"\infty \partial \nabla \dots \ldots \cdots \cdot \times \circ \pm \mp \setminus \emptyset \top \perp \star "
        r"\ast \prime \le \leq \leqslant \ge \geq \geqslant \ne \neq \approx \in \notin \mid \cup \cap \land \lor \neg "
        r"\wedge \vee \forall \exists \implies \iff \rightarrow \Rightarrow \lvert \rvert \lVert \rVert \vert \Vert "
        r"\lfloor \rfloor \lceil \rceil \langle \rangle \quad \colon \{ \} \| \, \; \%"
    )
)
_TAKE_ARGUMENTS = {r"\frac": 2, r"\dfrac": 2, r"\tfrac": 2, r"\binom": 2, r"\sqrt": 1, r"\mathrm": 1, "^": 1, "_": 1}
_TAKE_ARGUMENTS |= dict.fromkeys(v.ACCENTS, 1)
_RESPELLED = {
    **dict.fromkeys(v.TEXT_COMMANDS, r"\mathrm"),
    **dict.fromkeys((*v.SIZES, *v.IGNORED), ""),
    **dict.fromkeys(v.THIN_SPACES, r"\,"),
    **{spelling: accent for spelling, accent in v.ACCENTS.items() if spelling not in _SAFE},
    "%": r"\%",
    "&": r"\,",
    "\\\\": ";",
}
_LONE_ARGUMENTS = v.words(r"\varepsilon \infty \top \prime \star \ast")
_PIECE = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_HARMLESS = re.compile(r"[A-Za-z0-9 .,;:!?'()\[\]|<>=+*/-]*")


@lru_cache(maxsize=1024)
def safe_latex(source: str) -> str:
    """The source with balanced braces, complete arguments and known commands only. Others show as their names."""
    if _HARMLESS.fullmatch(source):
        return source
    shown: list[str] = []
    owed, scripts = [0], [""]  # for each open brace: the arguments still due, and the scripts on the last atom
    source = re.sub(r"([_^])\s*(\\[a-z]+\{[^{}]*\})(?!\{)", r"\1{\2}", source)
    for piece in map(_harmless, _PIECE.findall(source)):
        if piece == "}":
            if len(owed) > 1:
                shown.append("{}" * owed.pop() + "}")
                scripts.pop()
            continue
        if not piece.strip():
            shown.append(piece)
            continue
        if owed[-1] and not _can_be_argument(piece):
            shown.append("{}" * owed[-1])
            owed[-1] = 0
        if owed[-1]:
            owed[-1] -= 1
        elif piece in ("^", "_", "'"):
            mark = "_" if piece == "_" else "^"
            if mark in scripts[-1] and shown[-1] != "'":
                shown.append("{}")
                scripts[-1] = ""
            scripts[-1] += mark
        else:
            scripts[-1] = ""
        if shown and piece[0].isalpha() and re.fullmatch(r"\\[A-Za-z]+", shown[-1]):
            shown.append(" ")
        shown.append(piece)
        owed[-1] += _TAKE_ARGUMENTS.get(piece, 0)
        if piece == "{":
            owed.append(0)
            scripts.append("")
    return "".join(shown) + "}".join("{}" * count for count in reversed(owed))


def _can_be_argument(piece: str) -> bool:
    return piece.isalnum() or piece in ("{", "+", "-", "*") or piece in v.LETTER_COMMANDS or piece in _LONE_ARGUMENTS


def _harmless(piece: str) -> str:
    piece = _RESPELLED.get(piece, piece)
    if piece in _SAFE or piece in ("{", "}", "^", "_") or _HARMLESS.fullmatch(piece):
        return piece
    if (canonical := v.SYNONYMS.get(piece)) and (canonical in _SAFE or _HARMLESS.fullmatch(canonical)):
        return v.RELATION_SIGNS.get(canonical, canonical)
    return rf"\mathrm{{{piece[1:]}}}" if re.fullmatch(r"\\[A-Za-z]+", piece) else "?"
