"""Enclosures of integrals, by Arb.

Arb bounds its error by the integrand's size near the path, and is wrong if that is not analytic. So every function
here gives up on a ball that touches a branch cut or a corner, unless Arb asks only for a bound along the path.
"""

from collections.abc import Callable
from typing import Any

from flint import acb, arb

from symvc.terms.term import Term, literal_power

_NOT_ANALYTIC = acb("nan")
_EVALUATIONS = 3000
_ENTIRE: dict[str, Callable[[Any], Any]] = {"exp": acb.exp, "sin": acb.sin, "cos": acb.cos, "erf": acb.erf}


def enclose(body: Term, x: Term, lower: Any, upper: Any, constant: Callable[[Term], Any], work: list[int]) -> Any:
    """A ball that holds the integral, or one that is not finite.

    `constant` evaluates what does not depend on `x`. `work` holds the number of evaluations left, and is counted down.
    """
    fixed: dict[Term, Any] = {}

    def value(term: Term, z: Any, analytic: bool) -> Any:
        if term is x:
            return z
        if x not in term.free:
            return fixed[term]
        args = [value(arg, z, analytic) for arg in term.args]
        return _operate(term, args, analytic) if all(arg.is_finite() for arg in args) else _NOT_ANALYTIC

    def prepare(term: Term) -> bool:
        if x not in term.free:
            fixed[term] = acb(constant(term))
        known = term.op in ("var", "add", "mul", "pow", "ln", "sqrt", "abs", "arctan", *_ENTIRE)
        return term in fixed or (known and all(map(prepare, term.args)))

    if work[0] <= 0 or not prepare(body):
        return _NOT_ANALYTIC.real

    def integrand(z: Any, analytic: bool) -> Any:
        work[0] -= 1
        return value(body, z, analytic)

    allowed = min(work[0], _EVALUATIONS)
    tolerance = 2.0 ** (-64 if allowed == _EVALUATIONS else -24)
    found = acb.integral(integrand, acb(lower), acb(upper), rel_tol=tolerance, abs_tol=tolerance, eval_limit=allowed)
    return found.real if found.is_finite() else _NOT_ANALYTIC.real


def _operate(term: Term, args: list[Any], analytic: bool) -> Any:
    op, z = term.op, args[0]
    if op in ("add", "mul"):
        for other in args[1:]:
            z = z + other if op == "add" else z * other
        return z
    if op in _ENTIRE:
        return _ENTIRE[op](z)
    if op == "arctan":
        return z.atan() if abs(z.imag) < 1 else _NOT_ANALYTIC
    if (degree := literal_power(term)) is not None:
        return z**degree
    if z.real > 0:
        return z if op == "abs" else z.log() if op == "ln" else z.sqrt() if op == "sqrt" else (args[1] * z.log()).exp()
    if op == "abs" and z.real < 0:
        return -z
    if analytic or op not in ("abs", "sqrt") or (op == "sqrt" and z.real < 0):
        return _NOT_ANALYTIC
    size = abs(z).upper()
    return acb((size if op == "abs" else size.sqrt()).union(arb(0)))
