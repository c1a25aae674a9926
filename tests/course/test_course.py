"""The committed notes are current, and hold the textbook's figures."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import symvc

ROOT = Path(__file__).parents[2]
OUTPUT = ROOT / "output"
PROVED = """no-free-lunch unbiased-risk markov chebyshev hoeffding-lemma hoeffding union-bound finite-class
erm-guarantee splitting sauer sauer-tight sauer-growth perceptron-break-point perceptron-cubic growth-power growth-exp
vc-epsilon vc-samples mini-target-01 mini-target-squared virtual-copying"""


def page(chapter):
    (path,) = OUTPUT.glob(f"ch{chapter}_*.md")
    return path.read_text(encoding="utf-8")


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="the committed listing is made by latexify-py")
def test_the_output_is_what_the_derivations_give():
    command = [sys.executable, "-m", "symvc", "build", "--check"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_only_slips_are_refuted_and_only_the_vc_inequality_may_rest_on_assumptions():
    results = {each["name"]: each for each in json.loads((OUTPUT / "report.json").read_bytes())["results"]}
    assert {results[name]["verdict"] for name in PROVED.split()} == {"proved"}
    assumptions = results["vc-inequality"]["rests_on"]
    assert len(assumptions) <= 2
    for name, each in results.items():
        assert (each["verdict"] == "refuted") == name.startswith("slip-")
        assert set(each["rests_on"]) <= set(assumptions)


@pytest.mark.parametrize(
    ("chapter", "figures"),
    [
        (1, ["3 of the 49 hypotheses", "8 fit the 5 examples"]),
        (3, ["0.991", "$840$", "$1301$", "$1761$"]),
        (4, ["B(3,2) = 4", "B(4,3) = 11", "The 14 dichotomies"]),
        (5, ["0.7915", r"2.824 \times 10^{7}", r"1.654 \times 10^{-38}", "29299.43", "N = 29300", "27735", "10947"]),
        (6, ["the mode, $2$", "= 1.9$"]),
        (7, ["Refuted at $N = 2$: the left side is $3$ and the right side is $2$"]),
    ],
)
def test_the_textbook_figures_appear(chapter, figures):
    assert [figure for figure in figures if figure not in page(chapter)] == []


def test_the_listed_algorithm_computes_the_bounding_function():
    rows = re.findall(r"^\|(?: \$\d+\$ \|){7}$", page(4), flags=re.MULTILINE)
    table = [[int(cell) for cell in re.findall(r"\d+", row)] for row in rows]
    assert table == [[n, *(symvc.B(n, k) for k in range(1, 7))] for n in range(1, 7)]


def test_the_prose_on_symmetrisation_agrees_with_its_standing():
    assert ("We take the first step on trust" in page(5)) == (symvc.cite("symmetrisation").verdict == "assumed")


@pytest.mark.parametrize(
    ("name", "wording", "is_listed"),
    [("markov", "$X$ is random and $t$ is constant. Then", False), ("vc-inequality", "$ for all $h$;", True)],
)
def test_givens_are_worded_and_many_are_listed(name, wording, is_listed):
    shown = symvc.Notes("One result").theorem(name, proof=False)._repr_markdown_()
    assert wording in shown
    assert ("\n- " in shown) == is_listed
