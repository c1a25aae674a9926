"""Finite sets, from the four axioms of counting; and the greatest of some integers."""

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
    union,
    witness,
)
from symvc.library.registry import proves
from symvc.prover.lemmas import instance, lemma
from symvc.prover.logic import closed, linear, nonlinear
from symvc.terms.build import between, choose, conj, eq, exists, floor, forall, implies, ne, negation
from symvc.terms.growth import GREATEST, POINTS, card, finite
from symvc.terms.term import BOOL, INT, Operand, Term, lam, lift, open_lambda, var, variables

x, y = variables("x y", "'a")
A, B, P = variables("A B P", ("'a", BOOL))
a, c, n = variables("a c n", INT)
t = var("t")


def has_size(members: Term, size: Operand) -> Term:
    return conj(finite(members), eq(card(members), size))


def inside(part: Term, whole: Term) -> Term:
    element, is_member = open_lambda(part, "element", whole)
    return forall(element, implies(is_member, whole(element)))


@proves("choice-all")
def choice_all() -> Theorem:
    worst = P(choose(x, negation(P(x))))
    anywhere = linear(P(x), rules.assume(worst), instance("choice", P=lam(x, negation(P(x)))))
    return rules.discharge(worst, rules.generalise(x, anywhere))


@proves("choice-some")
def choice_some() -> Theorem:
    return reason(implies(exists(x, P(x)), P(choose(x, P(x)))), rules.generalise(x, lemma("choice")))


@proves("card-subset")
def card_subset() -> Theorem:
    same = lam(x, x)
    facts = [fact("card-injection", A=small, D=large, f=same, g=same) for small, large in ((A, B), (empty("'a"), A))]
    claim = implies(conj(finite(B), inside(A, B)), conj(finite(A), between(0, card(A), card(B))))
    return reason(claim, lemma("card-empty"), *facts)


@proves("card-nonnegative")
def card_nonnegative() -> Theorem:
    return reason(implies(finite(A), card(A) >= 0), instance("card-subset", B=A))


@proves("card-nothing")
def card_nothing() -> Theorem:
    claim = implies(forall(x, negation(A(x))), has_size(A, 0))
    return reason(claim, lemma("card-empty"), extensional(A, empty("'a")))


@proves("card-one")
def card_one() -> Theorem:
    claim = implies(forall(x, eq(A(x), eq(x, y))), has_size(A, 1))
    return reason(claim, lemma("card-single"), extensional(A, lam(x, eq(x, y))))


@proves("card-insert")
def card_insert() -> Theorem:
    claim = implies(conj(finite(A), negation(A(y))), has_size(insert(A, y), card(A) + 1))
    return reason(claim, lemma("card-single"), instance("card-union", B=lam(x, eq(x, y)), C=insert(A, y)))


@proves("card-remove")
def card_remove() -> Theorem:
    rest = remove(A, y)
    facts = [instance("card-subset", A=rest, B=A), instance("card-union", A=rest, B=lam(x, eq(x, y)), C=A)]
    claim = implies(conj(finite(A), A(y)), conj(has_size(rest, card(A) - 1), card(A) >= 1))
    return reason(claim, lemma("card-single"), *facts)


@proves("card-pick")
def card_pick() -> Theorem:
    """One element of a set that has any, and the rest."""
    one = choose(x, A(x))
    claim = implies(conj(finite(A), ne(card(A), 0)), conj(A(one), has_size(remove(A, one), card(A) - 1)))
    return reason(
        claim, lemma("card-nothing"), rules.generalise(x, instance("choice", P=A)), fact("card-remove", y=one)
    )


@proves("card-inclusion-exclusion")
def card_inclusion_exclusion() -> Theorem:
    either, both, only = union(A, B), intersection(A, B), lam(x, conj(B(x), negation(A(x))))
    facts = [instance("card-subset", A=part) for part in (both, only)]
    facts += [instance("card-union", B=only, C=either), instance("card-union", A=both, B=only, C=B)]
    counted = conj(finite(either), finite(both), eq(card(either) + card(both), card(A) + card(B)))
    return reason(implies(conj(finite(A), finite(B)), counted), *facts)


