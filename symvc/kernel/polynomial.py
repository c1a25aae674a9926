"""Terms as rational functions of their atoms, by FLINT."""

from fractions import Fraction
from math import comb
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from symvc import limits
from symvc.errors import LimitError
from symvc.terms.term import Term, add, literal_power, mul, num, ordered, subterms

Polynomial = Any  # an fmpq_mpoly


def is_arithmetic(term: Term) -> bool:
    if term.op == "pow":
        degree = literal_power(term)
        return degree is not None and abs(degree) <= limits.POLYNOMIAL_DEGREE
    return term.op in ("add", "mul", "num")


def atoms(term: Term) -> list[Term]:
    """The largest subterms that are not sums, products, integer powers or numbers."""
    return [part for part in subterms(term, is_arithmetic) if not is_arithmetic(part)]


def denominators(term: Term) -> list[Term]:
    powers = (part for part in subterms(term, is_arithmetic) if part.op == "pow" and is_arithmetic(part))
    return list(dict.fromkeys(power.args[0] for power in powers if power.args[1].data < 0))


def to_number(value: fmpq) -> Term:
    return num(int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q)))


class Ring:
    """The polynomials in the atoms of some terms."""

    def __init__(self, *terms: Term) -> None:
        self.atoms = ordered({atom for term in terms for atom in atoms(term)})
        self.context: Any = fmpq_mpoly_ctx.get(("x", len(self.atoms)), "deglex")
        self.one = self.context.constant(1)
        self._fractions = {atom: (x, self.one) for atom, x in zip(self.atoms, self.context.gens(), strict=True)}

    def fraction(self, term: Term) -> tuple[Polynomial, Polynomial]:
        """Numerator and monic denominator, in lowest terms. Raises ZeroDivisionError on a denominator that is 0."""
        if term not in self._fractions:
            top, bottom = self._combine(term)
            if not bottom.is_one():
                common = top.gcd(bottom) * bottom.leading_coefficient()
                top, bottom = top / common, bottom / common
            self._fractions[term] = top, bottom
        return self._fractions[term]

    def _combine(self, term: Term) -> tuple[Polynomial, Polynomial]:
        if term.op == "num":
            return self.context.constant(fmpq(term.data.numerator, term.data.denominator)), self.one
        if term.op == "pow":
            top, bottom = self.fraction(term.args[0])
            degree = term.args[1].data
            for part in (top, bottom):
                _check_size(comb(len(part) + abs(degree), abs(degree)) // (abs(degree) + 1), part, abs(degree))
            if degree < 0 and top.is_zero():
                raise ZeroDivisionError
            return (top**degree, bottom**degree) if degree >= 0 else (bottom**-degree, top**-degree)
        top, bottom = self.one * int(term.op == "mul"), self.one
        for upper, lower in map(self.fraction, term.args):
            if term.op == "add" and lower == bottom:
                top = top + upper
                continue
            _check_size((len(top) + len(bottom)) * (len(upper) + len(lower)) // 16, top, 0)
            if term.op == "mul":
                top, bottom = top * upper, bottom * lower
            else:
                common = bottom.gcd(lower)
                top, bottom = top * (lower / common) + upper * (bottom / common), bottom * (lower / common)
        return top, bottom

    def term(self, polynomial: Polynomial) -> Term:
        monomials = []
        for degrees, coefficient in polynomial.terms():
            factors = [a if d == 1 else a ** int(d) for a, d in zip(self.atoms, degrees, strict=True) if d]
            monomials.append(mul(*factors) if coefficient == 1 else mul(to_number(coefficient), *factors))
        return add(*monomials)

    def quotient(self, top: Polynomial, bottom: Polynomial) -> Term:
        return self.term(top) if bottom.is_one() else mul(self.term(top), self.term(bottom) ** -1)


def _check_size(terms: int, base: Polynomial, degree: int) -> None:
    bits = degree * max((c.height_bits() for c in base.coeffs()), default=0) if degree > 1 else 0
    if terms > limits.POLYNOMIAL_TERMS or bits > limits.NUMBER_BITS:
        raise LimitError(f"a polynomial is too large to expand (the limit is {limits.POLYNOMIAL_TERMS} terms)")
