import random
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from symvc import SymvcError, binomial_tail, decision_threshold, fitting_targets, mini_target, version_space
from symvc.theory.finite.version_space import Wildcard

ANY = Wildcard.ANY
MELONS = [
    ("green", "curled", "muffled", "yes"),
    ("dark", "curled", "muffled", "yes"),
    ("green", "straight", "crisp", "no"),
    ("dark", "slightly curled", "dull", "no"),
]


def test_the_watermelons():
    space = version_space(["colour", "root", "sound"], MELONS)
    assert (space.total, len(space), len(space.table().rows)) == (49, 3, 3)
    assert space.specific == ((ANY, "curled", "muffled"),)
    assert set(space.general) == {(ANY, "curled", ANY), (ANY, ANY, "muffled")}
    tried = [("green", "curled", "muffled"), ("green", "curled", "dull"), ("dark", "straight", "dull")]
    assert list(map(space.predict, tried)) == [True, None, False]


def test_version_spaces_against_the_sets_that_hypotheses_accept():
    rng = random.Random(0)
    for _ in range(200):
        domains = {name: range(rng.randint(2, 3)) for name in "abc"}
        inputs = list(product(*domains.values()))
        examples = [(*rng.choice(inputs), rng.random() < 0.3) for _ in range(rng.randint(0, 7))]
        accepts = {
            h: {x for x in inputs if all(want in (ANY, got) for want, got in zip(h, x, strict=True))}
            for h in [(Wildcard.NOTHING,) * 3, *product(*([*values, ANY] for values in domains.values()))]
        }
        fit = {h: seen for h, seen in accepts.items() if all((row[:3] in seen) == row[3] for row in examples)}
        space = version_space(domains, examples)
        assert space.total == len(accepts) and sorted(space.hypotheses, key=str) == sorted(fit, key=str)
        assert set(space.general) == {h for h in fit if not any(fit[h] < other for other in fit.values())}
        assert set(space.specific) == {h for h in fit if not any(fit[h] > other for other in fit.values())}


@pytest.mark.parametrize(
    ("example", "message"),
    [(("a",), "example 1 has 1 entries"), (("a", "maybe"), "the label 'maybe'"), (("c", 1), "not a value of x")],
)
def test_bad_examples(example, message):
    with pytest.raises(SymvcError, match=message):
        version_space({"x": "ab"}, [example])


def test_eight_of_the_256_targets_fit_and_no_guess_beats_another():
    inputs = [f"{x:03b}" for x in range(8)]
    targets = fitting_targets(inputs, dict(zip(inputs, (0, 1, 1, 0, 1), strict=False)))
    assert (targets.total, targets.fitting, len(list(targets)), len(targets.table().header)) == (256, 8, 8, 10)
    assert sum(targets.errors(lambda x: 0)) == sum(targets.errors(lambda x: x.count("1") % 2)) == 4
    with pytest.raises(SymvcError, match="not among the inputs"):
        fitting_targets(inputs, {"1000": 0})


def test_mini_targets():
    chances = {1: 0.2, 2: 0.7, 3: 0.1}
    assert (mini_target(chances).value, mini_target(chances).risk) == (2, Fraction(3, 10))
    squared = mini_target(chances, "squared")
    assert (squared.value, squared.risk, squared.risks[2]) == (Fraction(19, 10), Fraction(29, 100), Fraction(3, 10))
    assert mini_target({0: "50%", 10: "1/2"}, "absolute").best == (0, 10)
    assert mini_target(chances, lambda y, guess: 10 * (y > guess) + (y < guess)).value == 3
    assert mini_target({"a": 0.5, "b": 0.5}, {"a": {"a": 0, "?": 1}, "b": {"a": 9, "?": 1}}).value == "?"
    with pytest.raises(SymvcError, match="add up to 1"):
        mini_target({1: 0.2, 2: 0.7})
    with pytest.raises(SymvcError, match="2 rows of 2"):
        mini_target({1: 0.5, -1: 0.5}, [[0, 1]])


def test_the_threshold_is_where_the_best_decision_turns():
    threshold = decision_threshold(false_accept=1000, false_reject=1)
    assert threshold == Fraction(1000, 1001)
    for shift, best in ((-1, (-1,)), (0, (1, -1)), (1, (1,))):
        p = threshold + Fraction(shift, 10**9)
        assert mini_target({1: p, -1: 1 - p}, [[0, 1], [1000, 0]]).best == best
    with pytest.raises(SymvcError, match="not both 0"):
        decision_threshold(0, 0)


def test_the_binomial_tail_is_exact_and_strict():
    rng = random.Random(1)
    for _ in range(100):
        n, mu, epsilon = rng.randint(1, 30), Fraction(rng.randint(0, 10), 10), Fraction(rng.randint(0, 10), 10)
        far = [k for k in range(n + 1) if abs(Fraction(k, n) - mu) > epsilon]
        assert binomial_tail(n, mu, epsilon) == sum(comb(n, k) * mu**k * (1 - mu) ** (n - k) for k in far)
