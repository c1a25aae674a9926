"""What the pieces of a proof share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from symvc.derive.library import cite
from symvc.errors import SymvcError
from symvc.kernel.rules import Theorem
from symvc.prover.citing import Citation
from symvc.terms.term import Term
from symvc.terms.written import Formula

STEP_SECONDS = 5.0
_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Setting:
    """The givens in force at one place in a proof, and the formulas whose names must mean the same there."""

    given: tuple[Formula, ...] = ()
    beside: tuple[Formula, ...] = ()
    granted: tuple[Term, ...] = ()  # the hypotheses of the inductions under way


@runtime_checkable
class Citable(Protocol):
    def citations(self) -> list[Citation]:
        """What may be used. A result that did not check gives nothing."""


def cited(sources: object) -> list[Citation]:
    """`by=` takes a result, the name of one in the library, a kernel theorem, or a list of these."""
    if sources is None:
        return []
    if isinstance(sources, Theorem):
        return [Citation(sources)]
    if isinstance(sources, Citable):
        return sources.citations()
    if isinstance(sources, str):
        return cite(sources).citations()
    if isinstance(sources, Iterable):
        return [citation for source in sources for citation in cited(source)]
    raise SymvcError(f"cannot cite {type(sources).__name__}: give a lemma, a derivation or the name of a result")


def caller() -> tuple[str, int]:
    """The file and line of the author's call."""
    frame = sys._getframe(1)
    while frame.f_back and Path(frame.f_code.co_filename).parent == _FOLDER:
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


@contextmanager
def located(place: tuple[str, int]) -> Iterator[None]:
    try:
        yield
    except SymvcError as error:
        raise SymvcError(f"{place[0]}:{place[1]}: {error}") from None
