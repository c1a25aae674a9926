"""Proving a closed statement by evaluating it, within the allowed work."""

from collections.abc import Sequence

from flint import ctx, fmpq

from symvc.kernel import rules
from symvc.kernel.evaluate import Evaluator, Value, exact_bits
from symvc.kernel.rules import Theorem
from symvc.prover.context import Context, Search
from symvc.prover.logic import attempt
from symvc.terms.term import Term

PRECISIONS = (128, 1024, 16384)


class _Metered(Evaluator):
    """A trial run that counts its work, since the kernel's own run cannot be interrupted."""

    def __init__(self, search: Search, precision: int) -> None:
        # A sum that is too long for the work that is left is not even begun.
        super().__init__({}, exact_bits(precision), (search.allowance - search.work) * 128 // precision)
        self.search, self.effort = search, [0.0]
        self.unit = precision / 400

    def compute(self, term: Term) -> Value:
        value = super().compute(term)
        self.effort[0] += 0.25 + value.height_bits() / 4000 if type(value) is fmpq else self.unit
        if self.effort[0] > 20:
            self.search.spend(int(self.effort[0]))
            self.effort[0] = 0.0
        return value


def trial(search: Search, statement: Term, precision: int) -> bool | None:
    """A statement and its negation share one run."""
    negated = statement.op == "not"
    key = (statement.args[0] if negated else statement, precision)
    if key not in search.evaluations:
        with ctx.workprec(precision):
            truth = _Metered(search, precision).truth(key[0])
        if truth is None:
            return None
        search.evaluations[key] = truth
    return search.evaluations[key] != negated


def by_evaluation(context: Context, goal: Term, precisions: Sequence[int] = PRECISIONS[:1]) -> Theorem | None:
    for precision in precisions:
        context.search.spend(5)
        if (truth := trial(context.search, goal, precision)) is not None:
            return attempt(rules.ball, goal, precision) if truth else None
    return None
