"""Choice, extensionality and induction."""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import choose, conj, eq, forall, implies
from symvc.terms.term import BOOL, INT, var, variables

x, P = var("x", "'a"), var("P", ("'a", BOOL))
f, g = variables("f g", ("'a", "'b"))
a, m, n = variables("a m n", INT)
Q = var("Q", (INT, BOOL))

AXIOMS = {
    "choice": Axiom("If something has a property, the chosen thing has it.", implies(P(x), P(choose(x, P(x))))),
    "extensionality": Axiom(
        "Functions, and sets, that agree everywhere are equal.", implies(forall(x, eq(f(x), g(x))), eq(f, g))
    ),
    "induction": Axiom(
        "What holds at an integer, and passes from each integer to the next, holds from there on.",
        implies(conj(a <= n, Q(a), forall(m, implies(conj(a <= m, m < n, Q(m)), Q(m + 1)))), Q(n)),
    ),
}
