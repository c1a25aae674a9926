"""The values of a claim's two sides at a counterexample."""

from decimal import Decimal

from flint import arb, ctx, fmpq

from symvc.kernel.evaluate import Value
from symvc.prover.comparison import comparison
from symvc.prover.context import Search
from symvc.prover.decide import within
from symvc.prover.points.point import Point
from symvc.prover.refute import without_variables
from symvc.terms.build import conjuncts
from symvc.terms.meaning.problem import Problem
from symvc.terms.term import Term, replace
from symvc.terms.written import Kind

_DIGITS = (8, 16, 40, 120)


def sides_at(problem: Problem, point: Point, search: Search) -> tuple[str, ...]:
    """Each is exact, or has the fewest digits that tell the two apart."""
    parts = conjuncts(problem.goal)
    position = next((i for i, part in enumerate(parts) if point.holds(part) is False), 0)
    if comparison(parts[position]) is None or (len(parts) > 1 and point.holds(parts[position]) is not False):
        return ()
    sides = parts[position].args[0].args if parts[position].op == "not" else parts[position].args
    written = [node for node in problem.claim.walk() if node.kind is Kind.RELATION]
    if len(written) in (1, len(parts)) and written[position % len(written)].text in (">", ">="):
        sides = sides[::-1]
    sides = tuple(_evaluable(side, point, search) for side in sides)
    for precision in (128, 512, 4096):
        with ctx.workprec(precision):
            values = _values(sides, point)
            if any(value is None for value in values):
                return ()
            accuracy = min((value.rel_accuracy_bits() for value in values if type(value) is arb), default=precision)
            for digits in (digits for digits in _DIGITS if 4 * digits < accuracy):
                if len({_rounded(value, digits) for value in values}) > 1:
                    return tuple(_decimal(value, digits) for value in values)
    return tuple(_decimal(fmpq(0) if arb(value).contains(0) else value, _DIGITS[0]) for value in values)


def _evaluable(side: Term, point: Point, search: Search) -> Term:
    """A limit, an integral or a very long sum gets its value from its normal form."""
    if _values((side,), point)[0] is not None:
        return side
    search.allowance = search.work + search.allowance // 4
    closed = within(search, 1, lambda: without_variables(search).simple(replace(side, point.terms())))
    return side if closed is None else closed


def _values(sides: tuple[Term, ...], point: Point) -> list[Value]:
    precise = Point({x: value for x, value in point.point.items() if x not in point.exact}, 4000, 30_000)
    for x, term in point.exact.items():
        precise = precise.moved(x, precise.get(term))
    return [precise.get(side) for side in sides]


def _decimal(value: Value, digits: int) -> str:
    if type(value) is fmpq and value.height_bits() < 100:
        is_decimal = value.q > 1000 and 10**30 % value.q == 0
        return f"{Decimal(f'{value * 10**30}e-30'):f}".rstrip("0") if is_decimal else str(value)
    mantissa, mark, exponent = _rounded(value, digits).partition("e")
    return f"{mantissa}...{mark}{exponent}"


def _rounded(value: Value, digits: int) -> str:
    return str(arb(value).mid().str(digits, radius=False))
