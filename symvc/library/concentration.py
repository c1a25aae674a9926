"""One hypothesis: the inequalities of Markov, Chebyshev and Hoeffding."""

from symvc.derive.derivation import Derivation
from symvc.derive.library import cite
from symvc.derive.results import Checked, lemma
from symvc.kernel import rules
from symvc.library.registry import proves
from symvc.prover.lemmas import instance
from symvc.prover.logic import linear
from symvc.terms.term import var

E_IN, E_OUT = r"E_{\mathrm{in}}", r"E_{\mathrm{out}}"
LOSS = r"\ell(h, Z_n)"
SIZE = r"N \in \mathbb{N}^+"
SAMPLE = r"Z_1, \dots, Z_N \text{ i.i.d.}"
ERRORS = [rf"{E_IN}(h) = \frac{{1}}{{N}} \sum_{{n=1}}^{{N}} {LOSS}", rf"{E_OUT}(h) = \mathbb{{E}}[\ell(h, Z_1)]"]
GAP = rf"|{E_IN}(h) - {E_OUT}(h)|"


@proves("unbiased-risk")
def unbiased_risk() -> Checked:
    proof = [
        "The hypothesis is fixed, so the loss on each example has the same distribution as the loss on the first.",
        Derivation(rf"\mathbb{{E}}[{E_IN}(h)]")
        .eq(rf"\frac{{1}}{{N}} \sum_{{n=1}}^{{N}} \mathbb{{E}}[{LOSS}]", why="linearity")
        .eq(rf"\frac{{1}}{{N}} \sum_{{n=1}}^{{N}} {E_OUT}(h)", why="identical distribution")
        .eq(rf"{E_OUT}(h)"),
    ]
    statement = rf"\mathbb{{E}}[{E_IN}(h)] = {E_OUT}(h)"
    return lemma("unbiased-risk", statement, [SIZE, SAMPLE, *ERRORS], proof, title="The training error is unbiased")


@proves("markov")
def markov() -> Checked:
    proof = [
        r"Where $X \ge t$, the ratio $X/t$ is at least $1$, and elsewhere it is at least $0$. So at every outcome it "
        r"is at least the indicator of $X \ge t$.",
        Derivation(r"\mathbb{P}(X \ge t)")
        .eq(r"\mathbb{E}[\mathbf{1}[X \ge t]]")
        .le(r"\mathbb{E}\left[\frac{X}{t}\right]", why="monotonicity")
        .eq(r"\frac{\mathbb{E}[X]}{t}", why="linearity"),
    ]
    given = [r"X \ge 0", r"\mathbb{E}[X] < \infty", "t > 0"]
    return lemma(
        "markov", r"\mathbb{P}(X \ge t) \le \frac{\mathbb{E}[X]}{t}", given, proof, title="Markov's inequality"
    )


@proves("chebyshev")
def chebyshev() -> Checked:
    far, bound = r"\mathbb{P}(|X - \mathbb{E}[X]| \ge t)", r"\frac{\operatorname{Var}(X)}{t^2}"
    proof = [
        "The squared distance from the mean is never negative, so Markov's inequality applies to it.",
        Derivation(far)
        .eq(r"\mathbb{P}((X - \mathbb{E}[X])^2 \ge t^2)", why="the same event")
        .le(r"\frac{\mathbb{E}[(X - \mathbb{E}[X])^2]}{t^2}", by=cite("markov"))
        .eq(bound),
    ]
    return lemma(
        "chebyshev",
        rf"{far} \le {bound}",
        [r"\mathbb{E}[X^2] < \infty", "t > 0"],
        proof,
        title="Chebyshev's inequality",
    )


