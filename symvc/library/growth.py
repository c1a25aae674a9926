"""The growth function m_H, break points, and the class that attains Sauer's bound."""

from symvc.derive.library import cite
from symvc.derive.methods import cases
from symvc.derive.results import Checked, lemma
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.quantifiers import empty, extensional, fact, insert, opened, reason, unfolded, witness
from symvc.library.registry import proves
from symvc.library.rows import row, small
from symvc.library.sauer import COUNTS, SUM
from symvc.library.scripting import inductively
from symvc.library.sets import has_size
from symvc.library.shattering import TWO, finite_subsets, halves, pick, shatters_too, subsets
from symvc.prover.lemmas import instance
from symvc.prover.logic import closed, linear, right, split
from symvc.terms.build import between, conj, eq, implies, negation
from symvc.terms.growth import (
    ADMISSIBLE,
    FAMILY,
    FEWER,
    GROWTH,
    NONEMPTY,
    POINTS,
    SHATTERS,
    SUBSET,
    TRACE,
    card,
    finite,
)
from symvc.terms.term import INT, REAL, Term, var, variables

H = var("H", FAMILY)
X, S, T, h = variables("X S T h", POINTS)
M, N, b, k = variables("M N b k", INT)
x = var("x")
BREAK_POINT = r"m_{\mathcal{H}}(k) < 2^k"
_CLASS = var(r"\mathcal{H}", FAMILY)  # as the named results call it


def _no_points() -> Theorem:
    return rules.instantiate_sorts(rules.axiom("card-empty"), {"'a": REAL})


@proves("two-power-order")
def two_power_order() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        return [instance("power-step", x=2, n=j), instance("power-positive", x=2, y=j)]

    shown = inductively(lambda j: TWO**j >= TWO**M, M, N, facts, True)
    return linear(implies(between(0, M, N), TWO**M <= TWO**N), shown)


@proves("trace-finite")
def trace_finite() -> Theorem:
    claim = implies(conj(finite(X), card(X) <= N), conj(finite(TRACE(H, X)), between(0, card(TRACE(H, X)), TWO**N)))
    facts = [instance("family-finite", F=TRACE(H, X), N=card(X)), instance("two-power-order", M=card(X))]
    return reason(claim, fact("card-nonnegative", A=X), *facts, opening=[TRACE])


@proves("growth-largest")
def growth_largest() -> Theorem:
    """A class makes m_H(N) dichotomies on some N or fewer points, and no more on any."""
    definition = opened(GROWTH(H, N))
    greatest = right(definition)
    is_count, few = greatest.args[1], conj(finite(X), card(X) <= N)
    member = reason(implies(few, is_count(card(TRACE(H, X)))), at=[X])
    points, found = witness(rules.assume(is_count(b)))
    bounded = closed(linear(b <= TWO**N, found, instance("trace-finite", X=points)))
    facts = [rules.generalise(b, bounded), rules.instantiate(member, {X: empty()}), _no_points()]
    facts += [instance("greatest", P=is_count, a=card(TRACE(H, empty())), t=TWO**N, c=card(TRACE(H, X)))]
    claim = implies(N >= 0, conj(is_count(greatest), implies(few, card(TRACE(H, X)) <= greatest)))
    shown = linear(claim, member, *facts)
    return rules.apply(rules.rewrite(claim, [rules.symmetric(definition)]), [shown])


def richest(hypotheses: Term, count: Term) -> tuple[Term, list[Theorem]]:
    """Points on which the class makes m_H(count) dichotomies, and what is known of them, assuming 0 <= count."""
    largest = rules.apply(instance("growth-largest", H=hypotheses, N=count), [rules.assume(count >= 0)])
    points, found = witness(rules.conjunct(largest, 0))
    return points, [*split(found), fact("card-nonnegative", A=points)]


@proves("growth-trace")
def growth_trace() -> Theorem:
    """At most m_H(N) dichotomies on at most N points."""
    claim = implies(conj(finite(X), card(X) <= N), conj(finite(TRACE(H, X)), card(TRACE(H, X)) <= GROWTH(H, N)))
    return linear(claim, instance("growth-largest"), instance("trace-finite"), fact("card-nonnegative", A=X))


@proves("growth-at-most")
def growth_at_most() -> Theorem:
    points, facts = richest(H, N)
    return closed(linear(GROWTH(H, N) <= TWO**N, instance("trace-finite", X=points), *facts))


@proves("growth-at-least")
def growth_at_least() -> Theorem:
    made = TRACE(H, empty())
    member, is_member = witness(unfolded(rules.assume(NONEMPTY(H))))
    facts = [reason(made(empty()), is_member, at=[member], opening=[TRACE]), fact("card-remove", A=made, y=empty())]
    facts += [instance("growth-trace", X=empty()), _no_points()]
    return closed(linear(GROWTH(H, N) >= 1, rules.assume(N >= 0), *facts))


@proves("growth-range")
def growth_range() -> Theorem:
    claim = implies(conj(NONEMPTY(H), N >= 0), between(1, GROWTH(H, N), TWO**N))
    return linear(claim, instance("growth-at-least"), instance("growth-at-most"))


