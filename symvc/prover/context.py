"""What is known at one place in a search, and the questions that tactics ask there."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from symvc.kernel import rules, signs
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import Signs
from symvc.prover.lemmas import lemma
from symvc.prover.logic import Stuck, attempt, put, reflexive, required, right, split
from symvc.prover.points.point import Point
from symvc.prover.points.sampler import Sampler
from symvc.terms.build import conj, conjuncts, ne
from symvc.terms.term import Operand, Sort, Term, fresh, ordered, subterms

Found = TypeVar("Found")
SAMPLES = 14
_LETTERS = {"z": "zuvsw", "i": "ijl", "m": "mjl"}  # to try before adding primes
WORK_PER_SECOND = 55_000  # well below what a slow machine does, so that the count, not the clock, ends a search


class Exhausted(Exception):
    """The allowed work, or the time, is used up."""


class Sign(NamedTuple):
    signs: Signs
    theorem: Theorem

    @property
    def is_strict(self) -> bool:
        return 0 not in self.signs

    @property
    def direction(self) -> int:
        return sum(self.signs)


class Note(NamedTuple):
    statement: Term
    reason: str
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Strategy:
    """The procedures behind a Context's questions. They call each other through it."""

    prove: Callable[["Context", Term, int], Theorem | None]
    normalise: Callable[["Context", Term], Theorem]
    sign: Callable[["Context", Term], Sign | None]
    digest: Callable[["Context", Theorem], list[Theorem]]
    define: Callable[["Context", Theorem], Theorem | None]


@dataclass
class Search:
    """One search. Work is counted, so that its outcome does not depend on the machine; the clock is a backstop."""

    strategy: Strategy
    allowance: int
    deadline: float
    work: int = 0
    inductions: int = 0  # under way
    notes: dict[Theorem, Note] = field(default_factory=dict)
    evaluations: dict[tuple[Term, int], bool] = field(default_factory=dict)
    tried: dict[str, None] = field(default_factory=dict)

    def spend(self, units: int = 1) -> None:
        """A unit is about 10 microseconds."""
        self.work += units
        if self.is_exhausted():
            raise Exhausted

    def is_exhausted(self) -> bool:
        return self.work > self.allowance or time.monotonic() > self.deadline

    def seconds_spent(self) -> float:
        return self.work / WORK_PER_SECOND

    def note(self, theorem: Theorem, reason: str, *terms: Term, stating: Term | None = None) -> Theorem:
        """Make `theorem` a line of the explained proof. Each "$$" in `reason` stands for the next of `terms`."""
        self.notes.setdefault(theorem, Note(theorem.statement if stating is None else stating, reason, terms))
        return theorem


