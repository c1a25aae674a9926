"""Explicit hypothesis classes whose growth functions the library proves. They satisfy givens, and refute claims."""

from random import Random

from symvc.terms.build import choose, conj, eq, exists, forall, implies
from symvc.terms.counting import binomial_sum
from symvc.terms.growth import FAMILY, FEWER, POINTS, SUBSET, card, finite
from symvc.terms.term import INT, Term, define, lam, var, variables

_H, _h, (_X, _Y), (_n, _M) = var("H", FAMILY), var("h", POINTS), variables("X Y", POINTS), variables("n M", INT)
_placed = conj(
    *(finite(_X), eq(card(_X), _n + 1), finite(_Y), eq(card(_Y), _n), finite(_H), eq(card(_H), _M)),
    forall(_h, implies(SUBSET(_h, _Y), _H(_h))),
    forall(_h, implies(_H(_h), SUBSET(_h, _X))),
)
# M subsets of n + 1 points, among them all the subsets of n points.
CAPPED = define("capped", lam(_n, lam(_M, choose(_H, exists(_X, exists(_Y, _placed))))))


def _described(name: str, words: str) -> list[tuple[str, str, str]]:
    return [(name, words, rf"\text{{{words}}}")]


class Fewer:
    """The class of the sets with fewer than `size` points."""

    def __init__(self, size: int) -> None:
        self.size = size

    def growth(self, count: int) -> int:
        return binomial_sum(count, self.size)

    def term(self) -> Term:
        return FEWER(self.size)

    def described(self, name: str, _: bool) -> list[tuple[str, str, str]]:
        if self.size == 1:
            return _described(name, "one constant hypothesis")
        return _described(name, f"the indicators of the sets of fewer than {self.size} points")


class Capped:
    """A class of `size` hypotheses, at least 2, that makes as many dichotomies as so few can."""

    def __init__(self, size: int) -> None:
        self.size, self.points = size, (size - 1).bit_length()

    def growth(self, count: int) -> int:
        return self.size if count >= self.points else 1 << count

    def term(self) -> Term:
        return CAPPED(self.points - 1, self.size)

    def described(self, name: str, _: bool) -> list[tuple[str, str, str]]:
        words = f"the {self.size} hypotheses that label {self.points} fixed point{'s' * (self.points > 1)}"
        return _described(name, f"{words} by the binary digits of 0 to {self.size - 1}, and all others by 0")


def some_class(random: Random) -> Fewer | Capped:
    if random.random() < 0.6:
        return Fewer(random.choice((1, 2, 2, 3, 3, 4, 5, 6, 9, 40)))
    return Capped(random.randint(2, random.choice((2, 4, 8, 16, 16, 32, 64, 256))))
