"""Drop from a proof the facts that z3 was offered and did not need."""

from typing import Any

from symvc.kernel import rules
from symvc.kernel.rules import RULES, Theorem
from symvc.prover.lemmas import NAMES
from symvc.prover.logic import attempt
from symvc.terms.term import Term

_EFFORT = 100_000


def trimmed(theorem: Theorem) -> dict[Theorem, Theorem]:
    """For `theorem` and each step that it needs, a step with the same statement and a leaner proof."""
    kept: dict[Theorem, tuple[Any, ...]] = {}
    stack = [theorem]
    while stack:
        if (step := stack.pop()) in kept or step in NAMES:
            continue
        kept[step] = step.inputs
        if step.rule == "arithmetic":
            goal, facts, linear = step.inputs
            kept[step] = goal, _needed(goal, facts, linear), linear
        stack.extend(kept[step][1] if step.rule == "arithmetic" else step.premises())

    new: dict[Theorem, Theorem] = {}

    def renew(item: Any) -> Any:
        return tuple(map(renew, item)) if isinstance(item, tuple) else new.get(item, item)

    for step in theorem.steps(lambda step: step in kept):
        inputs = renew(kept.get(step, step.inputs))
        new[step] = step if step not in kept or inputs == step.inputs else RULES[step.rule](*inputs)
    return new


def _needed(goal: Term, facts: tuple[Theorem, ...], linear: bool) -> tuple[Theorem, ...]:
    width = max(len(facts) // 4, 1)
    while True:
        for end in range(len(facts), 0, -width):
            fewer = facts[: max(end - width, 0)] + facts[end:]
            if attempt(rules.arithmetic, goal, fewer, linear, _EFFORT):
                facts = fewer
        if width == 1:
            return facts
        width = max(width // 4, 1)
