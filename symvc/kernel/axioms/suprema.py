"""Suprema. An infimum is minus the supremum of the negatives."""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import conj, eq, forall, implies
from symvc.terms.probability import supremum
from symvc.terms.term import BOOL, REAL, call, var, variables

x, y = variables("x y", "'a")
c, D, f = var("c"), var("D", ("'a", BOOL)), var("f", ("'a", REAL))
least = supremum(y, D(y), f(y))

AXIOMS = {
    "supremum": Axiom(
        "The supremum lies between each value and each upper bound.",
        implies(conj(D(x), forall(y, implies(D(y), f(y) <= c))), conj(f(x) <= least, least <= c)),
    ),
    "maximum": Axiom("A maximum, where there is one, is the supremum.", eq(call("maximum", *least.args), least)),
}
