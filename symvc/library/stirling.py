"""Bounds that hold for each n because a monotone sequence has a known limit: Stirling's, Wallis's and Taylor's."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.counting_bounds import entropy
from symvc.library.registry import proves
from symvc.library.scripting import inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear, nonlinear, put
from symvc.prover.search import auto
from symvc.terms.build import (
    ONE,
    PI,
    binom,
    conj,
    disj,
    eq,
    exp,
    factorial,
    floor,
    forall,
    implies,
    ln,
    negation,
    sqrt,
    summation,
)
from symvc.terms.convergence import tends
from symvc.terms.term import FUNCTION, INT, Term, num, var, variables

a, c, d, s, t, x = variables("a c d s t x")
k, m, n = variables("k m n", INT)
f = var("f", FUNCTION)
_LIMIT = sqrt(2 * PI)


def _passes_to_limit(sign: int) -> Theorem:
    """A bound that holds at all large integers holds of the limit."""

    def bounded(value: Term) -> Term:
        return value <= c if sign > 0 else value >= c

    limit, each = rules.assume(tends(t, f(t), a)), rules.assume(forall(m, implies(m >= n, bounded(f(m)))))
    near = rules.specialise(rules.apply(instance("tends"), [limit]), sign * (a - c))
    eventually = near.statement.args[1]
    close, failing = eventually.args[0], rules.assume(negation(bounded(a)))
    onwards = forall(t, implies(t >= s, close(t)))
    late = [floor(s) + 1, n]
    facts = [rules.specialise(fact, at) for at in late for fact in (each, rules.assume(onwards))]
    never = rules.discharge(onwards, linear(bounded(a), failing, instance("floor", x=s), *facts))
    nowhere = rules.generalise(s, linear(negation(onwards), never, failing))
    shown = linear(bounded(a), rules.discharge(failing.statement, nowhere), near, instance("eventually", P=close))
    return rules.discharge(conj(limit.statement, each.statement), shown)


@proves("limit-of-bounded-above")
def limit_of_bounded_above() -> Theorem:
    return _passes_to_limit(1)


@proves("limit-of-bounded-below")
def limit_of_bounded_below() -> Theorem:
    return _passes_to_limit(-1)


def _at_limit(side: str, limit: Theorem, bound: Term, each: Theorem) -> Theorem:
    function, value = limit.statement.args
    rule = instance(f"limit-of-bounded-{side}", f=function, a=value, c=bound, n=each.statement.args[0].args[0])
    return rules.apply(rule, [limit, rules.generalise(m, each)])


@proves("inverse-squares-below")
def inverse_squares_below() -> Theorem:
    limit, head = instance("series-basel"), summation(k, 1, n + 1, k**-2)
    longer = auto(implies(conj(n >= 0, m >= n + 1), head <= summation(k, 1, m, k**-2)))
    facts = [longer, instance("floor", x=m), rules.assume(n >= 0)]
    each = linear(implies(m >= n + 1, head <= limit.statement.args[0](m)), *facts)
    shorter = auto(implies(n >= 0, summation(k, 1, n, k**-2) < head))
    claim = shorter.statement.args[1].args[0] < PI**2 / 6
    return rules.discharge(n >= 0, linear(claim, shorter, facts[-1], _at_limit("below", limit, head, each)))


@proves("exp-above-taylor")
def exp_above_taylor() -> Theorem:
    limit, head = instance("series-exp"), summation(k, 0, n, x**k / factorial(k))
    conditions = conj(x >= 0, n >= 0)
    longer = auto(implies(m >= n, head <= summation(k, 0, m, x**k / factorial(k))), *map(rules.assume, conditions.args))
    each = linear(implies(m >= n, head <= limit.statement.args[0](m)), longer, instance("floor", x=m))
    return rules.discharge(conditions, _at_limit("below", limit, head, each))


@proves("power-below-exp")
def power_below_exp() -> Theorem:
    conditions, head = conj(x >= 0, n >= 0), summation(k, 0, n, x**k / factorial(k))
    last = auto(implies(conditions, summation(k, 0, n - 1, x**k / factorial(k)) >= 0))
    facts = [last, instance("sum-last", f=head.args[0], a=0, b=n), instance("exp-above-taylor")]
    return linear(implies(conditions, x**n / factorial(n) <= exp(x)), *facts)


def _excess(count: Term) -> Term:
    """The logarithm of the ratio in Stirling's formula, which falls to that of its limit."""
    return ln(factorial(count)) - (count * ln(count) - count + ln(count) / 2)


