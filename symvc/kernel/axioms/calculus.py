"""Derivatives, limits, integrals and series.

The integral is the gauge integral, which takes in Riemann's, Lebesgue's and those that are improper at an end.
Between the integers, the factorial is Euler's.
"""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import PI, between, conj, disj, eq, exists, exp, factorial, floor, forall, implies, ln, ne, sqrt
from symvc.terms.build import summation as total
from symvc.terms.convergence import converges, diverges, eventually, integrable, integral, limit, tends
from symvc.terms.term import BOOL, FUNCTION, INT, REAL, SEQUENCE, Operand, Term, call, lam, var, variables

a, b, c, d, m, p, t, x = variables("a b c d m p t x")
k, n = variables("k n", INT)
f, g, u, v = variables("f g u v", FUNCTION)
s, P = var("s", SEQUENCE), var("P", (REAL, BOOL))
F, G = lam(x, f(x)), lam(x, g(x))
inside = conj(a < x, x < b)


def _area(body: Term, value: Term, lower: Term = a, upper: Term = b) -> Term:
    return conj(integrable(x, lower, upper, body), eq(integral(x, lower, upper, body), value))


def _partial(start: Operand, body: Term) -> Term:
    return total(k, start, floor(t), body)


def _power_test(term: Term, place: Term, partial: Term, *needs: Term) -> Term:
    return conj(
        implies(conj(*needs, tends(t, term * place**p, c), p > 1), converges(t, partial)),
        implies(conj(*needs, eventually(t, term * place > c), c > 0), diverges(t, partial)),
    )


_DERIVATIVES = {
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
_LIMITS = {
    "eventually": Axiom(
        "What holds eventually holds from some point on.",
        eq(eventually(t, P(t)), exists(m, forall(t, implies(t >= m, P(t))))),
    ),
    "tends": Axiom(
        "A function tends to a number when it is eventually within any distance of it.",
        eq(tends(t, f(t), a), forall(d, implies(d > 0, eventually(t, conj(f(t) - a < d, a - f(t) < d))))),
    ),
    "limit": Axiom("The limit is what a function tends to.", implies(tends(t, f(t), a), eq(limit(t, f(t)), a))),
    "limit-at": Axiom(
        "A two-sided limit is the limit from the right.", eq(call("limit_at", F, a), limit(t, f(a + 1 / t)))
    ),
    "limit-continuous": Axiom(
        "A continuous function preserves limits.",
        implies(conj(tends(t, f(t), a), call("continuous", G, a)), tends(t, g(f(t)), g(a))),
    ),
    "lhopital": Axiom(
        "L'Hopital's rule.",
        implies(
            conj(
                tends(t, f(t), 0),
                tends(t, g(t), 0),
                eventually(t, conj(call("slope", F, t, u(t)), call("slope", G, t, v(t)), ne(v(t), 0))),
                tends(t, u(t) / v(t), a),
            ),
            tends(t, f(t) / g(t), a),
        ),
    ),
    "power-test-series": Axiom(
        "A series converges if its terms fall like a power below 1/k, and diverges if they stay above c/k.",
        _power_test(s(floor(t)), floor(t), _partial(n, s(k))),
    ),
    "power-test-integral": Axiom(
        "The same holds of an integral over a ray.",
        conj(
            _power_test(f(t), t, integral(x, a, t, f(x)), eventually(t, integrable(x, a, t, f(x)))),
            _power_test(f(-t), t, integral(x, -t, a, f(x)), eventually(t, integrable(x, -t, a, f(x)))),
        ),
    ),
}
_INTEGRALS = {
    "fundamental": Axiom(
        "The fundamental theorem of calculus.",
        implies(
            conj(
                disj(a < b, conj(eq(a, b), eq(c, d))),
                forall(x, implies(inside, call("slope", G, x, f(x)))),
                tends(t, g(a + 1 / t), c),
                tends(t, g(b + -1 / t), d),
            ),
            _area(f(x), d - c),
        ),
    ),
    "integrable": Axiom(
        "A continuous function has an integral.",
        implies(
            conj(a <= b, forall(x, implies(between(a, x, b), call("continuous", F, x)))), integrable(x, a, b, f(x))
        ),
    ),
    "integral-reverse": Axiom(
        "Swapping the ends of an integral changes its sign.",
        implies(integrable(x, b, a, f(x)), _area(f(x), -integral(x, b, a, f(x)))),
    ),
    "integral-split": Axiom(
        "Integrals over adjacent intervals add up.",
        implies(
            conj(integrable(x, a, m, f(x)), integrable(x, m, b, f(x))),
            _area(f(x), integral(x, a, m, f(x)) + integral(x, m, b, f(x))),
        ),
    ),
    "integral-linear": Axiom(
        "The integral is linear.",
        implies(
            conj(integrable(x, a, b, f(x)), integrable(x, a, b, g(x))),
            _area(c * f(x) + g(x), c * integral(x, a, b, f(x)) + integral(x, a, b, g(x))),
        ),
    ),
    "integral-nonnegative": Axiom(
        "The integral of a function that is not negative is not negative.",
        implies(
            conj(a <= b, integrable(x, a, b, f(x)), forall(x, implies(inside, f(x) >= 0))),
            integral(x, a, b, f(x)) >= 0,
        ),
    ),
    "integral-positive": Axiom(
        "The integral of a positive function is positive.",
        implies(
            conj(a < b, integrable(x, a, b, f(x)), forall(x, implies(inside, f(x) > 0))), integral(x, a, b, f(x)) > 0
        ),
    ),
}
_VALUES = {
    "erf-limit": Axiom("The Gaussian integral.", tends(t, call("erf", t), 1)),
    "arctan-limit": Axiom("The arctangent tends to a right angle.", tends(t, call("arctan", t), PI / 2)),
    "quarter-turn": Axiom(
        "A quarter turn takes the sine to the cosine.",
        conj(eq(call("sin", x + PI / 2), call("cos", x)), eq(call("cos", x + PI / 2), -call("sin", x))),
    ),
    "stirling": Axiom("Stirling's formula.", tends(t, factorial(t) / exp(t * ln(t) - t + ln(t) / 2), sqrt(2 * PI))),
    "series-exp": Axiom("The exponential series.", tends(t, _partial(0, x**k / factorial(k)), exp(x))),
    "series-ln": Axiom(
        "The logarithmic series.", implies(conj(x >= -1, x < 1), tends(t, _partial(1, x**k / k), -ln(1 - x)))
    ),
    "series-basel": Axiom("Euler's sum of the inverse squares.", tends(t, _partial(1, k**-2), PI**2 / 6)),
}
AXIOMS = _DERIVATIVES | _LIMITS | _INTEGRALS | _VALUES
