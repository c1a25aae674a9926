"""Check the derivation files, then write a LaTeX fragment and a Markdown page for each, notes.tex, notes.html and
report.json. The files are Python programs, and are run.

A false step stops the build and leaves the output as it was (exit status 1). A step that is undecided is marked so in
the notes (exit status 3).
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from symvc.cli import BAD_INPUT, FINE, REFUTED, UNDECIDED
from symvc.cli.terminal import add_layout, count, text_writer
from symvc.cli.watch import watch
from symvc.errors import SymvcError
from symvc.publish.book import book_files, outdated
from symvc.publish.chapters import Chapter, derivation_files, read_chapters
from symvc.publish.files import left_over, sealed, write_all
from symvc.publish.layout import chosen_layout
from symvc.publish.pdf import compile_pdf
from symvc.settings import load_settings
from symvc.workers import usable_cores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help="a file or a folder (default derivations)")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="where to write (default output)")
    parser.add_argument("--pdf", action="store_true", help="compile notes.pdf too; needs TeX")
    parser.add_argument("--watch", action="store_true", help="build again after each save")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if the output is out of date")
    parser.add_argument("--jobs", type=count, metavar="N", help="files to run at once (default: one for each core)")
    add_layout(parser)


def run(args: argparse.Namespace) -> int:
    if args.watch:
        settings = load_settings()
        sources = [args.path or settings.derivations, Path("symvc.toml")]
        watch(sources, lambda: _build(args), ignored=args.output or settings.output)
    return _build(args)


def _build(args: argparse.Namespace) -> int:
    settings = load_settings()
    source, output = args.path or settings.derivations, args.output or settings.output
    layout = chosen_layout(args.width, args.prefix)
    chapters, status = _checked(derivation_files(source), args.jobs or settings.jobs or usable_cores())
    if status in (REFUTED, BAD_INPUT):
        _say(f"symvc: the build failed, and {output} is as it was")
        return status
    files = book_files(chapters, layout, settings.title, settings.author)
    stale = left_over(output, [*files, "notes.pdf"]) if source.is_dir() else []
    if args.check:
        behind = [*outdated(output, files), *stale]
        _say(*(f"{path} is out of date; run `symvc build`" for path in behind))
        return REFUTED if behind else status
    if args.pdf or settings.pdf:
        compiled = compile_pdf(files, "notes.tex")
        _say(*(f"notes.tex: {warning}" for warning in compiled.warnings))
        files["notes.pdf"] = sealed("notes.pdf", compiled.pdf, "build")
    write_all(output, files, force=args.force)
    for path in stale:
        path.unlink()
    print(f"wrote {len(files)} files; read {output / ('notes.pdf' if 'notes.pdf' in files else 'notes.html')}")
    return status


def _checked(files: list[Path], jobs: int) -> tuple[list[Chapter], int]:
    """Run the files, printing each fault and a line for each file. The status is that of the gravest fault."""
    chapters, statuses, told = [], {FINE}, set()
    for chapter in read_chapters(files, jobs):
        if isinstance(chapter, SymvcError):
            _say(str(chapter))
            statuses.add(BAD_INPUT)
            continue
        chapters.append(chapter)
        sys.stderr.write(chapter.printed)
        for finding in chapter.findings:
            # A file that imports another sees that one's faults again.
            if not finding.passed and (text := finding.describe(text_writer())) not in told:
                told.add(text)
                print(text)
                statuses.add(REFUTED if finding.wrong else UNDECIDED)
        tally = Counter("false on purpose" if f.slip and f.passed else str(f.outcome.verdict) for f in chapter.findings)
        print(f"{chapter.path}: {', '.join(f'{n} {word}' for word, n in tally.most_common()) or 'nothing to check'}")
    return chapters, min(statuses, key=[BAD_INPUT, REFUTED, UNDECIDED, FINE].index)


def _say(*lines: str) -> None:
    sys.stdout.flush()
    sys.stderr.writelines(f"{line}\n" for line in lines)
