"""The author's macros: their definitions are recorded, and their uses expanded. Nothing else of TeX is run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from symvc import limits
from symvc.documents.reading.passages import Directive, Notice, Source, Token, spelled, tokens_of
from symvc.errors import LimitError
from symvc.latex.vocabulary import words

_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DEFS = (r"\def", r"\gdef", r"\edef", r"\xdef")
# These keep their meaning, whatever look an author gives them.
_FIXED = words(r"\begin \end \input \include \section \subsection \chapter \item \left \right \frac \sqrt")
_REREADINGS = 30  # tokens that may be read again, or come out of a macro, for each token of a file
RUNAWAY = "\\runaway macro"  # the token that stands for an expansion past the limit


@dataclass(frozen=True)
class _Macro:
    body: tuple[str, ...]
    arity: int = 0
    default: tuple[str, ...] | None = None  # of an optional first argument
    is_alias: bool = False  # \let to a command of LaTeX itself, which is not expanded again
    is_fence: bool = False  # takes a star or a size first


class Stream:
    """Tokens, with room to put some back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._rest = iter(tokens)
        self.waiting: list[Token] = []
        self._allowance = 10 * limits.MACRO_TOKENS  # of reading tokens again

    def take(self) -> Token | None:
        if self.waiting:
            return self.waiting.pop()
        self._allowance += _REREADINGS
        return next(self._rest, None)

    def push(self, tokens: list[Token]) -> None:
        self._allowance -= len(tokens)
        if self._allowance < 0:
            raise LimitError(f"{tokens[0].place}: too many macros or brackets here are nested or never end")
        self.waiting.extend(reversed(tokens))

    def accept(self, text: str) -> bool:
        """Takes the next token but for spaces, if it is this one."""
        seen = []
        while token := self.take():
            if token.text == text:
                return True
            seen.append(token)
            if not token.text.isspace():
                break
        self.push(seen)
        return False

    def until(self, closer: str) -> list[Token]:
        """The tokens up to `closer` outside braces. If it never comes, nothing is taken."""
        found: list[Token] = []
        depth = 0
        while len(found) < limits.MACRO_TOKENS and (token := self.take()):
            if token.text == closer and not depth:
                return found
            depth += (token.text == "{") - (token.text == "}")
            found.append(token)
        self.push(found)
        return []

    def argument(self) -> list[Token]:
        while (token := self.take()) and token.text.isspace():
            pass
        if token is None:
            return []
        if token.text == "{":
            return self.until("}")
        if token.text.isalpha() and len(token.text) > 1:
            self.push([Token(token.text[1:], token.source, token.offset + 1)])
            return [token.respelled(token.text[0])]
        return [token]

    def option(self) -> list[Token] | None:
        return self.until("]") if self.accept("[") else None


