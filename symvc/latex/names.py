"""Letters: their subscripts, and whether the bracket after one is a call or a factor."""

import re
from collections.abc import Sequence
from functools import cached_property

from symvc.latex import vocabulary as v
from symvc.latex.cursor import TERM_ENDS, Cursor, named
from symvc.latex.errors import ReadError
from symvc.latex.tokens import Token, with_suffix
from symvc.terms.written import Formula, Kind, function, number, symbol

_FUNCTION_LETTERS = v.words(r"f g h \ell \phi \varphi \psi \Phi \Psi \Gamma \zeta")
_NUMBER_LETTERS = v.words(r"a b c d e i j k m n t x y z N \pi")
_SIZE_LETTERS = v.words("n N m M d k")
_AFTER_WORD = TERM_ENDS | v.words(r"( [ * / ^ ** ! | \|")
_CLASSES = ("H", r"\mathcal")
_GROWTH_LETTERS = ("m", r"\Pi", r"\tau")
_ASYMPTOTIC = v.words(r"O o \mathcal{O} \tilde{O} \Theta \Omega \tilde{\mathcal{O}}")
_LAMBERT = {number(0): "lambertw", number(-1): "lambertw_lower"}
_BEFORE_ARGUMENT = v.words(r"( , _ { \forall \exists")
_AFTER_ARGUMENT = v.words(r") , } \in ; :")

# A name, and whether it has a subscript: x and x_i are unrelated.
_Use = tuple[str, bool]


def _class_name(index: Formula) -> str:
    if index.kind is Kind.SYMBOL:
        return r"\mathcal{H}" + index.text[1:] if index.text[0] == "H" else index.text
    if index.kind is Kind.INDEXED and len(index.args) == 2 and index.args[1].kind is Kind.NUMBER:
        return f"{_class_name(index.args[0])}_{{{index.args[1].text}}}"
    return ""


def _names_a_function(head: Formula) -> bool:
    r"""Whether this is such as E_{in}, \hat{R}, L_S or p_X."""
    if head.kind is Kind.INDEXED:
        return head.args[0].text.isalpha() and head.args[1].text.startswith((*"XYZSD", r"\mathcal"))
    return bool(re.match(r"[ERL]'?_|\\hat\{[ERL]\}", head.text))


