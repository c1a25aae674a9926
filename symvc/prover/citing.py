"""Finding the instances of a cited result that bear on a goal. Any instance is true, so matching may be loose."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms, is_arithmetic
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, linear_in, unknowns
from symvc.prover.logic import attempt
from symvc.terms.build import conj
from symvc.terms.probability import unapplied
from symvc.terms.term import REAL, Sort, Term, fits, fresh, lam, ordered, replace, subterms, var

Binding = dict[Term, Term]
_MOST_INSTANCES = 10


class Citation(NamedTuple):
    """A theorem, the name to give it in an explanation, and for each of its quantifiers the variable it was about."""

    theorem: Theorem
    name: str = ""
    quantified: tuple[Term, ...] = ()


def instances(citation: Citation, goal: Term, facts: Sequence[Term]) -> list[Theorem]:
    theorem, usual = citation.theorem, {}
    fixed = conj(*theorem.hypotheses).free
    general = {x: x for x in ordered(theorem.statement.free - fixed)}
    # Renamed, so that the pattern's variables differ from the goal's.
    renamed = {x: var(f"?{x.data[0]}", x.sort) for x in (*general, *citation.quantified)}
    theorem = rules.instantiate(theorem, {x: renamed[x] for x in general})
    for x in citation.quantified:
        theorem = rules.specialise(theorem, renamed[x])
    present = {x.data[0]: x for x in conj(goal, *facts).free}
    for x, pattern in renamed.items():
        namesake = present.get(x.data[0], x)
        usual[pattern] = namesake if fits(namesake.sort, x.sort) else x
    found = [{}, *islice(_bindings(theorem.statement, goal, facts, usual), 200)]
    tables = {tuple((x, binding.get(x, usual[x])) for x in usual): None for binding in found}
    chosen = sorted(tables, key=lambda table: any(value.free - set(present.values()) for _, value in table))
    if any(part.op == "expect" for part in subterms(theorem.statement)):  # no sample has a value for a stray variable
        chosen = [table for table in chosen if all(value.free <= set(present.values()) for _, value in table)]
    return [rules.instantiate(theorem, table) for table in chosen[:_MOST_INSTANCES]]


def _bindings(statement: Term, goal: Term, facts: Sequence[Term], general: Mapping[Term, Term]) -> Iterator[Binding]:
    condition, conclusion = statement.args if statement.op == "implies" else (conj(), statement)
    targets = [part for part in subterms(goal) if not part.loose]
    elsewhere = targets + [part for part in subterms(conj(*facts)) if not part.loose and part not in targets]
    triggers = [conclusion, *sorted(unknowns(conclusion), key=lambda atom: atom.key, reverse=True)]
    triggers += [side for side in conclusion.args if is_arithmetic(side)]
    triggers = [trigger for trigger in triggers if trigger.op != "var" and not trigger.free.isdisjoint(general)]
    others = triggers + [atom for atom in unknowns(condition) if atom.op != "var"]

    def completed(binding: Binding, rest: list[Term]) -> Iterator[Binding]:
        open_ = [trigger for trigger in rest if any(x in general and x not in binding for x in trigger.free)]
        if not open_:
            yield binding
            return
        for target in elsewhere:
            if target.op == open_[0].op and (wider := match(open_[0], target, general, binding)) and wider != binding:
                yield from completed(wider, open_[1:])
        yield from completed(binding, open_[1:])

    for trigger in triggers:
        for target in targets:
            if target.op == trigger.op and (binding := match(trigger, target, general, {})):
                yield from islice(completed(binding, others), 3)


def match(pattern: Term, term: Term, general: Mapping[Term, Term], binding: Binding) -> Binding | None:
    """`binding` extended so that `pattern` becomes `term`, up to arithmetic."""
    return attempt(_match, pattern, term, general, binding)


def _abstracted(sort: Sort, arguments: Sequence[Term], term: Term) -> Term:
    """The function of this sort that takes the bound variables `arguments` to `term`."""
    if not arguments:
        return term
    wider = fresh("wider", sort[0], term)
    return lam(wider, _abstracted(sort[1], arguments[1:], replace(term, {arguments[0]: wider})))


def _match(pattern: Term, term: Term, general: Mapping[Term, Term], binding: Binding) -> Binding | None:
    unbound = [x for x in ordered(pattern.free) if x in general and x not in binding]
    if not unbound:
        value = replace(pattern, binding)
        return binding if value is term or (fits(value.sort, REAL) and expand(value) is expand(term)) else None
    if pattern.op == "var":
        return binding | {pattern: term} if fits(term.sort, pattern.sort) else None
    head, arguments = unapplied(pattern)
    if head is unbound[0] and all(x.op == "var" and x.data[0].startswith("matched") for x in arguments):
        return _match(head, _abstracted(head.sort, arguments, term), general, binding)
    if pattern.op == term.op == "lambda" and pattern.data == term.data:
        x = fresh("matched", pattern.data, pattern, term)
        found = _match(pattern(x), term(x), general, binding)
        return found if found and all(x not in value.free for value in found.values()) else None
    if pattern.op == term.op and len(pattern.args) == len(term.args) and pattern.op != "lambda":
        extended: Binding | None = binding
        for part, target in sorted(zip(pattern.args, term.args, strict=True), key=lambda pair: is_arithmetic(pair[0])):
            extended = match(part, target, general, extended) if extended is not None else None
        if extended is not None:
            return extended
    if is_arithmetic(pattern) and len(unbound) == 1 and fits(term.sort, REAL):
        gap = expand(replace(pattern, binding) - term)
        if sum(unbound[0] in atom.free for atom in atoms(gap)) == 1 and (line := linear_in(gap, unbound[0])):
            return _match(unbound[0], expand(-line[1] / line[0]), general, binding) if line[0].op == "num" else None
    return None
