"""Means, events and suprema: routine steps are proved, and their false twins refuted by a small table."""

from fractions import Fraction

import pytest

from symvc.derive.claims import decide
from symvc.derive.derivation import Derivation
from symvc.derive.library import result

MEANS = [
    ("proved", r"E[cX] = cE[X]", [r"0 \le X \le 1"]),
    ("conditional", r"E[X+Y] = E[X]+E[Y]", []),
    ("conditional", r"Var(X) = E[X^2]-E[X]^2", []),
    ("proved", r"Var(X) = E[X^2]-E[X]^2", [r"E[X^2] < \infty"]),
    ("refuted", r"E[X^2] = E[X]^2", []),
    ("refuted", r"E[x^2] = E[x]^2", []),
    ("refuted", r"E[XY] = E[X]E[Y]", []),
    ("conditional", r"E[XY] = E[X]E[Y]", [r"X, Y \text{ independent}"]),
    ("proved", r"E[XY] = E[X]E[Y]", [r"X, Y \text{ independent}", r"0 \le X \le 1", r"Y \in \{0,1\}"]),
    ("refuted", r"E[XY] = E[X]+E[Y]", [r"X, Y \text{ independent}"]),
    ("conditional", r"Var(aX+b) = a^2 Var(X)", []),
    ("refuted", r"Var(aX+b) = a Var(X)", []),
    ("refuted", r"Var(X+Y) = Var(X)+Var(Y)", []),
    ("conditional", r"Var(X+Y) = Var(X)+Var(Y)", [r"X \perp Y"]),
    ("refuted", r"Var(X-Y) = Var(X)-Var(Y)", [r"X \perp Y"]),
    ("conditional", r"E[(X-Y)^2] = 2Var(X)", [r"X, Y \text{ i.i.d.}"]),
    ("proved", r"Var(X) = p(1-p)", [r"X \in \{0,1\}", r"P(X=1) = p"]),
    ("proved", r"E[\frac1N \sum_{i=1}^N X_i] = \mu", [r"E[X_i] = \mu", r"N \in \mathbb{N}^+"]),
    (
        "proved",
        r"Var(\frac1N \sum_{i=1}^N X_i) = \sigma^2/N",
        [r"Var(X_i) = \sigma^2", r"X_i \text{ i.i.d.}", r"N \in \mathbb{N}^+"],
    ),
    ("refuted", r"Var(\sum_{i=1}^N X_i) = \sum_{i=1}^N Var(X_i)", [r"N \in \mathbb{N}^+"]),
    ("refuted", r"Var(\frac1N \sum_{i=1}^N X_i) = Var(X_1)", [r"X_i \text{ i.i.d.}", r"N \in \mathbb{N}^+"]),
    (
        "proved",
        r"E[e^{\lambda \sum_{i=1}^N X_i}] = \prod_{i=1}^N E[e^{\lambda X_i}]",
        [r"X_i \text{ independent}", r"0 \le X_i \le 1", r"N \in \mathbb{N}"],
    ),
    (
        "proved",
        r"E[e^{\lambda S}] = E[e^{\lambda X_1}]^N",
        [r"X_i \text{ i.i.d.}", r"0 \le X_i \le 1", r"N \in \mathbb{N}^+", r"S = \sum_{i=1}^N X_i"],
    ),
    (
        "proved",
        r"E[E_{in}(h)] = E_{out}(h)",
        [
            r"E_{in}(h) = \frac1N \sum_{n=1}^N \ell(h, Z_n)",
            r"E_{out}(h) = E[\ell(h,Z_1)]",
            r"Z_n \text{ i.i.d.}",
            r"N \in \mathbb{N}^+",
        ],
    ),
    ("refuted", r"E[X] \le X", []),
    (
        "proved",
        r"E[\frac1N \sum_{i=1}^N \mathbf{1}[x_i \le x]] = P(x_1 \le x)",
        [r"x_1,\dots,x_N \text{ i.i.d.}", r"N \in \mathbb{N}^+"],
    ),
    ("proved", r"E[X_1] \le 1", [r"X_1,\dots,X_N \text{ i.i.d.}", r"0 \le X_n \le 1", r"N \in \mathbb{N}^+"]),
    (
        "refuted",
        r"E[X_i X_j] = E[X_i]E[X_j]",
        [r"X_1,\dots,X_N \text{ independent}", r"i,j \in \{1,\dots,N\}", r"N \in \mathbb{N}"],
    ),
    ("conditional", r"E[XYZ] = E[X]E[Y]E[Z]", [r"X,Y,Z \text{ independent}"]),
]
INEQUALITIES = [
    ("conditional", r"E[X]^2 \le E[X^2]", []),
    ("conditional", r"e^{E[X]} \le E[e^X]", []),
    ("refuted", r"e^{E[X]} \ge E[e^X]", []),
    ("conditional", r"E[\ln X] \le \ln E[X]", [r"X > 0"]),
    ("conditional", r"E[XY]^2 \le E[X^2]E[Y^2]", []),
    ("conditional", r"Cov(X,Y)^2 \le Var(X)Var(Y)", []),
    ("proved", r"Var(X) \le 1/4", [r"0 \le X \le 1"]),
    ("refuted", r"Var(X) \le 1/5", [r"0 \le X \le 1"]),
    ("conditional", r"P(X \ge t) \le E[X]/t", [r"X \ge 0", r"t > 0"]),
    ("refuted", r"P(X \ge t) \le E[X]/t", [r"t > 0"]),
    ("conditional", r"P(|X-E[X]| \ge t) \le Var(X)/t^2", [r"t > 0"]),
    ("proved", r"P(|X-\mu| \ge k\sigma) \le 1/k^2", [r"k > 0", r"\sigma>0", r"E[X] = \mu", r"Var(X) = \sigma^2"]),
    ("conditional", r"P(X \ge t) \le e^{-\lambda t} E[e^{\lambda X}]", [r"\lambda > 0"]),
    ("proved", r"E[e^{\lambda X}] \le 1-\mu+\mu e^{\lambda}", [r"0 \le X \le 1", r"E[X] = \mu"]),
    ("proved", r"\mathbf{1}[X \ge t] \le X/t", [r"X \ge 0", r"t > 0", r"X \text{ random}"]),
    (
        "proved",
        r"P(|\frac1N\sum_{i=1}^N X_i - \mu| > t) \le 2e^{-2Nt^2}",
        [r"X_i \text{ independent}", r"0 \le X_i \le 1", r"E[X_i]=\mu", r"t>0", r"N \in \mathbb{N}^+"],
    ),
    (
        "refuted",
        r"P(|\frac1N\sum_{i=1}^N X_i - \mu| > t) \le e^{-20Nt^2}",
        [r"X_i \text{ independent}", r"0 \le X_i \le 1", r"E[X_i]=\mu", r"t>0", r"N \in \mathbb{N}^+"],
    ),
    (
        "proved",
        r"P(|E_{in}(h) - E_{out}(h)| > \epsilon) \le 2e^{-2\epsilon^2 N}",
        [
            r"E_{in}(h) = \frac1N \sum_{n=1}^N \mathbf{1}[h(x_n) \ne f(x_n)]",
            r"E_{out}(h) = P(h(x_1)\ne f(x_1))",
            r"x_1,\dots,x_{N} \text{ i.i.d.}",
            r"N \in \mathbb{N}^+",
            r"\epsilon > 0",
        ],
    ),
    ("proved", r"E[e^{\lambda X}] \le e^{\lambda^2 (b-a)^2/8}", [r"a \le X \le b", r"E[X] = 0"]),
    (
        "proved",
        r"P(|\frac1N \sum_{i=1}^N X_i - \mu| \ge \epsilon) \le \frac{\sigma^2}{N\epsilon^2}",
        [r"X_i \text{ i.i.d.}", r"E[X_i]=\mu", r"Var(X_i)=\sigma^2", r"\epsilon>0", r"N \in \mathbb{N}^+"],
    ),
    ("refuted", r"P(X \ge 10) \le 1/6", [r"X \ge 0", r"E[X] = 2"]),
]
EVENTS = [
    ("proved", r"P(A \cup B) \le P(A)+P(B)", []),
    ("refuted", r"P(A \cup B) = P(A)+P(B)", []),
    ("proved", r"P(A \cap B \cap C) \ge 1-P(A^c)-P(B^c)-P(C^c)", []),
    ("proved", r"P(A \cap B^c) = P(A)(1-P(B))", [r"A, B \text{ independent}"]),
    ("refuted", r"P(A \cap B) = P(A)P(B)", []),
    ("proved", r"P(\bigcup_{i=1}^M A_i) \le \sum_{i=1}^M P(A_i)", [r"M \in \mathbb{N}"]),
    ("refuted", r"P(\bigcup_{i=1}^M A_i) = \sum_{i=1}^M P(A_i)", [r"M \in \mathbb{N}"]),
    ("proved", r"P(\bigcap_{i=1}^M A_i) \ge 1-\sum_{i=1}^M P(A_i^c)", [r"M \in \mathbb{N}"]),
    ("proved", r"P(\max_{1\le i\le M} X_i > t) \le \sum_{i=1}^M P(X_i > t)", [r"M \in \mathbb{N}^+"]),
    ("proved", r"P(X > 2) \le P(X > 1)", []),
    ("refuted", r"P(X > 1) \le P(X > 2)", []),
    ("proved", r"P(|X+Y| > t) \le P(|X| > t/2)+P(|Y| > t/2)", []),
    (
        "proved",
        r"P(\bigcap_{i=1}^n A_i) = \prod_{i=1}^n P(A_i)",
        [r"A_1,\dots,A_n \text{ independent}", r"n \in \mathbb{N}"],
    ),
    ("proved", r"P(A \cap B) \ge 0.7", [r"P(A) = 0.9", r"P(B) = 0.8"]),
    ("refuted", r"P(A \cap B) \ge 0.75", [r"P(A) = 0.9", r"P(B) = 0.8"]),
    (
        "proved",
        r"P(|E_{in}(g)-E_{out}(g)| > t) \le P(\exists h \in \mathcal H: |E_{in}(h)-E_{out}(h)| > t)",
        [r"g \in \mathcal H"],
    ),
    ("proved", r"P(X > t) \le P(X \ge t)", []),
    ("refuted", r"P(X > t) = P(X \ge t)", []),
]
SUPREMA = [
    ("refuted", r"E[\sup_{f \in \mathcal F} f(X)] = \sup_{f \in \mathcal F} E[f(X)]", []),
    ("conditional", r"E[\sup_{f \in \mathcal F} f(X)] \ge \sup_{f \in \mathcal F} E[f(X)]", []),
    ("refuted", r"E[\max_{1\le i\le n} X_i] = \max_{1\le i\le n} E[X_i]", [r"n \in \mathbb{N}^+"]),
    (
        "conditional",
        r"\sup_{h \in \mathcal H} (f(h)+g(h)) \le \sup_{h \in \mathcal H} f(h) + \sup_{h \in \mathcal H} g(h)",
        [],
    ),
    (
        "refuted",
        r"\sup_{h \in \mathcal H} (f(h)+g(h)) = \sup_{h \in \mathcal H} f(h) + \sup_{h \in \mathcal H} g(h)",
        [],
    ),
    ("conditional", r"\sup_{h \in \mathcal H} c f(h) = c \sup_{h \in \mathcal H} f(h)", [r"c > 0"]),
    ("refuted", r"\sup_{h \in \mathcal H} c f(h) = c \sup_{h \in \mathcal H} f(h)", []),
    ("conditional", r"\inf_{h \in \mathcal H} f(h) \le f(g)", [r"g \in \mathcal H"]),
    ("proved", r"\sup_{h \in \mathcal H} f(h) \le 1", [r"0 \le f(h) \le 1"]),
    ("proved", r"\max_{1\le i\le n} x_i \le \sum_{i=1}^n x_i", [r"x_i \ge 0", r"n \in \mathbb{N}^+"]),
    ("proved", r"\min_{\lambda>0} e^{\lambda^2/8 - \lambda t} = e^{-2t^2}", [r"t > 0"]),
    ("proved", r"\max_{p \in [0,1]} p(1-p) = 1/4", []),
    ("refuted", r"\max_{p \in [0,1]} p(1-p) = 1/2", []),
    (
        "proved",
        r"P(\sup_{h \in \mathcal{H}} |E_{in}(h) - E_{out}(h)| > \epsilon) "
        r"\le \sum_{h \in \mathcal H} P(|E_{in}(h) - E_{out}(h)| > \epsilon)",
        [],
    ),
    (
        "proved",
        r"E_{out}(g) \le E_{out}(h') + 2\epsilon",
        [
            r"\sup_{h\in\mathcal H} |E_{in}(h)-E_{out}(h)| \le \epsilon",
            r"g, h' \in \mathcal H",
            r"E_{in}(g) \le E_{in}(h')",
        ],
    ),
    (
        "refuted",
        r"E_{out}(g) \le E_{out}(h')",
        [
            r"\sup_{h\in\mathcal H} |E_{in}(h)-E_{out}(h)| \le \epsilon",
            r"g, h' \in \mathcal H",
            r"E_{in}(g) \le E_{in}(h')",
        ],
    ),
    (
        "proved",
        r"e^{\lambda \max_{1\le i\le n} x_i} = \max_{1\le i\le n} e^{\lambda x_i}",
        [r"n \in \mathbb{N}^+", r"\lambda>0"],
    ),
    (
        "proved",
        r"P(\sup_{h\in\mathcal H} |L(h)| > t) = P(\exists h \in \mathcal H: |L(h)| > t)",
        [r"-1 \le L(h) \le 1"],
    ),
    ("refuted", r"\inf_{x>0} 1/x = 1", []),
]


