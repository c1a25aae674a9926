"""Printing and reading back gives the same formula, and any text gives a formula or a clear error."""

import random

import pytest

from symvc.errors import SymvcError
from symvc.latex.brackets import bracketed
from symvc.latex.plain import plain
from symvc.latex.printer import latex
from symvc.latex.reader import read, readings
from symvc.terms.written import FUNCTIONS, INFINITY, Formula, Kind, number, relation, symbol, ungrouped

NAMES = (
    *"abdfhikmnpxwBCEINPTWXo",
    *(r"\epsilon", r"\sigma", r"\ell", r"\hat{R}", r"d_{\mathrm{vc}}", "x'", "h^{*}", r"\mathbf{x}", r"\mathrm{KL}"),
)
PIECES = r"""
x y i n d f h e E P B C T m_H 1 2 10 0.5 ( ) ( ) [ ] { } { } \{ \} | \| + - * / ^ _ ! ' , = < \le \ne \in \frac \sqrt
\binom \choose \ln \log \exp \max \sum \sum_{i=1}^n \prod_i \sup_{h} \int_0^1 dx \lim_{x\to0} \frac{d}{dx} \left(
\right) \dots \, \quad \cdot \hat \mathbb{E} \mathbb{P} \mathbb{Z} \mathbf{1} \forall \implies \land \cup \top \infty
\text{iid} \text{if} \begin{cases} \end{cases} & \\ \mid \foo sqrt ** \lfloor \rfloor \langle \rangle _{in}
² ε $ % \overset :
"""


def value(rng, depth):
    """A tree as a program might build it, with no brackets."""

    def parts(count):
        return tuple(value(rng, depth - 1) for _ in range(count))

    name, index = symbol(rng.choice(NAMES)), symbol(rng.choice("ikx"))
    if depth <= 0 or rng.random() < 0.15:
        constant = Formula(Kind.CONSTANT, text=rng.choice(("e", "pi")))
        return rng.choice((name, name, index, number(rng.choice((0, 1, 2, 10))), constant))
    function = rng.choice(list(FUNCTIONS))
    side = rng.choice(("", "+", "-"))
    over = rng.choice(("sum", "product", "sup", "max"))
    return rng.choice(
        (
            *(lambda: Formula(Kind.ADD, parts(rng.randint(2, 3))),) * 3,
            *(lambda: Formula(Kind.MULTIPLY, parts(rng.randint(2, 3)), style=rng.choice(("", ",", ".", "x "))),) * 5,
            *(lambda: Formula(Kind.DIVIDE, parts(2), style=rng.choice(("", "/", r"\tfrac"))),) * 3,
            *(lambda: Formula(Kind.POWER, parts(2), style=rng.choice(("", "function"))),) * 3,
            *(lambda: Formula(Kind.FUNCTION, parts(FUNCTIONS[function][0]), function, rng.choice(("", "bare"))),) * 3,
            lambda: Formula(Kind.FUNCTION, parts(1), "ln", rng.choice(("", "bare"))),
            lambda: Formula(Kind.FUNCTION, parts(2), "log"),
            lambda: Formula(Kind.NEGATE, parts(1)),
            lambda: Formula(Kind.ROOT, parts(rng.randint(1, 2))),
            lambda: Formula(Kind.INDEXED, (name, *parts(rng.randint(1, 2)))),
            lambda: Formula(Kind.APPLY, (symbol("g"), *parts(rng.randint(1, 2)))),
            lambda: Formula(rng.choice((Kind.SUM, Kind.PRODUCT, Kind.INTEGRAL)), (index, *parts(3))),
            lambda: Formula(Kind.LIMIT, (index, rng.choice((INFINITY, *parts(1))), *parts(1)), side),
            lambda: Formula(Kind.DERIVATIVE, (index, Formula(Kind.MULTIPLY, parts(2))), rng.choice("12")),
            lambda: Formula(Kind.OVER, (index, *parts(1)), over),
            lambda: Formula(Kind.BOUNDING, parts(2)),
            lambda: Formula(Kind.GROWTH, (symbol(r"\mathcal{H}"), *parts(1))),
            lambda: Formula(rng.choice((Kind.EXPECTATION, Kind.VARIANCE, Kind.NORM)), parts(1)),
            lambda: Formula(Kind.INNER, parts(2), style=rng.choice(("", "top"))),
            lambda: Formula(rng.choice((Kind.PROBABILITY, Kind.INDICATOR)), (statement(rng, depth - 1),)),
            lambda: Formula(Kind.CASES, (*parts(1), statement(rng, depth - 1), *parts(1))),
        )
    )()


def statement(rng, depth):
    choice = rng.random()
    if depth <= 0 or choice < 0.7:
        return relation(value(rng, depth), rng.choice(("=", "<", "<=", ">", "!=")), value(rng, depth))
    left, right = statement(rng, depth - 1), statement(rng, depth - 1)
    if choice < 0.88:
        return Formula(Kind.LOGIC, (left, right), rng.choice(("and", "or", "implies", "iff")), rng.choice(("", ",")))
    if choice < 0.92:
        return Formula(Kind.LOGIC, (left,), "not")
    ends = (value(rng, 0), value(rng, 0))
    domain = rng.choice(((), (Formula(Kind.INTERVAL, ends, "[)"),), (Formula(Kind.RANGE, (number(1), symbol("n"))),)))
    return Formula(Kind.QUANTIFIER, (symbol("i"), left, *domain), rng.choice(("forall", "exists")))


def without_brackets(formula):
    formula = ungrouped(formula)
    return Formula(formula.kind, tuple(map(without_brackets, formula.args)), formula.text)


def soup(rng):
    return rng.choice((" ", "")).join(rng.choices(PIECES.split(), k=rng.randint(1, 9)))


def mutated(rng):
    text = latex(statement(rng, 2))
    cut = rng.randrange(len(text))
    return text[:cut] + rng.choice(("", " ", *PIECES.split())) + text[cut + rng.randrange(4) :]


def check_built(formula):
    text = latex(formula)
    assert read(text) == bracketed(formula), text
    assert without_brackets(read(text)) == formula, text


def check_text(text):
    """Returns whether the text was read."""
    try:
        for reading in readings(text):
            assert plain(reading) and latex(reading)
        formula = read(text)
    except SymvcError as error:
        assert 0 <= getattr(error, "position", 0) <= len(text), text
        return False
    called = {head.text for node in formula.walk() if node.kind is Kind.APPLY for head in node.args[0].walk()}
    assert read(latex(formula), functions=called) == formula or read(latex(formula)) == formula, text
    return True


@pytest.mark.parametrize("seed", range(4))
def test_a_built_formula_reads_back_with_brackets_only_added(seed):
    rng = random.Random(seed)
    for _ in range(300):
        check_built(statement(rng, rng.randint(1, 3)))


@pytest.mark.parametrize("make", [soup, mutated])
def test_any_text_gives_an_error_or_a_formula_that_reads_back(make):
    rng = random.Random(0)
    outcomes = [check_text(make(rng)) for _ in range(1500)]
    assert 30 < sum(outcomes) < len(outcomes)
