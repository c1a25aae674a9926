"""A report as one HTML file, with each formula typeset. It needs no network and no script."""

from html import escape
from importlib.resources import files
from itertools import groupby

from symvc.documents.reporting.report import Report, Step
from symvc.publish.html import mathml
from symvc.report.outcome import Verdict


def html_report(report: Report) -> str:
    switches = [
        f'<label class="{verdict}"><input type="checkbox" id="{verdict}" checked> {count} {verdict}</label>'
        for verdict, count in report.counts.items()
    ]
    hiding = [f"body:has(#{verdict}:not(:checked)) article.{verdict} {{ display: none; }}" for verdict in Verdict]
    slips = [
        f'<li><a href="#step-{number}">{escape(str(step.place))}</a></li>'
        for number, step in enumerate(report.steps)
        if step.verdict is Verdict.REFUTED
    ]
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>symvc check</title>',
        "<style>",
        files(__package__).joinpath("report.css").read_text(encoding="utf-8"),
        *hiding,
        f"</style>\n</head>\n<body>\n<h1>symvc check: {len(report.steps)} steps</h1>",
        f"<nav>{' '.join(switches)}</nav>",
        *(f'<p class="notice">{escape(str(said))}</p>' for said in (*report.errors, *report.notices)),
        *(["<h2>Refuted</h2>\n<ul>", *slips, "</ul>"] if slips else []),
    ]
    for file, steps in groupby(enumerate(report.steps), lambda pair: pair[1].file):
        lines += [f"<h2>{escape(file)}</h2>", *(_article(number, step) for number, step in steps)]
    return "\n".join([*lines, "</body>\n</html>\n"])


def _article(number: int, step: Step) -> str:
    def typeset(formulas: tuple[str, ...]) -> str:
        return ", &ensp;".join(map(mathml, formulas))

    facts = {
        "given": typeset(step.given),
        "counterexample": typeset(step.point),
        **dict(zip(("left side", "right side"), map(escape, step.sides), strict=False)),
        "needs": typeset(step.needs),
        "rests on": escape(", ".join(step.rests_on)),
        "true instead": step.suggestion and mathml(step.suggestion),
        "reason": escape(step.reason),
    }
    rows = "".join(f"<dt>{name}</dt><dd>{fact}</dd>" for name, fact in facts.items() if fact)
    cell = f"cell {step.cell}, " * (step.cell is not None)
    return (
        f'<article class="{step.verdict}" id="step-{number}">'
        f"<header><b>{step.verdict}</b> {cell}line {step.line}</header>"
        f'<div class="formula">{mathml(step.claim, display=True)}</div><dl>{rows}</dl></article>'
    )
