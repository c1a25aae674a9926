"""The terms of the logic: simply typed, shared, and with nameless bound variables, so that nothing is captured.

Every function is total. Where mathematics leaves it undefined, as at 1/0, it has some value about which no axiom
says anything; `defined.py` gives the conditions that keep a claim away from such points.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias
from weakref import WeakValueDictionary
from zlib import crc32

# A name, or a pair (domain, range). Integers are reals. Names that start with "'" stand for any sort.
Sort: TypeAlias = "str | tuple[Sort, Sort]"
Operand: TypeAlias = "Term | int | Fraction"
INT, REAL, BOOL = "int", "real", "bool"
SEQUENCE: Sort = (INT, REAL)
FUNCTION: Sort = (REAL, REAL)
OUTCOME: Sort = (BOOL, REAL)  # of a random experiment: a number, in a wrapper

# The sorts of each operator's arguments and of its value. The polymorphic ones are in `_sort_of`.
SIGNATURES: dict[str, tuple[tuple[Sort, ...], Sort]] = {
    "pi": ((), REAL),
    **dict.fromkeys(("exp", "ln", "sqrt", "abs", "factorial", "sin", "cos", "arctan", "erf"), ((REAL,), REAL)),
    **dict.fromkeys(("lambertw", "lambertw_lower"), ((REAL,), REAL)),
    **dict.fromkeys(("pow", "max", "min", "binom"), ((REAL, REAL), REAL)),
    "floor": ((REAL,), INT),
    **dict.fromkeys(("sum", "product"), ((SEQUENCE, REAL, REAL), REAL)),
    "ite": ((BOOL, REAL, REAL), REAL),
    **dict.fromkeys(("le", "lt"), ((REAL, REAL), BOOL)),
    "not": ((BOOL,), BOOL),
    "implies": ((BOOL, BOOL), BOOL),
    "expect": (("law", (OUTCOME, REAL)), REAL),
    "has_mean": (("law", (OUTCOME, REAL)), BOOL),
    "weighted": ((SEQUENCE, REAL), "law"),  # the law that gives the outcomes 1 to n these weights
    "derivative": ((FUNCTION, REAL), REAL),
    "slope": ((FUNCTION, REAL, REAL), BOOL),  # f has, at x, the derivative d
    "continuous": ((FUNCTION, REAL), BOOL),
    "eventually": (((REAL, BOOL),), BOOL),  # for all large t
    "tends": ((FUNCTION, REAL), BOOL),  # as t grows
    "limit": ((FUNCTION,), REAL),
    "limit_at": ((FUNCTION, REAL), REAL),
    "integral": ((FUNCTION, REAL, REAL), REAL),
    "integrable": ((FUNCTION, REAL, REAL), BOOL),
}
_CLOSED_ON_INTEGERS = {"add", "mul", "abs", "max", "min", "factorial", "binom"}


class SortError(TypeError):
    """A term that the logic does not have."""


class Term:
    """Equal terms are one object, so `is` and `==` compare structure. Build them with `make` or the operators."""

    __slots__ = ("op", "args", "data", "sort", "free", "loose", "size", "key", "__weakref__")

    def __init__(self, op: str, args: tuple["Term", ...], data: Any) -> None:
        self.op, self.args, self.data = op, args, data
        self.sort: Sort = _sort_of(op, args, data)
        free: frozenset[Term] = frozenset((self,)) if op == "var" else frozenset()
        loose, size = data[0] + 1 if op == "bound" else 0, 1
        for arg in args:
            free = free if arg.free <= free else arg.free | free
            loose, size = max(loose, arg.loose), size + arg.size
        self.free: frozenset[Term] = free
        self.loose: int = max(loose - 1, 0) if op == "lambda" else loose  # binders needed above this term
        self.size: int = size
        name = data[0] if op in ("var", "const") else op
        detail = hash(data) if op == "num" else data[0] if op == "bound" else crc32(name.encode())
        if op == "num" and data == -2:
            detail = crc32(b"-2")  # Python gives -1 and -2 one hash, which would leave k - 1 and k - 2 in no order
        # An order that is the same in every run, unlike that of addresses or of string hashes.
        self.key: tuple[int, str, int] = (size, name, hash((detail, *[arg.key[2] for arg in args])))

    def __repr__(self) -> str:
        if self.op in ("var", "const", "num", "bound"):
            return str(self.data) if self.op == "num" else "#" * (self.op == "bound") + str(self.data[0])
        sign = {"add": " + ", "mul": "*", "pow": "^", "le": " <= ", "lt": " < ", "eq": " = "}.get(self.op)
        parts = map(repr, self.args)
        return f"({sign.join(parts)})" if sign else f"{self.op}({', '.join(parts)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return make, (self.op, self.args, self.data)

    def __call__(self, *arguments: Operand) -> "Term":
        result = self
        for argument in arguments:
            result = make("app", (result, lift(argument)))
        return result

    def __add__(self, other: Operand) -> "Term":
        return add(self, other)

    def __radd__(self, other: Operand) -> "Term":
        return add(other, self)

    def __neg__(self) -> "Term":
        return num(-self.data) if self.op == "num" else mul(-1, self)

    def __sub__(self, other: Operand) -> "Term":
        return add(self, -lift(other))

    def __rsub__(self, other: Operand) -> "Term":
        return add(other, -self)

    def __mul__(self, other: Operand) -> "Term":
        return mul(self, other)

    def __rmul__(self, other: Operand) -> "Term":
        return mul(other, self)

    def __truediv__(self, other: Operand) -> "Term":
        return mul(self, inverse(lift(other)))

    def __rtruediv__(self, other: Operand) -> "Term":
        return inverse(self) if other == 1 else mul(other, inverse(self))

    def __pow__(self, other: Operand) -> "Term":
        return call("pow", self, other)

    def __le__(self, other: Operand) -> "Term":
        return call("le", self, other)

    def __lt__(self, other: Operand) -> "Term":
        return call("lt", self, other)

    def __ge__(self, other: Operand) -> "Term":
        return call("le", other, self)

    def __gt__(self, other: Operand) -> "Term":
        return call("lt", other, self)

    def __bool__(self) -> bool:
        # Python would read `a < b < c` as `b < c`, and sort terms at random.
        raise SortError("a term has no truth value: use `conj` for chains and `.key` for order")


def fits(sort: Sort, wanted: Sort) -> bool:
    if isinstance(sort, tuple) and isinstance(wanted, tuple):
        return sort[0] == wanted[0] and fits(sort[1], wanted[1])
    return sort == wanted or (sort, wanted) == (INT, REAL)


def _sort_of(op: str, args: tuple[Term, ...], data: Any) -> Sort:
    sorts = [arg.sort for arg in args]
    result: Sort | None = None
    if data is not None:
        match op, sorts, data:
            case "num", [], int() | Fraction():
                result = INT if isinstance(data, int) else REAL
            case ("var", [], (str(), sort)) | ("bound", [], (int(), sort)):
                result = sort
            case "const", [], (str(), Term() as body) if not (body.free or body.loose or _is_generic(body)):
                result = body.sort
            case "lambda", [body], _ if _binds(args[0], 0, data, set()):
                result = (data, body)
    elif op in SIGNATURES or op in ("add", "mul", "and", "or"):
        common = REAL if op in ("add", "mul") else BOOL
        wanted, value = SIGNATURES.get(op) or ((common,) * len(args), common)
        if len(sorts) == len(wanted) and all(map(fits, sorts, wanted)) and (op in SIGNATURES or _is_list(op, args)):
            whole = op in _CLOSED_ON_INTEGERS or (op == "pow" and args[1].op == "num" and args[1].data >= 0)
            result = INT if whole and all(sort == INT for sort in sorts) else value
    else:
        match op, sorts:
            case "app", [(domain, value), sort] if fits(sort, domain):
                result = value
            case "sup" | "maximum", [(domain, "bool"), values] if fits(values, (domain, REAL)):
                result = REAL
            case "eq", [left, right] if fits(left, right) or fits(right, left):
                result = BOOL
            case "forall" | "finite" | "card" | "choose", [(domain, "bool")]:
                result = {"card": INT, "choose": domain}.get(op, BOOL)
    if result is None:
        raise SortError(f"{op} does not apply to {', '.join(map(str, sorts))}")
    return result


def _is_list(op: str, args: tuple[Term, ...]) -> bool:
    """An empty conjunction is true and an empty disjunction false; otherwise there are at least two parts."""
    return len(args) > 1 or (not args and op in ("and", "or"))


def _binds(body: Term, depth: int, sort: Sort, seen: set[tuple[Term, int]]) -> bool:
    """Whether each use of the variable bound `depth` binders above has its sort."""
    if body.loose <= depth or (body, depth) in seen:
        return True
    seen.add((body, depth))
    if body.op == "bound":
        return bool(body.data[0] != depth or body.data[1] == sort)
    return all(_binds(arg, depth + (body.op == "lambda"), sort, seen) for arg in body.args)


def _is_generic(term: Term) -> bool:
    return any(_has_sort_variable(part.sort) for part in subterms(term))


def _has_sort_variable(sort: Sort) -> bool:
    return any(map(_has_sort_variable, sort)) if isinstance(sort, tuple) else sort.startswith("'")


_TERMS: WeakValueDictionary[tuple[str, tuple[Term, ...], Any], Term] = WeakValueDictionary()


def make(op: str, args: tuple[Term, ...] = (), data: Any = None) -> Term:
    """The one term with these parts. Applying a lambda gives its body."""
    if op == "num" and data.denominator == 1:
        data = int(data.numerator)
    term = _TERMS.get((op, args, data))
    if term is None:
        term = Term(op, args, data)
        if op == "app" and args[0].op == "lambda":
            return _fill(args[0].args[0], args[1])
        term = _TERMS.setdefault((op, args, data), term)
    return term


def num(value: int | Fraction) -> Term:
    return make("num", (), value)


def lift(value: Operand) -> Term:
    return value if isinstance(value, Term) else num(value)


def var(name: str, sort: Sort = REAL) -> Term:
    return make("var", (), (name, sort))


def variables(names: str, sort: Sort = REAL) -> list[Term]:
    return [var(name, sort) for name in names.split()]


def define(name: str, body: Term) -> Term:
    """A name for a closed term. It carries its body, so a definition can add nothing and clash with nothing."""
    return make("const", (), (name, body))


def call(op: str, *args: Operand) -> Term:
    return make(op, tuple([lift(arg) for arg in args]))


def add(*terms: Operand) -> Term:
    return call("add", *terms) if len(terms) > 1 else lift(terms[0] if terms else 0)


def mul(*factors: Operand) -> Term:
    return call("mul", *factors) if len(factors) > 1 else lift(factors[0] if factors else 1)


def inverse(term: Term) -> Term:
    return num(1 / Fraction(term.data)) if term.op == "num" and term.data != 0 else term**-1


def literal_power(term: Term) -> int | None:
    """The exponent of a power that belongs to ring arithmetic."""
    exponent = term.args[1].data if term.op == "pow" and term.args[1].op == "num" else None
    return exponent if isinstance(exponent, int) else None


def subterms(term: Term, enter: Callable[[Term], bool] = lambda _: True) -> Iterator[Term]:
    """Each distinct subterm once, parents first, going only into those that `enter` accepts."""
    seen, stack = set(), [term]
    while stack:
        if (part := stack.pop()) not in seen:
            seen.add(part)
            yield part
            if enter(part):
                stack.extend(reversed(part.args))


def _transform(term: Term, change: Callable[[Term, int], Term | None]) -> Term:
    """Rebuild from the top: `change` gets each subterm and its number of binders, and returns None to go into it."""
    done: dict[tuple[Term, int], Term] = {}

    def visit(part: Term, depth: int) -> Term:
        result = change(part, depth)
        if result is None and (result := done.get((part, depth))) is None:
            below = depth + (part.op == "lambda")
            args = tuple([visit(arg, below) for arg in part.args])
            result = done[part, depth] = part if args == part.args else make(part.op, args, part.data)
        return result

    return visit(term, 0)


def _shift(term: Term, by: int) -> Term:
    def change(part: Term, depth: int) -> Term | None:
        if part.loose <= depth or by == 0:
            return part
        return make("bound", (), (part.data[0] + by, part.data[1])) if part.op == "bound" else None

    return _transform(term, change)


@lru_cache(maxsize=4096)
def _fill(body: Term, value: Term) -> Term:
    def change(part: Term, depth: int) -> Term | None:
        if part.loose <= depth:
            return part
        if part.op != "bound":
            return None
        return _shift(value, depth) if part.data[0] == depth else make("bound", (), (part.data[0] - 1, part.data[1]))

    return _transform(body, change)


def lam(variable: Term, body: Operand) -> Term:
    """The function that takes `variable` to `body`."""
    if variable.op != "var" or lift(body).loose:
        raise SortError("only a variable can be bound, and only in a whole term")

    def change(part: Term, depth: int) -> Term | None:
        if part is variable:
            return make("bound", (), (depth, variable.sort))
        return None if variable in part.free else part

    return make("lambda", (_transform(lift(body), change),), variable.sort)


def replace(term: Term, table: Mapping[Term, Term]) -> Term:
    """Replace whole subterms, all at once and outermost first."""
    if all(old.op == "var" for old in table):
        return _transform(term, lambda part, _: part if part.free.isdisjoint(table) else table.get(part))
    return _transform(term, lambda part, _: table.get(part))


def resort(term: Term, table: Mapping[str, Sort]) -> Term:
    """Put sorts in place of sort variables."""
    done: dict[Term, Term] = {}

    def new(sort: Sort) -> Sort:
        if isinstance(sort, tuple):
            return new(sort[0]), new(sort[1])
        return table.get(sort, sort) if sort.startswith("'") else sort

    def visit(part: Term) -> Term:
        if part not in done:
            data = (part.data[0], new(part.sort)) if part.op in ("var", "bound") else part.data
            done[part] = make(part.op, tuple(map(visit, part.args)), new(data) if part.op == "lambda" else data)
        return done[part]

    return visit(term)


def fresh(name: str, sort: Sort, *avoid: Term) -> Term:
    """A variable whose name no free variable of `avoid` has."""
    taken = {variable.data[0] for term in avoid for variable in term.free}
    while name in taken:
        name += "'"
    return var(name, sort)


def open_lambda(function: Term, name: str, *avoid: Term) -> tuple[Term, Term]:
    """A fresh variable, and the function's value at it."""
    if not isinstance(function.sort, tuple):
        raise SortError(f"{function} is not a function")
    variable = fresh(name, function.sort[0], function, *avoid)
    return variable, function(variable)


def ordered(terms: frozenset[Term] | set[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: term.key)
