"""Inequalities between sums over sequences: the givens summed up, Cauchy-Schwarz and Jensen."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations_with_replacement, permutations

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import NONNEGATIVE, POSITIVE
from symvc.prover.algebra import closed_subterms, expand, factored, fraction, linear_in, power, summands
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.facts import digested
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, first, linear, nonlinear, required
from symvc.prover.normal.ranges import for_each, is_sum, within
from symvc.prover.settle import THOROUGH
from symvc.prover.tactics.bounds import by_elimination
from symvc.prover.tactics.counting_bounds import logarithms
from symvc.prover.tactics.scalars import above_term, as_scalars, has_elements, known_sums, opaque_parts
from symvc.terms.build import ONE, conj, exp, ln, summation
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, REAL, Term, call, lam, mul, replace

Settle = Callable[[Context, Term, Sequence[Theorem], int], Theorem | None]


class Family:
    """The sums over one range in a goal and its givens."""

    def __init__(self, context: Context, sums: Sequence[Term], logged: Sequence[Term]) -> None:
        self.context, self.sums = context, list(sums)
        self.logged = [total for total in sums if total in logged]  # those whose logarithm the goal takes
        self.i, self.inside = within(context, *sums)
        self.bodies = [ONE, *[total.args[0](self.i) for total in sums]]

    def total(self, body: Term) -> Term:
        return summation(self.i, self.sums[0].args[1], self.sums[0].args[2], body)

    def has(self, body: Term) -> bool:
        """Whether summing this normal polynomial brings in no other sum over a sequence."""
        top, bottom = fraction(body)
        parts = [_moving(part / bottom, self.i) for part in summands(top)]
        return all(part in self.bodies or not has_elements(part) for part in parts)

    def value(self, body: Term) -> Term:
        """The sum of `body`, or what the givens say that it is."""
        total = self.context.simple(self.total(body))
        for fact in self.context.known:
            if fact.statement.op == "eq" and (line := linear_in(polynomial_of(fact.statement), total)):
                if line[0].op == "num":
                    return expand(-line[1] / line[0])
        return total

    def summed(self, termwise: Theorem, reason: str) -> Theorem:
        """From 0 <= f(i), that the sum of f is not negative."""
        f, a, b = self.total(termwise.statement.args[1]).args
        shown = rules.apply(instance("sum-nonnegative", f=f, a=a, b=b), [for_each(self.sums[0], self.i, termwise)])
        return self.context.search.note(shown, reason)


def _moving(term: Term, i: Term) -> Term:
    return expand(mul(*[power(*pair) for pair in factored(term).factors if i in pair[0].free]))


def _givens(family: Family) -> Iterator[Theorem | None]:
    """Products of what is known of each term, summed."""
    inside = family.inside
    facts = [fact for fact in inside.known if fact.statement.op in ("le", "lt") and family.i in fact.statement.free]
    known = {polynomial_of(fact.statement): fact for fact in facts if has_elements(fact.statement)}
    bounds = [ONE, *[bound for bound in known if bound.op == "add"][:4]]
    for weight in [body for body in family.bodies if inside.has_sign(body, NONNEGATIVE)]:
        for pair in list(combinations_with_replacement(bounds, 2))[1:]:
            if family.has(expand(body := mul(weight, *pair))):
                signs = [inside.need(weight >= 0), *[known[bound] for bound in pair if bound is not ONE]]
                yield family.summed(rules.sign(body >= 0, signs), "sum the givens over the terms")


def _cauchy_schwarz(family: Family) -> Iterator[Theorem | None]:
    inside, seen = family.inside, set()
    for g, f in permutations(family.bodies, 2):
        h = expand(inside.simple(g**2) / f)
        is_wanted = family.has(h) or (f is ONE and g.op in ("sqrt", "mul") and any(map(_is_root, atoms(g))))
        if is_wanted and (g, h, f) not in seen and has_elements(mul(f, g)):
            seen.add((g, f, h))
            if each := inside.show(conj(f >= 0, h >= 0, g**2 <= f * h), int(h not in family.bodies)):
                _, a, b = family.sums[0].args
                bodies = {name: lam(family.i, body) for name, body in zip("fgh", (f, g, h), strict=True)}
                rule = instance("sum-cauchy-schwarz", a=a, b=b, **bodies)
                shown = rules.apply(rule, [for_each(family.sums[0], family.i, each)])
                yield family.context.search.note(shown, "the Cauchy-Schwarz inequality")


def _is_root(atom: Term) -> bool:
    return atom.op == "sqrt"


def _jensen(family: Family) -> Iterator[Theorem | None]:
    return (attempt(_tangent, family, *curve) for curve in _averages(family))


def _hoeffding(family: Family) -> Iterator[Theorem | None]:
    return (attempt(_chord, family, *curve) for curve in _averages(family))


def _averages(family: Family) -> Iterator[tuple[Term, Term, Term, Term]]:
    """Weights, a function, the points at which it is taken, and their mean."""
    z = family.inside.new_variable("z", REAL, *family.sums)
    for weight, function, point in dict.fromkeys(_curves(family, z)):
        if family.has(weight) and family.has(moment := family.inside.simple(weight * point)):
            if family.inside.has_sign(weight, NONNEGATIVE) and family.context.has_sign(family.value(weight), POSITIVE):
                mean = expand(family.value(moment) / family.value(weight))
                yield weight, lam(z, function), point, mean


def _curves(family: Family, z: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Ways to read the terms as a weight times a function, written in z, of a point."""
    logarithms: dict[Term, list[Term]] = {}
    for body in family.bodies[1:]:
        factors = factored(body).factors
        for factor, degree in factors:
            if factor.op == "ln" and degree == 1:
                logarithms.setdefault(expand(body / factor), []).append(factor.args[0])
        points = [part for part in opaque_parts(body) if family.i in part.free]
        points += [_moving(factor.args[0], family.i) for factor, _ in factors if factor.op == "exp"]
        for point in points:
            inner = [pair for pair in factors if point in closed_subterms(pair[0], point.op)]
            curve = mul(*[power(*pair) for pair in inner])
            if (function := replace(curve, {point: z})) is not z and z in function.free:
                if family.i not in function.free and function is not z**2:
                    yield expand(body / curve), function, point
    for body in [total.args[0](family.i) for total in family.logged]:
        for weight in family.bodies:
            if family.has(family.inside.simple(weight * ln(point := expand(body / weight)))):
                yield weight, ln(z), point
    for weight, arguments in logarithms.items():
        for top, bottom in permutations([*arguments, ONE], 2):
            yield weight, ln(z), expand(top / bottom)


