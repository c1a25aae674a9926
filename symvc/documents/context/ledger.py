"""What is in force at each point of a document."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from symvc.documents import formulas
from symvc.documents.context import cues
from symvc.documents.reading.passages import Place
from symvc.terms.written import Formula, Kind

_REMEMBERED = 120  # premises of one scope, so that a step's cost does not grow with the document
_DEEPEST = 12
_EXAMPLE = 3  # displays or paragraphs for which the numbers of an example last
_OUTER_LEVEL, _ENVIRONMENT_LEVEL = -1, 99


class Role(Enum):
    HYPOTHESIS = auto()  # a proof may use it
    DEFINITION = auto()
    REMARK = auto()  # a counterexample must meet it, and a proof that uses it is only assumed
    FACT = auto()  # an earlier step
    UNREAD = auto()  # a condition that was not understood


class Life(Enum):
    SENTENCE = auto()
    PARAGRAPH = auto()
    EXAMPLE = auto()  # for the next few displays
    SECTION = auto()


@dataclass(eq=False)
class Premise:
    formula: Formula
    role: Role
    place: Place
    life: Life = Life.SECTION
    sentence: int = 0
    paragraph: int = 0
    display: int = 0  # how many displays came before it
    universal: bool = False  # it came after "for all"
    is_case: bool = False  # it came after "if"
    step: int = -1  # the step that states it
    restated_by: list[int] = field(default_factory=list)  # the steps that give its name another value

    def weakened(self) -> "Premise":
        """The premise, where it may no longer hold."""
        return replace(self, role=self.role if self.role is Role.UNREAD else Role.REMARK, life=Life.SECTION)

    @cached_property
    def letters(self) -> frozenset[str]:
        return formulas.letters(self.formula)

    @cached_property
    def quantities(self) -> frozenset[Formula | str]:
        return formulas.quantities(self.formula)

    @cached_property
    def subjects(self) -> frozenset[Formula]:
        name = formulas.defined_name(self.formula)
        return frozenset([name] if name else formulas.subjects(self.formula))

    @cached_property
    def is_range(self) -> bool:
        return formulas.is_range(self.formula)

    @cached_property
    def is_kind(self) -> bool:
        """Whether it says what sort of thing its names are, and not where they lie."""
        formula = self.formula
        return formula.kind is Kind.PROPERTY or formula.kind is Kind.MEMBER and formula.args[1].text in ("Z", "N", "Z+")


@dataclass
class _Scope:
    level: int
    name: str = ""
    premises: list[Premise] = field(default_factory=list)
    displayed: set[str] = field(default_factory=set)  # the keys of the names in its displays
    law: str = ""
    has_matrices: bool = False


class Ledger:
    def __init__(self) -> None:
        self._scopes = [_Scope(_OUTER_LEVEL)]
        self._last_theorem: list[Premise] = []
        self.functions: set[str] = set()  # the letters that the author declares to be functions
        self.displays = 0

    def __iter__(self) -> Iterator[Premise]:
        """The premises in force, newest first."""
        for scope in reversed(self._scopes):
            yield from reversed(scope.premises)

    @property
    def law(self) -> str:
        return self._scopes[-1].law or self._scopes[max(0, len(self._scopes) - 2)].law

    @property
    def in_definition(self) -> bool:
        return any(scope.name.startswith(("def", "assum", "notation", "hyp")) for scope in self._scopes)

    @property
    def has_matrices(self) -> bool:
        return any(scope.has_matrices for scope in self._scopes[-2:])

    def note_prose(self, text: str) -> None:
        scope = self._scopes[-1]
        if cues.generalises(text):
            scope.premises = [
                old.weakened() if old.is_case and old.role is Role.HYPOTHESIS else old for old in scope.premises
            ]
        scope.law = scope.law or cues.law(text)
        scope.has_matrices = scope.has_matrices or cues.speaks_of_matrices(text)

    def note_displayed(self, statements: Iterable[Formula]) -> None:
        self._scopes[-1].displayed.update(*map(formulas.letters, statements))

    def definitions(self) -> Iterator[Premise]:
        return (premise for premise in self if premise.role is Role.DEFINITION)

    def definition(self, name: Formula) -> Premise | None:
        return next((old for old in self.definitions() if _same(old.formula.args[0], name)), None)

    def called(self) -> set[str]:
        names = (premise.formula.args[0] for premise in self.definitions())
        heads = {formulas.head(name) for name in names if name.kind is Kind.APPLY}
        return self.functions | heads | {name + mark for name in heads for mark in ("'", "''")}

    def is_new(self, name: Formula) -> bool:
        """Whether nothing so far fixes the value of this name."""
        key = formulas.key(name)
        if any(key in scope.displayed for scope in self._scopes) or "'" in key and formulas.head(name) in self.called():
            return False
        equations = (old for old in self if old.role in (Role.DEFINITION, Role.HYPOTHESIS) and old.formula.text == "=")
        return not any(key in old.letters for old in equations)

    def heading(self, level: int, is_proof: bool) -> None:
        while self._scopes[-1].level >= level + is_proof:
            self._scopes.pop()
        self._scopes.append(_Scope(level))
        self._last_theorem = []

    def open(self, name: str, is_proof: bool) -> None:
        del self._scopes[_DEEPEST:]  # environments that were never closed
        self._scopes.append(_Scope(_ENVIRONMENT_LEVEL, name, list(self._last_theorem) if is_proof else []))

    def close(self, name: str) -> None:
        if self._scopes[-1].name != name:
            return
        scope = self._scopes.pop()
        self._last_theorem = [premise for premise in scope.premises if premise.role is not Role.FACT]
        outer = self._scopes[-1]
        for premise in scope.premises:
            if premise.role is Role.FACT or premise.role is Role.DEFINITION and name.startswith(("def", "notation")):
                outer.premises.append(premise)
            elif name != "proof":
                outer.premises.append(premise.weakened())
        del outer.premises[:-_REMEMBERED]

    def forget_hypotheses(self) -> None:
        """A new theorem or example starts afresh."""
        for premise in self._scopes[-1].premises:
            if premise.role is Role.HYPOTHESIS:
                premise.role = Role.REMARK

    def advance(self, sentence: int, paragraph: int) -> None:
        """Lets the premises lapse whose sentence, paragraph or example is over."""
        scope = self._scopes[-1]
        scope.premises = [old for old in scope.premises if old.life is not Life.SENTENCE or old.sentence == sentence]
        for premise in scope.premises:
            is_old = premise.display + _EXAMPLE < self.displays or premise.paragraph + _EXAMPLE < paragraph
            is_over = premise.life is Life.PARAGRAPH or premise.life is Life.EXAMPLE and is_old
            if is_over and premise.paragraph < paragraph:
                premise.role, premise.life = Role.REMARK, Life.SECTION

    def add(self, *premises: Premise) -> None:
        innermost = self._scopes[-1]
        for new in premises:
            if new.role in (Role.HYPOTHESIS, Role.DEFINITION) and new.subjects:
                # A passing case leaves the conditions of the enclosing theorem as they are.
                is_passing = new.life is not Life.SECTION and new.role is Role.HYPOTHESIS
                for scope in [innermost] if is_passing else self._scopes:
                    scope.premises = [old for old in scope.premises if not _replaces(new, old)]
            innermost.premises.append(new)
        del innermost.premises[:-_REMEMBERED]


def _same(name: Formula, other: Formula) -> bool:
    return name == other or name.kind is Kind.APPLY and other.kind is Kind.APPLY and name.args[0] == other.args[0]


def _replaces(new: Premise, old: Premise) -> bool:
    """Whether a new condition on a name ends an old one. One that may still hold is kept, as a remark."""
    if old.role is Role.FACT or old.sentence == new.sentence and old.role is not Role.DEFINITION:
        return False
    if not any(_same(name, other) for name in new.subjects for other in old.subjects):
        return False
    if old.role is Role.DEFINITION:
        return (
            new.role is Role.DEFINITION
            or old.sentence != new.sentence
            and (new.universal or old.life is not Life.SECTION)
        )
    if new.universal and old.paragraph != new.paragraph and (not old.is_kind or new.formula.args[-1].text == "R"):
        return True
    is_older = old.paragraph != new.paragraph or old.display != new.display or old.life is not Life.SECTION
    if is_older and old.role is new.role is Role.HYPOTHESIS and not old.is_kind and not new.is_kind:
        old.role = Role.REMARK
    return False
