"""B(N,k): the named results, an exhaustive search, and what the prover makes of claims about it."""

import subprocess
import sys
from itertools import combinations
from math import comb

import pytest

import symvc
from symvc.derive.claims import decide
from symvc.derive.library import result
from symvc.errors import SymvcError
from symvc.terms.term import INT, var

SIZE, BOTH = [r"N \in \mathbb{Z}", r"N \ge 1"], [r"N, k \in \mathbb{N}"]
COUNTING = {"card-empty", "card-single", "card-union", "card-injection"}
ABOUT_DICHOTOMIES = [
    "splitting",
    "sauer",
    "sauer-tight",
    "sauer-growth",
    "break-points-persist",
    "vc-dimension",
    "bounding-first-column",
    "bounding-above-diagonal",
    "bounding-diagonal",
]


@pytest.mark.parametrize(
    "name", [*ABOUT_DICHOTOMIES, "perceptron-cubic", "vc-epsilon", "vc-samples", "perceptron-break-point"]
)
def test_named_result(name):
    record = result(name)
    assert record.verdict == "proved" and not record.outcome.rests_on and record.proof
    assert name not in ABOUT_DICHOTOMIES or set(record.outcome.axioms) >= COUNTING


def most_dichotomies(n, k):
    """Every family on n points, largest first, until one shatters no k of them."""
    masks = [sum(1 << i for i in chosen) for chosen in combinations(range(n), k)]
    for size in range(2**n, -1, -1):
        for family in combinations(range(2**n), size):
            if all(len({row & mask for row in family}) < 2**k for mask in masks):
                return size
    raise AssertionError("the empty family shatters nothing")


@pytest.mark.parametrize("n", range(5))
def test_exhaustive_search(n):
    for k in range(6):
        most = most_dichotomies(n, k)
        assert decide(f"B({n},{k}) = {most}").verdict == "proved"
        assert decide(f"B({n},{k}) = {most + 1}", suggest=False).verdict == "refuted"


def test_the_slip_on_the_diagonal():
    outcome = decide("B(N,N) = 2^{N-1}", SIZE, suggest=False)
    assert (outcome.verdict, outcome.counterexample, outcome.sides) == ("refuted", {"N": "2"}, ("3", "2"))


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        (r"B(N,3) \le \frac{N^2+N+2}{2}", r"B(N,3) < \frac{N^2+N+2}{2}", SIZE),
        ("B(N,N) = 2^N - 1", "B(N,N) = 2^N", SIZE),
        ("B(N,N-1) = 2^N - N - 1", "B(N,N-1) = 2^N - N", SIZE),
        (r"B(N,k) \le 2^N", "B(N,k) < 2^N", BOTH),
        ("B(N,k) = 2^N", "B(N,k-1) = 2^N", [*BOTH, "N < k"]),
        (r"B(N,k) \le B(2N,k)", "B(N,k) < B(2N,k)", BOTH),
        ("B(N+1,k) = B(N,k) + B(N,k-1)", r"B(N+1,k) \le B(N,k) + B(N,k-2)", [*BOTH, r"k \ge 2"]),
        (r"B(N+2,k) \le 4 B(N,k)", r"B(N+2,k) \le 3 B(N,k)", BOTH),
    ],
)
def test_claims(true, false, given):
    assert decide(true, given).verdict == "proved"
    assert decide(false, given, suggest=False).verdict == "refuted"


@pytest.mark.parametrize("k", [1, 2, 3, 4, 7, 30])
def test_the_polynomial_for_any_break_point(k):
    proved = symvc.sauer_polynomial(k)
    assert proved.verdict == "proved"
    polynomial = symvc.to_sympy(symvc.read(proved.outcome.claim.partition(" = ")[2]))
    for n in (0, 3, 50):
        assert polynomial.subs(dict.fromkeys(polynomial.free_symbols, n)) == sum(comb(n, i) for i in range(k))


@pytest.mark.parametrize("k", [0, -1, 2.5, "4", True, 10**6])
def test_a_bad_break_point_is_refused(k):
    with pytest.raises(SymvcError, match="break point"):
        symvc.sauer_polynomial(k)


def test_only_the_lemmas_that_a_claim_needs_are_loaded():
    program = (
        "from symvc.derive.claims import decide; from symvc.prover.lemmas import NAMES\n"
        r"for claim in (r'e^x \ge 1 + x', 'B(4,3) = 11'): decide(claim); print(*NAMES.values())"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    plain, bounding = (set(line.split()) for line in printed.splitlines())
    assert not plain & {"splitting", "card-subset"}
    assert "sauer-tight" in bounding and not bounding & {"sauer-growth", "growth-largest"}


def test_neighbouring_limits_have_a_fixed_order():
    k = var("k", INT)
    assert len({(k + step).key for step in range(-4, 5)}) == 9
