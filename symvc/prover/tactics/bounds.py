"""Replace an atom by a bound on it, from a known fact or from the library."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import permutations

from symvc.kernel import rules, signs
from symvc.kernel.polynomial import atoms
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import coefficients, expand, fraction, linear_in, monomial, summands, unknowns
from symvc.prover.comparison import polynomial_of
from symvc.prover.context import Context
from symvc.prover.logic import attempt, linear
from symvc.prover.normal.driver import equal
from symvc.prover.tactics.reductions import logarithmic_form, relate
from symvc.terms.build import ZERO, conj, eq
from symvc.terms.term import Term, add, mul

# For an atom and the polynomial that holds it, inequalities worth trying.
Bounds = Mapping[str, Callable[[Context, Term, Term], Iterable[Theorem | None]]]


def known_facts(context: Context, goal: Term) -> list[Theorem]:
    return [fact for fact in context.known if fact.statement.op in ("le", "lt", "eq")] + known_logarithms(context, goal)


def known_logarithms(context: Context, goal: Term) -> list[Theorem]:
    """The logarithms of the known facts that have exponentials, or that bear on a logarithm in the goal."""
    inside = conj(*[atom > 0 for atom in unknowns(goal) if atom.op == "ln"]).free
    return [
        form
        for fact in context.known
        if inside & fact.statement.free or any(atom.op == "exp" and atom.free for atom in unknowns(fact.statement))
        for form in logarithmic_form(context, fact)
    ]


def library_facts(tables: Sequence[Bounds], context: Context, polynomial: Term) -> list[Theorem]:
    def collect() -> list[Theorem]:
        found: list[Theorem] = []
        for atom in atoms(polynomial):
            for table in tables:
                if atom.op in table and atom.free:
                    found += (
                        attempt(lambda r, a: list(filter(None, r(context, a, polynomial))), table[atom.op], atom) or []
                    )
        return list({form.statement: form for fact in found for form in context.digest(fact)}.values())

    return context.remember(("library", polynomial), collect, [])


def by_elimination(facts: Sequence[Theorem], context: Context, goal: Term, depth: int) -> Theorem | None:
    """Subtract from the goal the multiple of a fact that cancels an atom. The simplest remainder goes first."""
    polynomial = polynomial_of(goal)
    options: dict[Term, tuple[Theorem, Term]] = {}
    for fact in facts:
        for multiple in attempt(lambda f: list(_multiples(context, polynomial, f)), fact) or []:
            rest = polynomial - multiple * polynomial_of(fact.statement)
            if context.plausible(rest >= 0):
                remainder = context.simple(rest)
                options.setdefault(remainder, (fact, multiple))
    for remainder in sorted(options, key=_intricacy)[: 3 + depth]:
        if found := attempt(_subtract, context, goal, remainder, depth, *options[remainder]):
            return found
    return None


def _intricacy(term: Term) -> tuple[int, tuple[int, str, int]]:
    return sum(atom.op != "var" and bool(atom.free) for atom in atoms(term)), term.key


def _multiples(context: Context, polynomial: Term, fact: Theorem) -> Iterator[Term]:
    bound = polynomial_of(fact.statement)
    if not bound.free & polynomial.free:
        return
    # Normalised together, the two use the same atoms.
    t = context.new_variable("t", "real", polynomial, bound)
    top, bottom = fraction(context.simple(polynomial + t * bound))
    if (both := linear_in(top, t)) is None:
        return
    bound, polynomial = both
    for atom in atoms(bound):
        if atom.op == "var" and any(atom in other.free for other in atoms(polynomial) if other is not atom):
            if not any(other.op != "var" for other in atoms(bound)):
                continue
        mine, theirs = coefficients(polynomial, atom), coefficients(bound, atom)
        degree = max(theirs)
        if atom.free and max(mine, default=0) >= degree and (atom.op != "var" or max(mine) == 1):
            multiple = expand(mine[max(mine)] * atom ** (max(mine) - degree) / theirs[degree])
            if fact.statement.op == "eq" or -1 not in context.observed(multiple):
                yield multiple
                if _overshoots(context, fact, atom, polynomial - multiple * bound) and multiple.op == "num":
                    yield multiple / 2  # keeps some of the atom, to set against its other occurrences


def _overshoots(context: Context, fact: Theorem, atom: Term, rest: Term) -> bool:
    return fact.statement.op != "eq" and atom.op == "var" and not context.plausible(rest >= 0)


def _subtract(context: Context, goal: Term, remainder: Term, depth: int, fact: Theorem, multiple: Term) -> Theorem:
    part = multiple * polynomial_of(fact.statement)
    identity = equal(context, polynomial_of(goal), remainder + part)
    if fact.statement.op == "eq":
        facts = [rules.sign(eq(part, 0), [fact]), context.need(goal_like(goal, remainder), depth - 1)]
    elif fact.statement.op == goal.op == "lt" and context.has_sign(multiple, signs.POSITIVE):
        facts = [rules.sign(part > 0, [fact, context.need(multiple > 0)]), context.need(remainder >= 0, depth - 1)]
    else:
        scaled = rules.sign(part >= 0, [fact, context.need(multiple >= 0, depth - 1)])
        facts = [scaled, context.need(relate(goal, ZERO, remainder), depth - 1)]
    return context.search.note(linear(goal, identity, *facts), "combine the above")


def goal_like(goal: Term, polynomial: Term) -> Term:
    return eq(polynomial, 0) if goal.op == "eq" else relate(goal, ZERO, polynomial)


def cite(context: Context, name: str, reason: str, /, **values: Term) -> Theorem | None:
    """A lemma's conclusion, as a line of the explained proof."""
    found = attempt(context.use, name, **values)
    return found and context.search.note(found, reason)


