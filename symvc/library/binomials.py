"""The binomial theorem, its moments, and sums that count."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import inductively
from symvc.prover.lemmas import instance
from symvc.prover.search import auto
from symvc.terms.build import between, binom, eq, implies, summation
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
