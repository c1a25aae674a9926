"""Limits, from their definition, and the algebra of rates of growth."""

from collections.abc import Callable, Sequence
from functools import wraps

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct
from symvc.prover.calculus.eventual import body_of, eventually_from, rule, value_of
from symvc.prover.lemmas import instance
from symvc.prover.logic import backwards, by_cases, linear, right
from symvc.terms.build import absolute, conj, disj, eq, exp, floor, forall, implies, ln, ne, negation, sqrt
from symvc.terms.convergence import diverges, eventually, tends
from symvc.terms.term import BOOL, FUNCTION, INT, REAL, Operand, Term, call, lam, lift, mul, var, variables

a, b, c, d, p, s, t, x, M, N = variables("a b c d p s t x M N")
n, q = var("n", INT), var("q", BOOL)
f, g, h, E, F, G = (function(t) for function in variables("f g h E F G", FUNCTION))
P, Q = variables("P Q", (REAL, BOOL))
Script = Callable[..., Theorem]


def given(name: str, *conditions: Term) -> Callable[[Script], Script]:
    """Register a script that gets a theorem for each condition of its lemma."""

    def register(script: Script) -> Script:
        proves(name)(wraps(script)(lambda: rules.discharge(conj(*conditions), script(*map(rules.assume, conditions)))))
        return script

    return register


def grows(body: Operand, value: Operand, scale: Term) -> Term:
    return tends(t, mul(body, exp(scale) ** -1), value)


def _onwards(start: Term, statement: Term) -> Term:
    return forall(t, implies(t >= start, statement))


def _from(start: Term, theorem: Theorem) -> Theorem:
    """Eventually, from a theorem under the hypothesis t >= start."""
    none = rules.assume(forall(M, negation(_onwards(M, theorem.statement))))
    witness = rules.generalise(t, rules.discharge(t >= start, theorem))
    refuted = rules.discharge(none.statement, rules.specialise(none, start))
    return linear(
        eventually(t, theorem.statement), witness, refuted, instance("eventually", P=lam(t, theorem.statement))
    )


def _wherever(start: Term, fact: Theorem, theorem: Theorem) -> Theorem:
    """Drop the hypothesis that an eventual fact holds from `start` on."""
    onwards, goal = _onwards(start, body_of(t, fact)), theorem.statement
    never = linear(negation(onwards), rules.discharge(onwards, theorem), rules.assume(negation(goal)))
    nowhere = rules.discharge(negation(goal), rules.generalise(start, never))
    return linear(goal, nowhere, fact, instance("eventually", P=fact.statement.args[0]))


def _at(start: Term, fact: Theorem, point: Term = t) -> Theorem:
    return rules.specialise(rules.assume(_onwards(start, body_of(t, fact))), point)


def later(goal: Term, eventual: Sequence[Theorem], *facts: Theorem, by: Script = direct) -> Theorem:
    """Eventually `goal`, by arithmetic."""
    return eventually_from(t, by(goal, *[rules.assume(body_of(t, each)) for each in eventual], *facts), *eventual)


def near(limit: Theorem, distance: Term, *facts: Theorem) -> Theorem:
    every = rules.apply(instance("tends", f=limit.statement.args[0], a=value_of(limit)), [limit])
    return rules.apply(rules.specialise(every, distance), [direct(distance > 0, *facts)])


def by_definition(body: Term, value: Operand, eventual: Sequence[Theorem], *facts: Theorem) -> Theorem:
    """`body` tends to `value`, since `eventual` and `facts` put it within any d > 0 of it."""
    definition = rule(t, "tends", f=body, a=value)
    close = right(definition).args[0](d).args[1].args[0](t)
    shown = later(close, eventual, rules.assume(d > 0), *facts)
    return backwards(definition, rules.generalise(d, rules.discharge(d > 0, shown)))


def same(
    limit: Theorem, body: Term, *facts: Theorem, to: Term | int | None = None, when: Sequence[Theorem] = ()
) -> Theorem:
    old, value = body_of(t, limit), value_of(limit)
    new = value if to is None else lift(to)
    equations = (
        later(eq(old, body), when, *facts),
        direct(eq(value, new), *[e for e in facts if t not in e.statement.free]),
    )
    return rule(t, "tends-equal", limit, *equations, f=old, g=body, a=value, b=new)


