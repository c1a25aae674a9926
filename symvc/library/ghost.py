"""The ghost sample: on 2N points a class has at most m_H(2N) dichotomies, and the two halves can be swapped."""

from fractions import Fraction

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.expectation import A, Z, about, each, everywhere, follows, for_range, here, i, j, same, sizes
from symvc.library.quantifiers import extensional, fact, induct, insert, reason, remove, witness
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.library.sums import total, unrolled
from symvc.library.tails import s, t
from symvc.prover.lemmas import instance
from symvc.prover.logic import assume_all, by_cases, linear, nonlinear
from symvc.terms.build import (
    ZERO,
    absolute,
    between,
    choose,
    conj,
    disj,
    eq,
    exists,
    exp,
    forall,
    implies,
    ite,
    ne,
    negation,
)
from symvc.terms.growth import FAMILY, GROWTH, POINTS, TRACE, card, finite
from symvc.terms.probability import OMEGA, alike_family, chance, expect, independent_family, indicator, integrable
from symvc.terms.term import FUNCTION, INT, OUTCOME, SEQUENCE, Term, lam, var, variables

n, N = variables("n N", INT)
x, y = variables("x y")
H, T = var("H", FAMILY), var("T", POINTS)
f, z = var("f", FUNCTION), var("z", SEQUENCE)
listing = var("e", (INT, POINTS))
sample = lam(i, Z(i, OMEGA))
IID = conj(independent_family(i, 1, 2 * N, Z(i, OMEGA)), alike_family(i, 1, 2 * N, Z(i, OMEGA)))


def points(sequence: Term, count: Term) -> Term:
    """The set of the first values of a sequence."""
    return lam(x, exists(j, conj(j >= 1, j <= count, eq(x, sequence(j)))))


def is_listed(family: Term, members: Term, count: Term) -> Term:
    return forall(T, implies(family(T), exists(j, conj(j >= 1, j <= count, eq(members(j), T)))))


def some(goal: Term, value: Term) -> Theorem:
    """The instance of an existential statement at `value` implies it."""
    denial = goal.args[0].args[0]
    variable = var("some", denial.data)
    return fact("some", D=lam(variable, denial(variable).args[0]), x=value)


def chosen(existence: Term) -> tuple[Term, Theorem]:
    """A witness, and the theorem that it serves if anything does."""
    value, serves = witness(rules.assume(existence))
    return value, rules.discharge(existence, serves)


@proves("points-count")
def points_count() -> Theorem:
    def claim(count: Term) -> Term:
        return conj(finite(points(z, count)), card(points(z, count)) <= count)

    def facts(m: Term) -> list[Theorem]:
        old, new = points(z, m), points(z, m + 1)
        place, placed = chosen(new(x))
        inside = linear(implies(new(x), insert(old, z(m + 1))(x)), placed, some(old(x), place))
        found = [fact("card-insert", A=old, y=z(m + 1)), rules.generalise(x, inside)]
        found += [fact("card-subset", A=new, B=larger) for larger in (old, insert(old, z(m + 1)))]
        same_point = rules.discharge(eq(x, z(m + 1)), rules.rewrite(old(x), [rules.assume(eq(x, z(m + 1)))]))
        repeated = linear(implies(new(x), old(x)), inside, same_point, rules.assume(old(z(m + 1))))
        found.append(rules.discharge(old(z(m + 1)), rules.generalise(x, repeated)))
        nothing = points(z, ZERO)
        return [
            *found,
            fact("card-nothing", A=nothing),
            rules.generalise(x, linear(negation(nothing(x)), chosen(nothing(x))[1])),
        ]

    return inductively(claim, 0, n, facts, True)


