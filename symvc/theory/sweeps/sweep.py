"""Sweeps: bounds against any of their quantities, growth functions against N, and Hoeffding against the truth."""

from collections.abc import Iterable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction

from symvc.errors import SymvcError
from symvc.latex.printer import latex
from symvc.report.prose import listed
from symvc.theory.bounds.catalogue import BOUNDS, GROWTHS, Bound, Statement
from symvc.theory.bounds.custom import as_bound, as_growth
from symvc.theory.bounds.notation import SYMBOLS, UNKNOWNS
from symvc.theory.classes.catalogue import growth_count
from symvc.theory.finite.tails import binomial_tail
from symvc.theory.numeric.quantities import rational, typeset
from symvc.theory.solver.equation import Model, model
from symvc.theory.solver.problem import ConditionError
from symvc.theory.solver.question import usual_name
from symvc.theory.solver.solve import NoSolutionError, solve_model
from symvc.theory.sweeps.curves import Cell, Curves
from symvc.theory.sweeps.ranges import is_range, values_of

DIGITS = 6
# Solving this for epsilon evaluates a growth bound, with its conditions checked and its digits certified.
_GROWTH_ITSELF = Bound("growth", r"\epsilon = m_{\mathcal{H}}(N)", is_argued=True)
_LONGEST_COUNT = 10**15  # a greater one is shown rounded up


def sweep(
    bound: object = "vc",
    growth: object = "sauer",
    *,
    parameters: Mapping[str, object] | None = None,
    points: object = None,
    digits: int = DIGITS,
    **quantities: object,
) -> Curves:
    """As `solve`, with one quantity given as a list or as "A..B". Lists of bounds or growths are compared."""
    pairs = [model(as_bound(b), as_growth(g)) for b in _several(bound, "bound") for g in _several(growth, "growth")]
    models = list({(each.bound, each.growth): each for each in pairs}.values())
    offered = {**quantities, **(parameters or {})}
    given = {usual_name(name, models[0]): value for name, value in offered.items() if value is not None}
    symbols = {name: symbol for each in models for name, symbol in each.symbols.items()}
    if unused := [name for name in given if name not in symbols]:
        raise SymvcError(f"{unused[0]} has no part in this sweep, which takes {', '.join(symbols)}")
    missing = [name for name in UNKNOWNS if name in symbols and name not in given]
    swept = [name for name, value in given.items() if is_range(value)]
    if len(missing) != 1:
        raise SymvcError(f"give all but one of {', '.join(name for name in UNKNOWNS if name in symbols)}")
    if len(swept) > 1:
        raise SymvcError(f"only one quantity can be swept, but {listed(swept)} each have several values")
    over = (swept or [name for name in symbols if name in given])[0]
    xs = values_of(given.pop(over), over, points)
    fixed = {name: rational(value, name) for name, value in given.items()}
    columns = {_label(each, models): _column(each, fixed, over, xs, digits) for each in models}
    x_label, y_label = (f"${latex(symbols[name])}$" for name in (over, missing[0]))
    settings = listed([f"${latex(symbols[name])} = {typeset(value)}$" for name, value in fixed.items()])
    growths = {each.growth for each in models if each.growth}
    using = rf", with $m_{{\mathcal{{H}}}}(N) \le {growths.pop().latex}$" if len(growths) == 1 else ""
    caption = f"{y_label} against {x_label}{settings and ', for '}{settings}{using}."
    name = "".join(char for char in f"{missing[0]}-against-{over}" if char.isalnum() or char == "-").lower()
    return Curves(name, caption, x_label, tuple(xs), y_label, columns, missing[0] in ("epsilon", "delta"))


def growth_sweep(
    growth: object = tuple(GROWTHS), *, n: object = "1..12", dvc: object = None, points: object = None
) -> Curves:
    """Growth bounds, or the growth functions of classes, against 2^N."""
    xs = values_of(n, "N", points)
    columns = {}
    for each in map(as_growth, [*_several(growth, "growth"), "2^N"]):
        chosen = model(_GROWTH_ITSELF, each)
        if "dvc" in chosen.symbols and dvc is None:
            raise SymvcError(f"growth {each.name} needs dvc")
        fixed = {"dvc": rational(dvc, "dvc")} if "dvc" in chosen.symbols else {}
        cells = _column(chosen, fixed, "N", xs, DIGITS)
        label = _name(each) if _name(each) not in columns else f"${each.latex}$"
        columns[label] = tuple(_exactly(chosen, fixed, x, cell) for x, cell in zip(xs, cells, strict=True))
    setting = "" if dvc is None else f", for ${latex(SYMBOLS['dvc'])} = {typeset(rational(dvc, 'dvc'))}$"
    return Curves("growth", f"Growth against $2^N${setting}.", "$N$", tuple(xs), "dichotomies", columns)


def tail_sweep(mu: object, epsilon: object, n: object = range(1, 201), points: object = None) -> Curves:
    """The exact chance that a sample's frequency is more than epsilon from mu, beside Hoeffding's bound on it."""
    xs, tolerance = values_of(n, "N", points), rational(epsilon, "epsilon")
    bound = _column(model(BOUNDS["hoeffding"], GROWTHS["sauer"]), {"epsilon": tolerance}, "N", xs, DIGITS)
    context = Context(DIGITS, Emin=MIN_EMIN, Emax=MAX_EMAX)
    tails = tuple(context.divide(*binomial_tail(x, mu, tolerance).as_integer_ratio()) for x in xs)
    event = r"$P(|\nu - \mu| > \epsilon)$"
    setting = rf"$\mu = {typeset(rational(mu, 'mu'))}$ and $\epsilon = {typeset(tolerance)}$"
    columns = {"Hoeffding's bound": bound, "exact": tails}
    return Curves(
        "binomial-tail", f"{event} and Hoeffding's bound, for {setting}.", "$N$", tuple(xs), event, columns, True
    )


def _several(given: object, what: str) -> list[object]:
    found = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not found:
        raise SymvcError(f"give at least one {what}")
    return found


def _name(statement: Statement) -> str:
    return statement.name if statement.source else f"${statement.latex}$"


def _label(chosen: Model, models: list[Model]) -> str:
    if chosen.growth is None or len({each.growth for each in models} - {None}) == 1:
        return _name(chosen.bound)
    same_bound = len({each.bound for each in models}) == 1
    return _name(chosen.growth) if same_bound else f"{_name(chosen.bound)}, {_name(chosen.growth)}"


def _column(
    chosen: Model, fixed: Mapping[str, Fraction], over: str, xs: list[Fraction], digits: int
) -> tuple[Cell, ...]:
    """A cell is empty where the bound is not true or has no solution. If it is nowhere true, that is an error."""
    cells: list[Cell] = []
    refusals = []
    for x in xs:
        given = {name: value for name, value in {**fixed, over: x}.items() if name in chosen.symbols}
        try:
            cells.append(solve_model(chosen, given, digits).value)
        except (ConditionError, NoSolutionError) as error:
            cells.append(None)
            refusals += [error] if isinstance(error, ConditionError) else []
    if len(refusals) == len(xs):
        raise refusals[0]
    return tuple(cells)


def _exactly(chosen: Model, fixed: Mapping[str, Fraction], n: Fraction, rounded: Cell) -> Cell:
    if rounded is None or rounded > _LONGEST_COUNT or chosen.growth is None:
        return rounded
    return growth_count(chosen.growth, int(n), int(fixed.get("dvc", 0))) or rounded
