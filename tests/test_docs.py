"""The examples of the README and the manual run, and print what they are shown to print.

The blocks of a page run in order, in one folder and one namespace. A `python` block is executed, as a doctest if it
holds >>>. In a `console` block each `$ symvc` line is run, and the lines below it must appear in its output.
"""

import doctest
import linecache
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def run_python(code, namespace, place):
    if ">>>" not in code:
        linecache.cache[place] = (len(code), None, code.splitlines(keepends=True), place)
        exec(compile(code, place, "exec"), namespace)
        return
    example = doctest.DocTestParser().get_doctest(code, namespace, place, place, 0)
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(example, out=report.append, clear_globs=False).failed, "".join(report)
    namespace.update(example.globs)


def run_console(session, place):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, shown in re.findall(r"^\$ (symvc (?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        if "--pdf" in command and not shutil.which("pdflatex"):
            continue
        done = subprocess.run(command, shell=True, capture_output=True, text=True, env=environment, timeout=600)
        output = " ".join((done.stdout + done.stderr).split())
        problem = f"{place}: {command}\n{done.stdout}{done.stderr}"
        assert "internal error" not in output and (shown.strip() or done.returncode == 0), problem
        for line in shown.splitlines():
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
            assert re.search(pattern, output), f"missing: {line}\n{problem}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    for folder in ("derivations", "examples", "output"):
        if (ROOT / folder).is_dir():
            shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for block in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if block.type == "fence":
            place = f"{page.name}:{block.map[0] + 1}"
            if block.info == "python":
                run_python(block.content, namespace, place)
            elif block.info == "console":
                run_console(block.content, place)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page(page):
    inline = [child for block in MarkdownIt().parse(page.read_text(encoding="utf-8")) for child in block.children or ()]
    links = [str(child.attrs.get("href") or child.attrs.get("src") or "").partition("#")[0] for child in inline]
    assert [link for link in links if "://" not in link and not (page.parent / link).exists()] == []


def test_an_example_that_is_wrong_fails():
    with pytest.raises(AssertionError, match="missing: symvc 99"):
        run_console("$ symvc --version\nsymvc 99...\n", "twin")
    with pytest.raises(AssertionError, match="Expected"):
        run_python(">>> 1 + 1\n3\n", {}, "twin")


def test_the_tutorial_runs_and_displays_typeset(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "tutorial.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", ()) if "data" in output]
    assert len(shown) >= 7 and all({"text/markdown", "text/latex", "image/png"} & data.keys() for data in shown)
    assert any(r"\color{red}" in (text := data.get("text/markdown", "")) and "Refuted at" in text for data in shown)
