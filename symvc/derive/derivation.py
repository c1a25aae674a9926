"""A chain of steps, as on a blackboard."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from symvc.derive.claims import Decision, check, listed, read_together
from symvc.derive.setting import STEP_SECONDS, Setting, caller, cited, located
from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.prover.citing import Citation
from symvc.prover.logic import closed, linear
from symvc.report import journal
from symvc.report.outcome import Verdict, weakest
from symvc.report.records import Chain, Step
from symvc.report.text import TextWriter
from symvc.terms.build import eq
from symvc.terms.term import call
from symvc.terms.written import Formula, relation


@dataclass(frozen=True)
class _Line:
    sign: str
    right: Formula
    by: object
    why: str
    place: tuple[str, int]


class Derivation:
    """Each method adds a step and returns the derivation. Steps are checked when a verdict is first asked for.

    Inside the proof of a lemma, a derivation also has the givens of the lemma, and of its case.
    """

    def __init__(self, start: object, given: Iterable[object] = (), *, timeout: float = STEP_SECONDS) -> None:
        with located(caller()):
            self._sources = [start], listed(given)
            (self._start,), self._given = read_together(*self._sources)
        self._timeout, self._setting = timeout, Setting()
        self._lines: list[_Line] = []
        self._decisions: list[Decision] | None = None
        journal.note(self)

    def eq(self, right: object, by: object = None, why: str = "") -> Self:
        return self._add("=", right, by, why)

    def le(self, right: object, by: object = None, why: str = "") -> Self:
        return self._add("<=", right, by, why)

    def lt(self, right: object, by: object = None, why: str = "") -> Self:
        return self._add("<", right, by, why)

    def ge(self, right: object, by: object = None, why: str = "") -> Self:
        return self._add(">=", right, by, why)

    def gt(self, right: object, by: object = None, why: str = "") -> Self:
        return self._add(">", right, by, why)

    def _add(self, sign: str, right: object, by: object, why: str) -> Self:
        with located(place := caller()):
            if {"<", ">"} <= {each[0] for each in (sign, *(line.sign for line in self._lines))}:
                raise SymvcError("this chain goes both up and down, so it says nothing about its two ends")
            (formula,), implied = read_together([right], (), [*self._sources[0], *self._sources[1]])
            self._lines.append(_Line(sign, formula, by, why, place))
            self._sources[0].append(right)
            self._given = list(dict.fromkeys([*self._given, *implied]))
        self._decisions = None
        return self

    def within(self, setting: Setting) -> Self:
        """Make this a part of a larger proof."""
        self._setting, self._decisions = setting, None
        return self

    def _checked(self) -> list[Decision]:
        if self._decisions is None:
            sides = [self._start, *(line.right for line in self._lines)]
            given = list(dict.fromkeys([*self._setting.given, *self._given]))
            decisions = []
            for left, line in zip(sides, self._lines, strict=False):
                with located(line.place):
                    decision = check(
                        relation(left, line.sign, line.right),
                        given,
                        beside=[*self._setting.beside, *sides],
                        citations=cited(line.by),
                        granted=self._setting.granted,
                        timeout=self._timeout,
                    )
                decisions.append(decision)
            self._decisions = decisions
        return self._decisions

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(
            Step(line.sign, latex(line.right), line.why or _names(line.by), decision.outcome, *line.place)
            for line, decision in zip(self._lines, self._checked(), strict=True)
        )

    @property
    def record(self) -> Chain:
        return Chain(latex(self._start), self.steps, tuple(map(latex, self._given)))

    @property
    def verdict(self) -> Verdict:
        """That of the weakest step."""
        return weakest([step.outcome.verdict for step in self.steps])

    def citations(self) -> list[Citation]:
        """The relation between the two ends."""
        theorems = [decision.finding and decision.finding.theorem for decision in self._checked()]
        steps = [theorem for theorem in theorems if theorem]
        if not steps or len(steps) < len(theorems):
            return []
        signs = [line.sign for line in self._lines]
        flipped = [sign[0] == ">" for sign in signs]
        first, last = steps[0].statement.args[flipped[0]], steps[-1].statement.args[not flipped[-1]]
        op = "lt" if {"<", ">"} & set(signs) else "le"
        ends = eq(first, last) if set(signs) == {"="} else call(op, *((last, first) if any(flipped) else (first, last)))
        return [Citation(closed(linear(ends, *steps), self._setting.granted))]

    def __repr__(self) -> str:
        return "\n".join(TextWriter().chain(self.record))

    def _repr_markdown_(self) -> str:
        return self.record._repr_markdown_()


def _names(by: object) -> str:
    return ", ".join(dict.fromkeys(citation.name for citation in cited(by) if citation.name))
