"""Sweeps, their tables and figures, and the commands of the calculators."""

import json
import shutil
import subprocess
from decimal import Decimal
from fractions import Fraction

import pytest

from symvc import SymvcError, growth_sweep, solve, sweep, tail_sweep
from symvc.cli import main
from symvc.report.table import Table
from symvc.theory.sweeps.ranges import values_of
from symvc.theory.sweeps.text import table_csv


def run(capsys, line, status=0):
    assert main(line.split()) == status
    captured = capsys.readouterr()
    return captured.err if status else captured.out


def test_a_sweep_compares_bounds_on_what_each_uses():
    curves = sweep(["vc", "hoeffding"], "power", dvc=[1, 3], epsilon=0.1, delta=0.1)
    assert curves.columns == {"vc": (None, 29300), "hoeffding": (150, 150)}
    assert table_csv(curves.table()) == "d_vc,vc,hoeffding\n1,none,150\n3,29300,150\n"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dvc": [2, 3]}, "only one quantity"),
        ({"epsilon": 0.1}, "give all but one"),
        ({"growth": "power", "dvc": 1}, r"N \+ 1 > N"),
        ({"n": [10, 0]}, "N must be a whole number"),
        ({"n": []}, "no values of N"),
        ({"errors": 1}, "no part in this sweep"),
        ({"points": 10**9}, "at most"),
    ],
)
def test_bad_sweeps(change, message):
    with pytest.raises(SymvcError, match=message):
        sweep(**{"dvc": 3, "delta": 0.1, "n": "10..1000"} | change)


def test_ranges():
    assert values_of("1..5", "dvc") == [1, 2, 3, 4, 5]
    assert values_of("100..10^5", "N", 4) == [100, 1000, 10**4, 10**5]
    assert values_of("5%..0.2", "epsilon", 4) == [Fraction(k, 20) for k in range(1, 5)]
    assert len(values_of("0.001..0.5", "epsilon", 2000)) == 2000


def test_growth_against_two_to_the_n():
    columns = growth_sweep(["sauer", "perceptron", "exp"], n=[2, 4], dvc=3).columns
    assert columns == {"sauer": (4, 15), "perceptron": (4, 14), "exp": (None, Decimal("47.6102")), "$2^N$": (4, 16)}


def test_hoeffding_lies_above_the_exact_tail():
    bound, exact = tail_sweep(0.4, 0.1, range(1, 60)).columns.values()
    assert all(high > low for high, low in zip(bound, exact, strict=True)) and exact[0] == 1


def test_text_that_a_spreadsheet_would_run_stays_text():
    assert table_csv(Table("", ("=1+1", "$-1$"), (("@a", "$2 \\times 10^{-5}$"),))) == "'=1+1,-1\n'@a,2e-5\n"


@pytest.mark.parametrize(("kind", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_figures_are_the_same_each_time(kind, start):
    figure = sweep(["vc", r"\delta = \binom{N}{2} e^{-\epsilon N}"], dvc=3, epsilon=0.1, n="10..10^7").figure()
    assert figure.render(kind) == figure.render(kind) and figure.render(kind).startswith(start)


def test_solve_says_which_growth_it_used_and_gives_the_textbooks_figure(capsys):
    out = run(capsys, "solve --dvc 3 --epsilon 10% --delta 1/10")
    assert out.startswith("N = 27735\n") and "sauer" in out and "N = 29300 with growth power" in out
    assert "(vacuous)" in run(capsys, "solve --dvc 1 --epsilon 0.1 --n 100")
    assert "epsilon must be above 0" in run(capsys, "solve --dvc 3 --epsilon -1e-3 --delta 0.1", status=2)


def test_solve_as_json(capsys):
    facts = json.loads(run(capsys, "solve --bound hoeffding --epsilon 0.05 --delta 0.03 --digits 5 --json"))
    wanted = {"unknown": "N", "value": "840", "root": "839.94", "bound": "hoeffding", "growth": None}
    assert wanted.items() <= facts.items() and "ln" in facts["closed_form"]


def test_the_other_commands(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(capsys, "sweep --dvc 1 3 --epsilon 0.1 --delta 0.1 -o sizes.csv")
    assert (tmp_path / "sizes.csv").read_text() == "d_vc,vc\n1,10947\n3,27735\n"
    assert "must end in" in run(capsys, "growth --dvc 1 -o growth.doc", status=2)
    assert json.loads(run(capsys, "dichotomies -1,-1 0,0 1,1 --json"))["count"] == "6"
    assert json.loads(run(capsys, "classes polynomials --dimension 2 --degree 2 --json"))["break_point"] == "7"
    (tmp_path / "class.csv").write_text("a,b\n0,0\n0,1\n")
    assert json.loads(run(capsys, "classes --table class.csv --json"))["shattered"] == ["b"]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles_within_the_line(capsys, tmp_path):
    numbers = {"n": 10**5, "epsilon": 0.1, "delta": "1e-6", "dvc": 5}
    parts = [
        solve(bound, growth, **numbers | {unknown: None}).latex()
        for bound in ("vc", "rademacher", "parrondo", "devroye")
        for growth in ("sauer", "power", "exp")
        for unknown in numbers
    ]
    parts += [run(capsys, f"{line} --latex") for line in ("classes", "growth --dvc 3", "dichotomies 0,0 1,0 0,1")]
    body = "\n".join(parts)
    source = rf"\documentclass{{article}}\usepackage{{amsmath,amssymb}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "worked.tex").write_text(source)
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "worked.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout
