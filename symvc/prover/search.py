"""Starting and deepening a search."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from flint import ctx

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.kernel.smt import clean_session
from symvc.prover.context import SAMPLES, WORK_PER_SECOND, Context, Search, draw_samples
from symvc.prover.logic import first, required
from symvc.prover.points.sampler import Sampler
from symvc.prover.strategy import STRATEGY
from symvc.terms.build import conj, conjuncts
from symvc.terms.term import Term, ordered

DEEPEST = 6


@contextmanager
def searching(seconds: float, deadline: float | None = None) -> Iterator[Search]:
    """A search with the work of `seconds`. A short one may overrun on a busy machine rather than change its answer."""
    with clean_session(), ctx.workprec(128):
        yield Search(STRATEGY, int(seconds * WORK_PER_SECOND), deadline or time.monotonic() + max(seconds, 2))


def start(search: Search, facts: Sequence[Theorem], goal: Term) -> Context:
    statements = [fact.statement for fact in facts]
    assumed = [part for fact in facts if fact.rule == "assume" for part in conjuncts(fact.statement)]
    sampler = Sampler(assumed, ordered(conj(goal, *statements).free))
    return Context(search, facts, draw_samples(search, sampler, SAMPLES))


def deepening(context: Context, goal: Term, deepest: int = DEEPEST, shallowest: int = 0) -> Theorem | None:
    return first(context.show(goal, depth) for depth in range(shallowest, deepest + 1))


def auto(goal: Term, *facts: Theorem, seconds: float = 30) -> Theorem:
    """For proof scripts: prove `goal` with the help of `facts`, or raise."""
    if goal.op == "implies":
        return rules.discharge(goal.args[0], auto(goal.args[1], *facts, *map(rules.assume, conjuncts(goal.args[0]))))
    with searching(seconds) as search:
        return required(deepening(start(search, facts, goal), goal))
