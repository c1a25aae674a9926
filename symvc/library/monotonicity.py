"""The sign of a derivative orders the values of a function."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.prover.lemmas import lemma
from symvc.prover.logic import linear, nonlinear
from symvc.terms.build import between, conj, eq, forall, implies, negation
from symvc.terms.term import FUNCTION, call, lam, variables

a, b, x = variables("a b x")
f, g = variables("f g", FUNCTION)


def _increasing(op: str) -> Theorem:
    inside, slope = conj(a < x, x < b), call("slope", lam(x, f(x)), x, g(x))
    continuous = forall(x, implies(between(a, x, b), call("continuous", lam(x, f(x)), x)))
    rising = forall(x, implies(inside, conj(slope, call(op, 0, g(x)))))
    at_x = rules.specialise(rules.assume(rising), x)
    slopes = rules.generalise(x, linear(implies(inside, slope), at_x))
    goal = call(op, f(a), f(b))
    # If the goal failed, no point could be the one that the mean value theorem gives.
    failing = rules.assume(negation(goal))
    no_point = rules.generalise(x, nonlinear(negation(conj(inside, eq(f(b) - f(a), g(x) * (b - a)))), at_x, failing))
    facts = [rules.discharge(negation(goal), no_point), slopes, lemma("mean-value")]
    conditions = conj(call(op, a, b), continuous, rising)
    return rules.discharge(conditions, linear(goal, *facts, *map(rules.assume, conditions.args)))


@proves("increasing")
def increasing() -> Theorem:
    return _increasing("le")


@proves("increasing-strictly")
def increasing_strictly() -> Theorem:
    return _increasing("lt")
