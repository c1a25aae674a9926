"""Guessing an antiderivative as a combination of terms that resemble the integrand."""

from collections.abc import Iterator
from itertools import product

from symvc.kernel.polynomial import atoms
from symvc.kernel.signs import NEGATIVE, POSITIVE
from symvc.prover.algebra import closed_subterms, coefficients, expand, factored, fraction, monomial, power, summands
from symvc.prover.calculus.ansatz import combination, is_usable, weighted
from symvc.prover.context import Context
from symvc.terms.build import ONE, ZERO, ln, sqrt
from symvc.terms.differentiate import differentiate
from symvc.terms.term import Term, add, call, mul

_RISING = ("ln", "arctan", "erf")  # integration raises their powers, as it does those of x


def antiderivative(outer: Context, inside: Context, body: Term, x: Term) -> Term:
    form = inside.simple(body)
    candidates = [each for each in dict.fromkeys(map(_rationalised, _candidates(inside, form, x))) if x in each.free]
    candidates = [each for each in sorted(candidates, key=lambda each: each.key) if is_usable(inside, each)]
    slopes = [differentiate(each, x)[0] for each in candidates]
    return weighted(combination(outer, inside, x, form, slopes), candidates)


def _rationalised(term: Term) -> Term:
    """x / sqrt(x) as sqrt(x), which also has a value at 0."""
    roots = [factor for factor, degree in factored(term).factors if degree < 0 and factor.op == "sqrt"]
    return expand(mul(term, *[root**2 / root.args[0] for root in roots])) if roots else term


def _moving_powers(term: Term, x: Term) -> dict[Term, int]:
    return {atom: degree for atom, degree in monomial(term)[1].items() if x in atom.free}


def _candidates(inside: Context, form: Term, x: Term) -> Iterator[Term]:
    below = {factor: -degree for factor, degree in factored(form).factors if degree < 0 and x in factor.free}
    bottom = mul(*[power(*pair) for pair in below.items()])
    tops = [_moving_powers(summand, x) for summand in summands(fraction(form)[0])]
    present = [atom for atom in atoms(form) if x in atom.free]
    reach = {
        atom: 1 + max(top.get(atom, 0) for top in tops or [{}])
        for atom in (x, *present)
        if atom is x or atom.op in _RISING
    }
    reach[x] = max(reach[x], max(coefficients(expand(bottom), x)) - 1)
    reach |= {root: 1 for root in closed_subterms(form, "sqrt") if x in root.free and root not in present}
    for wave in (atom for atom in present if atom.op in ("sin", "cos")):
        most = max(sum(degree for atom, degree in top.items() if atom.op in ("sin", "cos")) for top in tops)
        reach |= {call("sin", *wave.args): 1, call("cos", *wave.args): most + 1}
    for top in tops:
        kernel = [power(*pair) for pair in top.items() if pair[0] not in reach]
        for degrees in product(*[range(highest + 1) for highest in reach.values()]):
            yield expand(mul(*kernel, *[power(*pair) for pair in zip(reach, degrees, strict=True)]) / bottom)
        exponents = [degree * atom.args[0] for atom, degree in top.items() if atom.op == "exp"]
        exponents += [-degree * atom.args[0] for atom, degree in below.items() if atom.op == "exp"]
        yield from _gaussian(inside, add(*exponents), x)
        for root in (atom for atom in present if atom.op == "sqrt"):
            steepness = inside.simple(-add(*exponents) / root.args[0]) if exponents else ONE
            if (
                x not in steepness.free
                and (exponents or closed_subterms(root, "ln"))
                and inside.has_sign(steepness, POSITIVE)
            ):
                yield call("erf", inside.simple(sqrt(steepness)) * root)
                yield from (expand(each * root) for each in (form, form / root**2, x * form / root**2))
    yield x
    for atom in present:
        if atom.op in _RISING:
            slope = inside.simple(differentiate(atom, x)[0])
            below = {factor: 1 for factor, degree in factored(slope).factors if degree < 0} | below
            yield from (slope * x**degree for degree in range(reach[x]) if atom.op == "erf")
    for factor, degree in below.items():
        if x in factor.free and factor.op not in ("exp", "sqrt"):
            yield from (factor**-lower for lower in range(1, degree))
            yield from _logarithmic(inside, factor, x)


def _square(inside: Context, quadratic: Term, x: Term) -> tuple[Term, Term, Term] | None:
    """(a, m, h) with quadratic = a (x - m)^2 + h."""
    top, bottom = fraction(quadratic)
    parts = coefficients(top, x)
    if max(parts, default=0) != 2 or x in add(bottom, *parts.values()).free:
        return None
    c, b, a = (parts.get(degree, ZERO) / bottom for degree in range(3))
    return inside.simple(a), expand(-b / (2 * a)), inside.simple(c - b**2 / (4 * a))


def _gaussian(inside: Context, exponent: Term, x: Term) -> Iterator[Term]:
    if (square := _square(inside, exponent, x)) and inside.has_sign(square[0], NEGATIVE):
        yield call("erf", inside.simple(sqrt(-square[0])) * (x - square[1]))


def _logarithmic(inside: Context, factor: Term, x: Term) -> Iterator[Term]:
    if (sign := inside.sign(factor)) and sign.is_strict:
        yield ln(factor if sign.direction > 0 else -factor)
    if (square := _square(inside, factor, x)) and inside.has_sign(square[0] * square[2], POSITIVE):
        yield call("arctan", inside.simple(sqrt(square[0] / square[2])) * (x - square[1]))
