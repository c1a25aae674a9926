"""Named functions and probability notation, and how far an argument without brackets reaches."""

from dataclasses import replace

from symvc.latex import vocabulary as v
from symvc.latex.brackets import open_operator
from symvc.latex.cursor import Scope
from symvc.latex.dots import substituted
from symvc.latex.errors import ReadError
from symvc.latex.names import Names
from symvc.latex.tokens import THIN_GAP, Token
from symvc.terms.written import FUNCTIONS, Formula, Kind, function, is_statement, negated, number, symbol, ungrouped

_RANDOM = {
    r"\mathbb{P}": Kind.PROBABILITY,
    r"\Pr": Kind.PROBABILITY,
    r"\mathbb{E}": Kind.EXPECTATION,
    r"\Var": Kind.VARIANCE,
    r"\Cov": Kind.VARIANCE,
    r"\mathbb{V}": Kind.VARIANCE,
    r"\mathbb{1}": Kind.INDICATOR,
    r"\mathbb{I}": Kind.INDICATOR,
    r"\mathbf{1}": Kind.INDICATOR,
}
_EVENT_SIGNS = frozenset(v.RELATION_SIGNS) | v.words(r"\in \notin \cup \cap \bigcup \bigcap \exists \forall \land \lor")
_RANDOM_LETTERS = v.words(r"X Y Z S U V W \bar{X}")
_OPERATORS = v.FUNCTION_COMMANDS | frozenset(v.BIG_OPERATORS) | v.words(r"call \int \lim \Pr \Var \Cov")


def _with_complements(event: Formula) -> Formula:
    r"""The event with each \bar{A} in it as the complement of A."""
    head = event.args[0] if event.kind is Kind.INDEXED else event
    if head.kind is Kind.SYMBOL and head.text.startswith(r"\bar{") and head.text.endswith("}") and "_" not in head.text:
        return Formula(Kind.LOGIC, (substituted(event, head, symbol(head.text[5:-1])),), "complement")
    if event.kind is Kind.OVER:
        return replace(event, args=(event.args[0], _with_complements(event.args[1]), *event.args[2:]))
    if event.kind in (Kind.LOGIC, Kind.GROUP):
        return replace(event, args=tuple(map(_with_complements, event.args)))
    return event


