"""How far a statement has been established."""

from symvc.errors import SymvcError
from symvc.report.outcome import Verdict


def standing(result: str, source: str) -> str:
    """Proved here, if the library holds a proof under the name `result`. Otherwise cited from `source`."""
    if result:
        from symvc.derive.library import recorded

        try:
            outcome = recorded(result).outcome
        except SymvcError:
            return f"cited ({source})"
        if outcome.verdict is Verdict.PROVED:
            return f"proved here ({result})"
        if outcome.verdict is Verdict.ASSUMED:
            return f"rests on assumed lemmas ({result}, assuming {' and '.join(outcome.rests_on)})"
    return f"cited ({source})" if source else "yours, taken on trust"
