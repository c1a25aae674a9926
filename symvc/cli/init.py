"""Start a folder of notes, with one small derivation and a settings file. Nothing that exists is overwritten."""

import argparse
from pathlib import Path

from symvc.cli import FINE
from symvc.errors import SymvcError

_DERIVATION = r'''from symvc import Derivation, Notes

notes = Notes("How many samples are enough")
notes.text(
    r"""
    For $M$ hypotheses, Hoeffding's inequality and the union bound put the chance of a misleading sample at no more
    than $2M e^{-2\epsilon^2 N}$. A sample size that grows like $\ln M$ brings this below $\delta$.
    """
)

# Change a sign or a constant, and `symvc build` answers with a counterexample.
enough = (
    Derivation(
        r"2M e^{-2\epsilon^2 N}",
        given=[r"M \ge 1", r"\epsilon > 0", r"0 < \delta < 1", r"N \ge \frac{1}{2\epsilon^2}\ln\frac{2M}{\delta}"],
    )
    .le(r"2M e^{-\ln(2M/\delta)}", why="the choice of $N$")
    .eq(r"\delta")
)
notes.add(enough, label="enough")
'''
_SETTINGS = r"""title = "Lecture notes"
# author = "Your name"
# width = "twocolumn"  # of the LaTeX fragments: article, twocolumn, beamer, or a length such as 8cm
# notation = { N = 'm', E_in = '\hat{R}' }
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this folder")


def run(args: argparse.Namespace) -> int:
    derivation, settings = args.folder / "derivations" / "samples.py", args.folder / "symvc.toml"
    if derivation.exists():
        raise SymvcError(f"{derivation} exists already")
    derivation.parent.mkdir(parents=True, exist_ok=True)
    derivation.write_text(_DERIVATION, encoding="utf-8")
    # A symvc.toml would hide the settings in a pyproject.toml.
    if not (settings.exists() or (args.folder / "pyproject.toml").exists()):
        settings.write_text(_SETTINGS, encoding="utf-8")
    place = "" if args.folder == Path() else f" in {args.folder}"
    print(f"wrote {derivation}; now run `symvc build`{place}")
    return FINE
