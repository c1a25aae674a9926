"""The axioms of arithmetic and logic hold at sample points; without a condition, or bent, they do not."""

from itertools import product
from random import Random

import pytest
from flint import ctx, fmpq

from symvc.kernel.axioms import arithmetic, logic
from symvc.prover.points.point import Point, Table
from symvc.terms.build import conj, conjuncts, eq, implies
from symvc.terms.term import INT, REAL, make, ordered

REALS = [fmpq(*pair) for pair in ((0, 1), (1, 1), (-1, 1), (1, 2), (-1, 4), (7, 3), (-5, 2), (4, 1))]
INTEGERS = [fmpq(i) for i in range(-2, 6)]


def points(statement):
    names = ordered(statement.free)
    choices = [
        {INT: INTEGERS, REAL: REALS}.get(x.sort) or [Table(x.sort, REALS, seed) for seed in (1, 2)] for x in names
    ]
    return [Point(dict(zip(names, values, strict=True))) for values in product(*choices)]


def truths(statement):
    """The truth of each part of the conclusion, wherever the condition holds."""
    condition, conclusion = statement.args if statement.op == "implies" else (conj(), statement)
    with ctx.workprec(128):
        return {p.holds(part) for p in points(statement) if p.holds(condition) for part in conjuncts(conclusion)}


def bent(statement):
    if statement.op in ("implies", "and"):
        return make(statement.op, (*statement.args[:-1], bent(statement.args[-1])))
    return make(statement.op, (statement.args[0] + 1, statement.args[1]))


@pytest.mark.parametrize("name", arithmetic.AXIOMS)
def test_axiom(name):
    statement = arithmetic.AXIOMS[name].statement
    assert truths(statement) == {True}
    assert False in truths(bent(statement))
    if statement.op == "implies":
        assert truths(implies(conj(), statement.args[1])) != {True}


def test_induction_on_random_properties():
    axiom = logic.AXIOMS["induction"].statement
    no_base = implies(conj(axiom.args[0].args[0], axiom.args[0].args[2]), axiom.args[1])
    random, twin = Random(1), set()
    for _ in range(200):
        members = {i for i in range(8) if random.random() < 0.7}
        point = Point({logic.Q: lambda i, members=members: int(i.p) in members})
        point = point.moved(logic.a, fmpq(random.randrange(8))).moved(logic.n, fmpq(random.randrange(8)))
        assert point.holds(axiom)
        twin.add(point.holds(no_base))
    assert False in twin


def test_equal_sides_are_told_from_close_ones():
    assert truths(eq(arithmetic.x / 3 * 3, arithmetic.x)) == {True}
    assert False in truths(eq(arithmetic.x * 1001 / 1000, arithmetic.x))
