"""Gets a verdict for each planned step: first on its own, then from the earlier steps that were not proved."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace

from symvc import workers
from symvc.documents.cache import Cache, key_of
from symvc.documents.context.ledger import Premise, Role
from symvc.documents.context.plan import Planned
from symvc.documents.context.ties import hidden_tie
from symvc.documents.formulas import has
from symvc.documents.judging.case import Case, Stance
from symvc.documents.judging.unfolding import unfolded
from symvc.latex.printer import latex
from symvc.latex.safe import safe_latex
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.written import Kind

Progress = Callable[[int, int], None]  # called with how many more searches are done, and how many more are to do

_JUDGE = "symvc.documents.judging.judge:judge"  # by name, so that only the workers import the prover
_ATTEMPTS = 24  # the searches that one step may take, each with its own allowance
_SETTLED = (Verdict.PROVED, Verdict.CONDITIONAL)
_HINT = "A comment `symvc: given ...` before it would state what it needs, and `symvc: cite ...` its source"


@dataclass(frozen=True)
class Decider:
    cache: Cache
    jobs: int
    progress: Progress

    def decide(self, steps: Sequence[Planned]) -> list[Outcome]:
        cases = {index: step.case for index, step in enumerate(steps) if step.case}
        found = self._judged(cases)
        # A name that was given another value no longer has its first one.
        revised = {}
        for index, case in cases.items():
            kept = [
                p.formula
                for p in steps[index].definitions
                if all(i >= index or found[i].verdict in (*_SETTLED, Verdict.REFUTED) for i in p.restated_by)
            ]
            if len(kept) < len(case.definitions):
                tie = case.tie or hidden_tie([unfolded(case.readings[0], kept)], steps[index].definitions)
                revised[index] = replace(case, definitions=tuple(kept), tie=tie)
        cases |= revised
        found |= self._judged(revised)
        facts = {
            i: self._facts(steps[i], found) for i in cases if found[i].verdict in (Verdict.UNKNOWN, Verdict.REFUTED)
        }
        second = {
            index: replace(
                cases[index],
                facts=tuple(premise.formula for premise in premises),
                stance=cases[index].stance if found[index].verdict is Verdict.REFUTED else Stance.EXCUSED,
            )
            for index, premises in facts.items()
            if premises and not steps[index].only_if_decided or premises and found[index].verdict is Verdict.REFUTED
        }
        for index, outcome in self._judged(second).items():
            seconds = found[index].seconds + outcome.seconds
            if outcome.verdict is Verdict.ASSUMED:
                places = (facts[index][int(number)].place for number in outcome.rests_on)
                outcome = replace(
                    outcome,
                    rests_on=tuple(
                        dict.fromkeys(
                            f"line {place.line}"
                            if place.file == steps[index].place.file and place.cell is None
                            else str(place)
                            for place in places
                        )
                    ),
                )
            elif found[index].verdict is not Verdict.REFUTED:
                outcome = found[index]
            found[index] = replace(outcome, seconds=seconds)
        solved = {
            row
            for i, step in enumerate(steps)
            if len(step.follows) == 1 and i in found and _is_implication(found[i])
            for row in step.follows
        }
        return [step.outcome or _finished(step, found[index], index in solved) for index, step in enumerate(steps)]

    @staticmethod
    def _facts(step: Planned, found: dict[int, Outcome]) -> list[Premise]:
        def is_open(fact: Premise) -> bool:
            if fact.role is not Role.FACT or fact.step not in found:
                return True
            outcome = found[fact.step]
            return fact.formula.text != "approx" and (outcome.verdict is Verdict.UNKNOWN or _is_implication(outcome))

        return list(
            {
                fact.formula: fact for fact in step.facts if is_open(fact) and not has(fact.formula, Kind.PROPERTY)
            }.values()
        )

    def _judged(self, cases: dict[int, Case]) -> dict[int, Outcome]:
        keys = {index: key_of(case) for index, case in cases.items()}
        known = {key: outcome for key in set(keys.values()) if (outcome := self.cache.get(key))}
        missing = {keys[index]: case for index, case in cases.items() if keys[index] not in known}
        self.progress(0, len(missing))
        limit = max((case.timeout for case in missing.values()), default=0) * _ATTEMPTS + 4 * workers.GRACE
        answers: Generator[Outcome | Exception] = workers.imap(_JUDGE, missing.values(), self.jobs, limit)
        try:
            for (key, case), answer in zip(missing.items(), answers, strict=False):
                if isinstance(answer, Outcome):
                    known[key] = answer
                    self.cache.put(key, answer)
                else:  # not kept, since it may come of a busy machine
                    reason = f"the search was stopped: {answer}"
                    known[key] = Outcome(Verdict.UNKNOWN, latex(case.readings[0]), reason=reason)
                self.progress(1, 0)
        finally:
            answers.close()
        return {index: known[key] for index, key in keys.items()}


def _is_implication(outcome: Outcome) -> bool:
    return outcome.verdict in _SETTLED and any(arrow in outcome.claim for arrow in (r"\implies", r"\iff"))


def _finished(step: Planned, outcome: Outcome, is_solved: bool) -> Outcome:
    if outcome.verdict in _SETTLED and step.needs:
        reason = outcome.reason or "it holds under the usual reading of its notation"
        outcome = replace(outcome, verdict=Verdict.CONDITIONAL, needs=(*step.needs, *outcome.needs), reason=reason)
    if outcome.verdict in _SETTLED and step.macros:
        needs = tuple(rf"{safe_latex(macro)} \text{{ is one quantity}}" for macro in step.macros)
        reason = f"the macro {step.macros[0]} is not defined"
        return replace(outcome, verdict=Verdict.CONDITIONAL, needs=(*needs, *outcome.needs), reason=reason)
    if outcome.verdict in (*_SETTLED, Verdict.REFUTED):
        return outcome
    if step.cited:
        return replace(outcome, verdict=Verdict.ASSUMED, rests_on=(step.cited,), reason="")
    if outcome.verdict is Verdict.ASSUMED:
        return outcome
    if step.condition or is_solved and step.follows == []:
        return Outcome(
            Verdict.CONTEXT,
            outcome.claim,
            seconds=outcome.seconds,
            reason=step.condition or "the premise of the next row",
        )
    excuse = f"; {step.excuse}" * bool(step.excuse)
    hint = rf"A comment `symvc: macro {step.macros[0]} = ...` would define it" if step.macros else _HINT
    return replace(outcome, reason=f"{outcome.reason}{excuse}. {hint}")
