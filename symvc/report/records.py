"""Checked derivations and named results, ready to typeset. Formulas are LaTeX; prose marks its maths with $...$."""

from dataclasses import dataclass
from typing import Any

from symvc.report.outcome import Outcome, Verdict


@dataclass(frozen=True)
class Step:
    """One line of a chain: its relation sign (=, <, <=, > or >=), its right side, and where the author wrote it."""

    sign: str
    right: str
    why: str
    outcome: Outcome
    file: str = ""
    line: int = 0


@dataclass(frozen=True)
class Chain:
    start: str
    steps: tuple[Step, ...]
    given: tuple[str, ...] = ()

    def _repr_markdown_(self) -> str:
        from symvc.report import compose, markdown

        return markdown.markdown(compose.chain_blocks(self))


@dataclass(frozen=True)
class Part:
    """A headed part of a proof, such as a base case."""

    heading: str
    body: tuple["ProofPiece", ...]


ProofPiece = str | Chain | Part


@dataclass(frozen=True)
class Result:
    """A named statement. `outcome.claim` and `outcome.given` state it; a slip is false on purpose."""

    name: str
    title: str
    outcome: Outcome
    proof: tuple[ProofPiece, ...] = ()
    source: str = ""
    slip: bool = False
    file: str = ""
    line: int = 0

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    def _repr_markdown_(self) -> str:
        from symvc.report import compose, markdown

        return markdown.markdown(compose.result_blocks(self))

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "title": self.title,
            "statement": self.outcome.claim,
            "given": list(self.outcome.given),
            "verdict": str(self.verdict),
            "axioms": list(self.outcome.axioms),
            "rests_on": list(self.outcome.rests_on),
        }
