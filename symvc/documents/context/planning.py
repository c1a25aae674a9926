"""Walks through a document, keeps the ledger, and sorts its relations into conditions, definitions and claims."""

import re
from dataclasses import replace

from symvc.documents import formulas
from symvc.documents.context import cues
from symvc.documents.context.claims import Claims, Row
from symvc.documents.context.cues import SUPPOSING, Cue
from symvc.documents.context.declarations import may_declare
from symvc.documents.context.directives import Instructions
from symvc.documents.context.ledger import Ledger, Life, Premise, Role
from symvc.documents.context.plan import Planned
from symvc.documents.context.relations import Relation, Statement, statement_of
from symvc.documents.context.sentences import Event, Mention, Sentence
from symvc.documents.context.setting import Setting
from symvc.documents.reading.passages import Directive, Environment, Heading, Notice, Place, spelled
from symvc.documents.splitting.chains import chains_of
from symvc.documents.splitting.cleaning import DEFINED_BY, DEFINES, SIGNS, cleaned
from symvc.errors import LimitError
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.written import Formula

_SCOPING = re.compile(r"th|lem|prop|cor|def|ex|proof|claim|rem|fact|prob|sol|assum|hyp|conj|notation|satz")
_SOLUTION = re.compile(r"[& ]*(?:\\implies |\\iff )?(\\?\w+) ?&? ?[=<>]")
_HEAD = 400  # tokens of an unread formula, among which its sign is looked for
_LOOKAHEAD = 10  # formulas and sentences after a step that may hold its conditions


