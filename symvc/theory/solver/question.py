"""What a user asks: a bound, the values given for it, and the one quantity that is missing."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from flint import fmpq

from symvc.errors import SymvcError
from symvc.latex.reader import as_formula, read
from symvc.report.prose import listed
from symvc.terms.written import Formula
from symvc.theory.algebra.tidy import free_symbols, plain
from symvc.theory.bounds.custom import shattering
from symvc.theory.bounds.notation import COUNTS, DVC, SYMBOLS
from symvc.theory.numeric.fractions import fraction
from symvc.theory.numeric.quantities import exact, shown, whole
from symvc.theory.solver.equation import Equation, Model, requirement
from symvc.theory.solver.problem import unmet

_LEAST = {"N": 1, "dvc": 0, "M": 1, "k": 0}
_OTHER_NAMES = {"n": "N", "hypotheses": "M", "errors": "k", "d": "dvc", "d_vc": "dvc"}
_SYMBOLIC = re.compile(r"[^\W\d_](_\S+)?(/\S+)?|\\(?!.?frac).*")


class Question(NamedTuple):
    equation: Equation
    numbers: dict[str, fmpq | int]
    symbols: dict[str, Formula]
    given: Mapping[str, object]  # as the user gave them


def usual_name(name: str, model: Model) -> str:
    """The name under which a quantity is known, such as `N` for `n`."""
    name = name.removeprefix("\\")
    return name if name in model.symbols else _OTHER_NAMES.get(name, name)


def ask(model: Model, given: Mapping[str, object]) -> Question:
    numbers: dict[str, fmpq | int] = {}
    symbols: dict[str, Formula] = {}
    for name, value in given.items():
        if value is None:
            continue
        if name not in model.symbols:
            _check_spare(model, name, value)
            continue
        try:
            numbers[name] = exact(value, name) if name in COUNTS and not model.is_argued else _in_range(name, value)
        except SymvcError:
            if (formula := _symbolic(value)) is None:
                raise
            symbols[name] = formula
    missing = [name for name in model.unknowns if name not in numbers and name not in symbols]
    if len(missing) != 1:
        found = f"{listed(missing)} are missing" if missing else "all were given"
        raise SymvcError(f"give all but one of {listed(model.unknowns)}: {found}")
    equation = model.equation(missing[0])
    for name in equation.parameters:
        if name not in numbers and name not in symbols:
            if name != "M" or not model.is_argued:
                wanted = _long(name) if model.is_argued else name
                raise SymvcError(f"bound {model.bound.name} needs a value for {wanted}")
            numbers[name] = 1
    return Question(equation, numbers, symbols, given)


def _long(name: str) -> str:
    return f"{COUNTS[name]} ({name})" if name in COUNTS else name


def _in_range(name: str, value: object) -> fmpq | int:
    if name in _LEAST:
        return (
            value if type(value) is int and _LEAST[name] <= value < 1 << 64 else whole(value, _long(name), _LEAST[name])
        )
    number = exact(value, name)
    if name == "epsilon" and number.p <= 0:
        raise SymvcError(f"epsilon must be above 0, not {shown(number)}")
    if name == "delta" and not 0 < number.p <= number.q:
        hint = f" (for a percentage, write {shown(number)}%)" if 1 < number < 100 else ""
        raise SymvcError(f"delta is a probability, above 0 and at most 1, not {shown(number)}{hint}")
    return number


def _symbolic(value: object) -> Formula | None:
    if isinstance(value, str):
        text = value.strip()
        if usual := SYMBOLS.get(text.replace("d_vc", "dvc")):
            return usual
        formula = read(text) if _SYMBOLIC.fullmatch(text) else None
    else:
        formula = as_formula(value) if isinstance(value, Formula) or hasattr(value, "free_symbols") else None
    return plain(formula) if formula and free_symbols(formula) else None


def _check_spare(model: Model, name: str, value: object) -> None:
    """A value that the bound does not use is refused, unless it is a VC dimension that fits the growth function."""
    growth = model.growth
    if name != "dvc" or growth is None:
        raise SymvcError(f"bound {model.bound.name} has no {_long(name)}: it takes {listed(list(model.symbols))}")
    dvc = whole(value, name, 0)
    if growth.dvc is not None and dvc != growth.dvc:
        raise SymvcError(f"the VC dimension of {growth.name} is {growth.dvc}, not {shown(dvc)}: leave dvc out")
    needed = requirement(shattering(growth.formula), f"growth {growth.name}")
    small, large = (fraction(side, {DVC: fmpq(dvc)}) for side in (needed.small, needed.large))
    if small is not None and large is not None and small > large:
        raise unmet(needed, {name: dvc})
