"""Walks through a document, keeps the ledger, and decides what is to be asked of each relation."""

import re
from dataclasses import dataclass, replace

from symvc.documents import formulas
from symvc.documents.context import cues
from symvc.documents.context.cues import Cue
from symvc.documents.context.declarations import MATRIX, VECTOR, declared
from symvc.documents.context.directives import Instructions
from symvc.documents.context.ledger import Ledger, Life, Premise, Role
from symvc.documents.context.parsing import parsed
from symvc.documents.context.plan import Planned
from symvc.documents.context.relations import Relation, Statement, statement_of
from symvc.documents.context.sentences import DISPLAY, Event, Mention, Sentence
from symvc.documents.context.surroundings import surroundings
from symvc.documents.judging.case import Case, Stance
from symvc.documents.reading.passages import Directive, Environment, Heading, Notice, Place, spelled
from symvc.documents.splitting.chains import chains_of
from symvc.documents.splitting.cleaning import DEFINED_BY, DEFINES, DEMAND, SIGNS, cleaned
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.meaning.scope import members
from symvc.terms.written import Formula, Kind

_SCOPING = re.compile(r"th|lem|prop|cor|def|ex|proof|claim|rem|fact|prob|sol|assum|hyp|conj|notation|satz")
_SUPPOSING = (Cue.LET, Cue.FOR, Cue.CASE)
_DECLARING = (r"\sim", r"\to", r"\mapsto", r"\leftarrow", r"\gets", r"\subset", r"\subseteq", r"\in", r"\notin")
_SPACE = re.compile(r"\s*\\(?:mathbb ?\{?R\}?|RR?|reals?) ?\^(.*)")
_LOOKAHEAD = 8  # formulas after a step that may hold its conditions


@dataclass
class _Setting:
    """What the steps of one formula share."""

    mention: Mention
    cue: Cue
    governed: bool  # the cue speaks of this very formula
    given: list[Premise]  # by comments, or by the words after it
    cited: str = ""
    solved: frozenset[str] = frozenset()  # the names whose values the next formulas give