def image(limit: Theorem, outer: Term, *facts: Theorem) -> Theorem:
    """The limit of `outer`, a term in x, along another."""
    continuity = rules.instantiate(rules.continuous(outer, x), {x: value_of(limit)})
    continuous = linear(continuity.statement.args[1], continuity, *facts)
    return rule(t, "limit-continuous", limit, continuous, f=body_of(t, limit), g=lam(x, outer)(t), a=value_of(limit))


def both(name: str, one: Theorem, other: Theorem) -> Theorem:
    return rule(t, name, one, other, f=body_of(t, one), g=body_of(t, other), a=value_of(one), b=value_of(other))


def _positive(*exponents: Term) -> list[Theorem]:
    return [instance("exp-positive", x=exponent) for exponent in exponents]


def _above(fact: Theorem, bound: Operand, body: Term = f) -> Theorem:
    return rule(t, "diverges-above", fact, f=body, a=bound)


def _beyond(bound: Operand) -> Theorem:
    return instance("eventually-above", a=bound)


def _unbounded(body: Term, eventual: Callable[[Term], list[Theorem]], *facts: Theorem) -> Theorem:
    """`body` diverges, since eventually it exceeds any M."""
    above = rules.instantiate(later(body > M, eventual(M), *facts, by=linear), {M: -ln(d)})
    order = [instance("exp-order", x=-body, y=ln(d)), instance("exp-ln", x=d), *_positive(-body)]
    return by_definition(exp(-body), 0, [above], *order)


_ONE = rules.ball(eq(exp(0), 1), 64)
_SMALL = rules.assume(d > 0)


@given("eventually-always", forall(t, P(t)))
def eventually_always(always: Theorem) -> Theorem:
    return _from(a, rules.specialise(always, t))


@proves("eventually-above")
def eventually_above() -> Theorem:
    return _from(a + 1, linear(t > a, rules.assume(t >= a + 1)))


@given("eventually-step", eventually(t, P(t)), eventually(t, implies(P(t), Q(t))))
def eventually_step(one: Theorem, other: Theorem) -> Theorem:
    start = call("max", M, N)
    shown = linear(Q(t), _at(M, one), _at(N, other), rules.assume(t >= start), instance("max", x=M, y=N))
    return _wherever(M, one, _wherever(N, other, _from(start, shown)))


@given("eventually-constant", eventually(t, q))
def eventually_constant(fact: Theorem) -> Theorem:
    return _wherever(M, fact, linear(q, _at(M, fact, M)))


@proves("tends-constant")
def tends_constant() -> Theorem:
    return by_definition(a, a, [])


@given("tends-equal", tends(t, f, a), eventually(t, eq(f, g)), eq(a, b))
def tends_equal(limit: Theorem, equal: Theorem, value: Theorem) -> Theorem:
    return by_definition(g, b, [near(limit, d, _SMALL), equal], value)


@given("tends-add", tends(t, f, a), tends(t, g, b))
def tends_add(*limits: Theorem) -> Theorem:
    return by_definition(f + g, a + b, [near(limit, d / 2, _SMALL) for limit in limits])


@given("tends-mul", tends(t, f, a), tends(t, g, b))
def tends_mul(one: Theorem, other: Theorem) -> Theorem:
    squares = image(both("tends-add", one, other), x**2 / 2), image(one, -(x**2) / 2), image(other, -(x**2) / 2)
    return same(both("tends-add", squares[0], both("tends-add", *squares[1:])), f * g, to=a * b)


@given("tends-squeeze", tends(t, f, 0), eventually(t, conj(-f <= g, g <= f)))
def tends_squeeze(limit: Theorem, between: Theorem) -> Theorem:
    return by_definition(g, 0, [near(limit, d, _SMALL), between])


@given("tends-above", tends(t, f, a), a > c)
def tends_above(limit: Theorem, order: Theorem) -> Theorem:
    return later(f > c, [near(limit, a - c, order)])


