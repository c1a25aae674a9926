"""What a worker does with a question. Importing this module loads the prover, before any clock starts."""

from symvc.derive.claims import decide
from symvc.report.outcome import Outcome
from symvc.workers.proving import Question


def answer(question: Question | Outcome) -> Outcome:
    """An outcome answers itself, so that a line which needs no search keeps its place in a batch."""
    if isinstance(question, Outcome):
        return question
    return decide(
        question.claim,
        question.given,
        timeout=question.timeout,
        explain=question.explain,
        certificate=question.certificate,
        suggest=question.suggest,
    )
