"""Known answers, the edges of the input, and how an answer is presented."""

import pickle
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
import sympy

import symvc
from symvc import Outcome, SymvcError, Verdict, solve
from symvc.errors import LimitError
from symvc.latex.reader import read
from symvc.report.records import Result

FOUR = ("vc", "rademacher", "parrondo", "devroye")


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ({"growth": "power", "dvc": 3, "epsilon": 0.1, "delta": 0.1}, 29300),
        ({"dvc": 3, "epsilon": 0.1, "delta": 0.1}, 27735),
        ({"growth": "power", "dvc": 10, "epsilon": 0.05, "delta": 0.05}, 452957),
        ({"dvc": 10, "epsilon": 0.05, "delta": 0.05}, 400700),
        ({"growth": "exp", "dvc": 3, "epsilon": 0.1, "delta": 0.1}, 29042),
        ({"dvc": 1, "epsilon": 0.1, "delta": 0.1}, 10947),
        ({"growth": "rays", "epsilon": 0.1, "delta": 0.1}, 10947),
        ({"growth": "power", "n": 10**5, "epsilon": 0.1, "delta": 0.05}, 9),
        ({"growth": "power", "dvc": 10**6, "epsilon": 1e-9, "delta": 1e-30}, 497315882227107693695874553),
        ({"dvc": 1000, "epsilon": 0.001, "delta": 1e-6}, 165003633078),
        ({"bound": "hoeffding", "epsilon": 0.05, "delta": 0.03}, 840),
        ({"bound": "hoeffding", "epsilon": 0.05, "delta": 0.03, "hypotheses": 10}, 1301),
        ({"bound": "hoeffding", "epsilon": 0.05, "delta": 0.03, "hypotheses": 100}, 1761),
        ({"bound": "realizable", "epsilon": 0.1, "delta": 0.05, "hypotheses": 49}, 69),
        ({"bound": "binomial", "epsilon": 0.01, "delta": 0.05, "errors": 0}, 299),
    ],
)
def test_whole_answers(question, value):
    solution = solve(**question)
    assert solution.value == value and type(solution.value) is int
    assert solution.certified_beyond and not solution.vacuous


def test_the_four_bounds_compared():
    epsilons = [solve(bound, "power", dvc=50, delta=0.05, n=10**4, digits=6).value for bound in FOUR]
    assert list(map(str, epsilons)) == ["0.632175", "0.331309", "0.223699", "0.215229"]
    sizes = [solve(bound, "power", dvc=50, delta=0.05, epsilon=0.1).value for bound in FOUR]
    assert sizes == [560710, 138537, 58881, 54799]


def test_delta_is_rounded_up_and_called_vacuous():
    found = [solve("vc", "power", dvc=3, epsilon=0.1, n=10**k, digits=4) for k in (2, 3, 4, 5)]
    assert [each.to_json()["value"] for each in found] == ["2.824e7", "9.169e9", "1.193e8", "1.654e-38"]
    assert [each.vacuous for each in found] == [True, True, True, False]
    assert found[3].root == Decimal("1.653e-38")


def test_the_root_is_on_the_lower_branch_of_lambert_w():
    solution = solve("vc", "power", dvc=3, epsilon=0.1, delta=0.1, digits=31)
    assert str(solution.root) == "29299.43306591096227620817333196"
    written = r"-\frac{8 D}{\epsilon^2} W_{-1}(-\frac{\epsilon^2}{16 D} (\frac{\delta}{4})^{\frac{1}{D}})"
    assert read(solution.closed_form) == read(written.replace("D", r"d_{\mathrm{vc}}"))
    assert solve(dvc=3, epsilon=0.1, delta=0.1).closed_form is None


@pytest.mark.parametrize("growth", ["power", "power-plus-one"])
def test_ten_thousand_digits(growth):
    solution = solve("vc", growth, dvc=3, epsilon=0.1, delta=0.1, digits=10_000)
    _, digits, exponent = solution.root.as_tuple()
    assert len(digits) == 10_000
    with mpmath.workdps(10_030):
        unit = mpmath.mpf(10) ** exponent
        root = int(Decimal((0, digits, 0))) * unit
        below, above = (
            800 * mpmath.log(40 * ((2 * n) ** 3 + (growth != "power"))) - n for n in (root - unit / 2, root + unit / 2)
        )
        assert below > 0 > above
    with pytest.raises(LimitError, match="digits"):
        solve("vc", growth, dvc=3, epsilon=0.1, delta=0.1, digits=10_001)


