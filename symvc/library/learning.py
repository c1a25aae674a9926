"""Finite sums in learning: no free lunch, the best prediction at one input, and weights as copies."""

from symvc.derive.derivation import Derivation
from symvc.derive.results import Checked, lemma
from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.registry import proves
from symvc.library.scripting import direct, inductively
from symvc.library.sums import always, total, unrolled
from symvc.prover.lemmas import instance
from symvc.prover.logic import chain, closed, linear, nonlinear
from symvc.prover.search import auto
from symvc.terms.build import between, conj, disj, eq, floor, forall, implies, ite, ne, summation
from symvc.terms.term import FUNCTION, INT, REAL, Operand, Term, add, lam, mul, num, var, variables

a, b, c, i, k, s, t, u, x, K, N = variables("a b c i k s t u x K N", INT)
p, w, y, loss = variables(r"p_ w_ y_ \ell_", FUNCTION)
q = var("q", (REAL, FUNCTION))
TWO = num(2)


def _summed(index: Term, lower: Operand, upper: Operand, equation: Theorem) -> Theorem:
    """Sum an equation over `index`. It may assume that the index is in range."""
    inside = rules.discharge(between(lower, index, upper), equation)
    first, second = (lam(index, side) for side in equation.statement.args)
    return rules.apply(instance("sum-eq", f=first, g=second, a=lower, b=upper), [rules.generalise(index, inside)])


def _in_range(index: Term, lower: Operand, upper: Operand) -> list[Theorem]:
    return [rules.assume(each) for each in between(lower, index, upper).args]


def _quotients(blocks: Term, size: Term = c) -> Term:
    return total(floor(i / size), 0, size * blocks - 1)


@proves("sum-of-quotients")
def sum_of_quotients() -> Theorem:
    """The quotient by c takes each of the values 0 to k - 1 exactly c times."""

    def facts(j: Term) -> list[Theorem]:
        first, last = c * j, c * (j + 1) - 1
        bounds = direct(conj(j <= i / c, i / c < j + 1), rules.assume(c >= 1), *_in_range(i, first, last))
        level = _summed(i, first, last, linear(eq(floor(i / c), j), bounds, instance("floor", x=i / c)))
        quotient = lam(i, floor(i / c))
        return [
            rules.assume(c >= 1),
            level,
            instance("sum-constant", c=j, a=first, b=last),
            instance("sum-split", f=quotient, a=0, m=first, b=last),
            instance("sum-empty", f=quotient, a=0, b=first - 1),
        ]

    shown = inductively(lambda j: eq(2 * _quotients(j), c * j * (j - 1)), 0, k, facts)
    return closed(rules.apply(shown, [rules.assume(k >= 0)]))


def digit(number: Term, place: Term = x) -> Term:
    return floor(number / TWO ** (place - 1)) - 2 * floor(number / TWO**place)


def _last(digits: Term) -> Term:
    """The greatest number with so many binary digits. The floor gives it the sort of an integer."""
    return floor(TWO**digits - 1)


@proves("two-power-whole")
def two_power_whole() -> Theorem:
    def facts(j: Term) -> list[Theorem]:
        floors = [instance("floor", x=each) for each in (1, 2 * floor(TWO**j))]
        return [*floors, instance("power-step", x=2, n=j), rules.ball(eq(TWO**0, 1), 64)]

    shown = inductively(lambda j: conj(eq(floor(TWO**j), TWO**j), TWO**j >= 1), 0, k, facts, True)
    claim = conj(eq(floor(TWO**k), TWO**k), eq(_last(k), TWO**k - 1), TWO**k >= 1)
    return closed(linear(claim, shown, instance("floor", x=floor(TWO**k) - 1), rules.assume(k >= 0)))


@proves("digit-binary")
def digit_binary() -> Theorem:
    whole, half = t / TWO ** (x - 1), t / TWO**x
    floors = [instance("floor", x=each) for each in (whole, half)]
    return linear(disj(eq(digit(t), 0), eq(digit(t), 1)), auto(eq(whole, 2 * half)), *floors)


