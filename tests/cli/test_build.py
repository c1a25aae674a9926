import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from publish_samples import needs

HEAD = "import symvc\nfrom symvc import Derivation, Notes\n"
TRUE = 'square = Derivation("(a + b)^2").eq("a^2 + 2ab + b^2")\n'
FALSE = 'Derivation("(a + b)^2").eq("a^2 + b^2")'


def derive(code, name="one.py"):
    Path("derivations").mkdir(exist_ok=True)
    Path("derivations", name).write_text(HEAD + code, encoding="utf-8")


def output(folder="output"):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_init_then_build_is_deterministic_and_rebuilds_in_a_clone(cli, monkeypatch):
    assert cli("init").status == 0 and cli("init").status == 2
    assert cli("build").status == 0
    first = output()
    assert {"samples.tex", "samples.md", "notes.tex", "notes.html", "report.json"} <= first.keys()
    shutil.copytree(".", "clone", ignore=shutil.ignore_patterns("clone"))
    monkeypatch.chdir("clone")
    assert cli("build", "--check").status == cli("build").status == cli("build", "-o", "fresh").status == 0
    assert output() == output("fresh") == first


@needs("pdflatex")
def test_a_pdf_with_a_solution_a_figure_and_a_citation(cli):
    derive(
        "from symvc.report.figure import Figure\n"
        'notes = Notes("All").theorem("sauer").add(samples := symvc.solve(dvc=3, epsilon="0.1", delta="0.1"))\n'
        'notes.add(Figure("line", "A line", lambda canvas: canvas.subplots().plot([0, 1])))\n'
        "notes.text(f\"[[line]] and {notes.number('Samples', samples)} samples.\")\n"
    )
    ran = cli("build", "--pdf")
    assert (ran.status, ran.err) == (0, "")
    assert output()["notes.pdf"].startswith(b"%PDF") and b"27735" in output()["numbers.tex"]
    assert [result["name"] for result in json.loads(output()["report.json"])["results"]] == ["sauer"]


@pytest.mark.parametrize(
    "code",
    [
        f"step = {FALSE}",
        FALSE,
        f"(lambda: {FALSE})()",
        f'Notes("Title").add({FALSE})',
        'Notes("Title").claim("(a + b)^2 = a^2 + b^2")',
        'symvc.lemma("wrong", "(a + b)^2 = a^2 + b^2")',
    ],
)
def test_any_wrong_step_is_reported_and_leaves_the_output_whole(cli, code):
    derive(TRUE)
    assert cli("build").status == 0
    before = output()
    derive(TRUE + code)
    ran = cli("build")
    assert ran.status == 1 and output() == before
    assert "one.py:4: refuted" in ran.out and "a = 1, b = 1\n  left side: 4\n  right side: 2" in ran.out


def test_an_undecided_step_is_marked(cli):
    derive('step = Derivation("x/x").eq("1")')
    assert cli("build").status == 3 and b"Conditional" in output()["one.tex"]


def test_a_slip_must_be_false(cli):
    derive('symvc.slip("slip", "x^2 > 0")')
    assert cli("build").status == 0 and b"Refuted at $x = 0$" in output()["one.md"]
    derive('symvc.slip("slip", "x^2 >= 0")')
    assert cli("build").status == 1


def test_an_assumption_is_visible_where_it_is_used_and_in_the_appendix(cli):
    derive(
        'given = [r"a, b, c \\in \\mathbb{Z}", "a > 0", "b > 0"]\n'
        'big = symvc.assume("big", "a^3 + b^3 != c^3", given, source="a textbook")\n'
        'symvc.lemma("user", "(a^3 + b^3 - c^3)^2 > 0", given, proof=[big])\n'
    )
    assert cli("build").status == 0
    assert b"from [Assumption 1.1](#big), taken without proof" in output()["one.md"]
    assert b"from a textbook. Used by [Lemma 1.2](one.md#user)" in output()["axioms-and-assumptions.md"]


