"""The library's stored proofs. A lemma is replayed through the kernel the first time that it is used."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from symvc.kernel import rules
from symvc.kernel.axioms import AXIOMS
from symvc.kernel.certificate import Reader
from symvc.kernel.rules import Theorem
from symvc.kernel.smt import clean_session
from symvc.prover.logic import Stuck, put
from symvc.terms.term import Operand

FOLDER = Path(__file__).parent.parent / "proofs"
NAMES: dict[Theorem, str] = {}  # of the lemmas replayed so far
_hidden: set[str] = set()


def stored(name: str) -> dict[str, Any]:
    entry: dict[str, Any] = json.loads((FOLDER / f"{name}.json").read_bytes())
    return entry


def replayed(name: str) -> Theorem:
    # One session serves the lemma and all that it cites: starting z3 afresh costs more than most of its questions.
    with clean_session():
        return _replayed(name)


@cache
def _replayed(name: str) -> Theorem:
    entry = stored(name)
    reader = Reader(entry["terms"])
    reader.replay(entry["steps"], _replayed)
    theorem: Theorem = reader.read(entry["theorem"])
    NAMES[theorem] = name
    return theorem


def lemma(name: str) -> Theorem:
    """The axiom or the library's lemma of this name."""
    if name in AXIOMS:
        return rules.axiom(name)
    if name in _hidden:
        raise Stuck
    return replayed(name)


def instance(name: str, /, **values: Operand) -> Theorem:
    return put(lemma(name), **values)


@contextmanager
def without(names: set[str]) -> Iterator[None]:
    """While a lemma is being proved, it and all later ones are out of reach."""
    _hidden.update(names)
    try:
        yield
    finally:
        _hidden.difference_update(names)
