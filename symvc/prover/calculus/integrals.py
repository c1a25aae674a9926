"""Integrals over an interval: their values by the fundamental theorem, and their existence."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.calculus.antiderivative import antiderivative
from symvc.prover.calculus.eventual import body_of, undecided, value_of
from symvc.prover.calculus.rates import Tail
from symvc.prover.calculus.reshaping import corners, gaps
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, by_cases, chain, congruence, first, linear, required, right, split
from symvc.prover.normal.driver import equal
from symvc.prover.tactics.structure import in_branch
from symvc.terms.build import between, conj, disj, eq, negation
from symvc.terms.term import REAL, Term, call, lam


def interior(context: Context, f: Term, a: Term, b: Term) -> tuple[Term, Context]:
    x = context.new_variable("x", REAL, f, a, b)
    return x, context.ranging(x, a < x, x < b)


def throughout(x: Term, a: Term, b: Term, theorem: Theorem) -> Theorem:
    return rules.generalise(x, rules.discharge(conj(a < x, x < b), theorem))


def area(context: Context, f: Term, a: Term, b: Term) -> Theorem | None:
    """That the integral exists, and that it equals something without an integral."""
    return context.remember(("area", f, a, b), lambda: attempt(_area, context, f, a, b))


def _area(context: Context, f: Term, a: Term, b: Term) -> Theorem:
    if context.show(a <= b):
        return attempt(_fundamental, context, f, a, b) or _in_pieces(context, f, a, b)
    if context.show(b <= a):
        return _substituted(instance("integral-reverse", f=f, a=a, b=b), required(area(context, f, b, a)))
    upwards, downwards = context.assuming(a <= b), context.assuming(negation(a <= b))
    one, other = (split(required(area(branch, f, a, b))) for branch in (upwards, downwards))
    other[1] = chain(other[1], equal(downwards, right(other[1]), right(one[1])))
    return by_cases(a <= b, rules.conjoin(one), rules.conjoin(other))


def _substituted(rule: Theorem, *areas: Theorem) -> Theorem:
    """Apply an axiom that gives one integral by others, whose values are known."""
    exists, value = split(rules.apply(rule, [rules.conjunct(each, 0) for each in areas]))
    values = rules.rewrite(right(value), [rules.conjunct(each, 1) for each in areas])
    return rules.conjoin([exists, chain(value, values)])


def _cuts(context: Context, f: Term, a: Term, b: Term) -> list[Term]:
    x, _ = interior(context, f, a, b)
    points = [context.simple(corner) for corner in corners(f(x), x)]
    undecided(context).extend(context.simple(m - end) for m in points for end in (a, b))
    ends = context.simple(a), context.simple(b)
    return [m for m in points if m not in ends and context.show(between(a, m, b))]


def _in_pieces(context: Context, f: Term, a: Term, b: Term) -> Theorem:
    m = required(first(_cuts(context, f, a, b)))
    halves = [required(area(context, f, *ends)) for ends in ((a, m), (m, b))]
    return _substituted(instance("integral-split", f=f, a=a, b=b, m=m), *halves)


def _on_one_branch(inside: Context, body: Term, x: Term) -> Context:
    """Settle which formula a piecewise integrand follows, where that takes more than the normal form tries."""
    facts = []
    for gap in gaps(inside.simple(body)):
        if x in gap.free:
            facts.append(required(inside.show(gap >= 0, 2) or inside.show(gap <= 0, 2)))
    return inside.knowing(*facts) if facts else inside


def _fundamental(context: Context, f: Term, a: Term, b: Term) -> Theorem:
    x, inside = interior(context, f, a, b)
    inside = _on_one_branch(inside, f(x), x)
    primitive = lam(x, antiderivative(context, inside, f(x), x))
    slope = inside.meet(rules.derivative(primitive(x), x), 1)
    checked = rules.apply(congruence(slope.statement, 2, equal(inside, slope.statement.args[2], f(x))), [slope])
    tail = Tail(context, t := context.new_variable("t", REAL, f, a, b))

    def towards(near: Theorem) -> Theorem:
        return attempt(tail.image, near, primitive) or tail.finite(primitive(body_of(t, near)))

    ends = towards(instance("tends-from-above", a=a)), towards(instance("tends-from-below", a=b))
    c, d = map(value_of, ends)
    proper = disj(a < b, conj(eq(a, b), eq(c, d)))
    if not (order := context.show(a < b)):
        y = context.new_variable("y", REAL, primitive, b)
        agree = rules.instantiate(rules.rewrite(primitive(y), [rules.assume(eq(y, b))]), {y: a})
        order = linear(proper, context.need(a <= b), rules.discharge(eq(a, b), agree))
    premises = [linear(proper, order), throughout(x, a, b, checked), *ends]
    return rules.apply(instance("fundamental", f=f, g=primitive, a=a, b=b, c=c, d=d), premises)


def exists(context: Context, f: Term, a: Term, b: Term) -> Theorem | None:
    known = context.facts.get(call("integrable", f, a, b)) or attempt(_continuous, context, f, a, b)
    return known or ((found := area(context, f, a, b)) and rules.conjunct(found, 0))


def _continuous(context: Context, f: Term, a: Term, b: Term) -> Theorem:
    if not context.show(a <= b):
        if context.show(b <= a):
            backwards = rules.apply(instance("integral-reverse", f=f, a=a, b=b), [_continuous(context, f, b, a)])
            return rules.conjunct(backwards, 0)
        return by_cases(a <= b, *[_continuous(context.assuming(case), f, a, b) for case in (a <= b, negation(a <= b))])
    x = context.new_variable("x", REAL, f, a, b)
    rule = rules.continuous(f(x), x)
    everywhere = rules.apply(rule, [in_branch(context.ranging(x, a <= x, x <= b), rule.statement.args[0], 1)])
    each = rules.generalise(x, rules.discharge(between(a, x, b), everywhere))
    return rules.apply(instance("integrable", f=f, a=a, b=b), [context.need(a <= b), each])
