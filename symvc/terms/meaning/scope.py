"""What each name in a claim and its givens stands for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from typing import Self

from symvc.errors import UnsupportedError
from symvc.terms.build import conjuncts
from symvc.terms.term import BOOL, INT, REAL, Sort, Term, fits, var
from symvc.terms.written import Formula, Kind

Meanings = Mapping[Kind, Callable[["Scope", Formula], Term]]

# For each kind that binds its first argument, the positions of the arguments in which it is bound.
BINDERS: dict[Kind, tuple[int, ...]] = {
    **dict.fromkeys((Kind.SUM, Kind.PRODUCT, Kind.INTEGRAL), (3,)),
    Kind.LIMIT: (2,),
    **dict.fromkeys((Kind.OVER, Kind.QUANTIFIER), (1,)),
}
INTEGER_DOMAINS = ("Z", "N", "Z+")


def members(formula: Formula) -> tuple[Formula, ...]:
    return formula.args if formula.kind is Kind.LIST else (formula,)


def parts(statement: Formula) -> list[Formula]:
    """The statements that `statement` asserts together."""
    if statement.kind is Kind.GROUP or (statement.kind, statement.text) == (Kind.LOGIC, "and"):
        return [part for arg in statement.args for part in parts(arg)]
    return [statement]


def is_integer_domain(domain: Formula) -> bool:
    return domain.kind is Kind.RANGE or (domain.kind is Kind.DOMAIN and domain.text in INTEGER_DOMAINS)


def occurrences(formula: Formula, bound: frozenset[str] = frozenset()) -> Iterator[tuple[Formula, frozenset[str]]]:
    """Each node, with the names that are bound there. The head of x_i or f(x) is not a node of its own."""
    yield formula, bound
    binds = BINDERS.get(formula.kind)
    headed = binds or formula.kind in (Kind.INDEXED, Kind.APPLY, Kind.GROWTH)
    for position, arg in enumerate(formula.args):
        if binds and position in binds:
            yield from occurrences(arg, bound | {name_of(name) or "" for name in members(formula.args[0])})
        elif position or not headed or (arg.kind is Kind.INDEXED and not binds):
            yield from occurrences(arg, bound)


def free_symbols(formula: Formula) -> set[str]:
    return {node.text for node, bound in occurrences(formula) if node.kind is Kind.SYMBOL and node.text not in bound}


def name_of(formula: Formula) -> str | None:
    """The name of a symbol, or of one with a plain subscript such as R_1."""
    if formula.kind is Kind.SYMBOL:
        return formula.text
    if formula.kind is Kind.INDEXED and all(arg.kind in (Kind.SYMBOL, Kind.NUMBER) for arg in formula.args):
        return f"{formula.args[0].text}_{{{','.join(arg.text for arg in formula.args[1:])}}}"
    return None


class Scope:
    """Reads formulas that belong together, so that a name means the same in each."""

    def __init__(self, meanings: Meanings, formulas: Sequence[Formula], givens: Sequence[Formula]) -> None:
        self.meanings, self.givens = meanings, [part for given in givens for part in parts(given)]
        self.bound: dict[str, Term] = {}
        nodes = [pair for formula in (*formulas, *givens) for pair in occurrences(formula)]
        self.sequences = _sequences(nodes)
        declared = [given for given in self.givens if given.kind is Kind.MEMBER and is_integer_domain(given.args[1])]
        self.integers = {name for given in declared for x in members(given.args[0]) if (name := self.variable_name(x))}
        slots = [(slot, bound) for node, bound in nodes for slot in counts(node)]
        used = [name for slot, bound in slots for name in self.summands(slot) if name not in bound]
        # Names that must be integers for the formula to be defined, though no given says so.
        self.inferred = [name for name in dict.fromkeys(used) if name not in self.integers]
        self.integers.update(self.inferred)

    def variable_name(self, formula: Formula) -> str | None:
        is_element = formula.kind is Kind.INDEXED and formula.args[0].text in self.sequences
        return None if is_element else name_of(formula)

    def summands(self, slot: Formula) -> list[str]:
        if slot.kind in (Kind.ADD, Kind.NEGATE, Kind.GROUP, Kind.MULTIPLY):
            return [name for arg in slot.args for name in self.summands(arg)]
        if slot.kind is Kind.POWER and slot.args[1].kind is Kind.NUMBER:
            return self.summands(slot.args[0])
        return [name] if (name := self.variable_name(slot)) else []

    def variable(self, name: str) -> Term:
        return self.bound[name] if name in self.bound else var(name, INT if name in self.integers else REAL)

    def binding(self, formula: Formula, sort: Sort) -> tuple[Term, Self]:
        """A new variable for the name `formula`, and the scope in which that name means it."""
        if (name := self.variable_name(formula)) is None:
            raise UnsupportedError("only a plain symbol can be an index or a bound variable")
        inner, variable = copy(self), var(f"{name} {len(self.bound)}", sort)
        inner.bound = self.bound | {name: variable, variable.data[0]: variable}
        return variable, inner

    def meaning(self, formula: Formula) -> Term:
        if formula.kind not in self.meanings:
            what = f"'{formula.text}'" if formula.kind is Kind.OPAQUE else f"this {formula.kind} notation"
            raise UnsupportedError(f"symvc gives no meaning to {what}")
        return self.meanings[formula.kind](self, formula)

    def assumed(self, formula: Formula) -> list[Term]:
        """What a given says."""
        return list(conjuncts(self.statement(formula)))

    def understood(self) -> list[Term]:
        """What goes without saying."""
        return []

    def number(self, formula: Formula) -> Term:
        if not fits((term := self.meaning(formula)).sort, REAL):
            raise UnsupportedError("a statement stands where a number is expected")
        return term

    def statement(self, formula: Formula) -> Term:
        if (term := self.meaning(formula)).sort != BOOL:
            raise UnsupportedError("an expression stands where a relation, such as = or <, is expected")
        return term


def _sequences(nodes: list[tuple[Formula, frozenset[str]]]) -> set[str]:
    """x_i is an element of a sequence where i varies or has a value, and otherwise just a name."""
    subscripts = [arg for node, _ in nodes if node.kind is Kind.INDEXED for arg in node.args[1:]]
    labels = {id(arg) for arg in subscripts if arg.kind is Kind.SYMBOL}
    valued = {node.text for node, _ in nodes if node.kind is Kind.SYMBOL and id(node) not in labels}
    return {
        node.args[0].text
        for node, bound in nodes
        if node.kind is Kind.INDEXED
        and (name_of(node) is None or any(arg.text in valued or arg.text in bound for arg in node.args[1:]))
    }


def counts(node: Formula) -> tuple[Formula, ...]:
    """The arguments of `node` that must be integers."""
    if node.kind in (Kind.SUM, Kind.PRODUCT):
        return node.args[1:3]
    if node.kind is Kind.GROWTH:
        return node.args[1:]
    counting = node.kind is Kind.FUNCTION and node.text in ("binom", "factorial")
    return node.args if counting or node.kind in (Kind.BOUNDING, Kind.RANGE) else ()
