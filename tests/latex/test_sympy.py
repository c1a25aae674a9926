"""The SymPy objects, and the way between SymPy and formulas."""

import pickle
from decimal import Decimal
from fractions import Fraction
from math import comb

import pytest
import sympy as sp

from symvc import B, from_sympy, m_H, sauer_sum, to_sympy
from symvc.errors import LimitError, SymvcError
from symvc.latex.printer import latex
from symvc.latex.reader import as_formula, implied_givens, read
from symvc.terms.counting import binomial_sum

N, k, i, x, y = sp.symbols("N k i x y")


def test_binomial_sum_agrees_with_adding_up():
    for n in range(14):
        assert [binomial_sum(n, k) for k in range(-1, 17)] == [sum(comb(n, i) for i in range(k)) for k in range(-1, 17)]
    assert binomial_sum(10**6, 1000) - binomial_sum(10**6, 999) == comb(10**6, 999)
    assert binomial_sum(10**400, 2) == 10**400 + 1


@pytest.mark.parametrize("k", [10**6, 10**11, 10**13])
def test_a_huge_binomial_sum_is_refused(k):
    with pytest.raises(LimitError):
        binomial_sum(10**12, k)


@pytest.mark.parametrize("counting", [B, sauer_sum])
def test_counting_functions_substitute_evaluate_and_expand(counting):
    assert [counting(N, k).subs({N: 4, k: value}) for value in (0, 1, 3, 4, 9)] == [0, 1, 11, 15, 16]
    cubic = (N**3 + 5 * N + 6) / 6
    assert counting(N, 4).expand() == counting(N, 4).doit() == sp.expand_func(counting(N, 4)) == cubic.expand()
    assert counting(N, k).expand() == counting(N, k).doit() == counting(N, k)
    assert sp.lambdify(N, counting(N, 3))(4) == 11
    assert counting(i, k).rewrite(sp.Sum).subs({i: 4, k: 3}).doit() == 11


@pytest.mark.parametrize("arguments", [(-1, 2), (sp.Rational(1, 2), 2), (3, 1.5), (N, -1), (sp.oo, 2)])
def test_the_bounding_function_refuses_what_it_does_not_count(arguments):
    with pytest.raises(SymvcError):
        B(*arguments)


def test_the_objects_print_as_in_textbooks_and_pickle():
    assert sp.latex(B(N, k) ** 2) == "B(N,k)^{2}"
    assert sp.latex(m_H(2 * N)) == r"m_{\mathcal{H}}(2 N)"
    assert sp.latex(sauer_sum(N, k)) == r"\sum_{i=0}^{k - 1} \binom{N}{i}"
    bound = B(N, k) + m_H(N) * sauer_sum(N, k)
    assert pickle.loads(pickle.dumps(bound)) == bound


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (1 - x, "1 - x"),
        (-3 * x / (2 * y**2), r"-\frac{3x}{2y^2}"),
        (1 / sp.sqrt(x), r"\frac{1}{\sqrt{x}}"),
        (sp.exp(-x) * sp.pi, r"\pi \exp(-x)"),
        ((-2) ** x, "(-2)^x"),
        (m_H(2 * N) <= B(N, k), r"m_{\mathcal{H}}(2N) \le B(N,k)"),
        (sp.Symbol("d_vc") + sp.Symbol("x_1"), r"d_{\mathrm{vc}} + x_1"),
        (sp.Sum(sp.IndexedBase("a")[i], (i, 1, N)), r"\sum_{i=1}^{N} a_i"),
        (sp.Limit(1 / x, x, 0, "-"), r"\lim_{x \to 0^{-}} \frac{1}{x}"),
        (sp.Derivative(sp.Function("f")(x), x, 2), r"\frac{d^2}{dx^2} f(x)"),
        (sp.LambertW(x, -1), "W_{-1}(x)"),
        (
            sp.Piecewise((x, x > 0), (0, True)),
            r"\begin{cases} x & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}",
        ),
    ],
)
def test_to_a_formula_and_back(expression, text):
    assert latex(from_sympy(expression)) == text
    assert to_sympy(read(text)) == expression


def test_sauers_sum_becomes_a_sum_whose_index_is_fresh():
    assert latex(from_sympy(sauer_sum(i, k + 1))) == r"\sum_{j=0}^{k} \binom{i}{j}"


def test_unevaluated_expressions_keep_what_would_cancel():
    assert latex(from_sympy(sp.Mul(x, 1 / x, evaluate=False))) == r"\frac{x}{x}"
    assert latex(from_sympy(sp.Add(x, 1, -x, evaluate=False))) == "x + 1 - x"


@pytest.mark.parametrize(
    "name", ["epsilon", r"\epsilon", "E_in", r"\hat{R}", "x1", "x_i", "h_star", r"d_{\mathrm{vc}}"]
)
def test_a_symbol_reads_back_as_itself(name):
    formula = from_sympy(sp.Symbol(name))
    assert read(latex(formula)) == formula
    assert to_sympy(formula, [sp.Symbol(name)]) == sp.Symbol(name)


@pytest.mark.parametrize(
    "source",
    [
        x + sp.Symbol("x", positive=True),
        sp.Symbol("e"),
        sp.Symbol("a%"),
        sp.I * x,
        sp.zoo,
        sp.S(2) > 1,
        True,
        None,
        float("nan"),
    ],
)
def test_what_would_change_its_meaning_is_refused(source):
    with pytest.raises(SymvcError):
        as_formula(source)


def test_numbers_are_the_decimals_that_they_print_as():
    sources = [0.1, sp.Float(0.1), Decimal("0.10"), 1e-7, -3, Fraction(-1, 3), 10**5000]
    shown = ["0.1", "0.1", "0.10", "0.0000001", "-3", r"-\frac{1}{3}", "1" + "0" * 5000]
    assert [latex(as_formula(source)) for source in sources] == shown


def test_assumptions_become_givens():
    n, p = sp.Symbol("n", integer=True, nonnegative=True), sp.Symbol("p", positive=True)
    assert implied_givens(n * p + x) == [read(text) for text in (r"n \in \mathbb{Z}", r"n \ge 0", "p > 0")]
    assert implied_givens(sp.Sum(n, (n, 0, x))) == implied_givens("n") == []
    assert implied_givens(sp.IndexedBase("a", positive=True)[x]) == [read(r"\forall i, a_i > 0")]
    assert implied_givens(sp.Idx("j", (1, 5))) == [read(r"j \in \mathbb{Z}"), read(r"j \in \{1, \dots, 5\}")]
    for unstated in (sp.Symbol("n", even=True), sp.Symbol("q", rational=True), sp.Function("f", positive=True)(x)):
        with pytest.raises(SymvcError):
            implied_givens(unstated)


def test_to_sympy_keeps_the_meaning_of_the_formula():
    assert to_sympy(read(r"\sum_{k=5}^{1} k + \sqrt[3]{-8} + 0.1")) == sp.Rational(-19, 10)
    assert to_sympy(read("1 < 2")).is_Relational
    for huge in ("9^{9^{9^{9}}}", "(10^{12})!"):
        with pytest.raises(LimitError):
            to_sympy(read(huge))
