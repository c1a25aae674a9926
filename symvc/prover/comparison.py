"""Every comparison as the sign of one polynomial, with the factors of known sign divided out."""

from typing import NamedTuple

from symvc.kernel import rules
from symvc.kernel.evaluate import Evaluator
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, factored, linear_in, power
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, chain, infer, linear, right, split
from symvc.prover.normal.driver import difference, same_fraction
from symvc.terms.build import ONE, ZERO, conj, eq, implies, ne, negation
from symvc.terms.term import INT, REAL, Term, call, fits, mul, num, subterms, variables

_x, _y, _k, _p = variables("x y k p")


class Comparison(NamedTuple):
    """low < high, low <= high or low = high, or the negation of the last."""

    op: str
    low: Term
    high: Term

    def against_zero(self, term: Term) -> Term:
        return ne(term, 0) if self.op == "ne" else eq(term, 0) if self.op == "eq" else call(self.op, ZERO, term)


def comparison(statement: Term) -> Comparison | None:
    inner = statement.args[0] if statement.op == "not" else statement
    if inner.op not in ("le", "lt", "eq") or not fits(inner.args[0].sort, REAL):
        return None
    if inner is statement:
        return Comparison(inner.op, *(inner.args[::-1] if inner.op == "eq" else inner.args))
    return Comparison({"le": "lt", "lt": "le", "eq": "ne"}[inner.op], *inner.args[::-1])


def polynomial_of(statement: Term) -> Term:
    """The term that a reduced statement compares with 0."""
    parts = comparison(statement)
    return parts.high if parts and parts.low is ZERO else ZERO


def reduced(context: Context, statement: Term) -> Theorem:
    """`statement` holds exactly when some polynomial compares in the same way with 0."""
    return context.remember(("reduced", statement), lambda: _reduced(context, statement))


def cleared_denominator(context: Context, polynomial: Term) -> Term:
    """What a comparison was multiplied by to give `polynomial`. The quotient often has the simpler derivative."""
    return context.remember(("cleared", polynomial), lambda: ONE)


def _reduced(context: Context, statement: Term) -> Theorem:
    parts = comparison(statement)
    if parts is None:
        raise Stuck
    gap = context.normal(difference(parts.high, parts.low))
    constant, factors = factored(right(gap))
    outside, inside, facts, flips = [num(abs(constant) or 1)], [], [], int(constant < 0)
    is_equation = parts.op in ("eq", "ne")
    for factor, degree in factors:
        sign = context.sign(factor) if len(factors) > 1 or degree != 1 else None
        if sign and sign.is_strict:
            outside.append(power(factor, degree))
            facts.append(sign.theorem)
            flips += degree * (sign.direction < 0)
            outside += [num(-1)] * (degree % 2 * (sign.direction < 0))
        elif is_equation and len(factors) > 1 and (nonzero := context.show(ne(factor, 0))):
            outside.append(power(factor, degree))
            facts.append(nonzero)
        elif degree < 0:
            # A denominator of unknown sign is cleared by its square.
            outside.append(power(factor, degree - degree % 2))
            facts.append(context.nonzero(factor))
            inside += [factor] * (degree % 2)
        else:
            inside.append(power(factor, degree))
    scale = mul(*outside)
    polynomial = expand(mul((-1) ** (flips % 2), *inside)) if constant else ZERO
    if cleared := [power(factor, -degree) for factor, degree in factors if degree < 0]:
        context.remember(("cleared", polynomial), lambda: mul(*cleared))
    product = chain(gap, same_fraction(context, right(gap), scale * polynomial))

    def regular(factor: Term) -> Term:
        return ne(factor, 0) if is_equation else factor > 0

    negated = statement.op == "not"
    inner = statement.args[0] if negated else statement
    sides = (_y, _x) if negated or inner.op == "eq" else (_x, _y)
    shape = call(inner.op, *sides)
    schema = implies(
        conj(eq(_y - _x, _k * _p), regular(_k)), eq(negation(shape) if negated else shape, parts.against_zero(_p))
    )
    premises = [product, rules.sign(regular(scale), facts)]
    return infer(schema, premises, is_linear=False, x=parts.low, y=parts.high, k=scale, p=polynomial)


def digest(context: Context, fact: Theorem) -> list[Theorem]:
    statement = fact.statement
    if statement.op == "and":
        return [each for part in split(fact) for each in context.digest(part)]
    if statement.op == "implies" and (conclusion := attempt(context.meet, fact)):
        return context.digest(conclusion)
    if comparison(statement) is None:
        return [fact, *_digest_connective(context, fact)]
    equivalence = attempt(reduced, context, statement)
    if equivalence is None:
        return [fact]
    result = rules.apply(equivalence, [fact])
    polynomial = polynomial_of(result.statement)
    if polynomial.op == "num" and Evaluator({}).truth(result.statement):
        return []
    if result.statement.op == "lt" and polynomial.sort == INT:
        result = linear(
            expand(polynomial - 1) >= 0, result, same_fraction(context, polynomial - 1, expand(polynomial - 1))
        )
    return [result, *_without_absolute(context, result)]


def _without_absolute(context: Context, fact: Theorem) -> list[Theorem]:
    """|x| < c also bounds x on both sides."""
    polynomial = polynomial_of(fact.statement)
    sizes = [atom for atom in atoms(polynomial) if atom.op == "abs"] if fact.statement.op in ("le", "lt") else []
    line = linear_in(polynomial, sizes[0]) if len(sizes) == 1 else None
    if line is None or line[0].op != "num" or line[0].data > 0:
        return []
    inner, definition = sizes[0].args[0], instance("abs", x=sizes[0].args[0])
    spread = same_fraction(context, polynomial, line[0] * sizes[0] + line[1])
    sides = [call(fact.statement.op, 0, line[0] * side + line[1]) for side in (inner, -inner)]
    return [each for side in sides for each in context.digest(linear(side, fact, spread, definition))]


def _digest_connective(context: Context, fact: Theorem) -> list[Theorem]:
    """The same statement with each comparison inside it reduced."""
    logical = ("and", "or", "not", "implies")
    leaves = [part for part in subterms(fact.statement, lambda part: part.op in logical) if part.op not in logical]
    equivalences = [e for leaf in leaves if comparison(leaf) and (e := attempt(reduced, context, leaf))]
    changed = rules.rewrite(fact.statement, equivalences)
    return [rules.apply(changed, [fact])] if right(changed) is not fact.statement else []


def definition(context: Context, fact: Theorem) -> Theorem | None:
    """From a reduced equation, x = t for a variable x that t does not have."""
    if fact.statement.op != "eq":
        return None
    polynomial = polynomial_of(fact.statement)
    parts = atoms(polynomial)
    options = []
    for x in parts:
        if x.op == "var" and sum(x in part.free for part in parts) == 1 and (line := linear_in(polynomial, x)):
            value = expand(-line[1] / line[0])
            if fits(value.sort, x.sort) and context.show(ne(line[0], 0)):
                options.append((line[0].op != "num", value.size, x.key, x, line, value))
    if not options:
        return None
    *_, x, (slope, offset), value = min(options, key=lambda option: option[:3])
    schema = implies(conj(eq(_y, _k * _x + _p), eq(_y, 0), ne(_k, 0)), eq(_x, mul(-1, _p) * _k**-1))
    premises = [same_fraction(context, polynomial, slope * x + offset), fact, context.nonzero(slope)]
    solved = infer(schema, premises, is_linear=False, x=x, y=polynomial, k=slope, p=offset)
    return chain(solved, same_fraction(context, right(solved), value))
