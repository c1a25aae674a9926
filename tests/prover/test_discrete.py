"""Binomials, finite sums and products, and induction: each true step beside a false twin."""

import math
from fractions import Fraction
from random import Random

import pytest
from flint import fmpq

from symvc.derive.claims import decide
from symvc.derive.library import result
from symvc.prover.hypergeometric import gosper
from symvc.prover.points.point import Point
from symvc.terms.build import ONE
from symvc.terms.term import INT, num, var

WEIGHTS = r"n \ge 1; p_i > 0; \sum_{i=1}^n p_i = 1"

# A claim with a gap, what fills it truly and falsely, and the givens.
TWINS = [
    # Binomials and factorials.
    (r"\binom{n}{k} = \binom{n-1}{k} + \binom{n-1}{@}", "k-1", "k+1", r"n \ge 1; k \ge 0"),
    (r"\binom{n}{k}\binom{k}{m} = \binom{n}{m}\binom{n-m}{@}", "k-m", "k", r"0 \le m \le k \le n"),
    (r"\binom{2n}{k} \le \binom{2n}{@}", "n", "n+1", r"0 \le k \le 2n"),
    (r"\ln\binom{n}{k} \le k\ln\frac{@}{k}", "en", "n", r"1 \le k \le n"),
    (r"\binom{2n}{n} \le \frac{4^n}{\sqrt{@ n}}", r"\pi", "3.2", r"n \ge 1"),
    (r"n! \ge \sqrt{@ n} (n/e)^n", r"2\pi", "7", r"n \ge 1"),
    (r"\binom{n}{k} p^k (1-p)^{n-k} \le @", "1", "1/2", r"0 \le k \le n; 0 \le p \le 1"),
    # Closed forms.
    (r"\sum_{k=0}^n \binom{n}{k} a^k b^{n-k} = (@)^n", "a+b", "a-b", r"n \ge 0"),
    (r"\sum_{k=0}^n (-1)^k \binom{n}{k} = 0", "", "", r"n \ge 1|n \ge 0"),
    (r"\sum_{k=0}^n (k-np)^2 \binom{n}{k} p^k (1-p)^{n-k} = @", "np(1-p)", "np", r"n \ge 1; 0 < p < 1"),
    (r"\sum_{k=0}^n \frac{1}{k+1} \binom{n}{k} = \frac{2^{n+1} - @}{n+1}", "1", "0", r"n \ge 0"),
    (r"\sum_{k=1}^n k 2^{-k} < @", "2", "1.9", r"n \ge 1"),
    (r"\sum_{k=0}^n q^k = \frac{1 - q^{@}}{1-q}", "n+1", "n", r"n \ge 0; q \ne 1"),
    (r"\sum_{k=2}^n 1 = n - 1", "", "", r"n \ge 1|n \ge 0"),
    # Certificates.
    (r"\sum_{j=0}^k \binom{m}{j}\binom{n}{k-j} = \binom{@}{k}", "m+n", "m+n+1", r"m \ge 0; n \ge 0; k \ge 0"),
    (r"\sum_{k=0}^n \binom{n}{k}^@ = \binom{2n}{n}", "2", "3", r"n \ge 0"),
    (r"a^n - b^n = (a-b) \sum_{k=0}^{n-1} a^k b^{@}", "n-1-k", "n-k", r"n \ge 1"),
    # Parts of a row.
    (r"\sum_{i=0}^k \binom{n}{i} \le n^k", "", "", r"n \ge 2; k \ge 2|n \ge 2; k \ge 1"),
    (r"\sum_{i=0}^k \binom{n}{i} \le n^k + @", "1", "0", r"n \ge 0; k \ge 0"),
    (r"\sum_{i=0}^k \binom{n}{i} \le (@n/k)^k", "e", "2", r"1 \le k \le n"),
    (r"\sum_{i=k}^n \binom{n}{i} 2^{-n} \le e^{-@(k-n/2)^2/n}", "2", "3", r"n \ge 1; n/2 \le k \le n"),
    # Sequences.
    (r"\sum_{i=0}^n a_i b_{n-i} = \sum_{i=0}^n a_{@} b_i", "n-i", "i", r"n \ge 0"),
    (r"\sum_{i=1}^n \sum_{j=1}^i a_{i,j} = \sum_{j=1}^n \sum_{i=@}^n a_{i,j}", "j", "j+1", r"n \ge 1"),
    (r"\sum_{i=1}^n \sum_{j=1}^m a_{i,j} = \sum_{j=1}^m \sum_{i=@}^n a_{i,j}", "1", "2", r"n \ge 1; m \ge 1"),
    (r"\sum_{i=1}^n (x_i-\mu)^2 = \sum_{i=1}^n x_i^2 - @\mu^2", "n", "", r"n \ge 1; \mu = \frac1n \sum_{i=1}^n x_i"),
    (r"\sum_{i=1}^n |x_i| \le \sqrt{@ \sum_{i=1}^n x_i^2}", "n", "", r"n \ge 1"),
    (r"\sum_{i=1}^n p_i^2 \ge \frac{1}{@}", "n", "2", WEIGHTS),
    (r"-\sum_{i=1}^n p_i \ln p_i @ \ln n", r"\le", r"\ge", WEIGHTS),
    (r"\exp\left(\sum_{i=1}^n p_i x_i\right) @ \sum_{i=1}^n p_i e^{x_i}", r"\le", r"\ge", WEIGHTS),
    (r"\ln \sum_{i=1}^n e^{x_i} \le b + @", r"\ln n", "0", r"n \ge 1; x_i \le b"),
    (r"x_k @ \ln \sum_{i=1}^n e^{x_i}", r"\le", "<", r"1 \le k \le n"),
    # Products.
    (r"\prod_{i=1}^n (1-x_i) \le \exp\left(-@\sum_{i=1}^n x_i\right)", "", "2", r"n \ge 1; 0 \le x_i \le 1"),
    (r"\prod_{i=1}^n x_i @ \left(\frac1n \sum_{i=1}^n x_i\right)^n", r"\le", r"\ge", r"n \ge 1; x_i \ge 0"),
    (r"\prod_{k=2}^n (1 - 1/k^2) = \frac{n+@}{2n}", "1", "2", r"n \ge 2"),
    (r"\prod_{i=1}^n (c a_i) = @ \prod_{i=1}^n a_i", "c^n", "c", r"n \ge 1"),
    # Induction, with a searched base or a stronger hypothesis.
    (r"3^n \ge n^@", "3", "4", r"n \ge 0"),
    (r"\sum_{k=1}^n \frac{1}{\sqrt k} > 2 \sqrt n - @", "1.5", "1.2", r"n \ge 1"),
    (r"\sum_{k=1}^n \frac{1}{k^3} < @", "5/4", "6/5", r"n \ge 1"),
    (r"\sum_{i=1}^n \frac{a_i}{\sqrt{\sum_{j=1}^i a_j}} \le @ \sqrt{\sum_{i=1}^n a_i}", "2", "", r"n \ge 1; a_i > 0"),
]


