"""The binary targets on a finite input space that agree with a training set."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from symvc.errors import LimitError, SymvcError
from symvc.limits import LISTED_ITEMS
from symvc.report.prose import literal
from symvc.report.table import Table


@dataclass(frozen=True)
class Targets:
    inputs: tuple[Hashable, ...]
    training: dict[Hashable, Hashable]
    labels: tuple[Hashable, Hashable]

    @property
    def total(self) -> int:
        return 1 << len(self.inputs)

    @property
    def unseen(self) -> tuple[Hashable, ...]:
        return tuple(x for x in self.inputs if x not in self.training)

    @property
    def fitting(self) -> int:
        """How many targets agree with the training set."""
        return 1 << len(self.unseen)

    def __iter__(self) -> Iterator[dict[Hashable, Hashable]]:
        if self.fitting > LISTED_ITEMS:
            raise LimitError(f"2^{len(self.unseen)} targets are too many to list")
        for rest in product(self.labels, repeat=len(self.unseen)):
            yield self.training | dict(zip(self.unseen, rest, strict=True))

    def errors(self, hypothesis: Callable[[Any], Hashable]) -> list[Fraction]:
        """For each fitting target, the share of unseen inputs on which the hypothesis is wrong."""
        guesses = {x: hypothesis(x) for x in self.unseen}
        for x, guess in guesses.items():
            _check_label(x, guess, self.labels)
        return [Fraction(sum(target[x] != y for x, y in guesses.items()), len(guesses) or 1) for target in self]

    def table(self) -> Table:
        fitting = list(self)
        header = ("$x$", "$y$", *(f"$f_{{{place}}}$" for place in range(1, len(fitting) + 1)))
        rows = [(x, self.training.get(x, "?"), *(target[x] for target in fitting)) for x in self.inputs]
        caption = f"Of the $2^{{{len(self.inputs)}}}$ targets, {self.fitting} fit the {len(self.training)} examples."
        return Table(caption, header, tuple(tuple(literal(str(cell)) for cell in row) for row in rows))

    def _repr_markdown_(self) -> str:
        return self.table()._repr_markdown_()


def fitting_targets(
    inputs: Iterable[Hashable], training: Mapping[Any, Hashable], labels: tuple[Hashable, Hashable] = (0, 1)
) -> Targets:
    """The functions from `inputs` to the two `labels` that take the values in `training`."""
    space = tuple(dict.fromkeys(inputs))
    if len(set(labels)) != 2:
        raise SymvcError(f"give two different labels, not {labels!r}")
    for x, y in training.items():
        if x not in space:
            raise SymvcError(f"the training input {x!r} is not among the inputs")
        _check_label(x, y, labels)
    return Targets(space, dict(training), labels)


def _check_label(x: Hashable, y: Hashable, labels: tuple[Hashable, Hashable]) -> None:
    if y not in labels:
        raise SymvcError(f"the label {y!r} at {x!r} is neither {labels[0]!r} nor {labels[1]!r}")
