"""Sums, products, suprema, limits, integrals and derivatives."""

from dataclasses import replace

from symvc.latex import vocabulary as v
from symvc.latex.brackets import body_place, open_operator, open_variables
from symvc.latex.cursor import TERM_ENDS, Scope, named
from symvc.latex.dots import DOTS, pattern, substituted
from symvc.latex.errors import NotationError, ReadError
from symvc.latex.functions import Functions
from symvc.latex.tokens import Token
from symvc.terms.written import INFINITY, Formula, Kind, free_symbols, is_index, negated, number, relation, ungrouped

_INTEGER_LETTERS = v.words(r"i j k l m n N \ell")
_MOST_VARIABLES = 8  # under one operator
_MIRRORED = {">": "<", ">=": "<="}
_SIDES = {r"\downarrow": "+", r"\searrow": "+", r"\uparrow": "-", r"\nearrow": "-", r"\to": ""}


def each_condition(binding: Formula) -> list[Formula]:
    r"""One condition for each variable of `i, j \in S` or `1 \le i < j \le n`, the outermost first."""
    if binding.kind is Kind.CHAIN and len(binding.args) == 3 and all(link.text[0] == "<" for link in binding.args):
        first, middle, last = binding.args
        outer = relation(middle.args[0], "<" if "<" in (middle.text, last.text) else "<=", last.args[1])
        return [Formula(Kind.CHAIN, links) for links in ((first, outer), (middle, last))]
    listed = next((node for node in binding.walk() if node.kind is Kind.LIST), None)
    return [substituted(binding, listed, variable) for variable in listed.args] if listed else [binding]


def _shifted(end: Formula, step: int) -> Formula:
    if not step or end == INFINITY:
        return end
    if end.kind is Kind.NUMBER and end.text.isdigit() and len(end.text) < 100:
        return number(int(end.text) + step)
    return Formula(Kind.ADD, (*(end.args if end.kind is Kind.ADD else (end,)), number(step)))


