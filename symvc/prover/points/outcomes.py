"""Small experiments: a few outcomes with their weights, and tables for what is random."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import prod
from random import Random
from typing import TYPE_CHECKING

from flint import arb, fmpq

from symvc.kernel.evaluate import NoValue, Value
from symvc.kernel.polynomial import to_number
from symvc.prover.points.extremes import LABELS, ceiling_of
from symvc.terms.build import conj, disj, eq, ite
from symvc.terms.probability import ALIKE, CLASS, INDEPENDENT, label_of, outcome, unapplied
from symvc.terms.term import BOOL, INT, OUTCOME, REAL, Sort, Term, call, fresh, lam, num, subterms, var

if TYPE_CHECKING:
    from symvc.prover.points.point import Point

Row = tuple[str, str, str]
_MOST_COORDINATES = 4
_SHARES = [fmpq(1, 2), fmpq(1, 2), fmpq(1, 4), fmpq(1, 3), fmpq(3, 4), fmpq(1, 10), fmpq(9, 10), fmpq(1, 100)]
_PALETTES = [
    [fmpq(*value) if isinstance(value, tuple) else fmpq(value) for value in values]
    for values in (
        (0, 1),
        (-1, 1),
        (1, 2),
        (0, (1, 2), 1),
        (-2, -1, 0, 1, 3),
        (1, 2, 5, (1, 2)),
        ((1, 4), (1, 2)),
        (0, 10),
    )
]


def _row(name: str, values: Sequence[object]) -> list[Row]:
    text = f"({', '.join(map(str, values))})"
    return [(name, text, text)]


def _table(key: Term, entries: Sequence[tuple[Term, Term]], default: Term) -> Term:
    for argument, value in reversed(entries):
        default = default if value is default else ite(eq(key, argument), value, default)
    return default


@dataclass(frozen=True)
class Outcome:
    number: fmpq

    def __call__(self, _: Value) -> Value:
        return self.number

    def term(self) -> Term:
        return outcome(to_number(self.number))

    def described(self, name: str, _: bool) -> list[Row]:
        return [(name, f"outcome {self.number}", rf"\text{{outcome {self.number}}}")]


@dataclass(frozen=True)
class Law:
    weights: Sequence[fmpq]

    def term(self) -> Term:
        i = var("i", INT)
        entries = [(num(k), to_number(weight)) for k, weight in enumerate(self.weights, 1)]
        return call("weighted", lam(i, _table(i, entries[1:], entries[0][1])), len(self.weights))

    def described(self, *_: object) -> list[Row]:
        return _row("P", self.weights)

    def outcomes(self) -> list[Outcome]:
        return [Outcome(fmpq(k + 1)) for k in range(len(self.weights))]


class Finite:
    """A function that has its first value at every argument that is not listed. An event's values are 0 and 1."""

    def __init__(self, sort: Sort, entries: dict[fmpq, Value]) -> None:
        self.sort, self.entries = sort, entries
        self.first = next(iter(entries.values()))

    def __call__(self, argument: Value) -> Value:
        key = argument.number if isinstance(argument, Outcome) else argument
        if isinstance(key, arb) and any(key.overlaps(arb(listed)) for listed in self.entries):
            raise NoValue
        value = self.entries.get(key, self.first) if type(key) is fmpq else self.first
        return value > 0 if self.sort[1] == BOOL else value

    def term(self) -> Term:
        arguments: list[Term] = []
        sort = self.sort
        while isinstance(sort, tuple):
            arguments, sort = [*arguments, var(f"x{len(arguments)}", sort[0])], sort[1]
        body = self._at(arguments) > 0 if sort == BOOL else self._at(arguments)
        for argument in reversed(arguments):
            body = lam(argument, body)
        return body

    def _at(self, arguments: list[Term]) -> Term:
        key, *rest = arguments
        entries = [(to_number(k), value._at(rest) if rest else to_number(value)) for k, value in self.entries.items()]
        return _table(label_of(key) if key.sort == OUTCOME else key, entries[1:], entries[0][1])

    def described(self, name: str, is_sequence: bool, before: str = "") -> list[Row]:
        def entry(place: str) -> str:
            return f"{name}_{{{place}}}" if is_sequence else f"{name}({place})"

        if self.sort[0] == OUTCOME:
            return _row(entry(before[:-1]) if before else name, list(self.entries.values()))
        rows: list[Row] = []
        for key, value in (
            self.entries.items() if len(self.entries) > 1 else [("i" if is_sequence else "x", self.first)]
        ):
            is_table = isinstance(value, Finite)
            rows += (
                value.described(name, is_sequence, f"{before}{key},")
                if is_table
                else [(entry(f"{before}{key}"), str(value), str(value))]
            )
        return rows


@dataclass(frozen=True)
class Members:
    members: Sequence[fmpq]

    def __call__(self, argument: Value) -> bool:
        if type(argument) is not fmpq:
            raise NoValue
        return argument in self.members

    def term(self) -> Term:
        x = var("x")
        return lam(x, disj(*[eq(x, to_number(member)) for member in self.members]))

    def described(self, name: str, _: bool) -> list[Row]:
        text = ", ".join(map(str, self.members))
        return [(name, f"{{{text}}}", rf"\{{{text}\}}")]


