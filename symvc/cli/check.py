"""Check the formulas of LaTeX, Markdown and notebooks, as a spell-checker does words. Nothing in a document is run.

Refuted steps are printed, and then the count of each verdict. Exit status: 0 nothing is refuted, 1 something is,
2 a file cannot be read, 3 with --strict a step is unknown, unread or conditional.
"""

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from symvc.cli import BAD_INPUT, FINE, REFUTED, UNDECIDED
from symvc.cli.terminal import count, print_json, seconds, text_writer
from symvc.cli.watch import watch
from symvc.documents.checking import check
from symvc.documents.deciding import Progress
from symvc.documents.reporting import report as reports
from symvc.documents.reporting.text import annotations, text_report
from symvc.errors import SymvcError
from symvc.report.outcome import Verdict
from symvc.settings import load_settings

_QUICK = 20  # searches, below which no progress bar is drawn


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="documents, or folders of them")
    parser.add_argument(
        "--strict", action="store_true", help="list the undecided steps too, and exit 3 if there is one"
    )
    parser.add_argument("--all", action="store_true", help="list every step")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--github", action="store_true", help="add annotations (the default in GitHub Actions)")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a report with each formula typeset")
    parser.add_argument("--macros", type=Path, action="append", default=[], metavar="FILE", help="read macros from it")
    parser.add_argument("--watch", action="store_true", help="check again after each save")
    parser.add_argument("--timeout", type=seconds, metavar="S", help="about the most for one step (default 5)")
    parser.add_argument("--jobs", type=count, metavar="N", help="workers (default: one for each core)")
    parser.add_argument("--no-cache", action="store_true", help="neither use nor keep verdicts between runs")


def run(args: argparse.Namespace) -> int:
    if args.watch:
        watch([*args.paths, *args.macros], lambda: _check(args))
    return _check(args)


def _check(args: argparse.Namespace) -> int:
    settings = load_settings()
    strict = args.strict or settings.strict
    with _progress_bar() as progress:
        timeout, jobs = args.timeout or settings.timeout, args.jobs or settings.jobs
        report = check(
            args.paths, macros=args.macros, timeout=timeout, jobs=jobs, cache=not args.no_cache, progress=progress
        )
    for message in (
        *(f"{notice.place}: note: {notice.message}" for notice in report.notices),
        *(f"symvc: {e}" for e in report.errors),
    ):
        print(message, file=sys.stderr)
    shown = list(Verdict) if args.all else [Verdict.REFUTED, *reports.UNDECIDED * strict]
    if args.json:
        print_json(report.to_json())
    else:
        if args.github or os.environ.get("GITHUB_ACTIONS") == "true":
            for line in annotations(report, replace(text_writer(), paint=str), shown):
                print(line)
        print(text_report(report, text_writer(), shown))
    if args.html:
        _write_html(report, args.html)
    if report.errors:
        return BAD_INPUT
    is_undecided = strict and any(step.verdict in reports.UNDECIDED for step in report.steps)
    return REFUTED if report.refuted else UNDECIDED if is_undecided else FINE


def _write_html(report: reports.Report, path: Path) -> None:
    from symvc.documents.reporting.html import html_report
    from symvc.publish.files import sealed, write_all

    if path.suffix != ".html":
        raise SymvcError(f"{path}: the name of the report must end in .html")
    write_all(path.parent, {path.name: sealed(path.name, html_report(report), "export")})


@contextlib.contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda done, added: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(*progress.Progress.get_default_columns(), console=Console(stderr=True), transient=True)
    task = bar.add_task("checking", total=0)

    def advance(done: int, added: int) -> None:
        total = (bar.tasks[0].total or 0) + added
        bar.update(task, advance=done, total=total)
        if total >= _QUICK:
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
