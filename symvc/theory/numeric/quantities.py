"""Numbers as users give them, taken exactly, and as symvc writes them."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational

from flint import fmpq, fmpz

from symvc.errors import LimitError, SymvcError
from symvc.latex.reader import read
from symvc.limits import INPUT_DIGITS
from symvc.theory.algebra.tidy import plain
from symvc.theory.numeric.fractions import fraction

_DECIMAL = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]{1,9}))?")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_INPUT_BITS = INPUT_DIGITS * 10 // 3


def exact(value: object, name: str) -> fmpq:
    """The number that `value` spells. A float means the decimal that it prints as."""
    if isinstance(value, str):
        found = _spelled(value, name)
    elif isinstance(value, bool):
        found = None
    elif isinstance(value, int | Integral):
        found = fmpq(int(value))
    elif isinstance(value, float | Decimal) or not isinstance(value, Rational):
        found = _spelled(str(value), name)
    else:
        found = fmpq(int(value.numerator), int(value.denominator))
    if found is None:
        hint = ", with a decimal point and no commas" if "," in str(value) else ""
        raise SymvcError(f"{name} must be a number such as 0.05, 5%, 1/20, 1e-6 or 10^6{hint}, not {value!r}")
    if found.height_bits() > _INPUT_BITS:
        raise _too_long(name)
    return found


def whole(value: object, name: str, least: int) -> int:
    found = exact(value, name)
    if found.q != 1 or found < least:
        raise SymvcError(f"{name} must be a whole number, at least {least}, not {shown(found)}")
    return int(found.p)


def rational(value: object, name: str) -> Fraction:
    found = exact(value, name)
    return Fraction(int(found.p), int(found.q))


def _too_long(name: str) -> LimitError:
    return LimitError(f"{name} has more than {INPUT_DIGITS:,} digits when written out")


def _spelled(text: str, name: str) -> fmpq | None:
    if parts := _DECIMAL.fullmatch(text):
        sign, units, places, exponent = parts.groups()
        if abs(shift := int(exponent or 0) - len(places)) > INPUT_DIGITS or len(units) > INPUT_DIGITS:
            raise _too_long(name)
        digits = (int if len(text) < 600 else fmpz)(sign.strip("+") + units + places)  # int refuses long text
        return fmpq(digits, 10**-shift) if shift < 0 else fmpq(digits * 10**shift)
    tidied = re.sub(r"(?<=\d)_(?=\d)", "", text.strip().strip("$").replace("−", "-").replace("**", "^"))
    tidied = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda raised: "^" + raised[0].translate(_RAISED), tidied)
    tidied = re.sub(r"\^\s*\(?([-+]?\d+)\)?", r"^{\1}", tidied)
    if tidied != text:
        return _spelled(tidied, name)
    if text.endswith("%"):
        hundredths = _spelled(text[:-1].rstrip("\\"), name)
        return None if hundredths is None else hundredths / 100
    if re.search(r",|\d\s+\d|\d\s*\\frac|\.\d*\.", text):
        return None  # 1,000 and 1 1/2 have two readings
    try:
        return fraction(plain(read(re.sub(r"(\d[\d.]*)[eE]([-+]?\d+)", r"(\1 \\cdot 10^{\2})", text))), {})
    except SymvcError:
        return None


def shown(value: fmpq | Fraction | int | Decimal) -> str:
    """As a decimal if it has a finite one, and as a fraction otherwise."""
    if not isinstance(value, Decimal):
        top, bottom = fmpz(int(value.numerator)), fmpz(int(value.denominator))
        if bottom == 1:
            return str(top)
        places = bottom.bit_length()
        scaled, remainder = divmod(top * fmpz(10) ** places, bottom)
        if remainder:
            return f"{top}/{bottom}"
        digits = str(scaled).rstrip("0")
        value = Decimal(f"{digits}e{len(str(scaled)) - len(digits) - places}")
    if -5 < value.adjusted() < len(value.as_tuple().digits):
        return f"{value:f}"
    return f"{value:e}".replace("e+", "e")


def typeset(value: fmpq | Fraction | int | Decimal) -> str:
    """The same in LaTeX."""
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", shown(value))
    return re.sub(r"^1 \\times ", "", re.sub(r"e(-?\d+)$", r" \\times 10^{\1}", text))
