"""The setting of one formula: what the words around it make of its statements."""

import re
from dataclasses import dataclass, field

from symvc.documents import formulas
from symvc.documents.context import cues
from symvc.documents.context.cues import SUPPOSING, Cue
from symvc.documents.context.declarations import MATRIX, VECTOR, declared, may_declare
from symvc.documents.context.ledger import Life, Premise, Role
from symvc.documents.context.parsing import parsed
from symvc.documents.context.relations import Statement
from symvc.documents.context.sentences import DISPLAY, Mention
from symvc.documents.reading.passages import Place
from symvc.terms.meaning.scope import members
from symvc.terms.written import Formula, Kind

_SPACE = re.compile(r"\s*\\(?:mathbb ?\{?R\}?|RR?|reals?) ?\^(.*)")
_AFTER_COMMA = re.compile(r"[,，]\s*$")
_LIST_GOES_ON = re.compile(r"\s*(?:[,，]|and\b)")


@dataclass
class Setting:
    mention: Mention
    display: int  # how many displays came before it
    cue: Cue
    governed: bool  # the cue speaks of this very formula
    given: list[Premise] = field(default_factory=list)  # by comments, or by the words after it
    beside: list[Premise] = field(default_factory=list)  # the other statements of its row, which may be conditions
    cited: str = ""
    solved: frozenset[str] = frozenset()  # the names whose values the next formulas give

    @classmethod
    def of(cls, mention: Mention, display: int) -> "Setting":
        return cls(mention, display, *cues.cue_of(mention.before))

    @property
    def displayed(self) -> bool:
        return self.mention.maths.displayed

    def premise(self, formula: Formula, role: Role, place: Place, life: Life = Life.SECTION) -> Premise:
        where = self.mention.sentence, self.mention.paragraph, self.display
        return Premise(formula, role, place, life, *where, universal=self.cue is Cue.FOR, is_case=self.cue is Cue.CASE)

    def declarations(self, statements: list[Statement]) -> list[Premise]:
        """What the prose says in words of the names in an inline formula."""
        before, after = self.mention.before, self.mention.after
        if not statements or not may_declare(before, after):
            return []
        first = statements[0]
        formula = first.formula if first.relations else _names(first.chain.text)
        place = self.mention.maths.tokens[0].place
        return (
            [self.premise(said, Role.HYPOTHESIS, place) for said in declared(formula, before, after)] if formula else []
        )

    def suppositions(self, statement: Statement, life: Life = Life.SECTION) -> list[Premise]:
        """The premises that a statement gives, when it is taken as given."""
        first, formula = statement.relations[0], statement.formula
        if formula is None or first.declares and formulas.has(formula, Kind.OPAQUE):
            return [self.premise(said, role, first.place) for said, role in _not_understood(statement)]
        if formula.kind is Kind.LOGIC and len(statement.relations) > 1:
            return [
                said
                for link in statement.relations
                for said in self.suppositions(Statement(statement.chain, [link]), life)
            ]
        if formula.text == "=" and self.cue is Cue.CASE and not self.displayed and DISPLAY not in self.mention.after:
            life = Life.SENTENCE
        links = formula.args if formula.kind is Kind.CHAIN else (formula,)
        if all(map(formulas.defined_name, links)):
            if self.cue in (Cue.CASE, Cue.FOR):
                life = Life.SENTENCE
            elif formulas.is_numeral(links[-1].args[1]):
                life = Life.EXAMPLE
            return [self.premise(link, Role.DEFINITION, first.place, life) for link in reversed(links)]
        if formula.kind is Kind.MEMBER and formula.args[1].kind in formulas.NAMES:
            return [self.premise(formula.args[0], Role.UNREAD, first.place)]
        return [self.premise(formula, Role.HYPOTHESIS, first.place, life)]

    def supposed_for(self, statement: Statement) -> Life | None:
        """How long the statement is in force, if it is supposed and not claimed."""
        cue, before, after = self.cue, self.mention.before, self.mention.after
        if self.displayed:
            is_supposed = self.governed and (cue is Cue.CASE or cue is Cue.LET and cues.supposes(before))
            return Life.SECTION if is_supposed else None
        life = Life.SECTION if cue in (Cue.LET, Cue.FOR) or DISPLAY in after else Life.PARAGRAPH
        if cue is Cue.CLAIM:
            return None
        if statement.is_range or statement.relations[0].declares:
            return life
        if cue is Cue.SUCH:
            return life if self.governed and not statement.name and DISPLAY in after else None
        if cue not in SUPPOSING:
            return None
        if self.governed or statement.name and cue is Cue.LET:
            return life
        is_bound = statement.formula is None or statement.name or formulas.subjects(statement.formula)
        if _AFTER_COMMA.search(before):  # the last formula is the B of "If A, B."
            return life if _LIST_GOES_ON.match(after) or is_bound and after.strip() else None
        return life if is_bound else None


def _names(text: str) -> Formula | None:
    found = parsed(rf"{text} \in \mathbb{{R}}").formula
    return found.args[0] if found and found.kind is Kind.MEMBER else found


def _not_understood(statement: Statement) -> list[tuple[Formula, Role]]:
    """What is left of a condition that was not read: the names that it speaks of."""
    first = statement.relations[0]
    texts = [first.link.left, *(() if first.declares else (relation.link.right for relation in statement.relations))]
    found = [formula for text in texts if (formula := parsed(text).formula)]
    said = [(formula, Role.UNREAD) for formula in found]
    if not found or not first.declares:
        return said
    if first.sign == r"\in" and (space := _SPACE.match(first.link.right)):
        return [(Formula(Kind.PROPERTY, members(found[0]), MATRIX if "times" in space[1] else VECTOR), Role.HYPOTHESIS)]
    if first.sign == r"\sim":
        said.append((Formula(Kind.PROPERTY, members(found[0]), "random"), Role.HYPOTHESIS))
    return said
