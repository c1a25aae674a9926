"""Noisy targets, error measures, and the best prediction under each."""

from fractions import Fraction

from _prose import checked, decimal

import symvc

notes = symvc.Notes("Noise and error")
notes.text(r"""
So far each input has had one true label, and every mistake has cost the same. Real data are less tidy. Labels are
copied wrongly, inputs are measured badly, and two customers with the same record behave differently. Nor are all
mistakes equal. Neither complication harms the theory, but both change what we should try to predict.
""")

notes.section("Target distributions")
notes.definition(
    "Target distribution",
    r"""A **target distribution** $P(y \mid x)$ gives, for each input $x$, the probability of each label $y$. An example
    is made by drawing $x$ as before, and then drawing $y$ from $P(y \mid x)$.""",
)
notes.text(r"""
A target function is the special case in which one label has all the probability. The simplest noise is **flipping**:
each label of a binary target $f$ is reversed with probability $\eta$, independently of everything else. Let $U$ be $1$
when a hypothesis $h$ differs from $f$ at a random input, and let $V$ be $1$ when the label is flipped. Then $h$ gets
the noisy label wrong when just one of the two things happens.
""")
flipping = (
    symvc.Derivation(r"\mathbb{P}(U \ne V)")
    .eq(r"\mathbb{E}[U + V - 2UV]", why="check the four cases")
    .eq(r"\mu + \eta - 2\mu\eta", why="linearity and independence")
    .eq(r"\eta + (1 - 2\eta)\mu")
)
given = [r"U, V \in \{0,1\}", r"U, V \text{ independent}", r"\mathbb{E}[U] = \mu", r"\mathbb{E}[V] = \eta"]
claim = r"\mathbb{P}(U \ne V) = \eta + (1 - 2\eta)\mu"
notes.lemma(symvc.lemma("flipped-labels", claim, given, flipping, title="Flipped labels"))
FLIP = Fraction(3, 10)
notes.text(rf"""
Even $f$ itself now has error $\eta$: if {100 * FLIP}% of the labels are flipped, it is right only {100 * (1 - FLIP)}%
of the time. But as long as $\eta$ is below one half, the noisy error rises with the clean error $\mu$, so the best
hypothesis is the same as before.

[[vc-inequality]] was stated for a target function. To see why it survives noise, look again at what its proof used. The
marbles are now the pairs $(x, y)$, and a marble is orange when $h(x)$ differs from $y$. They are still drawn
independently from one bin, which is all that Hoeffding's inequality and the ghost sample need. And once a sample is
drawn, its labels are fixed, so the pattern of mistakes that $h$ makes on it is determined by the dichotomy that $h$
makes. There are no more patterns of mistakes than dichotomies. Nowhere did we need $y$ to be a function of $x$. (This
paragraph is an argument in words, which no machine has checked.)
""")

notes.section("Error measures")
notes.definition(
    "Pointwise error",
    r"""A **pointwise error** is a cost $\mathrm{err}(a, y)$ of predicting $a$ when the label is $y$. The in-sample
    error of a hypothesis is its average cost on the training set, and the out-of-sample error is its expected cost on
    a new example. The **0/1 error** $\mathbf{1}[a \ne y]$ is usual in classification, and the **squared error**
    $(a - y)^2$ in regression.""",
)
notes.text(r"""
With a noisy target, what would an ideal hypothesis say at $x$? It would make the prediction with the least expected
cost, which we call the **mini-target** at $x$. That depends on the error measure as much as on the distribution.
""")
notes.theorem(
    "mini-target-01",
    intro="Let the labels $1$ to $K$ have the probabilities $p_i$, let $m$ be a likeliest label and $a$ any label.",
)
notes.theorem(
    "mini-target-squared",
    intro="Let the labels at $x$ be numbers $y_i$, with probabilities $p_i$, and let $a$ be any prediction.",
)

