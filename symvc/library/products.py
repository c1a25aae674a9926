"""Finite products, from the empty product and the last factor."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.library.sums import a, always, b, c, f, g, i, m, s, termwise, total, unrolled
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.terms.build import between, conj, eq, exp, implies, ln, ne, product
from symvc.terms.term import Operand, Term, lam


def whole(body: Term, lower: Operand = a, upper: Operand = b) -> Term:
    return product(i, lower, upper, body)


def factors(upper: Term, *bodies: Term) -> list[Theorem]:
    return [fact for body in bodies for fact in unrolled(body, a, upper, "product")]


def from_terms(condition: Term, claim: Callable[[Term], Term], facts: Callable[[Term], list[Theorem]]) -> Theorem:
    """What holds of each term implies claim(b). `facts(j)` lead from j to j + 1."""
    each = rules.assume(condition)

    def with_term(j: Term) -> list[Theorem]:
        inside = linear(implies(conj(a - 1 <= j, j < b), between(a, j + 1, b)))
        return [*facts(j), rules.specialise(each, j + 1), inside]

    above = inductively(claim, a - 1, b, with_term)
    return rules.discharge(condition, direct(claim(b), above, *facts(b)))


@proves("product-eq")
def product_eq() -> Theorem:
    return from_terms(
        termwise(eq), lambda j: eq(whole(f(i), a, j), whole(g(i), a, j)), lambda j: factors(j, f(i), g(i))
    )


def _keeps(name: str, holds: Callable[[Term], Term]) -> None:
    def script() -> Theorem:
        return from_terms(
            termwise(lambda x, _: holds(x)), lambda j: holds(whole(f(i), a, j)), lambda j: factors(j, f(i))
        )

    proves(name)(script)


_keeps("product-nonnegative", lambda x: x >= 0)
_keeps("product-positive", lambda x: x > 0)
_keeps("product-nonzero", lambda x: ne(x, 0))


@proves("product-le")
def product_le() -> Theorem:
    condition = termwise(lambda x, y: between(0, x, y))
    both = from_terms(
        condition, lambda j: between(0, whole(f(i), a, j), whole(g(i), a, j)), lambda j: factors(j, f(i), g(i))
    )
    return linear(implies(condition, whole(f(i)) <= whole(g(i))), both)


@proves("product-mul")
def product_mul() -> Theorem:
    return always(
        lambda j: eq(whole(f(i) * g(i), a, j), whole(f(i), a, j) * whole(g(i), a, j)),
        lambda j: factors(j, f(i), g(i), f(i) * g(i)),
        False,
    )


@proves("product-inverse")
def product_inverse() -> Theorem:
    condition = termwise(lambda x, _: ne(x, 0))
    unit = from_terms(
        condition, lambda j: eq(whole(1 / f(i), a, j) * whole(f(i), a, j), 1), lambda j: factors(j, f(i), 1 / f(i))
    )
    return direct(implies(condition, eq(whole(1 / f(i)), 1 / whole(f(i)))), unit)


@proves("product-constant")
def product_constant() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        empty = linear(implies(eq(j, a - 1), eq(c ** (j - a + 1), 1)), direct(eq(c**0, 1)))
        return [*factors(j, c), instance("power-step", x=c, n=j - a + 1), empty]

    return inductively(lambda j: eq(whole(c, a, j), c ** (j - a + 1)), a - 1, b, facts)


@proves("product-exp")
def product_exp() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        added = instance("exp-add", x=total(f(i), a, j), y=f(j + 1))
        return [*factors(j, exp(f(i))), *unrolled(f(i), a, j), added, rules.ball(eq(exp(0), 1), 64)]

    return always(lambda j: eq(whole(exp(f(i)), a, j), exp(total(f(i), a, j))), facts)


@proves("product-logarithms")
def product_logarithms() -> Theorem:
    each = rules.assume(termwise(lambda x, _: x > 0))
    same = implies(between(a, i, b), eq(f(i), exp(ln(f(i)))))
    termwise_equal = rules.generalise(i, linear(same, rules.specialise(each, i), instance("exp-ln", x=f(i))))
    facts = [instance("product-eq", g=lam(i, exp(ln(f(i))))), instance("product-exp", f=lam(i, ln(f(i))))]
    return rules.discharge(each.statement, linear(eq(whole(f(i)), exp(total(ln(f(i))))), termwise_equal, *facts))


@proves("product-split")
def product_split() -> Theorem:
    def claim(j: Term) -> Term:
        return eq(whole(f(i), a, j), whole(f(i), a, m - 1) * whole(f(i), m, j))

    shown = inductively(
        lambda j: implies(a <= m, claim(j)), m - 1, b, lambda j: [*factors(j, f(i)), *unrolled(f(i), m, j, "product")]
    )
    return linear(implies(conj(a <= m, m <= b + 1), claim(b)), shown)


@proves("product-first")
def product_first() -> Theorem:
    claim = implies(a <= b, eq(whole(f(i)), f(a) * whole(f(i), a + 1, b)))
    return direct(claim, instance("product-split", m=a + 1), *factors(a - 1, f(i)))


@proves("product-shift")
def product_shift() -> Theorem:
    return always(
        lambda j: eq(whole(f(i), a, j), whole(f(i + s), a - s, j - s)),
        lambda j: [*factors(j, f(i)), *unrolled(f(i + s), a - s, j - s, "product")],
        False,
    )


@proves("product-reflect")
def product_reflect() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        mirror = {"f": lam(i, f(s - i)), "b": s - a}
        ends = [instance("product-empty", a=s - j, **mirror), instance("product-first", a=s - (j + 1), **mirror)]
        return [*factors(j, f(i)), *ends]

    return always(lambda j: eq(whole(f(i), a, j), whole(f(s - i), s - j, s - a)), facts, False)
