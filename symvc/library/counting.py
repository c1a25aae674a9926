"""Factorials and binomial coefficients."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.terms.build import between, binom, eq, factorial, implies
from symvc.terms.term import INT, variables

k, n = variables("k n", INT)


@proves("factorial-positive")
def factorial_positive() -> Theorem:
    start = rules.ball(eq(factorial(0), 1), 64)
    return inductively(lambda j: factorial(j) > 0, 0, n, lambda j: [instance("factorial-step", n=j), start])


@proves("binomial-positive")
def binomial_positive() -> Theorem:
    signs = [instance("factorial-positive", n=j) for j in (n, k, n - k)]
    return direct(implies(between(0, k, n), binom(n, k) > 0), instance("binomial"), *signs)


@proves("binomial-nonnegative")
def binomial_nonnegative() -> Theorem:
    return linear(implies(n >= 0, binom(n, k) >= 0), instance("binomial-positive"), instance("binomial-outside"))
