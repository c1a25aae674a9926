"""Finding documents, and reading each in its format."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from symvc import limits
from symvc.documents.reading.macros import Macros
from symvc.documents.reading.markdown import markdown_passages
from symvc.documents.reading.passages import Notice, Passage, Source
from symvc.documents.reading.tex import TexReader
from symvc.errors import LimitError, SymvcError

_TEX = (".tex", ".ltx")
SUFFIXES = (*_TEX, ".md", ".markdown", ".qmd", ".rmd", ".txt", ".ipynb")
_MAIN = re.compile(r"^[^%\n]*\\documentclass", re.MULTILINE)
_INPUT = re.compile(r"^[^%\n]*\\(?:input|include)\b", re.MULTILINE)


def documents_in(paths: Iterable[Path]) -> list[Path]:
    """The named files, and the documents in the named folders. A file comes before those that it may \\input."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            inside = sorted(_walk(path))
            if not inside:
                raise SymvcError(f"{path}: the folder holds no document ({', '.join(SUFFIXES)})")
            found += inside
        elif not path.exists():
            raise SymvcError(f"{path}: there is no such file or folder")
        elif path.suffix.lower() not in (*SUFFIXES, ".py"):
            raise SymvcError(f"{path}: symvc checks {', '.join(SUFFIXES)} and derivation .py files")
        else:
            found.append(path)
    return sorted({path.resolve(): path for path in found}.values(), key=_rank)


def _walk(top: Path) -> Iterator[Path]:
    for folder, below, names in os.walk(top):
        below[:] = [name for name in below if name[0] != "." and name not in ("node_modules", "site-packages")]
        files = (Path(folder, name) for name in names if name.lower().endswith(SUFFIXES) and name[0] != ".")
        yield from (file for file in files if file.is_file())


def _rank(path: Path) -> int:
    try:
        text = read_source(path).text if path.suffix.lower() in _TEX else ""
    except SymvcError:
        return 2  # reported when its turn comes
    return 0 if _MAIN.search(text) else 1 if _INPUT.search(text) else 2


def read_source(path: Path, limit: int = limits.DOCUMENT_BYTES) -> Source:
    try:
        if (size := path.stat().st_size) > limit:
            raise LimitError(f"{path}: the file has {size >> 20} MB; the limit is {limit >> 20} MB")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SymvcError(f"{path}:{line}: the file is not UTF-8; save it as UTF-8") from None
    except OSError as error:
        raise SymvcError(f"{path}: {error.strerror}") from None
    if "\0" in text:
        raise SymvcError(f"{path}: the file is not UTF-8 text; save it as UTF-8")
    return Source(str(path), text)


def passages_of(path: Path, preambles: Iterable[Path], seen: set[Path]) -> Iterator[Passage]:
    """`seen` gains each file that is read, so that none is checked twice."""
    macros = Macros()
    for preamble in preambles:
        yield from (
            said for said in TexReader(preamble, macros, read_source, set()).passages() if isinstance(said, Notice)
        )
    seen.add(path.resolve())
    if path.suffix.lower() in _TEX:
        yield from TexReader(path, macros, read_source, seen).passages()
    else:
        for source in _cells(path) if path.suffix.lower() == ".ipynb" else [read_source(path)]:
            yield from markdown_passages(source, macros)


def _cells(path: Path) -> list[Source]:
    text = read_source(path, limits.NOTEBOOK_BYTES).text
    try:
        notebook = json.loads(text)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        return [
            Source(str(path), "".join(cell["source"]).replace("\r\n", "\n"), number)
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] == "markdown"
        ]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise SymvcError(f"{path}: this is not a Jupyter notebook ({type(error).__name__}: {error})") from None
