"""Short forms for the proofs that come before the prover can help."""

from collections.abc import Callable

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.terms.build import conj, eq, implies
from symvc.terms.term import INT, Operand, Term, fresh, lam, lift, subterms


def direct(goal: Term, *facts: Theorem) -> Theorem:
    """By real arithmetic, knowing also that a function has equal values at equal arguments."""
    whole = conj(goal, *[fact.statement for fact in facts])
    plain = ("add", "mul", "num", "le", "lt", "eq", "and", "or", "not", "implies", "ite", "lambda")
    calls = [part for part in subterms(whole) if part.args and part.op not in plain and not part.loose]
    links = [
        linear(implies(conj(*[eq(p, q) for p, q in zip(a.args, b.args, strict=True) if p is not q]), eq(a, b)))
        for i, a in enumerate(calls)
        for b in calls[:i]
        if a.op == b.op and _alike(a, b)
    ]
    return rules.arithmetic(goal, [*facts, *links], False)


def _alike(a: Term, b: Term) -> bool:
    pairs = [(p, q) for p, q in zip(a.args, b.args, strict=True) if p is not q]
    return all(isinstance(p.sort, str) and expand(p) is expand(q) for p, q in pairs)


def inductively(
    claim: Callable[[Term], Term],
    start: Operand,
    n: Term,
    facts: Callable[[Term], list[Theorem]],
    is_linear: bool = False,
) -> Theorem:
    """start <= n implies claim(n), where `facts(m)` settle both the base case and the step from m to m + 1."""
    start = lift(start)
    m = fresh("m", INT, claim(n), start)
    close = linear if is_linear else direct
    step = close(implies(conj(start <= m, m < n, claim(m)), claim(m + 1)), *facts(m))
    base = close(claim(start), *facts(start))
    rule = instance("induction", Q=lam(m, claim(m)), a=start, n=n)
    return linear(implies(start <= n, claim(n)), rule, base, rules.generalise(m, step))
