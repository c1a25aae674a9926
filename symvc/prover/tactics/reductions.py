"""Steps that turn the sign of a polynomial into simpler goals and lose nothing: factor, square, take logarithms."""

from collections.abc import Iterator

from symvc.kernel import rules, signs
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import (
    closed_subterms,
    coefficients,
    expand,
    factored,
    linear_in,
    monomial,
    power,
    summands,
    unknowns,
)
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, first, infer, linear, transport
from symvc.prover.normal.driver import same_fraction
from symvc.prover.tactics.structure import cases
from symvc.terms.build import ZERO, conj, eq, exp, implies, ln
from symvc.terms.term import Term, add, call, literal_power, variables

_x, _y = variables("x y")


def relate(goal: Term, low: Term, high: Term) -> Term:
    """The relation of a reduced goal, between two other terms."""
    return call(goal.op, low, high)


def from_sides(context: Context, goal: Term, sides: Theorem) -> Theorem:
    """Prove 0 < p from low < high, where p is high - low."""
    low, high = sides.statement.args
    return linear(goal, sides, same_fraction(context, polynomial_of(goal), high - low))


def noted_plainly(context: Context, theorem: Theorem) -> Theorem:
    """Make a comparison a line of the explained proof, with each side in normal form."""
    plain = call(theorem.statement.op, *map(context.simple, theorem.statement.args))
    return context.search.note(theorem, "by arithmetic, from the givens and the lines above", stating=plain)


def by_factors(context: Context, goal: Term, depth: int) -> Theorem | None:
    polynomial = polynomial_of(goal)
    product = factored(polynomial)
    if len(product.factors) == 1 and product.factors[0][1] == 1:
        return None
    facts, mixed = [], []
    for factor, degree in product.factors:
        seen = context.observed(factor)
        if degree % 2 == 0:
            facts += [context.need(signs.state(factor, signs.NONZERO), depth)] if goal.op == "lt" else []
        elif {1, -1} <= seen:
            mixed.append(factor)
        else:
            wanted = frozenset({-1 if -1 in seen else 1} | ({0} if goal.op == "le" else set()))
            facts.append(context.signed(factor, wanted, depth))
    if mixed:
        return cases(context, mixed[0] > 0, goal, depth - 1 if depth > 1 else depth)
    shown = rules.sign(relate(goal, ZERO, product.term), facts)
    return context.search.note(transport(goal, same_fraction(context, polynomial, product.term), shown), "factorise")


