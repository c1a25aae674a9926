"""Many hypotheses: the union bound, finite classes, and the VC inequality."""

from symvc.derive.claims import read_together
from symvc.derive.derivation import Derivation
from symvc.derive.library import cite
from symvc.derive.methods import cases
from symvc.derive.results import Checked, assume, lemma
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.concentration import E_IN, E_OUT, ERRORS, GAP, SAMPLE, SIZE
from symvc.library.expectation import about, each, i
from symvc.library.ghost import gap, mistake
from symvc.library.quantifiers import fact, unfolded, witness
from symvc.library.registry import proves
from symvc.prover.algebra import closed_subterms
from symvc.prover.lemmas import instance
from symvc.prover.logic import closed, linear, nonlinear
from symvc.prover.search import auto
from symvc.terms.build import absolute, choose, conj, floor, implies, negation
from symvc.terms.growth import NONEMPTY, POINTS
from symvc.terms.meaning.problem import Problem, interpret
from symvc.terms.probability import OMEGA, RANDOM, indicator
from symvc.terms.term import INT, lam, var

H = r"\mathcal{H}"
FINITE = [SIZE, SAMPLE, rf"\forall h \in {H}: \forall z: 0 \le \ell(h, z) \le 1", *ERRORS, r"\epsilon > 0"]
WORST = rf"\max_{{h \in {H}}} {GAP}"
FINITE_BOUND = rf"2 |{H}| e^{{-2 \epsilon^2 N}}"

E_GHOST = r"E'_{\mathrm{in}}"
DOUBLE = [SIZE, r"x_1, \dots, x_{2N} \text{ i.i.d.}", r"\epsilon > 0"]
IN = rf"{E_IN}(h) = \frac{{1}}{{N}} \sum_{{n=1}}^{{N}} \mathbf{{1}}[h(x_n) \ne f(x_n)]"
GHOST = rf"{E_GHOST}(h) = \frac{{1}}{{N}} \sum_{{n=1}}^{{N}} \mathbf{{1}}[h(x_{{N+n}}) \ne f(x_{{N+n}})]"
OUT = rf"{E_OUT}(h) = \mathbb{{P}}(h(x_1) \ne f(x_1))"
BAD = rf"\mathbb{{P}}\left(\sup_{{h \in {H}}} {GAP} > \epsilon\right)"
SPLIT = rf"\mathbb{{P}}\left(\sup_{{h \in {H}}} |{E_IN}(h) - {E_GHOST}(h)| > \frac{{\epsilon}}{{2}}\right)"
DICHOTOMIES = rf"m_{{{H}}}(2N) e^{{-\epsilon^2 N/8}}"


def _read(statement: str, given: list[str], bound: str = DICHOTOMIES) -> Problem:
    """The statement, for the kind of class that `bound` speaks of."""
    (claim, beside), givens = read_together([statement, bound], given)
    return interpret(claim, givens, [beside])


@proves("union-bound")
def union_bound() -> Checked:
    union, total = r"\bigcup_{m=1}^{M} A_m", r"\sum_{m=1}^{M} \mathbb{P}(A_m)"
    proof = [
        "Count the events that happen. Where the union happens the count is at least $1$, and it is never negative.",
        Derivation(rf"\mathbb{{P}}\left({union}\right)")
        .le(r"\mathbb{E}\left[\sum_{m=1}^{M} \mathbf{1}[A_m]\right]", why="monotonicity")
        .eq(total, why="linearity"),
    ]
    statement = rf"\mathbb{{P}}\left({union}\right) \le {total}"
    return lemma("union-bound", statement, [r"M \in \mathbb{N}"], proof, title="The union bound")


@proves("finite-class")
def finite_class() -> Checked:
    chance = rf"\mathbb{{P}}\left({WORST} > \epsilon\right)"
    proof = [
        r"The largest gap exceeds $\epsilon$ only if the gap of some hypothesis does. Each hypothesis of the class is "
        "fixed before the sample is drawn, so Hoeffding's inequality applies to each.",
        Derivation(chance, timeout=20)
        .le(rf"\sum_{{h \in {H}}} \mathbb{{P}}({GAP} > \epsilon)", why="the union bound")
        .le(rf"\sum_{{h \in {H}}} 2 e^{{-2 \epsilon^2 N}}", why="Hoeffding's inequality")
        .eq(FINITE_BOUND),
    ]
    title = "Hoeffding's bound for a finite class"
    return lemma("finite-class", rf"{chance} \le {FINITE_BOUND}", FINITE, proof, title=title, timeout=20)


