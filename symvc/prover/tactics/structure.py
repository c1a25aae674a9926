"""Goals built with connectives and quantifiers, and splitting into cases."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.prover.algebra import unknowns
from symvc.prover.context import SAMPLES, Context, draw_samples
from symvc.prover.logic import attempt, by_cases, first, linear
from symvc.prover.points.sampler import Sampler
from symvc.terms.build import FALSE, conj, conjuncts, disj, implies, negation
from symvc.terms.term import BOOL, Term, make, ordered


def cases(context: Context, condition: Term, goal: Term, depth: int) -> Theorem:
    branches = [context.assuming(case) for case in (condition, negation(condition))]
    return by_cases(condition, *[in_branch(branch, goal, depth) for branch in branches])


def in_branch(branch: Context, goal: Term, depth: int) -> Theorem:
    """A branch with no sample may well be impossible."""
    if not branch.samples and (contradiction := branch.show(FALSE)):
        return linear(goal, contradiction)
    return branch.need(goal, depth)


def every(context: Context, goal: Term, depth: int) -> Theorem:
    """Prove a universal statement for a new variable, assuming its guard."""
    function = goal.args[0]
    x = context.new_variable("i" if function.data == "int" else "z", function.data, goal)
    body = function(x)
    if body.op != "implies":
        return rules.generalise(x, context.ranging(x).need(body, depth))
    guard, conclusion = body.args
    inner = context.ranging(x, *conjuncts(guard))
    return rules.generalise(x, rules.discharge(guard, in_branch(inner, conclusion, depth)))


def decompose(context: Context, goal: Term, depth: int) -> Theorem | None:
    args = goal.args
    match goal.op:
        case "and":
            return rules.conjoin([context.need(part, depth) for part in args])
        case "implies":
            return rules.discharge(args[0], in_branch(context.assuming(*conjuncts(args[0])), args[1], depth))
        case "eq" if args[0].sort == BOOL:
            return linear(goal, context.need(implies(*args), depth), context.need(implies(*args[::-1]), depth))
        case "forall":
            return every(context, goal, depth)
        case "or" if args:
            if part := first(context.show(part, depth) for part in args):
                return linear(goal, part)
            if depth:
                return linear(goal, context.need(implies(negation(args[0]), disj(*args[1:])), depth))
        case "not" if args[0].op == "not":
            return linear(goal, context.need(args[0].args[0], depth))
        case "not" if args[0].op in ("and", "or"):
            parts = [negation(part) for part in args[0].args]
            return linear(goal, context.need(make("or" if args[0].op == "and" else "and", tuple(parts)), depth))
    return None


def split_disjunction(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Take the cases of a known disjunction one by one."""
    for fact in context.facts.values():
        options = fact.statement.args
        if fact.statement.op == "or" and 1 < len(options) <= 6 and fact.statement.free & goal.free:
            if not any(context.show(option) for option in options):
                branches = [rules.discharge(o, in_branch(context.assuming(o), goal, depth - 1)) for o in options]
                return linear(goal, fact, *branches)
    return None


def by_contraposition(context: Context, goal: Term, depth: int) -> Theorem | None:
    """Where a given is harder to use than the goal, as with x <= a ln x, deny the goal and disprove that given."""
    if (
        depth < 2
        or context.variable is not None
        or any(each.op == "not" and each.args[0].op != "eq" for each in context.assumed)
    ):
        return None
    inside_goal = {x for atom in unknowns(goal) if atom.op != "var" for x in atom.free}
    for given in context.assumed:
        tangled = {x for atom in unknowns(given) if atom.op in ("ln", "exp", "pow") for x in atom.free}
        if given.op in ("le", "lt") and (tangled & goal.free & set(unknowns(given))) - inside_goal:
            if found := attempt(_contrapose, context, goal, given, depth):
                return context.search.note(found, "otherwise the given $$ would fail", given)
    return None


def _contrapose(context: Context, goal: Term, given: Term, depth: int) -> Theorem:
    def denying() -> Context:
        kept = [*(each for each in context.assumed if each is not given), negation(goal)]
        sampler = Sampler(kept, ordered(conj(*kept, given).free))
        return Context(context.search, map(rules.assume, kept), draw_samples(context.search, sampler, SAMPLES))

    denial = context.remember(("denying", goal, given), denying).need(negation(given), depth)
    return linear(goal, rules.discharge(negation(goal), denial), context.need(given))
