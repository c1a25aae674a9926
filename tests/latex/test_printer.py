"""The look of printed formulas, and that nothing unsafe is printed."""

import random
import shutil
import subprocess
from dataclasses import replace

import pytest

import symvc
from symvc.errors import SymvcError
from symvc.latex.plain import plain
from symvc.latex.printer import latex
from symvc.latex.reader import read, readings
from symvc.terms.written import Formula, Kind, negated, symbol


@pytest.mark.parametrize(
    "text",
    [
        r"1 + x + x^2",
        r"4\,(2N)^{d_{\mathrm{vc}}} \exp\Bigl(-\tfrac{1}{8} \varepsilon^2 N\Bigr) \le \delta",
        r"\sum_{i=1}^{k - 1} \left[\binom{N}{i} + \binom{N}{i - 1}\right]",
        r"\sqrt{\dfrac{8}{N} \ln \frac{4}{\delta}}",
        r"\max\{0, 1 - z\} \times 2 \cdot \widehat{R}(h)",
        r"X_1, \dots, X_N \text{ i.i.d.}",
        r"\mathbb{E}_X[X^2] \ge \log^2 n",
    ],
)
def test_the_authors_order_brackets_and_styles_are_kept(text):
    assert latex(read(text)) == text


def test_a_built_tree_gets_the_brackets_that_it_needs():
    x, difference = symbol("x"), read("a - b")
    assert latex(Formula(Kind.ADD, (x, negated(difference)))) == "x - (a - b)"
    assert latex(Formula(Kind.MULTIPLY, (x, negated(x)))) == r"x \cdot (-x)"
    assert latex(Formula(Kind.POWER, (read(r"\frac{a}{b}"), x))) == r"\left(\frac{a}{b}\right)^x"


def test_a_renamed_symbol_does_not_keep_its_old_spelling():
    assert latex(replace(read(r"\varepsilon"), text=r"\eta")) == r"\eta"


@pytest.mark.parametrize("source", [r"\input{notes}", r"\def\x{y}", "a % b", "}$ x #", "x^^5cinput", r"\end{document}"])
def test_unknown_latex_is_only_shown(source):
    for kind in (Kind.OPAQUE, Kind.SYMBOL):
        shown = latex(Formula(kind, text=source, style=source))
        assert not any(mark in shown.replace(r"\%", "") for mark in (r"\input", r"\def", r"\end", "%", "$", "#", "^^"))
        assert shown.count("{") == shown.count("}")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_whatever_is_printed_compiles_with_amsmath_and_amssymb(tmp_path):
    pieces = (
        r"x y 2 ( ) { } ^ _ ' + = \foo \frac \sqrt \hat \text \left| \right| \sum_i \mathbb{E}_S[X] \bm\mu é # & \\"
    )
    rng, shown = random.Random(0), []
    for _ in range(600):
        text = " ".join(rng.choices(pieces.split(), k=rng.randint(1, 6)))
        shown.append(latex(Formula(Kind.OPAQUE, text=text)))
        try:
            shown += map(latex, readings(text))
        except SymvcError:
            continue
    body = "\n\n".join(f"$ {formula} $" for formula in shown)
    source = rf"\documentclass{{article}}\usepackage{{amsmath,amssymb}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "all.tex").write_text(source)
    command = ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-600:]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"4 m_H(2N) \exp(-\epsilon^2 N/8) \le \delta", "4·m_H(2N)·exp(-ε²·N/8) ≤ δ"),
        (r"\frac{a+b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{2} x", "(1/2)·x"),
        (r"\sum_{i=0}^{k-1} \binom{N}{i}", "Σ_{i=0..k - 1} C(N, i)"),
        (r"\sqrt{x+1} \ne 2^{n-1}", "√(x + 1) ≠ 2^(n - 1)"),
        (r"N, d_{vc} \in \mathbb{Z}", "N, d_vc ∈ ℤ"),
    ],
)
def test_plain_text(text, shown):
    assert plain(read(text)) == shown


def test_the_public_name_prints_although_a_package_has_it_too():
    assert symvc.latex("x**2") == symvc.latex(symvc.read("x^2")) == "x^2"
