"""Taking polynomials apart. These functions propose; they prove nothing."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from symvc.kernel.polynomial import Ring, atoms, is_arithmetic, to_number
from symvc.terms.build import ONE, ZERO, exp, ln, sqrt
from symvc.terms.term import BOOL, Term, add, literal_power, mul, num, subterms

_LARGEST_TO_FACTOR = 400  # terms


class Factored(NamedTuple):
    constant: Fraction
    factors: tuple[tuple[Term, int], ...]  # irreducible polynomials with their powers, negative below the line

    @property
    def term(self) -> Term:
        return mul(num(self.constant), *[power(factor, degree) for factor, degree in self.factors])


def power(base: Term, degree: int) -> Term:
    return base if degree == 1 else base**degree


@lru_cache(maxsize=1 << 14)
def fraction(term: Term) -> tuple[Term, Term]:
    """Numerator and denominator, multiplied out."""
    ring = Ring(term)
    top, bottom = ring.fraction(term)
    return ring.term(top), ring.term(bottom)


@lru_cache(maxsize=1 << 14)
def expand(term: Term) -> Term:
    """What the kernel's `field` makes of `term`."""
    ring = Ring(term)
    return ring.quotient(*ring.fraction(term))


@lru_cache(maxsize=1 << 14)
def factored(term: Term) -> Factored:
    ring = Ring(term)
    constant, factors = Fraction(1), []
    for polynomial, side in zip(ring.fraction(term), (1, -1), strict=True):
        if polynomial.is_zero():
            return Factored(Fraction(0), ())
        small = len(polynomial) <= _LARGEST_TO_FACTOR and polynomial.total_degree() <= 100
        content, parts = polynomial.factor() if small else polynomial.factor_squarefree()
        constant *= Fraction(to_number(content).data) ** side
        factors += [(ring.term(part), side * int(degree)) for part, degree in parts]
    return Factored(constant, tuple(sorted(factors, key=lambda pair: pair[0].key)))


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "add" else () if term is ZERO else (term,)


def monomial(term: Term) -> tuple[Fraction, dict[Term, int]]:
    """The coefficient of a product, and the power of each other factor."""
    coefficient, powers = Fraction(1), {}
    for factor in term.args if term.op == "mul" else (term,):
        if factor.op == "num":
            coefficient *= factor.data
        elif factor.op == "pow" and is_arithmetic(factor):
            powers[factor.args[0]] = factor.args[1].data
        else:
            powers[factor] = 1
    return coefficient, powers


def coefficients(polynomial: Term, atom: Term) -> dict[int, Term]:
    """The coefficient of each power of `atom` that occurs in a multiplied-out polynomial."""
    groups: dict[int, list[Term]] = {}
    for summand in summands(polynomial):
        coefficient, powers = monomial(summand)
        degree = powers.pop(atom, 0)
        factors = [power(*pair) for pair in powers.items()]
        groups.setdefault(degree, []).append(mul(*factors) if coefficient == 1 else mul(coefficient, *factors))
    return {degree: add(*group) for degree, group in sorted(groups.items())}


def linear_in(polynomial: Term, atom: Term) -> tuple[Term, Term] | None:
    """(a, b) with polynomial = a * atom + b. Other atoms may still have `atom` inside them."""
    parts = coefficients(polynomial, atom)
    return (parts[1], parts.get(0, ZERO)) if 1 in parts and set(parts) <= {0, 1} else None


def constant_gap(upper: Term, lower: Term) -> int | None:
    """upper - lower, if that is an integer constant."""
    gap = expand(upper - lower)
    return gap.data if gap.op == "num" and isinstance(gap.data, int) else None


def _is_structure(term: Term) -> bool:
    logical = term.op in ("and", "or", "not", "implies", "le", "lt", "ite")
    return logical or is_arithmetic(term) or (term.op == "eq" and isinstance(term.args[0].sort, str))


@lru_cache(maxsize=1 << 14)
def unknowns(statement: Term) -> tuple[Term, ...]:
    """The atoms of a statement or a term, as z3 sees them."""
    return tuple(part for part in subterms(statement, _is_structure) if not _is_structure(part))


