"""Each axiom of means and suprema holds on small finite spaces, by an evaluation that shares no code with symvc's."""

from fractions import Fraction
from itertools import product
from math import prod
from operator import eq, le, lt
from random import Random

import pytest

from symvc.kernel.axioms import probability, suprema
from symvc.terms.build import absolute, conj, implies
from symvc.terms.probability import LAW, OMEGA, alike_family, expect, independent_family, integrable, surely
from symvc.terms.term import INT, OUTCOME, REAL, ordered, resort

AXIOMS = {name: resort(axiom.statement, {"'a": INT}) for name, axiom in (probability.AXIOMS | suprema.AXIOMS).items()}
INDICES = range(-1, 5)
COINS = list(product((0, 1), repeat=3))  # the outcome k + 1 is the k-th toss of three coins
PLAIN = {
    "add": lambda *terms: sum(terms),
    "mul": lambda *factors: prod(factors),
    "abs": abs,
    "le": le,
    "lt": lt,
    "eq": eq,
    "not": lambda truth: not truth,
    "and": lambda *truths: all(truths),
    "ite": lambda test, then, otherwise: then if test else otherwise,
    "app": lambda function, argument: function(argument),
    "sum": lambda f, a, b: sum(map(f, range(a, b + 1))),
    "product": lambda f, a, b: prod(map(f, range(a, b + 1))),
    "has_mean": lambda *_: True,
    "weighted": lambda w, n: [abs(w(k)) for k in range(1, n + 1)],
    "expect": lambda law, f: sum(weight * f(outcome(k)) for k, weight in enumerate(law, 1)),
    "sup": lambda members, f: max((f(k) for k in INDICES if members(k)), default=7),
}
PLAIN["maximum"] = PLAIN["sup"]


def outcome(number):
    return lambda _: number


def everything(sort):
    """Enough values of a sort to decide a universal statement here, where variables take the values 0 and 1."""
    if sort == INT:
        return INDICES
    if sort == OUTCOME:
        return [outcome(k + 1) for k in range(len(COINS))]
    tests = [lambda _: 1, lambda z: int(z == 0), lambda z: int(z == 1)]
    if sort == (REAL, REAL):
        return tests
    return [lambda i, each=each: each[i % 3] for each in product(tests, repeat=3)]


def value(term, point, bound=()):
    if term.op in ("var", "num", "bound", "const"):
        leaves = {"var": point.get, "num": lambda _: term.data, "bound": lambda _: bound[term.data[0]]}
        return value(term.data[1], point) if term.op == "const" else leaves[term.op](term)
    if term.op == "lambda":
        return lambda argument: value(term.args[0], point, (argument, *bound))
    if term.op == "implies":
        return not value(term.args[0], point, bound) or value(term.args[1], point, bound)
    if term.op == "forall":
        return all(map(value(term.args[0], point, bound), everything(term.args[0].data)))
    return PLAIN[term.op](*[value(arg, point, bound) for arg in term.args])


def drawn(statement, seed):
    random = Random(seed)
    bias = Fraction(random.randint(1, 3), 4)
    biases = [bias if seed % 3 else Fraction(random.randint(1, 3), 4) for _ in range(3)]
    law = [prod(p if side else 1 - p for p, side in zip(biases, toss, strict=True)) for toss in COINS]
    coin_of = [0, 1, 2] if seed % 4 else [0, 0, 2]

    def table(low, high):
        entries = [random.randint(low, high) for _ in range(12)]
        return lambda k: entries[k % 12]

    def make(x):
        name, numbers = x.data[0], table(random.randint(-2, 2), 3)
        special = {
            "law": law,
            "Z": lambda i: lambda w: COINS[w(True) - 1][coin_of[(i - 1) % 3]],
            "F": lambda z: numbers(sum(z(k) * 2 ** (k + 1) for k in INDICES)),
            "w": lambda k: [bias, bias - 1, bias][k % 3],
            "D": lambda k: k in INDICES and numbers(k) > 1,
            "a": 1,
            "b": random.choice((2, 3, 3)),
        }
        if name in special:
            return special[name]
        return (lambda w: numbers(w(True))) if name in "XY" else numbers if name == "f" else random.randint(1, 3)

    return {x: make(x) for x in ordered(statement.free)}


def outcomes_of(statement, count=60):
    """For each seed at which the conditions hold, whether the conclusion does."""
    condition, conclusion = statement.args if statement.op == "implies" else (conj(), statement)
    points = (drawn(statement, seed) for seed in range(count))
    return [value(conclusion, point) for point in points if value(condition, point)]


@pytest.mark.parametrize("name", AXIOMS)
def test_the_axiom_holds(name):
    results = outcomes_of(AXIOMS[name], 24 if name == "exchangeable" else 300 if name == "expect-monotone" else 60)
    assert results
    assert all(results)


def weakened(name, dropped):
    condition, conclusion = AXIOMS[name].args
    return implies(conj(*[part for k, part in enumerate(condition.args) if k != dropped]), conclusion)


X, Y, c = probability.X, probability.Y, probability.c
FALSE_TWINS = {
    "a constant has mean 0": conj(integrable(c), expect(c) <= 0),
    "means multiply": expect(X * Y) <= expect(X) * expect(Y),
    "a size comes out of a mean": expect(absolute(X)) <= absolute(expect(X)),
    "a variable that is not negative has a mean above 1": implies(surely(X >= 0), expect(X) > 1),
    "means are ordered anyway": weakened("expect-monotone", 2),
    "alike variables can be swapped": weakened("exchangeable", 0),
    "independent variables can be swapped": weakened("exchangeable", 1),
    "a supremum bounds what is outside its set": weakened("supremum", 0),
    "a supremum is below anything": weakened("supremum", 1),
}


@pytest.mark.parametrize("name", FALSE_TWINS)
def test_the_false_twin_fails(name):
    assert not all(outcomes_of(FALSE_TWINS[name], 40))


def test_the_definitions_tell_coins_apart():
    i, member = probability.i, probability.Z(probability.i, OMEGA)
    independent, alike = independent_family(i, 1, 3, member), alike_family(i, 1, 3, member)
    point = drawn(conj(independent, alike), 1)
    assert value(independent, point) and value(alike, point)
    copies = point | {probability.Z: lambda _: lambda w: COINS[w(True) - 1][0]}
    assert value(alike, copies) and not value(independent, copies)
    uneven = point | {LAW: [Fraction(1 + 2 * toss[0], 16) for toss in COINS]}
    assert value(independent, uneven) and not value(alike, uneven)