@pytest.mark.parametrize(("verdict", "claim", "given"), [*MEANS, *INEQUALITIES, *EVENTS, *SUPREMA])
def test_verdict(verdict, claim, given):
    assert decide(claim, given, suggest=False, timeout=10).verdict == verdict


def column(text):
    return [Fraction(entry) for entry in text.strip("()").split(", ")]


def test_a_counterexample_is_a_table_that_breaks_the_claim():
    table = decide("E[XY] = E[X]E[Y]", suggest=False).counterexample
    p, x, y = (column(table[name]) for name in "PXY")

    def mean(values):
        return sum(weight * value for weight, value in zip(p, values, strict=True))

    assert len(p) == 2 and sum(p) == 1
    assert mean([a * b for a, b in zip(x, y, strict=True)]) != mean(x) * mean(y)


@pytest.mark.parametrize(
    ("claim", "given", "reading"),
    [
        ("E[cX] = c E[X]", [], [r"X \text{ random}", r"c \text{ constant}"]),
        ("E[ab] = E[a]E[b]", [], [r"a, b \text{ random}"]),
        ("E[c] = c", [], [r"c \text{ constant}"]),
        (r"P(X \le x) \le 1", [], [r"X \text{ random}", r"x \text{ constant}"]),
        (r"E[S^2] \ge 0", ["S = X + t"], [r"S, X \text{ random}"]),
        (r"E[\mu^2] \ge 0", [r"2 \mu = X"], [r"X, \mu \text{ random}"]),
        (r"E[f(x)^2] \ge 0", [], [r"x \text{ random}"]),
        (r"E[X^2] = E[X]^2", [r"X \text{ constant}"], [r"X \text{ constant}"]),
    ],
)
def test_the_reading_is_among_the_givens(claim, given, reading):
    assert set(reading) <= set(decide(claim, given, suggest=False).given)


