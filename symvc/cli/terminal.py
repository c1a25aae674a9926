"""What the commands share: colour, JSON output and the types of common options."""

import argparse
import json
import math
import os
import sys

_COLOURS = {"proved": 32, "refuted": 31, "conditional": 33, "assumed": 33, "unknown": 35, "unread": 35}


def paint(verdict: str) -> str:
    """The verdict's word, in its colour if standard output is a terminal that wants colour."""
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[1;{_COLOURS[verdict]}m{verdict}\x1b[0m" if wanted and verdict in _COLOURS else str(verdict)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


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
