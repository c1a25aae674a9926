"""B(N,k), m_H(N) and Sauer's sum as SymPy functions."""

from operator import index
from typing import Any

import sympy as sp

from symvc import limits
from symvc.errors import LimitError, SymvcError
from symvc.terms.counting import binomial_sum


class _Counting(sp.Function):  # type: ignore[misc]
    """A function of N and k whose value is the sum of C(N,i) over i < k."""

    is_integer = True
    is_nonnegative = True

    @classmethod
    def eval(cls, n: sp.Expr, k: sp.Expr) -> sp.Expr | None:
        for argument in (n, k):
            if argument.is_number and not (argument.is_integer or (argument % 1).is_zero):
                raise SymvcError(f"{cls.__name__}(N, k) takes integers, but got {argument}")
        if n.is_number and n.is_negative or cls is B and k.is_number and k.is_negative:
            raise SymvcError(f"{cls.__name__}({n}, {k}) is not defined: it counts, so it takes no negative number")
        return sp.Integer(binomial_sum(int(n), int(k))) if n.is_Number and k.is_Number else None

    @staticmethod
    def _imp_(n: int, k: int) -> int:
        """The numeric form that `sympy.lambdify` looks for."""
        return binomial_sum(index(n), index(k))

    def _eval_expand_func(self, **hints: Any) -> sp.Expr:
        n, k = self.args
        if not k.is_Number:
            return self
        if k > limits.EXPANDED_DEGREE:
            raise LimitError(f"{self} is a polynomial of degree above {limits.EXPANDED_DEGREE}")
        x = sp.Dummy()
        total, term = sp.Poly(0, x, domain=sp.QQ), sp.Poly(1, x, domain=sp.QQ)
        for i in range(int(k)):
            total += term
            term *= sp.Poly((x - i) / (i + 1), x, domain=sp.QQ)
        return sp.expand(total.as_expr(n))

    _eval_expand_basic = _eval_expand_func

    def doit(self, **hints: Any) -> sp.Expr:
        inner = self.func(*(argument.doit(**hints) for argument in self.args))
        return inner._eval_expand_func() if isinstance(inner, _Counting) else inner

    def _eval_rewrite_as_Sum(self, n: sp.Expr, k: sp.Expr, **hints: Any) -> sp.Expr:
        taken = {symbol.name for symbol in self.atoms(sp.Symbol)}
        i = next((sp.Symbol(name) for name in "ijlr" if name not in taken), sp.Dummy("s"))
        return sp.Sum(sp.binomial(n, i), (i, 0, k - 1))

    _eval_rewrite_as_binomial = _eval_rewrite_as_Sum


class B(_Counting):
    """The bounding function: the most dichotomies on N points that shatter no k of them.

    It evaluates as the sum of C(N,i) over i < k, which the result `sauer-tight` proves it to be.
    """

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        n, k = map(printer._print, self.args)
        return f"B({n},{k})" + (f"^{{{exp}}}" if exp else "")


class sauer_sum(_Counting):
    """C(N,0) + ... + C(N,k-1), the bound of Sauer's lemma for the break point k."""

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        variable, _, upper = self._eval_rewrite_as_Sum(*self.args).limits[0]
        i, n, last = map(printer._print, (variable, self.args[0], upper))
        shown = rf"\sum_{{{i}=0}}^{{{last}}} \binom{{{n}}}{{{i}}}"
        return rf"\left({shown}\right)^{{{exp}}}" if exp else shown


class m_H(sp.Function):  # type: ignore[misc]
    """The growth function m_H(N). `m_H(N, F)`, with a symbol F, is that of another class.

    It has no value until a class is chosen: `expression.replace(m_H, lambda n: n + 1)` chooses the positive rays.
    """

    nargs = (1, 2)
    is_integer = True
    is_positive = True

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        name = printer._print(self.args[1]) if len(self.args) > 1 else r"\mathcal{H}"
        return f"m_{{{name}}}({printer._print(self.args[0])})" + (f"^{{{exp}}}" if exp else "")
