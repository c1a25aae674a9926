"""Dichotomies that each class really makes on N well-placed points, counted one by one."""

from itertools import combinations, product
from math import comb
from random import Random

from flint import arb, ctx


def rays(n: int) -> int:
    return len({tuple(x > start for x in range(0, 2 * n, 2)) for start in range(-1, 2 * n, 2)})


def intervals(n: int) -> int:
    ends = product(range(-1, 2 * n, 2), repeat=2)
    return len({tuple(low < x < high for x in range(0, 2 * n, 2)) for low, high in ends})


def hulls(n: int) -> int:
    """On a parabola: the labellings in which no negative point lies in the hull of the positive ones.

    Such a hull, slightly widened if it has fewer than three corners, is a convex polygon.
    """

    def turn(a: int, b: int, c: int) -> int:
        return (b - a) * (c * c - a * a) - (c - a) * (b * b - a * a)

    def is_covered(x: int, positive: tuple[int, ...]) -> bool:
        on_chord = any(turn(a, b, x) == 0 for a, b in combinations(positive, 2))
        triangles = combinations(positive, 3)
        return on_chord or any(min(turn(a, b, x), turn(b, c, x), turn(c, a, x)) >= 0 for a, b, c in triangles)

    subsets = (subset for size in range(n + 1) for subset in combinations(range(n), size))
    return sum(not any(is_covered(x, subset) for x in range(n) if x not in subset) for subset in subsets)


def sines(n: int) -> int:
    """On the points 2^i, the sign of sin(pi w x) reads off the binary digits of w."""
    made = set()
    with ctx.workprec(64):
        for digits in range(1 << n):
            values = [(arb(2 * digits + 1) / 2**n * 2**i).sin_pi() for i in range(n)]
            if all(value > 0 or value < 0 for value in values):
                made.add(tuple(value > 0 for value in values))
    return len(made)


def polynomials(n: int, variables: int, degree: int) -> int:
    """On scattered points. It counts nothing for a class with so many coefficients that a few points say little."""
    from symvc.theory.classes.dichotomies import dichotomies

    if comb(variables + degree, degree) > 30:
        return 0
    scatter = Random(0)
    return len(dichotomies([[int(1000 * scatter.random()) for _ in range(variables)] for _ in range(n)], degree))
