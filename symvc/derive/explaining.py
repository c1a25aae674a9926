"""A proof in lines that fit on a slide."""

from collections.abc import Mapping

from symvc.derive.reporting import shown
from symvc.kernel.rules import Theorem
from symvc.latex.printer import latex
from symvc.prover.context import Note
from symvc.prover.lemmas import NAMES
from symvc.prover.trim import trimmed
from symvc.report.outcome import ProofLine
from symvc.terms.meaning.problem import Problem
from symvc.terms.term import Term, ordered
from symvc.terms.tidying import tidy


def explanation(problem: Problem, theorem: Theorem, notes: Mapping[Theorem, Note]) -> tuple[ProofLine, ...]:
    """The steps that tactics marked as worth telling, each after those that it uses, and last the claim."""
    lean = trimmed(theorem)
    told = {lean[step]: note for step, note in notes.items() if step in lean}
    standing = {*problem.hypotheses, *problem.conditions}
    lines: dict[Term, str] = {}
    for step in lean[theorem].steps(lambda step: step not in NAMES):
        if note := told.get(step):
            local = ", ".join(f"${shown(tidy(each))}$" for each in ordered(step.hypotheses - standing))
            lines.setdefault(note.statement, _worded(note) + (f"; here {local}" if local else ""))
            if note.statement is problem.goal and not local:
                break
    last = lines.pop(problem.goal, None) or ("rearrange" if lines else _direct(lean[theorem]))
    return (
        *[ProofLine(shown(tidy(statement)), reason) for statement, reason in lines.items()],
        ProofLine(latex(problem.claim), last),
    )


def _worded(note: Note) -> str:
    words = note.reason.split("$$")
    return words[0] + "".join(f"${shown(tidy(term))}${more}" for term, more in zip(note.terms, words[1:], strict=False))


def _direct(theorem: Theorem) -> str:
    """Why a claim holds that took no step worth a line."""
    if theorem.rule == "ball":
        return "by evaluating both sides, exactly or in ball arithmetic"
    is_equation = theorem.statement.op == "eq"
    laws = sorted({NAMES[step].split("-")[0] for step in theorem.steps(lambda s: s not in NAMES) if step in NAMES})
    using = f", by the rules for {', '.join(laws)}" if laws else ""
    return ("both sides have the same normal form" if is_equation else "the difference has the right sign") + using
