"""A report as a compiler would print it, and as annotations for GitHub Actions."""

from collections.abc import Collection, Iterator

from rich.cells import cell_len

from symvc.documents.reporting.report import Report, Step
from symvc.report.outcome import Verdict
from symvc.report.text import TextWriter

_PLAIN = TextWriter()
_SHOWN = (Verdict.REFUTED,)


def text_report(report: Report, writer: TextWriter = _PLAIN, shown: Collection[Verdict] = _SHOWN) -> str:
    return "\n\n".join([*(_described(step, writer) for step in report.steps if step.verdict in shown), report.summary])


def _described(step: Step, writer: TextWriter) -> str:
    first, *facts = writer.outcome(step).split("\n")
    # A document may hold the codes that steer a terminal.
    excerpt = "".join(character if character.isprintable() else " " for character in step.place.excerpt)
    caret = " " * cell_len(excerpt[: step.place.caret]) + "^"
    return "\n".join([f"{step.place}: {first}", *([f"  | {excerpt}", f"  | {caret}"] if excerpt else []), *facts])


def annotations(report: Report, writer: TextWriter, shown: Collection[Verdict]) -> Iterator[str]:
    for step in report.steps:
        if step.verdict in shown:
            level = {Verdict.REFUTED: "error", Verdict.PROVED: "notice"}.get(step.verdict, "warning")
            where = f"line={step.line},col={step.column}," if step.cell is None else ""
            title = f"symvc: {step.verdict}" + (f" in cell {step.cell}, line {step.line}" if step.cell else "")
            properties = f"file={_property(step.file)},{where}title={_property(title)}"
            yield f"::{level} {properties}::{_data(writer.outcome(step))}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
