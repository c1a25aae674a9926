"""Families of dichotomies: splitting them at a point, and what the definition of B(N,k) says."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.quantifiers import (
    empty,
    extensional,
    fact,
    induct,
    insert,
    intersection,
    opened,
    reason,
    remove,
    unfolded,
    union,
    witness,
)
from symvc.library.registry import proves
from symvc.library.sets import has_size
from symvc.prover.lemmas import instance
from symvc.prover.logic import backwards, closed, linear, right, split
from symvc.terms.build import ZERO, between, choose, conj, eq, forall, implies, negation
from symvc.terms.growth import ADMISSIBLE, BOUNDING, FAMILY, POINTS, SHATTERS, SUBSET, card, finite
from symvc.terms.term import INT, Operand, Term, lam, num, var, variables

x, y = variables("x y")
X, S, T, h = variables("X S T h", POINTS)
F = var("F", FAMILY)
N, b, k = variables("N b k", INT)
TWO = num(2)


def subsets(points: Term) -> Term:
    return lam(h, SUBSET(h, points))


def halves(family: Term, point: Term) -> tuple[Term, Term]:
    """The dichotomies that call `point` negative, and those that call it positive, each with that point left out."""
    outside = negation(h(point))
    return lam(h, conj(outside, family(h))), lam(h, conj(outside, family(insert(h, point))))


def pick(points: Term) -> tuple[Term, Term, Theorem]:
    """One of the points, the others, and the theorem that says so if there are any."""
    point = choose(y, points(y))
    return point, remove(points, point), fact("card-pick", A=points)


def only_empty(family: Term) -> list[Theorem]:
    """Facts by which a family whose one member is the empty set has size 1."""
    is_empty = linear(implies(eq(h, S), eq(h(y), S(y))))
    blank = rules.generalise(y, rules.instantiate(is_empty, {S: empty()}))
    members = [rules.generalise(h, each) for each in (blank, extensional(h, empty()))]
    return [fact("card-one", A=family, y=empty()), *members]


def no_points(points: Term) -> Theorem:
    """A finite set with a point in it has a size of 1 or more."""
    return rules.generalise(y, fact("card-remove", A=points, y=y))


def finite_subsets(points: Term) -> Theorem:
    return rules.generalise(h, fact("card-subset", A=h, B=points))


@proves("family-split")
def family_split() -> Theorem:
    """A family is as large as its two halves together."""
    without, with_ = halves(F, x)
    positive = lam(h, conj(h(x), F(h)))
    drop, add = lam(h, remove(h, x)), lam(h, insert(h, x))
    undone = [reason(implies(h(x), eq(add(drop(h)), h)), extensional(add(drop(h)), h))]
    undone.append(reason(implies(negation(h(x)), eq(drop(add(h)), h)), extensional(drop(add(h)), h)))
    facts = [rules.generalise(h, each) for each in undone]
    facts += [fact("card-injection", A=positive, D=with_, f=drop, g=add)]
    facts += [fact("card-injection", A=with_, D=positive, f=add, g=drop)]
    facts += [fact("card-subset", A=part, B=F) for part in (without, positive)]
    counted = implies(finite(F), eq(card(F), card(without) + card(with_)))
    claim = conj(eq(finite(F), conj(finite(without), finite(with_))), counted)
    return reason(claim, fact("card-union", A=without, B=positive, C=F), *facts)


@proves("card-subsets")
def card_subsets() -> Theorem:
    def each(n: Operand) -> Term:
        return implies(has_size(X, n), has_size(subsets(X), TWO**n))

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        point, rest, picked = pick(X)
        facts = [extensional(half, subsets(rest)) for half in halves(subsets(X), point)]
        facts += [instance("family-split", F=subsets(X), x=point), instance("power-step", x=2, n=m)]
        return rules.generalise(
            X, reason(each(m + 1), rules.specialise(hypothesis, rest), rules.assume(m >= 0), picked, *facts, at=[point])
        )

    facts = [no_points(X), rules.ball(eq(TWO**0, 1), 64)]
    base = rules.generalise(X, reason(each(0), *only_empty(subsets(X)), *facts))
    counted = rules.specialise(induct(lambda m: forall(X, each(m)), N, base, step), X)
    return linear(
        each(N),
        rules.discharge(N >= 0, counted),
        reason(implies(finite(X), card(X) >= 0), fact("card-subset", A=X, B=X)),
    )


@proves("family-finite")
def family_finite() -> Theorem:
    """N points have at most 2^N dichotomies."""
    within = conj(finite(X), eq(card(X), N), forall(h, implies(F(h), SUBSET(h, X))))
    claim = implies(within, conj(finite(F), between(0, card(F), TWO**N)))
    return linear(claim, instance("card-subsets"), fact("card-subset", A=F, B=subsets(X)))


@proves("bounding-largest")
def bounding_largest() -> Theorem:
    """Some admissible family has B(N,k) members, and none has more."""
    definition = opened(BOUNDING(N, k))
    greatest = right(definition)
    is_size, nothing = greatest.args[1], empty(POINTS)
    admitted = conj(finite(X), eq(card(X), N), ADMISSIBLE(F, X, k))
    member = reason(implies(admitted, is_size(card(F))), at=[X, F])
    some_points, sized = witness(rules.apply(instance("points-exist", n=N), [rules.assume(N >= 0)]))
    facts = [rules.instantiate(member, {X: some_points, F: nothing}), fact("card-nothing", A=nothing)]
    blind = rules.generalise(S, reason(negation(SHATTERS(nothing, S)), at=[S], opening=[SHATTERS]))
    facts += [reason(ADMISSIBLE(nothing, some_points, k), blind, opening=[ADMISSIBLE])]
    points, some = witness(rules.assume(is_size(b)))
    family, found = witness(some)
    parts = split(found)
    bounded = linear(b <= TWO**N, *parts, unfolded(parts[2]), instance("family-finite", X=points, F=family))
    facts += [rules.generalise(b, rules.discharge(is_size(b), bounded))]
    facts += [definition, sized]
    facts += [instance("greatest", P=is_size, a=card(nothing), t=TWO**N, c=card(F))]
    attained = is_size(greatest)
    shown = closed(linear(conj(attained, implies(admitted, card(F) <= BOUNDING(N, k))), member, *facts))
    return rules.apply(rules.rewrite(shown.statement, [rules.symmetric(definition)]), [shown])


def largest(count: Term, size: Term, counts: Theorem) -> tuple[Term, Term, list[Theorem]]:
    """Points and a family that attain B(count, size), and what is known of them. `counts` says 0 <= count."""
    attained = rules.conjunct(rules.apply(instance("bounding-largest", N=count, k=size), [counts]), 0)
    points, some = witness(attained)
    family, found = witness(some)
    parts = split(found)
    return points, family, [*parts, unfolded(parts[2]), instance("family-finite", X=points, F=family, N=count)]


@proves("bounding-most")
def bounding_most() -> Theorem:
    admitted = conj(N >= 0, finite(X), eq(card(X), N), ADMISSIBLE(F, X, k))
    return linear(implies(admitted, card(F) <= BOUNDING(N, k)), instance("bounding-largest"))


@proves("bounding-range")
def bounding_range() -> Theorem:
    _, _, facts = largest(N, k, rules.assume(N >= 0))
    return closed(linear(between(0, BOUNDING(N, k), TWO**N), *facts))


@proves("bounding-zero")
def bounding_zero() -> Theorem:
    """Any dichotomy at all shatters the empty set."""
    shattered = reason(implies(F(h), SHATTERS(F, empty())), at=[h], opening=[SHATTERS])
    facts = [rules.generalise(h, shattered), fact("card-nothing", A=empty()), fact("card-nothing", A=F)]
    none = reason(implies(ADMISSIBLE(F, X, 0), eq(card(F), 0)), *facts, at=[empty()], opening=[ADMISSIBLE])
    points, family, known = largest(N, ZERO, rules.assume(N >= 0))
    return closed(linear(eq(BOUNDING(N, 0), 0), rules.instantiate(none, {X: points, F: family}), *known))


def shatters_too(known: Term, wanted: Term, candidates: Callable[[Term], list[Term]], *facts: Theorem) -> Theorem:
    """`known` implies `wanted`, two statements of shattering.

    Where a dichotomy shows a pattern for the first, one of its `candidates` shows it for the second.
    """
    dichotomy, shows = witness(rules.specialise(unfolded(rules.assume(known)), T))
    definition = opened(wanted)
    each = reason(right(definition).args[0](T), shows, *facts, at=candidates(dichotomy))
    return closed(backwards(definition, rules.generalise(T, each)))


def _inherited(family: Term, size: Term, grown: Term, *facts: Theorem) -> Theorem:
    """`family` shatters no `size` points other than x: if it shattered S, then F would shatter `grown`."""
    inside, unshattered = split(unfolded(rules.assume(ADMISSIBLE(F, X, k))))
    lifted = shatters_too(
        SHATTERS(family, S), SHATTERS(F, grown), lambda found: [found, insert(found, x)], rules.assume(negation(S(x)))
    )
    both = [rules.generalise(h, rules.specialise(inside, each)) for each in (h, insert(h, x))]
    about_s = [rules.generalise(S, each) for each in (lifted, rules.specialise(unshattered, grown))]
    return closed(reason(ADMISSIBLE(family, remove(X, x), size), *both, *about_s, *facts, opening=[ADMISSIBLE]))


@proves("patterns-admissible")
def patterns_admissible() -> Theorem:
    """The distinct patterns on the other points, alpha + beta of them, shatter no k points."""
    return _inherited(union(*halves(F, x)), k, S)


@proves("twins-admissible")
def twins_admissible() -> Theorem:
    """The patterns that occur with both labels of x, alpha of them, shatter no k - 1 points."""
    counted = [rules.assume(finite(X)), rules.assume(X(x)), finite_subsets(X)]
    counted.append(rules.generalise(S, fact("card-insert", A=S, y=x)))
    return _inherited(intersection(*halves(F, x)), k - 1, insert(S, x), *counted)


def alpha_and_beta() -> Theorem:
    """The splitting inequality: a largest family has (alpha + beta) + alpha members."""
    counts = rules.assume(N >= 0)
    points, family, facts = largest(N + 1, k, linear(N + 1 >= 0, counts))
    point, rest, picked = pick(points)
    without, with_ = halves(family, point)
    facts += [instance("family-split", F=family, x=point), fact("card-inclusion-exclusion", A=without, B=with_)]
    facts += [instance(name, F=family, X=points, x=point) for name in ("patterns-admissible", "twins-admissible")]
    facts += [instance("bounding-most", F=union(without, with_), X=rest)]
    facts += [instance("bounding-most", F=intersection(without, with_), X=rest, k=k - 1)]
    return closed(linear(BOUNDING(N + 1, k) <= BOUNDING(N, k) + BOUNDING(N, k - 1), counts, picked, *facts))
