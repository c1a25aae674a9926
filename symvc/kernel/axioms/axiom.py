"""What an axiom is."""

from typing import NamedTuple

from symvc.terms.term import Term


class Axiom(NamedTuple):
    words: str
    statement: Term  # true for all values of its free variables
