"""Where a formula needs brackets in order to be read back as it is meant."""

from symvc import limits
from symvc.errors import LimitError
from symvc.terms.written import Formula, Kind, free_symbols, occurs_free

_OPERATORS = (Kind.SUM, Kind.PRODUCT, Kind.OVER, Kind.LIMIT, Kind.DERIVATIVE)
_SIGNED = (Kind.ADD, Kind.NEGATE)
_BASES = frozenset(
    (Kind.NUMBER, Kind.SYMBOL, Kind.CONSTANT, Kind.INDEXED, Kind.APPLY, Kind.GROUP, Kind.BOUNDING, Kind.GROWTH)
    + (Kind.NORM, Kind.PROBABILITY, Kind.VARIANCE, Kind.INDICATOR, Kind.ROOT)
)
_FENCED = ("abs", "floor", "ceil", "binom", "max", "min", "lambertw_lower")
POWERS_AFTER_NAME = ("ln", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh")
_STRENGTH = {"iff": 1, "implies": 2, "or": 4, "and": 5, "not": 6, "union": 8, "intersection": 8, "complement": 9}


def is_slashed(formula: Formula) -> bool:
    return formula.kind is Kind.DIVIDE and formula.style == "/"


def is_transposed(formula: Formula) -> bool:
    return formula.kind is Kind.INNER and formula.style == "top"


def has_power_after_name(power: Formula) -> bool:
    r"""Whether this power is shown as \log^2 n."""
    base, exponent = power.args
    is_named = base.kind is Kind.FUNCTION and base.text in POWERS_AFTER_NAME
    return is_named and power.style == "function" and exponent.kind not in (Kind.NEGATE, Kind.GROUP)


def open_operator(formula: Formula, as_typed: bool = False) -> Formula | None:
    r"""The operator whose body runs to the formula's right end; `as_typed`, also in \ln\sum, which prints bracketed."""
    while formula.kind in (Kind.NEGATE, Kind.MULTIPLY) or is_slashed(formula) or as_typed and formula.style == "bare":
        formula = formula.args[body_place(formula)]
    return formula if formula.kind in _OPERATORS else None


def body_place(operator: Formula) -> int:
    """The place of the part that is written last."""
    return {Kind.OVER: 1, Kind.FUNCTION: 0}.get(operator.kind, len(operator.args) - 1)


def open_variables(term: Formula, as_typed: bool = False) -> set[Formula]:
    """The variables of the operators that are still open at the end of this term."""
    found = set()
    while operator := open_operator(term, as_typed):
        found.add(operator.args[0])
        term = operator.args[body_place(operator)]
    return found


def _reaching(terms: tuple[Formula, ...]) -> set[int]:
    """The places of the terms whose operator would take in a later term, which uses its variable."""
    operators = {place: operator for place, term in enumerate(terms[:-1]) if (operator := open_operator(term))}
    places, later = set(), set()
    for place in range(len(terms) - 2, min(operators, default=len(terms)) - 1, -1):
        later |= free_symbols(terms[place + 1])
        if place in operators and operators[place].kind is not Kind.DERIVATIVE and open_variables(terms[place]) & later:
            places.add(place)
    return places


def bracketed(formula: Formula, depth: int = 0) -> Formula:
    """The formula with a GROUP wherever printing needs one."""
    if not formula.args:
        return formula
    if depth > limits.FORMULA_DEPTH:
        raise LimitError(f"the formula is more than {limits.FORMULA_DEPTH} levels deep")
    parts, changed = [], False
    reaching = _reaching(formula.args) if formula.kind is Kind.ADD else ()
    for place, part in enumerate(formula.args):
        inner = part
        if part.args:
            inner = bracketed(part, depth + 1)
            if inner.kind is not Kind.GROUP and (place in reaching or _needs_brackets(formula, place, inner)):
                inner = Formula(Kind.GROUP, (inner,))
        elif part.kind is Kind.OPAQUE and formula.kind in (Kind.POWER, Kind.MULTIPLY, Kind.NEGATE):
            inner = Formula(Kind.GROUP, (part,)) if _is_loose(part.text) else part
        changed = changed or inner is not part
        parts.append(inner)
    return Formula(formula.kind, tuple(parts), formula.text, formula.style) if changed else formula


def _is_loose(source: str) -> bool:
    depth = 0
    for character in source:
        depth += (character in "([{") - (character in ")]}")
        if not depth and character in "+-":
            return True
    return False


def _is_base(formula: Formula) -> bool:
    if formula.kind is Kind.FUNCTION:
        return formula.text in _FENCED
    if formula.kind is Kind.EXPECTATION:
        return formula.args[0].kind not in (*_SIGNED, Kind.INTEGRAL)  # E[X-m]^2 may be the mean of a square
    return formula.kind in _BASES or formula.kind is Kind.INNER and not is_transposed(formula)


def _strength(formula: Formula) -> int:
    if formula.kind is Kind.LOGIC:
        return 3 if formula.text == "and" and formula.style == "," else _STRENGTH[formula.text]
    if formula.kind is Kind.QUANTIFIER:
        return 7 if formula.style == "dots" else 0
    return 7 if formula.kind in (Kind.RELATION, Kind.CHAIN, Kind.MEMBER, Kind.PROPERTY) else 10


def _needs_brackets(parent: Formula, place: int, part: Formula) -> bool:
    kind, inner = parent.kind, part.kind
    if kind is Kind.ADD:
        return inner is Kind.ADD
    if kind is Kind.NEGATE:
        return inner in _SIGNED
    if kind is Kind.MULTIPLY:
        if inner in _SIGNED or inner is Kind.MULTIPLY or is_slashed(part) and place > 0:
            return True
        return place < len(parent.args) - 1 and (open_operator(part) is not None or is_transposed(part))
    if kind is Kind.DIVIDE and parent.style == "/":
        if place == 0:
            return inner in _SIGNED or open_operator(part) is not None
        return inner in _SIGNED or inner is Kind.MULTIPLY or is_slashed(part)
    if kind is Kind.POWER:
        return place == 0 and not _is_base(part) and not has_power_after_name(parent)
    if kind is Kind.FUNCTION and parent.text == "factorial" or is_transposed(parent):
        return not _is_base(part)
    if kind in _OPERATORS and place == body_place(parent):
        return (
            inner is Kind.ADD
            or inner is Kind.NEGATE
            and kind is Kind.DERIVATIVE
            or _strength(part) < 9
            or _ends_early(parent, part)
        )
    if kind is Kind.LOGIC:
        return not _is_base(part) if parent.text == "complement" else _strength(part) <= _strength(parent)
    return False


def _ends_early(operator: Formula, body: Formula) -> bool:
    """Whether a reader might end the operator's body before its last factor."""
    while body.kind is Kind.NEGATE:
        body = body.args[0]
    if body.kind is not Kind.MULTIPLY and not is_slashed(body):
        return False
    factors, variable = body.args, operator.args[0]
    if operator.kind is Kind.DERIVATIVE or _ends_early(operator, factors[0]):
        return True
    last = factors[-1]
    is_sum = operator.kind is Kind.SUM or operator.text == "sum"
    if last.kind in _OPERATORS:
        return last.args[0] == variable or not is_sum and not occurs_free(variable, last)
    is_product = operator.kind is Kind.PRODUCT or operator.text == "product"
    return is_product and not occurs_free(variable, last)
