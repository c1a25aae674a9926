"""A Python function as a formula: typeset by latexify-py, read back, and compared with the function itself."""

import inspect
import re
from math import isclose, isfinite
from typing import Any

from flint import ctx, fmpq

from symvc.errors import SymvcError
from symvc.latex.reader import read
from symvc.terms.written import Formula
from symvc.theory.algebra.tidy import free_symbols, plain
from symvc.theory.bounds.notation import name_of
from symvc.theory.numeric.balls import Compiler

_SPELLING = {"eps": "epsilon", "dvc": "d", "d_vc": "d", "hypotheses": "M", "errors": "k"}
_FRACTIONS = ("epsilon", "varepsilon", "delta")
_TRIALS = ((7, 3), (40, 23), (333, 11), (1500, 7))  # a sample size, and a small number in hundredths


def function_formula(function: Any) -> Formula:
    name = function.__name__
    try:
        import latexify
    except ImportError as error:
        raise SymvcError(f"{name}: latexify-py needs Python 3.13 or older; give the formula in LaTeX") from error
    try:
        text = latexify.get_latex(
            function, use_signature=False, use_math_symbols=True, reduce_assignments=True, identifiers=_SPELLING
        )
        formula = read(_ordinary(text))
    except (latexify.exceptions.LatexifyError, OSError, SyntaxError, SymvcError) as error:
        raise SymvcError(
            f"cannot turn the function {name} into a formula ({error}): "
            "write it with def, in a file or a notebook, as assignments and one return"
        ) from error
    _compare(function, formula, text)
    return formula


def _ordinary(text: str) -> str:
    """latexify's own spellings, as an author would write them."""
    text = text.replace(r"\mathopen{}", "").replace(r"\mathclose{}", "")
    text = re.sub(r"(?<![\w.])([\d.]+)e([-+]\d+)", lambda found: rf"({found[1]} \cdot 10^{{{int(found[2])}}})", text)
    text = re.sub(r"\\mathrm\{(?:math|np|numpy|mp|mpmath|sp|sympy)\}\.", "", text)
    return re.sub(r"\\mathrm\{log(2|10)\}", r"\\log_{\1}", text).replace(r"\mathrm{e}", "e")


def _compare(function: Any, formula: Formula, text: str) -> None:
    """Refuse unless the two agree at every trial point at which the function has a value, and at two at least."""
    parameters = inspect.signature(function).parameters
    spelled = {name: name_of(read(_SPELLING[name])) if name in _SPELLING else name for name in parameters}
    spelled |= {name: name_of(read(name)) for name in parameters if len(name) == 1}
    symbols = {name_of(symbol): symbol for symbol in free_symbols(formula)}
    if strangers := sorted(symbols.keys() - spelled.values()):
        raise SymvcError(f"{function.__name__} was typeset as {text}, where {strangers[0]} is none of its arguments")
    compiler = Compiler(Formula(formula.kind, text="no unknown"), list(symbols.values()))
    closure = compiler.inline(plain(formula))
    agreed = 0
    for size, small in _TRIALS:
        point = {
            name: fmpq(small + place, 100) if name in _FRACTIONS else fmpq(size if name in "Nnm" else 2 + place)
            for place, name in enumerate(spelled.values())
        }
        try:
            own = float(function(**{name: _python(point[spelled[name]]) for name in parameters}))
        except (ArithmeticError, ValueError):
            continue
        with ctx.workprec(128):
            read_back = float(closure(compiler.bind([point[name] for name in symbols])))
        if isfinite(own) and not isclose(own, read_back, rel_tol=1e-9, abs_tol=1e-300):
            raise SymvcError(f"{function.__name__} gives {own} where its typeset form {text} gives {read_back}")
        agreed += isfinite(own)
    if agreed < 2:
        raise SymvcError(f"{function.__name__} has no value at the points where it is compared with {text}")


def _python(value: fmpq) -> int | float:
    return int(value.p) if value.q == 1 else int(value.p) / int(value.q)
