"""How a sum, a product or a factorial changes when an integer in it grows by one."""

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, expand, factored
from symvc.prover.context import Context
from symvc.prover.hypergeometric import gosper, shape
from symvc.prover.logic import attempt, chain, reflexive, required, right
from symvc.prover.normal.closed_sums import step_of, telescope
from symvc.prover.normal.driver import with_argument
from symvc.prover.normal.ranges import by_template, is_fold, within
from symvc.terms.build import binom
from symvc.terms.term import Term, lam, replace, subterms


def advanced(context: Context, term: Term, m: Term) -> Theorem:
    """`term` at m + 1, with its parts written by their values at m as far as possible."""
    parts = [part for part in closed_subterms(term, "sum", "product", "factorial") if m in part.free]
    steps = [attempt(_advanced, context, part, replace(part, {m: m + 1}), m) for part in parts]
    result = rules.rewrite(replace(term, {m: m + 1}), list(filter(None, steps)))
    if any(part.op == "sum" and part.loose for part in subterms(term)):  # the last term has a sum up to m + 1
        result = chain(result, context.normal(right(result)))
        result = chain(result, rules.rewrite(right(result), list(filter(None, steps))))
    return result


def _advanced(context: Context, before: Term, after: Term, m: Term) -> Theorem | None:
    if before.op == "factorial":
        n = before.args[0]
        return chain(with_argument(context, after, n + 1), context.use("factorial-step", n=n))
    if not is_fold(before):
        return None
    (f, a, b), (g, p, q) = after.args, before.args
    if f is not g:
        return _by_certificate(context, before, after, m) if before.op == "sum" else None
    if before.op == "sum":
        return context.use("sum-range", f=f, a=a, b=b, p=p, q=q)
    return context.use("product-last", f=f, a=a, b=b) if a is p else None


def _by_certificate(context: Context, before: Term, after: Term, m: Term) -> Theorem:
    """Zeilberger's method: the terms at m + 1, less a multiple of those at m, telescope."""
    i, inside = within(context, before, after)
    body = before.args[0](i)
    if i not in (step := step_of(inside, body, m)).free:
        return by_template(context, after, reflexive(before), step)
    rational = shape(body, i).rational
    pure = expand(body / rational)
    context.search.spend(500)
    multiples = (rational, expand(rational * step))
    weights, certificate = required(gosper(step_of(inside, pure, i), multiples, i))
    compared = by_template(context, after, reflexive(before), expand(-weights[0]))
    difference = _remainder(right(compared), before)
    primitive = lam(i, _without_poles(expand(certificate * pure), i))
    closed = context.search.note(telescope(context, difference, primitive), "the difference of the terms telescopes")
    return chain(compared, rules.rewrite(right(compared), [closed]))


def _remainder(term: Term, total: Term) -> Term:
    return next(part for part in atoms(term) if is_fold(part) and part.args[1:] == total.args[1:] and part is not total)


def _without_poles(term: Term, i: Term) -> Term:
    """C(n, k) / (n + 1 - k) has a pole just past the row; C(n + 1, k) / (n + 1) is the same without it."""
    poles = [factor for factor, degree in factored(term).factors if degree < 0 and i in factor.free]
    for atom in atoms(term):
        if atom.op == "binom":
            n, k = atom.args
            for factor, bottom in ((n + 1 - k, k), (k + 1, k + 1)):
                if any(expand(factor / pole).op == "num" for pole in poles):
                    raised = factor / (n + 1) * binom(expand(n + 1), expand(bottom))
                    simpler = expand(replace(term, {atom: raised}))
                    return simpler if i in n.free else _without_poles(simpler, i)
    return term
