"""The meaning of probabilities, means, events, and of suprema and sums over a class."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import reduce

from symvc.errors import UnsupportedError
from symvc.terms.build import TRUE, between, conj, conjuncts, exists, floor, forall, implies, is_integer
from symvc.terms.growth import FAMILY, POINTS
from symvc.terms.meaning import randomness
from symvc.terms.meaning.classes import Classes, generalised, size_of
from symvc.terms.meaning.randomness import MEANS, NAMES, equation_in, name_in, uses
from symvc.terms.meaning.scope import BINDERS, Meanings, Scope, is_integer_domain, members, parts
from symvc.terms.meaning.statements import flat, membership
from symvc.terms.probability import (
    CLASS,
    LAW,
    OMEGA,
    alike,
    alike_family,
    chance,
    covariance,
    expect,
    independent,
    independent_family,
    indicator,
    surely,
    unapplied,
)
from symvc.terms.term import BOOL, INT, OUTCOME, REAL, Sort, Term, call, lam, num, var
from symvc.terms.term import replace as substitute
from symvc.terms.written import Formula, Kind, ungrouped

_OWN = (*MEANS, Kind.INDICATOR, Kind.PROPERTY, Kind.OVER)
VALUE_OF_MEMBER = r"\mathrm{value}"


def scope_for(meanings: Meanings, claims: Sequence[Formula], given: Sequence[Formula]) -> tuple[Scope, list[Formula]]:
    """The scope in which to read these formulas, and the givens with what that reading takes for granted."""
    plain, classes = Scope(meanings, claims, given), Classes([*claims, *given])
    if not classes.names and not any(node.kind in _OWN for each in (*claims, *given) for node in each.walk()):
        return plain, list(given)
    given = generalised(claims, given)
    given = randomness.with_reading(Scope(meanings, claims, given), claims, given)
    return RandomScope(meanings, claims, given), given


class RandomScope(Scope):
    """Random letters are functions of the outcome OMEGA, and a given that defines one is an abbreviation."""

    def __init__(self, meanings: Meanings, formulas: Sequence[Formula], givens: Sequence[Formula]) -> None:
        super().__init__(meanings, formulas, givens)
        self.formulas = [*formulas, *givens]
        self.classes = Classes(self.formulas)
        self.uses = [use for formula in self.formulas for use in uses(self, formula)]
        self.events = {use.name for use in self.uses if use.is_event}
        self.random = randomness.declared(self, self.formulas, "random", "independent", "iid") | self.events
        self.abbreviations: dict[str, tuple[Formula, Formula]] = {}
        self.general: list[Formula] = []  # the givens that define a function for all its arguments
        for given in self.givens:
            self._abbreviate(given)

    def _abbreviate(self, given: Formula) -> None:
        if (pair := equation_in(given)) is None or (name := name_in(self, pair[0])) in self.abbreviations:
            return
        parameters = () if self.variable_name(pair[0]) else pair[0].args[1:]
        averaged = {use.node for use in uses(self, given) if use.means and use.name in self.random}
        if pair[0].kind is Kind.APPLY and given.kind is Kind.RELATION and averaged.intersection(parameters):
            raise UnsupportedError(rf"the mean that defines {name} may hold its random argument fixed; use \forall")
        quantified: list[Formula] = []
        inner = given
        while inner.kind is Kind.QUANTIFIER:
            quantified, inner = [*quantified, inner.args[0]], ungrouped(inner.args[1])
        used = [use.name for use in uses(self, pair[1])]
        for _ in self.abbreviations:
            used += [
                use.name
                for other in set(used) & set(self.abbreviations)
                for use in uses(self, self.abbreviations[other][1])
            ]
        is_general = bool(parameters) and len(parameters) == len(quantified) and set(parameters) == set(quantified)
        is_plain = self.variable_name(pair[0]) or pair[0].args[0].kind is Kind.SYMBOL
        if name in used or name in self.classes.members or not is_plain or len(set(parameters)) < len(parameters):
            return
        if is_general or (not quantified and (name in self.random or parameters) and self._is_only_use(name, pair[0])):
            self.abbreviations[name] = pair
            self.general += [given] * is_general

    def _is_only_use(self, name: str, node: Formula) -> bool:
        """Whether the name has no other arguments anywhere, and nothing binds these."""
        bound = {part.args[0] for formula in self.formulas for part in formula.walk() if part.kind in BINDERS}
        others = {use.node for use in self.uses if use.name == name and use.node.kind is node.kind}
        return others == {node} and (bool(self.variable_name(node)) or bound.isdisjoint(node.walk()))

    def assumed(self, formula: Formula) -> list[Term]:
        said = [self.statement(part) for part in parts(formula) if part not in self.general]
        return [surely(each) for statement in said for each in conjuncts(statement)]

    def understood(self) -> list[Term]:
        """A class of hypotheses or functions, written in script, has members."""
        x, names = var("x"), sorted(self.classes.names - self.classes.growing)
        finite = [
            self._size(name) >= int(name.startswith(r"\mathcal")) for name in names if name in self.classes.finite
        ]
        return finite + [
            exists(x, var(name, CLASS)(x)) for name in names if name.startswith(r"\mathcal") and not finite
        ]

    def meaning(self, formula: Formula) -> Term:
        kind, args = formula.kind, formula.args
        if kind in NAMES:
            return self._named(formula)
        if (name := size_of(formula)) in self.classes.finite:
            return self._size(str(name))
        if kind is Kind.LOGIC and formula.text in ("union", "intersection", "complement"):
            word = {"union": "or", "intersection": "and", "complement": "not"}[formula.text]
            return super().meaning(replace(formula, text=word))
        if kind is Kind.MEMBER and args[1].kind is Kind.SYMBOL:
            return flat(*[self._inside(self.meaning(x), args[1]) for x in members(args[0])])
        if kind is Kind.QUANTIFIER and ungrouped(args[1]).kind is Kind.PROPERTY:
            return self._family(formula)
        if kind is Kind.OVER or (kind is Kind.QUANTIFIER and args[2:] and args[2].kind is Kind.SYMBOL):
            return self._over(formula)
        if kind is Kind.PROPERTY:
            return self._property(formula)
        if kind is Kind.VARIANCE:
            return covariance(self.number(args[0]), self.number(args[-1]))
        if kind is Kind.EXPECTATION:
            return expect(self.number(args[0]))
        if kind in (Kind.PROBABILITY, Kind.INDICATOR):
            return (chance if kind is Kind.PROBABILITY else indicator)(self.statement(args[0]))
        return super().meaning(formula)

    def _named(self, formula: Formula) -> Term:
        name, is_plain = name_in(self, formula), self.variable_name(formula) is not None
        if name in self.classes.names:
            raise UnsupportedError(f"{name} is a class, and is also used as a number")
        if name in self.abbreviations and name not in self.bound and formula.kind is self.abbreviations[name][0].kind:
            return self._unfolded(formula, *self.abbreviations[name])
        if formula.kind is Kind.APPLY and name in self.classes.members and formula.args[0].kind is Kind.SYMBOL:
            member, points = self._named(formula.args[0]), [self.number(arg) for arg in formula.args[1:]]
            if member.sort == POINTS:
                if len(points) > 1:
                    raise UnsupportedError("a member of a class with a growth function takes one point")
                return indicator(member(*points))
            return _applied(VALUE_OF_MEMBER, [member, *points], REAL)
        if is_plain and name in self.classes.sets and name not in self.bound:
            if name in self.random:
                raise UnsupportedError("a member of a class with a growth function cannot be random")
            return var(name, POINTS)
        if is_plain and name in self.classes.members and self.classes.finite and name not in self.bound:
            return floor(_applied(name, [OMEGA], REAL)) if name in self.random else var(name, INT)
        if name in self.bound or name not in self.random:
            return super().meaning(formula)
        head, arguments = unapplied(super().meaning(formula))
        return _applied(head.data[0], [*arguments, OMEGA], BOOL if name in self.events else REAL)

    def _unfolded(self, use: Formula, left: Formula, right: Formula) -> Term:
        inner = copy(self)
        # The names that are bound at the use do not reach into the definition, but new variables must avoid theirs.
        inner.bound = {f"outer {name}": value for name, value in self.bound.items()}
        if use == left and not any(equation_in(given) == (left, right) for given in self.general):
            return inner.number(right)
        if len(use.args) != len(left.args):
            raise UnsupportedError(f"{left.args[0].text} is defined with another number of arguments")
        # The arguments go in last, so that a mean in the definition does not average over a random argument.
        values = {}
        for parameter, argument in zip(left.args[1:], map(self.meaning, use.args[1:]), strict=True):
            placeholder, inner = inner.binding(parameter, argument.sort)
            values[placeholder] = argument
        return substitute(inner.number(right), values)

    def _size(self, name: str) -> Term:
        return var(f"|{name}|", INT)

    def _inside(self, member: Term, domain: Formula) -> Term:
        if domain.kind is not Kind.SYMBOL:
            return membership(self, member, domain)
        if domain.text in self.random or domain.text in self.bound:
            raise UnsupportedError(f"the class {domain.text} must be fixed")
        if domain.text in self.classes.finite:
            return flat(is_integer(member), between(1, member, self._size(domain.text)))
        if (member.sort == POINTS) != (domain.text in self.classes.growing) or member.sort == BOOL:
            raise UnsupportedError(f"a member of {domain.text} must be a plain symbol that is in no other class")
        return var(domain.text, FAMILY if member.sort == POINTS else CLASS)(member)

    def _over(self, formula: Formula) -> Term:
        name, body, *written = formula.args
        if not written and any(node.kind is Kind.INDEXED and name in node.args[1:] for node in body.walk()):
            written = [randomness.usual_range(self.formulas, name)]
        domain = written[0] if written else Formula(Kind.DOMAIN, text="R")
        is_class = domain.kind is Kind.SYMBOL
        is_finite = domain.kind is Kind.RANGE or (is_class and domain.text in self.classes.finite)
        sort = INT if is_finite or is_integer_domain(domain) else REAL
        x, inner = self.binding(name, POINTS if is_class and domain.text in self.classes.growing else sort)
        inside, word = self._inside(x, domain), formula.text
        if word in ("union", "exists"):
            return exists(x, flat(inside, inner.statement(body)))
        if word in ("intersection", "forall"):
            return forall(x, implies(inside, inner.statement(body)))
        value = inner.number(body)
        if word in ("sum", "product"):
            if not is_finite:
                raise UnsupportedError(f"this {word} needs a range of integers or a finite class")
            return call(
                word, lam(x, value), *([num(1), self._size(domain.text)] if is_class else map(self.number, domain.args))
            )
        # Finitely many values attain their supremum.
        op = "maximum" if word in ("max", "min") and not (is_finite or domain.kind is Kind.SET) else "sup"
        if word in ("sup", "max"):
            return call(op, lam(x, inside), lam(x, value))
        return -call(op, lam(x, inside), lam(x, -value))

    def _variable(self, formula: Formula) -> Term:
        """An event is independent of something if its indicator is."""
        term = self.meaning(formula)
        return indicator(term) if term.sort == BOOL else self.number(formula)

    def _property(self, formula: Formula) -> Term:
        if formula.text in ("random", "constant"):
            return TRUE
        if len(formula.args) < 2:
            raise UnsupportedError("independence needs two or more variables, or a sequence")
        first, *others = map(self._variable, formula.args)
        together = independent(len(formula.args))(LAW, *[lam(OMEGA, x) for x in (first, *others)])
        return conj(together, *[alike(x, first) for x in others if formula.text == "iid"])

    def _family(self, formula: Formula) -> Term:
        name, stated, *domain = formula.args
        if (stated := ungrouped(stated)).text in ("random", "constant"):
            return TRUE
        if formula.text != "forall" or len(stated.args) > 1 or not domain or domain[0].kind is not Kind.RANGE:
            raise UnsupportedError(r"write an independent sequence with its ends, as in X_1, \dots, X_N")
        i, inner = self.binding(name, INT)
        ends, member = [self.number(end) for end in domain[0].args], inner._variable(stated.args[0])
        if any(end.sort != INT for end in ends):
            raise UnsupportedError("the ends of an independent sequence must be integers")
        same = [alike_family(i, ends[0], ends[1], member)] * (stated.text == "iid")
        return conj(independent_family(i, ends[0], ends[1], member), *same)


def _applied(name: str, arguments: list[Term], value: Sort) -> Term:
    domains = [OUTCOME if argument.sort == OUTCOME else REAL for argument in arguments]
    return var(name, reduce(lambda sort, domain: (domain, sort), reversed(domains), value))(*arguments)
