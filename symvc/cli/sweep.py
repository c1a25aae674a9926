"""Solve bounds at many values, as a table or a plot.

Give one quantity several values, as in `--n 100 1000 10000` or `--n 100..10^5`, and leave one out. Several bounds or
growths are compared side by side.
"""

import argparse

from symvc.cli import FINE
from symvc.cli.calculators import add_bound_options, add_output_options, emit, quantities, wants_figure
from symvc.theory.sweeps.sweep import DIGITS, sweep

_PLOTTED_POINTS = 200


def configure(parser: argparse.ArgumentParser) -> None:
    add_bound_options(parser, DIGITS, nargs="+", action="extend")
    parser.add_argument("--points", help=f"how many values A..B takes (default 10, or {_PLOTTED_POINTS} for a plot)")
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    curves = sweep(**quantities(args), points=args.points or (_PLOTTED_POINTS if wants_figure(args) else None))
    emit(args, curves.table, curves.figure)
    return FINE
