"""Writing a proof to the store."""

import json

from symvc.kernel.certificate import Writer
from symvc.kernel.rules import Theorem
from symvc.prover.lemmas import FOLDER, NAMES
from symvc.prover.trim import trimmed


def store(name: str, theorem: Theorem) -> None:
    if theorem.hypotheses:
        raise ValueError(f"{name} still has the hypotheses {set(theorem.hypotheses)}")
    writer = Writer(NAMES)
    entry = {"theorem": writer.write(trimmed(theorem)[theorem]), "terms": writer.terms, "steps": writer.steps}
    draft = FOLDER / f"{name}.draft"
    draft.write_text(json.dumps(entry, separators=(",", ":")) + "\n", encoding="utf-8")
    draft.replace(FOLDER / f"{name}.json")
