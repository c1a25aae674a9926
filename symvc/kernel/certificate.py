"""Proofs as plain data. Replaying one runs the rules again, so a certificate is never trusted."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from symvc.kernel.rules import RULES, Rejected, Theorem
from symvc.terms.term import Term, make


class Writer:
    """Collects terms and steps in two tables, each entry once and after those that it refers to.

    An input is "#n" for a term, "@n" for a step, "=text" for text, a list for a tuple, or itself.
    """

    def __init__(self, cited: Mapping[Theorem, str]) -> None:
        self.terms: list[Any] = []
        self.steps: list[Any] = []
        self._cited = cited
        self._places: dict[object, str] = {}

    def write(self, item: Any) -> Any:
        if isinstance(item, Term):
            if item not in self._places:
                data = [f"{item.data.numerator:x}", f"{item.data.denominator:x}"] if item.op == "num" else None
                self.terms.append([item.op, data or self.write(item.data), *map(self.write, item.args)])
                self._places[item] = f"#{len(self.terms) - 1}"
            return self._places[item]
        if isinstance(item, Theorem):
            if item not in self._places:
                for step in item.steps(lambda step: step not in self._cited and step not in self._places):
                    self._write_step(step)
            return self._places[item]
        if isinstance(item, tuple | list):
            return [self.write(part) for part in item]
        return f"={item}" if isinstance(item, str) else item

    def _write_step(self, step: Theorem) -> None:
        if step not in self._places:
            entry = ["cite", f"={self._cited[step]}"] if step in self._cited else [step.rule, *self.write(step.inputs)]
            if (key := repr(entry)) not in self._places:
                self._places[key] = f"@{len(self.steps)}"
                self.steps.append(entry)
            self._places[step] = self._places[key]


class Reader:
    """Rebuilds the terms of a Writer's tables at once, and their steps on `replay`."""

    def __init__(self, terms: list[Any]) -> None:
        self._terms: list[Term] = []
        self._steps: list[Theorem] = []
        for op, data, *args in terms:
            value = Fraction(int(data[0], 16), int(data[1], 16)) if op == "num" else self.read(data)
            self._terms.append(make(op, self.read(args), value))

    def replay(self, steps: list[Any], cite: Callable[[str], Theorem]) -> None:
        for rule, *inputs in steps:
            if rule != "cite" and rule not in RULES:
                raise Rejected(f"there is no rule '{rule}'")
            self._steps.append(RULES.get(rule, cite)(*self.read(inputs)))

    def read(self, item: Any) -> Any:
        if isinstance(item, str):
            return item[1:] if item[0] == "=" else (self._terms if item[0] == "#" else self._steps)[int(item[1:])]
        return tuple([self.read(part) for part in item]) if isinstance(item, list) else item
