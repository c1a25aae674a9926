"""Bounds and growth functions that users bring, and how much is claimed of them."""

import math
import random
import sys
from decimal import Decimal
from math import log, sqrt

import pytest
import sympy
from flint import arb, ctx

from symvc import SymvcError, hypothesis_class, solve
from symvc.latex.reader import read
from symvc.theory.algebra.tidy import plain
from symvc.theory.numeric.balls import Compiler
from symvc.theory.numeric.slopes import staying_below

needs_latexify = pytest.mark.skipif(sys.version_info >= (3, 14), reason="latexify-py needs Python 3.13 or older")
TEXTBOOK = {"dvc": 3, "epsilon": 0.1, "delta": 0.1}


@pytest.mark.parametrize(
    "bound",
    [
        r"\delta = 4 (2N)^d e^{-\epsilon^2 N/8}",
        r"4 (2n)^{d_{VC}} \exp(-\varepsilon^2 n / 8) \le \delta",
        r"\epsilon \le \sqrt{\frac{8}{m} \ln\frac{4 (2m)^d}{\delta}}",
        r"N \ge \frac{8}{\epsilon^2} \log\frac{4 m_{\mathcal{H}}(2N)}{\delta}",
        r"\sqrt{\frac{8}{N} \left(d \ln(2N) + \ln\frac{4}{\delta}\right)}",
    ],
)
def test_the_vc_bound_in_other_words(bound):
    solution = solve(bound, "power", **TEXTBOOK, digits=20)
    assert (solution.value, str(solution.root), solution.certified_beyond) == (29300, "29299.433065910962276", True)
    assert solution.standing["bound"].startswith("supplied by you")
    assert solve(bound, "power", n=10**5, epsilon=0.1, delta=0.05).value == 9


def test_sympy():
    n, d, epsilon, delta = sympy.symbols("n d epsilon delta", positive=True)
    assert solve(sympy.Eq(delta, 4 * (2 * n) ** d * sympy.exp(-(epsilon**2) * n / 8)), **TEXTBOOK).value == 29300
    assert solve("vc", (sympy.E * n / d) ** d, **TEXTBOOK).value == 29042


@pytest.mark.parametrize("growth", ["B(N, d+1)", r"m_{\mathcal{H}}(N) \le \frac{N^3 + 5N + 6}{6}"])
def test_growth_as_a_formula(growth):
    assert solve("vc", growth, **TEXTBOOK).value == 27735


def test_growth_of_a_class():
    plane = solve("vc", hypothesis_class("perceptron", dimension=2), epsilon=0.1, delta=0.1)
    assert plane.value == solve("vc", "N^2 - N + 2", epsilon=0.1, delta=0.1).value == 19898


def test_the_index_of_a_sum_captures_nothing():
    total = solve(r"\epsilon = m_{\mathcal{H}}(N)", n="i", dvc=1).value
    assert total.doit() == sympy.Symbol("i") + 1
    with pytest.raises(SymvcError, match="index of a sum"):
        solve(r"\epsilon = \sum_{i=1}^{N} m_{\mathcal{H}}(i)", n=3, dvc=1)


@needs_latexify
def test_python_functions():
    def omega(n, dvc, delta):
        growth = (2 * n) ** dvc
        return sqrt(8 / n * log(4 * growth / delta))

    def chance(N, d, eps):
        return 4 * (2 * N) ** d * math.exp(-0.125 * eps**2 * N)

    def occam(n, delta, bits):
        return (bits * math.log(2) + math.log(1 / delta)) / n

    def cubic(n):
        return n**3

    assert solve(omega, **TEXTBOOK).value == solve(chance, **TEXTBOOK).value == 29300
    assert solve("vc", cubic, epsilon=0.1, delta=0.1).value == 29300
    assert solve(occam, epsilon=0.1, delta=0.05, parameters={"bits": 10}).value == 100


@needs_latexify
def test_a_function_that_its_typeset_form_misstates_is_refused():
    def shadowed(n, delta):
        return exp(1 / delta) / n

    def exp(x):
        return 2 * x

    def looping(n, delta):
        while n > 1:
            n /= 2
        return n / delta

    with pytest.raises(SymvcError, match="where its typeset form"):
        solve(shadowed, epsilon=0.1, delta=0.5)
    with pytest.raises(SymvcError, match="cannot turn the function looping"):
        solve(looping, epsilon=0.1, delta=0.5)


