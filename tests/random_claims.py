"""Seeded random claims, each with an evaluator in mpmath that shares no code with symvc."""

import operator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import mpmath as mp

DIGITS = 80
CLOSE = mp.mpf(10) ** -50


class Undefined(Exception):
    pass


class Unsure(Exception):
    """Too large, or too near an edge, for floating point to tell."""


def _real(value):
    return mp.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


def _sign(value):
    if not isinstance(value, Fraction) and abs(value) < CLOSE:
        raise Unsure
    return (value > 0) - (value < 0)


def _both(function):
    return lambda a, b: function(a, b) if type(a) is type(b) else function(_real(a), _real(b))


def _needs(condition):
    if not condition:
        raise Undefined


def _small(value):
    if abs(value) > 40:
        raise Unsure
    return value


def _divide(a, b):
    _needs(_sign(b))
    return _both(operator.truediv)(a, b)


def _ln(a):
    _needs(_sign(a) > 0)
    return Fraction(0) if a == 1 and isinstance(a, Fraction) else mp.log(_real(a))


def _sqrt(a):
    _needs(_sign(a) >= 0)
    return a if isinstance(a, Fraction) and a in (0, 1) else mp.sqrt(_real(a))


def _power(a, b):
    if isinstance(b, Fraction) and b.denominator == 1:
        _needs(b >= 0 or _sign(a))
        return a ** int(_small(b))
    if _sign(a) <= 0 and not isinstance(b, Fraction):
        raise Unsure
    _needs(_sign(a) > 0 or (a == 0 and b > 0))
    return _real(a) ** _real(_small(b))


