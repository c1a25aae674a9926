"""Chapters, bound into the files of the output folder."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from symvc.errors import SymvcError
from symvc.publish import appendix, html, latex
from symvc.publish.chapters import Chapter
from symvc.publish.files import sealed, unsealed
from symvc.publish.findings import shown_path
from symvc.publish.layout import Layout
from symvc.publish.pages import Page, number
from symvc.publish.things import macros
from symvc.report.blocks import Picture, walk
from symvc.report.markdown import MarkdownWriter

_MARKDOWN_WIDTH = 46.0  # ems
_RESERVED = ("notes", "numbers", appendix.NAME)


def book_files(chapters: Sequence[Chapter], layout: Layout, title: str, author: str) -> dict[str, bytes]:
    """The sealed contents of each file, by its name within the output folder."""
    _check_names(chapters)
    results = appendix.results(chapters)
    pages = [replace(c.page, name=c.page.name + "-part" * (c.page.name.lower() in _RESERVED)) for c in chapters]
    parts = number([*pages, appendix.appendix(chapters, results)], layout)
    files: dict[str, str | bytes] = {**figure_files(pages, ("pdf", "svg"))}
    for part in parts:
        writer = MarkdownWriter(part.targets, part.page.name, comments=True)
        files[f"{part.page.name}.md"] = writer.write(part.fitted(_MARKDOWN_WIDTH)) + "\n"
        files[f"{part.page.name}.tex"] = latex.fragment(part, layout.width)
    if numbers := _numbers(chapters):
        files["numbers.tex"] = macros(numbers)
    files["notes.tex"] = latex.document(parts, title, author)
    files["notes.html"] = html.document(parts, title, author)
    report = {"results": [result.to_json() for result in results.values()]}
    files["report.json"] = json.dumps(report, indent=2, ensure_ascii=False) + "\n"
    return {name: sealed(name, contents, "build") for name, contents in files.items()}


def figure_files(pages: Iterable[Page], kinds: Sequence[str]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for picture in (block for page in pages for block in walk(page.blocks) if isinstance(block, Picture)):
        for kind in kinds:
            if files.setdefault(f"figures/{picture.name}.{kind}", picture.files[kind]) != picture.files[kind]:
                raise SymvcError(f"two different figures are both named '{picture.name}'")
    return files


def outdated(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """The text files that differ from `files`. Drawings are left out: they change with matplotlib's version."""

    def text(data: bytes) -> bytes:
        return re.sub(rb'src="data:[^"]*"', b"", unsealed(data))

    texts = {folder / name: data for name, data in files.items() if not name.startswith("figures/")}
    return [path for path, data in texts.items() if not path.is_file() or text(path.read_bytes()) != text(data)]


def _check_names(chapters: Sequence[Chapter]) -> None:
    first = {result.name: result for chapter in reversed(chapters) for result in reversed(chapter.results)}
    for result in (result for chapter in chapters for result in chapter.results):
        other = first[result.name]
        if (other.outcome.claim, other.outcome.given) != (result.outcome.claim, result.outcome.given):
            places = " and ".join(
                f"{shown_path(r.file)}:{r.line}" if r.file else "the library" for r in (other, result)
            )
            raise SymvcError(f"two different results are both named '{result.name}', in {places}")


def _numbers(chapters: Sequence[Chapter]) -> dict[str, str]:
    numbers: dict[str, str] = {}
    for chapter in chapters:
        for name, value in chapter.numbers.items():
            if numbers.setdefault(name, value) != value:
                raise SymvcError(f"{chapter.path}: the number {name} has another value in an earlier file")
    return numbers
