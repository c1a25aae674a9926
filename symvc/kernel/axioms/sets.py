"""Counting finite sets."""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import FALSE, conj, eq
from symvc.terms.growth import card, finite
from symvc.terms.term import lam, var

x = var("x", "'a")
EMPTY = lam(x, FALSE)

AXIOMS = {
    "card-empty": Axiom("The empty set is finite, with no elements.", conj(finite(EMPTY), eq(card(EMPTY), 0))),
}
