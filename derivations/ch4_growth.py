"""Dichotomies, growth functions, break points, the bounding function and Sauer's lemma."""

from itertools import product

from _prose import checked, plot

import symvc


def bounding_function(N, k):
    if k == 0:
        return 0
    if N == 0:
        return 1
    return bounding_function(N - 1, k) + bounding_function(N - 1, k - 1)


def sparse_dichotomies(n, k):
    """Those with fewer than k positive points. They shatter no k points, and no such set is larger."""
    rows = [row for row in product((-1, 1), repeat=n) if row.count(1) < k]
    assert symvc.finite_class(rows).dvc < k and len(rows) == bounding_function(n, k)
    return rows


def signs(row):
    return ["$+$" if label > 0 else "$-$" for label in row]


def points(n):
    return [f"$x_{place}$" for place in range(1, n + 1)]


notes = symvc.Notes("Counting what a class can do")
notes.text(r"""
The lines in the plane are infinitely many, so [[finite-class]] says nothing about them. Yet the union bound is plainly
wasteful here. Two lines that are nearly the same make nearly the same mistakes, and go wrong on nearly the same
samples. We should count hypotheses by what they do to the data, and on $N$ points there are only finitely many things
to do. This section is pure counting, with no probability in it.
""")

notes.section("Dichotomies and the growth function")
notes.definition(
    "Dichotomy, shattering",
    r"""A **dichotomy** of the points $x_1, \dots, x_N$ is a way to label each of them $+$ or $-$. A hypothesis makes
    one dichotomy, and a class $\mathcal{H}$ makes a set of them. A set of dichotomies, or a class, **shatters** some
    points if every possible pattern of labels occurs on those points.""",
)
notes.definition(
    "Growth function",
    r"""The **growth function** $m_{\mathcal{H}}(N)$ is the greatest number of dichotomies that $\mathcal{H}$ makes on
    any $N$ points.""",
)
triangle = symvc.dichotomies([(0, 0), (1, 0), (0, 1)])
line = symvc.dichotomies([(0, 0), (1, 1), (2, 2)])
square = symvc.dichotomies([(0, 0), (1, 0), (1, 1), (0, 1)])
notes.text(rf"""
The growth function is never more than $2^N$, and it equals $2^N$ exactly when some $N$ points are shattered. Note the
word **greatest**: we may place the points to suit the class.

A **perceptron** in the plane labels one side of a line $+$ and the other $-$. Perceptrons make {len(line)} dichotomies
of three points in a row, but all {len(triangle)} of the corners of a triangle, so the growth function at three points
is {len(triangle)}. Of the corners of a square they make only {len(square)} ([[square]]). We shall see that no
cleverer placing of four points is shattered either.
""")
notes.add(square.figure("square"))

notes.section("Break points and the VC dimension")
notes.definition(
    "Break point, VC dimension",
    r"""A number $k$ is a **break point** of $\mathcal{H}$ if no $k$ points are shattered, so that $m_{\mathcal{H}}(k)$
    is less than $2^k$. The **Vapnik–Chervonenkis dimension** $d_{\mathrm{vc}}$ is the greatest number of points that
    $\mathcal{H}$ can shatter. It is infinite if there is no break point.""",
)
notes.lemma("break-points-persist")
notes.corollary("vc-dimension")
notes.text("""
To show that the VC dimension is at least some number, one shattered set will do. To show that a number is a break
point, we must defeat every placing of that many points. For the perceptron, the triangle does the first job and the
next theorem the second.
""")
notes.theorem("perceptron-break-point", intro="For any four points $(x_i, y_i)$, some labelling is out of reach:")

classes = [
    *map(symvc.hypothesis_class, ("rays", "intervals")),
    *(symvc.hypothesis_class("perceptron", dimension=dimension) for dimension in (2, 3)),
    symvc.hypothesis_class("polynomials", dimension=2, degree=2),
    *map(symvc.hypothesis_class, ("convex", "sines")),
]
notes.text(r"""
[[classes]] gives the standard examples. Two of them are easy to count. Put $N$ points on a line, which they cut into
$N + 1$ gaps. A **positive ray** labels $+$ everything to the right of a threshold, and all that matters is the gap in
which the threshold lies. A **positive interval** has two ends: either they lie in different gaps, or all labels are
$-$. **Convex sets**, on the other hand, shatter any number of points on a circle, since the polygon through the
positive points contains none of the others.

The remaining rows are quoted, not proved here; the count for perceptrons is due to Cover (1965). The perceptron in $d$
dimensions has $d + 1$ weights, and its least break point is $d + 2$. The sign of a polynomial of degree $M$ in $m$
variables is a perceptron on its $\binom{m+M}{m}$ monomials, so its least break point is one more than that number. It
is a fair rule of thumb that the VC dimension counts the free parameters, but only a rule of thumb: the sign of
$\sin(\omega x)$ has a single parameter, and no break point.
""")
notes.table(
    "Growth functions, least break points and VC dimensions.",
    ["class", r"$m_{\mathcal{H}}(N)$", "break point", r"$d_{\mathrm{vc}}$"],
    [[c.title, f"${c.growth.latex}$", c.break_point or "none", c.dvc or r"$\infty$"] for c in classes],
    label="classes",
)

