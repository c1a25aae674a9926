"""The answer to one claim."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any


class Verdict(StrEnum):
    PROVED = auto()
    CONDITIONAL = auto()
    ASSUMED = auto()
    REFUTED = auto()
    UNKNOWN = auto()
    CONTEXT = auto()
    UNREAD = auto()


@dataclass(frozen=True)
class ProofLine:
    """One line of an explained proof: a statement in LaTeX, and in words why it holds."""

    statement: str
    reason: str


@dataclass(frozen=True)
class Outcome:
    """A verdict with what it carries. Formulas are LaTeX, and show how the input was read."""

    verdict: Verdict
    claim: str = ""
    given: tuple[str, ...] = ()
    seconds: float = 0.0
    reason: str = ""
    # Plain names and exact plain values, such as {"N": "2", "epsilon": "1/10"}.
    counterexample: dict[str, str] = field(default_factory=dict)
    # The same point as LaTeX, such as ("N = 2", r"\epsilon = \frac{1}{10}").
    point: tuple[str, ...] = ()
    # The values of the two sides there: exact, or a decimal that ends in "...".
    sides: tuple[str, ...] = ()
    # A nearby claim that was proved, with any given that it adds.
    suggestion: str = ""
    needs: tuple[str, ...] = ()
    rests_on: tuple[str, ...] = ()
    axioms: tuple[str, ...] = ()
    # Filled only on request.
    explanation: tuple[ProofLine, ...] = ()
    certificate: str = ""

    def __str__(self) -> str:
        from symvc.report.text import TextWriter

        return TextWriter().outcome(self)

    def _repr_markdown_(self) -> str:
        from symvc.report import compose, markdown

        return markdown.markdown(compose.outcome_blocks(self))

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": str(self.verdict),
            "seconds": round(self.seconds, 4),
            "claim": self.claim,
            "given": list(self.given),
            "counterexample": self.counterexample,
            "sides": list(self.sides),
            "suggestion": self.suggestion,
            "needs": list(self.needs),
            "rests_on": list(self.rests_on),
            "axioms": list(self.axioms),
            "reason": self.reason,
        }


def weakest(verdicts: list[Verdict]) -> Verdict:
    order = [Verdict.REFUTED, Verdict.UNREAD, Verdict.UNKNOWN, Verdict.CONDITIONAL, Verdict.ASSUMED, Verdict.PROVED]
    return min(verdicts, key=order.index, default=Verdict.UNKNOWN)
