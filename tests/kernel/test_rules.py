"""Each rule accepts what it should, and refuses its near twin."""

import copy
import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

from symvc.kernel import judge, rules
from symvc.kernel.rules import Rejected, Theorem
from symvc.latex.reader import read
from symvc.terms.build import FALSE, absolute, binom, conj, eq, exp, floor, forall, implies, ln, ne, sqrt, summation
from symvc.terms.meaning.problem import interpret
from symvc.terms.term import INT, SEQUENCE, SortError, call, define, lam, make, num, replace, var, variables

x, y = variables("x y")
i, n = variables("i n", INT)
HALF = Fraction(1, 2)


def test_only_rules_make_theorems():
    theorem = rules.assume(x > 0)
    forgeries = [
        lambda: Theorem(object(), frozenset(), FALSE, "axiom", ()),
        lambda: setattr(theorem, "hypotheses", frozenset()),
        lambda: type("Forged", (Theorem,), {}),
        lambda: pickle.dumps(theorem),
        lambda: copy.copy(theorem),
        lambda: rules.axiom("anything"),
        lambda: rules.conjoin([FALSE]),
        lambda: rules.assume(x + 1),
    ]
    for forgery in forgeries:
        with pytest.raises(Rejected):
            forgery()
    assert theorem.hypotheses == {x > 0}


def test_checks_hold_without_assertions():
    program = """
from symvc.kernel import rules
from symvc.terms.term import var
x = var("x")
for attempt in (lambda: rules.generalise(x, rules.assume(x > 0)), lambda: rules.arithmetic(x > 0, [], True)):
    try:
        attempt()
    except rules.Rejected:
        print("rejected")
"""
    assert subprocess.check_output([sys.executable, "-O", "-c", program], text=True).split() == ["rejected"] * 2


def test_a_constrained_variable_is_not_generalised():
    assert rules.generalise(y, rules.assume(x > 0)).statement is forall(y, x > 0)
    with pytest.raises(Rejected):
        rules.generalise(x, rules.assume(x > 0))


def test_instantiation_reaches_the_hypotheses_and_respects_sorts():
    theorem = rules.arithmetic(n >= 1, [rules.assume(n > 0)], True)
    assert rules.instantiate(theorem, {n: num(0)}).hypotheses == {num(0) > 0}
    with pytest.raises(Rejected):
        rules.instantiate(theorem, {n: num(HALF)})
    with pytest.raises(SortError):
        rules.specialise(rules.assume(forall(n, n * n >= n)), x)


def test_substitution_is_simultaneous_and_captures_nothing():
    assert replace(x - y, {x: y, y: x}) is y - x
    assert replace(summation(i, 1, 3, i * y), {y: i}) is summation(n, 1, 3, n * i)
    assert replace(summation(i, 1, 3, i * y), {y: i}) is not summation(i, 1, 3, i * i)


def test_a_bound_variable_keeps_its_sort():
    integer = make("bound", (), (0, INT))
    assert make("lambda", (integer,), INT).sort == (INT, INT)
    with pytest.raises(SortError):
        make("lambda", (integer,), "real")
    with pytest.raises(Rejected):
        rules.assume(integer > 0)


def test_a_definition_is_closed():
    two = define("two", num(2))
    assert rules.unfold(two).statement is eq(two, 2)
    assert define("two", num(3)) is not two
    for body in (x, forall(var("a", "'a"), eq(var("a", "'a"), var("a", "'a")))):
        with pytest.raises(SortError):
            define("open", body)


def test_modus_ponens_needs_every_condition():
    rule = rules.assume(implies(conj(x > 0, y > 0), x * y > 0))
    assert rules.apply(rule, [rules.assume(x > 0), rules.assume(y > 0)]).statement is (x * y > 0)
    with pytest.raises(Rejected):
        rules.apply(rule, [rules.assume(x > 0)])


def test_cancelling_keeps_its_condition():
    assert rules.field(x / x).statement is implies(ne(x, 0), eq(x / x, 1))
    assert set(rules.field(1 / (1 / x)).statement.args[0].args) == {ne(x, 0), ne(1 / x, 0)}
    with pytest.raises(Rejected):
        rules.field(1 / (x - x))


