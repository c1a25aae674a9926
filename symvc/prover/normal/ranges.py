"""What finite sums and products share: their index, their ends, and equality term by term."""

from collections.abc import Iterator
from itertools import permutations

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import constant_gap, expand, factored
from symvc.prover.context import Context
from symvc.prover.hypergeometric import offset
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, first, left, right
from symvc.prover.normal.driver import same_fraction
from symvc.terms.build import ONE, ZERO, between
from symvc.terms.term import INT, Term, lam

_LONGEST_WRITTEN_OUT = 24


def is_fold(term: Term) -> bool:
    return term.op in ("sum", "product") and term.args[1].sort == term.args[2].sort == INT


def is_sum(term: Term) -> bool:
    return term.op == "sum" and is_fold(term)


def within(context: Context, total: Term, *avoid: Term) -> tuple[Term, Context]:
    """An index for a sum or a product, and the context in which it lies between the limits."""
    i = context.new_variable("i", INT, total, *avoid)
    return i, context.ranging(i, *between(total.args[1], i, total.args[2]).args)


def for_each(total: Term, i: Term, theorem: Theorem) -> Theorem:
    """What was shown of an index between the limits of `total` holds of them all."""
    return rules.generalise(i, rules.discharge(between(total.args[1], i, total.args[2]), theorem))


def under_sum(total: Term, i: Term, termwise: Theorem) -> Theorem:
    """From f(i) = g(i), or f(i) <= g(i), between the limits of `total`, the same of the sums or products."""
    f, g = (lam(i, side) for side in termwise.statement.args)
    rule = instance(f"{total.op}-{termwise.statement.op}", f=f, g=g, a=total.args[1], b=total.args[2])
    return rules.apply(rule, [for_each(total, i, termwise)])


def written_out(context: Context, total: Term) -> Theorem | None:
    """An empty or a short sum or product, one term shorter."""
    f, a, b = total.args
    if empty := attempt(context.use, f"{total.op}-empty", f=f, a=a, b=b):
        return empty
    gap = constant_gap(b, a)
    return context.use(f"{total.op}-last", f=f, a=a, b=b) if gap is not None and gap < _LONGEST_WRITTEN_OUT else None


def rearranged(inside: Context, total: Term, i: Term, name: str, c: Term | None = None, **bodies: Term) -> Theorem:
    """Apply a law whose left side has the terms of `total`, up to arithmetic."""
    values = {key: lam(i, body) for key, body in bodies.items()} | ({} if c is None else {"c": c})
    rule = instance(name, a=total.args[1], b=total.args[2], **values)
    return chain(under_sum(total, i, same_fraction(inside, total.args[0](i), left(rule).args[0](i))), rule)


def standard_index(total: Term, i: Term) -> Theorem | None:
    """Shift or reflect the index until the leading place where it occurs holds just the index."""
    f, a, b = total.args
    parts = sorted(atoms(f(i)), key=lambda part: part.key)
    elements = sorted((part for part in parts if part.op == "app"), key=lambda part: part.args[0].key)
    places = [place for part in elements if part.args[0] is elements[0].args[0] for place in _arguments(part)]
    if any(offset(place, i, side) is not None for place in places for side in (1, -1)):
        parts = []  # the first sequence leads
    places += [part.args[-1] for op in ("binom", "factorial") for part in parts if part.op == op]
    places += [part.args[0] for part in parts if part.op == "binom"]
    places += [factor for factor, degree in factored(f(i)).factors if parts and (degree < 0 or total.op == "product")]
    places += [part.args[0] for part in parts if part.op in ("sqrt", "ln")]
    places += [part.args[1] for part in parts if part.op == "pow"]
    lines = [(side, t) for place in places for side in (1, -1) if (t := offset(place, i, side)) is not None]
    lines = [line for line in lines if line[1].sort == INT]
    if not lines or (1, ZERO) in lines:
        return None
    side, start = lines[0]
    return instance(f"{total.op}-{'shift' if side > 0 else 'reflect'}", f=f, a=a, b=b, s=expand(-side * start))


def _arguments(application: Term) -> list[Term]:
    return [*_arguments(application.args[0]), application.args[1]] if application.op == "app" else []


def align_ranges(context: Context, _: Term, present: list[Term]) -> Iterator[Theorem]:
    """Cut a sum or a product where another with the same terms begins or ends inside it."""
    pairs = permutations(filter(is_fold, present), 2)
    cuts = [(s, m) for s, other in pairs if (s.op, s.args[0]) == (other.op, other.args[0]) for m in _ends(other)]
    if found := first(attempt(_cut, context, *pair) for pair in cuts):
        yield found


def _ends(total: Term) -> tuple[Term, Term]:
    return total.args[1], expand(total.args[2] + 1)


def _cut(context: Context, total: Term, m: Term) -> Theorem | None:
    f, a, b = total.args
    return None if m in _ends(total) else context.use(f"{total.op}-split", f=f, a=a, b=b, m=m)


def by_template(context: Context, total: Term, known: Theorem, multiple: Term = ONE) -> Theorem:
    """`total` as a multiple of a sum whose value is `known`, with what is left of its terms and of its range."""
    (f, a, b), (g, p, q) = total.args, left(known).args
    remainder = instance("sum-remainder", f=f, g=g, c=multiple, a=p, b=q)
    rest = right(remainder).args[1]
    i, inside = within(context, rest)
    valued = chain(
        remainder, rules.rewrite(right(remainder), [known, under_sum(rest, i, inside.normal(rest.args[0](i)))])
    )
    if (a, b) == (p, q):
        return valued
    moved = context.use("sum-range", f=f, a=a, b=b, p=p, q=q)
    return chain(moved, rules.rewrite(right(moved), [valued]))
