"""Deciding one problem: turns of looking for a counterexample and for a proof, each longer than the last."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import TypeVar

from symvc.kernel import judge, rules
from symvc.kernel.rules import Theorem
from symvc.prover.calculus.limits import already_converges
from symvc.prover.calculus.refuting import by_closed_forms
from symvc.prover.citing import Citation, instances
from symvc.prover.context import Context, Exhausted, Search
from symvc.prover.evaluation import PRECISIONS, trial
from symvc.prover.logic import attempt, cut, first, linear
from symvc.prover.points.point import Point
from symvc.prover.points.sampler import Sampler
from symvc.prover.probability.tails import by_cited_bound
from symvc.prover.refute import Refuter, Witness, confirm
from symvc.prover.search import DEEPEST, deepening, start
from symvc.prover.settle import solve
from symvc.terms.build import FALSE, conj, negation
from symvc.terms.convergence import has_limits
from symvc.terms.defined import necessary
from symvc.terms.meaning.problem import Problem
from symvc.terms.term import Term

Found = TypeVar("Found")
CONTRADICTORY = "the givens contradict each other"
_FIRST_TURN = 10_000  # units of work that most true steps need; even a short search should offer them


@dataclass
class Finding:
    """What a search found. The kernel's judge has accepted whatever is set here."""

    proof: list[Theorem] = field(default_factory=list)  # of each condition, and last of the goal
    theorem: Theorem | None = None  # the goal, from the givens and `needs`, even if no point satisfies them
    needs: list[Term] = field(default_factory=list)  # conditions that the proof had to assume
    witness: Witness | None = None  # a point that satisfies the givens
    counterexample: Witness | None = None
    nowhere_defined: Theorem | None = None
    obstacle: str = ""


def within(search: Search, share: float, action: Callable[[], Found | None]) -> Found | None:
    """Run `action` on a share of the whole allowance."""
    whole = search.allowance
    search.allowance = min(whole, search.work + int(share * whole))
    try:
        return attempt(action)
    except (Exhausted, RecursionError):
        return None
    finally:
        search.allowance = whole


def with_citations(context: Context, goal: Term, citations: Sequence[Citation]) -> Context:
    facts = []
    for citation in citations:
        for instance in instances(citation, goal, context.assumed):
            conditions = instance.statement.args[0] if instance.statement.op == "implies" else conj()
            if not context.samples or any(point.get(conditions) is not False for point in context.samples):
                fact = attempt(context.meet, instance, 1) or instance
                facts.append(context.search.note(fact, citation.name) if citation.name else fact)
    return context.knowing(*facts) if facts else context


def decide(
    search: Search, problem: Problem, citations: Sequence[Citation] = (), refute: bool = True, hopeful: bool = False
) -> Finding:
    """A `hopeful` search wants only a proof, and gives up as soon as a sample breaks the claim."""
    finding = Finding()
    # A proof that comes at the last moment still needs its conditions and its point.
    reserve = (search.deadline - time.monotonic()) / 8
    search.deadline -= reserve
    statements = [*problem.hypotheses, *problem.conditions]
    context = within(search, 1, lambda: start(search, [rules.assume(each) for each in statements], problem.goal))
    if context is None:
        return Finding(obstacle="the time ran out")
    if hopeful and not within(search, 1, lambda: context.samples and context.plausible(problem.goal)):
        return finding
    if not problem.variables:  # a long sum may need most of the work, and later turns reuse its value
        within(search, 0.7, lambda: trial(search, problem.goal, PRECISIONS[0]))
    requirements = [*problem.admissible, *problem.conditions]
    refuter = Refuter(context, requirements, problem.goal, problem.variables)
    helped = context

    def prove(shallowest: int, deepest: int) -> Theorem | None:
        nonlocal helped
        if citations and not shallowest:
            helped = with_citations(context, problem.goal, citations)
            if plainly := solve(helped, problem.goal, list(helped.facts.values()), linear=True):
                return plainly
        cited = helped.added if helped is not context else ()
        if bounded := first(attempt(by_cited_bound, context, problem.goal, fact, deepest) for fact in cited):
            return bounded
        return deepening(helped, problem.goal, deepest, shallowest)

    def is_settled_by(share: float, refuting: Callable[[], Witness | None]) -> bool:
        if refute and (found := within(search, share, refuting)):
            judge.check_counterexample(problem, found[0].terms(), found[1])
            finding.counterexample = found
        return finding.counterexample is not None

    def is_proved_by(share: float, shallowest: int, deepest: int) -> bool:
        if theorem := within(search, share, partial(prove, shallowest, deepest)):
            search.allowance += search.allowance // 2
            search.deadline += reserve
            within(search, 1, partial(_complete, finding, context, problem, theorem, citations))
        return theorem is not None

    def is_impossible() -> bool:
        return bool(within(search, 0.1, partial(_impossible, finding, context, problem)))

    _ = (
        is_settled_by(0.1, refuter.quick)
        or (not context.samples and is_impossible())
        or is_proved_by(max(0.1, min(0.5, _FIRST_TURN / (search.allowance + 1))), 0, 1)
        or is_settled_by(0.3, partial(by_closed_forms, refuter))
        or is_settled_by(0.05, partial(refuter.sampled, 80))
        or is_proved_by(0.15, 2, 2)
        or (has_limits(problem.goal) and is_impossible())
        or is_settled_by(0.1, refuter.unevaluated)
        or is_settled_by(0.25, lambda: refuter.sampled(700, attempt(refuter.turning_points) or ()))
        or is_settled_by(0.2, refuter.long_sums)
        or is_proved_by(1, 1, DEEPEST)
    )
    return finding


