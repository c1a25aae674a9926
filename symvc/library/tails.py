"""Chernoff's method: a bound on the mean of e^{sX} bounds the tails of X."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.expectation import (
    A,
    X,
    a,
    about,
    at_index,
    b,
    each,
    everywhere,
    follows,
    for_range,
    here,
    i,
    in_range,
    same,
    sizes,
)
from symvc.library.independence import INDEPENDENT, combination, member
from symvc.library.quantifiers import unfolded
from symvc.library.registry import proves
from symvc.library.scripting import direct
from symvc.library.sums import total
from symvc.prover.lemmas import instance
from symvc.prover.logic import assume_all, linear, nonlinear
from symvc.prover.search import auto
from symvc.terms.build import ZERO, absolute, between, conj, eq, exp, forall, implies, ln, product
from symvc.terms.probability import chance, expect, indicator, integrable
from symvc.terms.term import Term, lam, variables

c, d, m, p, s, t, u, v, x, y = variables("c d m p s t u v x y")


def has_light_tails(variable: Term, spread: Term) -> Term:
    """The mean of e^{sX} is at most that for a centred normal variable whose variance is `spread`."""
    return forall(s, conj(integrable(exp(s * variable)), expect(exp(s * variable)) <= exp(spread * s**2 / 2)))


@proves("exp-chord")
def exp_chord() -> Theorem:
    tangents = [
        fact
        for step in (u - p * u, -(p * u))
        for fact in (instance("exp-tangent", x=step), instance("exp-add", x=p * u, y=step))
    ]
    facts = [
        *tangents,
        instance("exp-positive", x=p * u),
        linear(eq(exp(p * u + -(p * u)), 1), rules.ball(eq(exp(0), 1), 64)),
    ]
    return direct(implies(between(0, p, 1), exp(p * u) <= 1 - p + p * exp(u)), *facts)


@proves("hoeffding-coin")
def hoeffding_coin() -> Theorem:
    """Hoeffding's lemma for a coin. The logarithm of the left side has a second derivative of at most 1/4."""
    mean = 1 - p + p * exp(u)
    logarithms = auto(implies(between(0, p, 1), conj(mean > 0, ln(mean) <= p * u + u**2 / 8)))
    facts = [logarithms, instance("exp-ln", x=mean), instance("exp-order", x=ln(mean), y=p * u + u**2 / 8)]
    return linear(implies(between(0, p, 1), mean <= exp(p * u + u**2 / 8)), *facts)


def _slope(mean: Term) -> Term:
    return exp(-((mean - c) / (d - c) * (s * (d - c)))) * (exp(s * (d - c)) - 1) / (d - c)


@proves("hoeffding-line")
def hoeffding_line() -> Theorem:
    """On [c,d], e^{s(x-m)} lies below a line whose value at m is Hoeffding's bound."""
    shrink = exp(-(p * u))
    facts = [instance("exp-chord", p=y), instance("hoeffding-coin"), instance("exp-positive", x=-(p * u))]
    facts += [instance("exp-add", x=first, y=-(p * u)) for first in (y * u, p * u + u**2 / 8)]
    line = exp(u * (y - p)) <= exp(u**2 / 8) + shrink * (exp(u) - 1) * (y - p)
    unit = direct(
        implies(conj(between(0, y, 1), between(0, p, 1)), line),
        *facts,
        *_equal_exponents(u * (y - p), y * u + -(p * u)),
    )
    table = {y: (x - c) / (d - c), p: (m - c) / (d - c), u: s * (d - c)}
    unit = rules.instantiate(unit, table)
    (inside, line), wide = unit.statement.args, rules.assume(c < d)
    ranges, bound = conj(c <= x, x <= d, c <= m, m <= d), s**2 * (d - c) ** 2 / 8
    goal = exp(s * (x - m)) <= _slope(m) * (x - m) + exp(bound)
    links = [*_equal_exponents(line.args[0].args[0], s * (x - m), wide), *_equal_exponents(table[u] ** 2 / 8, bound)]
    links.append(nonlinear(eq(line.args[1].args[1], _slope(m) * (x - m)), wide))
    proper = rules.discharge(c < d, linear(goal, unit, nonlinear(inside, wide, *assume_all(ranges)), *links))
    point = [rules.assume(c >= d), *assume_all(ranges)]
    links = [*_equal_exponents(s * (x - m), bound, *point), nonlinear(eq(_slope(m) * (x - m), 0), *point)]
    return follows(implies(ranges, goal), proper, rules.discharge(c >= d, linear(goal, *links)))


def _equal_exponents(first: Term, second: Term, *facts: Theorem) -> list[Theorem]:
    return [linear(eq(exp(first), exp(second)), nonlinear(eq(first, second), *facts))]


@proves("expect-between")
def expect_between() -> Theorem:
    inside = here(between(c, X, d))
    facts = [
        about("integrable-bounded", c=absolute(c) + absolute(d)),
        each(sizes(absolute(X) <= absolute(c) + absolute(d), inside)),
    ]
    facts += [instance("expect-constant"), about("expect-monotone", X=c, Y=X), each(rules.conjunct(inside, 0))]
    facts += [instance("expect-constant", c=d), about("expect-monotone", Y=d), each(rules.conjunct(inside, 1))]
    return follows(implies(everywhere(between(c, X, d)), conj(integrable(X), c <= expect(X), expect(X) <= d)), *facts)


