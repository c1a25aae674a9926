"""The VC bound, solved for the tolerance and for the number of samples."""

from fractions import Fraction

from symvc.derive.derivation import Derivation
from symvc.derive.results import Checked, lemma
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct
from symvc.prover.lemmas import instance
from symvc.prover.logic import closed, linear
from symvc.prover.search import auto
from symvc.terms.build import ONE, conj, eq, exp, implies, ln
from symvc.terms.term import INT, Term, call, mul, variables

c, u, v = variables("c u v")
epsilon, delta = variables(r"\epsilon \delta")
N, d = variables("N d", INT)


@proves("vc-epsilon")
def vc_epsilon() -> Checked:
    ratio = r"\frac{4 m_{\mathcal{H}}(2N)}{\delta}"
    bound = r"4 m_{\mathcal{H}}(2N) \exp\left(-\frac{\epsilon^2 N}{8}\right)"
    chain = Derivation(rf"\ln\left(\frac{{1}}{{\delta}} \cdot {bound}\right)").eq(
        rf"\ln {ratio} - \frac{{\epsilon^2 N}}{{8}}", why="the logarithm of a product"
    )
    proof = [
        r"The bound is at most $\delta$ exactly when the logarithm of their ratio is at most $0$. Now",
        chain,
        rf"so the condition is $\epsilon^2 \ge \frac{{8}}{{N}} \ln {ratio}$. The right side is positive, since "
        r"$m_{\mathcal{H}}(2N) \ge 1$ and $\delta \le 1$. As $\epsilon > 0$, we may take square roots.",
    ]
    claim = rf"{bound} \le \delta \iff \epsilon \ge \sqrt{{\frac{{8}}{{N}} \ln {ratio}}}"
    given = [r"N \in \mathbb{Z}", r"N \ge 1", r"\epsilon > 0", r"0 < \delta \le 1"]
    return lemma("vc-epsilon", claim, given, proof, title="The VC bound, solved for the tolerance", timeout=30)


@proves("ln-less-identity")
def ln_less_identity() -> Theorem:
    """ln u - u falls from u = 1 on."""
    tangent = auto(implies(conj(u >= 1, u < v), ln(v) - ln(u) < v / u - 1))
    return direct(implies(conj(u >= 1, u < v), ln(v) - v < ln(u) - u), tangent)


@proves("lambert-threshold")
def lambert_threshold() -> Theorem:
    """Beyond 1, u exp(-u) falls to c at u = -W(-c), on the lower branch."""
    crossing = -call("lambertw_lower", -c)
    logs = auto(implies(conj(v >= 1, c > 0, eq(c, v * exp(-v))), eq(ln(c), ln(v) - v)))
    root = direct(
        implies(conj(c > 0, c <= exp(-1)), conj(crossing >= 1, eq(c, crossing * exp(-crossing)))),
        instance("lambert-lower", x=-c),
    )
    falls = [instance("ln-less-identity", u=a, v=b) for a, b in ((u, crossing), (crossing, u))]
    claim = implies(
        conj(c > 0, c <= exp(-1)), conj(crossing >= 1, implies(u >= 1, eq(ln(u) - u <= ln(c), u >= crossing)))
    )
    return linear(claim, root, rules.instantiate(logs, {v: crossing}), *falls)


def _samples_needed() -> Theorem:
    given = [rules.assume(each) for each in (N >= 1, d >= 1, epsilon > 0, epsilon <= 1, delta > 0, delta <= 1)]
    scaled, share = epsilon**2 * N / (8 * d), (delta / 4) ** (ONE / d)
    level = epsilon**2 / (16 * d) * share
    w = call("lambertw_lower", -level)
    bound = mul(4, (2 * N) ** d, exp(-(epsilon**2 * N / 8)))
    gap = ln(scaled) - scaled - ln(level)

    def known(statement: Term) -> Theorem:
        return auto(statement, *given)

    small = direct(level <= Fraction(1, 16), known(share <= 1), known(share > 0), *given)
    facts = [known(level > 0), small, rules.ball(exp(-1) >= Fraction(1, 16), 64), known(bound > 0)]
    facts += [instance("ln-order", x=bound, y=delta), instance("lambert-threshold", c=level, u=scaled)]
    facts += [direct(eq(ln(bound) <= ln(delta), gap <= 0), known(eq(ln(bound) - ln(delta), d * gap)), *given)]
    facts += [direct(eq(scaled >= -w, -(8 * d / epsilon**2 * w) <= N), *given)]
    # Before the peak the bound is above 1, since the tolerance is at most 1.
    early = [
        known(eq(gap, ln(2 * N) - scaled - ln(share))),
        instance("ln-nonpositive", x=share),
        known(share <= 1),
        known(share > 0),
    ]
    early += [direct(8 * scaled <= N, *given), rules.ball(conj(ln(2) > Fraction(1, 2), ln(4) > 1), 64)]
    early += [instance("ln-order", x=least, y=2 * N) for least in (2, 4)]
    conclusion = eq(bound <= delta, -(8 * d / epsilon**2 * w) <= N)
    return closed(linear(conj(-level >= -exp(-1), conclusion), *facts, *early, *given))


@proves("vc-samples")
def vc_samples() -> Checked:
    level = r"\frac{\epsilon^2}{16d} \left(\frac{\delta}{4}\right)^{1/d}"
    proof = [
        rf"Put $u = \frac{{\epsilon^2 N}}{{8d}}$ and $c = {level}$. Taking $d$-th roots turns the inequality into "
        r"$u e^{-u} \le c$. Since $0 < c \le \frac{1}{16} < \frac{1}{e}$, the equation $u e^{-u} = c$ has a root with "
        r"$u \ge 1$, namely $u = -W_{-1}(-c)$ on the lower branch of Lambert's function.",
        r"For $u \ge 1$ the function $u e^{-u}$ decreases, so the inequality holds exactly from that root on. For "
        r"$u < 1$ it fails: there $2N e^{-u} > 1$, as $N \ge 1$ and $u \le N/8$, so the left side of the bound exceeds "
        r"$4$. The main branch of $W$ gives the other root, at which $N$ is less than $1$.",
        _samples_needed(),
    ]
    claim = (
        r"4 (2N)^d \exp\left(-\frac{\epsilon^2 N}{8}\right) \le \delta \iff "
        rf"N \ge -\frac{{8d}}{{\epsilon^2}} W_{{-1}}\left(-{level}\right)"
    )
    given = [r"N, d \in \mathbb{Z}", r"N \ge 1", r"d \ge 1", r"0 < \epsilon \le 1", r"0 < \delta \le 1"]
    return lemma("vc-samples", claim, given, proof, title="The VC bound, solved for the sample size", timeout=30)
