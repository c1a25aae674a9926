"""Makes a case of each relation that is claimed: what it may use, and how surely it is meant to be always true."""

import re
from dataclasses import dataclass

from symvc.documents import formulas
from symvc.documents.context import cues
from symvc.documents.context.cues import Cue
from symvc.documents.context.declarations import MATRIX
from symvc.documents.context.ledger import Ledger
from symvc.documents.context.plan import Planned
from symvc.documents.context.relations import Relation, Statement
from symvc.documents.context.setting import Setting
from symvc.documents.context.surroundings import Surroundings, surroundings
from symvc.documents.context.ties import hidden_tie
from symvc.documents.judging.case import Case, Stance
from symvc.documents.judging.unfolding import unfolded
from symvc.documents.splitting.cleaning import DEMAND
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.written import INFINITY, Formula, Kind

_MATRIX = re.compile(r"[A-JLO-SU-Z]|\\(?:Sigma|Lambda|Phi)")
_FRESH = 2  # displays after a definition, within which the name surely still has that value


@dataclass(frozen=True)
class Row:
    """A chain, with the numbers of its steps."""

    statement: Statement
    steps: list[int]


@dataclass(frozen=True)
class Claims:
    """Those of one chain."""

    statement: Statement
    setting: Setting
    ledger: Ledger
    above: Row | None
    leads_on: bool  # an arrow follows it

    @property
    def _is_alone(self) -> bool:
        return len(self.statement.relations) == 1

    @property
    def _words(self) -> str:
        chain, mention = self.statement.chain, self.setting.mention
        return f"{mention.before} {chain.lead} {chain.words} {mention.after}"

    def planned(self, position: int, timeout: float) -> Planned:
        relation, setting, arrow = self.statement.relations[position], self.setting, self.statement.chain.arrow
        readings = relation.found.readings
        earlier = self.above and self.above.statement.formula
        premise = (earlier,) if earlier else ()
        about = [readings[0], *premise] if arrow else [readings[0]]
        near = surroundings(about, [*setting.given, *self.ledger], setting.display, setting.mention.paragraph)
        condition, excuse = self._condition(relation, near), self._excuse(relation, near, bool(premise))
        definitions = tuple(definition.formula for definition in near.definitions)
        meant = [unfolded(formula, definitions) for formula in (readings[0], *premise, *near.stated)]
        case = Case(
            readings,
            (*near.stated, *self._matrices(readings[0], near)),
            definitions,
            tuple(dict.fromkeys(remark.formula for remark in near.remarks)),
            premise,
            arrow.lstrip("\\") if premise and not position else "",
            self._head(position),
            random=relation.found.random,
            stance=Stance.EXCUSED if condition or excuse else self._stance(relation, near),
            timeout=timeout,
            tie=hidden_tie(meant, [*setting.given, *setting.beside, *self.ledger]),
        )
        repeated = next((old for old in (*near.definitions, *near.given) if old.formula == readings[0]), None)
        if repeated:
            outcome = Outcome(Verdict.CONTEXT, relation.text, reason=f"it repeats line {repeated.place.line}")
            return Planned(
                relation.place, relation.text, setting.displayed, outcome, only_if_decided=not setting.displayed
            )
        return Planned(
            relation.place,
            relation.text,
            setting.displayed,
            case=case,
            facts=[*near.facts, *near.remarks],
            definitions=near.definitions,
            macros=relation.found.macros,
            needs=relation.found.needs,
            excuse=excuse,
            condition=condition,
            cited=setting.cited,
            follows=self.above.steps if self.above and premise else [],
            only_if_decided=not setting.displayed and self._is_alone,
        )

    def _matrices(self, formula: Formula, near: Surroundings) -> list[Formula]:
        """Where the text speaks of matrices, a capital letter may be one, unless it is given a range."""
        ranged = {name for given in near.given for name in given.subjects}
        names = [atom for atom, _ in formulas.atoms(formula) if _MATRIX.fullmatch(atom.text) and atom not in ranged]
        if not names or not self.ledger.has_matrices:
            return []
        return [Formula(Kind.PROPERTY, tuple(dict.fromkeys(names)), MATRIX)]

    def _head(self, position: int) -> Formula | None:
        relations = self.statement.relations
        has_bound = any(relation.sign != "=" for relation in relations[:position])
        first = relations[0].formula
        return first.args[0] if first and has_bound and relations[position].link.starts_row else None

    def _condition(self, relation: Relation, near: Surroundings) -> str:
        statement, setting = self.statement, self.setting
        is_plain = self._is_alone and not statement.chain.arrow
        if relation.sign == DEMAND or is_plain and self.leads_on:
            return "the premise of the next row" if self.leads_on else "an equation that is being solved"
        if statement.is_range and not (self.above or near.definitions or statement.chain.arrow):
            return "a condition"
        if is_plain and setting.cue is Cue.SUCH and setting.governed and not cues.concludes(setting.mention.before):
            return "a condition"
        return "part of a definition" if self.ledger.in_definition and relation is statement.relations[0] else ""

    def _excuse(self, relation: Relation, near: Surroundings, has_premise: bool) -> str:
        chain = self.statement.chain
        if words := cues.disclaimer(self._words):
            return f'the text says "{words}"'
        if near.unread:
            return f"the condition at line {near.unread.place.line} was not understood"
        if relation.found.macros:
            return f"the macro {relation.found.macros[0]} is not defined"
        if chain.may_go_on and relation is self.statement.relations[-1]:
            return "the next row may be the rest of it"
        if relation.sign == r"\equiv" or INFINITY in relation.found.readings[0].args:
            return "its sign may not compare two numbers"
        return "it follows from something that was not read" if chain.arrow and not has_premise else ""

    def _stance(self, relation: Relation, near: Surroundings) -> Stance:
        statement, setting, formula = self.statement, self.setting, relation.found.readings[0]
        letters, sentence = formulas.letters(formula), setting.mention.sentence
        if letters and cues.hedges(self._words):
            return Stance.HEDGED
        used = [old for old in near.definitions if formulas.key(old.formula.args[0]) in letters]
        is_stale = any(0 <= old.display < setting.display - _FRESH for old in used)
        is_restated = relation is statement.relations[0] and statement.name and not statement.chain.arrow
        is_unsaid = self.ledger.law and formulas.has(formula, *formulas.RANDOM, Kind.NORM, Kind.INNER)
        if is_stale or is_restated or is_unsaid or relation.found.needs:
            return Stance.DOUBTFUL
        ranges = [p for p in near.given if p.universal and (p.sentence == sentence or p in setting.given)]
        if letters and letters <= {key for given in ranges for key in given.letters} and setting.cue is not Cue.SUCH:
            return Stance.UNIVERSAL
        if not self._is_alone or relation.link.starts_row:
            return Stance.CHAINED
        is_solved = letters & setting.solved and (relation.sign == "=" or len(letters) == 1)
        if is_solved or setting.cue is Cue.SUCH or letters and not setting.displayed:
            return Stance.DOUBTFUL
        return Stance.DOUBTFUL if self.above and not statement.chain.arrow else Stance.LONE
