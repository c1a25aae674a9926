"""Check a saved proof with the kernel alone, and print what it proves. A certificate that was changed is rejected."""

import argparse
from pathlib import Path

from symvc import workers
from symvc.cli.terminal import add_formats, print_outcome, seconds
from symvc.errors import LimitError, SymvcError
from symvc.limits import CERTIFICATE_BYTES
from symvc.report.outcome import Outcome


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--timeout", type=seconds, default=60.0, metavar="S", help="seconds (default 60)")
    add_formats(parser)


def run(args: argparse.Namespace) -> int:
    if args.file.stat().st_size > CERTIFICATE_BYTES:
        raise LimitError(f"{args.file}: a certificate may be at most {CERTIFICATE_BYTES >> 20} MB")
    try:
        text = args.file.read_text(encoding="utf-8-sig")
        outcome: Outcome = workers.run("symvc.derive.claims:replay", text, timeout=args.timeout)
    except UnicodeDecodeError as error:
        raise SymvcError(f"{args.file}: the file is not UTF-8") from error
    except (SymvcError, workers.WorkerError) as error:
        raise SymvcError(f"{args.file}: rejected: {error}") from error
    return print_outcome(outcome, args)
