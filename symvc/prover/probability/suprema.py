"""Suprema: at least each value, and at most each upper bound."""

from collections.abc import Iterator, Sequence

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, expand, linear_in, roots, unknowns
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, backwards, first, linear, required
from symvc.prover.normal.driver import same_fraction
from symvc.prover.points.extremes import ceiling_of, listed
from symvc.prover.probability.independence import is_assumption, range_of
from symvc.prover.probability.sizes import bound_of, generic, size
from symvc.prover.probability.space import facts_about, is_random, values_for
from symvc.prover.settle import AtomFacts
from symvc.prover.tactics.bounds import Bounds
from symvc.prover.tactics.structure import in_branch
from symvc.terms.build import ONE, ZERO, conj, conjuncts, eq, exists, forall, implies
from symvc.terms.differentiate import differentiate
from symvc.terms.growth import NONEMPTY, POINTS
from symvc.terms.probability import bounded_above
from symvc.terms.term import INT, REAL, Term, add, call, fits, lam, num, ordered, replace, subterms, var


def opened(context: Context, atom: Term, *avoid: Term) -> tuple[Term, Term, Term]:
    """A variable for a supremum, the condition on it, and the value at it."""
    sort = atom.args[0].sort[0]
    x = context.new_variable("i" if sort == INT else "h", sort, atom, *avoid)
    return x, atom.args[0](x), atom.args[1](x)


def candidates(context: Context, x: Term, domain: Term, body: Term) -> list[Term]:
    """Members at which `body` may be large: the listed ones, turning points, ends, and those that the facts name."""

    def collect() -> list[Term]:
        slope = attempt(differentiate, body, x) if x.sort == REAL else None
        turning = roots(context.simple(slope[0]), x) if slope else ()
        edges = [side for part in conjuncts(domain) if part.op in ("le", "lt") for side in part.args if side is not x]
        known = conj(*context.facts, *[fact.statement for fact in context.known])
        present = (*ordered(known.free), *(context.samples[0].point if context.samples else ()))
        named = [*values_for(x, conj(domain, eq(body, body)), known), *[y for y in present if y.sort == x.sort]]
        inner = [add(*edges) / 2] + [edge + step for edge in edges for step in (1, -1)]
        guesses = [] if is_random(body) and named else [*edges, *map(num, range(3)), *inner]
        found = listed(domain, x) or [*turning, *named, *guesses]
        fitting = [y for y in dict.fromkeys(found) if fits(y.sort, x.sort) and x not in y.free]
        return [y for y in fitting if context.show(replace(domain, {x: y}))]

    return context.remember(("candidates", x, domain, body), collect, [])


def _largest(context: Context, x: Term, domain: Term, body: Term, depth: int) -> tuple[Term, Theorem] | None:
    """A member, and the theorem that no other has a larger value."""
    options = candidates(context, x, domain, body)
    values = [replace(body, {x: y}) for y in options]
    for y, value in zip(options, values, strict=True):
        if all(context.plausible(other <= value) for other in values):
            if shown := context.show(forall(x, implies(domain, body <= value)), depth):
                return y, shown
    return None


def _maximum(_: Context, atom: Term) -> Theorem:
    return generic("maximum", var("x", atom.args[0].sort[0]), D=atom.args[0], f=atom.args[1])


def _supremum(context: Context, atom: Term) -> Theorem | None:
    x, domain, body = opened(context, atom)
    if any(part.op == "app" and x in part.args[1].free and part.args[0].free for part in subterms(body)):
        return None  # an unknown function may be largest anywhere
    if (found := _largest(context, x, domain, body, 2 if listed(domain, x) or not atom.free else 1)) is None:
        return None
    value = replace(body, {x: found[0]})
    rule = generic("supremum", x, D=atom.args[0], f=atom.args[1], x=found[0], c=value)
    both = rules.apply(rule, [context.need(replace(domain, {x: found[0]})), found[1]])
    return context.search.note(linear(eq(atom, value), both), "the supremum is attained")


