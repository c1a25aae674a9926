"""Bounds on integrals and series, from bounds on their terms."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flint import arb

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms, to_number
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, fraction, linear_in, roots
from symvc.prover.calculus import integrals
from symvc.prover.calculus.antiderivative import antiderivative
from symvc.prover.calculus.eventual import rule, value_of
from symvc.prover.calculus.limits import limit_of
from symvc.prover.calculus.rates import Tail
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, first, linear, required, split
from symvc.prover.normal.driver import difference, same_fraction
from symvc.prover.points.point import Point
from symvc.prover.points.sampler import rational
from symvc.prover.tactics.monotone import rises
from symvc.prover.tactics.structure import in_branch
from symvc.terms.build import ZERO, between, floor
from symvc.terms.convergence import converges, has_limits, is_series, ray_of
from symvc.terms.differentiate import differentiate
from symvc.terms.term import REAL, Term, add, call, lam, mul, num, ordered, replace

_HEADS = {"sum": (0, 1, 2, 20), "integral": (0, 6, 60)}  # how much of the beginning to keep as it is


class Part(NamedTuple):
    weight: Term
    partial: Term  # an integral, or what tends to a series or to an integral over a ray
    limit: Theorem


class Minorant(NamedTuple):
    term: Term
    step: tuple[Term, Term, Term] | None = None  # for the integral test: an antiderivative, and a unit interval


def by_comparison(context: Context, goal: Term, depth: int) -> Theorem | None:
    if goal.op == "eq" or not has_limits(goal):
        return None
    t, gap = context.new_variable("t", REAL, goal), difference(*goal.args[::-1])
    top, bottom = fraction(gap)
    totals = {atom: partial for atom in atoms(top) if (partial := _partial(atom, t)) is not None}
    unknown = [atom for atom in totals if has_limits(context.simple(atom))]
    if not totals or not (unknown or depth > 1):
        return None
    leader = totals[(unknown or list(totals))[0]]
    parts = []
    for atom, partial in totals.items():
        if (partial.op, partial.args[1:]) == (leader.op, leader.args[1:]) and (line := linear_in(top, atom)):
            limit = instance("tends-constant", a=atom) if atom is partial else context.need(converges(t, partial))
            parts.append(Part(expand(line[0] / bottom), partial, limit))
    heads = _HEADS[leader.op] if leader.op == "sum" or (leader.args[2] is t and not goal.free) else (0,)
    tails = (attempt(lambda n: [_without_head(context, t, part, n) for part in parts], count) for count in heads)
    return first(attempt(_bounded, context, goal, t, each, depth) for each in tails if each)


def _partial(atom: Term, t: Term) -> Term | None:
    if atom.op != "limit":
        return atom if atom.op == "integral" else None
    body = atom.args[0](t)
    return body if is_series(t, body) or ray_of(t, body) else None


def _without_head(context: Context, t: Term, part: Part, count: int) -> Part:
    if not count:
        return part
    (f, start, _), whole = part.partial.args, value_of(part.limit)
    if part.partial.op == "sum":
        rest = instance("series-tail", f=f, m=start, a=expand(start + count), s=0, c=whole)
    else:
        rest = instance("integral-tail", f=f, a=start, m=floor(start) + count, c=whole)
    limit = rules.apply(rest, [part.limit, *map(context.need, rest.statement.args[0].args[1:])])
    return Part(part.weight, limit.statement.args[0](t), limit)


def _bounded(context: Context, goal: Term, t: Term, parts: Sequence[Part], depth: int) -> Theorem | None:
    shape, gap = parts[0].partial, difference(*goal.args[::-1])
    far = Tail(context, t).far(shape) if t in shape.free else context
    x = far.new_variable("k" if shape.op == "sum" else "x", shape.args[0].data, goal, shape)
    a, b = shape.args[1:]
    limits = [a <= x] if shape.op == "sum" else [side for side in (a < x, x < b) if t not in side.free]
    inside = context.ranging(x, *limits)
    body = add(*[part.weight * part.partial.args[0](x) for part in parts])
    rest = expand(gap - add(*[part.weight * value_of(part.limit) for part in parts]))

    def using(minorant: Minorant) -> Theorem | None:
        if not inside.plausible(minorant.term <= body):
            return None
        partial = call(shape.op, lam(x, minorant.term), a, b)
        limit = required(limit_of(context, lam(t, partial))).theorem if t in shape.free else None
        every = [*parts, Part(num(-1), partial, limit or instance("tends-constant", a=partial))]
        total = _combined([part.weight for part in every], [value_of(part.limit) for part in every])
        remainder = expand(gap - total)
        settled = context.need(call(goal.op, 0, remainder), depth - 1)
        termwise = _combined([part.weight for part in every], [part.partial.args[0](x) for part in every]) >= 0
        if minorant.step is None:
            each = in_branch(inside, termwise, depth)
        else:
            each = _integral_test(inside, termwise, x, body, *minorant.step, depth)
        context.search.note(each, "compare the terms", stating=minorant.term <= body)
        summed = _summed(far, every, x, each)
        found = linear(
            goal,
            _in_the_limit(Tail(context, t), every, summed),
            settled,
            same_fraction(context, gap, total + remainder),
        )
        return context.search.note(found, "add up that bound" if shape.op == "sum" else "integrate that bound")

    return first(attempt(using, minorant) for minorant in _minorants(context, inside, shape, t, x, body, rest))


def _combined(weights: Sequence[Term], values: Sequence[Term]) -> Term:
    total = mul(0, 0)
    for weight, value in zip(weights, values, strict=True):
        total = weight * value + total
    return total


def _minorants(
    context: Context, inside: Context, shape: Term, t: Term, x: Term, body: Term, rest: Term
) -> Iterator[Minorant]:
    """Lower bounds of `body` whose total may cancel `rest`."""
    yield Minorant(ZERO)
    _, a, b = shape.args
    for end, side in ((a, 1), (b, -1)):
        for y in ordered(end.free & rest.free) if not has_limits(rest) else ():
            for place in roots(end - x, y)[:1]:
                moving = replace(rest, {y: place})
                if shape.op == "sum":
                    yield Minorant(replace(moving, {x: x + 1}) - moving)
                elif slope := attempt(differentiate, moving, x):
                    yield Minorant(side * slope[0])
    if t not in shape.free:
        yield Minorant(expand(-rest / (b - a)))
    elif not rest.free and (spare := Point({}, terms=3000).get(rest)) is not None and spare > 0 and context.show(a > 0):
        # Most tails are far below that of the inverse squares which takes up half of the room.
        room = to_number(rational(arb(spare) / 2, 4)) * a
        yield Minorant(replace(room / x, {x: x + 1}) - room / x if shape.op == "sum" else -room / x**2)
    if shape.op == "sum":
        z = inside.new_variable("z", REAL, body, shape)
        primitive = attempt(antiderivative, context, context.ranging(z, z > a), replace(body, {x: z}), z)
        for low in (x - 1, x) if primitive is not None else ():
            start = replace(required(primitive), {z: low})
            yield Minorant(
                replace(start, {x: x + 1}) - start, (lam(z, required(primitive)), low, replace(low, {x: x + 1}))
            )


def _integral_test(
    inside: Context, goal: Term, k: Term, body: Term, primitive: Term, low: Term, high: Term, depth: int
) -> Theorem:
    """A term is at least the integral, over the unit interval beside it, of a function that stays below it."""
    z = inside.new_variable("z", REAL, primitive, body)
    rising = rises(inside, lam(z, z * body - primitive(z)), low, high, True, False, depth)
    return linear(goal, rising, same_fraction(inside, goal.args[1], difference(*rising.statement.args[::-1])))


def _summed(far: Context, parts: Sequence[Part], x: Term, each: Theorem) -> Theorem:
    """From the sign of a combination of terms, that of the same combination of their sums or integrals."""
    op, (_, a, b) = parts[0].partial.op, parts[0].partial.args
    merged = lam(x, mul(0, 0))
    if op == "sum":
        facts = [instance("sum-scale", c=0, f=lam(x, 0), a=a, b=b)]
        for weight, partial, _ in parts:
            scaled = lam(x, weight * partial.args[0](x))
            facts += [instance("sum-scale", c=weight, f=partial.args[0], a=a, b=b)]
            facts += [instance("sum-add", f=scaled, g=merged, a=a, b=b)]
            merged = lam(x, scaled(x) + merged(x))
        signed = linear(mul(0, 0) <= merged(x), each)
        everywhere = rules.generalise(x, rules.discharge(between(a, x, b), signed))
        facts.append(rules.apply(instance("sum-le", f=lam(x, mul(0, 0)), g=merged, a=a, b=b), [everywhere]))
    else:
        exists, *facts = split(required(integrals.area(far, merged, a, b)))
        for weight, partial, _ in parts:
            step = instance("integral-linear", c=weight, f=partial.args[0], g=merged, a=a, b=b)
            exists, value = split(rules.apply(step, [required(integrals.exists(far, *partial.args)), exists]))
            merged = exists.statement.args[0]
            facts.append(value)
        premises = [far.need(a <= b), exists, integrals.throughout(x, a, b, each)]
        facts.append(rules.apply(instance("integral-nonnegative", f=merged, a=a, b=b), premises))
    return linear(_combined([part.weight for part in parts], [part.partial for part in parts]) >= 0, *facts)


def _in_the_limit(tail: Tail, parts: Sequence[Part], summed: Theorem) -> Theorem:
    t, body, value = tail.t, mul(0, 0), mul(0, 0)
    if t not in summed.statement.free:
        return summed
    limit = instance("tends-constant", a=value)
    for weight, partial, theorem in parts:
        own = value_of(theorem)
        scaled = rule(
            t, "tends-mul", instance("tends-constant", a=weight), theorem, f=weight, g=partial, a=weight, b=own
        )
        limit = rule(t, "tends-add", scaled, limit, f=weight * partial, g=body, a=weight * own, b=value)
        body, value = weight * partial + body, weight * own + value
    return rule(t, "tends-nonnegative", limit, tail.closed(summed), f=body, a=value)
