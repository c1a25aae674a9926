"""Questions about written formulas, and substitution in them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from symvc.terms.meaning.scope import BINDERS, members, name_of
from symvc.terms.written import Formula, Kind, symbol, ungrouped

NAMES = (Kind.SYMBOL, Kind.INDEXED)
RANDOM = (Kind.PROBABILITY, Kind.EXPECTATION, Kind.VARIANCE)
_ATOMS = (*NAMES, Kind.APPLY, Kind.OPAQUE, Kind.GROWTH)
_NUMERALS = (Kind.NUMBER, Kind.CONSTANT, Kind.NEGATE, Kind.DIVIDE, Kind.GROUP, Kind.POWER, Kind.MULTIPLY, Kind.ROOT)


def head(formula: Formula) -> str:
    """The letter of a name or of a call, such as x in x_i and f in f_n(t)."""
    while formula.kind in (Kind.INDEXED, Kind.APPLY):
        formula = formula.args[0]
    return formula.text


def key(name: Formula) -> str:
    """What a name is known by. The members of a sequence share one key, and x, x_i and x(t) have three."""
    if name.kind is Kind.APPLY:
        return key(name.args[0]) + "()"
    if name.kind is Kind.GROWTH:
        return "m_H()"
    return head(name) + "_" * (name.kind is Kind.INDEXED)


def atoms(formula: Formula, bound: frozenset[str] = frozenset()) -> Iterator[tuple[Formula, frozenset[str]]]:
    """The names, calls and opaque parts, outermost only, each with the variables that are bound there."""
    if formula.kind in _ATOMS:
        if formula.kind is not Kind.SYMBOL or formula.text not in bound:
            yield formula, bound
        return
    binds = BINDERS.get(formula.kind, ())
    inner = bound | {name.text for name in members(formula.args[0])} if binds else bound
    for position, part in enumerate(formula.args):
        if position or not binds:
            yield from atoms(part, inner if position in binds else bound)


def letters(formula: Formula, bound: frozenset[str] = frozenset()) -> frozenset[str]:
    """The keys of all that the formula speaks of, the arguments of calls included."""
    found = set()
    for atom, inner in atoms(formula, bound):
        found.add(key(atom))
        if atom.kind in (Kind.APPLY, Kind.GROWTH):
            found.update(*(letters(argument, inner) for argument in atom.args[1:]))
    return frozenset(found)


def quantities(formula: Formula) -> frozenset[Formula | str]:
    """The unknowns of the formula. f(x) and f(y) are two, but all the x_i under a sum are one."""
    return frozenset(
        key(atom) if bound and any(node.text in bound for node in atom.walk()) else atom
        for atom, bound in atoms(formula)
    )


def has(formula: Formula, *kinds: Kind) -> bool:
    return any(node.kind in kinds for node in formula.walk())


def is_name(formula: Formula) -> bool:
    return all(part.kind in NAMES for part in members(formula))


def is_numeral(formula: Formula) -> bool:
    return all(node.kind in _NUMERALS for node in formula.walk())


def sides(statement: Formula) -> list[Formula]:
    if statement.kind is Kind.CHAIN:
        return [statement.args[0].args[0], *(link.args[1] for link in statement.args)]
    return list(statement.args) if statement.kind is Kind.RELATION else []


def subjects(statement: Formula) -> list[Formula]:
    """The names that a condition is about: x in 0 < x < 1, in |x| < 1 and in x > y + 1."""
    if statement.kind is Kind.QUANTIFIER:
        return subjects(statement.args[1])
    if statement.kind is Kind.PROPERTY:
        return list(statement.args)
    found = [statement.args[0]] if statement.kind is Kind.MEMBER else sides(statement) or [statement]
    found = [side.args[0] if (side.kind, side.text) == (Kind.FUNCTION, "abs") else side for side in found]
    named = [side for side in found if is_name(side)]
    if len(found) == 2:
        named = named[:1]
    elif len(found) == 3 and is_name(found[1]) and not (is_numeral(found[0]) and is_name(found[2])):
        named = [found[1]]
    return [name for side in named for name in members(side)]


def is_range(statement: Formula) -> bool:
    """Whether this only says where some names lie, as `0 < a < b` and `n \\in \\mathbb{N}` do."""
    if statement.kind is Kind.QUANTIFIER:
        return is_range(statement.args[1])
    if statement.kind is Kind.MEMBER:
        return is_name(statement.args[0])
    links = statement.args if statement.kind is Kind.CHAIN else (statement,)
    if any(link.text in ("=", "approx") for link in links) or not subjects(statement):
        return False
    others = [side for side in sides(statement) if not is_name(side) and side.text != "abs"]
    if any(name in side.walk() for name in subjects(statement) for side in others):
        return False
    return all(
        is_numeral(side)
        or sum(1 for _ in side.walk()) <= 4
        and not has(side, Kind.APPLY, Kind.OPAQUE, *RANDOM)
        or is_name(side)
        for side in sides(statement)
    )


def conjunction(statements: Iterable[Formula]) -> Formula:
    first, *rest = statements
    return Formula(Kind.LOGIC, (first, *rest), "and") if rest else first


def rebuilt(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """The formula with `change` applied to each of its parts."""
    return replace(formula, args=tuple(map(change, formula.args))) if formula.args else formula


def grouped(formula: Formula) -> Formula:
    is_open = formula.kind in (Kind.ADD, Kind.NEGATE, Kind.MULTIPLY, Kind.DIVIDE, Kind.POWER, *BINDERS)
    return Formula(Kind.GROUP, (formula,)) if is_open else formula


def named(latex: str) -> Formula:
    """A symbol that looks like this. A name holds no space."""
    return symbol(re.sub(r"(\\[A-Za-z]+) +(?=[A-Za-z])", r"\1{}", latex).replace("\\ ", "").replace(" ", ""))


def spelled_letters(latex: str) -> set[str]:
    """The letters and commands in LaTeX that is not a formula."""
    return set(re.findall(r"\\[A-Za-z]+|[A-Za-z]", re.sub(r"\\text\{[^{}]*\}", "", latex)))


class CaptureError(Exception):
    """A substitution would bring a variable under an operator that binds it."""


def substituted(formula: Formula, values: Mapping[Formula, Formula]) -> Formula:
    if formula in values:
        return grouped(values[formula])
    if formula.kind in (Kind.INDEXED, Kind.APPLY, Kind.GROWTH):
        first = formula.args[0]
        if first.kind is Kind.INDEXED:
            first = replace(first, args=(first.args[0], *(substituted(index, values) for index in first.args[1:])))
        return replace(formula, args=(first, *(ungrouped(substituted(part, values)) for part in formula.args[1:])))
    if formula.kind is Kind.OPAQUE and any(name.text in formula.text for name in values if name.kind is Kind.SYMBOL):
        raise CaptureError
    if formula.kind is Kind.DERIVATIVE and values.get(formula.args[0], formula.args[0]) != formula.args[0]:
        raise CaptureError
    if formula.kind not in BINDERS:
        return rebuilt(formula, lambda part: substituted(part, values))
    variable = formula.args[0]
    inner = {name: value for name, value in values.items() if variable not in name.walk()}
    parts = [
        substituted(part, inner if position in BINDERS[formula.kind] else values)
        for position, part in enumerate(formula.args)
        if position
    ]
    if any(variable in value.walk() and name in formula.walk() for name, value in inner.items()):
        raise CaptureError
    return replace(formula, args=(variable, *parts))


def defined_name(statement: Formula) -> Formula | None:
    """The name to which this equation gives a value, if it has that shape."""
    if (statement.kind, statement.text) != (Kind.RELATION, "="):
        return None
    name, body = statement.args
    is_call = name.kind is Kind.APPLY and is_name(Formula(Kind.LIST, name.args[1:]))
    if not (name.kind in NAMES or is_call) or body.kind is Kind.LIST:
        return None
    return None if any(atom == name for atom, _ in atoms(body)) or is_call and key(name) in letters(body) else name


def parameters(definition: Formula) -> list[Formula]:
    """The places of a defined name that take any value: x in f(x) = x^2, and i in y_i = 2x_i."""
    name, body = definition.args
    used = set(body.walk())
    if name.kind is Kind.INDEXED:
        is_general = name_of(name) and key(name) not in letters(body)
        return [index for index in name.args[1:] if is_general and index.kind is Kind.SYMBOL and index in used]
    arguments = name.args[1:]
    return [part for part in arguments if part in used] if len(set(arguments)) == len(arguments) else []
