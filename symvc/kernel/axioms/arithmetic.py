"""The elementary functions, factorials and binomials, and finite sums and products."""

from symvc.kernel.axioms.axiom import Axiom
from symvc.terms.build import (
    absolute,
    between,
    binom,
    conj,
    disj,
    eq,
    exp,
    factorial,
    floor,
    implies,
    ite,
    ln,
    ne,
    product,
    sqrt,
    summation,
)
from symvc.terms.term import INT, SEQUENCE, call, num, var, variables

x, y = variables("x y")
a, b, i, k, n = variables("a b i k n", INT)
f = var("f", SEQUENCE)
W, lower_W = call("lambertw", x), call("lambertw_lower", x)

AXIOMS = {
    "abs": Axiom("The absolute value.", eq(absolute(x), ite(x >= 0, x, -x))),
    "max": Axiom("The larger of two numbers.", eq(call("max", x, y), ite(x >= y, x, y))),
    "min": Axiom("The smaller of two numbers.", eq(call("min", x, y), ite(x <= y, x, y))),
    "floor": Axiom("The floor is the integer at or just below.", conj(floor(x) <= x, x < floor(x) + 1)),
    "sqrt": Axiom("The square root.", implies(x >= 0, conj(sqrt(x) >= 0, eq(sqrt(x) ** 2, x)))),
    "exp-add": Axiom("The exponential turns sums into products.", eq(exp(x + y), exp(x) * exp(y))),
    "exp-tangent": Axiom("The exponential lies above its tangent at 0.", 1 + x <= exp(x)),
    "exp-ln": Axiom("The logarithm inverts the exponential.", implies(x > 0, eq(exp(ln(x)), x))),
    "power-real": Axiom("Powers of a positive number.", implies(x > 0, eq(x**y, exp(y * ln(x))))),
    "power-of-zero": Axiom("Positive powers of 0.", implies(y > 0, eq(num(0) ** y, 0))),
    "power-step": Axiom("Integer powers.", implies(disj(n >= 0, ne(x, 0)), eq(x ** (n + 1), x * x**n))),
    "sin-cos": Axiom("Pythagoras' identity.", eq(call("sin", x) ** 2 + call("cos", x) ** 2, 1)),
    "lambert": Axiom("The main branch of Lambert's W.", implies(x >= -exp(-1), conj(W >= -1, eq(W * exp(W), x)))),
    "lambert-lower": Axiom(
        "The lower branch of Lambert's W.",
        implies(conj(x >= -exp(-1), x < 0), conj(lower_W <= -1, eq(lower_W * exp(lower_W), x))),
    ),
    "factorial-step": Axiom("The factorial.", implies(n >= 0, eq(factorial(n + 1), (n + 1) * factorial(n)))),
    "binomial": Axiom(
        "A binomial coefficient is a quotient of factorials.",
        implies(between(0, k, n), eq(binom(n, k) * factorial(k) * factorial(n - k), factorial(n))),
    ),
    "binomial-outside": Axiom(
        "Binomial coefficients vanish outside their range.",
        implies(conj(n >= 0, disj(k < 0, k > n)), eq(binom(n, k), 0)),
    ),
    "sum-empty": Axiom("An empty sum is 0.", implies(b < a, eq(summation(i, a, b, f(i)), 0))),
    "sum-last": Axiom(
        "The last term of a sum can be split off.",
        implies(a <= b, eq(summation(i, a, b, f(i)), summation(i, a, b - 1, f(i)) + f(b))),
    ),
    "product-empty": Axiom("An empty product is 1.", implies(b < a, eq(product(i, a, b, f(i)), 1))),
    "product-last": Axiom(
        "The last factor of a product can be split off.",
        implies(a <= b, eq(product(i, a, b, f(i)), product(i, a, b - 1, f(i)) * f(b))),
    ),
}
