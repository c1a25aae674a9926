"""Which theorems earn which verdict."""

from collections.abc import Collection, Mapping, Sequence

from symvc.kernel.rules import Rejected, Theorem
from symvc.terms.build import FALSE, conj, negation
from symvc.terms.defined import necessary
from symvc.terms.meaning.problem import Problem
from symvc.terms.term import Term, fits, replace

Point = Mapping[Term, Term]


def check_proof(problem: Problem, theorems: Sequence[Theorem], granted: Collection[Term] = ()) -> None:
    """The theorems show the conditions of being defined, and then the goal, from the givens and `granted` alone."""
    allowed = {*problem.hypotheses, *granted}
    for wanted, theorem in zip((*problem.conditions, problem.goal), theorems, strict=True):
        _check(theorem, wanted, allowed)
        allowed.add(wanted)


def check_satisfiable(problem: Problem, needs: Sequence[Term], point: Point, theorem: Theorem) -> None:
    _check_at(conj(*problem.admissible, *needs), point, theorem)


def check_counterexample(problem: Problem, point: Point, theorem: Theorem) -> None:
    _check_at(conj(*problem.admissible, *problem.conditions, negation(problem.goal)), point, theorem)


def check_nowhere_defined(problem: Problem, theorem: Theorem) -> None:
    """The givens contradict what the claim needs under any convention. They must also be shown satisfiable."""
    if problem.inferred:
        raise Rejected("it may be defined away from the integers")
    _check(theorem, FALSE, {*problem.hypotheses, *necessary(problem.goal)})


def _check_at(statement: Term, point: Point, theorem: Theorem) -> None:
    for x, value in point.items():
        if x.op != "var" or not fits(value.sort, x.sort) or value.free or value.loose:
            raise Rejected("that is not a point")
    _check(theorem, replace(statement, point), ())
    if any(step.rule == "admit" for step in theorem.steps()):
        raise Rejected("a point must be checked without assumptions")


def _check(theorem: Theorem, wanted: Term, allowed: Collection[Term]) -> None:
    if type(theorem) is not Theorem or theorem.statement is not wanted or not theorem.hypotheses <= set(allowed):
        raise Rejected("the theorem is not about this claim")


def foundations(theorems: Sequence[Theorem]) -> tuple[list[str], list[str]]:
    """The names of the axioms, and of the admitted statements, that the proofs use."""
    seen: set[Theorem] = set()
    for theorem in theorems:
        seen.update(list(theorem.steps(lambda step: step not in seen)))
    axioms, admitted = ({step.inputs[0] for step in seen if step.rule == rule} for rule in ("axiom", "admit"))
    return sorted(axioms), sorted(admitted)
