"""The library's results on finite sums in learning say what the notes take them to say."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

import symvc
from symvc.derive.library import result
from symvc.kernel.rules import Rejected
from symvc.library import learning
from symvc.terms.build import floor


@pytest.mark.parametrize("name", ["no-free-lunch", "mini-target-01", "mini-target-squared", "virtual-copying"])
def test_the_stored_proof_replays(name):
    outcome = result(name).outcome
    assert (outcome.verdict, outcome.rests_on) == ("proved", ())


def digit(t, x):
    return t // 2 ** (x - 1) - 2 * (t // 2**x)


@pytest.mark.parametrize("unseen", range(5))
def test_the_digits_of_the_integers_list_each_labelling_once(unseen):
    labellings = [tuple(digit(t, x) for x in range(1, unseen + 1)) for t in range(2**unseen)]
    assert sorted(labellings) == list(product((0, 1), repeat=unseen))


def summed_error(seen, weights, says_one):
    targets = product(range(2**seen), range(2 ** len(weights)))
    return sum(p * abs(digit(t, x) - says_one(s, t, x)) for s, t in targets for x, p in enumerate(weights, 1))


def test_a_random_learner_gets_no_free_lunch_but_one_that_sees_the_target_does():
    random, weights = Random(0), [Fraction(1, 10), Fraction(1, 5), Fraction(1, 4)]
    chances = {key: Fraction(random.randint(0, 9), 9) for key in product(range(4), (1, 2, 3))}
    assert summed_error(2, weights, lambda s, t, x: chances[s, x]) == 2 ** (2 + 3 - 1) * sum(weights)
    assert summed_error(2, weights, lambda s, t, x: digit(t, x)) == 0


def test_the_kernel_rejects_a_digit_that_is_not_binary(monkeypatch):
    two = learning.TWO
    assert not learning.digit_binary().hypotheses
    monkeypatch.setattr(learning, "digit", lambda t: floor(t / two ** (learning.x - 1)) - floor(t / two**learning.x))
    with pytest.raises(Rejected):
        learning.digit_binary()


@pytest.mark.parametrize(
    ("name", "dropped"), [("mini-target-01", r"\le p_m"), ("mini-target-squared", r"\mu ="), ("virtual-copying", "N")]
)
def test_a_result_can_be_cited_but_not_without_its_givens(name, dropped):
    claim, given = result(name).outcome.claim, result(name).outcome.given
    assert symvc.lemma("again", claim, given, symvc.cite(name)).verdict == "proved"
    fewer = [each for each in given if dropped not in each]
    assert symvc.lemma("weaker", claim, fewer, symvc.cite(name), timeout=0.5).verdict != "proved"
