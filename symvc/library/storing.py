"""Writing a proof to the store."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from symvc.derive.certificates import evidence
from symvc.derive.library import RESULTS, stored_piece
from symvc.derive.results import Checked
from symvc.kernel import rules
from symvc.kernel.certificate import Writer
from symvc.kernel.judge import foundations
from symvc.kernel.rules import Theorem
from symvc.prover import lemmas
from symvc.prover.logic import assume_all, closed, cut
from symvc.prover.trim import trimmed
from symvc.report.outcome import Verdict


def store(name: str, proved: Theorem | Checked) -> None:
    if isinstance(proved, Theorem):
        _store_lemma(name, trimmed(proved)[proved])
    else:
        _store_result(name, proved)


def _store_lemma(name: str, theorem: Theorem) -> None:
    if theorem.hypotheses:
        raise ValueError(f"{name} still has the hypotheses {set(theorem.hypotheses)}")
    writer = Writer({known: other for known, other in lemmas.NAMES.items() if other != name})
    _save(lemmas.FOLDER / f"{name}.json", {"theorem": writer.write(theorem)}, writer)


def _store_result(name: str, checked: Checked) -> None:
    """A named result is a lemma, and a second file with its text and with what the judge asks for."""
    record, outcome, decision = checked.record, checked.outcome, checked.decision
    if checked.theorem is None or outcome.verdict not in (Verdict.PROVED, Verdict.ASSUMED) or record.name != name:
        raise ValueError(f"{name} is not proved: {checked}")
    entry: dict[str, Any] = {"title": record.title, "source": record.source, "verdict": outcome.verdict}
    entry |= {"claim": outcome.claim, "given": outcome.given, "text": [stored_piece(piece) for piece in record.proof]}
    writer = Writer(lemmas.NAMES)
    if decision and decision.problem and decision.finding:
        *conditions, goal = [trimmed(theorem)[theorem] for theorem in decision.finding.proof]
        lean = cut(goal, *reversed(conditions))
        _store_lemma(name, closed(lean))
        again = lemmas.replayed(name)
        if lean.hypotheses:
            again = rules.apply(again, assume_all(again.statement.args[0]))
        entry |= evidence(writer, decision.problem, replace(decision.finding, proof=[*conditions, again]))
        axioms, rests_on = foundations([*conditions, again])
    else:
        _store_lemma(name, checked.theorem)
        axioms, rests_on = foundations([checked.theorem])
    _save(RESULTS / f"{name}.json", entry | {"axioms": axioms, "rests_on": rests_on}, writer)


def _save(path: Path, entry: dict[str, Any], writer: Writer) -> None:
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".draft")
    text = json.dumps(entry | {"terms": writer.terms, "steps": writer.steps}, separators=(",", ":"))
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)