@pytest.mark.parametrize(
    ("code", "message"),
    [("1 / 0", "one.py:3: ZeroDivisionError"), ("def", "one.py:3: SyntaxError"), ("exit(0)", "one.py:3: SystemExit")],
)
def test_an_error_of_python_is_placed(cli, code, message):
    derive(code)
    ran = cli("build")
    assert ran.status == 2 and message in ran.err and not Path("output").exists()


def test_a_file_of_the_authors_is_never_overwritten_and_old_chapters_go(cli):
    derive(TRUE)
    derive(TRUE, "notes.py")
    Path("output").mkdir()
    Path("output/notes.tex").write_text("mine")
    assert cli("build").status == 2 and output() == {"notes.tex": b"mine"}
    Path("output/notes.tex").rename("output/mine.tex")
    assert cli("build").status == 0 and "notes-part.tex" in output()
    Path("derivations/one.py").unlink()
    assert cli("build", "--check").status == 1
    assert cli("build").status == 0 and "one.tex" not in output() and output()["mine.tex"] == b"mine"


def test_an_edited_helper_is_read_afresh(cli):
    derive("from _shared import RIGHT\nstep = Derivation('x + x').eq(RIGHT)")
    for right, status in (("2x", 0), ("3x", 1)):
        derive(f"RIGHT = {right!r}", "_shared.py")
        assert cli("build").status == status


@pytest.mark.parametrize("width", ["article", "16em"])
def test_the_checker_proves_each_typeset_step_again(cli, width):
    derive(
        'step = Derivation("(a + b + c)^3", ["a > 0", "b > 0", "c > 0"]).eq("a^3 + b^3 + c^3 + 3a^2b + 3a^2c + 3b^2a'
        ' + 3b^2c + 3c^2a + 3c^2b + 6abc", why="multiply out all three brackets, one after another, up to $c^3$")'
        '.gt("a^3 + b^3 + c^3 + 6abc", why="drop").gt("0")'
    )
    assert cli("build", "--width", width).status == 0
    for page in ("output/one.tex", "output/one.md"):
        steps = json.loads(cli("check", page, "--json", "--no-cache").out)["steps"]
        assert [step["verdict"] for step in steps if step["verdict"] != "context"] == ["proved"] * 3


def test_settings_rename_and_prefix(cli):
    derive(TRUE)
    Path("pyproject.toml").write_text("[tool.symvc]\noutput = 'out'\nprefix = 'p:'\nnotation = {a = '\\alpha'}")
    assert cli("build").status == 0
    assert rb"(\alpha + b)" in output("out")["one.tex"] and rb"\label{p:square:1}" in output("out")["one.tex"]


def test_export_takes_a_variable_and_refuses_a_false_one(cli):
    derive(f"{TRUE}wrong = {FALSE}")
    assert r"\label{square:1}" in cli("export", "derivations/one.py:square").out
    assert cli("export", "derivations/one.py:wrong", "-o", "a.tex").status == 1 and not Path("a.tex").exists()
    assert cli("export", "derivations/one.py:missing").status == 2


def test_watch_answers_each_save(cli):
    derive(TRUE)
    command = [sys.executable, "-m", "symvc", "build", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:

        def answer():
            return "".join(iter(lambda: watcher.stdout.readline().partition("watching")[0], ""))

        try:
            assert "1 proved" in answer()
            Path("next").write_text(HEAD + FALSE)
            Path("next").replace("derivations/one.py")
            assert "1 refuted" in answer()
        finally:
            watcher.terminate()


def test_the_pytest_plugin_is_off_until_asked_for(cli):
    def pytest_says(*options):
        command = [sys.executable, "-m", "pytest", "-v", "-p", "no:hypothesispytest", *options]
        return subprocess.run(command, capture_output=True, text=True).stdout

    derive(f"{TRUE}wrong = {FALSE}")
    assert "no tests ran" in pytest_says()
    said = pytest_says("--symvc")
    assert "one.py::square PASSED" in said and "one.py::wrong FAILED" in said and "counterexample: a = 1" in said