@proves("family-listing")
def family_listing() -> Theorem:
    """A family of at most n sets can be numbered from 1 to n."""

    def listable(family: Term, count: Term) -> Term:
        return exists(listing, is_listed(family, listing, count))

    def claim(count: Term) -> Term:
        return forall(H, implies(conj(finite(H), card(H) <= count), listable(H, count)))

    def listed_by(members: Term, count: Term, *facts: Theorem) -> Theorem:
        each_member = rules.generalise(T, linear(is_listed(H, members, count).args[0](T), *facts))
        return rules.apply(some(listable(H, count), members), [each_member])

    def for_small(count: Term, shown: Theorem) -> Theorem:
        return rules.generalise(H, rules.discharge(conj(finite(H), card(H) <= count), shown))

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        last, known = choose(T, H(T)), assume_all(conj(finite(H), card(H) <= m + 1, m >= 0))
        rest = remove(H, last)
        smaller = [fact("card-remove", A=H, y=last), rules.specialise(hypothesis, rest), rules.assume(H(last))]
        earlier, lists = witness(linear(listable(rest, m), *smaller, *known))
        entry = disj(conj(eq(j, m + 1), eq(T, last)), conj(ne(j, m + 1), eq(T, earlier(j))))
        members = lam(j, choose(T, entry))
        place, placed = chosen(lists.statement.args[0](T).args[1])
        wanted = is_listed(H, members, m + 1).args[0](T).args[1]
        facts = [rules.specialise(lists, T), placed, *known]
        for number in (place, m + 1):
            facts += [some(wanted, number), fact("choice", P=lam(j, lam(T, entry))(number), x=T)]
        empty = listed_by(listing, m + 1, fact("choice", P=H, x=T), rules.assume(negation(H(last))))
        return for_small(m + 1, by_cases(H(last), listed_by(members, m + 1, *facts), empty))

    base = for_small(
        ZERO, listed_by(listing, ZERO, fact("card-remove", A=H, y=T), *assume_all(conj(finite(H), card(H) <= 0)))
    )
    return rules.discharge(n >= 0, rules.specialise(induct(claim, n, base, step), H))


@proves("cosh-bound")
def cosh_bound() -> Theorem:
    half = Fraction(1, 2)
    facts = [
        instance("hoeffding-coin", p=half, u=2 * y),
        instance("exp-positive", x=-y),
        instance("exp-order", x=y**2 / 2, y=s**2 / 2),
    ]
    facts += [instance("exp-add", x=first, y=-y) for first in (2 * y, half * (2 * y) + (2 * y) ** 2 / 8)]
    return direct(implies(y**2 <= s**2, exp(y) + exp(-y) <= 2 * exp(s**2 / 2)), *facts)


def gap(loss: Term, sequence: Term, count: Term) -> Term:
    """By how much the first losses in the first half exceed their partners in the second."""
    return total(loss(sequence(i)) - loss(sequence(N + i)), 1, count)


rule_of_loss = var("L", (POINTS, FUNCTION))
IN_UNIT = forall(T, forall(x, between(0, rule_of_loss(T, x), 1)))


def _gap_of(sequence: Term, count: Term) -> Term:
    return gap(rule_of_loss(points(sequence, 2 * N)), sequence, count)


