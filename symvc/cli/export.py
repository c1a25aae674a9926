"""Write LaTeX to \\input into a paper, a slide or an exercise sheet.

WHAT is the name of a library result, or FILE.py:VARIABLE for a derivation, lemma, solution, table or figure in a
derivation file, which is run. A variable that holds a dictionary of numbers becomes macros.
"""

import argparse
import contextlib
import sys
from pathlib import Path

from symvc.cli import FINE, REFUTED
from symvc.cli.terminal import add_layout, count
from symvc.errors import SymvcError
from symvc.publish.chapters import run_file
from symvc.publish.exporting import RefutedError, export


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", metavar="WHAT")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.tex", help="default: standard output")
    parser.add_argument("--no-proof", action="store_true", help="the statement only")
    parser.add_argument("--slides", action="store_true", help="let the steps appear one by one in beamer")
    parser.add_argument("--blank", type=steps, default=(), metavar="1,3", help="steps to leave blank")
    parser.add_argument("--blank-reasons", type=steps, default=(), metavar="1,3", help="reasons to leave blank")
    add_layout(parser)


def steps(text: str) -> list[int]:
    return [count(number) for number in text.split(",")]


def run(args: argparse.Namespace) -> int:
    if (args.blank or args.blank_reasons) and not args.output:
        raise SymvcError("a sheet with blanks needs -o FILE.tex, beside which its solutions are written")
    thing, label = _found(args.what)
    try:
        latex = export(
            thing,
            args.output,
            label=label,
            width=args.width,
            prefix=args.prefix,
            proof=not args.no_proof,
            slides=args.slides,
            blank=args.blank,
            blank_reasons=args.blank_reasons,
            force=args.force,
        )
    except RefutedError as error:
        print(error, file=sys.stderr)
        return REFUTED
    if not args.output:
        print(latex, end="")
    return FINE


def _found(what: str) -> tuple[object, str]:
    file, colon, name = what.rpartition(":")
    if what.endswith(".py"):
        raise SymvcError(f"name a variable of the file, as in {what}:step; `symvc build {what}` typesets all of it")
    if not (colon and file.endswith(".py")):
        return what, ""
    with contextlib.redirect_stdout(sys.stderr):
        variables, _ = run_file(Path(file))
    if name not in variables:
        raise SymvcError(f"{file} has no variable '{name}'")
    return variables[name], name
