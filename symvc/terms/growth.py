"""The definitions of B(N,k) and m_H(N), by shattering. No axiom mentions either.

Points are real numbers. That loses nothing: a class attains its growth function on countably many points.
A dichotomy, or a hypothesis, is the set of the points that it calls positive.
"""

from symvc.terms.build import choose, conj, eq, exists, forall, implies, negation
from symvc.terms.term import BOOL, INT, REAL, Sort, Term, call, define, lam, var, variables

POINTS: Sort = (REAL, BOOL)
FAMILY: Sort = (POINTS, BOOL)

_x = var("x")
_X, _S, _T, _h = variables("X S T h", POINTS)
_F = var("F", FAMILY)
_N, _k, _b, _c = variables("N k b c", INT)
_P = var("P", (INT, BOOL))


def card(members: Term) -> Term:
    return call("card", members)


def finite(members: Term) -> Term:
    return call("finite", members)


def _function(name: str, parameters: list[Term], body: Term) -> Term:
    for parameter in reversed(parameters):
        body = lam(parameter, body)
    return define(name, body)


SUBSET = _function("subset", [_S, _X], forall(_x, implies(_S(_x), _X(_x))))
# h labels the points of S as T does.
AGREES = _function("agrees", [_h, _T, _S], forall(_x, implies(_S(_x), eq(_h(_x), _T(_x)))))
SHATTERS = _function("shatters", [_F, _S], forall(_T, exists(_h, conj(_F(_h), AGREES(_h, _T, _S)))))
# F is a family of dichotomies on X that shatters no k of its points.
ADMISSIBLE = _function(
    "admissible",
    [_F, _X, _k],
    conj(
        forall(_h, implies(_F(_h), SUBSET(_h, _X))),
        forall(_S, implies(conj(SUBSET(_S, _X), eq(card(_S), _k)), negation(SHATTERS(_F, _S)))),
    ),
)
# The dichotomies that the class F makes on X.
TRACE = _function("trace", [_F, _X, _T], conj(SUBSET(_T, _X), exists(_h, conj(_F(_h), AGREES(_h, _T, _X)))))
GREATEST = _function("greatest", [_P], choose(_b, conj(_P(_b), forall(_c, implies(_P(_c), _c <= _b)))))

_admitted = conj(finite(_X), eq(card(_X), _N), ADMISSIBLE(_F, _X, _k), eq(card(_F), _b))
BOUNDING = _function("B", [_N, _k], GREATEST(lam(_b, exists(_X, exists(_F, _admitted)))))
# N points with repeats allowed are at most N distinct ones.
_made = conj(finite(_X), card(_X) <= _N, eq(card(TRACE(_F, _X)), _b))
GROWTH = _function("growth", [_F, _N], GREATEST(lam(_b, exists(_X, _made))))
NONEMPTY = _function("nonempty", [_F], exists(_h, _F(_h)))
# The sets of fewer than k points: the class that attains Sauer's bound, and so the explicit class of counterexamples.
FEWER = _function("fewer", [_k, _h], conj(finite(_h), card(_h) < _k))


def arguments_of(constant: Term, term: Term) -> tuple[Term, Term] | None:
    """The two arguments, if `term` applies `constant` to two."""
    if term.op == "app" and term.args[0].op == "app" and term.args[0].args[0] is constant:
        return term.args[0].args[1], term.args[1]
    return None
