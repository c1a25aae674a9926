"""Sums along the start of a row of Pascal's triangle, and the family of dichotomies that they count."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.quantifiers import extensional, fact, induct, reason, unfolded, witness
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.library.sets import has_size
from symvc.library.shattering import TWO, finite_subsets, halves, no_points, only_empty, pick
from symvc.library.sums import unrolled
from symvc.prover.lemmas import instance
from symvc.prover.logic import closed, linear
from symvc.prover.search import auto
from symvc.terms.build import ZERO, between, binom, conj, eq, forall, implies, summation
from symvc.terms.growth import ADMISSIBLE, POINTS, SHATTERS, SUBSET, card, finite
from symvc.terms.term import INT, Operand, Term, lam, num, variables

X, S, h = variables("X S h", POINTS)
N, a, d, e, i, k, n = variables("N a d e i k n", INT)


def row(top: Operand, last: Operand) -> Term:
    return summation(i, 0, last, binom(top, i))


def small(points: Term, size: Term) -> Term:
    """The dichotomies on `points` that call fewer than `size` of them positive."""
    return lam(h, conj(SUBSET(h, points), card(h) < size))


def _ends(top: Operand, last: Term) -> list[Theorem]:
    return unrolled(binom(top, i), 0, last)


@proves("row-step")
def row_step() -> Theorem:
    def claim(j: Term) -> Term:
        return implies(n >= 0, eq(row(n + 1, j), row(n, j) + row(n, j - 1)))

    def facts(j: Term) -> list[Theorem]:
        binomials = [instance("binomial-pascal", k=j + 1), instance("binomial-outside", k=j)]
        return [*_ends(n + 1, j), *_ends(n, j), *_ends(n, j - 1), *binomials]

    return linear(claim(d), inductively(claim, -1, d, facts, True), *facts(d))


@proves("row-top")
def row_top() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        first = [*_ends(0, num(-1)), rules.ball(eq(binom(0, 0), 1), 64)]
        return [*first, *_ends(0, j), instance("binomial-outside", n=0, k=j + 1)]

    return inductively(lambda j: eq(row(0, j), 1), 0, d, facts, True)


@proves("row-full")
def row_full() -> Theorem:
    def each(m: Operand) -> Term:
        return implies(d >= m, eq(row(m, d), TWO**m))

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        facts = [rules.specialise(hypothesis, last) for last in (d, d - 1)]
        facts += [instance("row-step", n=m), instance("power-step", x=2, n=m), rules.assume(m >= 0)]
        return rules.generalise(d, linear(each(m + 1), *facts))

    base = rules.generalise(d, linear(each(0), instance("row-top"), rules.ball(eq(TWO**0, 1), 64)))
    shown = rules.specialise(induct(lambda m: forall(d, each(m)), n, base, step), d)
    return linear(implies(between(0, n, d), eq(row(n, d), TWO**n)), closed(shown))


@proves("row-longer")
def row_longer() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        return [*_ends(n, j), *_ends(n, j + 1), instance("binomial-nonnegative", k=j + 1)]

    shown = inductively(lambda j: implies(n >= 0, row(n, d) <= row(n, j)), d, e, facts, True)
    return linear(implies(conj(n >= 0, d <= e), row(n, d) <= row(n, e)), shown)


@proves("row-lower")
def row_lower() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        emptied = [instance("sum-empty", f=lam(i, binom(j, i)), a=0, b=last) for last in (-1, d - 1)]
        return [instance("row-step", n=j), instance("row-longer", n=j, d=-1, e=d - 1), *emptied]

    shown = inductively(lambda j: implies(a >= 0, row(a, d) <= row(j, d)), a, n, facts, True)
    return linear(implies(between(0, a, n), row(a, d) <= row(n, d)), shown)


@proves("row-short")
def row_short() -> Theorem:
    facts = [instance("row-full", d=n), instance("binomial-diagonal"), *_ends(n, n - 1)]
    claim = implies(conj(n >= 0, d < n), row(n, d) <= TWO**n - 1)
    return linear(claim, instance("row-longer", e=n - 1), *facts)


@proves("row-at-most")
def row_at_most() -> Theorem:
    return linear(implies(n >= 0, row(n, d) <= TWO**n), instance("row-short"), instance("row-full"))


@proves("row-monotone")
def row_monotone() -> Theorem:
    claim = implies(conj(a >= 0, a <= n, d <= e), row(a, d) <= row(n, e))
    return linear(claim, instance("row-lower"), instance("row-longer"))


@proves("row-positive")
def row_positive() -> Theorem:
    return linear(implies(conj(n >= 0, d >= 0), row(n, d) >= 1), instance("row-lower", a=0), instance("row-top"))


@proves("row-below-power")
def row_below_power() -> Theorem:
    def each(m: Term) -> Term:
        return implies(d >= 0, row(m, d) <= (m + 1) ** d)

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        counts, positive = rules.assume(m >= 0), rules.assume(d >= 1)
        powers = [instance("power-step", x=base, n=d - 1) for base in (m + 1, m + 1 + 1)]
        powers.append(instance("power-monotone", x=m + 1, y=m + 1 + 1, z=d - 1))
        grows = direct((m + 1) ** d + (m + 1) ** (d - 1) <= (m + 1 + 1) ** d, counts, positive, *powers)
        facts = [rules.specialise(hypothesis, last) for last in (d, d - 1)]
        facts += [rules.discharge(d >= 1, grows), instance("row-step", n=m), *_ends(m, d - 1), counts]
        facts += [instance("power-monotone", x=m + 1, y=m + 1 + 1, z=d)]
        return rules.generalise(d, linear(each(m + 1), *facts))

    base = linear(each(ZERO), instance("row-top"), auto(eq((ZERO + 1) ** d, 1)))
    shown = rules.specialise(induct(lambda m: forall(d, each(m)), n, rules.generalise(d, base), step), d)
    return linear(implies(conj(n >= 0, d >= 0), row(n, d) <= (n + 1) ** d), closed(shown))


@proves("small-count")
def small_count() -> Theorem:
    def each(m: Operand) -> Term:
        return implies(has_size(X, m), has_size(small(X, k), row(m, k - 1)))

    def claim(m: Operand) -> Term:
        return forall(X, forall(k, each(m)))

    def for_all(theorem: Theorem) -> Theorem:
        return rules.generalise(X, rules.generalise(k, theorem))

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        point, rest, picked = pick(X)
        facts = [picked, instance("family-split", F=small(X, k), x=point), instance("row-step", n=m, d=k - 1)]
        for half, size in zip(halves(small(X, k), point), (k, k - 1), strict=True):
            facts += [extensional(half, small(rest, size)), rules.specialise(rules.specialise(hypothesis, rest), size)]
        facts += [finite_subsets(rest), rules.generalise(h, fact("card-insert", A=h, y=point))]
        return for_all(reason(each(m + 1), rules.assume(m >= 0), *facts, at=[point]))

    none = [fact("card-nothing", A=small(X, k)), instance("sum-empty", f=lam(i, binom(0, i)), a=0, b=k - 1)]
    one = [*only_empty(small(X, k)), instance("row-top", d=k - 1)]
    base = for_all(reason(each(ZERO), no_points(X), finite_subsets(X), *none, *one))
    shown = rules.specialise(rules.specialise(induct(claim, N, base, step), X), k)
    return linear(implies(conj(N >= 0, *has_size(X, N).args), has_size(small(X, k), row(N, k - 1))), closed(shown))


@proves("small-admissible")
def small_admissible() -> Theorem:
    """No dichotomy with fewer than k positive points calls k points positive."""
    counted = [finite_subsets(X), rules.generalise(h, fact("card-subset", A=S, B=h))]
    dichotomy, shows = witness(rules.specialise(unfolded(rules.assume(SHATTERS(small(X, k), S))), S))
    fewer = closed(reason(card(S) < k, rules.assume(finite(X)), shows, *counted, at=[dichotomy]))
    claim = implies(finite(X), ADMISSIBLE(small(X, k), X, k))
    return reason(claim, rules.generalise(S, fewer), opening=[ADMISSIBLE])
