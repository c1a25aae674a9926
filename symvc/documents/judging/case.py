"""All that the verdict on one step depends on. It holds no place, so that moving a step keeps its cached verdict."""

from dataclasses import dataclass
from enum import StrEnum, auto

from symvc.terms.written import Formula


class Stance(StrEnum):
    """How surely the step is offered as true for all values, and so how much it takes to call it wrong."""

    EXCUSED = auto()  # never refuted
    HEDGED = auto()  # as DOUBTFUL, and only if it is an equation
    DOUBTFUL = auto()  # refuted only if a small change makes it provable
    LONE = auto()  # a relation on its own, which may be a condition or an equation to solve
    CHAINED = auto()
    UNIVERSAL = auto()  # the author says for which values it holds


@dataclass(frozen=True)
class Case:
    readings: tuple[Formula, ...]  # the most likely first
    given: tuple[Formula, ...] = ()
    definitions: tuple[Formula, ...] = ()  # newest first
    remarks: tuple[Formula, ...] = ()  # that a counterexample must meet too, newest first
    premise: tuple[Formula, ...] = ()  # the row before, from which this one may follow
    arrow: str = ""  # "implies" or "iff", if the author wrote one
    head: Formula | None = None  # the start of the chain, of which a row's sign may speak
    facts: tuple[Formula, ...] = ()  # earlier statements that were not proved
    random: tuple[str, ...] = ()  # letters that the subscript of an expectation names
    stance: Stance = Stance.LONE
    timeout: float = 1.0
    tie: str = ""  # why the step cannot be taken as it stands: a name in it changes with a bound variable
