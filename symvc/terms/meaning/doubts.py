"""Givens that may say more than their letter, so that a counterexample to the letter does not settle the claim.

`f(x) = x^2` is read as a fact about one x. A proof from that stands under any reading, but a refutation must also
survive the reading "for every x".
"""

from collections.abc import Iterator, Sequence

from symvc.terms.meaning.bound import conditions_on, for_all
from symvc.terms.meaning.calculus import is_periodic
from symvc.terms.meaning.classes import Classes, size_of
from symvc.terms.meaning.randomness import MEANS, equation_in
from symvc.terms.meaning.scope import BINDERS, free_symbols, is_integer_domain, members, occurrences, parts
from symvc.terms.meaning.statements import infinity_sign
from symvc.terms.written import INFINITY, Formula, Kind, number, relation, symbol

_INDICES = {*"ijklmnN"}
_RUNNING = _INDICES | {*"ghstuwxyz", r"\lambda", r"\theta", r"\epsilon"}
_LEVELS = {*"kstu", r"\lambda", r"\epsilon"}  # as in P(X > t) and E[exp(lambda X)]
_NAMING = (Kind.INDEXED, Kind.PROPERTY)

# A value of an unknown function, sequence or growth function, and whether a bound variable is among its arguments.
_Value = tuple[Formula, bool]


def widened(claim: Formula, given: Sequence[Formula]) -> list[Formula] | None:
    """The givens under their widest usual reading, if that is another."""
    stated = [part for formula in given for part in parts(formula)]
    wide = [_for_all(_running(part, claim, stated), part, stated) for part in stated]
    wide += [*_integers(claim, stated), *_ranges(claim, stated), *_dimensions(claim, stated)]
    return wide if wide != stated else None


def _member(element: Formula, domain: str) -> Formula:
    return Formula(Kind.MEMBER, (element, Formula(Kind.DOMAIN, text=domain)))


def _integers(claim: Formula, stated: Sequence[Formula]) -> list[Formula]:
    """The n of x_n or of the limit of sin(pi n), and the size of a class."""
    nodes = [node for formula in (claim, *stated) for node in formula.walk()]
    whole = {node.args[0].text for node in nodes if node.kind is Kind.LIMIT and is_periodic(node.args[2])} & _INDICES
    if any(node.kind in BINDERS for node in nodes) and any(_values(part) for part in stated):
        slots = [arg for node in claim.walk() if node.kind is Kind.INDEXED for arg in node.args[1:]]
        whole |= {name for slot in slots for name in free_symbols(slot)} & free_symbols(claim) & _RUNNING
    declared = [part.args[0] for part in stated if part.kind is Kind.MEMBER and is_integer_domain(part.args[1])]
    whole -= {name.text for names in declared for name in members(names)}
    sized = {name for node in nodes if (name := size_of(node) or "").startswith(r"\mathcal")}
    sized -= Classes([claim, *stated]).names  # without members, such a letter is read as a number
    return [_member(symbol(name), "Z+" if name in sized else "Z") for name in sorted(whole | sized)]


def _ranges(claim: Formula, stated: Sequence[Formula]) -> Iterator[Formula]:
    """A lone x_i is one of those that the sums run over, and x_2 one of x_1, ..., x_n."""
    nodes = [node for formula in (claim, *stated) for node in formula.walk()]
    spans = [(node, node.args[1:3]) for node in nodes if node.kind in (Kind.SUM, Kind.PRODUCT)]
    spans += [(node, node.args[-1].args) for node in nodes if node.kind in BINDERS and node.args[-1].kind is Kind.RANGE]
    for element, bound in dict.fromkeys(occurrences(claim)):
        if element.kind is Kind.INDEXED and len(element.args) == 2 and element.args[1].text not in bound:
            sequence, place = element.args
            over = [
                (node, ends) for node, ends in spans if Formula(Kind.INDEXED, (sequence, node.args[0])) in node.walk()
            ]
            is_listed = place.kind is Kind.NUMBER and any(node.kind is Kind.QUANTIFIER for node, _ in over)
            if len({ends for _, ends in over}) == 1 and (is_listed or place.text in _INDICES):
                low, high = over[0][1]
                if place not in (*low.walk(), *high.walk()) or is_listed:
                    yield relation(low, "<=", place)
                    yield from [relation(place, "<=", high)] * (high != INFINITY)


def _dimensions(claim: Formula, stated: Sequence[Formula]) -> Iterator[Formula]:
    """Beside a growth function, d_vc is the VC dimension of its class."""
    dimension = symbol(r"d_{\mathrm{vc}}")
    about = [{*formula.walk()} for formula in (claim, *stated)]
    classes = [{node.args[0] for node in nodes if node.kind is Kind.GROWTH} for nodes in about]
    is_explained = any(dimension in nodes and names for nodes, names in zip(about[1:], classes[1:], strict=True))
    if len(classes[0]) == 1 and any(dimension in nodes for nodes in about) and not is_explained:
        yield _member(dimension, "N")
        for count, sign in ((dimension, "="), (Formula(Kind.ADD, (dimension, number(1))), "<")):
            yield relation(Formula(Kind.GROWTH, (*classes[0], count)), sign, Formula(Kind.POWER, (number(2), count)))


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
    growing = {node.args[0].text for node in nodes if node.kind is Kind.GROWTH} - Classes([claim, *stated]).names
    sized = {rf"\mathcal{{{plain}}}" for node in nodes if (plain := size_of(node))}
    if mixed := growing & {*sized, *(node.text for node in nodes if node.kind is Kind.SYMBOL)}:
        return f"symvc does not link what is said of {min(mixed)} to its growth function"
    has_no_value = is_undefined or any(map(infinity_sign, claim.args))
    for node in nodes if has_no_value else ():
        is_two_sided = (node.kind, node.text) == (Kind.LIMIT, "") and not infinity_sign(node.args[1])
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
    places = {name for node, _ in own for name in free_symbols(node)}
    if places <= free_symbols(claim):
        # Givens about f(g) and about f(h), beside a claim about g, are about two particular points.
        named = {value for formula in stated for value in _values(formula) if not value[1] and free_symbols(value[0])}
        elsewhere -= {value for value in named if places.isdisjoint(free_symbols(value[0]))}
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
    levels = {name for name in averaged if name in _LEVELS or (name.islower() and name.upper() in averaged)}
    letters |= levels - free_symbols(claim)
    return sorted(letters & free_symbols(part))


def _for_all(letters: Sequence[str], part: Formula, stated: Sequence[Formula]) -> Formula:
    guards = dict.fromkeys(each for name in letters for each in conditions_on(name, stated) if each != part)
    return for_all(letters, [*guards], part)
