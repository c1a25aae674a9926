"""One hypothesis: the bin of marbles, and Hoeffding's inequality by Chernoff's method."""

from _prose import checked, plot

import symvc

notes = symvc.Notes("One hypothesis")
notes.section("A bin of marbles")

notes.text(r"""
A bin holds orange and green marbles, and an unknown fraction $\mu$ of them are orange. We draw $N$ marbles at random,
putting each back, and find that a fraction $\nu$ of the sample is orange. Does $\nu$ tell us anything about $\mu$?

Nothing for certain. The sample could be all green although the bin is mostly orange. But that is unlikely, and it
becomes very unlikely as $N$ grows. The statement that $\nu$ is close to $\mu$ is **probably approximately correct**,
and the aim of this section is to put numbers to both adverbs.

Here is the link with learning. Fix one hypothesis $h$, and let the inputs be the marbles. Paint an input orange if $h$
gets it wrong, and green if $h$ gets it right. We cannot see the colours in the bin, since we do not know the target.
But we can see them on the training set.
""")
notes.definition(
    "In-sample and out-of-sample error",
    r"""The **in-sample error** $E_{\mathrm{in}}(h)$, or empirical risk, is the fraction of the $N$ examples that $h$
    gets wrong. The **out-of-sample error** $E_{\mathrm{out}}(h)$, or risk, is the probability that $h$ gets a new
    example wrong. More generally, each example has a **loss** between $0$ and $1$, and the two errors are its average
    on the sample and its mean.""",
)
notes.text(r"""
So $E_{\mathrm{in}}$ is $\nu$, and $E_{\mathrm{out}}$ is $\mu$. The price of this analogy is one assumption, which we
make from now on: the examples are **independent and identically distributed** (i.i.d.), and new inputs come from that
same distribution. We need not know what the distribution is. A first consequence is that the in-sample error is right
on average.
""")
notes.lemma("unbiased-risk", intro=r"Write $Z_n$ for example $n$, and $\ell(h, Z_n)$ for the loss of $h$ on it.")

notes.section("From averages to probabilities")
notes.text("""
To be right on average is not enough, since we have only one sample. We want a large deviation to be improbable. Every
such bound in these notes comes from one simple remark: a quantity that is never negative cannot often be much larger
than its mean.
""")
notes.lemma("markov")
notes.text("Applied to the squared distance from the mean, this gives a bound in terms of the variance.")
notes.corollary("chebyshev")

EPSILON, DELTA = "0.05", "0.001"
by_variance = symvc.solve(r"\delta = \frac{1}{4 N \epsilon^2}", epsilon=EPSILON, delta=DELTA)
by_hoeffding = symvc.solve("hoeffding", epsilon=EPSILON, delta=DELTA)
notes.lemma(
    symvc.lemma(
        "marble-variance",
        r"\operatorname{Var}\left(\frac{1}{N} \sum_{n=1}^{N} X_n\right) = \frac{\mu(1 - \mu)}{N}",
        [r"N \in \mathbb{N}^+", r"X_1, \dots, X_N \text{ i.i.d.}", r"X_n \in \{0,1\}", r"\mathbb{E}[X_n] = \mu"],
        r"""Each $X_n$ is its own square, so its variance is $\mu - \mu^2$. The variances of independent variables add
        up, and a factor comes out of a variance squared.""",
        title="The variance of a frequency",
    ),
    intro="Let $X_n$ be $1$ if marble $n$ is orange.",
)
quarter = checked(r"\mu(1 - \mu) \le 1/4")
notes.text(rf"""
This is the variance of $\nu$, and {quarter}. So by Chebyshev's inequality, the probability
of missing $\mu$ by more than $\epsilon$ is at most $1/(4N\epsilon^2)$. That tends to $0$, but slowly: to bring it down
to ${DELTA}$ for a tolerance of ${EPSILON}$, we would need {by_variance.value:,} marbles.
""")

notes.section("Hoeffding's inequality")
notes.text(r"""
**Chernoff's method** does far better. Apply Markov's inequality to an exponential of the deviation, and not to its
square. The exponential turns a sum of independent variables into a product, whose mean is the product of the means. So
we need only bound one factor.
""")
notes.lemma("hoeffding-lemma")
notes.theorem("hoeffding")


notes.text(rf"""
The bound does not depend on $E_{{\mathrm{{out}}}}$, which we do not know, nor on the size of the bin. It falls
exponentially with $N$: the task that took {by_variance.value:,} marbles now takes {by_hoeffding.value:,}. It also
depends on $\epsilon$ only through $\epsilon^2 N$, so one more decimal place of accuracy costs a hundred times the data.

[[binomial-tail]] compares the bound with the truth, which for marbles is a sum of binomial probabilities. The bound is
cautious, and for a small sample it is above $1$ and says nothing; we then call it **vacuous**. But the two curves fall
at nearly the same rate.
""")
MU, TOLERANCE = "0.4", "0.1"
tails = symvc.tail_sweep(mu=MU, epsilon=TOLERANCE, n=range(10, 401, 10))
caption = f"""The probability that a sample misses by more than ${TOLERANCE}$, if a fraction ${MU}$ of the bin is
orange, at every tenth sample size."""
notes.add(plot(tails, "binomial-tail", caption, ["Hoeffding's bound", "exact binomial tail"]))
notes.remark(
    "This is testing, not yet learning",
    r"""The hypothesis must be fixed **before** the sample is drawn. Hoeffding's inequality then lets us verify it: if
    $E_{\mathrm{in}}(h)$ turns out to be small, $E_{\mathrm{out}}(h)$ is probably small too. But nothing makes
    $E_{\mathrm{in}}(h)$ small. For that we need a choice of hypotheses.""",
)
notes.exercise(
    "",
    r"""A test set gives the error of a classifier to within some tolerance, with some confidence. By what factor must
    it grow to halve the tolerance? How many examples must be added to halve the probability of failure?""",
)
