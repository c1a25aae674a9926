"""Showing that a variable has a mean."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, expand, factored, fraction, monomial, power, summands
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, backwards, chain, first, reflexive, required, right
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.ranges import is_sum, within
from symvc.prover.probability import independence
from symvc.prover.probability.sizes import bound_of, size
from symvc.prover.probability.space import Space, entered, facts_about, is_finite
from symvc.terms.build import ONE, ZERO, absolute, between
from symvc.terms.probability import is_indicator
from symvc.terms.term import Term, add, lam, literal_power, mul, subterms


def finite_mean(context: Context, atom: Term) -> Theorem:
    """Under a finite law the variable has a mean, which is a sum."""
    law, variable = atom.args
    return context.meet(instance("finite-law", w=law.args[0], n=law.args[1], X=variable))


def separated(body: Term, w: Term) -> tuple[list[tuple[Term, Term]], Term]:
    """`body` as a sum of weights times random monomials, and a constant."""
    top, bottom = fraction(body)
    constant, factors = factored(bottom)
    fixed = mul(constant, *[power(*pair) for pair in factors if w not in pair[0].free])
    moving = [factor**-degree for factor, degree in factors if w in factor.free]
    groups: dict[Term, list[Term]] = {}
    for summand in summands(top):
        coefficient, powers = monomial(summand)
        random = expand(mul(*moving, *[power(*pair) for pair in powers.items() if w in pair[0].free]))
        groups.setdefault(random, []).append(
            mul(coefficient, *[power(*pair) for pair in powers.items() if w not in pair[0].free])
        )
    weights = {random: expand(add(*group) / fixed) for random, group in groups.items()}
    return [(weight, random) for random, weight in weights.items() if random is not ONE], weights.get(ONE, ZERO)


def combined(space: Space, body: Term) -> tuple[Theorem, Theorem]:
    """`body` equals a combination of random monomials; and that combination has a mean, and what that is."""
    linearity = space.combination(*separated(body, space.w))
    return same_fraction(space.inside, body, linearity.statement.args[0].args[1](space.w)), linearity


def summed(space: Space, body: Term) -> tuple[Theorem, Theorem]:
    """A monomial with a sum among its factors equals a sum; and that has a mean, the sum of the means."""
    total = required(first(atom for atom, degree in monomial(body)[1].items() if is_sum(atom) and degree > 0))
    f, a, b = total.args
    if space.w in (a + b).free:
        raise Stuck
    i, inside = within(space.context, total, body)
    term, equation = f(i), reflexive(body)
    if (factor := expand(body / total)) is not ONE:
        inward = rules.symmetric(instance("sum-scale", c=factor, f=f, a=a, b=b))
        term, equation = factor * term, chain(same_fraction(space.inside, body, factor * total), inward)
    each = rules.generalise(i, rules.discharge(between(a, i, b), inside.need(space.has_mean(term))))
    return equation, space.apply("expect-sum", [each], Z=lam(i, lam(space.w, term)), a=a, b=b)


def _plainly(space: Space, body: Term, _: int) -> Theorem | None:
    if space.w not in body.free:
        return rules.conjunct(space.rule("expect-constant", c=body), 0)
    if is_indicator(body):
        return rules.conjunct(space.rule("chance-range", A=body.args[0]), 0)
    return first(
        fact for fact in facts_about(space.context, lam(space.w, body)) if fact.statement is space.has_mean(body)
    )


def _bounded(space: Space, body: Term, _: int) -> Theorem:
    small = size(space.inside, body, frozenset((space.w,)))
    return space.apply("integrable-bounded", [space.everywhere(small)], X=body, c=bound_of(small))


def _by_parts(space: Space, body: Term, depth: int) -> Theorem | None:
    if body.op == "abs":
        return rules.apply(space.rule("integrable-abs", X=body.args[0]), [space.integrable(body.args[0], depth)])
    if is_sum(body):
        return _as_sum(space, body, depth)
    if body.op in ("max", "min"):
        above = add(*map(absolute, body.args))
        smaller = space.everywhere(space.inside.need(absolute(body) <= above, 1))
        return space.apply("integrable-below", [space.integrable(above, depth), smaller], X=body, Y=above)
    if body.op == "sup":
        return _largest(space, body)
    if body.op == "add":
        linearity = space.combination([(ONE, part) for part in body.args], ZERO)
        spread = linearity.statement.args[0].args[1](space.w)
        return space.transported(same_fraction(space.inside, body, spread), rules.conjunct(linearity, 0))
    pairs, constant = separated(body, space.w)
    if (pairs, constant) == ([(ONE, body)], ZERO):
        return None
    equation, linearity = combined(space, body)
    return space.transported(equation, rules.conjunct(linearity, 0))


def _as_sum(space: Space, body: Term, _: int) -> Theorem:
    equation, linearity = summed(space, body)
    return space.transported(equation, rules.conjunct(linearity, 0))


def _largest(space: Space, body: Term) -> Theorem | None:
    """The largest of finitely many variables is no larger in size than the sum of their sizes."""
    i = space.inside.new_variable("i", "int", body)
    if (ends := independence.range_of(body.args[0](i), i)) is None:
        return None
    smaller = space.inside.use("size-range-sup", f=body.args[1], a=ends[0], b=ends[1])
    above = bound_of(smaller)
    return space.apply("integrable-below", [space.integrable(above), space.everywhere(smaller)], X=body, Y=above)


def _by_normal_form(space: Space, body: Term, depth: int) -> Theorem | None:
    normal = space.inside.normal(body)
    return None if right(normal) is body else space.transported(normal, space.integrable(right(normal), depth))


def _known(space: Space, body: Term) -> list[tuple[Term, Theorem]]:
    """The variables that are known to have a mean, the simplest first. Those with a sum say little of any without."""
    facts = facts_about(space.context, lam(space.w, body))
    means = [fact for fact in facts if fact.statement.op == "has_mean" and fact.statement.args[0] is space.law]
    known = [(fact.statement.args[1](space.w), fact) for fact in sorted(means, key=lambda fact: fact.statement.key)]
    return [pair for pair in known if _has_sum(body) or not _has_sum(pair[0])]


def _has_sum(term: Term) -> bool:
    return any(part.op == "sum" for part in subterms(term))


def _holding(space: Space, body: Term) -> list[tuple[Term, Theorem]]:
    """Those of the known variables that have all the random letters of `body`."""
    letters = [part for part in closed_subterms(body, "app") if part.args[1] is space.w]
    return [pair for pair in _known(space, body) if set(letters) <= set(closed_subterms(pair[0], "app"))]


def _as_part(space: Space, body: Term, _: int) -> Theorem | None:
    """A variable that has a mean is a multiple of `body` plus something else that has one."""

    def part_of(whole: Term, fact: Theorem) -> Theorem | None:
        normal = space.inside.normal(whole)
        weight = first(weight for weight, random in separated(right(normal), space.w)[0] if random is body)
        if weight is None:
            return None
        rest = expand(right(normal) - weight * body)
        equation = rules.symmetric(chain(normal, same_fraction(space.inside, right(normal), weight * body + rest)))
        premises = [space.transported(equation, fact), space.integrable(rest), space.context.nonzero(weight)]
        return space.apply("integrable-part", premises, c=weight, X=body, Y=rest)

    return first(attempt(part_of, *known) for known in _holding(space, body))


def _dominated(space: Space, body: Term, _: int) -> Theorem | None:
    def below(larger: Term) -> Theorem:
        smaller = space.everywhere(space.inside.need(absolute(body) <= larger))
        return space.apply("integrable-below", [space.integrable(larger), smaller], X=body, Y=larger)

    for whole, fact in _holding(space, body):
        if whole is absolute(body):
            return backwards(space.rule("integrable-abs", X=body), fact)
        if literal_power(whole) == 2 and (whole.args[0] is body or space.inside.simple(body**2) is whole):
            return space.apply("integrable-root", [space.integrable(body**2)], X=body)
    return first(attempt(below, absolute(whole) + 1) for whole, _ in _known(space, body))


def halves(body: Term) -> list[tuple[Term, Term]]:
    """Ways to write a monomial as one of its factors times the rest."""
    atoms = list(monomial(body)[1].items())
    return [(power(*pair), expand(body / power(*pair))) for pair in atoms if len(atoms) > 1]


def _as_product(space: Space, body: Term, _: int) -> Theorem | None:
    def with_bounded(x: Term, y: Term) -> Theorem:
        small = size(space.inside, x, frozenset((space.w,)))
        premises = [space.everywhere(small), space.integrable(y)]
        return space.apply("integrable-times-bounded", premises, X=x, Y=y, c=bound_of(small))

    def of_squares(x: Term, y: Term) -> Theorem:
        return space.apply("integrable-product", [space.integrable(x**2), space.integrable(y**2)], X=x, Y=y)

    # Without a fact about a mean, only a bounded product would have one, and squares could be tried for ever.
    degree = max(map(abs, monomial(body)[1].values()), default=0)
    for method in (
        (with_bounded, of_squares)[: 2 if degree < 3 and not _has_sum(body) else 1] if _known(space, body) else ()
    ):
        for x, y in halves(body):
            if found := attempt(method, x, y):
                return space.transported(same_fraction(space.inside, body, x * y), found)
    return None


def _by_independence(space: Space, body: Term, _: int) -> Theorem | None:
    if found := independence.splitting(space, body):
        return space.transported(found[0], rules.conjunct(found[1], 0))
    return independence.integrable_as_its_like(space, body)


def _from_square(space: Space, body: Term, _: int) -> Theorem | None:
    """The square of `body` is among the terms of a variable that has a mean."""
    square = space.inside.simple(body**2)
    for whole, _fact in _holding(space, body):
        pairs = separated(space.inside.simple(whole), space.w)[0]
        if literal_power(whole) == 2 and any(random is square for _, random in pairs):
            root = space.apply("integrable-root", [space.integrable(whole)], X=whole.args[0])
            if root.statement not in space.context.facts:
                return space.context.knowing(root).show(space.has_mean(body))
    return None


_METHODS: list[Callable[[Space, Term, int], Theorem | None]] = [
    *(_plainly, _bounded, _as_part, _by_parts, _by_normal_form),
    *(_by_independence, _as_sum, _from_square, _as_product, _dominated),
]


def has_mean(context: Context, goal: Term, depth: int) -> Theorem | None:
    if goal.op != "has_mean":
        return None
    if is_finite(goal.args[0]):
        return rules.conjunct(finite_mean(context, goal), 0)
    space, body = entered(context, goal)
    return first(attempt(method, space, body, depth) for method in _METHODS)
