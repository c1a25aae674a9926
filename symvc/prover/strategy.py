"""The order in which the prover tries things. To add a rule or a tactic, list it here."""

from functools import partial

from symvc.kernel import rules, signs
from symvc.kernel.rules import Theorem
from symvc.prover import growth
from symvc.prover import settle as settling
from symvc.prover import signs as signing
from symvc.prover.algebra import unknowns
from symvc.prover.calculus import anchoring, comparing, functions, limits
from symvc.prover.comparison import comparison, definition, digest, polynomial_of, reduced
from symvc.prover.context import Context, Rules, Strategy, Tactic
from symvc.prover.evaluation import PRECISIONS, by_evaluation
from symvc.prover.facts import FACTS, orderings
from symvc.prover.logic import attempt, backwards, first, linear, right
from symvc.prover.normal import counting, double_sums, exponential, piecewise, products, ranges, sums
from symvc.prover.normal.driver import Aligner, normalise
from symvc.prover.probability import independence, integrability, means, pointwise, suprema, tails
from symvc.prover.tactics import (
    bounds,
    counting_bounds,
    descent,
    induction,
    monotone,
    reductions,
    regions,
    scalars,
    structure,
    sum_bounds,
    termwise,
)
from symvc.terms.build import ZERO
from symvc.terms.term import Term

NORMAL_FORMS: list[Rules] = [
    exponential.RULES,
    piecewise.RULES,
    limits.RULES,
    functions.RULES,
    counting.RULES,
    growth.RULES,
    sums.RULES,
    products.RULES,
    means.RULES,
    suprema.RULES,
]
ALIGNERS: list[Aligner] = [
    exponential.align_roots,
    exponential.align_exponentials,
    exponential.align_powers,
    functions.align_squares,
    ranges.align_ranges,
    double_sums.align_double_sums,
    growth.align_rows,
    counting.align_binomials,
    counting.align_factorials,
    means.align_indicators,
]
SIGNS: list[signing.SignRules] = [
    signing.RULES,
    termwise.SIGNS,
    pointwise.SIGNS,
    growth.SIGNS,
]
ATOM_FACTS: list[settling.AtomFacts] = [
    FACTS,
    functions.FACTS,
    pointwise.FACTS,
    suprema.FACTS,
    growth.FACTS,
]
BOUNDS: list[bounds.Bounds] = [
    bounds.BOUNDS,
    suprema.BOUNDS,
]

settle = partial(settling.settle, ATOM_FACTS)


def _with_lemmas(context: Context, goal: Term, depth: int) -> Theorem | None:
    facts = bounds.known_logarithms(context, goal)
    parts = [atom for statement in (goal, *(f.statement for f in context.known)) for atom in unknowns(statement)]
    facts += orderings(context, list(dict.fromkeys(parts))[:8])
    facts += regions.ranges_of_atoms(context, goal)
    found = settle(context, goal, facts, settling.THOROUGH if depth > 1 else settling.QUICK)
    return found and context.search.note(found, "polynomial arithmetic")


def _with_givens(context: Context, goal: Term, depth: int) -> Theorem | None:
    return bounds.by_elimination(bounds.known_facts(context, goal), context, goal, depth)


def _with_library(context: Context, goal: Term, depth: int) -> Theorem | None:
    return bounds.by_elimination(bounds.library_facts(BOUNDS, context, polynomial_of(goal)), context, goal, depth)


def _both_ways(context: Context, goal: Term, depth: int) -> Theorem | None:
    polynomial = polynomial_of(goal)
    return linear(goal, context.need(polynomial >= 0, depth - 1), context.need(polynomial <= 0, depth - 1))


def _either_way(context: Context, goal: Term, depth: int) -> Theorem | None:
    polynomial = polynomial_of(goal)
    found = context.show(polynomial > 0, depth) or context.show(polynomial < 0, depth)
    return found and rules.sign(goal, [found])