def _result(sort: Sort) -> Sort:
    """What is left of a function's sort after its numeric arguments."""
    return _result(sort[1]) if isinstance(sort, tuple) and sort[0] in (INT, REAL) else sort


def first_instances(statements: Sequence[Term]) -> list[Term]:
    """An equation about the mean of each member of a sequence, for the first member: it may fix a number."""
    found = []
    for statement in statements:
        if statement.op == "forall" and statement.args[0].sort[0] == INT:
            body = statement.args[0](1)
            body = body.args[1] if body.op == "implies" else body
            found += [body] * (body.op == "eq" and any(part.op == "expect" for part in subterms(body)))
    return found


class Experiments:
    """Draws the law, and all that is random or a class. Each independent variable reads its own coin."""

    def __init__(self, statements: Sequence[Term], variables: Sequence[Term], random: Random) -> None:
        self.random, self.turn = random, 0
        is_chance = any(
            x.sort in ("law", CLASS) or _result(x.sort) in (OUTCOME, (OUTCOME, REAL), (OUTCOME, BOOL))
            for x in variables
        )
        is_needed = is_chance or any(map(ceiling_of, statements))
        self.variables = [x for x in variables if is_needed and x.sort not in (INT, REAL) and _is_drawn(x.sort)]
        self.coins: dict[Term, int | None] = {}  # None for a sequence, whose members take one coin each
        self.are_alike = False
        self.numbers: list[fmpq] = []
        for part in subterms(conj(*statements)) if is_needed else ():
            head, arguments = unapplied(part)
            self.are_alike |= head is ALIKE
            if part.op == "num" and abs(part.data.numerator) + part.data.denominator < 10**6:
                self.numbers.append(fmpq(part.data.numerator, part.data.denominator))
            if head.op == "const" and head.data[0] == "independent" and part.sort == BOOL:
                for k, argument in enumerate(arguments[1:2] if head is INDEPENDENT else arguments[1:]):
                    self.coins |= {x: None if head is INDEPENDENT else k for x in variables if x in argument.free}

    def draw(self, point: Point, allows: Callable[[Point, Term], bool]) -> Point | None:
        """The first draws are the plainest, so that a counterexample is too."""
        if not self.variables:
            return point
        self.turn += 1
        known = next((value for value in point.point.values() if isinstance(value, Law)), None)
        weights, tosses = self._space()
        law = known or Law(weights)
        shared = self._values(2)
        for x in sorted(self.variables, key=lambda x: (x.sort != "law", x.sort == OUTCOME)):
            for _ in range(1 if x.sort == "law" else 12):
                if x.sort in ("law", OUTCOME):
                    value: Value = law if x.sort == "law" else self.random.choice(law.outcomes())
                elif x.sort == CLASS:
                    value = Members(LABELS[: self.random.choice((2, 2, 2, 1, 3))])
                else:
                    value = self._function(x, x.sort, tosses, self.coins.get(x), shared)
                if allows(trial := point.moved(x, value), x):
                    point = trial
                    break
                shared = shared if any(y in point.point for y in self.coins) else self._values(2)
            else:
                return None
        return point

    def _space(self) -> tuple[list[fmpq], list[tuple[int, ...]]]:
        """The weights of the outcomes, and the side that each coin shows at each."""
        random, is_plain = self.random, self.turn <= 4
        named = sorted({number for number in self.numbers if 0 < number < 1})
        ratios = [a / b for a in self.numbers[:6] for b in self.numbers[:6] if 0 < a < b]
        shares = [*_SHARES, *named * 3, *ratios, *[1 - ratio for ratio in ratios]]
        share = fmpq(1, 2) if is_plain else random.choice(shares)
        count = max([k + 1 for k in self.coins.values() if k is not None], default=0)
        if self.turn % 7 == 6 or count > _MOST_COORDINATES:
            return [fmpq(1)], [(0,)]
        if not self.coins and 1 < len(named) < 4 and self.turn % 2:
            cuts = sorted({fmpq(0), fmpq(1), *named, *[1 - number for number in named]})
            return [high - low for low, high in pairwise(cuts)], [(k,) for k in range(len(cuts) - 1)]
        if not self.coins:
            size = 2 if is_plain else random.choice((2, 2, 3, 3, 4))
            others = [(1 - share) / (size - 1)] * (size - 1)
            return [share, *others] if is_plain or random.random() < 0.7 else [fmpq(1, size)] * size, [
                (k,) for k in range(size)
            ]
        tosses = list(product((0, 1), repeat=count or (2 if is_plain else random.choice((2, 2, 3)))))
        biases = [share if self.are_alike or is_plain else random.choice(shares) for _ in tosses[0]]
        return [prod(map(_chance, biases, toss), start=fmpq(1)) for toss in tosses], tosses

    def _values(self, count: int) -> list[fmpq]:
        random = self.random
        palette = _PALETTES[0] if self.turn <= 4 and random.random() < 0.7 else random.choice(_PALETTES)
        if self.numbers and self.turn > 2 and random.random() < 0.4:
            a, b = random.choice(self.numbers), random.choice(self.numbers)
            palette = random.choice(
                ([a], [a, b], [a - b, a + b], [-a, a], [fmpq(0), 2 * a], [fmpq(0), a], [a - 1, a + 1])
            )
        if len(palette) == count and random.random() < 0.7:
            return palette[:: random.choice((1, 1, -1))]
        return [random.choice(palette) for _ in range(count)]

    def _function(
        self, x: Term, sort: Sort, tosses: list[tuple[int, ...]], coin: int | None, shared: list[fmpq]
    ) -> Finite:
        if sort[0] == OUTCOME:
            if coin is None or coin >= len(tosses[0]) or len(tosses) == 1:
                values = shared[:1] if len(tosses) == 1 and x in self.coins else self._values(len(tosses))
            else:
                faces = shared if self.are_alike else self._values(2)
                values = [faces[toss[coin]] for toss in tosses]
            values = [fmpq(int(value > 0)) if sort[1] == BOOL else value for value in values]
            return Finite(sort, {fmpq(k): value for k, value in enumerate(values, 1)})
        is_sample = x in self.coins and coin is None
        count = len(tosses[0]) if is_sample else 2 if self.turn <= 4 else self.random.choice((1, 2, 2, 3, 4))
        keys = [fmpq(k + 1) for k in range(min(count, 3))] if x.data[0].endswith("_") else LABELS[:count]
        if not isinstance(sort[1], tuple):
            return Finite(sort, dict(zip(keys, self._values(len(keys)), strict=True)))
        tables = [self._function(x, sort[1], tosses, k if is_sample else coin, shared) for k in range(len(keys))]
        return Finite(sort, dict(zip(keys, tables, strict=True)))


