"""Factorials and binomial coefficients."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import by_cases, linear
from symvc.terms.build import between, binom, conj, eq, factorial, implies, negation
from symvc.terms.term import INT, Operand, Term, lift, num, variables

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


def _identity(claim: Term, inside: Term, binomials: list[tuple[Operand, Operand]], steps: list[Term]) -> Theorem:
    """Where `inside` holds, by factorials; elsewhere each binomial vanishes or has the factor 0."""
    pairs = [(lift(top), lift(bottom)) for top, bottom in binomials]
    facts = [instance("binomial", n=top, k=bottom) for top, bottom in pairs]
    facts += [instance("factorial-step", n=j) for j in steps]
    facts += [instance("factorial-positive", n=j) for j in (k, n - k)]
    within = direct(claim, rules.assume(n >= 0), rules.assume(inside), *facts)
    gaps = linear(conj(*[implies(k > j, k >= j + 1) for j in (num(-1), num(-2), n - 1, n)], implies(k < 0, k <= -1)))
    outside = [instance("binomial-outside", n=top, k=bottom) for top, bottom in pairs]
    beyond = direct(claim, rules.assume(n >= 0), rules.assume(negation(inside)), gaps, *outside)
    return rules.discharge(n >= 0, by_cases(inside, within, beyond))


@proves("binomial-symmetric")
def binomial_symmetric() -> Theorem:
    return _identity(eq(binom(n, k), binom(n, n - k)), between(0, k, n), [(n, k), (n, n - k)], [])


@proves("binomial-raise-top")
def binomial_raise_top() -> Theorem:
    claim = eq(binom(n, k), (n + 1 - k) / (n + 1) * binom(n + 1, k))
    return _identity(claim, between(0, k, n), [(n, k), (n + 1, k)], [n, n - k])


@proves("binomial-raise-both")
def binomial_raise_both() -> Theorem:
    claim = eq(binom(n, k), (k + 1) / (n + 1) * binom(n + 1, k + 1))
    return _identity(claim, between(0, k, n), [(n, k), (n + 1, k + 1)], [n, k])


@proves("binomial-lower-bottom")
def binomial_lower_bottom() -> Theorem:
    claim = implies(conj(n >= 0, k >= 1), eq(binom(n, k), (n + 1 - k) / k * binom(n, k - 1)))
    return direct(claim, instance("binomial-raise-top"), instance("binomial-raise-both", k=k - 1))


@proves("binomial-zero")
def binomial_zero() -> Theorem:
    facts = [instance("binomial", k=0), instance("factorial-positive"), rules.ball(eq(factorial(0), 1), 64)]
    return direct(implies(n >= 0, eq(binom(n, 0), 1)), *facts)


@proves("binomial-quotient")
def binomial_quotient() -> Theorem:
    claim = implies(between(0, k, n), eq(binom(n, k), factorial(n) / (factorial(k) * factorial(n - k))))
    return direct(claim, instance("binomial"), *[instance("factorial-positive", n=j) for j in (k, n - k)])


@proves("binomial-pascal")
def binomial_pascal() -> Theorem:
    claim = implies(n >= 0, eq(binom(n + 1, k), binom(n, k) + binom(n, k - 1)))
    return direct(claim, instance("binomial-raise-top"), instance("binomial-raise-both", k=k - 1))


@proves("binomial-diagonal")
def binomial_diagonal() -> Theorem:
    return linear(implies(n >= 0, eq(binom(n, n), 1)), instance("binomial-symmetric", k=n), instance("binomial-zero"))
