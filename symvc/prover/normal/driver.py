"""Normal forms: normalise each atom, do the arithmetic, then write related atoms in terms of one another."""

from collections.abc import Callable, Iterable, Sequence

from flint import fmpq

from symvc.kernel import rules
from symvc.kernel.evaluate import Evaluator, NoValue
from symvc.kernel.polynomial import atoms, is_arithmetic, to_number
from symvc.kernel.rules import Theorem
from symvc.prover.context import Context, Rules
from symvc.prover.logic import Stuck, attempt, chain, congruence, first, infer, left, reflexive, right
from symvc.terms.build import ZERO, eq, implies
from symvc.terms.term import REAL, Term, fits, mul, variables

# Given a term and its atoms, equations that express some of them by others.
Aligner = Callable[[Context, Term, list[Term]], Iterable[Theorem]]
_x, _y = variables("x y")


def normalise(tables: Sequence[Rules], aligners: Sequence[Aligner], context: Context, term: Term) -> Theorem:
    context.search.spend(4)
    if term.op == "num":
        return reflexive(term)
    if not is_arithmetic(term):
        return _atom(tables, context, term)
    result = _arithmetic(context, term, [])
    for _ in range(12):
        form = right(result)
        present = sorted(atoms(form), key=lambda atom: atom.key)
        equations = first(attempt(_listed, aligner, context, form, present) for aligner in aligners)
        step = equations and attempt(_arithmetic, context, form, equations)
        if not step or right(step) is form:
            break
        result = chain(result, step)
    return result


def _listed(aligner: Aligner, context: Context, form: Term, present: list[Term]) -> list[Theorem] | None:
    return list(aligner(context, form, present)) or None


def _arithmetic(context: Context, term: Term, equations: list[Theorem]) -> Theorem:
    result = rewritten(term, atoms(term), equations) if equations else reflexive(term)
    parts = atoms(right(result))
    result = chain(result, rewritten(right(result), parts, [context.normal(atom) for atom in parts]))
    return chain(result, multiplied_out(context, right(result)))


def rewritten(term: Term, parts: Iterable[Term], equations: Sequence[Theorem]) -> Theorem:
    """Rewrite `term`, but not inside `parts`."""
    changes = [equation for equation in equations if left(equation) is not right(equation)]
    if not changes:
        return reflexive(term)
    changed = {left(equation) for equation in changes}
    return rules.rewrite(term, changes + [reflexive(part) for part in parts if part.args and part not in changed])


def multiplied_out(context: Context, term: Term) -> Theorem:
    context.search.spend(8 + term.size // 2)
    result = context.meet(rules.field(term))
    context.search.spend(right(result).size // 2)
    return reflexive(term) if right(result) is term else result


def same_fraction(context: Context, a: Term, b: Term) -> Theorem:
    """a = b, where they are one rational function of the same atoms."""
    return reflexive(a) if a is b else chain(multiplied_out(context, a), rules.symmetric(multiplied_out(context, b)))


def with_argument(context: Context, atom: Term, argument: Term, position: int = 0) -> Theorem:
    """`atom` equals itself with one argument rearranged."""
    return congruence(atom, position, same_fraction(context, atom.args[position], argument))


def equal(context: Context, a: Term, b: Term) -> Theorem:
    """a = b, where their difference has the normal form 0."""
    if a is b:
        return reflexive(a)
    vanishing = context.normal(difference(a, b))
    if right(vanishing) is not ZERO:
        raise Stuck
    return infer(implies(eq(_x - _y, 0), eq(_x, _y)), [vanishing], x=a, y=b)


def difference(a: Term, b: Term) -> Term:
    """a - b in the shape that a schema's x - y takes, even where b is a number."""
    return a + mul(-1, b)


def _atom(tables: Sequence[Rules], context: Context, term: Term) -> Theorem:
    if term in context.definitions:
        return then_normal(context, context.definitions[term])
    if not term.free and (value := _exact_value(term)) is not None:
        return rules.ball(eq(term, value), 64)
    arguments = _arguments(term)
    result = attempt(rewritten, term, arguments, [context.normal(arg) for arg in arguments]) or reflexive(term)
    if right(result) is not term:
        return then_normal(context, result)
    step = first(attempt(table[term.op], context, term) for table in tables if term.op in table)
    return then_normal(context, step) if step else result


def then_normal(context: Context, equation: Theorem) -> Theorem:
    return chain(equation, context.normal(right(equation)))


def _arguments(term: Term) -> list[Term]:
    if term.op == "ite":
        return []  # each branch is defined only under its condition
    inner = _arguments(term.args[0]) if term.op == "app" else []
    return inner + [arg for arg in term.args if fits(arg.sort, REAL)]


def _exact_value(term: Term) -> Term | None:
    try:
        value = Evaluator({}, 20_000, 2000).value(term)
    except NoValue:
        return None
    return to_number(value) if type(value) is fmpq else None