class Functions(Names):
    def at_operator(self) -> bool:
        return self.kind in _OPERATORS or self.random_kind() is not None

    def plain_call(self) -> Formula:
        token = self.take()
        if self.kind not in (*v.BRACKETS, "{"):
            raise self.error(f"{self.source(token)} needs its argument in brackets", token)
        arguments = [self.value(argument) for argument in self.items()[0]]
        if token.text == "sqrt":
            return Formula(Kind.ROOT, (self.only(arguments, token),))
        if token.text == "lambertw" and arguments[1:] == [number(-1)]:
            return function("lambertw_lower", arguments[0])
        return self.checked(token, token.text, arguments)

    def checked(self, token: Token, name: str, arguments: list[Formula], style: str = "") -> Formula:
        least, most = FUNCTIONS[name]
        if not least <= len(arguments) <= (most or len(arguments)):
            raise self.unknown(f"{name} does not take {len(arguments)} argument{'s' * (len(arguments) > 1)}", token)
        return function(name, *map(self.value, arguments), style=style)

    def named_function(self) -> Formula:
        token = self.take()
        name = token.kind[1:]
        base = power = None
        if token.style == "word" and name == "log" and self.token.text in ("2", "10") and self.peek().kind == "(":
            base = None if self.token.gap else Formula(Kind.NUMBER, text=self.take().text)
        while self.kind in ("_", "^"):
            mark = self.take()
            if mark.kind == "_" and name == "log" and not base:
                base = number(int(self.take().text)) if self.token.text == "10" else self.value(self.argument())
            elif mark.kind == "^" and not power and name != "exp":
                power = self.value(self.argument())
                if power.kind in (Kind.NEGATE, Kind.GROUP):
                    raise self.unknown(f"this may be an inverse or an iterate of {name}; write the power last", mark)
            else:
                raise self.unknown(f"{name} does not take this {mark.kind}", mark)
        arguments, style = self.function_arguments(token, raised=power is not None)
        if name == "log" and not base and len(arguments) == 1 and self.fork("log", token.start, False):
            base = number(2)
        result = self.checked(token, name, [*arguments, base] if base else arguments, style)
        return Formula(Kind.POWER, (result, power), style="function") if power else result

    def function_arguments(self, token: Token, raised: bool) -> tuple[list[Formula], str]:
        if self.kind == "{" and not self.holds(self.index, (r"\choose", r"\over")):
            after = self.tokens[self.after_argument(self.index)].kind
            is_log = token.kind in (r"\ln", r"\log")
            if is_log and self.holds(self.index, "+-") and self.doubt("braces"):
                self.drop_braces()
            elif after not in ("^", "_") or self.peek().kind in v.BRACKETS or self.doubt("power"):
                inner = self.braced()
                if inner.kind is Kind.GROUP:
                    return [inner.args[0]], inner.style
                return [inner], "" if open_operator(inner, as_typed=True) else "bare"
        if self.kind in v.BRACKETS and not self.bracket_is_first_factor(token, raised):
            return self.items()
        return [self.nested(self.bare_argument)], "bare"

    def drop_braces(self) -> None:
        if self.index in self.closers:
            del self.tokens[self.closers[self.index]], self.tokens[self.index]
            self.match_brackets()

    def bracket_is_first_factor(self, token: Token, raised: bool) -> bool:
        r"""Whether \ln(1+x)^n is the logarithm of a power, and \ln(1+x)(1-x) that of a product."""
        after = self.after_argument(self.index)
        if token.style == "word" and "\\" not in self.text or raised or self.holds(self.index, ","):
            return False
        is_log, following = token.kind in (r"\ln", r"\log"), self.tokens[after]
        if following.kind in ("^", "!"):
            return token.kind != r"\exp" and self.doubt("power", is_log, following)
        if following.kind == "(" and is_log and following.gap < THIN_GAP:
            return self.doubt("product", self.holds(self.index, "+-") and self.holds(after, "+-"), following)
        return False

    def bare_argument(self) -> Formula:
        if self.accept("-"):
            return negated(self.value(self.nested(self.term)))
        if self.at_operator():
            return self.factor()
        factors = [self.value(self.factor())]
        while self.at_factor() and not self.at_operator():
            # \ln 2x and \ln xy reach to the end; \ln 2\,x, \ln x\sqrt{y} and \ln\frac{a}{b}c leave a doubt.
            last, before = factors[-1], self.tokens[self.index - 1]
            is_close = not self.token.gap or self.token.gap < THIN_GAP and (len(before.text) > 1 or not last.args)
            is_simple = last.kind in (Kind.NUMBER, Kind.SYMBOL, Kind.CONSTANT, Kind.INDEXED)
            is_call = self.tokens[self.after_scripts(self.index + 1, "_")].kind == "(" if self.kind == "name" else False
            is_spaced_letter = last.kind is Kind.SYMBOL and len(last.text) == 1 and self.token.gap
            evident = self.kind == "name" and is_close and is_simple and not is_call and not is_spaced_letter
            if last.kind is Kind.GROUP and self.kind == "(":
                pass
            elif self.doubt("argument", not evident) == evident:
                break
            factors.append(self.value(self.factor()))
        result = factors[0] if len(factors) == 1 else Formula(Kind.MULTIPLY, tuple(factors))
        if self.kind != "/" or self.peek().kind in _OPERATORS:
            return result
        # Nobody means the logarithm of n/n or of n/\sqrt{n}.
        divisor = next(t for t in self.tokens[self.index + 1 :] if t.kind not in (r"\sqrt", "{"))
        is_evident = result.kind is Kind.DIVIDE or result.kind is Kind.SYMBOL and divisor.text == result.text
        if not self.doubt("argument", not is_evident):
            return result
        self.index += 1
        return Formula(Kind.DIVIDE, (result, self.value(self.factor())), style="/")

    def random_kind(self) -> Kind | None:
        """The kind of P, E, Var or indicator that starts here."""
        token = self.token
        text = token.text if token.kind in ("name", "number") else token.kind
        if text in _RANDOM:
            return _RANDOM[text]
        if text not in ("P", "E", "I", "1", r"\mathbf{P}", r"\mathbf{E}", r"\chi") or text in self.functions:
            return None
        opener = self.after_scripts(self.index + 1, "_")
        if text in ("I", "1", r"\chi"):
            holder = self.index + 2 if opener > self.index + 1 else opener
            is_open = self.tokens[holder].kind in v.BRACKETS or holder != opener and self.tokens[holder].kind == "{"
            return Kind.INDICATOR if is_open and self.holds_event(holder) else None
        bracket = self.tokens[opener].kind
        if bracket not in v.BRACKETS:
            return None
        inside = self.tokens[opener + 1 : self.after_argument(opener)]
        if "E" in text:
            is_random = bracket != "(" or text != "E" or any(t.text in _RANDOM_LETTERS for t in inside)
            return Kind.EXPECTATION if is_random and (bracket != "(" or not self.is_number("E")) else None
        is_event = self.holds_event(opener) or self.tokens[opener + 1].text.removeprefix("\\bar{")[:1] in tuple("ABCEF")
        return Kind.PROBABILITY if is_event or text != "P" else None

    def holds_event(self, opener: int) -> bool:
        """Whether the bracket, or one that starts it, holds a relation at its own level."""
        while not self.holds(opener, _EVENT_SIGNS):
            opener += 1
            if self.tokens[opener].kind not in (*v.BRACKETS, "{"):
                return False
        return True

    def is_number(self, name: str) -> bool:
        return (name, False) in self.uses[0]

    def random(self, kind: Kind) -> Formula:
        start, token = self.index, self.take()
        opener = self.after_scripts(self.index)
        is_delimited = self.tokens[opener].kind in v.BRACKETS and opener in self.closers
        was_in_event, self.in_event = self.in_event, kind in (Kind.PROBABILITY, Kind.INDICATOR)
        try:
            if kind is Kind.INDICATOR and self.accept("_"):
                event = self.argument()
                if self.kind == "(" and not is_statement(event):
                    raise self.unknown("write this indicator with its condition, such as x \\in A", token)
                return Formula(kind, (_with_complements(self.truth(ungrouped(event))),))
            if opener > self.index and not (is_delimited and self.names_all_that_varies(start, opener)):
                reason = "it may condition or name a distribution; leave it out to average over all that is random"
                raise self.unknown(f"the {self.kind} on {self.source(token)} is not supported, as {reason}")
            below = ",".join(token.text for token in self.tokens[self.index : opener] if token.kind == "name")
            self.index = opener
            result = self.event(kind, token) if self.in_event else self.moment(kind, token)
            return replace(result, style=f"{result.style} {below}") if below else result
        except ReadError as error:
            if not is_delimited:
                raise
            return self.unread_call(start, opener, error)
        finally:
            self.in_event = was_in_event

    def names_all_that_varies(self, start: int, opener: int) -> bool:
        """Whether the subscript, as in E_X[X^2], names every random variable of the formula, so cannot condition."""
        below = self.tokens[start + 2 : opener]
        if self.tokens[start + 1].kind != "_" or any(token.kind not in ("name", "{", "}", ",") for token in below):
            return False
        names = {token.text for token in below if token.kind == "name"}
        averaged = {token.text for token in self.tokens[opener : self.after_argument(opener)]}
        return names <= averaged and names == {token.text for token in self.tokens} & _RANDOM_LETTERS

    def event(self, kind: Kind, token: Token) -> Formula:
        if self.kind not in (*v.BRACKETS, "{"):
            raise self.unknown(f"{self.source(token)} needs an event in brackets", token)
        opener = self.take()
        inner = self.nested(self.statement, "")
        self.close(opener)
        if inner.kind is Kind.LIST:
            inner = Formula(Kind.LOGIC, tuple(map(self.truth, inner.args)), "and", ",")
        inner = _with_complements(self.truth(inner))
        if opener.kind == "{":
            return Formula(kind, (ungrouped(inner),))
        return Formula(kind, (inner,), style=opener.style + opener.kind)

    def moment(self, kind: Kind, token: Token) -> Formula:
        if self.kind not in v.BRACKETS or kind is Kind.EXPECTATION and self.expectation_reaches_on():
            if kind is Kind.VARIANCE and token.kind == r"\Cov":
                raise self.error("Cov needs two arguments in brackets", token)
            body = self.value(self.nested(lambda: self.term(Scope("expectation", ""))))
            return Formula(kind, (body,), style="bare")
        arguments, style = self.items()
        if len(arguments) != 1 + (token.kind == r"\Cov"):
            raise self.unknown(f"{self.source(token)} does not take {len(arguments)} arguments", token)
        return Formula(kind, tuple(map(self.value, arguments)), style=style)

    def expectation_reaches_on(self) -> bool:
        """E(X-m)^2 and E(X-m)(Y-n) are expectations of products, but E[X]^2 is a square."""
        following = self.tokens[self.after_argument(self.index)]
        if following.kind not in ("^", "("):
            return False
        is_sum, is_round = self.holds(self.index, "+-"), self.kind == "("
        if following.kind == "(" and not (is_sum and is_round):
            return False
        if not is_sum and not is_round:
            return False
        return (is_sum and is_round) != self.doubt("expectation", is_sum and not is_round, following)
