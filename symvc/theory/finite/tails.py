"""The bin of marbles: the exact chance that a sample's frequency strays from the true one."""

from fractions import Fraction
from math import ceil, floor

from flint import fmpz, fmpz_poly

from symvc.errors import LimitError, SymvcError
from symvc.limits import NUMBER_BITS
from symvc.theory.numeric.quantities import rational, shown, whole


def binomial_tail(n: object, mu: object, epsilon: object) -> Fraction:
    """P(|nu - mu| > epsilon), where nu is the share of red among n marbles, each red with probability mu."""
    size, chance, tolerance = whole(n, "N", 1), rational(mu, "mu"), rational(epsilon, "epsilon")
    if not 0 <= chance <= 1 or tolerance < 0:
        raise SymvcError(f"mu must lie in [0, 1] and epsilon be at least 0: {shown(chance)}, {shown(tolerance)}")
    if size * size * chance.denominator.bit_length() > 128 * NUMBER_BITS:
        raise LimitError(f"N = {size} is too large for an exact tail: solve the binomial bound instead")
    red, whole_bin = chance.numerator, chance.denominator
    weights = fmpz_poly([whole_bin - red, red]) ** size
    near = range(max(ceil(size * (chance - tolerance)), 0), min(floor(size * (chance + tolerance)), size) + 1)
    return 1 - Fraction(int(sum((weights[count] for count in near), fmpz(0))), whole_bin**size)
