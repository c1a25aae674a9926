"""The binomial theorem, its moments, and sums that count."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.prover.search import auto
from symvc.terms.build import between, binom, conj, eq, factorial, implies, ln, summation
from symvc.terms.term import INT, Term, lam, variables

x, y = variables("x y")
a, b, i, k, n = variables("a b i k n", INT)


def _term(top: Term) -> Term:
    return binom(top, i) * x**i * y ** (top - i)


@proves("binomial-theorem")
def binomial_theorem() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        """By Pascal's rule, row j + 1 less x + y times row j telescopes."""
        rest, carried = _term(j + 1) - (x + y) * _term(j), lam(i, -(binom(j, i - 1) * x**i * y ** (j + 1 - i)))
        each = auto(implies(between(0, i, j), eq(rest, carried(i + 1) - carried(i))))
        telescoped = instance("sum-telescope", f=lam(i, rest), g=carried, a=0, b=j)
        row = lam(i, _term(j + 1))
        return [
            rules.apply(telescoped, [rules.assume(j + 1 >= 0), rules.generalise(i, each)]),
            instance("sum-remainder", f=row, g=lam(i, _term(j)), c=x + y, a=0, b=j),
            instance("sum-last", f=row, a=0, b=j + 1),
            auto(implies(j >= 0, eq(carried(j + 1) - carried(0) + row(j + 1), 0))),
            instance("power-step", x=x + y, n=j),
        ]

    def claim(j: Term) -> Term:
        return eq(summation(i, 0, j, _term(j)), (x + y) ** j)

    def step(j: Term) -> list[Theorem]:
        if not j.free:
            return [auto(claim(j))]
        telescoped, *others = facts(j)
        return [rules.discharge(j + 1 >= 0, telescoped), *others]

    return inductively(claim, 0, n, step)


@proves("binomial-moment")
def binomial_moment() -> Theorem:
    """To choose i things and then k of these is to choose the k first."""
    body, scale = lam(i, binom(i, k) * _term(n)), binom(n, k) * x**k
    claim = eq(summation(i, 0, n, body(i)), scale * (x + y) ** (n - k))
    shifted = instance("sum-shift", f=body, a=k, b=n, s=k)
    same = auto(implies(between(0, i, n - k), eq(body(i + k), scale * _term(n - k))), rules.assume(k >= 0))
    facts = [
        instance("sum-split", f=body, a=0, b=n, m=k),
        auto(eq(summation(i, 0, k - 1, body(i)), 0), rules.assume(k >= 0)),
        shifted,
        instance("sum-eq", f=lam(i, body(i + k)), g=lam(i, scale * _term(n - k)), a=0, b=n - k),
        rules.generalise(i, same),
        instance("sum-scale", c=scale, f=lam(i, _term(n - k)), a=0, b=n - k),
        instance("binomial-theorem", n=n - k),
        auto(implies(conj(n >= 0, k > n), claim)),
    ]
    return rules.discharge(conj(n >= 0, k >= 0), linear(claim, rules.assume(n >= 0), rules.assume(k >= 0), *facts))


@proves("sum-logarithms")
def sum_logarithms() -> Theorem:
    step = eq(ln(i), ln(factorial(i + 1 - 1)) - ln(factorial(i - 1)))
    product = auto(implies(i >= 1, eq(ln(i), ln(i * factorial(i - 1)) - ln(factorial(i - 1)))))
    facts = [product, instance("factorial-step", n=i - 1), rules.assume(a >= 1)]
    each = linear(implies(between(a, i, b), step), *facts)
    rule = instance("sum-telescope", f=lam(i, ln(i)), g=lam(i, ln(factorial(i - 1))))
    value = eq(summation(i, a, b, ln(i)), ln(factorial(b)) - ln(factorial(a - 1)))
    conditions = conj(a >= 1, a <= b + 1)
    return rules.discharge(conditions, linear(value, rule, rules.generalise(i, each), rules.assume(a <= b + 1)))
