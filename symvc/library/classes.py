"""Growth over two sets of points, and classes with a given number of hypotheses."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.growth import richest
from symvc.library.quantifiers import (
    empty,
    exhibit,
    extensional,
    fact,
    intersection,
    opened,
    reason,
    unfolded,
    witness,
)
from symvc.library.registry import proves
from symvc.library.sets import inside
from symvc.library.shattering import TWO, pick, subsets
from symvc.prover.lemmas import instance
from symvc.prover.logic import closed, cut, linear, nonlinear, right, split
from symvc.prover.points.classes import CAPPED
from symvc.terms.build import between, conj, disj, eq, floor, implies, ite, negation
from symvc.terms.growth import FAMILY, GROWTH, NONEMPTY, POINTS, SUBSET, TRACE, card, finite
from symvc.terms.term import INT, Term, lam, var, variables

F, H = variables("F H", FAMILY)
X, Y, S, T, h = variables("X Y S T h", POINTS)
M, N, n = variables("M N n", INT)
x = var("x")


def _maker(dichotomy: Term) -> tuple[Term, Theorem]:
    """A hypothesis that makes this dichotomy on X, and the theorem that it does if any does."""
    parts = unfolded(rules.assume(TRACE(H, X, dichotomy)))
    hypothesis, agrees = witness(rules.conjunct(parts, 1))
    return hypothesis, closed(rules.conjoin([rules.conjunct(parts, 0), agrees]))


@proves("growth-product")
def growth_product() -> Theorem:
    """A dichotomy on M + N points is one on the first M together with one on the others."""
    rest = lam(x, conj(X(x), negation(Y(x))))
    first, second = lam(T, intersection(T, Y)), lam(T, intersection(T, rest))
    joined = lam(S, lam(T, lam(x, disj(S(x), T(x)))))
    hypothesis, makes = _maker(T)
    parts = conj(TRACE(H, Y, first(T)), TRACE(H, rest, second(T)), eq(joined(first(T), second(T)), T))
    same = extensional(joined(first(T), second(T)), T)
    each = implies(TRACE(H, X, T), parts)
    pairs = reason(each, rules.assume(SUBSET(Y, X)), makes, same, at=[hypothesis], opening=[TRACE])
    facts = [fact("card-pairs", A=TRACE(H, X), D=TRACE(H, Y), E=TRACE(H, rest), f=first, g=second, j=joined)]
    facts += [instance("growth-trace", X=Y, N=M), instance("growth-trace", X=rest)]
    facts += [fact("card-subset", A=rest, B=X), fact("card-union", A=Y, B=rest, C=X)]
    facts += [fact("card-nonnegative", A=TRACE(H, part)) for part in (Y, rest)]
    a, b, c, d = variables("a b c d")
    larger = nonlinear(implies(conj(between(0, a, c), between(0, b, d)), a * b <= c * d))
    sizes = {a: card(TRACE(H, Y)), b: card(TRACE(H, rest)), c: GROWTH(H, M), d: GROWTH(H, N)}
    facts += [rules.instantiate(larger, sizes), rules.generalise(T, pairs), rules.assume(SUBSET(Y, X))]
    halved = conj(finite(X), finite(Y), card(Y) <= M, card(X) - card(Y) <= N)
    bound = closed(reason(implies(halved, card(TRACE(H, X)) <= GROWTH(H, M) * GROWTH(H, N)), *facts))

    counts = [rules.assume(M >= 0), rules.assume(N >= 0)]
    points, known = richest(H, M + N)
    known = [cut(each, linear(M + N >= 0, *counts)) for each in known]
    size = floor(ite(card(points) <= M, card(points), M))
    choice = fact("card-between", A=empty(), B=points, n=size)
    ends = [instance("floor", x=size.args[0]), fact("card-nothing", A=empty()), *known, *counts]
    part, chosen = witness(reason(choice.statement.args[1], choice, *ends))
    facts = [rules.instantiate(bound, {X: points, Y: part}), chosen, opened(SUBSET(part, points)), *ends]
    return closed(linear(GROWTH(H, M + N) <= GROWTH(H, M) * GROWTH(H, N), *facts))


@proves("growth-finite-class")
def growth_finite_class() -> Theorem:
    """A class makes no more dichotomies than it has hypotheses."""
    hypothesis, makes = _maker(T)
    shown = intersection(hypothesis, X)
    each = reason(implies(TRACE(H, X, T), conj(H(hypothesis), eq(shown, T))), makes, extensional(shown, T))
    rule = fact("card-injection", A=TRACE(H, X), D=H, f=lam(T, hypothesis), g=lam(h, intersection(h, X)))
    fewer = linear(implies(finite(H), card(TRACE(H, X)) <= card(H)), rule, rules.generalise(T, each))
    points, facts = richest(H, N)
    return closed(
        linear(GROWTH(H, N) <= card(H), rules.assume(finite(H)), rules.instantiate(fewer, {X: points}), *facts)
    )


@proves("growth-members")
def growth_members() -> Theorem:
    """Hypotheses that lie within N points are distinct dichotomies on them."""
    within = conj(H(T), SUBSET(T, X))
    made = reason(implies(within, TRACE(H, X, T)), at=[T], opening=[TRACE])
    claim = implies(conj(finite(X), card(X) <= N, inside(F, H), inside(F, subsets(X))), card(F) <= GROWTH(H, N))
    return reason(claim, rules.generalise(T, made), instance("growth-trace"), fact("card-subset", A=F, B=TRACE(H, X)))


@proves("capped-class")
def capped_class() -> Theorem:
    """Between the subsets of n points and those of one more, a class of M hypotheses has growth min(2^N, M)."""
    given = [rules.assume(each) for each in (n >= 0, TWO**n <= M, 2 * TWO**n >= M)]
    points, sized = witness(rules.apply(instance("points-exist", n=n + 1), [linear(n + 1 >= 0, given[0])]))
    _, fewer, picked = pick(points)
    choice = fact("card-between", A=subsets(fewer), B=subsets(points), n=M)
    counted = [instance("card-subsets", X=fewer, N=n), instance("card-subsets", X=points, N=n + 1)]
    counted += [instance("power-step", x=2, n=n), sized, picked, *given]
    family, found = witness(reason(choice.statement.args[1], choice, *counted))

    definition = opened(CAPPED(n, M))
    fits = right(definition).args[0]
    placed = fits(family).args[0].args[0](points).args[0].args[0].args[0](fewer).args[0]
    shown = exhibit(fits(family), [points, fewer], reason(placed, found, *counted[3:]))
    chosen = rules.apply(fact("choice", P=fits, x=family), [shown])
    chosen = rules.apply(rules.rewrite(chosen.statement, [rules.symmetric(definition)]), [chosen])

    outer, some = witness(rules.assume(fits(H)))
    inner, known = witness(some)
    facts = [*split(known), *given, instance("card-subsets", X=inner, N=n), instance("growth-finite-class")]
    facts += [instance("growth-members", F=subsets(inner), X=inner, N=n), instance("growth-members", F=H, X=outer)]
    facts += [instance("growth-at-most"), instance("growth-stays-short", k=N, N=n)]
    grows = implies(N >= 0, eq(GROWTH(H, N), ite(n >= N, TWO**N, M)))
    filled = reason(NONEMPTY(H), known, at=[empty()], opening=[NONEMPTY])
    both = rules.discharge(fits(H), rules.conjoin([filled, reason(grows, *facts)]))
    return closed(rules.apply(rules.instantiate(both, {H: CAPPED(n, M)}), [chosen]))
