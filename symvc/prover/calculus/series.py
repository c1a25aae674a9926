"""Partial sums as a telescoping part plus multiples of the series whose sums are known."""

from collections.abc import Iterator
from typing import NamedTuple

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import coefficients, expand, factored, fraction, linear_in, monomial, power, summands
from symvc.prover.calculus.ansatz import combination, is_usable, weighted
from symvc.prover.calculus.eventual import value_of
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, required
from symvc.prover.normal.driver import equal
from symvc.terms.build import ONE, ZERO, exp, sqrt
from symvc.terms.term import INT, Term, lam, mul, num, replace

_WIDEST_SHIFT = 12


class Known(NamedTuple):
    """A series with a known sum, from the start of the one at hand."""

    term: Term
    limit: Theorem


def telescoped(context: Context, far: Context, t: Term, total: Term) -> tuple[Theorem, list[Theorem]]:
    """An equation for a partial sum, and the limits of the partial sums that are left in it."""
    f, a, _ = total.args
    home = far if t in f.free | a.free else context
    k = far.new_variable("k", INT, total)
    inside = home.ranging(k, a <= k)
    body = f(k)
    steps = [part.args[-1] for part in body.args[1:2] if part.op == "mul"]
    known, weights = [], [ONE]
    if not steps or replace(steps[0], {k: k + 1}) - steps[0] is not body:
        form = inside.simple(body)
        known = list(_known(home, inside, form, k, a)) if home is context else []
        steps = [each for each in dict.fromkeys(_candidates(inside, body, form, k)) if k in each.free]
        steps = [each for each in steps if is_usable(inside, each)]
        parts = [*[each.term for each in known], *[replace(each, {k: k + 1}) - each for each in steps]]
        weights = combination(home, inside, k, form, parts)
    used = [pair for pair in zip(weights[: len(known)], known, strict=True) if pair[0] is not ZERO]
    if len(used) > 2:
        raise Stuck
    u = lam(k, weighted(weights[len(known) :], steps))
    equation = with_remainders(far, inside, total, u, [(weight, each.term) for weight, each in used])
    return equation, [instance("series-zero", a=a), *[each.limit for _, each in used]]


def with_remainders(far: Context, inside: Context, total: Term, u: Term, rests: list[tuple[Term, Term]]) -> Theorem:
    """`total`, if its terms are the differences of `u` plus up to two `rests`, each with its weight."""
    (f, a, b), k = total.args, required(inside.variable)
    (c, g), (d, h) = [*rests, (ZERO, ZERO), (ZERO, ZERO)][:2]
    rule = instance("series-telescope", f=f, a=a, b=b, c=c, d=d, u=u, g=lam(k, g), h=lam(k, h))
    step = equal(inside, *rule.statement.args[0].args[1].args[0](k).args[1].args)
    return rules.apply(rule, [far.need(a <= b + 1), rules.generalise(k, rules.discharge(a <= k, step))])


def _kernels(form: Term, k: Term) -> list[dict[Term, int]]:
    """For each summand, its powers of the atoms that move, other than k."""
    below = {atom: degree for atom, degree in factored(form).factors if degree < 0 and atoms(atom) == [atom]}
    powers = [monomial(summand)[1] for summand in summands(fraction(form)[0])]
    merged = [{atom: top.get(atom, 0) + below.get(atom, 0) for atom in top | below} for top in powers]
    found = [{a: degree for a, degree in each.items() if degree and k in a.free and a is not k} for each in merged]
    return [each for position, each in enumerate(found) if each not in found[:position]]


def _poles(form: Term, k: Term) -> dict[Term, int]:
    below = [(factor, -degree) for factor, degree in factored(form).factors if degree < 0]
    return {factor: degree for factor, degree in below if [a for a in atoms(factor) if k in a.free] == [k]}


def _candidates(inside: Context, body: Term, form: Term, k: Term) -> Iterator[Term]:
    poles = _poles(form, k)
    fractions: list[Term] = []
    for pole in poles:
        shifts = [expand(replace(pole, {k: k + shift})) for shift in range(_WIDEST_SHIFT + 1)]
        last = max(shift for shift, other in enumerate(shifts) if other in poles or not shift)
        for other in shifts[:last]:
            tops = range(max(coefficients(other, k)))
            fractions += [k**top / other**degree for degree in range(1, max(poles.values()) + 1) for top in tops]
    highest = max(coefficients(fraction(form)[0], k), default=0)
    for kernel in _kernels(form, k):
        shape = mul(*[power(*pair) for pair in kernel.items()])
        yield from (shape * part for part in [*[k**degree for degree in range(highest + 2)], *fractions])
    if body.op == "add":
        yield from (part for part in body.args if inside.observed(part))


def _ratio(context: Context, kernel: dict[Term, int], k: Term) -> Term | None:
    """The factor by which the powers and exponentials of `kernel` change from one term to the next."""
    factors = []
    for atom, degree in kernel.items():
        if atom.op != "factorial":
            top, bottom = fraction(atom.args[-1])
            line = linear_in(top, k) if atom.op in ("exp", "pow") else None
            if line is None or k in mul(bottom, *line, *atom.args[:-1]).free:
                return None
            factors.append((exp(line[0] / bottom) if atom.op == "exp" else atom.args[0] ** line[0]) ** degree)
    return context.simple(mul(*factors))


def _known(context: Context, inside: Context, form: Term, k: Term, start: Term) -> Iterator[Known]:
    lines = [line for pole in _poles(form, k) if (line := linear_in(pole, k))]
    offsets = [offset for slope, offset in lines if slope is ONE and offset.sort == INT]
    odd = [offset for slope, offset in lines if slope is num(2) and offset.op == "num"]
    for kernel in _kernels(form, k):
        if (ratio := _ratio(context, kernel, k)) is None:
            continue
        options: list[tuple[str, Term, dict[str, Term]]] = []
        factorials = [linear_in(atom.args[0], k) for atom in kernel if atom.op == "factorial"]
        for slope, offset in filter(None, factorials):
            if slope is ONE:
                options.append(("series-exp", offset, {"x": ratio}))
            elif slope is num(2) and offset.op == "num":
                name = "series-sinh" if offset.data % 2 else "series-cosh"
                options.append((name, num(offset.data // 2), {"x": _root(context, ratio)}))
        if kernel and not factorials:
            options += [("series-ln", offset, {"x": ratio}) for offset in offsets[:1]]
            options += [("series-artanh", num((o.data - 1) // 2), {"x": _root(context, ratio)}) for o in odd[:1]]
        elif not kernel:
            options += [("series-basel", offset, {}) for offset in offsets[:1]]
            options += [("series-odd-squares", num((o.data + 1) // 2), {}) for o in odd[:1]]
        for name, shift, values in options:
            found = attempt(_shifted, context, name, values, shift, start, k)
            if found and is_usable(inside, found.term):
                yield found


def _root(context: Context, square: Term) -> Term:
    constant, factors = factored(square)
    if constant > 0 and all(degree % 2 == 0 for _, degree in factors):
        return context.simple(mul(sqrt(constant), *[power(factor, degree // 2) for factor, degree in factors]))
    return context.simple(sqrt(square))


def _shifted(context: Context, name: str, values: dict[str, Term], shift: Term, start: Term, k: Term) -> Known:
    whole = context.use(name, 1, **values)
    t = context.new_variable("t", "real", whole.statement)
    f, lowest, _ = whole.statement.args[0](t).args
    rule = instance("series-tail", f=f, m=lowest, a=start, s=shift, c=value_of(whole))
    return Known(f(k + shift), rules.apply(rule, [whole, context.need(lowest <= start + shift)]))
