"""The values of limits, series and integrals over rays, and the statements about their convergence."""

from collections.abc import Collection
from fractions import Fraction

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import POSITIVE
from symvc.prover.algebra import closed_subterms, coefficients, expand, fraction
from symvc.prover.calculus import euler, integrals
from symvc.prover.calculus.antiderivative import antiderivative
from symvc.prover.calculus.eventual import body_of, rule, undecided
from symvc.prover.calculus.rates import Limit, Tail
from symvc.prover.calculus.reshaping import whole
from symvc.prover.calculus.series import telescoped, with_remainders
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, congruence, first, linear, required, right
from symvc.prover.tactics.structure import in_branch
from symvc.terms.build import ONE, ZERO, eq, floor, ln, ne, negation
from symvc.terms.convergence import has_limits, is_series, ray_of
from symvc.terms.term import INT, REAL, Term, lam, make, num, ordered, replace


def tail_of(context: Context, function: Term) -> tuple[Tail, Term]:
    t = context.new_variable("t", REAL, function)
    tail = Tail(context, t)
    stated = [fact for fact in context.facts.values() if fact.statement.op == "tends"]
    # Only the limits of unknown functions are taken from the facts, so that the others are worked out.
    vague = [fact for fact in stated if any(isinstance(x.sort, tuple) for x in fact.statement.free)]
    tail.known |= {body_of(t, fact): Limit(fact) for fact in vague if fact.statement.args[0] is not function}
    return tail, function(t)


def limit_of(context: Context, function: Term) -> Limit | None:
    tail, body = tail_of(context, function)
    return context.remember(("limit of", function), lambda: attempt(evaluated, tail, body))


def evaluated(tail: Tail, body: Term) -> Limit:
    equation = rules.rewrite(body, [tail.context.normal(x) for x in ordered(body.free - {tail.t})])
    equation = chain(equation, _opened(tail, right(equation)))
    if (limit := attempt(_of_sequence, tail, right(equation))) is None:
        equation = chain(equation, tail.far(body).normal(right(equation)))
        limit = _of_sequence(tail, right(equation))
    return tail.transferred(limit, equation)


def in_closed_form(tail: Tail, partial: Term) -> Theorem:
    """The value of a series, or of an integral over a ray, that can be worked out."""
    equation = required(_closed_form(tail, partial))
    limit = tail.transferred(_of_sequence(tail, right(equation)), equation)
    return required(None if limit.infinite else limit.theorem)


def _opened(tail: Tail, body: Term) -> Theorem:
    """Closed forms for the sums, integrals and binomials of `body`. The limits of the others become known."""
    equations = []
    for part in closed_subterms(body, "sum", "product", "integral", "derivative", "limit", "limit_at", "binom"):
        if tail.t in part.free and part not in tail.known:
            if equation := attempt(_closed_form, tail, part):
                equations.append(equation)
                continue
            limit = attempt(_by_power_test, tail, part)
            settled = limit is not None and (part is body or not limit.infinite)
            if not settled and (equation := attempt(_beside_integral, tail, part)):
                equations.append(equation)
            elif limit:
                tail.known[part] = limit
    return rules.rewrite(body, equations)


def _closed_form(tail: Tail, part: Term) -> Theorem | None:
    far = tail.far(part)
    if part.op == "binom" and part.args[1].op != "num":
        return tail.trusting.use("binomial-quotient", n=part.args[0], k=part.args[1])
    if part.op != "sum" or not (found := attempt(telescoped, tail.context, far, tail.t, part)):
        normal = far.normal(part)
        if all(tail.t not in each.free or each in tail.known for each in closed_subterms(right(normal), part.op)):
            return normal
        found = euler.gamma(tail.context, far, tail.t, part)
    tail.known |= {limit.statement.args[0](tail.t): Limit(limit) for limit in found[1]}
    return found[0]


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
    again = rules.rewrite(replace(real, {t: n}), [whole(n)])
    return tail.transferred(Limit(tail.along(limit.theorem, n), limit.infinite), rules.symmetric(again))


def _by_power_test(tail: Tail, total: Term) -> Limit | None:
    t, context, (f, lower, _) = tail.t, tail.context, total.args
    if not ((ray := ray_of(t, total)) or is_series(t, total)):
        return None
    place = t if ray else floor(t)
    term = f(-t if ray and ray[1] < 0 else place)
    needs = [tail.eventually(make("integrable", total.args))] if ray else []

    def test(half: int, p: Term, c: Term, fact: Theorem) -> Theorem:
        if ray:
            both = rules.conjunct(instance("power-test-integral", f=f, a=ray[0], p=p, c=c), int(ray[1] < 0))
        else:
            both = instance("power-test-series", s=f, n=lower, p=p, c=c)
        return rules.apply(rules.conjunct(both, half), [*needs, fact, context.need(c > 0 if half else p > 1, 1)])

    for p in _powers(tail, term):
        if context.show(p > 1, 1) and (ratio := attempt(evaluated, tail, term * place**p)) and not ratio.infinite:
            return Limit(test(0, p, ratio.value, ratio.theorem))
    ratio = evaluated(tail, term * place)
    c = ONE if ratio.infinite else expand(ratio.value / 2)
    return Limit(test(1, ONE, c, tail.above(term * place, ratio, c)), 1)


