"""The verdict on each step and result of a derivation file, with its place."""

import linecache
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from symvc.publish.things import chains
from symvc.report.outcome import Outcome, Verdict
from symvc.report.records import Chain, Result, Step
from symvc.report.text import TextWriter


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    outcome: Outcome
    owner: str  # the result or the variable that it belongs to, if any
    slip: bool = False

    @property
    def wrong(self) -> bool:
        return self.outcome.verdict is (Verdict.PROVED if self.slip else Verdict.REFUTED)

    @property
    def passed(self) -> bool:
        accepted = (Verdict.REFUTED,) if self.slip else (Verdict.PROVED, Verdict.ASSUMED, Verdict.CONTEXT)
        return self.outcome.verdict in accepted

    def describe(self, writer: TextWriter) -> str:
        """As a compiler would: the place, the verdict with what it carries, and the line of source."""
        place = f"{shown_path(self.file)}:{self.line}: " if self.file else ""
        slip = "shown as a slip, which needs a counterexample, but " if self.slip else ""
        linecache.checkcache(self.file)
        source = linecache.getline(self.file, self.line).strip()
        return place + slip + writer.outcome(self.outcome) + (f"\n  | {source}" if source else "")


def shown_path(file: str) -> str:
    path = Path(file).resolve()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def findings(records: Iterable[object], named: Mapping[str, object]) -> tuple[Finding, ...]:
    """Each step is found once, however many chains and proofs hold it."""
    found: dict[tuple[object, ...], Finding] = {}

    def steps(steps: Iterable[Step], owner: str) -> None:
        for step in steps:
            key = (step.file, step.line, step.outcome.claim, step.outcome.given, step.right)
            found.setdefault(key, Finding(step.file, step.line, step.outcome, owner))

    records = list(records)
    for result in (record for record in records if isinstance(record, Result)):
        own = [step for chain in chains(result.proof) for step in chain.steps]
        steps(own, result.name)
        finding = Finding(result.file, result.line, result.outcome, result.name, result.slip)
        found.setdefault((result.name, result.outcome.claim, result.outcome.given), finding)
    for name, record in [*reversed(list(named.items())), *(("", record) for record in records)]:
        if isinstance(record, Chain):
            steps(record.steps, name)
    return tuple(sorted(found.values(), key=lambda finding: (finding.file, finding.line)))