def by_pieces(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Split where an absolute value, a maximum or a power changes its formula."""
    for part in closed_subterms(goal, "abs", "max", "min", "ite", "pow", "sum", "product"):
        args = part.args
        if part.op in ("sum", "product"):
            if args[0].op != "lambda" or args[0].args[0].loose:
                continue
            condition = args[1] <= args[2]  # equal terms are counted only if there are any
        elif part.op != "pow":
            condition = args[0] if part.op == "ite" else args[0] >= (args[1] if args[1:] else 0)
        elif literal_power(part) is not None or (args[0].op == "num" and args[0] is not ZERO):
            continue
        else:
            vanishing = [eq(factor, 0) for factor, _ in factored(args[0]).factors] or [eq(args[1], 0)]
            condition = next((each for each in vanishing if not _is_decided(context, each)), args[0] > 0)
        if not _is_decided(context, condition):
            return context.search.note(cases(context, condition, goal, depth), "by cases")
    return None


def _is_decided(context: Context, condition: Term) -> bool:
    return bool(context.show(condition) or context.show(call("not", condition)))


def _opposed(context: Context, goal: Term, main: Term, rest: Term, depth: int) -> tuple[Term, Term] | Theorem | None:
    """For p = main + rest: the two sides (low, high) if both are not negative, or a proof by cases on a sign."""
    for part in (rest, main):
        if {1, -1} <= context.observed(part):
            return cases(context, part > 0, goal, depth - 1) if depth > 1 else None
    if -1 in context.observed(main):
        return -main, rest
    if -1 in context.observed(rest):
        return -rest, main
    strict = goal.op == "lt" and 0 not in context.observed(main)
    facts = [
        context.need(main > 0 if strict else main >= 0, depth),
        context.need(rest >= 0 if strict else relate(goal, ZERO, rest), depth),
    ]
    return linear(goal, same_fraction(context, polynomial_of(goal), main + rest), *facts)


def by_squaring(context: Context, goal: Term, depth: int) -> Theorem | None:
    polynomial = polynomial_of(goal)
    roots = [atom for atom in atoms(polynomial) if atom.op == "sqrt"]
    roots.sort(key=lambda atom: (bool(atom.free), atom.key), reverse=True)
    return first(attempt(_square, context, goal, root, depth) for root in roots[:2] if root.free)


def _square(context: Context, goal: Term, root: Term, depth: int) -> Theorem | None:
    line = linear_in(polynomial_of(goal), root)
    sides = line and _opposed(context, goal, line[0] * root, line[1], depth)
    if not isinstance(sides, tuple):
        return sides
    low, high = sides
    premises = [
        context.need(high >= 0, depth),
        noted_plainly(context, context.need(relate(goal, low**2, high**2), depth)),
    ]
    schema = implies(conj(_y >= 0, relate(goal, _x**2, _y**2)), relate(goal, _x, _y))
    shown = context.search.note(infer(schema, premises, is_linear=False, x=low, y=high), "take square roots")
    return from_sides(context, goal, shown)


def _splittings(context: Context, polynomial: Term) -> Iterator[tuple[Term, Term]]:
    """Ways to write a polynomial as a sum of two parts whose logarithms are simpler than it."""
    exponentials = [atom for atom in atoms(polynomial) if atom.op == "exp" and atom.free]
    for atom in sorted(exponentials, key=lambda atom: atom.key, reverse=True):
        parts = coefficients(polynomial, atom)
        if len(parts) == 2:
            (low, rest), (high, main) = parts.items()
            yield main * power(atom, high), rest * atom**low
    if not exponentials and len(summands(polynomial)) == 2 and _has_power_of_logarithm(polynomial):
        yield polynomial.args[0], polynomial.args[1]
    if not exponentials and any(atom.op == "ln" for fact in context.known for atom in unknowns(fact.statement)):
        if not any(atom.op == "ln" for atom in atoms(polynomial)) and len(summands(polynomial)) == 2:
            yield polynomial.args[0], polynomial.args[1]


def _has_power_of_logarithm(polynomial: Term) -> bool:
    return any(atom.op == "ln" and atom.free and max(coefficients(polynomial, atom)) > 2 for atom in atoms(polynomial))


def by_logarithms(context: Context, goal: Term, depth: int, plain: bool = True) -> Theorem | None:
    """With `plain`, only where no exponential is left inside a logarithm; the others are a last resort."""
    splittings = dict.fromkeys((expand(a), expand(b)) for a, b in _splittings(context, polynomial_of(goal)))
    chosen = [parts for parts in splittings if all(map(_has_plain_logarithm, parts)) == plain]
    if not plain and depth < 2:
        return None
    return first(attempt(_logarithms, context, goal, *parts, depth - (not plain)) for parts in chosen[:2])


def _has_plain_logarithm(term: Term) -> bool:
    sums = [factor for factor, _ in factored(term).factors if factor.op == "add"]
    return not any(atom.op == "exp" and atom.free for factor in sums for atom in atoms(factor))


def _logarithms(context: Context, goal: Term, main: Term, rest: Term, depth: int) -> Theorem | None:
    sides = _opposed(context, goal, main, rest, depth)
    if not isinstance(sides, tuple):
        return sides
    low, high = sides
    if 0 in context.observed(low) or not context.show(low > 0, depth - 1):
        return (
            cases(context, low > 0, goal, depth)
            if context.show(low >= 0) and not _is_decided(context, low > 0)
            else None
        )
    positive = [context.need(side > 0, depth - 1) for side in sides]
    inner = context if all(context.sign(side) for side in sides) else context.knowing(*positive)
    logs = noted_plainly(inner, inner.need(relate(goal, ln(low), ln(high)), depth))
    order = rules.apply(instance("ln-order", x=low, y=high), positive)
    return from_sides(context, goal, context.search.note(linear(relate(goal, low, high), logs, order), "exponentiate"))


def by_exponentials(context: Context, goal: Term, depth: int, plain: bool = True) -> Theorem | None:
    """A sum of logarithms compares with 0 as the product of their arguments does with 1."""
    polynomial = polynomial_of(goal)
    parts = [monomial(part) for part in summands(polynomial)]
    moving = [(c, powers) for c, powers in parts if any(atom.free for atom in powers)]
    logs = [c for c, powers in moving if list(powers.values()) == [1] and next(iter(powers)).op == "ln"]
    if not logs or max(map(abs, logs)) > 12 * min(map(abs, logs)) or (len(logs) == len(moving)) != plain:
        return None
    if not plain and (len(logs) > 1 or depth < 3):
        return None
    if any(atom.op == "ln" and atom.free and len(powers) > 1 for _, powers in moving for atom in powers):
        return None
    exponent = polynomial / min(map(abs, logs)) if len(logs) == 1 else polynomial
    product = context.need(relate(goal, add(1), exp(exponent)), depth - 2 * (not plain))
    return context.search.note(linear(goal, product, instance("exp-against-one", x=exponent)), "take logarithms")


def logarithmic_form(context: Context, fact: Theorem) -> list[Theorem]:
    """A known comparison of two products, after taking logarithms."""

    def derive() -> list[Theorem]:
        polynomial = polynomial_of(fact.statement)
        pairs = list(_splittings(context, polynomial))[:1]
        if not pairs and len(summands(polynomial)) == 2:
            pairs = [(polynomial.args[0], polynomial.args[1])]
        for main, rest in pairs:
            low, high = (-rest, main) if context.has_sign(main, signs.POSITIVE) else (-main, rest)
            order = context.use("ln-order", x=low, y=high)
            gap = same_fraction(context, polynomial, high - low)
            return context.digest(linear(call(fact.statement.op, ln(low), ln(high)), fact, gap, order))
        return []

    if fact.statement.op not in ("le", "lt", "eq"):
        return []
    return context.remember(("logarithmic", fact.statement), lambda: attempt(derive) or [], [])