# Tactics for any goal, as it is written. These run at every depth.
STRUCTURAL: list[Tactic] = [
    suprema.by_listing,
    structure.decompose,
    suprema.is_defined,
    integrability.has_mean,
    independence.by_definition,
    limits.convergence,
    growth.nonempty,
    growth.evaluated,
]
# Tactics for a comparison as it is written.
WRITTEN: dict[str, Tactic] = {
    "descent": descent.by_descent,
    "termwise comparison": termwise.by_terms,
    "comparing at each outcome": pointwise.as_written,
    "bounding a supremum": suprema.by_least,
    "the shape of Pascal's triangle": counting_bounds.by_position,
    "comparing series and integrals": comparing.by_comparison,
    "cases of a limit": limits.by_parameters,
}
# Tactics for 0 <= p and 0 < p, where p is a polynomial in normal atoms.
INEQUALITY: dict[str, Tactic] = {
    "tail bounds": tails.by_tail_bounds,
    "comparing at each outcome": pointwise.by_outcomes,
    "Gaussian tails": functions.by_gaussian_tails,
    "factoring": reductions.by_factors,
    "rows of Pascal's triangle": growth.by_rows,
    "the givens": _with_givens,
    "polynomial arithmetic": _with_lemmas,
    "bounds on the growth function": growth.by_growth,
    "moments": partial(pointwise.by_moments, settle),
    "merging sums": termwise.by_merging,
    "given sums": termwise.by_constraints,
    "inequalities of sums": partial(sum_bounds.by_sum_inequalities, settle),
    "counting bounds": counting_bounds.by_one_estimate,
    "binomials out of range": induction.by_support,
    "induction on sums": induction.by_recursion,
    "chains of counting bounds": counting_bounds.by_estimates,
    "cases": reductions.by_pieces,
    "squaring": reductions.by_squaring,
    "logarithms": reductions.by_logarithms,
    "exponentials": reductions.by_exponentials,
    "contraposition": structure.by_contraposition,
    "standard bounds": _with_library,
    "scaling": scalars.by_scaling,
    "derivatives": monotone.by_derivative,
    "derivatives from a limit": anchoring.by_limit,
    "interval arithmetic": regions.by_boxes,
    "turning points": regions.by_turning_points,
    "logarithms of sums": partial(reductions.by_logarithms, plain=False),
    "exponentials of sums": partial(reductions.by_exponentials, plain=False),
    "disjunctions": structure.split_disjunction,
    "induction": induction.by_induction,
    "edge cases": induction.by_edge,
}
# Tactics for p = 0.
EQUATION: dict[str, Tactic] = {
    "the givens": _with_givens,
    "polynomial arithmetic": _with_lemmas,
    "merging sums": termwise.by_merging,
    "given sums": termwise.by_constraints,
    "induction on sums": induction.by_recursion,
    "binomials out of range": induction.by_support,
    "cases": reductions.by_pieces,
    "disjunctions": structure.split_disjunction,
    "induction": induction.by_induction,
    "two inequalities": _both_ways,
    "edge cases": induction.by_edge,
}
_REDUCED: dict[str, dict[str, Tactic]] = {
    "le": INEQUALITY,
    "lt": INEQUALITY,
    "eq": EQUATION,
    "not": {"signs": _either_way, "nonzero factors": termwise.by_nonzero_factors},
}
_WORTH_NAMING = 200  # units of work; a tactic that spent less did not apply


def _run(tactics: dict[str, Tactic], context: Context, goal: Term, depth: int) -> Theorem | None:
    for name, tactic in tactics.items():
        before = context.search.work
        try:
            if found := attempt(tactic, context, goal, depth):
                return found
        finally:
            if context.search.work > before + _WORTH_NAMING:
                context.search.tried[name] = None
    return None


def _prove(context: Context, goal: Term, depth: int) -> Theorem | None:
    if not context.plausible(goal) and context.samples:
        return None
    if not goal.free and (found := by_evaluation(context, goal, PRECISIONS[: depth + 1])):
        return found
    if comparison(goal) is None:
        return first(attempt(tactic, context, goal, depth) for tactic in STRUCTURAL) or settle(context, goal)
    if (stated := signs.stated(goal)) and stated[1] != signs.NULL:
        if (sign := context.sign(stated[0])) and sign.signs <= stated[1]:
            return sign.theorem if sign.theorem.statement is goal else rules.sign(goal, [sign.theorem])
    if depth and goal.op != "not" and (found := _run(WRITTEN, context, goal, depth)):
        return found
    equivalence = attempt(reduced, context, goal)
    if equivalence is None:
        return settle(context, goal)
    if (simpler := right(equivalence)) is not goal:
        found = context.show(simpler, depth)
        return found and backwards(equivalence, found)
    if not goal.free and polynomial_of(goal) is ZERO:
        return None
    if goal.op in ("eq", "not") and (found := settle(context, goal)):
        return found
    return _run(_REDUCED[goal.op], context, goal, depth) if depth else None


STRATEGY = Strategy(
    prove=_prove,
    normalise=partial(normalise, NORMAL_FORMS, ALIGNERS),
    sign=partial(signing.find_sign, SIGNS, settle),
    digest=digest,
    define=definition,
)
