"""Bounds on factorials and binomial coefficients."""

from collections.abc import Callable, Sequence

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import assume_all, linear, nonlinear, put
from symvc.prover.search import auto
from symvc.terms.build import between, binom, conj, disj, eq, exp, factorial, implies, ln, sqrt, summation
from symvc.terms.term import INT, Term, lam, num, var, variables

a, b, i, k, m, n = variables("a b i k m n", INT)
x = var("x")


def _found(name: str, condition: Term, claim: Term, facts: Callable[[], Sequence[Theorem]] = tuple) -> None:
    """A lemma that the prover finds, given the lemmas before it."""
    proves(name)(lambda: auto(implies(condition, claim), *facts()))


def entropy() -> Term:
    """The exponential of n times the entropy of k / n."""
    return (n / k) ** k * (n / (n - k)) ** (n - k)


_harmonic = summation(i, a, b, 1 / i)
_found("harmonic-lower", conj(a >= 1, a <= b), ln(b + 1) - ln(a) < _harmonic)
_found("harmonic-upper", conj(a >= 1, a <= b), _harmonic <= 1 / a + ln(b) - ln(a))
_found("harmonic-upper-later", conj(a >= 2, a <= b), _harmonic < ln(b) - ln(a - 1))
_found("factorial-monotone", conj(m >= 0, m <= n), factorial(m) <= factorial(n))
_found("factorial-above-power", n >= 1, exp(1) * (n / exp(1)) ** n <= factorial(n))
_found("binomial-below-power", conj(n >= 0, k >= 0), binom(n, k) * factorial(k) <= n**k)
_found("binomial-monotone-top", conj(m >= 0, m <= n), binom(m, k) <= binom(n, k))
_found("binomial-central-upper", n >= 0, binom(2 * n, n) <= num(4) ** n / sqrt(3 * n + 1))
_found("binomial-central-lower", n >= 1, num(4) ** n / (2 * sqrt(n)) <= binom(2 * n, n))


@proves("binomial-monotone-bottom")
def binomial_monotone_bottom() -> Theorem:
    rising = auto(implies(conj(m >= 0, m <= k, 2 * k <= n + 1), binom(n, m) <= binom(n, k)))
    claim = implies(conj(n >= 0, disj(conj(m <= k, m + k <= n), conj(m >= k, m + k >= n))), binom(n, m) <= binom(n, k))
    facts = [put(rising, m=low, k=high) for low in (m, n - m) for high in (k, n - k)]
    facts += [instance("binomial-symmetric", k=j) for j in (m, k)]
    return linear(claim, *facts, instance("binomial-outside", k=m), instance("binomial-nonnegative"))


@proves("binomial-above-power")
def binomial_above_power() -> Theorem:
    bernoulli = auto(implies(conj(k >= 1, n >= k), ((n + 1) / k) ** k * (n + 1 - k) <= (n / k) ** k * (n + 1)))

    def facts(j: Term) -> list[Theorem]:
        if j is k:
            return [auto(implies(k >= 1, (k / k) ** k <= binom(k, k)))]
        step = implies(conj(k >= 1, j >= k, claim(j)), claim(j + 1))
        u, v, w, z = variables("u v w z")
        schema = implies(
            conj(k >= 1, j >= k, u * (j + 1 - k) <= v * (j + 1), eq(w, (j + 1 - k) / (j + 1) * z), v <= w), u <= z
        )
        values = {"u": claim(j + 1).args[0], "v": claim(j).args[0], "w": binom(j, k), "z": binom(j + 1, k)}
        return [
            linear(step, put(nonlinear(schema), **values), put(bernoulli, n=j), instance("binomial-raise-top", n=j))
        ]

    def claim(j: Term) -> Term:
        return (j / k) ** k <= binom(j, k)

    shown = inductively(lambda j: implies(k >= 1, claim(j)), k, n, facts, True)
    return linear(implies(conj(k >= 1, k <= n), claim(n)), shown)


@proves("binomial-row-part")
def binomial_row_part() -> Theorem:
    return auto(implies(conj(n >= 0, k >= 0, x > 0), summation(i, 0, k, binom(n, i) * x**i) <= (1 + x) ** n))


@proves("binomial-head")
def binomial_head() -> Theorem:
    """Chernoff's method for the first terms of a row."""
    conditions, head = conj(n >= 0, k >= 0, x > 0, x <= 1), summation(i, 0, k, binom(n, i))
    weighted = auto(implies(conditions, x**k * head <= instance("binomial-row-part").statement.args[1].args[0]))
    return linear(implies(conditions, x**k * head <= (1 + x) ** n), weighted, instance("binomial-row-part"))


