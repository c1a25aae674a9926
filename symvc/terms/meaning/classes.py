"""Classes, such as the H of a supremum over h in H.

Members are numbers that serve as labels, and h(x) is the value at x of the member with label h. A class whose size is
used is finite, with the labels 1 to |H|. The members of a class with a growth function are sets of points.
"""

from collections.abc import Iterator, Sequence

from symvc.errors import UnsupportedError
from symvc.terms.meaning.bound import conditions_on, for_all
from symvc.terms.meaning.randomness import equation_in
from symvc.terms.meaning.scope import free_symbols, members, occurrences, parts
from symvc.terms.written import Formula, Kind, symbol

_RANGING = (Kind.OVER, Kind.QUANTIFIER)


def _memberships(formulas: Sequence[Formula]) -> Iterator[tuple[Formula, str]]:
    for node in (node for formula in formulas for node in formula.walk()):
        if len(node.args) == (2 if node.kind is Kind.MEMBER else 3 if node.kind in _RANGING else -1):
            if node.args[-1].kind is Kind.SYMBOL:
                yield from ((member, node.args[-1].text) for member in members(node.args[0]))


def size_of(node: Formula) -> str | None:
    """The H of |H|."""
    is_size = (node.kind, node.text) == (Kind.FUNCTION, "abs") and node.args[0].kind is Kind.SYMBOL
    return node.args[0].text if is_size else None


class Classes:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        pairs = list(_memberships(formulas))
        nodes = [node for formula in formulas for node in formula.walk()]
        self.names = {name for _, name in pairs}
        self.growing = self.names & {node.args[0].text for node in nodes if node.kind is Kind.GROWTH}
        folds = [node for node in nodes if node.kind is Kind.OVER and node.text in ("sum", "product")]
        self.finite = self.names & {*map(size_of, nodes), *(node.args[-1].text for node in folds if node.args[2:])}
        self.members = {member.text for member, _ in pairs if member.kind is Kind.SYMBOL}
        self.sets = {member.text for member, name in pairs if name in self.growing and member.kind is Kind.SYMBOL}
        if self.finite:
            self._check_labels(formulas, pairs)

    def _check_labels(self, formulas: Sequence[Formula], pairs: list[tuple[Formula, str]]) -> None:
        """Numbering the members of a finite class changes nothing as long as the numbers are never looked at."""
        nodes = [node for formula in formulas for node, _ in occurrences(formula)]
        slots = [(node, k, arg) for node in nodes for k, arg in enumerate(node.args)]
        is_member = {arg: arg.kind is Kind.SYMBOL and arg.text in self.members for *_, arg in slots}
        labelled = {(node.args[0], k) for node, k, arg in slots if k and is_member[arg]}
        plain = len(self.names) == 1 and not self.growing and all(member.kind is Kind.SYMBOL for member, _ in pairs)
        for node, k, arg in slots:
            if node.kind in (Kind.APPLY, Kind.INDEXED):
                plain = plain and (not k or (node.args[0], k) not in labelled or is_member[arg])
            elif is_member[arg] and not (k == 0 and node.kind in (*_RANGING, Kind.MEMBER)):
                plain = plain and node.kind is Kind.PROPERTY
        if not plain:
            raise UnsupportedError("a finite class must be the only class, and its members only functions or arguments")


def generalised(claims: Sequence[Formula], given: Sequence[Formula]) -> list[Formula]:
    """Where the claim runs over h, a given about f(h) is about every h, unless h is also a particular member."""
    nodes = [node for claim in claims for node in claim.walk() if node.kind in (*_RANGING, Kind.SUM, Kind.PRODUCT)]
    running = sorted({node.args[0].text for node in nodes if node.args[0].kind is Kind.SYMBOL})
    split = [part for formula in given for part in parts(formula)]
    changed = list(split)
    for name in running:
        free = [node for part in split for node, bound in occurrences(part) if name not in bound]
        only_argument = all(node.kind is Kind.APPLY for node in free if symbol(name) in node.args)
        is_general = only_argument and not any(name in free_symbols(claim) for claim in claims)
        for position, part in enumerate(changed):
            pair = equation_in(part)
            defines = (
                pair
                and pair[0].kind is Kind.APPLY
                and symbol(name) in pair[0].args[1:]
                and symbol(name) in pair[1].walk()
            )
            if name in free_symbols(part) and part.kind is not Kind.PROPERTY and (is_general or defines):
                # The range that other givens set for the argument of a definition is kept. A class is no such range.
                guards = [each for each in conditions_on(name, split) if each != part and not any(_memberships([each]))]
                changed[position] = for_all([name], guards, part)
    return changed if changed != split else list(given)
