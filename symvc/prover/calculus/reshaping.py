"""Equations that prepare a term for taking its limit. Unlike the normal form, they keep ln(1 + 1/t) in one piece."""

from collections.abc import Callable
from functools import cache

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, roots
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, right
from symvc.prover.normal.driver import multiplied_out, rewritten
from symvc.prover.normal.exponential import align_roots
from symvc.terms.term import Term, call, open_lambda, var


@cache
def _grouping(op: str, count: int) -> tuple[list[Term], Theorem]:
    parts = [var(f"x{i}") for i in range(count)]
    shapes = call(op, *parts), call(op, parts[0], call(op, *parts[1:]))
    flat, nested = (rules.apply(rules.field(shape), []) for shape in shapes)
    return parts, chain(flat, rules.symmetric(nested))


def regrouped(term: Term) -> Theorem:
    """A long sum or product, as its first part and the rest."""
    parts, equation = _grouping(term.op, len(term.args))
    return rules.instantiate(equation, dict(zip(parts, term.args, strict=True)))


def whole(n: Term) -> Theorem:
    """An integer is its own floor."""
    return instance("floor-integer", n=n)


def collected(context: Context, term: Term, rule: Callable[[Term], Theorem | None]) -> Theorem:
    """`term` multiplied out, after `rule` has rewritten its atoms, and with no squares of roots."""
    parts = atoms(term)
    result = rewritten(term, parts, [equation for part in parts if (equation := attempt(rule, part))])
    result = chain(result, multiplied_out(context, right(result)))
    parts = atoms(right(result))
    if lower := list(align_roots(context, right(result), [part for part in parts if part.op == "sqrt"])):
        result = chain(result, rewritten(right(result), parts, lower))
        result = chain(result, multiplied_out(context, right(result)))
    return result


def gaps(body: Term) -> list[Term]:
    """The terms on whose sign the formula for `body` depends."""
    found = [part.args[0] - part.args[1] for part in closed_subterms(body, "max", "min", "le", "lt")]
    return found + [part.args[0] for part in closed_subterms(body, "abs")]


def corners(body: Term, x: Term) -> list[Term]:
    return list(dict.fromkeys(root for gap in gaps(body) for root in attempt(roots, gap, x) or ()))


def thresholds(t: Term, term: Term) -> list[Term]:
    """Statements that put t past the fixed ends of the sums and integrals of `term`, and past their corners."""
    found = [t > 1]
    for part in closed_subterms(term, "sum", "integral", "integrable"):
        x, body = open_lambda(part.args[0], "x", part, t)
        marks = [mark for mark in (*part.args[1:], *corners(body, x)) if t not in mark.free]
        if t in part.args[2].free:
            found += [t > mark + 1 if part.op == "sum" else t > mark for mark in marks]
        elif t in part.args[1].free:
            found += [t > -mark for mark in marks]
    return list(dict.fromkeys(found))
