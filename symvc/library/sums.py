"""Finite sums, from the empty sum and the last term."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.terms.build import between, conj, eq, forall, implies, summation
from symvc.terms.term import INT, SEQUENCE, Operand, Term, lam, var, variables

a, b, i, m, s = variables("a b i m s", INT)
c = var("c")
f, g = variables("f g", SEQUENCE)


def total(body: Term, lower: Operand = a, upper: Operand = b) -> Term:
    return summation(i, lower, upper, body)


def unrolled(body: Term, lower: Operand, upper: Term) -> list[Theorem]:
    """What the axioms say of the sum up to `upper`, and of the next."""
    ends = [("sum-empty", upper), ("sum-last", upper + 1)]
    return [instance(name, f=lam(i, body), a=lower, b=end) for name, end in ends]


def _always(claim: Callable[[Term], Term], facts: Callable[[Term], list[Theorem]], is_linear: bool = True) -> Theorem:
    """claim(b) for every b: by induction from the empty range, and directly below it."""
    above = inductively(claim, a - 1, b, facts, is_linear)
    return (linear if is_linear else direct)(claim(b), above, *facts(b))


def _termwise(relation: Callable[[Term, Term], Term]) -> Term:
    return forall(i, implies(between(a, i, b), relation(f(i), g(i))))


def _compared(relation: Callable[[Term, Term], Term]) -> Theorem:
    each = rules.assume(_termwise(relation))
    shown = _always(
        lambda j: relation(total(f(i), a, j), total(g(i), a, j)),
        lambda j: [*unrolled(f(i), a, j), *unrolled(g(i), a, j), rules.specialise(each, j + 1)],
    )
    return rules.discharge(each.statement, shown)


@proves("sum-le")
def sum_le() -> Theorem:
    return _compared(lambda p, q: p <= q)


@proves("sum-eq")
def sum_eq() -> Theorem:
    return _compared(eq)


@proves("sum-lt")
def sum_lt() -> Theorem:
    each = rules.assume(_termwise(lambda p, q: p < q))
    weak = rules.generalise(i, linear(implies(between(a, i, b - 1), f(i) <= g(i)), rules.specialise(each, i)))
    facts = [instance("sum-le", b=b - 1), instance("sum-last"), instance("sum-last", f=g), rules.specialise(each, b)]
    shown = linear(total(f(i)) < total(g(i)), weak, rules.assume(a <= b), *facts)
    return rules.discharge(conj(a <= b, each.statement), shown)


@proves("sum-add")
def sum_add() -> Theorem:
    return _always(
        lambda j: eq(total(f(i) + g(i), a, j), total(f(i), a, j) + total(g(i), a, j)),
        lambda j: [fact for body in (f(i), g(i), f(i) + g(i)) for fact in unrolled(body, a, j)],
    )


@proves("sum-scale")
def sum_scale() -> Theorem:
    return _always(
        lambda j: eq(total(c * f(i), a, j), c * total(f(i), a, j)),
        lambda j: [*unrolled(f(i), a, j), *unrolled(c * f(i), a, j)],
        False,
    )


@proves("sum-constant")
def sum_constant() -> Theorem:
    return inductively(lambda j: eq(total(c, a, j), (j - a + 1) * c), a - 1, b, lambda j: unrolled(c, a, j))


@proves("sum-split")
def sum_split() -> Theorem:
    shown = inductively(
        lambda j: implies(a <= m, eq(total(f(i), a, j), total(f(i), a, m - 1) + total(f(i), m, j))),
        m - 1,
        b,
        lambda j: [*unrolled(f(i), a, j), *unrolled(f(i), m, j)],
        True,
    )
    return linear(implies(conj(a <= m, m <= b + 1), eq(total(f(i)), total(f(i), a, m - 1) + total(f(i), m, b))), shown)


@proves("sum-first")
def sum_first() -> Theorem:
    claim = implies(a <= b, eq(total(f(i)), f(a) + total(f(i), a + 1, b)))
    return linear(claim, instance("sum-split", m=a + 1), *unrolled(f(i), a, a - 1))


@proves("sum-shift")
def sum_shift() -> Theorem:
    return _always(
        lambda j: eq(total(f(i), a, j), total(f(i + s), a - s, j - s)),
        lambda j: [*unrolled(f(i), a, j), *unrolled(f(i + s), a - s, j - s)],
    )


@proves("sum-reflect")
def sum_reflect() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        mirror = {"f": lam(i, f(s - i)), "b": s - a}
        ends = [instance("sum-empty", a=s - j, **mirror), instance("sum-first", a=s - (j + 1), **mirror)]
        return [*unrolled(f(i), a, j), *ends]

    return _always(lambda j: eq(total(f(i), a, j), total(f(s - i), s - j, s - a)), facts)
