"""Finite sums: split by linearity, shifted to a standard index, and cut where their ranges overlap."""

from collections.abc import Iterator
from itertools import permutations

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import constant_gap, expand, factored, fraction, linear_in, power, summands
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, first, right
from symvc.prover.normal.driver import same_fraction
from symvc.terms.build import ONE, ZERO, between
from symvc.terms.term import INT, Term, add, lam, mul

_LONGEST_WRITTEN_OUT = 24


def is_sum(term: Term) -> bool:
    return term.op == "sum" and term.args[1].sort == term.args[2].sort == INT


def within(context: Context, total: Term, *avoid: Term) -> tuple[Term, Context]:
    """An index for a sum or a product, and the context in which it lies between the limits."""
    i = context.new_variable("i", INT, total, *avoid)
    return i, context.ranging(i, *between(total.args[1], i, total.args[2]).args)


def under_sum(total: Term, i: Term, termwise: Theorem) -> Theorem:
    """From f(i) = g(i), or f(i) <= g(i), between the limits of `total`, the same of the sums."""
    _, a, b = total.args
    f, g = (lam(i, side) for side in termwise.statement.args)
    each = rules.generalise(i, rules.discharge(between(a, i, b), termwise))
    return rules.apply(instance(f"sum-{termwise.statement.op}", f=f, g=g, a=a, b=b), [each])


def _sum(context: Context, atom: Term) -> Theorem | None:
    if not is_sum(atom):
        return None
    f, a, b = atom.args
    if empty := attempt(context.use, "sum-empty", f=f, a=a, b=b):
        return empty
    if 0 <= (constant_gap(b, a) or 0) < _LONGEST_WRITTEN_OUT and constant_gap(b, a) is not None:
        return context.use("sum-last", f=f, a=a, b=b)
    i, inside = within(context, atom)
    body = f(i)
    if body.op == "add":
        return instance("sum-add", f=lam(i, body.args[0]), g=lam(i, add(*body.args[1:])), a=a, b=b)
    if right(normal := inside.normal(body)) is not body:
        return under_sum(atom, i, normal)
    if i not in body.free and (counted := attempt(context.use, "sum-constant", c=body, a=a, b=b)):
        return counted
    top, bottom = fraction(body)
    if len(summands(top)) > 1 and i in top.free:
        return _linear(
            inside, atom, i, "sum-add", f=expand(top.args[0] / bottom), g=expand(add(*top.args[1:]) / bottom)
        )
    constant, factors = factored(body)
    scale = expand(mul(constant, *[power(*pair) for pair in factors if i not in pair[0].free]))
    if scale is not ONE:
        moving = expand(mul(*[power(*pair) for pair in factors if i in pair[0].free]))
        if right(scaled := _linear(inside, atom, i, "sum-scale", c=scale, f=moving)) is not atom:
            return scaled
    return _standard_index(atom, i, body)


def _linear(inside: Context, atom: Term, i: Term, name: str, c: Term | None = None, **bodies: Term) -> Theorem:
    values = {key: lam(i, body) for key, body in bodies.items()} | ({} if c is None else {"c": c})
    rule = instance(name, a=atom.args[1], b=atom.args[2], **values)
    spread = rule.statement.args[0].args[0](i)
    return chain(under_sum(atom, i, same_fraction(inside, atom.args[0](i), spread)), rule)


def _standard_index(atom: Term, i: Term, body: Term) -> Theorem | None:
    """Shift or reflect the index until the leading place where it occurs holds just the index."""
    parts = sorted(atoms(body), key=lambda part: part.key)
    places = [part.args[-1] for op in ("app", "binom", "factorial") for part in parts if part.op == op]
    places += [factor for factor, degree in factored(body).factors if degree < 0]
    places += [part.args[0] for part in parts if part.op in ("sqrt", "ln")]
    lines = [line for place in places if (line := linear_in(place, i)) and i not in line[1].free]
    lines = [
        (slope.data, rest) for slope, rest in lines if slope.op == "num" and abs(slope.data) == 1 and rest.sort == INT
    ]
    if not lines or (1, ZERO) in lines:
        return None
    (slope, offset), (f, a, b) = lines[0], atom.args
    if slope == 1:
        return instance("sum-shift", f=f, a=a, b=b, s=expand(-offset))
    return instance("sum-reflect", f=f, a=a, b=b, s=offset)


def align_ranges(context: Context, _: Term, present: list[Term]) -> Iterator[Theorem]:
    """Cut a sum where another with the same terms begins or ends inside it."""
    sums = [atom for atom in present if is_sum(atom)]
    cuts = [(s, m) for s, other in permutations(sums, 2) if s.args[0] is other.args[0] for m in _ends(other)]
    if found := first(attempt(_cut, context, *pair) for pair in cuts):
        yield found


def _ends(total: Term) -> tuple[Term, Term]:
    return total.args[1], expand(total.args[2] + 1)


def _cut(context: Context, total: Term, m: Term) -> Theorem | None:
    f, a, b = total.args
    return None if m in _ends(total) else context.use("sum-split", f=f, a=a, b=b, m=m)


RULES: Rules = {"sum": _sum}
