import json

import pytest

import symvc
from symvc import limits

TRUE, FALSE = "(x+1)^2 = x^2+2x+1", "(x+1)^2 = x^2+3x+1"
DELIMITED = [
    *[("notes.tex", rf"\begin{{{name}}} @ \end{{{name}}}") for name in ("equation", "align*", "gather", "multline*")],
    ("notes.tex", r"\begin{alignat}{2} @ \end{alignat}"),
    ("notes.tex", r"\begin{equation}\label{a=b}\begin{split} @ \end{split}\end{equation}"),
    *[(name, form) for name in ("notes.tex", "notes.md") for form in ("$$@$$", r"\[@\]", r"so \(@\).", "so $@$.")],
    ("notes.md", "```math\n@\n```"),
    ("notes.md", "> $$\n> @\n> $$"),
    ("notes.md", r"\\[ @ \\]"),
    ("notes.md", "It costs $5 or $6.\n\n$$@$$"),
    ("notes.qmd", "$$ @ $$ {#eq-square}"),
    ("notes.Rmd", r"\begin{align} @ \end{align}"),
    ("notes.txt", "$$@$$"),
]


@pytest.mark.parametrize(("name", "form"), DELIMITED)
def test_every_delimiter_is_read(verdicts, name, form):
    assert verdicts(form.replace("@", TRUE), name) == "proved"
    assert verdicts(form.replace("@", FALSE), name) == "refuted"


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("notes.tex", "% $$@$$"),
        ("notes.tex", r"\begin{verbatim}$$@$$\end{verbatim}"),
        ("notes.tex", r"\verb|$@$|"),
        ("notes.tex", r"\iffalse \ifx\a\b \fi $$@$$ \fi"),
        ("notes.tex", r"\newcommand{\unused}{$$@$$}"),
        ("notes.md", "```python\n$$@$$\n```"),
        ("notes.md", "`$@$`"),
        ("notes.md", "<!-- $$@$$ -->"),
        ("notes.md", "---\ntitle: $@$\n---"),
    ],
)
def test_what_is_not_shown_is_not_checked(verdicts, name, form):
    assert verdicts(form.replace("@", FALSE) + f"\n\n$${TRUE}$$", name) == "proved"


@pytest.mark.parametrize(
    ("preamble", "square"),
    [
        (r"\newcommand{\sq}[1]{(#1)^2}", r"\sq{x+1}"),
        (r"\newcommand*\pow[2][2]{(#2)^{#1}}", r"\pow{x+1}"),
        (r"\def\sq#1{(#1)^2}\let\square\sq", r"\square{x+1}"),
        (r"\DeclareMathOperator{\Exp}{exp}", r"(x+\Exp(0))^2"),
        (r"\DeclarePairedDelimiter{\size}{\lvert}{\rvert}", r"\size*{x+1}^2"),
        (r"\newcommand{\one}{2}\renewcommand{\one}{1}\providecommand{\one}{3}", r"(x+\one)^2"),
        ("% symvc: macro \\sq = (#1)^2\n", r"\sq{x+1}"),
    ],
)
def test_macros_are_expanded(verdicts, preamble, square):
    assert verdicts(f"{preamble} $${square} = x^2+2x+1$$", "a.tex") == "proved"
    assert verdicts(f"{preamble} $${square} = x^2+3x+1$$", "a.tex") == "refuted"


def test_a_macro_may_open_a_display(verdicts):
    opening = r"\newcommand{\be}{\begin{equation}}\newcommand{\ee}{\end{equation}}\newenvironment{eq}{\[}{\]}"
    assert verdicts(rf"{opening} \be {TRUE} \ee \begin{{eq}} {FALSE} \end{{eq}}", "a.tex") == "proved refuted"


def test_an_undefined_macro_is_never_refuted(verdicts):
    assert verdicts(r"$$(\fx+1)^2 = \fx^2+2\fx+1$$") == "conditional"
    assert verdicts(r"$$(\fx+1)^2 = \fx^2+3\fx+1$$") == "unknown"


