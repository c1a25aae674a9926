"""The axioms, as data. Everything else is proved from them."""

from symvc.kernel.axioms import arithmetic, calculus, logic, probability, sets, suprema
from symvc.kernel.axioms.axiom import Axiom

AXIOMS: dict[str, Axiom] = {}
AXIOMS |= logic.AXIOMS
AXIOMS |= arithmetic.AXIOMS
AXIOMS |= sets.AXIOMS
AXIOMS |= calculus.AXIOMS
AXIOMS |= suprema.AXIOMS
AXIOMS |= probability.AXIOMS