@proves("swapping-halves")
def swapping_halves() -> Theorem:
    """A loss that depends on the double sample only as a set differs little between its halves."""
    loss = rule_of_loss(points(sample, 2 * N))

    def power(count: Term) -> Term:
        return exp(s * _gap_of(sample, count))

    def claim(count: Term) -> Term:
        return conj(integrable(power(count)), expect(power(count)) <= exp(count * s**2 / 2))

    def rearranged(sequence: Term, m: Term, last: Term) -> Theorem:
        """The exponential for a sequence that is the sample, perhaps with the pair m + 1 swapped."""
        known = assume_all(conj(m >= 0, m < N))
        ours, theirs = points(sequence, 2 * N), points(sample, 2 * N)
        facts = []
        for source, target in ((ours(x), theirs(x)), (theirs(x), ours(x))):
            place, placed = chosen(source)
            facts += [placed, *[some(target, number) for number in (place, m + 1, N + (m + 1))]]
        equal = rules.apply(
            extensional(ours, theirs), [rules.generalise(x, linear(eq(ours(x), theirs(x)), *facts, *known))]
        )
        term, usual = (loss(each(i)) - loss(each(N + i)) for each in (sequence, sample))
        facts = [instance("sum-eq", f=lam(i, term), g=lam(i, usual), a=1, b=m), unrolled(term, 1, m)[1], *known]
        facts.append(for_range(linear(eq(term, usual), *known, *assume_all(between(1, i, m))), 1, m))
        split = linear(eq(gap(loss, sequence, m + 1), _gap_of(sample, m) + last), *facts)
        whole = rules.transitive(rules.rewrite(_gap_of(sequence, m + 1), [equal]), split)
        parts = instance("exp-add", x=s * _gap_of(sample, m), y=s * last)
        scaled = nonlinear(eq(s * whole.statement.args[0], s * _gap_of(sample, m) + s * last), whole)
        return same(exp(s * whole.statement.args[0]), power(m) * exp(s * last), scaled, parts)

    def step(m: Term) -> Theorem:
        entry = lam(i, ite(between(1, i, 2 * N), sample(i), 0))
        swapped = lam(i, ite(eq(i, m + 1), sample(N + (m + 1)), ite(eq(i, N + (m + 1)), sample(m + 1), entry(i))))
        last = loss(sample(m + 1)) - loss(sample(N + (m + 1)))
        up, down, growth = power(m) * exp(s * last), power(m) * exp(s * -last), exp(s**2 / 2)
        facts = [instance("exchangeable", a=1, b=2 * N, j=m + 1, k=N + (m + 1), F=lam(z, exp(s * _gap_of(z, m + 1))))]
        facts += [rearranged(entry, m, last), rearranged(swapped, m, -last), rearranged(sample, m, last)]
        unit = [
            rules.specialise(rules.specialise(rules.assume(IN_UNIT), points(sample, 2 * N)), sample(k))
            for k in (m + 1, N + (m + 1))
        ]
        pair = linear(
            exp(s * last) + exp(s * -last) <= 2 * growth,
            instance("cosh-bound", y=s * last),
            nonlinear((s * last) ** 2 <= s**2, *unit),
            nonlinear(eq(s * -last, -(s * last))),
        )
        signs = [instance("exp-positive", x=exponent) for exponent in (s * _gap_of(sample, m), s * last, s * -last)]
        above = 2 * growth * power(m)
        facts += [
            each(nonlinear(up + down <= above, pair, *signs)),
            each(sizes(absolute(up) <= above, pair, *signs, close=nonlinear)),
        ]
        facts += [about("expect-scale", c=2 * growth, X=power(m)), about("integrable-below", X=up, Y=above)]
        facts += [about("expect-add", X=up, Y=down), about("expect-monotone", X=up + down, Y=above)]
        bounds = [instance("exp-add", x=m * s**2 / 2, y=s**2 / 2), instance("exp-positive", x=s**2 / 2)]
        facts.append(direct(implies(claim(m), 2 * growth * expect(power(m)) <= 2 * exp((m + 1) * s**2 / 2)), *bounds))
        return follows(implies(conj(m >= 0, m < N, claim(m)), claim(m + 1)), *facts, *assume_all(IID))

    def facts(m: Term) -> list[Theorem]:
        if m is not ZERO:
            return [step(m)]
        empty = unrolled(loss(sample(i)) - loss(sample(N + i)), 1, m)[0]
        vanishes = nonlinear(eq(s * _gap_of(sample, m), m * s**2 / 2), empty)
        return [same(power(m), exp(m * s**2 / 2), vanishes), instance("expect-constant", c=exp(m * s**2 / 2))]

    shown = rules.apply(inductively(claim, 0, N, facts, True), [rules.assume(N >= 0)])
    return rules.discharge(conj(*IID.args, N >= 0, IN_UNIT), rules.generalise(s, shown))


def mistake(hypothesis: Term) -> Term:
    return lam(x, indicator(ne(indicator(hypothesis(x)), f(x))))


