"""Joins the clauses of a formula into chains of relations, across its rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from symvc.documents.reading.passages import Token, spelled
from symvc.documents.splitting.cleaning import SIGNS, cleaned
from symvc.documents.splitting.rows import ARROWS, CONNECTIVES, OPERATORS, Clause, depth_change, rows_of

_OPEN_END = re.compile(r"\\(?:sum|prod|int)(?: ?[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|\\?\w+))*$")
_ARROW = re.compile("|".join(map(re.escape, ARROWS)))
_PREFIX = re.compile(r"\\forall|\\exists|\b(?:[Ii]f|[Ff]or)\b")


@dataclass(frozen=True)
class Link:
    left: str
    sign: Token
    right: str
    starts_row: bool


@dataclass
class Chain:
    clause: Clause
    row: int
    follows: bool  # another chain stands before it in its row
    last_row: int = 0
    row_starts: set[int] = field(default_factory=set)  # the indices of the signs that begin a row
    words: str = ""  # the prose in its rows
    may_go_on: bool = False  # the next row may be the rest of its last side

    @property
    def lead(self) -> str:
        return self.clause.lead

    @property
    def arrow(self) -> str:
        return next((arrow for arrow in ARROWS if arrow in self.lead), "")

    @property
    def text(self) -> str:
        return spelled(self.clause.tokens)

    @property
    def hidden_sign(self) -> Token | None:
        """A relation that a bracket which is never closed keeps from being a link."""
        if sum(map(depth_change, self.clause.texts)) <= 0:
            return None
        return next((token for token in reversed(self.clause.tokens) if token.text in SIGNS), None)

    def links(self) -> Iterator[Link]:
        tokens, signs = self.clause.tokens, self.clause.signs
        if any(signs[0] < index < signs[-1] for index in self.clause.connectives if signs):
            signs = signs[:1]  # "a < b or c < d" is one statement
        sides = [spelled(tokens[a + 1 : b]) for a, b in zip([-1, *signs], [*signs, len(tokens)], strict=True)]
        for left, index, right in zip(sides, signs, sides[1:], strict=False):
            yield Link(_trimmed(left), tokens[index], _trimmed(right), index in self.row_starts)


def _trimmed(side: str) -> str:
    while side.endswith((r"\;", r"\,", r"\:", "~", "\\")):
        side = side[: -2 if side[-1] in ";,:" else -1].rstrip()
    return side


def chains_of(tokens: list[Token]) -> list[Chain]:
    chains: list[Chain] = []
    main: Chain | None = None  # the chain that a row which starts with a sign continues
    pending = ""  # the prose or the arrow of a row that holds nothing else
    owed = ""
    for number, row in enumerate(rows_of(cleaned(tokens))):
        if not row.clauses:
            pending += row.words
            continue
        for position, clause in enumerate(row.clauses):
            if main and _goes_on(main, clause, starts_row=not position):
                _append(main, clause, number, starts_row=not position)
                continue
            if not position:
                clause.lead = f"{pending} {clause.lead}".strip()
                if main and not clause.signs:
                    main.may_go_on = True
            clause.lead, owed = f"{owed} {clause.lead}".strip(), ""
            if (
                (arrow := _ARROW.search(clause.lead))
                and _PREFIX.search(clause.lead, arrow.end())
                and row.clauses[position + 1 :]
            ):
                clause.lead, owed = clause.lead[arrow.end() :], arrow[0]  # the arrow leads past a quantifier
            follows = bool(position and main and main.clause.signs and not _PREFIX.search(main.lead))
            chains.append(Chain(clause, number, follows, number))
            if not follows or chains[-1].arrow:
                main = chains[-1]
        if main:
            main.words += f" {pending} {row.words}"
        pending = next((arrow for arrow in ARROWS if row.words.endswith(arrow)), "")
    return chains


def _append(chain: Chain, clause: Clause, row: int, starts_row: bool) -> None:
    chain.clause.tokens.append(clause.tokens[0].respelled(" "))
    if starts_row and _starts_with_sign(clause):
        chain.row_starts.add(len(chain.clause.tokens) + clause.signs[0])
    chain.clause.extend(clause)
    chain.last_row = row


def _starts_with_sign(clause: Clause) -> bool:
    return bool(clause.signs) and clause.texts[0] in SIGNS


def _goes_on(main: Chain, clause: Clause, starts_row: bool) -> bool:
    first, last = clause.texts[0], main.clause.texts[-1]
    if any(arrow in clause.lead for arrow in ARROWS):
        return False
    if not starts_row:
        return _starts_with_sign(clause) and not clause.lead.strip("&,. ")
    if _starts_with_sign(clause) or last in (*OPERATORS, *SIGNS, *CONNECTIVES) or first in CONNECTIVES:
        return True
    if not clause.signs and (clause.is_indented or _OPEN_END.search(spelled(main.clause.tokens[-40:]))):
        return True
    if first in ("-", "−"):
        return not clause.signs or not main.clause.signs
    return first in OPERATORS
