"""Print a script that makes the shell complete symvc's commands and options."""

import argparse

import shtab

from symvc.cli import COMMANDS, FINE, make_parser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=shtab.SUPPORTED_SHELLS)


def run(args: argparse.Namespace) -> int:
    print(shtab.complete(make_parser(COMMANDS), args.shell))
    return FINE
