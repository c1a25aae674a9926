"""The state of one attempt to read a formula: the tokens, the place reached, and the choices made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from symvc import limits
from symvc.latex import vocabulary as v
from symvc.latex.dots import DOTS
from symvc.latex.errors import NotationError, ReadError
from symvc.latex.tokens import Token, tokenize, too_deep
from symvc.terms.written import STATEMENTS, Formula, Kind, is_statement, ungrouped

# Tokens at which a side of a relation ends.
SIDE_ENDS = (
    v.CLOSING
    | v.OTHER_RELATIONS
    | frozenset(v.RELATION_SIGNS)
    | v.words(r", ; : . & \\ end prose property domain if otherwise \in \notin := \perp \mid \choose \over \right.")
    | v.words(r"\implies \iff \land \lor \forall \exists \cup \cap")
)
TERM_ENDS = SIDE_ENDS | {"+", "-", r"\pm", r"\mp"}
_NOT_NUMBERS = (Kind.INTERVAL, Kind.RANGE, Kind.SET, Kind.DOMAIN, Kind.LIST)
_NEED_A_LOOK = STATEMENTS | {Kind.GROUP, Kind.OPAQUE, *_NOT_NUMBERS}
NO_PATTERN = "the pattern of these dots is not evident; write a sum, a product or a range"


@dataclass(frozen=True, slots=True)
class Scope:
    """The operator whose body is being read."""

    operator: str
    variable: str


class Cursor(ABC):
    def __init__(self, text: str, functions: Collection[str], lenient: bool, flipped: frozenset[object]) -> None:
        self.text, self.functions, self.lenient, self.flipped = text, functions, lenient, flipped
        self.doubts: dict[object, int] = {}  # the place of each
        self.tokens: list[Token] = []
        self.closers: dict[int, int] = {}
        self.index = self.depth = 0
        self.bar = ""  # the bar that would close the innermost bracket
        self.integrals = 0  # that wait for their dx
        self.in_event = False
        self.raised_indices: list[Token] = []  # the y of each y^{(i)}
        # The variables that drew a later term into their operator, with the key and the place of that doubt.
        self.absorptions: list[tuple[Formula, object, int]] = []

    def load(self) -> None:
        self.tokens = tokenize(self.text, self.fork)
        self.match_brackets()

    def match_brackets(self) -> None:
        self.closers, opened = {}, []
        for index, token in enumerate(self.tokens):
            if token.kind in v.CLOSERS:
                opened.append(index)
            elif token.kind in v.CLOSING and opened:
                self.closers[opened.pop()] = index

    @abstractmethod
    def statement(self, commas: bool = True) -> Formula:
        """A statement or an expression; with `commas`, also a list or a conjunction of them."""

    @abstractmethod
    def expression(self) -> Formula:
        """A sum of terms."""

    @abstractmethod
    def term(self, scope: Scope | None = None) -> Formula:
        """A product or quotient of factors, perhaps with a sign."""

    @abstractmethod
    def factor(self) -> Formula:
        """An atom with its powers and factorials."""

    @abstractmethod
    def atom(self) -> Formula:
        """What an exponent can stand on."""

    @property
    def token(self) -> Token:
        return self.tokens[self.index]

    @property
    def kind(self) -> str:
        return self.tokens[self.index].kind

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.index + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.tokens[self.index]
        if token.kind == "end":
            raise self.unexpected()
        self.index += 1
        return token

    def accept(self, kind: str) -> bool:
        if self.tokens[self.index].kind == kind:
            self.index += 1
            return True
        return False

    def close(self, opener: Token, *closers: str) -> Token:
        if self.kind in (closers or (v.CLOSERS[opener.kind],)):
            return self.take()
        if self.kind == "end" or self.kind in v.CLOSING:
            raise self.error(f"this {self.source(opener)} is not closed", opener)
        raise self.unexpected()

    def source(self, token: Token) -> str:
        return "".join(filter(str.isprintable, self.text[token.start : token.end]))[:40]

    def error(self, reason: str, token: Token | None = None) -> ReadError:
        return ReadError(reason, self.text, (token or self.token).start)

    def unknown(self, reason: str, token: Token | None = None) -> NotationError:
        return NotationError(reason, self.text, (token or self.token).start)

    def unexpected(self) -> ReadError:
        kind, shown = self.kind, self.source(self.token)
        if kind == "end":
            return self.error("the formula ends too early" if self.index else "the formula is empty")
        if kind == r"\mid":
            return self.unknown("conditioning is not supported")
        if kind in v.OTHER_RELATIONS:
            return self.unknown(f"the relation {shown} is not supported")
        if kind == "word":
            return self.unknown(f"unknown word '{shown}'; put spaces between the factors of a product")
        if kind[0] == "\\" and kind[1:].isalpha() and kind not in SIDE_ENDS or kind == r"\left.":
            return self.unknown(f"{shown} is not supported here")
        if not shown:
            return self.error(f"unexpected character {kind!a}; in Python, write LaTeX in a raw string, r'...'")
        if kind == "prose":
            return self.error(f"the words in {shown} are not understood")
        return self.error(f"unexpected {shown}")

    def fork(self, key: object, position: int, serious: bool) -> bool:
        """Notes a doubt, and says whether this attempt takes its less likely side.

        A claim with a serious doubt is refused. A document tries both sides of any doubt.
        """
        if serious or self.lenient:
            self.doubts.setdefault(key, position)
        return key in self.flipped

    def doubt(self, topic: str, serious: bool = True, token: Token | None = None) -> bool:
        position = (token or self.token).start
        return self.fork((topic, position), position, serious)

    def nested(self, read: Callable[[], Formula], bar: str | None = None) -> Formula:
        """Reads one level down. With `bar` the level is a bracket, which hides the bars and integrals outside it."""
        saved = self.depth, self.bar, self.integrals
        self.depth += 1
        if self.depth > limits.FORMULA_NESTING:
            raise too_deep(self.token.start)
        if bar is not None:
            self.bar, self.integrals = bar, 0
        try:
            return read()
        finally:
            self.depth, self.bar, self.integrals = saved

    def level(self, start: int, ends: Collection[str] = ()) -> Iterator[int]:
        """The indices from `start` that are not inside brackets, up to one of `ends` or a closing bracket."""
        index = min(start, len(self.tokens) - 1)
        while (kind := self.tokens[index].kind) not in ends and kind not in v.CLOSING and kind != "end":
            yield index
            index = self.closers.get(index, index) + 1

    def end_of(self, start: int, ends: Collection[str]) -> int:
        last = max(self.level(start, ends), default=start - 1)
        return self.closers.get(last, last) + 1 if last >= start else start

    def after_argument(self, index: int) -> int:
        return min(self.closers.get(index, index) + 1, len(self.tokens) - 1)

    def after_scripts(self, index: int, marks: Collection[str] = ("_", "^")) -> int:
        while self.tokens[index].kind in marks:
            index = self.after_argument(index + 1)
        return index

    def holds(self, opener: int, kinds: Collection[str]) -> bool:
        """Whether the bracket at this index has one of these tokens at its own level."""
        return any(self.tokens[index].kind in kinds for index in self.level(opener + 1))

    def at_differential(self) -> bool:
        """Whether the dx of an open integral is here. Of too many candidates, the first are products with d."""
        if not self.integrals or not self.is_differential(self.index):
            return False
        ahead = self.level(self.index, TERM_ENDS | {r"\int"})
        return sum(map(self.is_differential, ahead)) <= self.integrals

    def is_differential(self, index: int) -> bool:
        return self.tokens[index].text == "d" and self.tokens[index + 1].kind == "name"

    def at_factor(self) -> bool:
        """Whether another factor follows with no sign between."""
        kind = self.kind
        if kind in TERM_ENDS or kind in ("*", "/"):
            return False
        if kind == self.bar:
            if self.peek().kind in TERM_ENDS or self.peek().kind in ("*", "/", "^", "_", "**", "!", kind):
                return False
            # In |2|x| - 1| this bar may open; in |a|x + y|b| any reader closes it.
            later = next((index for index in self.level(self.index + 1) if self.tokens[index].kind == kind), None)
            if later is None:
                return False
            beyond = self.tokens[later + 1].kind
            return self.doubt("bar", beyond in TERM_ENDS or beyond in (kind, "^", "/", "*"))
        return not self.at_differential()

    def opaque(self, start: int, end: int, refusal: ReadError) -> Formula:
        """In a document, the tokens from `start` up to `end` as one unknown quantity. In a claim, the refusal."""
        if not self.lenient or end <= start:
            raise refusal
        return self.verbatim(start, end)

    def verbatim(self, start: int, end: int) -> Formula:
        self.index = end
        first = self.tokens[start]
        source = self.text[first.start : self.tokens[end - 1].end]
        size = first.style if first.kind in v.CLOSERS else ""
        return Formula(Kind.OPAQUE, text=" ".join((size + source).split()))

    def value_or_dots(self, formula: Formula) -> Formula:
        return formula if formula is DOTS else self.value(formula)

    def value(self, formula: Formula) -> Formula:
        """The formula where a number is needed. A statement in square brackets is then its indicator."""
        if formula.kind not in _NEED_A_LOOK:
            return formula
        if ungrouped(formula) is DOTS:
            raise self.unknown(NO_PATTERN, self.tokens[self.index - 1])
        if is_statement(formula):
            if formula.kind is Kind.GROUP and formula.style.endswith("["):
                return Formula(Kind.INDICATOR, formula.args)
            raise self.unknown("a statement stands where a number is needed", self.tokens[self.index - 1])
        if ungrouped(formula).kind in _NOT_NUMBERS:
            raise self.unknown("a set or a list stands where a number is needed", self.tokens[self.index - 1])
        return formula

    def truth(self, formula: Formula) -> Formula:
        """The formula where a statement is needed. Under a probability, a name is an event."""
        inner = ungrouped(formula)
        is_event = inner.kind in (Kind.SYMBOL, Kind.INDEXED, Kind.APPLY) or inner.text in ("union", "intersection")
        if is_statement(inner) or inner.kind is Kind.OPAQUE and inner is not DOTS or self.in_event and is_event:
            return formula
        raise self.unknown("a value stands where a statement is needed", self.tokens[self.index - 1])

    def quantity(self) -> Formula:
        return self.value(self.expression())

    def items(self) -> tuple[list[Formula], str]:
        """The contents of the bracket here, split at commas, and the bracket's style."""
        opener = self.take()
        found = [self.nested(lambda: self.statement(commas=False), "")]
        while self.accept(",") or self.accept(";"):
            found.append(self.nested(lambda: self.statement(commas=False), ""))
        self.close(opener)
        return found, opener.style + opener.kind

    def braced(self) -> Formula:
        opener = self.take()
        inner = self.nested(self.infix_fraction, "")
        self.close(opener)
        return inner

    def infix_fraction(self) -> Formula:
        top = self.statement()
        if self.accept(r"\choose"):
            return Formula(Kind.FUNCTION, (self.value(top), self.quantity()), "binom")
        if self.accept(r"\over"):
            return Formula(Kind.DIVIDE, (self.value(top), self.quantity()))
        return top

    def argument(self) -> Formula:
        """What TeX takes as one argument: a group in braces, or one token."""
        token = self.token
        if token.kind == "{":
            return self.braced()
        if token.kind == "number":
            if len(token.text) > 1 and token.text[1] != ".":
                token.text, digit = token.text[1:], token.text[0]
                token.start += 1
                return Formula(Kind.NUMBER, text=digit)
            return Formula(Kind.NUMBER, text=self.take().text)
        if token.kind == "name" and not token.text.startswith((r"\mathbb", r"\mathbf{1}")):
            return named(self.take())
        if token.kind in (r"\infty", r"\frac", r"\sqrt"):
            return self.nested(self.atom)
        raise self.unexpected()


def named(token: Token) -> Formula:
    if token.text in ("e", r"\pi"):
        return Formula(Kind.CONSTANT, text=token.text.lstrip("\\"), style=token.style)
    return Formula(Kind.SYMBOL, text=token.text, style=token.style)
