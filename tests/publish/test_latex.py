import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from publish_samples import FALSE, LONG, PASCAL, POLYNOMIAL, SAUER, compiled, needs, sampler

from symvc import Notes, SymvcError, export
from symvc.latex.reader import read
from symvc.publish import latex
from symvc.publish.breaking import break_formula
from symvc.publish.layout import Layout
from symvc.publish.maths import parse, source
from symvc.publish.pages import Page, number
from symvc.publish.pdf import compile_pdf
from symvc.publish.widths import width
from symvc.report.figure import Figure
from symvc.report.records import Chain, Step

tex = needs("pdflatex")


@tex
@pytest.mark.parametrize(
    ("options", "line"), [("10pt", "article"), ("12pt", "article"), ("twocolumn", "twocolumn"), ("twocolumn", "7.5cm")]
)
def test_a_fragment_fits_its_class_with_the_ams_packages_alone(options, line):
    paper = compiled({"a.tex": export(sampler(), width=line)}, rf"\documentclass[{options}]{{article}}")
    assert paper.warnings == []


@tex
def test_a_fragment_for_a_wider_line_does_overflow():
    assert compiled({"a.tex": export(LONG, width="60em")}).warnings


@tex
def test_a_fragment_uses_the_papers_own_theorems_and_can_be_input_twice_with_a_prefix():
    fragments = {"a.tex": export(SAUER), "b.tex": export(SAUER, prefix="again:")}
    body = r"\newtheorem{theorem}{Satz}\input{a}\input{b}\ref{sauer}\eqref{again:sauer:4}"
    assert compiled(fragments, body=body).warnings == []


@tex
def test_steps_appear_one_by_one_on_slides():
    slide = compiled(
        {"a.tex": export(PASCAL, width="beamer", slides=True)},
        r"\documentclass{beamer}",
        r"\begin{frame}\input{a}\end{frame}",
    )
    assert slide.warnings == [] and "(4 pages" in slide.log


@tex
def test_a_sheet_leaves_blanks_and_its_solutions_do_not(tmp_path):
    sheet = export(PASCAL, tmp_path / "sheet.tex", blank=[3], blank_reasons=[4])
    solutions = (tmp_path / "sheet-solutions.tex").read_text()
    for answer in (r"\binom{N}{i-1}", "Pascal"):
        assert answer in solutions and answer not in sheet
    assert compiled({"a.tex": sheet, "b.tex": solutions}, body=r"\input{a}\input{b}").warnings == []
    with pytest.raises(SymvcError, match="there are 4 steps"):
        export(PASCAL, blank=[5])


@tex
def test_a_figure_is_found_beside_its_fragment(tmp_path):
    export(Figure("line", "A line", lambda canvas: canvas.subplots().plot([0, 1])), tmp_path / "a.tex")
    files = {f"out/{name}": (tmp_path / name).read_bytes() for name in ("a.tex", "figures/line.pdf")}
    paper = compiled({}, r"\documentclass{article}\usepackage{graphicx}", r"\input{out/a}", files)
    assert "out/figures/line.pdf" in paper.log


@tex
def test_numbers_are_macros():
    macros = export({"Size": 29300, "Tiny": 1.654e-38, "Tenth": 0.1})
    assert r"{\Tiny}{\ensuremath{1.654 \times 10^{-38}}}" in macros and r"\ensuremath{0.1}" in macros
    assert compiled({"a.tex": macros}, body=r"\input{a}\Size{} and $\Tiny$").warnings == []
    with pytest.raises(SymvcError, match="letters only"):
        export({"N_1": 3})


def whole(notes):
    parts = number([Page("a", notes.title, tuple(notes.blocks))], Layout())
    return compile_pdf({"notes.tex": latex.document(parts, notes.title, "").encode()}, "notes.tex")


@tex
def test_the_document_has_no_overfull_line_and_is_always_the_same():
    first = whole(sampler())
    assert first.warnings == [] and first.pdf == whole(sampler()).pdf


@needs("xelatex")
def test_chinese_prose_compiles():
    notes = whole(Notes("成长函数").text("当 $N ≥ 1$ 时，有 $m_{上界}(N) > 0$。").add(PASCAL))
    assert notes.warnings == [] and "XeTeX" in notes.log


@tex
def test_an_error_of_tex_is_a_plain_message():
    with pytest.raises(SymvcError, match=r"Undefined control sequence, at line \d+: .*\\nonsense"):
        whole(Notes("Title").text(r"$\nonsense$"))


@tex
def test_shell_escape_is_off():
    assert "escape=0" in compiled({}, body=r"\typeout{escape=\the\pdfshellescape}x").log


def test_the_absence_of_tex_is_a_plain_message(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SymvcError, match="needs pdflatex, which is not installed"):
        whole(Notes("Title"))


def test_a_false_step_is_not_exported():
    with pytest.raises(SymvcError, match="counterexample: N = 2"):
        export(Chain("B(N, N)", (Step("=", "2^{N-1}", "", FALSE),)))


def test_labels_do_not_move_when_something_is_added_before():
    def labels(notes):
        return set(re.findall(r"\\label\{(.*?)\}", export(notes.add(PASCAL).theorem(SAUER))))

    assert labels(Notes("A")) < labels(Notes("A").add(LONG).definition("New", "Text."))


def test_a_chain_is_referred_to_by_its_last_step():
    assert r"By \eqref{chain:4}." in export(Notes("A").add(PASCAL, label="chain").text("By [[chain]]."))


@tex
def test_a_table_of_long_cells_runs_on_over_pages():
    notes = Notes("A").table("Long", ["n", "words"], [[n, "several words, " * 20] for n in range(40)])
    assert compiled({"a.tex": export(notes)}).warnings == []


def test_a_reference_to_nothing_is_refused():
    with pytest.raises(SymvcError, match=r"did you mean \[\[sauer\]\]"):
        export(Notes("A").theorem(SAUER).text("See [[saur]]."))


def test_breaking_keeps_the_formula():
    lines = break_formula(POLYNOMIAL, 20)
    assert len(lines) > 2 and all(width(line) <= 20 for line in lines)
    assert read(" ".join(line.removeprefix(r"\qquad {}") for line in lines)) == read(POLYNOMIAL)


PIECES = [*"{}^_ x+=(&", r"\left", r"\right", r"\frac", r"\sqrt", "[", "]", r"\begin{cases}", r"\end{cases}", r"\text"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_any_text_can_be_measured_and_broken_without_losing_a_symbol(text):
    assert source(parse(text)).count("x") == text.count("x")
    assert "".join(break_formula(text, 3)).count("x") == text.count("x")