def _chance(bias: fmpq, side: int) -> fmpq:
    return bias if side else 1 - bias


def _is_drawn(sort: Sort) -> bool:
    return sort == CLASS or _result(sort) in ("law", REAL, OUTCOME, (OUTCOME, REAL), (OUTCOME, BOOL))


def _law(point: Point, term: Term) -> Value:
    count = int(point.value(term.args[1]))
    return Law([point.value(term.args[0](k + 1)) for k in range(count)])


def _column(point: Point, law: Law, variable: Term) -> list[Value]:
    w = fresh(f"outcome {len(point.point)}", OUTCOME, variable)
    body = variable(w)
    for part in subterms(body, lambda part: w in part.free):
        if part.op == "expect" and w not in part.free and not part.loose:
            point.value(part)  # once, and not again at each outcome
    point.terms_left[0] -= len(law.weights) // 2
    places = [point.at(w, each) for each in law.outcomes()]
    for place in places:
        place.values.update(point.values)
    return [place.value(body) for place in places]


def _expect(point: Point, term: Term) -> Value:
    law = point.value(term.args[0])
    return sum(
        (weight * value for weight, value in zip(law.weights, _column(point, law, term.args[1]), strict=True)), fmpq(0)
    )


def at_every_outcome(point: Point, term: Term) -> bool:
    tables = [value for value in point.point.values() if isinstance(value, Law)]
    return all(_column(point, tables[0] if tables else Law([fmpq(1, 4)] * 4), term.args[0]))


def assumption(point: Point, term: Term) -> bool | None:
    """Whether the variables are independent, or alike; None if the term says something else."""
    head, arguments = unapplied(term)
    if head.op != "const" or head.data[0] not in ("independent", "alike") or term.sort != BOOL:
        return None
    law, variables = point.value(arguments[0]), arguments[1:]
    if len(law.weights) == 1 and head is not ALIKE:
        return True
    if head is INDEPENDENT:
        lower, upper = (int(point.value(end)) for end in arguments[2:])
        if upper - lower > 2 * _MOST_COORDINATES:
            return False
        variables = [arguments[1](k) for k in range(lower, upper + 1)]
    columns = [[str(value) for value in _column(point, law, variable)] for variable in variables]
    margins = [_distribution(law, column) for column in columns]
    if head is ALIKE:
        return margins[0] == margins[1]
    joint = _distribution(law, list(zip(*columns, strict=True))) if columns else {}
    return all(
        weight == prod(margin[value] for margin, value in zip(margins, row, strict=True))
        for row, weight in joint.items()
    )


def _distribution(law: Law, column: Sequence[Value]) -> dict[Value, Value]:
    weights: dict[Value, Value] = {}
    for weight, value in zip(law.weights, column, strict=True):
        weights[value] = weights.get(value, 0) + weight
    return weights


ESTIMATES: dict[str, Callable[[Point, Term], Value]] = {
    "expect": _expect,
    "has_mean": lambda *_: True,
    "weighted": _law,
}