def test_further_symbols_take_any_value():
    bound = r"\epsilon = M \sqrt{\frac{k + \gamma}{N}}"
    assert solve(bound, epsilon=0.1, parameters={"M": 0.5, "k": 1.5, "gamma": "1/2"}).value == 50
    with pytest.raises(SymvcError, match="needs a value for gamma"):
        solve(bound, epsilon=0.1, parameters={"M": 0.5, "k": 1.5})


def test_an_exact_boundary_holds():
    chebyshev = r"\delta = \frac{1}{4 N \epsilon^2}"
    assert solve(chebyshev, epsilon=0.1, delta=0.05).value == 500
    assert solve(chebyshev, epsilon=0.1, delta="0.04" + "9" * 100).value == 501
    assert solve(r"\delta = \frac{1}{N!}", delta="1/120").value == 5
    assert solve(chebyshev, n=500, delta=0.05).value == Decimal("0.1")
    assert solve(r"N = \frac{1}{\epsilon} \log_2 \frac{1}{\delta}", epsilon=0.1, delta="1/8").value == 30


def test_a_tie_that_cannot_be_settled_is_owned_up_to():
    solution = solve(r"\delta = \exp(-N \ln 2)", delta="1/8")
    assert solution.value == 4 and "too close to call" in solution.certificate


def test_a_later_failure_moves_the_answer():
    assert solve(r"\delta = 10^{-9} N^3 e^{-N/1000}", delta=0.5).value == 6136
    bump = solve(r"\delta = \frac{1}{N} + e^{-(N - 40)^2}", delta=0.1)
    assert bump.value == 42


def test_without_a_certificate_only_the_boundary_is_claimed():
    solution = solve(r"\delta = e^{-N \epsilon} (2 + \sin N)", epsilon=0.1, delta=0.05)
    assert solution.value == 41 and not solution.certified_beyond
    assert "nothing is claimed of larger N" in solution.certificate and "least" not in solution.latex()


def test_a_rounded_value_at_which_the_bound_fails_again_is_not_given():
    window = r"\epsilon = 0.131 + 20 (\epsilon - 0.131)^2 - \frac{1}{N}"
    assert solve(window, n=10**4, digits=5).value == Decimal("0.13091")
    with pytest.raises(SymvcError, match="no least epsilon"):
        solve(window, n=10**4, digits=1)


def test_a_bound_that_rises_again_has_no_least_n():
    with pytest.raises(SymvcError, match="vacuous"):
        solve(r"\delta = \frac{1}{N} + \frac{N}{10^9}", delta=0.1)


@pytest.mark.parametrize(
    ("bound", "message"),
    [
        (r"2 \delta = N \epsilon + 1", "alone on one side"),
        (r"\frac{1}{N}", "say what"),
        (r"\delta = f(N) \epsilon", "cannot calculate with f"),
    ],
)
def test_unusable_formulas(bound, message):
    with pytest.raises(SymvcError, match=message):
        solve(bound, epsilon=0.1, delta=0.1)


def random_formula(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(["x", "x", "x", "2", "0.3", "7"])
    shapes = r"(A)+(B) (A)-(B) (A)\cdot(B) \frac{A}{B} \sqrt{A} \ln(A) \exp(-(A)) \exp(A) (A)^{2} (A)^{-1.5} \max(A,B)"
    shape = rng.choice([*shapes.split(), r"\binom{A}{2}", "(A)^{B}", r"\sum_{i=0}^{3}\binom{A}{i}"])
    return (
        shape.replace("B", "#")
        .replace("A", random_formula(rng, depth - 1))
        .replace("#", random_formula(rng, depth - 1))
    )


def test_no_certificate_is_given_for_an_inequality_that_later_fails():
    rng, certified = random.Random(4), 0
    with ctx.workprec(200):
        for _ in range(1200):
            small, large = (plain(read(random_formula(rng, 3))) for _ in range(2))
            compiler = Compiler(read("x"), [])
            stays, low, high = staying_below(small, large, compiler), compiler.inline(small), compiler.inline(large)
            start = arb(rng.choice([0.2, 1.5, 4, 30]))
            if low([start]) < high([start]) and stays([start]):
                certified += 1
                ratio = low([start]) / high([start])
                for later in (start * factor for factor in (1.01, 1.3, 2, 5, 40, 1000)):
                    assert not low([later]) / high([later]) > ratio.max(0)
    assert certified > 100
