"""Series, from finite sums and limits, and the symmetry of erf and arctan."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.limits import both, given, same
from symvc.library.registry import proves
from symvc.library.scripting import inductively
from symvc.library.sums import unrolled
from symvc.prover.calculus.eventual import rule
from symvc.prover.calculus.rates import Tail
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.prover.search import auto, searching, start
from symvc.prover.tactics.monotone import rises
from symvc.terms.build import (
    PI,
    ZERO,
    eq,
    exp,
    factorial,
    floor,
    forall,
    implies,
    ln,
    summation,
)
from symvc.terms.convergence import tends
from symvc.terms.term import INT, SEQUENCE, Operand, Term, call, lam, num, variables

a, b, i, m, s = variables("a b i m s", INT)
c, d, t, x, y = variables("c d t x y")
f, g, h, u = variables("f g h u", SEQUENCE)
n = floor(t)


def _partial(body: Operand, lower: Operand = a) -> Term:
    return summation(i, lower, n, body)


def _limit(body: Term) -> Theorem:
    with searching(30) as search:
        return Tail(start(search, [], tends(t, body, 0)), t).limit(body).theorem


def _late(bound: Operand) -> Theorem:
    return rule(t, "diverges-above", instance("diverges-floor"), f=n, a=bound)


@given("ln-scaled", x > 0)
def ln_scaled(positive: Theorem) -> Theorem:
    return auto(eq(ln(x), ln(x / exp(y)) + y), positive)


@proves("tends-from-above")
def tends_from_above() -> Theorem:
    return _limit(variables("a")[0] + 1 / t)


@proves("tends-from-below")
def tends_from_below() -> Theorem:
    return _limit(variables("a")[0] + -1 / t)


def _odd(name: str) -> Theorem:
    """f(x) + f(-x) has the derivative 0."""
    even = call(name, y) + call(name, -y)
    with searching(30) as search:
        context = start(search, [rules.assume(x >= 0)], even >= x)
        both_ways = [rises(context, lam(y, side * even), ZERO, x, True, False, 0) for side in (1, -1)]
    origin = rules.ball(eq(call(name, 0), 0), 64)
    half = rules.discharge(x >= 0, linear(eq(call(name, x), -call(name, -x)), origin, *both_ways))
    return linear(half.statement.args[1], half, rules.instantiate(half, {x: -x}))


proves("erf-odd")(lambda: _odd("erf"))
proves("arctan-odd")(lambda: _odd("arctan"))


@proves("series-zero")
def series_zero() -> Theorem:
    zeros = inductively(lambda j: eq(summation(i, a, j, 0), 0), a - 1, b, lambda j: unrolled(ZERO, a, j), True)
    return same(
        instance("tends-constant", a=0),
        _partial(0),
        linear(implies(n > a, eq(_partial(0), 0)), rules.instantiate(zeros, {b: n})),
        when=[_late(a)],
    )


@given("series-telescope", a <= b + 1, forall(i, implies(a <= i, eq(f(i), u(i + 1) - u(i) + (c * g(i) + d * h(i))))))
def series_telescope(order: Theorem, each: Theorem) -> Theorem:
    def claim(j: Term) -> Term:
        rest = c * summation(i, a, j, g(i)) + d * summation(i, a, j, h(i))
        return eq(summation(i, a, j, f(i)), u(j + 1) - u(a) + rest)

    def facts(j: Term) -> list[Theorem]:
        return [*[fact for body in (f, g, h) for fact in unrolled(body(i), a, j)], rules.specialise(each, j + 1)]

    return linear(claim(b), inductively(claim, a - 1, b, facts), order)


@given("series-tail", tends(t, _partial(f(i), m), c), m <= a + s)
def series_tail(whole: Theorem, order: Theorem) -> Theorem:
    head = summation(i, m, a + s - 1, f(i))
    moved = rule(t, "tends-along", whole, _limit(t + s), f=_partial(f(i), m), g=t + s, a=c)
    facts = [instance("sum-split", a=m, m=a + s, b=n + s), instance("sum-shift", a=a + s, b=n + s), order]
    facts += [instance("floor", x=t), instance("floor", x=t + s)]
    limit = both("tends-add", moved, instance("tends-constant", a=-head))
    equal_ = linear(implies(n > a, eq(summation(i, m, floor(t + s), f(i)) - head, _partial(f(i + s)))), *facts)
    return same(limit, _partial(f(i + s)), equal_, when=[_late(a)])


@given("series-pairs", tends(t, _partial(f(i), a), c), eq(a, 2 * m + s))
def series_pairs(whole: Theorem, first: Theorem) -> Theorem:
    """The terms can be taken two at a time."""
    pair = f(2 * i + s) + f(2 * i + s + 1)

    def claim(j: Term) -> Term:
        return eq(summation(i, a, 2 * j + s + 1, f(i)), summation(i, m, j, pair))

    def facts(j: Term) -> list[Theorem]:
        return [*unrolled(pair, m, j), *unrolled(f(i), a, 2 * j + s + 1), *unrolled(f(i), a, 2 * j + s + 2), first]

    path = 2 * n + s + 1
    moved = rule(t, "tends-along", whole, _limit(path), f=_partial(f(i), a), g=path, a=c)
    grouped = rules.instantiate(inductively(claim, m - 1, b, facts, True), {b: n})
    shown = linear(
        implies(n > m, eq(summation(i, a, floor(path), f(i)), _partial(pair, m))), grouped, instance("floor", x=path)
    )
    return same(moved, _partial(pair, m), shown, when=[_late(m)])


def _combined(term: Term, start_: int, parts: list[tuple[Term, Theorem]], value: Term) -> Theorem:
    """The series of `term` is a combination of two others."""
    (c, one), (d, other) = parts
    g, h = (limit.statement.args[0](t).args[0] for limit in (one, other))
    general = instance("series-telescope", f=lam(i, term), g=g, h=h, u=lam(i, ZERO), a=start_, b=n, c=c, d=d)
    each = auto(general.statement.args[0].args[1])
    scaled = [both("tends-mul", instance("tends-constant", a=weight), limit) for weight, limit in parts]
    limit = both("tends-add", *scaled)
    shown = linear(implies(n > start_, eq(limit.statement.args[0](t), _partial(term, start_))), general, each)
    return same(
        limit, _partial(term, start_), shown, auto(eq(limit.statement.args[1], value)), to=value, when=[_late(start_)]
    )


def _paired(whole: Theorem, half: int, shift: int) -> Theorem:
    f, lower, _ = whole.statement.args[0](t).args
    general = instance("series-pairs", f=f, a=lower, m=half, s=shift, c=whole.statement.args[1])
    return rules.apply(general, [whole, linear(general.statement.args[0].args[1])])


def _hyperbolic(parity: int) -> Theorem:
    sign = num(1 - 2 * parity)
    parts = [(weight / 2, _paired(instance("series-exp", x=z), 0, 0)) for weight, z in ((num(1), x), (sign, -x))]
    term = x ** (2 * i + parity) / factorial(2 * i + parity)
    return _combined(term, 0, parts, (exp(x) + sign * exp(-x)) / 2)


proves("series-cosh")(lambda: _hyperbolic(0))
proves("series-sinh")(lambda: _hyperbolic(1))


@proves("series-odd-squares")
def series_odd_squares() -> Theorem:
    basel = instance("series-basel")
    return _combined((2 * i - 1) ** -2, 1, [(num(1), _paired(basel, 1, -1)), (num(-1) / 4, basel)], PI**2 / 8)


@given("series-artanh", x > -1, x < 1)
def series_artanh(*inside: Theorem) -> Theorem:
    def pairs(z: Term) -> Theorem:
        whole = instance("series-ln", x=z)
        return _paired(linear(whole.statement.args[1], whole, *inside), 0, 1)

    parts = [(num(1) / 2, pairs(x)), (num(-1) / 2, pairs(-x))]
    return _combined(x ** (2 * i + 1) / (2 * i + 1), 0, parts, (ln(1 + x) - ln(1 - x)) / 2)