@proves("binomial-head-entropy")
def binomial_head_entropy() -> Theorem:
    claim = implies(conj(k >= 1, 2 * k <= n), summation(i, 0, k, binom(n, i)) <= entropy())
    return auto(claim, instance("binomial-head", x=k / (n - k)))


@proves("binomial-below-weighted-row")
def binomial_below_weighted_row() -> Theorem:
    conditions = conj(n >= 0, k >= 0, x > 0)
    term = auto(implies(conditions, binom(n, k) * x**k <= summation(i, 0, k, binom(n, i) * x**i)))
    return linear(implies(conditions, binom(n, k) * x**k <= (1 + x) ** n), term, instance("binomial-row-part"))


_found(
    "binomial-below-row",
    conj(n >= 0, k >= 0),
    binom(n, k) <= num(2) ** n,
    lambda: [instance("binomial-below-weighted-row", x=1)],
)
_found(
    "binomial-below-entropy",
    conj(k >= 1, k < n),
    binom(n, k) <= entropy(),
    lambda: [instance("binomial-below-weighted-row", x=k / (n - k))],
)


@proves("binomial-below-exp")
def binomial_below_exp() -> Theorem:
    conditions, bound = conj(n >= 1, k >= 1), (exp(1) * n / k) ** k
    weaker = auto(implies(conditions, conj(n**k <= bound * factorial(k), factorial(k) > 0)))
    return nonlinear(implies(conditions, binom(n, k) <= bound), weaker, instance("binomial-below-power"))


@proves("binomial-below-half-row")
def binomial_below_half_row() -> Theorem:
    """Pascal's rule makes it two terms of the row above."""
    row, conditions = summation(i, 0, n - 1, binom(n - 1, i)), conj(n >= 1, k >= 0)
    pair = instance("sum-part", f=row.args[0], a=k - 1, b=k, p=-1, q=n)
    signs = rules.generalise(
        i,
        linear(
            implies(between(-1, i, n), binom(n - 1, i) >= 0),
            instance("binomial-nonnegative", n=n - 1, k=i),
            rules.assume(n >= 1),
        ),
    )
    low, high = pair.statement.args[1].args
    values = auto(implies(conditions, conj(eq(low, binom(n, k)), eq(high, num(2) ** (n - 1)))))
    facts = [pair, signs, values, instance("binomial-outside"), instance("power-positive", x=2, y=n - 1)]
    return rules.discharge(conditions, linear(binom(n, k) <= num(2) ** (n - 1), *facts, *assume_all(conditions)))


@proves("binomial-mode")
def binomial_mode() -> Theorem:
    conditions = conj(n >= 0, n <= 2 * k + 1, 2 * k <= n + 1)
    inside = implies(between(0, i, n), binom(n, i) <= binom(n, k))
    each = linear(inside, instance("binomial-monotone-bottom", m=i), *assume_all(conditions))
    compared = instance("sum-le", f=lam(i, binom(n, i)), g=lam(i, binom(n, k)), a=0, b=n)
    low, high = compared.statement.args[1].args
    bound = (n + 1) * binom(n, k)
    values = auto(implies(conditions, conj(eq(low, num(2) ** n), eq(high, bound))))
    facts = [compared, rules.generalise(i, each), values, *assume_all(conditions)]
    return rules.discharge(conditions, linear(num(2) ** n <= bound, *facts))


_found("binomial-head-power", conj(n >= 0, k >= 0), summation(i, 0, k, binom(n, i)) <= (n + 1) ** k)


@proves("binomial-head-lower")
def binomial_head_lower() -> Theorem:
    conditions, head, row = between(0, k, n), summation(i, 0, k, binom(n, i)), summation(i, 0, k, binom(k, i))
    facts = auto(implies(conditions, conj(row <= head, eq(row, num(2) ** k))))
    return linear(implies(conditions, num(2) ** k <= head), facts)


@proves("binomial-head-strict")
def binomial_head_strict() -> Theorem:
    conditions, head = between(1, k, n), summation(i, 0, k, binom(n, i))
    middle, bound = (n / k) ** k * (1 + k / n) ** n, (exp(1) * n / k) ** k
    weak = auto(implies(conditions, head <= middle), instance("binomial-head", x=k / n))
    return linear(implies(conditions, head < bound), weak, auto(implies(conditions, middle < bound)))
