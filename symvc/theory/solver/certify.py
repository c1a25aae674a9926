"""From a guess to a certified answer. Guesses decide only where to look: every claim comes from `Problem.passes`."""

from collections.abc import Callable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_HALF_EVEN, Context, Decimal
from functools import lru_cache
from math import log
from typing import NamedTuple

from flint import arb, ctx, fmpq, fmpz

from symvc.errors import LimitError
from symvc.limits import SOLVE_DIGITS
from symvc.theory.numeric.search import boundary, locate, polish
from symvc.theory.solver.equation import Equation
from symvc.theory.solver.problem import Problem, power_of_ten

_GUARD_BITS = 64
_GUARD_DIGITS = 3
_LARGEST = 10**SOLVE_DIGITS
_WIDEST_LOG = SOLVE_DIGITS * log(10)
_DOUBLINGS, _CELLS, _CROSSINGS = 48, 3000, 12  # the effort spent on what lies beyond the boundary


class Answer(NamedTuple):
    value: int | Decimal | None  # None if no value was found
    root: Decimal | None = None
    beyond: bool = True  # whether all that lies beyond the boundary is certified too
    confirms_closed_form: bool = False
    tie: bool = False  # whether the next point, just past the boundary, could not be decided


def certify(equation: Equation, parameters: Sequence[fmpq | int], digits: int) -> Answer:
    bits = max(digits + _GUARD_DIGITS, 16) * 10 // 3
    counts = equation.unknown in ("N", "dvc")
    guard = _GUARD_BITS
    while True:
        with ctx.workprec(bits + guard):
            problem = Problem(equation, parameters)
            problem.check_conditions()
            guess = equation.closed_value(problem.values) if equation.closed_value else None
            if guess is not None and guard < 8 * _GUARD_BITS and guess.rel_accuracy_bits() < bits + 4:
                guard *= 4
                continue
            closed = guess is not None and guess > 0
            guess = guess if closed else _approximate(problem, bits)
            if not counts:
                return _least_real(problem, guess, closed, digits, bits)
            size = 0 if guess is None else _binary_size(guess)
            if size > SOLVE_DIGITS * 10 // 3:
                raise LimitError(f"{equation.unknown} would have more than {SOLVE_DIGITS:,} digits")
            if size <= bits:
                return _least_whole(problem, guess, closed, digits, bits)
            bits = size + 8


