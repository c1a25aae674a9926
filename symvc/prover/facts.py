"""What the lemmas say of the elementary atoms, for z3 to use."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, factored
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, linear
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.exponential import root_equation
from symvc.prover.settle import AtomFacts
from symvc.terms.build import disj, eq
from symvc.terms.term import INT, Term, call, subterms


def digested(context: Context, name: str, **values: Term) -> list[Theorem]:
    """A lemma's conclusion in normal form, if its conditions can be shown."""
    conclusion = attempt(context.use, name, **values)
    return context.digest(conclusion) if conclusion else []


def _definition(_: Context, atom: Term) -> Iterator[Theorem]:
    yield instance(atom.op, **dict(zip("xy", atom.args, strict=False)))


def _root(context: Context, atom: Term) -> Iterator[Theorem | None]:
    yield attempt(root_equation, context, atom)


def _exp(context: Context, atom: Term) -> Iterator[Theorem | None]:
    yield from _root(context, atom)
    if sign := context.sign(atom.args[0]):
        yield rules.arithmetic(
            call("lt" if sign.is_strict else "le", *((1, atom) if sign.direction >= 0 else (atom, 1))),
            [sign.theorem, instance("exp-against-one", x=atom.args[0])],
            True,
        )
    elif atom.args[0].op == "var":
        yield instance("exp-against-one", x=atom.args[0])


def _floor(context: Context, atom: Term) -> Iterator[Theorem | None]:
    """The floor of an integer over q leaves one of q remainders."""
    yield (bounds := instance("floor", x=atom.args[0]))
    top = expand(atom.args[0] * (q := factored(atom.args[0]).constant.denominator))
    if top.sort == INT and 1 < q < 7:
        scaled = same_fraction(context, top, q * atom.args[0])
        yield attempt(linear, disj(*[eq(top, q * atom + r) for r in range(q)]), bounds, scaled)


def _application(context: Context, atom: Term) -> Iterator[Theorem]:
    for fact in context.known:
        if fact.statement.op == "forall" and atom.args[0].free <= fact.statement.free:
            instantiated = attempt(rules.specialise, fact, atom.args[1])
            if instantiated and not _leads_on(instantiated.statement, atom):
                yield from context.digest(instantiated)


def _leads_on(statement: Term, atom: Term) -> bool:
    """Whether a fact about x_i brings in x_{i+1} or a sum up to i, whose own facts would do the same."""
    sequence, i = atom.args
    places = [part.args[1] for part in subterms(statement) if part.op == "app" and part.args[0] is sequence]
    return i.sort == INT and any(place.loose or (place.op == "add" and i in place.args) for place in places)


def _trigonometric(_: Context, atom: Term) -> Iterator[Theorem]:
    yield instance("sin-cos", x=atom.args[0])


def _pow(context: Context, atom: Term) -> Iterator[Theorem | None]:
    x, y = atom.args
    yield from _root(context, atom)
    yield attempt(context.use, "power-at-most-one", x=x, y=y)


FACTS: AtomFacts = {
    **dict.fromkeys(("abs", "max", "min"), _definition),
    "floor": _floor,
    **dict.fromkeys(("sin", "cos"), _trigonometric),
    "sqrt": _root,
    "exp": _exp,
    "pow": _pow,
    "app": _application,
}


def orderings(context: Context, parts: Sequence[Term]) -> Iterator[Theorem]:
    """Two values of one increasing function are ordered as its arguments are."""
    for a, b in combinations(parts, 2):
        if a.op == b.op and a.op in ("exp", "ln", "floor") and (a.free or b.free):
            if rule := attempt(context.use, f"{a.op}-order", x=a.args[0], y=b.args[0]):
                yield rule