@proves("growth-monotone")
def growth_monotone() -> Theorem:
    points, facts = richest(H, M)
    shown = linear(GROWTH(H, M) <= GROWTH(H, N), rules.assume(M <= N), instance("growth-trace", X=points), *facts)
    return rules.discharge(between(0, M, N), shown)


@proves("growth-doubling")
def growth_doubling() -> Theorem:
    """One more point at most doubles the number of dichotomies."""
    point, rest, picked = pick(X)
    made, fewer = TRACE(H, X), TRACE(H, rest)
    facts = [picked, instance("family-split", F=made, x=point), instance("growth-trace", X=rest)]
    for half, extended in zip(halves(made, point), (T, insert(T, point)), strict=True):
        member, agrees = witness(rules.conjunct(unfolded(rules.assume(made(extended))), 1))
        shown = reason(
            fewer(T),
            agrees,
            rules.assume(negation(T(point))),
            rules.assume(made(extended)),
            at=[member],
            opening=[TRACE],
        )
        facts += [rules.generalise(T, rules.discharge(half(T), shown)), fact("card-subset", A=half, B=fewer)]
    facts += [instance("growth-trace"), instance("growth-trace", N=N + 1), instance("trace-finite", N=N + 1)]
    each = linear(implies(conj(N >= 0, finite(X), card(X) <= N + 1), card(made) <= 2 * GROWTH(H, N)), *facts)
    points, known = richest(H, N + 1)
    shown = closed(
        linear(implies(N >= 0, GROWTH(H, N + 1) <= 2 * GROWTH(H, N)), rules.instantiate(each, {X: points}), *known)
    )
    return linear(shown.statement.args[1], shown)


@proves("growth-doubling-often")
def growth_doubling_often() -> Theorem:
    """The share of all dichotomies that a class makes never rises."""

    def claim(j: Term) -> Term:
        return GROWTH(H, j) * TWO**M <= GROWTH(H, M) * TWO**j

    def step(m: Term) -> list[Theorem]:
        facts = [instance("growth-doubling", N=m), instance("power-step", x=2, n=m)]
        return [*facts, instance("power-positive", x=2, y=M)]

    shown = inductively(lambda j: implies(M >= 0, claim(j)), M, N, step)
    return linear(implies(between(0, M, N), claim(N)), shown)


@proves("shattered-growth")
def shattered_growth() -> Theorem:
    """A class that shatters k points has m_H(k) = 2^k."""
    member, agrees = witness(rules.specialise(unfolded(rules.assume(SHATTERS(H, S))), T))
    made = rules.generalise(T, reason(implies(SUBSET(T, S), TRACE(H, S, T)), agrees, at=[member], opening=[TRACE]))
    facts = [
        fact("card-subset", A=subsets(S), B=TRACE(H, S)),
        *[instance(name, X=S, N=k) for name in ("card-subsets", "growth-trace")],
    ]
    return closed(linear(GROWTH(H, k) >= TWO**k, *map(rules.assume, has_size(S, k).args), made, *facts))


@proves("trace-admissible")
def trace_admissible() -> Theorem:
    """Below a break point k, the dichotomies of the class on any points shatter no k of them."""
    pattern, shows = witness(rules.specialise(unfolded(rules.assume(SHATTERS(TRACE(H, X), S))), T))
    member, agrees = witness(rules.conjunct(unfolded(rules.conjunct(shows, 0)), 1))
    inside = rules.assume(SUBSET(S, X))
    lifted = shatters_too(SHATTERS(TRACE(H, X), S), SHATTERS(H, S), lambda _: [member], agrees, inside)
    facts = [rules.generalise(S, each) for each in (lifted, instance("shattered-growth"))]
    contained = rules.generalise(h, linear(implies(TRACE(H, X, h), SUBSET(h, X)), opened(TRACE(H, X, h))))
    claim = implies(conj(finite(X), GROWTH(H, k) < TWO**k), ADMISSIBLE(TRACE(H, X), X, k))
    return reason(claim, contained, finite_subsets(X), *facts, opening=[ADMISSIBLE])


@proves("fewer-nonempty")
def fewer_nonempty() -> Theorem:
    claim = implies(k >= 1, NONEMPTY(FEWER(k)))
    return reason(claim, _no_points(), at=[empty()], opening=[NONEMPTY, FEWER])


@proves("fewer-trace")
def fewer_trace() -> Theorem:
    made = TRACE(FEWER(k), X)
    parts = unfolded(rules.assume(made(T)))
    member, agrees = witness(rules.conjunct(parts, 1))
    inside = [rules.conjunct(parts, 0), agrees, fact("card-subset", A=T, B=member)]
    forwards = closed(reason(card(T) < k, *inside, opening=[FEWER]))
    finitely = fact("card-subset", A=T, B=X)
    both = reason(
        eq(made(T), small(X, k)(T)), rules.assume(finite(X)), forwards, finitely, at=[T], opening=[TRACE, FEWER]
    )
    same = rules.apply(extensional(made, small(X, k)), [rules.generalise(T, both)])
    claim = implies(conj(N >= 0, *has_size(X, N).args), eq(card(made), row(N, k - 1)))
    return linear(claim, closed(same), instance("small-count"))