class Names(Cursor):
    companions: "Sequence[Names]" = ()  # the claim's other formulas

    def subscript(self) -> tuple[list[Formula], str]:
        """The indices after an underscore, and their style."""
        token = self.token
        if token.kind == "number" and token.text.isdigit() and len(token.text) > 1 and not self.doubt("digits"):
            return [Formula(Kind.NUMBER, text=self.take().text)], ""
        if token.kind == "(":
            return [Formula(Kind.GROUP, (self.only(self.items()[0], token),), style="(")], ""
        if token.kind != "{":
            return [self.value(self.argument())], ""
        inside = self.tokens[self.index + 1 : self.closers.get(self.index, self.index)]
        if len(inside) > 1 and all(t.kind == "name" and len(t.text) == 1 for t in inside):
            self.index += len(inside) + 2
            return [named(letter) for letter in inside], "joined"
        return [self.value(index) for index in self.items()[0]], ""

    def only(self, found: list[Formula], opener: Token) -> Formula:
        if len(found) > 1:
            raise self.unknown("one value is expected in these brackets", opener)
        return self.value(found[0])

    def name(self) -> Formula:
        """A letter with its indices and, if it is called, its arguments."""
        start, token = self.index, self.token
        try:
            head = self.indexed()
        except ReadError as error:
            end = self.after_scripts(start + 1, "_")
            return self.opaque(start, self.after_argument(end) if self.tokens[end].kind == "(" else end, error)
        if token.text.startswith(r"\mathrm") and self.kind not in _AFTER_WORD and not self.at_differential():
            raise self.unknown(f"put the argument of {self.source(token)} in round brackets, or a sign after it", token)
        if self.kind == "^" and head.kind is not Kind.FUNCTION and (power := self.power_of_call(token, head)):
            return power
        if head.kind is Kind.FUNCTION or self.kind not in ("(", "["):
            return head
        opener = self.index
        if (
            token.text in _ASYMPTOTIC
            and head.kind is Kind.SYMBOL
            and self.kind == "("
            and not self.is_declared(token.text)
        ):
            return self.opaque(start, self.after_argument(opener), self.unknown("asymptotics are not supported", token))
        if self.is_first_weight(head) or not self.is_special(head) and not self.is_called(token, head):
            return head
        try:
            arguments, style = self.items()
            return self.call(head, [self.value(argument) for argument in arguments], style)
        except ReadError as error:
            return self.unread_call(start, opener, error)

    def is_declared(self, name: str) -> bool:
        return name in self.functions or self.holds(self.index, (",", ";"))

    def power_of_call(self, token: Token, head: Formula) -> Formula | None:
        """f^2(x), the square of f(x)."""
        opener = self.after_argument(self.index + 1)
        if self.tokens[opener].kind != "(" or token.text in _NUMBER_LETTERS and token.text not in self.functions:
            return None
        is_evident = token.text in self.functions or self.holds(opener, ",")
        if not is_evident and not self.is_lone(opener):
            return None
        if not is_evident and self.fork(
            ("power of call", token.text), token.start, token.text not in _FUNCTION_LETTERS
        ):
            return None
        mark = self.take()
        exponent = self.value(self.argument())
        if exponent.kind in (Kind.NEGATE, Kind.GROUP):
            raise self.unknown("inverses and derivatives of an unknown function are not supported", mark)
        arguments, style = self.items()
        return Formula(Kind.POWER, (self.call(head, list(map(self.value, arguments)), style), exponent))

    def check_indices(self, formula: Formula) -> None:
        """Refuses x_i beside x^{(i)}: they would be the same formula."""
        indexed = [node for node in formula.walk() if node.kind is Kind.INDEXED]
        raised = {(node.args[0], len(node.args)) for node in indexed if node.style == "super"}
        if any((node.args[0], len(node.args)) in raised for node in indexed if node.style != "super"):
            raise self.error(
                "this letter is indexed both above and below; give the two sequences different letters",
                self.raised_indices[0],
            )

    def unread_call(self, start: int, opener: int, error: ReadError) -> Formula:
        if self.is_conditional(opener):
            error = self.unknown("conditioning is not supported", self.tokens[start])
        return self.opaque(start, self.after_argument(opener) if opener in self.closers else start, error)

    def is_conditional(self, opener: int) -> bool:
        """Whether the bracket holds a bar that has no partner, as in p(x|y) or D(p||q)."""
        kinds = [self.tokens[index].kind for index in self.level(opener + 1)]
        bars = [place for place, kind in enumerate(kinds) if kind == "|"]
        is_double = len(bars) == 2 and bars[0] + 1 == bars[1]
        return r"\mid" in kinds or len(bars) % 2 == 1 or kinds.count(r"\|") % 2 == 1 or is_double

    def indexed(self) -> Formula:
        token = self.take()
        head = named(token)
        if token.text == "C" and (binomial := self.chinese_binomial()):
            return binomial
        indices: list[Formula] = []
        style = ""
        upper = self.upper_index(token)
        if self.accept("_"):
            indices, style = self.subscript()
            while mark := self.late_mark():
                token = Token("name", with_suffix(token.text, mark), token.start, token.end)
            upper = upper or self.upper_index(token)
        if upper:
            indices, style = [*indices, upper], "super"
        if not indices:
            return head
        return Formula(Kind.INDEXED, (Formula(Kind.SYMBOL, text=token.text, style=token.style), *indices), style=style)

    def late_mark(self) -> str:
        """A prime or a star after the subscript."""
        if self.accept("'"):
            return "'"
        if self.kind == "^":
            end = self.after_argument(self.index + 1)
            kinds = [t.kind for t in self.tokens[self.index + 1 : end] if t.kind not in "{}"]
            if kinds in (["*"], [r"\star"], [r"\prime"]):
                self.index = end
                return "'" if kinds == [r"\prime"] else "^{*}"
        return ""

    def upper_index(self, name: Token) -> Formula | None:
        """The i of y^{(i)}."""
        if self.kind != "^" or self.peek().kind != "{" or self.peek(2).kind != "(" or name.text in ("e", r"\pi"):
            return None
        inside = self.tokens[self.index + 3 : self.after_argument(self.index + 1)]
        shape = " ".join(token.kind for token in inside)
        if not re.fullmatch(r"(name|number|name [-+] number) \) \}", shape):
            return None
        if self.fork(("upper index", name.text), self.token.start, len(inside) > 3 and inside[0].text != "t"):
            return None
        self.raised_indices.append(name)
        self.index += 1
        return self.braced().args[0]

    def chinese_binomial(self) -> Formula | None:
        """C_N^i, which may also be a power of a constant C_N."""
        middle = self.after_argument(self.index + 1)
        if {self.kind, self.tokens[middle].kind} != {"_", "^"}:
            return None
        lower, upper = (self.index, middle) if self.kind == "_" else (middle, self.index)
        below, above = (self.tokens[i + 1 + (self.tokens[i + 1].kind == "{")] for i in (lower, upper))
        if above.kind not in ("name", "number") or below.text in ("0", "1", "2"):
            return None
        if below.kind != "number" and below.text not in _SIZE_LETTERS:
            return None
        if self.fork("C_N^i", self.token.start, False):
            return None
        scripts = {self.take().kind: self.value(self.argument()) for _ in range(2)}
        return function("binom", scripts["_"], scripts["^"])

    def is_first_weight(self, head: Formula) -> bool:
        """Whether W_0 is a number, as in W_0(1-p)^t or beside W_t, and not Lambert's function."""
        if head.args != (symbol("W"), number(0)):
            return False
        return ("W", True) in self.uses[0] or self.tokens[self.after_argument(self.index)].kind == "^"

    def is_special(self, head: Formula) -> bool:
        if head.kind is not Kind.INDEXED or len(head.args) != 2:
            return False
        letter, index = head.args
        if letter.text == "W":
            return index in _LAMBERT
        return letter.text in _GROWTH_LETTERS and any(node.text.startswith(_CLASSES) for node in index.walk())

    def call(self, head: Formula, arguments: list[Formula], style: str) -> Formula:
        if len(arguments) == 1 and self.is_special(head):
            letter, index = head.args
            if letter.text == "W":
                return function(_LAMBERT[index], arguments[0], style=style)
            if name := _class_name(index):
                return Formula(Kind.GROWTH, (symbol(name), arguments[0]), style=letter.text)
        if len(arguments) == 2 and head.text not in self.functions:
            if head.text == "B":
                return Formula(Kind.BOUNDING, tuple(arguments))
            if head.text == "C" and not self.fork("C(n,k)", self.token.start, False):
                return function("binom", *arguments)
        if head.kind is Kind.CONSTANT:
            head = symbol("e" if head.text == "e" else r"\pi")
        return Formula(Kind.APPLY, (head, *arguments), style=style)

    def is_lone(self, opener: int) -> bool:
        """Whether the bracket holds one name, number or call, which as a factor would need no brackets."""
        if self.tokens[opener + 1].kind not in ("name", "number"):
            return False
        end = self.after_scripts(opener + 2, "_")
        if self.tokens[end].kind == "^" and [t.kind for t in self.tokens[end + 1 : end + 3]] == ["{", "("]:
            end = self.after_argument(end + 1)
        if self.tokens[end].kind == "(" and self.tokens[opener + 1].text in _FUNCTION_LETTERS:
            end = self.after_argument(end)
        return end == self.closers.get(opener)

    @cached_property
    def uses(self) -> tuple[set[_Use], set[_Use]]:
        """The names that the claim uses as numbers, and those that it puts before a lone argument."""
        numbers, lone = zip(*(part.own_uses() for part in (self, *self.companions)), strict=True)
        return set().union(*numbers), set().union(*lone)

    def own_uses(self) -> tuple[set[_Use], set[_Use]]:
        numbers, lone = set(), set()
        for index, token in enumerate(self.tokens[:-1]):
            end = self.after_scripts(index + 1, "_")
            is_growth = token.text in _GROWTH_LETTERS and any(
                t.text.startswith(_CLASSES) for t in self.tokens[index:end]
            )
            if token.kind != "name" or is_growth:
                continue
            use, before, after = (token.text, end > index + 1), self.tokens[index - 1].kind, self.tokens[end].kind
            opener = self.after_scripts(end, "^")
            if self.tokens[opener].kind == "(" and self.is_lone(opener):
                lone.add(use)
            elif after in (",", "property") and self.tokens[-2].kind == "property":
                continue  # a function can be random too
            elif before != "_" and after not in ("(", r"\in") and not (token.text == "E" and after == "["):
                is_in_script = self.tokens[index - 2].kind == "_"
                if before not in _BEFORE_ARGUMENT or after not in _AFTER_ARGUMENT or before == "{" and not is_in_script:
                    numbers.add(use)
        return numbers, lone

    def is_called(self, token: Token, head: Formula) -> bool:
        """Whether the bracket here holds arguments. It does only where a product is implausible."""
        text = (head.args[0] if head.args else token).text
        is_round, is_lone = self.kind == "(", self.is_lone(self.index)
        if text in self.functions or is_round and self.is_declared(text) or self.is_conditional(self.index):
            return True
        use = (token.text, head.kind is Kind.INDEXED)
        numbers, lone = self.uses
        inside = self.tokens[self.index : self.after_argument(self.index)]
        is_repeated = use in numbers and use not in lone and any(t.text == token.text for t in inside)
        is_number = head.kind is Kind.CONSTANT or not is_round and text in _NUMBER_LETTERS
        if is_repeated or is_number and not is_lone:
            return False  # p(1-p) and e(x+1) are products for any reader
        letter = re.sub(r"^\\(?:hat|tilde|bar)\{(.*)\}|'|\^\{\*\}", r"\1", text)
        if text.startswith((r"\mathrm", r"\mathcal", r"\mathfrak")) or head.style == "super" and is_lone:
            likely = True
        elif use in numbers:
            likely = letter in _FUNCTION_LETTERS and use in lone and letter != text
        elif not is_round:
            likely = is_lone
        else:
            is_risk = _names_a_function(head) and not any(t.kind == "number" for t in inside[:2] + inside[-2:])
            likely = letter in _FUNCTION_LETTERS or is_risk or use in lone and (text not in _NUMBER_LETTERS or use[1])
        return likely != self.fork(("call", *use), token.start, is_lone and not is_round)
