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
from symvc.prover.logic import linear
from symvc.terms.build import between, choose, conj, eq, exists, floor, forall, implies, ne, negation
from symvc.terms.growth import GREATEST, POINTS, card, finite
from symvc.terms.term import BOOL, INT, Operand, Term, lam, lift, var, variables

x, y = variables("x y", "'a")
A, B, P = variables("A B P", ("'a", BOOL))
a, c, n = variables("a c n", INT)
t = var("t")


def has_size(members: Term, size: Operand) -> Term:
    return conj(finite(members), eq(card(members), size))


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
    inside = conj(finite(B), forall(x, implies(A(x), B(x))))
    return reason(implies(inside, conj(finite(A), between(0, card(A), card(B)))), lemma("card-empty"), *facts)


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
