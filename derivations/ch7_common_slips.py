"""Statements that look right and are not. The build requires a counterexample to each."""

import symvc

notes = symvc.Notes("Common slips")
notes.text("""
Each of these looks reasonable, and each is false. Try to find a counterexample before you read ours. Where chance is
involved, a counterexample lists the value of each variable at each outcome, and $P$ lists the outcomes' probabilities.
An event has the value $1$ where it happens.
""")

notes.add(symvc.slip("slip-diagonal", "B(N,N) = 2^{N-1}", [r"N \in \mathbb{N}^+"], title="A misplaced minus one"))
notes.text("We must give up one dichotomy, not half of them. The $-1$ belongs on the line ([[bounding-diagonal]]).")

notes.add(
    symvc.slip(
        "slip-power",
        r"\sum_{i=0}^{d} \binom{N}{i} \le N^d",
        [r"N, d \in \mathbb{N}", r"N \ge 2", r"d \ge 1"],
        title="A power bounds every growth function",
    )
)
notes.text("Positive rays make one dichotomy too many. [[growth-power]] needs a VC dimension of at least two.")

LABELS = {1: "0.2", 2: "0.7", 3: "0.1"}
squares = " + ".join(rf"{chance} \cdot {y}^2" for y, chance in LABELS.items())
risk_a, risk_b = (" + ".join(f"{chance} ({y} - {guess})^2" for y, chance in LABELS.items()) for guess in "ab")
notes.add(
    symvc.slip(
        "slip-squares",
        rf"{risk_a} \le {risk_b}",
        [f"a = {squares}"],
        title="Under squared error, predict the weighted sum of squares",
    )
)
notes.text("""
The two sides are the expected costs of $a$ and of another prediction $b$, in [[three-labels]]. It is the error that is
squared, not the labels: the best prediction is the mean ([[mini-target-squared]]).
""")

notes.add(
    symvc.slip(
        "slip-union",
        r"\mathbb{P}(A \cup B) = \mathbb{P}(A) + \mathbb{P}(B)",
        title="The union bound is an equation",
    )
)
notes.text("The overlap is counted twice. For similar hypotheses, the overlap is nearly everything.")

notes.add(
    symvc.slip(
        "slip-least",
        r"\mathbb{E}[\min(X, Y)] = \min(\mathbb{E}[X], \mathbb{E}[Y])",
        [r"0 \le X \le 1", r"0 \le Y \le 1"],
        title="The least training error is unbiased",
    )
)
notes.text("[[unbiased-risk]] is about a fixed hypothesis. The better of two, on the same data, flatters itself.")

notes.add(
    symvc.slip(
        "slip-product",
        r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]",
        [r"0 \le X \le 1", r"0 \le Y \le 1"],
        title="The mean of a product",
    )
)
notes.text("This needs independence, and is the very step at which [[hoeffding]] uses it.")
