"""Solve a bound for whichever of N, epsilon, delta and the VC dimension is missing."""

from collections.abc import Mapping

from flint import fmpq

from symvc.errors import LimitError, SymvcError
from symvc.limits import SOLVE_DIGITS
from symvc.theory.algebra.tidy import free_symbols
from symvc.theory.bounds.custom import as_bound, as_growth
from symvc.theory.bounds.notation import name_of
from symvc.theory.numeric.fractions import fraction
from symvc.theory.numeric.quantities import whole
from symvc.theory.solver.certify import Answer, certify
from symvc.theory.solver.equation import Model, model
from symvc.theory.solver.problem import unmet
from symvc.theory.solver.question import Question, ask, usual_name
from symvc.theory.solver.solution import Solution

DIGITS = 10


class NoSolutionError(SymvcError):
    """The question is well posed, but no value of the unknown answers it."""


def solve(
    bound: object = "vc",
    growth: object = "sauer",
    *,
    dvc: object = None,
    n: object = None,
    epsilon: object = None,
    delta: object = None,
    hypotheses: object = None,
    errors: object = None,
    parameters: Mapping[str, object] | None = None,
    digits: int = DIGITS,
) -> Solution:
    """Give all but one of `dvc`, `n`, `epsilon` and `delta`, as numbers or symbols, and get the last.

    `bound` and `growth` are names, LaTeX, SymPy expressions or Python functions. `parameters` holds the values of any
    further symbols in them. The answer has `digits` certified digits.
    """
    chosen = model(as_bound(bound), as_growth(growth))
    given = {"N": n, "epsilon": epsilon, "delta": delta, "dvc": dvc, "M": hypotheses, "k": errors}
    for name, value in parameters.items() if parameters else ():
        if given.get(name := usual_name(name, chosen)) is not None:
            raise SymvcError(f"{name} is given twice")
        given[name] = value
    return solve_model(chosen, given, digits)


def solve_model(chosen: Model, given: Mapping[str, object], digits: int) -> Solution:
    if type(digits) is not int or digits < 1:
        digits = whole(digits, "digits", 1)
    if digits > SOLVE_DIGITS:
        raise LimitError(f"digits must be at most {SOLVE_DIGITS:,}, not {digits:,}")
    question = ask(chosen, given)
    equation = question.equation
    if question.symbols:
        _check_symbolic(question)
        return Solution(question, Answer(None, confirms_closed_form=True), digits)
    answer = certify(equation, [question.numbers[name] for name in equation.parameters], digits)
    if answer.value is None:
        raise NoSolutionError(_why_none(question, answer))
    return Solution(question, answer, digits)


def _check_symbolic(question: Question) -> None:
    chosen, unknown = question.equation.model, question.equation.unknown
    if question.equation.closed_form is None:
        advice = "use growth power or exp, or give numbers" if chosen.growth else "give numbers"
        raise SymvcError(f"no closed form was found for {unknown} in bound {chosen.bound.name}: {advice}")
    for name, formula in question.symbols.items():
        if unknown in map(name_of, free_symbols(formula)):
            raise SymvcError(f"the value of {name} holds {unknown}, which is being solved for")
    point = {chosen.symbols[name]: fmpq(value) for name, value in question.numbers.items()}
    for each in chosen.conditions:
        small, large = fraction(each.small, point), fraction(each.large, point)
        if small is not None and large is not None and small > large:
            raise unmet(each, question.numbers)


def _why_none(question: Question, answer: Answer) -> str:
    chosen, unknown = question.equation.model, question.equation.unknown
    subject = f"bound {chosen.bound.name}" + (f" with growth {chosen.growth.name}" if chosen.growth else "")
    if unknown == "N":
        return f"{subject} is vacuous here: no N was found, up to 10^{SOLVE_DIGITS}, from which it holds"
    if unknown != "dvc":
        return f"{subject} is vacuous here: no least {unknown} was found for which it holds"
    if not answer.beyond:
        return f"{subject} sets no limit on dvc here: it holds at every dvc that was tried"
    least = chosen.growth.least_dvc if chosen.growth else 0
    smaller = "; for a smaller one that growth is not a true bound, so use sauer" if least else ""
    return f"{subject} is vacuous here: it does not hold even for dvc = {least}{smaller}"
