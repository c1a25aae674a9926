"""Means, events and suprema as formulas. The outcome is left out, as it is on a blackboard."""

from collections.abc import Callable

from symvc.terms.build import TRUE, absolute
from symvc.terms.meaning.probability import VALUE_OF_MEMBER
from symvc.terms.probability import ALIKE, INDEPENDENT, OMEGA, is_indicator, unapplied
from symvc.terms.term import INT, OUTCOME, Term, fresh, var
from symvc.terms.written import INFINITY, Formula, Kind, relation, symbol

Spell = Callable[[Term], Formula]


def spelled(term: Term, spell: Spell) -> Formula | None:
    args = term.args
    if is_indicator(term):
        return Formula(Kind.INDICATOR, (spell(args[0]),))
    match term.op:
        case "expect":
            body = args[1](OMEGA)
            if is_indicator(body):
                return Formula(Kind.PROBABILITY, (spell(body.args[0]),))
            return Formula(Kind.EXPECTATION, (spell(body),))
        case "has_mean":
            return relation(Formula(Kind.EXPECTATION, (spell(absolute(args[1](OMEGA))),)), "<", INFINITY)
        case "forall" if args[0].sort[0] == OUTCOME:
            return spell(args[0](OMEGA))
        case "lambda" if term.data == "bool":
            return Formula(Kind.INDEXED, (symbol(r"\omega"), spell(term(TRUE))))
        case "implies" if args[0] is TRUE:
            return spell(args[1])
        case "sup" | "maximum":
            return _extreme(term, "sup" if term.op == "sup" else "max", spell)
        case "app":
            return _application(term, spell)
    return None


def _extreme(term: Term, word: str, spell: Spell) -> Formula:
    sort = term.args[0].sort[0]
    x = fresh("i" if sort == INT else "h", sort, term)
    domain, body = term.args[0](x), spell(term.args[1](x))
    if domain is TRUE:
        return Formula(Kind.OVER, (spell(x), body), word)
    if domain.op == "app" and domain.args[1] is x:
        return Formula(Kind.OVER, (spell(x), body, spell(domain.args[0])), word)
    if sort == INT and [part.op for part in domain.args] == ["le", "le"]:
        ends = spell(domain.args[0].args[0]), spell(domain.args[1].args[1])
        return Formula(Kind.OVER, (spell(x), body, Formula(Kind.RANGE, ends)), word)
    return Formula(Kind.APPLY, (symbol(rf"\mathrm{{{word}}}"), body, spell(domain)))


def _application(term: Term, spell: Spell) -> Formula | None:
    head, arguments = unapplied(term)
    if head.op == "var" and arguments[-1].sort == OUTCOME and arguments[-1].op == "var":
        return spell(term.args[0])
    if head.op == "var" and head.data[0] == VALUE_OF_MEMBER:
        return Formula(Kind.APPLY, tuple(map(spell, arguments)))
    if head.op == "var" and head.data[0].startswith(r"\mathcal") and term.sort == "bool":
        return Formula(Kind.MEMBER, (spell(arguments[0]), spell(head)))
    if term.sort != "bool" or head.op != "const":
        return None
    if head is INDEPENDENT:
        i = fresh("i", INT, term)
        member = Formula(Kind.PROPERTY, (spell(arguments[1](i, OMEGA)),), "independent")
        ends = Formula(Kind.RANGE, tuple(map(spell, arguments[2:])))
        return Formula(Kind.QUANTIFIER, (spell(i), member, ends), "forall", "dots")
    if head is ALIKE:
        laws = [Formula(Kind.APPLY, (spell(var(r"\mathrm{law}")), spell(x(OMEGA)))) for x in arguments[1:]]
        return relation(laws[0], "=", laws[1])
    if head.data[0] == "independent":
        return Formula(Kind.PROPERTY, tuple(spell(x(OMEGA)) for x in arguments[1:]), "independent")
    return None
