"""Bounds on a probability: the union bound, and the inequalities of Markov, Chebyshev and Hoeffding."""

from collections.abc import Iterator

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, expand, linear_in, monomial, unknowns
from symvc.prover.comparison import polynomial_of, reduced
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, first, linear, required
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.ranges import is_sum, within
from symvc.prover.probability.independence import families, function_of, guard_of, range_of
from symvc.prover.probability.integrability import separated
from symvc.prover.probability.pointwise import compared
from symvc.prover.probability.sizes import ends, generic
from symvc.prover.probability.space import Space, entered, is_finite, is_random
from symvc.prover.probability.suprema import attaining
from symvc.prover.tactics.bounds import by_elimination
from symvc.terms.build import ONE, ZERO, absolute, between, choose, conj, implies, negation, summation
from symvc.terms.probability import indicator, is_indicator
from symvc.terms.term import INT, Term, call, lam, replace


def by_tail_bounds(context: Context, goal: Term, depth: int) -> Theorem | None:
    means = [atom for atom in atoms(polynomial_of(goal)) if atom.op == "expect" and not is_finite(atom.args[0])]
    if not means or is_random(goal):
        return None
    facts = [fact for atom in means for fact in context.remember(("tails", atom), lambda: _bounds(context, atom), [])]  # noqa: B023
    return by_elimination(facts, context, goal, depth)


def by_cited_bound(context: Context, goal: Term, fact: Theorem, depth: int) -> Theorem | None:
    """Where a cited bound cancels every mean of the goal, what is left is about numbers alone."""
    if goal.op not in ("le", "lt") or fact.statement.op != "le" or not closed_subterms(goal, "expect"):
        return None
    gap, slack = (statement.args[1] - statement.args[0] for statement in (goal, fact.statement))
    mean = required(first(atom for atom in atoms(slack) if atom.op == "expect" and atom in atoms(gap)))
    multiple = expand(required(linear_in(expand(gap), mean))[0] / required(linear_in(expand(slack), mean))[0])
    rest = expand(gap - multiple * slack)
    if any(atom.op == "expect" for atom in atoms(rest)):
        return None
    scaled = rules.sign(multiple * slack >= 0, [linear(slack >= 0, fact), context.need(multiple >= 0)])
    left_over = context.need(call(goal.op, 0, rest), depth)
    return linear(goal, scaled, left_over, same_fraction(context, gap, rest + multiple * slack))


def _bounds(context: Context, atom: Term) -> list[Theorem]:
    space, body = entered(context, atom)
    if not is_indicator(body):
        bound = attempt(_below_sum if body.op == "sup" else _hoeffding_lemma, space, body)
        return context.digest(bound) if bound else []
    event = body.args[0]
    found = [attempt(method, space, each) for method in (_union, _hoeffding) for each in (event, negation(event))]
    found = found if any(found) else attempt(lambda: list(_moments(space, event))) or []
    return [form for fact in found if fact for form in context.digest(fact)]


def _below_sum(space: Space, largest: Term) -> Theorem:
    i = space.inside.new_variable("i", INT, largest)
    a, b = required(range_of(largest.args[0](i), i))
    smaller = space.inside.use("size-range-sup", f=largest.args[1], a=a, b=b)
    total = smaller.statement.args[1]
    below = space.everywhere(rules.apply(instance("size-above", x=largest, c=total), [smaller]))
    both = [space.integrable(largest), space.integrable(total), below]
    return space.context.search.note(
        space.apply("expect-monotone", both, X=largest, Y=total), "a maximum is at most the sum"
    )


def _hoeffding_lemma(space: Space, body: Term) -> Theorem | None:
    """For the exponential of a multiple of a bounded variable."""
    factors = list(monomial(body)[1].items())
    if len(factors) != 1 or factors[0][0].op != "exp":
        return None
    terms, _ = separated(expand(factors[0][1] * factors[0][0].args[0]), space.w)
    if len(terms) != 1:
        return None
    rate, variable = terms[0]
    c, d = map(required, ends(space.inside, variable, frozenset((space.w,))))
    inside = space.everywhere(space.inside.need(between(c, variable, d)))
    both = space.apply("hoeffding-mean", [inside], X=variable, s=rate, c=c, d=d)
    return space.context.search.note(rules.conjunct(both, 1), "Hoeffding's lemma")