def _step_logarithms() -> list[Theorem]:
    split, share = ln(n + 1) + ln(factorial(n)), 1 / (2 * n + 1)
    product = auto(implies(n >= 1, eq(ln((n + 1) * factorial(n)), split)))
    return [
        linear(implies(n >= 1, eq(ln(factorial(n + 1)), split)), product, instance("factorial-step")),
        auto(implies(n >= 1, eq(ln(1 + share) - ln(1 - share), ln(n + 1) - ln(n)))),
    ]


@proves("stirling-step")
def stirling_step() -> Theorem:
    """With x = 1 / (2n + 1), the step is artanh(x) / x - 1."""
    inside, artanh = conj(x > 0, x < 1), (ln(1 + x) - ln(1 - x)) / 2
    bounds = [auto(implies(inside, artanh >= x)), auto(implies(inside, artanh <= x + x**3 / (3 * (1 - x**2))))]
    gap, share = _excess(n) - _excess(n + 1), 1 / (2 * n + 1)
    claim = implies(n >= 1, conj(gap >= 0, gap <= 1 / (12 * n) - 1 / (12 * (n + 1))))
    return nonlinear(claim, *_step_logarithms(), *[put(bound, x=share) for bound in bounds])


@proves("stirling-monotone")
def stirling_monotone() -> Theorem:
    def claim(j: Term) -> Term:
        return implies(n >= 1, conj(_excess(j) <= _excess(n), _excess(n) - 1 / (12 * n) <= _excess(j) - 1 / (12 * j)))

    return inductively(claim, n, m, lambda j: [instance("stirling-step", n=j)], True)


@proves("stirling-logarithm")
def stirling_logarithm() -> Theorem:
    limit, start = instance("stirling"), rules.assume(n >= 1)
    ratio, lowest = limit.statement.args[0](m), _excess(n) - 1 / (12 * n)
    facts = [
        start,
        instance("stirling-monotone"),
        auto(implies(m >= 1, conj(eq(ratio, exp(_excess(m))), 1 / (12 * m) > 0))),
    ]
    facts += [instance("exp-order", x=_excess(m), y=_excess(n)), instance("exp-order", x=lowest, y=_excess(m))]
    ends = [
        _at_limit("above", limit, exp(_excess(n)), linear(implies(m >= n, ratio <= exp(_excess(n))), *facts)),
        _at_limit("below", limit, exp(lowest), linear(implies(m >= n, ratio >= exp(lowest)), *facts)),
        rules.apply(instance("exp-ln", x=_LIMIT), [rules.ball(_LIMIT > 0, 64)]),
        instance("exp-order", x=ln(_LIMIT), y=_excess(n)),
        instance("exp-order", x=lowest, y=ln(_LIMIT)),
    ]
    return rules.discharge(n >= 1, linear(conj(ln(_LIMIT) <= _excess(n), lowest <= ln(_LIMIT)), *ends))


def _by_logarithms(name: str, low: Term, high: Term, gap: Term, *facts: tuple[str, dict[str, Term]]) -> None:
    """low <= high for n >= 1, where the logarithms differ by `gap`, whose sign follows from `facts`."""

    def script() -> Theorem:
        logs = auto(implies(n >= 1, conj(low > 0, high > 0, eq(ln(high) - ln(low), gap))))
        known = [instance(fact, **values) for fact, values in facts]
        return linear(implies(n >= 1, low <= high), logs, instance("ln-order", x=low, y=high), *known)

    proves(name)(script)


_leading = sqrt(n) * (n / exp(1)) ** n
_error = _excess(n) - ln(_LIMIT)
_by_logarithms("stirling-lower", _LIMIT * _leading, factorial(n), _error, ("stirling-logarithm", {}))
_by_logarithms(
    "stirling-upper",
    factorial(n),
    _LIMIT * _leading * exp(1 / (12 * n)),
    1 / (12 * n) - _error,
    ("stirling-logarithm", {}),
)
_by_logarithms(
    "factorial-below-stirling",
    factorial(n),
    exp(1) * _leading,
    _excess(num(1)) - _excess(n),
    ("stirling-monotone", {"n": num(1), "m": n}),
)


