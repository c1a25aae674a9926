"""The derivative test from an end that is not reached: f(x) >= 0 because f rises from a limit that is at least 0."""

from flint import fmpq

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.calculus.eventual import rule, value_of
from symvc.prover.calculus.rates import Tail
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, first, linear
from symvc.prover.points.point import Point
from symvc.prover.tactics.monotone import edges, forms, rises
from symvc.terms.build import ONE, ZERO
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, REAL, Term, call, lam, ordered, replace

_STRIDES = [fmpq(1, 16), fmpq(1), fmpq(7), fmpq(1000)]
_TRANSCENDENTAL = ("ln", "erf", "arctan", "exp")
Plan = tuple[Term, Term, Term | None, int]  # a function, its variable, an end (None for infinity), and its side


def by_limit(context: Context, goal: Term, depth: int) -> Theorem | None:
    polynomial = polynomial_of(goal)
    moving = {x for atom in atoms(polynomial) if atom.op in _TRANSCENDENTAL for x in atom.free if x.sort in (INT, REAL)}
    plans = [
        plan
        for x in ordered(moving)[:3]
        for plan in context.remember(("ends", polynomial, x), lambda x=x: attempt(_plans, context, polynomial, x)) or ()  # type: ignore[misc]
    ]
    return first(attempt(_carry_out, context, goal, *plan, depth) for plan in plans[:2])


def _plans(context: Context, polynomial: Term, x: Term) -> list[Plan]:
    z, plans = context.new_variable("z", REAL, polynomial), []
    for divisor in list(dict.fromkeys(forms(context, polynomial, x)))[:3]:
        body = replace(polynomial if divisor is ONE else polynomial / divisor, {x: z})
        slope = differentiate(body, z)[0]
        # An end at which the function has a value is for the plain derivative test.
        ends = [end for end in edges(context, x) if not context.observed(replace(body, {z: end}))]
        sides = [(end, side) for end in ends for side in (1, -1) if context.observed(end - x) == {side}]
        for end, side in [(None, 1), (None, -1), *sides]:
            context.search.spend(4 + slope.size // 4)
            if context.samples and all(_falls(p, body, slope, z, x, end, side) for p in context.samples[:6]):
                plans.append((lam(z, body), x, end, side))
    return plans


def _falls(point: Point, body: Term, slope: Term, z: Term, x: Term, end: Term | None, side: int) -> bool:
    """Whether the function seems to fall all the way from x to the end, and to stay at least 0."""
    start, stop = point.get(x), point.get(ZERO if end is None else end)
    if start is None or stop is None:
        return False
    for stride in _STRIDES:
        place = start + side * stride * (1 + abs(start)) if end is None else stop + (start - stop) / (1 + stride)
        moved = point.moved(z, place)
        if moved.get(body) is None or moved.sign(body) == -1 or moved.sign(slope) == side:
            return False
    return True


def _carry_out(
    context: Context, goal: Term, function: Term, x: Term, end: Term | None, side: int, depth: int
) -> Theorem:
    t = context.new_variable("t", REAL, function, x)
    tail = Tail(context, t)
    path = (t if side > 0 else -t) if end is None else end - side / t
    limit = tail.finite(function(path))
    value = value_of(limit)
    strict = goal.op == "lt" and not context.show(value > 0, depth - 1)
    facts = [context.need(call("le" if strict else goal.op, 0, value), depth - 1)]
    # A limit loses strictness, so that is won on a first stretch.
    stop = x if not strict else x + side if end is None else (x + end) / 2
    y = context.new_variable("y", REAL, function, x, t)
    bounds = [y > stop if side > 0 else y < stop, *([] if end is None else [y < end if side > 0 else y > end])]
    rising = rises(context.ranging(y, *bounds), function, y, stop, side < 0, False, depth - 1)
    height = function(stop)
    above = rules.instantiate(linear(height + -1 * function(y) >= 0, rising), {y: path})
    flipped = rule(t, "tends-mul", instance("tends-constant", a=-1), limit, f=-1, g=function(path), a=-1, b=value)
    values = {"f": height, "g": -1 * function(path), "a": height, "b": -1 * value}
    gap = rule(t, "tends-add", instance("tends-constant", a=height), flipped, **values)
    facts.append(rule(t, "tends-nonnegative", gap, tail.closed(above), f=above.statement.args[1], a=value_of(gap)))
    if strict:
        facts.append(rises(context, function, stop, x, side < 0, True, depth - 1))
    shown = linear(call(goal.op, 0, function(x)), *facts)
    context.search.note(shown, "it falls towards its limit $$", value)
    return context.knowing(shown).need(goal)
