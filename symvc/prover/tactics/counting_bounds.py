"""The library's bounds on factorials, binomial coefficients, their sums, and products."""

from collections.abc import Callable, Iterator

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, coefficients, expand, factored, linear_in, monomial, power, summands
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.hypergeometric import shape
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, linear, nonlinear, required
from symvc.prover.normal.closed_sums import binomial_row
from symvc.prover.normal.ranges import for_each, is_fold, is_sum, under_sum, within
from symvc.prover.tactics.bounds import by_elimination, cite
from symvc.prover.tactics.scalars import above_term
from symvc.terms.build import ONE, ZERO, binom, exp, ln, summation
from symvc.terms.term import Term, add, call, mul

_Estimates = Callable[[Context, Term, Term], Iterator[Theorem | None]]
_BINOMIAL = {
    "binomial-below-power": "each factor of the binomial coefficient is at most its top",
    "binomial-above-power": "each factor of the binomial coefficient is at least the first",
    "binomial-below-row": "a binomial coefficient is at most the sum of its row",
    "binomial-below-half-row": "a binomial coefficient is at most half the sum of its row",
    "binomial-mode": "the middle binomial coefficient is at least the mean of its row",
    "binomial-above-entropy": "the entropy bound on a binomial coefficient",
    "binomial-below-exp": "the exponential bound on a binomial coefficient",
    "binomial-below-entropy": "the entropy bound on a binomial coefficient",
}
_CENTRAL = ("binomial-central-upper", "binomial-central-lower", "wallis-upper", "wallis-lower")
_STIRLING = ("factorial-above-power", "factorial-below-stirling", "stirling-lower-sharp", "stirling-upper")
_HARMONIC = ("harmonic-lower", "harmonic-upper", "harmonic-upper-later")
_HEAD = {
    "binomial-head-strict": "the exponential-form bound on the binomial sum",
    "binomial-head-entropy": "the entropy bound on the binomial sum",
    "binomial-head-power": "the polynomial bound on the binomial sum",
    "binomial-head-lower": "the sum is at least a whole shorter row",
}
_GROWTH = {
    "growth-power": "the polynomial bound on the binomial sum",
    "growth-power-plus-one": "the polynomial bound on the binomial sum",
}


def _sharp(names: tuple[str, ...], goal: Term) -> tuple[str, ...]:
    """The last two bounds have pi in them, and cost too much to try on a goal with neither pi nor a root."""
    return names if closed_subterms(goal, "pi", "sqrt", "ln") else names[:-2]


def _factorial(context: Context, atom: Term, beside: Term) -> Iterator[Theorem | None]:
    n = atom.args[0]
    others = [other.args[0] for other in closed_subterms(beside, "factorial") if other is not atom]
    yield from (cite(context, "factorial-monotone", "the factorial increases", m=m, n=n) for m in others)
    yield from (cite(context, name, "a bound of Stirling's type", n=n) for name in _sharp(_STIRLING, beside))
    for part in closed_subterms(beside, "exp", "pow"):
        base = part.args[0] if part.op == "pow" else context.simple(exp(part.args[0] / n))
        if n.op == "var" and n in part.args[-1].free and n not in base.free and base.free:
            yield cite(context, "power-below-exp", "one term of the exponential series", x=base, n=n)
    # Beside a factorial, a binomial coefficient has become a quotient of them.
    for k in others:
        if context.show(k <= n):
            yield from _of_binomial(context, n, expand(n - k), beside)


def _binomial(context: Context, atom: Term, beside: Term) -> Iterator[Theorem | None]:
    n, k = atom.args
    for m, j in (other.args for other in closed_subterms(beside, "binom") if other is not atom):
        if j is k or m is n:
            name, low = ("top", m) if j is k else ("bottom", j)
            yield cite(context, f"binomial-monotone-{name}", "binomial coefficients grow", m=low, n=n, k=k)
    yield from _of_binomial(context, n, k, beside)


def _of_binomial(context: Context, n: Term, k: Term, beside: Term) -> Iterator[Theorem | None]:
    if expand(n - 2 * k) is ZERO:
        yield from (
            cite(context, name, "the size of the central binomial coefficient", n=k)
            for name in _sharp(_CENTRAL, beside)
        )
    yield from (cite(context, name, reason, n=n, k=k) for name, reason in _BINOMIAL.items())


def _sum(context: Context, atom: Term, goal: Term) -> Iterator[Theorem | None]:
    if not is_sum(atom):
        return
    (f, a, b), i = atom.args, within(context, atom)[0]
    if f(i) is expand(1 / i):
        yield from (cite(context, name, "compare the sum with an integral", a=a, b=b) for name in _HARMONIC)
    if f(i) is expand(i**-2) and a is ONE:
        yield cite(context, "inverse-squares-below", "part of Euler's series", n=b)
    form = attempt(shape, f(i), i)
    if form and form.factorials == {i: -1}:
        x = context.simple(mul(exp(form.rate), *[base for base, _ in form.powers]))
        yield cite(context, "exp-above-taylor", "part of the exponential series", x=x, n=b + int(goal.op == "lt"))
    if (n := attempt(binomial_row, f(i), i)) is None:
        return
    if f(i) is binom(n, i):
        yield from (cite(context, name, reason, N=n, d=b) for name, reason in _GROWTH.items())
        yield from (cite(context, name, reason, n=n, k=b) for name, reason in _HEAD.items())
    if not (form := shape(f(i), i)).powers and i not in form.rational.free:
        name, cut = ("binomial-upper-tail", a) if b is n else ("binomial-lower-tail", b)
        yield cite(context, name, "Hoeffding's bound on a binomial tail", n=n, k=cut, x=context.simple(exp(form.rate)))
    yield attempt(_part_of_row, context, atom, n)
    yield attempt(_tilted, context, atom, n, polynomial_of(goal))


