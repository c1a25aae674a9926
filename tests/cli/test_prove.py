import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sympy
from publish_samples import compiled, needs

import symvc
from symvc.workers import proving


@pytest.mark.parametrize(
    ("words", "status", "verdict"),
    [
        (["x^2 + 1 >= 2x"], 0, "proved"),
        (["x^2 + 1 > 2x"], 1, "refuted"),
        (["-x<=0", "--given", "-x<-1"], 0, "proved"),
        (["x/x = 1"], 3, "conditional"),
        (["x = 1", "-g", "x > 1", "-g", "x < 0"], 3, "unknown"),
        ([r"\frac{x} > "], 2, "unread"),
    ],
)
def test_verdicts_and_exit_statuses(cli, words, status, verdict):
    ran = cli("prove", *words, "--json")
    assert (ran.status, json.loads(ran.out)["verdict"]) == (status, verdict)
    ran = cli("prove", *words)
    assert ran.status == status and (ran.err if verdict == "unread" else ran.out.startswith(verdict))


def test_a_refutation_shows_the_point_and_both_sides(cli):
    assert "x = 1\n  left side: 2\n  right side: 2" in cli("prove", "x^2 + 1 > 2x").out


@needs("pdflatex")
def test_an_explanation_compiles(cli):
    words = ["prove", r"\ln x \le x - 1", "--given", "x > 0", "--explain"]
    assert "proof:\n  1. " in cli(*words).out
    assert compiled({"a.tex": cli(*words, "--latex").out}).warnings == []


LINES = [
    (b'\xef\xbb\xbf{"id": 1, "claim": "x^2 >= 0", "given": []}\r', 1, "proved"),
    (b'{"id": "b", "claim": "x > 0", "given": "x > 1"}', "b", "proved"),
    (b'{"id": "c", "claim": "x > 0"}', "c", "refuted"),
    (b'{"id": "d", "claim": "x > 0", "givens": ["x > 1"]}', "d", "unread"),
    (b'{"id": "e", "claim": "x >"}', "e", "unread"),
    (b'{"id": "f", "claim": 3}', "f", "unread"),
    (b'{"id": "g", "claim": "x > 0", "given": [1]}', "g", "unread"),
    (rb'{"id": "h", "claim": "x \le 1"}', None, "unread"),
    (b"[1]", None, "unread"),
    (b"\xff\xfe", None, "unread"),
    (b"[" * 100_000, None, "unread"),
]


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_a_batch_answers_every_line_in_order(cli, jobs):
    Path("claims.jsonl").write_bytes(b"\n\n".join(line for line, _, _ in LINES))
    ran = cli("prove", "--batch", "claims.jsonl", "--jobs", jobs)
    answers = [json.loads(line) for line in ran.out.splitlines()]
    assert ran.status == 0
    assert [(answer["id"], answer["verdict"]) for answer in answers] == [row[1:] for row in LINES]
    assert all(answer["reason"] for answer in answers if answer["verdict"] == "unread")


def test_a_batch_answers_a_line_before_the_next_arrives():
    command = [sys.executable, "-m", "symvc", "prove", "--batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as batch:
        print('{"claim": "1 < 2"}', file=batch.stdin, flush=True)
        assert json.loads(batch.stdout.readline())["verdict"] == "proved"
    assert batch.returncode == 0


def test_a_certificate_replays_and_a_changed_one_does_not(cli):
    assert cli("prove", "x^2 + 7 > 0", "--certificate", "proof.json").status == 0
    assert cli("replay", "proof.json")[:2] == (0, "proved: x² + 7 > 0\n")
    Path("proof.json").write_text(Path("proof.json").read_text().replace("7", "0"))
    ran = cli("replay", "proof.json")
    assert ran.status == 2 and "rejected" in ran.err and not ran.out
    assert cli("prove", "x > 0", "--certificate", "none.json").status == 1 and not Path("none.json").exists()


def test_show(cli):
    listed = {result["name"]: result for result in json.loads(cli("show", "--json").out)}
    assert json.loads(cli("show", "sauer", "--json").out) == listed["sauer"]
    assert listed["sauer"]["verdict"] == "proved" and listed["sauer"]["axioms"]
    assert r"\begin{proof}" in cli("show", "sauer", "--latex").out
    assert "did you mean 'sauer'" in cli("show", "saur").err


def test_python_takes_sympy_with_its_assumptions_in_any_thread():
    claims = [x + 1 / x - 2 >= 0 for x in (sympy.Symbol("x", positive=True), sympy.Symbol("x", real=True))]
    with ThreadPoolExecutor() as threads:
        assert [outcome.verdict for outcome in threads.map(symvc.prove, claims)] == ["proved", "refuted"]


def test_a_worker_that_fails_is_unknown(monkeypatch):
    monkeypatch.setattr(proving, "ANSWER", "sys:exit")
    outcome = symvc.prove("x = x")
    assert (outcome.verdict, outcome.claim) == ("unknown", "x = x") and "died" in outcome.reason