class Operators(Functions):
    def bounded_variable(self, condition: Formula, integer: bool) -> tuple[Formula, Formula | None] | None:
        """The variable and the domain that `i`, `i \\in S`, `1 \\le i \\le n` or `x > 0` names."""
        if condition.kind is Kind.SYMBOL:
            return condition, None
        if condition.kind is Kind.MEMBER and condition.args[0].kind is Kind.SYMBOL:
            return condition.args[0], condition.args[1]
        links = condition.args if condition.kind is Kind.CHAIN else (condition,)
        if len(links) > 2 or any(link.kind is not Kind.RELATION for link in links):
            return None
        variable = links[-1].args[0]
        if len(links) == 1 and variable.kind is Kind.NUMBER:
            variable = links[0].args[1]
        if variable.kind is not Kind.SYMBOL:
            return None
        ends: dict[bool, tuple[Formula, bool]] = {}  # the upper end under True, with whether it is strict
        for link in links:
            small, large = link.args[::-1] if link.text in _MIRRORED else link.args
            if link.text not in ("<", "<=", ">", ">=") or (small == variable) in ends:
                return None
            ends[small == variable] = (large if small == variable else small, len(link.text) == 1)
        if len(ends) == 1 and variable.text in _INTEGER_LETTERS and (True in ends or ends[False][0].text in ("i", "j")):
            return None  # `i < j` leaves the other end to be understood
        low, low_strict = ends.get(False, (negated(INFINITY), True))
        high, high_strict = ends.get(True, (INFINITY, True))
        if not integer and (False not in ends or not self.counts(variable, low, low_strict, high)):
            return variable, Formula(Kind.INTERVAL, (low, high), "[("[low_strict] + "])"[high_strict])
        if False not in ends:
            return None
        low, high = _shifted(low, int(low_strict)), _shifted(high, -int(high_strict))
        return variable, Formula(Kind.RANGE, (low, high))

    def counts(self, variable: Formula, low: Formula, is_strict: bool, high: Formula) -> bool:
        """Whether a variable between these bounds is an integer: the t of x_t, or n >= 1, but not 0 < k < 1."""
        for index, token in enumerate(self.tokens):
            if token.text == variable.text and index > 1 and is_index(variable.text):
                mark = index - 1 - (self.tokens[index - 1].kind == "{")
                if self.tokens[mark].kind == "_" and self.tokens[mark - 1].kind == "name":
                    return True
        if variable.text not in _INTEGER_LETTERS or any("." in end.text for end in (low, high)) or high.text == "1":
            return False
        is_doubtful = is_strict and low.text == "0" or high.kind is Kind.NUMBER
        return not self.fork(("integer", variable.text), self.tokens[self.index - 1].start, is_doubtful)

    def limits(self) -> tuple[Formula | None, Formula | None]:
        found: dict[str, Formula] = {}
        while self.kind in ("_", "^") and self.kind not in found:
            mark, token = self.take(), self.token
            if mark.kind == "^" and token.kind == "number" and len(token.text) > 1 and not self.doubt("digits"):
                found["^"] = Formula(Kind.NUMBER, text=self.take().text)
            else:
                found[mark.kind] = self.argument()
        return found.get("_"), found.get("^")

    def body(self, operator: str, variable: Formula | None) -> Formula:
        scope = Scope(operator, variable.text if variable else "")
        body = self.nested(lambda: self.term(scope))
        return body if operator in ("union", "intersection") else self.value(body)

    def big_operator(self) -> Formula:
        token = self.take()
        operator = v.BIG_OPERATORS[token.kind]
        if operator in ("max", "min") and self.kind != "_":
            return self.extremum(token)
        try:
            below, above = self.limits()
        except ReadError as error:
            raise NotationError(error.reason, self.text, error.position) from None
        is_series = operator in ("sum", "product")
        if below is None and above is None:
            body = self.body(operator, None)
            indices = {i for node in body.walk() if node.kind is Kind.INDEXED for i in node.args[1:]}
            if len(indices) != 1 or (index := indices.pop()).kind is not Kind.SYMBOL:
                raise self.unknown(f"write the variable under {token.kind}", token)
            return Formula(Kind.OVER, (index, body), operator)
        conditions = each_condition(below) if below else []
        ranges = [self.variable_and_domain(token, condition, above, is_series) for condition in conditions]
        if not ranges or len(ranges) > _MOST_VARIABLES:
            raise self.unknown(f"the range of this {token.kind} is not understood", token)
        body = self.body(operator, ranges[-1][0])
        for variable, domain in reversed(ranges):
            if is_series and domain and domain.kind is Kind.RANGE:
                body = Formula(Kind.SUM if operator == "sum" else Kind.PRODUCT, (variable, *domain.args, body))
            else:
                body = Formula(Kind.OVER, (variable, body, domain) if domain else (variable, body), operator)
        return body

    def variable_and_domain(
        self, token: Token, below: Formula, above: Formula | None, integer: bool
    ) -> tuple[Formula, Formula | None]:
        if above and below.kind is Kind.RELATION and below.text == "=" and below.args[0].kind is Kind.SYMBOL:
            return below.args[0], Formula(Kind.RANGE, (below.args[1], self.value(above)))
        if not above and (found := self.bounded_variable(below, integer)):
            return found
        raise self.unknown(f"the range of this {token.kind} is not understood", token)

    def extremum(self, token: Token) -> Formula:
        if self.kind not in (*v.BRACKETS, "{"):
            raise self.unknown(f"{token.kind} needs values in brackets, or a variable under it", token)
        if self.kind == "{" and self.peek().kind in v.BRACKETS:
            self.drop_braces()
        arguments, style = self.items()
        if DOTS in arguments and (found := pattern(arguments)):
            return Formula(Kind.OVER, (found.variable, found.general, found.range), token.kind[1:])
        return self.checked(token, token.kind[1:], arguments, "" if style == "{" else style)

    def limit(self) -> Formula:
        token = self.take()
        if not (self.accept("_") and self.kind == "{" and self.peek().kind == "name" and self.peek(2).kind in _SIDES):
            raise self.unknown(r"a limit needs its variable and point, as in \lim_{x \to 0}", token)
        opener, variable, side = self.take(), self.variable(), _SIDES[self.take().kind]
        end = self.closers.get(self.index - 3, self.index)
        for shape in (["^", "{", "+", "}"], ["^", "{", "-", "}"], ["^", "+"], ["^", "-"], ["+"], ["-"]):
            if end - len(shape) > self.index and [t.kind for t in self.tokens[end - len(shape) : end]] == shape:
                side = "+" if "+" in shape else "-"
                del self.tokens[end - len(shape) : end]
                self.match_brackets()
                break
        point = self.nested(self.quantity, "")
        self.close(opener)
        return Formula(Kind.LIMIT, (variable, point, self.body("limit", variable)), side)

    def variable(self) -> Formula:
        if self.kind != "name" or (variable := named(self.token)).kind is not Kind.SYMBOL:
            raise self.unknown("a variable is expected here")
        self.index += 1
        return variable

    def integral(self) -> Formula:
        token = self.take()
        low, high = self.limits()
        if low is None or high is None:
            raise self.unknown("an integral needs both of its limits", token)
        self.move_differential_out_of_fraction()
        first = self.index
        self.integrals += 1
        try:
            body = number(1) if self.at_differential() else self.nested(self.quantity)
            if not self.at_differential():
                raise self.unknown("this integral does not end in a differential such as dx", token)
        finally:
            self.integrals -= 1
        is_empty, style = self.index == first, self.take().style
        variable = self.variable()
        if is_empty and self.at_factor() and not self.is_differential(self.index):
            raise self.unknown("write the differential after the integrand", token)
        if self.kind in ("_", "^") or self.kind == "(" and variable.text in ("F", "P", r"\mu"):
            raise self.unknown("only a plain variable can follow the d of an integral", token)
        return Formula(Kind.INTEGRAL, (variable, self.value(low), self.value(high), body), style=style)

    def move_differential_out_of_fraction(self) -> None:
        r"""Rewrites \frac{dx}{x} as \frac{1}{x} dx."""
        top = self.index + 1
        end = self.closers.get(top, 0)
        if self.kind != r"\frac" or end < top + 3 or not self.is_differential(end - 2):
            return
        after = self.after_argument(end + 1)
        if any(map(self.is_differential, self.level(after, TERM_ENDS))):
            return
        d, variable = self.tokens[end - 2 : end]
        self.tokens[after:after] = [d, variable]
        self.tokens[end - 2 : end] = [Token("number", "1", d.start, d.end)] if end == top + 3 else []
        self.match_brackets()

    def at_derivative(self, index: int) -> bool:
        r"""Whether the \frac at this index has a d or a \partial above, and the same before a variable below."""
        if self.tokens[index].kind != r"\frac":
            return False
        braced = self.tokens[index + 1].kind == "{"
        bottom = self.after_argument(index + 1)
        if bottom + 3 >= len(self.tokens) or self.tokens[bottom].kind != "{":
            return False
        above, below = self.tokens[index + 1 + braced], self.tokens[bottom + 1]
        if above.kind == r"\partial":
            return True
        if above.text != "d" or not self.is_differential(bottom + 1):
            return False
        if self.after_scripts(bottom + 3) != self.closers.get(bottom):
            return False
        after_d = self.after_scripts(index + 2 + braced, "^")
        is_alone = not braced or after_d == bottom - 1
        if is_alone:
            return self.tokens[self.after_argument(bottom)].kind not in TERM_ENDS
        is_number = any(token.text == "d" for token in self.tokens[after_d:bottom])
        return bool(below.style) or not is_number and self.tokens[after_d].kind not in ("+", "-", "*", "/")

    def derivative(self) -> Formula:
        token = self.take()
        braced = self.accept("{")
        d = self.take()
        order = self.argument() if self.accept("^") else number(1)
        inner = self.nested(self.quantity, "") if braced and self.kind != "}" else None
        if braced and not self.accept("}") or not self.accept("{") or self.take().kind != d.kind:
            raise self.unknown("this derivative is not understood", token)
        variable = self.variable()
        lower_order = self.argument() if self.accept("^") else number(1)
        if order != lower_order or order.text not in tuple("123456789") or not self.accept("}"):
            raise self.unknown("only derivatives in one plain variable, of order 1 to 9, are supported", token)
        body = inner or self.body("derivative", variable)
        # In dy/dx the letter y is a function of x, not a constant.
        if ungrouped(body).kind in (Kind.SYMBOL, Kind.INDEXED) and ungrouped(body) != variable:
            raise self.unknown("write the function with its argument, as in f(x), to differentiate it", token)
        style = r"\partial" if d.kind == r"\partial" else d.style
        return Formula(Kind.DERIVATIVE, (variable, body), order.text, style)

    def added(self, terms: list[Formula], token: Token) -> Formula:
        r"""The sum of the terms. An operator takes in the later terms that use its variable: \sum_i a_i + b_i."""
        if not any(open_operator(term, as_typed=True) for term in terms[:-1]):
            return Formula(Kind.ADD, tuple(terms))
        free = [free_symbols(term) for term in terms]
        for place in range(len(terms) - 2, -1, -1):
            if operator := open_operator(terms[place], as_typed=True):
                variables = open_variables(terms[place], as_typed=True)
                users = (i for i in range(len(terms) - 1, place, -1) if not variables.isdisjoint(free[i]))
                count = self.reach(operator, terms[place + 1 :], next(users, place) - place, (token.start, place))
                is_hidden = open_variables(terms[place]) != variables  # \log\sum_i e^{x_i} - x_i goes both ways
                if count and not (is_hidden and self.fork(("hidden", token.start, place), token.start, True)):
                    end = place + 1 + count
                    terms[place:end] = [self.absorbed(terms[place], terms[place + 1 : end])]
                    free[place:end] = [free_symbols(terms[place])]
        return terms[0] if len(terms) == 1 else Formula(Kind.ADD, tuple(terms))

    def reach(self, operator: Formula, later: list[Formula], needed: int, key: tuple[int, int]) -> int:
        """How many of the later terms the operator takes in, if the first `needed` hold every use of its variable."""
        position = key[0]
        if operator.kind is Kind.DERIVATIVE:
            return needed if needed and self.fork(key, position, False) else 0
        if needed < len(later) and self.fork(key, position, needed > 0):
            return len(later)
        if not needed:
            return 0
        self.absorptions.append((operator.args[0], ("stay", key), position))
        is_repeated = operator.kind is Kind.OVER and any(operator.args[1] in (term, *term.args) for term in later)
        return 0 if self.fork(("stay", key), position, is_repeated) else needed  # as in max_i x_i - x_i

    def absorbed(self, term: Formula, later: list[Formula]) -> Formula:
        place = body_place(term)
        if term is open_operator(term):
            whole = self.added([term.args[place], *later], self.token)
            body = Formula(Kind.GROUP, (whole,)) if whole.kind is Kind.ADD else whole
        else:
            body = self.absorbed(term.args[place], later)
        return replace(term, args=(*term.args[:place], body, *term.args[place + 1 :]))

    def scope_ends(self, scope: Scope, factors: list[Formula]) -> bool:
        """Whether the operator's body stops before the next factor."""
        has_sign = self.kind in ("*", "/")
        start = self.index + has_sign
        following = self.tokens[start]
        if scope.operator == "expectation":
            self.index, saved = start, self.index
            is_another = self.random_kind() in (Kind.EXPECTATION, Kind.PROBABILITY, Kind.VARIANCE)
            self.index = saved
            return is_another or has_sign and self.doubt("scope", self.kind == "*")
        if scope.operator == "derivative":
            if self.at_derivative(start):
                return True
            is_closed = len(factors) == 1 and factors[0].kind is Kind.GROUP
            if not (is_closed or self.kind == "*") or not self.mentions(scope.variable, start):
                return False
            return is_closed != self.doubt("scope", not (is_closed and factors[0].style.endswith("[")))
        if following.kind in v.BIG_OPERATORS or following.kind == r"\lim":
            below = self.tokens[start + 1 : self.after_scripts(start + 1)]
            if self.binds(scope.variable, below):
                return True
            if scope.operator == "sum" or self.mentions(scope.variable, start):
                return False
            return not scope.variable or self.doubt("scope", False) != any(
                node.text == scope.variable for factor in factors for node in factor.walk()
            )
        if scope.operator in ("sum", "limit") or not has_sign or self.mentions(scope.variable, start):
            return False
        return self.doubt("scope", scope.operator == "product")

    def mentions(self, variable: str, start: int) -> bool:
        return any(token.text == variable for token in self.tokens[start : self.end_of(start, TERM_ENDS)])

    @staticmethod
    def binds(variable: str, scripts: list[Token]) -> bool:
        """Whether the scripts of an operator name this variable as its own."""
        inside = [token for token in scripts if token.kind not in ("_", "{")]
        if inside and inside[0].kind == "number":
            inside = inside[2:]
        return bool(inside) and inside[0].text == variable
