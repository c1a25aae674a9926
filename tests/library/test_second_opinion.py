"""Every question that a stored proof puts to z3 is put to cvc5 too."""

import json

import cvc5
import pytest

from symvc.derive.certificates import judged
from symvc.derive.library import RESULTS
from symvc.kernel import smt
from symvc.prover import lemmas
from symvc.terms.build import negation
from symvc.terms.term import variables

# Each of cvc5's methods for products is slow on some queries, so they take turns with growing allowances of work.
METHODS = [{}, {"nl-cov": "true", "nl-ext": "none"}, {"decision": "justification"}]


def second_opinion(query):
    answers = (answer(query, method | {"rlimit-per": str(10**size)}) for size in (4, 5, 6, 7) for method in METHODS)
    return next((each for each in answers if each in ("sat", "unsat")), "unknown")


def answer(query, options):
    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in options.items():
        solver.setOption(name, value)
    solver.setLogic("QF_UFLIRA" if query.linear else "QF_NRA")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, query.text, "query")
    while not (command := parser.nextCommand()).isNull():
        assert "error" not in command.invoke(solver, parser.getSymbolManager())
    return str(solver.checkSat())


def theorems(name):
    yield lemmas.lemma(name)
    if (path := RESULTS / f"{name}.json").exists() and "proof" in (entry := json.loads(path.read_bytes())):
        reader = judged(entry, lemmas.lemma)[1]
        yield from (*reader.read(entry["proof"]), reader.read(entry["satisfied"]))


@pytest.fixture(scope="module")
def asked():
    return set()


@pytest.mark.parametrize("name", sorted(path.stem for path in lemmas.FOLDER.glob("*.json")))
def test_cvc5_agrees(name, asked):
    for theorem in theorems(name):
        for step in theorem.steps(lambda step: lemmas.NAMES.get(step, name) == name):
            if step.rule == "arithmetic" and lemmas.NAMES.get(step, name) == name:
                goal, facts, linear = step.inputs
                query = smt.Query([*(fact.statement for fact in facts), negation(goal)], linear)
                if query.text not in asked:
                    assert second_opinion(query) == "unsat", query.text
                    asked.add(query.text)


@pytest.mark.parametrize("linear", [True, False])
def test_cvc5_can_disagree(linear):
    x, y = variables("x y")
    assert second_opinion(smt.Query([x < y, negation(x + 1 < y)], linear)) == "sat"
