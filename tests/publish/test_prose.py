import pytest
from publish_samples import AWKWARD, FALSE, PROVED

from symvc import Outcome, Verdict
from symvc.publish.tex_prose import tex_prose
from symvc.report.markdown import MarkdownWriter
from symvc.report.prose import spans
from symvc.report.records import Chain, Result, Step


@pytest.mark.parametrize("text", [AWKWARD, "$5 and $6", "a lone $", "2**3**4", "x[[1]]", "$ x $", "a * b * c"])
def test_what_is_not_marked_is_text(text):
    assert list(spans(text)) == [("text", text)]


@pytest.mark.parametrize(
    ("prose", "latex", "markdown"),
    [
        ("5% & a_b", r"5\% \& a\_b", r"5% \& a\_b"),
        (r"\input{x} <b>", r"\textbackslash{}input\{x\} \textless{}b\textgreater{}", r"\\input{x} &lt;b&gt;"),
        ("$a_b < 5%$", r"$a_b < 5\%$", r"$a_b < 5\%$"),
        (r"\$x\$", r"\$x\$", r"\$x\$"),
        ("**a $x$**", r"\textbf{a $x$}", "**a $x$**"),
        ("ε, $ε ≤ 1$", r"\ensuremath{\epsilon}, $\epsilon  \le  1$", "ε, $ε ≤ 1$"),
        ("1. first", "1. first", r"1\. first"),
        ("1.5 is fine", "1.5 is fine", "1.5 is fine"),
        ('a "word"', "a ``word''", 'a "word"'),
    ],
)
def test_prose_in_each_format(prose, latex, markdown):
    assert (tex_prose(prose), MarkdownWriter().prose(prose)) == (latex, markdown)


def test_jupyter_marks_a_wrong_step_with_its_counterexample():
    def shown(outcome):
        return Chain("B(N, N)", (Step("=", "2^{N-1}", "", outcome),))._repr_markdown_()

    assert r"\color{red}" in shown(FALSE) and "Refuted at $N = 2$: the left side is $3$" in shown(FALSE)
    assert "proved" not in shown(FALSE)
    assert "red" not in shown(PROVED) and "Each step is proved" in shown(PROVED)


@pytest.mark.parametrize(
    ("outcome", "standing"),
    [
        (Outcome(Verdict.UNKNOWN, "x > 0", reason="out of time"), "Not verified: out of time."),
        (Outcome(Verdict.CONDITIONAL, "x/x = 1", needs=(r"x \ne 0",)), r"proved only where $x \ne 0$"),
        (Outcome(Verdict.ASSUMED, "x > 0", rests_on=("ghost",)), "from ghost, taken without proof"),
        (Outcome(Verdict.ASSUMED, "x > 0", rests_on=("it",)), "Assumed: taken without proof"),
    ],
)
def test_a_result_shows_its_standing(outcome, standing):
    shown = Result("it", "", outcome)._repr_markdown_()
    assert standing in shown and "Proved" not in shown
