"""One point, with quick and forgiving evaluation."""

from collections.abc import Callable
from functools import lru_cache

from flint import arb, fmpq

from symvc.kernel.evaluate import Evaluator, NoValue, Value
from symvc.kernel.polynomial import to_number
from symvc.prover.logic import attempt
from symvc.prover.points import extremes, outcomes
from symvc.terms.build import eq, ite, negation
from symvc.terms.convergence import is_convergence, is_series
from symvc.terms.counting import binomial_sum
from symvc.terms.differentiate import differentiate
from symvc.terms.growth import BOUNDING, FAMILY, GROWTH, NONEMPTY, arguments_of
from symvc.terms.term import INT, OUTCOME, REAL, Sort, Term, lam, replace, subterms, var

_BITS, _TERMS = 600, 150


class Table:
    """A function that makes up each value when first asked for it."""

    def __init__(self, sort: Sort, palette: list[fmpq], seed: int) -> None:
        self.sort, self.palette, self.seed = sort, palette, seed
        self.entries: dict[fmpq, Value] = {}

    def __call__(self, argument: Value) -> Value:
        if type(argument) is not fmpq:
            raise NoValue
        if argument not in self.entries:
            seed = hash((self.seed, int(argument.p), int(argument.q)))
            inner = self.sort[1]
            is_function = isinstance(inner, tuple)
            self.entries[argument] = (
                Table(inner, self.palette, seed) if is_function else self.palette[(seed >> 8) % len(self.palette)]
            )
        return self.entries[argument]

    def term(self) -> Term:
        x, inner = var("x", self.sort[0]), self.sort[1]
        body = Table(inner, self.palette, 0).term() if isinstance(inner, tuple) else to_number(self.palette[0])
        rest: list[Term] = []
        while body.op == "lambda":
            rest.append(var(f"x{len(rest)}", body.data))
            body = body(rest[-1])
        default = body
        for argument, value in sorted(self.entries.items(), reverse=True):
            entry = value.term()(*rest) if rest else to_number(value)
            body = body if entry is default else ite(eq(x, to_number(argument)), entry, body)
        for variable in reversed([x, *rest]):
            body = lam(variable, body)
        return body

    def described(self, name: str, is_sequence: bool, before: str = "") -> list[tuple[str, str, str]]:
        """For each entry that was looked at: its name, its value as text, and as LaTeX."""
        rows = []
        for argument, value in sorted(self.entries.items()):
            place = f"{before}{argument}"
            if isinstance(value, Table):
                rows += value.described(name, is_sequence, place + ",")
            else:
                rows.append((f"{name}_{{{place}}}" if is_sequence else f"{name}({place})", str(value), str(value)))
        return rows


class Point(Evaluator):
    """Also evaluates what the kernel does not, by rules of thumb. `exact` has the terms of irrational coordinates."""

    def __init__(self, point: dict[Term, Value], bits: int = _BITS, terms: int = _TERMS) -> None:
        super().__init__(point, bits, terms)
        self.exact: dict[Term, Term] = {}
        self.allowance = terms

    def moved(self, variable: Term, value: Value, exact: Term | None = None) -> "Point":
        point = Point(self.point | {variable: value}, self.bits, self.allowance)
        if variable not in self.point:
            point.values.update(self.values)
        point.exact = {x: term for x, term in self.exact.items() if x is not variable}
        if exact is not None:
            point.exact[variable] = exact
        return point

    def get(self, term: Term) -> Value | None:
        self.terms_left[0] = self.allowance
        try:
            return self.value(term)
        except NoValue:
            return None

    def sign(self, term: Term) -> int | None:
        """A ball around 0 counts as 0 if it is narrow."""
        value = self.get(term)
        if value is None:
            return None
        return 1 if value > 0 else -1 if value < 0 else 0 if type(value) is fmpq or _is_rounding(value) else None

    def holds(self, statement: Term) -> bool | None:
        """As `truth`, but two sides that cannot be told apart count as equal."""
        if is_convergence(statement):
            return True
        truth = self.get(statement)
        if truth is None and statement.op in ("le", "lt", "eq") and statement.args[0].sort in (INT, REAL):
            a, b = map(self.get, statement.args)
            if a is not None and b is not None and _is_rounding(arb(a - b), abs(arb(a)) + 1):
                return statement.op != "lt"
        return truth

    def terms(self) -> dict[Term, Term]:
        """The coordinates as closed terms."""
        plain = {x: value for x, value in self.point.items() if x not in self.exact}
        table = {x: to_number(value) if type(value) is fmpq else value.term() for x, value in plain.items()}
        for variable, term in self.exact.items():
            table[variable] = replace(term, table)
        return table

    def compute(self, term: Term) -> Value:
        if term.op in ESTIMATES:
            return ESTIMATES[term.op](self, term)
        return Evaluator.compute(self, term)


