"""Limits, integrals and series. In each claim, ~a~b gives the true version a and its false twin b."""

import pytest

from symvc.derive.claims import decide, replay
from symvc.latex.printer import latex
from symvc.latex.reader import as_formula
from symvc.terms.meaning.problem import interpret
from symvc.terms.spelling import spell

LIMITS = [
    (r"\lim_{n\to\infty} (1+x/n)^n = ~e^x~e^{-x}", []),
    (r"\lim_{N\to\infty} 4 (2N)^d e^{-\epsilon^2 N/8} = ~0~4", [r"d\ge1", r"\epsilon>0"]),
    (r"\lim_{x\to 0} \frac{(1+x)\ln(1+x)-x}{x^2} = ~1/2~1", []),
    (r"\lim_{x\to 0^+} x^x = ~1~0", []),
    (r"\lim_{n\to\infty} \sqrt{n^2+n}-n = ~1/2~0", []),
    (r"\lim_{n\to\infty} x^n = ~0~1", [r"|x|<1"]),
    (r"\lim_{n\to\infty} \frac{x^n}{n!} = ~0~1", []),
    (r"\lim_{n\to\infty} \frac{(-1)^n}{n} = ~0~1", []),
    (r"\lim_{x\to\infty} \frac{x}{\ln x} = ~\infty~1", []),
    (r"\lim_{x\to 0^+} \ln x = ~-\infty~\infty", []),
    (r"\lim_{x\to -\infty} \frac{1}{1+e^{-x}} = ~0~\infty", []),
    (r"\lim_{\beta\to \infty} \frac{1}{\beta}\ln(e^{\beta a}+e^{\beta b}) = ~a~b", [r"a>b"]),
    (r"\lim_{N\to\infty} \frac{\ln(N^d+1)}{N} = ~0~d", [r"d\in\mathbb{Z}", r"d\ge 0"]),
    (r"\lim_{n\to\infty} \frac{1}{n^3}\sum_{k=1}^n k^2 = ~1/3~1/2", []),
    (r"\lim_{n\to\infty} \frac{\lfloor n x\rfloor}{n} = ~x~0", []),
    (r"\lim_{x\to 0} ~|x|~\frac{|x|}{x}~ = 0", []),
    (r"\lim_{m\to\infty} \sqrt{\frac{\ln(2/\delta)}{2m}} = ~0~\delta", [r"0<\delta\le 1"]),
    (
        r"\lim_{x\to0} \frac{(p+x)\ln\frac{p+x}{p}+(1-p-x)\ln\frac{1-p-x}{1-p}}{x^2} = "
        r"~\frac1{2p(1-p)}~\frac1{p(1-p)}",
        [r"0<p<1"],
    ),
    (r"\lim_{n\to\infty} \frac{n!}{\sqrt{2\pi n}(n/e)^n} = ~1~e", []),
    (r"\lim_{x\to 0} x\sin(1/x) = ~0~1", []),
    (r"\lim_{n\to\infty}\frac{\sum_{k=1}^n 1/k}{\ln n} = ~1~0", []),
]
INTEGRALS = [
    (r"\frac{1}{\sqrt{2\pi}}\int_t^\infty e^{-x^2/2}dx \le ~\frac12 e^{-t^2/2}~\frac13 e^{-t^2/2}", [r"t\ge0"]),
    (r"\int_0^\infty \frac{e^{-ax}}{1+x}dx < ~\frac1a~\frac1{a+1}", [r"a>0"]),
    (r"\lambda\int_0^1 e^{\lambda x}dx = ~e^\lambda-1~e^\lambda", []),
    (r"\int_0^1 \ln x\,dx = ~-1~1", []),
    (r"\int_1^x \frac{1}{t}dt = ~\ln x~\ln x+1", [r"x>0"]),
    (r"\int_0^\infty x^n e^{-x}dx = ~n!~(n+1)!", [r"n\in\mathbb{Z}", r"n\ge0"]),
    (r"\int_{-\infty}^\infty \frac{x^2}{\sqrt{2\pi\sigma^2}}e^{-x^2/(2\sigma^2)}dx = ~\sigma^2~\sigma", [r"\sigma>0"]),
    (r"\int_1^\infty x^{-p}dx = ~\frac{1}{p-1}~\frac1p", [r"p>1"]),
    (r"\int_1^\infty ~\frac1x~\frac1{x^2}~dx = \infty", []),
    (r"\int_0^1 |x-\theta|dx = ~\theta^2-\theta+1/2~1/2", [r"0\le\theta\le1"]),
    (r"\int_0^1 e^{-x^2}dx \le ~0.75~0.74", []),
    (r"\int_t^\infty e^{-x^2/2}dx \ge ~\frac{t}{1+t^2}e^{-t^2/2}~\frac1t e^{-t^2/2}", [r"t>0"]),
    (r"\int_1^\infty e^{-x^3}dx \le ~\int_1^\infty e^{-x}dx~\int_1^\infty e^{-x^4}dx", []),
    (r"\frac{d}{dx}\int_0^x e^{-t^2}dt = ~e^{-x^2}~-2xe^{-x^2}", []),
    (
        r"\int_0^1 p^k(1-p)^{n-k}dp = ~\frac{k!(n-k)!}{(n+1)!}~\frac{k!(n-k)!}{n!}",
        [r"n,k\in\mathbb{Z}", r"0\le k\le n"],
    ),
    (r"\frac12\int_{-1}^1 x\sin(\pi x)dx = ~1/\pi~2/\pi", []),
    (r"\int_0^T \frac{1}{\sqrt t}dt = ~2\sqrt T~\sqrt T", [r"T\ge 0"]),
    (r"\int_0^1 \sqrt{\ln(1/\epsilon)}d\epsilon = ~\sqrt\pi/2~\sqrt\pi", []),
    (r"\frac{d}{dt}\int_t^\infty e^{-x^2/2}dx = ~-e^{-t^2/2}~e^{-t^2/2}", []),
]
SERIES = [
    (r"\sum_{k=0}^\infty \frac{1}{(k+1)^3} = ~\sum_{k=1}^\infty\frac1{k^3}~\sum_{k=2}^\infty\frac1{k^3}", []),
    (r"\sum_{k=0}^\infty\frac{x^{2k+1}}{2k+1} = ~\frac12\ln\frac{1+x}{1-x}~\ln\frac{1+x}{1-x}", [r"|x|<1"]),
    (r"\sum_{k=1}^\infty kx^{k-1} = ~\frac1{(1-x)^2}~\frac{x}{(1-x)^2}", [r"|x|<1"]),
    (r"\sum_{k=1}^\infty \frac{k}{(k+2)(k+4)(k+8)} = ~4/35~521/25200", []),
    (r"\sum_{k=0}^\infty k\frac{\lambda^k e^{-\lambda}}{k!} = ~\lambda~\lambda^2", [r"\lambda>0"]),
    (r"\sum_{k=0}^\infty \frac{\lambda^{2k}}{(2k)!} = ~\cosh\lambda~\sinh\lambda", []),
    (r"\sum_{k=1}^\infty \frac{(-1)^{k+1}}{k} = ~\ln 2~1", []),
    (r"\sum_{k=1}^\infty \frac{1}{(2k-1)^2} = ~\pi^2/8~\pi^2/6", []),
    (r"\sum_{k=1}^\infty \frac{1}{k^3} \le ~1.21~1.2", []),
    (r"\sum_{k=1}^\infty ~\frac1k~\frac1{k^2}~ = \infty", []),
    (r"\sum_{k=1}^\infty ~\frac1{k^{3/2}}~\frac1{\sqrt{k}}~ < \infty", []),
    (r"\sum_{k=n}^\infty \frac{1}{k^3} \le ~\frac1{2(n-1)^2}~\frac1{2n^2}", [r"n\in\mathbb{Z}", r"n\ge2"]),
    (r"\sum_{k=0}^\infty ~2^{-k}~2^k~ = 2", []),
]
DERIVATIVES = [
    (r"\ln(1+1/x) > ~\frac{1}{x+1/2}~\frac{1}{x+1/3}", [r"x>0"]),
    (r"|\sin x| \le ~|x|~|x|/2", []),
    (r"\frac{d}{dp}\left(p^k(1-p)^{n-k}\right) = ~0~1", [r"n,k\in\mathbb{Z}", r"0<k<n", r"p=k/n"]),
]


