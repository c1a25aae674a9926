"""Whole claims: the model-labelled files, and the ways in which libraries are known to go wrong."""

import json
from functools import partial
from pathlib import Path

import pytest
from random_claims import Claim, fault, run

from symvc.derive.claims import decide
from symvc.report.outcome import Outcome, Verdict

INTEGER = r"N, n, k \in \mathbb{Z}"
MODE = [r"K \in \mathbb{N}", r"p_1, \dots, p_K \ge 0", r"p_1, \dots, p_K \le p_m"]


def rows(name):
    lines = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(row, id=row["id"]) for row in map(json.loads, lines)]


@pytest.mark.parametrize("row", rows("traps.jsonl"))
def test_trap(row):
    assert decide(row["claim"], row["given"], timeout=1, suggest=False).verdict != row["never"]


@pytest.mark.parametrize("row", rows("steps.jsonl"))
def test_step(row):
    assert decide(row["claim"], row["given"], suggest=False).verdict == ("proved" if row["truth"] else "refuted")


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        (r"\ln(1+10^{-10}) > 0", r"\ln(1+10^{-10}) \le 0", []),
        (r"\ln(1+10^{-300}) > 0", r"\ln(1+10^{-300}) = 0", []),
        (r"\lfloor \tanh(1000) \rfloor = 0", r"\lfloor \tanh(1000) \rfloor = 1", []),
        (r"\lfloor n/2 \rfloor + \lceil n/2 \rceil = n", r"2\lfloor n/2 \rfloor = n", [INTEGER]),
        (r"\prod_{k=5}^{2} k = 1", r"\prod_{k=5}^{2} k = \frac{1}{12}", []),
        (r"\sum_{k=2}^{N} 1 = \max(N-1, 0)", r"\sum_{k=2}^{N} 1 = N-1", [INTEGER, r"N \ge 0"]),
        (r"\sum_{k=1}^{3} k y = 6k", r"\sum_{k=1}^{3} k y = 14k", ["y = k"]),
        (r"\sin(1)^2 + \cos(1)^2 - 1 = 0", r"\sin(1)^2 + \cos(1)^2 - 1 < 0", []),
        (r"\frac{10^{20}+1}{10^{20}} > 1", r"\frac{10^{20}+1}{10^{20}} = 1", []),
        (r"2^{n+1} = 2 \cdot 2^n", r"2^n \ge 1", [INTEGER]),
        (r"\frac{n}{2} > 0", r"\frac{n}{2} \ge 1", [INTEGER, "n > 0"]),
        (r"x^2 = 2", r"x = 1.4142135623", [r"x = \sqrt{2}"]),
        (r"2000! > 10^{5735}", r"2000! > 10^{5736}", []),
        (r"p_a \le p_m", r"p_a < p_m", [r"a, m \in \{1, \dots, K\}", r"\sum_{i=1}^K p_i = 1", *MODE]),
        (r"0^0 = 1", r"0^n = 0", [INTEGER, r"n \ge 0"]),
        (r"\frac{d}{dx} |x| = 1", r"\frac{d}{dx} |x| = -1", ["x > 0"]),
        (r"h(b-a) = hb - ha", r"h(b-a) = hb - a", ["h > 0"]),
        (r"e^x \le 1 + x + (e-2)x^2", r"e^x \le 1 + x + 0.7x^2", [r"x \le 1"]),
        (r"e^x > x^2 + 0.9", r"e^x > x^2 + 1", [r"0 \le x \le 2"]),
        (r"\sum_{i=1}^{n} x_i \ge 0", r"\sum_{i=1}^{n} x_i > 0", [INTEGER, r"x_i \ge 0"]),
    ],
)
def test_twins(true, false, given):
    assert decide(true, given).verdict == "proved"
    assert decide(false, given).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "given", "needs"),
    [
        (r"\frac{x}{x} = 1", [], r"x \ne 0"),
        (r"0 \cdot \frac{1}{x} = 0", [], r"x \ne 0"),
        (r"\sqrt{x}^2 = x", [], r"x \ge 0"),
        (r"\ln x - \ln x = 0", [], "x > 0"),
        (r"\frac{x^2-1}{x-1} = x+1", [], r"x - 1 \ne 0"),
        (r"\frac{N!}{(N-1)!} = N", [INTEGER, r"N \ge 0"], r"N - 1 \ge 0"),
        (r"\binom{n}{k} = \binom{n}{n-k}", [INTEGER], r"n \ge 0"),
        (r"\frac{d}{dx}|x| \le 1", [], r"x \ne 0"),
        (r"\sum_{i=1}^{m} 1 = m", [r"m \ge 0"], r"m \in \mathbb{Z}"),
    ],
)
def test_what_is_not_always_defined_is_conditional(claim, given, needs):
    outcome = decide(claim, given)
    assert (outcome.verdict, outcome.needs) == ("conditional", (needs,))
    assert decide(claim, [*given, needs]).verdict == "proved"