def _exp(context: Context, atom: Term, polynomial: Term) -> Iterator[Theorem | None]:
    """Tangents to the exponential of each monomial, and of its ratio to the others."""
    exponents = []
    for part in summands(polynomial):
        powers = monomial(part)[1]
        exponents.append(expand(add(*[mul(k, a.args[0]) for a, k in powers.items() if a.op == "exp" and a.free])))
    for high, low in list(permutations(dict.fromkeys(exponents), 2))[:6]:
        x = expand(high - low)
        if atom.args[0].free <= x.free and not any(part.op == "ln" and part.free for part in atoms(x)):
            strict = cite(context, "exp-above-tangent", "the tangent to exp at 0", x=x)
            yield strict or cite(context, "exp-tangent", "the tangent to exp at 0", x=x)


def _ln(context: Context, atom: Term, polynomial: Term) -> Iterator[Theorem | None]:
    """ln x <= x - 1 at the argument, at its inverse, and at its ratio to each other logarithm's."""
    u = atom.args[0]
    others = [other.args[0] for other in atoms(polynomial) if other.op == "ln" and other is not atom]
    ratios = [u, 1 / u, *[u / v for v in others[:3]], *[v / u for v in others[:3] if not v.free]]
    for x in [*ratios, *_grouped(polynomial, atom)]:
        strict = cite(context, "ln-below-tangent", "the tangent to ln at 1", x=x)
        yield strict or cite(context, "ln-tangent", "the tangent to ln at 1", x=x)


def _grouped(polynomial: Term, atom: Term) -> Iterator[Term]:
    """The product of the arguments of all logarithms that have the same coefficient as `atom`, up to sign."""
    lines = {log: line[0] for log in atoms(polynomial) if log.op == "ln" and (line := linear_in(polynomial, log))}
    if atom in lines:
        ratios = {log: expand(slope / lines[atom]) for log, slope in lines.items()}
        group = [log.args[0] ** ratio for log, ratio in ratios.items() if ratio.op == "num" and ratio.sort == "int"]
        if len(group) > 2 or (len(group) == 2 and all(r.data != -1 for r in ratios.values())):
            yield mul(*group)
            yield 1 / mul(*group)


BOUNDS: Bounds = {"exp": _exp, "ln": _ln}