def _tangent(family: Family, weight: Term, function: Term, point: Term, mean: Term) -> Theorem | None:
    """A convex function lies above its tangent at the mean, and a concave one below."""
    inside, z = family.inside, family.inside.new_variable("z", REAL, function, mean)
    slope = replace(differentiate(function(z), z)[0], {z: mean})
    gap = function(point) - function(mean) - slope * (point - mean)
    named = [term for term in (point, mean) if term.op != "num"]
    for side in (gap, -gap):
        if inside.plausible(side >= 0) and (shown := as_scalars(inside, side >= 0, 2, named)):
            inside.search.note(shown, "the tangent at the mean")
            weighted = rules.sign(weight * side >= 0, [shown, inside.need(weight >= 0)])
            return family.summed(weighted, "Jensen's inequality")
    return None


def _chord(family: Family, weight: Term, function: Term, point: Term, mean: Term) -> Theorem | None:
    """Hoeffding's lemma: between two bounds, the exponential lies below its chord."""
    inside, ends = family.inside, {}
    for fact in inside.known:
        line = linear_in(polynomial_of(fact.statement), point) if fact.statement.op in ("le", "lt") else None
        if line and line[0].op == "num" and family.i not in line[1].free:
            ends["c" if line[0].data > 0 else "d"] = expand(-line[1] / line[0])
    if len(ends) < 2 or not closed_subterms(function(point), "exp"):
        return None
    if family.i in (rate := expand(inside.simple(ln(function(point))) / point)).free:
        return None
    means = [family.context.need(ends["c"] <= mean, 1), family.context.need(mean <= ends["d"], 1)]
    rule = instance("hoeffding-line", x=point, m=mean, s=rate, **ends)
    below = rules.apply(rule, [inside.need(ends["c"] <= point), inside.need(point <= ends["d"]), *means])
    gap = below.statement.args[1] - below.statement.args[0]
    weighted = rules.sign(weight * gap >= 0, [linear(gap >= 0, below), inside.need(weight >= 0)])
    return family.summed(weighted, "Hoeffding's lemma")


