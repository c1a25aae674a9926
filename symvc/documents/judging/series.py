"""A power series that is written as its first terms and dots."""

import re
from fractions import Fraction
from itertools import pairwise

from symvc.documents.formulas import grouped
from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.latex.reader import read
from symvc.terms.written import Formula, Kind, ungrouped

_DOTTED = re.compile(r"(?P<terms>.+)(?P<sign>[-+])\s*(?:\\[cl]?dots[bc]?|\.\.\.)\s*", re.DOTALL)
_FEWEST = 3  # terms, of which the third confirms the pattern of the first two


def series(text: str) -> Formula | None:
    """The sum whose exponents, and whose coefficients or their reciprocals, go up in equal steps."""
    if not (dotted := _DOTTED.fullmatch(text)):
        return None
    try:
        written = read(dotted["terms"])
    except SymvcError:
        return None
    terms = [term for part in written.args if (term := _monomial(part))]
    if written.kind is not Kind.ADD or len(terms) < max(_FEWEST, len(written.args)):
        return None
    bases = {base for _, powers in terms for base in powers}
    signs = [*(coefficient > 0 for coefficient, _ in terms), dotted["sign"] == "+"]
    changes = {a != b for a, b in pairwise(signs)}
    index = next((letter for letter in "kjil" if letter not in re.sub(r"\\[A-Za-z]+", "", text)), None)
    if len(bases) != 1 or len(changes) != 1 or not index:
        return None
    (base,) = bases
    exponents = [powers.get(base, 0) for _, powers in terms]
    is_inverse = min(exponents) < 0
    top = _progression([abs(coefficient.numerator) for coefficient, _ in terms], index)
    bottom = _progression([coefficient.denominator for coefficient, _ in terms], index)
    exponent = _progression([-each if is_inverse else each for each in exponents], index)
    if not (top and bottom and exponent) or index not in exponent:
        return None
    power, sign = f"{latex(grouped(base))}^{{{exponent}}}", f"(-1)^{index}" * changes.pop()
    body = rf"\frac{{{top}}}{{({bottom}) \cdot {power}}}" if is_inverse else rf"\frac{{{top}}}{{{bottom}}} {power}"
    return grouped(read(rf"{'' if signs[0] else '-'}\sum_{{{index}=0}}^{{\infty}} {sign} {body}"))


def _progression(values: list[int], index: str) -> str:
    step, *others = {b - a for a, b in pairwise(values)}
    return "" if others or step < 0 else f"{step}{index} + {values[0]}" if step else str(values[0])


def _monomial(term: Formula) -> tuple[Fraction, dict[Formula, int]] | None:
    """The coefficient, and the exponent of each base."""
    term = ungrouped(term)
    if term.kind is Kind.NUMBER:
        return (Fraction(term.text), {}) if Fraction(term.text) else None
    if term.kind is Kind.POWER:
        base, exponent = map(ungrouped, term.args)
        is_whole = exponent.kind is Kind.NUMBER and exponent.text.isdigit()
        return (Fraction(1), {base: int(exponent.text)}) if is_whole else None
    if term.kind not in (Kind.NEGATE, Kind.MULTIPLY, Kind.DIVIDE):
        return Fraction(1), {term: 1}
    coefficient = Fraction(-1 if term.kind is Kind.NEGATE else 1)
    powers: dict[Formula, int] = {}
    for position, part in enumerate(term.args):
        if not (factor := _monomial(part)):
            return None
        direction = -1 if term.kind is Kind.DIVIDE and position else 1
        coefficient *= factor[0] ** direction
        powers |= {base: powers.get(base, 0) + direction * count for base, count in factor[1].items()}
    return coefficient, powers
