"""Sauer's lemma: the bounding function B(N,k) is a sum of binomial coefficients."""

from symvc.derive.derivation import Derivation
from symvc.derive.library import cite
from symvc.derive.methods import Hypothesis, cases, induction
from symvc.derive.results import Checked, lemma
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.quantifiers import witness
from symvc.library.registry import proves
from symvc.library.rows import row, small
from symvc.library.shattering import TWO, alpha_and_beta
from symvc.prover.lemmas import instance
from symvc.prover.logic import backwards, closed, linear
from symvc.terms.build import between, binom, eq, implies
from symvc.terms.growth import BOUNDING
from symvc.terms.term import INT, Term, lam, variables

N, i, k = variables("N i k", INT)
COUNTS = r"N, k \in \mathbb{N}"
SUM = r"\sum_{i=0}^{k-1} \binom{N}{i}"


@proves("splitting")
def splitting() -> Checked:
    proof = [
        r"Take $B(N+1,k)$ dichotomies on $N+1$ points that shatter no $k$ of them, and single out one point $x$. "
        r"Sort the dichotomies by their pattern on the other $N$ points. Say that $\alpha$ patterns occur twice, once "
        r"with each label of $x$, and that $\beta$ patterns occur once. Then $B(N+1,k) = 2\alpha + \beta$.",
        r"The $\alpha + \beta$ distinct patterns are dichotomies on $N$ points. If they shattered $k$ of these, so "
        r"would the dichotomies that they came from. Hence $\alpha + \beta \le B(N,k)$.",
        r"If the $\alpha$ patterns that occur twice shattered $k-1$ of the $N$ points, then the dichotomies would "
        r"shatter these together with $x$, since each pattern comes with both labels of $x$. That would be $k$ "
        r"points. Hence $\alpha \le B(N,k-1)$.",
        r"It remains to add the two bounds, as $2\alpha + \beta = (\alpha + \beta) + \alpha$.",
        alpha_and_beta(),
    ]
    return lemma("splitting", r"B(N+1,k) \le B(N,k) + B(N,k-1)", [COUNTS, r"k \ge 1"], proof, title="Splitting lemma")


def _first_term(top: Term) -> list[Theorem]:
    return [instance("sum-first", f=lam(i, binom(top, i)), a=0, b=k - 1), instance("binomial-zero", n=top)]


def _pascal() -> Theorem:
    below, above = binom(N + 1, i), binom(N, i) + binom(N, i - 1)
    each = linear(
        implies(between(1, i, k - 1), eq(above, below)), instance("binomial-pascal", n=N, k=i), rules.assume(N >= 0)
    )
    summed = instance("sum-eq", f=lam(i, above), g=lam(i, below), a=1, b=k - 1)
    return closed(rules.apply(summed, [rules.generalise(i, each)]))


def _inductive_step(hypothesis: Hypothesis) -> object:
    term, before = lam(i, binom(N, i)), lam(i, binom(N, i - 1))
    shift, merge = (
        instance("sum-shift", f=term, a=0, b=k - 2, s=-1),
        instance("sum-add", f=term, g=before, a=1, b=k - 1),
    )
    rest = r"1 + \sum_{i=1}^{k-1}"
    chain = (
        Derivation("B(N+1,k)")
        .le("B(N,k) + B(N,k-1)", by=cite("splitting"), why="the splitting lemma")
        .le(r"\sum_{i=0}^{k-1} \binom{N}{i} + \sum_{i=0}^{k-2} \binom{N}{i}", by=hypothesis)
        .eq(rest + r"\binom{N}{i} + \sum_{i=0}^{k-2} \binom{N}{i}", by=_first_term(N), why="split off $i = 0$")
        .eq(rest + r"\binom{N}{i} + \sum_{i=1}^{k-1} \binom{N}{i-1}", by=shift, why="shift the index")
        .eq(rest + r"\left[\binom{N}{i} + \binom{N}{i-1}\right]", by=merge, why="merge the sums")
        .eq(rest + r"\binom{N+1}{i}", by=_pascal(), why="Pascal's rule")
        .eq(r"\sum_{i=0}^{k-1} \binom{N+1}{i}", by=_first_term(N + 1), why="put back $i = 0$")
    )
    empty = ["Both sides are $0$, as before.", _no_dichotomies(N + 1)]
    return cases({"k = 0": empty, r"k \ge 1": chain})


def _no_dichotomies(top: Term) -> list[Theorem]:
    return [instance("bounding-zero", N=top), instance("sum-empty", f=lam(i, binom(top, i)), a=0, b=k - 1)]


def _no_points() -> Theorem:
    facts = [instance("bounding-range", N=0), rules.ball(eq(TWO**0, 1), 64), instance("row-top", d=k - 1)]
    at_zero = linear(BOUNDING(0, k) <= row(0, k - 1), rules.assume(k >= 1), *facts)
    return closed(backwards(rules.rewrite(BOUNDING(N, k) <= row(N, k - 1), [rules.assume(eq(N, 0))]), at_zero))


