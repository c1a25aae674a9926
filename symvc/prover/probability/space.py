"""Reasoning at one outcome, and the instances of universal facts that bear on a term."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import unknowns
from symvc.prover.context import Context
from symvc.prover.lemmas import lemma
from symvc.prover.logic import attempt, backwards, left, put, right, split
from symvc.terms.probability import OMEGA, unapplied
from symvc.terms.term import OUTCOME, Operand, Term, call, fits, fresh, lam, ordered, subterms


@dataclass(frozen=True)
class Space:
    """`inside` is `context` with one more variable, the outcome `w`."""

    context: Context
    law: Term
    w: Term
    inside: Context

    def mean(self, body: Term) -> Term:
        return call("expect", self.law, lam(self.w, body))

    def has_mean(self, body: Term) -> Term:
        return call("has_mean", self.law, lam(self.w, body))

    def integrable(self, body: Term, depth: int = 0) -> Theorem:
        return self.context.need(self.has_mean(body), depth)

    def rule(self, name: str, /, **values: Operand) -> Theorem:
        """An instance of a lemma, where X, Y and A are given as terms in the outcome."""
        self.context.search.spend(8)
        functions = {key: lam(self.w, value) for key, value in values.items() if key in ("X", "Y", "A")}
        return put(lemma(name), law=self.law, **values | functions)

    def apply(self, name: str, premises: Sequence[Theorem], /, **values: Operand) -> Theorem:
        return rules.apply(self.rule(name, **values), premises)

    def everywhere(self, theorem: Theorem) -> Theorem:
        return rules.generalise(self.w, theorem)

    def same_mean(self, equation: Theorem) -> Theorem:
        return rules.conjunct(self._same(equation), 0)

    def transported(self, equation: Theorem, integrable: Theorem) -> Theorem:
        """The left side of `equation` has a mean, as its right side has."""
        return backwards(rules.conjunct(self._same(equation), 1), integrable)

    def _same(self, equation: Theorem) -> Theorem:
        return self.apply("random-equal", [self.everywhere(equation)], X=left(equation), Y=right(equation))

    def combination(self, pairs: Sequence[tuple[Term, Term]], constant: Term) -> Theorem:
        """The constant plus each weight times its variable has a mean, and what that is."""
        result, whole = self.rule("expect-constant", c=constant), constant
        for weight, variable in reversed(pairs):
            so_far = result.statement.args[1].args[1]
            result = self.apply(
                "expect-combine", [self.integrable(variable), result], c=weight, X=variable, Y=whole, d=so_far
            )
            whole = weight * variable + whole
        return result


def entered(context: Context, atom: Term, *avoid: Term) -> tuple[Space, Term]:
    """The space of a mean, and the variable that it averages."""
    w = context.new_variable(OMEGA.data[0], OUTCOME, atom, *avoid)
    return Space(context, atom.args[0], w, context.ranging(w)), atom.args[1](w)


def is_random(term: Term) -> bool:
    return any(x.sort == OUTCOME for x in term.free)


def is_finite(law: Term) -> bool:
    return law.op == "weighted"


def facts_about(context: Context, term: Term) -> list[Theorem]:
    """The facts without a quantifier, and the others at the arguments that functions have in `term`."""

    def collect() -> list[Theorem]:
        return [each for fact in list(context.facts.values()) for each in _instances(context, fact, term)]

    return context.remember(("facts about", term), collect, [])


def _places(term: Term) -> Iterator[tuple[tuple[Term, int], Term]]:
    for part in subterms(term):
        if part.op == "app" and not part.args[1].loose:
            head, arguments = unapplied(part)
            yield (head, len(arguments)), part.args[1]


def values_for(x: Term, body: Term, term: Term) -> list[Term]:
    """What `term` passes to the functions to which `body` passes x."""
    slots = [place for place, argument in _places(body) if argument is x]
    values = ordered(term.free) if x.sort == OUTCOME else [value for place, value in _places(term) if place in slots]
    return [value for value in dict.fromkeys(values) if fits(value.sort, x.sort)][:4]


def _instances(context: Context, fact: Theorem, term: Term, general: bool = False) -> Iterator[Theorem]:
    statement = fact.statement
    if statement.op == "and":
        yield from (each for part in split(fact) for each in _instances(context, part, term, general))
    elif statement.op == "implies" and general and (met := attempt(context.meet, fact)):
        yield from _instances(context, met, term, general)
    elif statement.op != "forall":
        yield fact
    else:
        x = fresh("any", statement.args[0].sort[0], statement)
        for value in values_for(x, statement.args[0](x), term):
            context.search.spend(5)
            yield from _instances(context, rules.specialise(fact, value), term, True)


def instances_about(context: Context, atom: Term) -> Iterator[Theorem]:
    """What universal facts say of a random variable, or of a mean, in normal form."""
    if atom.op == "expect" or is_random(atom):
        for fact in facts_about(context, atom):
            parts = unknowns(fact.statement)
            bears = atom in parts or (
                atom.op == "expect" and not is_random(fact.statement) and any(part.op == "expect" for part in parts)
            )
            if bears and fact.statement not in context.facts:
                yield from context.digest(fact)
