"""Renaming notation throughout a document, without ever making two symbols look alike."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from symvc.errors import SymvcError
from symvc.publish.maths import ACCENTS, GREEK, STYLES, WORDS, Atom, Row, parse, source
from symvc.publish.unicode import ascii_maths
from symvc.report.blocks import Block, map_content

_SAME_LOOK = {r"\varepsilon": r"\epsilon", r"\widehat": r"\hat", r"\widetilde": r"\tilde", r"\overline": r"\bar"}
_CALL = re.compile(r"(.+?)\((.+)\)")


class Notation:
    """A table such as {"m_H(N)": r"\\Pi_H(m)", "E_in": r"\\hat{R}", "d_vc": "d"}. All entries apply at once."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._new: dict[str, Atom] = {}
        self._seen: set[str] = set()
        for old, new in table.items():
            for old_name, new_name in _pairs(ascii_maths(old), ascii_maths(new)):
                key, symbol = _key(_symbol(old_name)), _symbol(new_name)
                if _key(self._new.setdefault(key, symbol)) != _key(symbol):
                    raise SymvcError(f"notation: {old_name} is renamed in two different ways")

    def apply(self, pages: Iterable[Iterable[Block]]) -> list[tuple[Block, ...]]:
        if not self._new:
            return [tuple(blocks) for blocks in pages]
        renamed = [map_content(blocks, maths=self._renamed) for blocks in pages]
        looks: dict[str, str] = {}
        for key in sorted(self._seen):
            look = _key(self._new[key]) if key in self._new else key
            if (other := looks.setdefault(look, key)) != key:
                raise SymvcError(
                    f"notation: {other} and {key} would both be written {look}; rename the other as well, "
                    "or choose another symbol"
                )
        return renamed

    def _renamed(self, latex: str) -> str:
        row = parse(ascii_maths(latex))
        changed = self._row(row)
        return latex if changed == row else source(changed)

    def _row(self, row: Row) -> Row:
        return tuple(atom if _is_differential(row, index) else self._atom(atom) for index, atom in enumerate(row))

    def _atom(self, atom: Atom) -> Atom:
        if atom.head.rstrip("*") in WORDS or _is_symbol(atom):
            return self._name(atom)
        if atom.head.startswith(r"\begin{array"):  # its first group lists the columns
            return replace(atom, args=((*atom.args[0][:1], *self._row(atom.args[0][1:])),))
        if _is_derivative(atom):
            args = tuple((arg[0], *self._row(arg[1:])) for arg in atom.args)
        else:
            args = tuple(map(self._row, atom.args))
        return replace(atom, args=args, scripts=self._scripts(atom.scripts))

    def _name(self, atom: Atom) -> Atom:
        below = tuple(script for script in atom.scripts if script[0] == "_")
        whole, bare = _key(replace(atom, scripts=below)), _key(replace(atom, scripts=()))
        # With a word below it, as in d_vc, a letter is a symbol of its own; with an index, as in x_i, it is not.
        named = whole in self._new or any(_is_word(content) for _, content in below)
        key = whole if named else bare
        self._seen |= {key} if key in self._new else {key, whole}
        scripts = self._scripts(tuple(script for script in atom.scripts if not named or script not in below))
        if key not in self._new:
            if named:
                return replace(atom, scripts=below + scripts)
            args = tuple(map(self._row, atom.args)) if atom.head in ACCENTS else atom.args
            return replace(atom, args=args, scripts=scripts)
        new = self._new[key]
        if dict(new.scripts).keys() & dict(scripts).keys():
            new = Atom("{", ((new,),), "}")
        return replace(new, scripts=new.scripts + scripts, space=atom.space)

    def _scripts(self, scripts: tuple[tuple[str, Row], ...]) -> tuple[tuple[str, Row], ...]:
        return tuple((mark, self._row(content)) for mark, content in scripts)


def _pairs(old: str, new: str) -> list[tuple[str, str]]:
    """The renamings in one entry: m_H(N) to Pi_H(m) renames both the function and its argument."""
    old_call, new_call = _CALL.fullmatch(old.strip()), _CALL.fullmatch(new.strip())
    if not (old_call and new_call):
        return [(old, new)]
    olds, news = ([call[1], *call[2].split(",")] for call in (old_call, new_call))
    if len(olds) != len(news):
        raise SymvcError(f"notation: {old} and {new} take different numbers of arguments")
    return list(zip(olds, news, strict=True))


def _symbol(name: str) -> Atom:
    row = parse(re.sub(r"_([A-Za-z]{2,})", r"_{\\mathrm{\1}}", name))
    if len(row) != 1 or not (_is_symbol(row[0]) or row[0].head in WORDS):
        raise SymvcError(rf"notation: '{name}' is not one symbol, such as N, \epsilon, \hat{{R}} or d_vc")
    return row[0]


def _is_symbol(atom: Atom) -> bool:
    return (len(atom.head) == 1 and atom.head.isalpha()) or atom.head in GREEK | STYLES | ACCENTS


def _is_word(row: Row) -> bool:
    return len(row) == 1 and row[0].head in WORDS or source(row) in ("in", "out", "vc", "VC", r"\mathcal{H}")


def _is_derivative(atom: Atom) -> bool:
    return atom.head == r"\frac" and all(arg and arg[0].head == "d" for arg in atom.args) and len(atom.args[1]) > 1


def _is_differential(row: Row, index: int) -> bool:
    integral = any(atom.head == r"\int" for atom in row[:index]) if row[index].head == "d" else False
    return integral and index + 1 < len(row) and _is_symbol(row[index + 1])


def _key(atom: Atom) -> str:
    """A symbol's name, without the differences of font below it that a reader would not notice."""
    name = source([Atom(_SAME_LOOK.get(atom.head, atom.head), atom.args)])
    for mark, content in atom.scripts:
        letters = re.sub(r"\\(?:math[a-z]+|text[a-z]*|operatorname|rm|cal)\b|[{}\s]", "", source(content))
        name += mark + (letters.lower() if letters == "VC" else letters)
    return name
