"""Gives each formula the words of the sentence in which it stands."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from symvc.documents.reading.passages import Directive, Environment, Heading, Maths, Notice, Passage, spelled

INLINE, DISPLAY = "\ue000", "\ue001"  # stand for formulas in the text of a sentence
_LONGEST = 400  # characters of a sentence that are kept on each side of a formula
_END = re.compile(r"(?<!\b[a-zA-Z]\.[a-zA-Z])(?<!\b[Ee]q)(?<!\bresp)(?<!\bcf)[.?!](?=\s|$)|[。？！．]|\n[ \t]*\n")
_GOES_ON = re.compile(r"\s*(?:[a-zß-ÿа-я,，(（]|则|那么|其中|时|且|和|的|成立|对[于任所])")
_LAYOUT = re.compile(r"center|figure|table|tabular|minipage|columns?|small|footnotesize|scriptsize|subequations")


@dataclass
class Mention:
    maths: Maths
    sentence: int
    paragraph: int
    before: str  # its sentence up to it
    after: str = ""


@dataclass(frozen=True)
class Sentence:
    """Comes before the mentions in it."""

    text: str
    opens_paragraph: bool


Event = Mention | Sentence | Heading | Environment | Directive | Notice


def events_of(passages: Iterable[Passage]) -> list[Event]:
    reader = _Reader()
    prose: list[str] = []
    for passage in passages:
        if isinstance(passage, str):
            prose.append(passage)
        elif isinstance(passage, Environment) and _LAYOUT.fullmatch(passage.name):
            continue
        elif isinstance(passage, Directive | Notice):
            reader.aside(passage)
        else:
            reader.prose("".join(prose), before_display=isinstance(passage, Maths) and passage.displayed)
            prose = []
            reader.add(passage)
    reader.prose("".join(prose), before_display=False)
    reader.end(paragraph=True)
    return reader.events


class _Reader:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._open: list[tuple[int, Event]] = []  # those of the sentence so far, with their places in its text
        self._text = ""
        self._sentence = self._paragraph = 0
        self._opens_paragraph = True

    def aside(self, passage: Directive | Notice) -> None:
        self._open.append((len(self._text), passage))

    def add(self, passage: Maths | Heading | Environment) -> None:
        if not isinstance(passage, Maths):
            self.end(paragraph=True)
            self.events.append(passage)
            return
        self._open.append((len(self._text), Mention(passage, self._sentence, self._paragraph, self._text[-_LONGEST:])))
        self._text += DISPLAY if passage.displayed else INLINE
        if re.search(r"(?<![.t])[.。](?:\s|\\[\\,;:]|\\end ?\{\w+\*?\})*$", spelled(passage.tokens[-14:])):
            self.end(paragraph=False)

    def prose(self, text: str, before_display: bool) -> None:
        if self._text.endswith(DISPLAY):
            if _GOES_ON.match(text):
                text = " " + text.lstrip()
            else:
                self.end(paragraph=False)
        if before_display:
            text = text.rstrip()
        for piece, ending in _pieces(text):
            self._text += re.sub(r"\s+", " ", piece)
            if ending:
                self.end(paragraph="\n" in ending)

    def end(self, paragraph: bool) -> None:
        if self._text.strip():
            self.events.append(Sentence(self._text.strip(), self._opens_paragraph))
            self._opens_paragraph = False
            self._sentence += 1
        for position, event in self._open:
            if isinstance(event, Mention):
                event.after = self._text[position + 1 : position + _LONGEST]
            self.events.append(event)
        self._open, self._text = [], ""
        if paragraph and not self._opens_paragraph:
            self._paragraph += 1
            self._opens_paragraph = True


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    done = 0
    for ending in _END.finditer(text):
        yield text[done : ending.start()], ending[0]
        done = ending.end()
    yield text[done:], ""
