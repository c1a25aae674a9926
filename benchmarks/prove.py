"""Labelled claims, decided by symvc and by SymPy in one run: python benchmarks/prove.py [FILE.jsonl...]

SymPy gets the signs that the givens state for single symbols, and is asked for the sign of the difference of the two
sides after each of four rewritings; then `equals` or `reduce_inequalities`, and `ask` with the givens.
Both have 5 seconds a claim, in a worker whose start is not counted.
"""

import contextlib
import json
import statistics
import sys
import time
from pathlib import Path

import sympy

import symvc
from symvc import workers
from symvc.terms.meaning.scope import members, parts
from symvc.terms.written import Kind
from symvc.workers.proving import ANSWER, Question

SECONDS = 5
DATA = Path(__file__).parents[1] / "tests" / "data"
SIGNS = {"=": "is_zero", ">=": "is_nonnegative", ">": "is_positive", "<=": "is_nonpositive", "<": "is_negative"}


def symbols_of(given: list[str]) -> list[sympy.Symbol]:
    assumptions: dict[str, dict[str, bool]] = {}
    for part in (part for text in given for part in parts(symvc.read(text))):
        if part.kind is Kind.MEMBER and part.args[1].text in ("Z", "N"):
            for name in members(part.args[0]):
                assumptions.setdefault(symvc.to_sympy(name).name, {})["integer"] = True
        for link in part.args if part.kind is Kind.CHAIN else [part] * (part.kind is Kind.RELATION):
            bound = symvc.to_sympy(link) if link.text[0] in "<>" and link.args[0].kind is not Kind.LIST else None
            if hasattr(bound, "gts") and bound.gts.is_Symbol and bound.lts.is_nonnegative:
                strict = bound.lts.is_positive or "=" not in bound.rel_op
                assumptions.setdefault(bound.gts.name, {})["positive" if strict else "nonnegative"] = True
    return [sympy.Symbol(name, real=True, **facts) for name, facts in assumptions.items()]


def by_sympy(row: dict) -> tuple[bool | None, float]:
    claim, symbols = symvc.read(row["claim"]), symbols_of(row["given"])
    left, right = (symvc.to_sympy(side, symbols) for side in claim.args)
    stated = [part for text in row["given"] for part in parts(symvc.read(text)) if part.kind is not Kind.MEMBER]
    began = time.perf_counter()
    gap, givens = (left - right).doit(), sympy.And(*[symvc.to_sympy(part, symbols) for part in stated])
    goal = sympy.Rel(gap, 0, claim.text.replace("=", "==") if claim.text == "=" else claim.text)
    rewrites = (sympy.factor, sympy.simplify, sympy.combsimp, lambda e: sympy.simplify(e.rewrite(sympy.exp).expand()))
    methods = [lambda rewrite=rewrite: getattr(rewrite(gap), SIGNS[claim.text]) for rewrite in rewrites]
    if claim.text == "=":
        methods.append(lambda: gap.equals(0) or None)
    elif len(gap.free_symbols) == 1:
        methods.append(lambda: sympy.reduce_inequalities([~goal, givens]).as_set().is_empty or None)
    for method in [*methods, lambda: sympy.ask(goal, givens)]:
        with contextlib.suppress(Exception):  # SymPy gives up by raising
            if (holds := method()) is not None:
                return holds, time.perf_counter() - began
    return None, time.perf_counter() - began


def sympy_answer(row: dict) -> tuple[bool | None, float]:
    try:
        return workers.run("prove:by_sympy", row, timeout=SECONDS)
    except (workers.WorkerError, symvc.SymvcError) as failure:
        return None, getattr(failure, "seconds", 0.0)


def symvc_answer(row: dict) -> tuple[bool | None, float]:
    question = Question(row["claim"], tuple(row["given"]), SECONDS, suggest=False)
    outcome = workers.run(ANSWER, question, timeout=2 * SECONDS)
    return {"proved": True, "refuted": False}.get(outcome.verdict), outcome.seconds


def main() -> None:
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else [DATA / "steps.jsonl"]:
        rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        print(f"{path.name}: {len(rows)} claims")
        times = []
        for name, answer in (("symvc", symvc_answer), ("SymPy", sympy_answer)):
            verdicts, seconds = zip(*map(answer, rows), strict=True)
            pairs = list(zip(verdicts, (row["truth"] for row in rows), strict=True))
            wrong = pairs.count((True, False)) + pairs.count((False, True))
            times.append((statistics.median(seconds), sum(seconds)))
            counts = f"proved {pairs.count((True, True))}, refuted {pairs.count((False, False))}, wrong {wrong}"
            print(f"  {name}: {counts}, median {1000 * times[-1][0]:.0f} ms, total {times[-1][1]:.1f} s")
        print(f"  symvc / SymPy: median {times[0][0] / times[1][0]:.2f}, total {times[0][1] / times[1][1]:.2f}")


if __name__ == "__main__":
    main()