def _central(name: str, is_upper: bool) -> None:
    def script() -> Theorem:
        quotient = factorial(2 * n) / (factorial(n) * factorial(n))
        bound = num(4) ** n / sqrt(PI * n) * (1 if is_upper else exp(-1 / (6 * n)))
        low, high = (quotient, bound) if is_upper else (bound, quotient)
        gap = 2 * _excess(n) - _excess(2 * n) - ln(_LIMIT)
        gap = gap if is_upper else 2 * (1 / (12 * n)) - gap
        logs = auto(
            implies(n >= 1, conj(low > 0, high > 0, eq(ln(high) - ln(low), gap), eq(binom(2 * n, n), quotient)))
        )
        facts = [instance("stirling-logarithm", n=j) for j in (n, 2 * n)] + [instance("stirling-monotone", m=2 * n)]
        claim = binom(2 * n, n) <= bound if is_upper else bound <= binom(2 * n, n)
        return linear(implies(n >= 1, claim), logs, instance("ln-order", x=low, y=high), *facts)

    proves(name)(script)


_central("wallis-upper", True)
_central("wallis-lower", False)


@proves("stirling-lower-sharp")
def stirling_lower_sharp() -> Theorem:
    """Robbins's bound. The excess less 1 / (12 n + 1) falls too, and that term becomes as small as we like."""

    def spare(j: Term) -> Term:
        return _excess(j) - 1 / (12 * j + 1)

    series = auto(implies(conj(x > 0, x < 1), (ln(1 + x) - ln(1 - x)) / 2 >= x + x**3 / 3))
    step = nonlinear(implies(n >= 1, spare(n + 1) <= spare(n)), *_step_logarithms(), put(series, x=1 / (2 * n + 1)))
    falls = inductively(lambda j: implies(n >= 1, spare(j) <= spare(n)), n, m, lambda j: [put(step, n=j)], True)
    gap = spare(n) - ln(_LIMIT)
    far = floor(-1 / gap) + n
    beyond = conj(c < 0, n >= 1, -1 / c < s + 1, disj(s <= -1, s >= 0))
    small = nonlinear(implies(beyond, conj(s >= 0, 1 / (12 * (s + n) + 1) < -c)))
    facts = [put(falls, m=far), instance("stirling-logarithm", n=far), instance("floor", x=-1 / gap)]
    facts.append(put(small, c=gap, s=far.args[0]))
    low = _LIMIT * _leading * exp(1 / (12 * n + 1))
    logs = auto(implies(n >= 1, conj(low > 0, factorial(n) > 0, eq(ln(factorial(n)) - ln(low), gap))))
    return linear(implies(n >= 1, low <= factorial(n)), logs, instance("ln-order", x=low, y=factorial(n)), *facts)


@proves("binomial-above-entropy")
def binomial_above_entropy() -> Theorem:
    conditions, quotient = conj(k >= 1, k < n), factorial(n) / (factorial(k) * factorial(n - k))
    low = entropy() / (n + 1)
    rest = ln(n + 1) + (ln(n) - ln(k) - ln(n - k)) / 2
    gap = _excess(n) - _excess(k) - _excess(n - k) + rest
    logs = conj(low > 0, quotient > 0, eq(ln(quotient) - ln(low), gap), eq(binom(n, k), quotient))
    facts = [instance("stirling-monotone", n=1, m=j) for j in (k, n - k)]
    facts += [instance("stirling-logarithm"), auto(eq(_excess(ONE), 1)), rules.ball(ln(_LIMIT) + ln(16) / 2 >= 2, 64)]
    sizes = 16 * k * (n - k), (n + 1) ** 2 * n
    products = conj(sizes[0] > 0, sizes[0] <= sizes[1], eq(ln(sizes[1]) - ln(sizes[0]), 2 * rest - ln(16)))
    facts += [auto(implies(conditions, conj(logs, products))), instance("ln-order", x=sizes[0], y=sizes[1])]
    return linear(implies(conditions, low <= binom(n, k)), instance("ln-order", x=low, y=quotient), *facts)