class Planner:
    def __init__(self, events: list[Event], timeout: float) -> None:
        self.steps: list[Planned] = []
        self.notices: list[Notice] = []
        self._events, self._timeout = events, timeout
        self._ledger, self._instructions = Ledger(), Instructions()
        self._read: dict[int, list[Statement]] = {}
        self._last: tuple[Statement, list[int]] | None = None  # the last displayed chain, and its steps
        for index, event in enumerate(events):
            self._take(index, event)

    def _take(self, index: int, event: Event) -> None:
        ledger = self._ledger
        match event:
            case Mention():
                self._mention(index, event)
            case Sentence(text, opens_paragraph):
                if opens_paragraph and cues.opens_statement(text):
                    ledger.forget_hypotheses()
                ledger.note_law(cues.law(text))
            case Heading(level, title):
                ledger.heading(level, cues.opens_proof(title))
                ledger.note_law(cues.law(title))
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
            chains = [] if mention.maths.fault else chains_of(mention.maths.tokens)
            carried = self._last[0].relations[-1].link.right if self._last and mention.maths.displayed else ""
            called = self._ledger.called() if any(chain.clause.signs for chain in chains) else set()
            self._read[index] = [statement_of(chain, called, carried) for chain in chains]
        return self._read[index]

    def _mention(self, index: int, mention: Mention) -> None:
        ledger, said, maths = self._ledger, self._instructions, mention.maths
        ledger.advance(mention.sentence, mention.paragraph)
        statements = self._statements(index, mention)
        del self._read[index]
        if said.off:
            return
        setting = _Setting(mention, *cues.cue_of(mention.before), [])
        is_target = maths.displayed or any(map(_is_claim, statements)) and setting.cue not in _SUPPOSING
        if is_target:
            self._instructions = Instructions()
            setting.given, setting.cited = said.given, said.cited
        if maths.fault and maths.displayed:
            sign = next((token for token in cleaned(maths.tokens) if token.text in SIGNS), maths.tokens[0])
            self._unread(sign.place, spelled(maths.tokens), maths.fault)
        elif is_target and said.skipped:
            for relation in (relation for statement in statements for relation in statement.relations):
                self._settle(relation, setting, Verdict.CONTEXT, "skipped, as a comment asks")
        else:
            if is_target or any(map(_is_claim, statements)):
                self._look_ahead(index, setting)
            if not maths.displayed:
                self._declare(statements, setting)
            self._formula(statements, setting)
        ledger.displays += maths.displayed

    def _premise(
        self, formula: Formula, role: Role, place: Place, setting: _Setting, life: Life = Life.SECTION
    ) -> Premise:
        mention = setting.mention
        where = mention.sentence, mention.paragraph, self._ledger.displays
        return Premise(formula, role, place, life, *where, universal=setting.cue is Cue.FOR)

    def _declarations(self, statements: list[Statement], setting: _Setting) -> list[Premise]:
        mention, found = setting.mention, []
        for statement in statements[:3]:
            formula = statement.formula if statement.relations else None
            if not statement.relations and len(statement.chain.clause.tokens) < 40:
                formula = _names(statement.chain.text, mention)
            for said in declared(formula, mention.before, mention.after) if formula else ():
                found.append(self._premise(said, Role.HYPOTHESIS, mention.maths.tokens[0].place, setting))
        return found

    def _declare(self, statements: list[Statement], setting: _Setting) -> None:
        for premise in self._declarations(statements, setting):
            self._ledger.add(premise)

    def _look_ahead(self, index: int, setting: _Setting) -> None:
        """Takes in the conditions that follow a formula, and notes the names that are then solved for."""
        mention, trails = setting.mention, cues.trails(setting.mention.after)
        for later in range(index + 1, min(index + _LOOKAHEAD, len(self._events))):
            event = self._events[later]
            if isinstance(event, Sentence):
                continue
            if not isinstance(event, Mention) or event.sentence > mention.sentence + 1:
                break
            if event.maths.displayed:
                first = spelled(cleaned(event.maths.tokens[:40])).lstrip("& ")
                setting.solved |= (
                    {found[1]} if (found := re.match(r"(?:\\implies |\\iff )?(\\?\w+) ?&? ?[=<>]", first)) else set()
                )
                break
            statements = self._statements(later, event)
            inner = _Setting(event, *cues.cue_of(event.before), [])
            is_firm = trails and event.sentence == mention.sentence and inner.cue not in (Cue.CLAIM, Cue.NONE)
            premises = self._declarations(statements, inner)
            for statement in statements:
                if statement.name and not is_firm:
                    setting.solved |= {formulas.key(statement.name)}
                elif statement.relations and (statement.is_range or is_firm and (statement.name or inner.governed)):
                    premises += self._suppositions(statement, inner, Life.SECTION)
            for premise in premises:
                premise.role = premise.role if is_firm or premise.role is Role.UNREAD else Role.REMARK
            setting.given += premises

    def _suppositions(self, statement: Statement, setting: _Setting, life: Life) -> list[Premise]:
        """The premises that a statement gives, when it is taken as given."""
        first = statement.relations[0]
        if (formula := statement.formula) is None or first.sign in _DECLARING and formulas.has(formula, Kind.OPAQUE):
            return [self._premise(said, role, first.place, setting) for said, role in _not_understood(statement)]
        links = formula.args if formula.kind is Kind.CHAIN else (formula,)
        if all(map(formulas.defined_name, links)):
            is_value = formulas.is_numeral(links[-1].args[1])
            life = Life.SENTENCE if setting.cue in (Cue.CASE, Cue.FOR) else Life.EXAMPLE if is_value else life
            return [self._premise(link, Role.DEFINITION, first.place, setting, life) for link in reversed(links)]
        if formula.kind is Kind.MEMBER and formula.args[1].kind in formulas.NAMES:
            return [self._premise(formula.args[0], Role.UNREAD, first.place, setting)]
        return [self._premise(formula, Role.HYPOTHESIS, first.place, setting, life)]

    def _formula(self, statements: list[Statement], setting: _Setting) -> None:
        displayed = setting.mention.maths.displayed
        for statement in statements:
            if displayed and not statement.relations and (sign := statement.chain.hidden_sign):
                self._unread(sign.place, statement.chain.text, "a bracket here is never closed")
        statements = [statement for statement in statements if statement.relations]
        mains = [statement for statement in statements if not _is_aside(statement, len(statements))]
        conditions: list[tuple[int, Premise]] = []
        for statement in statements:
            if not any(statement is main for main in mains):
                inner = replace(setting, cue=Cue.FOR if statement.is_range else Cue.LET)
                conditions += [(statement.chain.row, p) for p in self._suppositions(statement, inner, Life.SECTION)]
                for relation in statement.relations:
                    self._as_context(relation, setting, "a condition")
        before = self._last if mains and mains[0].chain.arrow and displayed else None
        for position, statement in enumerate(mains):
            chain = statement.chain
            has_own = any(chain.row <= row <= chain.last_row for row, _ in conditions)
            given = [p for row, p in conditions if chain.row <= row <= chain.last_row or not has_own]
            leads_on = position + 1 < len(mains) and bool(mains[position + 1].chain.arrow)
            start = len(self.steps)
            is_next_row = not chain.follows or chain.arrow
            self._statement(
                statement, replace(setting, given=given + setting.given), before if is_next_row else None, leads_on
            )
            before = statement, list(range(start, len(self.steps)))
        for _, premise in conditions:
            premise.role = premise.role if premise.role in (Role.DEFINITION, Role.UNREAD) else Role.REMARK
            self._ledger.add(premise)
        if displayed and mains:
            self._last = before
            self._ledger.note_displayed(
                k for s in mains for r in s.relations if r.formula for k in formulas.letters(r.formula)
            )

    def _statement(
        self, statement: Statement, setting: _Setting, before: tuple[Statement, list[int]] | None, leads_on: bool
    ) -> None:
        ledger, chain, first = self._ledger, statement.chain, statement.relations[0]
        displayed, name = setting.mention.maths.displayed, statement.name
        is_derived = bool(chain.arrow and before)
        if not is_derived and not _is_computed(statement) and (life := self._supposed_for(statement, setting)):
            for premise in self._suppositions(statement, setting, life):
                ledger.add(premise)
            for relation in statement.relations:
                self._as_context(relation, setting, "a definition" if name else "a condition")
            return
        if not displayed and not is_derived and not _is_claim(statement):
            self._remark(statement, setting)
            return
        earlier = before[0].formula if before else None
        is_solved = (
            name and earlier and formulas.key(name) in formulas.letters(earlier) and not before[0].name
            if before
            else False
        )
        for position, relation in enumerate(statement.relations):
            formula = relation.formula
            is_marked = relation.sign in (DEFINES, DEFINED_BY)
            is_new = not position and name and not is_derived and not is_solved and self._is_new(name, setting)
            if formula and (is_marked or is_new):
                role = Role.DEFINITION if formulas.defined_name(formula) else Role.HYPOTHESIS
                is_firm = displayed or is_marked or setting.cue in _SUPPOSING
                life = (
                    Life.EXAMPLE
                    if formulas.is_numeral(formula.args[1])
                    else Life.SECTION
                    if is_firm
                    else Life.PARAGRAPH
                )
                ledger.add(self._premise(formula, role, relation.place, setting, life))
                self._as_context(relation, setting, "a definition")
            elif relation.sign in _DECLARING and not position and _is_named(relation) and not is_derived:
                for premise in self._suppositions(Statement(chain, [relation]), setting, Life.SECTION):
                    ledger.add(premise)
                self._as_context(relation, setting, "a declaration")
            else:
                self._claim(statement, position, setting, before, leads_on)

    def _supposed_for(self, statement: Statement, setting: _Setting) -> Life | None:
        """How long the statement is in force, if it is supposed and not claimed."""
        cue, mention = setting.cue, setting.mention
        life = Life.PARAGRAPH if cue not in (Cue.LET, Cue.FOR) and DISPLAY not in mention.after else Life.SECTION
        if mention.maths.displayed:
            is_supposed = setting.governed and (cue is Cue.CASE or cue is Cue.LET and _supposes(mention.before))
            return Life.SECTION if is_supposed else None
        if cue is Cue.CLAIM:
            return None
        if statement.is_range or statement.relations[0].sign in _DECLARING and _is_named(statement.relations[0]):
            return life
        is_bound = statement.formula is None or bool(statement.name or formulas.subjects(statement.formula))
        is_listed = re.search(r"[,，]\s*$", mention.before) and re.match(r"\s*(?:[,，]|and\b)", mention.after)
        if cue in _SUPPOSING and (
            setting.governed or is_listed or is_bound and not _is_last(mention) or statement.name and cue is Cue.LET
        ):
            return life
        return (
            life if cue is Cue.SUCH and setting.governed and not statement.name and DISPLAY in mention.after else None
        )

    def _is_new(self, name: Formula, setting: _Setting) -> bool:
        """Whether an equation with this name on its left defines it, and does not say more of a known thing."""
        ledger, key = self._ledger, formulas.key(name)
        if setting.cue is Cue.LET and (setting.governed or _defines(setting.mention.before)) or ledger.in_definition:
            return True
        if ledger.definition(name) or "'" in key and any(formulas.head(name).strip("'") == f for f in ledger.called()):
            return False
        is_tied = any(
            key in p.letters
            and p.formula.text == "="
            and not p.subjects - {name}
            or p.role is Role.DEFINITION
            and key in p.letters
            for p in ledger
        )
        return not ledger.was_displayed(key) and not is_tied

    def _remark(self, statement: Statement, setting: _Setting) -> None:
        if statement.formula:
            self._ledger.add(self._premise(statement.formula, Role.REMARK, statement.relations[0].place, setting))

    def _claim(
        self,
        statement: Statement,
        position: int,
        setting: _Setting,
        before: tuple[Statement, list[int]] | None,
        leads_on: bool,
    ) -> None:
        ledger, chain, mention = self._ledger, statement.chain, setting.mention
        relation = statement.relations[position]
        if (formula := relation.formula) is None:
            if relation.found.formula:
                self._settle(relation, setting, Verdict.UNKNOWN, f"symvc does not decide the relation {relation.sign}")
            else:
                self._settle(relation, setting, Verdict.UNREAD, relation.found.fault)
            return
        premise = [before[0].formula] if before and before[0].formula else []
        near = surroundings([formula, *premise[: bool(chain.arrow)]], [*setting.given, *ledger], ledger.displays)
        step = Planned(
            relation.place, relation.text, mention.maths.displayed, macros=relation.found.macros, cited=setting.cited
        )
        step.facts, step.definitions = [*near.facts, *near.remarks], near.definitions
        step.follows = before[1] if before and premise else []
        step.only_if_decided = not step.displayed and len(statement.relations) == 1
        is_alone = len(statement.relations) == 1
        if relation.sign == DEMAND or is_alone and leads_on and not chain.arrow:
            step.condition = "an equation or an inequality that is being solved"
        elif (
            is_alone
            and not chain.arrow
            and (statement.is_range and not before or setting.cue is Cue.SUCH and setting.governed)
        ):
            step.condition = "a condition"
        elif ledger.in_definition and (is_alone or not position):
            step.condition = "part of a definition"
        if words := cues.hedge(f"{mention.before} {chain.lead} {chain.words} {mention.after}"):
            step.excuse = f'the text says "{words}"'
        elif near.unread:
            step.excuse = f"the condition at line {near.unread.place.line} was not understood"
        elif relation.found.macros:
            step.excuse = f"the macro {relation.found.macros[0]} is not defined"
        elif chain.may_go_on and relation is statement.relations[-1] or relation.sign == r"\equiv":
            step.excuse = "the formula may not mean what it says on its own"
        elif chain.arrow and not premise:
            step.excuse = "it follows from a row that was not read"
        first = statement.relations[0].formula
        has_head = first and relation.link.starts_row and any(r.sign != "=" for r in statement.relations[:position])
        step.case = Case(
            relation.found.readings,
            tuple(dict.fromkeys(p.formula for p in reversed(near.given))),
            tuple(p.formula for p in near.definitions),
            tuple(dict.fromkeys(p.formula for p in near.remarks)),
            tuple(premise),
            chain.arrow.lstrip("\\") if premise and not position else "",
            first.args[0] if first and has_head else None,
            stance=Stance.EXCUSED
            if step.excuse or step.condition
            else self._stance(statement, relation, setting, near.given, near.definitions, bool(before)),
            timeout=self._timeout,
        )
        if (name := formulas.defined_name(formula)) and not position and (old := ledger.definition(name)):
            old.restated_by.append(len(self.steps))
        fact = self._premise(formula, Role.FACT, relation.place, setting)
        fact.step = len(self.steps)
        ledger.add(fact)
        self.steps.append(step)

    def _stance(
        self,
        statement: Statement,
        relation: Relation,
        setting: _Setting,
        given: list[Premise],
        definitions: list[Premise],
        has_row_above: bool,
    ) -> Stance:
        formula, ledger = relation.found.readings[0], self._ledger
        letters, is_alone = formulas.letters(formula), len(statement.relations) == 1
        is_stale = any(p.display + 2 < ledger.displays and p.sentence >= 0 for p in definitions)
        is_restated = relation is statement.relations[0] and statement.name is not None and not statement.chain.arrow
        is_unsaid = ledger.law and formulas.has(formula, *formulas.RANDOM, Kind.NORM, Kind.INNER)
        if is_stale or is_restated or is_unsaid:
            return Stance.DOUBTFUL
        near = [p for p in given if p.universal and (p.sentence == setting.mention.sentence or p in setting.given)]
        if letters and letters <= {key for p in near for key in p.letters} and setting.cue is not Cue.SUCH:
            return Stance.UNIVERSAL
        if not is_alone or relation.link.starts_row:
            return Stance.CHAINED
        is_solved = (
            letters & setting.solved or setting.cue is Cue.SUCH or not setting.mention.maths.displayed and letters
        )
        return Stance.DOUBTFUL if is_solved or has_row_above and not statement.chain.arrow else Stance.LONE

    def _as_context(self, relation: Relation, setting: _Setting, reason: str) -> None:
        if not relation.found.formula and not (relation.sign in _DECLARING and _is_named(relation)):
            self._settle(relation, setting, Verdict.UNREAD, relation.found.fault)
        else:
            self._settle(relation, setting, Verdict.CONTEXT, reason)

    def _settle(self, relation: Relation, setting: _Setting, verdict: Verdict, reason: str) -> None:
        if setting.mention.maths.displayed:
            self.steps.append(
                Planned(relation.place, relation.text, True, Outcome(verdict, relation.text, reason=reason))
            )

    def _unread(self, place: Place, text: str, reason: str) -> None:
        self.steps.append(Planned(place, text, True, Outcome(Verdict.UNREAD, text, reason=reason)))