def test_inputs_and_local_packages_are_followed_once(write, tmp_path):
    write(r"\newcommand{\sq}[1]{(#1)^2}", "mine.sty")
    write("\n" + r"\[ \sq{x+1} = x^2+3x+1 \]", "a/one.tex")
    write(r"\documentclass{book}\usepackage{amsmath,mine}\include{a/one}\input{gone}", "main.tex")
    report = symvc.check(tmp_path)
    assert [(step.file[-7:], step.line, step.column, step.verdict) for step in report.steps] == [
        ("one.tex", 2, 13, "refuted")
    ]
    assert "gone was not found" in report.notices[0].message


def test_macros_come_from_a_named_file(write):
    macros, notes = write(r"\def\two{2}", "macros.tex"), write(r"$$(x+1)^\two = x^2+3x+1$$")
    assert symvc.check(notes, macros=macros).refuted and not symvc.check(notes).refuted


def test_a_notebook_gives_cells_and_lines(checked):
    cells = [
        {"cell_type": "code", "source": f"'$${FALSE}$$'"},
        {"cell_type": "markdown", "source": ["Hi\n", f"$${FALSE}$$"]},
    ]
    (step,) = checked(json.dumps({"cells": cells}), "a.ipynb")
    assert (step.cell, step.line, step.verdict, step.to_json()["cell"]) == (2, 2, "refuted", 2)


@pytest.mark.parametrize("name", ["a.md", "a.tex"])
def test_a_byte_order_mark_and_line_ends_change_nothing(checked, name):
    text = f"Let $x>0$.\n\n$$\n{FALSE}\n$$\n"
    plain, saved = checked(text, name), checked("\ufeff" + text.replace("\n", "\r\n"), name)
    assert plain == saved and plain[0].line == 4


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        ("\n设 $x>0$".encode("gbk"), "a.md", "a.md:2: the file is not UTF-8"),
        ("$x$".encode("utf-16"), "a.md", "not UTF-8"),
        ("$x$".encode("utf-16-le"), "a.tex", "not UTF-8"),
        (b"{", "a.ipynb", "not a Jupyter notebook"),
        (b"[]", "a.ipynb", "not a Jupyter notebook"),
        (b"", "a.pdf", "symvc checks"),
        (rb"\input{a}", "a.tex", "cycle"),
    ],
)
def test_an_unreadable_file_gets_its_cause(write, data, name, message):
    with pytest.raises(symvc.SymvcError, match=message):
        symvc.check(write(data, name))


def test_a_file_past_the_limit_is_refused(write):
    path = write("")
    with path.open("wb") as file:
        file.truncate(limits.DOCUMENT_BYTES + 1)
    with pytest.raises(symvc.SymvcError, match="the limit is 16 MB"):
        symvc.check(path)


@pytest.mark.parametrize("name", ["a.tex", "a.md"])
@pytest.mark.parametrize(
    "macro", [r"\def\a{\a}", r"\def\a{\a\a}", r"\def\a{x\b}\def\b{\a}", r"\def\a{\b{x}}\def\b#1{\b{#1#1}}"]
)
def test_a_recursive_macro_costs_one_step(verdicts, macro, name):
    assert verdicts(f"{macro}\n\n$$\\a + 1 = 2$$\n\n$${TRUE}$$", name) == "unread proved"


@pytest.mark.parametrize("name", ["a.tex", "a.md"])
@pytest.mark.parametrize(
    "bad",
    [
        r"$$\frac{1}{2 = x$$",
        r"$$(a+b = c$$",
        r"\[ a = b",
        r"$$a = $$",
        r"$$\langle a = b$$",
        f"$${'(' * 5000}x{')' * 5000} = x$$",
    ],
)
def test_one_bad_formula_is_one_unread_step(verdicts, bad, name):
    assert verdicts(f"{bad}\n\n\\[{TRUE}\\]", name) == "unread proved"


def test_a_program_runs_only_when_it_is_named(write, tmp_path):
    write("from symvc import Derivation\nopen('ran', 'w').close()\nstep = Derivation('x+x').eq('2x')\n", "a.py")
    write(f"$${TRUE}$$")
    assert len(symvc.check(tmp_path).steps) == 1 and not (tmp_path / "ran").exists()
    (step,) = symvc.check(tmp_path / "a.py").steps
    assert (step.line, step.verdict) == (3, "proved") and (tmp_path / "ran").exists()
