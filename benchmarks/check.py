"""How well and how fast `symvc check` works: python benchmarks/check.py [--only PART] [DOCUMENT...]

coverage  the share of displayed steps that are read and decided, and the time beside SymPy's merely to parse them
slips     plants slips in the steps that were proved, and counts those that are found
book      time and memory for 1,000 and 10,000 steps, and for a second run after one edit
"""

import argparse
import json
import os
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import symvc
from symvc.documents.context.planning import Planner
from symvc.documents.context.sentences import events_of
from symvc.documents.judging.decimals import tolerance
from symvc.documents.judging.proving import attempt
from symvc.documents.reading.files import documents_in, passages_of

SAMPLE = Path(__file__).parent.parent / "tests" / "documents" / "samples" / "course.tex"
SIDE_ENDS = re.compile(r"\\\\|(?<!\{[a-z])=|[<>$]|\\(?:[lg]eq?(?:slant)?|approx|label|tag|text|q?quad|end)\b|\\\]|$")
SLIPS = {
    "sign": (r"[+-]", lambda old: "-" if old == "+" else "+"),
    "constant": (r"(?<![\^_\d])(?<![\^_]\{)(?<!_\{[a-z]=)\d(?!\d)", lambda old: str(int(old) % 9 + 1)),
    "exponent": (r"(?:(?<=\^)|(?<=\^\{))\d(?!\d)", lambda old: str(int(old) % 9 + 1)),
    "limit": (r"(?<=_\{[a-z]=)\d", lambda old: str(int(old) + 1)),
}
APART = 3  # steps between two slips of one run


def coverage(paths: list[Path]) -> None:
    from sympy.parsing.latex import parse_latex

    began = time.perf_counter()
    report = symvc.check(paths, cache=False)
    seconds = time.perf_counter() - began
    shown = [step for step in report.steps if step.displayed]
    counts = Counter(str(step.verdict) for step in shown)
    decided = counts["proved"] + counts["conditional"] + counts["refuted"]
    print(f"{len(shown)} displayed steps: {dict(counts)}")
    print(f"read {1 - counts['unread'] / len(shown):.1%}, decided {decided / len(shown):.1%}")
    sample, parsed = random.Random(0).sample(shown, min(len(shown), 60)), 0
    began = time.perf_counter()
    for step in sample:
        try:
            parse_latex(step.source, backend="lark")
            parsed += 1
        except Exception:
            continue
    peer = (time.perf_counter() - began) / len(sample)
    mean = seconds / len(report.steps)
    print(f"check: {mean:.3f} s a step, {mean / peer:.2f} times the {peer:.3f} s of SymPy's parser")
    print(f"SymPy's parser reads {parsed} of {len(sample)}")


def planted(lines: list[str], step: symvc.Outcome, kind: str, chance: random.Random) -> str | None:
    """The step's line with one slip on its right side, in as many characters."""
    line, (pattern, change) = lines[step.line - 1], SLIPS[kind]
    start = step.column + re.match(r"[a-z]*", line[step.column :]).end() * (line[step.column - 1] == "\\")
    found = list(re.compile(pattern).finditer(line, start, SIDE_ENDS.search(line, start).start()))
    if not found:
        return None
    spot = chance.choice(found)
    return line[: spot.start()] + change(spot[0]) + line[spot.end() :]


def is_false(case) -> bool:
    """Whether the step has a counterexample under its own hypotheses, whatever its author may have meant."""
    claim = tolerance(case.readings[0]) or case.readings[0]
    return attempt(claim, [*case.given, *case.premise], case.definitions, 1).outcome.verdict == "refuted"


def slips(paths: list[Path]) -> None:
    chance, counts = random.Random(0), Counter()
    for path in (path for path in documents_in(paths) if path.suffix != ".ipynb"):
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copy(path, folder))
            proved = [s for s in symvc.check(copy).steps if s.displayed and s.verdict in ("proved", "conditional")]
            for kind, turn in ((kind, turn) for kind in SLIPS for turn in range(APART)):
                lines, places = path.read_text(encoding="utf-8-sig").split("\n"), {}
                for step in proved[turn::APART]:
                    if line := planted(lines, step, kind, chance):
                        lines[step.line - 1], places[step.line, step.column] = line, step.verdict
                if places:
                    copy.write_text("\n".join(lines), encoding="utf-8")
                    counts.update(judged(copy, places))
    for before in ("proved", "conditional"):
        found = {after: count for (old, after), count in counts.items() if old == before}
        share = found.get("refuted", 0) / max(1, sum(found.values()))
        print(f"false slips in {before} steps: {share:.1%} refuted, {found}")


def judged(copy: Path, places: dict) -> list[tuple[str, str]]:
    steps = {(step.line, step.column): step for step in symvc.check(copy).steps}
    results = []
    for step in Planner(events_of(passages_of(copy, [], set())), 1).steps:
        if (place := (step.place.line, step.place.column)) in places and step.case:
            after = steps[place]
            if after.verdict == "refuted" or is_false(step.case):
                results.append((str(places[place]), str(after.verdict)))
            if after.verdict != "refuted":
                print(f"  {copy.name}:{place[0]} {after.verdict}: {after.source}  [{after.reason}]", file=sys.stderr)
    return results


def section(number: int) -> str:
    """Five steps, which no other section repeats."""
    a, b = number + 2, number % 7 + 2
    return rf"""
## Part {number}

Let $x > 0$, and let $N \ge 1$ be an integer.

$$\begin{{aligned}}
\ln\left(e^{{{a}x}}(1+x)^{{{b}}}\right) &= {a}x + {b}\ln(1+x) \\ &\le {a + b}x \\ &\le {a + b}Nx
\end{{aligned}}$$

Moreover
$$(x + {a})^2 - {a}^2 = x^2 + {2 * a}x > {a}x.$$
"""


def run(path: Path) -> tuple[float, int]:
    began = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "symvc", "check", path, "--json"], capture_output=True, check=True)
    return time.perf_counter() - began, json.loads(done.stdout)["summary"]["proved"]


def book(_: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        times = []
        for steps in (1000, 10_000):
            path = Path(folder, f"{steps}.md")
            path.write_text("".join(map(section, range(steps // 5))), encoding="utf-8")
            seconds, proved = run(path)
            times.append(seconds)
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10
            print(f"{steps} steps: {seconds:.1f} s, {proved} proved, largest process {peak} MB")
        path.write_text(path.read_text(encoding="utf-8").replace("> 2x.", "> x."), encoding="utf-8")
        print(f"ten times the steps take {times[1] / times[0]:.1f} times as long")
        print(f"after one edit, a run takes {run(path)[0] / times[1]:.1%} of the first")


def main() -> None:
    parts = {"coverage": coverage, "slips": slips, "book": book}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[SAMPLE], metavar="DOCUMENT")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SYMVC_CACHE"] = cache
        for name in [args.only] if args.only else parts:
            parts[name](args.paths)


if __name__ == "__main__":
    main()
