"""Verdicts kept between runs. The cache is only ever a shortcut: a line that does not check is searched for again."""

import contextlib
import hashlib
import json
import os
import tempfile
from dataclasses import asdict
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

import symvc
from symvc.documents.judging.case import Case
from symvc.report.outcome import Outcome, Verdict


def _digest(data: str) -> str:
    return hashlib.blake2b(data.encode(errors="backslashreplace"), digest_size=16).hexdigest()


@cache
def _version() -> str:
    """Of the very code that runs, so that no change to symvc meets an old verdict."""
    code = hashlib.blake2b(symvc.__version__.encode())
    for path in sorted(Path(symvc.__file__).parent.rglob("*.py")):
        code.update(path.read_bytes())
    return code.hexdigest()


def key_of(case: Case) -> str:
    return _digest(_version() + repr(case))


class Cache:
    """The verdicts on one document, in the user's own cache folder: a repository cannot bring any of its own."""

    def __init__(self, document: Path | None) -> None:
        folder = Path(os.environ.get("SYMVC_CACHE") or user_cache_path("symvc"))
        self._path = document and folder / f"{_digest(str(document.resolve()))}.txt"
        self._stored: dict[str, str] = {}
        self._used: dict[str, str] = {}
        self._is_changed = False
        with contextlib.suppress(OSError):
            for line in self._path.read_text("ascii", "replace").splitlines() if self._path else ():
                if line[:32] == _digest(line[32:]):
                    self._stored[line[32:64]] = line[64:]

    def get(self, key: str) -> Outcome | None:
        if (text := self._stored.get(key)) is None:
            return None
        self._used[key] = text
        fields = json.loads(text)
        fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
        return Outcome(**fields | {"verdict": Verdict(fields["verdict"])})

    def put(self, key: str, outcome: Outcome) -> None:
        self._stored[key] = self._used[key] = json.dumps(asdict(outcome))
        self._is_changed = True

    def save(self, is_complete: bool) -> None:
        """After a complete run, only what that run used is kept."""
        if not self._path or not self._is_changed:
            return
        rows = (key + text for key, text in (self._used if is_complete else self._stored).items())
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._path.parent) as stage:
                Path(stage, "new").write_text("".join(f"{_digest(row)}{row}\n" for row in rows), "ascii")
                Path(stage, "new").replace(self._path)
