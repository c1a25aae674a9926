"""Cuts a cleaned formula into rows, and each row into clauses at commas, arrows, wide spaces and prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from symvc.documents.reading.passages import Token, spelled
from symvc.documents.splitting.cleaning import ROW, SIGNS
from symvc.latex import vocabulary as v

_OPENERS = frozenset(v.CLOSERS) - {r"\begin", r"\lvert", r"\lVert"}
_CLOSERS = v.CLOSING - {r"\end", r"\rvert", r"\rVert"}
_SPACES = v.THIN_SPACES | {" "}
_FILLERS = _SPACES | {"&", r"\quad"}
OPERATORS = v.words(r"+ - − \times \cdot \pm \mp / *")
CONNECTIVES = v.words(r"\land \lor \wedge \vee ∧ ∨")
ARROWS = (r"\implies", r"\iff")
_LINKING_WORDS = v.words(
    "and or for if iff where with when whenever then so hence thus since because by as at otherwise else all any "
    "i.e. s.t. a.s. w.p. subject let where. gives implies"
)
_BARE_WORDS = v.words("for where when and then since with")


@dataclass
class Clause:
    lead: str = ""  # the words or the arrow before it
    tokens: list[Token] = field(default_factory=list)
    signs: list[int] = field(default_factory=list)  # the indices of its relations outside brackets
    connectives: list[int] = field(default_factory=list)  # likewise of each "and" and "or" sign
    is_indented: bool = False  # it starts a row, with a wide space after the alignment mark
    after_comma: bool = False  # nothing but a comma parts it from the clause before

    @property
    def texts(self) -> list[str]:
        return [token.text for token in self.tokens if token.text not in _SPACES]

    def extend(self, other: "Clause") -> None:
        self.signs += [len(self.tokens) + index for index in other.signs]
        self.connectives += [len(self.tokens) + index for index in other.connectives]
        self.tokens += other.tokens


@dataclass
class Row:
    clauses: list[Clause]
    words: str  # all its prose


def depth_change(text: str) -> int:
    if text in _OPENERS or text.startswith(r"\begin{"):
        return 1
    return -1 if text in _CLOSERS or text.startswith(r"\end{") else 0


def _group_end(tokens: list[Token], start: int) -> int:
    """The index after the brace or the environment that opens at `start`."""
    is_brace, depth = tokens[start].text == "{", 0
    for index in range(start, len(tokens)):
        text = tokens[index].text
        depth += depth_change(text) if (text in "{}" if is_brace else text.endswith("}") and len(text) > 2) else 0
        if not depth:
            return index + 1
    return len(tokens)


def _next(tokens: list[Token], index: int, skipped: frozenset[str] = _SPACES) -> int:
    while index < len(tokens) and tokens[index].text in skipped:
        index += 1
    return index


def _text_at(tokens: list[Token], index: int) -> str:
    return tokens[index].text if index < len(tokens) else ""


def rows_of(tokens: list[Token]) -> list[Row]:
    found = []
    for line in _lines(_without_tables(tokens)):
        clauses = list(_clauses(line))
        opening = [token.text for token in line[: _next(line, 0, _FILLERS)] if token.text not in _SPACES]
        clauses[0].is_indented = opening[-2:] == ["&", r"\quad"] and not clauses[0].lead
        words = " ".join(clause.lead for clause in clauses)
        found.append(Row(_rejoined([clause for clause in clauses if clause.texts]), words))
    return found


def _without_tables(tokens: list[Token]) -> list[Token]:
    """An array that only lays out rows is opened up, and one after a lone brace is `cases`."""
    tokens, index = list(tokens), 0
    while index < len(tokens):
        token = tokens[index]
        if token.text in (r"\begin{array}", r"\begin{cases}", r"\begin{matrix}"):
            end, first = _group_end(tokens, index), index + 1
            if token.text == r"\begin{array}" and _text_at(tokens, columns := _next(tokens, first)) == "{":
                first = _group_end(tokens, columns)
            start = index
            while start and tokens[start - 1].text in (*_SPACES, r"\left", r"\{"):
                start -= 1
            is_braced = any(t.text == r"\{" for t in tokens[start:index])
            if _text_at(tokens, _next(tokens, end)) in (r"\right", r"\}"):
                pass
            elif not start or tokens[start - 1].text in (ROW, *ARROWS):
                tokens[start:end] = _without_cell_braces(tokens[first : end - 1])
                index = start
                continue
            elif is_braced:
                inside = tokens[first : end - 1]
                tokens[start:end] = [token.respelled(r"\begin{cases}"), *inside, token.respelled(r"\end{cases}")]
                index = start
        index += 1
    return tokens


def _without_cell_braces(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    index, at_start = 0, True
    while index < len(tokens):
        text = tokens[index].text
        end = _group_end(tokens, index) if text == "{" else index + 1
        is_cell = at_start and text == "{" and _text_at(tokens, _next(tokens, end)) in ("", "&", ROW)
        kept += tokens[index + is_cell : end - is_cell]
        index, at_start = end, text in ("&", ROW) or at_start and text in _SPACES
    return kept


def _lines(tokens: list[Token]) -> Iterator[list[Token]]:
    """A break inside brackets is no break, unless the next row shows that a bracket was left open."""
    line: list[Token] = []
    depth = nested = 0
    for index, token in enumerate(tokens):
        text = token.text
        step = depth_change(text)
        depth = max(0, depth + step)
        nested = max(0, nested + step * (text[-1] in "{}" and text not in (r"\{", r"\}")))
        if text == ROW and not nested:
            if (
                not depth
                or _text_at(tokens, _next(tokens, index + 1, _FILLERS)) in SIGNS
                and not _closes(tokens, index)
            ):
                yield line
                line, depth = [], 0
        elif text == ROW and _text_at(tokens, _next(tokens, index + 1, _FILLERS)) in SIGNS:
            yield line
            line, depth, nested = [], 0, 0
        elif text not in ("&", r"\quad") or nested or not depth:
            line.append(token)
    yield line


def _closes(tokens: list[Token], start: int) -> bool:
    """Whether the row after this break closes a bracket that it did not open."""
    depth = 0
    for index in range(start + 1, len(tokens)):
        depth += depth_change(tokens[index].text)
        if depth < 0 or tokens[index].text == ROW:
            break
    return depth < 0


def _clauses(line: list[Token]) -> Iterator[Clause]:
    clause, depth, index, last = Clause(), 0, 0, ""
    while index < len(line):
        token, lead, end = line[index], None, index + 1
        text = token.text
        if not depth and last not in ("_", "^"):
            lead, end = _separator(line, index, clause, last)
        if lead is not None:
            if clause.texts:
                yield clause
                clause = Clause(after_comma=text == ",")
            elif text != "&":
                clause.after_comma = False
            clause.lead = f"{clause.lead} {lead}".strip()
            if text in v.TEXT_COMMANDS:
                for inner in _formulas_within(line[index:end]):
                    yield from (Clause(clause.lead, part.tokens, part.signs) for part in _clauses(inner))
        elif depth or text not in ("&", r"\quad"):
            if not depth and text in SIGNS and last not in ("_", "^"):
                clause.signs.append(len(clause.tokens))
            if not depth and text in CONNECTIVES:
                clause.connectives.append(len(clause.tokens))
            depth = max(0, depth + depth_change(text))
            clause.tokens.append(token)
        if text not in _FILLERS:
            last = "" if lead is not None else text
        index = end
    yield clause


def _separator(line: list[Token], index: int, clause: Clause, last: str) -> tuple[str | None, int]:
    """The words of the separator that starts here, if one does, and the index after it."""
    text, end = line[index].text, index + 1
    if text in (*ARROWS, r"\forall", r"\exists", r"\because") or text in _BARE_WORDS or "一" <= text[0] <= "鿿":
        return text, end
    if text == r"\to" and clause.signs and any(later.text in v.RELATION_SIGNS for later in line[end:]):
        return r"\implies", end
    if text in v.TEXT_COMMANDS and _text_at(line, opener := _next(line, end)) == "{":
        close = _group_end(line, opener)
        words = re.sub(r"\\[ ,;]|~", " ", "".join(token.text for token in line[opener + 1 : close - 1]))
        following = _text_at(line, _next(line, close, _FILLERS))
        is_operand = last in SIGNS or last in OPERATORS or not last and following in SIGNS and not clause.lead
        is_name = re.fullmatch(r"\s*[A-Za-z][\w-]*\s*", words, re.ASCII) and words.strip().lower() not in _LINKING_WORDS
        is_font = text.startswith((r"\math", r"\op")) and words.strip() not in _LINKING_WORDS
        is_remark = bool(clause.lead) and not last and not following
        if (is_operand or is_name and not is_remark or is_font) and not (words.strip() in ",." and not is_font):
            return None, end
        return words, close
    following = _text_at(line, _next(line, end, _FILLERS))
    if text in (",", ";", "."):
        digits = "".join(token.text for token in line[end : end + 4])
        is_number = re.match(r"\d" if text == "." else r"\d{3}(?!\d)", digits) and (text == "." or last.isdigit())
        is_dots = text == "." and "." in (last, _text_at(line, end))
        return None if is_number or is_dots else text, end
    if text == ":" or text == r"\colon":
        return None if r"\to" in (token.text for token in line[end:]) and not clause.lead else ":", end
    is_between = last and not {last, following} & (SIGNS | OPERATORS)
    if is_between and (text == r"\quad" or text == "&" and (clause.signs or clause.lead)):
        return "&", end
    return None, end


def _formulas_within(words: list[Token]) -> Iterator[list[Token]]:
    marks = [index for index, token in enumerate(words) if token.text in ("$", r"\(", r"\)")]
    return (words[start + 1 : end] for start, end in zip(marks[::2], marks[1::2], strict=False))


def _rejoined(clauses: list[Clause]) -> list[Clause]:
    r"""Puts back the commas of lists, as in `a, b > 0` and `i = 1, \dots, n`."""
    kept: list[Clause] = []
    for index, clause in enumerate(clauses):
        before = kept[-1] if kept else None
        if before and clause.after_comma and _continues_list(before, clause, clauses[index + 1 :]):
            before.tokens.append(clause.tokens[0].respelled(","))
            before.extend(clause)
        else:
            kept.append(clause)
    return kept


def _continues_list(before: Clause, clause: Clause, later: list[Clause]) -> bool:
    if not before.signs:
        if clause.signs and re.search(rf"_\{{?{re.escape(clause.texts[0])}\b", spelled(before.tokens)):
            return False  # x_i, i = 1, ..., n
        is_subject = not clause.signs or len(spelled(clause.tokens[: clause.signs[0]])) < 14
        return is_subject and (r"\forall" not in before.lead or len(clause.signs) < 2 and len(clause.texts) < 9)
    if clause.signs:
        # 0 < a, b < 1
        is_open = before.texts[0].isdigit() and len(before.signs) == 1 and before.tokens[before.signs[0]].text[0] == "<"
        return is_open and len(before.texts) == 3 and clause.signs[0] <= 3 and clause.texts[1][0] == "<"
    return not (later and later[0].after_comma and later[0].signs and not clause.texts[0].isdigit())
