"""Using independence and identical distribution, and showing them under a finite law."""

from collections.abc import Iterator

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import linear_in, monomial, power
from symvc.prover.citing import match
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, backwards, chain, congruence, first, linear, reflexive, required, right
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.ranges import is_sum, under_sum, within
from symvc.prover.probability.space import Space, facts_about, is_finite
from symvc.terms.build import ZERO, between, conjuncts, exp, implies, negation
from symvc.terms.probability import ALIKE, INDEPENDENT, is_indicator, unapplied
from symvc.terms.term import INT, REAL, Term, fresh, lam, mul, replace, subterms

# A product equals one that independence splits; and that one has a mean, the product of the means.
Splitting = tuple[Theorem, Theorem]


def is_assumption(statement: Term) -> bool:
    head = unapplied(statement)[0]
    return head.op == "const" and head.data[0] in ("independent", "alike")


def _definition(statement: Term) -> Theorem:
    return rules.rewrite(statement, [rules.unfold(unapplied(statement)[0])])


def _unfolded(fact: Theorem) -> Theorem:
    return rules.apply(_definition(fact.statement), [fact])


def by_definition(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Under a finite law, independence is an identity between polynomials in the values of the functions."""
    if not is_assumption(goal) or not is_finite(unapplied(goal)[1][0]):
        return None
    definition = _definition(goal)
    return backwards(definition, context.need(right(definition), depth))


def range_of(domain: Term, i: Term) -> tuple[Term, Term] | None:
    """The integers between which a condition keeps i."""
    links = [part.args for part in conjuncts(domain) if part.op == "le"]
    lower = [low for low, high in links if high is i and i not in low.free and low.sort == INT]
    upper = [high for low, high in links if low is i and i not in high.free and high.sort == INT]
    return (lower[0], upper[0]) if lower and upper and i.sort == INT else None


def function_of(term: Term, argument: Term, w: Term) -> Term | None:
    """g, where `term` is g(argument) and g is not random."""
    z = fresh("z", REAL, term, argument)
    body = replace(term, {argument: z})
    return None if w in body.free else lam(z, body)


def families(space: Space) -> Iterator[tuple[Theorem, Term, Term, Term]]:
    """Each independent sequence: the fact, the sequence and its ends."""
    for statement, fact in space.context.facts.items():
        head, arguments = unapplied(statement)
        if head is INDEPENDENT and arguments[0] is space.law:
            yield fact, arguments[1], arguments[2], arguments[3]


def splitting(space: Space, body: Term) -> Splitting | None:
    listed = [fact for statement, fact in space.context.facts.items() if is_assumption(statement)]
    listed = [fact for fact in listed if unapplied(fact.statement)[0] not in (ALIKE, INDEPENDENT)]
    found = first(attempt(_of_listed, space, body, fact) for fact in listed)
    return found or first(
        attempt(method, space, body, *family) for family in families(space) for method in (_of_two, _of_all)
    )


def _of_listed(space: Space, body: Term, fact: Theorem) -> Splitting | None:
    variables = [x(space.w) for x in unapplied(fact.statement)[1][1:]]
    groups: dict[Term, list[Term]] = {x: [] for x in variables}
    for factor in [power(*pair) for pair in monomial(body)[1].items()]:
        groups[required(first(x for x in variables if function_of(factor, x, space.w) is not None))].append(factor)
    if sum(map(bool, groups.values())) < 2 or len(groups) < len(variables):
        return None
    rule = _unfolded(fact)
    for x, factors in groups.items():
        rule = rules.specialise(rule, required(function_of(mul(*factors), x, space.w)))
    result = space.context.meet(rule)
    return same_fraction(space.inside, body, result.statement.args[0].args[1](space.w)), result


def _of_two(space: Space, body: Term, fact: Theorem, sequence: Term, a: Term, b: Term) -> Splitting | None:
    i = fresh("which", INT, body, sequence)
    member = sequence(i, space.w)
    found = [match(member, part, {i: i}, {}) for part in subterms(body) if part.op == member.op and not part.loose]
    places = list(dict.fromkeys(binding[i] for binding in found if binding))
    if len(places) != 2:
        return None
    pair = space.context.meet(space.rule("independent-pair", Z=sequence, a=a, b=b, j=places[0], k=places[1]))
    return _of_listed(space, body, pair)


def _of_all(space: Space, body: Term, fact: Theorem, sequence: Term, a: Term, b: Term) -> Splitting | None:
    i = space.inside.new_variable("i", INT, body, sequence)
    equation = (
        reflexive(body) if body.op == "product" else (_of_events if is_indicator(body) else _as_product)(space, body, i)
    )
    if right(equation).args[1:] != (a, b):
        return None
    factor = required(function_of(right(equation).args[0](i), sequence(i, space.w), space.w))
    return equation, space.context.meet(rules.specialise(_unfolded(fact), lam(i, factor)))


def guard_of(universal: Term, i: Term) -> tuple[Term, Term, Term]:
    """What a universal statement says of i, and the integers outside which that is plainly true."""
    if universal.op != "forall" or universal.args[0].sort[0] != INT:
        raise Stuck
    holds = universal.args[0](i)
    return holds, *required(range_of(holds.args[0] if holds.op in ("not", "implies") else holds, i))


def _of_events(space: Space, body: Term, i: Term) -> Theorem:
    """The indicator of an intersection is a product."""
    holds, a, b = guard_of(body.args[0], i)
    guarded = rules.generalise(i, linear(implies(negation(holds), between(a, i, b))))
    equation = rules.apply(instance("indicator-all", Q=lam(i, holds), a=a, b=b), [guarded])
    i, inside = within(space.inside, right(equation))
    return chain(equation, under_sum(right(equation), i, inside.normal(right(equation).args[0](i))))


def _as_product(space: Space, body: Term, i: Term) -> Theorem:
    """The exponential of a multiple of a sum is a product."""
    powers = monomial(body)[1]
    atom, degree = next(iter(powers.items()))
    sums = [part for part in atoms(atom.args[0]) if is_sum(part)] if atom.op == "exp" and len(powers) == 1 else []
    if len(sums) != 1 or (line := linear_in(atom.args[0], sums[0])) is None or line[1] is not ZERO:
        raise Stuck
    (f, a, b), scale = sums[0].args, line[0] * degree
    together = exp(scale * sums[0])
    inward = congruence(together, 0, rules.symmetric(instance("sum-scale", c=scale, f=f, a=a, b=b)))
    factors = rules.symmetric(instance("product-exp", f=lam(i, scale * f(i)), a=a, b=b))
    return chain(space.inside.normal(body), rules.symmetric(space.inside.normal(together)), inward, factors)


def _likes(space: Space, body: Term, side: int) -> Iterator[Theorem]:
    """What identical distribution says of `body`, where that is a function of the variable on one side."""
    for fact in facts_about(space.context, lam(space.w, body)):
        head, arguments = unapplied(fact.statement)
        if head is ALIKE and arguments[0] is space.law and arguments[1] is not arguments[2]:
            if (g := function_of(body, arguments[1 + side](space.w), space.w)) is not None:
                yield rules.specialise(_unfolded(fact), g)


def mean_of_its_like(space: Space, body: Term) -> Theorem | None:
    """The mean of a function of one member is that of the same function of the first."""
    return first(attempt(space.context.meet, rules.conjunct(like, 1)) for like in _likes(space, body, 0))


def integrable_as_its_like(space: Space, body: Term) -> Theorem | None:
    for side in (0, 1):
        for like in _likes(space, body, side):
            same = rules.conjunct(like, 0)
            if other := space.context.show(same.statement.args[1 - side]):
                return rules.apply(same, [other]) if side else backwards(same, other)
    return None