@proves("digit-balanced")
def digit_balanced() -> Theorem:
    """Each binary digit is 1 in half of the numbers below 2^u."""
    last, size, pairs = _last(u), floor(TWO ** (x - 1)), floor(TWO ** (u - x))
    facts = [*_in_range(x, 1, u), *[instance("two-power-whole", k=each) for each in (u, x - 1, u - x)]]
    facts.append(auto(conj(eq(TWO**u, 2 * TWO ** (x - 1) * TWO ** (u - x)), eq(TWO**x, 2 * TWO ** (x - 1)))))
    for divisor, block, blocks in ((TWO ** (x - 1), size, 2 * pairs), (TWO**x, 2 * size, pairs)):
        same = [nonlinear(eq(*sides), *facts[:6]) for sides in ((block * blocks - 1, last), (block, divisor))]
        facts += [rules.rewrite(_quotients(blocks, block), same), instance("sum-of-quotients", c=block, k=blocks)]
    parts = instance("sum-remainder", f=lam(t, digit(t)), g=lam(t, floor(t / TWO**x)), c=-2, a=0, b=last)
    rest = _summed(t, 0, last, linear(eq(digit(t) - -2 * floor(t / TWO**x), floor(t / TWO ** (x - 1)))))
    return closed(nonlinear(eq(2 * summation(t, 0, last, digit(t)), TWO**u), parts, rest, *facts))


def _wrong(chance: Term) -> Term:
    """The probability of a mistake at x, for one who says 1 there with this chance."""
    return ite(eq(digit(t), 0), 1, 0) * chance + ite(eq(digit(t), 1), 1, 0) * (1 - chance)


@proves("digit-wrong-half")
def digit_wrong_half() -> Theorem:
    """However a digit is guessed, the guess is wrong for half of the numbers below 2^u."""
    last, chance = _last(u), var("q")
    slope = 1 - 2 * chance
    facts = [
        instance("sum-remainder", f=lam(t, _wrong(chance)), g=lam(t, digit(t)), c=slope, a=0, b=last),
        _summed(t, 0, last, nonlinear(eq(_wrong(chance) - slope * digit(t), chance), instance("digit-binary"))),
        instance("sum-constant", c=chance, a=0, b=last),
        instance("two-power-whole", k=u),
        instance("digit-balanced"),
        auto(eq(TWO**u, 2 * TWO ** (u - 1))),
    ]
    return closed(nonlinear(eq(summation(t, 0, last, _wrong(chance)), TWO ** (u - 1)), *facts, *_in_range(x, 1, u)))


def _lunch_steps() -> list[list[Theorem]]:
    """For each of the three equations of the proof: itself, and that the limits of its sums are integers."""
    seen, unseen, half, wrong = _last(N), _last(u), TWO ** (u - 1), _wrong(q(s, x))
    mistakes, each = summation(t, 0, unseen, wrong), summation(x, 1, u, p(x) * half)
    limits = [linear(eq(_last(n), TWO**n - 1), instance("two-power-whole", k=n), rules.assume(n >= 0)) for n in (N, u)]

    inwards = instance("sum-exchange", F=lam(t, lam(x, p(x) * wrong)), a=0, b=unseen, p=1, q=u)
    exchanged = chain(inwards, _summed(x, 1, u, instance("sum-scale", f=lam(t, wrong), c=p(x), a=0, b=unseen)))
    halved = linear(eq(mistakes, half), instance("digit-wrong-half", q=q(s, x)), *_in_range(x, 1, u))
    counted = nonlinear(
        eq(summation(s, 0, seen, each), TWO ** add(N, u, -1) * summation(x, 1, u, p(x))),
        _summed(x, 1, u, nonlinear(eq(p(x) * half, half * p(x)))),
        instance("sum-scale", f=lam(x, p(x)), c=half, a=1, b=u),
        instance("sum-constant", c=each, a=0, b=seen),
        auto(conj(eq(TWO ** add(N, u, -1), TWO**N * half), TWO**N > 0)),
        limits[0],
    )
    inner = [exchanged, _summed(x, 1, u, rules.rewrite(p(x) * mistakes, [halved]))]
    steps = [*[_summed(s, 0, seen, step) for step in inner], counted]
    written = [rules.apply(rules.rewrite(step.statement, limits), [step]) for step in steps]
    return [[closed(theorem) for theorem in (step, *limits)] for step in written]