class Context:
    """Facts, with sample points that satisfy them. A goal that fails at a sample is dropped at once."""

    def __init__(
        self,
        search: Search,
        facts: Iterable[Theorem],
        samples: Sequence[Point] | None = None,
        parent: "Context | None" = None,
        variable: Term | None = None,
    ) -> None:
        self.search, self.parent = search, parent
        self.variable = variable  # if set, all that is added to the parent is about this new variable
        facts = list(facts)
        self.added = [part for fact in facts for part in split(fact)]
        # Only assumptions restrict the samples; the other facts follow from them.
        self._newly_assumed = [part for fact in facts if fact.rule == "assume" for part in conjuncts(fact.statement)]
        self.assumed: list[Term] = (parent.assumed if parent else []) + self._newly_assumed
        self.facts: dict[Term, Theorem] = (parent.facts if parent else {}) | {f.statement: f for f in self.added}
        self.definitions: dict[Term, Theorem] = {}
        self._samples = samples
        self._known: list[Theorem] | None = None
        self._memory: dict[Any, Any] = {}
        self._proved: dict[Term, Theorem] = {}
        self._failed: dict[Term, int] = {}

    def remember(self, key: Any, compute: Callable[[], Found], meanwhile: Any = None) -> Found:
        """Compute once. A computation that needs its own result gets `meanwhile`."""
        if key not in self._memory:
            self._memory[key] = meanwhile
            try:
                self._memory[key] = result = compute()
            except BaseException:
                self._memory.pop(key, None)
                raise
            return result
        found: Found = self._memory[key]
        return found

    def _home(self, term: Term) -> "Context":
        place = self
        while place.parent and place.variable is not None and place.variable not in term.free:
            place = place.parent
        return place

    @property
    def known(self) -> list[Theorem]:
        """The facts in normal form, mostly as signs of polynomials."""
        if self._known is None:
            self._learn()
        return self._known or []

    def _learn(self) -> None:
        try:
            self._digest_facts()
        except Exhausted:
            self._known, self.definitions, self._memory = None, {}, {}  # half a job must not pass for the whole
            raise

    def _digest_facts(self) -> None:
        inherits = self.parent is not None and self.variable is not None
        if self.parent and inherits:
            self._known, self.definitions = list(self.parent.known), dict(self.parent.definitions)
        known = self._known = self._known or []
        pending = sorted(self.added if inherits else self.facts.values(), key=lambda fact: fact.statement.key)
        if self.parent and self.variable is not None:
            universals = [fact for fact in self.parent.known if fact.statement.op == "forall"]
            if self.parent.variable is not None:  # to digest a sum takes a new index, and so on without end
                universals = [fact for fact in universals if all(p.op != "sum" for p in subterms(fact.statement))]
            pending += filter(None, (attempt(rules.specialise, fact, self.variable) for fact in universals))
        while pending:
            for fact in self.digest(pending.pop(0)):
                if not inherits and (definition := attempt(self.search.strategy.define, self, fact)):
                    self.definitions[definition.statement.args[0]] = definition
                    stale = [old for old in known if definition.statement.args[0] in old.statement.free]
                    known[:] = [old for old in known if old not in stale]
                    pending[:0] = stale
                    self._memory.clear()
                elif all(fact.statement is not old.statement for old in known):
                    known.append(fact)
            # What could not be shown may follow from the new fact.
            self._memory = {key: found for key, found in self._memory.items() if _lasts(key, found)}
            self._failed.clear()

    @cached_property
    def samples(self) -> Sequence[Point]:
        if self._samples is not None:
            return self._samples
        added = self._newly_assumed
        inherited = self.parent.samples if self.parent else []
        if self.variable is not None:
            sampler = Sampler(added, [self.variable])
            turns = [*inherited, *inherited][: SAMPLES + 6]
            self.search.spend(5 * len(turns))
            return list(filter(None, (sampler.draw(0.2, point) for point in turns)))
        points = [point for point in inherited if all(map(point.holds, added))]
        if added and len(points) < SAMPLES // 2 + 1:
            free = {x for point in inherited[:1] for x in point.point} | conj(*self.assumed).free
            points += draw_samples(self.search, Sampler(self.assumed, ordered(free)), SAMPLES - len(points))
        return points

    def plausible(self, statement: Term) -> bool:
        """False if a sample surely breaks it."""
        self.search.spend(2 + statement.size // 4)
        return all(point.get(statement) is not False for point in self.samples)

    def observed(self, term: Term) -> set[int]:
        """The signs that `term` has at the samples."""
        self.search.spend(2 + term.size // 4)
        return {sign for point in self.samples if (sign := point.sign(term)) is not None}

    def assuming(self, *statements: Term) -> "Context":
        return self.remember(("assuming", statements), lambda: self.knowing(*map(rules.assume, statements)))

    def knowing(self, *facts: Theorem) -> "Context":
        return Context(self.search, facts, parent=self)

    def new_variable(self, name: str, sort: Sort, *avoid: Term) -> Term:
        used = [fact for theorem in self.facts.values() for fact in (theorem.statement, *theorem.hypotheses)]
        used += [*avoid, *(self.samples[0].point if self.samples else ())]
        taken = {x.data[0] for term in used for x in term.free}
        letters = [letter for letter in _LETTERS.get(name, "") if letter not in taken]
        return fresh(letters[0] if letters else name, sort, *used)

    def ranging(self, variable: Term, *statements: Term) -> "Context":
        """The context in which a new variable satisfies `statements`."""
        return self.remember(
            ("ranging", variable, statements),
            lambda: Context(self.search, map(rules.assume, statements), parent=self, variable=variable),
        )

    def show(self, goal: Term, depth: int = 0) -> Theorem | None:
        """A proof of `goal` that nests at most `depth` guesses."""
        if (found := self.facts.get(goal) or self._proved.get(goal)) is not None:
            return found
        if self._known is None:
            self._learn()
        if self._failed.get(goal, -1) >= depth:
            return None
        self._failed[goal] = depth  # also stops a goal from being its own subgoal
        try:
            found = attempt(self.search.strategy.prove, self, goal, depth)
        except Exhausted:
            self._failed.pop(goal, None)
            raise
        if found is not None:
            self._proved[goal] = found
        return found

    def need(self, goal: Term, depth: int = 0) -> Theorem:
        return required(self.show(goal, depth))

    def meet(self, theorem: Theorem, depth: int = 0) -> Theorem:
        """The conclusion of an implication, after proving its conditions."""
        if theorem.statement.op != "implies":
            return theorem
        conditions = conjuncts(theorem.statement.args[0])
        if not all(condition in self.facts or self.plausible(condition) for condition in conditions):
            raise Stuck
        return rules.apply(theorem, [self.need(condition, depth) for condition in conditions])

    def use(self, name: str, depth: int = 0, /, **values: Operand) -> Theorem:
        """The conclusion of a lemma or axiom at these values."""
        self.search.spend(8)
        return self.meet(put(lemma(name), **values), depth)

    def normal(self, term: Term) -> Theorem:
        """`term` equals its normal form: a quotient of polynomials in normal atoms."""
        home = self._home(term)
        if home._known is None:
            home._learn()
        found = home.remember(("normal", term), lambda: attempt(self.search.strategy.normalise, home, term))
        return found or reflexive(term)

    def simple(self, term: Term) -> Term:
        return right(self.normal(term))

    def sign(self, term: Term) -> Sign | None:
        """The sign of `term`, if little work shows it."""
        home = self._home(term)
        if home._known is None:
            home._learn()
        found = home.remember(("sign", term), lambda: attempt(self.search.strategy.sign, home, term))
        if home is self or (found and found.is_strict):
            return found
        # That the new variable has a value at all says something of the others.
        return self.remember(("sign", term), lambda: attempt(self.search.strategy.sign, self, term)) or found

    def has_sign(self, term: Term, wanted: Signs) -> bool:
        return (found := self.sign(term)) is not None and found.signs <= wanted

    def nonzero(self, term: Term) -> Theorem:
        return self.need(ne(term, 0))

    def digest(self, fact: Theorem) -> list[Theorem]:
        """`fact` in normal form."""
        return self.remember(("digest", fact.statement), lambda: self.search.strategy.digest(self, fact), [])

    def signed(self, term: Term, wanted: Signs, depth: int = 0) -> Theorem:
        return self.need(signs.state(term, wanted), depth)


def _lasts(key: tuple[Any, ...], found: Any) -> bool:
    return key[0] == "sign" and found is not None and found.is_strict


def draw_samples(search: Search, sampler: Sampler, count: int) -> list[Point]:
    points: dict[Any, Point] = {}
    for turn in range(3 * count if sampler.variables else 1):
        search.spend(4 + 4 * len(sampler.variables))
        if point := sampler.draw(0.0 if turn < count * 2 // 3 else 0.4):
            points.setdefault(tuple(str(point.point[x]) for x in sampler.variables), point)
        if len(points) == count:
            break
    return list(points.values())


Tactic = Callable[[Context, Term, int], Theorem | None]
Rules = Mapping[str, Callable[[Context, Term], Theorem | None]]
