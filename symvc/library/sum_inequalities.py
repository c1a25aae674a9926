"""Inequalities between finite sums and products."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.products import whole
from symvc.library.registry import proves
from symvc.library.sums import a, always, b, c, f, g, h, i, p, q, termwise, total, unrolled
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear, nonlinear, put
from symvc.prover.search import auto
from symvc.terms.build import between, conj, eq, exp, forall, implies
from symvc.terms.term import Term, lam, var, variables

x = var("x")


@proves("sum-weighted-positive")
def sum_weighted_positive() -> Theorem:
    each = rules.assume(termwise(lambda w, x: conj(x >= 0, implies(w > 0, x > 0))))
    shown = always(
        lambda j: conj(total(g(i), a, j) >= 0, implies(total(f(i), a, j) > 0, total(g(i), a, j) > 0)),
        lambda j: [*unrolled(f(i), a, j), *unrolled(g(i), a, j), rules.specialise(each, j + 1)],
    )
    positive = rules.assume(total(f(i)) > 0)
    return rules.discharge(conj(positive.statement, each.statement), linear(total(g(i)) > 0, shown, positive))


def _cone(x: Term, y: Term, z: Term) -> Term:
    return conj(x >= 0, z >= 0, y**2 <= x * z)


@proves("sum-cauchy-schwarz")
def sum_cauchy_schwarz() -> Theorem:
    """The triples with y^2 <= x z, and x, z >= 0, are closed under addition."""
    y, z, u, v, w, r, s, t = variables("y z u v w r s t")
    cross = nonlinear(implies(conj(s >= 0, t >= 0, r**2 <= s * t), 2 * r <= s + t))
    squares = nonlinear(implies(conj(y**2 <= s, v**2 <= t), y**2 * v**2 <= s * t))
    signs = nonlinear(implies(conj(x >= 0, z >= 0, u >= 0, w >= 0), conj(x * w >= 0, z * u >= 0)))
    same = [(y**2 * v**2, (y * v) ** 2), ((x * z) * (u * w), (x * w) * (z * u))]
    same += [((y + v) ** 2, y**2 + 2 * (y * v) + v**2), ((x + u) * (z + w), x * z + x * w + z * u + u * w)]
    added = linear(
        implies(conj(_cone(x, y, z), _cone(u, v, w)), _cone(x + u, y + v, z + w)),
        put(cross, r=y * v, s=x * w, t=z * u),
        put(squares, s=x * z, t=u * w),
        signs,
        *[nonlinear(eq(*pair)) for pair in same],
    )
    apex = nonlinear(implies(conj(eq(x, 0), eq(y, 0), eq(z, 0)), _cone(x, y, z)))
    each = rules.assume(forall(i, implies(between(a, i, b), _cone(f(i), g(i), h(i)))))

    def sums(j: Term) -> list[Term]:
        return [total(body, a, j) for body in (f(i), g(i), h(i))]

    def facts(j: Term) -> list[Theorem]:
        values = dict(zip("xyzuvw", [*sums(j), f(j + 1), g(j + 1), h(j + 1)], strict=True))
        ends = [fact for body in (f(i), g(i), h(i)) for fact in unrolled(body, a, j)]
        return [
            *ends,
            put(added, **values),
            rules.specialise(each, j + 1),
            put(apex, x=values["x"], y=values["y"], z=values["z"]),
        ]

    shown = always(lambda j: _cone(*sums(j)), facts)
    return rules.discharge(each.statement, rules.conjunct(shown, 2))


@proves("sum-part")
def sum_part() -> Theorem:
    each = rules.assume(forall(i, implies(between(p, i, q), f(i) >= 0)))
    conditions = conj(p <= a, b <= q, each.statement)
    order = [rules.assume(part) for part in conditions.args[:2]]
    facts = [instance("sum-range", a=p, b=q, p=a, q=b), instance("sum-empty")]
    facts += [instance("sum-empty", a=a, b=p - 1), instance("sum-empty", a=q + 1, b=b)]
    for lower, upper in ((p, q), (p, a - 1), (b + 1, q)):
        inside = implies(between(lower, i, upper), f(i) >= 0)
        signs = linear(inside, rules.specialise(each, i), rules.assume(a <= b), *order)
        facts += [rules.discharge(a <= b, rules.generalise(i, signs)), instance("sum-nonnegative", a=lower, b=upper)]
    facts += [each, instance("sum-nonnegative", a=p, b=q)]
    return rules.discharge(conditions, linear(total(f(i)) <= total(f(i), p, q), *order, *facts))


@proves("product-below-exp")
def product_below_exp() -> Theorem:
    each = rules.assume(termwise(lambda x, _: x >= 0))
    tangent = [rules.specialise(each, i), instance("exp-tangent", x=f(i) - 1)]
    below = rules.generalise(i, linear(implies(between(a, i, b), between(0, f(i), exp(f(i) - 1))), *tangent))
    facts = [instance("product-le", g=lam(i, exp(f(i) - 1))), instance("product-exp", f=lam(i, f(i) - 1))]
    return rules.discharge(each.statement, linear(whole(f(i)) <= exp(total(f(i) - 1)), below, *facts))


@proves("arithmetic-geometric-means")
def arithmetic_geometric_means() -> Theorem:
    """Each term is at most c exp(term / c - 1), for a positive c; take the mean for c."""
    each, count = rules.assume(termwise(lambda x, _: x >= 0)), b - a + 1
    mean, order = total(f(i)) / count, rules.assume(a <= b)

    def below(bound: Term, case: Term, *facts: Theorem) -> Theorem:
        facts = (rules.specialise(each, i), rules.assume(case), *facts)
        terms = linear(implies(between(a, i, b), between(0, f(i), bound)), *facts)
        compared = rules.apply(instance("product-le", g=lam(i, bound)), [rules.generalise(i, terms)])
        return linear(whole(f(i)) <= mean**count, compared, *facts)

    tangent = put(auto(implies(c > 0, x <= c * exp(x / c - 1))), c=mean, x=f(i))
    positive = nonlinear(mean > 0, order, rules.assume(total(f(i)) > 0))
    zeros = [instance("sum-above-term", k=i), each]
    vanishing = nonlinear(implies(eq(total(f(i)), 0), eq(mean, 0)))
    scaled = auto(
        implies(conj(a <= b, c > 0), eq(whole(c * exp(f(i) / c - 1)), c**count * exp(total(f(i)) / c - count)))
    )
    balanced = nonlinear(eq(total(f(i)) / mean - count, 0), order, positive)
    unit = linear(eq(exp(total(f(i)) / mean - count), 1), balanced, rules.ball(eq(exp(0), 1), 64))
    bound = mean * exp(f(i) / mean - 1)
    value = nonlinear(eq(whole(bound), mean**count), put(scaled, c=mean), order, positive, unit)
    regular = below(bound, total(f(i)) > 0, tangent, positive, value)
    degenerate = below(mean, eq(total(f(i)), 0), vanishing, order, instance("product-constant", c=mean), *zeros)
    cases = [rules.discharge(total(f(i)) > 0, regular), rules.discharge(eq(total(f(i)), 0), degenerate)]
    shown = linear(regular.statement, *cases, each, instance("sum-nonnegative"))
    return rules.discharge(conj(a <= b, each.statement), shown)
