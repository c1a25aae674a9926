"""What `symvc.check` returns."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from symvc.documents.reading.passages import Notice, Place
from symvc.report.outcome import Outcome, Verdict

UNDECIDED = (Verdict.UNKNOWN, Verdict.UNREAD, Verdict.CONDITIONAL)


@dataclass(frozen=True, kw_only=True)
class Step(Outcome):
    """The outcome of one relation, with the place of its sign."""

    place: Place
    source: str = ""  # the relation as written, with macros expanded
    displayed: bool = True

    @classmethod
    def of(cls, outcome: Outcome, place: Place, source: str, displayed: bool) -> "Step":
        return cls(**vars(outcome), place=place, source=source, displayed=displayed)

    @property
    def file(self) -> str:
        return self.place.file

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def column(self) -> int:
        return self.place.column

    @property
    def cell(self) -> int | None:
        return self.place.cell

    def to_json(self) -> dict[str, Any]:
        where = {"file": self.file, "line": self.line, "column": self.column}
        cell = {} if self.cell is None else {"cell": self.cell}
        return where | cell | {"displayed": self.displayed, "source": self.source} | super().to_json()


@dataclass(frozen=True)
class Report:
    steps: tuple[Step, ...]
    notices: tuple[Notice, ...] = ()
    errors: tuple[str, ...] = ()  # one for each file that could not be read

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(step.verdict for step in self.steps)
        return {str(verdict): found[verdict] for verdict in Verdict}

    @property
    def refuted(self) -> list[Step]:
        return [step for step in self.steps if step.verdict is Verdict.REFUTED]

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())
        return f"{len(self.steps)} step{'s' * (len(self.steps) != 1)}: {counts}"

    def __str__(self) -> str:
        from symvc.documents.reporting.text import text_report

        return text_report(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "steps": [step.to_json() for step in self.steps],
            "summary": self.counts,
            "notices": list(map(str, self.notices)),
            "errors": list(self.errors),
        }
