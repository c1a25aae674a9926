"""What the commands share: colour, JSON output and the types of common options."""

import argparse
import json
import math
import os
import sys

from symvc.cli import FINE, REFUTED, UNDECIDED
from symvc.errors import SymvcError
from symvc.report.outcome import Outcome, Verdict
from symvc.report.text import TextWriter

_COLOURS = {"proved": 32, "refuted": 31, "conditional": 33, "assumed": 33, "unknown": 35, "unread": 35}


def paint(verdict: str) -> str:
    """The verdict's word, in its colour if standard output is a terminal that wants colour."""
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[1;{_COLOURS[verdict]}m{verdict}\x1b[0m" if wanted and verdict in _COLOURS else str(verdict)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def text_writer() -> TextWriter:
    return TextWriter(_plain, paint)


def _plain(latex: str) -> str:
    from symvc.latex.plain import plain
    from symvc.latex.reader import read

    try:
        return plain(read(latex))
    except SymvcError:
        return latex


def print_outcome(outcome: Outcome, args: argparse.Namespace) -> int:
    """Print `outcome` in the format that `add_formats` let the user choose, and return its exit status."""
    if args.json:
        steps = [{"statement": line.statement, "reason": line.reason} for line in outcome.explanation]
        print_json(outcome.to_json() | ({"explanation": steps} if steps else {}))
    elif args.latex:
        from symvc.publish.exporting import outcome_latex

        print(outcome_latex(outcome), end="")
    else:
        print(text_writer().outcome(outcome))
    return {Verdict.PROVED: FINE, Verdict.REFUTED: REFUTED}.get(outcome.verdict, UNDECIDED)


def add_formats(parser: argparse.ArgumentParser) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--latex", action="store_true", help="print LaTeX")


def add_layout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--width", help="of a fragment's lines: article, twocolumn, beamer, or a length such as 8cm")
    parser.add_argument("--prefix", help="put before every label")
    parser.add_argument("--force", action="store_true", help="overwrite files that symvc did not write")


def seconds(text: str) -> float:
    value = float(text)
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"expected a positive number of seconds, not {text}")
    return value


def count(text: str) -> int:
    value = int(text)
    if value < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text}")
    return value
