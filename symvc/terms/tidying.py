"""Clearing away what a substitution leaves behind, such as 1 * x + 0, before a term is shown."""

from fractions import Fraction
from math import factorial, prod

from symvc.terms.build import ONE, ZERO
from symvc.terms.term import Term, add, call, literal_power, make, mul, num


def tidy(term: Term) -> Term:
    if not term.args:
        return term
    args = [tidy(arg) for arg in term.args]
    if term.op in ("add", "mul"):
        flat = [part for arg in args for part in (arg.args if arg.op == term.op else (arg,))]
        numbers, others = [part.data for part in flat if part.op == "num"], [part for part in flat if part.op != "num"]
        return _sum(sum(numbers), others) if term.op == "add" else _product(prod(numbers), others)
    if term.op in ("le", "lt") and args[0] is ZERO and args[1].op == "add":
        # A reader prefers a <= b to 0 <= b - a.
        negative = [part for part in args[1].args if _is_negative(part)]
        return call(
            term.op, add(*[tidy(-part) for part in negative]), add(*[p for p in args[1].args if p not in negative])
        )
    return _evaluated(make(term.op, tuple(args), term.data))


def _is_negative(term: Term) -> bool:
    lead = term.args[0] if term.op == "mul" else term
    return bool(lead.op == "num" and lead.data < 0)


def _sum(constant: int | Fraction, others: list[Term]) -> Term:
    return add(*others, *[constant] * (constant != 0))


def _product(constant: int | Fraction, others: list[Term]) -> Term:
    if constant == -1 and len(others) == 1 and others[0].op == "add" and all(map(_is_negative, others[0].args)):
        return add(*[tidy(-part) for part in others[0].args])
    return mul(*[constant] * (constant != 1), *others) if constant else ZERO


def _evaluated(term: Term) -> Term:
    first, degree = term.args[0], literal_power(term)
    if degree is not None and abs(degree) < 9 and first.op == "num" and (first.data or degree >= 0):
        return num(Fraction(first.data) ** degree)
    if degree == 1:
        return first
    if degree == 0 or (term.op, first) == ("exp", ZERO):
        return ONE
    if term.op == "factorial" and first.op == "num" and first.data in range(9):
        return num(factorial(first.data))
    is_zero_sum = term.op == "sum" and first.op == "lambda" and first.args[0] is ZERO
    return ZERO if is_zero_sum or (term.op, first) == ("ln", ONE) else term
