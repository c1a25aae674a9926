"""Sums of terms, products of factors, powers, and the brackets and fractions that hold them."""

from symvc.latex import vocabulary as v
from symvc.latex.brackets import is_transposed
from symvc.latex.cursor import NO_PATTERN, SIDE_ENDS, TERM_ENDS, Scope
from symvc.latex.dots import DOTS, integer_range, pattern_among
from symvc.latex.errors import NotationError, ReadError
from symvc.latex.operators import Operators
from symvc.latex.tokens import THIN_GAP, Token
from symvc.terms.written import INFINITY, Formula, Kind, function, is_statement, negated, number

_FENCES = {r"\lvert": "abs", "|": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_VECTOR_LETTERS = v.words(r"w x u v \theta")
_DOMAINS = {r"\mathbb{Z}": "Z", r"\mathbb{N}": "N", r"\mathbb{R}": "R"}
_SIGNED_DOMAINS = {
    **{f"Z{mark}": "Z+" for mark in ("+", ">0", ">=1")},
    **{f"N{mark}": "Z+" for mark in ("+", "*", ">0", ">=1")},
    **{f"R{mark}": "R+" for mark in ("+", "++", ">0")},
    **dict.fromkeys(("Z>=0", "N0"), "N"),
    **dict.fromkeys(("R>=0", "R0+", "R+0"), "R0+"),
}


class Arithmetic(Operators):
    def expression(self) -> Formula:
        start = self.index
        terms = [self.guarded_term() if self.lenient else self.term()]
        while self.tokens[self.index].kind in ("+", "-"):
            is_minus = self.take().kind == "-"
            term = self.value_or_dots(self.guarded_term())
            terms.append(negated(term) if is_minus else term)
        if self.kind in (r"\pm", r"\mp"):
            return self.opaque(start, self.end_of(self.index, SIDE_ENDS), self.unexpected())
        if len(terms) == 1:
            return terms[0]
        terms[0] = self.value_or_dots(terms[0])
        if DOTS in terms or negated(DOTS) in terms:
            return self.expanded(start, Kind.SUM, terms)
        return self.added(terms, self.tokens[start])

    def expanded(self, start: int, kind: Kind, parts: list[Formula]) -> Formula:
        if window := pattern_among(parts, may_go_on=kind is Kind.SUM):
            before, found, after = window
            whole = Formula(kind, tuple(found))
            if any(token.text == found.variable.text for token in self.tokens):
                whole = Formula(Kind.GROUP, (whole,))  # or it would bind that letter in later terms
            if not before and not after:
                return whole
            return Formula(Kind.ADD if kind is Kind.SUM else Kind.MULTIPLY, (*before, whole, *after))
        dots = next(token for token in self.tokens[start:] if token.kind == r"\dots")
        return self.opaque(start, self.index, self.unknown(NO_PATTERN, dots))

    def guarded_term(self) -> Formula:
        """A term. In a document, unknown notation makes the whole term opaque, as it may act on all that follows."""
        start = self.index
        try:
            return self.term()
        except NotationError as error:
            if self.bar or self.integrals:
                raise
            end = self.end_of(start + (self.tokens[start].kind in ("+", "-")), TERM_ENDS)
            rest = self.tokens[start:end]
            if any(t.kind in v.BIG_OPERATORS or t.kind in (r"\int", r"\lim", "|", r"\|") for t in rest):
                end = self.end_of(start, SIDE_ENDS)
            return self.opaque(start, end if end >= self.index or end > start else start, error)

    def term(self, scope: Scope | None = None) -> Formula:
        if self.tokens[self.index].kind in ("+", "-"):
            is_minus = self.take().kind == "-"
            inner = self.value(self.nested(lambda: self.term(scope)))
            return negated(inner) if is_minus else inner
        start = self.index
        factors, joints = [self.factor()], ""
        while (kind := self.tokens[self.index].kind) not in TERM_ENDS:
            if kind not in ("*", "/") and not self.at_factor() or scope and self.scope_ends(scope, factors):
                break
            factors[-1] = self.value_or_dots(factors[-1])
            if kind == "/":
                top = self.value(self.product(start, factors, joints))
                self.index += 1
                factors, joints = [Formula(Kind.DIVIDE, (top, self.divisor()), style="/")], ""
            elif kind == "*":
                joints += "x" if self.take().style in (r"\times", "×") else "."
                factors.append(self.atom() if self.kind == r"\dots" else self.signed_factor())
            else:
                joints += "," if self.token.gap >= THIN_GAP else " "
                self.juxtapose(factors)
                joints = joints[: len(factors) - 1]
        return self.product(start, factors, joints)

    def product(self, start: int, factors: list[Formula], joints: str) -> Formula:
        if len(factors) > 1 and any(factor is DOTS for factor in factors):
            return self.expanded(start, Kind.PRODUCT, factors)
        return _product(factors, joints)

    def signed_factor(self) -> Formula:
        if self.kind in ("+", "-"):
            is_minus = self.take().kind == "-"
            inner = self.nested(self.signed_factor)
            return negated(inner) if is_minus else inner
        return self.value(self.factor())

    def divisor(self) -> Formula:
        factors = [self.signed_factor()]
        is_coefficient = self.kind in (r"\sum", r"\int")  # as in 1/n \sum_i x_i
        if self.at_factor() and self.doubt("divisor", not is_coefficient) == is_coefficient:
            while self.at_factor():
                factors.append(self.value(self.factor()))
        return _product(factors, "")

    def juxtapose(self, factors: list[Formula]) -> None:
        token, last, before = self.token, factors[-1], self.tokens[self.index - 1]
        if token.gap > THIN_GAP:
            raise self.error("a wide space separates two formulas here; put a comma or a sign between them")
        factor = self.value_or_dots(self.factor())
        if factor.kind is Kind.NUMBER and last.kind is Kind.NUMBER:
            raise self.error("two numbers stand side by side; put a sign between them", token)
        is_glued = _is_whole(factor) and last.kind is Kind.SYMBOL and before.end == token.start
        if is_glued and not self.doubt("subscript", token=token):
            factors[-1] = Formula(Kind.INDEXED, (last, factor))
        elif _is_whole(last) and token.kind == r"\frac" and _is_proper(factor) and self.doubt("mixed", token=token):
            factors[-1] = Formula(Kind.GROUP, (Formula(Kind.ADD, (last, factor)),))
        else:
            factors.append(factor)

    def factor(self) -> Formula:
        start, result, is_raised = self.index, self.atom(), False
        while (kind := self.tokens[self.index].kind) in ("^", "**", "!", r"\%", "_", "'"):
            token = self.take()
            if kind == "^" and (special := self.marked(result)):
                result = special
            elif kind == "**":
                result = Formula(Kind.POWER, (self.value(result), self.nested(self.signed_factor)))
            elif kind == "^":
                if is_raised:
                    raise self.error("two exponents in a row; use braces to show which is meant", token)
                exponent = self.nested(self.exponent)
                if self.kind == "_" and result.kind is Kind.SYMBOL:
                    self.index += 1
                    indices, style = self.subscript()
                    result = Formula(Kind.INDEXED, (result, *indices), style=style)
                result = Formula(Kind.POWER, (self.value(result), exponent))
            elif kind == "!":
                if self.kind == "!" and not self.doubt("double factorial", token=token):
                    result = self.verbatim(start, self.index + 1)
                else:
                    result = function("factorial", self.value(result))
            elif kind == "_" and result.kind is Kind.GROUP and self.accept_script("+"):
                result = function("max", self.value(result).args[0], number(0))
            elif kind == r"\%":
                result = Formula(Kind.DIVIDE, (self.value(result), number(100)))
            else:
                raise self.unknown(f"this {'subscript' if kind == '_' else 'prime'} is not understood", token)
            is_raised = kind == "^"
        return result

    def accept_script(self, sign: str) -> bool:
        end = self.after_argument(self.index)
        if [token.kind for token in self.tokens[self.index : end]] not in ([sign], ["{", sign, "}"]):
            return False
        self.index = end
        return True

    def exponent(self) -> Formula:
        token = self.token
        if token.kind == "number":
            rest = token.text[1:]
            if rest and (rest[0] in ".0" or not self.doubt("digits")):
                return Formula(Kind.NUMBER, text=self.take().text)
        elif token.kind == "(":
            return self.only(self.items()[0], token)
        elif token.kind == "-" and self.peek().kind not in TERM_ENDS:
            self.index += 1
            return negated(self.divisor())
        elif any(map(self.accept_script, "+-*")):
            raise self.unknown("this superscript is not understood", token)
        return self.value(self.argument())

    def marked(self, base: Formula) -> Formula | None:
        """A transpose or a complement, where the superscript here is one."""
        end = self.after_argument(self.index)
        if end - self.index not in (1, 3):
            return None
        mark = self.tokens[self.index + (end - self.index) // 2]
        if mark.kind == r"\complement" or mark.text == "c" and (is_statement(base) or self.is_event_name(base)):
            self.index = end
            return Formula(Kind.LOGIC, (base,), "complement")
        if mark.kind != r"\top" and (mark.text != "T" or self.text[mark.start] == "{"):  # w^{{T}} is a power
            return None
        if mark.text == "T" and not mark.style:
            is_bold = any(node.text.startswith((r"\mathbf", r"\vec")) for node in base.walk())
            letter = (base.args[0] if base.kind is Kind.INDEXED else base).text
            may_be = letter in _VECTOR_LETTERS and self.tokens[end].kind in ("name", "(")
            if not is_bold and not (may_be and not self.fork("transpose", mark.start, True)):
                return None
        self.index = end
        right = self.value(self.nested(self.factor)) if self.at_factor() else None
        if right is None or right.kind is Kind.POWER or is_transposed(right) or self.at_factor():
            raise self.unknown("a transpose is supported only in the inner product of two vectors", mark)
        return Formula(Kind.INNER, (self.value(base), right), style="top")

    def is_event_name(self, base: Formula) -> bool:
        letter = (base.args[0] if base.kind is Kind.INDEXED else base).text
        return self.in_event and letter in tuple("ABCDEFG")

    def atom(self) -> Formula:
        token = self.tokens[self.index]
        kind = token.kind
        if kind in ("name", "number", r"\Pr", r"\Var", r"\Cov"):
            if (random := self.random_kind()) is not None:
                return self.random(random)
            if kind == "number":
                return Formula(Kind.NUMBER, text=self.take().text)
            return self.domain() if token.text[:10] in _DOMAINS else self.name()
        if kind == r"\frac" and self.at_derivative(self.index):
            return self.derivative()
        if kind in v.FUNCTION_COMMANDS:
            return self.named_function()
        if kind in v.BIG_OPERATORS:
            return self.big_operator()
        if kind in _ATOMS:
            return _ATOMS[kind](self)
        if kind == "prose" and self.lenient and self.peek().kind in TERM_ENDS:
            return self.verbatim(self.index, self.index + 1)
        raise self.unexpected()

    def constant(self) -> Formula:
        return DOTS if self.take().kind == r"\dots" else INFINITY

    def domain(self) -> Formula:
        token = self.take()
        end = self.after_scripts(self.index)
        marks = "".join(t.text or t.kind for t in self.tokens[self.index : end] if t.kind not in ("_", "^", "{", "}"))
        name = _DOMAINS[token.text[:10]] + token.text[10:].strip("^{}") + marks
        if len(name) > 1 and name not in _SIGNED_DOMAINS:
            raise self.unknown("this set is not supported", token)
        self.index = end
        if name == "R+" and self.fork("R+", token.start, False):
            name = "R>=0"
        return Formula(Kind.DOMAIN, text=_SIGNED_DOMAINS.get(name, name))

    def fraction(self) -> Formula:
        token = self.take()
        parts = (self.value(self.argument()), self.value(self.argument()))
        style = token.style if token.style[1] in "dt" else ""
        if token.kind == r"\binom":
            return function("binom", *parts, style=style)
        return Formula(Kind.DIVIDE, parts, style=style)

    def root(self) -> Formula:
        token = self.take()
        degree = (self.only(self.items()[0], token),) if self.kind == "[" else ()
        if self.kind == "(":
            radicand = self.only(self.items()[0], token)
        elif self.kind == "number" and len(self.token.text) > 1 and (token.style == "√" or not self.doubt("digits")):
            radicand = Formula(Kind.NUMBER, text=self.take().text)
        else:
            radicand = self.value(self.argument())
        return Formula(Kind.ROOT, (radicand, *degree))

    def braces(self) -> Formula:
        """Braces do not show, so {a+b}^2 is printed as a + b^2, whatever was meant."""
        before, after = self.tokens[self.index - 1].kind, self.tokens[self.after_argument(self.index)].kind
        if before == r"\in" and self.holds(self.index, ",") and self.index in self.closers:
            self.token.kind, self.tokens[self.closers[self.index]].kind = r"\{", r"\}"  # as in `y in {0, 1}`
            return self.bracket()
        if not self.holds(self.index, (r"\choose", r"\over")) and self.index in self.closers:
            is_sum = self.holds(self.index, "+-")
            is_tight = self.index > 0 and (before == "-" or before not in TERM_ENDS and before not in v.CLOSERS)
            is_tight = is_tight or self.index > 0 and before in v.CLOSING or after not in TERM_ENDS
            is_bare = not is_sum and before != "/" and after not in ("^", "!")
            is_single = self.after_scripts(self.after_argument(self.index + 1)) == self.closers[self.index]
            is_whole = is_single or self.peek().kind in (r"\frac", r"\sqrt", r"\binom") and not is_sum
            if is_bare and self.peek().kind != "}" or not is_whole and (not is_tight or self.doubt("braces")):
                self.drop_braces()
                return self.nested(self.atom if self.kind not in ("+", "-") else self.term)
        return self.braced()

    def bracket(self) -> Formula:
        start, opener = self.index, self.token
        if self.peek().kind == r"\begin" and opener.kind == "(" and self.peek().text != "cases":
            return self.column()
        try:
            self.index += 1
            inner = self.nested(self.infix_fraction, "")
            if inner.kind is Kind.LIST and len(inner.args) == 2 and opener.kind != r"\{":
                ends = opener.kind + self.close(opener, ")", "]").kind
                return Formula(Kind.INTERVAL, tuple(map(self.value, inner.args)), ends)
            self.close(opener)
            if inner.kind is Kind.LIST:
                return self.listed(inner, opener)
            inner = inner if inner is not DOTS else self.value(inner)
        except ReadError as error:
            is_set = opener.kind == r"\{" and start in self.closers
            if not is_set and not isinstance(error, NotationError):
                raise
            return self.opaque(start, self.after_argument(start) if is_set else start, error)
        return Formula(Kind.GROUP, (inner,), style=opener.style + opener.kind)

    def listed(self, items: Formula, opener: Token) -> Formula:
        if opener.kind != r"\{":
            raise self.unknown("tuples are not supported", opener)
        if DOTS not in items.args:
            return Formula(Kind.SET, tuple(map(self.value, items.args)))
        if found := integer_range(list(items.args)):
            return found
        raise self.unknown(NO_PATTERN, opener)

    def fence(self) -> Formula:
        """Bars, floors and ceilings. Two bars on each side make a norm."""
        opener = self.take()
        is_bar, is_doubled = opener.kind in ("|", r"\|"), self.kind == opener.kind and not self.token.gap
        inner = self.nested(self.expression, opener.kind if is_bar else "")
        self.close(opener, opener.kind if is_bar else v.CLOSERS[opener.kind])
        inner = self.value(inner)
        name = _FENCES.get(opener.kind)
        if name == "abs" and is_doubled and inner.kind is Kind.FUNCTION and inner.text == "abs":
            name, inner = None, inner.args[0]
        if name:
            return function(name, inner, style=opener.style or "plain")
        if self.kind == "^" and self.tokens[self.after_argument(self.index + 1)].kind == "_":
            middle = self.after_argument(self.index + 1)
            end = self.after_argument(middle + 1)
            self.tokens[self.index : end] = self.tokens[middle:end] + self.tokens[self.index : middle]
            self.match_brackets()
        below = (self.value(self.argument()),) if self.accept("_") else ()
        return Formula(Kind.NORM, (inner, *below), style=opener.style or "plain")

    def angles(self) -> Formula:
        opener = self.token
        parts = self.items()[0]
        if opener.kind == r"\llbracket" and len(parts) == 1:
            return Formula(Kind.INDICATOR, (parts[0],))
        if opener.kind == r"\llbracket" or len(parts) != 2:
            raise self.unknown("an inner product takes two vectors", opener)
        return Formula(Kind.INNER, tuple(map(self.value, parts)))

    def column(self) -> Formula:
        """A binomial coefficient typed as a column of two rows in round brackets."""
        start, is_bracketed = self.index, self.kind == "("
        self.index += is_bracketed
        opener = self.take()
        refusal = self.unknown("matrices are not supported", opener)
        is_round = opener.text in ("array", "matrix") if is_bracketed else opener.text == "pmatrix"
        if not is_round or not self.lenient or self.doubt("column", False, opener):
            raise refusal
        if opener.text == "array":
            self.index = self.after_argument(self.index)
        top = self.nested(self.quantity, "")
        if not self.accept("\\\\"):
            raise refusal
        bottom = self.nested(self.quantity, "")
        self.accept("\\\\")
        if self.after_argument(start) != self.index + 1 + is_bracketed:
            raise refusal
        self.index = self.after_argument(start)
        return function("binom", top, bottom)

    def environment(self) -> Formula:
        if self.token.text not in ("cases", "dcases"):
            return self.column()
        opener = self.take()
        parts: list[Formula] = []
        while self.kind != r"\end" and len(parts) % 2 == 0:
            parts.append(self.nested(self.quantity, ""))
            while self.kind in (",", "&", ":", "if") or self.kind == r"\forall" and not self.token.style:  # "for"
                self.index += 1
            if not self.accept("otherwise"):
                parts.append(self.nested(self.statement, ""))
                if not is_statement(parts[-1]):
                    raise self.unknown("each case needs a condition", opener)
            while self.kind in (",", ".", ";", "\\\\"):
                self.index += 1
        self.close(opener)
        if len(parts) < 2:
            raise self.unknown("each case needs a condition", opener)
        return Formula(Kind.CASES, tuple(parts))


_ATOMS = {
    **dict.fromkeys(v.BRACKETS, Arithmetic.bracket),
    **dict.fromkeys((*_FENCES, r"\|", r"\lVert"), Arithmetic.fence),
    **dict.fromkeys((r"\frac", r"\binom"), Arithmetic.fraction),
    **dict.fromkeys((r"\langle", r"\llbracket"), Arithmetic.angles),
    **dict.fromkeys((r"\infty", r"\dots"), Arithmetic.constant),
    "{": Arithmetic.braces,
    "call": Arithmetic.plain_call,
    r"\sqrt": Arithmetic.root,
    r"\int": Arithmetic.integral,
    r"\lim": Arithmetic.limit,
    r"\begin": Arithmetic.environment,
}


def _product(factors: list[Formula], joints: str) -> Formula:
    return factors[0] if len(factors) == 1 else Formula(Kind.MULTIPLY, tuple(factors), style=joints)


def _is_whole(formula: Formula) -> bool:
    return formula.kind is Kind.NUMBER and formula.text.isdigit()


def _is_proper(fraction: Formula) -> bool:
    if fraction.kind is not Kind.DIVIDE or not all(map(_is_whole, fraction.args)):
        return False
    top, bottom = (part.text for part in fraction.args)
    return (len(top), top) < (len(bottom), bottom)
