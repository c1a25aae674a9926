"""Compare sums term by term, after bringing them to one range."""

from collections.abc import Iterator
from itertools import islice, product

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import Signs, state
from symvc.prover.algebra import coefficients, expand
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, congruence, left, linear, reflexive, right
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.sums import is_sum, under_sum, within
from symvc.prover.signs import SignRules
from symvc.prover.tactics.bounds import goal_like
from symvc.prover.tactics.structure import in_branch
from symvc.terms.build import ZERO, between, eq, summation
from symvc.terms.term import INT, Term, add, call, lam


def compare(context: Context, op: str, low: Term, high: Term, depth: int) -> Theorem:
    """Two sums over one range compare as their terms do."""
    i, inside = within(context, low, high)
    termwise = in_branch(inside, call(op, low.args[0](i), high.args[0](i)), depth)
    if op != "lt":
        return under_sum(low, i, termwise)
    _, a, b = low.args
    each = rules.generalise(i, rules.discharge(between(a, i, b), termwise))
    return rules.apply(instance("sum-lt", f=low.args[0], g=high.args[0], a=a, b=b), [context.need(a <= b), each])


def by_terms(context: Context, goal: Term, depth: int) -> Theorem | None:
    low, high = goal.args
    if is_sum(low) and is_sum(high) and low.args[1:] == high.args[1:]:
        return context.search.note(compare(context, goal.op, low, high, depth), "compare term by term")
    return None


def sum_against_zero(context: Context, goal: Term, total: Term, depth: int) -> Theorem:
    """`goal` compares `total` with 0, and so does each term."""
    i = context.new_variable("i", INT, total)
    _, a, b = total.args
    zeros = summation(i, a, b, 0 * ZERO)
    sides = [zeros if side is not total else total for side in goal.args]
    vanishes = instance("sum-scale", c=0, f=lam(i, ZERO), a=a, b=b)
    return linear(goal, compare(context, goal.op, *sides, depth), vanishes)


def _sign(context: Context, atom: Term, wanted: Signs) -> Theorem | None:
    return sum_against_zero(context, state(atom, wanted), atom, 0) if is_sum(atom) else None


def _onto(context: Context, total: Term, a: Term, b: Term) -> Iterator[tuple[Theorem, Term]]:
    """Equations that write `total` as a sum over a..b, and whatever is left; each with that sum."""
    f, lower, upper = total.args
    if (lower, upper) == (a, b):
        yield reflexive(total), total
    starts = [ZERO, expand(lower - a), expand(upper - b)]
    moves = [instance("sum-shift", f=f, a=lower, b=upper, s=s) for s in dict.fromkeys(starts)]
    moves += [instance("sum-reflect", f=f, a=lower, b=upper, s=expand(a + upper))]
    for move in moves[(lower, upper) == (a, b) :]:
        g, start, end = right(move).args
        middle = call("sum", g, a, b)
        cuts = [(start, end, a), (a, end, b + 1)]
        if not all(context.show(x <= y) for x, y in ((start, a), (a, b + 1), (b, end))):
            continue
        facts = [instance("sum-split", f=g, a=x, b=y, m=m) for x, y, m in cuts]
        facts += [context.need(x <= y) for x, y in ((start, a), (a, b + 1), (b, end))]
        rest = call("sum", g, start, a - 1) + call("sum", g, b + 1, end)
        yield chain(move, linear(eq(right(move), middle + rest), *facts)), middle


def by_merging(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Gather the sums of a polynomial into one, alone or together with the rest of the polynomial."""
    polynomial = polynomial_of(goal)
    sums = sorted((atom for atom in atoms(polynomial) if is_sum(atom)), key=lambda atom: atom.key, reverse=True)
    if not sums or len(sums) > 10:
        return None
    weights, rest = {}, polynomial
    for total in sums:
        parts = coefficients(rest, total)
        rest = parts.pop(0, ZERO)
        weights[total] = expand(add(*[part * total ** (degree - 1) for degree, part in parts.items()]))
    sums = [total for total in sums if weights[total] is not ZERO]
    ranges = list(dict.fromkeys(total.args[1:] for total in sums))
    for a, b in ranges[:3]:
        options = [attempt(lambda s, a, b: list(_onto(context, s, a, b)), total, a, b) or [None] for total in sums]
        for choice in islice(product(*options), 10):
            moved = [(weights[total], *option) for total, option in zip(sums, choice, strict=True) if option]
            if found := attempt(_merged, context, goal, moved, depth):
                return context.search.note(found, "gather into one sum, and compare term by term")
    return None


def _merged(context: Context, goal: Term, moved: list[tuple[Term, Theorem, Term]], depth: int) -> Theorem | None:
    polynomial, (_, a, b) = polynomial_of(goal), moved[0][2].args
    i, inside = within(context, moved[0][2], polynomial)
    terms = [weight * middle.args[0](i) for weight, _, middle in moved]
    others = expand(polynomial - add(*[weight * left(equation) for weight, equation, _ in moved]))
    leftover = add(
        others,
        *[weight * right(equation).args[1] for weight, equation, middle in moved if right(equation) is not middle],
    )
    count = b - a + 1
    weak = eq if goal.op == "eq" else Term.__ge__
    for spread in (False, True):
        body = add(*terms, *[leftover / count] * spread)
        if not (
            inside.plausible(weak(body, 0))
            and (spread or context.plausible(goal_like(goal, leftover)) or goal.op == "lt")
        ):
            continue
        total = summation(i, a, b, body)
        outside = ZERO if spread else leftover
        link = _link(context, polynomial, moved, i, terms, leftover, spread)
        if goal.op == "lt" and (spread or not context.show(outside > 0, depth - 1)):
            facts = [sum_against_zero(context, total > 0, total, depth - 1), context.need(outside >= 0, depth - 1)]
        else:
            facts = [
                sum_against_zero(context, weak(total, 0), total, depth - 1),
                context.need(goal_like(goal, outside), depth - 1),
            ]
        return linear(goal, *link, *facts)
    return None


def _link(
    context: Context,
    polynomial: Term,
    moved: list[tuple[Term, Theorem, Term]],
    i: Term,
    terms: list[Term],
    leftover: Term,
    spread: bool,
) -> list[Theorem]:
    """Linear facts that tie the merged sum to the polynomial."""
    _, a, b = moved[0][2].args
    facts = [instance("sum-scale", c=weight, f=middle.args[0], a=a, b=b) for weight, _, middle in moved]
    scaled = [congruence(weight * left(equation), 1, equation) for weight, equation, _ in moved]
    others = leftover.args[0] if any(right(equation) is not middle for _, equation, middle in moved) else leftover
    facts += [*scaled, same_fraction(context, polynomial, add(others, *map(left, scaled)))]
    gathered = add(leftover, *[weight * middle for weight, _, middle in moved])
    facts.append(same_fraction(context, add(others, *map(right, scaled)), gathered))
    if spread:
        share = leftover / (b - a + 1)
        counted = context.use("sum-constant", c=share, a=a, b=b)
        facts.append(chain(counted, same_fraction(context, right(counted), leftover)))
        terms = [*terms, share]
    for k in range(len(terms) - 1):
        rule = instance("sum-add", f=lam(i, terms[k]), g=lam(i, add(*terms[k + 1 :])), a=a, b=b)
        flat = summation(i, a, b, add(*terms[k:]))
        facts += [rule, under_sum(flat, i, linear(eq(flat.args[0](i), left(rule).args[0](i))))]
    return facts


SIGNS: SignRules = {"sum": _sign}
