"""Reasoning about all large values of a variable."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.terms.term import Operand, Term, lam


def eventually_from(t: Term, theorem: Theorem, *facts: Theorem) -> Theorem:
    """`theorem` holds eventually, since by `facts` its hypotheses about t do."""
    for fact in reversed(facts):
        theorem = rules.discharge(fact.statement.args[0](t), theorem)
    statement = theorem.statement
    result = rules.apply(instance("eventually-always", P=lam(t, statement)), [rules.generalise(t, theorem)])
    for fact in facts:
        condition, statement = statement.args
        result = rules.apply(instance("eventually-step", P=lam(t, condition), Q=lam(t, statement)), [fact, result])
    return result


def rule(t: Term, name: str, *premises: Theorem, **values: Operand) -> Theorem:
    """A lemma's conclusion. The values of its functions, f to h and E to G, are given as terms in t."""
    general = instance(name, **{key: lam(t, value) if key in "fghEFG" else value for key, value in values.items()})
    return rules.apply(general, premises) if premises else general


def body_of(t: Term, theorem: Theorem) -> Term:
    return theorem.statement.args[0](t)


def value_of(theorem: Theorem) -> Term:
    """What a function is shown to tend to."""
    return theorem.statement.args[1]


def undecided(context: Context) -> list[Term]:
    """The values whose sign some calculation needed, and did not find."""
    while context.parent and context.variable is not None:
        context = context.parent
    return context.remember(("undecided",), list)


class Trusting(Context):
    """Assumes whatever it is asked about t, to be shown later for large t, and leaves the rest to `outer`."""

    def __init__(self, outer: Context, t: Term) -> None:
        super().__init__(outer.search, [], [])
        self.outer, self.t = outer, t

    def show(self, goal: Term, depth: int = 0) -> Theorem | None:
        return rules.assume(goal) if self.t in goal.free else self.outer.show(goal) or self.outer.show(goal, 1)
