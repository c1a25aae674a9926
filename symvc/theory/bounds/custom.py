"""Bounds and growth functions by name, or as users write them: in LaTeX, in SymPy or as a Python function."""

import re
from difflib import get_close_matches
from functools import lru_cache

from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.latex.reader import as_formula, read
from symvc.terms.written import Formula, Kind, relation
from symvc.theory.algebra.tidy import ONE, TWO, free_symbols, power, substitute
from symvc.theory.bounds.catalogue import BOUNDS, GROWTHS, Bound, Condition, Growth
from symvc.theory.bounds.notation import DELTA, DVC, EPSILON, N, name_of
from symvc.theory.classes.catalogue import CLASS_NAMES, HypothesisClass, class_growth

_SIDES = (DELTA, EPSILON, N)
# The first of each row that a formula uses is taken for that quantity.
_ALIASES = {N: ("N", "n", "m"), EPSILON: ("epsilon", "varepsilon", "eps"), DVC: ("dvc", "d_vc", "d_VC", "d")}


def as_bound(bound: object) -> Bound:
    if isinstance(bound, Bound):
        return bound
    return BOUNDS[bound] if bound in BOUNDS else _own_bound(bound)


def as_growth(growth: object) -> Growth:
    if isinstance(growth, Growth):
        return growth
    if growth in GROWTHS:
        return GROWTHS[growth]
    if isinstance(growth, HypothesisClass):
        return growth.growth
    return class_growth(growth) if growth in CLASS_NAMES else _own_growth(growth)


@lru_cache(maxsize=64)
def _own_bound(given: object) -> Bound:
    formula = _formula(given, "bound", [*BOUNDS])
    if formula.kind is Kind.RELATION and formula.text not in ("!=", "approx"):
        left, right = formula.args
        if left not in _SIDES:
            left, right = right, left
        if left not in _SIDES:
            raise SymvcError(f"the bound {latex(formula)} needs \\delta, \\epsilon or N alone on one side")
        return Bound("custom", relation(left, "=", right))
    missing = [side for side in _SIDES if side not in free_symbols(formula)]
    named = [side for side in missing if getattr(given, "__name__", "") in _ALIASES.get(side, ("delta",))]
    if len(named or missing) != 1:
        raise SymvcError(f"say what {latex(formula)} gives: write it as \\delta = ..., \\epsilon = ... or N = ...")
    return Bound("custom", relation((named or missing)[0], "=", formula))


@lru_cache(maxsize=64)
def _own_growth(given: object) -> Growth:
    formula = _formula(given, "growth", [*GROWTHS, *CLASS_NAMES])
    if formula.kind is Kind.RELATION and formula.text in ("=", "<=") and formula.args[0].kind is Kind.GROWTH:
        formula = formula.args[1]
    conditions = [Condition(relation(formula, ">=", ONE), "every class makes at least one dichotomy")]
    if DVC in free_symbols(formula):
        conditions.append(shattering(formula))
    return Growth("custom", formula, conditions=tuple(conditions))


def shattering(growth: Formula) -> Condition:
    shattered = relation(substitute(growth, {N: DVC}), ">=", power(TWO, DVC))
    return Condition(shattered, "a class makes all 2^dvc dichotomies on some dvc points")


def _formula(given: object, what: str, names: list[str]) -> Formula:
    if isinstance(given, str):
        if re.fullmatch(r"[A-Za-z_ -]{2,}", given) or not given.strip():
            close = get_close_matches(given.lower(), names, 1)
            advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}, or give a formula"
            raise SymvcError(f"there is no {what} named {given!r}: {advice}")
        formula = read(given)
    elif hasattr(given, "__code__"):
        from symvc.theory.bounds.functions import function_formula

        formula = function_formula(given)
    else:
        formula = as_formula(given)
    used = {name_of(symbol): symbol for symbol in free_symbols(formula)}
    renamed = {}
    for usual, aliases in _ALIASES.items():
        if found := [used[alias] for alias in aliases if alias in used]:
            renamed[found[0]] = usual
    return substitute(formula, renamed)
