"""A step as the document gives it, before it is judged."""

from dataclasses import dataclass, field

from symvc.documents.context.ledger import Premise
from symvc.documents.judging.case import Case
from symvc.documents.reading.passages import Place
from symvc.report.outcome import Outcome


@dataclass
class Planned:
    place: Place
    text: str
    displayed: bool
    outcome: Outcome | None = None  # known at once, or filled in from `case`
    case: Case | None = None
    facts: list[Premise] = field(default_factory=list)  # what it may rest on
    definitions: list[Premise] = field(default_factory=list)
    macros: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # conventions by which it was read
    excuse: str = ""  # why it is never refuted
    condition: str = ""  # why it is context, unless it is proved
    cited: str = ""
    follows: list[int] = field(default_factory=list)  # the steps of the row before
    only_if_decided: bool = False
