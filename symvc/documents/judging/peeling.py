"""Two sides that differ only inside one mean, supremum or integral are compared there, at every point."""

from dataclasses import dataclass

from symvc.documents.judging.translation import ANALYTIC
from symvc.terms.meaning.scope import BINDERS
from symvc.terms.written import Formula, Kind, is_statement, relation, ungrouped

_GROWING = (Kind.EXPECTATION, Kind.PROBABILITY, Kind.OVER)  # each keeps a weak inequality, but for a product


@dataclass(frozen=True)
class Peeled:
    claim: Formula
    bound: tuple[Formula, ...]  # the variables that are free in it now


def peeled(claim: Formula) -> Peeled | None:
    """A claim from which this one follows wherever both of its sides exist."""
    if claim.kind is not Kind.RELATION or claim.text not in ("=", "<=", ">="):
        return None
    left, right = map(ungrouped, claim.args)
    bound: list[Formula] = []
    found = None
    while (place := _only_difference(left, right)) is not None:
        kind = left.kind
        if claim.text != "=" and (kind not in _GROWING or left.text == "product"):
            break
        if kind in (Kind.DERIVATIVE, Kind.LOGIC, Kind.RELATION) or kind in BINDERS and place not in BINDERS[kind]:
            break
        if not place and kind in (Kind.APPLY, Kind.INDEXED, Kind.GROWTH):
            break
        bound += left.args[:1] if kind in BINDERS else ()
        left, right = ungrouped(left.args[place]), ungrouped(right.args[place])
        if is_statement(left) and is_statement(right):
            events = (right, left) if claim.text == ">=" else (left, right)
            return Peeled(Formula(Kind.LOGIC, events, "iff" if claim.text == "=" else "implies"), tuple(bound))
        if kind in ANALYTIC:
            found = Peeled(relation(left, claim.text, right), tuple(bound))
    return found


def _only_difference(left: Formula, right: Formula) -> int | None:
    if (left.kind, left.text, len(left.args)) != (right.kind, right.text, len(right.args)):
        return None
    places = [place for place, (a, b) in enumerate(zip(left.args, right.args, strict=True)) if a != b]
    return places[0] if len(places) == 1 else None