def _supposes(before: str) -> bool:
    """Whether the last cue supposes a display. "We can write" and "taking logs" lead to claims."""
    return bool(
        re.search(
            r"(?i:let|suppose|assum\w+|where|sei|soit|пусть)\W*(?:that|we have|also|further|\W)*$|(?:令|设|假定|其中)\W*有?\W*$",
            before,
        )
    )


def _defines(before: str) -> bool:
    return bool(re.search(r"(?i:defin|denot|\blet\b)|定义|记|令", before[-80:]))


def _is_last(mention: Mention) -> bool:
    """Whether this is the B of "If A, B."."""
    return not mention.after.strip() and bool(re.search(r"[,，]\s*$", mention.before))


def _names(text: str, mention: Mention) -> Formula | None:
    """A name or a list of names, read only if the words around it may declare it."""
    probe = Formula(Kind.SYMBOL, text="n")
    if not any(declared(probe, mention.before, mention.after)):
        return None
    found = parsed(rf"{text} \in \mathbb{{R}}").formula
    return found.args[0] if found and found.kind is Kind.MEMBER else found


def _is_named(relation: Relation) -> bool:
    subject = parsed(relation.link.left.split(":")[0]).formula
    return subject is not None and formulas.is_name(subject)


def _not_understood(statement: Statement) -> list[tuple[Formula, Role]]:
    """What is left of a condition that was not read: the names that it speaks of."""
    link = statement.relations[0].link
    texts = [link.left] if link.sign.text in _DECLARING else [link.left, *(r.link.right for r in statement.relations)]
    found = [formula for text in texts if (formula := parsed(text).formula)]
    if found and link.sign.text == r"\in" and (space := _SPACE.match(link.right)) and formulas.is_name(found[0]):
        return [(Formula(Kind.PROPERTY, members(found[0]), MATRIX if "times" in space[1] else VECTOR), Role.HYPOTHESIS)]
    said = [(formula, Role.UNREAD) for formula in found]
    if found and link.sign.text == r"\sim" and formulas.is_name(found[0]):
        said.append((Formula(Kind.PROPERTY, members(found[0]), "random"), Role.HYPOTHESIS))
    return said


def _is_claim(statement: Statement) -> bool:
    """Whether an inline statement is worth checking: a calculation, and not a range or a value."""
    if statement.is_range or not statement.relations:
        return False
    links = [relation.formula for relation in statement.relations if relation.formula]
    return any(
        link.kind is Kind.RELATION
        and not any(map(formulas.is_name, link.args[:1]))
        and not (formulas.is_name(link.args[1]) and len(links) == 1)
        for link in links
    )


def _is_computed(statement: Statement) -> bool:
    """Whether this is a definition that goes on as a calculation, as in `let t = 2^3 = 8`."""
    return bool(statement.name) and len(statement.relations) > 1 and _is_claim(statement)


def _is_aside(statement: Statement, count: int) -> bool:
    """Whether a statement only gives the conditions of the others in its formula."""
    chain = statement.chain
    if count < 2 or chain.arrow:
        return False
    cue, _ = cues.cue_of(chain.lead)
    if cue in (*_SUPPOSING, Cue.SUCH):
        return cue is not Cue.LET or not _is_computed(statement)
    is_value = statement.name and statement.formula and len(statement.relations) == 1 and cue is Cue.BECAUSE
    return chain.follows and bool(statement.is_range or is_value or statement.relations[0].sign in _DECLARING)
