"""Running TeX, without shell escape and away from the author's files."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from symvc.errors import SymvcError
from symvc.publish.unicode import has_chinese

_SECONDS = 120
_MOST_RUNS = 4
_ENVIRONMENT = {"SOURCE_DATE_EPOCH": "0", "openin_any": "p", "openout_any": "p", "max_print_line": "1000"}


@dataclass(frozen=True)
class Compiled:
    pdf: bytes
    log: str

    @property
    def warnings(self) -> list[str]:
        return re.findall(
            r"^(?:Overfull \\.box|Missing character|LaTeX Warning: (?:Float too|Reference|Label `)).*", self.log, re.M
        )


def compile_pdf(files: Mapping[str, bytes], main: str) -> Compiled:
    """Compile `main`, one of `files`: by XeLaTeX if any of them holds Chinese, and otherwise by pdfLaTeX."""
    chinese = any(has_chinese(data.decode()) for name, data in files.items() if name.endswith(".tex"))
    engine = "xelatex" if chinese else "pdflatex"
    if not shutil.which(engine):
        raise SymvcError(f"a PDF needs {engine}, which is not installed. Install TeX Live, or read notes.html instead")
    with tempfile.TemporaryDirectory(prefix="symvc-") as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        source = Path(folder, main)
        for _ in range(_MOST_RUNS):
            log = _run(engine, source)
            if "Rerun to get" not in log and "No file " not in log:
                break
        return Compiled(source.with_suffix(".pdf").read_bytes(), log)


def _run(engine: str, source: Path) -> str:
    command = [engine, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", source.name]
    try:
        done = subprocess.run(
            command,
            cwd=source.parent,
            env=os.environ | _ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise SymvcError(f"{engine} did not finish {source.name} in {_SECONDS} seconds") from None
    log_file = source.with_suffix(".log")
    log = (log_file.read_bytes() if log_file.exists() else done.stdout).decode(errors="replace")
    if done.returncode:
        raise SymvcError(f"{engine} stopped on {source.name}: {_cause(log)}")
    return log


def _cause(log: str) -> str:
    if missing := re.search(r"File `(\S+\.(?:sty|cls))' not found", log):
        return f"the TeX package {missing[1]} is not installed"
    error = re.search(r"^! *(.*)\n(.*)", log, re.M)
    place = re.search(r"^l\.(\d+) (.*)", log, re.M)
    if not error:
        return log.strip()[-300:]
    inside = f" in {error[2].strip()}" if error[2].startswith("<argument>") else ""
    return error[1].rstrip(".") + inside + (f", at line {place[1]}: {place[2].strip()}" if place else "")