def test_a_long_value_converts_to_mpmath_and_can_be_given_back():
    solution = solve("hoeffding", n=1000, delta=0.05, digits=5000)
    with mpmath.workdps(5020):
        assert 0 <= solution.mpf() - mpmath.sqrt(mpmath.log(40) / 2000) < mpmath.mpf(10) ** -5001
    assert float(mpmath.mpf(solution)) == float(solution.value)
    assert solve("hoeffding", epsilon=solution.value, delta=0.05).value == 1000


def test_extremes_are_still_certified():
    huge = solve("devroye", dvc=10**9, epsilon=1e-12, delta=0.1, digits=40)
    assert huge.certified_beyond and huge.value - 1 < huge.root <= huge.value
    assert solve("rademacher", dvc=3, epsilon=0.1, delta=1).certified_beyond
    assert solve("vc", r"2^{\sqrt{N}}", epsilon=0.1, delta=0.1).certified_beyond
    nearly_all_wrong = solve("binomial", errors=99_999, n=10**5, delta=0.05)
    assert nearly_all_wrong.value == Decimal("0.9999994871")  # 0.95^(1/N)
    assert solve("binomial", errors=0, n=1, delta="1e-30").value == 1


def test_exact_ties_hold():
    assert solve("binomial", errors=0, n=1, delta=0.05, digits=3).value == Decimal("0.95")
    assert solve("binomial", errors=0, n=10, epsilon=0.1).value == Decimal("0.3486784401")
    assert solve("binomial", errors=0, epsilon=0.1, delta="0.3486784401").value == 10
    assert solve("binomial", errors=0, epsilon=0.1, delta="0.34867844009999999999999999999999999999999").value == 11


@pytest.mark.parametrize(
    "spelling",
    [
        *("5%", "5 %", r"5\%", "1/20", "5e-2", "5E-2", ".05", " 0.050 ", r"\frac{1}{20}", r"5 \times 10^{-2}"),
        *("5*10^-2", "5*10**-2", "5×10⁻²", "1/2e1", "$0.05$"),
        *(0.05, Decimal("0.05"), Fraction(1, 20), sympy.Rational(1, 20), mpmath.mpf("0.05")),
    ],
)
def test_spellings_of_a_number(spelling):
    assert solve("hoeffding", epsilon=spelling, delta=0.03).value == 840


@pytest.mark.parametrize(
    "spelling", ["10^10", "10^{10}", "1e10", 1e10, "10_000_000_000", "10¹⁰", sympy.Integer(10**10)]
)
def test_spellings_of_a_size(spelling):
    assert solve("realizable", n=spelling, delta=0.5, digits=3).value == Decimal("6.94e-11")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"epsilon": 0}, "epsilon must be above 0, not 0"),
        ({"epsilon": "-1e-3"}, "epsilon must be above 0, not -0.001"),
        ({"delta": 5}, r"delta is a probability.*write 5%"),
        ({"delta": 0}, "delta is a probability"),
        ({"dvc": 2.5}, "dvc must be a whole number, at least 0, not 2.5"),
        ({"dvc": True}, "dvc must be a number"),
        ({"epsilon": None, "n": 0}, "N must be a whole number, at least 1"),
        ({"epsilon": None, "n": "10,000"}, "N must be a number.*no commas"),
        ({"epsilon": "1 1/2"}, "epsilon must be a number"),
        ({"epsilon": "1/0"}, "epsilon must be a number"),
        ({"epsilon": float("nan")}, "epsilon must be a number"),
        ({"epsilon": "small"}, "epsilon must be a number"),
        ({"epsilon": "1e-999999999"}, "epsilon has more than"),
        ({"dvc": "9^{9^{9}}"}, "dvc"),
        ({"n": 100}, "all were given"),
        ({"delta": None}, "N and delta are missing"),
        ({"digits": 0}, "digits must be a whole number"),
        ({"bound": "hoefding"}, "did you mean hoeffding"),
        ({"bound": "hoeffding"}, "has no dvc"),
        ({"hypotheses": 3}, "has no hypotheses"),
        ({"bound": "binomial", "dvc": None}, "needs a value for errors"),
        ({"bound": "binomial", "dvc": None, "epsilon": None, "n": 3, "errors": 4}, "more errors than examples"),
        ({"growth": "power", "dvc": 1}, r"N \+ 1 > N"),
        ({"growth": "N^d", "dvc": 1}, r"all 2\^dvc dichotomies"),
        ({"growth": "N", "dvc": 1}, r"all 2\^dvc dichotomies"),
        ({"growth": "exp", "dvc": 30, "epsilon": None, "n": 10}, "fewer than dvc points"),
        ({"bound": "rademacher", "growth": "power", "epsilon": None, "n": 1}, "one point has 2"),
        ({"growth": "rays"}, "VC dimension of rays is 1, not 3"),
        ({"growth": "convex", "dvc": None}, "vacuous"),
        ({"bound": "devroye", "epsilon": None, "n": 2}, "vacuous"),
        ({"bound": "rademacher", "delta": None, "n": 100}, "vacuous"),
        ({"growth": "power", "dvc": None, "n": 12_000}, "vacuous.*even for dvc = 2.*use sauer"),
        ({"dvc": None, "n": 10, "epsilon": 10}, "no limit on dvc"),
        ({"delta": None, "n": 10**30}, "too extreme"),
        ({"dvc": "d"}, "no closed form"),
    ],
)
def test_refusals_name_their_cause(change, message):
    with pytest.raises(SymvcError, match=message):
        solve(**{"dvc": 3, "epsilon": 0.1, "delta": 0.1} | change)


