"""The conjunctive hypotheses that agree with a table of examples, and the boundaries of that set."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import product
from math import prod

from symvc.errors import LimitError, SymvcError
from symvc.limits import LISTED_ITEMS
from symvc.report.prose import literal
from symvc.report.table import Table

_LABELS = dict.fromkeys(("true", "yes", "y", "1", "+1", "+", "是"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "-1", "-", "否"), False
)


class Wildcard(Enum):
    ANY = "*"
    NOTHING = "∅"  # in every place, it makes the one hypothesis that accepts nothing

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


Hypothesis = tuple[Hashable, ...]
_SIGNS: dict[Hashable, str] = {Wildcard.ANY: r"$\ast$", Wildcard.NOTHING: r"$\emptyset$"}


@dataclass(frozen=True)
class VersionSpace:
    """A hypothesis asks for one value of each attribute, or for any."""

    attributes: dict[str, tuple[Hashable, ...]]
    positives: tuple[Hypothesis, ...]
    negatives: tuple[Hypothesis, ...]

    @property
    def total(self) -> int:
        """The number of hypotheses before any example is seen."""
        return prod(len(values) + 1 for values in self.attributes.values()) + 1

    @cached_property
    def specific(self) -> tuple[Hypothesis, ...]:
        """The most specific hypothesis that remains, if any does."""
        if not self.positives:
            return ((Wildcard.NOTHING,) * len(self.attributes),)
        least = tuple(seen[0] if len(set(seen)) == 1 else Wildcard.ANY for seen in zip(*self.positives, strict=True))
        return (least,) if self._rejects_negatives(least) else ()

    @cached_property
    def general(self) -> tuple[Hypothesis, ...]:
        """The most general ones, by candidate elimination."""
        boundary: list[Hypothesis] = [(Wildcard.ANY,) * len(self.attributes)]
        for negative in self.negatives:
            narrowed = [
                (*wide[:place], value, *wide[place + 1 :])
                for wide in boundary
                if covers(wide, negative)
                for place, values in enumerate(self._choices)
                for value in values
                if wide[place] is Wildcard.ANY and value != negative[place]
            ]
            kept = [wide for wide in boundary if not covers(wide, negative)]
            if len(narrowed) * (len(kept) + 1) > 100 * LISTED_ITEMS:
                raise LimitError("the general boundary of this version space is too large to list")
            boundary = kept + [h for h in dict.fromkeys(narrowed) if not any(covers(wide, h) for wide in kept)]
        return tuple(boundary) or self.specific

    @cached_property
    def hypotheses(self) -> tuple[Hypothesis, ...]:
        """All that remain, the more specific first."""
        if prod(len(values) + 1 for values in self._choices) > 10 * LISTED_ITEMS:
            raise LimitError("this version space is too large to list: use its general and specific boundaries")
        remaining = filter(self._rejects_negatives, product(*((*values, Wildcard.ANY) for values in self._choices)))
        return (*(() if self.positives else self.specific), *sorted(remaining, key=lambda h: h.count(Wildcard.ANY)))

    def __len__(self) -> int:
        return len(self.hypotheses)

    def predict(self, example: Sequence[Hashable]) -> bool | None:
        """The label on which all remaining hypotheses agree, or None."""
        if self.specific and covers(self.specific[0], example):
            return True
        return False if self.specific and not any(covers(wide, example) for wide in self.general) else None

    def table(self) -> Table:
        def cell(value: Hashable) -> str:
            return _SIGNS.get(value) or literal(str(value))

        def side(hypothesis: Hypothesis) -> str:
            sides = {"specific": self.specific, "general": self.general}
            return " and ".join(name for name, members in sides.items() if hypothesis in members)

        rows = tuple((*map(cell, hypothesis), side(hypothesis)) for hypothesis in self.hypotheses)
        caption = f"The version space: {len(self)} of the {self.total} hypotheses agree with the examples."
        return Table(caption, (*map(literal, self.attributes), "boundary"), rows)

    @cached_property
    def _choices(self) -> list[tuple[Hashable, ...]]:
        """For each attribute, the values that can be asked for without losing a positive example."""
        return [
            tuple(value for value in values if all(positive[place] == value for positive in self.positives))
            for place, values in enumerate(self.attributes.values())
        ]

    def _rejects_negatives(self, hypothesis: Hypothesis) -> bool:
        return not any(covers(hypothesis, negative) for negative in self.negatives)

    def _repr_markdown_(self) -> str:
        return self.table()._repr_markdown_()


def covers(hypothesis: Hypothesis, other: Sequence[Hashable]) -> bool:
    """Whether it accepts an example, or all that another hypothesis accepts."""
    return all(wanted is Wildcard.ANY or wanted == value for wanted, value in zip(hypothesis, other, strict=True))


def version_space(
    attributes: Mapping[str, Iterable[Hashable]] | Sequence[str], examples: Iterable[Sequence[Hashable]]
) -> VersionSpace:
    """Each example is its attributes' values, then its label. Given only names, the attributes take the values seen."""
    rows = [tuple(example) for example in examples]
    sorted_rows: dict[bool, list[Hypothesis]] = {True: [], False: []}
    for place, row in enumerate(rows, 1):
        if len(row) != len(attributes) + 1:
            raise SymvcError(f"example {place} has {len(row)} entries: give {len(attributes)} values and a label")
        if (label := _LABELS.get(str(row[-1]).strip().lower())) is None:
            raise SymvcError(f"example {place}: the label {row[-1]!r} is none of True, False, yes, no, 1, 0 and -1")
        sorted_rows[label].append(row[:-1])
    domains = {}
    for place, name in enumerate(attributes):
        seen = [row[place] for row in rows]
        domains[name] = tuple(dict.fromkeys(attributes[name] if isinstance(attributes, Mapping) else seen))
        if strangers := [value for value in seen if value not in domains[name]]:
            raise SymvcError(f"example {seen.index(strangers[0]) + 1}: {strangers[0]!r} is not a value of {name}")
    if not domains or len(domains) < len(attributes):
        raise SymvcError("give at least one attribute, and no name twice")
    return VersionSpace(domains, tuple(sorted_rows[True]), tuple(sorted_rows[False]))
