"""Decide a claim, for all values that satisfy the givens. Formulas are LaTeX or plain text.

Exit status: 0 proved, 1 refuted, 2 unreadable, 3 any other verdict. With --batch it is 0 once every line is answered.
"""

import argparse
import sys
from pathlib import Path

from symvc.cli import FINE
from symvc.cli.terminal import add_formats, count, print_json, print_outcome, seconds
from symvc.errors import SymvcError
from symvc.report.outcome import Outcome, Verdict
from symvc.settings import load_settings
from symvc.workers import usable_cores
from symvc.workers.proving import prove


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("claim", nargs="?", metavar="CLAIM")
    parser.add_argument("--given", "-g", action="append", default=[], metavar="G", help="a hypothesis; may be repeated")
    parser.add_argument("--explain", action="store_true", help="print the proof in steps")
    parser.add_argument("--certificate", type=Path, metavar="FILE", help="save the proof for `symvc replay`")
    parser.add_argument("--timeout", type=seconds, metavar="S", help="seconds for each claim (default 5)")
    parser.add_argument("--batch", metavar="FILE", help='answer lines of {"id", "claim", "given"}; - is standard input')
    parser.add_argument("--jobs", type=count, metavar="N", help="workers for --batch (default: one for each core)")
    add_formats(parser)


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    timeout = args.timeout or settings.timeout
    if args.batch:
        if args.claim or args.given or args.explain or args.certificate or args.latex:
            raise SymvcError("--batch takes claims and givens from its file, and goes with --jobs and --timeout only")
        return _batch(args.batch, args.jobs or settings.jobs or usable_cores(), timeout)
    if args.claim is None:
        raise SymvcError("prove needs a claim, such as 'x^2 + 1 >= 2x', or --batch FILE")
    claim, *given = (formula.strip() for formula in (args.claim, *args.given))
    try:
        outcome = prove(claim, given, timeout=timeout, explain=args.explain, certificate=bool(args.certificate))
    except SymvcError as error:
        if args.json:
            print_json(Outcome(Verdict.UNREAD, claim, tuple(given), reason=str(error)).to_json())
        raise
    status = print_outcome(outcome, args)
    if args.certificate and outcome.certificate:
        args.certificate.write_text(outcome.certificate, encoding="utf-8")
    elif args.certificate:
        print(f"symvc: there is no proof, so {args.certificate} was not written", file=sys.stderr)
    return status


def _batch(name: str, jobs: int, timeout: float) -> int:
    from symvc.workers.batch import answer_lines

    # Left open: the thread that reads ahead may be waiting on it when Ctrl-C ends the run.
    lines = open(0 if name == "-" else name, "rb")  # noqa: SIM115
    for answer in answer_lines(lines, jobs, timeout):
        print_json(answer)
    lines.close()
    return FINE