@pytest.mark.parametrize("name", ["x", "a", "t", r"\mu", r"\theta", "R", "N", "x_i", "f(h)", r"E_{in}(h)", r"\hat{p}"])
def test_no_letter_is_constant_in_silence(name):
    assert decide(rf"\mathbb{{E}}[{name}^2] = \mathbb{{E}}[{name}]^2", suggest=False).verdict == "refuted"


def test_a_definition_does_not_average_over_a_random_argument():
    given = [r"\forall h: R(h) = \mathbb{E}[\ell(h, Z)]", r"g, Z \text{ random}"]
    assert decide(r"\mathbb{E}[R(g)] = \mathbb{E}[\ell(g, Z)]", given, suggest=False).verdict == "refuted"


def test_the_members_of_a_finite_class_are_not_numbers():
    assert decide(r"f(1) \le \max_{h \in \mathcal{H}} f(h)", [r"|\mathcal{H}| \ge 1"]).verdict == "unknown"


def test_givens_that_no_distribution_meets_prove_nothing():
    assert decide("E[X] = 7", [r"0 \le X \le 1", "E[X] = 2"], timeout=1).verdict == "unknown"


PROVED = "unbiased-risk markov chebyshev hoeffding-lemma hoeffding union-bound finite-class erm-guarantee ghost-sample"


