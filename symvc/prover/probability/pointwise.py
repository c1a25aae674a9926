"""Inequalities between means, from one that holds at every outcome. Markov's and Jensen's are of this kind."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import NONNEGATIVE, NONPOSITIVE, POSITIVE, Signs, state
from symvc.prover.algebra import closed_subterms, expand, fraction, monomial, summands
from symvc.prover.comparison import reduced
from symvc.prover.context import Context, Exhausted
from symvc.prover.logic import Stuck, attempt, linear, required, right
from symvc.prover.normal.driver import same_fraction
from symvc.prover.probability.integrability import halves
from symvc.prover.probability.sizes import ends
from symvc.prover.probability.space import Space, entered, facts_about, instances_about, is_finite, is_random
from symvc.prover.settle import AtomFacts, solve
from symvc.prover.signs import SignRules
from symvc.prover.tactics.structure import cases
from symvc.terms.build import ONE, ZERO, conj, eq, implies, negation
from symvc.terms.differentiate import differentiate
from symvc.terms.probability import is_indicator
from symvc.terms.term import REAL, Term, add, call, fresh, num, replace, subterms

_EFFORT = 4000
Pairs = list[tuple[Term, Term]]
_LEMMAS = {"le": "expect-nonnegative", "lt": "expect-positive", "eq": "expect-zero"}


def _means(term: Term) -> list[Term]:
    return [atom for atom in atoms(term) if atom.op == "expect" and not is_finite(atom.args[0])]


def as_written(context: Context, goal: Term, depth: int) -> Theorem | None:
    """A bound that is not made of means waits for the normal form, where the tail bounds come first."""
    gap = goal.args[1] - goal.args[0]
    if not _means(gap) or right(reduced(context, goal)) is goal:
        return None
    rest = _opened(entered(context, _means(gap)[0], goal)[0], gap)[1]
    if rest is ZERO:
        return by_outcomes(context, goal, depth, 3 * _EFFORT)  # the author has likely just taken means
    return by_outcomes(context, goal, depth) if closed_subterms(rest, "expect") else None


def by_outcomes(context: Context, goal: Term, depth: int, effort: int = _EFFORT) -> Theorem | None:
    low, high = goal.args
    if not (means := _means(high - low)) or is_random(goal):
        return None
    space, _ = entered(context, means[0], goal)
    pairs, rest = _opened(space, high - low)
    for extra in _multipliers(space, goal, add(rest, *[weight * body for weight, body in pairs])):
        constant = add(rest, *[-weight * space.mean(body) for weight, body in extra])
        if found := _briefly(
            context,
            (_EFFORT if extra else effort) * depth**2,
            partial(compared, space, goal, pairs + extra, constant, depth),
        ):
            return context.search.note(found, "take means")
    return None


def _briefly(context: Context, effort: int, action: Callable[[], Theorem]) -> Theorem | None:
    """A few small samples pass many false inequalities, so one guess may not take all the work."""
    search, whole = context.search, context.search.allowance
    search.allowance = min(whole, search.work + effort)
    try:
        return attempt(action)
    except Exhausted:
        return None
    finally:
        search.allowance = whole


def _opened(space: Space, gap: Term) -> tuple[Pairs, Term]:
    """The gap as a combination of means, and the rest. In a product of means the largest is opened."""
    top, bottom = fraction(gap)
    weights: dict[Term, list[Term]] = {}
    rest = []
    for summand in summands(top):
        if single := [atom for atom, degree in monomial(summand)[1].items() if degree == 1 and atom in _means(atom)]:
            mean = max(single, key=lambda atom: atom.key)
            weights.setdefault(mean, []).append(summand / mean)
        else:
            rest.append(summand)
    pairs = [(expand(add(*parts) / bottom), mean.args[1](space.w)) for mean, parts in weights.items()]
    return pairs, expand(add(*rest) / bottom)


def compared(space: Space, goal: Term, pairs: Pairs, constant: Term, depth: int) -> Theorem:
    """`goal`, whose sides differ by the mean of the constant plus each weight times its variable."""

    def against_zero(term: Term) -> Term:
        return eq(term, 0) if goal.op == "eq" else call(goal.op, 0, term)

    whole = constant
    for weight, body in reversed(pairs):
        whole = weight * body + whole
    if not pairs or not space.inside.plausible(against_zero(whole)):
        raise Stuck
    simple = space.inside.simple(whole)
    if (
        _means(simple)
        and all(is_indicator(atom) for atom in atoms(simple) if space.w in atom.free)
        and _means(constant)
    ):
        raise Stuck  # the multiples have cancelled the variables, and the question is no simpler
    linearity = space.combination(pairs, constant)
    shown = space.context.search.note(_at_outcome(space, against_zero(whole), depth), "at every outcome")
    mean = space.apply(_LEMMAS[goal.op], [rules.conjunct(linearity, 0), space.everywhere(shown)], X=whole)
    value = linearity.statement.args[1].args[1]
    return linear(goal, mean, linearity, same_fraction(space.context, value, goal.args[1] - goal.args[0]))


def _at_outcome(space: Space, goal: Term, depth: int) -> Theorem:
    """An event that holds for all i holds for each i that the goal names."""
    facts = []
    for universal in closed_subterms(goal, "forall"):
        assumed = space.inside.assuming(universal)
        instances = [fact for fact in facts_about(assumed, goal) if universal in fact.hypotheses]
        facts += [rules.discharge(universal, fact) for fact in instances]
    if facts and (plainly := solve(space.inside, goal, [*facts, *facts_about(space.inside, goal)], linear=True)):
        return plainly
    inside = space.inside.knowing(*facts) if facts else space.inside
    events = [part.args[0] for part in atoms(goal.args[0] - goal.args[1]) if is_indicator(part)]
    if depth and len(events) == 1 and not inside.show(goal):
        return cases(inside, events[0], goal, depth)
    if depth and len(events) == 2 and not inside.show(goal):
        links = [implies(*pair) for pair in (events, events[::-1]) if inside.plausible(implies(*pair))]
        if attempt(linear, goal, *map(rules.assume, links)):
            if found := attempt(linear, goal, *filter(None, (_implication(inside, link, depth) for link in links))):
                return found
    return inside.need(goal, depth)


def _opposite(event: Term) -> Term:
    return event.args[0] if event.op == "not" else negation(event)


def _implication(context: Context, link: Term, depth: int) -> Theorem | None:
    """An upper bound on a supremum says more than a lower one, so the contrapositive may be the easier."""
    if closed_subterms(link, "sup") and (found := context.show(implies(*map(_opposite, link.args[::-1])), depth)):
        return linear(link, found)
    return context.show(link, depth)


def _multipliers(space: Space, goal: Term, gap: Term) -> Iterator[Pairs]:
    """Multiples of X - E[X], which have mean 0, that may make the gap positive: none, the tangent's, the chord's."""
    yield []
    if goal.op == "eq":
        return
    smooth = replace(gap, {part: ZERO for part in closed_subterms(gap, "ite") if space.w in part.free})
    variables = [part for part in closed_subterms(smooth, "app") if part.args[1] is space.w and part.sort == REAL]
    inner = [part.args[1](space.w) for part in closed_subterms(goal, "expect")]
    inner = [body for body in inner if body in subterms(smooth) and body not in variables and space.w in body.free]
    for chosen in [variables[:3], *[[body] for body in inner[:2]]]:
        if chosen and all(space.context.show(space.has_mean(x)) for x in chosen):
            yield from filter(None, (attempt(method, space, smooth, chosen) for method in (_tangent, _chord)))


def _tangent(space: Space, gap: Term, chosen: list[Term]) -> Pairs | None:
    letters = {x: fresh(f"z{k}", REAL, gap) for k, x in enumerate(chosen)}
    function = replace(gap, letters)
    means = {z: space.mean(x) for x, z in letters.items()}
    slopes = [(-replace(differentiate(function, z)[0], means), x) for x, z in letters.items()]
    return None if any(space.w in slope.free for slope, _ in slopes) else slopes


def _chord(space: Space, gap: Term, chosen: list[Term]) -> Pairs | None:
    lower, upper = map(required, ends(space.inside, chosen[0], frozenset((space.w,))))
    slope = expand((replace(gap, {chosen[0]: lower}) - replace(gap, {chosen[0]: upper})) / (upper - lower))
    return None if space.w in slope.free else [(slope, chosen[0])]


def _sign(context: Context, atom: Term, wanted: Signs) -> Theorem | None:
    if is_finite(atom.args[0]):
        return None
    space, body = entered(context, atom)
    if is_indicator(body):
        return rules.conjunct(space.rule("chance-range", A=body.args[0]), 1) if wanted == NONNEGATIVE else None
    if wanted in (POSITIVE, NONNEGATIVE):
        shown = space.everywhere(space.inside.signed(body, wanted))
        return space.apply(_LEMMAS["lt" if wanted == POSITIVE else "le"], [space.integrable(body), shown], X=body)
    return compared(space, state(atom, wanted), [(-ONE, body)], ZERO, 0) if wanted == NONPOSITIVE else None


def _facts(context: Context, atom: Term) -> Iterator[Theorem | None]:
    """A mean lies between the ends of its variable's range."""
    if is_finite(atom.args[0]):
        return
    space, body = entered(context, atom)
    yield from instances_about(context, atom)
    if is_indicator(body):
        yield rules.conjunct(space.rule("chance-range", A=body.args[0]), 2)
        return
    if body.op == "mul" and all(map(is_indicator, body.args)):
        yield from (
            attempt(compared, space, atom <= space.mean(one), [(ONE, one), (-ONE, body)], ZERO, 0) for one in body.args
        )
        least, pairs = add(*map(space.mean, body.args)) + (1 - len(body.args)), [(-ONE, one) for one in body.args]
        yield attempt(compared, space, least <= atom, [(ONE, body), *pairs], num(len(body.args) - 1), 0)
        return
    lower, upper = ends(space.inside, body, frozenset((space.w,)))
    if lower is not None and lower is not ZERO:
        yield attempt(compared, space, lower <= atom, [(ONE, body)], -lower, 0)
    if upper is not None and upper is not ZERO:
        yield attempt(compared, space, atom <= upper, [(-ONE, body)], upper, 0)


