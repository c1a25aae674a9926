"""Running a derivation file, and gathering what it states and what was wrong in it."""

import contextlib
import importlib
import io
import os
import re
import runpy
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from symvc import workers
from symvc.errors import SymvcError
from symvc.limits import DERIVATION_SECONDS
from symvc.publish.findings import Finding, findings, shown_path
from symvc.publish.notes import Notes
from symvc.publish.pages import Page
from symvc.publish.things import blocks_of, chains, is_displayable, record_of
from symvc.report.blocks import Block, Heading
from symvc.report.journal import journal
from symvc.report.records import Chain, Result, Step


@dataclass(frozen=True)
class Chapter:
    path: Path
    page: Page
    results: tuple[Result, ...]  # those that it proves or cites
    findings: tuple[Finding, ...]  # one for each step and each result
    numbers: dict[str, str]
    printed: str  # what the file wrote to standard output and standard error


def derivation_files(path: Path) -> list[Path]:
    """`path` if it is a file, or else its .py files in natural order. Those that start with _ are helpers."""
    if not path.exists():
        raise SymvcError(f"{path} does not exist; `symvc init` starts a folder of derivations")
    if path.is_file() and path.suffix != ".py":
        raise SymvcError(f"{path} is not a Python derivation file; `symvc check` reads documents")
    found = [path] if path.is_file() else [file for file in path.glob("*.py") if is_derivation_file(file)]
    if not found:
        raise SymvcError(f"{path} holds no .py file; `symvc init` starts a folder of derivations")
    return sorted(found, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name))


def is_derivation_file(path: Path) -> bool:
    return path.suffix == ".py" and not path.name.startswith(("_", ".")) and path.name != "conftest.py"


def read_chapters(files: list[Path], jobs: int) -> Iterator[Chapter | SymvcError]:
    """Run each file in a worker."""
    orders = [(file, Path.cwd()) for file in files]
    for file, chapter in zip(files, workers.imap(_read_in, orders, jobs, DERIVATION_SECONDS), strict=True):
        yield SymvcError(f"{file}: {chapter}") if isinstance(chapter, workers.WorkerError) else chapter


def _read_in(order: tuple[Path, Path]) -> Chapter:
    path, folder = order
    os.chdir(folder)
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.redirect_stderr(printed):
        variables, made = run_file(path)
        chapter = _chapter(path, variables, made)
    return replace(chapter, printed=printed.getvalue())


def run_file(path: Path) -> tuple[dict[str, Any], list[object]]:
    """The file's variables, and every chain, result and Notes that it made."""
    with _importing_beside(path), journal() as made:
        try:
            variables = runpy.run_path(str(path), run_name="__main__")
            # A derivation is checked only now, when it is known which proof it is a part of.
            return variables, [record_of(entry) for entry in made]
        except (Exception, SystemExit) as error:
            raise SymvcError(_placed(error, path)) from error


@contextlib.contextmanager
def _importing_beside(path: Path) -> Iterator[None]:
    """Let the file import its neighbours, afresh each time, since the author may have edited them."""
    folder, known = path.resolve().parent, set(sys.modules)
    sys.path.append(str(folder))  # last, so that a chapter called statistics.py hides nothing
    importlib.invalidate_caches()
    no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = no_bytecode
        sys.path.remove(str(folder))
        for name in set(sys.modules) - known:
            top, file = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
            if top != "symvc" and (file == folder / f"{top}.py" or file.is_relative_to(folder / top)):
                del sys.modules[name]


def _placed(error: BaseException, path: Path) -> str:
    if isinstance(error, SyntaxError):
        return f"{shown_path(error.filename or str(path))}:{error.lineno or 1}: SyntaxError: {error.msg}"
    folder = path.resolve().parent
    own = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).resolve().parent == folder]
    own = [frame for frame in own if frame.filename.endswith(".py")]
    place = f"{shown_path(own[-1].filename)}:{own[-1].lineno}" if own else str(path)
    if isinstance(error, SymvcError):
        return str(error) if re.match(r".*?\.py:\d+", str(error)) else f"{place}: {error}"
    return f"{place}: {type(error).__name__}: {error}"


def _chapter(path: Path, variables: Mapping[str, Any], made: list[object]) -> Chapter:
    written = [entry for entry in made if isinstance(entry, Notes) and _is_from(entry.file, path)]
    public = {name: value for name, value in variables.items() if not name.startswith("_")}
    # Beside Notes only proofs matter, and a table that nobody shows is not worth computing.
    named = {name: record_of(value) for name, value in public.items() if not written or hasattr(value, "record")}
    records = [*map(record_of, made), *named.values(), *(record for notes in written for record in notes.records)]
    results = {(r.name, r.outcome.claim): r for r in records if isinstance(r, Result)}
    if written:
        first, *others = written
        blocks = [*first.blocks, *(b for notes in others for b in (Heading(2, notes.title, "part"), *notes.blocks))]
        page = Page(path.stem, first.title, tuple(blocks))
    else:
        summary = (variables.get("__doc__") or path.stem).strip().partition("\n")[0].rstrip(".")
        page = Page(path.stem, summary, tuple(_unarranged(path, named, results.values())), headed=False)
    numbers = {name: latex for notes in written for name, latex in notes.numbers.items()}
    listed = tuple(result for result in results.values() if result.name)
    return Chapter(path, page, listed, findings(records, named), numbers, "")


def _unarranged(path: Path, named: Mapping[str, object], results: Iterable[Result]) -> Iterator[Block]:
    """The page of a file without Notes: its variables in order, then the results that it gave no variable."""
    stated = [*(r for r in named.values() if isinstance(r, Result)), *(r for r in results if _is_from(r.file, path))]
    shown = {_place(step) for result in stated for chain in chains(result.proof) for step in chain.steps}
    seen: set[str] = set()
    for name, record in [*named.items(), *(("", result) for result in stated)]:
        if isinstance(record, Chain) and not _is_new(record, named.values(), shown, path):
            continue
        if isinstance(record, Result):
            if record.name not in seen:
                yield from blocks_of(record)
            seen.add(record.name)
        elif is_displayable(record):
            yield from blocks_of(record, name)


def _is_new(chain: Chain, others: Iterable[object], shown: set[tuple[str, int, str]], path: Path) -> bool:
    """Whether the chain is the file's own, and neither in a proof nor the beginning of a longer chain."""
    size = len(chain.steps)
    longer = any(isinstance(c, Chain) and len(c.steps) > size and c.steps[:size] == chain.steps for c in others)
    return bool(size) and not longer and _is_from(chain.steps[-1].file, path) and _place(chain.steps[-1]) not in shown


def _place(step: Step) -> tuple[str, int, str]:
    return step.file, step.line, step.right


def _is_from(file: str, path: Path) -> bool:
    return Path(file).resolve() == path.resolve()