notes.section("The bounding function")
notes.text(r"""
In [[classes]], each class with a break point grows like a polynomial, and each without one grows like $2^N$. We now
show that nothing lies in between. The idea is to forget the class, and to ask how many dichotomies the break point
alone would allow.
""")
notes.definition(
    "Bounding function",
    r"$B(N,k)$ is the greatest size of a set of dichotomies of $N$ points that shatters no $k$ of the points.",
)
few = sparse_dichotomies(3, 2)
notes.example(
    "",
    f"""[[three-points]] lists {len(few)} dichotomies of three points. No two points are shattered, since no row has
    two plus signs. Try to add another row, or to start afresh and do better: it cannot be done, and
    {checked(f"B(3,2) = {len(few)}")}. One pattern forbidden on each pair has cost us half of all the dichotomies.""",
)
notes.table(
    "As many dichotomies as three points allow, if no two may be shattered.",
    points(3),
    map(signs, few),
    label="three-points",
)

many = sparse_dichotomies(4, 3)
paired = [row for row in many if (*row[:-1], -row[-1]) in many]
single = [row for row in many if row not in paired]
alpha, beta = len(paired) // 2, len(single)
distinct, twice = checked(rf"{alpha} + {beta} \le B(3,3)"), checked(rf"{alpha} \le B(3,2)")
notes.text(rf"""
The next case shows how to pass from one $N$ to the next. [[alpha-beta]] lists {len(many)} dichotomies of four points
that shatter no three. Cover up the column of $x_4$. Then {alpha} of the patterns that remain occur twice, once with
each label of $x_4$, and {beta} occur once. Call these two numbers $\alpha$ and $\beta$, so that the table has
$2\alpha + \beta$ rows.

The $\alpha + \beta$ different patterns shatter no three points, or the whole table would. The $\alpha$ patterns that
occur twice do not even shatter two, for with $x_4$ that would make three. Indeed
{distinct} and {twice}. The same argument works in general.
""")
groups = [
    (r"$\alpha$, with $x_4$ positive", [row for row in paired if row[-1] > 0]),
    (r"$\alpha$, with $x_4$ negative", [row for row in paired if row[-1] < 0]),
    (r"$\beta$", single),
]
notes.table(
    rf"The dichotomies behind {checked(f'B(4,3) = {len(many)}')}, sorted by their pattern on the first three points.",
    ["group", *points(4)],
    [["" if place else name, *signs(row)] for name, rows in groups for place, row in enumerate(rows)],
    label="alpha-beta",
)
notes.lemma("splitting")

notes.section("Sauer's lemma")
notes.text("The splitting lemma looks like Pascal's rule for binomial coefficients, and the resemblance is the proof.")
notes.theorem("sauer")
notes.theorem("sauer-tight")
notes.text("So we know $B$ exactly. Three cases are worth remembering.")
for name in ("bounding-first-column", "bounding-above-diagonal", "bounding-diagonal"):
    notes.corollary(name)

recurrence = checked("B(N+1,k) = B(N,k) + B(N,k-1)", r"N, k \in \mathbb{N}", r"k \ge 1")
notes.text(f"""
It also follows that the splitting lemma holds with equality: {recurrence}. [[recursion]] computes $B$ in this way, and
[[bounding-table]] is its output. Each inner entry is the sum of the one above it and the one above and to the left.
""")
notes.algorithm(bounding_function, "The bounding function", names={"bounding_function": "B"}, label="recursion")
SIZES = range(1, 7)
notes.table(
    "The bounding function $B(N,k)$.",
    [r"$N \backslash k$", *SIZES],
    [[n, *(bounding_function(n, k) for k in SIZES)] for n in SIZES],
    label="bounding-table",
)

notes.section("Polynomial growth")
notes.text("Now we return to the hypothesis set. This is the result that the next section needs.")
notes.theorem("sauer-growth")
notes.text(r"""
The sum is a polynomial in $N$ whose degree is $k - 1$, which for the least break point is the VC dimension. For the
perceptron in the plane, [[perceptron-break-point]] lets us take a cubic.
""")
notes.corollary("perceptron-cubic")
notes.text(rf"""
At four points the cubic is {bounding_function(4, 4)}, while perceptrons reach only {len(square)}: Sauer's bound is the
best that the break point alone can give, but a particular class may stay below it ([[growth]]). For calculation it is
handy to replace the sum by a single power. In the next two lemmas, $d$ stands for the VC dimension.
""")
notes.lemma("growth-power")
notes.lemma("growth-exp")
growth = symvc.growth_sweep(["perceptron", "sauer", "power"], dvc=classes[2].dvc, n="2..20")
caption = r"""The dichotomies that perceptrons in the plane make, with Sauer's cubic and the power $N^3$ above them. All
three soon fall far behind $2^N$."""
notes.add(plot(growth, "growth", caption, ["perceptrons", "Sauer's bound", "$N^3$", "$2^N$"]))
notes.exercise(
    "",
    r"""Show that positive rays and positive intervals both attain Sauer's bound, for every $N$. Then find the growth
    function and the least break point of the rays that may point either way.""",
)
