"""Bounds on the size of a term that do not depend on some of its variables."""

from symvc.kernel import rules
from symvc.kernel.polynomial import atoms, is_arithmetic
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import unknowns
from symvc.prover.comparison import comparison
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import Stuck, attempt, evident, first, put, required
from symvc.prover.normal.driver import same_fraction
from symvc.prover.normal.ranges import within
from symvc.prover.probability.space import entered, facts_about
from symvc.prover.settle import solve
from symvc.terms.build import ONE, ZERO, absolute, between, conj, exists
from symvc.terms.probability import is_indicator
from symvc.terms.term import REAL, Term, add, fits, lam, literal_power, make, subterms, var

Moving = frozenset[Term]
_x = var("x")


def size(context: Context, term: Term, moving: Moving) -> Theorem:
    """|term| <= c, where c has none of the variables `moving`."""
    context.search.spend(6)
    if moving.isdisjoint(term.free):
        return put(evident(absolute(_x) <= absolute(_x)), x=term)

    def find() -> Theorem | None:
        return attempt(_from_parts, context, term, moving) or attempt(_from_facts, context, term, moving)

    return required(context.remember(("size", term, moving), find))


def bound_of(theorem: Theorem) -> Term:
    return theorem.statement.args[1]


def _from_parts(context: Context, term: Term, moving: Moving) -> Theorem:
    op, args = term.op, term.args
    if (regrouped := _in_two(term)) is not term:
        inner = size(context, regrouped, moving)
        return rules.apply(rules.rewrite(inner.statement, [same_fraction(context, regrouped, term)]), [inner])
    if is_indicator(term):
        return instance("size-indicator", p=args[0])
    if op in ("add", "mul", "max", "min", "ite"):
        one, other = (size(context, arg, moving) for arg in args[-2:])
        values = {"x": args[-2], "y": args[-1], "c": bound_of(one), "d": bound_of(other)}
        return rules.apply(instance(f"size-{op}", **values, **({"p": args[0]} if op == "ite" else {})), [one, other])
    if op in ("sin", "cos"):
        return instance(f"size-{op}", x=args[0])
    if op in ("sum", "product") and moving.isdisjoint((args[1] + args[2]).free):
        i, inside = within(context, term)
        each = size(inside, args[0](i), moving)
        rule = instance(f"size-{op}", f=args[0], g=lam(i, bound_of(each)), a=args[1], b=args[2])
        return rules.apply(rule, [rules.generalise(i, rules.discharge(between(args[1], i, args[2]), each))])
    if op == "expect":
        space, body = entered(context, term)
        each = size(space.inside, body, moving | {space.w})
        return space.apply("size-expect", [space.everywhere(each)], X=body, c=bound_of(each))
    if op == "sup":
        x = context.new_variable("h", args[0].sort[0], term)
        domain = args[0](x)
        each = size(context.ranging(x, *(domain.args if domain.op == "and" else (domain,))), args[1](x), moving | {x})
        rule = generic("size-sup", x, D=args[0], f=args[1], c=bound_of(each))
        return rules.apply(rule, [context.need(exists(x, domain)), rules.generalise(x, rules.discharge(domain, each))])
    return _of_function(context, term, moving)


def generic(name: str, x: Term, /, **values: Term) -> Theorem:
    """An instance of a lemma about a set of things of the sort of x."""
    return put(rules.instantiate_sorts(instance(name), {"'a": x.sort}), **values)


def _in_two(term: Term) -> Term:
    if term.op in ("add", "mul") and len(term.args) > 2:
        return make(term.op, (term.args[0], make(term.op, term.args[1:])))
    if is_arithmetic(term) and abs(degree := literal_power(term) or 0) > 1:
        step = 1 if degree > 0 else -1
        base = term.args[0]
        return (base if step > 0 else base**-1) * (base if degree == 2 else base ** (degree - step))
    return term


def _of_function(context: Context, term: Term, moving: Moving) -> Theorem:
    if term.op not in ("abs", "exp", "sqrt", "ln", "pow"):
        raise Stuck
    x = term.args[0]
    if term.op == "exp":
        if (inner := attempt(size, context, x, moving)) is None:
            return context.use("size-exp", x=x, c=required(ends(context, x, moving)[1]))
        below = rules.apply(instance("size-above", x=x, c=bound_of(inner)), [inner])
        return rules.apply(instance("size-exp", x=x, c=bound_of(inner)), [below])
    if literal_power(term) == -1:
        return context.use("size-inverse", x=x, c=required(ends(context, x, moving)[0]))
    inner = size(context, x, moving)
    values = {"x": x, "c": bound_of(inner)}
    if term.op == "ln":
        values = {"x": x, "c": required(ends(context, x, moving)[0]), "d": bound_of(inner)}
    elif term.op == "pow":
        values["y"] = required(term.args[1] if moving.isdisjoint(term.args[1].free) else None)
    rule = instance(f"size-{'power' if term.op == 'pow' else term.op}", **values)
    conditions = rule.statement.args[0].args if term.op != "abs" else [inner.statement]
    return rules.apply(rule, [inner if each is inner.statement else context.need(each) for each in conditions])


def _limits(context: Context, term: Term, moving: Moving) -> list[Theorem]:
    """The facts that compare something that moves."""
    facts = facts_about(context, term)
    compares = [fact for fact in facts if comparison(fact.statement) or fact.statement.op == "or"]
    return [
        fact
        for fact in compares
        if any(part.op == "app" and part.free & moving for part in subterms(fact.statement))
        or term in subterms(fact.statement)
    ]


def _constants(facts: list[Theorem], moving: Moving) -> list[Term]:
    whole = conj(*[fact.statement for fact in facts])
    parts = subterms(whole, lambda part: bool(part.free & moving) and part.op not in ("app", "lambda"))
    return [part for part in parts if fits(part.sort, REAL) and moving.isdisjoint(part.free) and not part.loose]


def _from_facts(context: Context, term: Term, moving: Moving) -> Theorem | None:
    facts = _limits(context, term, moving)
    if not any(term in subterms(fact.statement) for fact in facts):
        return None
    goal = absolute(term) <= add(*map(absolute, _constants(facts, moving)))
    whole = conj(goal, *[fact.statement for fact in facts])
    meanings = [instance("abs", x=atom.args[0]) for atom in unknowns(whole) if atom.op == "abs"]
    return solve(context, goal, [*facts, *meanings], linear=True)


def ends(context: Context, term: Term, moving: Moving) -> tuple[Term | None, Term | None]:
    """A lower and an upper bound on `term`: the tightest among 0, 1 and what the facts name."""

    def tightest(options: list[Term], is_lower: bool) -> Term | None:
        def order(low: Term, high: Term) -> Term:
            return low <= high if is_lower else high <= low

        fitting = [option for option in options if context.plausible(order(option, term))]
        fitting.sort(key=lambda option: -sum(context.plausible(order(other, option)) for other in fitting))
        return first(option for option in fitting[:3] if context.show(order(option, term)))

    def find() -> tuple[Term | None, Term | None]:
        if is_indicator(term):
            return ZERO, ONE
        named = _constants(_limits(context, term, moving), moving)
        if (
            not named
            and all(atom.op == "app" for atom in atoms(term))
            and (term.op == "app" or context.sign(term) is None)
        ):
            return None, None
        options = list(dict.fromkeys([ZERO, ONE, *named, *[-each for each in named]]))
        return tightest(options, True), tightest(options, False)

    return context.remember(("ends", term, moving), find, (None, None))
