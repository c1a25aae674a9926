"""The derivative test: f(x) >= 0 because f(a) >= 0, and f rises from a towards x."""

from collections.abc import Iterator

from flint import fmpq

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms, to_number
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import closed_subterms, coefficients, factored, linear_in, roots
from symvc.prover.comparison import cleared_denominator, polynomial_of
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, by_cases, first, linear
from symvc.prover.tactics.reductions import relate
from symvc.terms.build import ONE, ZERO, between, conj, eq, negation
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, REAL, Term, call, lam, ordered, replace

_SHARES = [fmpq(1, 64), fmpq(1, 3), fmpq(3, 4), fmpq(63, 64)]


def forms(context: Context, polynomial: Term, x: Term) -> Iterator[Term]:
    """Positive divisors of the polynomial after which a derivative loses a logarithm or an exponential."""
    moving = [atom for atom in atoms(polynomial) if atom.op != "var" and x in atom.free]
    divisors = [line[0] for atom in moving if atom.op != "exp" and (line := linear_in(polynomial, atom))]
    divisors += [cleared_denominator(context, polynomial)] * bool(moving)
    for divisor in divisors:
        if x in divisor.free and (sign := context.sign(divisor)) and sign.is_strict:
            yield divisor if sign.direction > 0 else -divisor
    yield ONE
    for atom in moving:
        if atom.op == "exp":
            yield from (atom**degree for degree in coefficients(polynomial, atom) if degree)


def by_derivative(context: Context, goal: Term, depth: int) -> Theorem | None:
    polynomial = polynomial_of(goal)
    moving = [atom for atom in atoms(polynomial) if atom.op != "var"]
    candidates = [x for x in ordered(polynomial.free) if x.sort in (INT, REAL)]
    candidates = [x for x in candidates if any(x in atom.free for atom in moving)] or candidates
    # The variable of an earlier derivative comes first, then those in fewest atoms.
    candidates.sort(key=lambda x: (x is not context.variable, sum(x in atom.free for atom in moving)))
    plans = [plan for x in candidates[:4] for plan in attempt(_plans, context, goal, x) or ()]
    plans.sort(key=lambda plan: plan[0])
    return first(attempt(_carry_out, context, goal, *plan[1:], depth) for plan in plans[: 1 + depth])


