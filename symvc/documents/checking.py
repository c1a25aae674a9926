"""Checking files and folders."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from symvc.documents.cache import Cache
from symvc.documents.context.planning import Planner
from symvc.documents.context.sentences import events_of
from symvc.documents.deciding import Decider, Progress
from symvc.documents.reading.files import documents_in, passages_of
from symvc.documents.reading.passages import Notice, Place
from symvc.documents.reporting.report import Report, Step
from symvc.errors import SymvcError
from symvc.report.outcome import Verdict
from symvc.workers import usable_cores

_Path = str | os.PathLike[str]
_SHARE = 0.1  # of the time limit that one search gets, since a step takes several
_DECIDED = (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.REFUTED)


def check(
    paths: _Path | Iterable[_Path],
    *,
    macros: Iterable[_Path] = (),
    timeout: float = 5.0,
    jobs: int | None = None,
    cache: bool = True,
    progress: Progress = lambda done, added: None,
) -> Report:
    """The verdict on each step of these documents and folders. `macros` names files of macro definitions.

    Among several files, one that cannot be read is listed in the report's `errors`. Alone, it raises a SymvcError.
    """
    files = documents_in(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
    preambles = [Path(path) for path in ([macros] if isinstance(macros, str | os.PathLike) else macros)]
    steps: list[Step] = []
    notices: list[Notice] = []
    errors: list[str] = []
    seen: set[Path] = set()
    for file in files:
        if file.resolve() in seen:
            continue
        try:
            if file.suffix == ".py":
                steps += _derivation_steps(file)
                continue
            planner = Planner(events_of(passages_of(file, preambles, seen)), timeout * _SHARE)
        except SymvcError as error:
            if len(files) == 1:
                raise
            errors.append(str(error))
            continue
        notices += planner.notices
        steps += _steps(planner, Decider(Cache(file if cache else None), jobs or usable_cores(), progress))
    return Report(tuple(steps), tuple(notices), tuple(errors))


def _steps(planner: Planner, decider: Decider) -> list[Step]:
    outcomes = None
    try:
        outcomes = decider.decide(planner.steps)
    finally:
        decider.cache.save(is_complete=outcomes is not None)
    return [
        Step.of(outcome, step.place, step.text, step.displayed)
        for step, outcome in zip(planner.steps, outcomes, strict=True)
        if outcome.verdict in _DECIDED or not step.only_if_decided
    ]


def _derivation_steps(file: Path) -> Iterator[Step]:
    from symvc.publish.chapters import read_chapters
    from symvc.publish.findings import shown_path

    (chapter,) = read_chapters([file], 1)
    if isinstance(chapter, SymvcError):
        raise chapter
    for finding in chapter.findings:
        outcome = finding.outcome
        if finding.slip and finding.passed:
            outcome = replace(outcome, verdict=Verdict.CONTEXT, reason="a slip that is shown on purpose")
        yield Step.of(outcome, Place(shown_path(finding.file or str(file)), finding.line, 1), outcome.claim, True)
