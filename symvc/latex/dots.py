r"""Dots whose pattern is evident: a_1 + \dots + a_n, 1 \cdot 2 \cdots n, \{1, \dots, n\}."""

from dataclasses import replace

from symvc.terms.written import INFINITY, Formula, Kind, number, symbol

DOTS = Formula(Kind.OPAQUE, text=r"\dots")


def pattern(parts: list[Formula]) -> tuple[Formula, Formula, Formula, Formula] | None:
    """(index, lower, upper, general part), if the parts differ in one integer that counts up by ones."""
    if parts.count(DOTS) != 1 or parts[0] == DOTS:
        return None
    first, last = parts[: parts.index(DOTS)], parts[parts.index(DOTS) + 1 :]
    used = {node.text for part in parts for node in part.walk()}
    index = next((symbol(letter) for letter in "ijklr" if letter not in used), None)
    if index is None or len(last) > 1 or not last and len(first) < 2:
        return None
    differences: set[tuple[Formula, Formula]] = set()
    general = _generalised(first[0], (last or first)[-1], index, differences)
    if len(differences) != 1:
        return None
    low, high = differences.pop()
    if not low.text.isdigit() or len(low.text) > 9:
        return None
    if any(part != _substituted(general, index, number(int(low.text) + i)) for i, part in enumerate(first)):
        return None
    is_subscript = all(index not in node.args or node.kind is Kind.INDEXED for node in general.walk())
    # One first term fixes the step only for a count from 0 or 1 up to a letter: 1 + ... + 2^n has several patterns.
    is_plain_end = high.kind is Kind.SYMBOL or high.kind is Kind.NUMBER or _is_offset(high)
    if len(first) == 1 and (int(low.text) > 1 or not (is_plain_end or is_subscript and general != index)):
        return None
    if len(first) == 2 and general == index and not is_plain_end and high.kind is not Kind.MULTIPLY:
        return None
    if high.kind is Kind.NUMBER and (len(high.text) > 99 or float(high.text) < int(low.text) + len(first) - 1):
        return None
    while high.kind is Kind.GROUP:
        high = high.args[0]
    return index, low, high if last else INFINITY, general


def series(kind: Kind, parts: list[Formula]) -> Formula | None:
    """The SUM, PRODUCT or RANGE that the parts spell out."""
    if (found := pattern(parts)) is None:
        return _range_between_letters(parts) if kind is Kind.RANGE else None
    index, low, high, general = found
    if kind is Kind.RANGE:
        return Formula(kind, (low, high)) if general == index else _range_between_letters(parts)
    return Formula(kind, found)


def _range_between_letters(parts: list[Formula]) -> Formula | None:
    if len(parts) == 3 and parts[1] == DOTS and DOTS not in parts[::2]:
        low, high = parts[::2]
        if not any(node.kind in (Kind.INDEXED, Kind.POWER, Kind.DIVIDE) for node in (*low.walk(), *high.walk())):
            return Formula(Kind.RANGE, (low, high))
    return None


def _is_offset(end: Formula) -> bool:
    """Whether this is such as n+1 or (n-1)."""
    if end.kind is Kind.GROUP:
        return _is_offset(end.args[0])
    kinds = (Kind.ADD, Kind.NEGATE, Kind.SYMBOL, Kind.NUMBER)
    return end.kind is Kind.ADD and all(node.kind in kinds for node in end.walk())


def _generalised(first: Formula, last: Formula, index: Formula, differences: set[tuple[Formula, Formula]]) -> Formula:
    if first == last:
        return first
    if first.args and (first.kind, first.text, len(first.args)) == (last.kind, last.text, len(last.args)):
        pairs = zip(first.args, last.args, strict=True)
        return replace(first, args=tuple(_generalised(a, b, index, differences) for a, b in pairs))
    differences.add((first, last))
    return index


def _substituted(formula: Formula, index: Formula, value: Formula) -> Formula:
    if formula == index:
        return value
    return replace(formula, args=tuple(_substituted(part, index, value) for part in formula.args))