def by_listing(context: Context, goal: Term, depth: int) -> Theorem | None:
    """A closed statement about each of a few values, which z3 cannot put into a mean or a supremum."""
    if (
        goal.op != "forall"
        or goal.free
        or not any(part.op in ("expect", "sup") or is_assumption(part) for part in subterms(goal))
    ):
        return None
    x = context.new_variable("i", goal.args[0].sort[0], goal)
    body = goal.args[0](x)
    if body.op != "implies" or (values := listed(body.args[0], x)) is None:
        return None
    branches = []
    for value in values:
        shown = context.need(replace(body.args[1], {x: value}), depth)
        branches.append(
            rules.discharge(eq(x, value), backwards(rules.rewrite(body.args[1], [rules.assume(eq(x, value))]), shown))
        )
    return rules.generalise(x, linear(body, *branches))


def _some(context: Context, goal: Term, value: Term, shown: Theorem) -> Theorem:
    """An existential `goal`, from its instance at `value`."""
    function = goal.args[0].args[0]
    x = context.new_variable("some", function.sort[0], goal)
    return rules.apply(generic("some", x, D=lam(x, function(x).args[0]), x=value), [shown])


def is_defined(context: Context, goal: Term, depth: int) -> Theorem | None:
    """That a set has a member, or that some values have an upper bound or a largest."""
    if goal.op != "not" or goal.args[0].op != "forall" or goal.args[0].args[0].op != "lambda":
        return None
    if goal.args[0].args[0].args[0].op != "not":
        return None
    if known := first(fact for fact in (*context.known, *facts_about(context, goal)) if fact.statement is goal):
        return known
    if implied := first(fact for fact in _from_maxima(context, goal) if fact.statement is goal):
        return implied
    if (shape := ceiling_of(goal)) is None:
        return _inhabited(context, goal)
    x, domain, body = opened(context, call("sup", *shape[1:]))
    if shape[0] == "attained":
        y, shown = required(_largest(context, x, domain, body, depth))
        return _some(context, goal, y, rules.conjoin([context.need(replace(domain, {x: y})), shown]))
    ceiling = attempt(_ceiling, context, x, domain, body, depth)
    if ceiling is not None:
        return _some(context, goal, ceiling.statement.args[0](x).args[1].args[1], ceiling)
    lower, upper = required(range_of(domain, x))
    return instance("range-bounded", f=shape[2], a=lower, b=upper) if len(conjuncts(domain)) == 2 else None


def _from_maxima(context: Context, goal: Term) -> Iterator[Theorem]:
    for fact in facts_about(context, goal):
        if (shape := ceiling_of(fact.statement)) and shape[0] == "attained":
            both = rules.apply(generic("sup-defined", var("x", shape[1].sort[0]), D=shape[1], f=shape[2]), [fact])
            yield from (rules.conjunct(both, position) for position in (0, 1))


def _inhabited(context: Context, goal: Term) -> Theorem | None:
    function = goal.args[0].args[0]
    x = context.new_variable("h", function.sort[0], goal)
    domain = function(x).args[0]
    if x.sort == POINTS and domain.op == "app":
        nonempty = context.need(NONEMPTY(domain.args[0]))
        return rules.apply(rules.rewrite(nonempty.statement, [rules.unfold(NONEMPTY)]), [nonempty])
    member = first(candidates(context, x, domain, ZERO))
    return None if member is None else _some(context, goal, member, context.need(replace(domain, {x: member})))


def _ceiling(context: Context, x: Term, domain: Term, body: Term, depth: int) -> Theorem | None:
    inside = context.ranging(x, *conjuncts(domain))
    if small := attempt(size, inside, body, frozenset((x,))):
        below = rules.apply(instance("size-above", x=body, c=bound_of(small)), [small])
        return rules.generalise(x, rules.discharge(domain, below))
    if range_of(domain, x):
        return None
    sides = [
        side for fact in facts_about(inside, body) if fact.statement.op in ("le", "lt") for side in fact.statement.args
    ]
    others = [call("sup", *shape[1:]) for fact in context.facts if (shape := ceiling_of(fact))]
    values = [replace(body, {x: y}) for y in candidates(context, x, domain, body)[:3]]
    options = [ZERO, *sides, *[-side for side in sides], *values, ONE, *others, sum(others, ZERO)]
    goals = [forall(x, implies(domain, body <= c)) for c in dict.fromkeys(options) if x not in c.free]
    return first(context.show(goal, depth) for goal in goals[:10])


