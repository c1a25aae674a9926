import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from publish_samples import measured_in_chromium, needs

import symvc
from symvc.cli import main

NOTES = r"""设 $x>0$。

则 $$(x+1)^2 = x^2+3x+1 > x$$

$$R(h) \le \text{<script>alert(1)</script>}$$

$$\ln x^2 = 2\ln x$$
"""
MEASURE = """<script>
const shown = selector => [...document.querySelectorAll(selector)].filter(e => e.getBoundingClientRect().width).length;
const counts = {formulas: shown(".formula math"), refuted: shown("article.refuted")};
counts.scripts = document.scripts.length - 1;
document.getElementById("refuted").click();
counts.hidden = !shown("article.refuted") && shown("article.proved") > 0;
document.body.textContent = "RESULT" + JSON.stringify(counts);
</script>"""


@pytest.fixture
def run(capsys, write):
    write(NOTES)
    return lambda *words: (main(["check", *words]), *capsys.readouterr())


def test_a_slip_is_shown_as_a_compiler_would(run):
    status, out, _ = run("notes.md")
    assert status == 1 and out.splitlines() == [
        "notes.md:3:13: refuted: (x + 1)² = x² + 3x + 1",
        "  | 则 $$(x+1)^2 = x^2+3x+1 > x$$",
        "  |              ^",
        "  given: x > 0",
        "  counterexample: x = 1",
        "  left side: 4",
        "  right side: 5",
        "  true instead: (x + 1)² = x² + 2x + 1",
        "",
        "4 steps: 2 proved, 0 conditional, 0 assumed, 1 refuted, 1 unknown, 0 context, 0 unread",
    ]
    assert Path("notes.md").read_text(encoding="utf-8") == NOTES


def test_the_exit_status(run, write):
    write(r"$$R(h) \le \epsilon$$", "open.md")
    write(b"\xff", "bad.md")
    assert [run("open.md")[0], run("open.md", "--strict")[0], run("none.md")[0]] == [0, 3, 2]
    status, out, err = run("bad.md", "notes.md")
    assert status == 2 and "1 refuted" in out and "bad.md:1: the file is not UTF-8" in err


def test_json_holds_each_step(run):
    first, *others = json.loads(run("notes.md", "--json")[1])["steps"]
    assert (first["file"], first["line"], first["verdict"], len(others)) == ("notes.md", 3, "refuted", 3)
    assert first["counterexample"] == {"x": "1"} and {"claim", "seconds", "needs", "rests_on", "reason"} <= first.keys()


def test_annotations_escape_what_github_would_read(run, write):
    write("$$50\\% = 0.7$$", "a,b.md")
    line = run("a,b.md", "--github")[1].splitlines()[0]
    assert line.startswith("::error file=a%2Cb.md,line=1,col=8,title=symvc%3A refuted::refuted") and "%0A" in line


@needs("chromium")
def test_the_html_report_renders_offline(run, tmp_path):
    run("notes.md", "--html", "out/report.html")
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert not re.search(r'(?:src|href)="(?!#)|@import|url\(', page)
    counts = measured_in_chromium(page + MEASURE, tmp_path)
    assert counts.pop("formulas") >= 3 and counts == {"refuted": 1, "scripts": 0, "hidden": True}


def test_the_html_report_replaces_only_itself(run, write):
    write("mine", "mine.html")
    assert [run("notes.md", "--html", name)[0] for name in ("new.html", "new.html", "mine.html")] == [1, 1, 2]
    assert Path("mine.html").read_text() == "mine"


def searches(path):
    added = []
    report = symvc.check(path, progress=lambda done, more: added.append(more))
    return sum(added), [step.verdict for step in report.steps]


def test_after_an_edit_only_that_step_is_searched(write):
    first = searches(write("$$(x+1)^2 = x^2+2x+1$$\n\n$$2y+y = 3y$$"))
    assert first == (2, ["proved", "proved"])
    assert searches(write("New words.\n\n$$(x+1)^2 = x^2+2x+1$$\n\n$$2y+y = 4y$$")) == (1, ["proved", "refuted"])


@pytest.mark.parametrize(
    "damage", [lambda data: data.replace(b"refuted", b"proved"), lambda data: data[:50], bytes.upper]
)
def test_a_damaged_cache_changes_no_verdict(write, tmp_path, damage):
    path = write("$$2y+y = 4y$$")
    searches(path)
    (stored,) = (tmp_path / "cache").iterdir()
    stored.write_bytes(damage(stored.read_bytes()))
    assert searches(path) == (1, ["refuted"])


def test_watch_answers_a_save_and_ctrl_c_ends_it(write):
    path = write("$$2y+y = 3y$$")
    command = [sys.executable, "-m", "symvc", "check", "--watch", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert "1 proved" in process.stdout.readline()
            write("$$2y+y = 4y$$ ")
            assert "refuted: 2y + y = 4y" in next(line for line in process.stdout if ".md" in line)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
