"""Counting finite sets. A set is its membership test; of the `card` of an infinite set nothing is said."""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import FALSE, conj, disj, eq, forall, implies, negation
from symvc.terms.growth import card, finite
from symvc.terms.term import BOOL, lam, var, variables

x, y = variables("x y", "'a")
A, B, C = variables("A B C", ("'a", BOOL))
D = var("D", ("'b", BOOL))
f, g = var("f", ("'a", "'b")), var("g", ("'b", "'a"))
EMPTY, SINGLE = lam(x, FALSE), lam(x, eq(x, y))

AXIOMS = {
    "card-empty": Axiom("The empty set is finite, with no elements.", conj(finite(EMPTY), eq(card(EMPTY), 0))),
    "card-single": Axiom("A singleton is finite, with one element.", conj(finite(SINGLE), eq(card(SINGLE), 1))),
    "card-union": Axiom(
        "The sizes of two disjoint finite sets add up to that of their union.",
        implies(
            conj(finite(A), finite(B), forall(x, conj(eq(C(x), disj(A(x), B(x))), negation(conj(A(x), B(x)))))),
            conj(finite(C), eq(card(C), card(A) + card(B))),
        ),
    ),
    "card-injection": Axiom(
        "A set that maps one-to-one into a finite set is finite, and no larger.",
        implies(
            conj(finite(D), forall(x, implies(A(x), conj(D(f(x)), eq(g(f(x)), x))))),
            conj(finite(A), card(A) <= card(D)),
        ),
    ),
}
