"""The rules of inference. A Theorem exists only if these rules lead to it from the axioms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from flint import arb, ctx, fmpq

from symvc.kernel import signs, smt
from symvc.kernel.axioms import AXIOMS
from symvc.kernel.evaluate import Evaluator, exact_bits
from symvc.kernel.polynomial import Ring, denominators
from symvc.terms.build import between, conj, conjuncts, eq, forall, implies, ne, negation
from symvc.terms.differentiate import continuity, differentiate
from symvc.terms.term import BOOL, REAL, Sort, Term, call, fits, lam, replace, resort

_SEAL = object()


class Rejected(Exception):
    """A rule does not apply."""


class Theorem:
    """`statement` holds wherever all `hypotheses` do. `rule` applied to `inputs` makes it again."""

    __slots__ = ("hypotheses", "statement", "rule", "inputs")
    hypotheses: frozenset[Term]
    statement: Term
    rule: str
    inputs: tuple[Any, ...]

    def __init__(self, seal: object, *fields: Any) -> None:
        _require(seal is _SEAL, "only a rule can make a theorem")
        for name, value in zip(Theorem.__slots__, fields, strict=True):
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise Rejected("a theorem cannot be changed")

    def __init_subclass__(cls) -> NoReturn:
        raise Rejected("Theorem has no subclasses")

    def __reduce__(self) -> NoReturn:
        raise Rejected("a theorem travels as a certificate, not as a pickle")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hypotheses)))} |- {self.statement}"

    def premises(self) -> list["Theorem"]:
        groups = [item if isinstance(item, tuple) else (item,) for item in self.inputs]
        return [item for group in groups for item in group if isinstance(item, Theorem)]

    def steps(self, enter: Callable[["Theorem"], bool] = lambda _: True) -> Iterator["Theorem"]:
        """Each step of the proof once, after its premises, going only into those that `enter` accepts."""
        seen, stack = set(), [(self, False)]
        while stack:
            step, expanded = stack.pop()
            if expanded:
                yield step
            elif step not in seen:
                seen.add(step)
                stack.append((step, True))
                if enter(step):
                    stack.extend((premise, False) for premise in reversed(step.premises()))


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


def _hypotheses(premises: Sequence[Theorem]) -> frozenset[Term]:
    _require(all(type(premise) is Theorem for premise in premises), "a premise must be a theorem")
    return frozenset().union(*[premise.hypotheses for premise in premises])


def _conclude(statement: Term, hypotheses: frozenset[Term], rule: str, *inputs: Any) -> Theorem:
    _require(type(statement) is Term and statement.sort == BOOL and not statement.loose, "not a statement")
    return Theorem(_SEAL, hypotheses, statement, rule, inputs)


def _sides(equation: Theorem) -> tuple[Term, ...]:
    _require(equation.statement.op == "eq", "not an equation")
    return equation.statement.args


def axiom(name: str) -> Theorem:
    _require(name in AXIOMS, f"there is no axiom '{name}'")
    return _conclude(AXIOMS[name].statement, frozenset(), "axiom", name)


def admit(name: str, statement: Term) -> Theorem:
    """A statement taken without proof. It stays among the steps of every proof that uses it."""
    return _conclude(statement, frozenset(), "admit", name, statement)


def unfold(constant: Term) -> Theorem:
    """A defined name equals its definition."""
    _require(constant.op == "const", "not a defined name")
    return _conclude(eq(constant, constant.data[1]), frozenset(), "unfold", constant)


def assume(statement: Term) -> Theorem:
    return _conclude(statement, frozenset((statement,)), "assume", statement)


def discharge(condition: Term, theorem: Theorem) -> Theorem:
    """From q under the hypothesis p, or under the parts of a conjunction p, conclude p => q."""
    left = _hypotheses([theorem]) - {condition, *conjuncts(condition)}
    return _conclude(implies(condition, theorem.statement), left, "discharge", condition, theorem)


def apply(implication: Theorem, premises: Sequence[Theorem]) -> Theorem:
    """From p => q, or p = q, and from p or each of its conjuncts, conclude q."""
    premises = tuple(premises)
    _require(implication.statement.op in ("implies", "eq"), "not an implication")
    condition, conclusion = implication.statement.args
    shown = tuple([premise.statement for premise in premises])
    _require(shown in ((condition,), conjuncts(condition)), "the premises are not the condition")
    return _conclude(conclusion, _hypotheses([implication, *premises]), "apply", implication, premises)


def conjoin(parts: Sequence[Theorem]) -> Theorem:
    hypotheses = _hypotheses(parts := tuple(parts))
    return _conclude(conj(*[part.statement for part in parts]), hypotheses, "conjoin", parts)


def conjunct(theorem: Theorem, position: int) -> Theorem:
    return _conclude(conjuncts(theorem.statement)[position], _hypotheses([theorem]), "conjunct", theorem, position)


def generalise(variable: Term, theorem: Theorem) -> Theorem:
    hypotheses = _hypotheses([theorem])
    _require(all(variable not in hypothesis.free for hypothesis in hypotheses), "a hypothesis constrains the variable")
    return _conclude(forall(variable, theorem.statement), hypotheses, "generalise", variable, theorem)


def specialise(theorem: Theorem, value: Term) -> Theorem:
    _require(theorem.statement.op == "forall" and not value.loose, "not a universal statement")
    return _conclude(theorem.statement.args[0](value), _hypotheses([theorem]), "specialise", theorem, value)


def instantiate(theorem: Theorem, values: Mapping[Term, Term] | Sequence[tuple[Term, Term]]) -> Theorem:
    """Put terms for free variables, in the hypotheses too."""
    table = dict(values)
    for variable, value in table.items():
        _require(
            variable.op == "var" and fits(value.sort, variable.sort) and not value.loose, "not a value of its sort"
        )
    hypotheses = frozenset([replace(hypothesis, table) for hypothesis in _hypotheses([theorem])])
    return _conclude(replace(theorem.statement, table), hypotheses, "instantiate", theorem, tuple(table.items()))


def instantiate_sorts(theorem: Theorem, sorts: Mapping[str, Sort] | Sequence[tuple[str, Sort]]) -> Theorem:
    table = dict(sorts)
    hypotheses = frozenset([resort(hypothesis, table) for hypothesis in _hypotheses([theorem])])
    return _conclude(resort(theorem.statement, table), hypotheses, "instantiate_sorts", theorem, tuple(table.items()))


def rewrite(term: Term, equations: Sequence[Theorem]) -> Theorem:
    """`term` equals what it becomes when the left side of each equation is replaced by the right."""
    equations = tuple(equations)
    table = {_sides(equation)[0]: _sides(equation)[1] for equation in equations}
    return _conclude(eq(term, replace(term, table)), _hypotheses(equations), "rewrite", term, equations)


def symmetric(equation: Theorem) -> Theorem:
    return _conclude(eq(*reversed(_sides(equation))), _hypotheses([equation]), "symmetric", equation)


def transitive(first: Theorem, second: Theorem) -> Theorem:
    (start, middle), (again, end) = _sides(first), _sides(second)
    _require(middle is again, "the equations do not meet")
    return _conclude(eq(start, end), _hypotheses([first, second]), "transitive", first, second)


def field(term: Term) -> Theorem:
    """Where no denominator is 0, `term` equals its normal form as a rational function of its atoms."""
    _require(fits(term.sort, REAL), "not a number")
    ring = Ring(term)
    try:
        normal = ring.quotient(*ring.fraction(term))
    except ZeroDivisionError:
        raise Rejected("a denominator is 0") from None
    conditions = conj(*[ne(denominator, 0) for denominator in denominators(term)])
    return _conclude(implies(conditions, eq(term, normal)), frozenset(), "field", term)


def sign(goal: Term, facts: Sequence[Theorem]) -> Theorem:
    """A comparison with 0 follows from the signs of the parts."""
    facts = tuple(facts)
    known: dict[Term, signs.Signs] = {}
    for term, allowed in filter(None, (signs.stated(fact.statement) for fact in facts)):
        known[term] = known.get(term, signs.ANY) & allowed
    wanted = signs.stated(goal)
    _require(wanted and signs.possible(wanted[0], known) <= wanted[1], "the signs do not settle it")
    return _conclude(goal, _hypotheses(facts), "sign", goal, facts)


def arithmetic(
    goal: Term, facts: Sequence[Theorem], linear: bool, effort: int = 50_000_000, milliseconds: int = 60_000
) -> Theorem:
    """`goal` follows from `facts` by logic and by linear, or else real polynomial, arithmetic."""
    theorem = _conclude(goal, _hypotheses(facts := tuple(facts)), "arithmetic", goal, facts, linear)
    query = smt.Query([*(fact.statement for fact in facts), negation(goal)], linear)
    answer, _ = smt.ask(query, effort, milliseconds)
    _require(answer == "unsat", answer)
    return theorem


def ball(goal: Term, precision: int, box: Sequence[tuple[Term, Term, Term]] = ()) -> Theorem:
    """`goal` evaluates to true for all values of each (variable, lower, upper) of `box`, with rational ends."""
    box = tuple(tuple(side) for side in box)  # type: ignore[misc]
    with ctx.workprec(precision):
        point = {}
        for variable, *ends in box:
            _require(variable.op == "var" and all(end.op == "num" for end in ends), "not a box")
            lower, upper = (arb(fmpq(end.data.numerator, end.data.denominator)) for end in ends)
            point[variable] = lower.union(upper)
        _require(Evaluator(point, exact_bits(precision)).truth(goal), "evaluation does not confirm it")
    inside = conj(*[between(lower, variable, upper) for variable, lower, upper in box])
    return _conclude(implies(inside, goal) if box else goal, frozenset(), "ball", goal, precision, box)


def derivative(term: Term, x: Term) -> Theorem:
    """Where the rules of differentiation apply, they give the slope."""
    slope, conditions = differentiate(term, x)
    return _conclude(
        implies(conj(*conditions), call("slope", lam(x, term), x, slope)), frozenset(), "derivative", term, x
    )


def continuous(term: Term, x: Term) -> Theorem:
    """Sums, products and compositions of continuous functions are continuous."""
    statement = implies(conj(*continuity(term, x)), call("continuous", lam(x, term), x))
    return _conclude(statement, frozenset(), "continuous", term, x)


RULES: dict[str, Callable[..., Theorem]] = {
    rule.__name__: rule
    for rule in (
        *(axiom, admit, unfold, assume, discharge, apply, conjoin, conjunct),
        *(generalise, specialise, instantiate, instantiate_sorts, rewrite, symmetric, transitive),
        *(field, sign, arithmetic, ball, derivative, continuous),
    )
}
