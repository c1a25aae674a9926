"""A claim with its givens, as a question for the logic."""

from collections.abc import Sequence
from dataclasses import dataclass

from symvc.terms.build import TRUE, conj
from symvc.terms.defined import necessary, sufficient
from symvc.terms.growth import FAMILY, NONEMPTY
from symvc.terms.meaning import calculus, expressions, statements
from symvc.terms.meaning.bound import check_bound_variables, for_all
from symvc.terms.meaning.probability import scope_for
from symvc.terms.meaning.scope import BINDERS, Meanings, free_symbols, occurrences, parts
from symvc.terms.term import Term, ordered
from symvc.terms.written import Formula, Kind

# A later table may extend a kind of an earlier one.
MEANINGS: Meanings = {
    **expressions.MEANINGS,
    **statements.MEANINGS,
}
MEANINGS = {**MEANINGS, **calculus.extending(MEANINGS)}


@dataclass(frozen=True)
class Problem:
    """The claim is true when `hypotheses` imply `conditions` and `goal`."""

    claim: Formula
    given: tuple[Formula, ...]
    goal: Term
    hypotheses: tuple[Term, ...]  # the givens, and what they need in order to be defined at all
    conditions: tuple[Term, ...]  # what makes the goal defined
    admissible: tuple[Term, ...]  # what a point must meet to satisfy the givens beyond doubt
    inferred: tuple[str, ...]  # symbols that were taken as integers, though no given says so

    @property
    def variables(self) -> list[Term]:
        return ordered(conj(self.goal, *self.hypotheses).free)


def interpret(claim: Formula, given: Sequence[Formula] = (), beside: Sequence[Formula] = ()) -> Problem:
    """`beside` holds the other formulas of the same derivation, in which names must mean the same."""
    given = _quantify([claim, *beside], given)
    scope, given = scope_for(MEANINGS, [claim, *beside], given)
    check_bound_variables(claim, given)
    goal = scope.statement(claim)
    stated = [part for formula in given for part in scope.assumed(formula)] + scope.understood()
    stated += [NONEMPTY(variable) for variable in ordered(conj(goal, *stated).free) if variable.sort == FAMILY]
    hypotheses = _distinct([part for statement in stated for part in (*necessary(statement), _said(statement))])
    admissible = _distinct([part for statement in stated for part in (*sufficient(statement), _said(statement))])
    names = {variable.data[0] for variable in conj(goal, *stated).free}
    inferred = tuple(name for name in scope.inferred if name in names)
    return Problem(claim, tuple(given), goal, hypotheses, _distinct(sufficient(goal)), admissible, inferred)


def _said(given: Term) -> Term:
    """An abbreviation, or a given that a mean is finite, says only that something is defined."""
    inner = given
    while inner.op in ("forall", "lambda"):
        inner = inner.args[0]
    return TRUE if inner.op == "eq" and inner.args[0] is inner.args[1] else given


def _distinct(statements: list[Term]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(statement for statement in statements if statement is not TRUE))


def _subscripts(formula: Formula) -> set[str]:
    indexed = [(node, bound) for node, bound in occurrences(formula) if node.kind is Kind.INDEXED]
    return {name for node, bound in indexed for arg in node.args[1:] for name in free_symbols(arg) - bound}


def _quantify(claims: Sequence[Formula], given: Sequence[Formula]) -> list[Formula]:
    """Where a sum runs over i, a given about x_i is about every i, or about every i that other givens allow."""
    nodes = [node for formula in (*claims, *given) for node in formula.walk()]
    indices = {node.args[0].text for node in nodes if node.kind in BINDERS and node.kind is not Kind.QUANTIFIER}
    for index in sorted(indices):
        if not any(index in _subscripts(formula) for formula in given):
            continue
        split = [part for formula in given for part in parts(formula)]
        guards = [part for part in split if index in free_symbols(part) - _subscripts(part)]
        given = []
        for part in split:
            if index in _subscripts(part) and not any(node.kind is Kind.PROPERTY for node in part.walk()):
                part = for_all([index], guards, part)
            given.append(part)
    return list(given)