def _texts(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def _lexed(text: str) -> tuple[str, ...]:
    return _texts(tokens_of(Source("", text)))


class Macros:
    def __init__(self) -> None:
        self._table: dict[str, _Macro] = {  # those of the physics package
            r"\abs": _Macro(_lexed(r"\left|#1\right|"), 1, is_fence=True),
            r"\norm": _Macro(_lexed(r"\left\|#1\right\|"), 1, is_fence=True),
        }

    def obey(self, directive: Directive) -> Directive | Notice:
        r"""Takes in a comment such as `symvc: macro \sq = #1^2`."""
        if directive.word != "macro":
            return directive
        stream = Stream(directive.argument)
        name = spelled(stream.argument())
        if not name.startswith("\\") or not stream.accept("="):
            return Notice(directive.place, r"this comment was not understood: write `symvc: macro \name = meaning`")
        body = list(iter(stream.take, None))
        arity = max((int(token.text[1]) for token in body if token.text[0] == "#" and token.text[1:]), default=0)
        self._table[name] = _Macro(_texts(body), arity)
        return directive

    def expanded(self, stream: Stream) -> Iterator[Token]:
        """The stream's tokens, without definitions and with macros expanded. The reader may take from it meanwhile."""
        origin, grown = -1, 0
        while token := stream.take():
            if not stream.waiting and token.offset != origin:
                origin, grown = token.offset, 0
            if token.text[0] != "\\":
                yield token
            elif (macro := self._table.get(token.text)) is None:
                if not self._define(token.text, stream):
                    yield token
            elif macro.is_alias:
                yield token.respelled(macro.body[0])
            else:
                body = self._body(macro, token, stream)
                if token.offset > origin:
                    origin, grown = token.offset, 0
                grown += len(body) + 1
                if grown > limits.MACRO_TOKENS:
                    stream.waiting[:] = [later for later in stream.waiting if later.offset > origin]
                    del self._table[token.text]
                    grown = 0
                    yield token.respelled(RUNAWAY)
                else:
                    stream.push(body)

    def _body(self, macro: _Macro, use: Token, stream: Stream) -> list[Token]:
        arguments = []
        if macro.is_fence and not stream.accept("*"):
            stream.option()
        if macro.default is not None:
            given = stream.option()
            arguments.append([use.respelled(text) for text in macro.default] if given is None else given)
        arguments += [stream.argument() for _ in range(macro.arity - len(arguments))]
        body: list[Token] = []
        for text in macro.body:
            is_parameter = text[0] == "#" and text[1:].isdigit() and int(text[1]) <= len(arguments)
            body += arguments[int(text[1]) - 1] if is_parameter else [use.respelled(text)]
            if len(body) > limits.MACRO_TOKENS:
                break
        return body

    def _define(self, command: str, stream: Stream) -> bool:
        """Takes in the definition that starts with this command, if one does."""
        macro: _Macro | None
        if command in _COMMANDS:
            stream.accept("*")
            name, count, default = spelled(stream.argument()), spelled(stream.option() or ()), stream.option()
            arity = int(count) if count in tuple("123456789") else 0
            macro = _Macro(_texts(stream.argument()), arity, None if default is None else _texts(default))
            if command == r"\providecommand" and name in self._table:
                return True
        elif command in _DEFS:
            name, parameters = spelled(stream.argument()), [t for t in stream.until("{") if not t.text.isspace()]
            body = _texts(stream.until("}"))
            macro = _Macro(body, len(parameters)) if all(t.text[0] == "#" for t in parameters) else None
        elif command == r"\let":
            name = spelled(stream.argument())
            stream.accept("=")
            other = spelled(stream.argument())
            macro = self._table.get(other, _Macro((other,), is_alias=True)) if other not in ("", r"\relax") else None
        elif command == r"\DeclareMathOperator":
            stream.accept("*")
            name, shown = spelled(stream.argument()), spelled(stream.argument())
            macro = _Macro(_lexed(rf"\operatorname{{{shown}}}" if "\\" not in shown else shown))
        elif command == r"\DeclarePairedDelimiter":
            name, left, right = (spelled(stream.argument()) for _ in range(3))
            macro = _Macro(_lexed(rf"\left{left} #1\right{right} "), 1, is_fence=True)
        elif command in (r"\newenvironment", r"\renewenvironment"):
            name = spelled(stream.argument())
            stream.option()
            stream.option()
            for end in ("begin", "end"):
                self._table[f"{end} {name}"] = _Macro(_texts(stream.argument()))
            return True
        elif command in (r"\NewDocumentCommand", r"\RenewDocumentCommand", r"\DeclareDocumentCommand"):
            name, kinds, body = spelled(stream.argument()), spelled(stream.argument()), _texts(stream.argument())
            macro = _Macro(body, kinds.count("m")) if set(kinds) <= set("m ") else None
        else:
            return False
        if macro and name not in _FIXED:
            self._table[name] = macro
        else:
            self._table.pop(name, None)
        return True

    def environment(self, end: str, name: str) -> tuple[str, ...]:
        """What the author's own environment does at its "begin" or "end"."""
        return macro.body if (macro := self._table.get(f"{end} {name}")) else ()
