"""An equation with numbers for its parameters: the one place that decides whether the bound holds at a point."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from flint import arb, ctx, fmpq

from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.limits import INPUT_DIGITS
from symvc.terms.written import relation
from symvc.theory.algebra.tidy import free_symbols
from symvc.theory.bounds.notation import name_of
from symvc.theory.numeric.balls import Closure
from symvc.theory.numeric.fractions import fraction
from symvc.theory.numeric.quantities import shown
from symvc.theory.solver.equation import Equation, Requirement

_TIE_BITS = 1 << 13  # two sides that agree to this many bits, and to thrice those asked for, are called a tie


class ConditionError(SymvcError):
    """The values are ones at which the bound, or its growth bound, is not true."""


class Problem:
    """It works at the precision that was set when it was made. A point is `units` times ten to the `exponent`.

    The unknown "passes" on the upper side of the answer: where the bound holds, or for dvc where it does not.
    """

    __slots__ = ("equation", "parameters", "reverse", "ties", "values")

    def __init__(self, equation: Equation, parameters: Sequence[fmpq | int]) -> None:
        self.equation, self.parameters = equation, parameters
        self.reverse = equation.unknown == "dvc"
        self.values = equation.compiler.bind(parameters)
        self.ties: list[tuple[int, int]] = []  # the points that could not be decided, or at which a side is undefined

    def check_conditions(self) -> None:
        for each, slack in self.equation.fixed:
            if not (slack(self.values) >= 0 or self._settle(each, slack, 1, 0)):
                raise unmet(each, dict(zip(self.equation.parameters, self.parameters, strict=True)))

    def margin(self, x: arb) -> arb:
        """Negative where x passes, if it is finite."""
        self.values[0] = x
        return -self.equation.margin(self.values) if self.reverse else self.equation.margin(self.values)

    def rough_margin(self, t: float) -> float:
        """The margin at exp(t) as a float, or only its sign where it has no logarithm. Never a certificate."""
        if (margin := self.margin(arb(t).exp().mid())).is_finite():
            return float(margin)
        return -inf if (self.equation.main[1](self.values) >= 0) != self.reverse else inf

    def passes(self, units: int, exponent: int = 0) -> bool:
        if not self.applies(units, exponent):
            return self.reverse
        margin = self.equation.margin(self.values)
        holds = margin < 0 or (not margin > 0 and self._settle(*self.equation.main, units, exponent))
        return holds != self.reverse

    def applies(self, units: int, exponent: int = 0) -> bool:
        """Whether the conditions of the bound are met."""
        values = self.values
        values[0] = power_of_ten(exponent, ctx.prec) * units if exponent else arb(units)
        for each, slack in self.equation.moving:
            if not (slack(values) >= 0 or self._settle(each, slack, units, exponent)):
                return False
        return True

    def passes_between(self, low: int, high: int) -> bool:
        """True only if every point from low to high passes."""
        margin = self.margin(arb(low).union(arb(high)))
        return margin < 0 and (self.reverse or all(slack(self.values) >= 0 for _, slack in self.equation.moving))

    def passes_from(self, units: int, exponent: int = 0) -> bool:
        """True only if this point, which passes, is followed by none that does not."""
        return units > 0 and self.applies(units, exponent) and self.equation.stays_decided(self.values)

    def _settle(self, each: Requirement, slack: Closure, units: int, exponent: int) -> bool:
        """Whether the requirement is certain to be met, by exact arithmetic or with more and more bits."""
        equation = self.equation
        if (gap := slack(self.values)) >= 0 or gap < 0:
            return gap >= 0
        exact = units * fmpq(10) ** exponent if abs(exponent) <= 2 * INPUT_DIGITS else None
        if exact is not None:
            symbols = (equation.model.symbols[name] for name in equation.parameters)
            point = dict(zip(symbols, map(fmpq, self.parameters), strict=True))
            point[equation.symbol] = exact
            small, large = fraction(each.small, point), fraction(each.large, point)
            if small is not None and large is not None:
                return small <= large
        bits = ctx.prec
        most = max(_TIE_BITS, 3 * bits, 3 * units.bit_length(), *(3 * fmpq(x).height_bits() for x in self.parameters))
        while bits < most:
            with ctx.workprec(bits := bits * 3):
                values = equation.compiler.bind(self.parameters)
                values[0] = power_of_ten(exponent, bits) * units if exact is None else arb(exact)
                if (gap := slack(values)) >= 0 or gap < 0:
                    return gap >= 0
        self.ties.append((units, exponent))
        return False


@lru_cache(maxsize=256)
def power_of_ten(exponent: int, bits: int) -> arb:
    with ctx.workprec(bits):
        return arb(10) ** exponent


def unmet(each: Requirement, given: dict[str, fmpq | int]) -> ConditionError:
    needed = relation(each.large, ">=", each.small)
    at = ", ".join(f"{name} = {shown(given[name])}" for name in sorted(map(name_of, free_symbols(needed))))
    return ConditionError(f"{each.owner} does not apply at {at}: {each.cause} (it needs {latex(needed)})")
