"""LaTeX to passages. Inputs are followed and macros expanded; comments and verbatim text are skipped."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from symvc import limits
from symvc.documents.reading.macros import RUNAWAY, Macros, Stream
from symvc.documents.reading.passages import (
    DISPLAYS,
    Directive,
    Environment,
    Heading,
    Maths,
    Notice,
    Passage,
    Source,
    Token,
    directive,
    spelled,
    tokens_of,
)
from symvc.errors import LimitError, SymvcError
from symvc.latex.vocabulary import words

_SKIPPED = re.compile(
    r"(?P<comment>%[^\n]*\n?[ \t]*)"
    r"|\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment|alltt|tikzpicture|filecontents\*?|Sinput|Soutput)\}"
    r"(?s:.*?)(?:\\end\{(?P=name)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s{\[])[^\n]*?(?P=mark)|\\(?:url|href|lstinline)\{[^{}\n]*\}"
    r"|(?P<kept>\\[\\%])"
)
_GAP = "\0"  # fills what is skipped, so that offsets stay true
_LEVELS = {r"\part": 0, r"\chapter": 1, r"\section": 2, r"\subsection": 3, r"\subsubsection": 4}
_INPUTS = (r"\input", r"\include", r"\subfile", r"\import", r"\subimport")
_REFERENCES = words(r"\label \ref \eqref \cref \Cref \cite \citep \citet \index \includegraphics \uses")
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_NOT_CONDITIONALS = (r"\iff", r"\ifthenelse")


class TexReader:
    def __init__(self, main: Path, macros: Macros, read: Callable[[Path], Source], seen: set[Path]) -> None:
        self._main, self._macros, self._read, self._seen = main, macros, read, seen
        self._open: list[Path] = []
        self._inputs = 0
        self._titles: dict[str, str] = {}  # of the environments that \newtheorem declares

    def passages(self) -> Iterator[Passage]:
        return self._file(self._main)

    def _file(self, path: Path) -> Iterator[Passage]:
        source = self._read(path)
        self._seen.add(path.resolve())
        self._open.append(path.resolve())
        directives: dict[int, Directive] = {}
        stream = Stream(_visible(source, directives))
        tokens = self._macros.expanded(stream)
        for token in tokens:
            text = token.text
            if text[0] == _GAP:
                yield self._macros.obey(directives[token.offset])
            elif text in _CLOSERS:
                yield from self._maths(token, _CLOSERS[text], tokens, stream, directives)
            elif text[0] != "\\":
                yield " " if text == "~" else "" if text in "{}" else text
            elif text in (r"\begin", r"\end"):
                name = spelled(stream.argument())
                if (text, name) == (r"\end", "document"):
                    break
                if self._unfold(token, name, stream):
                    continue
                if text == r"\begin" and (name in DISPLAYS or name == "math"):
                    yield from self._maths(token, name, tokens, stream, directives)
                else:
                    yield Environment(self._titles.get(name, name).lower().rstrip("*"), text == r"\begin")
            elif text == r"\endinput":
                break
            else:
                yield from self._command(token, stream, path)
        self._open.pop()

    def _unfold(self, token: Token, name: str, stream: Stream) -> bool:
        """Replaces one end of the author's own environment by the display that it stands for."""
        body = self._macros.environment(token.text[1:], name)
        if name in DISPLAYS or not any(text in (r"\[", r"\]", "$$") or text in DISPLAYS for text in body):
            return False
        if name in body:
            return False
        stream.push([token.respelled(text) for text in body])
        return True

    def _command(self, token: Token, stream: Stream, path: Path) -> Iterator[Passage]:
        text = token.text
        if text in _LEVELS:
            stream.accept("*")
            stream.option()
            yield Heading(_LEVELS[text], spelled(stream.argument()))
        elif text in _INPUTS:
            folder = spelled(stream.argument()) if "import" in text else ""
            name = spelled(stream.until("}") if stream.accept("{") else _bare_name(stream))
            yield from self._input(token, os.path.join(folder, name), path)
        elif text in (r"\usepackage", r"\RequirePackage", r"\documentclass"):
            stream.option()
            for name in spelled(stream.argument()).split(","):
                local = self._find(name.strip(), ".cls" if "class" in text else ".sty", path)
                if local and local.resolve() not in self._open and self._may_open(token):
                    yield from (passage for passage in self._file(local) if isinstance(passage, Notice))
        elif text == r"\newtheorem":
            stream.accept("*")
            name, _, title = spelled(stream.argument()), stream.option(), spelled(stream.argument())
            self._titles[name] = title
        elif text == r"\iffalse":
            _skip_conditional(stream)
        elif text in _REFERENCES:
            stream.option()
            stream.argument()
        elif text == RUNAWAY:
            yield Notice(token.place, "this macro expands without end, and is left out")
        else:
            yield "\n\n" if text in (r"\item", r"\par", r"\paragraph") else " "

    def _input(self, token: Token, name: str, path: Path) -> Iterator[Passage]:
        if (found := self._find(name, ".tex", path)) is None:
            yield Notice(token.place, f"{name} was not found, so its formulas and macros are left out")
        elif found.resolve() in self._open:
            raise SymvcError(f"{token.place}: {found} is already being read: the inputs form a cycle")
        elif self._may_open(token):
            is_repeat = found.resolve() in self._seen
            yield from (passage for passage in self._file(found) if not (is_repeat and isinstance(passage, Maths)))

    def _may_open(self, token: Token) -> bool:
        self._inputs += 1
        if self._inputs > limits.INPUT_FILES or len(self._open) > limits.INPUT_DEPTH:
            limit = f"{limits.INPUT_FILES} inputs, {limits.INPUT_DEPTH} deep"
            raise LimitError(f"{token.place}: the document reads too many files; the limit is {limit}")
        return True

    def _find(self, name: str, suffix: str, beside: Path) -> Path | None:
        """Only TeX's own kinds of file are opened, so that a report never quotes any other."""
        names = [name + suffix, *([name] if name.endswith((".tex", ".sty", ".def", ".ltx", ".tikz")) else [])]
        paths = (os.path.normpath(folder / name) for folder in (self._main.parent, beside.parent) for name in names)
        return next((Path(path) for path in paths if os.path.isfile(path)), None)

    def _maths(
        self, opener: Token, closer: str, tokens: Iterator[Token], stream: Stream, directives: dict[int, Directive]
    ) -> Iterator[Passage]:
        """One formula. If it is never closed it ends with its paragraph, so that the rest is still checked."""
        found: list[Token] = []
        is_environment, displayed = closer[0].isalpha(), closer not in ("$", r"\)", "math")
        if is_environment:
            found += [opener.respelled(text) for text in (r"\begin", "{", closer, "}")] * displayed
        depth, fault = 0, f"this {closer if is_environment else opener.text} is never closed"
        for token in tokens:
            text = token.text
            if text[0] == _GAP:
                yield self._macros.obey(directives[token.offset])
                continue
            if text == "$$" and closer == "$" and depth <= 0:
                stream.push([token.respelled("$")])
                text = "$"
            if text == closer and not is_environment and (depth <= 0 or closer != "$"):
                fault = ""
                break
            if text == r"\end":
                name = stream.argument()
                if spelled(name) == closer:
                    fault = ""
                    break
                if not self._unfold(token, spelled(name), stream):
                    found += [token, token.respelled("{"), *name, token.respelled("}")]
                continue
            if text in _LEVELS or text.count("\n") > 1 and not is_environment or len(found) > limits.MACRO_TOKENS * 4:
                stream.push([token])
                break
            depth += (text == "{") - (text == "}")
            found.append(token)
        yield Maths(found or [opener.respelled(" ")], displayed, fault)


def _visible(source: Source, directives: dict[int, Directive]) -> Iterator[Token]:
    """The tokens outside comments and verbatim text. One gap is kept for each directive, and put in `directives`."""

    def hidden(found: re.Match[str]) -> str:
        if found["kept"]:
            return found[0]
        if found["comment"] and (said := directive(source, *found.span())):
            directives[found.start()] = said
        return _GAP * len(found[0])

    text = _SKIPPED.sub(hidden, source.text)
    return (t for t in tokens_of(source, text=text) if t.text != _GAP or t.offset in directives)


def _bare_name(stream: Stream) -> list[Token]:
    name: list[Token] = []
    while (token := stream.take()) and not (name and token.text.isspace()):
        name += [] if token.text.isspace() else [token]
    return name


def _skip_conditional(stream: Stream) -> None:
    depth = 1
    while depth and (token := stream.take()):
        if token.text == r"\fi" or token.text == r"\else" and depth == 1:
            depth -= 1
        elif token.text.startswith(r"\if") and token.text not in _NOT_CONDITIONALS:
            depth += 1