@proves("hoeffding-lemma")
def hoeffding_lemma() -> Checked:
    general = instance("hoeffding-mean", c=var("a"), d=var("b"), s=var(r"\lambda"))
    condition, conclusion = general.statement.args
    proof = [
        r"First take a variable $Y$ in $[0,1]$, with mean $p$. The exponential is convex, so between $0$ and $1$ the "
        r"curve $e^{uy}$ lies below its chord.",
        Derivation(r"\mathbb{E}[e^{u(Y - p)}]", [r"0 \le Y \le 1", r"p = \mathbb{E}[Y]"], timeout=20)
        .eq(r"e^{-pu} \mathbb{E}[e^{uY}]")
        .le(r"e^{-pu} \mathbb{E}[1 - Y + Y e^u]", why="convexity")
        .eq(r"e^{-pu} (1 - p + p e^u)", why="linearity")
        .le(r"e^{u^2/8}", by=instance("hoeffding-coin"), why="see below"),
        r"For the last step, let $\varphi(u) = \ln(1 - p + p e^u) - pu$. Then $\varphi(0) = \varphi'(0) = 0$, and "
        r"$\varphi''(u) = q(1-q) \le 1/4$ with $q = p e^u/(1 - p + p e^u)$. Integrating twice gives "
        r"$\varphi(u) \le u^2/8$.",
        r"For $X$ in $[a,b]$, put $Y = (X-a)/(b-a)$ and $u = \lambda(b-a)$. If $a = b$, both sides are $1$.",
        rules.discharge(condition, linear(conclusion.args[1], general, rules.assume(condition))),
    ]
    statement = r"\mathbb{E}[e^{\lambda (X - \mathbb{E}[X])}] \le e^{\lambda^2 (b-a)^2/8}"
    return lemma("hoeffding-lemma", statement, [r"a \le X \le b"], proof, title="Hoeffding's lemma")


@proves("hoeffding")
def hoeffding() -> Checked:
    centred = rf"({LOSS} - {E_OUT}(h))"
    total, factor = rf"\sum_{{n=1}}^{{N}} {centred}", r"e^{-\lambda N \epsilon}"
    mean = rf"\mathbb{{E}}\left[e^{{\lambda {total}}}\right]"
    above, below = (
        rf"\mathbb{{P}}({first}(h) - {second}(h) > \epsilon)" for first, second in ((E_IN, E_OUT), (E_OUT, E_IN))
    )
    chance, bound = rf"\mathbb{{P}}({GAP} > \epsilon)", r"2 e^{-2 \epsilon^2 N}"
    any_sum = Derivation(r"\mathbb{P}(X > N \epsilon)", [r"\lambda > 0"]).le(rf"{factor} \mathbb{{E}}[e^{{\lambda X}}]")
    proof = [
        r"Chernoff's method applies Markov's inequality to an exponential, which turns a sum into a product. A sum $S$ "
        r"exceeds $N\epsilon$ just when $e^{\lambda S}$ exceeds $e^{\lambda N \epsilon}$, for any $\lambda > 0$.",
        Derivation(above, [r"\lambda > 0"], timeout=20)
        .eq(rf"\mathbb{{P}}\left({total} > N \epsilon\right)", why="the same event")
        .le(rf"{factor} {mean}", by=any_sum, why="Markov's inequality"),
        "The examples are independent, and each loss lies in an interval of length $1$.",
        Derivation(mean, timeout=20)
        .eq(rf"\prod_{{n=1}}^{{N}} \mathbb{{E}}\left[e^{{\lambda {centred}}}\right]", why="independence")
        .le(r"\prod_{n=1}^{N} e^{\lambda^2/8}", why="Hoeffding's lemma")
        .eq(r"e^{N \lambda^2/8}"),
        r"Together these give the bound $e^{N (\lambda^2/8 - \lambda \epsilon)}$. It is least at $\lambda = "
        r"4\epsilon$, where it is $e^{-2\epsilon^2 N}$. The same argument for the loss $1 - \ell$ bounds the other "
        r"tail.",
        Derivation(chance, timeout=20).le(f"{above} + {below}", why="one of the two happens").le(bound),
    ]
    given = [SIZE, SAMPLE, r"\forall z: 0 \le \ell(h, z) \le 1", *ERRORS, r"\epsilon > 0"]
    return lemma("hoeffding", rf"{chance} \le {bound}", given, proof, title="Hoeffding's inequality", timeout=20)