@given("tends-nonnegative", tends(t, f, a), eventually(t, f >= 0))
def tends_nonnegative(limit: Theorem, sign: Theorem) -> Theorem:
    shown = later(a >= 0, [near(limit, -a, rules.assume(a < 0)), sign])
    return linear(a >= 0, rules.discharge(a < 0, rule(t, "eventually-constant", shown, q=a >= 0)))


@given("diverges-above", diverges(t, f))
def diverges_above(limit: Theorem) -> Theorem:
    return later(f > a, [near(limit, exp(-a), *_positive(-a))], instance("exp-order", x=-f, y=-a))


@proves("diverges-identity")
def diverges_identity() -> Theorem:
    return _unbounded(t, lambda bound: [_beyond(bound)])


@proves("diverges-floor")
def diverges_floor() -> Theorem:
    return _unbounded(floor(t), lambda bound: [_beyond(bound + 1)], instance("floor", x=t))


@given("diverges-ln", diverges(t, f))
def diverges_ln(limit: Theorem) -> Theorem:
    facts = [instance("ln-order", x=exp(M), y=f), instance("ln-exp", x=M), *_positive(M)]
    return _unbounded(ln(f), lambda bound: [_above(limit, exp(bound))], *facts)


@given("eventually-along", eventually(t, P(t)), diverges(t, g))
def eventually_along(fact: Theorem, limit: Theorem) -> Theorem:
    return _wherever(M, fact, later(P(g), [_above(limit, M, g)], _at(M, fact, g), by=linear))


@given("tends-along", tends(t, f, a), diverges(t, g))
def tends_along(limit: Theorem, inner: Theorem) -> Theorem:
    close = near(limit, d, _SMALL)
    return by_definition(lam(t, f)(g), a, [rule(t, "eventually-along", close, inner, P=close.statement.args[0], g=g)])


@given("diverges-alone", tends(t, f, a))
def diverges_alone(limit: Theorem) -> Theorem:
    """What converges does not diverge."""
    values = [rule(t, "limit", f=exp(s * f), a=value) for value in (0, exp(s * a))]
    return linear(negation(tends(t, exp(s * f), 0)), image(limit, exp(s * x)), *values, *_positive(s * a))


@given("ln-negligible", diverges(t, f))
def ln_negligible(limit: Theorem) -> Theorem:
    # f/e^f is at most 4/f, as e^f >= (1 + f/2)^2.
    facts = [instance("exp-add", x=ln(f) - f, y=f), instance("exp-ln", x=f), *_positive(ln(f) - f)]
    facts += [instance("exp-add", x=f / 2, y=f / 2), instance("exp-tangent", x=f / 2)]
    return by_definition(exp(ln(f) - f), 0, [_above(limit, 4 / d)], *facts)


@given("negligible-chain", tends(t, exp(f - g), 0), tends(t, exp(g - h), 0))
def negligible_chain(one: Theorem, other: Theorem) -> Theorem:
    return same(both("tends-mul", one, other), exp(f - h), instance("exp-add", x=f - g, y=g - h), to=0)


@given("grows-finite", tends(t, f, a))
def grows_finite(limit: Theorem) -> Theorem:
    return same(limit, mul(f, exp(0) ** -1), _ONE)


@proves("grows-exp")
def grows_exp() -> Theorem:
    return same(instance("tends-constant", a=1), exp(f) / exp(f), *_positive(f))


@given("grows-equal", grows(f, a, E), eventually(t, conj(eq(f, g), eq(E, F))), eq(a, b))
def grows_equal(limit: Theorem, equal: Theorem, value: Theorem) -> Theorem:
    shown = later(eq(f / exp(E), g / exp(F)), [equal], by=linear)
    return rule(t, "tends-equal", limit, shown, value, f=f / exp(E), g=g / exp(F))


@given("grows-add", grows(f, a, E), grows(g, b, E))
def grows_add(one: Theorem, other: Theorem) -> Theorem:
    return same(both("tends-add", one, other), (f + g) / exp(E))


