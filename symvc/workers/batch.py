"""Answering a stream of JSON lines, each with one claim."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from symvc.errors import SymvcError
from symvc.report.outcome import Outcome, Verdict
from symvc.workers.pool import GRACE, WorkerError, imap
from symvc.workers.proving import ANSWER, Question, failed


def answer_lines(lines: Iterable[bytes], jobs: int, timeout: float) -> Iterator[dict[str, Any]]:
    """One answer for each line that is not blank, in order. A line that cannot be used is answered `unread`."""
    asked: deque[tuple[object, Question | Outcome]] = deque()

    def questions() -> Iterator[Question | Outcome]:
        for number, line in enumerate(lines, 1):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                asked.append(pair := _question(line, number, timeout))
                yield pair[1]

    outcomes: Iterator[Outcome | SymvcError | WorkerError] = imap(ANSWER, questions(), jobs, timeout + GRACE)
    for outcome in outcomes:
        identity, question = asked.popleft()
        if isinstance(question, Outcome):
            outcome = question
        elif isinstance(outcome, WorkerError):
            outcome = failed(outcome, question.claim, question.given)
        elif isinstance(outcome, SymvcError):
            outcome = Outcome(Verdict.UNREAD, str(question.claim), reason=str(outcome))
        yield {"id": identity, **outcome.to_json()}


def _question(line: bytes, number: int, timeout: float) -> tuple[object, Question | Outcome]:
    def unread(cause: str) -> Outcome:
        return Outcome(Verdict.UNREAD, reason=f"line {number} {cause}")

    try:
        row = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return None, unread("is not UTF-8")
    except (ValueError, RecursionError) as error:
        hint = " (in JSON each backslash is doubled)" if "escape" in str(error) else ""
        return None, unread(f"is not JSON: {getattr(error, 'msg', error)}{hint}")
    if not isinstance(row, dict):
        return None, unread('is not an object such as {"id": "1", "claim": "x^2 >= 0", "given": []}')
    identity, claim, given = row.get("id"), row.get("claim"), row.get("given") or []
    given = [given] if isinstance(given, str) else given
    if not isinstance(claim, str):
        return identity, unread('has no text for "claim"')
    # Dropping the givens in silence would answer another question.
    if misspelt := next((key for key in row if key != "given" and key.lower().startswith("given")), None):
        return identity, unread(f'has the key "{misspelt}", where "given" is expected')
    if not isinstance(given, list) or not all(isinstance(formula, str) for formula in given):
        return identity, unread('has a "given" that is not a list of texts')
    return identity, Question(claim, tuple(given), timeout, suggest=False)
