"""A proof as a file that the kernel can check again, with no search."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from symvc.derive.reporting import established
from symvc.errors import SymvcError
from symvc.kernel import judge
from symvc.kernel.certificate import Reader, Writer
from symvc.kernel.rules import Rejected, Theorem
from symvc.kernel.smt import clean_session
from symvc.latex.printer import latex
from symvc.latex.reader import read
from symvc.prover.decide import Finding
from symvc.prover.logic import required
from symvc.prover.trim import trimmed
from symvc.report.outcome import Outcome
from symvc.terms.meaning.problem import Problem, interpret

FORMAT = 1


def evidence(writer: Writer, problem: Problem, finding: Finding) -> dict[str, Any]:
    """All that the judge asks for, entered in `writer`'s tables."""
    point, satisfied = required(finding.witness)
    return {
        "claim": latex(problem.claim),
        "given": [latex(formula) for formula in problem.given],
        "proof": writer.write([trimmed(theorem)[theorem] for theorem in finding.proof]),
        "needs": writer.write(finding.needs),
        "point": writer.write(list(point.terms().items())),
        "satisfied": writer.write(satisfied),
    }


def judged(entry: Mapping[str, Any], cite: Callable[[str], Theorem]) -> tuple[Outcome, Reader]:
    """Replay the steps, and have the judge compare them with the claim as written."""
    texts = [entry["claim"], *entry["given"]]
    claim, *given = (read(text, beside=texts) for text in texts)
    problem = interpret(claim, given)
    reader = Reader(entry["terms"])
    with clean_session():
        reader.replay(entry["steps"], cite)
    proof, needs = reader.read(entry["proof"]), reader.read(entry["needs"])
    if not set(needs) <= set(problem.conditions):
        raise Rejected("it assumes more than that the claim is defined")
    judge.check_proof(problem, proof, needs)
    judge.check_satisfiable(problem, needs, dict(reader.read(entry["point"])), reader.read(entry["satisfied"]))
    return established(problem, proof, needs), reader


def export(problem: Problem, finding: Finding) -> str:
    writer = Writer({})
    return sealed(evidence(writer, problem, finding), writer)


def sealed(entry: Mapping[str, Any], writer: Writer) -> str:
    body = {"format": FORMAT, **entry, "terms": writer.terms, "steps": writer.steps}
    return json.dumps({"sha256": _digest(body), **body}, separators=(",", ":")) + "\n"


def _digest(body: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def replay(text: str) -> Outcome:
    """The verdict that a certificate earns. The digest catches any edit; the kernel does not rely on it."""

    def no_library(name: str) -> Theorem:
        raise Rejected(f"it cites '{name}' without its proof")

    try:
        body = json.loads(text)
        if body["format"] != FORMAT:
            raise Rejected(f"it has format {body['format']}, and this symvc reads format {FORMAT}")
        if body.pop("sha256") != _digest(body):
            raise Rejected("it was changed after it was written")
        return judged(body, no_library)[0]
    except (Rejected, SymvcError) as error:
        raise SymvcError(f"the certificate is rejected: {error}") from None
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise SymvcError(f"the certificate is rejected: it is malformed ({error})") from None
