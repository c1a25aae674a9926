"""The sign of a term, from its shape or from a quick look at the facts."""

from collections.abc import Callable, Mapping, Sequence

from symvc.kernel import rules, signs
from symvc.kernel.polynomial import is_arithmetic
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Signs
from symvc.prover.algebra import factored, unknowns
from symvc.prover.comparison import reduced
from symvc.prover.context import Context, Sign
from symvc.prover.evaluation import by_evaluation
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, backwards, first, required, right, transport
from symvc.prover.normal.driver import same_fraction
from symvc.terms.term import Term

# For an atom and a sign, a proof that it has that sign.
SignRules = Mapping[str, Callable[[Context, Term, Signs], Theorem | None]]
Settle = Callable[..., Theorem | None]


def find_sign(tables: Sequence[SignRules], settle: Settle, context: Context, term: Term) -> Sign | None:
    if term.op == "num":
        wanted = signs.possible(term, {})
        return Sign(wanted, rules.sign(signs.state(term, wanted), ()))
    seen = context.observed(term)
    options = [option for option in (POSITIVE, NEGATIVE, NONNEGATIVE, NONPOSITIVE) if seen <= option]
    if not options:
        return None
    shaped = from_parts(context, term)
    for option in options:
        if shaped and shaped.signs <= option:
            return shaped
        goal = signs.state(term, option)
        found = context.facts.get(goal) or (None if term.free else by_evaluation(context, goal))
        found = found or first(attempt(table[term.op], context, term, option) for table in tables if term.op in table)
        if found := found or attempt(_by_normal_form, settle, context, term, option):
            weak = Sign(option, found if found.statement is goal else rules.sign(goal, [found]))
            return _sharpened(settle, context, term, weak) if 0 in option - seen and term.op != "var" else weak
    return None


def _sharpened(settle: Settle, context: Context, atom: Term, weak: Sign) -> Sign:
    """A lemma may give the weak sign of an atom, and a known fact rule out 0."""
    if is_arithmetic(atom) or not any(atom in unknowns(fact.statement) for fact in context.known):
        return weak
    strict = weak.signs - {0}
    found = strict and settle(context, signs.state(atom, strict), [weak.theorem])
    return Sign(strict, found) if found else weak


def from_parts(context: Context, term: Term) -> Sign | None:
    if not is_arithmetic(term) or term.op == "num":
        return None
    known = {}
    for part in term.args[:1] if term.op == "pow" else term.args:
        if sign := context.sign(part):
            known[part] = sign
        elif term.op != "pow":
            return None
    facts = [sign.theorem for sign in known.values()]
    table = {part: sign.signs for part, sign in known.items()}
    if (
        term.op == "pow"
        and 0 in table.get(term.args[0], signs.ANY)
        and (nonzero := context.show(signs.state(term.args[0], signs.NONZERO)))
    ):
        facts.append(nonzero)
        table[term.args[0]] = table.get(term.args[0], signs.ANY) - {0}
    found = signs.possible(term, table)
    if found not in (POSITIVE, NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL):
        return None
    return Sign(found, rules.sign(signs.state(term, found), facts))


def _by_normal_form(settle: Settle, context: Context, term: Term, wanted: Signs) -> Theorem | None:
    goal, normal = signs.state(term, wanted), context.normal(term)
    if right(normal) is not term:
        inner = required(context.sign(right(normal)))
        return transport(goal, normal, rules.sign(signs.state(right(normal), wanted), [inner.theorem]))
    product = factored(term)
    if len(product.factors) != 1 or product.factors[0][1] != 1:
        if (whole := from_parts(context, product.term)) and whole.signs <= wanted:
            shown = rules.sign(signs.state(product.term, wanted), [whole.theorem])
            return transport(goal, same_fraction(context, term, product.term), shown)
        equivalence = reduced(context, goal)
        return backwards(equivalence, required(settle(context, right(equivalence))))
    return settle(context, goal)


def _exp(_: Context, atom: Term, wanted: Signs) -> Theorem | None:
    return instance("exp-positive", x=atom.args[0]) if wanted >= POSITIVE else None


def _named(lemmas: Mapping[Signs, str], *names: str) -> Callable[[Context, Term, Signs], Theorem | None]:
    def rule(context: Context, atom: Term, wanted: Signs) -> Theorem | None:
        return context.use(lemmas[wanted], **dict(zip(names, atom.args, strict=True))) if wanted in lemmas else None

    return rule


def _pow(context: Context, atom: Term, wanted: Signs) -> Theorem | None:
    if is_arithmetic(atom) or wanted not in (POSITIVE, NONNEGATIVE):
        return None
    x, y = atom.args
    if wanted == POSITIVE:
        return context.use("power-positive", x=x, y=y)
    return context.use("power-nonnegative", x=x, y=y)


RULES: SignRules = {
    "exp": _exp,
    "pow": _pow,
    "ln": _named(
        {
            POSITIVE: "ln-positive",
            NONNEGATIVE: "ln-nonnegative",
            NEGATIVE: "ln-negative",
            NONPOSITIVE: "ln-nonpositive",
        },
        "x",
    ),
    "sqrt": _named({POSITIVE: "sqrt-positive", NONNEGATIVE: "sqrt-nonnegative"}, "x"),
    "abs": _named({POSITIVE: "abs-positive", NONNEGATIVE: "abs-nonnegative"}, "x"),
    "factorial": _named({POSITIVE: "factorial-positive"}, "n"),
    "binom": _named({POSITIVE: "binomial-positive", NONNEGATIVE: "binomial-nonnegative"}, "n", "k"),
}
