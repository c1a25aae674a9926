"""The values of limits, series and integrals over rays, and the statements about their convergence."""

from fractions import Fraction

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import POSITIVE
from symvc.prover.algebra import closed_subterms, coefficients, expand, fraction
from symvc.prover.calculus import integrals
from symvc.prover.calculus.eventual import rule, value_of
from symvc.prover.calculus.rates import Limit, Tail
from symvc.prover.calculus.series import telescoped
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, congruence, first, linear, reflexive, required, right, split
from symvc.terms.build import ONE, ZERO, eq, floor, ln
from symvc.terms.convergence import is_series, ray_of, tends
from symvc.terms.term import REAL, Term, lam, make, num, replace


def tail_of(context: Context, function: Term) -> tuple[Tail, Term]:
    t = context.new_variable("t", REAL, function)
    return Tail(context, t), function(t)


def limit_of(context: Context, function: Term) -> Limit | None:
    tail, body = tail_of(context, function)
    return context.remember(("limit of", function), lambda: attempt(evaluated, tail, body))


def evaluated(tail: Tail, body: Term) -> Limit:
    equation = _opened(tail, body)
    return tail.transferred(_of_sequence(tail, right(equation)), equation)


def _opened(tail: Tail, body: Term) -> Theorem:
    """Closed forms for the sums, integrals and binomials of `body`. The limits of the others become known."""
    equations = []
    for part in closed_subterms(body, "sum", "product", "integral", "derivative", "limit", "limit_at", "binom"):
        if tail.t in part.free and part not in tail.known:
            if equation := attempt(_closed_form, tail, part):
                equations.append(equation)
            elif limit := attempt(_by_power_test, tail, part):
                tail.known[part] = limit
    return rules.rewrite(body, equations)


def _closed_form(tail: Tail, part: Term) -> Theorem | None:
    far = tail.far(part)
    if part.op == "binom" and part.args[1].op != "num":
        return tail.trusting.use("binomial-quotient", n=part.args[0], k=part.args[1])
    if part.op == "sum" and (found := attempt(telescoped, tail.context, far, tail.t, part)):
        tail.known |= {limit.statement.args[0](tail.t): Limit(limit) for limit in found[1]}
        return found[0]
    normal = far.normal(part)
    return None if any(tail.t in each.free for each in closed_subterms(right(normal), part.op)) else normal


def _of_sequence(tail: Tail, body: Term) -> Limit:
    """A sequence has the limit of the function of a real variable that extends it."""
    t, n = tail.t, floor(tail.t)
    if t in replace(body, {n: ONE}).free or t not in body.free or body in tail.known:
        return tail.limit(body)
    counted = closed_subterms(body, "sum", "product", "app")
    powers = [part for part in closed_subterms(body, "pow") if t in part.args[1].free and t not in part.args[0].free]
    powers = [part for part in powers if not tail.context.has_sign(part.args[0], POSITIVE)]
    kept = {part: part for part in (*counted, *powers)}
    real = replace(body, kept | {n: t})
    limit = tail.limit(real)
    if real is body:
        return limit
    again = rules.rewrite(replace(real, {t: n}), [linear(eq(floor(n), n), instance("floor", x=n))])
    return tail.transferred(Limit(tail.along(limit.theorem, n), limit.infinite), rules.symmetric(again))


def _by_power_test(tail: Tail, total: Term) -> Limit | None:
    t = tail.t
    if not ((ray := ray_of(t, total)) or is_series(t, total)):
        return None
    term = total.args[0](floor(t) if ray is None else t if ray[1] > 0 else -t)
    return first(attempt(_compared, tail, total, term, power) for power in _powers(tail, term))


def _powers(tail: Tail, term: Term) -> list[Term]:
    """Exponents p for which term * t^p may converge."""
    t = tail.t
    rate = attempt(tail.sharp, replace(term, {floor(t): t}))
    top, bottom = fraction(rate.scale if rate else ZERO)
    own = tail.context.simple(-coefficients(top, ln(t)).get(1, ZERO) / bottom)
    return [*[own, expand((own + 1) / 2)] * (t not in own.free and own is not ZERO), num(2), num(Fraction(9, 8)), ZERO]


def _compared(tail: Tail, total: Term, term: Term, p: Term) -> Limit:
    t, context, (f, lower, _) = tail.t, tail.context, total.args
    ratio = evaluated(tail, term * t**p).theorem
    values = {"p": p, "c": value_of(ratio)}
    if ray := ray_of(t, total):
        test = rules.conjunct(instance("power-test-integral", f=f, a=ray[0], **values), int(ray[1] < 0))
        verdicts = rules.apply(test, [tail.eventually(make("integrable", total.args)), ratio])
    else:
        verdicts = rules.apply(instance("power-test-series", s=f, n=lower, **values), [ratio])
    finite, infinite = split(verdicts)
    converging = attempt(context.meet, finite, 1)
    return Limit(converging) if converging else Limit(context.meet(infinite, 1), 1)


def _value(context: Context, atom: Term) -> Theorem | None:
    limit = required(limit_of(context, atom.args[0]))
    if limit.infinite or limit.value is atom:
        return None
    equation = rules.apply(instance("limit", f=atom.args[0], a=limit.value), [limit.theorem])
    return context.search.note(equation, "take the limit")


def _two_sided(_: Context, atom: Term) -> Theorem:
    return instance("limit-at", f=atom.args[0], a=atom.args[1])


def _odd(context: Context, atom: Term) -> Theorem | None:
    argument = atom.args[0]
    return instance(f"{atom.op}-odd", x=argument) if context.simple(-argument).key < argument.key else None


def convergence(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Goals that say that something tends to a value, holds eventually or has an integral, or that it does not."""
    match goal.op:
        case "integrable":
            return integrals.exists(context, *goal.args)
        case "eventually":
            tail, body = tail_of(context, goal.args[0])
            return tail.eventually(body)
        case "tends":
            limit = required(limit_of(context, goal.args[0]))
            same = context.need(eq(limit.value, goal.args[1]), depth) if not limit.infinite else None
            return same and rules.apply(congruence(limit.theorem.statement, 1, same), [limit.theorem])
        case "not" if goal.args[0].op == "tends":
            return _not_tending(context, *goal.args[0].args, depth)
    return None


def _not_tending(context: Context, function: Term, value: Term, depth: int) -> Theorem:
    tail, body = tail_of(context, function)
    t, limit, goal = tail.t, required(limit_of(context, function)), make("not", (make("tends", (function, value)),))
    if limit.infinite:
        return linear(goal, limit.theorem, rule(t, "diverges-alone", f=body, a=value, s=-limit.infinite))
    values = [instance("limit", f=function, a=each) for each in (value, limit.value)]
    return linear(goal, limit.theorem, *values, context.need(make("not", (eq(limit.value, value),)), depth))


RULES: Rules = {"limit": _value, "limit_at": _two_sided, "integral": integrals.value, "erf": _odd, "arctan": _odd}
