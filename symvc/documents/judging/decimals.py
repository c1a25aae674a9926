"""A printed decimal stands for every number that rounds or truncates to it."""

from decimal import Decimal, InvalidOperation, localcontext

from symvc.documents.formulas import is_numeral
from symvc.terms.written import Formula, Kind, negated, number, relation

_ROUNDING_GAP = Decimal("0.02")


def tolerance(claim: Formula) -> Formula | None:
    """What `x = 0.164` or `x \\approx 29300` says, as two inequalities."""
    if claim.kind is not Kind.RELATION or claim.text not in ("=", "approx"):
        return None
    left, printed = claim.args
    if printed.kind is Kind.NEGATE:
        left, printed = negated(Formula(Kind.GROUP, (left,))), printed.args[0]
    if printed.kind is Kind.MULTIPLY and printed.args[0].kind is Kind.NEGATE:
        left, printed = (
            negated(Formula(Kind.GROUP, (left,))),
            Formula(Kind.MULTIPLY, (*printed.args[0].args, *printed.args[1:])),
        )
    digits = printed.args[0] if _is_scaled(printed) else printed
    if digits.kind is not Kind.NUMBER or claim.text == "=" and "." not in digits.text or len(digits.text) > 500:
        return None
    whole, _, decimals = digits.text.partition(".")
    with localcontext(prec=1000):
        value = Decimal(digits.text)
        unit = Decimal(1).scaleb(-len(decimals) if decimals else len(whole) - len(whole.rstrip("0") or "0"))
        low, high = (_scaled(end, printed) for end in (value - unit / 2, value + unit))
    return Formula(Kind.CHAIN, (relation(low, "<=", left), relation(left, "<", high)))


def rounded_like(claim: Formula, value: str) -> Formula | None:
    """The claim with `value` in place of its plain decimal, to as many digits."""
    printed = claim.args[1].args[0] if claim.args[1].kind is Kind.NEGATE else claim.args[1]
    if printed.kind is not Kind.NUMBER or not -50 < (exact := _value(value)).adjusted() < 50:
        return None
    digits = max(2, len(printed.text.replace(".", "").lstrip("0")))
    return relation(claim.args[0], "approx", _scaled(Decimal(f"{exact:.{digits - 1}e}"), printed))


def _is_scaled(printed: Formula) -> bool:
    """Whether this is a percentage, or a number times a power of 10."""
    if len(printed.args) != 2:
        return False
    scale = printed.args[1]
    if printed.kind is Kind.DIVIDE:
        return scale == number(100)
    return (
        printed.kind is Kind.MULTIPLY and scale.kind is Kind.POWER and scale.args[0] == number(10) and is_numeral(scale)
    )


def _scaled(value: Decimal, like: Formula) -> Formula:
    digits = Formula(Kind.NUMBER, text=format(abs(value), "f"))
    digits = negated(digits) if value < 0 else digits
    return Formula(like.kind, (digits, like.args[1]), style=like.style) if like.args else digits


def may_be_rounding(claim: Formula, sides: tuple[str, ...]) -> bool:
    """Whether the sides differ so little that a rounded number inside one of them explains it."""
    inner = [node.text for side in claim.args if side.args and not _is_scaled(side) for node in side.walk()]
    if not any(
        len(text.partition(".")[2]) > 1
        and len(text.replace(".", "").strip("0")) > 1
        and text[0].isdigit()
        and not text.endswith(("25", "75"))
        for text in inner
    ):
        return False
    try:
        left, right = map(_value, sides)
    except (ValueError, InvalidOperation):
        return True
    return abs(left - right) <= _ROUNDING_GAP * max(abs(left), abs(right))


def _value(side: str) -> Decimal:
    top, _, bottom = side.replace("...", "").partition("/")
    return Decimal(top) / Decimal(bottom or 1)
