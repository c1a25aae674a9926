"""Ways in which a wrong verdict could be reached, each with the verdict that is right."""

import pytest
import sympy as sp

from symvc.derive import certificates
from symvc.derive.claims import decide, replay
from symvc.errors import SymvcError
from symvc.kernel import rules
from symvc.kernel.certificate import Writer
from symvc.latex.reader import read
from symvc.terms.meaning.problem import interpret
from symvc.terms.term import REAL, make, var

NATURAL = r"n \in \mathbb{N}"
STEPS = r"\begin{cases} 0 & x < 0 \\ 1 & x < 1 \\ 2 & \text{otherwise} \end{cases}"
GUARDED = r"\begin{cases} 0 & x \le 0 \\ 1 & \ln x > 0 \\ 2 & \text{otherwise} \end{cases}"


def outcome(claim, *given):
    return decide(claim, given, timeout=1, suggest=False)


def test_a_point_cannot_capture_a_bound_variable():
    given, x, y, writer = r"\forall y: x > y", var("x"), var("y"), Writer({})
    problem = interpret(read("1 = 2"), [read(given)])
    proof = rules.arithmetic(problem.goal, [rules.specialise(rules.assume(problem.hypotheses[0]), x)], True)
    parts = {
        "proof": [proof],
        "needs": [],
        "point": [(x, make("bound", (), (0, REAL)) + 1)],
        "satisfied": rules.generalise(y, rules.arithmetic(y + 1 > y, [], True)),
    }
    entry = {"claim": "1 = 2", "given": [given], **{key: writer.write(part) for key, part in parts.items()}}
    with pytest.raises(SymvcError, match="not a point"):
        replay(certificates.sealed(entry, writer))


@pytest.mark.parametrize(
    "row",
    [
        (r"\lim_{n \to \infty} (1-p)^n = 0", "p = 1/n", r"n \ge 2"),
        (r"\lim_{n \to \infty} (1-p)^n = 1/e", "p = 1/n", r"n \ge 2"),
        (r"\lim_{n \to \infty} (1-p)^n = 0", r"\lambda = np", "0 < p < 1"),
        (r"\int_0^1 y \, dx = 1/3", "y = x^2"),
        (r"\sum_{i=1}^3 t = 12", "t = 2i"),
        (r"\frac{d}{dx} (y+x) = 1", "y = u^2", "u = 2x"),
        (r"\frac{d}{dx} (y+x) = 1", "y = x^2 = z"),
        (r"y = x^2 \implies \frac{d}{dx} (y+x) = 1",),
    ],
)
def test_what_is_tied_to_a_bound_variable_is_no_constant(row):
    found = outcome(*row)
    assert found.verdict == "unknown" and "ties" in found.reason


@pytest.mark.parametrize(
    "row",
    [
        (r"\min_x x^2 = 0", r"x \ge 1"),
        (r"\min_n (n - 1/2)^2 = 0", NATURAL),
        (r"\exists x: x < 0", "x > 0"),
        (r"\forall \delta \in (0,1): c_\delta > 0",),
        (r"\forall 0 < \delta < 1: c_\delta > 0",),
        (r"\forall t \in [0,1]: t(1-t) + 0 \cdot x_t = 0",),
        (r"\sum_{x \in S} 1 \ge 1",),
        (r"f(-1) + \sup_{x \in [0,1]} f(x) = 0", "f(x) = x", r"x \ge 0"),
        (r"\operatorname{Var}(L(g)) = 0", r"L(g) = \mathbb{E}[\ell(g,Z)]", r"g \text{ random}"),
        (r"y \ge 1", f"y = {STEPS}"),
        ("x > 0", f"y = {GUARDED}"),
        ("c > 0", r"\mathbb{E}[X] < \infty \implies c > 0"),
    ],
)
def test_a_false_claim_is_not_proved(row):
    assert outcome(*row).verdict in ("refuted", "unknown")


