"""Every derivation and result that is made while a derivation file runs, whether or not the file keeps it."""

from collections.abc import Iterator
from contextlib import contextmanager

_open: list[list[object]] = []


def note(record: object) -> None:
    for entries in _open:
        entries.append(record)


@contextmanager
def journal() -> Iterator[list[object]]:
    entries: list[object] = []
    _open.append(entries)
    try:
        yield entries
    finally:
        _open.pop()
