"""The VC inequality, what it says of large samples, and the numbers that it gives."""

from _prose import checked, plot

import symvc

GAP = r"\exp\left(-\frac{\epsilon^2 N}{8}\right)"

notes = symvc.Notes("The VC inequality")
notes.section("A tempting shortcut")
POINTS, WIDE = 20, "0.9"
singletons = symvc.finite_class([[int(x == j) for x in range(POINTS)] for j in range(POINTS)])
notes.text(rf"""
On a sample of $N$ points the class has at most $m_{{\mathcal{{H}}}}(N)$ different behaviours. Why not put that number
in place of $M$ in [[finite-class]]? Because a bad event involves $E_{{\mathrm{{out}}}}$ too, and two hypotheses that
agree on the sample may differ everywhere else. Worse, the sample itself decides which hypotheses count as different.
The shortcut is not just unproved, but false.

Take {POINTS} equally likely inputs and a target that is always $0$. Let hypothesis $j$ say $1$ at input $j$ alone, so
that its out-of-sample error is $1/{POINTS}$. Draw a single example $x$. The class makes {singletons.m(1)}
dichotomies of one point. But whichever $x$ is drawn, hypothesis $x$ has the in-sample error $1$. Here is what the
shortcut would claim for a tolerance of ${WIDE}$. The inner sum counts the hypotheses for which the sample $x$ is bad,
and the average over $x$ is the probability that there is at least one.
""")
notes.add(
    symvc.slip(
        "slip-shortcut",
        rf"\frac{{1}}{{{POINTS}}} \sum_{{x=1}}^{{{POINTS}}} \mathbf{{1}}\left[\sum_{{j=1}}^{{{POINTS}}}"
        rf" \mathbf{{1}}\left[\left|\mathbf{{1}}[x = j] - \frac{{1}}{{{POINTS}}}\right| > {WIDE}\right] \ge 1\right]"
        rf" \le 2 \cdot {singletons.m(1)} \cdot \exp(-2 \cdot {WIDE}^2 \cdot 1)",
        title="The growth function in Hoeffding's bound",
    )
)

notes.section("The ghost sample")
notes.text(r"""
The repair is to get rid of $E_{\mathrm{out}}$. Imagine a second sample of $N$ examples, independent of the first, and
write $E'_{\mathrm{in}}$ for the error on it. We never draw this **ghost sample**; it exists only in the proof, which
has three steps.
""")
notes.items(
    r"""If $E_{\mathrm{in}}(h)$ is far from $E_{\mathrm{out}}(h)$, then it is probably far from $E'_{\mathrm{in}}(h)$
    too. So we may compare the two samples instead, at the cost of half the tolerance and a factor of two.""",
    r"""That comparison involves only $2N$ points. Once they are fixed, there are at most $m_{\mathcal{H}}(2N)$
    hypotheses to tell apart, and the union bound applies.""",
    r"""For each of these, the only chance that remains lies in which points went into which sample. A random split
    rarely makes the two halves look very different.""",
    numbered=True,
)
notes.text(r"""
We take the first step on trust, as the only lemma that these notes assume. It is plausible: given a hypothesis that is
bad on the real sample, the ghost sample is still fresh, and by Chebyshev's inequality it has at least an even chance of
estimating that hypothesis to within $\epsilon/2$. The other two steps are proved together. From here on the class is
countable, which spares us questions of measurability. Little is lost, since a computer's weights are rational anyway.
""")
notes.lemma("symmetrisation")
notes.lemma("ghost-sample")
notes.theorem("vc-inequality")

notes.section("What the bound says")
polynomial = checked(
    r"m_{\mathcal{H}}(2N) \le (2N)^d",
    r"N, d \in \mathbb{N}",
    r"N \ge 1",
    r"d \ge 2",
    r"m_{\mathcal{H}}(d + 1) < 2^{d + 1}",
)
notes.text(f"""
The right side is a race between the growth function and an exponential. Suppose that $d + 1$ is a break point. Break
points persist, so we may take $d$ to be at least $2$. Then [[sauer-growth]] and [[growth-power]] give {polynomial}, and
a power always loses the race.
""")
notes.corollary(
    symvc.lemma(
        "vc-vanishes",
        rf"\lim_{{N \to \infty}} 4 (2N)^d {GAP} = 0",
        [r"d \in \mathbb{N}", r"\epsilon > 0"],
        r"""The logarithm of the bound is $\ln 4 + d \ln(2N) - \epsilon^2 N / 8$. A logarithm grows more slowly than any
        positive multiple of $N$, so this tends to $-\infty$.""",
        title="With a break point, the bound tends to zero",
    )
)
notes.text("""
So a class of finite VC dimension generalises, given enough data: for every target, every distribution and every
algorithm. Without a break point the growth function wins the race, and the bound never says anything.
""")
hopeless = (
    symvc.Derivation(rf"4 \cdot 2^{{2N}} {GAP}")
    .eq(r"4 \exp\left(\left(\ln 4 - \frac{\epsilon^2}{8}\right) N\right)", why="collect the exponents")
    .ge("4", why="the exponent is not negative")
)
notes.corollary(
    symvc.lemma(
        "vc-vacuous",
        rf"4 \cdot 2^{{2N}} {GAP} \ge 4",
        [r"N \in \mathbb{N}", r"0 < \epsilon \le 1"],
        hopeless,
        title="Without a break point, the bound is vacuous",
    )
)
DVC, EPSILON, DELTA = 3, "0.1", "0.1"
race = symvc.sweep("vc", "power", dvc=DVC, epsilon=EPSILON, n=[10**power for power in range(2, 6)], digits=4).table()
notes.text(r"""
Even the power loses slowly. [[race]] follows the bound for the perceptron in the plane. It climbs to absurd heights
before it falls, and then it falls very fast. We write $\delta$ for its value.
""")
caption = f"The VC bound for a tolerance of ${EPSILON}$, with $(2N)^{DVC}$ for the growth function."
sizes, risks = zip(("$N$", r"$\delta$"), *race.rows, strict=True)
notes.table(caption, sizes, [risks], label="race")

