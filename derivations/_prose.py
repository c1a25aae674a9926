"""Checked formulas and computed numbers for running text."""

from dataclasses import replace
from fractions import Fraction

import symvc


def checked(claim, *given):
    """A claim for the middle of a sentence. The build checks it like any other step."""
    symvc.lemma("", claim, given)
    return f"${claim}$"


def decimal(value, places=2):
    """A number rounded for reading, without trailing zeros."""
    return f"{float(round(Fraction(value), places)):g}"


def plot(curves, name, caption, legend):
    """A sweep's figure, in our own words."""
    return replace(curves, caption=caption, columns=dict(zip(legend, curves.columns.values(), strict=True))).figure(
        name
    )