def _is_rounding(ball: arb, scale: Value = 1) -> bool:
    """Whether a ball around 0 looks like rounding error: neither wide, nor the underflow of a tiny number."""
    return bool(ball.rad() == 0 or 1e-300 < ball.rad() < 1e-25 * scale)


def _application(point: Point, term: Term) -> Value:
    if term.args[0] is NONEMPTY:
        return True
    if term.args[0].sort == FAMILY:
        raise NoValue  # such a class is known by its growth function alone
    if term.sort == "bool" and (truth := outcomes.assumption(point, term)) is not None:
        return truth
    if pair := arguments_of(GROWTH, term):
        return fmpq(point.value(pair[0]).growth(_count(point, pair[1])))
    if pair := arguments_of(BOUNDING, term):
        count, size = (_count(point, each) for each in pair)
        if min(count, size) > 300:
            raise NoValue
        return fmpq(binomial_sum(count, size))
    return Evaluator.compute(point, term)


def _count(point: Point, term: Term) -> int:
    value = point.value(term)
    if type(value) is not fmpq or value < 0:
        raise NoValue
    return int(value.p)


def _universal(point: Point, term: Term) -> Value:
    x = var(f"every {len(point.point)}", term.args[0].data)
    if x.sort == OUTCOME:
        return outcomes.at_every_outcome(point, term)
    if extremes.ceiling_of(negation(term)):
        return False  # made-up functions have few values
    # Each quantifier inside multiplies the trials.
    if x.sort not in (INT, REAL) or sum(part.op == "forall" for part in subterms(term)) > 3:
        raise NoValue
    body = term.args[0](x)
    trials = [fmpq(i) for i in range(-1, 9)] if x.sort == INT else [fmpq(i, 2) for i in range(-4, 9)]
    # A goal about x_a must not be judged at a point where a given about every x_i fails at a.
    trials += [v for y, v in point.point.items() if y.sort == x.sort == INT and type(v) is fmpq and v not in trials]
    return all(point.at(x, trial).truth(body) is not False for trial in trials)


def _derivative(point: Point, term: Term) -> Value:
    x = var(f"moving {len(point.point)}")
    slope = attempt(_slope, term.args[0], x)
    if slope is None:
        raise NoValue
    return point.at(x, point.value(term.args[1])).value(slope)


@lru_cache(maxsize=256)
def _slope(function: Term, x: Term) -> Term:
    return differentiate(function(x), x)[0]


def _limit(point: Point, term: Term) -> Value:
    """Only a series whose terms seem all to be 0 has an estimate. Givens about unknown series can be met that way."""
    t = var(f"growing {len(point.point)}")
    body = term.args[0](t)
    if is_series(t, body) and any(isinstance(x.sort, tuple) for x in term.free):
        if all(point.get(body.args[0](body.args[1] + i)) == 0 for i in range(12)):
            return fmpq(0)
    raise NoValue


ESTIMATES: dict[str, Callable[[Point, Term], Value]] = {
    "app": _application,
    "forall": _universal,
    **dict.fromkeys(("sup", "maximum"), extremes.supremum),
    **outcomes.ESTIMATES,
    "derivative": _derivative,
    "limit": _limit,
}
