"""Normal forms: a mean is split into means of monomials, and an event into the indicators of its parts."""

from collections.abc import Iterator

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import power
from symvc.prover.comparison import comparison, reduced
from symvc.prover.context import Context, Rules
from symvc.prover.logic import attempt, backwards, chain, congruence, evident, first, left, linear, put, right
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.ranges import is_sum
from symvc.prover.probability import independence
from symvc.prover.probability.integrability import combined, finite_mean, separated, summed
from symvc.prover.probability.space import Space, entered, facts_about, is_finite, is_random
from symvc.terms.build import ONE, ZERO, eq
from symvc.terms.probability import indicator, is_indicator
from symvc.terms.term import BOOL, Term, lam, literal_power, make, mul, subterms, var


def _expect(context: Context, atom: Term) -> Theorem | None:
    if is_finite(atom.args[0]):
        return rules.conjunct(finite_mean(context, atom), 1)
    space, body = entered(context, atom)
    if space.w not in body.free:
        return rules.conjunct(space.rule("expect-constant", c=body), 1)
    if right(normal := space.inside.normal(body)) is not body:
        return space.same_mean(normal)
    if separated(body, space.w) != ([(ONE, body)], ZERO):
        equation, linearity = combined(space, body)
        return context.search.note(
            chain(space.same_mean(equation), rules.conjunct(linearity, 1)), "linearity of the mean"
        )
    methods = (_as_given, _of_coin, _of_square, _of_independent, _of_sum, independence.mean_of_its_like)
    return first(attempt(method, space, body) for method in methods)


def _as_given(space: Space, body: Term) -> Theorem | None:
    """A universal fact gives this mean a value."""
    for fact in facts_about(space.context, lam(space.w, body)):
        if fact.statement.op == "eq" and fact.statement not in space.context.facts:
            for equation in (fact, rules.symmetric(fact)):
                if left(equation) is space.mean(body) and all(
                    part.op != "expect" for part in subterms(right(equation))
                ):
                    return equation
    return None


def _of_coin(space: Space, body: Term) -> Theorem | None:
    """Any function of a variable with two values is linear in that variable."""
    for fact in facts_about(space.inside, body):
        options = fact.statement.args
        if fact.statement.op != "or" or [option.op for option in options] != ["eq", "eq"]:
            continue
        (x, a), (again, b) = (option.args for option in options)
        g = independence.function_of(body, x, space.w)
        if x is again and x is not body and g is not None and not is_random(a + b):
            line = g(a) + (g(b) - g(a)) / (b - a) * (x - a)
            goal, branches = eq(body, line), []
            for option in options:
                there = rules.rewrite(goal, [rules.assume(option)])
                branches.append(
                    rules.discharge(option, backwards(there, same_fraction(space.inside, *right(there).args)))
                )
            return space.same_mean(linear(goal, fact, *branches))
    return None


def _of_square(space: Space, body: Term) -> Theorem | None:
    if literal_power(body) != 2 or not is_sum(total := body.args[0]):
        return None
    i = space.inside.new_variable("i", "int", body)
    for fact, sequence, a, b in independence.families(space):
        g = independence.function_of(total.args[0](i), sequence(i, space.w), space.w)
        if g is not None and total.args[1:] == (a, b):
            images = space.apply("independent-images", [fact], Z=sequence, g=lam(i, g), a=a, b=b)
            rule = space.rule("expect-square-sum", Z=lam(i, lam(space.w, total.args[0](i))), a=a, b=b)
            result = rules.apply(rule, [images, space.context.need(rule.statement.args[0].args[1])])
            return space.context.search.note(rules.conjunct(result, 1), "variances of independent variables add up")
    return None


def _of_independent(space: Space, body: Term) -> Theorem | None:
    if (found := independence.splitting(space, body)) is None:
        return None
    return space.context.search.note(chain(space.same_mean(found[0]), rules.conjunct(found[1], 1)), "independence")


def _of_sum(space: Space, body: Term) -> Theorem:
    equation, linearity = summed(space, body)
    return chain(
        space.same_mean(equation), space.context.search.note(rules.conjunct(linearity, 1), "linearity of the mean")
    )


def _indicator(context: Context, atom: Term) -> Theorem | None:
    if not is_indicator(atom) or not is_random(event := atom.args[0]):
        return None
    if event.op in ("not", "and", "or", "implies"):
        letters = [var(f"p{k}", BOOL) for k in range(len(event.args))]
        ones = [indicator(letter) for letter in letters]
        value = {
            "not": 1 - ones[0],
            "and": mul(*ones),
            "or": 1 - mul(*[1 - one for one in ones]),
            "implies": 1 - ones[0] * (1 - ones[-1]),
        }[event.op]
        schema = evident(eq(indicator(make(event.op, tuple(letters))), value), False)
        return rules.instantiate(schema, dict(zip(letters, event.args, strict=True)))
    if comparison(event) and right(equivalence := reduced(context, event)) is not event:
        return congruence(atom, 0, equivalence)
    return None


def align_indicators(_: Context, form: Term, present: list[Term]) -> Iterator[Theorem]:
    """An indicator is its own square."""
    if any(map(is_indicator, present)):
        for part in subterms(form):
            if (degree := literal_power(part) or 0) > 1 and is_indicator(part.args[0]) and part.args[0] in present:
                one = indicator(var("p", BOOL))
                yield put(evident(eq(power(one, degree), one), False), p=part.args[0].args[0])


RULES: Rules = {"expect": _expect, "ite": _indicator}
