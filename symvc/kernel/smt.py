"""Quantifier-free questions for z3. What is not arithmetic or logic becomes an unknown, which can only lose proofs."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import z3
from flint import fmpz

from symvc.terms.term import BOOL, INT, REAL, Term, literal_power

_CONNECTIVES = {"not": "not", "implies": "=>", "le": "<=", "lt": "<", "ite": "ite"}
_UNITS = {"and": ("and", "true"), "or": ("or", "false"), "add": ("+", "0.0")}
_SORTS = {INT: "Int", REAL: "Real", BOOL: "Bool"}
_HIGHEST_DEGREE = 64


class Query:
    """SMT-LIB text that asserts some statements.

    A linear query knows integers, and that functions respect equality; a product of unknowns is such a function.
    A nonlinear one knows products, over the reals alone.
    """

    def __init__(self, statements: Sequence[Term], linear: bool) -> None:
        self.linear = linear
        self.names: dict[Term, str] = {}
        self._functions: dict[tuple[str, ...], str] = {}
        self._lines = ["(declare-sort Object 0)"] if linear else []
        for statement in statements:
            self._lines.append(f"(assert {self._name(statement)})")
        self.text = "\n".join(self._lines)

    def _name(self, term: Term) -> str:
        if term not in self.names:
            text = self._encode(term)
            if len(text) > 200:  # named, so that shared subterms are written once
                name = f"t{len(self._lines)}"
                self._lines.append(f"(define-fun {name} () {_sort(term).replace('Int', 'Real')} {text})")
                text = name
            self.names[term] = text
        return self.names[term]

    def _encode(self, term: Term) -> str:
        op, args = term.op, term.args
        if op == "num":
            top, bottom = fmpz(abs(term.data.numerator)), fmpz(term.data.denominator)
            size = f"{top}.0" if bottom == 1 else f"(/ {top}.0 {bottom}.0)"
            return f"(- {size})" if term.data < 0 else size
        if op in _UNITS:
            sign, unit = _UNITS[op]
            return self._apply(sign, args) if len(args) > 1 else self._name(args[0]) if args else unit
        if op in _CONNECTIVES:
            return self._apply(_CONNECTIVES[op], args)
        if op == "eq" and (self.linear or args[0].sort in _SORTS):
            return self._apply("=", args)
        if op == "mul":
            unknowns = [arg for arg in args if arg.op != "num"]
            factors = [self._name(arg) for arg in args if arg.op == "num"]
            if self.linear and len(unknowns) > 1:
                factors.append(self._unknown(op, unknowns, "Int" if all(u.sort == INT for u in unknowns) else "Real"))
            else:
                factors += map(self._name, unknowns)
            return f"(* 1.0 {' '.join(factors)})" if factors else "1.0"
        degree = literal_power(term)
        if degree is not None and not self.linear and abs(degree) <= _HIGHEST_DEGREE:
            base = self._name(args[0])
            power = f"(* 1.0 1.0{f' {base}' * abs(degree)})"
            if degree >= 0:
                return power
            result = self._constant("Real")
            self._lines.append(f"(assert (or (= {base} 0.0) (= (* {result} {power}) 1.0)))")
            return result
        if not self.linear:
            return self._constant("Bool" if term.sort == BOOL else "Real")
        return self._unknown(op, args, _sort(term)) if args and op != "lambda" else self._constant(_sort(term))

    def _apply(self, head: str, args: Sequence[Term]) -> str:
        return f"({head} {' '.join([self._name(arg) for arg in args])})"

    def _constant(self, sort: str) -> str:
        name = f"c{len(self._lines)}"
        self._lines.append(f"(declare-const {name} {sort})")
        return f"(to_real {name})" if sort == "Int" else name

    def _unknown(self, op: str, args: Sequence[Term], sort: str) -> str:
        inputs = " ".join(_sort(arg).replace("Int", "Real") for arg in args)
        # Functions on different sorts get different names, although all those sorts are called Object.
        key = (op, sort, *[REAL if arg.sort == INT else str(arg.sort) for arg in args])
        if key not in self._functions:
            self._functions[key] = f"f{len(self._lines)}"
            self._lines.append(f"(declare-fun {self._functions[key]} ({inputs}) {sort})")
        text = self._apply(self._functions[key], args)
        return f"(to_real {text})" if sort == "Int" else text


def _sort(term: Term) -> str:
    return _SORTS.get(term.sort, "Object") if isinstance(term.sort, str) else "Object"


class _Session(threading.local):
    context: z3.Context | None = None


_session = _Session()


@contextmanager
def clean_session() -> Iterator[None]:
    """Within this, z3 has no memory of earlier questions, so that its effort does not depend on them."""
    outer, _session.context = _session.context, None
    try:
        yield
    finally:
        _session.context = outer


def ask(query: Query, effort: int, milliseconds: int) -> tuple[str, z3.Solver]:
    """z3's answer (sat, unsat or unknown) within `effort` of its own units of work, and the solver that gave it."""
    if _session.context is None:
        _session.context = z3.Context()
    context = _session.context
    solver = z3.SimpleSolver(ctx=context) if query.linear else z3.Tactic("qfnra-nlsat", ctx=context).solver()
    solver.set("rlimit", effort, "timeout", milliseconds)
    try:
        solver.from_string(query.text)
        return str(solver.check()), solver
    except z3.Z3Exception:
        return "unknown", solver
