"""What the prover knows of B(N,k) and m_H(N). A lemma is loaded only when a claim needs it."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, permutations, product

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import POSITIVE, Signs
from symvc.prover.algebra import closed_subterms, constant_gap, expand, unknowns
from symvc.prover.comparison import polynomial_of, reduced
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, backwards, chain, left, linear, required, right
from symvc.prover.normal.driver import same_fraction
from symvc.prover.points.classes import CAPPED
from symvc.prover.settle import AtomFacts, solve
from symvc.prover.signs import SignRules
from symvc.prover.tactics.bounds import by_elimination, cite
from symvc.terms.build import ZERO, conj, conjuncts, ln
from symvc.terms.growth import BOUNDING, FEWER, GROWTH, NONEMPTY, arguments_of
from symvc.terms.term import INT, Term, num, open_lambda, subterms

_CLASS = r"\mathcal{H}"  # as the named results call it
_MOST_ROWS_APART = 3
_POWERS = ("growth-power", "growth-power-plus-one", "growth-exp")
_POWER = "a power bounds the binomial sum"


def _size_of(hypotheses: Term) -> Term | None:
    """k, for the class of the sets of fewer than k points."""
    return hypotheses.args[1] if hypotheses.op == "app" and hypotheses.args[0] is FEWER else None


def _value(context: Context, atom: Term) -> Theorem | None:
    if pair := arguments_of(BOUNDING, atom):
        return cite(context, "sauer-tight", "Sauer's bound is attained", N=pair[0], k=pair[1])
    if (pair := arguments_of(GROWTH, atom)) and (size := _size_of(pair[0])) is not None:
        return context.use("fewer-growth", N=pair[1], k=size)
    if pair and (capped := arguments_of(CAPPED, pair[0])):
        return context.meet(rules.conjunct(context.use("capped-class", n=capped[0], M=capped[1], N=pair[1]), 1))
    return None


def nonempty(context: Context, goal: Term, _: int) -> Theorem | None:
    if goal.op != "app" or goal.args[0] is not NONEMPTY:
        return None
    if capped := arguments_of(CAPPED, goal.args[1]):
        return rules.conjunct(context.use("capped-class", n=capped[0], M=capped[1]), 0)
    return context.use("fewer-nonempty", k=required(_size_of(goal.args[1])))


def evaluated(context: Context, goal: Term, depth: int) -> Theorem | None:
    """A closed statement built with connectives, after putting in the values of B and of growth functions."""
    if goal.free:
        return None
    counts = [
        part for part in closed_subterms(goal, "app") if arguments_of(BOUNDING, part) or arguments_of(GROWTH, part)
    ]
    filled = rules.rewrite(goal, [context.normal(count) for count in counts])
    return None if right(filled) is goal else backwards(filled, context.need(right(filled), depth))


def _sign(context: Context, atom: Term, wanted: Signs) -> Theorem | None:
    if wanted == POSITIVE and (pair := arguments_of(GROWTH, atom)):
        return linear(atom > 0, context.use("growth-at-least", H=pair[0], N=pair[1]))
    return None


def _growths(statement: Term) -> list[tuple[Term, Term]]:
    """The class and the size of each growth function that occurs."""
    return [pair for part in closed_subterms(statement, "app") if (pair := arguments_of(GROWTH, part))]


def _counts(hypotheses: Term, statement: Term) -> list[Term]:
    return [n for owner, n in _growths(statement) if owner is hypotheses]


def _known_counts(context: Context, hypotheses: Term) -> list[Term]:
    return _counts(hypotheses, conj(*[fact.statement for fact in context.known]))


def _at_most_all(context: Context, hypotheses: Term, n: Term) -> Theorem | None:
    return cite(context, "growth-at-most", "there are no more dichotomies than that", H=hypotheses, N=n)


def _break_point(context: Context, hypotheses: Term, k: Term) -> Theorem:
    """m_H(k) < 2^k, from the known facts alone: a wider search would ask for the facts that this one is to give."""
    goal = GROWTH(hypotheses, k) < num(2) ** k
    if goal in context.facts:
        return context.facts[goal]
    if not context.plausible(goal):
        raise Stuck
    equivalence = reduced(context, goal)
    facts = [*context.known, *context.digest(required(_at_most_all(context, hypotheses, k)))]
    return backwards(equivalence, required(solve(context, right(equivalence), facts)))


def _given_break_point(context: Context, rule: Theorem, hypotheses: Term, k: Term) -> Theorem:
    """The conclusion of a rule that has the break point k among its conditions."""
    shown = _break_point(context, hypotheses, k)
    premises = [shown if part is shown.statement else context.need(part) for part in conjuncts(rule.statement.args[0])]
    return rules.apply(rule, premises)


def _sauer(context: Context, hypotheses: Term, n: Term, k: Term) -> Theorem:
    _break_point(context, hypotheses, k)  # before the lemma is loaded
    bound = _given_break_point(context, instance("sauer-growth", N=n, k=k, **{_CLASS: hypotheses}), hypotheses, k)
    return context.search.note(bound, "Sauer's lemma, from the break point")


def _alone(context: Context, hypotheses: Term, n: Term) -> Iterator[Theorem | None]:
    yield cite(context, "growth-at-least", "the class is not empty", H=hypotheses, N=n)
    yield _at_most_all(context, hypotheses, n)
    for k in _known_counts(context, hypotheses):
        yield attempt(_sauer, context, hypotheses, n, k)


def _between(context: Context, hypotheses: Term, low: Term, high: Term) -> Iterator[Theorem | None]:
    """What ties m_H(low) to m_H(high), if low <= high."""
    if low is high or not context.show(low <= high):
        return
    yield cite(context, "growth-monotone", "the growth function is monotone", H=hypotheses, M=low, N=high)
    yield cite(context, "growth-doubling-often", "each point at most doubles the count", H=hypotheses, M=low, N=high)


def _relations(context: Context, atom: Term, beside: Term) -> Iterator[Theorem | None]:
    if (pair := arguments_of(GROWTH, atom)) and pair[0].op == "var":
        hypotheses, n = pair
        yield from _alone(context, hypotheses, n)
        others = dict.fromkeys([*_counts(hypotheses, beside), *_known_counts(context, hypotheses)])
        for other in others:
            yield from _between(context, hypotheses, n, other)
            yield from _between(context, hypotheses, other, n)
        for first, second in combinations_with_replacement([other for other in others if other is not n], 2):
            if constant_gap(n, first + second) == 0:
                yield attempt(_product, context, atom, first, second)
        for other in others:
            if other.free and (times := expand(n / other)).op == "num" and times.sort == INT and times.data > 2:
                yield attempt(_product, context, atom, other, n - other)


def _product(context: Context, atom: Term, first: Term, second: Term) -> Theorem:
    bound = context.use("growth-product", H=atom.args[0].args[1], M=first, N=second)
    return context.search.note(bound, "a dichotomy is made of one on each part of the points")


def _row_powers(context: Context, n: Term, d: Term) -> list[Theorem]:
    bounds = [cite(context, name, _POWER, N=n, d=d) for name in _POWERS]
    return list(filter(None, [*bounds, cite(context, "row-below-power", _POWER, n=n, d=d)]))


def _powers(context: Context, atom: Term) -> Iterator[Theorem]:
    """Sauer's bound, followed by each of the usual bounds on its sum."""
    hypotheses, n = required(arguments_of(GROWTH, atom))
    for k in _known_counts(context, hypotheses):
        if k.free and (summed := attempt(_sauer, context, hypotheses, n, k)):
            inner = context
            if not context.show(k >= 1):
                positive = instance("break-point-positive", H=hypotheses, k=k)
                inner = context.knowing(_given_break_point(context, positive, hypotheses, k))
            for bound in _row_powers(inner, n, right(summed).args[2]):
                yield linear(atom <= right(bound), summed, bound)