@pytest.mark.parametrize("claim", [r"\frac{1}{0} = \frac{2}{0}", r"\ln(-1-x^2) = 0", r"\frac{1}{x-x} \ne 0"])
def test_a_side_that_is_defined_nowhere_refutes(claim):
    outcome = decide(claim)
    assert outcome.verdict == "refuted"
    assert "defined nowhere" in outcome.reason


def test_a_product_of_terms_that_cancel_only_where_defined():
    claim = r"\prod_{i=%s}^{n} \frac{i}{i} = 1"
    assert decide(claim % "1", [INTEGER]).verdict == "proved"
    outcome = decide(claim % "0", [INTEGER, r"n \ge 0"])
    assert outcome.verdict != "proved" and "Error" not in outcome.reason


def test_contradictory_givens_prove_nothing():
    assert decide("x = 7", ["x > 1", "x < 0"]).reason == "the givens contradict each other"
    assert decide("x = 7", [r"x \ge 7", r"x \le 7"]).verdict == "proved"


def test_a_given_does_not_exclude_a_negative_base():
    assert decide("x > 0", ["x^y = 1"]).verdict != "proved"
    assert decide("x > 0", [r"\ln x = y"]).verdict == "proved"


def test_the_counterexample_is_plain_and_has_both_sides():
    outcome = decide(r"2^N - 1 \ge N^2", [INTEGER, r"N \ge 1"])
    assert (outcome.counterexample, outcome.sides) == ({"N": "2"}, ("3", "4"))
    assert decide(r"\ln x < \frac{x}{e}", ["x > 0"]).counterexample == {"x": "e"}


@pytest.mark.parametrize(
    ("claim", "given", "suggestion"),
    [
        ("1 + x < e^x", [], r"1 + x \le e^x"),
        (r"(a+b)^2 \le a^2 + b^2", [], r"(a + b)^2 \le 2(a^2 + b^2)"),
        (r"\sum_{i=0}^{n} 2^i = 2^n - 1", [r"n \in \mathbb{N}"], r"\sum_{i=0}^{n} 2^i = 2^{n + 1} - 1"),
        (r"\sqrt{x^2} = x", [], r"x \ge 0 \implies \sqrt{x^2} = x"),
        (r"x^2 \ge x", [], r"x \ge 1 \implies x^2 \ge x"),
        (r"p(1-p) \le \frac{1}{8}", [], r"p(1 - p) \le \frac{1}{4}"),
    ],
)
def test_suggestions(claim, given, suggestion):
    assert decide(claim, given).suggestion == suggestion


def test_an_explanation_ends_with_the_claim():
    outcome = decide(r"e^{-a} \le 1 - a + \frac{a^2}{2}", [r"a \ge 0"], explain=True)
    assert any("derivative" in line.reason for line in outcome.explanation)
    assert outcome.explanation[-1].statement == outcome.claim


def test_unknown_says_where_the_search_stopped():
    outcome = decide(r"\sin(n) \ne 0", [INTEGER, r"n \ge 1"], timeout=0.5)
    assert outcome.verdict == "unknown"
    assert "tried" in outcome.reason


def test_random_claims_agree_with_mpmath():
    results = list(run(0, 400, partial(decide, timeout=0.1, suggest=False)))
    assert [(claim.text, claim.given, found) for claim, _, found in results if found] == []
    verdicts = [outcome.verdict for _, outcome, _ in results]
    assert min(map(verdicts.count, ("proved", "refuted", "conditional"))) > 25


def test_the_oracle_catches_wrong_verdicts():
    from random import Random

    false, true = Claim((("sqrt", ("^", "x", 2)), "=", "x"), ()), Claim((("abs", "x"), r"\ge", "x"), ())
    assert fault(false, Outcome(Verdict.PROVED), Random(0))
    assert fault(true, Outcome(Verdict.REFUTED, counterexample={"x": "1"}), Random(0))
    assert not fault(true, Outcome(Verdict.PROVED), Random(0))