def _beside_integral(tail: Tail, total: Term) -> Theorem | None:
    """A partial sum as an integral and a series that converges, as the harmonic numbers are ln n and about 0.58."""
    t, context, (f, a, b) = tail.t, tail.context, total.args
    if not is_series(t, total):
        return None
    k, z = context.new_variable("k", INT, total), context.new_variable("z", REAL, total)
    u = lam(k, replace(antiderivative(context, context.ranging(z, z > a), replace(f(k), {k: z}), z), {z: k}))
    rest = lam(k, f(k) - (u(k + 1) - u(k)))
    limit = required(_by_power_test(tail, make("sum", (rest, a, b))))
    if limit.infinite:
        return None
    equation = with_remainders(tail.far(total), context.ranging(k, a <= k), total, u, [(ONE, rest(k))])
    zero = instance("series-zero", a=a)
    tail.known |= {each.statement.args[0](t): Limit(each) for each in (zero, limit.theorem)}
    return equation


def _powers(tail: Tail, term: Term) -> list[Term]:
    """Exponents p for which term * t^p may converge."""
    t = tail.t
    rate = attempt(tail.sharp, replace(term, {floor(t): t}))
    top, bottom = fraction(rate.scale if rate else ZERO)
    own = tail.context.simple(-coefficients(top, ln(t)).get(1, ZERO) / bottom)
    return [*[own, expand((own + 1) / 2)] * (t not in own.free and own is not ZERO), num(2), num(Fraction(9, 8))]


def _value(context: Context, atom: Term) -> Theorem | None:
    limit = required(limit_of(context, atom.args[0]))
    if limit.infinite or limit.value is atom:
        return None
    equation = rules.apply(instance("limit", f=atom.args[0], a=limit.value), [limit.theorem])
    reasons = {"sum": "sum the series", "integral": "integrate, and take the limit"}
    return context.search.note(equation, reasons.get(atom.args[0].args[0].op, "take the limit"))


def _integral(context: Context, atom: Term) -> Theorem | None:
    found = integrals.area(context, *atom.args)
    if found is None:
        return euler.beta(context, atom)
    equation = rules.conjunct(found, 1)
    # An integral up to a moving end is only a step towards a limit.
    is_passing = context.variable in (atom.args[1] + atom.args[2]).free
    return equation if is_passing else context.search.note(equation, "integrate")


def _two_sided(_: Context, atom: Term) -> Theorem:
    return instance("limit-at", f=atom.args[0], a=atom.args[1])


def convergence(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Goals that say that something tends to a value, holds eventually or has an integral, or that it does not."""
    match goal.op:
        case "integrable":
            return integrals.exists(context, *goal.args)
        case "eventually":
            tail, body = tail_of(context, goal.args[0])
            return tail.eventually(body)
        case "tends" if infinite := _divergence(context, goal):
            return infinite
        case "tends" if limit_of(context, goal.args[0]) is None:
            return by_parameters(context, goal, depth)
        case "tends":
            limit = required(limit_of(context, goal.args[0]))
            same = context.need(eq(limit.value, goal.args[1]), depth) if not limit.infinite else None
            return same and rules.apply(congruence(limit.theorem.statement, 1, same), [limit.theorem])
        case "not" if goal.args[0].op == "tends":
            return _not_tending(context, goal, depth)
        case "not" if goal.args[0].op == "implies" and has_limits(goal):
            defined, converging = goal.args[0].args
            return linear(goal, context.need(negation(converging), depth), context.need(defined, depth))
    return None


def already_converges(context: Context, condition: Term, allowed: Collection[Term]) -> Theorem | None:
    """A context that assumes convergence has often shown it too, in working out the value."""
    found = attempt(convergence, context, condition, 0) if condition.op in ("tends", "eventually") else None
    return found if found and found.hypotheses <= set(allowed) else None


def _divergence(context: Context, goal: Term) -> Theorem | None:
    tail, body = tail_of(context, goal.args[0])
    if body.op != "exp" or body.args[0].op != "mul" or goal.args[1] is not ZERO:
        return None
    limit = limit_of(context, lam(tail.t, body.args[0].args[1]))
    return limit.theorem if limit and limit.theorem.statement is goal else None


def by_parameters(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Take the cases of a sign on which a limit or an integral depends."""
    if not depth or not has_limits(goal):
        return None
    parts = closed_subterms(goal, "limit", "integral")
    if goal.op != "tends" and not any(has_limits(context.simple(part)) for part in parts):
        return None
    values = [value for value in undecided(context) if value.free and value.free <= goal.free]
    value = first(value for value in values if not ((sign := context.sign(value)) and sign.is_strict))
    if value is None:
        return None
    cases = (value > 0, value < 0, eq(value, 0))
    return linear(goal, *[rules.discharge(case, in_branch(context.assuming(case), goal, depth - 1)) for case in cases])


def _not_tending(context: Context, goal: Term, depth: int) -> Theorem:
    function, value = goal.args[0].args
    tail, body = tail_of(context, function)
    t, limit = tail.t, required(limit_of(context, function))
    if limit.infinite:
        return linear(goal, limit.theorem, rule(t, "diverges-alone", f=body, a=value, s=-limit.infinite))
    values = [instance("limit", f=function, a=each) for each in (value, limit.value)]
    return linear(goal, limit.theorem, *values, context.need(ne(limit.value, value), depth))


RULES: Rules = {"limit": _value, "limit_at": _two_sided, "integral": _integral}