@pytest.mark.parametrize(
    ("true", "false", "facts", "linear"),
    [
        (implies(ne(x, 0), eq(x / x, 1)), eq(x / x, 1), [], False),
        (n >= 1, x >= 1, [n > 0, x > 0], True),
        (n / 2 > 0, n / 2 >= 1, [n > 0], True),
        (x**2 >= 0, sqrt(x) >= 0, [], False),
        (eq(exp(x), exp(y)), eq(exp(x), ln(y)), [eq(x, y)], True),
        (eq(x**0, 1), eq(x**-1 * x, 1), [], False),
        (ne(2 * n, 1), ne(2 * num(2) ** n, 1), [], True),
        (ne(2 * binom(n, i), 1), ne(2 * binom(x, i), 1), [], True),
    ],
)
def test_arithmetic(true, false, facts, linear):
    premises = [rules.assume(fact) for fact in facts]
    assert rules.arithmetic(true, premises, linear).statement is true
    with pytest.raises(Rejected):
        rules.arithmetic(false, premises, linear)


@pytest.mark.parametrize(
    ("true", "false", "facts"),
    [
        (x * y >= 0, x * y > 0, [x > 0, y >= 0]),
        (x**2 >= 0, x**3 >= 0, []),
        (x**-2 > 0, y**-2 >= 0, [ne(x, 0)]),
        (x + y > 0, x - y > 0, [x > 0, y > 0]),
    ],
)
def test_signs(true, false, facts):
    premises = [rules.assume(fact) for fact in facts]
    assert rules.sign(true, premises).statement is true
    with pytest.raises(Rejected):
        rules.sign(false, premises)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (ln(1 + num(10) ** -10) > 0, ln(1 + num(10) ** -10) <= 0),
        (eq(sqrt(4), 2), eq(sqrt(2) * sqrt(2), 2)),  # true, but no ball can show it
        (eq(num(0) ** 0, 1), eq(sqrt(-1) ** 0, 1)),
        (eq(0 * ln(2), 0), eq(0 * ln(0), 0)),
        (eq(num(-2) ** 3, -8), eq(num(-8) ** Fraction(1, 3), -2)),
        (eq(summation(i, 5, 1, i), 0), eq(summation(i, 5, 1, i), -9)),
        (eq(binom(3, 5), 0), eq(binom(-1, -1), 0)),
        (eq(floor(exp(1)), 2), eq(floor(ln(8) / ln(2)), 3)),
        (call("max", exp(1), 3) >= 3, call("max", exp(1), 2) <= 2),
        (ne(exp(1), 2), ne(1 / num(0), 0)),
        (call("lambertw_lower", Fraction(-1, 10)) < -3, call("lambertw_lower", Fraction(1, 10)) < 0),
    ],
)
def test_balls(true, false):
    assert rules.ball(true, 128).statement is true
    with pytest.raises(Rejected):
        rules.ball(false, 128)


def test_a_ball_over_a_box_covers_all_of_it():
    box = [(x, num(-1), num(1))]
    assert rules.ball(x**2 < 2, 64, box).statement is implies(conj(x >= -1, x <= 1), x**2 < 2)
    for claim in (x**2 > 0, x**-2 > 0, sqrt(x) >= 0, y < 2):
        with pytest.raises(Rejected):
            rules.ball(claim, 64, box)


@pytest.mark.parametrize(("term", "condition"), [(absolute(x), ne(x, 0)), (1 / x, ne(x, 0)), (sqrt(x), x > 0)])
def test_a_derivative_keeps_its_condition(term, condition):
    assert rules.derivative(term, x).statement.args[0] is condition
    assert rules.derivative(exp(x), x).statement.args[0] is conj()


def test_a_sequence_is_not_applied_to_a_real():
    f = var("f", SEQUENCE)
    assert replace(f(n), {f: lam(i, i + 1)}) is n + 1
    with pytest.raises(SortError):
        f(x)


def test_the_judge_wants_the_claim_itself():
    problem = interpret(read("1/x > 0"), [read("x > 0")])
    given = rules.assume(x > 0)
    proof = [rules.sign(statement, [given]) for statement in (*problem.conditions, problem.goal)]
    judge.check_proof(problem, proof)
    for forged in ([proof[0], given], [proof[0], rules.assume(problem.goal)], [rules.assume(ne(x, 0)), proof[1]]):
        with pytest.raises(Rejected):
            judge.check_proof(problem, forged)
