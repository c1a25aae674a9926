"""Expectation. Each axiom holds in every probability space, where the functions that it names are measurable."""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import absolute, between, conj, eq, implies, ite, summation
from symvc.terms.probability import (
    OMEGA,
    RANDOM,
    SAMPLE,
    alike_family,
    expect,
    independent_family,
    integrable,
    outcome,
    surely,
)
from symvc.terms.term import INT, REAL, SEQUENCE, call, lam, var, variables

c = var("c")
a, b, i, j, k, n = variables("a b i j k n", INT)
X, Y = (variable(OMEGA) for variable in variables("X Y", RANDOM))
Z, F, w = var("Z", SAMPLE), var("F", (SEQUENCE, REAL)), var("w", SEQUENCE)
finite_law = call("weighted", lam(i, w(i)), n)
entry = ite(between(a, i, b), Z(i, OMEGA), 0)
swapped = ite(eq(i, j), Z(k, OMEGA), ite(eq(i, k), Z(j, OMEGA), entry))

AXIOMS = {
    "expect-constant": Axiom("A constant is its own mean.", conj(integrable(c), eq(expect(c), c))),
    "expect-add": Axiom(
        "The mean of a sum is the sum of the means.",
        implies(conj(integrable(X), integrable(Y)), conj(integrable(X + Y), eq(expect(X + Y), expect(X) + expect(Y)))),
    ),
    "expect-scale": Axiom(
        "A constant factor comes out of a mean.",
        implies(integrable(X), conj(integrable(c * X), eq(expect(c * X), c * expect(X)))),
    ),
    "expect-positive": Axiom(
        "A positive variable has a positive mean.", implies(conj(integrable(X), surely(X > 0)), expect(X) > 0)
    ),
    "expect-monotone": Axiom(
        "A larger variable has a larger mean.",
        implies(conj(integrable(X), integrable(Y), surely(X <= Y)), expect(X) <= expect(Y)),
    ),
    "integrable-dominated": Axiom(
        "A variable that is no larger in size than an integrable one is integrable.",
        implies(conj(integrable(Y), surely(absolute(X) <= absolute(Y))), integrable(X)),
    ),
    "finite-law": Axiom(
        "Weights that add up to 1 make a law, under which a mean is a weighted sum.",
        implies(
            eq(summation(i, 1, n, absolute(w(i))), 1),
            conj(
                integrable(X, finite_law),
                eq(expect(X, finite_law), summation(i, 1, n, absolute(w(i)) * lam(OMEGA, X)(outcome(i)))),
            ),
        ),
    ),
    "exchangeable": Axiom(
        "Swapping two members of an i.i.d. sample does not change the mean of a function of the sample.",
        implies(
            conj(
                independent_family(i, a, b, Z(i, OMEGA)),
                alike_family(i, a, b, Z(i, OMEGA)),
                between(a, j, b),
                between(a, k, b),
                integrable(F(lam(i, entry))),
            ),
            conj(integrable(F(lam(i, swapped))), eq(expect(F(lam(i, swapped))), expect(F(lam(i, entry))))),
        ),
    ),
}
