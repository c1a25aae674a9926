"""The readings of a piece of a document, in which undefined macros stand for quantities."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from math_core import LatexError, LatexToMathML

from symvc.documents.context.expectations import without_laws
from symvc.documents.reading.macros import RUNAWAY
from symvc.errors import SymvcError
from symvc.latex import vocabulary as v
from symvc.latex.reader import ReadError, readings
from symvc.terms.written import Formula

_COMMAND = re.compile(r"(?<!\\)\\[A-Za-z]+(?![A-Za-z{])|\\1")
# What nearly every preamble makes of these.
_USUAL = {
    **dict.fromkeys((r"\P", r"\PP", r"\prob", r"\pr"), r"\mathbb{P}"),
    **dict.fromkeys((r"\EE", r"\Ex", r"\Exp"), r"\mathbb{E}"),
    **dict.fromkeys((r"\ind", r"\1", r"\one", r"\I"), r"\mathbb{1}"),
    r"\RR": r"\mathbb{R}",
    r"\NN": r"\mathbb{N}",
    r"\ZZ": r"\mathbb{Z}",
    r"\eps": r"\epsilon",
    r"\dd": r"\mathrm{d}",
}
_OPERATOR = re.compile("arg|min|max|sum|prod|int|sup|inf|lim|def|eq|left|right|text|math|ref|quad|space|skip")


@dataclass(frozen=True)
class Parsed:
    readings: tuple[Formula, ...] = ()
    macros: tuple[str, ...] = ()  # that the document does not define
    fault: str = ""
    needs: tuple[str, ...] = ()  # conventions by which it was read
    random: tuple[str, ...] = ()

    @property
    def formula(self) -> Formula | None:
        return self.readings[0] if self.readings else None


def parsed(text: str, functions: Collection[str] = ()) -> Parsed:
    return _parsed(text, frozenset(name for name in functions if name.strip("'") in text))


@lru_cache(maxsize=4096)
def _parsed(text: str, functions: frozenset[str]) -> Parsed:
    if RUNAWAY in text:
        return Parsed(fault="a macro here expands without end")
    macros: dict[str, None] = {}

    def named(found: re.Match[str]) -> str:
        if found[0] in _USUAL:
            return _USUAL[found[0]]
        if not _is_undefined(found[0]):
            return found[0]
        macros[found[0]] = None
        return rf"\mathrm{{{found[0][1:]}}}"

    try:
        plain = without_laws(_COMMAND.sub(named, text))
        return Parsed(tuple(readings(plain.text, functions)), tuple(macros), "", plain.needs, plain.random)
    except SymvcError as error:
        return Parsed(fault=error.reason if isinstance(error, ReadError) else str(error))


@cache
def _is_undefined(command: str) -> bool:
    known = (v.SYNONYMS, v.LETTER_COMMANDS, v.FUNCTION_COMMANDS, v.ACCENTS, v.TEXT_COMMANDS, v.IGNORED, v.SIZES)
    if any(command in table for table in known) or command in v.WORDS.values() or _OPERATOR.search(command):
        return False
    try:
        LatexToMathML(allow_unreliable_rendering=True).convert_with_local_state(command + "{a}{b}", displaystyle=False)
    except LatexError as error:
        return "nknown command" in str(error) and command not in (r"\over", r"\choose", r"\atop", r"\rm")
    return False