@given("grows-mul", grows(f, a, E), grows(g, b, F))
def grows_mul(one: Theorem, other: Theorem) -> Theorem:
    return same(both("tends-mul", one, other), f * g / exp(E + F), instance("exp-add", x=E, y=F), *_positive(E, F))


@given("grows-rescale", grows(f, a, E), tends(t, exp(E - F), b))
def grows_rescale(one: Theorem, other: Theorem) -> Theorem:
    return same(both("tends-mul", one, other), f / exp(F), instance("exp-add", x=E - F, y=F), *_positive(E, F))


@given("grows-limit", grows(f, a, lift(0)))
def grows_limit(limit: Theorem) -> Theorem:
    return same(limit, f, _ONE)


@given("grows-positive", grows(f, a, E), s * a > 0)
def grows_positive(limit: Theorem, positive: Theorem) -> Theorem:
    scaled = rule(t, "tends-above", image(limit, s * x), positive, f=s * (f / exp(E)), a=s * a, c=0)
    return later(s * f > 0, [scaled], *_positive(E))


@given("grows-diverges", grows(f, a, E), tends(t, exp(mul(-1, E)), 0), s * a < 0)
def grows_diverges(limit: Theorem, scale: Theorem, sign: Theorem) -> Theorem:
    close = near(image(limit, s * x), -s * a / 2, sign)
    steep = later(s * f < s * a / 2 * exp(E), [close], *_positive(E))
    low = later(s * f < M, [steep, _above(scale, 2 * M / (s * a), E)], instance("exp-tangent", x=E), sign)
    order = [instance("exp-order", x=s * f, y=ln(d)), instance("exp-ln", x=d), *_positive(s * f)]
    return by_definition(exp(s * f), 0, [rules.instantiate(low, {M: ln(d)})], *order)


@given("grows-power", grows(f, a, E), disj(ne(a, 0), n >= 0))
def grows_power(limit: Theorem, allowed: Theorem) -> Theorem:
    unit = f / exp(E)
    product = instance("power-product", x=unit, y=exp(E), n=n)
    facts = [product, instance("exp-multiple", x=E, y=n), *_positive(E, n * E)]
    usable = disj(n >= 0, ne(unit, 0))
    apart = later(usable, [near(image(limit, a * x), a * a, rules.assume(a * a > 0))])
    plain = later(usable, [], rules.assume(negation(a * a > 0)), allowed)
    return same(image(limit, x**n, allowed), f**n / exp(n * E), *facts, when=[by_cases(a * a > 0, apart, plain)])


@given("grows-ln", grows(f, a, E), a > 0)
def grows_ln(limit: Theorem, positive: Theorem) -> Theorem:
    sign = rule(t, "tends-above", limit, positive, f=f / exp(E), c=0)
    facts = [instance("exp-ln", x=f / exp(E)), instance("exp-add", x=ln(f / exp(E)), y=E), *_positive(E)]
    product = direct(implies(f / exp(E) > 0, eq(exp(ln(f / exp(E)) + E), f)), *facts)
    logs = linear(
        implies(f / exp(E) > 0, eq(ln(f / exp(E)) + E, ln(f))), product, instance("ln-exp", x=ln(f / exp(E)) + E)
    )
    return same(image(limit, ln(x), positive), ln(f) - E, logs, when=[sign])


@given("grows-real-power", grows(f, a, E), a > 0)
def grows_real_power(limit: Theorem, positive: Theorem) -> Theorem:
    logs = image(rule(t, "grows-ln", limit, positive), exp(p * x))
    sign = rule(t, "tends-above", limit, positive, f=f / exp(E), c=0)
    facts = [instance("power-real", x=f, y=p), instance("exp-add", x=p * (ln(f) - E), y=p * E), *_positive(E, p * E)]
    return same(logs, f**p / exp(p * E), *facts, when=[sign])