def _regret_needs_a_gap(problem: Problem) -> Theorem:
    """Where g is far from the best, the gap of g or of the best is large."""
    regret, large_gap = (side.args[1](OMEGA).args[0] for side in problem.goal.args)
    (risks,), (gaps,) = (closed_subterms(event, "sup") for event in (regret, large_gap))
    g, size = var("g", RANDOM), var(f"|{H}|", INT)
    best, is_best = witness(rules.apply(instance("range-sup", f=risks.args[1], a=1, b=size), [rules.assume(size >= 1)]))
    facts = [is_best, instance("range-bounded", f=gaps.args[1], a=1, b=size)]
    for member in (best, floor(g(OMEGA))):
        facts += [
            fact("sup-upper", D=gaps.args[0], f=gaps.args[1], x=member),
            instance("abs", x=gaps.args[1](member).args[0]),
        ]
    about_g = [rules.specialise(rules.assume(given), OMEGA) for given in problem.hypotheses if g in given.free]
    facts += [rules.specialise(given, best) if given.statement.op == "forall" else given for given in about_g]
    facts = [each(linear(indicator(regret) <= indicator(large_gap), *facts))]
    facts += [about("chance-range", A=event) for event in (regret, large_gap)]
    return closed(linear(problem.goal, about("expect-monotone", X=indicator(regret), Y=indicator(large_gap)), *facts))


@proves("erm-guarantee")
def erm_guarantee() -> Checked:
    chance = rf"\mathbb{{P}}\left({E_OUT}(g) > \min_{{h \in {H}}} {E_OUT}(h) + 2\epsilon\right)"
    gap_chance = rf"\mathbb{{P}}\left({WORST} > \epsilon\right)"
    given = [*FINITE, r"g \text{ random}", rf"g \in {H}", rf"\forall h \in {H}: {E_IN}(g) \le {E_IN}(h)"]
    proof = [
        rf"Suppose that no gap exceeds $\epsilon$. Then for each $h$ in the class, ${E_OUT}(g) \le {E_IN}(g) + "
        rf"\epsilon \le {E_IN}(h) + \epsilon \le {E_OUT}(h) + 2\epsilon$. The middle step holds because $g$ has the "
        r"least training error. So $g$ can be more than $2\epsilon$ from the best only if some gap exceeds $\epsilon$.",
        Derivation(chance, timeout=20)
        .le(gap_chance, by=_regret_needs_a_gap(_read(rf"{chance} \le {gap_chance}", given, FINITE_BOUND)))
        .le(FINITE_BOUND, by=cite("finite-class")),
    ]
    title = "The guarantee for empirical risk minimisation"
    return lemma("erm-guarantee", rf"{chance} \le {FINITE_BOUND}", given, proof, title=title, timeout=20)


@proves("symmetrisation")
def symmetrisation() -> Checked:
    statement, given = rf"{BAD} \le 2 {SPLIT}", [*DOUBLE, IN, GHOST, OUT, r"N \epsilon^2 \ge 2"]
    source = "Vapnik and Chervonenkis, 1971"
    record = assume("symmetrisation", statement, given, title="Symmetrisation", source=source).record
    # Only the case of a class of dichotomies is taken on trust.
    problem = _read(statement, given)
    return Checked(record, rules.admit("symmetrisation", implies(conj(*problem.hypotheses), problem.goal)))