def by_moments(
    settle: Callable[[Context, Term, Sequence[Theorem]], Theorem | None], context: Context, goal: Term, depth: int
) -> Theorem | None:
    """Polynomial arithmetic with the Cauchy-Schwarz inequality for each mean."""
    facts = []
    if is_random(goal) or not any(part.op == "expect" for part in subterms(goal)):
        return None
    statements = conj(goal, *[fact.statement for fact in context.known if fact.statement.op in ("le", "lt", "eq")])
    for atom in [atom for atom in closed_subterms(statements, "expect") if not is_finite(atom.args[0])][:6]:
        space, body = entered(context, atom)
        pairs = [(body, ONE), *halves(body)[:1]]
        if body.op == "abs" or len(pairs) > 1:
            pairs += [(x - space.mean(x), y - space.mean(y)) for x, y in pairs[1:]]
        found = [attempt(context.meet, space.rule("expect-cauchy-schwarz", X=x, Y=y)) for x, y in pairs]
        facts += [form for fact in filter(None, found) for form in context.digest(fact)]
    shown = settle(context, goal, facts) if facts else None
    return shown and context.search.note(shown, "the Cauchy-Schwarz inequality")


SIGNS: SignRules = {"expect": _sign}
FACTS: AtomFacts = {"expect": _facts, "app": instances_about}
