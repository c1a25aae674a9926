"""The axioms of counting, and the definitions by shattering, in small finite models."""

from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from symvc.kernel import axioms
from symvc.kernel.axioms import logic, sets
from symvc.terms import growth
from symvc.terms.build import conj, eq, forall, implies
from symvc.terms.term import make, ordered, replace, subterms, var


class Model:
    """A function is the tuple of its values, in the order of its domain."""

    def __init__(self, sizes):
        self.atoms = {"bool": (False, True), **{sort: tuple(range(size)) for sort, size in sizes.items()}}
        self.domain, self.place = cache(self.domain), cache(self.place)

    def domain(self, sort):
        if isinstance(sort, str):
            return self.atoms[sort]
        return tuple(product(self.domain(sort[1]), repeat=len(self.domain(sort[0]))))

    def place(self, sort):
        return {value: i for i, value in enumerate(self.domain(sort))}

    def value(self, term, point, bound=()):
        def inner(part):
            return self.value(part, point, bound)

        op, args = term.op, term.args
        match op:
            case "num" | "var" | "bound":
                return term.data if op == "num" else point[term] if op == "var" else bound[term.data[0]]
            case "lambda":
                return tuple(self.value(args[0], point, (x, *bound)) for x in self.domain(term.data))
            case "app":
                return inner(args[0])[self.place(args[0].sort[0])[inner(args[1])]]
            case "choose":
                members = inner(args[0])
                return self.domain(term.sort)[members.index(True) if any(members) else 0]
            case "and" | "or" | "add":
                return {"and": all, "or": any, "add": sum}[op](map(inner, args))
            case "implies":
                return not inner(args[0]) or inner(args[1])
            case "forall" | "card" | "finite" | "not":
                return {"forall": all, "card": sum, "finite": lambda _: True, "not": lambda p: not p}[op](
                    inner(args[0])
                )
        a, b = map(inner, args)
        return {"eq": a == b, "le": a <= b, "lt": a < b}[op]

    def truths(self, statement):
        names = ordered(statement.free)
        points = product(*[self.domain(x.sort) for x in names])
        return {self.value(statement, dict(zip(names, values, strict=True))) for values in points}


SMALL = Model({"'a": 3, "'b": 2})
AXIOMS = sets.AXIOMS | {name: logic.AXIOMS[name] for name in ("choice", "extensionality")}


@pytest.mark.parametrize("name", AXIOMS)
def test_axiom(name):
    statement = AXIOMS[name].statement
    assert SMALL.truths(statement) == Model({"'a": 2, "'b": 3}).truths(statement) == {True}
    if statement.op == "implies":
        assert False in SMALL.truths(statement.args[1])


@pytest.mark.parametrize("name", sets.AXIOMS)
def test_an_axiom_that_counts_one_more_is_false(name):
    statement = AXIOMS[name].statement
    condition, conclusion = statement.args if statement.op == "implies" else (conj(), statement)
    count = conclusion.args[-1]
    assert False in SMALL.truths(implies(condition, make(count.op, (count.args[0] + 1, count.args[1]))))


@pytest.mark.parametrize("name", ["card-union", "card-injection"])
def test_sets_must_be_disjoint_and_maps_one_to_one(name):
    statement = AXIOMS[name].statement
    body = statement.args[0].args[-1].args[0](sets.x)
    both = body if body.op == "and" else body.args[1]
    weaker = forall(sets.x, replace(body, {both: both.args[0]}))
    assert False in SMALL.truths(implies(weaker, statement.args[1]))


def spelled_out(term):
    """Without defined names."""
    return (
        spelled_out(term.data[1])
        if term.op == "const"
        else make(term.op, tuple(map(spelled_out, term.args)), term.data)
    )


def test_no_axiom_mentions_a_defined_name():
    defined = {value for value in vars(growth).values() if getattr(value, "op", "") == "const"}
    assert growth.BOUNDING in defined
    assert not any(defined & set(subterms(axiom.statement)) for axiom in axioms.AXIOMS.values())


@pytest.mark.parametrize(("n", "k", "most"), [(2, 0, 0), (2, 1, 1), (2, 2, 3), (1, 2, 2), (0, 1, 1), (2, 3, 4)])
def test_the_definition_of_b(n, k, most):
    model = Model({"real": 2, "int": 5})
    assert model.value(spelled_out(growth.BOUNDING(n, k)), {}) == most


def test_the_definition_of_the_growth_function():
    model, random, hypotheses = Model({"real": 3, "int": 9}), Random(0), var("H", growth.FAMILY)
    for _ in range(4):
        members = tuple(random.random() < 0.5 for _ in range(8))
        rows = [row for row, is_member in zip(model.domain(growth.POINTS), members, strict=True) if is_member]
        most = max(len({(row[i], row[j]) for row in rows}) for i, j in combinations(range(3), 2))
        assert model.value(spelled_out(eq(growth.GROWTH(hypotheses, 2), most)), {hypotheses: members})
