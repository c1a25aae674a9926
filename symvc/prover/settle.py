"""Hand a goal to z3, with the known facts that bear on it and what the lemmas say of its atoms."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import permutations

from flint import arb, ctx, fmpq

from symvc.kernel import rules
from symvc.kernel.polynomial import to_number
from symvc.kernel.rules import Rejected, Theorem
from symvc.prover.algebra import expand, is_linear, unknowns
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.logic import attempt, evident, put, split
from symvc.prover.points.point import Point
from symvc.prover.points.sampler import rational
from symvc.terms.build import conj, disj, eq
from symvc.terms.term import INT, REAL, Term, fits, var

# What is worth knowing about an atom.
AtomFacts = Mapping[str, Callable[[Context, Term], Iterable[Theorem | None]]]
QUICK, THOROUGH = 15_000, 150_000
_n = var("n", INT)


def solve(
    context: Context, goal: Term, facts: Sequence[Theorem], effort: int = QUICK, linear: bool = False
) -> Theorem | None:
    """`goal` from exactly these facts."""
    whole = conj(goal, *[fact.statement for fact in facts])
    parts = unknowns(whole)
    if linear or is_linear(whole):
        return _ask(context, goal, [*facts, *_steps(parts)], True, effort)
    found = _ask(context, goal, [*facts, *_gaps(goal, parts), *_steps(parts)], False, effort)
    if found is None and any(part.sort != REAL or part.op == "app" for part in parts):
        return _ask(context, goal, facts, True, QUICK)
    return found


def _ask(context: Context, goal: Term, facts: Sequence[Theorem], linear: bool, effort: int) -> Theorem | None:
    def run() -> Theorem | None:
        context.search.spend(70 + 4 * len(facts))
        try:
            return rules.arithmetic(goal, facts, linear, effort, 1000)
        except Rejected as answer:
            context.search.spend(effort // 25 if str(answer) == "unknown" else 30)
            return None

    return context.remember(("ask", goal, tuple(fact.statement for fact in facts), linear, effort), run)


def _gaps(goal: Term, parts: Sequence[Term]) -> Iterator[Theorem]:
    """Real arithmetic does not know that there is nothing between neighbouring integers."""
    for part in (*parts, polynomial_of(goal)):
        if part.sort == INT and part.op != "num":
            yield _gap(part)


def _gap(integer: Term) -> Theorem:
    return put(evident(conj(*[disj(_n <= k, _n >= k + 1) for k in (-2, -1, 0, 1)])), n=integer)


def _steps(parts: Sequence[Term]) -> Iterator[Theorem]:
    """Floors of proportional terms differ by little, and z3 needs telling where to branch."""
    floors = [part for part in parts if part.op == "floor"][:6]
    for a, b in permutations(floors, 2):
        ratio = attempt(expand, a.args[0] / b.args[0])
        if ratio is not None and ratio.op == "num" and ratio.sort == INT:
            yield _gap(a - ratio * b)
        for c in floors:
            if b.key < c.key and expand(a.args[0] - b.args[0] - c.args[0]).op == "num":
                yield _gap(a - b - c)


def settle(
    tables: Sequence[AtomFacts], context: Context, goal: Term, extra: Sequence[Theorem] = (), effort: int = QUICK
) -> Theorem | None:
    tried = -1
    for reach in (0, 1):
        facts = gather(tables, context, goal, extra, reach)
        if len(facts) > tried and (found := solve(context, goal, facts, effort)):
            return found
        tried = len(facts)
    return None


def gather(
    tables: Sequence[AtomFacts], context: Context, goal: Term, extra: Sequence[Theorem], reach: int
) -> list[Theorem]:
    """With reach 0, a known fact may bring in no new atom unless it is linear in variables."""
    chosen: dict[Term, Theorem] = {}
    seen: dict[Term, None] = {}

    def include(statement: Term) -> None:
        for atom in unknowns(statement):
            if atom not in seen and len(seen) < 40:
                seen[atom] = None
                for fact in about(tables, context, atom):
                    take(fact)

    def take(fact: Theorem) -> None:
        if fact.statement not in chosen:
            chosen[fact.statement] = fact
            include(fact.statement)

    include(goal)
    for fact in extra:
        take(fact)
    count = -1
    while count < len(seen):
        count = len(seen)
        for fact in context.known:
            parts = unknowns(fact.statement)
            new = [part for part in parts if part not in seen]
            plain = is_linear(fact.statement) and all(part.op == "var" for part in parts)
            related = len(new) < len(parts) or (reach and any(part.op == "app" for part in new) and _shares(new, seen))
            if not parts or not goal.free or (related and (reach or plain or not new)):
                take(fact)
    return list(chosen.values())


def _shares(parts: Sequence[Term], seen: Iterable[Term]) -> bool:
    """Whether one function is applied in both, so that equal arguments would link them."""
    heads = {atom.args[0] for atom in seen if atom.op == "app"}
    return any(part.op == "app" and part.args[0] in heads for part in parts)


def about(tables: Sequence[AtomFacts], context: Context, atom: Term) -> list[Theorem]:
    def collect() -> list[Theorem]:
        if not atom.free and (enclosure := attempt(_enclosure, atom)):
            found = split(enclosure)
        else:
            found = [sign.theorem] if (sign := context.sign(atom)) else []
        for table in tables:
            if atom.op in table:
                found += attempt(lambda rule: list(filter(None, rule(context, atom))), table[atom.op]) or []
        return found

    if atom.op == "var" or not fits(atom.sort, REAL):
        return []
    # While the atom's own sign is being found, these facts lack it, so they are not kept.
    return context.remember(("about", atom, context.sign(atom) is None), collect, [])


def _enclosure(atom: Term) -> Theorem | None:
    with ctx.workprec(128):
        value = Point({}).get(atom)
        if type(value) is fmpq:
            return rules.ball(eq(atom, to_number(value)), 128)
        if value is None or not 1e-60 < abs(arb(value)) < 1e60:
            return None
        slack = abs(arb(value)) * arb(2) ** -44
        lower, upper = (to_number(rational(arb(value) + side * slack, 48)) for side in (-1, 1))
    return rules.ball(conj(atom > lower, atom < upper), 128)