@proves("no-free-lunch")
def no_free_lunch() -> Checked:
    over_s, over_t, over_x = r"\sum_{s=0}^{2^N-1}", r"\sum_{t=0}^{2^u-1}", r"\sum_{x=1}^{u}"
    wrong = r"\left(\mathbf{1}[b(t,x) = 0] \cdot q(s,x) + \mathbf{1}[b(t,x) = 1] \cdot (1 - q(s,x))\right)"
    error, value = rf"{over_s} {over_t} {over_x} p_x \cdot {wrong}", f"2^{{N+u-1}} {over_x} p_x"
    exchanged, halved, counted = _lunch_steps()
    steps = (
        Derivation(error, timeout=10)
        .eq(f"{over_s} {over_x} p_x {over_t} {wrong}", by=exchanged, why="sum over $t$ first")
        .eq(rf"{over_s} {over_x} p_x \cdot 2^{{u-1}}", by=halved, why="each indicator is $1$ half of the time")
        .eq(value, by=counted, why="there are $2^N$ values of $s$")
    )
    proof = [
        r"The learner sees $s$ but not $t$, so $q(s,x)$ stays fixed while $t$ varies. The binary digit $b(t,x)$ is $0$ "
        r"for half of the $2^u$ numbers $t$, and $1$ for the other half. So $q(s,x)$ and $1 - q(s,x)$ are each counted "
        r"$2^{u-1}$ times, and $q$ drops out.",
        steps,
        exchanged[1:],
    ]
    given = [
        r"N, u \in \mathbb{N}",
        r"b(t,x) = \left\lfloor \frac{t}{2^{x-1}} \right\rfloor - 2 \left\lfloor \frac{t}{2^x} \right\rfloor"
        r" \text{ for all } t, x",
    ]
    return lemma("no-free-lunch", f"{error} = {value}", given, proof, title="No free lunch", timeout=10)


@proves("sum-all-but-one")
def sum_all_but_one() -> Theorem:
    kept = p(i) * ite(ne(i, k), 1, 0)

    def facts(j: Term) -> list[Theorem]:
        term = nonlinear(eq(lam(i, kept)(j + 1), ite(eq(j + 1, k), 0, p(j + 1))))
        return [*unrolled(kept, a, j), *unrolled(p(i), a, j), term]

    return always(lambda j: eq(total(kept, a, j), total(p(i), a, j) - ite(between(a, k, j), p(k), 0)), facts)


DISTRIBUTION = [r"K \in \mathbb{N}", r"p_1, \dots, p_K \ge 0", r"\sum_{i=1}^{K} p_i = 1"]


@proves("mini-target-01")
def mini_target_01() -> Checked:
    mode, other = (rf"\sum_{{i=1}}^{{K}} p_i \mathbf{{1}}[i \ne {guess}]" for guess in "ma")
    all_but = [instance("sum-all-but-one", a=1, b=K, k=guess) for guess in variables("m a", INT)]
    steps = (
        Derivation(mode)
        .eq("1 - p_m", by=all_but[0], why="every label but $m$")
        .le("1 - p_a", why="$m$ is a mode")
        .eq(other, by=all_but[1], why="every label but $a$")
    )
    given = [*DISTRIBUTION, r"a, m \in \{1, \dots, K\}", r"p_1, \dots, p_K \le p_m"]
    proof = ["A prediction costs $1$ unless that very label comes up, so", steps]
    return lemma("mini-target-01", rf"{mode} \le {other}", given, proof, title="Under 0/1 error, predict the mode")


