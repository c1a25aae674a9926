"""Normal forms and bounds of the trigonometric functions and of erf."""

from collections.abc import Iterator
from fractions import Fraction

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import expand, fraction, monomial, summands
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context, Rules
from symvc.prover.lemmas import instance
from symvc.prover.logic import chain, linear, right
from symvc.prover.normal.driver import same_fraction, with_argument
from symvc.prover.settle import AtomFacts
from symvc.prover.tactics.bounds import by_elimination, cite
from symvc.terms.build import PI, eq
from symvc.terms.term import Term, call, literal_power, subterms

_MOST_HALF_TURNS = 16
_TAILS = {"erf-tail": "the Gaussian tail bound", "mills-ratio": "Mills' ratio"}


def _odd(_: Context, atom: Term) -> Theorem | None:
    leading = monomial(summands(fraction(atom.args[0])[0])[0])[0]
    return instance(f"{atom.op}-odd", x=atom.args[0]) if leading < 0 else None


def _turned(context: Context, atom: Term) -> Theorem | None:
    """Take quarter turns out of an angle."""
    angle, is_sine = atom.args[0], atom.op == "sin"
    turns = sum((c for c, powers in map(monomial, summands(angle)) if powers == {PI: 1}), Fraction(0))
    if 0 <= 2 * turns < 1 or abs(turns) > _MOST_HALF_TURNS:
        return None
    if turns > 0:
        x = expand(angle - PI / 2)
        return chain(
            with_argument(context, atom, x + PI / 2), rules.conjunct(instance("quarter-turn", x=x), int(not is_sine))
        )
    further = -call("cos", angle + PI / 2) if is_sine else call("sin", angle + PI / 2)
    return linear(eq(atom, further), instance("quarter-turn", x=angle))


def align_squares(context: Context, form: Term, present: list[Term]) -> Iterator[Theorem]:
    """Beside the cosine, the square of a sine becomes 1 less its square."""
    sines = [atom for atom in present if atom.op == "sin" and call("cos", *atom.args) in present]
    for part in subterms(form, lambda part: part not in present) if sines else ():
        if (degree := literal_power(part) or 0) > 1 and (sine := part.args[0]) in sines:
            square = linear(eq(sine**2, 1 - call("cos", *sine.args) ** 2), instance("sin-cos", x=sine.args[0]))
            spread = same_fraction(context, part, (sine**2) ** (degree // 2) * sine ** (degree % 2))
            yield chain(spread, rules.rewrite(right(spread), [square]))


def _range(_: Context, atom: Term) -> list[Theorem]:
    return [instance(f"{atom.op}-range", x=atom.args[0])]


def by_gaussian_tails(context: Context, goal: Term, depth: int) -> Theorem | None:
    tails = [atom for atom in atoms(polynomial_of(goal)) if atom.op == "erf" and atom.free]
    bounds = [cite(context, name, words, x=atom.args[0]) for atom in tails for name, words in _TAILS.items()]
    facts = [form for bound in bounds if bound for form in context.digest(bound)]
    return by_elimination(facts, context, goal, depth) if facts else None


RULES: Rules = {"erf": _odd, "arctan": _odd, "sin": _turned, "cos": _turned}
FACTS: AtomFacts = {"erf": _range, "arctan": _range}
