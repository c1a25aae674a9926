"""Compare sums and products term by term, after bringing them to one range."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import NONNEGATIVE, POSITIVE, Signs, state
from symvc.prover.algebra import closed_subterms, coefficients, constant_gap, expand, fraction, roots
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, congruence, first, left, linear, reflexive, required, right
from symvc.prover.normal.driver import equal, same_fraction
from symvc.prover.normal.ranges import for_each, is_fold, is_sum, under_sum, within
from symvc.prover.signs import SignRules
from symvc.prover.tactics.bounds import goal_like
from symvc.prover.tactics.scalars import about_terms, above_term, has_elements, known_sums
from symvc.terms.build import ZERO, conj, eq, implies, ne, summation
from symvc.terms.term import INT, Term, add, call, lam, num, ordered, replace

_Move = tuple[Theorem, Term]
_MULTIPLIERS = [num(Fraction(text)) for text in ("0", "1", "-1", "1/2", "-1/2", "2", "-2")]


def compare(context: Context, op: str, low: Term, high: Term, depth: int) -> Theorem:
    """Two sums, or two products, over one range compare as their terms do."""
    i, inside = within(context, low, high)
    (f, a, b), g = low.args, high.args[0]
    termwise = about_terms(inside, call(op, f(i), g(i)), depth)
    if op == "eq" or (op, low.op) == ("le", "sum"):
        return under_sum(low, i, termwise)
    if low.op == "product":
        each = for_each(low, i, rules.conjoin([about_terms(inside, f(i) >= 0, depth), termwise]))
        return rules.apply(instance("product-le", f=f, g=g, a=a, b=b), [each])
    return rules.apply(instance("sum-lt", f=f, g=g, a=a, b=b), [context.need(a <= b), for_each(low, i, termwise)])


def by_terms(context: Context, goal: Term, depth: int) -> Theorem | None:
    """As the sums are written, since a closed form for one of them can hide how they compare."""
    low, high = goal.args
    if is_fold(low) and low.op == high.op and low.args[1:] == high.args[1:] and (low.op, goal.op) != ("product", "lt"):
        return context.search.note(compare(context, goal.op, low, high, depth), "compare term by term")
    if goal.op == "le" and (products := list(filter(is_fold, closed_subterms(goal, "product")))):
        return attempt(_by_factors, context, goal, products[-1], depth) or _below_exponential(context, goal, depth)
    sums = list(filter(is_sum, atoms(high - low))) if goal.op != "eq" else []
    vanishing = [total for total in sums if not any(map(is_sum, atoms(context.simple(total))))]
    if 0 < len(vanishing) < len(sums):
        gap = expand(high - low)
        merged = required(by_merging(context, goal_like(goal, gap), depth))
        return linear(goal, merged, same_fraction(context, gap, high - low))
    return None


def _by_factors(context: Context, goal: Term, model: Term, depth: int) -> Theorem:
    """Write each side as a product, of what it becomes for a range of one index."""
    (_, a, b), i = model.args, within(context, model, goal)[0]
    single = {part: part.args[0](i) for part in closed_subterms(goal, "sum", "product") if part.args[1:] == (a, b)}
    single |= {n: root for n in ordered(b.free)[:1] for root in map(expand, roots(b - a, n)[:1]) if root.sort == INT}
    low, high = (call("product", lam(i, replace(side, single)), a, b) for side in goal.args)
    links = [equal(context, *pair) for pair in zip(goal.args, (low, high), strict=True)]
    compared = context.search.note(compare(context, "le", low, high, depth), "compare factor by factor")
    return linear(goal, compared, *links)


def _below_exponential(context: Context, goal: Term, depth: int) -> Theorem | None:
    low, high = goal.args
    if low.op != "product":
        return None
    bound = context.use("product-below-exp", **dict(zip("fab", low.args, strict=True)))
    context.search.note(bound, "each factor x is at most exp(x - 1)")
    return linear(goal, bound, context.need(bound.statement.args[1] <= high, depth))


def sum_against_zero(context: Context, goal: Term, total: Term, depth: int) -> Theorem:
    """`goal` compares `total` with 0, and so does each term."""
    i, (_, a, b) = within(context, total)[0], total.args
    sides = [summation(i, a, b, ZERO) if side is not total else total for side in goal.args]
    return linear(goal, compare(context, goal.op, sides[0], sides[1], depth), instance("sum-zero", a=a, b=b))


def _sum_sign(context: Context, atom: Term, wanted: Signs) -> Theorem | None:
    if not is_sum(atom):
        return None
    found = attempt(sum_against_zero, context, state(atom, wanted), atom, 0)
    if found or wanted != POSITIVE:
        return found
    f, a, b = atom.args
    if start := context.show(f(a) > 0):
        return linear(atom > 0, start, above_term(context, atom, a))
    weights = [total for total in known_sums(context) if total is not atom and total.args[1:] == (a, b)]
    return first(attempt(_weighted, context, atom, total) for total in weights)


def _weighted(context: Context, total: Term, weights: Term) -> Theorem:
    """Some weight is positive, and so is the term there."""
    (g, a, b), f = total.args, weights.args[0]
    i, inside = within(context, total, weights)
    each = for_each(total, i, inside.need(conj(g(i) >= 0, implies(f(i) > 0, g(i) > 0))))
    return rules.apply(instance("sum-weighted-positive", f=f, g=g, a=a, b=b), [context.need(weights > 0), each])


def _product_sign(context: Context, atom: Term, wanted: Signs) -> Theorem | None:
    if not is_fold(atom) or wanted not in (POSITIVE, NONNEGATIVE):
        return None
    (f, a, b), (i, inside) = atom.args, within(context, atom)
    rule = instance("product-positive" if wanted == POSITIVE else "product-nonnegative", f=f, a=a, b=b)
    return rules.apply(rule, [for_each(atom, i, inside.signed(f(i), wanted))])


def by_nonzero_factors(context: Context, goal: Term, depth: int) -> Theorem | None:
    if (total := polynomial_of(goal)).op != "product" or not is_fold(total):
        return None
    (f, a, b), (i, inside) = total.args, within(context, total)
    return rules.apply(
        instance("product-nonzero", f=f, a=a, b=b), [for_each(total, i, inside.need(ne(f(i), 0), depth))]
    )


def _onto(context: Context, total: Term, a: Term, b: Term) -> Iterator[_Move]:
    """Equations that write `total` as a sum over a..b, and whatever is left; each with that sum."""
    f, lower, upper = total.args
    if (lower, upper) == (a, b):
        yield reflexive(total), total
    starts = [ZERO, expand(lower - a), expand(upper - b)]
    moves = [instance("sum-shift", f=f, a=lower, b=upper, s=s) for s in dict.fromkeys(starts)]
    if not has_elements(f):
        moves.append(instance("sum-reflect", f=f, a=lower, b=upper, s=expand(a + upper)))
    for move in moves[(lower, upper) == (a, b) :]:
        g, start, end = right(move).args
        if all(constant_gap(x, y) == 0 or context.show(x <= y) for x, y in ((start, a), (b, end))):
            if ranged := attempt(context.use, "sum-range", f=g, a=start, b=end, p=a, q=b):
                middle, *ends = right(ranged).args
                yield chain(move, linear(eq(right(move), middle + add(*ends)), ranged)), middle


def _weights(polynomial: Term) -> tuple[dict[Term, Term], Term]:
    """A polynomial as multiples of its sums, and what is left."""
    weights, rest = {}, polynomial
    for total in sorted(filter(is_sum, atoms(polynomial)), key=lambda atom: atom.key, reverse=True):
        parts = coefficients(rest, total)
        rest = parts.pop(0, ZERO)
        if parts:
            weights[total] = expand(add(*[part * total ** (degree - 1) for degree, part in parts.items()]))
    return weights, rest


def by_merging(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Gather the sums of a polynomial into one, alone or together with the rest of the polynomial."""
    top, bottom = fraction(polynomial_of(goal))
    weights = {total: expand(weight / bottom) for total, weight in _weights(top)[0].items()}
    if not 0 < len(weights) <= 10:
        return None
    for a, b in list(dict.fromkeys(total.args[1:] for total in weights))[:3]:
        options: list[list[_Move | None]] = [[*_onto(context, total, a, b)] or [None] for total in weights]
        fixed = [total.args[1:] for total in weights].index((a, b))  # to move all the sums alike gains nothing
        options[fixed] = options[fixed][:1]
        for choice in islice(product(*options), 8):
            moved = [(weight, *option) for weight, option in zip(weights.values(), choice, strict=True) if option]
            if moved and (found := attempt(_merged, context, goal, moved, depth)):
                return context.search.note(found, "gather into one sum, and compare term by term")
    return None


