"""Finite sums: split by linearity, moved to a standard index, and given a closed form where there is one."""

from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, factored, fraction, power, summands
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, right
from symvc.prover.normal.closed_sums import closed_form
from symvc.prover.normal.double_sums import by_rows
from symvc.prover.normal.ranges import is_sum, rearranged, standard_index, under_sum, within, written_out
from symvc.terms.build import ONE, ZERO
from symvc.terms.term import Term, add, mul


def _sum(context: Context, atom: Term) -> Theorem | None:
    if not is_sum(atom):
        return None
    if short := written_out(context, atom):
        return short
    f, a, b = atom.args
    i, inside = within(context, atom)
    body = f(i)
    if body.op == "add":
        half = len(body.args) // 2
        return rearranged(inside, atom, i, "sum-add", f=add(*body.args[:half]), g=add(*body.args[half:]))
    if right(normal := inside.normal(body)) is not body:
        return under_sum(atom, i, normal)
    if body is ZERO:
        return instance("sum-zero", a=a, b=b)
    if i not in body.free and (counted := attempt(context.use, "sum-constant", c=body, a=a, b=b)):
        return counted
    constant, factors = factored(body)
    scale = expand(mul(constant, *[power(*pair) for pair in factors if i not in pair[0].free]))
    if scale is not ONE:
        moving = expand(mul(*[power(*pair) for pair in factors if i in pair[0].free]))
        if right(scaled := rearranged(inside, atom, i, "sum-scale", c=scale, f=moving)) is not atom:
            return scaled
    top, bottom = fraction(body)
    if len(summands(top)) > 1 and i in top.free:
        parts = {"f": expand(top.args[0] / bottom), "g": expand(add(*top.args[1:]) / bottom)}
        # The parts of a fraction that telescopes may not.
        whole = closed_form(context, atom) if i in bottom.free else None
        return whole or rearranged(inside, atom, i, "sum-add", **parts)
    return standard_index(atom, i) or closed_form(context, atom) or attempt(by_rows, context, atom)


RULES: Rules = {"sum": _sum}
