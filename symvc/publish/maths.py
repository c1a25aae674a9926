"""LaTeX maths as TeX sees it: atoms with scripts, and no meaning.

Measuring, breaking and renaming work on this view, because they must also take the maths in an author's prose, which
need not be a formula that symvc can read.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_DEEPEST = 100


def commands(names: str) -> set[str]:
    return {"\\" + name for name in names.split()}


FRACTIONS = {r"\frac", r"\dfrac", r"\tfrac"}
BINOMIALS = {r"\binom", r"\dbinom", r"\tbinom"}
WORDS = {r"\text", r"\textrm", r"\textit", r"\textbf", r"\texttt", r"\mbox", r"\mathrm", r"\operatorname", r"\mathit"}
STYLES = {r"\mathcal", r"\mathbb", r"\mathbf", r"\mathsf", r"\mathfrak", r"\boldsymbol", r"\mathtt"}
ACCENTS = {r"\hat", r"\widehat", r"\bar", r"\overline", r"\tilde", r"\widetilde", r"\vec", r"\dot", r"\check"}
GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi varphi chi psi omega ell Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_ARITY = dict.fromkeys(FRACTIONS | BINOMIALS, 2) | dict.fromkeys(WORDS | STYLES | ACCENTS | {r"\sqrt", r"\substack"}, 1)


@dataclass(frozen=True)
class Atom:
    """`head`, its arguments and its scripts, with the space written after them.

    A head that opens something (a brace, \\left( or \\begin{cases}) has one argument, and `tail` closes it.
    """

    head: str
    args: tuple["Row", ...] = ()
    tail: str = ""
    scripts: tuple[tuple[str, "Row"], ...] = ()  # ("_" or "^", content)
    space: str = ""

    @property
    def is_fence(self) -> bool:
        return self.tail.startswith(r"\right")


Row = tuple[Atom, ...]


def parse(latex: str) -> Row:
    """Never fails: what is unbalanced stays as plain atoms, for TeX to report."""
    tokens = _TOKEN.findall(latex.strip())
    try:
        return _Parser(tokens[::-1]).row("", 0)
    except IndexError:
        return tuple(map(Atom, tokens))


def source(row: Iterable[Atom]) -> str:
    text = ""
    for atom in row:
        if atom.tail:
            own = _joined(atom.head, source(atom.args[0])) + atom.tail
        else:
            own = atom.head + "".join(f"{{{source(arg)}}}" for arg in atom.args)
        own += "".join(f"{mark}{{{source(script)}}}" for mark, script in atom.scripts)
        text = _joined(text, own + atom.space)
    return text


def _joined(first: str, second: str) -> str:
    runs_on = second[:1].isalpha() and re.search(r"\\[A-Za-z]+$", first[-30:])
    return f"{first} {second}" if runs_on else first + second


class _Parser:
    def __init__(self, backwards: list[str]) -> None:
        self._tokens = backwards

    def row(self, closer: str, depth: int) -> Row:
        if depth > _DEEPEST:
            raise IndexError
        atoms: list[Atom] = []
        while (closer or self._tokens) and self._tokens[-1] != closer:
            token = self._tokens[-1]
            if token.isspace() or token in "_^":
                self._tokens.pop()
                last = atoms.pop() if atoms else Atom("")
                scripts = last.scripts if token.isspace() else (*last.scripts, (token, self._argument(depth)))
                atoms.append(replace(last, scripts=scripts, space=" " if token.isspace() else ""))
            else:
                atoms.append(self._atom(depth))
        return tuple(atoms)

    def _next(self) -> str:
        token = self._tokens.pop()
        return self._next() if token.isspace() else token

    def _through(self, closer: str) -> str:
        text = self._next()
        while not text.endswith(closer):
            text += self._tokens.pop()
        return text

    def _atom(self, depth: int) -> Atom:
        head = self._next()
        if head == "{":
            return Atom(head, (self.row("}", depth + 1),), self._next())
        if head == r"\left":
            return Atom(head + self._next(), (self.row(r"\right", depth + 1),), self._next() + self._next())
        if head == r"\begin":
            head += self._through("}")
            return Atom(head, (self.row(r"\end", depth + 1),), self._next() + self._through("}"))
        arity = _ARITY.get(head, 0)
        if arity and self._tokens[-1] in "[*":
            head += self._through("]" if self._tokens[-1] == "[" else "*")
        return Atom(head, tuple(self._argument(depth) for _ in range(arity)))

    def _argument(self, depth: int) -> Row:
        if depth > _DEEPEST:
            raise IndexError
        atom = self._atom(depth + 1)
        return atom.args[0] if atom.head == "{" else (atom,)
