"""Reasoning about sets in proof scripts. Quantifiers are instantiated here, so that z3 never sees one."""

from collections.abc import Callable, Collection, Sequence

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.lemmas import instance, lemma
from symvc.prover.logic import linear, put, right
from symvc.terms.build import FALSE, choose, conj, disj, eq, ne, negation
from symvc.terms.growth import AGREES, SUBSET
from symvc.terms.probability import unapplied
from symvc.terms.term import (
    BOOL,
    INT,
    REAL,
    Operand,
    Sort,
    Term,
    fits,
    fresh,
    lam,
    lift,
    num,
    open_lambda,
    ordered,
    var,
)

Lineage = frozenset[Sort]  # the sorts of the quantifiers whose instances led to a term


def empty(sort: Sort = REAL) -> Term:
    return lam(var("element", sort), FALSE)


def _those(test: Callable[[Term], Term], members: Term, other: Term) -> Term:
    element, _ = open_lambda(members, "element", other)
    return lam(element, test(element))


def insert(members: Term, x: Term) -> Term:
    return _those(lambda y: disj(members(y), eq(y, x)), members, x)


def remove(members: Term, x: Term) -> Term:
    return _those(lambda y: conj(members(y), ne(y, x)), members, x)


def union(a: Term, b: Term) -> Term:
    return _those(lambda y: disj(a(y), b(y)), a, b)


def intersection(a: Term, b: Term) -> Term:
    return _those(lambda y: conj(a(y), b(y)), a, b)


def fact(name: str, /, **values: Operand) -> Theorem:
    """An instance of a lemma that holds at any sort. The first value that shows a sort fixes it."""
    theorem = lemma(name)
    general = {variable.data[0]: variable.sort for variable in theorem.statement.free}
    sorts: dict[str, Sort] = {}

    def match(pattern: Sort, sort: Sort) -> None:
        if isinstance(pattern, tuple):
            match(pattern[0], sort[0])
            match(pattern[1], sort[1])
        elif pattern.startswith("'"):
            sorts.setdefault(pattern, sort)

    for key, value in values.items():
        match(general[key], lift(value).sort)
    return put(rules.instantiate_sorts(theorem, sorts) if sorts else theorem, **values)


def extensional(a: Term, b: Term) -> Theorem:
    """Two sets are equal if they have the same members."""
    return fact("extensionality", f=a, g=b)


def opened(term: Term) -> Theorem:
    """A defined name, applied to arguments, equals its definition at them. Names inside the arguments stay."""
    constant, arguments = unapplied(term)
    general, table = constant, {}
    for argument in arguments:
        parameter, general = open_lambda(general, "parameter")
        table[parameter] = argument
    return rules.instantiate(rules.rewrite(general, [rules.unfold(constant)]), table)


def unfolded(theorem: Theorem) -> Theorem:
    return rules.apply(opened(theorem.statement), [theorem])


def witness(existence: Theorem) -> tuple[Term, Theorem]:
    """From "some x has P", a term for such an x, and the theorem that it has P."""
    x, denial = open_lambda(existence.statement.args[0].args[0], "x")
    return choose(x, denial.args[0]), rules.apply(fact("choice-some", P=lam(x, denial.args[0])), [existence])


def exhibit(existence: Term, values: Sequence[Term], theorem: Theorem) -> Theorem:
    """That there are x, y, ... with P, from the theorem that P holds at `values`."""
    if not values:
        return theorem
    none = existence.args[0]
    denial = rules.specialise(rules.assume(none), values[0])
    return linear(existence, rules.discharge(none, denial), exhibit(denial.statement.args[0], values[1:], theorem))


def induct(claim: Callable[[Term], Term], n: Term, base: Theorem, step: Callable[[Term, Theorem], Theorem]) -> Theorem:
    """claim(n), assuming 0 <= n. `step(m, hypothesis)` proves claim(m + 1), and may assume 0 <= m."""
    m = fresh("m", INT, claim(n), *base.hypotheses)
    onwards = rules.discharge(conj(m >= 0, m < n, claim(m)), step(m, rules.assume(claim(m))))
    rule = instance("induction", Q=lam(m, claim(m)), a=num(0), n=n)
    return rules.apply(rule, [rules.assume(n >= 0), base, rules.generalise(m, onwards)])


def reason(goal: Term, *facts: Theorem, at: Sequence[Term] = (), opening: Collection[Term] = ()) -> Theorem:
    """`goal` by logic and linear arithmetic, with SUBSET, AGREES and the names in `opening` unfolded.

    A universal statement is tried at the terms `at`, at the free numbers and elements, and at the counterexample that
    each other universal statement would have if it were false.
    """
    grounding = _Grounding({SUBSET, AGREES, *opening}, facts)
    free = ordered(conj(goal, *[each.statement for each in facts]).free)
    for term in (*at, *[x for x in free if isinstance(x.sort, str)]):
        grounding.terms[term] = frozenset()
    grounding.read(goal, False, frozenset())
    for each in facts:
        grounding.read(each.statement, True, frozenset())
    grounding.saturate()
    return rules.arithmetic(goal, grounding.lemmas, True, 5_000_000)


class _Grounding:
    """Collects the lemmas that tie each quantified or defined statement to its instances."""

    def __init__(self, opening: Collection[Term], facts: Sequence[Theorem]) -> None:
        self.opening, self.lemmas = opening, list(facts)
        self.proved = {each.statement: each for each in facts}
        self.terms: dict[Term, Lineage] = {}
        self.universals: dict[Term, Lineage] = {}
        self._seen: set[tuple[Term, bool]] = set()

    def read(self, statement: Term, truth: bool, lineage: Lineage) -> None:
        """Prepare for `statement` to have the value `truth`."""
        if (statement, truth) in self._seen:
            return
        self._seen.add((statement, truth))
        op, args = statement.op, statement.args
        parts: list[tuple[Term, bool]] = []
        if op in ("and", "or", "not", "implies"):
            parts = [(arg, truth != (op == "not" or (op, i) == ("implies", 0))) for i, arg in enumerate(args)]
        elif op == "eq" and args[0].sort == BOOL:
            parts = [(arg, value) for arg in args for value in (True, False)]
        elif op == "forall" and truth:
            self.universals[statement] = lineage
        elif op == "forall" and statement not in self.proved:
            x, body = open_lambda(args[0], "x")
            counterexample = choose(x, negation(body))
            # Without this limit, "for each set there is a set" would go on for ever.
            if x.sort not in lineage:
                self.terms[counterexample] = lineage
            self.lemmas.append(fact("choice-all", P=args[0]))
            parts = [(args[0](counterexample), False)]
        elif op == "app" and unapplied(statement)[0] in self.opening:
            self.lemmas.append(equation := opened(statement))
            parts = [(right(equation), truth)]
        for part, value in parts:
            self.read(part, value, lineage)

    def saturate(self) -> None:
        done: set[tuple[Term, Term]] = set()
        while pairs := [
            (universal, term)
            for universal in self.universals
            for term in self.terms
            if fits(term.sort, universal.args[0].data) and (universal, term) not in done
        ]:
            done.update(pairs)
            for universal, term in pairs:
                shown = rules.specialise(self.proved.get(universal) or rules.assume(universal), term)
                if universal in self.proved:
                    self.proved[shown.statement] = shown
                self.lemmas.append(shown if universal in self.proved else rules.discharge(universal, shown))
                self.read(shown.statement, True, self.universals[universal] | self.terms[term] | {term.sort})