def _union(space: Space, event: Term) -> Theorem:
    """For an event that is the failure of something about all of a range, or is about a maximum over one."""
    i = space.inside.new_variable("i", INT, event)
    if event.op == "not" and event.args[0].op == "forall":
        holds, lower, upper = guard_of(event.args[0], i)
        part = negation(holds)
        culprit, facts = choose(i, part), [generic("choice-all", i, P=lam(i, holds))]
    else:
        largest = required(first(part for part in unknowns(event) if part.op == "sup" and space.w in part.free))
        lower, upper = required(range_of(largest.args[0](i), i))
        chosen, part = attaining(space.inside, largest, i), replace(event, {largest: largest.args[1](i)})
        culprit = chosen.statement.args[0].args[1]
        facts = [chosen, rules.rewrite(event, [rules.conjunct(chosen, 2)])]
    covered = linear(implies(event, conj(lower <= culprit, culprit <= upper, replace(part, {i: culprit}))), *facts)
    values = {"Q": lam(i, lam(space.w, part)), "K": lam(space.w, culprit), "a": lower, "b": upper}
    union = space.apply("union-cover", [space.everywhere(covered)], A=event, **values)
    return space.context.search.note(union, "the union bound")


def _excess(event: Term) -> Term:
    """What is not negative on the event."""
    inner = event.args[0] if event.op == "not" else event
    if inner.op not in ("le", "lt"):
        raise Stuck
    return polynomial_of(inner) if inner is event else expand(-polynomial_of(inner))


def _moments(space: Space, event: Term) -> Iterator[Theorem | None]:
    """On the event a variable passes a threshold, which is rare if its mean or its mean square is small."""
    for each in (event, negation(event)):
        excess = _excess(each)
        threshold = expand(-separated(excess, space.w)[1])
        variable = expand(excess + threshold)
        if closed_subterms(variable, "sup") or not space.context.show(space.has_mean(variable)):
            return
        mean = space.mean(variable)
        options = [
            (variable, threshold, "Markov's inequality"),
            (variable**2, threshold**2, "Chebyshev's inequality"),
            ((variable - mean) ** 2, (threshold - mean) ** 2, "Chebyshev's inequality"),
        ]
        for larger, height, reason in options:
            bound = height * space.mean(indicator(each)) <= space.mean(larger)
            found = attempt(compared, space, bound, [(ONE, larger), (-height, indicator(each))], ZERO, 1)
            yield found and space.context.search.note(found, reason)


def _hoeffding(space: Space, event: Term) -> Theorem | None:
    """For an event on which a sum of independent bounded variables is far from its mean."""
    context, excess = space.context, _excess(event)
    (outer,) = required(
        moving if len(moving := [atom for atom in atoms(excess) if space.w in atom.free]) == 1 else None
    )
    total = required(first(part for part in closed_subterms(outer, "sum") if space.w in part.free and is_sum(part)))
    light = required(first(attempt(_light_tails, space, total, *family) for family in families(space)))
    _, a, b = total.args
    i = space.inside.new_variable("i", INT, total)
    mean = summation(i, a, b, space.mean(total.args[0](i)))
    deviation, (slope, rest) = total - mean, required(linear_in(excess, outer))
    if outer.op == "abs":
        scale = required(linear_in(outer.args[0], total))[0]
        name, far, threshold = "tail-both", absolute(deviation), -rest / (slope * absolute(scale))
    else:
        is_above = bool(context.show(slope > 0))
        name, far = ("tail-above", deviation) if is_above else ("tail-below", -deviation)
        threshold = -(rest + slope * mean) / absolute(slope)
    threshold, spread = context.simple(threshold), light[1]
    premises = [light[0], context.need(spread > 0), context.need(threshold >= 0)]
    premises.append(space.everywhere(_implied(space.inside, event, threshold <= far)))
    return context.search.note(
        space.apply(name, premises, X=deviation, A=event, v=spread, t=threshold), "Hoeffding's inequality"
    )


def _implied(context: Context, event: Term, conclusion: Term) -> Theorem:
    """Most often the two compare one polynomial with 0."""
    forms = [reduced(context, statement) for statement in (event, conclusion)]
    goal = implies(event, conclusion)
    return attempt(linear, goal, *forms) or context.need(goal, 1)


def _light_tails(
    space: Space, total: Term, fact: Theorem, sequence: Term, a: Term, b: Term
) -> tuple[Theorem, Term] | None:
    if total.args[1:] != (a, b):
        return None
    i, each = within(space.context, total, sequence)
    inside, term = each.ranging(space.w), total.args[0](i)
    g = required(function_of(term, sequence(i, space.w), space.w))
    c, d = map(required, ends(inside, term, frozenset((space.w, i))))
    bounded = rules.generalise(i, rules.discharge(between(a, i, b), space.everywhere(inside.need(between(c, term, d)))))
    images = space.apply("independent-images", [fact], Z=sequence, g=lam(i, g), a=a, b=b)
    premises = [images, space.context.need(a <= b), bounded]
    light = space.apply("hoeffding-sum", premises, Z=lam(i, lam(space.w, term)), a=a, b=b, c=c, d=d)
    return light, light.statement.args[0](ZERO).args[1].args[1].args[0].args[0].args[0]
