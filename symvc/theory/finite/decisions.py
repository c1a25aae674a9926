"""The best prediction at one input, for a finite target distribution and an error measure. All of it is exact."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from symvc.errors import SymvcError
from symvc.report.prose import literal
from symvc.report.table import Table
from symvc.theory.numeric.quantities import rational, shown, typeset

Cost = str | Callable[[Any, Any], object] | Mapping[Any, Mapping[Any, object]] | Sequence[Sequence[object]]
_NAMED: dict[str, Callable[[Any, Any], object]] = {
    "0/1": lambda y, guess: int(y != guess),
    "squared": lambda y, guess: (y - guess) ** 2,
    "absolute": lambda y, guess: abs(y - guess),
}


@dataclass(frozen=True)
class MiniTarget:
    """`best` holds every prediction that was tried and has the least expected error, and `value` is the first."""

    risks: dict[Hashable, Fraction]

    @property
    def risk(self) -> Fraction:
        return min(self.risks.values())

    @property
    def best(self) -> tuple[Hashable, ...]:
        least = self.risk
        return tuple(guess for guess, risk in self.risks.items() if risk == least)

    @property
    def value(self) -> Hashable:
        return self.best[0]

    def table(self) -> Table:
        def cell(value: Hashable) -> str:
            return f"${typeset(value)}$" if isinstance(value, int | Fraction) else literal(str(value))

        rows = tuple((cell(guess), cell(risk)) for guess, risk in self.risks.items())
        return Table(
            f"The best prediction is {' or '.join(map(cell, self.best))}.", ("prediction", "expected error"), rows
        )

    def _repr_markdown_(self) -> str:
        return self.table()._repr_markdown_()


def mini_target(distribution: Mapping[Any, object], cost: Cost = "0/1") -> MiniTarget:
    """The prediction with the least expected cost, where `distribution` maps each y to P(y | x).

    `cost` is "0/1", "squared", "absolute", a function of the true y and the prediction, or a matrix with a row for
    each true y and a column for each prediction. A matrix of dictionaries may offer further predictions.
    """
    chances = {y: rational(chance, f"the probability of {y!r}") for y, chance in distribution.items()}
    if any(chance < 0 for chance in chances.values()) or sum(chances.values()) != 1:
        listed = ", ".join(map(shown, chances.values()))
        raise SymvcError(f"probabilities must be at least 0 and add up to 1, and these do not: {listed}")
    guesses: Iterable[Hashable] = chances
    if isinstance(cost, str):
        if cost not in _NAMED:
            raise SymvcError(f"there is no error measure named {cost!r}: choose from {', '.join(_NAMED)}")
        if cost != "0/1":
            chances = _on_numbers(chances)
            # The mean is best among all real numbers under squared error. Under absolute error a median is.
            mean = sum(y * chance for y, chance in chances.items())
            guesses = sorted({*chances, mean} if cost == "squared" else chances)
        cost = _NAMED[cost]
    if callable(cost):
        cost = {y: {guess: cost(y, guess) for guess in guesses} for y in chances}
    matrix = cost if isinstance(cost, Mapping) else _labelled(cost, list(chances))
    guesses = dict.fromkeys(guess for row in matrix.values() for guess in row)

    def price(y: Hashable, guess: Hashable) -> Fraction:
        what = f"the cost of predicting {guess!r} when y is {y!r}"
        if guess not in matrix.get(y, {}):
            raise SymvcError(f"{what} is missing")
        return rational(matrix[y][guess], what)

    if not guesses:
        raise SymvcError("the cost matrix is empty")
    return MiniTarget({guess: sum((p * price(y, guess) for y, p in chances.items()), Fraction(0)) for guess in guesses})


def decision_threshold(false_accept: object, false_reject: object) -> Fraction:
    """Accepting is the cheaper choice exactly when P(y = +1 | x) is above this. Right decisions cost nothing."""
    accept, reject = rational(false_accept, "false_accept"), rational(false_reject, "false_reject")
    if accept < 0 or reject < 0 or accept == reject == 0:
        raise SymvcError(f"costs must be at least 0, and not both 0: they are {shown(accept)} and {shown(reject)}")
    return accept / (accept + reject)


def _on_numbers(chances: Mapping[Any, Fraction]) -> dict[Any, Fraction]:
    numeric: dict[Any, Fraction] = {}
    for y, chance in chances.items():
        value = rational(y, "under this error measure, each y")
        numeric[value] = numeric.get(value, Fraction(0)) + chance
    return numeric


def _labelled(matrix: Sequence[Sequence[object]], labels: list[Hashable]) -> dict[Any, dict[Any, object]]:
    if len(matrix) != len(labels) or any(len(row) != len(labels) for row in matrix):
        raise SymvcError(f"the cost matrix needs {len(labels)} rows of {len(labels)} entries, one for each y")
    return {y: dict(zip(labels, row, strict=True)) for y, row in zip(labels, matrix, strict=True)}