@proves("card-between")
def card_between() -> Theorem:
    """Between a finite set and a subset of it there are sets of all the sizes in between."""
    middle = var("C", A.sort)
    given = [rules.assume(finite(B)), rules.assume(inside(A, B)), lemma("card-subset")]

    def sized(size: Term) -> Term:
        return exists(middle, conj(has_size(middle, size), inside(A, middle), inside(middle, B)))

    def claim(m: Operand) -> Term:
        return implies(card(A) + m <= card(B), sized(card(A) + m))

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        known, shown = witness(rules.assume(sized(card(A) + m)))
        spare = choose(x, negation(implies(B(x), known(x))))
        facts = [fact("card-subset", A=B, B=known), fact("card-insert", A=known, y=spare)]
        return linear(claim(m + 1), hypothesis, closed(reason(claim(m + 1), shown, *facts, at=[insert(known, spare)])))

    grown = rules.discharge(n >= 0, induct(claim, n, reason(claim(0), *given, at=[A]), step))
    exact = linear(eq(card(A) + (n - card(A)), n))
    shown = rules.instantiate(grown, {n: n - card(A)})
    shown = rules.apply(rules.rewrite(shown.statement, [exact]), [shown])
    return closed(linear(sized(n), shown, rules.assume(card(A) <= n), rules.assume(n <= card(B))))


@proves("card-pairs")
def card_pairs() -> Theorem:
    """A set whose elements can be rebuilt from a part in D and a part in E has at most |D| |E| elements."""
    firsts, seconds = var("D", ("'b", BOOL)), var("E", ("'c", BOOL))
    f, g, join = var("f", ("'a", "'b")), var("g", ("'a", "'c")), var("j", ("'b", ("'c", "'a")))
    rebuilt = forall(x, implies(A(x), conj(firsts(f(x)), seconds(g(x)), eq(join(f(x), g(x)), x))))

    def each(m: Operand) -> Term:
        return implies(
            conj(has_size(firsts, m), finite(seconds), rebuilt), conj(finite(A), card(A) <= m * card(seconds))
        )

    def for_all(theorem: Theorem) -> Theorem:
        return rules.generalise(A, rules.generalise(firsts, theorem))

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        z = var("z", "'b")
        one = choose(z, firsts(z))
        over, others = (lam(x, conj(A(x), relation(f(x), one))) for relation in (eq, ne))
        facts = [
            fact("card-pick", A=firsts),
            rules.specialise(rules.specialise(hypothesis, others), remove(firsts, one)),
        ]
        facts += [
            fact("card-injection", A=over, D=seconds, f=g, g=join(one)),
            fact("card-union", A=over, B=others, C=A),
        ]
        facts += [nonlinear(eq((m + 1) * card(seconds), m * card(seconds) + card(seconds))), rules.assume(m >= 0)]
        return for_all(reason(each(m + 1), *facts))

    nothing = [lemma("card-nothing"), rules.generalise(x, fact("card-remove", A=firsts, y=f(x)))]
    counted = induct(lambda m: forall(A, forall(firsts, each(m))), n, for_all(reason(each(0), *nothing)), step)
    shown = rules.instantiate(closed(rules.specialise(rules.specialise(counted, A), firsts)), {n: card(firsts)})
    claim = implies(conj(finite(firsts), finite(seconds), rebuilt), each(card(firsts)).args[1])
    return linear(claim, shown, fact("card-nonnegative", A=firsts))


@proves("points-exist")
def points_exist() -> Theorem:
    """There are sets of points of every finite size, such as 0, 1, ..., n - 1."""
    points = var("X", POINTS)

    def claim(m: Operand) -> Term:
        return exists(points, conj(has_size(points, m), forall(t, implies(points(t), t < m))))

    def step(m: Term, hypothesis: Theorem) -> Theorem:
        known, shown = witness(hypothesis)
        return reason(claim(m + 1), shown, fact("card-insert", A=known, y=m), at=[insert(known, m)])

    base = reason(claim(0), fact("card-nothing", A=empty()), at=[empty()])
    return rules.discharge(n >= 0, reason(exists(points, has_size(points, n)), induct(claim, n, base, step)))


@proves("greatest")
def greatest() -> Theorem:
    """Some integers, if there is one and they are bounded above, have a greatest."""
    test, b = var("P", (INT, BOOL)), var("b", INT)

    def bounded(limit: Term) -> Term:
        return forall(c, implies(test(c), c <= limit))

    best = lam(b, conj(test(b), bounded(b)))

    def claim(m: Term) -> Term:
        return implies(conj(test(a), bounded(a + m)), best(choose(b, best(b))))

    base = reason(claim(lift(0)), fact("choice", P=best, x=a))
    found = induct(claim, n, base, lambda m, known: reason(claim(m + 1), known, fact("choice", P=best, x=a + m + 1)))
    top = GREATEST(test)
    goal = implies(conj(test(a), bounded(t)), conj(test(top), implies(test(c), c <= top)))
    everywhere = rules.instantiate(rules.discharge(n >= 0, found), {n: floor(t) - a})
    return reason(goal, everywhere, instance("floor", x=t), opened(top))
