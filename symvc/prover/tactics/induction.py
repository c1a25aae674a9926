"""Induction over an integer, with a searched base and a strengthened hypothesis; and splitting off an edge.

The step subtracts from the claim at m + 1 the multiple of the claim at m that cancels an atom. What remains no longer
needs the hypothesis, and a few of its values tell from where on the step can work.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from flint import fmpq

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, coefficients, constant_gap, expand, fraction, linear_in, summands
from symvc.prover.comparison import polynomial_of, reduced
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, backwards, chain, first, linear, required, right
from symvc.prover.normal.closed_sums import binomial_row
from symvc.prover.normal.driver import equal
from symvc.prover.normal.ranges import is_sum, within
from symvc.prover.points.point import Point
from symvc.prover.tactics.bounds import goal_like
from symvc.prover.tactics.recurrences import advanced
from symvc.prover.tactics.scalars import about_terms, as_scalars, has_elements, known_sums
from symvc.prover.tactics.structure import cases
from symvc.terms.build import ONE, ZERO, conj, eq, negation
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, REAL, Term, lam, literal_power, ordered, replace, subterms

_MOST_BASE_CASES = 16
_FAR = (24, 60, 400, 10_000)
_DISCRETE = ("sum", "product", "factorial", "binom")


class _Plan(NamedTuple):
    """The claim at m + 1 is `rest` plus `multiple` times the claim at m, from `skipped` values after the start."""

    skipped: int
    multiple: Term
    rest: Term
    is_weak: bool  # `rest` still has sums or factorials like those of the claim


def limits_of(context: Context, n: Term, side: int = 1) -> Iterator[Term]:
    """Integer terms that are known to bound `n` from below, or with side -1 from above."""
    for fact in reversed(context.known):
        line = linear_in(polynomial_of(fact.statement), n) if fact.statement.op == "le" else None
        if line and line[0].op == "num" and line[0].data == side and n not in line[1].free and line[1].sort == INT:
            yield expand(-side * line[1])


def _recursive(goal: Term) -> list[Term]:
    """The parts whose value at n + 1 follows from that at n."""
    whole = all(x.sort == INT for x in goal.free)
    return [
        part
        for part in subterms(goal)
        if part.op in _DISCRETE
        or (part.op == "app" and has_elements(part))
        or (part.op == "pow" and literal_power(part) is None and part.args[1].sort == INT)
        or (part.op == "exp" and (whole or any(inner.op == "ln" for inner in subterms(part))))
    ]


def by_recursion(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Induction where little else can work, so that it is tried before the tactics of calculus."""
    return _by_induction(context, goal, depth, True)


def by_induction(context: Context, goal: Term, depth: int) -> Theorem | None:
    return _by_induction(context, goal, depth, False)


def _by_induction(context: Context, goal: Term, depth: int, is_early: bool) -> Theorem | None:
    search, parts = context.search, _recursive(goal)
    is_discrete = any(part.op in _DISCRETE for part in parts)
    has_logarithm = has_elements(goal) and goal.op != "eq" and _is_product_of_exponentials(polynomial_of(goal))
    if is_early != (is_discrete and not has_logarithm):
        return None
    if search.inductions > (depth > 1) or not context.samples:
        return None
    if is_discrete and _is_repeat(context, goal, depth):
        return None
    integers = [n for n in ordered(goal.free) if n.sort == INT and any(n in part.free for part in parts)]
    summed = [total.args[2].free for total in known_sums(context, ("eq",)) if has_elements(total)]
    integers = [n for n in integers if not any(n in free for free in summed)]  # a given sum holds for this n alone
    folds = [part for part in parts if part.op in ("sum", "product")]
    integers.sort(key=lambda n: sum(2 * (n in s.args[0].free) - (n in s.args[2].free) for s in folds))
    inner = depth if is_discrete and not search.inductions else depth - 1
    search.inductions += 1
    try:
        tries = ((n, start) for n in integers[:3] for start in _starts(context, goal, n))
        return first(attempt(_on, context, goal, n, start, inner) for n, start in tries)
    finally:
        search.inductions -= 1


def _is_product_of_exponentials(polynomial: Term) -> bool:
    """Whether it compares two products, whose logarithms are simpler."""
    return len(summands(polynomial)) == 2 and all(atom.op == "exp" for atom in atoms(polynomial))


def _is_repeat(context: Context, goal: Term, depth: int) -> bool:
    """Whether `goal` is the logarithm or the square of one on which induction was tried."""
    parts, polynomial = closed_subterms(goal, *_DISCRETE), polynomial_of(goal)
    earliest = context.remember(("inducted", tuple(parts), depth), lambda: goal)
    return earliest is not goal and not all(linear_in(polynomial, part) for part in parts)


def _starts(context: Context, goal: Term, n: Term) -> list[Term]:
    limits = list(limits_of(context, n)) or [low for low in (ONE, ZERO) if context.show(low <= n)][:1]
    limits = [low for low in limits if not any(context.show(low < high) for high in limits)]
    return [low for low in limits if context.plausible(replace(goal, {n: low}))][:2]