@proves("union-of-dichotomies")
def union_of_dichotomies() -> Theorem:
    """The chance of an event on which some hypothesis errs t times more in one half than in the other."""
    culprit, seen, count = var("G", (OUTCOME, POINTS))(OMEGA), points(sample, 2 * N), GROWTH(H, 2 * N)
    blamed = implies(A, conj(H(culprit), t <= absolute(gap(mistake(culprit), sample, N))))
    condition = conj(*IID.args, N >= 1, t >= 0, everywhere(blamed))
    known = assume_all(condition)[:4]

    def numbered(members: Term) -> Term:
        return choose(listing, is_listed(TRACE(H, members), listing, count))

    few = [instance("points-count", z=sample, n=2 * N), instance("growth-trace", X=seen, N=2 * N), known[2]]
    few.append(fact("card-nonnegative", A=TRACE(H, seen)))
    exists_listing = instance("family-listing", H=TRACE(H, seen), n=count)
    lists = witness(linear(exists_listing.statement.args[1].args[1], exists_listing, *few))[1]

    pattern = lam(x, conj(seen(x), culprit(x)))
    place, placed = chosen(lists.statement.args[0](pattern).args[1])
    in_trace = _in_trace(culprit, seen)
    found = linear(
        conj(place >= 1, place <= count, eq(numbered(seen)(place), pattern)),
        rules.specialise(lists, pattern),
        placed,
        in_trace,
    )
    ours, theirs = (mistake(each)(sample(i)) - mistake(each)(sample(N + i)) for each in (pattern, culprit))
    alike = linear(eq(ours, theirs), *[some(seen(sample(k)), k) for k in (i, N + i)], *assume_all(between(1, i, N)))
    sums = rules.apply(instance("sum-eq", f=lam(i, ours), g=lam(i, theirs), a=1, b=N), [for_range(alike, 1, N)])
    relabelled = rules.rewrite(gap(mistake(numbered(seen)(place)), sample, N), [rules.conjunct(found, 2)])

    def fails(number: Term) -> Term:
        return t <= absolute(gap(mistake(numbered(seen)(number)), sample, N))

    covered = linear(
        implies(A, conj(place >= 1, place <= count, fails(place))),
        here(blamed),
        rules.discharge(H(culprit), rules.conjoin([found, sums, relabelled])),
    )
    k = var("k", INT)
    union = about("union-cover", Q=lam(k, lam(OMEGA, fails(k))), K=lam(OMEGA, place), a=1, b=count)

    rule = lam(var("S", POINTS), mistake(numbered(var("S", POINTS))(k)))
    unit = rules.generalise(T, rules.generalise(x, linear(between(0, rule(T, x), 1))))
    light = rules.apply(instance("swapping-halves", L=rule), [*known[:2], linear(N >= 0, known[2]), unit])
    tail = about("tail-both", X=fails(k).args[1].args[0], A=fails(k), v=N)
    bound = tail.statement.args[1].args[1]
    one = linear(
        implies(between(1, k, count), chance(fails(k)) <= bound),
        tail,
        light,
        each(linear(implies(fails(k), fails(k)))),
        *known,
    )
    facts = [instance("sum-le", f=lam(k, chance(fails(k))), g=lam(k, bound), a=1, b=count), rules.generalise(k, one)]
    facts.append(instance("sum-constant", c=bound, a=1, b=count))
    return follows(implies(condition, chance(A) <= count * bound), union, each(covered), *facts, *few)


def _in_trace(hypothesis: Term, seen: Term) -> Theorem:
    """What a member of the class makes of some points is one of its dichotomies on them."""
    X, h = variables("X h", POINTS)
    general = reason(implies(H(h), TRACE(H, X, lam(x, conj(X(x), h(x))))), at=[h], opening=[TRACE])
    return rules.apply(rules.instantiate(general, {X: seen, h: hypothesis}), [rules.assume(H(hypothesis))])
