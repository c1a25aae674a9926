"""Exponentials, logarithms, roots and powers.

A power of a positive base becomes an exponential. Exponentials split over sums, and logarithms and roots over the
factors whose sign is known, so that the atoms that remain are as independent as we can make them.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from math import gcd, lcm

from flint import fmpz

from symvc.kernel import rules
from symvc.kernel.polynomial import Ring
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import NEGATIVE, NONNEGATIVE, POSITIVE
from symvc.prover.algebra import constant_gap, expand, factored, fraction, monomial, power, summands
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, chain, left, right
from symvc.prover.normal.driver import same_fraction, with_argument
from symvc.terms.build import ONE, ZERO, absolute, sqrt
from symvc.terms.term import INT, Term, add, literal_power, mul, num, subterms

_HIGHEST_POWER = 24


def _pieces(argument: Term) -> list[Term]:
    """A rational function as a sum of single terms over its denominator."""
    top, bottom = fraction(argument)
    if bottom is ONE:
        return list(summands(top))
    ring = Ring(argument)
    above, below = ring.fraction(argument)
    whole, rest = divmod(above, below)
    return [*summands(ring.term(whole)), *[expand(part / bottom) for part in summands(ring.term(rest))]]


def scale_of(argument: Term) -> tuple[Fraction, Term]:
    """A single term over a denominator, as a rational multiple of one with coefficient 1."""
    coefficient = monomial((*summands(fraction(argument)[0]), ONE)[0])[0]
    return coefficient, expand(argument / coefficient)


def _exp(context: Context, atom: Term) -> Theorem | None:
    pieces = _pieces(atom.args[0])
    if len(pieces) > 1:
        x, y = pieces[0], add(*pieces[1:])
        return chain(with_argument(context, atom, x + y), instance("exp-add", x=x, y=y))
    scale, unit = scale_of(atom.args[0])
    if unit.op == "ln" and scale in (1, Fraction(1, 2)):
        name = "exp-ln" if scale == 1 else "exp-half-ln"
        return chain(with_argument(context, atom, unit if scale == 1 else unit / 2), context.use(name, x=unit.args[0]))
    if unit.op == "ln" and scale > 1 and scale.denominator > 1:
        x, y = int(scale) * unit, (scale % 1) * unit
        return chain(with_argument(context, atom, x + y), instance("exp-add", x=x, y=y))
    degree = scale.numerator
    if abs(degree) > (1000 if unit.op == "ln" and scale.denominator == 1 else _HIGHEST_POWER):
        degree = -1 if degree < 0 else 1
    return _as_power(context, atom, degree) if degree != 1 else None


def _as_power(context: Context, atom: Term, degree: int) -> Theorem:
    x = expand(atom.args[0] / degree)
    return chain(with_argument(context, atom, degree * x), instance("exp-multiple", x=x, y=degree))


def _prime_powers(value: Fraction) -> list[tuple[Term, int]]:
    parts = [(fmpz(value.numerator), 1), (fmpz(value.denominator), -1)]
    primes = [(p, side * k) for n, side in parts for p, k in (n.factor() if n.bit_length() < 70 else [(n, 1)])]
    return [(num(int(p)), int(k)) for p, k in primes]


def _signed_factors(context: Context, term: Term, strict: bool) -> tuple[list[tuple[Term, int]], Term]:
    """The factors of known sign, each turned so that it is not negative, and the product of the others."""
    constant, factors = factored(term)
    known, rest, flips = _prime_powers(abs(constant)), [], int(constant < 0)
    for factor, degree in factors:
        sign = context.sign(factor)
        if sign and sign.direction and (sign.is_strict or not strict):
            known.append((factor if sign.direction > 0 else expand(-factor), degree))
            flips += degree * (sign.direction < 0)
        elif degree % 2 == 0 and not strict:
            known.append((absolute(factor), degree))
        else:
            rest.append(power(factor, degree))
    return known, expand(mul((-1) ** (flips % 2), *rest))


def _ln(context: Context, atom: Term) -> Theorem | None:
    argument = atom.args[0]
    if argument.op == "exp":
        return instance("ln-exp", x=argument.args[0])
    if argument.op == "sqrt":
        return context.use("ln-sqrt", x=argument.args[0])
    known, rest = _signed_factors(context, argument, True)
    if not known or (known == [(argument, 1)] and rest is ONE):
        return None
    (base, degree), others = known[0], mul(rest, *[power(*pair) for pair in known[1:]])
    rule = context.use("ln-factor", x=base, y=degree, z=others)
    return chain(with_argument(context, atom, left(rule).args[0]), rule)


def _sqrt(context: Context, atom: Term) -> Theorem | None:
    argument = atom.args[0]
    if argument.op == "exp":
        return instance("sqrt-exp", x=argument.args[0])
    known, rest = _signed_factors(context, argument, False)
    if not known or (known == [(argument, 1)] and rest is ONE):
        return None
    if rest is not ONE and not context.show(rest >= 0):
        return None
    roots = [power(base, degree // 2) for base, degree in known if degree // 2]
    roots += [sqrt(base) for base, degree in known if degree % 2] + [sqrt(rest)] * (rest is not ONE)
    return context.use("sqrt-unique", x=argument, y=mul(*roots))


def _pow(context: Context, atom: Term) -> Theorem | None:
    base, exponent = atom.args
    if context.has_sign(base, POSITIVE):
        return context.use("power-real", x=base, y=exponent)
    if base is ZERO:
        return context.use("power-of-zero", y=exponent)
    if exponent.op == "num" and exponent.data.denominator == 2 and context.has_sign(base, NONNEGATIVE):
        rule = context.use("power-half", x=base, n=exponent.data.numerator)
        return chain(with_argument(context, atom, left(rule).args[1], 1), rule)
    if exponent.sort != INT:
        return None
    if base is num(-1):
        return _alternating(context, atom)
    constant, factors = factored(base)
    if context.has_sign(base, NEGATIVE) or (base.op == "mul" and constant == -1 and not context.sign(base)):
        x, y = num(-1), expand(-base)
    elif len(factors) > 1 or (factors and (abs(constant) != 1 or factors[0][1] != 1)):
        x = num(abs(constant)) if abs(constant) != 1 else _oriented(context, *factors[0])
        y = expand(base / x)
    else:
        return None
    return chain(with_argument(context, atom, x * y), context.use("power-product", x=x, y=y, n=exponent))


def _oriented(context: Context, factor: Term, degree: int) -> Term:
    sign = context.sign(factor)
    factor = expand(-factor) if sign and sign.direction < 0 else factor
    return factor if degree > 0 else factor**-1


def _alternating(context: Context, atom: Term) -> Theorem | None:
    parts = summands(atom.args[1])
    coefficient, powers = monomial(parts[0])
    if len(parts) == 1 and coefficient == 1:
        return None
    m = parts[0] if len(parts) > 1 else mul(*[power(*pair) for pair in powers.items()])
    if len(parts) > 1:
        rule = context.use("power-add", x=-1, m=m, n=add(*parts[1:]))
    else:
        rule = instance("alternating-parity", m=mul(coefficient // 2, m), n=mul(coefficient % 2, m))
    return chain(with_argument(context, atom, left(rule).args[1], 1), rule)


def align_roots(context: Context, form: Term, present: list[Term]) -> Iterator[Theorem]:
    """Powers of a root, of an absolute value or of a sign are lowered."""
    if not any(atom.op in ("sqrt", "abs", "pow", "exp") for atom in present):
        return
    for part in subterms(form, lambda part: part not in present):
        degree = literal_power(part) or 0
        if degree < 2 or (base := part.args[0]) not in present:
            continue
        lowest = attempt(root_equation, context, base)
        if lowest and degree >= (order := left(lowest).args[1].data):
            spread = same_fraction(context, part, left(lowest) ** (degree // order) * base ** (degree % order))
            yield chain(spread, rules.rewrite(right(spread), [lowest]))


def root_equation(context: Context, atom: Term) -> Theorem | None:
    """An equation that gives some power of `atom` without it."""
    if atom.op == "sqrt":
        return rules.conjunct(context.use("sqrt", x=atom.args[0]), 1)
    if atom.op == "abs":
        return instance("abs-square", x=atom.args[0])
    if atom.op == "pow" and atom.args[0] is num(-1) and atom.args[1].sort == INT:
        return instance("alternating-square", n=atom.args[1])
    if atom.op == "exp" and (split := scale_of(atom.args[0]))[1].op == "ln" and split[0].numerator == 1:
        whole = rules.symmetric(instance("exp-multiple", x=atom.args[0], y=split[0].denominator))
        return chain(whole, context.normal(right(whole)))
    return None


def align_exponentials(context: Context, _: Term, present: list[Term]) -> Iterator[Theorem]:
    """exp(x/2) and exp(x/3) both become powers of exp(x/6)."""
    groups: dict[Term, dict[Term, Fraction]] = {}
    for atom in present:
        if atom.op == "exp":
            scale, unit = scale_of(atom.args[0])
            groups.setdefault(unit, {})[atom] = scale
    for group in groups.values():
        if len(group) > 1:
            scales = group.values()
            common = Fraction(reduce(gcd, (s.numerator for s in scales)), reduce(lcm, (s.denominator for s in scales)))
            if max(scales) / common <= 2 * _HIGHEST_POWER:
                yield from (_as_power(context, atom, int(s / common)) for atom, s in group.items() if s != common)


def align_powers(context: Context, _: Term, present: list[Term]) -> Iterator[Theorem]:
    """x^(n+2) becomes x^2 x^n beside x^n, x^(m+n) a product beside x^m and x^n."""
    powers = [atom for atom in present if atom.op == "pow" and atom.args[1].sort == INT]
    for high in powers:
        base = high.args[0]
        exponents = [low.args[1] for low in powers if low is not high and low.args[0] is base]
        for m in exponents:
            n = expand(high.args[1] - m)
            if (constant_gap(n, ZERO) or 0) > 0 or n in exponents:
                if rule := attempt(context.use, "power-add", x=base, m=m, n=n):
                    yield chain(with_argument(context, high, m + n, 1), rule)
                    return


RULES: Rules = {"exp": _exp, "ln": _ln, "sqrt": _sqrt, "pow": _pow}
