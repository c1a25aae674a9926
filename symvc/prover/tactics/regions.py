"""Cut the range of a variable into parts on which a simpler argument works."""

from collections.abc import Iterator
from fractions import Fraction

from flint import arb, fmpq

from symvc.kernel import rules
from symvc.kernel.evaluate import Evaluator
from symvc.kernel.polynomial import atoms, to_number
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import roots, unknowns
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.facts import orderings
from symvc.prover.logic import attempt, first, linear
from symvc.prover.points.sampler import rational
from symvc.prover.tactics.monotone import edges, forms
from symvc.prover.tactics.structure import cases
from symvc.terms.build import ONE, ZERO, conj, implies
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, REAL, Term, fits, num, ordered, replace

Box = tuple[tuple[Term, Fraction, Fraction], ...]
_MOST_BOXES = 300


def by_turning_points(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Split where the function turns or changes its curvature, or on whether it is rising."""
    if depth < 2:
        return None
    polynomial = polynomial_of(goal)
    moving = [atom for atom in atoms(polynomial) if atom.op in ("exp", "ln", "sin", "cos", "arctan", "erf")]
    variables = [x for x in ordered(polynomial.free) if x.sort == REAL and any(x in atom.free for atom in moving)]
    conditions = [each for x in variables[:2] for each in attempt(_listed, context, polynomial, x) or ()]
    found = first(attempt(cases, context, condition, goal, depth - 1) for condition in conditions[:3])
    return found and context.search.note(found, "by cases")


def _listed(context: Context, polynomial: Term, x: Term) -> list[Term]:
    def divides(gap: Term) -> bool:
        return {1, -1} <= context.observed(gap)

    slope = context.simple(differentiate(polynomial / next(forms(context, polynomial, x)), x)[0])
    bend = context.simple(differentiate(slope, x)[0])
    turns, bends = ([root for root in roots(each, x) if divides(x - root)] for each in (slope, bend))
    concave = context.observed(bend) <= {-1, 0}
    points = [*turns, *bends, *(point for point in (ZERO, ONE) if divides(x - point))]
    return [slope >= 0] * (concave and not turns and divides(slope)) + [x >= point for point in dict.fromkeys(points)]


def ranges_of_atoms(context: Context, goal: Term) -> Iterator[Theorem]:
    """Compare a function of one variable with its values at that variable's constant bounds."""
    for atom in unknowns(goal):
        if atom.op in ("exp", "ln") and len(atom.free) == 1 and (x := ordered(atom.free)[0]).sort in (INT, REAL):
            ends = [replace(atom, {x: end}) for end in edges(context, x) if not end.free and fits(end.sort, x.sort)]
            for end in ends[:2]:
                if context.observed(end):
                    yield from orderings(context, [atom, end])


def by_boxes(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Over a bounded region where the inequality has some slack, evaluate it on small boxes."""
    variables = ordered(goal.free)
    if depth < 2 or not 0 < len(variables) < 3 or any(x.sort not in (INT, REAL) for x in variables):
        return None
    if 0 in context.observed(polynomial_of(goal)):
        return None
    return context.remember(("boxes", goal), lambda: attempt(_cover, context, goal, variables))


def _cover(context: Context, goal: Term, variables: list[Term]) -> Theorem | None:
    sides = [(x, _end(context, x, -1), _end(context, x, 1)) for x in variables]
    box = tuple((x, lower, upper) for x, lower, upper in sides if lower is not None and upper is not None)
    if len(box) < len(variables):
        return None
    pending = [box]
    good: list[Box] = []
    while pending:
        if len(pending) + len(good) > _MOST_BOXES:
            return None
        context.search.spend(2 + goal.size // 6)
        part = pending.pop()
        truth = Evaluator({x: _ball(lower).union(_ball(upper)) for x, lower, upper in part}, 256, 0).truth(goal)
        if truth is False or (not truth and max(upper - lower for _, lower, upper in part) < 1e-9):
            return None
        good += [part] * bool(truth)
        pending += [] if truth else _halves(part)
    context.search.spend(10 * len(good))
    pieces = [rules.ball(goal, 128, [(x, num(lower), num(upper)) for x, lower, upper in part]) for part in good]
    inside = [context.need(side, 1) for x, lower, upper in box for side in (x >= lower, x <= upper)]
    covered = linear(implies(conj(*[side.statement for side in inside]), goal), *pieces)
    return context.search.note(rules.apply(covered, inside), f"interval arithmetic on {len(good)} pieces of the range")


def _ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def _halves(box: Box) -> Iterator[Box]:
    widest = max(range(len(box)), key=lambda i: box[i][2] - box[i][1])
    x, lower, upper = box[widest]
    middle = (lower + upper) / 2
    for ends in ((lower, middle), (middle, upper)):
        yield (*box[:widest], (x, *ends), *box[widest + 1 :])


def _end(context: Context, x: Term, side: int) -> Fraction | None:
    """A rational bound on `x`: from below for side -1, from above for side 1."""
    marks = [edge for y in ordered(conj(*context.assumed).free) for edge in edges(context, y) if not edge.free]
    values = [value for mark in marks if context.samples and (value := context.samples[0].get(mark)) is not None]
    near = [
        value if type(value) is fmpq else rational(value, 20) + side * abs(rational(value)) / 10**4 for value in values
    ]
    for end in sorted({Fraction(to_number(value).data) for value in near}, reverse=side < 0):
        if context.show(x <= end if side > 0 else x >= end):
            return end
    return None