@pytest.mark.parametrize("name", PROVED.split())
def test_the_named_result_replays(name):
    assert result(name).verdict == "proved"


def test_the_vc_inequality_rests_on_symmetrisation_alone():
    outcome = result("vc-inequality").outcome
    assert (outcome.verdict, outcome.rests_on) == ("assumed", ("symmetrisation",))


@pytest.mark.parametrize(("factor", "verdict"), [("4", "assumed"), ("5", "assumed"), (r"\frac{1}{100}", "unknown")])
def test_the_vc_inequality_can_be_cited_in_other_letters(factor, verdict):
    given = [
        r"n \in \mathbb{N}^+",
        r"z_1, \dots, z_{2n} \text{ i.i.d.}",
        "t > 0",
        r"\hat{R}(g) = \frac{1}{n} \sum_{i=1}^{n} \mathbf{1}[g(z_i) \ne f(z_i)]",
        r"R(g) = \mathbb{P}(g(z_1) \ne f(z_1))",
    ]
    chain = Derivation(r"\mathbb{P}(\sup_{g \in \mathcal{H}} |\hat{R}(g) - R(g)| > t)", given, timeout=1)
    assert chain.le(rf"{factor} m_{{\mathcal{{H}}}}(2n) e^{{-t^2 n/8}}", by="vc-inequality").verdict == verdict
