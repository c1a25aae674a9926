"""Puts the value of each defined name in its place."""

from collections.abc import Sequence

from symvc.documents.formulas import CaptureError, grouped, head, parameters, rebuilt, substituted
from symvc.terms.meaning.scope import BINDERS, free_symbols
from symvc.terms.written import Formula, Kind, symbol

_LARGEST = 600  # nodes, past which a formula is not unfolded further


def unfolded(formula: Formula, definitions: Sequence[Formula]) -> Formula:
    """Each definition is used at most twice, the newest first, so that circular ones end."""
    for definition in (*definitions, *_acyclic(definitions)):
        if sum(1 for _ in formula.walk()) < _LARGEST:
            formula = _with(formula, definition, frozenset())
    return formula


def _acyclic(definitions: Sequence[Formula]) -> list[Formula]:
    """The definitions that an older one uses, as in "f(x) = x/c, where c = 2"."""
    return [
        definition
        for position, definition in enumerate(definitions)
        if not any(old.args[0] in definition.args[1].walk() for old in definitions[position + 1 :])
    ]


def _with(formula: Formula, definition: Formula, bound: frozenset[str]) -> Formula:
    if formula.kind in BINDERS:
        variable, *parts = formula.args
        inner = [bound | {variable.text} if i in BINDERS[formula.kind] else bound for i in range(1, len(parts) + 1)]
        changed = (_with(part, definition, names) for part, names in zip(parts, inner, strict=True))
        return Formula(formula.kind, (variable, *changed), formula.text, formula.style)
    if formula.kind is Kind.DERIVATIVE:
        variable, body = formula.args
        return Formula(formula.kind, (variable, _with(body, definition, bound | {f"d {variable.text}"})), formula.text)
    if formula.kind in (Kind.APPLY, Kind.GROWTH):
        arguments = (_with(part, definition, bound) for part in formula.args[1:])
        formula = Formula(formula.kind, (formula.args[0], *arguments), formula.text, formula.style)
    elif formula.kind is not Kind.INDEXED:
        formula = rebuilt(formula, lambda part: _with(part, definition, bound))
    try:
        return _instance(formula, definition, bound) or formula
    except CaptureError:
        return formula


def _instance(use: Formula, definition: Formula, bound: frozenset[str]) -> Formula | None:
    name, body = definition.args
    if (use.kind, len(use.args)) != (name.kind, len(name.args)) or head(use) in bound or f"d {use.text}" in bound:
        return None
    places = parameters(definition)
    if name.kind is Kind.SYMBOL:
        return grouped(body) if use == name and not _is_captured(body, [], bound) else None
    values = dict(zip(name.args[1:], use.args[1:], strict=True))
    if any(old != new and old not in places for old, new in values.items()) or _is_captured(body, places, bound):
        return None
    values = {old: new for old, new in values.items() if old != new}
    if use.args[0] == name.args[0]:
        return grouped(substituted(body, values))
    order = head(use).count("'") - head(name).count("'")
    if use.args[0] == symbol(head(name) + "'" * order) and order > 0 and len(places) == len(name.args) - 1 == 1:
        point = use.args[1]
        if point.kind is Kind.SYMBOL and (not values or point.text not in free_symbols(body)):
            return grouped(Formula(Kind.DERIVATIVE, (point, grouped(substituted(body, values))), str(order)))
    return None


def _is_captured(body: Formula, places: list[Formula], bound: frozenset[str]) -> bool:
    return bool(bound & free_symbols(body) - {place.text for place in places})
