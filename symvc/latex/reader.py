"""Formula text to a Formula: LaTeX as people type it, Unicode, or plain text. docs/notation.md lists what is read."""

from collections import deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Integral

from symvc import limits
from symvc.errors import LimitError, SymvcError
from symvc.latex.brackets import bracketed
from symvc.latex.errors import AmbiguityError, ReadError
from symvc.latex.printer import latex
from symvc.latex.statements import Statements
from symvc.terms.written import INFINITY, Formula, Kind, negated, number

__all__ = ["AmbiguityError", "ReadError", "as_formula", "implied_givens", "read", "readings"]


def read(text: str, functions: Collection[str] = (), beside: Iterable[object] = ()) -> Formula:
    """The one reading of a claim or a given. `functions` names the letters that are called, such as {"f", r"\\sigma"}.

    `beside` holds the claim's other formulas, whose text shows whether a letter is a number or a function:
    h(b-a) is a product beside h > 0.

    Raises ReadError, which points at the place, or AmbiguityError, which also offers both readings.
    """
    found, _ = _search(text, functions, _loaded(beside), lenient=False)
    if len(found) > 1:
        (first, position), (second, other) = found.items()
        reason = f"this can be read as `{latex(first)}` or as `{latex(second)}`; write the one that you mean"
        raise AmbiguityError(reason, text, max(position, other), (first, second))
    return next(iter(found))


def readings(text: str, functions: Collection[str] = ()) -> list[Formula]:
    """Every plausible reading of a formula in a document, the most likely first.

    Notation that is delimited but not understood becomes OPAQUE. If there are too many readings to list, the last
    is the whole text as OPAQUE, so that "false under every reading" is never concluded from a part of them.
    """
    found, is_complete = _search(text, functions, [], lenient=True)
    return list(found) if is_complete else [*found, Formula(Kind.OPAQUE, text=" ".join(text.split()))]


def _loaded(sources: Iterable[object]) -> list[Statements]:
    loaded = []
    for text in sources:
        if isinstance(text, str):
            with suppress(SymvcError):  # it is reported when that formula is read
                (parser := Statements(text, (), False, frozenset())).load()
                loaded.append(parser)
    return loaded


def _search(
    text: str, functions: Collection[str], companions: list[Statements], lenient: bool
) -> tuple[dict[Formula, int], bool]:
    """Readings, each with the place of its last unlikely choice, and whether these are all of them."""
    found: dict[Formula, int] = {}
    errors: list[ReadError] = []
    queue: deque[tuple[frozenset[object], int]] = deque([(frozenset(), 0)])
    seen: set[frozenset[object]] = set()
    for _ in range(min(2 * limits.READINGS, 4 * limits.FORMULA_LENGTH // (len(text) + 1) + 2)):
        if not queue or len(found) >= (limits.READINGS if lenient else 2):
            break
        flipped, position = queue.popleft()
        parser = Statements(text, functions, lenient, flipped)
        parser.companions = companions
        try:
            found.setdefault(bracketed(parser.whole()), position)
        except ReadError as error:
            errors.append(error)
        except RecursionError:  # the caller's own stack may leave less room than the limits assume
            raise LimitError("the formula nests too deeply") from None
        if flipped and found and not lenient:
            continue
        for key, place in parser.doubts.items():
            if (more := flipped | {key}) not in seen and key not in flipped:
                seen.add(more)
                queue.append((more, place))
    if not found:
        raise errors[0]
    if queue and not lenient and len(found) == 1:
        raise ReadError("too much here can be read in two ways; add brackets", text, queue[0][1])
    return found, not queue


def as_formula(source: object, beside: Iterable[object] = ()) -> Formula:
    """A Formula from text, a number or a SymPy object. A float means the decimal that it prints as."""
    if isinstance(source, Formula):
        return source
    if isinstance(source, str):
        return read(source, beside=beside)
    if isinstance(source, bool):
        raise SymvcError(f"got {source} in place of a formula: Python decided the comparison first, so pass it as text")
    if _is_sympy(source):
        from symvc.terms.sympy_import import from_sympy

        return from_sympy(source)
    if isinstance(source, Integral):
        return number(int(source))
    if isinstance(source, Fraction):
        size = Formula(Kind.DIVIDE, (number(abs(source.numerator)), number(source.denominator)))
        return number(source.numerator) if source.denominator == 1 else negated(size) if source < 0 else size
    if isinstance(source, float | Decimal):
        return _decimal(Decimal(str(source)))
    raise SymvcError(f"expected a formula as text, a number or a SymPy expression, but got {type(source).__name__}")


def _decimal(value: Decimal) -> Formula:
    if value.is_nan():
        raise SymvcError("NaN is not a number that a formula can hold")
    if abs(value.adjusted()) > limits.FORMULA_LENGTH:
        raise LimitError(f"this number has more than {limits.FORMULA_LENGTH} digits; write it with a power of 10")
    size = INFINITY if value.is_infinite() else Formula(Kind.NUMBER, text=format(value.copy_abs(), "f"))
    return negated(size) if value < 0 else size


def implied_givens(source: object) -> list[Formula]:
    """What the symbols of a SymPy object assume (integer, positive, ...), as givens. Other input assumes nothing."""
    if not _is_sympy(source):
        return []
    from symvc.terms.sympy_import import assumptions_of

    return assumptions_of(source)


def _is_sympy(source: object) -> bool:
    return any(base.__module__ == "sympy.core.basic" for base in type(source).__mro__)
