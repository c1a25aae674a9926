"""How far a statement has been established."""

from symvc.errors import SymvcError
from symvc.report.outcome import Verdict


def standing(result: str, source: str) -> str:
    """Proved here, if the library holds a proof under the name `result`. Otherwise cited from `source`."""
    return proof_of(result) or (f"cited ({source})" if source else "supplied by you, and taken on trust")


def proof_of(result: str) -> str:
    """What the library holds under that name, or nothing."""
    if not result:
        return ""
    from symvc.derive.library import recorded

    try:
        outcome = recorded(result).outcome
    except SymvcError:
        return ""
    if outcome.verdict is Verdict.ASSUMED:
        return f"rests on assumed lemmas ({result}, assuming {' and '.join(outcome.rests_on)})"
    return f"proved here ({result})" if outcome.verdict is Verdict.PROVED else ""
