"""Bounds on integrals and series, from bounds on their terms."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flint import arb

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms, to_number
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, expand, factored, fraction, linear_in, roots
from symvc.prover.calculus import integrals
from symvc.prover.calculus.antiderivative import antiderivative
from symvc.prover.calculus.eventual import rule, value_of
from symvc.prover.calculus.limits import in_closed_form
from symvc.prover.calculus.rates import Tail
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, cut, first, linear, required, split
from symvc.prover.normal.driver import difference, same_fraction
from symvc.prover.points.point import Point
from symvc.prover.points.sampler import rational
from symvc.prover.tactics.monotone import rises
from symvc.prover.tactics.structure import in_branch
from symvc.terms.build import ZERO, between, floor
from symvc.terms.convergence import converges, has_limits, is_series, ray_of
from symvc.terms.differentiate import differentiate
from symvc.terms.term import REAL, Term, add, call, lam, mul, num, ordered, replace

_HEADS = {"sum": (1, 2, 20), "integral": (6, 60)}  # how much of the beginning to keep as it is


class Part(NamedTuple):
    weight: Term
    partial: Term  # an integral, or what tends to a series or to an integral over a ray
    limit: Theorem


class Minorant(NamedTuple):
    term: Term
    step: tuple[Term, Term, Term] | None = None  # for the integral test: an antiderivative, and a unit interval


def by_comparison(context: Context, goal: Term, depth: int) -> Theorem | None:
    if not has_limits(goal):
        return None
    if goal.op != "eq":
        return _compared(context, goal, depth, False)
    a, b = goal.args
    return linear(goal, *[required(_compared(context, side, depth, True)) for side in (a <= b, b <= a)])


def _compared(context: Context, goal: Term, depth: int, exactly: bool) -> Theorem | None:
    """`exactly` asks that the terms cancel."""
    t, gap = context.new_variable("t", REAL, goal), difference(*goal.args[::-1])
    top, bottom = fraction(gap)
    totals = {atom: partial for atom in atoms(top) if (partial := _partial(atom, t)) is not None}
    unknown = [atom for atom in totals if has_limits(context.simple(atom))]
    if not totals or not (unknown or depth > 1):
        return None
    leader = totals[(unknown or list(totals))[0]]
    parts = []
    for atom, partial in totals.items():
        if (partial.op, partial.args[2]) == (leader.op, leader.args[2]) and (line := linear_in(top, atom)):
            limit = instance("tends-constant", a=atom) if atom is partial else context.need(converges(t, partial))
            parts.append(Part(expand(line[0] / bottom), partial, limit))
    arrangements = _arrangements(context, t, leader, parts, bool(goal.free))
    return first(attempt(_bounded, context, goal, t, each, depth, exactly) for each in arrangements if each)


def _arrangements(
    context: Context, t: Term, leader: Term, parts: Sequence[Part], has_parameters: bool
) -> Iterator[list[Part] | None]:
    """Ways to give some of the parts one start."""
    op, start = leader.op, leader.args[1]
    alike = [part for part in parts if part.partial.args[1] is start]
    yield alike
    if t not in leader.args[2].free:
        return

    def moved(chosen: Sequence[Part], start: Term, shifting: bool = False) -> list[Part]:
        return [_starting_at(context, t, part, start, shifting) for part in chosen]

    if len(alike) < len(parts):
        for other in dict.fromkeys(part.partial.args[1] for part in parts):
            yield attempt(moved, parts, other)
        yield attempt(moved, parts, start, True) if op == "sum" else None
    for count in _HEADS[op] if op == "sum" or not has_parameters else ():
        yield attempt(moved, alike, context.simple((start if op == "sum" else floor(start)) + count))


def _partial(atom: Term, t: Term) -> Term | None:
    if atom.op != "limit":
        return atom if atom.op == "integral" else None
    body = atom.args[0](t)
    return body if is_series(t, body) or ray_of(t, body) else None


def _starting_at(context: Context, t: Term, part: Part, new: Term, shifting: bool) -> Part:
    """The part without its head, or with its index shifted."""
    (f, start, _), whole = part.partial.args, value_of(part.limit)
    if new is start:
        return part
    if part.partial.op == "sum":
        rest = instance("series-tail", f=f, m=start, a=new, s=expand(start - new) if shifting else 0, c=whole)
    else:
        rest = instance("integral-tail", f=f, a=start, m=new, c=whole)
    limit = rules.apply(rest, [part.limit, *map(context.need, rest.statement.args[0].args[1:])])
    return Part(part.weight, limit.statement.args[0](t), limit)


def _bounded(context: Context, goal: Term, t: Term, parts: Sequence[Part], depth: int, exactly: bool) -> Theorem | None:
    shape, gap = parts[0].partial, difference(*goal.args[::-1])
    far = Tail(context, t).far(shape) if t in shape.free else context
    x = far.new_variable("k" if shape.op == "sum" else "x", shape.args[0].data, goal, shape)
    a, b = shape.args[1:]
    limits = [a <= x] if shape.op == "sum" else [side for side in (a < x, x < b) if t not in side.free]
    inside = context.ranging(x, *limits)
    body = add(*[part.weight * part.partial.args[0](x) for part in parts])
    rest = expand(gap - add(*[part.weight * value_of(part.limit) for part in parts]))

    cancels = inside.simple(body) is ZERO
    if exactly and not cancels:
        return None

    def using(minorant: Minorant) -> Theorem | None:
        if not inside.plausible(minorant.term <= body):
            return None
        partial = call(shape.op, lam(x, minorant.term), a, b)
        limit = in_closed_form(Tail(context, t), partial) if t in shape.free else None
        every = [*parts, Part(num(-1), partial, limit or instance("tends-constant", a=partial))]
        total = _combined([part.weight for part in every], [value_of(part.limit) for part in every])
        remainder = expand(gap - total)
        # Where nothing is to spare, a strict inequality has to come from the integrands.
        strict = goal.op == "lt" and shape.op == "integral" and context.simple(remainder) is ZERO
        settled = context.need(call("le" if strict else goal.op, 0, remainder), depth - 1)
        combined = _combined([part.weight for part in every], [part.partial.args[0](x) for part in every])
        termwise = combined > 0 if strict else combined >= 0
        if minorant.step is None:
            each = in_branch(inside, termwise, depth)
        else:
            each = _integral_test(inside, termwise, x, body, *minorant.step, depth)
        low, high = (factored(side).term for side in (minorant.term, body))
        told = factored(-high).term <= factored(-low).term if inside.observed(body) == {-1} else low <= high
        context.search.note(each, "compare the terms", stating=told)
        facts = _summed(far, every, x, each)
        if strict:
            spare, positive = _to_spare(context, t, x, each, shape)
            every.append(Part(num(-1), spare, instance("tends-constant", a=spare)))
            facts, settled = facts + positive, rules.conjoin([settled, positive[0]])
        found = linear(
            goal, _in_the_limit(Tail(context, t), every, facts), settled, same_fraction(context, gap, total + remainder)
        )
        return context.search.note(found, "add up that bound" if shape.op == "sum" else "integrate that bound")

    if cancels:
        return using(Minorant(ZERO))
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
    if t not in a.free:
        # A factor that only falls, or only rises, is bounded by its first value.
        form = inside.simple(body)
        factors = [pair for pair in factored(form).factors if x in pair[0].free]
        for factor, degree in factors if 1 < len(factors) < 5 else ():
            yield Minorant(expand(form / factor**degree) * replace(factor, {x: a}) ** degree)
        if (flatter := replace(form, {x**2: a * x})) is not form:
            yield Minorant(flatter)
    if t not in shape.free:
        yield Minorant(expand(-rest / (b - a)))
    elif not rest.free and (spare := Point({}, terms=3000).get(rest)) is not None and spare > 0 and context.show(a > 0):
        # Most tails are far below that of the inverse squares which takes up half of the room.
        room = to_number(rational(arb(spare) / 2, 4)) * a
        yield Minorant(replace(room / x, {x: x + 1}) - room / x if shape.op == "sum" else -room / x**2)
    if shape.op == "sum":
        z = inside.new_variable("z", REAL, body, shape)
        primitive = attempt(antiderivative, context, context.ranging(z, z > a), replace(body, {x: z}), z)
        if primitive is None or (closed_subterms(primitive, "erf") and not rest.free):
            return
        for low in (x - 1, x):
            start = replace(primitive, {z: low})
            yield Minorant(replace(start, {x: x + 1}) - start, (lam(z, primitive), low, replace(low, {x: x + 1})))


def _integral_test(
    inside: Context, goal: Term, k: Term, body: Term, primitive: Term, low: Term, high: Term, depth: int
) -> Theorem:
    """A term is at least the integral, over the unit interval beside it, of a function that stays below it."""
    z = inside.new_variable("z", REAL, primitive, body)
    rising = rises(inside, lam(z, z * body - primitive(z)), low, high, True, False, depth)
    return linear(goal, rising, same_fraction(inside, goal.args[1], difference(*rising.statement.args[::-1])))


def _summed(far: Context, parts: Sequence[Part], x: Term, each: Theorem) -> list[Theorem]:
    """From the sign of a combination of terms, linear facts that give it to that of their sums or integrals."""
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
        premises = [far.need(a <= b), exists, integrals.throughout(x, a, b, linear(merged(x) >= 0, each))]
        facts.append(rules.apply(instance("integral-nonnegative", f=merged, a=a, b=b), premises))
    return facts


def _to_spare(context: Context, t: Term, x: Term, each: Theorem, shape: Term) -> tuple[Term, list[Theorem]]:
    """A positive number that the integral of a positive function is at least, with the linear facts that say so."""
    f, (_, a, b) = lam(x, each.statement.args[1]), shape.args
    m = a + 1 if b is t else b
    head = required(integrals.exists(context, f, a, m))
    premises = [context.need(a < m), head, integrals.throughout(x, a, m, each)]
    facts = [rules.apply(instance("integral-positive", f=f, a=a, b=m), premises)]
    if b is t:
        far = context.ranging(t, t > m)
        rest = required(integrals.exists(far, f, m, t))
        beyond = linear(f(x) >= 0, cut(each, linear(a < x, rules.assume(m < x))))
        premises = [far.need(m <= t), rest, integrals.throughout(x, m, t, beyond)]
        facts.append(rules.apply(instance("integral-nonnegative", f=f, a=m, b=t), premises))
        facts.append(rules.apply(instance("integral-split", f=f, a=a, b=t, m=m), [head, rest]))
    return call("integral", f, a, m), facts


def _in_the_limit(tail: Tail, parts: Sequence[Part], facts: Sequence[Theorem]) -> Theorem:
    t, body, value = tail.t, mul(0, 0), mul(0, 0)
    summed = linear(_combined([part.weight for part in parts], [part.partial for part in parts]) >= 0, *facts)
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
