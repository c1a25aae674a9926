"""Relations, chains, lists, connectives and quantifiers: the top of the grammar."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from symvc.latex import vocabulary as v
from symvc.latex.arithmetic import Arithmetic
from symvc.latex.cursor import NO_PATTERN, SIDE_ENDS
from symvc.latex.dots import DOTS, integer_range, pattern
from symvc.latex.operators import each_condition
from symvc.latex.tokens import WIDE_GAP, Token
from symvc.terms.written import Formula, Kind, free_symbols, is_statement, number, occurs_free, relation

# Each connective's text, and how tightly it binds.
_CONNECTIVES = {r"\iff": ("iff", 1), r"\implies": ("implies", 2), r"\lor": ("or", 4), r"\land": ("and", 5)}
_COMMA = 3
_SET_SIGNS = {r"\cup": "union", r"\cap": "intersection"}
_QUANTIFIERS = (r"\forall", r"\exists")
_LINKS = frozenset(v.RELATION_SIGNS) | {":=", r"\in", r"\notin", r"\perp", "property", "domain"}
_NAMES = (Kind.SYMBOL, Kind.INDEXED)
_PLAIN_DOMAINS = ("Z", "N", "R")


@dataclass
class _Run:
    """Sides joined by signs. A side may be a list, as in `0 < a, b < 1`."""

    sides: list[list[Formula]]
    signs: list[Token] = field(default_factory=list)
    is_doubtful: bool = False  # the list might have been two statements, so it is spelled out


class Statements(Arithmetic):
    def whole(self) -> Formula:
        self.load()
        while len(self.tokens) > 2 and self.tokens[-2].kind in (".", ",", ";", "\\\\"):
            del self.tokens[-2]
        if len(self.tokens) > 3 and self.kind == "$" == self.tokens[-2].kind:
            self.tokens = [token for token in self.tokens if token.kind != "$"]
            self.match_brackets()
        self.open_last_remark()
        result = self.infix_fraction()
        if self.kind != "end":
            raise self.unexpected()
        if result is DOTS or result.kind is Kind.LIST and DOTS in result.args:
            return self.opaque(0, self.index, self.unknown(NO_PATTERN, self.tokens[0]))
        free = free_symbols(result) if self.absorptions else set()
        for variable, key, position in self.absorptions:
            self.fork(key, position, variable in free)
        if self.raised_indices:
            self.check_indices(result)
        return result

    def open_last_remark(self) -> None:
        r"""Takes the brackets off a closing `\quad (n \ge 1)` or `(i = 1, \dots, n)`: they say where a claim holds."""
        if len(self.tokens) < 3 or self.tokens[-2].kind != ")":
            return
        *claim, opener = list(self.level(0)) or [0]
        remark = self.tokens[opener]
        if (
            remark.kind != "("
            or not self.holds(opener, _LINKS)
            or not any(self.tokens[i].kind in _LINKS for i in claim)
        ):
            return
        is_range = self.holds(opener, (r"\dots",)) and self.tokens[opener + 2].kind == "="
        if (is_range or remark.gap == WIDE_GAP) and self.tokens[opener - 1].kind not in SIDE_ENDS - v.CLOSING:
            remark.kind = r"\forall" if is_range else "if"
            del self.tokens[-2]
            self.match_brackets()

    def statement(self, commas: bool = True) -> Formula:
        result = self.connected(0, commas)
        if commas and "if" in (self.kind, self.kind == "," and self.peek().kind):
            self.accept(",")
            self.index += 1
            condition = self.truth(self.nested(lambda: self.connected(0, commas)))
            result = Formula(Kind.LOGIC, (condition, self.truth(result)), "implies")
        while commas and (self.kind in _QUANTIFIERS or self.kind == "," and self.peek().kind in _QUANTIFIERS):
            self.accept(",")
            token = self.take()
            bindings = [self.binding(trailing=True)]
            while self.kind == "," and self.peek().kind == "name":
                self.index += 1
                bindings.append(self.binding(trailing=True))
            for binding in reversed(bindings):
                result = self.quantified(token, binding, self.truth(result))
        return result

    def connected(self, floor: int, commas: bool) -> Formula:
        """Statements joined by connectives that bind more tightly than `floor`."""
        left = self.clause(commas)
        while True:
            kind = self.tokens[self.index].kind
            if kind in _CONNECTIVES:
                text, strength = _CONNECTIVES[kind]
            elif commas and self.at_comma():
                text, strength = "and", _COMMA
            else:
                return left
            if strength <= floor:
                return left
            left = self.joined(left, text, strength, commas)

    def at_comma(self) -> bool:
        return self.kind in (",", ";") and self.peek().kind not in (*_QUANTIFIERS, "if", "\\\\", r"\end")

    def joined(self, left: Formula, text: str, strength: int, commas: bool) -> Formula:
        parts, kind = [self.truth(left)], self.kind
        while self.at_comma() if strength == _COMMA else self.kind == kind:
            self.index += 1
            if strength == _COMMA:
                self.accept(r"\land")
            parts.append(self.truth(self.nested(lambda: self.connected(strength, commas))))
        if text in ("implies", "iff") and len(parts) > 2:
            # A => B => C is a line of argument: each step implies the next.
            steps = tuple(Formula(Kind.LOGIC, pair, text) for pair in pairwise(parts))
            return Formula(Kind.LOGIC, steps, "and")
        if strength == _COMMA and (general := self.for_each_index(parts)):
            return general
        return Formula(Kind.LOGIC, tuple(parts), text, "," if strength == _COMMA else "")

    def for_each_index(self, parts: list[Formula]) -> Formula | None:
        r"""`x_i > 0, i = 1, \dots, n` holds for every i. With `1 \le i \le n` it may hold for one."""
        *claims, last = parts
        found = self.bounded_variable(last, integer=True) if last.kind in (Kind.MEMBER, Kind.CHAIN) else None
        if not found or not found[1] or found[1].kind not in (Kind.RANGE, Kind.SET):
            return None
        indexed = (node for claim in claims for node in claim.walk() if node.kind is Kind.INDEXED)
        if not any(found[0] in node.walk() for node in indexed) or not occurs_free(found[0], _conjunction(claims)):
            return None
        if self.doubt("for each", last.style != "=", self.tokens[self.index - 1]):
            return None
        return Formula(Kind.QUANTIFIER, (found[0], _conjunction(claims), found[1]), "forall")

    def clause(self, commas: bool) -> Formula:
        start, kind = self.index, self.tokens[self.index].kind
        if kind == r"\neg":
            self.index += 1
            return Formula(Kind.LOGIC, (self.truth(self.nested(lambda: self.clause(False))),), "not")
        if kind in _QUANTIFIERS:
            return self.quantifier(self.take(), commas)
        first = self.side()
        kind = self.tokens[self.index].kind
        if kind == r"\land" and first.kind in _NAMES and self.token.style == "word" and not self.in_event:
            kind = self.token.kind = ","  # X and Y are independent
        if kind not in _LINKS and kind != "," and kind not in v.OTHER_RELATIONS:
            return first
        run = self.run(first, commas)
        if self.kind in v.OTHER_RELATIONS:
            return self.opaque(start, self.end_of(self.index + 1, (*_CONNECTIVES, ",")), self.unexpected())
        if definition := next((sign for sign in run.signs if sign.kind == ":="), None):
            if self.doubt("definition", False, definition):
                return self.verbatim(start, self.index)
            run.signs = [replace(sign, kind="=") if sign.kind == ":=" else sign for sign in run.signs]
        return self.assembled(run, self.tokens[start])

    def quantifier(self, token: Token, commas: bool) -> Formula:
        binding = self.binding(trailing=False)
        if self.kind == "," and self.at_another_binding(binding):
            self.index += 1
            return self.quantified(token, binding, self.nested(lambda: self.quantifier(token, commas)))
        while self.kind in (",", ":", "."):
            self.index += 1
        return self.quantified(token, binding, self.truth(self.nested(lambda: self.statement(commas))))

    def at_another_binding(self, binding: Formula) -> bool:
        r"""Whether the `y > 0` of `\forall x > 0, y > 0: ...` follows."""
        name = self.peek()
        if name.kind != "name" or self.peek(2).kind not in _LINKS or any(n.text == name.text for n in binding.walk()):
            return False
        after = self.tokens[self.end_of(self.index + 1, (",", ":", *_CONNECTIVES, *_QUANTIFIERS))].kind
        return after == ":" or after == "," and not self.doubt("binding", token=name)

    def side(self) -> Formula:
        left = self.expression()
        if self.tokens[self.index].kind not in _SET_SIGNS:
            return left
        kind, parts = self.kind, [left]
        while self.accept(kind):
            parts.append(self.expression())
        if self.kind in _SET_SIGNS:
            raise self.unknown("use brackets to show the order of union and intersection")
        if DOTS not in parts:
            return Formula(Kind.LOGIC, tuple(parts), _SET_SIGNS[kind])
        if not (found := pattern(parts)):
            raise self.unknown(NO_PATTERN)
        return Formula(Kind.OVER, (found.variable, found.general, found.range), _SET_SIGNS[kind])

    def run(self, first: Formula, commas: bool) -> _Run:
        run = _Run([[first]])
        while True:
            if commas and self.kind == "," and self.list_goes_on(run):
                self.index += 1
                run.sides[-1].append(self.side())
            elif self.kind in _LINKS:
                run.signs.append(sign := self.take())
                if sign.kind in ("property", "domain"):
                    return run
                self.accept(r"\perp")
                run.sides.append([self.side()])
            else:
                return run

    def list_goes_on(self, run: _Run) -> bool:
        """Whether the comma here joins two values, and not two statements."""
        following = self.peek()
        if following.kind in SIDE_ENDS or following.kind == r"\neg" or is_statement(run.sides[-1][-1]):
            return False
        if not run.signs:
            return True
        end = self.end_of(self.index + 1, SIDE_ENDS)
        sign, link = run.signs[-1].kind, self.tokens[end].kind
        if sign not in v.RELATION_SIGNS or following.gap == WIDE_GAP:
            return False
        if link not in _LINKS:
            # In `x > 0, y, z > 1` the letter y starts a new list; `0 < x, y` and `i = 1, 2, 3` go on.
            later = (self.tokens[i].kind for i in self.level(end, (*_CONNECTIVES, *_QUANTIFIERS)))
            is_last = not any(kind in _LINKS for kind in later)
            if following.kind in v.BRACKETS and self.holds(self.index + 1, _LINKS) or self.in_event and is_last:
                return sign == "=" and following.kind == "number"
            if is_last or following.kind in ("number", r"\dots") or DOTS in run.sides[-1]:
                return True
            return run.sides[-2][0].kind not in _NAMES and run.sides[-1][-1].kind in _NAMES and sign[0] in "<>"
        if DOTS in run.sides[-1][-1:]:
            return True
        return self.shares_bounds(run, following, end)

    def shares_bounds(self, run: _Run, following: Token, end: int) -> bool:
        """Whether this is `0 < a, b < 1`, in which both bounds hold for both letters."""
        low, last, sign, link = run.sides[-2][-1], run.sides[-1][-1], run.signs[-1].kind, self.tokens[end].kind
        if last.kind not in _NAMES or following.kind != "name" or self.after_scripts(self.index + 2, "_") != end:
            return False
        if sign[0] not in "<>" or sign[0] != link[0] or last.text == following.text or len(run.signs) > 1:
            return False
        if low.kind not in _NAMES:
            name = (last.args[0] if last.args else last).text
            is_pair = (
                _are_neighbours(name, following.text) or name[0] == following.text[0] == "\\" or name == following.text
            )
            run.is_doubtful = not is_pair
            return not self.doubt("shared bounds", not is_pair)
        high = self.tokens[end + 1].text
        is_pair = _are_neighbours(last.text, following.text) and not _are_neighbours(low.text, last.text)
        return _are_neighbours(low.text, high) and is_pair and not self.doubt("shared bounds", False)

    def assembled(self, run: _Run, token: Token) -> Formula:
        if not run.signs:
            return _listed(run.sides[0])
        if len(run.signs) == 1 and run.signs[0].kind == "=" and len(run.sides[1]) > 1:
            values = run.sides[1]
            domain = integer_range(values) if DOTS in values else Formula(Kind.SET, tuple(map(self.value, values)))
            if domain is None or len(run.sides[0]) > 1:
                raise self.unknown("this list of values is not understood", run.signs[0])
            return Formula(Kind.MEMBER, (self.value(run.sides[0][0]), domain), style="=")
        dotted = [place for place, side in enumerate(run.sides) if DOTS in side]
        if not dotted:
            whole = self.linked(run)
            return _conjunction(each_condition(whole)) if run.is_doubtful and len(run.signs) == 2 else whole
        found = pattern(run.sides[dotted[0]]) if len(dotted) == 1 else None
        if found is None or any(found.variable in part.walk() for side in run.sides for part in side):
            raise self.unknown(NO_PATTERN, token)
        run.sides[dotted[0]] = [found.general]
        return Formula(Kind.QUANTIFIER, (found.variable, self.linked(run), found.range), "forall", "dots")

    def linked(self, run: _Run) -> Formula:
        last = run.signs[-1]
        if last.kind == r"\in" and len(run.signs) > 1:
            parts = (_Run(run.sides[:-1], run.signs[:-1]), _Run(run.sides[-2:], [last]))
            if run.signs[-2].kind in v.RELATION_SIGNS:
                return Formula(Kind.LOGIC, tuple(map(self.linked, parts)), "and", ",")
        if last.kind in v.RELATION_SIGNS or len(run.signs) > 1:
            if odd := next((sign for sign in run.signs if sign.kind not in v.RELATION_SIGNS), None):
                raise self.unknown(f"{self.source(odd)} cannot be part of a chain; write two statements", odd)
            sides = [_listed([self.value(part) for part in side]) for side in run.sides]
            links = [relation(a, sign.kind, b) for (a, b), sign in zip(pairwise(sides), run.signs, strict=True)]
            return links[0] if len(links) == 1 else Formula(Kind.CHAIN, tuple(links))
        subjects = [self.value(part) for part in run.sides[0]]
        if last.kind == "property":
            return Formula(Kind.PROPERTY, tuple(subjects), last.text)
        if last.kind == "domain":
            return Formula(Kind.MEMBER, (_listed(subjects), Formula(Kind.DOMAIN, text=last.text)))
        if last.kind == r"\perp":
            if len(subjects) > 1:
                raise self.unknown(r"\perp takes one variable on each side", last)
            return Formula(Kind.PROPERTY, (subjects[0], self.value(run.sides[1][0])), "independent", "perp")
        member = Formula(Kind.MEMBER, (_listed(subjects), self.as_domain(run.sides[1][0])))
        if last.kind == r"\in":
            return member
        if len(subjects) > 1:
            raise self.unknown(r"\notin takes one value on its left", last)
        return Formula(Kind.LOGIC, (member,), "not", "notin")

    def as_domain(self, formula: Formula) -> Formula:
        if formula.kind is Kind.GROUP and formula.style.endswith("{"):
            return Formula(Kind.SET, formula.args)
        if formula.kind is Kind.GROUP and formula.style.endswith("["):
            return Formula(Kind.RANGE, (number(1), self.value(formula.args[0])))
        if formula.kind is Kind.SYMBOL and formula.text in _PLAIN_DOMAINS and "\\" not in self.text:
            return Formula(Kind.DOMAIN, text=formula.text)
        return formula

    def binding(self, trailing: bool) -> Formula:
        r"""What follows a quantifier: `i`, `i, j`, `x > 0`, `h \in H` or `i = 1, \dots, n`."""
        if trailing:
            return self.nested(lambda: self.clause(True))
        names = []
        while self.kind == "name" and self.peek().kind == "," and self.peek(2).kind == "name":
            later = [self.tokens[index].kind for index in self.level(self.index + 3, (*_CONNECTIVES, *_QUANTIFIERS))]
            if self.peek(3).kind not in (",", ":") and not (self.peek(3).kind in _LINKS and {",", ":"} & set(later)):
                break
            if self.peek(2).text == self.token.text:
                break
            names.append(self.variable())
            self.index += 1
        if self.kind == "name" and self.peek().kind not in _LINKS:
            return _listed([*names, self.variable()])
        has_dots = self.peek().kind == "=" and any(self.tokens[i].kind == r"\dots" for i in self.level(self.index, ":"))
        stop = self.end_of(self.index, ":") if has_dots else self.end_of(self.index + 1, (",", ":", *_QUANTIFIERS))
        for index in self.level(self.index + 1):
            if index < stop and self.tokens[index].gap == WIDE_GAP:
                self.tokens.insert(index, Token(":", "", self.tokens[index].start, self.tokens[index].start))
                self.match_brackets()
                break
        run = self.run(self.side(), commas=has_dots)
        run.sides[0][:0] = names
        return self.assembled(run, self.token)

    def quantified(self, token: Token, binding: Formula, body: Formula) -> Formula:
        text = token.kind[1:]
        for condition in reversed(each_condition(binding)):
            found = self.bounded_variable(condition, integer=False)
            if found is None and condition.kind is Kind.RELATION and condition.args[0].kind is Kind.SYMBOL:
                found = condition.args[0], None
                body = Formula(Kind.LOGIC, (condition, body), "implies" if text == "forall" else "and")
            if found is None:
                raise self.unknown("the range of this quantifier is not understood", token)
            name, domain = found
            body = Formula(Kind.QUANTIFIER, (name, body, domain) if domain else (name, body), text)
        return body


def _listed(parts: list[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Formula(Kind.LIST, tuple(parts))


def _conjunction(parts: list[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Formula(Kind.LOGIC, tuple(parts), "and", ",")


def _are_neighbours(first: str, second: str) -> bool:
    return len(first) == len(second) == 1 and ord(second) == ord(first) + 1
