"""Forget that x_i is an element of a sequence, so that the tactics for real variables apply to it."""

from collections.abc import Iterator, Sequence

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, monomial
from symvc.prover.comparison import comparison, polynomial_of
from symvc.prover.context import SAMPLES, Context, draw_samples
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, cut, first, linear, required
from symvc.prover.normal.driver import equal
from symvc.prover.normal.ranges import for_each, is_sum, within
from symvc.prover.points.sampler import Sampler
from symvc.prover.tactics.structure import in_branch
from symvc.terms.build import ONE, conj
from symvc.terms.term import INT, REAL, Term, fits, ordered, replace, subterms, var


def _is_opaque(term: Term) -> bool:
    if term.op == "app":
        return term.sort == REAL and _is_element(term)
    return term.op in ("sum", "product")


def _is_element(term: Term) -> bool:
    return _is_element(term.args[0]) if term.op == "app" else term.op == "var" and has_elements(term)


def opaque_parts(term: Term) -> list[Term]:
    """The outermost elements of sequences, sums and products."""
    return [part for part in subterms(term, lambda part: not _is_opaque(part)) if _is_opaque(part) and not part.loose]


def has_elements(term: Term) -> bool:
    return any(isinstance(x.sort, tuple) and x.sort[0] in (INT, REAL) for x in term.free)


def known_sums(context: Context, relations: tuple[str, ...] = ("le", "lt", "eq")) -> list[Term]:
    """The sums of which the givens say something."""
    facts = [fact.statement for fact in context.known if fact.statement.op in relations]
    return list(dict.fromkeys(atom for fact in facts for atom in atoms(polynomial_of(fact)) if is_sum(atom)))


def above_term(context: Context, total: Term, k: Term) -> Theorem:
    """A sum of terms that are not negative is at least its term at k."""
    f, a, b = total.args
    inside_range = [context.need(a <= k), context.need(k <= b)]
    i, inside = within(context, total)
    each = for_each(total, i, inside.need(f(i) >= 0))
    shown = rules.apply(instance("sum-above-term", f=f, a=a, b=b, k=k), [*inside_range, each])
    return context.search.note(shown, "a sum of non-negative terms is at least each of them")


def instances_at(context: Context, elements: Sequence[Term]) -> Iterator[Theorem]:
    """What is known of all elements of a sequence, for these."""
    for element in elements:
        for fact in context.known:
            if element.op == "app" and fact.statement.op == "forall" and element.args[0].free & fact.statement.free:
                for index in _indices(element):
                    if fact.statement.op == "forall" and fits(index.sort, fact.statement.args[0].data):
                        fact = rules.specialise(fact, index)
                        fact = attempt(context.meet, fact) or fact
                yield from context.digest(fact)


def _indices(element: Term) -> list[Term]:
    return [*_indices(element.args[0]), element.args[1]] if element.op == "app" else []


def _facts(context: Context, parts: Sequence[Term]) -> list[Theorem]:
    found = [*context.known, *instances_at(context, parts)]
    found += [sign.theorem for part in parts if (sign := context.sign(part))]
    indices = dict.fromkeys(part.args[1] for part in parts if part.op == "app" and part.args[1].sort == INT)
    for total in dict.fromkeys([*filter(is_sum, parts), *known_sums(context, ("eq",))]):
        found += filter(None, (attempt(above_term, context, total, k) for k in indices))
    return [fact for fact in found if comparison(fact.statement) or fact.statement.op == "or"]


def as_scalars(
    context: Context, goal: Term, depth: int, named: Sequence[Term] = (), granted: Sequence[Theorem] = ()
) -> Theorem | None:
    """Prove `goal` with a real variable for each of the terms `named`, each element and each sum."""

    def prepare() -> tuple[Context, dict[Term, Term], list[Theorem]]:
        outer = replace(goal, dict.fromkeys(named, var("named")))
        parts = [*named, *opaque_parts(conj(outer, *[fact.statement for fact in granted]))]
        facts, present = [*granted, *_facts(context, parts)], set(parts) | {x for x in outer.free if not x.args}
        names = _names(context, [*parts, *opaque_parts(conj(*[fact.statement for fact in facts]))], goal)
        plain = {replace(fact.statement, names): fact for fact in facts}
        wanted = {names.get(part, part) for part in present}
        for _ in range(2):
            wanted = wanted.union(*[statement.free for statement in plain if statement.free & wanted])
        kept = [statement for statement in plain if statement.free <= wanted and not closed_subterms(statement, "app")]
        sampler = Sampler(kept, ordered(conj(replace(goal, names), *kept).free))
        scalar = Context(context.search, map(rules.assume, kept), draw_samples(context.search, sampler, SAMPLES))
        return scalar, names, [plain[statement] for statement in kept]

    key = ("scalars", goal, tuple(named), tuple(fact.statement for fact in granted))
    scalar, names, facts = required(context.remember(key, prepare))
    shown = first(scalar.show(replace(goal, names), level) for level in range(depth + 1))
    if shown is None:
        return None
    return cut(rules.instantiate(shown, {name: part for part, name in names.items()}), *facts)


def _names(context: Context, parts: Sequence[Term], goal: Term) -> dict[Term, Term]:
    distinct = enumerate(dict.fromkeys(parts), 1)
    return {part: context.new_variable(f"u_{{{j}}}", REAL, goal) for j, part in distinct}


def about_terms(context: Context, goal: Term, depth: int) -> Theorem:
    """A goal about one term of a sum, or one step of an induction."""
    if not has_elements(goal) or not context.samples or closed_subterms(goal, "expect", "sup"):
        return in_branch(context, goal, depth)
    found = context.show(goal)
    if found is None and depth and context.plausible(goal):
        found = as_scalars(context, goal, depth)
        if any(context.variable in part.free for part in closed_subterms(goal, "sum", "product")):
            found = found or context.show(goal, depth - bool(context.search.inductions))
    return required(found)


def by_scaling(context: Context, goal: Term, depth: int) -> Theorem | None:
    """A goal in which x and y occur only as x y is one about a single variable."""
    for atom in closed_subterms(goal, "exp"):
        powers = monomial(atom.args[0])[1]
        if len(powers) == 2 and all(x.op == "var" and x.sort == REAL and degree == 1 for x, degree in powers.items()):
            (x, y), z = powers, context.new_variable("z", REAL, goal)
            general = replace(goal, {x: ONE, y: z})
            same = attempt(equal, context, polynomial_of(goal), polynomial_of(replace(general, {z: x * y})))
            if same and (shown := context.ranging(z).show(general, depth)):
                return linear(goal, rules.instantiate(shown, {z: x * y}), same)
    return None
