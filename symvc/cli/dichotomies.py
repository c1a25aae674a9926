"""List the dichotomies that perceptrons make on given points, each with a separator, or draw them."""

import argparse

from symvc.cli import FINE
from symvc.cli.calculators import add_output_options, allow_negatives, emit
from symvc.cli.terminal import print_json
from symvc.theory.classes.dichotomies import dichotomies


def configure(parser: argparse.ArgumentParser) -> None:
    allow_negatives(parser)
    parser.add_argument("points", nargs="+", metavar="POINT", help="its coordinates, such as 0,1 or -1/2,0.3")
    parser.add_argument("--degree", default=1, metavar="K", help="separate by polynomials of this degree (default 1)")
    add_output_options(parser, json=True)


def run(args: argparse.Namespace) -> int:
    found = dichotomies(args.points, args.degree)
    if args.form == "json":
        listed = [
            {"labels": list(labels), "weights": list(map(str, weights)), "separator": found.separator(labels)}
            for labels, weights in found.separators.items()
        ]
        print_json({"count": str(len(found)), "shattered": found.shattered, "dichotomies": listed})
    else:
        emit(args, found.table, found.figure)
    return FINE