def _tilted(context: Context, total: Term, n: Term, polynomial: Term) -> Theorem | None:
    """Chernoff's method: weight the terms so that the one at the cut is unchanged, at the rate that the goal shows."""
    (f, a, b), (weight, rest) = total.args, required(linear_in(polynomial, total))
    cut, (i, inside) = a if b is n else b, within(context, total, polynomial)
    exponents = [degree * part.args[0] for part, degree in factored(rest / weight).factors if part.op == "exp"]
    rate = coefficients(expand(add(*exponents)), cut).get(1)
    if rate is None:
        return None
    tilt = rate * (cut - i)
    facts = [inside.need(tilt >= 0, 1), instance("exp-against-one", x=tilt), inside.need(f(i) >= 0)]
    compared = under_sum(total, i, nonlinear(f(i) <= f(i) * exp(tilt), *facts))
    context.search.note(compared, "weight the terms by factors that are at least 1")
    row = _part_of_row(context, compared.statement.args[1], n)
    return linear(total <= row.statement.args[1], compared, row)


def _part_of_row(context: Context, total: Term, n: Term) -> Theorem:
    f, a, b = total.args
    row = call("sum", f, 0, n)
    order, (i, inside) = [context.need(a >= 0), context.need(b <= n)], within(context, row, total)
    shown = rules.apply(
        instance("sum-part", f=f, a=a, b=b, p=0, q=n), [*order, for_each(row, i, inside.need(f(i) >= 0))]
    )
    return context.search.note(shown, "complete the row with terms that are not negative")


def _product(context: Context, atom: Term, _: Term) -> Iterator[Theorem | None]:
    if is_fold(atom):
        values = dict(zip("fab", atom.args, strict=True))
        yield cite(context, "product-below-exp", "each factor x is at most exp(x - 1)", **values)
        yield cite(context, "arithmetic-geometric-means", "the inequality of the means", **values)


_ESTIMATES: dict[str, _Estimates] = {"factorial": _factorial, "binom": _binomial, "sum": _sum, "product": _product}


def _inside(context: Context, atom: Term, beside: Term) -> Iterator[Theorem | None]:
    """The same bounds under a logarithm."""
    inner = atom.args[0]
    if inner.op in _ESTIMATES:
        facts = filter(None, _ESTIMATES[inner.op](context, inner, beside))
        yield from (attempt(logarithms, context, fact) for fact in facts)


def logarithms(context: Context, fact: Theorem) -> Theorem:
    low, high = fact.statement.args
    return linear(call(fact.statement.op, ln(low), ln(high)), fact, context.use("ln-order", x=low, y=high))


def _terms_of_rows(context: Context, polynomial: Term) -> Iterator[Theorem | None]:
    """C(n, k) x^k is one term of the binomial theorem's sum."""
    for term in summands(polynomial):
        powers = monomial(term)[1]
        for n, k in (atom.args for atom in powers if atom.op == "binom"):
            if k.op == "var" and k not in n.free and sum(k in atom.free for atom in powers) > 1:
                row = summation(k, 0, n, mul(*[power(*pair) for pair in powers.items()]))
                yield attempt(above_term, context, row, k)


def by_position(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Two binomial coefficients in one row or one column, before they become factorials."""
    (low, high), reason = goal.args, "binomial coefficients grow towards the middle, and with their top"
    if goal.op != "le" or not low.op == high.op == "binom":
        return None
    (m, j), (n, k) = low.args, high.args
    if j is k or m is n:
        name, smaller = ("top", m) if j is k else ("bottom", j)
        return context.search.note(context.use(f"binomial-monotone-{name}", m=smaller, n=n, k=k), reason)
    return None


def by_one_estimate(context: Context, goal: Term, depth: int) -> Theorem | None:
    """The bounds that are likely to leave nothing to count. Of a factorial's many, those that bring in nothing new."""
    facts, present = _estimates(context, goal), _functions(goal)
    if any(atom.op == "factorial" for atom in present):
        facts = [fact for fact in facts if _functions(fact.statement) <= present]
    is_last = len(closed_subterms(goal, *_ESTIMATES)) == 1 and not context.search.inductions
    return by_elimination(facts, context, goal, max(depth, 2) if is_last else 1)


def _functions(statement: Term) -> set[Term]:
    return {atom for atom in atoms(polynomial_of(statement)) if atom.op != "var" and atom.free}


def by_estimates(context: Context, goal: Term, depth: int) -> Theorem | None:
    return by_elimination(_estimates(context, goal), context, goal, depth)


def _estimates(context: Context, goal: Term) -> list[Theorem]:
    if not closed_subterms(goal, *_ESTIMATES):
        return []

    def collect() -> list[Theorem]:
        table = {**_ESTIMATES, "ln": _inside}
        parts = [atom for atom in atoms(polynomial_of(goal)) if atom.op in table and atom.free]
        found = [fact for atom in parts for fact in table[atom.op](context, atom, goal) if fact]
        found += filter(None, _terms_of_rows(context, polynomial_of(goal)))
        return list({form.statement: form for fact in found for form in context.digest(fact)}.values())

    return context.remember(("estimates", goal), collect, [])
