"""Compare growth bounds, or the growth functions of classes, with 2^N, as a table or a plot."""

import argparse

from symvc.cli import FINE
from symvc.cli.calculators import GROWTH_HELP, add_output_options, emit
from symvc.theory.bounds.catalogue import GROWTHS
from symvc.theory.sweeps.sweep import growth_sweep


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("growth", nargs="*", help=f"{GROWTH_HELP} (default: the four bounds)")
    parser.add_argument("--dvc", metavar="D", help="the VC dimension")
    parser.add_argument("--n", nargs="+", default="1..12", help="numbers of points, or a range (default 1..12)")
    parser.add_argument("--points", help="how many values a long range takes (default 10)")
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    usual = [name for name in GROWTHS if name != "power" or args.dvc not in ("0", "1")]
    curves = growth_sweep(args.growth or usual, n=args.n, dvc=args.dvc, points=args.points)
    emit(args, curves.table, curves.figure)
    return FINE
