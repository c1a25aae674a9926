"""Learning outside the data: version spaces and no free lunch."""

from itertools import product

from _prose import checked

import symvc

notes = symvc.Notes("Learning outside the data")
notes.text(r"""
A learner is shown some examples, and is then judged on cases that it has never seen. These notes ask when that can
work, and how many examples it takes. This section explains why the answer is not obvious. [[ch2_one_hypothesis]] and
[[ch3_many_hypotheses]] settle the question for a finite set of hypotheses, [[ch4_growth]] and [[ch5_vc_inequality]]
for an infinite one, and [[ch6_noise_and_error]] allows for noise. You will need binomial coefficients, induction and a
first course in probability.

Under each result, a line in small type gives its standing: whether a machine has checked its proof, and whether that
proof rests on anything that is taken on trust. The machine checks the statement and each numbered step; the words in
between are there for you. [[axioms-and-assumptions]] lists all that the proofs use. Throughout, $\mathbb{N}$ starts at
$0$, and $\mathbf{1}[A]$ is $1$ when the statement $A$ is true and $0$ when it is not.
""")

notes.section("The learning problem")
notes.text(r"""
There is an **input space** $\mathcal{X}$, and an unknown **target** $f$ that gives each input a label. With two labels
or a few, the task is called classification; with real numbers as labels, regression. We see only a **training set** of
$N$ **examples**, which are inputs $x_1, \dots, x_N$ together with their labels $y_1, \dots, y_N$.

A **learning algorithm** looks at the examples and picks one function $g$ from a **hypothesis set** $\mathcal{H}$ that
was fixed beforehand. We hope that $g$ **generalises**: that it agrees with $f$ on new inputs as well as on old ones.
""")

notes.section("What the examples rule out")
ATTRIBUTES = ["colour", "root", "sound"]
MELONS = [
    ("green", "curled", "muffled", "yes"),
    ("dark", "curled", "muffled", "yes"),
    ("green", "straight", "crisp", "no"),
    ("dark", "slightly curled", "dull", "no"),
]
space = symvc.version_space(ATTRIBUTES, MELONS)
choices = r" \cdot ".join(str(len(values) + 1) for values in space.attributes.values())
doubtful = ("green", "curled", "dull")
assert space.predict(doubtful) is None

notes.text(rf"""
Is a watermelon ripe? We can see its colour and its root, and hear the sound that it makes when knocked. [[melons]]
describes {len(MELONS)} melons that we have cut open. Let a hypothesis name one value of each attribute, or $\ast$ for
any value, and call a melon ripe if it matches in every place. With one more hypothesis, which calls no melon ripe, that
makes {checked(f"{choices} + 1 = {space.total}")} in all.
""")
notes.table("A training set of watermelons.", [*ATTRIBUTES, "ripe"], MELONS, label="melons")
notes.definition(
    "Version space",
    """The **version space** is the set of hypotheses that agree with every example. Its **specific boundary** holds the
    members that accept the least, and its **general boundary** those that accept the most: no other member is
    narrower than one of the first kind, or wider than one of the second.""",
)
notes.text(rf"""
A ripe melon rules out the hypotheses that reject it, and so widens the specific boundary. An unripe melon rules out
those that accept it, and narrows the general boundary. The version space is all that lies between the two. Here
{len(space)} hypotheses survive ([[version-space]]).

They do not agree with one another. A melon that is {doubtful[0]}, with a {doubtful[1]} root and a {doubtful[2]} sound,
is ripe if the root is what matters, and unripe if the sound is. The data cannot choose. An algorithm that does choose
must have a preference of its own, which is called its **inductive bias**.
""")
notes.add(space, label="version-space")

notes.section("No free lunch")
INPUTS = ["".join(bits) for bits in product("01", repeat=3)]
targets = symvc.fitting_targets(INPUTS, {"000": 0, "001": 1, "010": 1, "011": 0, "100": 1})
unseen = len(targets.unseen)
mistakes = sum(targets.errors(lambda bits: bits.count("1") % 2)) * unseen

notes.text(rf"""
Perhaps we chose the wrong hypotheses. Let us allow them all, on an input space small enough to see whole. There are
{len(INPUTS)} strings of three bits, and so {checked(f"2^{len(INPUTS)} = {targets.total}")} ways to label them with $0$
and $1$. We are shown the labels of {len(targets.training)} strings. That leaves
{checked(f"2^{unseen} = {targets.fitting}")} targets, one for each way to label the other {unseen} ([[targets]]).

It is tempting to notice that each label so far is the parity of its string, and to predict parity for the rest. But in
each of the last {unseen} rows of the table, half of the targets say $0$ and half say $1$. Against all {targets.fitting}
targets together, parity makes {mistakes} mistakes in {unseen * targets.fitting} predictions, and so does every other
rule.
""")
notes.add(targets, label="targets")
notes.text(r"""
This is no accident of the example. Take any finite input space, with $N$ training inputs and $u$ unseen ones, and
number the unseen inputs from $1$ to $u$. Read a list of labels as the binary digits of an integer. A target is then a
pair of integers: $s$, below $2^N$, holds the training labels, and $t$, below $2^u$, holds the unseen labels. The label
of the unseen input $x$ is $b(t,x)$, the digit of $t$ in place $x$ from the right.

The algorithm may be anything at all, and may toss coins. All that matters is the probability $q(s,x)$ that, having seen
the labels $s$, it returns a hypothesis that labels $x$ with $1$. It is wrong at $x$ with probability $q(s,x)$ if the
true label is $0$, and with probability $1 - q(s,x)$ otherwise. Weight each unseen input by the probability $p_x$ of
meeting it, and add: this is the **off-training-set error**. The theorem sums it over all targets.
""")
notes.theorem("no-free-lunch")
notes.text(r"""
The right side does not mention $q$. There are $2^{N+u}$ targets, so on average every algorithm is wrong on exactly half
of the unseen probability, just as a coin would be. An algorithm that beats another on some targets must lose to it on
others.

So we cannot hope for a promise that holds for every training set and every target. The way out is to ask for less. If
the examples are drawn at random, we can hope to **know**, with high probability, how well our hypothesis will do.
""")
notes.exercise(
    "",
    """Suppose that the specific boundary in [[version-space]] is the true target. Find further melons that would rule
    out the rest of the version space. Could one melon be enough?""",
)