def _about_counts(context: Context, goal: Term) -> Theorem | None:
    """What the givens say of the sizes themselves: a break point is positive, and above any size that is shattered."""
    if not all(part.op == "var" and part.sort == INT for part in unknowns(goal)):
        return None
    facts, growths = [], context.remember(("growths",), lambda: _growths(conj(*context.facts)))
    for (hypotheses, k), (same, n) in product(growths, repeat=2):
        if hypotheses is same and n is k:
            facts.append(instance("break-point-positive", H=hypotheses, k=k))
        elif hypotheses is same:
            facts.append(instance("growth-stays-short", H=hypotheses, k=k, N=n))
    return solve(context, goal, [*facts, *context.facts.values()], linear=True) if facts else None


def _under_logarithm(context: Context, fact: Theorem) -> Theorem:
    low, high = fact.statement.args
    return linear(ln(low) <= ln(high), fact, context.use("ln-order", x=low, y=high))


def by_growth(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Replace a growth function, or its logarithm, by a bound on it."""

    def collect() -> list[Theorem]:
        found: list[Theorem | None] = []
        for atom in atoms(polynomial_of(goal)):
            inner = atom.args[0] if atom.op == "ln" else atom
            if (pair := arguments_of(GROWTH, inner)) and pair[0].op == "var":
                facts = [*filter(None, _relations(context, inner, goal)), *_powers(context, inner)]
                found += facts if inner is atom else [attempt(_under_logarithm, context, fact) for fact in facts]
        return list({form.statement: form for fact in filter(None, found) for form in context.digest(fact)}.values())

    if GROWTH not in subterms(goal):
        return _about_counts(context, goal)
    return by_elimination(context.remember(("growth", goal), collect, []), context, goal, depth)


def _row(atom: Term) -> tuple[Term, Term] | None:
    """(n, d), for the sum of C(n,i) from 0 to d."""
    if atom.op != "sum" or atom.args[1] is not ZERO or atom.args[2].sort != INT:
        return None
    i, body = open_lambda(atom.args[0], "i")
    is_row = body.op == "binom" and body.sort == INT and body.args[1] is i and i not in body.args[0].free
    return (body.args[0], atom.args[2]) if is_row else None


def align_rows(context: Context, _: Term, present: list[Term]) -> Iterator[Theorem]:
    """By Pascal's rule, a sum along one row becomes two along the row above, if there is one a little higher up."""
    rows = list(filter(None, map(_row, present)))
    for n, d in rows:
        if any(0 < (constant_gap(n, top) or 0) <= _MOST_ROWS_APART for top, _last in rows):
            above = expand(n - 1)
            if step := attempt(context.use, "row-step", n=above, d=d):
                atom = rules.rewrite(left(step), [same_fraction(context, above + 1, n)])
                yield chain(rules.symmetric(atom), step)


def _row_bounds(context: Context, rows: list[tuple[Term, Term]]) -> Iterator[Theorem | None]:
    whole = "a whole row of Pascal's triangle adds up to a power of 2"
    for n, d in rows:
        yield cite(context, "row-positive", "the first term is 1", n=n, d=d)
        yield cite(context, "row-short", whole, n=n, d=d) or cite(context, "row-at-most", whole, n=n, d=d)
    for (a, d), (n, e) in permutations(rows[:4], 2):
        yield cite(context, "row-monotone", "the sum grows with the row and with its length", a=a, n=n, d=d, e=e)


def by_rows(context: Context, goal: Term, depth: int) -> Theorem | None:
    """The plain bounds on B(N,k), once it has become a sum."""
    if not (rows := list(filter(None, map(_row, atoms(polynomial_of(goal)))))):
        return None
    facts = [part for fact in filter(None, _row_bounds(context, rows)) for part in context.digest(fact)]
    if found := solve(context, goal, [*facts, *context.known]):
        return found
    powers = [fact for row in rows if closed_subterms(goal, "exp") for fact in _row_powers(context, *row)]
    return by_elimination([part for fact in powers for part in context.digest(fact)], context, goal, depth)


def _facts(context: Context, atom: Term) -> Iterator[Theorem]:
    for fact in filter(None, _relations(context, atom, atom)):
        yield from context.digest(fact)


RULES: Rules = {"app": _value}
SIGNS: SignRules = {"app": _sign}
FACTS: AtomFacts = {"app": _facts}
