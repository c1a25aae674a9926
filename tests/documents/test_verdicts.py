import csv
from pathlib import Path

import pytest

import symvc

HERE = Path(__file__).parent
ERRATA = list(csv.DictReader((HERE / "errata" / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("row", ERRATA, ids=lambda row: row["file"])
def test_an_erratum_is_found_and_its_correction_proved(row):
    wrong = symvc.check(HERE / "errata" / row["file"])
    right = symvc.check(HERE / "errata" / row["file"].replace("wrong", "right"))
    assert [step.line for step in wrong.refuted] == [int(row["wrong_line"])]
    assert {step.verdict for step in right.steps} == {"proved"}


def test_a_whole_course_raises_no_alarm():
    counts = symvc.check(HERE / "samples" / "course.tex").counts
    assert counts["refuted"] == counts["unread"] == 0 and counts["proved"] + counts["conditional"] >= 28


# The text, with @ in place of what is true and what is false, and the verdicts on the true text.
TWINS = [
    (r"For an integer $N \ge 1$, $$N^2 \ge @N$$", "", "2", "proved"),
    (r"设 $x>0$，$N$ 为正整数，则 $$Nx \ge @x$$", "", "2", "proved"),
    (r"Sei $x>1$. Dann gilt $$x^2 @ x+0x^2$$", ">", "<", "proved"),
    (r"$$\ln(1+x) @ x/2$$ for all $0 \le x \le 1$.", r"\ge", r"\le", "proved"),
    (r"$$x^2 @ 2x-x^2, \quad 0<x<1$$", "<", ">", "context context proved"),
    (r"Put $h=\lambda(b-a)$. Then $$h^2/8 = \lambda^2(b-a)^2/@$$", "8", "4", "proved"),
    (r"$$f(x) = x^3$$ Hence $$f'(x) = @x^2$$", "3", "2", "context proved"),
    (r"Let $y = x^3$. Then $$\frac{dy}{dx} = @x^2$$", "3", "2", "proved"),
    (r"Let $y_i = 2x_i$. Then $$\sum_{i=1}^{5} y_i = @\sum_{i=1}^{5} x_i$$", "2", "3", "proved"),
    (r"$$2x+1 = 7 \iff x = @$$", "3", "4", "context proved"),
    (r"$$\begin{aligned} 2x+1 &= 7 \\ 2x &= @ \end{aligned}$$", "6", "8", "context proved"),
    (r"$$e^{-m\epsilon} \le \delta \Rightarrow m\epsilon @ \ln\frac1\delta$$", r"\ge", r"\le", "context proved"),
    (r"$$\ln 2 \approx @$$", "0.693", "0.695", "proved"),
    (r"$$2/3 = @$$", "0.66", "0.65", "proved"),
    (r"$$e^{-10} \approx @ \times 10^{-5}$$", "4.5", "4.7", "proved"),
    (r"$$8 \cdot 3661 \approx @$$", "29300", "29400", "proved"),
    (r"In all there are $3^5 = @$ of them.", "243", "125", "proved"),
    (r"$$\|u-v\|^2 = \|u\|^2 @ 2\langle u,v\rangle + \|v\|^2$$", "-", "+", "proved"),
    (r"$$\sum_{i=0}^{2} C_N^i = 1 + N(N+@)/2$$", "1", "2", "conditional"),
    (r"$$2\cdot exp（-2\epsilon^2 N）\lt 2\cdot exp（@\epsilon^2 N）$$", "-", "-3", "conditional"),
    (
        r"Let $a \le X \le b$. $$\mathbb{V}[X] = E[X^2] - E[X]^2 \le (a+b)E[X] - ab - @$$",
        "E[X]^2",
        "E[X^2]",
        "proved proved",
    ),
]


@pytest.mark.parametrize(("text", "true", "false", "expected"), TWINS)
def test_a_true_step_and_its_false_twin(verdicts, text, true, false, expected):
    assert verdicts(text.replace("@", true)) == expected
    assert verdicts(text.replace("@", false)).endswith("refuted")


@pytest.mark.parametrize(
    "text",
    [
        r"$$\delta' = \delta/2$$",
        r"$$x^2 - 3x + 2 = 0$$",
        r"We solve $$x^2 = 2x + 3$$",
        r"$$x^2 = 2x + 3$$ and so $x = 3$.",
        r"$$h^2/8 = \lambda^2(b-a)^2/8$$",
        r"$$2Me^{-2N\epsilon^2} \le \delta$$",
        r"Here $p$ and $q$ obey $1/p+1/q=1$. $$p + q = pq = qp$$",
        r"Suppose $x \bowtie y$ and $x \in S$. Then $$(x+y)^2 = x^2+y^2$$",
        r"For sufficiently large $n$, $$2^n \ge n^{3}$$",
        r"$$\ln(1+x) \ge x/2$$",
        r"$$f(E[X]) \le E[f(X)]$$",
        r"$$\sum_{i=1}^n (x_i-\bar{x})^2 = \sum_{i=1}^n x_i^2 - n\bar{x}^2$$",
        r"$$E[XY] = E[X]E[Y]$$",
        r"$$\log 8 = 3$$",
        r"$$x + 1 < x \lor x^2 \ge 0$$",
        r"$$y_1 y_2 + y_2 y_1 = 0$$",
        r"For real $r$, $x$ and $y$, $$(x+y)^r = \sum_{k=0}^\infty \binom{r}{k} x^{r-k} y^k$$",
        r"$$B(N,k) = N + k = B(k,N)$$",
        r"$$3 \times 0.333 = 1$$",
        r"$$e^x \approx 1 + x$$",
        r"$$2\begin{pmatrix} 2 \\ 1 \end{pmatrix} = \begin{pmatrix} 4 \\ 2 \end{pmatrix}$$",
        r"A common mistake is $$(a+b)^2 = a^2+b^2$$",
        r"$$\begin{aligned} x^2 &\le x^2 + 2 \\ &\le x^2 + 1 \end{aligned}$$",
    ],
)
def test_what_may_be_meant_otherwise_is_no_alarm(verdicts, text):
    assert (found := verdicts(text)) and "refuted" not in found


@pytest.mark.parametrize(
    "text",
    [
        r"For matrices $A$ and $B$, $$(A+B)^2 = A^2+2AB+B^2$$",
        r"$$\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}$$",
        r"$$A^\top B = B^\top A$$",
        r"$$O(n) - O(n) = 0$$",
        r"If $X$ and $Y$ are independent, $$E[XY] = E[X]E[Y].$$ In general, $$E[2XY] = 2E[X]E[Y]$$",
        "Take $k=2$ first.\n\nThat was easy.\n\nNow for the general case.\n\nWe have $$x^k = x^2 + 0k$$",
        r"$$x + 1 < x \lor x^2 < 0$$",
        r"$$\phi(a+b) = \phi(a) + \phi(b)$$",
        r"$$\|u+v\|_1^2 = \|u\|_1^2 + 2\langle u,v\rangle + \|v\|_1^2$$",
        r"When $k=1$ this is clear. In general $$2^k = 2k$$",
        "# One\nLet $x > 1$.\n# Two\n$$x^2 > x$$",
        r"Let $y = x^2$. Then $$\frac{d}{dx}(2y) = 0$$",
        r"Let $i$ be an index and $c = i$. $$\sum_{i=1}^3 c = 6$$",
        r"If $X > t$ we lose. Its chance is $$P(X > t) = 1$$",
        r"$$\mathbb{E}_{x \sim p}[f(x)] = \mathbb{E}_{x \sim q}[f(x)]$$",
        r"$$\mathbb{E}_{\theta}[\theta^2] = \mathbb{E}_{\theta}[\theta]^2$$",
        r"$$\pi \approx 3.14$$ so $$100\pi = 314 + 0$$",
    ],
)
def test_what_is_false_is_not_proved(verdicts, text):
    assert verdicts(text).split()[-1] in ("unknown", "refuted", "assumed")


@pytest.mark.parametrize(
    ("text", "tied", "free"),
    [
        (r"Let $p = @$ and let $0<p<1$. $$\lim_{n\to\infty} (1-p)^n = 0$$", "1/n", "1/m"),
        (r"Let $0<p<1$ and let $\lambda = @p$. $$\lim_{n\to\infty} (1-p)^n = 0$$", "n", "m"),
        (r"Let $0<p<1$. Suppose $p < 1/@$. $$\lim_{n\to\infty} (1-p)^n = 0$$", "n", "m"),
        (r"Let $c = 2@$. $$\sum_{i=1}^3 c = 3c$$", "i", "j"),
        (r"Let $b = x_@$ and let $c = 2b$. $$\sum_{i=1}^3 c = 3c$$", "i", "1"),
        (r"Let $f(t) = t + @$. $$\sum_{i=1}^3 f(1) = 3f(1)$$", "i", "j"),
        (r"Let $y = @^2$. $$\int_0^1 2y\,dx = 2y$$", "x", "t"),
        (r"Suppose $@^2 + y^2 = 1$. $$\frac{d}{dx}(y + x) = 1$$", "x", "t"),
        (r"Let $@ = 2y$. $$\frac{d}{dx}(3y) = 0$$", "x", "t"),
        (r"Let $y = @^2$. $$\sup_{x \in [0,1]} (y - x) = y$$", "x", "t"),
        (r"Let $c = 2@$. $$\sum_{k=1}^3 E[X|c] = 3E[X|c]$$", "k", "j"),
        (r"Let $y = @^2$. We saw $$y = g(@)$$ so $$\frac{d}{dx}(2y) = 0$$", "x", "t"),
        (r"Let $@ > 1$. $$\inf_x x^2 = 0$$", "x", "t"),
    ],
)
def test_a_name_that_changes_with_a_bound_variable_is_no_constant(verdicts, text, tied, free):
    assert verdicts(text.replace("@", tied)).split()[-1] == "unknown"
    assert verdicts(text.replace("@", free)).split()[-1] in ("proved", "conditional")


@pytest.mark.parametrize(
    ("text", "true", "false", "expected"),
    [
        (r"$$P(A \mid B) P(B) = P(B \mid A) P(@)$$", "A", "B", "conditional"),
        (r"$$P(X>1 | X>0) P(X>0) = P(X>@)$$", "1", "0", "conditional"),
        (r"$$E[X^2] = \sigma_X^2 @ \mu_X^2$$", "+", "-", "conditional"),
        (r"$$\sigma_{@}^2 = \mathrm{Var}(@)$$", "X+Y", "XY", "conditional"),
        (r"$$M_{2X}(t) = M_X(@t)$$", "2", "3", "conditional"),
        (r"Let $s = 1, -1 < u < 1$. $$\frac{s}{1@u} = 1 - u + u^2 - \cdots$$", "+", "-", "conditional"),
        (r"Let $|x| < 1$. $$\ln(1+x) = x - \frac{x^2}{2} + \frac{x^3}{@} - \dots$$", "3", "6", "conditional"),
        (r"Let $|x| < 1$. $$\frac{1}{1-x} = 1 + x + x^2 @ \dots$$", "+", "-", "proved"),
        (r"$$P(X \ge 1) \le \min_{t>0} e^{-@t} E[e^{tX}]$$", "", "2", "conditional"),
        (r"$$E[e^{Y}] = E\left[\sum_{k=@}^\infty \frac{Y^k}{k!}\right]$$", "0", "1", "conditional"),
        (r"$$\sum_{k=0}^\infty (2a_k + 2k) x^k = 2\sum_{k=0}^\infty (a_k + @k) x^k$$", "", "2", "conditional"),
        (r"$$P(\forall h \in H: R(h) \le t) = 1 - P(\exists h \in H: R(h) @ t)$$", ">", "<", "proved"),
        (r"For $a, b \ge 0$ and $p, q > 1$ with $1/p + 1/q = 1$, $$@ab \le a^p/p + b^q/q$$", "", "2", "proved"),
    ],
)
def test_a_further_attempt_proves_only_what_is_true(verdicts, text, true, false, expected):
    assert verdicts(text.replace("@", true)) == expected
    assert verdicts(text.replace("@", false)) in ("unknown", "refuted")


@pytest.mark.parametrize("tie", ["p = 1/@", "@p = 1"])
def test_an_equation_beside_a_limit_may_tie_its_names(verdicts, tie):
    text = rf"$$\lim_{{n\to\infty}} (1-p)^n = 0, \quad {tie}$$"
    assert verdicts(text.replace("@", "n")).startswith("unknown")
    assert verdicts(text.replace("@", "m")).startswith("conditional")


def test_a_series_is_not_compared_at_one_index_only(verdicts):
    assert (
        verdicts(r"Let $k > 5$. $$\sum_{k=0}^\infty k 2^{-k} \ge \sum_{k=0}^\infty 5 \cdot 2^{-k}$$") != "conditional"
    )


def test_a_theorem_lends_its_hypotheses_to_its_proof_alone(verdicts):
    step = r"\[ x^2 > x \]"
    text = rf"\begin{{lemma}} Let $x>1$. \end{{lemma}} \begin{{proof}} {step} \end{{proof}} {step}"
    assert verdicts(text, "a.tex") == "proved assumed"


def test_a_step_that_uses_an_unproved_one_is_assumed(checked):
    first, second = checked("$$R(h) \\le \\epsilon$$\nDoubling,\n$$2R(h) \\le 2\\epsilon$$")
    assert (first.verdict, second.verdict, second.rests_on) == ("unknown", "assumed", ("line 1",))
    assert "symvc: given" in first.reason


def test_a_refuted_step_is_not_built_on(verdicts):
    assert verdicts("$$(x+1)^2 = x^2+1$$ Doubling, $$2(x+1)^2 = 2(x^2+1)$$").split()[1] != "assumed"


def test_a_convention_is_named(checked):
    (step,) = checked(r"$$\ln(2/\delta) > \delta\ln 2$$")
    assert (step.verdict, step.needs) == ("conditional", (r"0 < \delta < 1",))


def test_a_decimal_is_shown_as_its_tolerance(checked):
    (right,), (wrong,) = checked(r"$$\sqrt2 = 1.41$$"), checked(r"$$\sqrt2 = 1.43$$")
    assert right.claim == r"1.405 \le \sqrt{2} < 1.42" and wrong.suggestion == r"\sqrt{2} \approx 1.41"


def test_the_correction_keeps_the_authors_names(checked):
    (step,) = checked(r"Put $h=2t$. Then $$h^2/8 = t^2/4$$")
    assert step.verdict == "refuted" and "h" in step.suggestion and set(step.counterexample) == {"t"}


@pytest.mark.parametrize(
    ("comment", "formula", "expected"),
    [
        ("given 0 < x < 1", r"\ln(1+x) \ge x/2", "proved"),
        ("given x > 0", r"\ln(1+x) \ge x/2", "refuted"),
        ("assume x > 1", "x^2 > x", "proved"),
        ("define f(x) = 2x", "f(a+b) = f(a) + f(b)", "proved"),
        ("function c", "c(a+b) = ca + cb", "unknown"),
        ("matrix A, B", "AB = BA", "unknown"),
        ("cite Hoeffding", r"R(h) \le 2e^{-N}", "assumed"),
        ("cite Hoeffding", "(x+1)^2 = x^2+3x+1", "refuted"),
        ("skip", "1+1 = 3", "context"),
        ("off", "1+1 = 3", ""),
    ],
)
def test_a_comment_steers_the_check(verdicts, comment, formula, expected):
    assert verdicts(f"<!-- symvc: {comment} -->\n\n$${formula}$$") == expected
    assert verdicts(f"% symvc: {comment}\n\\[{formula}\\]", "a.tex") == expected


def test_a_given_serves_one_display(verdicts):
    assert verdicts("<!-- symvc: given x > 1 -->\n$$x^2 > x$$\n$$x^3 > x$$") == "proved unknown"


def test_a_comment_that_is_not_understood_is_noted(write):
    report = symvc.check(write("<!-- symvc: gvien x > 1 -->\n<!-- symvc: given x > -->\n$$1+1=3$$"))
    assert [notice.place.line for notice in report.notices] == [1, 2] and not report.refuted
