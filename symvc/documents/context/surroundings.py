"""Picks, from all that is in force, what bears on one step."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from symvc.documents import formulas
from symvc.documents.context.ledger import Life, Premise, Role
from symvc.terms.written import Formula, Kind

_EVENTS = (Kind.PROBABILITY, Kind.INDICATOR)
_MOST_GIVEN, _MOST_REMARKS, _MOST_FACTS = 14, 6, 8


@dataclass(frozen=True)
class Surroundings:
    """Each list is newest first."""

    given: list[Premise]
    definitions: list[Premise]
    remarks: list[Premise]
    facts: list[Premise]
    unread: Premise | None

    @property
    def stated(self) -> list[Formula]:
        """The givens, oldest first. The variables that one sentence calls independent are so together."""
        merged: dict[object, Formula] = {}
        for premise in reversed(self.given):
            formula = premise.formula
            is_joint = formula.kind is Kind.PROPERTY and formula.text in ("independent", "iid")
            group = (premise.sentence, formula.text) if is_joint else formula
            earlier = merged.pop(group, None)
            others = earlier.args if is_joint and earlier else ()
            merged[group] = replace(formula, args=tuple(dict.fromkeys((*others, *formula.args)))) if others else formula
        return list(merged.values())


def surroundings(statements: list[Formula], premises: Iterable[Premise], display: int, paragraph: int) -> Surroundings:
    by_role: dict[Role, list[Premise]] = {role: [] for role in Role}
    # "The chance that X > t" does not suppose that X > t.
    events = {part for f in statements for node in f.walk() if node.kind in _EVENTS for part in node.walk()}
    variables = {node.args[0] for f in statements for node in f.walk() if node.kind is Kind.DERIVATIVE}
    for premise in premises:
        if variables and premise.role is Role.DEFINITION and premise.subjects & variables:
            continue
        if not events or premise.formula not in events:
            by_role[premise.role].append(premise)
    letters = set().union(*map(formulas.letters, statements))
    quantities = set().union(*map(formulas.quantities, statements))
    # The numbers of an example serve a later display only if they are all that it needs.
    values = [
        old
        for old in by_role[Role.DEFINITION]
        if old.life is Life.EXAMPLE and (old.display < display or old.paragraph < paragraph - 1)
    ]
    if not letters <= {formulas.key(old.formula.args[0]) for old in by_role[Role.DEFINITION]}:
        by_role[Role.DEFINITION] = [old for old in by_role[Role.DEFINITION] if old not in values]
        by_role[Role.FACT] += [old for old in values if old.subjects <= quantities and old.paragraph == paragraph]
    definitions: list[Premise] = []
    given: list[Premise] = []
    for _ in range(3):
        for premise in by_role[Role.DEFINITION]:
            name = formulas.key(premise.formula.args[0])
            if premise not in definitions and {name, *(name.replace("()", mark) for mark in ("'()", "''()"))} & letters:
                definitions.append(premise)
                letters |= premise.letters
                quantities |= premise.quantities
        for premise in by_role[Role.HYPOTHESIS]:
            if premise not in given and len(given) < _MOST_GIVEN and _bears(premise, letters):
                given.append(premise)
                letters |= premise.letters
    # A definition may also run backwards: h^2 in a step, where b - a = h is known.
    reverse = [p for p in by_role[Role.DEFINITION] if p not in definitions and _is_about(p, quantities)]
    remarks = [p for p in by_role[Role.REMARK] if _may_narrow(p, letters, quantities, display)]
    facts = [p for p in by_role[Role.FACT] if _is_about(p, quantities)]
    keys = {formulas.key(part) if isinstance(part, Formula) else part for part in quantities}
    return Surroundings(
        given,
        [premise for premise in by_role[Role.DEFINITION] if premise in definitions],
        remarks[:_MOST_REMARKS],
        facts[:_MOST_FACTS] + reverse[:2],
        next((premise for premise in by_role[Role.UNREAD] if premise.letters & keys), None),
    )


def _bears(premise: Premise, letters: set[str]) -> bool:
    shared = premise.letters & letters
    if premise.subjects and (premise.is_kind or premise.is_range):
        return len(shared) > 1 or any(formulas.key(name) in letters for name in premise.subjects)
    is_subject = any(formulas.key(name) in letters for name in premise.subjects)
    special = {key for key in premise.letters if key[-1] in ")_" or len(key) > 12}
    if special and not special & letters and not is_subject:
        return False
    return is_subject or len(shared) * 2 >= len(premise.letters) and bool(shared)


def _is_about(premise: Premise, quantities: set[Formula | str]) -> bool:
    """Whether the statement ties the step's unknowns to one another, or tells of one that is no plain number."""
    shared = premise.quantities & quantities
    if not shared or premise.role is Role.DEFINITION and len(premise.quantities - shared) > 1:
        return False
    if premise.role is Role.DEFINITION:
        return len(shared) > 1
    return len(shared) * 2 > len(premise.quantities) or any(
        isinstance(x, Formula) and x.kind not in formulas.NAMES for x in shared
    )


def _may_narrow(remark: Premise, letters: set[str], quantities: set[Formula | str], display: int) -> bool:
    if remark.is_range or remark.is_kind:
        return _bears(remark, letters)
    is_value = formulas.defined_name(remark.formula) and formulas.is_numeral(remark.formula.args[1])
    if is_value and remark.display < display:
        return False
    return _is_about(remark, quantities) or remark.formula.kind is not Kind.RELATION and _bears(remark, letters)
