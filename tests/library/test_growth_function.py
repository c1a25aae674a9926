"""Claims about m_H: proved for every class, or refuted by an explicit one."""

from itertools import combinations

import pytest

from symvc.derive.claims import decide
from symvc.prover.points.classes import Capped, Fewer

SIZE, BREAK = [r"N \in \mathbb{Z}", r"N \ge 1"], [r"N, k \in \mathbb{N}", "m(k) < 2^k"]
DIMENSION = [*SIZE, r"d \in \mathbb{Z}", r"d \ge 1", "m(d+1) < 2^{d+1}"]
TOLERANCE = [*SIZE, r"\epsilon > 0", r"0 < \delta \le 1"]
BOUND = r"4 m(2N) e^{-\epsilon^2 N/8} \le \delta \iff \epsilon \ge "


def outcome(claim, given):
    claim, *given = (text.replace("m(", r"m_{\mathcal{H}}(") for text in (claim, *given))
    return decide(claim, given, suggest=False)


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        (r"m(N) \le N + 1", r"m(N) \le N", [*SIZE, "m(2) < 4"]),
        (r"m(N) \le N + 1", "m(N) = N + 1", [*SIZE, "m(1) = 2", "m(2) < 4"]),
        (r"m(N) \le 2^N", "m(N) < 2^N", SIZE),
        (r"m(N) \ge 1", r"m(N) \ge 2", SIZE),
        (r"m(N) \le m(2N)", "m(N) < m(2N)", SIZE),
        (r"m(N+2) \le 4 m(N)", r"m(N+2) \le 3 m(N)", SIZE),
        (r"m(2N) \le m(N)^2", r"m(2N) \le 2 m(N)", SIZE),
        (r"\log_2 m(N) \le N", r"\log_2 m(N) \le N - 1", SIZE),
        (r"m(N) \le B(N,k)", "m(N) = B(N,k)", BREAK),
        ("m(k+1) < 2^{k+1}", "m(N) < 2^N", BREAK),
        (r"m(2N) \le (2N)^d + 1", r"m(N) \le N^d", DIMENSION),
        (r"m(N) \le (N+1)^d", r"m(N) < (N+1)^d", DIMENSION),
        (r"\ln m(N) \le d \ln(eN/d)", r"\ln m(N) \le d \ln(N/d)", [*DIMENSION, r"N \ge d"]),
        (r"m(3N) \le m(N)^3", r"m(3N) \le m(N)^2", SIZE),
        ("k > N", "k > N + 1", [*BREAK, "m(N) = 2^N"]),
        (r"m(5) \le 16", r"m(5) \le 15", [r"m(3) \le 7"]),
        ("m(2) = 4", "m(4) = 16", ["m(3) = 8"]),
        (r"m(N) \le \frac{N^3+5N+6}{6}", r"m(N) \le \frac{N^2+N+2}{2}", [*SIZE, "m(4) = 14"]),
        (
            BOUND + r"\sqrt{\frac{8}{N} \ln\frac{4 m(2N)}{\delta}}",
            BOUND + r"\sqrt{\frac{8}{N} \ln\frac{4}{\delta}}",
            TOLERANCE,
        ),
    ],
)
def test_claims(true, false, given):
    assert outcome(true, given).verdict == "proved"
    assert outcome(false, given).verdict == "refuted"


def test_a_counterexample_names_its_class():
    assert "fewer than 3 points" in str(outcome(r"m(5) \le 15", [r"m(3) \le 7"]).counterexample)


@pytest.mark.parametrize("given", [["m(3) = 9"], ["m(2) < 4", "m(3) = 7"], ["m(3) = 0"]])
def test_givens_that_no_class_meets_prove_nothing(given):
    assert outcome(r"m(4) \le 16", given).verdict == "unknown"


def counted(hypotheses, n):
    masks = [sum(1 << i for i in chosen) for chosen in combinations(range(6), n)]
    return max(len({hypothesis & mask for hypothesis in hypotheses}) for mask in masks)


@pytest.mark.parametrize("n", range(6))
def test_the_explicit_classes_are_as_described(n):
    for size in range(1, 6):
        assert Fewer(size).growth(n) == counted([h for h in range(64) if h.bit_count() < size], n)
    for size in range(2, 34):
        assert Capped(size).growth(n) == counted(range(size), n)
