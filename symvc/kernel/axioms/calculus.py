"""Derivatives."""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import between, conj, eq, exists, forall, implies
from symvc.terms.term import FUNCTION, call, lam, variables

a, b, d, x = variables("a b d x")
f, g = variables("f g", FUNCTION)
F = lam(x, f(x))
inside = conj(a < x, x < b)

AXIOMS = {
    "derivative": Axiom(
        "The derivative is the slope.", implies(call("slope", F, a, d), eq(call("derivative", F, a), d))
    ),
    "mean-value": Axiom(
        "The mean value theorem.",
        implies(
            conj(
                a < b,
                forall(x, implies(between(a, x, b), call("continuous", F, x))),
                forall(x, implies(inside, call("slope", F, x, g(x)))),
            ),
            exists(x, conj(inside, eq(f(b) - f(a), g(x) * (b - a)))),
        ),
    ),
}
