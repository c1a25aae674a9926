"""Breaking displays to a width: formulas at their loosest signs, and reasons beside or below their steps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from symvc.publish.maths import FRACTIONS, Atom, Row, parse, source
from symvc.publish.widths import (
    ARROWS,
    CLOSERS,
    OPENERS,
    OPERATORS,
    PRODUCTS,
    RELATIONS,
    SIZES,
    SUMS,
    atom_widths,
    is_binary,
    prose_width,
    row_width,
    width,
)
from symvc.report.blocks import Display, Line

SAFETY = 0.96  # of the line, for the error of estimated widths
REASON_SCALE = 0.88  # reasons are set small
_NUMBER = 3.4  # ems for an equation number and its gap
_GAP = 2.0  # before a reason
_INDENT = r"\qquad"
_NARROWEST_REASON = 7.0


@dataclass(frozen=True)
class _Piece:
    """What stands between two places where a line may break, and the price of breaking before it."""

    latex: str
    width: float
    price: float
    joint: str = ""  # the sign that a break before it makes visible


def break_formula(latex: str, room: float) -> list[str]:
    """The lines of `latex`, each at most `room` ems wide where that can be done. All but the first are indented."""
    row = parse(latex)
    if row_width(row) <= room:
        return [latex]
    pieces = _pieces(_opened(row, room - 4.0))
    ends = [0.0, *accumulate(piece.width for piece in pieces)]
    # best[n]: the least price of setting the first n pieces, and where the last of those lines starts.
    best: list[tuple[float, int]] = [(0.0, 0)]
    for end in range(1, len(pieces) + 1):
        options: list[tuple[float, int]] = []
        for start in reversed(range(end)):
            spare = room - (ends[end] - ends[start]) - (2.0 + 1.3 * bool(pieces[start].joint) if start else 0)
            if spare < 0 and options:
                break
            look = 1000 * -spare if spare < 0 else 10 * (spare / room) ** 2
            options.append((best[start][0] + 20 + look + (pieces[start].price if start else 0), start))
        best.append(min(options))
    lines, end = [], len(pieces)
    while end:
        start = best[end][1]
        text = " ".join(piece.latex for piece in pieces[start:end])
        lines.append(" ".join(filter(None, [_INDENT + " {}", pieces[start].joint, text])) if start else text)
        end = start
    return lines[::-1]


def _opened(row: Row, room: float, *, alone: bool = False) -> Row:
    """`row`, with each atom that is wider than a line respelled so that the line can break inside it."""

    def bracketed(inner: Row, left: str = "(", right: str = ")") -> list[Atom]:
        size = r"\bigg" if re.search(r"\\(d?frac|binom|sum|prod|int)", source(inner)) else r"\big"
        inner = _opened(inner, room - 1.0, alone=len(inner) == 1)
        return [Atom(size + "l"), Atom(left), *inner, Atom(size + "r"), Atom(right)]

    atoms: list[Atom] = []
    for atom, size in zip(row, atom_widths(row), strict=True):
        inner: list[Atom] = []
        if size <= room:
            pass
        elif atom.is_fence:
            inner = bracketed(atom.args[0], atom.head.removeprefix(r"\left"), atom.tail.removeprefix(r"\right"))
        elif atom.head in FRACTIONS and atom.args:
            inner = [*bracketed(atom.args[0]), Atom("/"), *bracketed(atom.args[1])]
            inner = inner if alone and not atom.scripts else bracketed(tuple(inner))
        elif atom.head == r"\sqrt" and atom.args and not atom.scripts:
            inner = bracketed(atom.args[0])
            atom = replace(atom, scripts=(("^", parse("1/2")),))
        elif atom.head == "e" and [mark for mark, _ in atom.scripts] == ["^"]:
            inner = [Atom(r"\exp"), *bracketed(atom.scripts[0][1])]
            atom = replace(atom, scripts=())
        atoms += [*inner[:-1], replace(inner[-1], scripts=atom.scripts, space=atom.space)] if inner else [atom]
    return tuple(atoms)


def _pieces(row: Row) -> list[_Piece]:
    starts: list[tuple[int, float, str]] = [(0, 0.0, "")]
    depth = 0
    for index, atom in enumerate(row):
        if index and (place := _place(row, index)):
            starts.append((index, place[0] + 25 * max(depth, 0), place[1]))
        depth += (atom.head in OPENERS) - (atom.head in CLOSERS)
    sizes = list(atom_widths(row))
    ends = [start for start, _, _ in starts[1:]] + [len(row)]
    return [
        _Piece(source(row[start:end]).strip(), sum(sizes[start:end]), price, joint)
        for (start, price, joint), end in zip(starts, ends, strict=True)
    ]


def _place(row: Row, index: int) -> tuple[float, str] | None:
    """The price of a break before the atom at `index`, with the sign that it needs, if a break is allowed there."""
    atom, before = row[index], row[index - 1]
    if before.head == r"\not" or SIZES.fullmatch(before.head):
        return None
    if atom.head in RELATIONS:
        return (0 if atom.head in ARROWS else 4, "") if before.head not in RELATIONS else None
    if atom.head in SUMS | PRODUCTS:
        return (12 if atom.head in SUMS else 24, "") if is_binary(row, index) else None
    if before.head in (",", ";", r"\quad", r"\qquad"):
        return 14, ""
    if atom.head == "/":
        return 26, ""
    # Between two factors, but only where the first cannot be the name of a function or of a derivative.
    closed = before.head in CLOSERS or before.is_fence or before.head in FRACTIONS | {r"\binom", r"\sqrt"}
    differential = before.head in FRACTIONS and bool(re.search(r"\bd|\\partial", source([before])))
    opens = atom.head in OPENERS | OPERATORS | FRACTIONS | {r"\binom", r"\sqrt", r"\bigl", r"\biggl"} or atom.is_fence
    if closed and opens and not differential:
        return 30, r"\times"
    return (45, "") if before.head in (r"\sum", r"\prod", r"\int") else None


def fit(display: Display, line_width: float) -> Display:
    """`display` with its lines broken, and its reasons placed, for a column of `line_width` ems."""
    lines = list(display.lines)
    room = line_width * SAFETY - (_NUMBER if any(line.label for line in lines) else 0)
    reasons = max(REASON_SCALE * prose_width(line.reason) for line in lines)
    wanted = _GAP + min(reasons, max(_NARROWEST_REASON, reasons / 2.4)) if reasons else 0.0
    start, right = width(lines[0].left), max(width(line.right) for line in lines)
    if start > 2.0 and start + right + wanted > room and (2.0 + right + wanted <= room or start + right > room):
        # The start takes a line of its own, which leaves the steps nearly the whole width.
        steps = [replace(line, left="", right=rf"\quad {line.right}") for line in lines]
        lines, start, right = [Line("", lines[0].left, step=lines[0].step), *steps], 0.0, max(start, right + 1.0)
    if start + right + wanted <= room:
        spare = room - start - right - _GAP
        return replace(display, lines=tuple(lines), reason_width=spare if reasons > spare else 0.0)
    broken = tuple(part for line in lines for part in _broken(line, room - start))
    return replace(display, lines=broken, reason_width=None)


def _broken(line: Line, room: float) -> Iterator[Line]:
    """The lines of one step. Its reason follows the last of them, or takes further lines below."""
    *upper, last = break_formula(line.right, room)
    parts = [replace(line, left="", right=text, reason="", label="") for text in (*upper, last)]
    beside = width(last) + _GAP + REASON_SCALE * prose_width(line.reason) <= room
    parts[-1] = replace(parts[-1], reason=line.reason if beside else "", label=line.label)
    yield replace(parts[0], left=line.left)
    yield from parts[1:]
    if not beside:
        for words in wrap(line.reason, (room - _GAP) / REASON_SCALE):
            yield replace(line, left="", right="", reason=words, label="")


def wrap(prose: str, room: float) -> list[str]:
    lines: list[str] = []
    for word in re.findall(r"(?:\\\$|\$[^$]+\$|\*\*.+?\*\*|`[^`]+`|[^\s\u2e80-\uffef])+ ?|\S ?", prose):
        if lines and prose_width(lines[-1] + word) <= room:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.strip() for line in lines]
