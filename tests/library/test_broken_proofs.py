"""Each proof script, with one slip put into its source, must fail."""

from importlib import import_module
from pathlib import Path

import pytest

from symvc.kernel import rules
from symvc.kernel.rules import Rejected, Theorem
from symvc.library.quantifiers import reason
from symvc.library.registry import scripts
from symvc.prover import search
from symvc.prover.lemmas import instance, without
from symvc.terms.build import eq, exists, forall, implies
from symvc.terms.growth import POINTS, SUBSET
from symvc.terms.term import INT, lam, variables


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    """The scripts leave little to search for, and a gap should not be searched for long."""
    monkeypatch.setattr(search, "WORK_PER_SECOND", search.WORK_PER_SECOND // 12)


def is_accepted(name, old="", new=""):
    """Whether the script of a lemma, after one replacement, proves it from the lemmas before it."""
    entries = scripts()
    position = [entry[1] for entry in entries].index(name)
    script = entries[position][2]
    source = Path(import_module(script.__module__).__file__).read_text(encoding="utf-8")
    assert not old or source.count(old) == 1
    namespace = {"__name__": "broken"}
    exec(source.replace(old, new), namespace)
    with without({entry[1] for entry in entries[position:]}):
        try:
            proved = namespace[script.__name__]()
        except Rejected:
            return False
    return isinstance(proved, Theorem) or proved.verdict == "proved"


SLIPS = {
    "union for intersection": ("twins-admissible", "_inherited(intersection(", "_inherited(union("),
    "k-2 for k-1 among the twins": ("twins-admissible", "k - 1, insert(S, x)", "k - 2, insert(S, x)"),
    "k-1 for k among the patterns": ("patterns-admissible", "x)), k, S)", "x)), k - 1, S)"),
    "the point is counted twice": ("family-split", "card(without) + card(with_)", "card(with_) + card(with_)"),
    "k-2 for k-1 in the statement": ("splitting", r"\le B(N,k) + B(N,k-1)", r"\le B(N,k) + B(N,k-2)"),
    "a shifted limit": ("sauer", r"\sum_{i=1}^{k-1} \binom{N}{i-1}", r"\sum_{i=1}^{k-2} \binom{N}{i-1}"),
    "a missing base case": ("sauer", "start=0", "start=1"),
    "a missing case": ("sauer", '"k = 0": empty, ', ""),
    "k positive points allowed": ("small-admissible", "card(h) < size", "card(h) <= size"),
    "a shifted limit in the count": ("small-count", "small(X, k), row(m, k - 1)", "small(X, k), row(m, k)"),
    "no break point": ("trace-admissible", "finite(X), GROWTH(H, k) < TWO**k", "finite(X), GROWTH(H, k) <= TWO**k"),
    "the main branch of W": ("lambert-threshold", 'call("lambertw_lower", -c)', 'call("lambertw", -c)'),
    "coinciding points forgotten": ("perceptron-break-point", "together: [ONE, -ONE, ZERO, ZERO],", ""),
}


@pytest.mark.parametrize("name", dict.fromkeys(slip[0] for slip in SLIPS.values()))
def test_the_script_as_it_is(name):
    assert is_accepted(name)


@pytest.mark.parametrize("slip", SLIPS)
def test_the_script_with_a_slip(slip):
    assert not is_accepted(*SLIPS[slip])


def test_the_kernel_wants_a_base_case():
    m, n = variables("m n", INT)
    rule = instance("induction", Q=lam(m, eq(m, m + 1)), a=0, n=n)
    step = reason(rule.statement.args[0].args[2])
    with pytest.raises(Rejected):
        rules.apply(rule, [rules.assume(n >= 0), step])


def test_reasoning_with_quantifiers():
    a, b, c = variables("A B C", POINTS)
    assert reason(implies(SUBSET(a, b), implies(SUBSET(b, c), SUBSET(a, c)))).hypotheses == frozenset()
    with pytest.raises(Rejected):
        reason(implies(SUBSET(a, b), SUBSET(b, a)))
    x, y = variables("x y")
    with pytest.raises(Rejected):  # and the instances that breed one another come to an end
        reason(implies(forall(x, exists(y, x < y)), exists(y, forall(x, x < y))), at=[x])