@given("grows-bounded", eventually(t, conj(f >= -1, f <= 1)), diverges(t, E))
def grows_bounded(bounded: Theorem, scale: Theorem) -> Theorem:
    small, quotient = exp(-E), f / exp(E)
    facts = [instance("exp-add", x=E, y=-E), _ONE, *_positive(E), linear(eq(exp(E - E), exp(0)))]
    inside = later(conj(-small <= quotient, quotient <= small), [bounded], *facts)
    return rule(t, "tends-squeeze", scale, inside, f=small, g=quotient)


@given("grows-geometric", -c < x, x < c)
def grows_geometric(*limits: Theorem) -> Theorem:
    """A power of either sign is negligible beside that of a larger base."""
    whole, r = floor(t), (absolute(x) + c) / 2
    squared = instance("power-product", x=x, y=x, n=whole)
    facts = [instance("power-product", x=r, y=r, n=whole), instance("power-monotone", x=x * x, y=r * r, z=whole)]
    facts += [instance("abs", x=x), instance("power-positive", x=r, y=whole), *limits]
    sized = direct(implies(whole >= 0, conj(-(r**whole) <= x**whole, x**whole <= r**whole)), squared, *facts)
    base = direct(conj(r > 0, r < c, c > 0), instance("abs", x=x), *limits)
    gap = ln(r) - ln(c)
    falling = linear(gap < 0, base, instance("ln-order", x=r, y=c))
    counting = instance("diverges-floor")
    low = later(whole * gap < M, [_above(counting, M / gap, whole)], falling)
    order = [instance("exp-order", x=whole * gap, y=ln(d)), instance("exp-ln", x=d), *_positive(whole * gap)]
    small = by_definition(exp(whole * gap), 0, [rules.instantiate(low, {M: ln(d)})], *order)
    quotient, bound = x**whole / exp(whole * ln(c)), exp(whole * gap)
    links = [instance("power-real", x=r, y=whole), instance("exp-add", x=whole * gap, y=whole * ln(c)), base]
    inside = later(
        conj(-bound <= quotient, quotient <= bound),
        [_above(counting, 0, whole)],
        sized,
        *links,
        *_positive(whole * ln(c)),
    )
    return rule(t, "tends-squeeze", small, inside, f=bound, g=quotient)


@given(
    "grows-lhopital",
    grows(f, 0, E),
    tends(t, exp(F - E), 0),
    eventually(
        t,
        conj(
            call("slope", lam(t, f / exp(E)), t, g / exp(E)),
            call("slope", lam(t, exp(F - E)), t, exp(F - E) * h),
            ne(h, 0),
        ),
    ),
    grows(g / h, a, F),
)
def grows_lhopital(top: Theorem, bottom: Theorem, slopes: Theorem, ratio: Theorem) -> Theorem:
    above, below = g / exp(E), exp(F - E) * h
    facts = [instance("exp-add", x=F - E, y=E), *_positive(E, F - E)]
    usable = later(conj(*body_of(t, slopes).args[:2], ne(below, 0)), [slopes], *facts)
    quotient = same(ratio, above / below, *facts, when=[slopes])
    functions = {"f": f / exp(E), "g": exp(F - E), "u": lam(t, above), "v": lam(t, below)}
    return same(rule(t, "lhopital", top, bottom, usable, quotient, **functions), f / exp(F), *facts)


@proves("floor-integer")
def floor_integer() -> Theorem:
    return linear(eq(floor(n), n), instance("floor", x=n))


def _unit_range(term: Term, fact: str) -> Theorem:
    return direct(conj(term >= -1, term <= 1), instance(fact))


proves("floor-remainder")(lambda: _unit_range(floor(x) - x, "floor"))
proves("sin-range")(lambda: _unit_range(call("sin", x), "sin-cos"))
proves("cos-range")(lambda: _unit_range(call("cos", x), "sin-cos"))


@given("grows-sqrt", grows(f, a, E), eventually(t, f >= 0))
def grows_sqrt(limit: Theorem, sign: Theorem) -> Theorem:
    facts = [instance("sqrt", x=f), instance("sqrt", x=f / exp(E)), instance("exp-add", x=E / 2, y=E / 2)]
    return same(image(limit, sqrt(x)), sqrt(f) / exp(E / 2), *facts, *_positive(E / 2), when=[sign])
