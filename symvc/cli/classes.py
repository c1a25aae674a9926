"""The growth function, break point and VC dimension of a textbook class, or of a finite class in a table.

A table is a CSV file of 0 and 1, or of -1 and +1, with a row for each hypothesis and a column for each point.
"""

import argparse
from typing import Any

from symvc.cli import FINE
from symvc.cli.calculators import add_output_options, emit
from symvc.cli.terminal import count, print_json
from symvc.errors import SymvcError
from symvc.theory.classes.catalogue import CLASS_NAMES, HypothesisClass, class_table, hypothesis_class
from symvc.theory.classes.finite import finite_class
from symvc.theory.numeric.quantities import shown


def configure(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("name", nargs="?", help=f"one of {', '.join(CLASS_NAMES)} (default: all)")
    which.add_argument("--table", metavar="FILE", help="a finite class")
    parser.add_argument("--dimension", metavar="M", help="of the inputs, for perceptron and polynomials (default 2)")
    parser.add_argument("--degree", metavar="K", help="for polynomials (default 2)")
    parser.add_argument("--up-to", type=count, metavar="N", help="the last N of a finite class's growth function")
    add_output_options(parser, figures=False, json=True)


def run(args: argparse.Namespace) -> int:
    if not args.name and (args.dimension or args.degree):
        raise SymvcError("--dimension and --degree need the name of a class: perceptron or polynomials")
    if args.table:
        return _finite(args)
    names = [args.name] if args.name else CLASS_NAMES
    classes = [hypothesis_class(name, dimension=args.dimension, degree=args.degree) for name in names]
    if args.form == "json":
        print_json(_facts(classes[0]) if args.name else list(map(_facts, classes)))
    else:
        emit(args, lambda: class_table(*classes))
    return FINE


def _facts(each: HypothesisClass) -> dict[str, Any]:
    sizes = {"break_point": each.break_point, "dvc": each.dvc}
    written = {name: None if size is None else shown(size) for name, size in sizes.items()}
    return {"name": each.name, "growth": each.growth.latex, **written, "standing": each.standing}


def _finite(args: argparse.Namespace) -> int:
    finite = finite_class(args.table)
    if args.form == "json":
        growth, shattered = list(map(str, finite.growth(args.up_to))), [finite.points[i] for i in finite.shattered]
        print_json(
            {"growth": growth, "break_point": str(finite.break_point), "dvc": str(finite.dvc), "shattered": shattered}
        )
    else:
        emit(args, lambda: finite.table(args.up_to))
    return FINE
