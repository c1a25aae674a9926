"""Finite products: split into their factors, and made the exponential of a sum where these are positive."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import POSITIVE
from symvc.prover.algebra import expand, factored, summands
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, left, right
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.ranges import for_each, is_fold, rearranged, standard_index, under_sum, within, written_out
from symvc.terms.term import Term, lam, num


def _product(context: Context, atom: Term) -> Theorem | None:
    if not is_fold(atom):
        return None
    if short := written_out(context, atom):
        return short
    f, a, b = atom.args
    i, inside = within(context, atom)
    body = f(i)
    if right(normal := inside.normal(body)) is not body:
        return under_sum(atom, i, normal)
    if i not in body.free:
        return attempt(context.use, "product-constant", c=body, a=a, b=b)
    if inside.has_sign(body, POSITIVE):
        return rules.apply(instance("product-logarithms", f=f, a=a, b=b), [for_each(atom, i, inside.need(body > 0))])
    constant, factors = factored(body)
    if not factors:
        return None  # it cancels only where it is defined, as i/i
    factor, degree = _oriented(inside, factors[0][0]), factors[0][1]
    part = num(abs(constant)) if abs(constant) != 1 else factor if degree > 0 else expand(1 / factor)
    if (rest := expand(body / part)).free or part.op == "num":
        return rearranged(inside, atom, i, "product-mul", f=part, g=rest)
    if degree < 0:
        below = expand(1 / body)
        rule = instance("product-inverse", f=lam(i, below), a=a, b=b)
        rule = rules.apply(rule, [for_each(atom, i, inside.nonzero(below))])
        return chain(under_sum(atom, i, same_fraction(inside, body, left(rule).args[0](i))), rule)
    return standard_index(atom, i)


def _oriented(inside: Context, factor: Term) -> Term:
    """1 - x rather than x - 1, unless the sign is known to be the other."""
    sign, last = inside.sign(factor), summands(factor)[-1]
    turned = sign.direction < 0 if sign else last.op == "num" and last.data < 0
    return expand(-factor) if turned else factor


RULES: Rules = {"product": _product}