def _some_dichotomy_differs(problem: Problem) -> Theorem:
    """If the largest gap exceeds its bound, some hypothesis has such a gap: the union bound may blame that one."""
    named = {x.data[0]: x for x in problem.variables}
    size, family, h = named["N"], named[H], var("h", POINTS)
    event = problem.goal.args[0].args[1](OMEGA).args[0]
    half, largest = event.args
    members, value = largest.args
    small = implies(members(h), value(h) <= half)
    culprit, sample = choose(h, negation(small)), lam(i, named["x_"](i, OMEGA))
    facts = [fact("choice-all", P=lam(h, small)), fact("sup-least", D=members, f=value, c=half)]
    facts.append(unfolded(rules.assume(NONEMPTY(family))))
    first, second = (lam(i, mistake(culprit)(sample(place))) for place in (i, size + i))
    facts += [
        instance("sum-add", f=first, g=lam(i, -second(i)), a=1, b=size),
        instance("sum-scale", c=-1, f=second, a=1, b=size),
    ]
    difference, threshold = gap(mistake(culprit), sample, size), size * half
    far = implies(value(culprit) > half, threshold <= absolute(difference))
    sizes = [instance("abs", x=inner) for inner in (difference, value(culprit).args[0])]
    facts.append(nonlinear(far, *facts[-2:], *sizes, rules.assume(size >= 1)))
    blamed = each(linear(implies(event, conj(family(culprit), threshold <= absolute(difference))), *facts))
    union = about("union-of-dichotomies", A=event, Z=sample(i), G=lam(OMEGA, culprit), H=family, t=threshold)
    known = [rules.assume(hypothesis) for hypothesis in problem.hypotheses]
    bound = linear(union.statement.args[1], union, blamed, nonlinear(threshold >= 0, *known), *known)
    return closed(auto(problem.goal, bound, rules.assume(size >= 1)))


@proves("ghost-sample")
def ghost_sample() -> Checked:
    statement, given = rf"{SPLIT} \le 2 {DICHOTOMIES}", [*DOUBLE, IN, GHOST]
    proof = [
        rf"Both errors depend on $h$ only through its labels on the $2N$ points. The class makes at most "
        rf"$m_{{{H}}}(2N)$ "
        r"dichotomies on these. Number them in a way that depends on the set of the points, and not on their order. By "
        r"the union bound, it is enough to bound the probability for the dichotomy with one fixed number.",
        r"For that dichotomy, let $d_n$ be its error on $x_n$ less its error on $x_{N+n}$, so that $|d_n| \le 1$. "
        r"Swapping $x_n$ with $x_{N+n}$ changes neither the distribution of the double sample nor its set of points. "
        r"It changes the sign of $d_n$, and nothing else. So inside the mean of $e^{\lambda (d_1 + \dots + d_N)}$ we "
        r"may replace the factor $e^{\lambda d_n}$ by the average of $e^{\lambda d_n}$ and $e^{-\lambda d_n}$, which "
        r"is at most $e^{\lambda^2/2}$ by Hoeffding's lemma. Doing so for each $n$ in turn bounds the mean by "
        r"$e^{N\lambda^2/2}$.",
        r"The two errors differ by $|d_1 + \dots + d_N|/N$. Chernoff's method, with $\lambda = \pm\epsilon/2$, now "
        r"bounds the probability that this exceeds $\epsilon/2$ by $2e^{-\epsilon^2 N/8}$.",
        _some_dichotomy_differs(_read(statement, given)),
    ]
    return lemma("ghost-sample", statement, given, proof, title="The union over dichotomies", timeout=20)


@proves("vc-inequality")
def vc_inequality() -> Checked:
    bound = f"4 {DICHOTOMIES}"
    large = [
        rf"Symmetrisation replaces ${E_OUT}$, which depends on the whole input space, by the error on the ghost "
        rf"sample.",
        Derivation(BAD, [GHOST], timeout=20)
        .le(f"2 {SPLIT}", by=cite("symmetrisation"), why="symmetrisation")
        .le(bound, by=cite("ghost-sample"), why="the union over dichotomies"),
    ]
    small = [
        "Here the bound exceeds $1$, and so says nothing.",
        Derivation(BAD, timeout=20).le("1").le(r"4 e^{-1/4}").le(r"4 e^{-\epsilon^2 N/8}").le(bound),
    ]
    proof = [
        r"The class is countable, so that the supremum is a random variable. Only the first $N$ points are seen. The "
        r"other $N$ points are a ghost sample, which serves the proof alone.",
        cases({r"N \epsilon^2 \ge 2": large, r"N \epsilon^2 < 2": small}),
    ]
    return lemma(
        "vc-inequality", rf"{BAD} \le {bound}", [*DOUBLE, IN, OUT], proof, title="The VC inequality", timeout=20
    )
