"""The comments by which an author tells symvc what the prose does not."""

from dataclasses import dataclass, field

from symvc.documents.context.declarations import MATRIX, VECTOR
from symvc.documents.context.ledger import Ledger, Premise, Role
from symvc.documents.context.parsing import parsed
from symvc.documents.formulas import defined_name, head, is_name
from symvc.documents.reading.passages import Directive, Notice, spelled
from symvc.terms.meaning.scope import members, parts
from symvc.terms.written import Formula, Kind, is_statement

_KINDS = ("random", "independent", "iid", VECTOR, MATRIX)
_WORDS = ("given", "assume", "define", "function", *_KINDS, "macro", "cite", "skip", "off", "on")


@dataclass
class Instructions:
    """What the comments so far say of the next formula."""

    given: list[Premise] = field(default_factory=list)
    cited: str = ""
    skipped: bool = False
    off: bool = False

    def obey(self, directive: Directive, ledger: Ledger) -> Notice | None:
        word, text = directive.word, spelled(directive.argument).strip("$ ")
        if word not in _WORDS:
            return Notice(directive.place, f"symvc has no comment '{word}'; it has {', '.join(_WORDS)}")
        if word in ("off", "on"):
            self.off = word == "off"
        elif word == "skip":
            self.skipped = True
        elif word == "cite":
            self.cited = text or "a cited result"
        elif word != "macro" and (fault := self._state(directive, text, ledger)):
            # What was meant might excuse the next step, so that step is not judged without it.
            self.skipped = self.skipped or word == "given"
            return Notice(directive.place, f"this comment was not understood: {fault}")
        return None

    def _state(self, directive: Directive, text: str, ledger: Ledger) -> str:
        word, found = directive.word, parsed(text, ledger.called())
        if (formula := found.formula) is None:
            return found.fault
        if word in ("function", *_KINDS):
            if not is_name(formula):
                return f"'{word}' takes names, such as X, Y"
            if word == "function":
                ledger.functions.update(map(head, members(formula)))
                return ""
            formula = Formula(Kind.PROPERTY, members(formula), word)
        if not is_statement(formula) or word == "define" and not all(map(defined_name, parts(formula))):
            return "a definition, such as f(x) = x^2, is expected" if word == "define" else "a relation is expected"
        for part in parts(formula):
            role = Role.DEFINITION if word in ("define", "given") and defined_name(part) else Role.HYPOTHESIS
            premise = Premise(part, role, directive.place, sentence=-directive.place.line, display=-1, universal=True)
            if word == "given":
                self.given.append(premise)
            else:
                ledger.add(premise)
        return ""
