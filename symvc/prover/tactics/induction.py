"""Induction over an integer, from its least value; and splitting that value off."""

from collections.abc import Iterator

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, linear_in
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, first
from symvc.prover.tactics.structure import cases, in_branch
from symvc.terms.build import conj, eq
from symvc.terms.term import INT, Term, lam, ordered, replace, subterms


def limits_of(context: Context, n: Term, side: int = 1) -> Iterator[Term]:
    """Integer terms that are known to bound `n` from below, or with side -1 from above."""
    for fact in reversed(context.known):
        line = linear_in(polynomial_of(fact.statement), n) if fact.statement.op == "le" else None
        if line and line[0].op == "num" and line[0].data == side and n not in line[1].free and line[1].sort == INT:
            yield expand(-side * line[1])


def induct(context: Context, motive: Term, start: Term, n: Term, depth: int) -> Theorem:
    """motive(n), from motive(start) and the step."""
    m = context.new_variable("m", INT, motive, start, n)
    guard = conj(start <= m, m < n, motive(m))
    inside = context.ranging(m, *guard.args[:2])
    base = context.search.note(context.need(motive(start), depth), "the base case")
    step = context.search.note(in_branch(inside.assuming(motive(m)), motive(m + 1), depth), "the inductive step")
    premises = [context.need(start <= n), base, rules.generalise(m, rules.discharge(guard, step))]
    return context.search.note(rules.apply(instance("induction", Q=motive, a=start, n=n), premises), "by induction")


def by_induction(context: Context, goal: Term, depth: int) -> Theorem | None:
    if context.search.inductions > 1:
        return None
    recursive = [
        part for part in subterms(goal) if part.op in ("sum", "product", "factorial", "binom", "exp", "pow", "app")
    ]
    recursive = [part for part in recursive if part.op != "pow" or part.args[1].free]
    integers = [n for n in ordered(goal.free) if n.sort == INT and any(n in part.free for part in recursive)]
    integers.sort(key=lambda n: sum(n in part.args[0].free for part in recursive if part.op in ("sum", "product")))
    context.search.inductions += 1
    try:
        return first(attempt(_on, context, goal, n, depth) for n in integers[:3])
    finally:
        context.search.inductions -= 1


def _on(context: Context, goal: Term, n: Term, depth: int) -> Theorem | None:
    m = context.new_variable("m", INT, goal)
    motive = lam(m, replace(goal, {n: m}))
    starts = [start for start in limits_of(context, n) if context.plausible(motive(start))]
    return first(attempt(induct, context, motive, start, n, depth - 1) for start in starts[:2])


def by_edge(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Treat apart the least or greatest value of an integer, where a general argument often fails."""
    integers = [n for n in ordered(goal.free) if n.sort == INT]
    edges = [eq(n, limit) for side in (1, -1) for n in integers for limit in list(limits_of(context, n, side))[:1]]
    found = first(attempt(cases, context, edge, goal, depth - 1) for edge in edges[:3])
    return found and context.search.note(found, "the edge case, then the rest")
