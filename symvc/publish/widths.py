"""How wide TeX sets a formula or a phrase in Computer Modern, in ems, estimated without running TeX."""

import re
import unicodedata
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from symvc.publish.maths import BINOMIALS, FRACTIONS, GREEK, WORDS, Atom, Row, commands, parse, source
from symvc.report.prose import leaves


def _hundredths(letters: str, widths: str) -> dict[str, float]:
    return {letter: int(width) / 100 for letter, width in zip(letters, widths.split(), strict=True)}


ARROWS = commands("iff implies Longleftrightarrow Longrightarrow Rightarrow Leftrightarrow")
RELATIONS = {*"=<>:"} | ARROWS | commands("le leq ge geq ne neq approx in notin to gets sim subseteq equiv mid")
SUMS = {*"+-"} | commands("pm mp cup cap land lor wedge vee setminus")
PRODUCTS = commands("cdot times")
OPENERS = {*"(["} | commands("{ lfloor lceil langle lvert lVert")
CLOSERS = {*")]"} | commands("} rfloor rceil rangle rvert rVert")
SIZES = re.compile(r"\\[Bb]igg?[lr]?")
_UNDER = commands("sum prod bigcup bigcap lim sup inf max min")  # their scripts stand below and above on display
_NAMED = commands("exp ln log sin cos tan arctan sinh cosh tanh lim sup inf max min Pr det arg")
OPERATORS = _UNDER | _NAMED | {r"\int"}
_ITALIC = _hundredths(
    ascii_lowercase + ascii_uppercase,
    "53 43 43 52 47 60 51 58 35 47 55 32 88 60 49 50 48 48 47 36 57 52 74 57 53 51 "
    "75 81 79 86 80 78 79 91 52 65 92 68 108 91 79 78 79 77 67 72 79 81 108 91 80 76",
)
_UPRIGHT = _hundredths(ascii_lowercase, "50 56 44 56 44 31 50 56 28 31 53 28 83 56 50 56 53 39 39 39 56 53 72 53 53 44")
_FIXED = {
    **dict.fromkeys("0123456789/?", 0.5),
    **dict.fromkeys("()[]", 0.39),
    **dict.fromkeys(".,;:|!'", 0.28),
    **dict.fromkeys(["", "&", r"\!", r"\displaystyle", r"\limits", r"\mathopen", r"\mathclose", r"\bigl", r"\bigr"], 0),
    **dict.fromkeys(GREEK, 0.6),
    **dict.fromkeys(commands("{ } |"), 0.5),
    **dict.fromkeys(commands("dots ldots cdots"), 1.4),
    **dict.fromkeys(commands("quad to gets infty Rightarrow Leftrightarrow"), 1.0),
    **dict.fromkeys(commands("sum prod int"), 1.1),
    r"\,": 0.17,
    r"\;": 0.28,
    "\\ ": 0.33,
    r"\qquad": 2.0,
    r"\cdot": 0.28,
    r"\epsilon": 0.41,
    r"\delta": 0.48,
    r"\iff": 2.45,
    r"\implies": 2.2,
    r"\Longrightarrow": 1.65,
    r"\Longleftrightarrow": 1.9,
}
# Display, text, script, and a script's script.
_SCALES = (1.0, 1.0, 0.8, 0.68)


def text_width(text: str) -> float:
    def glyph(char: str) -> float:
        wide = unicodedata.east_asian_width(char) in "WF"
        return (
            1.0 if wide else _UPRIGHT.get(char) or (0.74 if char.isupper() else 0.34 if char in " .,;:'()-" else 0.55)
        )

    return sum(map(glyph, text))


def prose_width(prose: str) -> float:
    def part(kind: str, content: str) -> float:
        if kind == "maths":
            return row_width(parse(content), 1)
        return 6.0 if kind == "reference" else 0.53 * len(content) if kind == "code" else text_width(content)

    return sum(part(*leaf) for leaf in leaves(prose))


def width(latex: str) -> float:
    return row_width(parse(latex))


def row_width(row: Row, level: int = 0) -> float:
    return sum(atom_widths(row, level))


def atom_widths(row: Row, level: int = 0) -> Iterator[float]:
    """The width of each atom, with the space that TeX puts around it."""
    for index, atom in enumerate(row):
        own = _nucleus(atom, level)
        script = max((row_width(content, min(3, max(2, level + 1))) + 0.05 for _, content in atom.scripts), default=0)
        own = max(own, script) if atom.head in _UNDER and level == 0 else own + script
        yield own + (_spacing(row, index) if level < 2 else 0)


def is_binary(row: Row, index: int) -> bool:
    """Whether the sign at `index` stands between two terms."""
    return index > 0 and row[index - 1].head not in RELATIONS | OPENERS | SUMS | PRODUCTS | {","}


def _spacing(row: Row, index: int) -> float:
    atom = row[index]
    if atom.head in RELATIONS:
        return 0.56
    if atom.head in SUMS | PRODUCTS:
        return 0.45 if index == 0 or is_binary(row, index) else 0
    return 0.28 if atom.head in OPERATORS or atom.is_fence else 0.17 if atom.head in (",", ";") else 0


def _is_tall(row: Row) -> bool:
    return any(a.head in FRACTIONS | BINOMIALS | _UNDER | {r"\int"} or any(map(_is_tall, a.args)) for a in row)


def _nucleus(atom: Atom, level: int) -> float:
    head, scale = atom.head, _SCALES[level]
    if head in FRACTIONS | BINOMIALS:
        inner = 1 if head[1] == "d" else 2 if head[1] == "t" else min(3, level + 1)
        brackets = 0.24 if head in FRACTIONS else 1.48 if inner == 1 else 0.92
        return max(row_width(arg, inner) for arg in atom.args) + brackets if atom.args else 0
    if head.rstrip("*") in WORDS and atom.args:
        return text_width(re.sub(r"\\[A-Za-z]+|\\", "", source(atom.args[0]))) * scale
    if head.startswith(r"\begin") or head == r"\substack":
        return _array_width(atom.args[0] if atom.args else (), max(level, 1)) + (1.2 if atom.tail else 0)
    if atom.args:
        tall = level == 0 and _is_tall(atom.args[0])
        extra = (1.6 if tall else 0.9) if atom.is_fence else 1.0 if head.startswith(r"\sqrt") else 0
        return row_width(atom.args[0], level) + extra * scale
    if head in _NAMED:
        return text_width(head[1:]) * scale
    if head in _UNDER and level == 0:
        return 1.45
    return scale * _FIXED.get(head, _ITALIC.get(head, 0.35 if SIZES.fullmatch(head) else 0.78))


def _array_width(row: Row, level: int) -> float:
    columns: dict[int, float] = {}
    column, used = 0, 0.0
    for atom, size in zip(row, atom_widths(row, level), strict=True):
        column, used = (0, 0) if atom.head == r"\\" else (column + 1, 1) if atom.head == "&" else (column, used + size)
        columns[column] = max(columns.get(column, 0), used)
    return sum(columns.values())
