"""Small derived rules."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import ParamSpec, TypeVar

from symvc.errors import SymvcError
from symvc.kernel import rules
from symvc.kernel.rules import Rejected, Theorem
from symvc.kernel.smt import clean_session
from symvc.terms.build import conj, conjuncts, eq, implies, negation
from symvc.terms.term import BOOL, Operand, SortError, Term, fresh, lift, make, ordered, variables

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")
_p, _q = variables("p q", BOOL)


class Stuck(Exception):
    """This line of search leads nowhere; another may."""


def attempt(action: Callable[Arguments, Found], *args: Arguments.args, **named: Arguments.kwargs) -> Found | None:
    try:
        return action(*args, **named)
    except (Stuck, Rejected, SortError, SymvcError, ZeroDivisionError):
        return None


def first(results: Iterable[Found | None]) -> Found | None:
    return next((result for result in results if result is not None), None)


def required(result: Found | None) -> Found:
    if result is None:
        raise Stuck
    return result


def left(equation: Theorem) -> Term:
    return equation.statement.args[0]


def right(equation: Theorem) -> Term:
    return equation.statement.args[1]


def reflexive(term: Term) -> Theorem:
    return rules.rewrite(term, ())


def chain(start: Theorem, *equations: Theorem) -> Theorem:
    for equation in equations:
        if left(start) is right(start) is left(equation):
            start = equation
        elif left(equation) is not right(equation):
            start = rules.transitive(start, equation)
    return start


def split(theorem: Theorem) -> list[Theorem]:
    if theorem.statement.op != "and":
        return [theorem]
    return [part for i in range(len(theorem.statement.args)) for part in split(rules.conjunct(theorem, i))]


def put(theorem: Theorem, **values: Operand) -> Theorem:
    """Instantiate free variables by name."""
    named = {variable.data[0]: variable for variable in theorem.statement.free}
    return rules.instantiate(theorem, {named[name]: lift(value) for name, value in values.items()})


def linear(goal: Term, *facts: Theorem) -> Theorem:
    """By logic, equality and linear arithmetic."""
    return rules.arithmetic(goal, facts, True, 500_000, 2000)


def nonlinear(goal: Term, *facts: Theorem) -> Theorem:
    """By real polynomial arithmetic."""
    return rules.arithmetic(goal, facts, False, 500_000, 2000)


@cache
def evident(statement: Term, is_linear: bool = True) -> Theorem:
    """A small schema that z3 proves once, and that is then instantiated without z3."""
    with clean_session():
        return rules.arithmetic(statement, (), is_linear)


def infer(schema: Term, premises: Sequence[Theorem], *, is_linear: bool = True, **values: Operand) -> Theorem:
    """Apply an instance of an evident implication."""
    return rules.apply(put(evident(schema, is_linear), **values), premises)


def by_cases(condition: Term, when_true: Theorem, when_false: Theorem) -> Theorem:
    schema = implies(conj(implies(_p, _q), implies(negation(_p), _q)), _q)
    branches = [rules.discharge(condition, when_true), rules.discharge(negation(condition), when_false)]
    return infer(schema, branches, p=condition, q=when_true.statement)


def cut(theorem: Theorem, *proofs: Theorem) -> Theorem:
    """Replace hypotheses by their proofs."""
    for proof in proofs:
        if proof.statement in theorem.hypotheses:
            theorem = rules.apply(rules.discharge(proof.statement, theorem), [proof])
    return theorem


def assume_all(statement: Term) -> list[Theorem]:
    return [rules.assume(part) for part in conjuncts(statement)]


def backwards(equivalence: Theorem, theorem: Theorem) -> Theorem:
    """From p = q and q, conclude p."""
    return rules.apply(rules.symmetric(equivalence), [theorem])


def congruence(term: Term, position: int, equation: Theorem) -> Theorem:
    """`term` equals itself with that one argument rewritten, even if it also occurs in the others."""
    hole = fresh("hole", term.args[position].sort, term, equation.statement)
    shape = make(term.op, (*term.args[:position], hole, *term.args[position + 1 :]))
    general = rules.rewrite(shape, [rules.assume(eq(hole, right(equation)))])
    return cut(rules.instantiate(general, {hole: left(equation)}), equation)


def transport(goal: Term, equation: Theorem, theorem: Theorem) -> Theorem:
    """Prove a relation from the same relation with one side rewritten."""
    if goal is theorem.statement:
        return theorem
    position = next(i for i, side in enumerate(goal.args) if side is left(equation))
    return backwards(congruence(goal, position, equation), theorem)


def closed(theorem: Theorem, kept: Collection[Term] = ()) -> Theorem:
    """The theorem as an implication from its hypotheses, other than those `kept`."""
    conditions = ordered(theorem.hypotheses - set(kept))
    return rules.discharge(conj(*conditions), theorem) if conditions else theorem