@pytest.mark.parametrize(
    "row",
    [
        (r"\sum_{j=1}^n x_j \ge 0", r"x_i \ge 0", NATURAL),
        (r"x_1 + x_2 \ge 0", r"x_i \ge 0"),
        (r"x_n \ge 0", r"\forall i: x_i \ge 0"),
        ("f(x+1) - f(x) = 2x+1", "f(x) = x^2"),
        (r"\sum_{i=1}^n f(i) \ge 0", r"f(i) \ge 0", NATURAL),
        ("a_n = 2^n", "a_{n+1} = 2 a_n", "a_0 = 1", NATURAL),
        ("m_H(2n) = 2n+1", "m_H(n) = n+1", NATURAL),
        (r"\sum_{i=1}^2 \sum_{j=1}^2 a_{ij} = a_{11}+a_{12}+a_{21}+a_{22}",),
        (r"\mathbb{P}(A_1 \cup A_2) \le 2\delta", r"\mathbb{P}(A_i) \le \delta"),
        (r"\mathbb{P}(X > t) \le e^{-t^2/2}", r"\mathbb{E}[e^{\lambda X}] \le e^{\lambda^2/2}", "t > 0"),
        (r"\mathbb{E}[(\sum_{i=1}^2 X_i)^2] = \sum_{i=1}^2 \mathbb{E}[X_i^2]", r"\mathbb{E}[X_i X_j] = 0", r"i \ne j"),
        (r"\mathbb{E}[\sum_{i=1}^n X_i] = n\mathbb{E}[X]", r"X_1, \dots, X_n \text{ i.i.d.}", r"n \ge 1"),
        (r"\lim_{x \to 0} \frac{|x|}{x} = 1", "x > 0"),
        (r"\neg (\sum_{k=1}^\infty \frac1k < \infty)",),
        (r"\exists \delta \in (0,1): c_\delta^2 \ge 0",),
        (r"\mathbf{1}[x > 0 \land \ln x > 1] = 0", "x < 0"),
        (r"\lim_{\delta \to 0} 1/\delta = \infty", r"\delta > 0"),
        (r"p_i \le 1", r"\sum_{i=1}^n p_i = 1", r"p_i \ge 0"),
        (r"x_1 x_2 \ge 0", r"x_1, \dots, x_n \ge 0"),
        (r"\mathbb{E}[X] = 1/2", r"\mathbb{P}(X = k) = 1/2", r"k \in \{0,1\}"),
        (r"\ln |\mathcal{H}| \ge 0",),
        (r"m_{\mathcal{H}}(n) \le |\mathcal{H}|", NATURAL),
        (r"m_H(n) \le n^{d_{vc}} + 1", r"n, d_{vc} \in \mathbb{N}"),
        (f"{STEPS} = 0", "x < 0"),
        (f"{GUARDED} = 0", "x < 0"),
    ],
)
def test_a_claim_that_is_true_as_meant_is_not_refuted(row):
    assert outcome(*row).verdict != "refuted"


@pytest.mark.parametrize(
    "row",
    [
        (r"\sum_{j=1}^n x_j > 0", r"x_i \ge 0", NATURAL),
        (r"x_1 + x_2 \ge 1", r"x_i \ge 0"),
        (r"x_n \ge 1", r"\forall i: x_i \ge 0"),
        ("a_{n+1} = 3a_n", "a_{n+1} = 2a_n", NATURAL),
        (r"m_H(n) \le n", "m_H(k) < 2^k", r"n, k \in \mathbb{N}"),
        (r"\lim_{n \to \infty} (1-p)^n = 1", "p = 1/2"),
        (r"p_i \le 1/2", r"\sum_{i=1}^2 p_i = 1", r"p_i \ge 0"),
        (r"\ln |\mathcal{H}| \le 1",),
        ("f(x) = f(y)", "f(x) = 1", "f(y) = 2"),
        (r"m_H(n) \le n^{d_{vc}}", r"n, d_{vc} \in \mathbb{N}"),
    ],
)
def test_a_claim_that_fails_under_every_reading_is_refuted(row):
    assert outcome(*row).verdict == "refuted"


def test_a_definition_does_not_tie_its_parts_to_each_other():
    assert outcome(r"\frac{d}{dw} (wx - y)^2 = 2x(wx - y)", "L = (wx - y)^2").verdict == "proved"


def test_the_first_case_of_a_piecewise_wins():
    x = sp.Symbol("x", real=True)
    steps = sp.Piecewise((0, x < 0), (1, x < 1), (2, True))
    assert outcome(sp.Le(steps, 2, evaluate=False)).verdict == "proved"
    assert outcome(sp.Ge(steps, 1, evaluate=False)).verdict == "refuted"
