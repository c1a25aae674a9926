"""Sauer's bound for a fixed break point, as a polynomial with its proof."""

from math import factorial
from numbers import Integral

from flint import fmpz_poly

from symvc import limits
from symvc.derive.results import Checked, lemma
from symvc.errors import LimitError, SymvcError
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.lemmas import instance
from symvc.prover.logic import chain, closed, left, linear, right
from symvc.terms.build import binom, conjuncts, eq, summation
from symvc.terms.term import INT, Operand, add, lam, num, variables

_N, _i = variables("N i", INT)


def sauer_polynomial(k: int) -> Checked:
    """The proved result that C(N,0) + ... + C(N,k-1), which is B(N,k), equals a polynomial in N."""
    if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
        raise SymvcError(f"the break point k must be a whole number, at least 1, not {k!r}")
    if (k := int(k)) > limits.PROVED_BREAK_POINT:
        raise LimitError(f"the polynomial is proved for break points up to {limits.PROVED_BREAK_POINT}, not {k}")
    proof = [
        r"Each term is a polynomial in $N$, since $\binom{N}{0} = 1$ and "
        r"$\binom{N}{i} = \frac{N-i+1}{i} \binom{N}{i-1}$ for $i \ge 1$. It remains to add them up.",
        _added_up(k),
    ]
    claim = rf"\sum_{{i=0}}^{{{k - 1}}} \binom{{N}}{{i}} = {_written(k)}"
    return lemma(f"sauer-polynomial-{k}", claim, [r"N \in \mathbb{N}"], proof, title=f"The bound for break point {k}")


def _written(k: int) -> str:
    denominator = factorial(k - 1)
    numerator, falling = fmpz_poly(), fmpz_poly([1])
    for i in range(k):
        numerator += falling * (denominator // factorial(i))
        falling *= fmpz_poly([-i, 1])
    text = ""
    for degree, coefficient in reversed(list(enumerate(numerator.coeffs()))):
        if coefficient:
            size = "" if degree and abs(coefficient) == 1 else abs(coefficient)
            text += f"{'-' if coefficient < 0 else '+'}{size}{'N' * (degree > 0)}{f'^{{{degree}}}' * (degree > 1)}"
    return rf"\frac{{{text[1:]}}}{{{denominator}}}" if denominator > 1 else text[1:]


def _multiplied_out(equation: Theorem, *known: Theorem) -> Theorem:
    filled = chain(equation, rules.rewrite(right(equation), known))
    rule = rules.field(right(filled))
    return chain(filled, rules.apply(rule, [rules.ball(part, 64) for part in conjuncts(rule.statement.args[0])]))


def _added_up(k: int) -> Theorem:
    counts = rules.assume(_N >= 0)
    terms = [rules.apply(instance("binomial-zero", n=_N), [counts])]
    for j in range(1, k):
        rule = rules.apply(instance("binomial-lower-bottom", n=_N, k=j), [counts, rules.ball(num(j) >= 1, 64)])
        terms.append(_multiplied_out(rule, chain(linear(eq(binom(_N, num(j) - 1), binom(_N, j - 1))), terms[-1])))
    row: dict[str, Operand] = {"f": lam(_i, binom(_N, _i)), "a": 0}
    peeled = [instance("sum-empty", b=-1, **row), *[instance("sum-last", b=j, **row) for j in range(k)]]
    written_out = linear(eq(summation(_i, 0, k - 1, binom(_N, _i)), add(*map(left, terms))), *peeled)
    return closed(_multiplied_out(written_out, *terms))