@pytest.mark.parametrize(("claim", "true", "false", "given"), TWINS)
def test_twins(claim, true, false, given):
    """A bar in the givens parts those of the true claim from those of the false one."""
    choices = given.split("|")
    for filling, text, verdict in ((true, choices[0], "proved"), (false, choices[-1], "refuted")):
        integers = ", ".join(name for name in "kmn" if name in text.replace("\\mu", "").replace("\\sum", ""))
        givens = [integers + r" \in \mathbb{Z}", *text.split(";")]
        assert decide(claim.replace("@", filling), givens, suggest=False, timeout=10).verdict == verdict


@pytest.mark.parametrize("name", ["growth-power", "growth-power-plus-one", "growth-exp"])
def test_the_bounds_on_the_binomial_sum_are_proved(name):
    assert result(name).verdict == "proved"


def test_gosper_sums_a_polynomial_times_a_power():
    random, i = Random(1), var("i", INT)
    for _ in range(10):
        base, factors = Fraction(random.randint(1, 5), random.randint(1, 3)), [random.randint(1, 4) for _ in range(3)]
        _, certificate = gosper(num(base), (math.prod(i + c for c in factors),), i)
        ends = [Fraction(str(Point({i: fmpq(j)}).get(certificate))) * base**j for j in (0, 7)]
        assert ends[1] - ends[0] == sum(math.prod(j + c for c in factors) * base**j for j in range(7))


def test_gosper_finds_no_closed_form_for_harmonic_numbers():
    i = var("i", INT)
    assert gosper(ONE, (1 / i,), i) is None