def _on(context: Context, goal: Term, n: Term, start: Term, depth: int) -> Theorem | None:
    m = context.new_variable("m", INT, goal)
    inside = context.ranging(m, start <= m, m < n)
    motive = lam(m, replace(goal, {n: m}))
    plans = _plans(inside, motive, m, start)
    if found := first(attempt(_carry_out, context, motive, n, start, plan, depth) for plan in plans[:3]):
        return found
    for margin in _margins(context, goal, n) if not plans and context.search.inductions == 1 else ():
        stronger = lam(m, replace(goal_like(goal, polynomial_of(goal) - margin), {n: m}))
        if context.plausible(stronger(n)) or goal.free == {n}:
            for plan in _plans(inside, stronger, m, start)[:1]:
                if found := attempt(_carry_out, context, motive, n, start, plan, depth, stronger):
                    return found
    if has_elements(goal) and not plans and depth > 1:
        return _induct(context, motive, start, n, None, depth)
    return None


def _margins(context: Context, goal: Term, n: Term) -> Iterator[Term]:
    """By how much a bound on a sum may have room to spare: about its last term, or its tail."""
    polynomial = polynomial_of(goal)
    for total in atoms(polynomial) if goal.op != "eq" and not has_elements(goal) else ():
        if is_sum(total) and n in total.args[2].free - total.args[0].free and (line := linear_in(polynomial, total)):
            f, _, b = total.args
            last = line[0] * f(b) * (-1 if -1 in context.observed(line[0] * f(b)) else 1)
            yield from (last / 2, last, b * last, b * last / 2, 2 * b * last, 2 * last)
            yield from attempt(_tail, context, f, b, last) or ()


def _tail(context: Context, f: Term, b: Term, last: Term) -> list[Term]:
    """The tail of a series whose terms fall as a power of the index does, at the rate that they have at b."""
    x = context.new_variable("x", REAL, f, b)
    body = context.simple(f(b)) if b.op == "var" else ZERO
    degree = context.simple(replace(x * differentiate(replace(body, {b: x}), x)[0], {x: b}) / body)
    return [] if degree.op == "num" else [share * b * last / (-1 - degree) for share in (1, 2)]


def _plans(inside: Context, motive: Term, m: Term, start: Term) -> list[_Plan]:
    def collect() -> list[_Plan]:
        before = polynomial_of(motive(m))
        after, plans = right(advanced(inside, before, m)), []
        for multiple in _multiples(inside, before, after):
            rest = inside.simple(after - multiple * before)
            plan = _Plan(0, multiple, rest, _keeps_atoms(inside, rest, before))
            if has_elements(before) and motive(m).op != "eq" and len(closed_subterms(plan.rest, "sum")) > 2:
                continue  # as scalars, they would lose what ties them together
            if motive(m).free == {m} and start.op == "num":
                skipped = _first_workable(inside, motive, m, start.data, plan)
                plans += [] if skipped is None else [plan._replace(skipped=skipped)]
            elif all(map(inside.plausible, _conditions(motive(m), plan))):
                plans.append(plan)
        return sorted(plans, key=lambda plan: (plan.is_weak, plan.rest.size + 2 * plan.skipped, plan.rest.key))

    return inside.remember(("induction", motive), lambda: attempt(collect) or [], [])


def _keeps_atoms(inside: Context, rest: Term, claim: Term) -> bool:
    """Such a step is little easier than the claim."""
    kinds = {part.op for part in closed_subterms(claim, *_DISCRETE)}
    if has_elements(rest) or not closed_subterms(rest, *kinds):
        return False
    plainly = attempt(reduced, inside, rest >= 0)
    return plainly is None or bool(closed_subterms(right(plainly), *kinds))


def _multiples(inside: Context, before: Term, after: Term) -> list[Term]:
    # Normalised together, the two use the same atoms.
    t = inside.new_variable("t", REAL, before)
    before, after = required(linear_in(fraction(inside.simple(after + t * before))[0], t))
    found = []
    for atom in atoms(before):
        old, new = coefficients(before, atom), coefficients(after, atom)
        if atom.op != "var" and atom.free and max(old) == max(new, default=0):
            found.append(expand(new[max(old)] / old[max(old)]))
    return list(dict.fromkeys([*found, ONE]))


def _conditions(claim: Term, plan: _Plan) -> list[Term]:
    return [eq(plan.rest, 0)] if claim.op == "eq" else [plan.multiple >= 0, plan.rest >= 0]