@proves("fewer-growth")
def fewer_growth() -> Theorem:
    """The class of the sets of fewer than k points attains Sauer's bound at every N."""
    best, facts = richest(FEWER(k), N)
    facts += [instance("fewer-trace", X=best, N=card(best)), instance("row-lower", a=card(best), n=N, d=k - 1)]
    counts = rules.assume(N >= 0)
    points, sized = witness(rules.apply(instance("points-exist", n=N), [counts]))
    facts += [instance("fewer-trace", X=points), instance("growth-trace", H=FEWER(k), X=points)]
    return closed(linear(eq(GROWTH(FEWER(k), N), row(N, k - 1)), counts, sized, *facts))


def _restricted() -> Theorem:
    points, facts = richest(_CLASS, N)
    size = card(points)
    facts += [instance("trace-admissible", H=_CLASS, X=points), instance("sauer", N=size)]
    facts += [instance("bounding-most", F=TRACE(_CLASS, points), X=points, N=size)]
    facts += [
        instance("row-lower", a=size, n=N, d=k - 1),
        rules.assume(k >= 0),
        rules.assume(GROWTH(_CLASS, k) < TWO**k),
    ]
    return closed(linear(GROWTH(_CLASS, N) <= row(N, k - 1), *facts))


@proves("sauer-growth")
def sauer_growth() -> Checked:
    proof = [
        r"Take $N$ points on which $\mathcal{H}$ makes $m_{\mathcal{H}}(N)$ dichotomies, and say that $n \le N$ of "
        r"them are distinct. These dichotomies shatter no $k$ of the points, for otherwise $\mathcal{H}$ would make "
        r"all $2^k$ dichotomies on those, and $k$ is a break point. So there are at most $B(n,k)$ of them. By Sauer's "
        r"lemma that is at most $\sum_{i=0}^{k-1} \binom{n}{i}$, and this sum grows with $n$.",
        _restricted(),
    ]
    claim = rf"m_{{\mathcal{{H}}}}(N) \le {SUM}"
    return lemma("sauer-growth", claim, [COUNTS, BREAK_POINT], proof, title="A break point makes growth polynomial")


@proves("growth-stays-short")
def growth_stays_short() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        return [instance("growth-doubling", N=j), instance("power-step", x=2, n=j)]

    short = conj(k >= 0, GROWTH(H, k) < TWO**k)
    shown = inductively(lambda j: implies(short, GROWTH(H, j) < TWO**j), k, N, facts, True)
    return linear(implies(conj(*short.args, k <= N), GROWTH(H, N) < TWO**N), shown)


@proves("break-point-positive")
def break_point_positive() -> Theorem:
    at_zero = closed(rules.rewrite(TWO**k, [rules.assume(eq(k, 0))]))
    claim = implies(conj(NONEMPTY(H), k >= 0, GROWTH(H, k) < TWO**k), k >= 1)
    return linear(claim, instance("growth-at-least", N=k), at_zero, rules.ball(eq(TWO**0, 1), 64))


@proves("break-points-persist")
def break_points_persist() -> Checked:
    proof = [
        r"A dichotomy on $N+1$ points is one on the first $N$ of them together with a label for the last, so "
        r"$m_{\mathcal{H}}(N+1) \le 2 m_{\mathcal{H}}(N)$. Hence if $m_{\mathcal{H}}(N) < 2^N$, then "
        r"$m_{\mathcal{H}}(N+1) < 2^{N+1}$. The claim follows by induction, from $N = k$.",
        instance("growth-stays-short", H=_CLASS),
    ]
    given = [COUNTS, BREAK_POINT, r"N \ge k"]
    return lemma("break-points-persist", r"m_{\mathcal{H}}(N) < 2^N", given, proof, title="Break points persist")


@proves("vc-dimension")
def vc_dimension() -> Checked:
    below = [
        r"If $N$ were a break point, then $k-1$ would be one too. So $m_{\mathcal{H}}(N)$ is not less than $2^N$, and "
        "it is never more.",
        instance("growth-stays-short", H=_CLASS, k=N, N=k - 1),
        instance("growth-at-most", H=_CLASS),
    ]
    above = ["Break points persist, so $N$ is one.", cite("break-points-persist")]
    proof = [
        r"Here $k$ is the least break point. The VC dimension is the greatest $N$ with $m_{\mathcal{H}}(N) = 2^N$, so "
        r"the claim says that $d_{\mathrm{vc}} = k - 1$.",
        cases({r"N \le k - 1": below, r"N \ge k": above}),
    ]
    given = [COUNTS, r"k \ge 1", BREAK_POINT, r"m_{\mathcal{H}}(k-1) = 2^{k-1}"]
    claim = r"m_{\mathcal{H}}(N) = 2^N \iff N \le k - 1"
    return lemma("vc-dimension", claim, given, proof, title="The VC dimension is the least break point minus 1")