def _families(context: Context, goal: Term) -> list[Family]:
    mine = list(filter(is_sum, closed_subterms(goal, "sum")))
    sums = list(dict.fromkeys([*mine, *known_sums(context)]))
    ranges = dict.fromkeys(total.args[1:] for total in mine if has_elements(total))
    groups = [tuple(total for total in sums if total.args[1:] == limits)[:8] for limits in list(ranges)[:2]]
    logged = _logged(goal)
    return [context.remember(("family", sums, logged), partial(Family, context, sums, logged)) for sums in groups]


def _logged(goal: Term) -> tuple[Term, ...]:
    return tuple(atom.args[0] for atom in closed_subterms(goal, "ln") if is_sum(atom.args[0]))


def _single_terms(context: Context, goal: Term) -> list[Theorem]:
    """A sum is at least the term that the goal names."""
    outer = replace(goal, dict.fromkeys(closed_subterms(goal, "sum"), ONE))
    places = [part.args[1] for part in closed_subterms(outer, "app", "binom") if part.args[1].sort == INT]
    sums = dict.fromkeys([*filter(is_sum, closed_subterms(goal, "sum")), *known_sums(context)]) if places else ()
    found = [attempt(above_term, context, total, k) for total in sums for k in dict.fromkeys(places)]
    found += [attempt(logarithms, context, fact) for fact in found if fact and fact.statement.args[1] in _logged(goal)]
    return [form for fact in found if fact for form in context.digest(fact)]


def _first_elements(context: Context, goal: Term) -> list[Theorem]:
    """That |x_1| <= R says something of R."""
    universals = [fact for fact in context.known if fact.statement.op == "forall" and has_elements(fact.statement)]
    about = [fact for fact in universals if any(x.sort == REAL for x in fact.statement.free & goal.free)]
    return [form for fact in about for form in context.digest(rules.specialise(fact, ONE))]


def _exponentiated(context: Context, goal: Term, total: Term, depth: int) -> Theorem:
    """Solve the goal for the logarithm of a sum, and bound the sum itself."""
    weight, rest = required(linear_in(polynomial_of(goal), ln(total)))
    sign, bound = required(context.sign(weight)), expand(-rest / weight)
    if not sign.is_strict or total in closed_subterms(rest, "sum"):
        raise Stuck
    sides, logs = [exp(bound), total][:: sign.direction], [bound, ln(total)][:: sign.direction]
    facts = [context.use("ln-order", x=sides[0], y=sides[1]), instance("ln-exp", x=bound)]
    compared = linear(call(goal.op, *logs), context.need(call(goal.op, *sides), depth), *facts)
    context.search.note(compared, "take logarithms")
    return nonlinear(goal, compared, sign.theorem)


def by_sum_inequalities(settle: Settle, context: Context, goal: Term, depth: int) -> Theorem | None:
    # ln x <= x - 1 leaves a goal that is linear in the sum, and does not count as a guess.
    tangents = [fact for total in _logged(goal) for fact in digested(context, "ln-tangent", x=total)]
    if tangents and (found := by_elimination(tangents, context, goal, depth + 1)):
        return found
    if found := first(attempt(_exponentiated, context, goal, total, depth) for total in _logged(goal)[:1]):
        return found
    families, facts = _families(context, goal), _single_terms(context, goal)
    if not has_elements(goal):
        facts += _first_elements(context, goal)
    tried = 0
    for source in (_givens, _cauchy_schwarz, _jensen, _hoeffding):
        for family in families:
            facts += context.remember((source, family), partial(_digested, source, family), [])
        if len(facts) > tried and (found := settle(context, goal, facts, THOROUGH // 3)):
            return context.search.note(found, "combine the above")
        tried = len(facts)
    return by_elimination(facts, context, goal, max(depth - 1, 1)) if facts else None


def _digested(source: Callable[[Family], Iterator[Theorem | None]], family: Family) -> list[Theorem]:
    found = attempt(lambda: list(filter(None, source(family)))) or []
    return [form for fact in found for form in family.context.digest(fact)]