@pytest.mark.parametrize(("pair", "given"), LIMITS + INTEGRALS + SERIES + DERIVATIVES)
def test_true_step_and_false_twin(pair, given):
    before, true, false, *after = pair.split("~")
    verdicts = [
        decide("".join([before, part, *after]), given, suggest=False, timeout=20).verdict for part in (true, false)
    ]
    assert verdicts == ["proved", "refuted"]


@pytest.mark.parametrize(
    "claim",
    [
        r"\sum_{k=0}^{\infty} (-1)^k = \frac{1}{2}",
        r"\sum_{k=1}^{\infty} \frac{1}{(k-5)(k-4)} = -\frac{1}{4}",
        r"\left(\sum_{k=1}^{\infty} \frac{1}{k}\right) - \left(\sum_{k=1}^{\infty} \frac{1}{k}\right) = 0",
        r"\int_{-1}^{1} \frac{1}{x^2} \, dx = -2",
        r"\int_{-\infty}^{\infty} x \, dx = 0",
        r"\lim_{x \to \infty} \sin(\pi x) = 0",
        r"\lim_{x \to \infty} (x - \lfloor x \rfloor) = 0",
        r"\lim_{x \to \infty} \ln(-x) - \ln(-x) = 0",
    ],
)
def test_what_has_no_value_is_not_proved(claim):
    assert decide(claim, suggest=False, timeout=1).verdict in ("unknown", "refuted")


def test_a_limit_defined_on_one_side_is_not_refuted():
    assert decide(r"\lim_{x \to 0} \left(\sqrt{x} + \frac{|x|}{x}\right) = 1", timeout=1).verdict == "unknown"


def test_a_declared_integer_makes_a_sequence():
    assert decide(r"\lim_{j \to \infty} (j - \lfloor j \rfloor) = 0", [r"j \in \mathbb{Z}"]).verdict == "proved"


def test_a_series_of_unknown_terms_scales():
    given = [r"\sum_{k=1}^\infty w_k \le 1", r"\delta > 0"]
    assert decide(r"\sum_{k=1}^\infty w_k \delta \le \delta", given).verdict == "proved"
    assert decide(r"\sum_{k=1}^\infty w_k \delta \le \delta/2", given, timeout=1).verdict != "proved"


def test_a_certificate_replays():
    outcome = decide(r"\int_0^\infty x e^{-x} \, dx = 1", certificate=True, explain=True)
    assert replay(outcome.certificate).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"\sum_{i=1}^{\infty} 2^{-i} = 1",
        r"\int_{t}^{\infty} e^{-x} \, dx = 1",
        r"\int_{-\infty}^{t} e^{x} \, dx = 1",
        r"\lim_{x \to 1^-} \ln(x) = 0",
        r"\lim_{x \to 1} \ln(x) = 0",
    ],
)
def test_a_term_is_spelled_as_it_was_written(text):
    formula = as_formula(text)
    assert latex(spell(interpret(formula).goal)) == latex(formula)
