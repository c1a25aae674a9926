"""Many hypotheses: the union bound, finite classes, and empirical risk minimisation."""

from fractions import Fraction

from _prose import decimal

import symvc

notes = symvc.Notes("Many hypotheses")
notes.section("Somebody gets lucky")
PEOPLE, TOSSES = 150, 5
outcomes = 2**TOSSES
somebody = 1 - Fraction(outcomes - 1, outcomes) ** PEOPLE
notes.text(rf"""
Ask {PEOPLE} people to toss a fair coin {TOSSES} times each. One of them gets nothing but heads. Is that coin special?

A given person gets {TOSSES} heads with probability $1/{outcomes}$. The tosses are independent, so the probability that
nobody does is $({outcomes - 1}/{outcomes})^{{{PEOPLE}}}$, and the probability that somebody does is nearly one:
""")
notes.claim(rf"1 - \left(\frac{{{outcomes - 1}}}{{{outcomes}}}\right)^{{{PEOPLE}}} > {int(1000 * somebody) / 1000}")
notes.text(rf"""
Now read each person as a hypothesis, each toss as an example, and heads as a right answer. All {PEOPLE} hypotheses are
worthless, with an out-of-sample error of one half. Yet with probability {decimal(100 * somebody, 1)}% one of them is
perfect on the sample, and that is the very one that a learning algorithm will pick. Hoeffding's inequality holds for
each hypothesis, but not for the one that we choose after looking at the data.
""")

notes.section("The union bound")
notes.text(r"""
Call a sample **bad** for $h$ if its two errors differ by more than $\epsilon$. We cannot tell which hypothesis the
algorithm will choose, so we ask for a sample that is bad for none. The tool for this is crude, but it needs no
independence.
""")
notes.lemma("union-bound")
notes.theorem("finite-class", intro=r"Let $\mathcal{H}$ be finite, with $|\mathcal{H}|$ members.")

EPSILON, DELTA = "0.05", "0.03"
SIZES = [10**power for power in range(5)]
needed = [symvc.solve("hoeffding", hypotheses=size, epsilon=EPSILON, delta=DELTA).value for size in SIZES]
notes.text(rf"""
On a good sample all the hypotheses are estimated well at once, and so is the chosen one, however it was chosen. The
bound has grown by a factor of $M$, the number of hypotheses, which the exponential soon absorbs. In [[finite-samples]],
each tenfold increase in $M$ costs only about {needed[2] - needed[1]} more examples.
""")
notes.table(
    f"The examples that suffice for a tolerance of ${EPSILON}$, with a probability of failure of at most ${DELTA}$.",
    ["hypotheses $M$", *SIZES],
    [["examples $N$", *needed]],
    label="finite-samples",
)

notes.section("Empirical risk minimisation")
notes.text(r"""
The obvious algorithm returns a hypothesis $g$ with the least in-sample error. This is **empirical risk minimisation**.
On a good sample it can be misled by $\epsilon$ twice: $g$ may look better than it is, and the best hypothesis may look
worse than it is. It can be misled no further.
""")
notes.theorem("erm-guarantee")
notes.text(r"""
So learning is possible after all, and it splits into two questions.
""")
notes.items(
    r"Is $E_{\mathrm{out}}(g)$ close to $E_{\mathrm{in}}(g)$? A small $M$ helps.",
    r"Is $E_{\mathrm{in}}(g)$ small? A large $M$ helps.",
    numbered=True,
)
notes.text("""
There is no conflict with [[no-free-lunch]]. We have not promised to find a good hypothesis, only to do nearly as well
as the best in our set, and to know how well that is. If the set suits the target badly, the training error will say so.
""")
notes.exercise(
    "",
    """Use the union bound to estimate the probability that somebody in the coin experiment gets nothing but heads. For
    how many people is the estimate of any use?""",
)
