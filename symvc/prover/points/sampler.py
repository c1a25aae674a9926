"""Draws points that satisfy some statements, with a liking for their edges."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from flint import arb, fmpq

from symvc.kernel.evaluate import Value
from symvc.prover.algebra import closed_subterms, roots
from symvc.prover.logic import attempt
from symvc.prover.points.classes import some_class
from symvc.prover.points.outcomes import Experiments, first_instances
from symvc.prover.points.point import Point, Table
from symvc.prover.points.sequences import ENTRY, about_entries, balanced
from symvc.terms.build import conj
from symvc.terms.growth import FAMILY
from symvc.terms.term import INT, REAL, Sort, Term, subterms

_PLAIN = [fmpq(*pair) for pair in ((0, 1), (1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (1, 4), (3, 4), (1, 10), (3, 2))]
CORNERS = 0.1  # the wildness at which most variables sit on an edge
_PALETTES = [
    [fmpq(*value) if isinstance(value, tuple) else fmpq(value) for value in values]
    for values in (
        (0, 1, 2, 3, -1, -2, 5),
        (1, 2, 3, 5, 7, (1, 2)),
        ((1, 2), (1, 3), (1, 4), (3, 4), (1, 10), (9, 10)),
        (0, 1),
        (1, -1),
        (1,),
        (2,),
        ((1, 2),),
        ((1, 2), (1, 4)),
        (0,),
        (-1,),
    )
]


def rational(value: Value, bits: int = 50) -> fmpq:
    """A short rational near a ball."""
    if type(value) is fmpq:
        return value
    mantissa, exponent = value.mid().man_exp()
    spare = max(mantissa.bit_length() - bits, 0)
    return fmpq(mantissa >> spare) * fmpq(2) ** max(min(int(exponent) + spare, 4000), -4000)


def nearest(value: fmpq) -> fmpq:
    return fmpq((value + fmpq(1, 2)).floor())


def _function(sort: Sort, random: Random) -> Value:
    if sort == FAMILY:
        return some_class(random)
    palette = _PALETTES[min(random.randrange(len(_PALETTES)), random.randrange(len(_PALETTES) + 3))]
    return Table(sort, palette, random.getrandbits(30))


# How to make up a value of a sort that is not a number. Each value has a method `term`.
MAKERS: list[tuple[Callable[[Sort], bool], Callable[[Sort, Random], Value]]] = [
    (lambda sort: sort == FAMILY or _is_numeric(sort), _function),
]


def _is_numeric(sort: Sort) -> bool:
    return sort[0] in (INT, REAL) and _is_numeric(sort[1]) if isinstance(sort, tuple) else sort == REAL


class Sampler:
    """Each variable in turn gets a value at, near or between the places where a statement changes truth."""

    def __init__(self, statements: Sequence[Term], variables: Sequence[Term], watched: Sequence[Term] = ()) -> None:
        self.statements, self.variables = list(statements), list(variables)
        self.random = Random(len(self.statements))
        self.numbers = [x for x in variables if x.sort in (INT, REAL)]
        self.experiments = Experiments([*statements, *watched], variables, self.random)
        statements = [*statements, *first_instances(statements)]
        self.about = {x: [s for s in statements if x in s.free] for x in variables}
        self.edges = {x: _edges([*self.about[x], *watched], x) for x in self.numbers}
        self.fixed = {x: _edges([s for s in self.about[x] if s.op == "eq"], x) for x in self.numbers}
        self.sums = [s for s in statements if s.op == "eq" and any(part.op == "sum" for part in subterms(s))]
        self._entries: dict[Term, Sampler] = {}
        # A variable that the givens bound by a long formula is best chosen last.
        self.lateness = {
            x: max((edge.size for edge in _edges(self.about[x], x) if edge.free), default=0)
            + (200 if x.sort == REAL else 100) * bool(self.fixed[x])
            + 400 * any(s.op == "eq" and x in s.args for s in self.about[x])
            for x in self.numbers
        }

    def draw(self, wildness: float, start: Point | None = None) -> Point | None:
        """`wildness`, from 0 to 1, is the share of extreme values."""
        point, random = start or Point({}), self.random
        if (drawn := self.experiments.draw(point, self.allows)) is None:
            return None
        point = drawn
        for x in self.variables:
            if x.sort not in (INT, REAL) and x not in self.experiments.variables:
                makers = [maker for fits, maker in MAKERS if fits(x.sort)]
                if not makers:
                    return None
                trials = (self._moved(point, x, self._varied(x, makers[0], wildness)) for _ in range(12))
                if (found := next((trial for trial in trials if self.allows(trial, x)), None)) is None:
                    return None
                point = found
        noise = 3 if random.random() < 0.7 else 150
        for x in sorted(self.numbers, key=lambda x: self.lateness[x] + noise * random.random()):
            if (found := self.place(point, x, wildness)) is None:
                return None
            point = found
        return point

    def _varied(self, x: Term, maker: Callable[[Sort, Random], Value], wildness: float) -> Value:
        """Most sequences take a few values from all that the givens allow their entries."""
        value = maker(x.sort, self.random)
        if type(value) is not Table or self.random.random() < 0.3:
            return value
        if x not in self._entries:
            self._entries[x] = Sampler(about_entries(self.about[x], x), [ENTRY])
            self._entries[x].random = self.random
        draws = [self._entries[x].draw(wildness / 2) for _ in range(self.random.choice((2, 3, 4, 5)))]
        palette = [draw.point[ENTRY] for draw in draws if draw and not draw.exact]
        return Table(x.sort, palette, value.seed) if palette else value

    def _moved(self, point: Point, x: Term, value: Value, exact: Term | None = None) -> Point:
        point = point.moved(x, value, exact)
        return balanced(point, self.sums, self.statements) if self.sums and x.sort != REAL else point

    def allows(self, point: Point, x: Term) -> bool:
        known = point.point.keys()
        return all(point.holds(statement) for statement in self.about[x] if statement.free <= known)

    def place(self, point: Point, x: Term, wildness: float) -> Point | None:
        outside = None
        for value, exact in self._proposals(point, x, wildness):
            trial = self._moved(point, x, value, exact)
            if self.allows(trial, x):
                if outside is not None and exact is None and self.random.random() < wildness / 2:
                    return self._towards(point, x, value, outside) or trial
                return trial
            outside = value if exact is None else outside
        return None

    def _towards(self, point: Point, x: Term, inside: fmpq, outside: fmpq) -> Point | None:
        """Bisect to an edge that has no formula."""
        best = None
        for _ in range(self.random.choice((6, 12, 30))):
            middle = (inside + outside) / 2
            middle = fmpq(middle.floor()) if x.sort == INT else middle
            if middle in (inside, outside):
                break
            if self.allows(trial := point.moved(x, middle), x):
                inside, best = middle, trial
            else:
                outside = middle
        return best

    def _proposals(self, point: Point, x: Term, wildness: float) -> Iterator[tuple[Value, Term | None]]:
        random, known = self.random, point.point.keys()

        def located(edges: list[Term]) -> list[tuple[Value, Term]]:
            pairs = [(point.get(edge), edge) for edge in edges if edge.free <= known]
            return [(value, edge) for value, edge in pairs if value is not None]

        def exactly(value: Value, edge: Term) -> tuple[Value, Term | None]:
            if x.sort == INT:
                return fmpq(rational(value).floor() + random.choice((0, 0, 1, 1, -1))), None
            return value, edge if type(value) is arb else None

        if fixed := located(self.fixed[x]):
            for value, edge in random.sample(fixed, len(fixed)):
                yield (nearest(rational(value)), None) if x.sort == INT else exactly(value, edge)
            return
        edges = located(self.edges[x])
        marks = sorted({rational(value) for value, _ in edges})
        for turn in range(14):
            wild = random.random() < (wildness if turn < 7 else 0.7)
            roll = random.random()
            if edges and roll < (0.75 if wildness == CORNERS else 0.2):
                yield exactly(*random.choice(edges))
                continue
            if len(marks) > 1 and roll < 0.55:
                i = random.randrange(len(marks) - 1)
                share = self._small() if wild else fmpq(random.randint(1, 19), 20)
                value = marks[i] + (marks[i + 1] - marks[i]) * random.choice((share, 1 - share))
            else:
                others = [value for value in point.point.values() if type(value) is fmpq]
                centres = marks if marks and roll < 0.85 else [*others, *_PLAIN[:4]] if wild else _PLAIN[:1]
                value = random.choice(centres) + self._step(x, wild) * random.choice((1, 1, -1))
            yield (nearest(value) if x.sort == INT else value), None

    def _small(self) -> fmpq:
        return fmpq(self.random.randint(1, 9), 10 ** self.random.choice((1, 2, 2, 3, 3, 4, 5, 7, 10, 14)))

    def _step(self, x: Term, wild: bool) -> fmpq:
        random = self.random
        if not wild:
            if x.sort == INT:
                return fmpq(random.choice((0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 11)))
            return (
                random.choice(_PLAIN) if random.random() < 0.4 else fmpq(random.randint(1, 40), random.choice((7, 40)))
            )
        if x.sort == REAL and random.random() < 0.55:
            return self._small()
        return fmpq(random.randint(2, 20) * 10 ** random.choice((0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6, 9, 12, 20, 40)))


def _edges(statements: Sequence[Term], x: Term) -> list[Term]:
    whole = conj(*statements)
    gaps = [
        part.args[0] - part.args[1]
        for part in closed_subterms(whole, "le", "lt", "eq", "max", "min")
        if _compares(part)
    ]
    gaps += [part.args[0] for part in subterms(whole) if part.op == "abs" and not part.loose]
    return list(dict.fromkeys(root for gap in gaps for root in attempt(roots, gap, x) or ()))


def _compares(term: Term) -> bool:
    return term.args[0].sort in (INT, REAL)