def _approximate(problem: Problem, bits: int) -> arb | None:
    equation = problem.equation
    if not equation.is_continuous:
        return None
    if bits > 400:
        with ctx.workprec(bits // 3 + _GUARD_BITS):
            rough = _approximate(Problem(equation, problem.parameters), bits // 3)
        return None if rough is None else polish(problem.margin, rough, bits // 3, bits)
    start, least = {"N": (_typical_log_size(problem), 0.0), "dvc": (1.0, -20.0)}.get(equation.unknown, (-2.0, -1e9))
    t = locate(problem.rough_margin, start, least, _WIDEST_LOG, equation.is_linear)
    return None if t is None else polish(problem.margin, arb(t).exp().mid(), 36, bits)


def _typical_log_size(problem: Problem) -> float:
    """Most bounds ask for some multiple of dvc / epsilon^2 samples."""
    given = dict(zip(problem.equation.parameters, problem.values[1:], strict=False))
    size = (1 + given.get("dvc", 0) + abs(given.get("k", arb(0)))) / arb(given.get("epsilon", 1)) ** 2
    return min(max(float(size.log()) + 4, 1.0), _WIDEST_LOG)


def _least_real(problem: Problem, guess: arb | None, closed: bool, digits: int, bits: int) -> Answer:
    cell = None if guess is None else _cell(problem, guess, digits)
    if cell is None and closed:
        closed, guess = False, _approximate(problem, bits)
        cell = None if guess is None else _cell(problem, guess, digits)
    if cell is None:
        return Answer(None)
    units, exponent, as_guessed = cell
    if not MIN_EMIN < exponent < MAX_EMAX // 2:
        raise LimitError(f"{problem.equation.unknown} is about 10^({exponent:.3e}), too extreme to write as a decimal")
    inside = f"{fmpz(units - 1)}5e{exponent - 1}"
    value, root = _rounding(digits, ROUND_CEILING)(inside), _rounding(digits, ROUND_HALF_EVEN)(inside)
    beyond = problem.equation.is_monotone or problem.passes_from(units, exponent)
    if not (beyond or problem.passes(*as_point(value))):
        return Answer(None)
    return Answer(value, root, beyond, closed and as_guessed, (units - 1, exponent) in problem.ties)


def _least_whole(problem: Problem, guess: arb | None, closed: bool, digits: int, bits: int) -> Answer:
    """The least integer from which every one passes."""
    equation = problem.equation
    growth = equation.model.growth
    least = 1 if not problem.reverse else growth.least_dvc if growth else 0
    n = boundary(problem.passes, least if guess is None else _floor(guess) + 1, least, _LARGEST)
    crossed = n is not None and n > least and problem.applies(n - 1)
    beyond = equation.is_monotone or (equation.has_one_hump and crossed)
    for _ in range(_CROSSINGS):
        if n is None or beyond:
            break
        try:
            failure, beyond = _failure_beyond(problem, n)
        except LimitError:  # a sum grew too long on the way, which leaves the boundary itself certified
            break
        if failure is None:
            break
        n = boundary(problem.passes, failure + 1, failure + 1, _LARGEST)
        crossed = n is not None and problem.applies(n - 1)
    else:
        n = None
    if n is None or (problem.reverse and n == least):
        return Answer(None, beyond=n is not None)
    value, tie = (n - 1, (n, 0) in problem.ties) if problem.reverse else (n, (n - 1, 0) in problem.ties)
    beyond = beyond and not (tie and problem.reverse)
    rootless = Answer(value, None, beyond, False, tie)
    if not (crossed and equation.is_continuous) or (problem.reverse and not problem.applies(n)):
        return rootless
    if guess is None or guess < n - 1 or guess > n:
        if not problem.margin(arb(n - 1)).is_finite():
            return rootless
        closed, guess = False, polish(problem.margin, n - arb(0.5), 8, bits)
    cell = _cell(problem, guess, digits, n)
    if cell is None:
        return rootless
    root = _rounding(digits, ROUND_HALF_EVEN)(f"{fmpz(cell[0] - 1)}5e{cell[1] - 1}")
    return Answer(value, root, beyond, closed and cell[2], tie)


def _failure_beyond(problem: Problem, n: int) -> tuple[int | None, bool]:
    """An integer above n that does not pass; or else None, and whether it is certain that there is none."""
    top, endless = n, False
    for _ in range(_DOUBLINGS):
        if endless := problem.passes_from(top):
            break
        if not problem.passes(top := 2 * top + 1):
            return top, False
    spans = [(n + 1, top - 1 if endless else 16 * n + 64)]
    for _ in range(_CELLS):
        if not spans:
            return None, endless
        low, high = spans.pop()
        if low == high and not problem.passes(low):
            return low, False
        if low < high and not problem.passes_between(low, high):
            middle = (low + high) // 2
            spans += [(low, middle), (middle + 1, high)]
    return None, False


def _cell(problem: Problem, guess: arb, digits: int, ceiling: int | None = None) -> tuple[int, int, bool] | None:
    """Units and an exponent, such that the point passes and that a unit below does not; and whether the guess was it.

    No boundary for rounding to `digits` lies strictly inside the cell. It is within 1 below `ceiling`, if given.
    """
    exponent = _binary_size(guess) * 30102999566398119521 // 10**20 - digits - _GUARD_DIGITS
    if ceiling is not None:
        exponent = min(exponent, 0)
    start = _floor(guess / power_of_ten(exponent, ctx.prec)) + 1
    least, most = start // 2, start * 2
    if ceiling is not None:
        scale = 10**-exponent
        least, most = max(least, (ceiling - 1) * scale), min(most, ceiling * scale)
    elif -2 * SOLVE_DIGITS < exponent < 0 and guess < 1.5 and most > (one := 10**-exponent):
        most = one if problem.passes(1) else most  # many bounds stop being defined past 1
    units = boundary(lambda units: problem.passes(units, exponent), start, least, most)
    return None if units is None or units <= least else (units, exponent, abs(units - start) <= 1)


def as_point(value: Decimal) -> tuple[int, int]:
    _, digits, exponent = value.as_tuple()
    return int(Decimal((0, digits, 0))), int(exponent)


def _binary_size(x: arb) -> int:
    mantissa, exponent = x.mid().man_exp()
    return int(exponent) + mantissa.bit_length()


def _floor(x: arb) -> int:
    return int(x.mid().floor().fmpz())


@lru_cache(maxsize=64)
def _rounding(digits: int, direction: str) -> Callable[[str], Decimal]:
    return Context(digits, direction, MIN_EMIN, MAX_EMAX).create_decimal
