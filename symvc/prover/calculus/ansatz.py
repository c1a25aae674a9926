"""Undetermined coefficients. This proposes antiderivatives and telescoping terms; it proves nothing."""

from collections.abc import Sequence

from symvc.kernel.polynomial import atoms, denominators
from symvc.prover.algebra import expand, factored, fraction, monomial, power, summands
from symvc.prover.calculus.eventual import undecided
from symvc.prover.context import Context
from symvc.prover.logic import Stuck
from symvc.terms.build import ONE, ZERO, ne
from symvc.terms.term import REAL, Term, add, mul, var

_MOST_CANDIDATES = 60
Row = dict[int, Term]  # the coefficient of each unknown; that of -1 is the constant


def is_usable(context: Context, candidate: Term) -> bool:
    return all(context.show(ne(denominator, 0)) for denominator in denominators(candidate))


def combination(outer: Context, inside: Context, x: Term, target: Term, parts: Sequence[Term]) -> list[Term]:
    """Weights, free of `x`, with which `parts` add up to `target`."""
    if len(parts) > _MOST_CANDIDATES:
        raise Stuck
    unknowns = {var(f"weight {i}", REAL): i for i in range(len(parts))}
    forms = [inside.simple(part) for part in parts]
    gap = inside.simple(add(*[weight * form for weight, form in zip(unknowns, forms, strict=True)], -target))
    groups: dict[Term, dict[int, list[Term]]] = {}
    for summand in summands(fraction(gap)[0]):
        coefficient, powers = monomial(summand)
        column = next((unknowns[atom] for atom in powers if atom in unknowns), -1)
        shape = mul(*[power(*pair) for pair in powers.items() if x in pair[0].free])
        fixed = [power(*pair) for pair in powers.items() if x not in pair[0].free and pair[0] not in unknowns]
        groups.setdefault(shape, {}).setdefault(column, []).append(mul(coefficient, *fixed))
    rows = [{column: expand(add(*terms)) for column, terms in group.items()} for group in groups.values()]
    return _solved(outer, rows, len(parts))


def _solved(context: Context, rows: list[Row], count: int) -> list[Term]:
    def tidy(term: Term) -> Term:
        context.search.spend(3 + term.size // 4)
        return expand(term) if all(atom.op == "var" for atom in atoms(term)) else context.simple(term)

    def is_nonzero(entry: Term) -> bool:
        return entry.op == "num" or context.show(ne(entry, 0)) is not None

    def without(row: Row, column: int, pivot: Row) -> Row:
        if column not in row:
            return row
        changed = {j: tidy(row.get(j, ZERO) - row[column] * entry) for j, entry in pivot.items()}
        return {j: entry for j, entry in (row | changed).items() if entry is not ZERO}

    pivots: dict[int, Row] = {}
    while True:
        options = sorted(
            (entry.size, column, len(row), position)
            for position, row in enumerate(rows)
            for column, entry in row.items()
            if column >= 0
        )
        usable = (each for each in options if is_nonzero(rows[each[3]][each[1]]))
        if (best := next(usable, None)) is None:
            break
        column, chosen = best[1], rows.pop(best[3])
        pivot = {j: ONE if j == column else tidy(entry / chosen[column]) for j, entry in chosen.items()}
        rows = [without(row, column, pivot) for row in rows]
        pivots = {j: without(row, column, pivot) for j, row in pivots.items()} | {column: pivot}
    if any(-1 in row for row in rows):
        entries = [entry for row in rows if -1 in row for column, entry in row.items() if column >= 0]
        undecided(context).extend(factor for entry in entries for factor, _ in factored(entry).factors)
        raise Stuck
    return [tidy(-pivots.get(column, {}).get(-1, ZERO)) for column in range(count)]


def weighted(weights: Sequence[Term], parts: Sequence[Term]) -> Term:
    pairs = [(weight, part) for weight, part in zip(weights, parts, strict=True) if weight is not ZERO]
    return add(*[part if weight is ONE else weight * part for weight, part in pairs])
