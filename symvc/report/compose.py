"""Verdicts, chains and results, worded and laid out as blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from symvc.report.blocks import Block, Box, Display, Items, Line, Paragraph
from symvc.report.outcome import Outcome, ProofLine, Verdict
from symvc.report.prose import inline, listed, literal
from symvc.report.records import Chain, Part, ProofPiece, Result, Step

SIGNS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "approx": r"\approx"}
_MARKS = {Verdict.REFUTED: "false", Verdict.UNKNOWN: "not verified", Verdict.UNREAD: "not read"}
_CLAUSES_IN_A_SENTENCE, _SHORT_CLAUSE = 5, 52  # the second in characters of LaTeX


def formula(latex: str, label: str = "", given: tuple[str, ...] = ()) -> Display:
    return Display((Line("", latex, label=label),), given)


def paragraphs(prose: str) -> list[Block]:
    """Blank lines part paragraphs, and $$...$$ is displayed."""
    blocks: list[Block] = []
    for index, piece in enumerate(re.split(r"(?<!\\)\$\$(.+?)\$\$", prose, flags=re.DOTALL)):
        if index % 2:
            blocks.append(formula(" ".join(piece.split())))
        else:
            blocks += [Paragraph(" ".join(text.split())) for text in re.split(r"\n\s*\n", piece) if text.strip()]
    return blocks


def standing(outcome: Outcome) -> str:
    """A sentence on how far the claim is established."""
    reason = f": {literal(outcome.reason.rstrip('.'))}." if outcome.reason else "."
    assumptions = listed(
        [f"[[{name}?]]" if re.fullmatch(r"[^\W\d][\w:.-]*", name) else name for name in outcome.rests_on]
    )
    match outcome.verdict:
        case Verdict.PROVED:
            return "Proved, and checked by machine."
        case Verdict.CONDITIONAL:
            also = f" It rests on {assumptions}, taken without proof." if assumptions else ""
            return f"Conditional: proved only where {inline(outcome.needs)}.{also}"
        case Verdict.ASSUMED:
            return f"Assumed in part: checked by machine from {assumptions}, taken without proof."
        case Verdict.REFUTED:
            return _refutation(outcome, reason)
        case Verdict.CONTEXT:
            return "A definition or a condition, with nothing to check."
    return _MARKS[outcome.verdict].capitalize() + reason


def _refutation(outcome: Outcome, reason: str) -> str:
    where = f" at {inline(outcome.point)}" if outcome.point else ""
    if len(outcome.sides) == 2:
        left, right = (_value(side) for side in outcome.sides)
        reason = f": the left side is {left} and the right side is {right}."
    mend = f" What is true instead: ${outcome.suggestion}$." if outcome.suggestion else ""
    return f"Refuted{where}{reason}{mend}"


def _value(plain: str) -> str:
    number = re.fullmatch(r"(-?[\d./]+?)(\.\.\.)?(?:e\+?(-?\d+))?(\.\.\.)?", plain)
    if not number:
        return f"${plain}$" if "\\" in plain else literal(plain)
    dots = r"\ldots" if number[2] or number[4] else ""
    return f"${number[1]}{dots}" + (rf" \times 10^{{{int(number[3])}}}$" if number[3] else "$")


def claim_blocks(outcome: Outcome, label: str = "", intro: str = "") -> list[Block]:
    """The givens in a sentence, or in a list if they are many, then the claim on display."""
    clauses = [_clause(given) for given in outcome.given]
    claim = [formula(outcome.claim, label, outcome.given)] if outcome.claim else []
    long = [clause for clause in clauses if len(clause) > _SHORT_CLAUSE]
    if len(long) > 1 and len(clauses) > _CLAUSES_IN_A_SENTENCE:
        short = [clause for clause in clauses if clause not in long]
        *items, last = [*filter(None, ["; ".join(short)]), *long]
        rows = Items((*(f"{item};" for item in items), f"{last}."))
        return [*paragraphs(f"{intro} Suppose that"), rows, Paragraph("Then"), *claim]
    opening = f"Suppose that {listed(clauses).removesuffix('.')}. Then" if clauses else ""
    return [*paragraphs(f"{intro} {opening}"), *claim]


def _clause(given: str) -> str:
    """A given as a lecturer would say it."""
    said = re.fullmatch(r"(.+?) ?\\text\{ (random|constant|independent|i\.i\.d\.)\}", given)
    if said and not re.search(r"\\(colon|text|land|lor|implies)|[<=>]", said[1]):
        return f"${said[1]}$ {'are' if ',' in said[1] or said[2][0] == 'i' else 'is'} {said[2]}"
    ranges = []
    while quantified := re.fullmatch(r"\\forall (\w(?: \\in \\\w+\{\w\})?)\\colon (.+)", given):
        ranges.append(quantified[1])
        given = quantified[2]
    return inline([given]) + (f" for all {inline(ranges)}" if ranges else "")


def outcome_blocks(outcome: Outcome, label: str = "") -> list[Block]:
    return [*claim_blocks(outcome, label), _verdict(outcome), *explanation_blocks(outcome.explanation)]


def explanation_blocks(lines: tuple[ProofLine, ...]) -> list[Block]:
    rows = tuple(Line("", line.statement, line.reason, step=number) for number, line in enumerate(lines, 1))
    return [Box("proof", "", (Display(rows),))] if rows else []


def _verdict(outcome: Outcome, subject: str = "") -> Paragraph:
    return Paragraph(subject + standing(outcome), "fault" if outcome.verdict in _MARKS else "standing")


def chain_blocks(chain: Chain, label: str = "") -> list[Block]:
    """A chain on its own, with its givens and its standing."""
    opening = [Paragraph(f"Suppose that {inline(chain.given)}. Then")] if chain.given else []
    blocks = [*opening, *_steps(chain, _step_labels(label))]
    if chain.steps and all(step.outcome.verdict is Verdict.PROVED for step in chain.steps):
        blocks.append(Paragraph("Each step is proved, and checked by machine.", "standing"))
    return blocks


def _step_labels(label: str) -> Iterator[str]:
    return (f"{label}:{number}" if label else "" for number in count(1))


def _steps(chain: Chain, labels: Iterator[str], quiet: tuple[Verdict, ...] = (Verdict.PROVED,)) -> list[Block]:
    lines = tuple(
        Line(
            left=chain.start if number == 1 else "",
            right=f"{SIGNS.get(step.sign, step.sign)} {step.right}",
            reason=_reason(step),
            label=next(labels),
            step=number,
            wrong=step.outcome.verdict is Verdict.REFUTED,
        )
        for number, step in enumerate(chain.steps, 1)
    )
    remarks = [
        _verdict(step.outcome, f"Step {number}. ")
        for number, step in enumerate(chain.steps, 1)
        if step.outcome.verdict not in quiet
    ]
    # Inside a proof, the steps were checked under the givens of the result and of the case too.
    given = next((step.outcome.given for step in chain.steps if step.outcome.given), chain.given)
    return [Display(lines, given) if lines else formula(chain.start), *remarks]


def _reason(step: Step) -> str:
    mark = _MARKS.get(step.outcome.verdict)
    return f"{step.why} **({mark})**".strip() if mark else step.why


def result_blocks(result: Result, kind: str = "theorem", *, proof: bool = True, intro: str = "") -> list[Block]:
    outcome = replace(result.outcome, suggestion="") if result.slip else result.outcome
    source = result.source.rstrip(".")
    if is_assumption(result):
        kind = "assumption"
        verdict = Paragraph(f"Assumed: taken without proof{' from ' + source if source else ''}.", "standing")
    else:
        verdict = _verdict(outcome)
        verdict = Paragraph(verdict.text + (f" Source: {source}." if source else ""), verdict.role)
    if result.slip:
        kind, intro = "slip", f"{intro} The following is **false**."
    blocks: list[Block] = [Box(kind, result.title, (*claim_blocks(outcome, intro=intro), verdict), result.name)]
    if proof and result.proof:
        blocks.append(Box("proof", "", tuple(_proof(result.proof, _step_labels(result.name)))))
    return blocks


def is_assumption(result: Result) -> bool:
    return result.verdict is Verdict.ASSUMED and set(result.outcome.rests_on) <= {result.name}


def _proof(pieces: Iterable[ProofPiece], labels: Iterator[str]) -> Iterator[Block]:
    for piece in pieces:
        if isinstance(piece, Chain):
            # The result's own standing already names the assumptions.
            yield from _steps(piece, labels, (Verdict.PROVED, Verdict.ASSUMED))
        elif isinstance(piece, Part):
            heading = f"**{piece.heading.rstrip('.')}.**"
            body = list(_proof(piece.body, labels))
            if body and isinstance(body[0], Paragraph) and isinstance(piece.body[0], str):
                yield from (Paragraph(f"{heading} {body[0].text}"), *body[1:])
            else:
                yield from (Paragraph(heading), *body)
        else:
            yield from paragraphs(piece)
