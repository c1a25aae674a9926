"""What independence gives for two members of a sample, and for the square of its sum."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.expectation import (
    X,
    Y,
    Z,
    a,
    about,
    at_index,
    b,
    each,
    follows,
    for_range,
    i,
    in_range,
    j,
    k,
    same,
    sizes,
)
from symvc.library.quantifiers import fact, opened, unfolded
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.library.sums import always, total, unrolled
from symvc.prover.lemmas import instance
from symvc.prover.logic import assume_all, backwards, linear
from symvc.terms.build import (
    ONE,
    ZERO,
    absolute,
    between,
    choose,
    conj,
    disj,
    eq,
    forall,
    implies,
    ite,
    ne,
    negation,
    product,
)
from symvc.terms.probability import LAW, OMEGA, expect, independent, independent_family, indicator, integrable
from symvc.terms.term import BOOL, FUNCTION, INT, SEQUENCE, Term, lam, num, var, variables

c, z = variables("c z")
f = var("f", SEQUENCE)
g, h = variables("g h", FUNCTION)
member = Z(i, OMEGA)
INDEPENDENT = independent_family(i, a, b, member)


@proves("integrable-product")
def integrable_product() -> Theorem:
    facts = [about("expect-add", X=X**2, Y=Y**2), about("integrable-below", X=X * Y, Y=X**2 + Y**2)]
    facts.append(each(sizes(absolute(X * Y) <= X**2 + Y**2, close=direct)))
    return linear(implies(conj(integrable(X**2), integrable(Y**2)), integrable(X * Y)), *facts)


@proves("integrable-root")
def integrable_root() -> Theorem:
    facts = [about("expect-add", X=X**2, Y=1), about("integrable-below", Y=X**2 + 1), instance("expect-constant", c=1)]
    return linear(implies(integrable(X**2), integrable(X)), each(sizes(absolute(X) <= X**2 + 1, close=direct)), *facts)


def combination(pairs: list[tuple[Term, Term]], constant: Term) -> tuple[Term, list[Theorem]]:
    """The sum of the constant and of each weight times its variable, with the facts that give its mean."""
    whole, facts = constant, [instance("expect-constant", c=constant)]
    for weight, variable in pairs:
        facts += [about("expect-scale", c=weight, X=variable), about("expect-add", X=weight * variable, Y=whole)]
        whole = weight * variable + whole
    return whole, facts


@proves("expect-cauchy-schwarz")
def cauchy_schwarz() -> Theorem:
    condition = conj(integrable(X**2), integrable(Y**2))
    square, facts = combination([(c**2, X**2), (-2 * c, X * Y), (ONE, Y**2)], ZERO)
    facts += [instance("integrable-product"), each(direct(square >= 0)), about("expect-nonnegative", X=square)]
    xx, xy, yy = expect(X**2), expect(X * Y), expect(Y**2)
    quadratic = linear(implies(condition, c**2 * xx + -2 * c * xy + yy >= 0), *facts)
    places = [rules.instantiate(quadratic, {c: place}) for place in (xy / xx, (yy + 1) / xy, ZERO)]
    signs = [about("expect-nonnegative", X=X**2), each(direct(X**2 >= 0))]
    return direct(implies(condition, xy**2 <= xx * yy), *places, *signs)


@proves("product-of-two")
def product_of_two() -> Theorem:
    others = in_range(disj(eq(i, j), eq(i, k), eq(f(i), 1)))
    condition = conj(a <= j, j <= b, a <= k, k <= b, ne(j, k), others)

    def claim(end: Term) -> Term:
        return eq(product(i, a, end, f(i)), ite(j <= end, f(j), 1) * ite(k <= end, f(k), 1))

    def facts(m: Term) -> list[Theorem]:
        gaps = [linear(disj(n <= m, n > m + 1, conj(eq(n, m + 1), eq(f(n), f(m + 1))))) for n in (j, k)]
        gaps.append(linear(disj(m >= b, m + 1 <= b)))
        return [
            *unrolled(f(i), a, m, "product"),
            *gaps,
            rules.specialise(rules.assume(others), m + 1),
            *assume_all(condition),
        ]

    return follows(implies(condition, eq(product(i, a, b, f(i)), f(j) * f(k))), inductively(claim, a - 1, b, facts))


@proves("independent-pair")
def independent_pair() -> Theorem:
    places = conj(a <= j, j <= b, a <= k, k <= b, ne(j, k))
    chosen = lam(i, lam(z, ite(eq(i, j), g(z), ite(eq(i, k), h(z), 1))))
    factor, first, second = chosen(i, member), g(Z(j, OMEGA)), h(Z(k, OMEGA))
    each_case = [instance("expect-constant", c=1)]
    for case, value in ((eq(i, j), first), (conj(ne(i, j), eq(i, k)), second), (conj(ne(i, j), ne(i, k)), ONE)):
        each_case.append(rules.discharge(case, same(factor, value, rules.assume(case))))
    both = conj(integrable(first), integrable(second))
    facts = [for_range(linear(integrable(factor), *each_case, *assume_all(both)))]
    facts.append(rules.specialise(unfolded(rules.assume(INDEPENDENT)), chosen))
    values = [instance("product-of-two", f=lam(i, factor)), for_range(linear(disj(eq(i, j), eq(i, k), eq(factor, 1))))]
    facts.append(same(product(i, a, b, factor), first * second, *values, *assume_all(places)))
    facts += [
        instance("product-of-two", f=lam(i, expect(factor))),
        for_range(linear(disj(eq(i, j), eq(i, k), eq(expect(factor), 1)), *each_case)),
    ]
    facts += [rules.instantiate(case, {i: n}) for case, n in zip(each_case[1:], (j, k), strict=False)]
    splits = conj(integrable(first * second), eq(expect(first * second), expect(first) * expect(second)))
    shown = rules.generalise(g, rules.generalise(h, follows(implies(both, splits), *facts, *assume_all(places))))
    pair = independent(2)(LAW, lam(OMEGA, Z(j, OMEGA)), lam(OMEGA, Z(k, OMEGA)))
    return rules.discharge(conj(INDEPENDENT, *places.args), backwards(opened(pair), shown))


@proves("indicator-all")
def indicator_all() -> Theorem:
    """The indicator of "for all i", which can fail only from a to b, is the product of the indicators."""
    holds = var("Q", (INT, BOOL))
    condition, culprit = forall(i, implies(negation(holds(i)), between(a, i, b))), choose(i, negation(holds(i)))
    always_holds, one = forall(i, holds(i)), indicator(holds(i))

    def claim(end: Term) -> Term:
        whole = product(i, a, end, one)
        fails = conj(between(a, culprit, end), negation(holds(culprit)))
        return conj(implies(always_holds, eq(whole, 1)), implies(fails, eq(whole, 0)))

    def facts(m: Term) -> list[Theorem]:
        so_far, last = product(i, a, m, one), indicator(holds(m + 1))
        values = conj(
            implies(eq(last, 1), eq(so_far * last, so_far)),
            implies(disj(eq(last, 0), eq(so_far, 0)), eq(so_far * last, 0)),
        )
        there = rules.discharge(always_holds, rules.specialise(rules.assume(always_holds), m + 1))
        return [*unrolled(one, a, m, "product"), direct(values), there]

    known = [
        always(claim, facts),
        fact("choice-all", P=lam(i, holds(i))),
        rules.specialise(rules.assume(condition), culprit),
    ]
    return follows(implies(condition, eq(indicator(always_holds), product(i, a, b, one))), *known)


@proves("independent-images")
def independent_images() -> Theorem:
    """Functions of independent variables, one of each, are independent."""
    inner, outer = variables("g h", (INT, FUNCTION))
    composed = rules.specialise(unfolded(rules.assume(INDEPENDENT)), lam(i, lam(z, outer(i, inner(i, z)))))
    images = independent_family(i, a, b, inner(i, member))
    return rules.discharge(INDEPENDENT, backwards(opened(images), rules.generalise(outer, composed)))


@proves("expect-square-sum")
def expect_square_sum() -> Theorem:
    """The variance of a sum of independent variables is the sum of their variances."""
    squares = in_range(integrable(member**2))
    means = for_range(linear(integrable(member), at_index(integrable(member**2)), about("integrable-root", X=member)))

    def claim(end: Term) -> Term:
        spread = total(expect(member**2) - expect(member) ** 2, a, end)
        square = total(member, a, end) ** 2
        return conj(integrable(square), eq(expect(square), total(expect(member), a, end) ** 2 + spread))

    def step(m: Term) -> Theorem:
        bounds = conj(a - 1 <= m, m < b)
        known = [*assume_all(bounds), *assume_all(between(a, i, m))]
        before, new = total(member, a, m), Z(m + 1, OMEGA)
        pair = instance("independent-pair", j=m + 1, k=i)
        pair = unfolded(linear(pair.statement.args[1], pair, rules.assume(INDEPENDENT), *known))
        pair = rules.specialise(rules.specialise(pair, lam(z, z)), lam(z, z))
        here = [pair, rules.specialise(means, i), rules.specialise(means, m + 1), *known]
        facts = [for_range(linear(integrable(new * member), *here), a, m), about("expect-sum", Z=new * member, b=m)]
        facts.append(for_range(linear(eq(expect(new * member), expect(new) * expect(member)), *here), a, m))
        facts.append(instance("sum-eq", f=lam(i, expect(new * member)), g=lam(i, expect(new) * expect(member)), b=m))
        facts.append(instance("sum-scale", c=expect(new), f=lam(i, expect(member)), b=m))
        cross = total(new * member, a, m)
        whole, linearity = combination([(ONE, before**2), (num(2), cross), (ONE, new**2)], ZERO)
        pointwise = [
            unrolled(member, a, m)[1],
            instance("sum-scale", c=new, f=lam(i, member), b=m),
            *assume_all(bounds),
        ]
        facts += [*linearity, same(total(member, a, m + 1) ** 2, whole, *pointwise, close=direct)]
        facts += [*unrolled(expect(member), a, m), *unrolled(expect(member**2) - expect(member) ** 2, a, m)]
        mean = total(expect(member), a, m)
        facts.append(direct(eq((mean + expect(new)) ** 2, mean**2 + 2 * (expect(new) * mean) + expect(new) ** 2)))
        facts += [rules.specialise(rules.assume(squares), m + 1)]
        return follows(implies(conj(*bounds.args, claim(m)), claim(m + 1)), *facts)

    def facts(m: Term) -> list[Theorem]:
        empty = rules.assume(m < a)
        vanishes = same(total(member, a, m) ** 2, ZERO, unrolled(member, a, m)[0], empty, close=direct)
        ends = [unrolled(body, a, m)[0] for body in (expect(member), expect(member**2) - expect(member) ** 2)]
        return [
            step(m),
            follows(implies(m < a, claim(m)), vanishes, instance("expect-constant", c=0), *ends, close=direct),
        ]

    return rules.discharge(conj(INDEPENDENT, squares), always(claim, facts))
