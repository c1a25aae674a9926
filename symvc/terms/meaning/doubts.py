"""Givens that may say more than their letter, so that a counterexample to the letter does not settle the claim.

`f(x) = x^2` is read as a fact about one x. A proof from that stands under any reading, but a refutation must also
survive the reading "for every x".
"""

from collections.abc import Sequence

from symvc.terms.meaning.bound import conditions_on
from symvc.terms.meaning.calculus import is_periodic
from symvc.terms.meaning.randomness import MEANS, equation_in
from symvc.terms.meaning.scope import BINDERS, free_symbols, is_integer_domain, members, occurrences, parts
from symvc.terms.written import Formula, Kind, number, symbol

_INDICES = {*"ijklmnN"}
_RUNNING = _INDICES | {*"ghstuwxyz", r"\lambda", r"\theta", r"\epsilon"}
_LEVELS = {*"stu", r"\lambda", r"\epsilon"}  # as in P(X > t) and E[exp(lambda X)]
_NAMING = (Kind.INDEXED, Kind.PROPERTY)

# A value of an unknown function, sequence or growth function, and whether a bound variable is among its arguments.
_Value = tuple[Formula, bool]


def widened(claim: Formula, given: Sequence[Formula]) -> list[Formula] | None:
    """The givens under their widest usual reading, if that is another."""
    stated = [part for formula in given for part in parts(formula)]
    wide = [_for_all(_running(part, claim, stated), part, stated) for part in stated]
    nodes = [node for formula in (claim, *stated) for node in formula.walk()]
    whole = {node.args[0].text for node in nodes if node.kind is Kind.LIMIT and is_periodic(node.args[2])} & _INDICES
    if any(node.kind in BINDERS for node in nodes) and any(_values(part) for part in stated):
        # What holds for every index says nothing of x_n between the integers.
        slots = [arg for node in claim.walk() if node.kind is Kind.INDEXED for arg in node.args[1:]]
        whole |= {name for slot in slots for name in free_symbols(slot)} & free_symbols(claim) & _RUNNING
    declared = [part.args[0] for part in stated if part.kind is Kind.MEMBER and is_integer_domain(part.args[1])]
    whole -= {name.text for names in declared for name in members(names)}
    wide += [Formula(Kind.MEMBER, (symbol(name), Formula(Kind.DOMAIN, text="Z"))) for name in sorted(whole)]
    return wide if wide != stated else None


def doubt(claim: Formula, given: Sequence[Formula], is_undefined: bool) -> str:
    """Why no refutation counts, where the other reading cannot be written as givens."""
    stated = [part for formula in given for part in parts(formula)]
    nodes = [node for formula in (claim, *stated) for node, _ in occurrences(formula)]
    elements = [node for node in nodes if node.kind is Kind.INDEXED]
    tables = {node.args[0] for node in elements if len(node.args) > 2}
    for node in elements:
        if node.args[0] in tables and len(node.args) == 2 and node.args[1].text.isdigit() and node.args[1].text[1:]:
            return f"the subscript {node.args[1].text} may be one number or several; put commas between them"
    samples = [arg for node in nodes if (node.kind, node.text) == (Kind.PROPERTY, "iid") for arg in node.args]
    defined = {pair[0] for part in stated if (pair := equation_in(part))}
    for letter in sorted({arg.args[0].text for arg in samples if arg.kind is Kind.INDEXED}):
        for name in (symbol(letter), symbol(rf"\bar{{{letter}}}")):
            if name not in defined and any(name in node.args for node in nodes if node.kind not in _NAMING):
                return f"no given says what {name.text} has to do with the sample"
    for node in nodes if is_undefined else ():
        is_two_sided = (node.kind, node.text) == (Kind.LIMIT, "") and not any(
            part.text == "infinity" for part in node.args[1].walk()
        )
        if is_two_sided and conditions_on(node.args[0].text, stated):
            return f"a given restricts {node.args[0].text}, so the limit may be meant from one side"
    return ""


def _values(formula: Formula) -> set[_Value]:
    return {
        (node, not bound.isdisjoint(free_symbols(node)))
        for node, bound in occurrences(formula)
        if node.kind in (Kind.INDEXED, Kind.APPLY, Kind.GROWTH)
    }


def _running(part: Formula, claim: Formula, stated: Sequence[Formula]) -> list[str]:
    """The letters of `part` that may stand for every value."""
    if any(node.kind is Kind.PROPERTY for node in part.walk()):
        return []
    own = _values(part)
    elsewhere = {value for formula in (claim, *stated) for value in _values(formula) if value[1] or value not in own}
    heads = {(node.kind, node.args[0]) for node, _ in elsewhere}
    # m_H(k) < 2^k and m_H(k) = 2^k are about one k.
    is_about_shattering = any(side.kind is Kind.POWER and side.args[0] == number(2) for side in part.args)
    used = [
        node
        for node, _ in own
        if (node.kind, node.args[0]) in heads and not (node.kind is Kind.GROWTH and is_about_shattering)
    ]
    bound = {name for _, names in occurrences(claim) for name in names}
    letters = {name for node in used for name in free_symbols(node)} & (_RUNNING | bound)
    averaged = {name for node in part.walk() if node.kind in MEANS for name in free_symbols(node)}
    letters |= (averaged & _LEVELS) - free_symbols(claim)
    return sorted(letters & free_symbols(part))


def _for_all(letters: Sequence[str], part: Formula, stated: Sequence[Formula]) -> Formula:
    guards = tuple(dict.fromkeys(each for name in letters for each in conditions_on(name, stated) if each != part))
    if guards:
        part = Formula(Kind.LOGIC, (Formula(Kind.LOGIC, guards, "and") if guards[1:] else guards[0], part), "implies")
    for name in reversed(letters):
        part = Formula(Kind.QUANTIFIER, (symbol(name), part), "forall")
    return part