def _at_least(context: Context, atom: Term, members: Sequence[Term]) -> Iterator[Theorem]:
    x, domain, body = opened(context, atom)
    if members and (bounded := context.show(bounded_above(x, domain, body))):
        for y in members:
            if inside := context.show(replace(domain, {x: y})):
                shown = rules.apply(generic("sup-upper", x, D=atom.args[0], f=atom.args[1], x=y), [bounded, inside])
                yield from context.digest(context.search.note(shown, "a supremum is an upper bound"))


def _values(context: Context, atom: Term, *_: Term) -> Iterator[Theorem]:
    """A supremum is at least each value."""
    return _at_least(context, atom, candidates(context, *opened(context, atom))[:6])


def _below_known(context: Context, atom: Term) -> Iterator[Theorem]:
    """A supremum that the facts speak of is at least its value at the arguments of this atom."""
    for largest in [part for fact in context.known for part in unknowns(fact.statement) if part.op == "sup"]:
        x, _, body = opened(context, largest, atom)
        yield from _at_least(context, largest, values_for(x, body, atom))


def by_least(context: Context, goal: Term, depth: int) -> Theorem | None:
    """To bound a supremum from above, bound each value."""
    suprema = closed_subterms(goal, "sup") if goal.op != "eq" else []
    return first(
        attempt(method, context, goal, atom, depth) for atom in suprema for method in (_least, _for_each_value)
    )


def attaining(context: Context, largest: Term, i: Term) -> Theorem:
    """Some index in the range gives the largest value. The three parts of this say which, as a term."""
    lower, upper = required(range_of(largest.args[0](i), i))
    some = context.use("range-sup", f=largest.args[1], a=lower, b=upper)
    return rules.apply(generic("choice-some", i, P=lam(i, some.statement.args[0].args[0](i).args[0])), [some])


def _for_each_value(context: Context, goal: Term, atom: Term, depth: int) -> Theorem | None:
    """The largest of finitely many values is one of them."""
    i, domain, body = opened(context, atom, goal)
    inside, case = context.ranging(i, *conjuncts(domain)), replace(goal, {atom: body})
    if not range_of(domain, i) or not inside.plausible(case):
        return None
    best = attaining(context, atom, i)
    each = rules.generalise(i, rules.discharge(domain, in_branch(inside, case, depth)))
    facts = [
        best,
        rules.specialise(each, best.statement.args[0].args[1]),
        rules.rewrite(goal, [rules.conjunct(best, 2)]),
    ]
    return context.search.note(linear(goal, *facts), "the maximum is one of the values")


def _least(context: Context, goal: Term, atom: Term, depth: int) -> Theorem | None:
    gap = goal.args[1] - goal.args[0]
    slope, rest = required(linear_in(expand(gap), atom))
    if goal.op != "le" or not context.show(slope < 0):
        return None
    x, domain, body = opened(context, atom, goal)
    ceiling, inside = expand(-rest / slope), context.ranging(x, *conjuncts(domain))
    each = rules.generalise(x, rules.discharge(domain, in_branch(inside, body <= ceiling, depth)))
    rule = generic("sup-least", x, D=atom.args[0], f=atom.args[1], c=ceiling)
    shown = context.search.note(
        rules.apply(rule, [context.need(exists(x, domain), 1), each]), "a supremum is the least upper bound"
    )
    scaled = rules.sign(-slope * (ceiling - atom) >= 0, [linear(ceiling - atom >= 0, shown), context.need(-slope > 0)])
    return linear(goal, scaled, same_fraction(context, gap, -slope * (ceiling - atom)))


RULES: Rules = {"maximum": _maximum, "sup": _supremum}
FACTS: AtomFacts = {"sup": _values, **dict.fromkeys(("app", "expect", "sum"), _below_known)}
BOUNDS: Bounds = {"sup": _values}