def _first_workable(context: Context, motive: Term, m: Term, start: int, plan: _Plan) -> int | None:
    """How many values must be checked one by one before the step takes over."""
    conditions = _conditions(motive(m), plan)

    def holds(statements: list[Term], j: int) -> bool:
        point = Point({m: fmpq(start + j)}, terms=40)
        context.search.spend(2 + sum(statement.size for statement in statements) // 8)
        return all(point.holds(statement) is not False for statement in statements)

    if not all(holds(conditions, j) for j in _FAR):
        return None
    lowest = next((j + 1 for j in range(_MOST_BASE_CASES, -1, -1) if not holds(conditions, j)), 0)
    return next((j for j in range(lowest, _MOST_BASE_CASES + 1) if holds([motive(m)], j)), None)


def _carry_out(
    context: Context, motive: Term, n: Term, start: Term, plan: _Plan, depth: int, stronger: Term | None = None
) -> Theorem:
    later = expand(start + plan.skipped)
    branch = context.assuming(later <= n) if plan.skipped else context
    shown = _induct(branch, motive if stronger is None else stronger, later, n, plan, depth)
    if stronger is not None:
        context.search.note(shown, "a stronger claim")
        shown = linear(motive(n), shown, branch.need(polynomial_of(stronger(n)) <= polynomial_of(motive(n)), 1))
    if not plan.skipped:
        return shown
    facts = [context.need(start <= n), rules.discharge(later <= n, shown)]
    for value in (expand(start + j) for j in range(plan.skipped)):
        same = rules.rewrite(motive(n), [rules.assume(eq(n, value))])
        facts.append(rules.discharge(eq(n, value), backwards(same, context.need(motive(value), 1))))
    return context.search.note(linear(motive(n), *facts), "the first values, one by one")


def _induct(context: Context, motive: Term, start: Term, n: Term, plan: _Plan | None, depth: int) -> Theorem:
    m = context.new_variable("m", INT, motive(n))
    guard, note = conj(start <= m, m < n, motive(m)), context.search.note
    plainly = reduced(context, motive(start))
    base = note(backwards(plainly, about_terms(context, right(plainly), depth)), "the base case")
    step = note(_step(context.ranging(m, *guard.args[:2]), motive, m, plan, depth), "the inductive step")
    premises = [context.need(start <= n), base, rules.generalise(m, rules.discharge(guard, step))]
    return note(rules.apply(instance("induction", Q=motive, a=start, n=n), premises), "by induction")


def _step(inside: Context, motive: Term, m: Term, plan: _Plan | None, depth: int) -> Theorem:
    hypothesis, before = rules.assume(motive(m)), polynomial_of(motive(m))
    unrolled = advanced(inside, before, m)
    if plan is None:
        unrolled = chain(unrolled, inside.normal(right(unrolled)))
        shown = as_scalars(inside, goal_like(motive(m), right(unrolled)), depth, granted=[hypothesis])
        return linear(motive(m + 1), unrolled, required(shown))
    part = plan.multiple * before
    depth = max(depth - 2 * plan.is_weak, 0)
    if motive(m).op == "eq":
        facts = [rules.sign(eq(part, 0), [hypothesis]), about_terms(inside, eq(plan.rest, 0), depth)]
    elif motive(m).op == "lt" and (positive := inside.show(plan.multiple > 0, min(depth, 1))):
        facts = [rules.sign(part > 0, [hypothesis, positive]), about_terms(inside, plan.rest >= 0, depth)]
    else:
        scaled = rules.sign(part >= 0, [hypothesis, about_terms(inside, plan.multiple >= 0, depth)])
        facts = [scaled, about_terms(inside, goal_like(motive(m), plan.rest), depth)]
    return linear(motive(m + 1), unrolled, equal(inside, right(unrolled), plan.rest + part), *facts)


def by_support(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Split where a binomial coefficient becomes 0, or a sum runs past its row of Pascal's triangle or is empty."""
    for condition in _supports(context, goal):
        if not (context.show(condition) or context.show(negation(condition))):
            return context.search.note(cases(context, condition, goal, depth), "by cases")
    return None


def _supports(context: Context, goal: Term) -> Iterator[Term]:
    parts = closed_subterms(goal, *_DISCRETE)
    for n in [n for n in ordered(conj(*[eq(part, 0) for part in parts]).free) if n.sort == INT]:
        ends = product(limits_of(context, n), limits_of(context, n, -1))
        yield from (eq(n, low) for low, high in ends if 0 < (constant_gap(high, low) or 0) < _MOST_BASE_CASES)
    for part in parts:
        if part.op == "binom":
            yield from (part.args[1] <= part.args[0], part.args[1] >= 0)
        elif is_sum(part) and not has_elements(part):
            (f, a, b), i = part.args, within(context, part)[0]
            yield a <= b + 1
            if (row := attempt(binomial_row, f(i), i)) is not None and not context.show(b <= row):
                yield b < row


def by_edge(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Treat apart the least or greatest value of an integer, where a general argument often fails."""
    sums = [total for total in closed_subterms(goal, "sum") if has_elements(total)]
    if sums and all(context.show(total.args[1] <= total.args[2]) for total in sums):
        return None
    integers = [n for n in ordered(goal.free) if n.sort == INT]
    edges = [eq(n, limit) for side in (1, -1) for n in integers for limit in list(limits_of(context, n, side))[:1]]
    found = first(attempt(cases, context, edge, goal, depth - 1) for edge in edges[:3])
    return found and context.search.note(found, "the edge case, then the rest")
