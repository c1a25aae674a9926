"""Proofs in several pieces: prose, derivations, cited results, cases and induction."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from symvc.derive.claims import Decision, check
from symvc.derive.derivation import Derivation
from symvc.derive.setting import STEP_SECONDS, Setting, cited
from symvc.errors import SymvcError
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.latex.printer import latex
from symvc.latex.reader import as_formula
from symvc.prover.citing import Citation
from symvc.prover.lemmas import instance
from symvc.prover.logic import attempt, closed, linear
from symvc.prover.search import auto
from symvc.report.outcome import Verdict
from symvc.report.records import Part, ProofPiece
from symvc.terms.build import conj, conjuncts, forall, implies
from symvc.terms.meaning.problem import interpret
from symvc.terms.meaning.scope import members, parts
from symvc.terms.term import INT, Term, lam, num, var
from symvc.terms.term import replace as substitute
from symvc.terms.written import Formula, Kind, number, occurs_free, relation


@dataclass
class Argument:
    """What the pieces of a proof gave: their text, what they showed, and the first that failed."""

    pieces: list[ProofPiece] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    gap: str = ""


def argue(claim: Formula, setting: Setting, proof: object, timeout: float = STEP_SECONDS) -> tuple[Decision, Argument]:
    """Check the pieces, and then the claim with their help. A proof with a failed piece proves nothing."""
    argument = Argument()
    _gather(claim, setting, proof, argument)
    decision = check(
        claim,
        setting.given,
        beside=setting.beside,
        citations=argument.citations,
        granted=setting.granted,
        timeout=timeout,
    )
    if argument.gap and decision.outcome.verdict is not Verdict.REFUTED:
        failed = replace(
            decision.outcome, verdict=Verdict.UNKNOWN, reason=argument.gap, axioms=(), needs=(), rests_on=()
        )
        decision = Decision(failed)
    return decision, argument


def _gather(claim: Formula, setting: Setting, proof: object, argument: Argument) -> None:
    if isinstance(proof, str):
        argument.pieces.append(proof)
    elif isinstance(proof, Cases | Induction):
        proof.run(claim, setting, argument)
    elif isinstance(proof, Derivation):
        argument.pieces.append(proof.within(replace(setting, beside=(*setting.beside, claim))).record)
        argument.citations += proof.citations()
        for step in proof.steps:
            if step.outcome.verdict in (Verdict.REFUTED, Verdict.UNKNOWN) and not proof.citations():
                argument.gap = argument.gap or f"its step at line {step.line} is {step.outcome.verdict}"
    elif isinstance(proof, list | tuple):
        for piece in proof:
            _gather(claim, setting, piece, argument)
    else:
        argument.citations += cited(proof)


def _part(heading: str, claim: Formula, setting: Setting, proof: object, argument: Argument) -> Theorem | None:
    decision, inner = argue(claim, setting, proof)
    argument.pieces.append(Part(heading, tuple(inner.pieces) or ("By direct calculation.",)))
    if (theorem := decision.general(setting.granted)) is None:
        where = "".join(f", at {name} = {value}" for name, value in decision.outcome.counterexample.items())
        argument.gap = argument.gap or inner.gap or f"the part '{heading}' is {decision.outcome.verdict}{where}"
    return theorem


@dataclass(frozen=True)
class Cases:
    branches: tuple[tuple[Formula, object], ...]

    def run(self, claim: Formula, setting: Setting, argument: Argument) -> None:
        conditions = [condition for condition, _ in self.branches]
        for condition, proof in self.branches:
            inner = replace(setting, given=(*setting.given, condition))
            if theorem := _part(f"Case ${latex(condition)}$", claim, inner, proof, argument):
                argument.citations.append(Citation(theorem))
        cover = conditions[0] if len(conditions) == 1 else Formula(Kind.LOGIC, tuple(conditions), "or")
        if check(cover, setting.given, beside=[claim], suggest=False).general() is None:
            argument.gap = argument.gap or "its cases are not shown to cover all that the givens allow"


def cases(branches: Mapping[object, object]) -> Cases:
    """A proof for each condition; None leaves that case to the prover."""
    if not branches:
        raise SymvcError("cases needs at least one case")
    return Cases(tuple((as_formula(condition), proof) for condition, proof in branches.items()))


@dataclass(frozen=True)
class Hypothesis:
    """The claim at N, for all values of its other symbols."""

    citation: Citation

    def citations(self) -> list[Citation]:
        return [self.citation]


@dataclass(frozen=True)
class Induction:
    variable: Formula
    start: int
    base: object
    step: Callable[[Hypothesis], object] | None

    def run(self, claim: Formula, setting: Setting, argument: Argument) -> None:
        name, problem = latex(self.variable), interpret(claim, setting.given, setting.beside)
        n = var(self.variable.text, INT)
        if n not in problem.variables or n.data[0] in problem.inferred:
            raise SymvcError(f"induction on {name} needs the given {name} \\in \\mathbb{{Z}}")
        others = tuple(x for x in problem.variables if x is not n and x not in conj(*setting.granted).free)
        body = implies(conj(*problem.hypotheses), problem.goal)
        motive = lam(n, _for_all(others, body))
        hypothesis = Hypothesis(Citation(rules.assume(motive(n)), "induction hypothesis", others))

        at_start = replace(setting, given=(*setting.given, relation(self.variable, "=", number(self.start))))
        base = _part(f"Base case, ${name} = {self.start}$", claim, at_start, self.base, argument)
        given = [self._advanced(part) for formula in setting.given for part in parts(formula)]
        given.append(relation(self.variable, ">=", number(self.start)))
        onwards = Setting(tuple(given), setting.beside, (*setting.granted, motive(n)))
        proof = self.step(hypothesis) if self.step else None
        step = _part(f"From ${name}$ to ${name} + 1$", self._advanced(claim), onwards, [proof, hypothesis], argument)
        if base and step and (whole := attempt(self._assemble, n, others, body, base, step)):
            argument.citations.append(Citation(whole))
        else:
            argument.gap = argument.gap or "its base case and its step do not make an induction"

    def _advanced(self, formula: Formula) -> Formula:
        """The formula with N + 1 for N."""
        if formula == self.variable:
            return Formula(Kind.GROUP, (Formula(Kind.ADD, (formula, number(1))),))
        declares = formula.kind is Kind.MEMBER and formula.args[1].kind is Kind.DOMAIN
        if not occurs_free(self.variable, formula) or (declares and self.variable in members(formula.args[0])):
            return formula
        return replace(formula, args=tuple(map(self._advanced, formula.args)))

    def _assemble(self, n: Term, others: tuple[Term, ...], body: Term, base: Theorem, step: Theorem) -> Theorem:
        motive, start = lam(n, _for_all(others, body)), num(self.start)
        m = var(f"{n.data[0]} before", INT)

        def case(at: Term, *facts: Theorem) -> Theorem:
            goal = substitute(body, {n: at})
            shown = attempt(linear, goal, *facts) or auto(goal, *facts, seconds=STEP_SECONDS)
            for x in reversed(others):
                shown = rules.generalise(x, shown)
            return shown

        first = case(start, rules.instantiate(base, {n: start}))
        onwards = case(m + 1, rules.instantiate(step, {n: m}), rules.assume(m >= start))
        each = rules.generalise(m, rules.discharge(conj(m >= start, m < n, motive(m)), onwards))
        shown = rules.apply(instance("induction", Q=motive, a=start, n=n), [rules.assume(n >= start), first, each])
        for x in others:
            shown = rules.specialise(shown, x)
        shown = rules.apply(shown, [rules.assume(condition) for condition in conjuncts(body.args[0])])
        return closed(shown, base.hypotheses | (step.hypotheses - {motive(n)}))


def _for_all(variables: Iterable[Term], body: Term) -> Term:
    for variable in reversed(list(variables)):
        body = forall(variable, body)
    return body


def induction(
    variable: object, *, start: int = 0, base: object = None, step: Callable[[Hypothesis], object] | None = None
) -> Induction:
    """`base` proves the claim at `start`. `step` takes the hypothesis at N, and proves the claim at N + 1."""
    if (formula := as_formula(variable)).kind is not Kind.SYMBOL:
        raise SymvcError("induction needs a plain symbol")
    return Induction(formula, start, base, step)
