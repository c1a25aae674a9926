"""Deciding claims in workers, so that the time and memory limits hold whatever the search does."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from symvc.errors import SymvcError
from symvc.report.outcome import Outcome, Verdict
from symvc.terms.written import Formula
from symvc.workers.pool import GRACE, WorkerError, run

# By name, so that only the worker pays for importing the prover.
ANSWER = "symvc.workers.answering:answer"


@dataclass(frozen=True)
class Question:
    claim: str | Formula
    given: tuple[str | Formula, ...]
    timeout: float
    explain: bool = False
    certificate: bool = False
    suggest: bool = True


def prove(
    claim: object,
    given: Iterable[object] = (),
    *,
    timeout: float = 5.0,
    explain: bool = False,
    certificate: bool = False,
) -> Outcome:
    """Decide `claim`, for all values that satisfy `given`. Formulas are LaTeX, plain text or SymPy.

    `explain` and `certificate` fill the outcome's fields for a proof. Unreadable input raises a SymvcError.
    """
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise SymvcError(f"timeout must be a positive number of seconds, not {timeout!r}")
    givens = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    first, *rest = _portable([claim, *givens])
    try:
        return run(ANSWER, Question(first, tuple(rest), timeout, explain, certificate), timeout=timeout + GRACE)
    except WorkerError as failure:
        return failed(failure, first, rest)


def _portable(formulas: list[object]) -> list[str | Formula]:
    """SymPy becomes written formulas here, because a trip through pickle would evaluate it."""
    if all(isinstance(formula, str) for formula in formulas):
        return list(map(str, formulas))
    from symvc.latex.reader import as_formula, implied_givens

    written = [formula if isinstance(formula, str) else as_formula(formula) for formula in formulas]
    return [*written, *dict.fromkeys(given for formula in formulas for given in implied_givens(formula))]


def failed(failure: WorkerError, claim: str | Formula, given: Iterable[str | Formula]) -> Outcome:
    from symvc.latex.printer import latex

    claim, *given = (formula if isinstance(formula, str) else latex(formula) for formula in (claim, *given))
    return Outcome(Verdict.UNKNOWN, claim, tuple(given), failure.seconds, f"the search was stopped: {failure}")
