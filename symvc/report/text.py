"""Verdicts, chains and results as text for a terminal."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from symvc.report.outcome import Outcome, Verdict
from symvc.report.prose import leaves
from symvc.report.records import Chain, Part, ProofPiece, Result


@dataclass(frozen=True)
class TextWriter:
    show: Callable[[str], str] = str  # how to print a LaTeX formula
    paint: Callable[[str], str] = str  # how to print a verdict

    def outcome(self, outcome: Outcome) -> str:
        head = self.paint(outcome.verdict) + (f": {self.show(outcome.claim)}" if outcome.claim else "")
        steps = [
            f"  {number}. {self.show(line.statement)}    [{self.prose(line.reason)}]"
            for number, line in enumerate(outcome.explanation, 1)
        ]
        return "\n".join([head, *self._facts(outcome), *(["proof:", *steps] if steps else [])])

    def result(self, result: Result) -> str:
        lines = [f"{result.name}: {self.prose(result.title)}" if result.title else result.name]
        lines.append(self.outcome(result.outcome))
        if result.source:
            lines.append(f"  source: {self.prose(result.source)}")
        if result.outcome.axioms:
            lines.append(f"  axioms: {', '.join(result.outcome.axioms)}")
        if result.proof:
            lines += ["proof:", *self._pieces(result.proof, "  ")]
        return "\n".join(lines)

    def chain(self, chain: Chain) -> Iterator[str]:
        yield self.show(chain.start)
        for step in chain.steps:
            proved = step.outcome.verdict is Verdict.PROVED
            remarks = [self.prose(step.why), "" if proved else self.paint(step.outcome.verdict)]
            remark = ", ".join(filter(None, remarks))
            sign = step.sign.replace("<=", "≤").replace(">=", "≥")
            yield f"  {sign} {self.show(step.right)}" + (f"    [{remark}]" if remark else "")

    def prose(self, prose: str) -> str:
        parts = leaves(" ".join(prose.replace("$$", "$").split()))
        return "".join(self.show(content) if kind == "maths" else content for kind, content in parts)

    def _facts(self, outcome: Outcome) -> Iterator[str]:
        facts = {
            "given": "; ".join(map(self.show, outcome.given)),
            "counterexample": ", ".join(f"{name} = {value}" for name, value in outcome.counterexample.items()),
            **dict(zip(("left side", "right side"), outcome.sides, strict=False)),
            "needs": "; ".join(map(self.show, outcome.needs)),
            "rests on": ", ".join(outcome.rests_on),
            "true instead": outcome.suggestion and self.show(outcome.suggestion),
            "reason": "" if outcome.sides else outcome.reason.replace("\n", "\n  "),
        }
        return (f"  {name}: {fact}" for name, fact in facts.items() if fact)

    def _pieces(self, pieces: Iterable[ProofPiece], indent: str) -> Iterator[str]:
        for piece in pieces:
            if isinstance(piece, Part):
                yield indent + self.prose(piece.heading)
                yield from self._pieces(piece.body, indent + "  ")
            elif isinstance(piece, Chain):
                yield from (f"{indent}  {line}" for line in self.chain(piece))
            else:
                yield indent + self.prose(piece)