@proves("hoeffding-mean")
def hoeffding_mean() -> Theorem:
    condition, mean = everywhere(between(c, X, d)), expect(X)
    power, bound = exp(s * (X - mean)), exp(s**2 * (d - c) ** 2 / 8)
    known = rules.apply(instance("expect-between"), [rules.assume(condition)])
    line, facts = combination([(_slope(mean), X), (_slope(mean), -mean)], bound)
    below = [
        instance("hoeffding-line", x=X, m=mean),
        known,
        here(between(c, X, d)),
        instance("exp-positive", x=power.args[0]),
    ]
    below.append(nonlinear(eq(line, _slope(mean) * (X - mean) + bound)))
    facts += [each(linear(power <= line, *below)), each(sizes(absolute(power) <= line, *below)), known]
    facts += [
        about("integrable-below", X=power, Y=line),
        about("expect-monotone", X=power, Y=line),
        instance("expect-constant", c=-mean),
    ]
    facts.append(direct(implies(eq(expect(-mean), -mean), eq(_slope(mean) * mean + _slope(mean) * expect(-mean), 0))))
    return follows(implies(condition, conj(integrable(power), expect(power) <= bound)), *facts)


@proves("hoeffding-sum")
def hoeffding_sum() -> Theorem:
    """A sum of independent variables in [c,d], less its mean, has light tails."""
    inside = in_range(everywhere(between(c, member, d)))
    centred, count, share = member - expect(member), b - a + 1, s**2 * (d - c) ** 2 / 8
    deviation, spread, factor = total(member) - total(expect(member)), count * (d - c) ** 2 / 4, exp(s * centred)
    one = rules.apply(about("hoeffding-mean", X=member), [at_index(everywhere(between(c, member, d)))])
    positive = [
        about("expect-nonnegative", X=factor),
        each(linear(factor >= 0, instance("exp-positive", x=s * centred))),
    ]
    facts = [
        for_range(rules.conjunct(one, 0)),
        for_range(linear(between(0, expect(factor), exp(share)), one, *positive)),
    ]
    facts.append(rules.specialise(unfolded(rules.assume(INDEPENDENT)), lam(i, lam(x, exp(s * (x - expect(member)))))))
    facts += [
        instance("product-le", f=lam(i, expect(factor)), g=lam(i, exp(share))),
        instance("product-exp", f=lam(i, share)),
    ]
    facts += [instance("sum-constant", c=share), *_equal_exponents(count * share, spread * s**2 / 2)]
    sums = [instance("product-exp", f=lam(i, s * centred)), instance("sum-scale", c=s, f=lam(i, centred))]
    sums += [
        instance("sum-add", f=lam(i, member), g=lam(i, -expect(member))),
        instance("sum-scale", c=-1, f=lam(i, expect(member))),
    ]
    facts.append(same(product(i, a, b, factor), exp(s * deviation), *sums))
    light = has_light_tails(deviation, spread)
    shown = linear(light.args[0](s), *facts, rules.assume(a <= b))
    return rules.discharge(conj(INDEPENDENT, a <= b, inside), rules.generalise(s, shown))


def _tail(deviation: Term, signs: tuple[int, ...]) -> Theorem:
    """Markov's inequality for the exponentials at s = t/v and at -t/v."""
    condition = conj(has_light_tails(X, v), v > 0, t >= 0, everywhere(implies(A, t <= deviation)))
    known = assume_all(condition)
    rates, scale, bound = [sign * (t / v) for sign in signs], exp(-(t**2 / v)), exp(-(t**2) / (2 * v))
    cover, facts = combination([(scale, exp(rate * X)) for rate in rates], ZERO)
    pointwise = [here(implies(A, t <= deviation))]
    for sign, rate in zip(signs, rates, strict=True):
        exponent = -(t**2 / v) + rate * X
        pointwise += [
            instance("exp-add", x=-(t**2 / v), y=rate * X),
            instance("exp-positive", x=exponent),
            instance("exp-tangent", x=exponent),
        ]
        pointwise.append(nonlinear(implies(t <= sign * X, exponent >= 0), *known[1:3]))
        light, most = rules.specialise(known[0], rate), v * rate**2 / 2
        product_ = [
            instance("exp-add", x=-(t**2 / v), y=most),
            *_equal_exponents(-(t**2 / v) + most, bound.args[0], known[1]),
        ]
        facts += [
            light,
            nonlinear(
                scale * expect(exp(rate * X)) <= bound, light, instance("exp-positive", x=-(t**2 / v)), *product_
            ),
        ]
    facts += [
        each(sizes(indicator(A) <= cover, *pointwise)),
        instance("chance-range"),
        about("expect-monotone", X=indicator(A), Y=cover),
    ]
    return follows(implies(condition, chance(A) <= (bound if len(signs) == 1 else 2 * bound)), *facts)


proves("tail-above")(lambda: _tail(X, (1,)))
proves("tail-below")(lambda: _tail(-X, (-1,)))
proves("tail-both")(lambda: _tail(absolute(X), (1, -1)))
