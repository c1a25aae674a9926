"""Simple bounds on the sum in Sauer's lemma."""

from symvc.derive.derivation import Derivation
from symvc.derive.methods import cases, induction
from symvc.derive.results import Checked, lemma
from symvc.library.registry import proves

_SUM = r"\sum_{i=0}^{d} \binom{N}{i}"
_INTEGERS = r"N, d \in \mathbb{Z}"


@proves("growth-power")
def growth_power() -> Checked:
    proof = induction(
        "d",
        start=2,
        base=Derivation(r"\sum_{i=0}^{2} \binom{N}{i}").eq(r"1 + N + \frac{N(N-1)}{2}").le("N^2", why=r"as $N \ge 2$"),
        step=lambda hypothesis: [
            "Raising $d$ by one adds a single term to the sum, and at least doubles the bound.",
            Derivation(r"\sum_{i=0}^{d+1} \binom{N}{i}")
            .eq(_SUM + r" + \binom{N}{d+1}", why="the last term apart")
            .le(r"N^d + \binom{N}{d+1}", by=hypothesis)
            .le(r"N^d + \frac{N^{d+1}}{(d+1)!}", why="each factor above the line is at most $N$")
            .le(r"\frac{N^{d+1}}{2} + \frac{N^{d+1}}{2}", why=r"as $N \ge 2$ and $(d+1)! \ge 2$")
            .eq("N^{d+1}"),
        ],
    )
    return lemma(
        "growth-power",
        _SUM + r" \le N^d",
        [_INTEGERS, r"N \ge 2", r"d \ge 2"],
        ["Fix $N$, and use induction on $d$.", proof],
        title="Polynomial bound",
    )


@proves("growth-power-plus-one")
def growth_power_plus_one() -> Checked:
    proof = cases(
        {
            r"N \ge 2 \text{ and } d \ge 2": Derivation(_SUM).le("N^d", why="the polynomial bound").lt("N^d + 1"),
            "d = 0": "The sum is $1$.",
            "d = 1": "The sum is $N + 1$.",
            r"N \le 1": [
                "No part of a row of Pascal's triangle exceeds the whole row.",
                Derivation(_SUM).le("2^N").le("N^d + 1", why="as $N$ is $0$ or $1$"),
            ],
        }
    )
    return lemma(
        "growth-power-plus-one",
        _SUM + r" \le N^d + 1",
        [_INTEGERS, r"N \ge 0", r"d \ge 0"],
        ["The extra $1$ pays for the cases that the bound $N^d$ leaves out.", proof],
        title="Polynomial bound for all sizes",
    )


@proves("growth-exp")
def growth_exp() -> Checked:
    scale = r"\left(\frac{N}{d}\right)^d"
    terms = r"\binom{N}{i} \left(\frac{d}{N}\right)^i"
    chain = (
        Derivation(_SUM)
        .le(rf"{scale} \sum_{{i=0}}^{{d}} {terms}", why=r"as $(N/d)^{d-i} \ge 1$")
        .le(rf"{scale} \sum_{{i=0}}^{{N}} {terms}", why="the added terms are positive")
        .eq(scale + r"\left(1 + \frac{d}{N}\right)^N", why="the binomial theorem")
        .le(scale + " e^d", why=r"as $1 + x \le e^x$")
        .eq(r"\left(\frac{e N}{d}\right)^d")
    )
    return lemma(
        "growth-exp",
        _SUM + r" \le \left(\frac{e N}{d}\right)^d",
        [_INTEGERS, r"d \ge 1", r"N \ge d"],
        ["Weight the terms by powers of $d/N$, so that the binomial theorem can sum the whole row.", chain],
        title="Exponential-form bound",
    )
