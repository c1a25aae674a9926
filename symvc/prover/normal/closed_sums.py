"""Closed forms of finite sums: the binomial theorem with its moments, telescoping, and logarithms of factorials."""

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import coefficients, constant_gap, expand, factored, fraction
from symvc.prover.context import Context
from symvc.prover.hypergeometric import gosper, offset, ratio, shape, slope_of
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, chain, first, left, required
from symvc.prover.normal.driver import equal, with_argument
from symvc.prover.normal.ranges import by_template, for_each, under_sum, within
from symvc.terms.build import ONE, ZERO, exp, factorial, ln
from symvc.terms.term import Term, lam, mul, replace

_HIGHEST_MOMENT, _LONGEST_END = 6, 6


def closed_form(context: Context, total: Term) -> Theorem | None:
    """For a sum whose terms are in normal form."""
    i, _ = within(context, total)
    f, a, b = total.args
    if f(i) is ln(i):
        return attempt(context.use, "sum-logarithms", a=a, b=b)
    if i not in f(i).free or attempt(shape, f(i), i) is None:
        return None
    return first(attempt(method, context, total, i) for method in (_absorbed, _binomial, _telescoped))


def _absorbed(context: Context, total: Term, i: Term) -> Theorem | None:
    """C(n, i) / (i + 1) is C(n + 1, i + 1) / (n + 1), and i / i! is 1 / (i - 1)!."""
    body, inside = total.args[0](i), within(context, total)[1]
    if shape(body, i).factorials == {i: -1} and dict(factored(body).factors).get(i, 0) > 0:
        lowered = inside.use("factorial-step", n=i - 1)
        return under_sum(
            total, i, rules.rewrite(body, [chain(with_argument(inside, factorial(i), i - 1 + 1), lowered)])
        )
    for atom in atoms(body):
        if atom.op == "binom" and atom.args[1] is i and i not in atom.args[0].free:
            if (expand(i + 1), -1) in factored(body).factors:
                raised = inside.use("binomial-raise-both", n=atom.args[0], k=i)
                return under_sum(total, i, rules.rewrite(body, [raised]))
    return None


def binomial_row(body: Term, i: Term) -> Term | None:
    """The n for which the factorials in `body` are those of C(n, i)."""
    factorials = shape(body, i).factorials
    others = [argument for argument in factorials if argument is not i]
    return offset(others[0], i, -1) if len(others) == 1 and list(factorials.values()) == [-1, -1] else None


def _binomial(context: Context, total: Term, i: Term) -> Theorem | None:
    """Take off the highest moment of a row of Pascal's triangle."""
    f, a, b = total.args
    n, form = required(binomial_row(f(i), i)), shape(f(i), i)
    whole = _is_near(b, n) or context.show(b >= n)
    if i in fraction(form.rational)[1].free or not (whole and _is_near(a, ZERO)):
        return None
    leading = coefficients(fraction(form.rational)[0], i)
    if (degree := max(leading)) > _HIGHEST_MOMENT:
        return None
    rising, falling = [exp(form.rate)], [ONE]
    scale = [leading[degree] / fraction(form.rational)[1], factorial(degree)]
    scale += [] if any(atom.op == "binom" and i in atom.free for atom in atoms(f(i))) else [1 / factorial(n)]
    for base, exponent in form.powers:
        slope = slope_of(exponent, i)
        (rising if slope > 0 else falling).append(base if abs(slope) == 1 else base ** abs(slope))
        scale.append(base ** expand(replace(exponent, {i: ZERO if slope > 0 else n})))
    x, y = context.simple(mul(*rising)), context.simple(mul(*falling))
    row = {"x": x, "y": y, "n": n}
    known = context.use("binomial-moment", k=degree, **row) if degree else context.use("binomial-theorem", **row)
    multiple = mul(*scale)
    inside = within(context, left(known), total)[1]
    rest = inside.simple(f(i) - multiple * left(known).args[0](i))
    if rest is not ZERO and max(coefficients(fraction(shape(rest, i).rational)[0], i)) >= degree:
        raise Stuck
    return context.search.note(by_template(context, total, known, multiple), "the binomial theorem")


def _is_near(a: Term, b: Term) -> bool:
    gap = constant_gap(a, b)
    return gap is not None and abs(gap) <= _LONGEST_END


def _telescoped(context: Context, total: Term, i: Term) -> Theorem | None:
    f, a, b = total.args
    rational, inside = shape(f(i), i).rational, within(context, total)[1]
    pure = expand(f(i) / rational)
    context.search.spend(150)
    found = gosper(step_of(inside, pure, i), (rational,), i)
    if found is None:
        return None
    shown = telescope(context, total, lam(i, found[1] * pure))
    return context.search.note(shown, "the sum telescopes")


def step_of(context: Context, term: Term, i: Term) -> Term:
    """term(i + 1) / term(i), with its constants in normal form."""
    step = ratio(term, i)
    return expand(replace(step, {atom: context.simple(atom) for atom in atoms(step)}))


def telescope(context: Context, total: Term, primitive: Term) -> Theorem:
    """The value of a sum whose terms are the differences of `primitive`."""
    f, a, b = total.args
    i, inside = within(context, total, primitive)
    order = context.need(a <= b + 1)
    each = for_each(total, i, equal(inside, f(i), primitive(i + 1) + mul(-1, primitive(i))))
    return rules.apply(instance("sum-telescope", f=f, g=primitive, a=a, b=b), [order, each])