def _complete(
    finding: Finding, context: Context, problem: Problem, theorem: Theorem, citations: Sequence[Citation]
) -> None:
    """The goal holds wherever it is defined. It remains to show that it is, and that the givens can be met."""
    search, proof, needs = context.search, [], []
    finding.obstacle = "the step follows from the givens, but no point was found that satisfies them"
    given = _from_givens(context, problem) if problem.conditions else context
    for position, condition in enumerate(problem.conditions):
        earlier = [*problem.hypotheses, *problem.conditions[:position]]
        reused = within(search, 0.2, partial(already_converges, context, condition, earlier))
        shown = reused or within(search, 0.2, partial(_condition, given, condition, citations))
        if shown is None:
            needs.append(condition)
            given = given.assuming(condition)
        elif not reused and not given.show(condition):
            given = given.knowing(shown)
        proof.append(shown or rules.assume(condition))
    local = [hypothesis for citation in citations for hypothesis in citation.theorem.hypotheses]
    judge.check_proof(problem, [*proof, theorem], [*needs, *local])
    finding.theorem = cut(theorem, *[shown for shown in reversed(proof) if shown.statement not in needs])
    finding.witness = _witness(context, [*problem.admissible, *needs], problem)
    if finding.witness:
        judge.check_satisfiable(problem, needs, finding.witness[0].terms(), finding.witness[1])
        finding.proof, finding.needs = [*proof, theorem], needs
    else:
        _impossible(finding, context, problem)


def _from_givens(context: Context, problem: Problem) -> Context:
    """The context without the conditions. It needs samples of its own only if one of them may fail."""
    givens = [rules.assume(each) for each in problem.hypotheses]
    quick = Context(context.search, givens, context.samples)
    if within(context.search, 0.05, lambda: all(map(quick.show, problem.conditions))):
        return quick
    return start(context.search, givens, problem.goal)


def _condition(context: Context, condition: Term, citations: Sequence[Citation]) -> Theorem | None:
    return context.show(condition) or deepening(with_citations(context, condition, citations), condition, 3)


def _witness(context: Context, statements: Sequence[Term], problem: Problem) -> Witness | None:
    def points() -> Iterator[Point | None]:
        yield from sorted(context.samples, key=lambda point: len(point.exact))[:4]
        sampler = Sampler(statements, problem.variables)
        for turn in range(300):
            context.search.spend(20)
            yield sampler.draw(turn % 3 / 3)

    usable = (point for point in points() if point and all(point.holds(each) is not False for each in statements))
    return first((point, shown) for point in islice(usable, 10) if (shown := confirm(context, statements, point)))


def _impossible(finding: Finding, context: Context, problem: Problem) -> bool:
    """Whether the givens contradict each other, or leave a side defined nowhere."""
    search = context.search
    given = start(search, [rules.assume(each) for each in problem.hypotheses], problem.goal)
    if not given.samples:
        if given.show(FALSE) is None:
            return False
        finding.obstacle = CONTRADICTORY
        return True
    for condition in necessary(problem.goal) if not problem.inferred else ():
        if opposite := deepening(given, negation(condition), 2):
            if witness := _witness(given, problem.admissible, problem):
                contradiction = linear(FALSE, opposite, rules.assume(condition))
                judge.check_nowhere_defined(problem, contradiction)
                judge.check_satisfiable(problem, (), witness[0].terms(), witness[1])
                finding.nowhere_defined, finding.witness, finding.needs = contradiction, witness, [condition]
                return True
        given = given.assuming(condition) if not given.show(condition) else given
    return False
