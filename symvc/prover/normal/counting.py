"""Binomial coefficients and factorials."""

from collections.abc import Iterator

from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import constant_gap, expand, factored, summands
from symvc.prover.context import Context, Rules
from symvc.prover.logic import attempt, chain
from symvc.prover.normal.driver import with_argument
from symvc.terms.build import ZERO
from symvc.terms.term import INT, Term, add

_WIDEST_GAP = 10


def _binomial(context: Context, atom: Term) -> Theorem | None:
    n, k = atom.args
    if atom.sort != INT:
        return None
    if k is ZERO:
        return context.use("binomial-zero", n=n)
    if k.op == "num" and 0 < k.data <= 60:
        return context.use("binomial-lower-bottom", n=n, k=k)
    if vanishes := attempt(context.use, "binomial-outside", n=n, k=k):
        return vanishes
    return context.use("binomial-symmetric", n=n, k=k) if _rank(expand(n - k)) < _rank(k) else None


def _rank(bottom: Term) -> tuple[object, ...]:
    """Constants count last, so that neighbours in Pascal's triangle are mirrored alike."""
    moving = add(*[part for part in summands(bottom) if part.op != "num"])
    return len(bottom.free), moving.key, bottom.key


def _near(a: Term, b: Term) -> int | None:
    gap = constant_gap(a, b)
    return gap if gap is not None and abs(gap) <= _WIDEST_GAP else None


def align_binomials(context: Context, form: Term, present: list[Term]) -> Iterator[Theorem]:
    """Neighbours in Pascal's triangle become multiples of one below them all, which takes no division by 0.

    Other binomials become factorials where there is something to compare them with.
    """
    binomials = [atom for atom in present if atom.op == "binom" and atom.sort == INT and atom.free]
    steps = [step for atom in binomials if (step := _raised(context, atom, binomials))]
    apart = len(binomials) > 1 and any(
        factor.op == "add" and set(atoms(factor)) & set(binomials) for factor, _ in factored(form).factors
    )
    if not steps and (apart or any(atom.op == "factorial" and atom.free for atom in present)):
        quotients = [attempt(context.use, "binomial-quotient", n=atom.args[0], k=atom.args[1]) for atom in binomials]
        steps = list(filter(None, quotients))
    yield from steps


def _raised(context: Context, atom: Term, binomials: list[Term]) -> Theorem | None:
    n, k = atom.args
    offsets = [(_near(other.args[0], n), _near(other.args[1], k)) for other in binomials]
    close = [(down, along) for down, along in offsets if down is not None and along is not None]
    across = max(along for _, along in close)
    if across or max(down - along for down, along in close):
        return attempt(context.use, "binomial-raise-both" if across else "binomial-raise-top", n=n, k=k)
    return None


def align_factorials(context: Context, _: Term, present: list[Term]) -> Iterator[Theorem]:
    """(n+1)! becomes (n+1) n! beside n!."""
    factorials = [atom for atom in present if atom.op == "factorial" and atom.sort == INT]
    for atom in factorials:
        if any((_near(atom.args[0], other.args[0]) or 0) > 0 for other in factorials):
            n = expand(atom.args[0] - 1)
            if step := attempt(context.use, "factorial-step", n=n):
                yield chain(with_argument(context, atom, n + 1), step)


RULES: Rules = {"binom": _binomial}
