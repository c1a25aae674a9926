"""A bound with its growth function put in, compiled once for each unknown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from symvc.errors import UnsupportedError
from symvc.terms.written import Formula, Kind, occurs_free
from symvc.theory.algebra.isolate import isolate
from symvc.theory.algebra.tidy import free_symbols, logarithm, plain, substitute
from symvc.theory.bounds.catalogue import Bound, Condition, Growth, as_written
from symvc.theory.bounds.notation import DELTA, UNKNOWNS, N, name_of
from symvc.theory.numeric.balls import Closure, Compiler, Values
from symvc.theory.numeric.slopes import staying_below


@dataclass(frozen=True)
class Requirement:
    """The inequality small <= large, and whose it is."""

    small: Formula
    large: Formula
    owner: str
    cause: str = ""


def requirement(condition: Condition, owner: str, points: Formula = N) -> Requirement:
    large, small = plain(substitute(as_written(condition.text), {N: points})).args
    return Requirement(small, large, owner, condition.cause)


class Model:
    """`relation` is the bound as it is shown. `main` is what must hold, where all the `conditions` do."""

    def __init__(self, bound: Bound, growth: Growth) -> None:
        uses = {node: node.args[1] for node in bound.formula.walk() if node.kind is Kind.GROWTH}
        if any(free_symbols(points) - free_symbols(bound.formula) for points in uses.values()):
            raise UnsupportedError("the growth function cannot be taken at the index of a sum")
        self.bound, self.growth = bound, growth if uses else None
        filled = {node: substitute(growth.formula, {N: points}) for node, points in uses.items()}
        self.relation = substitute(bound.formula, filled)
        large, small = plain(self.relation).args
        self.main = Requirement(small, large, f"bound {bound.name}")
        self.conditions = [requirement(condition, f"bound {bound.name}") for condition in bound.conditions] + [
            requirement(condition, f"growth {growth.name}", points)
            for points in uses.values()
            for condition in growth.conditions
        ]
        self.symbols = dict(sorted((name_of(symbol), symbol) for symbol in free_symbols(self.relation)))
        self.unknowns = tuple(name for name in UNKNOWNS if name in self.symbols)
        self.is_argued = bound.is_argued and (self.growth is None or growth.is_argued)
        self.ingredients = (bound, growth)
        self.equation: Callable[[str], Equation] = lru_cache(lambda unknown: Equation(self, unknown))


model = lru_cache(maxsize=256)(Model)


class Equation:
    def __init__(self, model: Model, unknown: str) -> None:
        self.model, self.unknown, self.symbol = model, unknown, model.symbols[unknown]
        self.parameters = tuple(name for name in model.symbols if name != unknown)
        self.compiler = Compiler(self.symbol, [model.symbols[name] for name in self.parameters])
        main = model.main
        # Negative where the bound holds. Logarithms keep it near to a straight line, which suits the secant method.
        self.margin = self.compiler.compile(_difference(logarithm(main.small), logarithm(main.large)))
        self.closed_form = isolate(main.large, main.small, self.symbol, DELTA)
        self.closed_value = None if self.closed_form is None else self.compiler.inline(self.closed_form)
        self.main = (main, self._slack(main))
        self.fixed = [(each, self._slack(each)) for each in model.conditions if not self._moves(each)]
        self.moving = [(each, self._slack(each)) for each in model.conditions if self._moves(each)]
        self.is_continuous = not any(occurs_free(self.symbol, part) for part in _whole_parts(model.relation))
        self.is_linear = unknown == "N" and main.large == DELTA
        self.is_monotone = model.is_argued and (unknown != "N" or model.bound.falls)
        self.has_one_hump = model.is_argued and self.closed_form is not None

    @cached_property
    def stays_decided(self) -> Callable[[Values], bool]:
        """A test that the bound, holding at the unknown's value, holds above it too. For dvc: fails."""
        main = self.model.main
        if self.unknown == "dvc":
            return staying_below(main.large, main.small, self.compiler)
        needed = [self.main] if self.model.is_argued else [self.main, *self.moving]
        tests = [staying_below(each.small, each.large, self.compiler) for each, _ in needed]
        return lambda values: all(test(values) for test in tests)

    def __reduce__(self) -> tuple[object, ...]:
        """Closures cannot be pickled, so a copy is compiled afresh."""
        return _compiled, (*self.model.ingredients, self.unknown)

    def _moves(self, each: Requirement) -> bool:
        return occurs_free(self.symbol, each.small) or occurs_free(self.symbol, each.large)

    def _slack(self, each: Requirement) -> Closure:
        return self.compiler.inline(_difference(each.large, each.small))


def _compiled(bound: Bound, growth: Growth, unknown: str) -> Equation:
    return model(bound, growth).equation(unknown)


def _difference(left: Formula, right: Formula) -> Formula:
    return Formula(Kind.ADD, (left, Formula(Kind.NEGATE, (right,))))


def _whole_parts(formula: Formula) -> list[Formula]:
    """The parts that have a meaning only as integers."""
    parts: list[Formula] = []
    for node in formula.walk():
        if node.kind in (Kind.SUM, Kind.PRODUCT):
            parts += node.args[1:3]
        elif node.kind is Kind.BOUNDING or (node.kind is Kind.FUNCTION and node.text == "binom"):
            parts.append(node.args[1])
    return parts
