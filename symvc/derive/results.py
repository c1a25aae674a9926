"""An author's named results: proved, assumed, or false on purpose."""

from collections.abc import Iterable
from dataclasses import replace

from symvc.derive.claims import Decision, check, read_together
from symvc.derive.library import Lemma
from symvc.derive.methods import argue
from symvc.derive.reporting import as_read
from symvc.derive.setting import STEP_SECONDS, Setting, caller, located
from symvc.kernel import rules
from symvc.report import journal
from symvc.report.outcome import Verdict
from symvc.report.records import Result
from symvc.terms.build import conj, implies
from symvc.terms.meaning.problem import interpret


class Checked(Lemma):
    """A result that was checked in this process."""

    def __init__(self, record: Result, theorem: rules.Theorem | None, decision: Decision | None = None) -> None:
        super().__init__(record, lambda: theorem)
        self.decision = decision
        journal.note(record)


def lemma(
    name: str,
    statement: object,
    given: Iterable[object] = (),
    proof: object = None,
    *,
    title: str = "",
    timeout: float = STEP_SECONDS,
) -> Checked:
    """`proof` is a list of prose, derivations, cited results, `cases` and `induction`; None leaves it to the prover."""
    with located(place := caller()):
        (claim,), givens = read_together([statement], given)
        decision, argument = argue(claim, Setting(tuple(givens)), proof, timeout)
    record = Result(name, title, decision.outcome, tuple(argument.pieces), file=place[0], line=place[1])
    return Checked(record, decision.general(), decision)


def assume(name: str, statement: object, given: Iterable[object] = (), *, title: str = "", source: str = "") -> Checked:
    """Take a statement without proof. Whatever uses it is `assumed`, and names it. One found false is refused."""
    with located(place := caller()):
        (claim,), givens = read_together([statement], given)
        problem, outcome, theorem = interpret(claim, givens), check(claim, givens, timeout=1).outcome, None
    if outcome.verdict is not Verdict.REFUTED:
        outcome = replace(as_read(problem, Verdict.ASSUMED), rests_on=(name,))
        theorem = rules.admit(name, implies(conj(*problem.hypotheses, *problem.conditions), problem.goal))
    return Checked(Result(name, title, outcome, source=source, file=place[0], line=place[1]), theorem)


def slip(name: str, statement: object, given: Iterable[object] = (), *, title: str = "", source: str = "") -> Checked:
    """Show a statement as false on purpose. The build then requires its counterexample."""
    with located(place := caller()):
        (claim,), givens = read_together([statement], given)
        outcome = check(claim, givens).outcome
    return Checked(Result(name, title, outcome, source=source, slip=True, file=place[0], line=place[1]), None)
