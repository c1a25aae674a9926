"""The search for a counterexample, and for the plainest one."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product

from flint import arb, fmpq

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms
from symvc.prover.comparison import comparison
from symvc.prover.context import Context, Search
from symvc.prover.evaluation import PRECISIONS, by_evaluation
from symvc.prover.logic import attempt, first
from symvc.prover.points.point import Point, Table
from symvc.prover.points.sampler import CORNERS, Sampler, nearest, rational
from symvc.prover.search import deepening
from symvc.terms.build import conj, conjuncts, eq, negation
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, REAL, Term, replace

Witness = tuple[Point, Theorem]
_PLAIN = [
    fmpq(*map(int, (text + "/1").split("/")[:2]))
    for text in "0 1 2 -1 1/2 3 -2 1/4 1/3 3/4 1/10 3/2 -1/2 4 5 10".split()
]
_PLAIN_PALETTES = [[fmpq(1), fmpq(other)] for other in (1, 0, 2, -1)]


def without_variables(search: Search) -> Context:
    return Context(search, [], [Point({})])


def confirm(context: Context, statements: Sequence[Term], point: Point, depth: int = 3) -> Theorem | None:
    """The theorem that all `statements` hold at `point`."""
    table = point.terms()
    closed = context.remember(("closed",), lambda: without_variables(context.search))
    parts = []
    for statement in statements:
        ground = replace(statement, table)
        part = by_evaluation(closed, ground, PRECISIONS[:1]) or closed.show(ground)
        if (part := part or by_evaluation(closed, ground, PRECISIONS[1:]) or deepening(closed, ground, depth)) is None:
            return None
        parts.append(part)
    return rules.conjoin(parts)


class Refuter:
    """Looks for a point that meets `requirements` and breaks `goal`."""

    def __init__(self, context: Context, requirements: Sequence[Term], goal: Term, variables: Sequence[Term]) -> None:
        self.context, self.goal, self.variables = context, goal, variables
        self.requirements = list(requirements)
        self.failure = [*requirements, negation(goal)]
        self.numbers = [x for x in variables if x.sort in (INT, REAL)]
        self.sides = [c for part in conjuncts(goal) if (c := comparison(part)) and c.op in ("le", "lt")]
        self.cost = 3 + conj(*self.failure).size // 6
        self._attempts = 0

    def _breaks(self, point: Point) -> bool:
        self.context.search.spend(self.cost)
        broken = any(point.holds(part) is False for part in conjuncts(self.goal))
        self.context.search.spend((point.allowance - point.terms_left[0]) * 2)
        return broken and all(point.holds(requirement) for requirement in self.requirements)

    def among(self, points: Iterable[Point | None]) -> Witness | None:
        for point in points:
            if point is not None and self._attempts < 8 and self._breaks(point):
                self._attempts += 1
                for candidate in (self.plainest(point), point):
                    if theorem := confirm(self.context, self.failure, candidate):
                        return candidate, theorem
        return None

    def quick(self) -> Witness | None:
        return self.among(self.context.samples)

    def sampled(self, draws: int, watched: Sequence[Term] = ()) -> Witness | None:
        """Random points of all sizes; then downhill from those that come closest."""
        if not self.variables:
            return None
        sampler = Sampler(self.requirements, self.variables, [self.goal, *watched])
        seen: list[Point] = []
        for turn in range(draws):
            self.context.search.spend(self.cost * 2)
            start = Point({}, terms=1200 if turn % 16 == 15 else 150)
            if point := sampler.draw((0.0, 0.35, 0.7, CORNERS, 0.35)[turn % 5], start):
                if found := self.among([point]):
                    return found
                seen.append(point)
        if len(self.sides) != 1 or not seen:
            return None
        rated = [(margin, i) for i, point in enumerate(seen) if (margin := self._margin(point)) is not None]
        ranked = [seen[i] for margin, i in sorted(rated) if margin > 1e-12]
        starts = [*ranked[:2], *ranked[2 :: max(len(ranked) // 6, 1)]][: draws // 40]
        return self.among(self._level(seen[0])) or self.among(self._descend(point) for point in starts)

    def _level(self, like: Point) -> list[Point]:
        """The points at which all variables have one plain value."""
        return [Point(like.point | {x: v for x in self.numbers if x.sort == REAL or v.q == 1}) for v in _PLAIN]

    def long_sums(self) -> Witness | None:
        """A bound on a sum may fail only after thousands of terms, too many to try at random."""
        limits = conj(*[limit > 0 for part in closed_subterms(self.goal, "sum", "product") for limit in part.args[1:]])
        return self.among(
            Point(point.point | {n: fmpq(length)}, terms=3 * length)
            for length in (60, 300, 2000, 10_000)
            for n in self.numbers
            if n in limits.free and n.sort == INT
            for point in self.context.samples[: 3 if length < 1000 and len(self.numbers) > 1 else 1]
            if not point.exact
        )

    def turning_points(self) -> list[Term]:
        """Equations for the places where a side comes closest to the other."""
        found = []
        for side in self.sides:
            gap = self.context.simple(side.high - side.low)
            slopes = [attempt(differentiate, gap, x) for x in self.numbers if x.sort == REAL and x in gap.free]
            found += [eq(gap, 0), *[eq(self.context.simple(slope[0]), 0) for slope in slopes if slope]]
        return found

    def unevaluated(self) -> Witness | None:
        """Where a side has no numerical value, such as a limit, try to prove the opposite at a few points."""
        points = [point for point in self.context.samples[:5] if point.get(self.goal) is None]
        points = [point for point in points if point.holds(self.goal) is None or not self.variables][:3]
        if points and self.numbers:
            points += [point for point in self._level(points[0])[:2] if all(map(point.holds, self.requirements))]
        return first((point, theorem) for point in points if (theorem := confirm(self.context, self.failure, point)))

    def _margin(self, point: Point) -> float | None:
        self.context.search.spend(self.cost)
        low, high = point.get(self.sides[0].low), point.get(self.sides[0].high)
        self.context.search.spend((point.allowance - point.terms_left[0]) * 3)
        if low is None or high is None:
            return None
        size = abs(arb(low)) + abs(arb(high)) + (1 if low == 0 or high == 0 else 0)
        return float((arb(high - low) / size).mid()) if size > 0 else None

    def _descend(self, point: Point) -> Point:
        best = self._margin(point) or 0.0
        steps = {x: abs(rational(point.point[x])) / 2 + fmpq(1, 8) for x in self.numbers if x not in point.exact}
        for _ in range(44):
            for x, step in steps.items():
                for move in (step, -step):
                    value = point.point[x] + move
                    trial = _shifted(point, x, nearest(value) if x.sort == INT else rational(arb(value)))
                    margin = self._margin(trial) if trial and trial.point[x] != point.point[x] else None
                    if trial and margin is not None and margin < best and all(map(trial.holds, self.requirements)):
                        point, best, steps[x] = trial, margin, move * 2
                        break
                else:
                    steps[x] = step / 3 if x.sort == REAL or abs(step) > 3 else fmpq(1)
            if best < 0:
                break
        return point

    def plainest(self, point: Point) -> Point:
        """Make one coordinate after another as plain as it can be while the claim still fails."""
        point = next((trial for trial in self._plain_points(point) if self._breaks(trial)), point)
        for _ in range(4):
            before = point
            for x in self.numbers:
                trials = (_shifted(point, x, value) for value in _plainer(x, point))
                point = next((trial for trial in trials if trial and self._breaks(trial)), point)
                point = self._least(point, x) if x.sort == INT else point
            if point is before:
                break
        for x, value in point.point.items():
            if type(value) is Table and not point.exact:
                tables = (Table(value.sort, palette, seed) for palette in _PLAIN_PALETTES for seed in range(4))
                point = next((trial for table in tables if self._breaks(trial := point.moved(x, table))), point)
        fresh = Point({x: _unread(value) for x, value in point.point.items()}, terms=point.allowance)
        fresh.exact = point.exact
        return fresh if self._breaks(fresh) else point

    def _plain_points(self, like: Point) -> Iterator[Point]:
        """The very plainest points, which moving one coordinate at a time may not reach."""
        others = {x: value for x, value in like.point.items() if x not in self.numbers}
        grid = list(product(_PLAIN[:3], repeat=len(self.numbers))) if len(self.numbers) in (2, 3) else []
        for values in sorted(grid, key=sum):
            yield Point(others | dict(zip(self.numbers, values, strict=True)))

    def _least(self, point: Point, x: Term) -> Point:
        low, high = 0, int(point.point[x].p)
        # Each trial of a long sum is costly, so there a round number will do.
        while 10 < high < 10**15 and high - low > 1 and point.allowance < 2000:
            middle = (low + high) // 2
            if (trial := _shifted(point, x, fmpq(middle))) and self._breaks(trial):
                point, high = trial, middle
            else:
                low = middle
        return point


def _unread(value: object) -> object:
    """A sequence keeps only the entries that the final point looks at."""
    return Table(value.sort, value.palette, value.seed) if isinstance(value, Table) else value


def _shifted(point: Point, x: Term, value: fmpq) -> Point | None:
    """Coordinates that are given by a formula follow the one that moves."""
    point = point.moved(x, value)
    for y, term in list(point.exact.items()):
        if (follows := point.get(term)) is None:
            return None
        point = point.moved(y, follows, term)
    return point


def _plainer(x: Term, point: Point) -> Iterator[fmpq]:
    value, exact = rational(point.point[x]), x in point.exact
    for plain in _PLAIN:
        if plain == value and not exact:
            return
        if x.sort == REAL or plain.q == 1:
            yield plain
    near = Fraction(int(value.p), int(value.q))
    scale = len(str(abs(value).floor())) if abs(value) >= 1 else 1 - len(str((1 / abs(value)).floor())) if value else 0
    for digits in (0, 1, 2, 3, 4, 6, 9, 12):
        unit = Fraction(10) ** (scale - digits)
        for multiple in (near // unit, near // unit + 1):
            rounded = multiple * unit
            shorter = (
                exact or rounded.denominator < near.denominator or (near.denominator == 1 and abs(rounded) < abs(near))
            )
            if shorter and (x.sort == REAL or rounded.denominator == 1):
                yield fmpq(rounded.numerator, rounded.denominator)