def by_constraints(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Lagrange's multipliers: a given such as sum p_i = 1 spreads a constant over the terms."""
    polynomial = polynomial_of(goal)
    weights, rest = _weights(polynomial)
    constraints = []
    for fact in context.known if weights else ():
        summed, value = _weights(polynomial_of(fact.statement)) if fact.statement.op == "eq" else ({}, ZERO)
        if summed and value is not ZERO and fact.statement.free & goal.free:
            constraints.append((fact, polynomial_of(fact.statement), value))
    for j, (fact, constraint, value) in enumerate(constraints[:3]):
        other, second, spare = constraints[j - 1]
        for t in _MULTIPLIERS if len(constraints) > 1 else [ZERO]:
            parts = [expand((rest - t * spare) / value) * constraint, t * second]
            lagrangian = expand(polynomial - add(*parts))
            if shown := attempt(by_merging, context, goal_like(goal, lagrangian), depth):
                vanishing = [rules.sign(eq(part, 0), [fact, other]) for part in parts]
                return linear(goal, shown, same_fraction(context, polynomial, add(lagrangian, *parts)), *vanishing)
    return None


def _merged(context: Context, goal: Term, moved: list[tuple[Term, Theorem, Term]], depth: int) -> Theorem | None:
    polynomial, (_, a, b) = polynomial_of(goal), moved[0][2].args
    i, inside = within(context, moved[0][2], polynomial)
    terms = [weight * middle.args[0](i) for weight, _, middle in moved]
    others = expand(polynomial - add(*[weight * left(equation) for weight, equation, _ in moved]))
    ends = [weight * right(equation).args[1] for weight, equation, middle in moved if right(equation) is not middle]
    leftover = add(others, *ends)
    weak = eq if goal.op == "eq" else Term.__ge__
    depth -= bool(context.search.inductions)
    is_flat = has_elements(polynomial) or not closed_subterms(leftover, "binom", "factorial", "exp")
    spreads = leftover is not ZERO and (is_flat or not closed_subterms(add(*terms), "binom"))
    for spread in (False, True) if spreads else (False,):
        body = add(*terms, *[leftover / (b - a + 1)] * spread)
        outside = ZERO if spread else leftover
        if inside.plausible(weak(body, 0)) and context.plausible(weak(outside, 0)):
            if facts := attempt(_both_parts, context, goal, summation(i, a, b, body), outside, depth):
                return linear(goal, *_link(context, polynomial, moved, i, terms, leftover, spread), *facts)
    return None


def _both_parts(context: Context, goal: Term, total: Term, outside: Term, depth: int) -> list[Theorem]:
    less = max(depth - 1, 0)
    if goal.op == "lt" and (outside is ZERO or not context.show(outside > 0, less)):
        return [context.need(outside >= 0, less), sum_against_zero(context, total > 0, total, depth)]
    each = eq(total, 0) if goal.op == "eq" else total >= 0
    return [context.need(goal_like(goal, outside), less), sum_against_zero(context, each, total, depth)]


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


SIGNS: SignRules = {"sum": _sum_sign, "product": _product_sign}
