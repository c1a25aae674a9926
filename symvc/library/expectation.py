"""Means and integrability, from linearity and monotonicity."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.quantifiers import fact
from symvc.library.registry import proves
from symvc.library.scripting import direct
from symvc.library.sums import always, total, unrolled
from symvc.prover.lemmas import instance
from symvc.prover.logic import assume_all, linear
from symvc.terms.build import ZERO, absolute, between, conj, eq, exp, forall, implies, ite, ne
from symvc.terms.probability import EVENT, OMEGA, RANDOM, SAMPLE, chance, expect, indicator, integrable
from symvc.terms.term import INT, OUTCOME, SEQUENCE, Operand, Term, call, lam, subterms, var, variables

a, b, i, j, k = variables("a b i j k", INT)
c, d, x, y = variables("c d x y")
f, g = variables("f g", SEQUENCE)
X, Y = (variable(OMEGA) for variable in variables("X Y", RANDOM))
A = var("A", EVENT)(OMEGA)
Z = var("Z", SAMPLE)


def about(name: str, /, **values: Operand) -> Theorem:
    """An instance of a lemma, where X, Y and A are given as terms in the outcome, and Z in i and the outcome."""
    functions = {key: lam(OMEGA, value) for key, value in values.items() if key in ("X", "Y", "A", "Z")}
    return instance(name, **values | functions | {key: lam(i, functions[key]) for key in functions.keys() & {"Z"}})


def everywhere(statement: Term) -> Term:
    return forall(OMEGA, statement)


def each(theorem: Theorem) -> Theorem:
    return rules.generalise(OMEGA, theorem)


def here(statement: Term) -> Theorem:
    """`statement`, assuming it at every outcome."""
    return rules.specialise(rules.assume(everywhere(statement)), OMEGA)


def sizes(goal: Term, *facts: Theorem, close: Callable[..., Theorem] = linear) -> Theorem:
    """By arithmetic and the definition of each absolute value."""
    whole = conj(goal, *[known.statement for known in facts])
    parts = [part for part in subterms(whole) if part.op == "abs" and not part.loose]
    return close(goal, *facts, *[instance("abs", x=part.args[0]) for part in parts])


def follows(claim: Term, *facts: Theorem, close: Callable[..., Theorem] = linear) -> Theorem:
    """An implication whose conditions `facts` may assume."""
    condition, conclusion = claim.args
    return rules.discharge(condition, close(conclusion, *facts, *assume_all(condition)))


def same(left: Term, right: Term, *facts: Theorem, close: Callable[..., Theorem] = linear) -> Theorem:
    """Two terms that are equal at every outcome have the same mean, or both have none."""
    equal = each(close(eq(left, right), *facts))
    return rules.apply(about("random-equal", X=left, Y=right), [equal])


def in_range(statement: Term, lower: Operand = a, upper: Operand = b) -> Term:
    return forall(i, implies(between(lower, i, upper), statement))


def for_range(theorem: Theorem, lower: Operand = a, upper: Operand = b) -> Theorem:
    return rules.generalise(i, rules.discharge(between(lower, i, upper), theorem))


def at_index(statement: Term, lower: Operand = a, upper: Operand = b) -> Theorem:
    """`statement`, assuming it throughout the range, and that i is in the range."""
    general = rules.specialise(rules.assume(in_range(statement, lower, upper)), i)
    return rules.apply(general, assume_all(between(lower, i, upper)))


def _size(name: str, claim: Term, facts: Callable[[], list[Theorem]] = list) -> None:
    proves(name)(lambda: sizes(claim, *facts(), close=direct))


_both = conj(absolute(x) <= c, absolute(y) <= d)
_size("size-add", implies(_both, absolute(x + y) <= c + d))
_size("size-mul", implies(_both, absolute(x * y) <= c * d))
_size("size-above", implies(absolute(x) <= c, x <= c))
_size("size-indicator", absolute(indicator(var("p", "bool"))) <= 1)
_size("size-abs", implies(absolute(x) <= c, absolute(absolute(x)) <= c))
_size("size-ite", implies(_both, absolute(ite(var("p", "bool"), x, y)) <= c + d))
_size("size-max", implies(_both, absolute(call("max", x, y)) <= c + d), lambda: [instance("max")])
_size("size-min", implies(_both, absolute(call("min", x, y)) <= c + d), lambda: [instance("min")])
_size("size-sin", absolute(call("sin", x)) <= 1, lambda: [instance("sin-cos")])
_size("size-cos", absolute(call("cos", x)) <= 1, lambda: [instance("sin-cos")])
_size("size-inverse", implies(conj(c > 0, c <= x), absolute(x**-1) <= c**-1))
_size(
    "size-sqrt",
    implies(conj(x >= 0, absolute(x) <= c), absolute(call("sqrt", x)) <= 1 + c),
    lambda: [instance("sqrt")],
)
_size(
    "size-exp",
    implies(x <= c, absolute(exp(x)) <= exp(c)),
    lambda: [instance("exp-positive"), instance("exp-order", y=c)],
)
_size(
    "size-ln",
    implies(conj(c > 0, c <= x, absolute(x) <= d), absolute(call("ln", x)) <= absolute(call("ln", c)) + d),
    lambda: [instance("ln-order", x=c, y=x), instance("ln-tangent")],
)


@proves("size-power")
def size_power() -> Theorem:
    facts = [instance("power-monotone", y=c, z=y), instance("power-nonnegative")]
    return sizes(implies(conj(x >= 0, y >= 0, absolute(x) <= c), absolute(x**y) <= c**y), *facts)


def _size_of_fold(op: str) -> Theorem:
    condition = in_range(absolute(f(i)) <= g(i))

    def claim(end: Term) -> Term:
        return absolute(call(op, lam(i, f(i)), a, end)) <= call(op, lam(i, g(i)), a, end)

    def facts(m: Term) -> list[Theorem]:
        so_far = {"x": claim(m).args[0].args[0], "c": claim(m).args[1], "y": f(m + 1), "d": g(m + 1)}
        step = instance("size-add" if op == "sum" else "size-mul", **so_far)
        ends = [*unrolled(f(i), a, m, op), *unrolled(g(i), a, m, op)]
        return [*ends, step, instance("abs", x=so_far["x"]), rules.specialise(rules.assume(condition), m + 1)]

    return rules.discharge(condition, always(claim, facts))


proves("size-sum")(lambda: _size_of_fold("sum"))
proves("size-product")(lambda: _size_of_fold("product"))


@proves("random-equal")
def random_equal() -> Theorem:
    """Equal variables have the same mean, or both have none."""
    equal = rules.apply(fact("extensionality", f=lam(OMEGA, X), g=lam(OMEGA, Y)), [rules.assume(everywhere(eq(X, Y)))])
    return follows(
        implies(everywhere(eq(X, Y)), conj(eq(expect(X), expect(Y)), eq(integrable(X), integrable(Y)))), equal
    )


@proves("integrable-below")
def integrable_below() -> Theorem:
    smaller = each(sizes(absolute(X) <= absolute(Y), here(absolute(X) <= Y)))
    claim = implies(conj(integrable(Y), everywhere(absolute(X) <= Y)), integrable(X))
    return follows(claim, smaller, instance("integrable-dominated"))


@proves("integrable-bounded")
def integrable_bounded() -> Theorem:
    claim = implies(everywhere(absolute(X) <= c), integrable(X))
    return linear(claim, about("integrable-below", Y=c), instance("expect-constant"))


@proves("integrable-abs")
def integrable_abs() -> Theorem:
    facts = []
    for small, large in ((X, absolute(X)), (absolute(X), X)):
        facts += [about("integrable-dominated", X=small, Y=large), each(sizes(absolute(small) <= absolute(large)))]
    return linear(eq(integrable(X), integrable(absolute(X))), *facts)


@proves("integrable-times-bounded")
def integrable_times_bounded() -> Theorem:
    smaller = each(sizes(absolute(X * Y) <= absolute(c * Y), here(absolute(X) <= c), close=direct))
    facts = [about("integrable-dominated", X=X * Y, Y=c * Y), about("expect-scale", X=Y)]
    return follows(implies(conj(everywhere(absolute(X) <= c), integrable(Y)), integrable(X * Y)), smaller, *facts)


@proves("integrable-part")
def integrable_part() -> Theorem:
    whole, nonzero = c * X + Y, rules.assume(ne(c, 0))
    gap = whole + -1 * Y
    facts = [about("expect-scale", c=-1, X=Y), about("expect-add", X=whole, Y=-1 * Y)]
    facts += [about("expect-scale", c=1 / c, X=gap), same(1 / c * gap, X, nonzero, close=direct)]
    return follows(implies(conj(integrable(whole), integrable(Y), ne(c, 0)), integrable(X)), *facts)


@proves("expect-nonnegative")
def expect_nonnegative() -> Theorem:
    facts = [about("expect-monotone", X=0, Y=X), instance("expect-constant", c=0)]
    return linear(implies(conj(integrable(X), everywhere(X >= 0)), expect(X) >= 0), *facts)


@proves("expect-zero")
def expect_zero() -> Theorem:
    facts = [same(X, ZERO, here(eq(X, 0))), instance("expect-constant", c=0)]
    return follows(implies(conj(integrable(X), everywhere(eq(X, 0))), eq(expect(X), 0)), *facts)


@proves("expect-combine")
def expect_combine() -> Theorem:
    """One more term of a linear combination."""
    both = conj(integrable(c * X + Y), eq(expect(c * X + Y), c * expect(X) + d))
    facts = [instance("expect-scale"), about("expect-add", X=c * X)]
    return linear(implies(conj(integrable(X), conj(integrable(Y), eq(expect(Y), d))), both), *facts)


@proves("size-expect")
def size_expect() -> Theorem:
    bounded = here(absolute(X) <= c)
    facts = [instance("integrable-bounded"), instance("expect-constant"), instance("expect-constant", c=-c)]
    facts += [about("expect-monotone", Y=c), about("expect-monotone", X=-c, Y=X)]
    facts += [each(sizes(c >= X, bounded)), each(sizes(-c <= X, bounded))]
    return follows(implies(everywhere(absolute(X) <= c), absolute(expect(X)) <= c), *facts, close=sizes)


@proves("chance-range")
def chance_range() -> Theorem:
    one = indicator(A)
    facts = [each(sizes(absolute(one) <= 1)), each(linear(one >= 0)), about("expect-nonnegative", X=one)]
    facts += [about("integrable-bounded", X=one, c=1), about("size-expect", X=one, c=1)]
    return sizes(conj(integrable(one), chance(A) >= 0, chance(A) <= 1), *facts)


@proves("expect-sum")
def expect_sum() -> Theorem:
    condition = in_range(integrable(Z(i, OMEGA)))

    def up_to(end: Term) -> Term:
        return total(Z(i, OMEGA), a, end)

    def claim(end: Term) -> Term:
        return conj(integrable(up_to(end)), eq(expect(up_to(end)), total(expect(Z(i, OMEGA)), a, end)))

    def facts(m: Term) -> list[Theorem]:
        shapes = [(m < a, up_to(m), ZERO), (a <= m + 1, up_to(m + 1), up_to(m) + Z(m + 1, OMEGA))]
        sums = unrolled(Z(i, OMEGA), a, m)
        ends = [rules.discharge(case, same(old, new, *sums, rules.assume(case))) for case, old, new in shapes]
        added = [instance("expect-constant", c=0), about("expect-add", X=up_to(m), Y=Z(m + 1, OMEGA))]
        return [*ends, *added, *unrolled(expect(Z(i, OMEGA)), a, m), rules.specialise(rules.assume(condition), m + 1)]

    return rules.discharge(condition, always(claim, facts))


@proves("union-cover")
def union_cover() -> Theorem:
    """The union bound, where at each outcome of the event A the part with the number K happens."""
    part, culprit = var("Q", (INT, EVENT)), var("K", (OUTCOME, INT))(OMEGA)
    covered = implies(A, conj(a <= culprit, culprit <= b, part(culprit, OMEGA)))
    one = indicator(part(i, OMEGA))
    facts = [for_range(linear(one >= 0)), instance("sum-nonnegative", f=lam(i, one)), here(covered)]
    counted = each(linear(indicator(A) <= total(one), instance("sum-above-term", f=lam(i, one), k=culprit), *facts))
    facts = [counted, about("expect-sum", Z=one), for_range(rules.conjunct(about("chance-range", A=part(i, OMEGA)), 0))]
    facts += [instance("chance-range"), about("expect-monotone", X=indicator(A), Y=total(one))]
    return follows(implies(everywhere(covered), chance(A) <= total(chance(part(i, OMEGA)))), *facts)
