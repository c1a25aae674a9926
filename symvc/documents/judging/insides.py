"""Two means, or two series over one range, compare as their insides do."""

from dataclasses import dataclass

from symvc.documents.formulas import RANDOM, grouped, is_numeral
from symvc.terms.meaning.scope import free_symbols
from symvc.terms.written import INFINITY, Formula, Kind, relation, ungrouped


@dataclass(frozen=True)
class Insides:
    claim: Formula
    index: Formula | None  # of the series
    given: tuple[Formula, ...]
    need: str


def insides(claim: Formula) -> Insides | None:
    """A relation from which the claim follows, if it holds at every outcome or for every term."""
    if claim.kind is not Kind.RELATION or claim.text not in ("=", "<=", ">="):
        return None
    left, right = (_parts(side, Kind.ADD) for side in claim.args)
    for term in list(left):
        if term in right:
            left.remove(term)
            right.remove(term)
    if len(left) != 1 or len(right) != 1 or not (first := _scaled(left[0])) or not (second := _scaled(right[0])):
        return None
    operator = first[0]
    if (operator.kind, operator.args[:-1]) != (second[0].kind, second[0].args[:-1]):
        return None
    inner = relation(first[1], claim.text, second[1])
    if operator.kind is Kind.EXPECTATION:
        return Insides(inner, None, (), r"\text{the means exist}")
    index, lower = operator.args[:2]
    if index.text in free_symbols(claim):
        return None
    whole = Formula(Kind.MEMBER, (index, Formula(Kind.DOMAIN, text="Z")))
    return Insides(inner, index, (whole, relation(index, ">=", lower)), r"\text{the series converge}")


def _parts(formula: Formula, kind: Kind) -> list[Formula]:
    formula = ungrouped(formula)
    return list(map(ungrouped, formula.args)) if formula.kind is kind else [formula]


def _scaled(term: Formula) -> tuple[Formula, Formula] | None:
    """The operator that ends a product, and its inside with the other factors moved in."""
    *factors, operator = _parts(term, Kind.MULTIPLY)
    is_series = operator.kind is Kind.SUM and operator.args[2] == INFINITY
    is_mean = operator.kind is Kind.EXPECTATION and all(is_numeral(f) or f.kind in RANDOM for f in factors)
    if not (is_series or is_mean):
        return None
    inside = operator.args[-1]
    return operator, Formula(Kind.MULTIPLY, tuple(map(grouped, (*factors, inside)))) if factors else inside
