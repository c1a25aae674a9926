"""What the calculating commands share: the options of a bound, and the ways to write a table or a figure."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from symvc.errors import SymvcError
from symvc.report.figure import Figure
from symvc.report.table import Table

_QUANTITIES = {
    "dvc": ("D", "the VC dimension"),
    "n": ("N", "the number of samples"),
    "epsilon": ("E", "the tolerance, such as 0.1 or 5%%"),
    "delta": ("D", "the probability of failure, such as 0.05, 1/20 or 1e-6"),
    "hypotheses": ("M", "the size of the class, for hoeffding and realizable (default 1)"),
    "errors": ("K", "the errors on the test set, for binomial"),
}
_SUFFIXES = {".txt": "text", ".csv": "csv", ".tex": "latex", ".md": "markdown"}
GROWTH_HELP = "sauer, power, power-plus-one, exp, a class from `symvc classes`, or a formula in N and d"


def allow_negatives(parser: argparse.ArgumentParser) -> None:
    """argparse would take -1e-3, or the point -1,0, for an option."""
    parser._negative_number_matcher = re.compile(r"-\.?\d")


def add_bound_options(parser: argparse.ArgumentParser, digits: int, **several: Any) -> None:
    allow_negatives(parser)
    bounds = "vc (the default), hoeffding, realizable, rademacher, parrondo, devroye, binomial, or a formula"
    parser.add_argument("--bound", help=bounds, **several)
    parser.add_argument("--growth", help=f"{GROWTH_HELP} (default sauer)", **several)
    for name, (metavar, meaning) in _QUANTITIES.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=meaning, **several)
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a symbol of your own formula")
    parser.add_argument("--digits", default=digits, metavar="K", help=f"certified digits (default {digits})")


def quantities(args: argparse.Namespace) -> dict[str, Any]:
    """The values on the command line, as `solve` and `sweep` take them."""
    given: dict[str, Any] = {"parameters": {}}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise SymvcError(f"--set takes NAME=VALUE, not {setting!r}")
        given["parameters"][name.strip()] = value
    for name in ("bound", "growth", "digits", *_QUANTITIES):
        value = getattr(args, name)
        given[name] = value[0] if isinstance(value, list) and len(value) == 1 else value
    return {name: value for name, value in given.items() if value is not None}


def add_output_options(parser: argparse.ArgumentParser, figures: bool = True, json: bool = False) -> None:
    forms = parser.add_mutually_exclusive_group()
    for form in ("csv", "latex", "markdown", *(["json"] if json else [])):
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=f"print {form}")
    kinds = ".csv, .tex, .md or .txt" + (", or a figure as .svg, .pdf or .png" if figures else "")
    forms.add_argument("-o", "--output", type=Path, metavar="FILE", help=f"write {kinds}")


def wants_figure(args: argparse.Namespace) -> bool:
    return args.output is not None and args.output.suffix.lower() in (".svg", ".pdf", ".png")


def emit(args: argparse.Namespace, table: Callable[[], Table], figure: Callable[[], Figure] | None = None) -> None:
    if figure and wants_figure(args):
        figure().save(args.output)
    elif args.output is None:
        print(_written(table(), args.form), end="")
    elif form := _SUFFIXES.get(args.output.suffix.lower()):
        args.output.write_text(_written(table(), form), encoding="utf-8")
    else:
        kinds = ", ".join([*_SUFFIXES, *([".svg", ".pdf", ".png"] if figure else [])])
        raise SymvcError(f"{args.output}: its name must end in one of {kinds}")


def _written(table: Table, form: str | None) -> str:
    if form == "latex":
        from symvc.publish.tables import table_latex

        return table_latex(table) + "\n"
    from symvc.theory.sweeps.text import table_csv, table_text

    return table._repr_markdown_() + "\n" if form == "markdown" else (table_csv if form == "csv" else table_text)(table)