@lru_cache(maxsize=1 << 14)
def is_linear(statement: Term) -> bool:
    parts = [part for part in subterms(statement, _is_structure) if is_arithmetic(part)]
    return not any(p.op == "pow" or (p.op == "mul" and sum(a.op != "num" for a in p.args) > 1) for p in parts)


def closed_subterms(term: Term, *ops: str) -> list[Term]:
    """The subterms with these operators that do not depend on a bound variable, inner ones first."""
    return sorted((part for part in subterms(term) if part.op in ops and not part.loose), key=lambda part: part.key)


@lru_cache(maxsize=1 << 12)
def roots(term: Term, x: Term) -> tuple[Term, ...]:
    """Some candidates for the values of `x` at which `term` is 0."""
    if term.sort == BOOL or x not in term.free or term.size > 400:
        return ()
    found = _isolate(term, ZERO, x)
    if found is None:
        found = [root for factor, degree in factored(term).factors if degree > 0 for root in _factor_roots(factor, x)]
    return tuple(dict.fromkeys(found))


def _factor_roots(factor: Term, x: Term) -> list[Term]:
    moving = [atom for atom in atoms(factor) if x in atom.free]
    if len(moving) != 1 or max(coefficients(factor, moving[0])) > 2:
        return _power_root(factor, x)
    parts = coefficients(factor, moving[0])
    c, b, a = (parts.get(degree, ZERO) for degree in range(3))
    if max(parts) == 1:
        values = [expand(-c / b)]
    else:
        values = [(side * sqrt(expand(b**2 - 4 * a * c)) - b) / (2 * a) for side in (1, -1)]
    return [root for value in values for root in _isolate(moving[0], value, x) or ()]


def _power_root(factor: Term, x: Term) -> list[Term]:
    """The root of a x^p + b x^q, where the powers may be written as exponentials or square roots."""
    if len(summands(factor)) != 2:
        return []
    sides = []
    for coefficient, powers in map(monomial, summands(factor)):
        degrees = [_degree(atom, x) for atom in powers if x in atom.free]
        if None in degrees:
            return []
        moving = [k for atom, k in powers.items() if x in atom.free]
        scale = mul(coefficient, *[power(atom, k) for atom, k in powers.items() if x not in atom.free])
        sides.append(
            (scale, add(*[k * degree for k, degree in zip(moving, degrees, strict=True) if degree is not None]))
        )
    (a, p), (b, q) = sides
    return [exp(ln(expand(-b / a)) / expand(p - q))]


def _degree(atom: Term, x: Term) -> Term | None:
    if atom is x or atom is sqrt(x):
        return ONE if atom is x else num(Fraction(1, 2))
    ratio = expand(atom.args[0] / ln(x)) if atom.op == "exp" else x
    return None if x in ratio.free else ratio


def _isolate(term: Term, value: Term, x: Term) -> list[Term] | None:
    """Solve term = value by undoing one operation after another; None if `x` occurs twice."""
    if term is x:
        return [value]
    holders = [i for i, arg in enumerate(term.args) if x in arg.free]
    if len(holders) != 1:
        return None
    inner, others = term.args[holders[0]], [arg for i, arg in enumerate(term.args) if i != holders[0]]
    match term.op:
        case "add":
            values = [value - add(*others) if value is not ZERO else -add(*others)]
        case "mul":
            values = [value / mul(*others) if value is not ZERO else ZERO]
        case "exp" | "ln" | "sqrt":
            values = [{"exp": ln(value), "ln": exp(value), "sqrt": value**2}[term.op]]
        case "abs":
            values = [value, -value]
        case "max" | "min" | "floor":
            values = [value]
        case "pow" if holders == [1]:
            values = [ln(value) / ln(others[0])]
        case "pow":
            degree = literal_power(term)
            root = ONE / value if degree == -1 else sqrt(value) if degree == 2 else value ** (ONE / others[0])
            values = [root, -root] if degree and degree % 2 == 0 else [root]
        case _:
            return None
    found = [_isolate(inner, each, x) for each in values]
    return None if None in found else [root for each in found for root in each or ()]
