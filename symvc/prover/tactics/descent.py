"""Where both sides have the same shape, go down to where they differ."""

from symvc.kernel.rules import Theorem
from symvc.prover.context import Context
from symvc.prover.logic import attempt, linear
from symvc.terms.term import Term, call, literal_power

_NAMES = {"exp": "the exponential", "ln": "the logarithm", "sqrt": "the square root", "floor": "the floor"}


def by_descent(context: Context, goal: Term, depth: int) -> Theorem | None:
    low, high = goal.args
    if low.op != high.op or len(low.args) != len(high.args):
        return None
    pairs = [(a, b) for a, b in zip(low.args, high.args, strict=True) if a is not b]
    if goal.op == "eq":
        if low.op in ("add", "mul") and len(pairs) > 1:
            return None
        return linear(goal, *[context.need(call("eq", a, b), depth) for a, b in pairs])
    if low.op in _NAMES:
        inner = context.need(call(goal.op, *pairs[0]), depth)
        order = context.use(f"{low.op}-order", x=pairs[0][0], y=pairs[0][1])
        return context.search.note(linear(goal, inner, order), f"{_NAMES[low.op]} is increasing")
    if low.op in ("add", "max", "min") and goal.op == "le":
        wanted = [a <= b for a, b in pairs]
        if all(map(context.plausible, wanted)):
            facts = [context.need(each, depth) for each in wanted]
            if low.op != "add":
                facts += [context.use(low.op, x=side.args[0], y=side.args[1]) for side in (low, high)]
            return context.search.note(linear(goal, *facts), "compare term by term")
    if low.op == "pow" and low.args[1] is high.args[1] and goal.op == "le" and (literal_power(low) or 9) > 4:
        found = attempt(context.use, "power-monotone", depth, x=low.args[0], y=high.args[0], z=low.args[1])
        return found and context.search.note(found, "powers are increasing")
    return None
