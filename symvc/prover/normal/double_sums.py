"""Exchanging the order of two sums, over a rectangle or a triangle."""

from collections.abc import Iterator

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand
from symvc.prover.context import Context
from symvc.prover.hypergeometric import offset
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, chain, required, right
from symvc.prover.normal.ranges import by_template, is_sum, within
from symvc.terms.term import INT, Term, fresh, lam

_NOTE = "exchange the sums"


def _inner(total: Term, i: Term) -> Term | None:
    """The sum that is a factor of each term of `total`."""
    body = total.args[0](i)
    inner = [atom for atom in atoms(body) if is_sum(atom) and i in atom.free]
    return inner[0] if len(inner) == 1 and inner[0] not in atoms(expand(body / inner[0])) else None


def _is_double(atom: Term) -> bool:
    return is_sum(atom) and _inner(atom, fresh("i", INT, atom)) is not None


def _exchanged(context: Context, total: Term) -> Theorem:
    f, a, b = total.args
    i, _ = within(context, total)
    inner = required(_inner(total, i))
    (g, p, q), k = inner.args, context.new_variable("k", INT, total, i)
    entry = expand(f(i) / inner) * g(k)
    if i not in p.free | q.free:
        rule = instance("sum-exchange", F=lam(i, lam(k, entry)), a=a, b=b, p=p, q=q)
    elif i not in p.free:
        s = expand(-required(offset(q, i)))
        rule = instance("sum-exchange-triangle", F=lam(i, lam(k, entry)), a=expand(p + s), b=b, s=s)
    elif i not in q.free:
        s = required(offset(p, i))
        rule = rules.symmetric(instance("sum-exchange-triangle", F=lam(k, lam(i, entry)), a=expand(a + s), b=q, s=s))
    else:
        raise Stuck
    return context.search.note(by_template(context, total, rule), _NOTE)


def by_rows(context: Context, total: Term) -> Theorem | None:
    """A triangle is summed with its inner sums growing, unless the other order leaves a single sum."""
    i, _ = within(context, total)
    inner = _inner(total, i)
    if inner is None or i not in inner.args[1].free | inner.args[2].free:
        return None
    exchanged = _exchanged(context, total)
    if i in inner.args[1].free:
        return exchanged
    result = chain(exchanged, context.normal(right(exchanged)))
    return None if any(map(_is_double, atoms(right(result)))) else result


def align_double_sums(context: Context, _: Term, present: list[Term]) -> Iterator[Theorem]:
    """Exchange two sums if that leaves no double sum but those already present."""
    doubles = [atom for atom in present if _is_double(atom)]
    for total in reversed(doubles):
        if exchanged := attempt(_exchanged, context, total):
            after = filter(_is_double, atoms(context.simple(right(exchanged))))
            if all(atom in doubles and atom is not total for atom in after):
                yield exchanged
                return