def _floor(a):
    if not isinstance(a, Fraction):
        _sign(a - mp.nint(a))
    return Fraction(a // 1 if isinstance(a, Fraction) else int(mp.floor(a)))


def _binomial(n, k):
    _needs(n >= 0)
    return Fraction(int(mp.binomial(int(_small(n)), int(k))) if 0 <= k <= n else 0)


def _factorial(n):
    _needs(n >= 0)
    return Fraction(int(mp.factorial(int(_small(n)))))


OPERATIONS = {
    "+": (r"\left({} + {}\right)", _both(operator.add)),
    "-": (r"\left({} - {}\right)", _both(operator.sub)),
    "*": (r"\left({} \cdot {}\right)", _both(operator.mul)),
    "/": (r"\frac{{{}}}{{{}}}", _divide),
    "^": (r"\left(\left({}\right)^{{{}}}\right)", _power),
    "max": (r"\max\left({}, {}\right)", _both(max)),
    "min": (r"\min\left({}, {}\right)", _both(min)),
    "exp": (r"\exp\left({}\right)", lambda a: mp.exp(_real(_small(a)))),
    "ln": (r"\ln\left({}\right)", _ln),
    "sqrt": (r"\sqrt{{{}}}", _sqrt),
    "abs": (r"\left|{}\right|", abs),
    "floor": (r"\left\lfloor {} \right\rfloor", _floor),
    "binom": (r"\binom{{{}}}{{{}}}", _binomial),
    "!": (r"\left(\left({}\right)!\right)", _factorial),
}
FOLDS = {"sum": ("+", 0), "prod": ("*", 1)}
SIGNS = {"=": (0,), "<": (-1,), ">": (1,), r"\le": (-1, 0), r"\ge": (0, 1), r"\ne": (-1, 1)}


def tex(tree):
    if not isinstance(tree, tuple):
        return f"({tree})" if isinstance(tree, int) and tree < 0 else str(tree)
    head, *parts = tree
    if head in FOLDS:
        return r"\left(\{}_{{i={}}}^{{{}}} {}\right)".format(head, *map(tex, parts))
    return OPERATIONS[head][0].format(*map(tex, parts))


def value(tree, point):
    if not isinstance(tree, tuple):
        return point[tree] if isinstance(tree, str) else Fraction(tree)
    head, *parts = tree
    if head in FOLDS:
        operation, total = OPERATIONS[FOLDS[head][0]][1], Fraction(FOLDS[head][1])
        for i in range(int(_small(value(parts[0], point))), int(_small(value(parts[1], point))) + 1):
            total = operation(total, value(parts[2], point | {"i": Fraction(i)}))
        return total
    result = OPERATIONS[head][1](*[value(part, point) for part in parts])
    if result and not CLOSE**0.4 < abs(_real(result)) < 1e20:
        raise Unsure
    return result


def holds(relation, point):
    """True or False; raises Undefined, or Unsure where two sides are too close to tell apart."""
    left, sign, right = relation
    with mp.workdps(DIGITS):
        return _sign(_both(operator.sub)(value(left, point), value(right, point))) in SIGNS[sign]


@dataclass(frozen=True)
class Claim:
    relation: tuple
    givens: tuple

    @property
    def text(self):
        return _written(self.relation)

    @property
    def given(self):
        return [r"n, k \in \mathbb{Z}", *map(_written, self.givens)]


def _written(relation):
    return f"{tex(relation[0])} {relation[1]} {tex(relation[2])}"


def _integer(random, names="nk"):
    name = random.choice(names)
    return random.choice(
        [name, name, ("+", name, 1), ("-", name, 1), ("*", 2, name), ("-", "n", "k"), random.randint(0, 3)]
    )


def _tree(random, depth, names="xxyn"):
    if depth == 0 or random.random() < 0.15:
        return random.choice([*names, *names, random.randint(-2, 3), ("/", 1, 2)])
    head = random.choice([*"++--**//^^", *OPERATIONS, "exp", "ln", "sqrt", *(FOLDS if "i" not in names else ())])
    if head in FOLDS:
        return head, random.choice([0, 1, "k"]), _integer(random), _tree(random, depth - 1, names + "iii")
    if head in ("binom", "!"):
        return head, *[_integer(random, "nk" + "i" * ("i" in names)) for _ in range(1 + (head == "binom"))]
    if head == "^":
        return head, _tree(random, depth - 1, names), random.choice([2, 2, 3, -1, 0, "n", "y", ("/", 1, 2)])
    return head, *[_tree(random, depth - 1, names) for _ in range(OPERATIONS[head][0].format("§", "§").count("§"))]


def _law(random):
    """A textbook law without its side conditions, so that it is true, false or undefined as the givens fall."""
    a, b = _tree(random, random.randint(0, 2)), _tree(random, random.randint(0, 1))
    m, j, f = _integer(random), _integer(random), _tree(random, 1, "xii")
    return random.choice(
        [
            (("ln", ("*", a, b)), "=", ("+", ("ln", a), ("ln", b))),
            (("ln", ("^", a, m)), "=", ("*", m, ("ln", a))),
            (("exp", ("ln", a)), "=", a),
            (("exp", ("+", a, b)), "=", ("*", ("exp", a), ("exp", b))),
            (("sqrt", ("^", a, 2)), "=", random.choice([a, ("abs", a)])),
            (("sqrt", ("*", a, b)), "=", ("*", ("sqrt", a), ("sqrt", b))),
            (("^", a, ("+", m, j)), "=", ("*", ("^", a, m), ("^", a, j))),
            (("^", ("*", a, b), m), "=", ("*", ("^", a, m), ("^", b, m))),
            (("^", ("^", a, 2), "y"), "=", ("^", a, ("*", 2, "y"))),
            (("/", ("*", a, b), b), "=", a),
            (("+", 1, a), r"\le", ("exp", a)),
            (("ln", a), r"\le", ("-", a, 1)),
            (("*", 2, ("sqrt", ("*", a, b))), r"\le", ("+", a, b)),
            (("^", ("+", 1, a), m), r"\ge", ("+", 1, ("*", m, a))),
            (("abs", ("+", a, b)), r"\le", ("+", ("abs", a), ("abs", b))),
            (("+", ("floor", a), ("floor", b)), r"\le", ("floor", ("+", a, b))),
            (("+", ("max", a, b), ("min", a, b)), "=", ("+", a, b)),
            (("binom", ("+", m, 1), j), "=", ("+", ("binom", m, j), ("binom", m, ("-", j, 1)))),
            (("binom", m, j), "=", ("/", ("!", m), ("*", ("!", j), ("!", ("-", m, j))))),
            (("sum", j, m, f), "=", ("-", ("sum", 0, m, f), ("sum", 0, ("-", j, 1), f))),
            (("sum", j, m, ("*", b, f)), "=", ("*", b, ("sum", j, m, f))),
            (("sum", 1, m, "i"), "=", ("/", ("*", m, ("+", m, 1)), 2)),
            (("sum", 0, m, ("*", ("binom", m, "i"), ("^", "x", "i"))), "=", ("^", ("+", 1, "x"), m)),
            (("sum", 0, m, ("^", "x", "i")), "=", ("/", ("-", 1, ("^", "x", ("+", m, 1))), ("-", 1, "x"))),
            (("prod", j, m, ("exp", f)), "=", ("exp", ("sum", j, m, f))),
        ]
    )


def _nudged(random, tree):
    """One small change at a place where a real number may stand."""
    if isinstance(tree, tuple) and tree[0] not in ("binom", "!") and random.random() < 0.7:
        place = len(tree) - 1 if tree[0] in FOLDS else random.randrange(1, len(tree))
        return *tree[:place], _nudged(random, tree[place]), *tree[place + 1 :]
    return random.choice([("+", tree, 1), ("*", -1, tree), ("*", 2, tree), ("abs", tree), ("+", tree, ("/", 1, 10**9))])


def fresh_claim(random):
    bounds = [(name, random.choice([">", r"\ge", r"\ge"]), random.choice([0, 0, 1, -1])) for name in "xynk"]
    others = [("x", r"\le", 1), ("x", "<", "y"), ("k", r"\le", "n"), ("x", r"\ne", 0), (_tree(random, 1), ">", 0)]
    givens = [given for given in bounds if random.random() < 0.7] + [
        given for given in others if random.random() < 0.15
    ]
    free = (_tree(random, 2), random.choice(list(SIGNS)), _tree(random, 2))
    return Claim(_law(random) if random.random() < 0.7 else free, tuple(givens))


def mutated(random, claim):
    left, sign, right = claim.relation
    roll = random.random()
    if roll < 0.4 and claim.givens:
        dropped = random.randrange(len(claim.givens))
        return Claim(claim.relation, claim.givens[:dropped] + claim.givens[dropped + 1 :])
    if roll < 0.6:
        return Claim((left, random.choice(list(SIGNS)), right), claim.givens)
    return Claim((left, sign, _nudged(random, right)), claim.givens)


def fault(claim, outcome, random):
    """Why the verdict is wrong, or None."""
    if outcome.verdict == "refuted":
        return _fault_of_counterexample(claim, outcome)
    if outcome.verdict not in ("proved", "conditional"):
        return None
    reals = [*map(Fraction, "0 1 -1 2 -2 1/2 -1/2 1/3 7/2 -9/4 1/1000 12".split())]
    for _ in range(40):
        point = {name: random.choice(reals) for name in "xy"} | {name: Fraction(random.randint(-2, 6)) for name in "nk"}
        try:
            if not all(holds(given, point) for given in claim.givens):
                continue
        except (Undefined, Unsure):
            continue
        try:
            # A conditional verdict also leaves out the conventional cases, such as (-2)^y at a whole y.
            if not holds(claim.relation, point) and not (
                outcome.needs and "^{y}" in claim.text.replace(r"\left(2 \cdot y\right)", "y")
            ):
                return f"fails at {point}"
        except Undefined:
            if outcome.verdict == "proved":
                return f"is undefined at {point}"
        except Unsure:
            pass
    return None


def _fault_of_counterexample(claim, outcome):
    try:
        point = dict.fromkeys("xynk", Fraction(0)) | {
            name: Fraction(text) for name, text in outcome.counterexample.items()
        }
    except ValueError:
        return None  # an irrational point, which floating point cannot confirm
    try:
        if not all(holds(given, point) for given in claim.givens):
            return "the point breaks a given"
        return "the claim holds at the point" if holds(claim.relation, point) else None
    except Undefined:
        return None if "defined nowhere" in outcome.reason else "a side is undefined at the point"
    except Unsure:
        return None


def run(seed, count, decide):
    """Each claim with its outcome and its fault. A proved claim is followed by a mutation of it."""
    random, proved = Random(seed), None
    for _ in range(count):
        claim = mutated(random, proved) if proved else fresh_claim(random)
        outcome = decide(claim.text, claim.given)
        proved = claim if outcome.verdict == "proved" else None
        yield claim, outcome, fault(claim, outcome, random)
