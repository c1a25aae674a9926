r"""Dots whose pattern is evident: a_1 + \dots + a_n, n(n-1)\cdots(n-k+1), \{1, \dots, n\}."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import factorial, prod
from typing import NamedTuple

from symvc.terms.written import INFINITY, Formula, Kind, negated, number, symbol, ungrouped

DOTS = Formula(Kind.OPAQUE, text=r"\dots")
_MOST_NODES = 150  # in the parts around the dots
_MOST_SHOWN = 5  # parts before the dots
_SMALL = 10**6  # numbers that show a pattern are below this

# Integer multiples of letters; the constant term is under None.
_Linear = Counter[Formula | None]


class Pattern(NamedTuple):
    variable: Formula
    low: Formula
    high: Formula
    general: Formula

    @property
    def range(self) -> Formula:
        return Formula(Kind.RANGE, (self.low, self.high))


def pattern(parts: list[Formula]) -> Pattern | None:
    """The one pattern of parts that differ in an integer which counts by ones, or None."""
    nodes = [node for part in parts for node in part.walk()]
    used = {node.text for node in nodes}
    variable = next((symbol(letter) for letter in "ijklr" if letter not in used), None)
    if parts.count(DOTS) != 1 or parts[0] == DOTS or variable is None or len(nodes) > _MOST_NODES:
        return None
    first, last = parts[: parts.index(DOTS)], parts[parts.index(DOTS) + 1 :]
    if len(first) == 1:
        return _from_ends(first[0], last[0], variable) if len(last) == 1 else None
    fitting = {found for found in _guesses(first, last, variable) if _fits(found, first)} if len(last) < 2 else set()
    if len(fitting) == 1:
        return fitting.pop()
    return None if fitting else _progression(first, last, variable)


def pattern_among(parts: list[Formula], may_go_on: bool) -> tuple[list[Formula], Pattern, list[Formula]] | None:
    r"""The pattern, and the parts before and after it, as in c + x_1 + \dots + x_n - nm."""
    if found := pattern(parts):
        return [], found, []
    if parts.count(DOTS) != 1 or negated(DOTS) in parts:
        return None
    dots = parts.index(DOTS)
    end = dots + 2 if may_go_on else len(parts)
    for start in range(max(0, dots - _MOST_SHOWN), dots):
        if found := pattern(parts[start:end]):
            # x_1 + x_3 + ... + x_n does not start at x_3.
            sequences = {node.args[0] for node in found.general.walk() if node.kind is Kind.INDEXED}
            if not start or sequences and sequences.isdisjoint(parts[start - 1].walk()):
                return parts[:start], found, parts[end:]
    return None


def integer_range(parts: list[Formula]) -> Formula | None:
    r"""The RANGE that `1, 2, \dots, n` or `m+1, \dots, 2m` spells out."""
    if len(parts) == 3 and parts[1] == DOTS:
        low, high = (_linear(end) for end in parts[::2])
        # 2, ..., 2n may be the even numbers.
        if low and high and _is_rise(_difference(high, low)):
            is_strided = len(low) == 1 and any(size == low[None] > 1 for name, size in high.items() if name)
            return None if is_strided else Formula(Kind.RANGE, (parts[0], parts[2]))
        if low and not any(node.kind is Kind.POWER or node == DOTS for node in parts[2].walk()) and not high:
            return Formula(Kind.RANGE, (parts[0], parts[2])) if parts[2].kind is not Kind.NUMBER else None
    found = pattern(parts)
    if found and found.general.kind is Kind.ADD and found.general.args[-1] == found.variable:
        return Formula(Kind.RANGE, (parts[0], parts[-1])) if parts[-1] != DOTS else None
    return found.range if found and found.general == found.variable else None


def _from_ends(first: Formula, last: Formula, variable: Formula) -> Pattern | None:
    """Two ends alone fix the step only for a subscript, or for a count from 0 or 1 up to a letter."""
    differences: set[tuple[Formula, Formula]] = set()
    general = _generalised(first, last, variable, differences)
    if len(differences) != 1:
        return None
    low, high = map(ungrouped, differences.pop())
    start, end = _linear(low), _linear(high)
    if start is None or end is None or not _is_rise(_difference(end, start)):
        return None
    is_subscript = any(node.kind is Kind.INDEXED and variable in node.args for node in general.walk())
    is_count = low.text in ("0", "1") and all(size == 1 for name, size in end.items() if name)
    return Pattern(variable, low, high, general) if is_subscript or is_count else None


def _is_rise(gap: _Linear) -> bool:
    """Whether this difference of two ends is meant to be positive: 3, n-1 or n-m, but not 1-n."""
    return any(size > 0 for name, size in gap.items() if name or len(gap) == 1)


def _generalised(first: Formula, last: Formula, hole: Formula, differences: set[tuple[Formula, Formula]]) -> Formula:
    if first == last:
        return first
    is_alike = (first.kind, first.text, len(first.args)) == (last.kind, last.text, len(last.args))
    if first.args and is_alike and (_linear(first) is None or _linear(last) is None):
        pairs = zip(first.args, last.args, strict=True)
        return replace(first, args=tuple(_generalised(a, b, hole, differences) for a, b in pairs))
    differences.add((first, last))
    return hole


def _guesses(first: list[Formula], last: list[Formula], variable: Formula) -> list[Pattern]:
    """Patterns whose general part is the last one shown, with something in it taken for the variable."""
    model, guesses = (last or first)[-1], []
    differences: set[tuple[Formula, Formula]] = set()
    general = _generalised(first[-1 if last else -2], model, variable, differences)
    options = [(differences.pop()[1], general)] if len(differences) == 1 else []
    options += [(node, substituted(model, node, variable)) for node in model.walk() if node.kind is not Kind.GROUP]
    starts = {0, 1, 2} | {int(node.text) for node in first[0].walk() if node.text.isdigit() and len(node.text) < 6}
    for high, general in options:
        general = ungrouped(substituted(general, Formula(Kind.GROUP, (variable,)), variable))
        end = _value(high)
        for low in starts:
            if not last:
                guesses += [Pattern(variable, number(low), INFINITY, general)] * (end == low + len(first) - 1)
            elif end is None or end.denominator == 1 and end >= low + len(first):
                guesses.append(Pattern(variable, number(low), ungrouped(high), general))
    return guesses


def _fits(found: Pattern, first: list[Formula]) -> bool:
    values = (number(int(found.low.text) + step) for step in range(len(first)))
    shown = (substituted(found.general, found.variable, value) for value in values)
    return all(_tidied(a) == _tidied(b) for a, b in zip(first, shown, strict=True))


def _progression(first: list[Formula], last: list[Formula], variable: Formula) -> Pattern | None:
    """Parts that rise or fall by 1 from a letter: n, n-1, ..., n-k+1."""
    forms = [form for part in (*first, *last) if (form := _linear(part)) is not None]
    if not last or len(forms) < len(first) + len(last):
        return None
    steps = [_difference(b, a) for place, (a, b) in enumerate(pairwise(forms), 1) if place != len(first)]
    if any(step != steps[0] for step in steps) or steps[0] not in ({None: 1}, {None: -1}):
        return None
    is_rising, start = steps[0][None] == 1, ungrouped(first[0])
    count = _difference(forms[-1], forms[0]) if is_rising else _difference(forms[0], forms[-1])
    if not _is_rise(count):
        return None
    terms = start.args if start.kind is Kind.ADD else (start,)
    general = Formula(Kind.ADD, (*terms, variable if is_rising else negated(variable)))
    return Pattern(variable, number(0), _written(count), general)


def _linear(formula: Formula) -> _Linear | None:
    formula, form = ungrouped(formula), _Linear({None: 0})
    if (value := _value(formula)) is not None:
        return _Linear({None: int(value)}) if value.denominator == 1 and formula.kind is not Kind.POWER else None
    if formula.kind is Kind.SYMBOL:
        return _Linear({formula: 1, None: 0})
    is_multiple = formula.kind is Kind.MULTIPLY and len(formula.args) == 2 and formula.args[0].text.isdigit()
    if formula.kind not in (Kind.ADD, Kind.NEGATE) and not (is_multiple and len(formula.args[0].text) < 6):
        return None
    scale = int(formula.args[0].text) if is_multiple else -1 if formula.kind is Kind.NEGATE else 1
    for part in formula.args[is_multiple:]:
        if (inner := _linear(part)) is None:
            return None
        form.update({name: scale * size for name, size in inner.items()})
    return form


def _difference(a: _Linear, b: _Linear) -> _Linear:
    return _Linear({name: a[name] - b[name] for name in (*a, *b) if name is None or a[name] != b[name]})


def _written(form: _Linear) -> Formula:
    terms = []
    for name, size in sorted(form.items(), key=lambda item: (item[0] is None, item[1] < 0)):
        size_shown = number(abs(size))
        term = size_shown if name is None else name if abs(size) == 1 else Formula(Kind.MULTIPLY, (size_shown, name))
        terms += [negated(term) if size < 0 else term] * (size != 0)
    return terms[0] if len(terms) == 1 else Formula(Kind.ADD, tuple(terms))


def substituted(formula: Formula, old: Formula, new: Formula) -> Formula:
    if formula == old:
        return new
    return replace(formula, args=tuple(substituted(part, old, new) for part in formula.args))


def _value(formula: Formula) -> Fraction | None:
    """The value of a small expression in integers."""
    if formula.kind is Kind.NUMBER:
        return Fraction(formula.text) if formula.text.isdigit() and len(formula.text) < 8 else None
    parts = [value for part in formula.args if (value := _value(part)) is not None and _is_small(value)]
    if len(parts) < len(formula.args):
        return None
    match formula.kind:
        case Kind.GROUP | Kind.ADD:
            return sum(parts, Fraction(0))
        case Kind.NEGATE:
            return -parts[0]
        case Kind.MULTIPLY:
            return prod(parts, start=Fraction(1))
        case Kind.DIVIDE if parts[1]:
            return parts[0] / parts[1]
        case Kind.POWER if parts[1] in range(-20, 21) and (parts[0] or parts[1] > 0):
            return parts[0] ** int(parts[1])
        case Kind.FUNCTION if formula.text == "factorial" and parts[0] in range(10):
            return Fraction(factorial(int(parts[0])))
    return None


def _is_small(value: Fraction) -> bool:
    return abs(value.numerator) <= _SMALL >= value.denominator


def _tidied(formula: Formula) -> object:
    """A key under which x^1, x/1 and x are alike, and so are 1/2^2 and 1/4."""
    formula = ungrouped(formula)
    if (value := _value(formula)) is not None:
        return value
    parts = [_tidied(part) for part in formula.args]
    if formula.kind is Kind.POWER and parts[1] == 0 or formula.text == "exp" and parts == [0]:
        return 1
    if formula.kind in (Kind.POWER, Kind.DIVIDE) and parts[1] == 1:
        return parts[0]
    if formula.kind is Kind.MULTIPLY:
        parts = [0] if 0 in parts else [part for part in parts if part != 1] or [1]
        if len(parts) == 1:
            return parts[0]
    return formula.kind, formula.text, tuple(parts)
