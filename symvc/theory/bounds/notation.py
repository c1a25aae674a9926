"""The symbols of a bound, and the names under which their values are given."""

from symvc.latex.reader import read
from symvc.terms.written import Formula, Kind, plain_name
from symvc.theory.algebra.tidy import substitute

N, EPSILON, DELTA, DVC = map(read, ("N", r"\epsilon", r"\delta", r"d_{\mathrm{vc}}"))
SYMBOLS = {"N": N, "epsilon": EPSILON, "delta": DELTA, "dvc": DVC}
UNKNOWNS = tuple(SYMBOLS)
COUNTS = {"M": "hypotheses", "k": "errors"}  # whole numbers in the catalogue, and anything in a user's formula
_NAMES = {symbol: name for name, symbol in SYMBOLS.items()}


def name_of(symbol: Formula) -> str:
    """Such as `epsilon`, `R`, `gamma` or `c_1`."""
    if symbol.kind is Kind.INDEXED:
        return "_".join(map(name_of, symbol.args))
    return _NAMES.get(symbol) or plain_name(symbol.text)


def written(text: str) -> Formula:
    """A formula of the catalogues, in which d is short for the VC dimension."""
    return substitute(read(text), {Formula(Kind.SYMBOL, text="d"): DVC})