def _about_the_mean() -> list[Theorem]:
    """The square expanded under the sum, and then the value of its three parts."""
    guess, mean = variables(r"a \mu")
    spread, offset, shift = p(i) * (y(i) - mean) ** 2, p(i) * (y(i) - mean), mean - guess
    bodies = (p(i) * (y(i) - guess) ** 2, spread, offset, p(i), p(i) * y(i))

    def claim(j: Term) -> Term:
        error, variance, balance, mass, moment = (total(body, 1, j) for body in bodies)
        return conj(eq(error, variance + 2 * shift * balance + shift**2 * mass), eq(balance, moment - mean * mass))

    def facts(j: Term) -> list[Theorem]:
        return [fact for body in bodies for fact in unrolled(body, 1, j)]

    shown = rules.apply(inductively(claim, 0, K, facts), [rules.assume(K >= 0)])
    _, variance, balance, mass, moment = (total(body, 1, K) for body in bodies)
    parts = add(variance, mul(2, shift, balance), shift**2 * mass)
    given = [rules.assume(eq(mass, 1)), rules.assume(eq(mean, moment))]
    expanded = nonlinear(eq(total(bodies[0], 1, K), parts), shown)
    return [closed(expanded), closed(nonlinear(eq(parts, variance + shift**2), shown, *given))]


@proves("mini-target-squared")
def mini_target_squared() -> Checked:
    over = r"\sum_{i=1}^{K}"
    error, variance = rf"{over} p_i (y_i - a)^2", rf"{over} p_i (y_i - \mu)^2"
    expanded, balanced = _about_the_mean()
    steps = (
        Derivation(error)
        .eq(
            rf"{variance} + 2(\mu - a) {over} p_i (y_i - \mu) + (\mu - a)^2 {over} p_i",
            by=expanded,
            why="expand the square",
        )
        .eq(rf"{variance} + (\mu - a)^2", by=balanced, why=r"$\mu$ is the mean")
        .ge(variance, why="a square is not negative")
    )
    proof = [r"Write $y_i - a$ as the sum of $y_i - \mu$ and $\mu - a$. Then", steps]
    given = [*DISTRIBUTION, rf"\mu = {over} p_i y_i"]
    title = "Under squared error, predict the mean"
    return lemma("mini-target-squared", rf"{error} \ge {variance}", given, proof, title=title)


def _copies() -> Theorem:
    """A sum over the copies of each example is a weighted sum."""
    whole = rules.assume(forall(i, implies(between(1, i, N), conj(eq(floor(w(i)), w(i)), w(i) >= 1))))
    weight = linear(conj(eq(floor(w(i)), w(i)), w(i) >= 1), rules.specialise(whole, i), *_in_range(i, 1, N))
    copies = instance("sum-constant", c=loss(i), a=1, b=floor(w(i)))
    same = linear(eq(summation(k, 1, floor(w(i)), loss(i)), summation(k, 1, w(i), loss(i))), weight)
    return _summed(i, 1, N, nonlinear(eq(w(i) * loss(i), summation(k, 1, w(i), loss(i))), weight, copies, same))


@proves("virtual-copying")
def virtual_copying() -> Checked:
    weighted, copied = r"\frac{1}{N} \sum_{n=1}^{N} w_n \ell_n", r"\sum_{n=1}^{N} \sum_{j=1}^{w_n} \ell_n"
    plain = rf"\frac{{M}}{{N}} \left(\frac{{1}}{{M}} {copied}\right)"
    steps = (
        Derivation(weighted)
        .eq(rf"\frac{{1}}{{N}} {copied}", by=closed(_copies()), why="a whole multiple is a repeated sum")
        .eq(plain, why="$M > 0$")
    )
    given = [r"N \in \mathbb{N}^+", r"w_1, \dots, w_N \in \mathbb{N}^+", r"M = \sum_{n=1}^{N} w_n"]
    return lemma("virtual-copying", f"{weighted} = {plain}", given, steps, title="Virtual copying")
