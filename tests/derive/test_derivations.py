"""Chains, lemmas, cases, induction, assumptions and certificates, as an author uses them."""

import inspect
import json

import pytest
import sympy

from symvc import Derivation, SymvcError, assume, cases, cite, induction, lemma, slip
from symvc.derive import certificates
from symvc.derive.claims import decide, replay

NATURAL = [r"n \in \mathbb{Z}", r"n \ge 0"]


def test_a_wrong_step_has_its_place_and_its_counterexample():
    chain = Derivation("(a+b)^2").eq("a^2 + 2ab + b^2")
    assert chain.verdict == "proved"
    chain.le("a^2 + b^2")
    line = inspect.currentframe().f_lineno - 1
    step = chain.steps[-1]
    assert (chain.verdict, step.file, step.line) == ("refuted", __file__, line)
    assert (step.outcome.counterexample, step.outcome.sides) == ({"a": "1", "b": "1"}, ("4", "2"))


def test_a_chain_prints_its_steps():
    assert "refuted" not in repr(Derivation("1 + 1").eq("2"))
    assert "refuted" in repr(Derivation("1 + 1").eq("3"))


def test_a_chain_goes_one_way():
    assert Derivation("1").le("2").lt("3").eq("3").verdict == "proved"
    with pytest.raises(SymvcError, match=r"test_derivations.py:\d+: .*both up and down"):
        Derivation("1").le("2").ge("0")


def test_sympy_expressions_bring_their_assumptions():
    positive, real = sympy.Symbol("x", positive=True), sympy.Symbol("x", real=True)
    assert Derivation(positive + 1).gt(1).verdict == "proved"
    assert Derivation(real + 1).gt(1).verdict == "refuted"


def squares(closed_form):
    def step(hypothesis):
        return (
            Derivation(r"\sum_{i=1}^{n+1} i^2")
            .eq(r"\sum_{i=1}^{n} i^2 + (n+1)^2")
            .eq(closed_form + " + (n+1)^2", by=hypothesis)
        )

    return lemma("squares", r"\sum_{i=1}^{n} i^2 = " + closed_form, NATURAL, induction("n", step=step))


def test_induction_needs_its_base_case():
    assert squares(r"\frac{n(n+1)(2n+1)}{6}").verdict == "proved"
    shifted = squares(r"\frac{n(n+1)(2n+1)}{6} + 1")
    assert (shifted.verdict, shifted.theorem) == ("refuted", None)


def test_induction_proves_nothing_below_its_start():
    claim = r"2^n \ge n^2"
    assert lemma("late", claim, [*NATURAL, r"n \ge 4"], induction("n", start=4)).verdict == "proved"
    assert lemma("early", claim, NATURAL, induction("n", start=4)).outcome.counterexample == {"n": "3"}


def test_a_hypothesis_stays_in_its_induction():
    kept = []
    lemma("false", "n < 0", NATURAL, induction("n", step=kept.append))
    with pytest.raises(SymvcError, match="own induction"):
        Derivation("n", NATURAL).lt("0", by=kept[0]).verdict  # noqa: B018


def test_cases_must_cover_the_givens():
    branches = {r"x \ge 0": Derivation("|x|").eq("x"), "x < 0": Derivation("|x|").eq("-x").gt("x")}
    assert lemma("abs", r"|x| \ge x", proof=cases(branches)).verdict == "proved"
    partial = lemma("abs", r"|x| \ge x", proof=cases({"x > 0": None, "x < 0": None}))
    assert partial.verdict == "unknown"
    assert "cover" in partial.outcome.reason


def test_a_proof_with_a_wrong_step_proves_nothing():
    assert lemma("square", r"x^2 \ge 0", proof=Derivation("x^2").eq("|x|^2").ge("0")).verdict == "proved"
    assert lemma("square", r"x^2 \ge 0", proof=Derivation("x^2").eq("|x|").ge("0")).verdict == "unknown"


def test_an_assumption_is_passed_on():
    deep = assume("irrational-pi", r"\sin(n) \ne 0", [*NATURAL, r"n \ge 1"], source="Lambert")
    first = lemma("first", r"\sin(2m)^2 > 0", [r"m \in \mathbb{Z}", r"m \ge 1"], deep)
    second = Derivation(r"\sin(2k)^2", [r"k \in \mathbb{Z}", r"k \ge 3"]).gt("-0", by=first)
    assert (first.verdict, second.verdict) == ("assumed", "assumed")
    assert second.steps[0].outcome.rests_on == ("irrational-pi",)
    assert Derivation(r"\sin(2k)^2", [r"k \in \mathbb{N}"]).gt("0", by=first).verdict == "refuted"


def test_a_false_assumption_is_refused():
    wrong = assume("wrong", r"x^2 \ge x")
    assert (wrong.verdict, wrong.citations()) == ("refuted", [])


def test_a_slip_carries_its_counterexample():
    assert slip("dream", "(a+b)^2 = a^2 + b^2").outcome.counterexample == {"a": "1", "b": "1"}
    assert slip("no-slip", "a + b = b + a").verdict == "proved"


def test_an_unknown_name_is_an_error():
    with pytest.raises(SymvcError, match="no result named"):
        cite("../exp-positive")


def resealed(text, **changes):
    body = json.loads(text) | changes
    del body["sha256"]
    return json.dumps({"sha256": certificates._digest(body), **body})


def test_a_certificate_replays_and_a_changed_one_does_not():
    text = decide(r"\ln x \le x - 1", ["x > 0"], certificate=True).certificate
    assert replay(text).verdict == "proved"
    assert replay(resealed(text)).verdict == "proved"
    body = json.loads(text)
    forgeries = [
        text.replace("x - 1", "x - 2"),
        resealed(text, claim=r"\ln x \le x - 2"),
        resealed(text, given=[]),
        resealed(text, steps=body["steps"][:-1]),
        resealed(text, needs=[body["point"][0][0]]),
        resealed(text, format=2),
        text[:100],
        "[]",
    ]
    for forgery in forgeries:
        with pytest.raises(SymvcError, match="rejected"):
            replay(forgery)