notes.section("How accurate? The price of complexity")
notes.text(r"In practice we choose the risk of failure $\delta$ that we can accept, and ask what tolerance it buys.")
notes.theorem("vc-epsilon")
SAMPLES, RISK = 10_000, "0.05"
notes.text(r"""
Write $\Omega$ for this square root. With probability at least $1 - \delta$, the out-of-sample error of every hypothesis
is at most $E_{\mathrm{in}} + \Omega$. So $\Omega$ is a **penalty for model complexity**. A richer class lowers the
in-sample error and raises the penalty ([[penalty]]), and the best guarantee comes from a class in between. The most
powerful model need not be the best one.
""")
notes.example("", f"How well do {SAMPLES:,} examples pin down the error of a perceptron in the plane?")
notes.add(symvc.solve(growth="power", dvc=DVC, n=SAMPLES, delta=DELTA, digits=4))
penalty = symvc.sweep("vc", "sauer", dvc=range(1, 51), n=SAMPLES, delta=RISK, digits=4)
caption = f"The penalty for complexity, by Sauer's sum, for {SAMPLES:,} examples and a risk of failure of ${RISK}$."
notes.add(plot(penalty, "penalty", caption, [r"the penalty $\Omega$"]))

notes.section("How many examples?")
notes.text(r"""
To solve for $N$ is harder, since it stands both in the power and in the exponent. The answer needs **Lambert's
function** $W$, which undoes $w e^w$. Between $-1/e$ and $0$ it has two real branches. They match the two times
that our bound passes each small value, once rising and once falling. We want the second, on the lower branch $W_{-1}$.
""")
notes.theorem("vc-samples")
by_power = symvc.solve(growth="power", dvc=DVC, epsilon=EPSILON, delta=DELTA, digits=7)
by_sauer = symvc.solve(growth="sauer", dvc=DVC, epsilon=EPSILON, delta=DELTA)
notes.example(
    "",
    f"""How many examples guarantee a tolerance of ${EPSILON}$ for the perceptron in the plane, if we accept a
    probability of failure of ${DELTA}$?""",
    label="samples",
)
notes.add(by_power)

THEORY, PRACTICE = 10_000, 10
DIMENSIONS = (1, 3, 10, 30, 100)
enough = [symvc.solve(dvc=dvc, epsilon=EPSILON, delta=DELTA).value for dvc in DIMENSIONS]
frugal = [symvc.solve(dvc=dvc, n=PRACTICE * dvc, delta=DELTA, digits=3).value for dvc in DIMENSIONS]
notes.text(rf"""
Sauer's sum in place of the power lowers this from {notes.number("SamplesByPower", by_power)} to
{notes.number("SamplesBySauer", by_sauer)}, which is hardly a rescue. [[rules-of-thumb]] tests two rules of thumb. The
first says that theory asks for about {THEORY:,} examples for each unit of VC dimension, and at this tolerance it is
close to the mark. The second says that in practice about {PRACTICE} for each unit are often enough. That is experience,
not a theorem: with so few examples, the tolerance that the bound guarantees is at least ${min(frugal)}$, for an error
that cannot exceed $1$.
""")
notes.table(
    rf"""The least $N$ that the bound accepts for a tolerance of ${EPSILON}$, and the tolerance that it gives for
    ${PRACTICE} d_{{\mathrm{{vc}}}}$ examples. Both use Sauer's sum, and a probability of failure of ${DELTA}$.""",
    [r"$d_{\mathrm{vc}}$", "least $N$", r"$N / d_{\mathrm{vc}}$", rf"$\epsilon$ at ${PRACTICE} d_{{\mathrm{{vc}}}}$"],
    [[dvc, n, round(n / dvc), epsilon] for dvc, n, epsilon in zip(DIMENSIONS, enough, frugal, strict=True)],
    label="rules-of-thumb",
)
RICH = 50
notes.text(r"""
Why so loose? The bound holds for every distribution and every target. It counts the dichotomies on the worst points and
not on ours, then rounds that count up, and it guards against every hypothesis that any algorithm might choose. Later
bounds have better constants ([[bounds]], where all but the VC bound are quoted without proof), but the same shape. The
lesson to keep is that shape: the data needed grow in proportion to the VC dimension, and as the inverse square of the
tolerance, apart from logarithms.
""")
rivals = {"vc": "VC", "rademacher": "Rademacher", "parrondo": "Parrondo and Van den Broeck", "devroye": "Devroye"}
bounds = symvc.sweep(list(rivals), "power", dvc=RICH, delta=RISK, n="1000..10^6", points=28, digits=3)
caption = f"The tolerance that four bounds give, for VC dimension ${RICH}$ and a risk of failure of ${RISK}$."
notes.add(plot(bounds, "bounds", caption, rivals.values()))
notes.exercise(
    "",
    r"""You can do without Lambert's function. Square the inequality of [[vc-epsilon]], and rearrange it so that one $N$
    stands alone on the left and the other remains in the logarithm. Put a guess of a thousand into the right side, and
    feed each answer back in. How many rounds bring you within one per cent of [[samples]]?""",
)
