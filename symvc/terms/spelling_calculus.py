"""Limits, series and integrals as their authors wrote them. This is for display; no verdict depends on it."""

from collections.abc import Callable

from symvc.terms.build import floor
from symvc.terms.convergence import is_series, ray_of
from symvc.terms.term import INT, Term, fresh, lam, open_lambda, replace, subterms, var
from symvc.terms.written import INFINITY, Formula, Kind, negated, relation, symbol

Spell = Callable[[Term], Formula]
Opened = Callable[..., tuple[Formula, Term]]


def spellings(spell: Spell, opened: Opened) -> dict[str, Spell]:
    def ranged(kind: Kind, function: Term, *ends: Formula, side: str = "") -> Formula:
        taken = [var(node.text) for end in ends for node in end.walk() if node.kind is Kind.SYMBOL]
        name, body = opened(function, *taken)
        return Formula(kind, (name, *ends, spell(body)), side)

    def limit(function: Term) -> Formula:
        t, body = open_lambda(function, "t")
        if is_series(t, body):
            return ranged(Kind.SUM, body.args[0], spell(body.args[1]), INFINITY)
        if ray := ray_of(t, body):
            ends = (spell(ray[0]), INFINITY) if ray[1] > 0 else (negated(INFINITY), spell(ray[0]))
            return ranged(Kind.INTEGRAL, body.args[0], *ends)
        points = [part.args[0] for part in subterms(body) if part.op == "add" and part.free and not part.loose]
        paths = [(floor(t), INFINITY, ""), (-t, negated(INFINITY), "")]
        paths += [
            (a + step / t, spell(a), side) for a in points if t not in a.free for step, side in ((1, "+"), (-1, "-"))
        ]
        for path, point, side in paths:
            x = fresh("x", INT if path.sort == INT else t.sort, body)
            if t not in (inner := replace(body, {path: x})).free:
                return ranged(Kind.LIMIT, lam(x, inner), point, side=side)
        return ranged(Kind.LIMIT, function, INFINITY)

    def tends(term: Term) -> Formula:
        function, value = term.args
        if value.op == "limit" and value.args[0] is function:
            return Formula(Kind.APPLY, (symbol(r"\mathrm{converges}"), spell(value)))
        return relation(limit(function), "=", spell(value))

    def integral(term: Term) -> Formula:
        return ranged(Kind.INTEGRAL, term.args[0], *map(spell, term.args[1:]))

    return {
        "limit": lambda term: limit(term.args[0]),
        "limit_at": lambda term: ranged(Kind.LIMIT, term.args[0], spell(term.args[1])),
        "tends": tends,
        "integral": integral,
        "integrable": lambda term: Formula(Kind.APPLY, (symbol(r"\mathrm{exists}"), integral(term))),
        "eventually": lambda term: Formula(
            Kind.APPLY, (symbol(r"\mathrm{eventually}"), spell(opened(term.args[0])[1]))
        ),
    }
