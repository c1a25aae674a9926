"""The formula as its author wrote it: nothing is cancelled, reordered or evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum, auto


class Kind(StrEnum):
    """The shapes of formula. Each comment gives the `text` and the `args` of its nodes."""

    NUMBER = auto()  # text: unsigned digits, with or without a decimal point
    SYMBOL = auto()  # text: the name in canonical LaTeX, such as N, \epsilon, \hat{R}, x', d_{\mathrm{vc}}
    CONSTANT = auto()  # text: e, pi or infinity
    INDEXED = auto()  # (symbol, *indices): x_i, x_{k-1}, R_1, a_{i,j}, y^{(i)}
    APPLY = auto()  # (symbol or indexed, *arguments): a function that symvc does not know

    GROUP = auto()  # (inner,): visible brackets
    ADD = auto()  # two or more terms; a NEGATE among them is a subtraction
    NEGATE = auto()  # (inner,)
    MULTIPLY = auto()  # two or more factors
    DIVIDE = auto()  # (numerator, denominator)
    POWER = auto()  # (base, exponent)
    ROOT = auto()  # (radicand,) or (radicand, degree)
    FUNCTION = auto()  # text: a key of FUNCTIONS; its arguments, without their brackets
    CASES = auto()  # (value, condition, value, condition, ...), and a last lone value for "otherwise"

    SUM = auto()  # (index, lower, upper, body)
    PRODUCT = auto()  # (index, lower, upper, body)
    INTEGRAL = auto()  # (variable, lower, upper, body)
    LIMIT = auto()  # text: "", "+" or "-"; (variable, point, body)
    DERIVATIVE = auto()  # text: the order in digits; (variable, body)
    OVER = auto()  # text: sum, product, sup, inf, max, min, union or intersection; (variable, body[, domain])

    BOUNDING = auto()  # (N, k): B(N,k)
    GROWTH = auto()  # (class symbol, N): m_H(N)

    PROBABILITY = auto()  # (event,)
    EXPECTATION = auto()  # (inner,)
    VARIANCE = auto()  # (inner,), or (left, right) for a covariance
    INDICATOR = auto()  # (event,)
    NORM = auto()  # (inner,) or (inner, subscript)
    INNER = auto()  # (left, right)

    RELATION = auto()  # text: one of RELATIONS; (left, right)
    CHAIN = auto()  # two or more RELATIONs, each starting with the side on which the last one ends
    LIST = auto()  # two or more formulas that share a side of a relation or a MEMBER: a, b > 0
    MEMBER = auto()  # (element, domain)
    DOMAIN = auto()  # text: Z, N, R, Z+ (from 1), R+ (above 0) or R0+ (from 0)
    INTERVAL = auto()  # text: "[]", "[)", "(]" or "()"; (lower, upper)
    RANGE = auto()  # (lower, upper): the integers {lower, ..., upper}
    SET = auto()  # its listed elements
    LOGIC = auto()  # text: and, or, not, implies, iff, union, intersection or complement
    QUANTIFIER = auto()  # text: forall or exists; (variable, body[, domain])
    PROPERTY = auto()  # text: independent, iid or random; the random variables that have it
    # `X_1, \dots, X_N` with a property, or in a relation, is a QUANTIFIER over a RANGE whose body speaks of X_i.

    OPAQUE = auto()  # text: LaTeX that was delimited but not understood, such as \dots or O(n)


RELATIONS = ("=", "!=", "<", "<=", ">", ">=", "approx")

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
GREEK = frozenset(_GREEK.split())

STATEMENTS = frozenset((Kind.RELATION, Kind.CHAIN, Kind.MEMBER, Kind.LOGIC, Kind.QUANTIFIER, Kind.PROPERTY))
_BODY_OF_BINDER = {Kind.SUM: 3, Kind.PRODUCT: 3, Kind.INTEGRAL: 3, Kind.LIMIT: 2, Kind.OVER: 1, Kind.QUANTIFIER: 1}

# The least and the greatest number of arguments. `log` takes its base, if written, second.
FUNCTIONS: dict[str, tuple[int, int | None]] = {
    **dict.fromkeys(("exp", "ln", "abs", "floor", "ceil", "factorial", "sign", "erf"), (1, 1)),
    **dict.fromkeys(("sin", "cos", "tan", "arctan", "sinh", "cosh", "tanh"), (1, 1)),
    **dict.fromkeys(("lambertw", "lambertw_lower"), (1, 1)),
    "log": (1, 2),
    "binom": (2, 2),
    "max": (2, None),
    "min": (2, None),
}


@dataclass(frozen=True, slots=True)
class Formula:
    """A node of the written tree. `style` records a choice of look, such as \\tfrac, and never bears on meaning."""

    kind: Kind
    args: tuple["Formula", ...] = ()
    text: str = ""
    style: str = field(default="", compare=False)

    def walk(self) -> Iterator["Formula"]:
        """This node and all below it, parents first."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack.extend(reversed(node.args))


INFINITY = Formula(Kind.CONSTANT, text="infinity")


def symbol(name: str) -> Formula:
    return Formula(Kind.SYMBOL, text=name)


def relation(left: Formula, sign: str, right: Formula) -> Formula:
    return Formula(Kind.RELATION, (left, right), sign)


def function(name: str, *arguments: Formula, style: str = "") -> Formula:
    return Formula(Kind.FUNCTION, arguments, name, style)


def negated(formula: Formula) -> Formula:
    return Formula(Kind.NEGATE, (formula,))


def number(value: int) -> Formula:
    digits = Formula(Kind.NUMBER, text=format(Decimal(abs(value)), "f"))  # str() refuses very long integers
    return Formula(Kind.NEGATE, (digits,)) if value < 0 else digits


def ungrouped(formula: Formula) -> Formula:
    """The formula without the brackets around it."""
    while formula.kind is Kind.GROUP:
        formula = formula.args[0]
    return formula


def is_statement(formula: Formula) -> bool:
    """Whether this is true or false (or an event), as opposed to a number."""
    return ungrouped(formula).kind in STATEMENTS


def is_index(letter: str) -> bool:
    """Whether this letter, as a subscript, counts: the t of x_t does, but not the epsilon of N_epsilon."""
    return letter == r"\ell" or not (letter.lstrip("\\") in GREEK or letter in ("x", "y", "z"))


def free_symbols(formula: Formula) -> set[Formula]:
    """The symbols that occur outside every operator that binds them."""
    if formula.kind is Kind.SYMBOL:
        return {formula}
    found = [free_symbols(part) for part in formula.args]
    if formula.kind in _BODY_OF_BINDER:
        found[_BODY_OF_BINDER[formula.kind]] -= found[0]
        del found[0]
    return set().union(*found)


def occurs_free(variable: Formula, formula: Formula) -> bool:
    return variable in free_symbols(formula)


def plain_name(text: str) -> str:
    """A symbol's name without LaTeX, as in JSON: \\epsilon is epsilon, d_{\\mathrm{vc}} is d_vc, \\hat{R} is R_hat."""
    text = re.sub(r"\\mathrm\{([^{}]*)\}", r"\1", text).replace("^{*}", "_star")
    while (undecorated := re.sub(r"\\(?:math)?([a-z]+)\{([^{}]*)\}", r"\2_\1", text)) != text:
        text = undecorated
    return re.sub(r"[\\{}]", "", text)
