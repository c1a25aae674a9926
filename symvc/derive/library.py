"""The named results that ship with symvc."""

import json
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any

from symvc.derive import certificates
from symvc.derive.reporting import shown
from symvc.errors import SymvcError
from symvc.kernel.axioms import AXIOMS
from symvc.kernel.certificate import Writer
from symvc.kernel.rules import Theorem
from symvc.prover import lemmas
from symvc.prover.citing import Citation
from symvc.report import journal
from symvc.report.outcome import Outcome, Verdict
from symvc.report.records import Chain, Part, ProofPiece, Result, Step

RESULTS = lemmas.FOLDER / "results"
# Axioms that link two notions with one notation, or whose terms are too intricate to print as they stand.
_SPELLED = {
    "limit": r"f(t) \to a \text{ as } t \to \infty \implies \lim_{t \to \infty} f(t) = a",
    "exchangeable": r"Z_a, \dots, Z_b \text{ i.i.d.} \implies "
    r"\mathbb{E}[F(\dots, Z_j, \dots, Z_k, \dots)] = \mathbb{E}[F(\dots, Z_k, \dots, Z_j, \dots)]",
}


class Lemma:
    """A named result, which a step can cite with `by=`."""

    def __init__(self, record: Result, theorem: Callable[[], Theorem | None]) -> None:
        self.record, self._theorem = record, theorem

    @property
    def verdict(self) -> Verdict:
        return self.record.verdict

    @property
    def outcome(self) -> Outcome:
        return self.record.outcome

    @property
    def theorem(self) -> Theorem | None:
        return self._theorem()

    def citations(self) -> list[Citation]:
        theorem = self.theorem
        return [Citation(theorem, self.record.title or self.record.name)] if theorem else []

    def __repr__(self) -> str:
        return f"{self.record.name}: {self.outcome}"

    def _repr_markdown_(self) -> str:
        return self.record._repr_markdown_()


def names() -> list[str]:
    return sorted(path.stem for path in RESULTS.glob("*.json"))


def _entry(name: str) -> dict[str, Any]:
    if name not in names():
        near = "".join(f"did you mean '{other}'? " for other in get_close_matches(name, names(), 1))
        raise SymvcError(f"there is no result named '{name}'; {near}`symvc show` lists them")
    entry: dict[str, Any] = json.loads((RESULTS / f"{name}.json").read_bytes())
    return entry


def recorded(name: str) -> Result:
    """The result as it was stored, without replaying its proof."""
    entry = _entry(name)
    outcome = Outcome(Verdict(entry["verdict"]), entry["claim"], tuple(entry["given"]))
    outcome = replace(outcome, axioms=tuple(entry["axioms"]), rests_on=tuple(entry["rests_on"]))
    return Result(name, entry["title"], outcome, tuple(map(_piece, entry["text"])), entry["source"])


def _piece(stored: Any) -> ProofPiece:
    if isinstance(stored, str):
        return stored
    if "heading" in stored:
        return Part(stored["heading"], tuple(map(_piece, stored["body"])))
    steps = [
        Step(sign, right, why, Outcome(Verdict(verdict), claim)) for sign, right, why, verdict, claim in stored["steps"]
    ]
    return Chain(stored["start"], tuple(steps), tuple(stored["given"]))


def stored_piece(piece: ProofPiece) -> Any:
    if isinstance(piece, str):
        return piece
    if isinstance(piece, Part):
        return {"heading": piece.heading, "body": [stored_piece(inner) for inner in piece.body]}
    steps = [[step.sign, step.right, step.why, step.outcome.verdict, step.outcome.claim] for step in piece.steps]
    return {"start": piece.start, "given": piece.given, "steps": steps}


@cache
def result(name: str) -> Result:
    """The result, with the verdict that the kernel gives its stored proof now."""
    record, entry = recorded(name), _entry(name)
    if "proof" not in entry:
        return record  # taken without proof
    return replace(record, outcome=certificates.judged(entry, lemmas.lemma)[0])


def cite(name: str) -> Lemma:
    """A result of the library. Its proof is replayed; nothing is searched for."""
    journal.note(record := result(name))
    return Lemma(record, lambda: lemmas.lemma(name))


def certificate(name: str) -> str:
    """The whole proof of a result, down to the axioms."""
    entry = _entry(name)
    if "proof" not in entry:
        raise SymvcError(f"'{name}' is assumed, so it has no proof")
    reader, writer = certificates.judged(entry, lemmas.lemma)[1], Writer({})
    parts = {key: writer.write(reader.read(entry[key])) for key in ("proof", "needs", "point", "satisfied")}
    return certificates.sealed({"claim": entry["claim"], "given": entry["given"], **parts}, writer)


def axiom_table() -> list[tuple[str, str, str]]:
    """Each axiom's name, its statement in LaTeX, and the same in words."""
    return [(name, _SPELLED.get(name) or shown(axiom.statement), axiom.words) for name, axiom in AXIOMS.items()]
