"""Counterexamples to claims with limits, which have no numerical value until they are worked out."""

from flint import ctx

from symvc.kernel import rules
from symvc.prover.algebra import closed_subterms
from symvc.prover.context import Context
from symvc.prover.logic import first, right
from symvc.prover.refute import Refuter, Witness, confirm
from symvc.terms.convergence import OPERATORS, has_limits
from symvc.terms.term import Term


def _worked_out(context: Context, statement: Term) -> Term:
    parts = [part for part in closed_subterms(statement, *OPERATORS) if part.op != "tends"]
    return right(rules.rewrite(statement, [context.normal(part) for part in parts]))


def by_closed_forms(refuter: Refuter) -> Witness | None:
    context = refuter.context
    if not has_limits(refuter.goal):
        return None
    goal = _worked_out(context, refuter.goal)
    if has_limits(goal):  # it may take the values of the parameters to work it out
        points = sorted(context.samples, key=lambda point: sum(len(str(value)) for value in point.point.values()))
        return first((point, shown) for point in points[:8] if (shown := confirm(context, refuter.failure, point, 2)))
    guided = Refuter(context, [each for each in refuter.requirements if not has_limits(each)], goal, refuter.variables)
    guided.failure = refuter.failure
    if found := guided.quick() or guided.sampled(80):
        return found
    with ctx.workprec(2048):  # a tail is the small difference between a total and the rest
        return guided.sampled(120) if closed_subterms(goal, "erf") else None
