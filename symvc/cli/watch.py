"""Answering each save, for --watch."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from symvc.cli import describe
from symvc.errors import SymvcError

_PAUSE = 0.2  # seconds between looks
_WATCHED = (".py", ".toml", ".csv", ".tex", ".sty", ".md", ".qmd", ".rmd", ".txt", ".ipynb")


def watch(paths: Sequence[Path], answer: Callable[[], object], *, ignored: Path | None = None) -> NoReturn:
    """Call `answer` now, and whenever a source in `paths`, or beside a file among them, is saved. Ctrl-C ends it."""
    seen = None
    while True:
        if (state := dict(_stamps(paths, ignored))) != seen:
            seen = state
            try:
                answer()
            except (SymvcError, OSError) as error:
                print(f"symvc: {describe(error)}", file=sys.stderr)
            sys.stdout.flush()
            print("watching for changes; Ctrl-C stops", file=sys.stderr, flush=True)
        time.sleep(_PAUSE)


def _stamps(paths: Sequence[Path], ignored: Path | None) -> Iterator[tuple[Path, tuple[int, int]]]:
    skipped = ignored and ignored.resolve()
    for path in paths:
        for folder, below, names in os.walk(path.resolve() if path.is_dir() else path.resolve().parent):
            below[:] = [name for name in below if path.is_dir() and name[0] != "." and Path(folder, name) != skipped]
            for file in (Path(folder, name) for name in names if name.lower().endswith(_WATCHED)):
                with contextlib.suppress(OSError):  # editors replace a file to save it
                    status = file.stat()
                    yield file, (status.st_mtime_ns, status.st_size)