CHANCES = {1: Fraction(2, 10), 2: Fraction(7, 10), 3: Fraction(1, 10)}
mode, mean = symvc.mini_target(CHANCES, "0/1"), symvc.mini_target(CHANCES, "squared")
weighted = " + ".join(rf"{decimal(chance)} \cdot {y}" for y, chance in CHANCES.items())
notes.example(
    "",
    f"""Let the labels {", ".join(f"${y}$" for y in CHANCES)} have the probabilities
    {", ".join(f"${decimal(chance)}$" for chance in CHANCES.values())}. Under 0/1 error the mini-target is the mode,
    ${mode.value}$. Under squared error it is the mean, {checked(f"{weighted} = {decimal(mean.value)}")}. As
    [[mini-targets]] shows, the best prediction under one measure can be the worst under the other: the mean is not a
    possible label, so it is always wrong.""",
    label="three-labels",
)
notes.table(
    "The expected cost of four predictions, under two error measures.",
    ["prediction", "0/1 error", "squared error"],
    [
        [f"${decimal(value)}$" for value in (guess, 1 - CHANCES.get(guess, 0), risk)]
        for guess, risk in mean.risks.items()
    ],
    label="mini-targets",
)

notes.section("Two kinds of mistake")
notes.text(r"""
A fingerprint reader can fail in two ways. A **false accept** lets in a stranger, and a **false reject** turns away the
rightful owner. Say that they cost $c_a$ and $c_r$, and that a right decision is free. If the print is the owner's with
probability $p$, then accepting has the expected cost $c_a (1 - p)$ and rejecting has the expected cost $c_r p$.
""")
difference = symvc.Derivation("c_r p - c_a (1 - p)").eq(r"(c_a + c_r) \left(p - \frac{c_a}{c_a + c_r}\right)")
notes.lemma(
    symvc.lemma(
        "decision-threshold",
        r"c_a (1 - p) < c_r p \iff p > \frac{c_a}{c_a + c_r}",
        ["c_a, c_r > 0"],
        ["The saving from accepting is", difference, "and the first factor is positive."],
        title="When to accept",
    )
)
COSTS = {"supermarket discount": (1, 10), "equal costs": (1, 1), "door of a vault": (1000, 1)}
notes.text(r"""
[[thresholds]] shows how far the threshold can move. A supermarket would rather give a stranger a discount than offend a
regular customer; a bank feels differently about its vault. The costs come from the user, and no data can supply them.

The true costs may be unknown, or hard to minimise. An algorithm then minimises a stand-in, chosen because it is
plausible for the kind of noise that we expect, or because it is easy to optimise. Its result should still be judged by
the true costs.
""")
notes.table(
    "Accept when the probability of the rightful owner is above the threshold.",
    ["use", "false accept", "false reject", "threshold"],
    [[use, *costs, f"${decimal(symvc.decision_threshold(*costs), 3)}$"] for use, costs in COSTS.items()],
    label="thresholds",
)

notes.section("Weights are copies")
notes.text(r"""
Unequal costs give each example a weight: $c_a$ for a stranger's print, and $c_r$ for the owner's. Must we now redesign
our algorithms? Not if the weights are whole numbers. An example of weight $w$ counts just as $w$ copies of it would.
""")
notes.theorem(
    "virtual-copying",
    intro=r"Let $\ell_n$ be the plain error of a hypothesis on example $n$, and $w_n$ the weight of that example.",
)
notes.text(r"""
The bracket is the plain in-sample error on a data set of $M$ examples, in which example $n$ is repeated $w_n$ times.
The factor before it does not depend on the hypothesis, so both errors have the same minimiser. The copies need never be
stored: an algorithm that picks examples at random has only to pick them in proportion to their weights. Do not put $M$
in place of $N$ in the VC bound, though. Copies are not independent draws.
""")
notes.exercise(
    "",
    "Find the mini-target of [[three-labels]] under the absolute error $|a - y|$. What is it in general?",
)