class Planner:
    def __init__(self, events: list[Event], timeout: float) -> None:
        self.steps: list[Planned] = []
        self.notices: list[Notice] = []
        self._events, self._timeout = events, timeout
        self._ledger, self._instructions = Ledger(), Instructions()
        self._read: dict[int, list[Statement]] = {}
        self._last: Row | None = None  # the last displayed chain
        for index, event in enumerate(events):
            self._take(index, event)

    def _take(self, index: int, event: Event) -> None:
        ledger = self._ledger
        match event:
            case Mention():
                ledger.advance(event.sentence, event.paragraph)
                if not self._instructions.off:
                    self._mention(index, event)
                self._read.pop(index, None)
                ledger.displays += event.maths.displayed
            case Sentence(text, opens_paragraph):
                if opens_paragraph and cues.opens_statement(text):
                    ledger.forget_hypotheses()
                ledger.note_prose(text)
            case Heading(level, title):
                ledger.heading(level, cues.opens_proof(title))
                ledger.note_prose(title)
                self._last = None
            case Environment(name, True) if _SCOPING.match(name) or cues.opens_statement(name):
                ledger.open(name, cues.opens_proof(name))
            case Environment(name, False):
                ledger.close(name)
            case Directive():
                self.notices += filter(None, [self._instructions.obey(event, ledger)])
            case Notice():
                self.notices.append(event)

    def _statements(self, index: int, mention: Mention) -> list[Statement]:
        if index not in self._read:
            try:
                chains = [] if mention.maths.fault else chains_of(mention.maths.tokens)
            except LimitError:
                chains, mention.maths = [], replace(mention.maths, fault="it nests too deeply")
            carried = self._last.statement.relations[-1].link.right if self._last and mention.maths.displayed else ""
            self._read[index] = [statement_of(chain, self._ledger, carried) for chain in chains]
        return self._read[index]

    def _mention(self, index: int, mention: Mention) -> None:
        statements, maths, said = self._statements(index, mention), mention.maths, Instructions()
        if not maths.displayed and not any(statement.relations for statement in statements):
            if may_declare(mention.before, mention.after):
                self._ledger.add(*Setting.of(mention, self._ledger.displays).declarations(statements))
            return
        setting = Setting.of(mention, self._ledger.displays)
        has_claim = maths.displayed or any(statement.is_calculation for statement in statements)
        if maths.displayed or has_claim and not setting.governed:
            said, self._instructions = self._instructions, Instructions()
            setting.given, setting.cited = said.given, said.cited
        if maths.fault:
            sign = next((token for token in cleaned(maths.tokens[:_HEAD]) if token.text in SIGNS), maths.tokens[0])
            self._unread(sign.place, spelled(maths.tokens), maths.fault)
        elif said.skipped:
            for relation in (relation for statement in statements for relation in statement.relations):
                self._settle(relation, setting, Verdict.CONTEXT, "skipped, as a comment asks")
        else:
            if has_claim:
                self._look_ahead(index, setting)
            if not maths.displayed:
                self._ledger.add(*setting.declarations(statements))
            self._formula(statements, setting)

    def _look_ahead(self, index: int, setting: Setting) -> None:
        """Takes in the conditions that follow a formula, and notes the names that are then solved for."""
        mention, trails = setting.mention, cues.trails(setting.mention.after)
        for later in range(index + 1, min(index + _LOOKAHEAD, len(self._events))):
            event = self._events[later]
            if isinstance(event, Sentence):
                continue
            if not isinstance(event, Mention) or event.sentence > mention.sentence + 1:
                break
            if event.maths.displayed:
                found = _SOLUTION.match(spelled(cleaned(event.maths.tokens[:40])))
                setting.solved |= set(found.groups() if found else ())
                break
            statements, inner = self._statements(later, event), Setting.of(event, setting.display)
            is_firm = trails and event.sentence == mention.sentence and inner.cue not in (Cue.CLAIM, Cue.NONE)
            premises = inner.declarations(statements)
            for statement in statements:
                if statement.name and not is_firm:
                    setting.solved |= {formulas.key(statement.name)}
                elif statement.relations and (statement.is_range or is_firm and (statement.name or inner.governed)):
                    premises += inner.suppositions(statement)
            setting.given += premises if is_firm else map(Premise.weakened, premises)

    def _formula(self, statements: list[Statement], setting: Setting) -> None:
        for statement in statements:
            if setting.displayed and not statement.relations and (sign := statement.chain.hidden_sign):
                self._unread(sign.place, statement.chain.text, "a bracket here is never closed")
        stated = [statement for statement in statements if statement.relations]
        mains = [statement for statement in stated if len(stated) == 1 or not statement.is_aside]
        conditions: list[tuple[int, Premise]] = []
        for aside in (statement for statement in stated if len(stated) > 1 and statement.is_aside):
            inner = replace(setting, cue=Cue.FOR if aside.is_range else Cue.LET)
            said = [] if aside.name and aside.is_in_reason else inner.suppositions(aside)
            conditions += [(aside.chain.row, premise) for premise in said]
            self._as_context(aside.relations, setting, "a condition")
        above = self._last if mains and mains[0].chain.arrow and setting.displayed else None
        for statement, following in zip(mains, [*mains[1:], None], strict=False):
            chain, start = statement.chain, len(self.steps)
            own = [premise for row, premise in conditions if chain.row <= row <= chain.last_row]
            beside = [
                setting.premise(other.formula, Role.HYPOTHESIS, other.relations[0].place)
                for other in mains
                if other.formula and other is not statement and other.chain.follows and not other.chain.arrow
                if chain.row <= other.chain.row <= chain.last_row
            ]
            given = (own or [premise for _, premise in conditions]) + setting.given
            inner = replace(setting, given=given, beside=beside)
            above = above if chain.arrow or not chain.follows else None
            self._chain(Claims(statement, inner, self._ledger, above, bool(following and following.chain.arrow)))
            above = Row(statement, list(range(start, len(self.steps))))
        is_supposed = not setting.displayed and setting.cue is Cue.LET and setting.governed
        self._ledger.add(*(p if is_supposed or p.role is Role.DEFINITION else p.weakened() for _, p in conditions))
        if setting.displayed and mains:
            self._last = above
            self._ledger.note_displayed(r.formula for statement in mains for r in statement.relations if r.formula)

    def _chain(self, claims: Claims) -> None:
        statement, setting, ledger = claims.statement, claims.setting, self._ledger
        is_derived = bool(statement.chain.arrow and claims.above)
        if not is_derived and not statement.is_computed and (life := setting.supposed_for(statement)):
            ledger.add(*setting.suppositions(statement, life))
            self._as_context(statement.relations, setting, "a definition" if statement.name else "a condition")
            return
        if not setting.displayed and not is_derived and not statement.is_calculation:
            if statement.formula:
                ledger.add(setting.premise(statement.formula, Role.REMARK, statement.relations[0].place))
            return
        for position, relation in enumerate(statement.relations):
            is_first = not position and not is_derived
            if relation.formula and (relation.sign in (DEFINES, DEFINED_BY) or is_first and self._defines(claims)):
                ledger.add(_definition(relation.formula, relation, setting))
                self._as_context([relation], setting, "a definition")
            elif is_first and relation.declares:
                ledger.add(*setting.suppositions(Statement(statement.chain, [relation])))
                self._as_context([relation], setting, "a declaration")
            elif relation.says_finite:
                self._as_context([relation], setting, "a condition")
            elif relation.formula:
                self._claim(relation.formula, relation, claims.planned(position, self._timeout), setting)
            elif relation.found.formula:
                self._settle(relation, setting, Verdict.UNKNOWN, f"symvc does not decide the relation {relation.sign}")
            else:
                self._settle(relation, setting, Verdict.UNREAD, relation.found.fault)

    def _defines(self, claims: Claims) -> bool:
        """Whether the chain starts by defining a name, and not by saying more of a known thing."""
        name, setting, above = claims.statement.name, claims.setting, claims.above and claims.above.statement
        if (
            name is None
            or above
            and above.formula
            and not above.name
            and formulas.key(name) in formulas.letters(above.formula)
        ):
            return False
        is_cued = setting.cue is Cue.LET and setting.governed or cues.defines(setting.mention.before)
        return is_cued or self._ledger.in_definition or self._ledger.is_new(name)

    def _claim(self, formula: Formula, relation: Relation, step: Planned, setting: Setting) -> None:
        if step.case:
            if (name := formulas.defined_name(formula)) and (old := self._ledger.definition(name)):
                old.restated_by.append(len(self.steps))
            self._ledger.add(replace(setting.premise(formula, Role.FACT, relation.place), step=len(self.steps)))
        self.steps.append(step)

    def _as_context(self, relations: list[Relation], setting: Setting, reason: str) -> None:
        for relation in relations:
            if relation.found.formula or relation.declares:
                self._settle(relation, setting, Verdict.CONTEXT, reason)
            else:
                self._settle(relation, setting, Verdict.UNREAD, relation.found.fault)

    def _settle(self, relation: Relation, setting: Setting, verdict: Verdict, reason: str) -> None:
        if setting.displayed:
            outcome = Outcome(verdict, relation.text, reason=reason)
            self.steps.append(Planned(relation.place, relation.text, True, outcome))

    def _unread(self, place: Place, text: str, reason: str) -> None:
        self.steps.append(Planned(place, text, True, Outcome(Verdict.UNREAD, text, reason=reason)))


def _definition(formula: Formula, relation: Relation, setting: Setting) -> Premise:
    role = Role.DEFINITION if formulas.defined_name(formula) else Role.HYPOTHESIS
    if formulas.is_numeral(formula.args[-1]):
        return setting.premise(formula, role, relation.place, Life.EXAMPLE)
    is_firm = setting.displayed or relation.sign != "=" or setting.cue in SUPPOSING
    return setting.premise(formula, role, relation.place, Life.SECTION if is_firm else Life.PARAGRAPH)