def _plans(context: Context, goal: Term, x: Term) -> list[tuple[int, Term, Term, Term, Term]]:
    def make_plans() -> list[tuple[int, Term, Term, Term, Term]]:
        polynomial, plans = polynomial_of(goal), []
        z = context.new_variable("z", REAL, polynomial)
        for divisor in list(dict.fromkeys(forms(context, polynomial, x)))[:4]:
            value = polynomial if divisor is ONE else polynomial / divisor
            function = lam(z, replace(value, {x: z}))
            slope = differentiate(function(z), z)[0]
            simple = context.simple(replace(slope, {z: x}))
            cost = _difficulty(simple, x)
            for anchor in anchors(context, polynomial, simple, x):
                if _looks_monotone(context, function(anchor), slope, z, anchor, x):
                    tight = context.observed(function(anchor)) == {0}
                    plans.append(
                        (cost + (0 if tight else 10 + function(anchor).size // 4), function, divisor, anchor, x)
                    )
        return plans

    return context.remember(("plans", polynomial_of(goal), x), make_plans, [])


def _difficulty(slope: Term, x: Term) -> int:
    """Only the factors of a derivative that mix `x` with functions of it are hard."""
    factors = [factor for factor, degree in factored(slope).factors if degree > 0 and factor.op == "add"]
    mixed = [{atom for atom in atoms(factor) if x in atom.free} for factor in factors]
    return sum(8 * atom.size for each in mixed if len(each) > 1 for atom in each) + slope.size // 8


def edges(context: Context, x: Term) -> list[Term]:
    """The values of `x` at which a known fact is tight."""
    facts = [fact.statement for fact in context.known if fact.statement.op in ("le", "lt")]
    return [root for fact in facts for root in roots(polynomial_of(fact), x)]


def anchors(context: Context, polynomial: Term, slope: Term, x: Term) -> list[Term]:
    found = [*roots(slope, x), *edges(context, x), ZERO, ONE, *_tight_values(context, polynomial, x)]
    found += [y for y in ordered(polynomial.free) if y is not x and y.sort in (INT, REAL)]
    logs = [part.args[0] for part in closed_subterms(polynomial, "ln")]
    found += [root for argument in logs for root in roots(argument - 1, x)]
    found += [root for a in logs for b in logs if x in a.free and a is not b for root in roots(a - b, x)]
    usable = [anchor for anchor in dict.fromkeys(found) if context.observed(anchor)]
    return list(dict.fromkeys(map(context.simple, usable)))[:10]


def _tight_values(context: Context, polynomial: Term, x: Term) -> list[Term]:
    values = [point.point.get(x) for point in context.samples if point.sign(polynomial) == 0]
    return [to_number(value) for value in values if type(value) is fmpq][:1]


def _looks_monotone(context: Context, start: Term, slope: Term, z: Term, anchor: Term, x: Term) -> bool:
    checked = False
    for point in context.samples:
        context.search.spend(2 + slope.size // 8)
        a, b = point.get(anchor), point.get(x)
        if a is None or b is None or (height := point.get(start)) is None or height < 0:
            return False
        side = 1 if b > a else -1 if b < a else 0
        for share in _SHARES if side else ():
            if point.moved(z, a + (b - a) * share).sign(slope) == -side:
                return False
            checked = True
    return checked


def _carry_out(
    context: Context, goal: Term, function: Term, divisor: Term, anchor: Term, x: Term, depth: int
) -> Theorem:
    strict = goal.op == "lt" and not context.show(function(anchor) > 0, depth - 1)
    start = context.need(function(anchor) >= 0 if strict else relate(goal, ZERO, function(anchor)), depth - 1)
    target = relate(goal, ZERO, function(x))

    def side(branch: Context, rightwards: bool) -> Theorem:
        return linear(target, start, rises(branch, function, anchor, x, rightwards, strict, depth - 1))

    if context.show(x >= anchor) or context.show(x <= anchor):
        shown = side(context, bool(context.show(x >= anchor)))
    else:
        condition = x >= anchor
        shown = by_cases(
            condition, side(context.assuming(condition), True), side(context.assuming(negation(condition)), False)
        )
    context.search.note(shown, "it holds at $$, and grows as $$ moves away from there", eq(x, anchor), x)
    return shown if divisor is ONE else context.knowing(shown).need(goal)


def rises(
    context: Context, function: Term, start: Term, end: Term, rightwards: bool, strict: bool, depth: int
) -> Theorem:
    """function(start) <= function(end), or < if `strict`, from the sign of the derivative between them."""
    a, b = (start, end) if rightwards else (end, start)
    z = context.new_variable("z", REAL, function, a, b)
    body = function(z) if rightwards else -function(z)
    order = context.need(a < b if strict else a <= b, min(depth, 1))
    within = conj(a < z, z < b)
    inside, derivative = context.ranging(z, *within.args), differentiate(body, z)[0]
    sign = inside.need(derivative > 0 if strict else derivative >= 0, depth)
    slope = inside.meet(rules.derivative(body, z), min(depth, 1))
    continuity = context.ranging(z, a <= z, z <= b).meet(rules.continuous(body, z), min(depth, 1))
    plain = factored(inside.simple(derivative if rightwards else -derivative)).term
    told = call(sign.statement.op, *((ZERO, plain) if rightwards else (plain, ZERO)))
    context.search.note(sign, "this is the derivative of $$", function(z), stating=told)
    rule = instance("increasing-strictly" if strict else "increasing", f=lam(z, body), g=lam(z, derivative), a=a, b=b)
    premises = [
        order,
        rules.generalise(z, rules.discharge(between(a, z, b), continuity)),
        rules.generalise(z, rules.discharge(within, rules.conjoin([slope, sign]))),
    ]
    return rules.apply(rule, premises)
