"""Quantifier-free questions for z3. What is not arithmetic or logic becomes an unknown, which can only lose proofs."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import z3
from flint import fmpz

from symvc.terms.term import BOOL, INT, REAL, Term, literal_power, mul

_CONNECTIVES = {"implies": "=>", "le": "<=", "lt": "<", "eq": "=", "add": "+"}
_CONNECTIVES |= {op: op for op in ("and", "or", "not", "ite")}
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

    def _sort(self, term: Term) -> str:
        if term.sort == INT and not self.linear:
            return "Real"
        return _SORTS.get(term.sort, "Object") if isinstance(term.sort, str) else "Object"

    def _name(self, term: Term) -> str:
        if term not in self.names:
            text = self._encode(term)
            if len(text) > 200:  # named, so that shared subterms are written once
                name = f"t{len(self._lines)}"
                self._lines.append(f"(define-fun {name} () {self._sort(term)} {text})")
                text = name
            self.names[term] = text
        return self.names[term]

    def _names(self, terms: Sequence[Term], whole: bool = False) -> str:
        """Integers are converted to reals unless `whole`."""
        pairs = [(self._name(term), self._sort(term)) for term in terms]
        return " ".join([f"(to_real {name})" if sort == "Int" and not whole else name for name, sort in pairs])

    def _encode(self, term: Term) -> str:
        op, args = term.op, term.args
        whole = self.linear and all(arg.sort == INT for arg in args)
        if op == "num":
            top, bottom = fmpz(abs(term.data.numerator)), fmpz(term.data.denominator)
            size = f"(/ {top}.0 {bottom}.0)" if bottom != 1 else f"{top}" if whole else f"{top}.0"
            return f"(- {size})" if term.data < 0 else size
        if op in _CONNECTIVES and args and (op != "eq" or self.linear or args[0].sort in _SORTS):
            return f"({_CONNECTIVES[op]} {self._names(args, whole)})"
        if op in ("and", "or"):
            return "true" if op == "and" else "false"
        if op == "mul" and args:
            unknowns = [arg for arg in args if arg.op != "num"]
            if not self.linear or len(unknowns) < 2:
                return f"(* {self._names(args, whole)})"
            if len(unknowns) < len(args):
                return f"(* {self._names([*(arg for arg in args if arg.op == 'num'), mul(*unknowns)], whole)})"
        degree = literal_power(term)
        if degree and not self.linear and abs(degree) <= _HIGHEST_DEGREE:
            factors = self._names([args[0]] * abs(degree))
            power = f"(* {factors})" if abs(degree) > 1 else factors  # SMT-LIB has no product of one factor
            if degree > 0:
                return power
            result = self._declare("", "Real")
            self._lines.append(f"(assert (or (= {self._name(args[0])} 0.0) (= (* {result} {power}) 1.0)))")
            return result
        if degree == 0 and not self.linear:
            return "1.0"
        if not self.linear or not args or op == "lambda":
            return self._declare("", self._sort(term))
        # Functions on different sorts get different names, although all those sorts are called Object.
        key = (op, self._sort(term), *[REAL if arg.sort == INT else str(arg.sort) for arg in args])
        if key not in self._functions:
            inputs = " ".join(self._sort(arg).replace("Int", "Real") for arg in args)
            self._functions[key] = self._declare(inputs, self._sort(term))
        return f"({self._functions[key]} {self._names(args)})"

    def _declare(self, inputs: str, sort: str) -> str:
        name = f"c{len(self._lines)}"
        self._lines.append(f"(declare-fun {name} ({inputs}) {sort})")
        return name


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
