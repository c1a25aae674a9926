"""The refutation of a step: at a point that meets all that is said, in every plausible reading and regime."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symvc.documents.formulas import conjunction, has, is_range
from symvc.documents.judging.case import Case, Stance
from symvc.documents.judging.conventions import Ranges
from symvc.documents.judging.decimals import may_be_rounding
from symvc.documents.judging.doubts import SURE, Doubt, doubt_about
from symvc.documents.judging.proving import Attempt, ask, attempt, consistent, is_contradictory
from symvc.documents.judging.translation import Question, can_be_coarser, translated
from symvc.documents.judging.twins import edits, tidied, twins
from symvc.documents.judging.unfolding import unfolded
from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.latex.reader import read
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.meaning.problem import interpret
from symvc.terms.written import Formula, Kind, plain_name, relation

_REVERSED = {"<": ">=", "<=": ">=", ">": "<=", ">=": "<="}


def alarm(case: Case, goals: Sequence[Formula], given: Sequence[Formula], first: Attempt, implied: bool) -> Outcome:
    """The refutation of `goals[0]`, the other goals being its other readings. Raises Doubt."""
    assert first.question
    try:
        return _Alarm(case, given, first.question, implied).raised(goals, first.outcome)
    except SymvcError as error:
        raise Doubt(str(error)) from None


@dataclass(frozen=True)
class _Alarm:
    case: Case
    given: Sequence[Formula]
    question: Question
    implied: bool  # the givens end in the row before

    def raised(self, goals: Sequence[Formula], first: Outcome) -> Outcome:
        case, claim = self.case, self.question.claim
        doubt = doubt_about(case, self.question, self.implied)
        twin = self._twin()
        if doubt and not twin and not self._is_reversed():
            raise Doubt(doubt)
        # Earlier steps are no hypotheses, and do not excuse an equation that one small change makes an identity.
        is_slip = twin and claim.text == "="
        remarks = [remark for remark in case.remarks if not is_slip or is_range(remark)]
        facts = () if is_slip else case.facts
        _, met = self._guarded(goals[0], remarks, facts)
        outcome = ask(claim, met, case.timeout * 2, suggest=not is_slip)
        if outcome.verdict is not Verdict.REFUTED:
            raise Doubt("it may follow from what is said nearby, or hold in the usual ranges")
        if not outcome.sides and (first.sides or case.stance not in SURE or can_be_coarser(claim)):
            raise Doubt("it may be meant for other values than the usual ones")
        if may_be_rounding(case.readings[0], outcome.sides):
            raise Doubt("the difference may come from rounding")
        if claim.text != "=" and outcome.sides and case.stance is not Stance.UNIVERSAL:
            self._in_every_regime(met)
        for other in goals[1:]:
            rival, guards = self._guarded(other, remarks, facts)
            is_vaguer = len(rival.unknowns) > len(self.question.unknowns)
            if is_vaguer or ask(rival.claim, guards, case.timeout).verdict is not Verdict.REFUTED:
                raise Doubt(f"it may be meant as {latex(other)}")
        suggestion = self._correction(twin, outcome.suggestion)
        return replace(
            _own_values(outcome, claim, [guard for guard in met if guard not in self.question.given]),
            given=first.given,
            suggestion=suggestion,
        )

    @property
    def _usual(self) -> list[Formula]:
        return [*self.question.given, *Ranges.of([self.question.claim], self.question.given).conventions()]

    def _twin(self) -> Formula | None:
        """Any weakening mends an inequality, so that one counts only if it says just what the row before says."""
        claim, case = self.question.claim, self.case
        if claim.kind is not Kind.RELATION or claim.text != "=" and not self.implied:
            return None
        for twin in twins(claim, self._usual, case.timeout):
            rest = [*self.given[: len(self.given) - len(case.premise)], twin]
            if not self.implied or attempt(conjunction(case.premise), rest, case.definitions, case.timeout).holds:
                return twin
        return None

    def _is_reversed(self) -> bool:
        """Whether the inequality points the wrong way."""
        claim = self.question.claim
        if claim.text not in _REVERSED:
            return False
        opposite = relation(claim.args[0], _REVERSED[claim.text], claim.args[1])
        return ask(opposite, self._usual, self.case.timeout).verdict in (Verdict.PROVED, Verdict.CONDITIONAL)

    def _correction(self, twin: Formula | None, suggestion: str) -> str:
        """The twin, or else the prover's suggestion, in the author's own names where that is possible."""
        case, question = self.case, self.question
        written = case.readings[0]
        with contextlib.suppress(SymvcError):
            twin = twin or read(suggestion)  # one that adds a given is no formula
            if written == question.claim:
                return latex(tidied(twin))
            for edit in edits(replace(interpret(question.claim, question.given), claim=written)):
                if translated(unfolded(edit, case.definitions), (), question.is_coarse, ()).claim == twin:
                    return latex(tidied(edit))
        if has(written, Kind.NORM, Kind.INNER):
            return ""  # multiplied out, it would not be recognised
        return latex(tidied(twin)) if twin else suggestion

    def _guarded(
        self, claim: Formula, remarks: Sequence[Formula], facts: Sequence[Formula]
    ) -> tuple[Question, list[Formula]]:
        """The question, and all that a counterexample must meet."""
        case = self.case
        coarse = self.question.is_coarse or not can_be_coarser(self.question.claim)

        def posed(*given: Formula) -> Question:
            first, *rest = (unfolded(formula, case.definitions) for formula in (claim, *given))
            return translated(first, rest, coarse, case.random)

        question = posed(*self.given)
        if not posed(*self.given, *remarks).is_faithful:
            raise Doubt("something said of it nearby was not understood")
        wider = posed(*self.given, *remarks, *facts).given
        ranges = Ranges.of([question.claim], wider)
        extra = [
            formula for formula in (*wider, *ranges.conventions(), *ranges.positives()) if formula not in question.given
        ]
        return question, consistent(question.given, extra, case.timeout, wary=True)

    def _in_every_regime(self, met: list[Formula]) -> None:
        for regime in Ranges.of([self.question.claim], self.question.given).regimes():
            found = ask(self.question.claim, [*met, *regime], self.case.timeout)
            if found.verdict is not Verdict.REFUTED and not is_contradictory(found):
                raise Doubt(f"it may be meant only where {', '.join(map(latex, regime))}")


def _own_values(outcome: Outcome, claim: Formula, guards: Sequence[Formula]) -> Outcome:
    """The counterexample without the names that only the guards brought in."""

    def stem(name: str) -> str:
        return re.split(r"(?<=.)[_(]", name)[0]

    def stems(*formulas: Formula) -> set[str]:
        return {stem(plain_name(node.text)) for f in formulas for node in f.walk() if node.kind is Kind.SYMBOL}

    foreign = stems(*guards) - stems(claim)
    pairs = zip(outcome.counterexample.items(), outcome.point, strict=False)
    own = [(value, shown) for value, shown in pairs if stem(value[0]) not in foreign]
    return replace(
        outcome,
        counterexample={re.sub("^_langle(.*)rangle$", r"<\1>", name): value for (name, value), _ in own},
        point=tuple(shown for _, shown in own),
    )