@proves("sauer")
def sauer() -> Checked:
    none = [
        "Any dichotomy at all shatters the empty set, so $B(N,0) = 0$ for every $N$. The sum is empty.",
        _no_dichotomies(N),
    ]
    one = [
        r"There is only one dichotomy on no points, and the sum is $\binom{0}{0} = 1$.",
        _no_points(),
    ]
    proof = [
        "We use induction on $N$, for all $k$ at once.",
        induction("N", start=0, base=cases({"k = 0": none, r"k \ge 1": one}), step=_inductive_step),
    ]
    return lemma("sauer", rf"B(N,k) \le {SUM}", [COUNTS], proof, title="Sauer's lemma")


def _attained() -> Theorem:
    counts = rules.assume(N >= 0)
    points, sized = witness(rules.apply(instance("points-exist", n=N), [counts]))
    facts = [instance(name, X=points) for name in ("small-count", "small-admissible")]
    facts.append(instance("bounding-most", X=points, F=small(points, k)))
    return closed(linear(row(N, k - 1) <= BOUNDING(N, k), counts, sized, *facts))


@proves("sauer-tight")
def sauer_tight() -> Checked:
    proof = [
        "Sauer's lemma says that $B(N,k)$ is at most the sum. For the converse, take all the dichotomies on $N$ points "
        "that call fewer than $k$ of them positive. They shatter no $k$ points, since none of them calls all $k$ "
        rf"positive. There are $\binom{{N}}{{i}}$ with exactly $i$ positive points, and so ${SUM}$ in all.",
        cite("sauer"),
        _attained(),
    ]
    return lemma("sauer-tight", f"B(N,k) = {SUM}", [COUNTS], proof, title="Sauer's bound is attained")


@proves("bounding-first-column")
def bounding_first_column() -> Checked:
    chain = Derivation("B(N,1)").eq(r"\binom{N}{0}", by=cite("sauer-tight"), why="Sauer's bound is attained").eq("1")
    proof = [chain, "Indeed, two different dichotomies would differ at some point, and so shatter it."]
    return lemma("bounding-first-column", "B(N,1) = 1", [r"N \in \mathbb{N}"], proof, title="The first column of $B$")


@proves("bounding-above-diagonal")
def bounding_above_diagonal() -> Checked:
    chain = (
        Derivation("B(N,k)")
        .eq(SUM, by=cite("sauer-tight"), why="Sauer's bound is attained")
        .eq("2^N", by=instance("row-full", n=N, d=k - 1), why="a whole row of Pascal's triangle")
    )
    proof = [chain, "Indeed, there are no $k$ points to shatter, so every dichotomy is allowed."]
    return lemma("bounding-above-diagonal", "B(N,k) = 2^N", [COUNTS, "N < k"], proof, title="$B$ above the diagonal")


@proves("bounding-diagonal")
def bounding_diagonal() -> Checked:
    chain = (
        Derivation("B(N,N)")
        .eq(r"\sum_{i=0}^{N-1} \binom{N}{i}", by=cite("sauer-tight"), why="Sauer's bound is attained")
        .eq(r"\sum_{i=0}^{N} \binom{N}{i} - 1", why="add the term $i = N$, and take it away")
        .eq("2^N - 1", by=instance("row-full", n=N, d=N), why="a whole row of Pascal's triangle")
    )
    proof = [chain, "Indeed, leaving out any one dichotomy is enough to keep the $N$ points from being shattered."]
    return lemma("bounding-diagonal", "B(N,N) = 2^N - 1", [r"N \in \mathbb{N}"], proof, title="The diagonal of $B$")


@proves("perceptron-cubic")
def perceptron_cubic() -> Checked:
    total, cubic = r"\sum_{i=0}^{3} \binom{N}{i}", r"\frac{N^3 + 5N + 6}{6}"
    chain = (
        Derivation(total)
        .eq(r"\binom{N}{0} + \binom{N}{1} + \binom{N}{2} + \binom{N}{3}", why="write out the sum")
        .eq(r"1 + N + \frac{N(N-1)}{2} + \frac{N(N-1)(N-2)}{6}", why="each term from the one before")
        .eq(cubic, why="multiply out")
    )
    proof = [
        r"Each term is a polynomial in $N$, since $\binom{N}{i} = \frac{N-i+1}{i} \binom{N}{i-1}$ for $i \ge 1$.",
        chain,
        "In the same way, any break point $k$ gives a polynomial of degree $k-1$.",
    ]
    title = "The bound for break point 4"
    return lemma("perceptron-cubic", f"{total} = {cubic}", [r"N \in \mathbb{N}"], proof, title=title)
