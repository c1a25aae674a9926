"""No four points of the plane are shattered by lines."""

from symvc.derive.results import Checked, lemma
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.latex.reader import read
from symvc.library.quantifiers import exhibit
from symvc.library.registry import proves
from symvc.prover.logic import chain, closed, linear, nonlinear
from symvc.terms.build import ONE, ZERO, conj, disj, eq, implies, ne, negation
from symvc.terms.meaning.problem import interpret
from symvc.terms.term import Term, add, var, variables

_LABELLED = [rf"({label} > 0 \iff a + b x_{i} + c y_{i} > 0)" for i, label in enumerate("pqrs", 1)]
_CLAIM = r"\exists p, q, r, s: \forall a, b, c: \neg(" + r" \land ".join(_LABELLED) + ")"
xs, ys = ([var(f"{letter}_{{{i}}}") for i in range(1, 5)] for letter in "xy")
labels = variables("p q r s")


def _weighted(weights: list[Term], values: list[Term]) -> Term:
    return add(*[weight * value for weight, value in zip(weights, values, strict=True)])


def _dependence(weights: list[Term]) -> Term:
    vanishing = [eq(add(*weights), 0), eq(_weighted(weights, xs), 0), eq(_weighted(weights, ys), 0)]
    return conj(*vanishing, disj(*[ne(weight, 0) for weight in weights]))


def _area(i: int, j: int, k: int) -> Term:
    """Twice the signed area of a triangle."""
    return (xs[j] - xs[i]) * (ys[k] - ys[i]) - (xs[k] - xs[i]) * (ys[j] - ys[i])


def _no_line() -> Theorem:
    """No line gives the points the signs of an affine dependence between them."""
    a, b, c = variables("a b c")
    scores, heights = variables("t u v w"), [add(a, b * x, c * y) for x, y in zip(xs, ys, strict=True)]
    sums = [rules.assume(part) for part in _dependence(labels).args]
    products = []
    for label, score in zip(labels, scores, strict=True):
        signed = conj(label * score >= 0, implies(label > 0, label * score > 0))
        product = nonlinear(implies(eq(label > 0, score > 0), signed))
        products.append(rules.instantiate(product, dict(zip(scores, heights, strict=True))))
    regrouped = _weighted([a, b, c], [each.statement.args[0] for each in sums[:3]])
    total = chain(nonlinear(eq(_weighted(labels, heights), regrouped)), rules.rewrite(regrouped, sums[:3]))
    agree = conj(*[eq(label > 0, height > 0) for label, height in zip(labels, heights, strict=True)])
    shown = linear(negation(agree), total, sums[0], sums[3], *products)
    for weight in (c, b, a):
        shown = rules.generalise(weight, shown)
    return shown


def _radon() -> Theorem:
    goal = interpret(read(_CLAIM)).goal
    general = closed(exhibit(goal, labels, _no_line()))
    flat, upright = eq(_area(0, 1, 2), 0), conj(eq(xs[0], xs[1]), eq(xs[1], xs[2]))
    together = conj(upright, eq(ys[0], ys[1]), eq(ys[1], ys[2]))
    across, along = ([z[1] - z[2], z[2] - z[0], z[0] - z[1], ZERO] for z in (xs, ys))
    dependences = {
        negation(flat): [_area(1, 2, 3), -_area(0, 2, 3), _area(0, 1, 3), -_area(0, 1, 2)],
        conj(flat, negation(upright)): across,
        conj(upright, negation(together)): along,
        together: [ONE, -ONE, ZERO, ZERO],
    }
    facts = []
    for case, weights in dependences.items():
        facts += [nonlinear(implies(case, part)) for part in _dependence(weights).args]
        facts.append(rules.instantiate(general, dict(zip(labels, weights, strict=True))))
    return linear(goal, *facts)


@proves("perceptron-break-point")
def perceptron_break_point() -> Checked:
    proof = [
        r"A perceptron with weights $a$, $b$ and $c$ calls the point $(x_i, y_i)$ positive when "
        r"$v_i = a + b x_i + c y_i > 0$. The claim is that, wherever four points lie, some labels are out of its "
        r"reach; the signs of $p$, $q$, $r$ and $s$ stand for them.",
        r"The four vectors $(1, x_i, y_i)$ are linearly dependent. Let $p$, $q$, $r$ and $s$ be the coefficients of a "
        r"dependence: the signed areas of the four triangles, or, if the first three points lie in a line, the signed "
        r"gaps between those, or $1$ and $-1$ if they coincide. The coefficients add up to $0$ and are not all $0$, so "
        r"one of them is positive.",
        r"For any weights, $p v_1 + q v_2 + r v_3 + s v_4 = 0$. If the perceptron called positive exactly the points "
        r"with a positive coefficient, no term of this sum would be negative and one would be positive, which is "
        r"impossible.",
        _radon(),
    ]
    return lemma("perceptron-break-point", _CLAIM, [], proof, title="The perceptron in the plane has break point 4")