@pytest.mark.parametrize("bound", FOUR)
@pytest.mark.parametrize("growth", ["power", "exp"])
@pytest.mark.parametrize("unknown", ["n", "epsilon", "delta", "dvc"])
def test_symbols_give_a_closed_form_with_the_same_root(bound, growth, unknown):
    if (bound, unknown) == ("rademacher", "n"):
        return
    numbers = {"n": 20_000, "epsilon": sympy.Rational(1, 5), "delta": sympy.Rational(1, 20), "dvc": 5}
    del numbers[unknown]
    symbols = dict(zip(numbers, sympy.symbols("a b c", positive=True), strict=True))
    root = solve(bound, growth, **symbols).root
    value = root.subs({symbols[name]: number for name, number in numbers.items()}).evalf(30)
    numeric = solve(bound, growth, **numbers, digits=25)
    assert abs(value / sympy.Float(str(numeric.root), 30) - 1) < 1e-23 and numeric.closed_form


def test_bounds_are_sympy_expressions():
    n, size, epsilon = sympy.symbols("N M epsilon")
    assert symvc.BOUNDS["hoeffding"].expression.rhs == 2 * size * sympy.exp(-2 * epsilon**2 * n)
    assert symvc.GROWTHS["sauer"].expression.subs({n: 4, sympy.Symbol("d_vc"): 2}).doit() == 11


def test_the_worked_solution_has_formula_substitution_and_result():
    solution = solve("hoeffding", epsilon=0.05, delta="1e-6", hypotheses=10)
    formulas = [formula for _, formula in solution.steps()]
    assert formulas[0] == symvc.BOUNDS["hoeffding"].latex and formulas[-1] == "N = 3363"
    assert "0.05^2" in formulas[-2] and "10^{-6}" in formulas[-2]
    assert all(formula in solution.latex() and formula in solution._repr_markdown_() for formula in formulas)


def test_a_solution_can_be_sent_to_another_process():
    solution = solve("vc", "power", dvc=3, epsilon=0.1, delta=0.1)
    assert pickle.loads(pickle.dumps(solution)).to_json() == solution.to_json()


def test_a_bound_without_a_proof_is_cited():
    standing = solve("devroye", "power-plus-one", dvc=3, epsilon=0.1, delta=0.1).standing
    assert standing == {"bound": "cited (Devroye, 1982)", "growth": "proved here (growth-power-plus-one)"}


@pytest.mark.parametrize(
    ("verdict", "wording"),
    [
        (Verdict.PROVED, "proved here (vc-inequality)"),
        (Verdict.ASSUMED, "rests on assumed lemmas (vc-inequality, assuming symmetrisation)"),
        (Verdict.UNKNOWN, "cited (Vapnik and Chervonenkis, 1971)"),
    ],
)
def test_the_standing_follows_the_librarys_verdict(monkeypatch, verdict, wording):
    outcome = Outcome(verdict, rests_on=("symmetrisation",))
    monkeypatch.setattr("symvc.derive.library.recorded", lambda name: Result(name, "", outcome))
    standing = solve("vc", "power", dvc=3, epsilon=0.1, delta=0.1).standing
    assert standing["bound"] == wording and ("closed_form" in standing) == (verdict is not Verdict.UNKNOWN)
    assert ("perceptron-break-point" in symvc.hypothesis_class("perceptron").standing["break_point"]) == (
        verdict is not Verdict.UNKNOWN
    )
