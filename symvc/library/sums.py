"""Finite sums, from the empty sum and the last term."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear, put
from symvc.terms.build import TRUE, ZERO, between, conj, eq, forall, implies, summation
from symvc.terms.term import INT, SEQUENCE, Operand, Term, add, lam, var, variables

a, b, i, k, m, p, q, s = variables("a b i k m p q s", INT)
c = var("c")
f, g, h = variables("f g h", SEQUENCE)
F = var("F", (INT, SEQUENCE))


def total(body: Term, lower: Operand = a, upper: Operand = b) -> Term:
    return summation(i, lower, upper, body)


def unrolled(body: Term, lower: Operand, upper: Term, op: str = "sum") -> list[Theorem]:
    """What the axioms say of the sum, or the product, up to `upper`, and of the next."""
    ends = [(f"{op}-empty", upper), (f"{op}-last", upper + 1)]
    return [instance(name, f=lam(i, body), a=lower, b=end) for name, end in ends]


def always(claim: Callable[[Term], Term], facts: Callable[[Term], list[Theorem]], is_linear: bool = True) -> Theorem:
    """claim(b) for every b: by induction from the empty range, and directly below it."""
    above = inductively(claim, a - 1, b, facts, is_linear)
    return (linear if is_linear else direct)(claim(b), above, *facts(b))


def termwise(relation: Callable[[Term, Term], Term]) -> Term:
    return forall(i, implies(between(a, i, b), relation(f(i), g(i))))


def _compared(relation: Callable[[Term, Term], Term]) -> Theorem:
    each = rules.assume(termwise(relation))
    shown = always(
        lambda j: relation(total(f(i), a, j), total(g(i), a, j)),
        lambda j: [*unrolled(f(i), a, j), *unrolled(g(i), a, j), rules.specialise(each, j + 1)],
    )
    return rules.discharge(each.statement, shown)


@proves("sum-le")
def sum_le() -> Theorem:
    return _compared(lambda x, y: x <= y)


@proves("sum-eq")
def sum_eq() -> Theorem:
    return _compared(eq)


@proves("sum-lt")
def sum_lt() -> Theorem:
    each = rules.assume(termwise(lambda x, y: x < y))
    weak = rules.generalise(i, linear(implies(between(a, i, b - 1), f(i) <= g(i)), rules.specialise(each, i)))
    facts = [instance("sum-le", b=b - 1), instance("sum-last"), instance("sum-last", f=g), rules.specialise(each, b)]
    shown = linear(total(f(i)) < total(g(i)), weak, rules.assume(a <= b), *facts)
    return rules.discharge(conj(a <= b, each.statement), shown)


@proves("sum-add")
def sum_add() -> Theorem:
    return always(
        lambda j: eq(total(f(i) + g(i), a, j), total(f(i), a, j) + total(g(i), a, j)),
        lambda j: [fact for body in (f(i), g(i), f(i) + g(i)) for fact in unrolled(body, a, j)],
    )


@proves("sum-scale")
def sum_scale() -> Theorem:
    return always(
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
    return always(
        lambda j: eq(total(f(i), a, j), total(f(i + s), a - s, j - s)),
        lambda j: [*unrolled(f(i), a, j), *unrolled(f(i + s), a - s, j - s)],
    )


@proves("sum-reflect")
def sum_reflect() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        mirror = {"f": lam(i, f(s - i)), "b": s - a}
        ends = [instance("sum-empty", a=s - j, **mirror), instance("sum-first", a=s - (j + 1), **mirror)]
        return [*unrolled(f(i), a, j), *ends]

    return always(lambda j: eq(total(f(i), a, j), total(f(s - i), s - j, s - a)), facts)


@proves("sum-telescope")
def sum_telescope() -> Theorem:
    each = rules.assume(forall(i, implies(between(a, i, b), eq(f(i), g(i + 1) - g(i)))))
    shown = inductively(
        lambda j: eq(total(f(i), a, j), g(j + 1) - g(a)),
        a - 1,
        b,
        lambda j: [*unrolled(f(i), a, j), rules.specialise(each, j + 1)],
        True,
    )
    ends = linear(shown.statement.args[1], shown, rules.assume(a <= b + 1))
    return rules.discharge(conj(a <= b + 1, each.statement), ends)


@proves("sum-remainder")
def sum_remainder() -> Theorem:
    rest = f(i) - c * g(i)
    return always(
        lambda j: eq(total(f(i), a, j), c * total(g(i), a, j) + total(rest, a, j)),
        lambda j: [fact for body in (f(i), g(i), rest) for fact in unrolled(body, a, j)],
        False,
    )


@proves("sum-zero")
def sum_zero() -> Theorem:
    return always(lambda j: eq(total(ZERO, a, j), 0), lambda j: unrolled(ZERO, a, j))


@proves("sum-nonnegative")
def sum_nonnegative() -> Theorem:
    claim = implies(termwise(lambda x, _: x >= 0), total(f(i)) >= 0)
    return linear(claim, instance("sum-le", f=lam(i, ZERO), g=f), instance("sum-zero"))


@proves("sum-above-term")
def sum_above_term() -> Theorem:
    each = rules.assume(termwise(lambda x, _: x >= 0))
    shown = always(
        lambda j: conj(total(f(i), a, j) >= 0, implies(between(a, k, j), f(k) <= total(f(i), a, j))),
        lambda j: [*unrolled(f(i), a, j), rules.specialise(each, j + 1)],
    )
    conditions = conj(a <= k, k <= b, each.statement)
    return rules.discharge(conditions, linear(f(k) <= total(f(i)), shown, *map(rules.assume, conditions.args)))


@proves("sum-exchange")
def sum_exchange() -> Theorem:
    def columns(j: Term) -> Term:
        return summation(k, p, q, total(F(i, k), a, j))

    def facts(j: Term) -> list[Theorem]:
        found = unrolled(summation(k, p, q, F(i, k)), a, j)
        for fact in unrolled(F(i, k), a, j):
            found.append(_summed(fact, p, q))
        added = instance("sum-add", f=lam(k, total(F(i, k), a, j + 1 - 1)), g=lam(k, F(j + 1, k)), a=p, b=q)
        same = _summed(linear(implies(TRUE, eq(total(F(i, k), a, j + 1 - 1), total(F(i, k), a, j)))), p, q)
        return [*found, added, same, instance("sum-zero", a=p, b=q)]

    return always(lambda j: eq(total(summation(k, p, q, F(i, k)), a, j), columns(j)), facts)


def _summed(equation: Theorem, lower: Term, upper: Term) -> Theorem:
    """Sum a conditional equation over k."""
    condition, (x, y) = equation.statement.args[0], equation.statement.args[1].args
    inside = linear(implies(between(lower, k, upper), eq(x, y)), equation, rules.assume(condition))
    rule = instance("sum-eq", f=lam(k, x), g=lam(k, y), a=lower, b=upper)
    return rules.discharge(condition, rules.apply(rule, [rules.generalise(k, inside)]))


@proves("sum-exchange-triangle")
def sum_exchange_triangle() -> Theorem:
    """Over the pairs with a <= k + s <= i <= b, by rows and by columns."""

    def column(j: Term) -> Term:
        return total(F(i, k), k + s, j)

    def facts(j: Term) -> list[Theorem]:
        start, end = a - s, j + 1 - s
        last = linear(
            implies(between(start, k, end), eq(column(j + 1), column(j) + F(j + 1, k))), *unrolled(F(i, k), k + s, j)
        )
        pieces = {"f": lam(k, column(j)), "g": lam(k, F(j + 1, k)), "a": start, "b": end}
        grown = instance("sum-eq", f=lam(k, column(j + 1)), g=lam(k, column(j) + F(j + 1, k)), a=start, b=end)
        return [
            *unrolled(summation(k, start, i - s, F(i, k)), a, j),
            rules.apply(grown, [rules.generalise(k, last)]),
            instance("sum-add", **pieces),
            instance("sum-last", f=pieces["f"], a=start, b=end),
            instance("sum-empty", f=pieces["f"], a=start, b=j - s),
            instance("sum-empty", f=lam(i, F(i, end)), a=end + s, b=j),
        ]

    return always(
        lambda j: eq(total(summation(k, a - s, i - s, F(i, k)), a, j), summation(k, a - s, j - s, column(j))), facts
    )


@proves("sum-range")
def sum_range() -> Theorem:
    """Each sum is a difference of two that start at a common m below all the limits."""
    ranges = [(a, b), (p, q), (a, p - 1), (p, a - 1), (q + 1, b), (b + 1, q)]
    sums = [total(f(i), *limits) for limits in ranges]
    facts = [instance("sum-split", a=m, m=lower, b=upper) for lower, upper in ranges]
    facts += [instance("sum-empty", a=lower, b=upper) for lower, upper in ranges]
    claim = implies(conj(a <= b + 1, p <= q + 1), eq(sums[0], add(sums[1], sums[2], -sums[3], sums[4], -sums[5])))
    general = linear(implies(conj(m <= a, m <= p), claim), *facts)
    return linear(claim, put(general, m=a), put(general, m=p))
