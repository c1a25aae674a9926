"""Which letters are random and which are constant. Each choice made here is added to the givens, for all to see."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from symvc.errors import UnsupportedError
from symvc.terms.meaning.scope import BINDERS, Scope, free_symbols, members, occurrences, parts
from symvc.terms.written import Formula, Kind, symbol, ungrouped

MEANS = (Kind.PROBABILITY, Kind.EXPECTATION, Kind.VARIANCE)
NAMES = (Kind.SYMBOL, Kind.INDEXED, Kind.APPLY)
_USUALLY_RANDOM = {*"XYZUVW", r"\xi"}
_POINTS = {*"xyz"}
_USUALLY_CONSTANT = _POINTS | {
    *"abcdhijkmnpqrstuvwBCKMN",
    *r"\alpha \beta \gamma \delta \epsilon \eta \theta \lambda \mu \rho \sigma \tau".split(),
    r"E_{\mathrm{out}}",
}


class Use(NamedTuple):
    """One occurrence of a name that no operator binds."""

    name: str
    node: Formula
    means: tuple[Formula, ...]  # the P, E and Var around it, the outermost first
    is_event: bool


def name_in(scope: Scope, node: Formula) -> str:
    """The name of a symbol, or of the function of which `node` is a value. The sequence of the x_i is x_."""
    return scope.variable_name(node) or name_in(scope, node.args[0]) + "_" * (node.kind is Kind.INDEXED)


def uses(
    scope: Scope,
    node: Formula,
    bound: frozenset[str] = frozenset(),
    means: tuple[Formula, ...] = (),
    is_event: bool = False,
) -> Iterator[Use]:
    arguments = dict(enumerate(node.args))
    if node.kind in NAMES:
        if (name := name_in(scope, node)) not in bound:
            yield Use(name, node, means, is_event)
        arguments = {} if scope.variable_name(node) else dict(enumerate(node.args[1:]))
    elif node.kind in (*BINDERS, Kind.GROWTH):
        del arguments[0]
    if node.kind in (Kind.OVER, Kind.QUANTIFIER, Kind.MEMBER) and node.args[-1].kind is Kind.SYMBOL:
        arguments.pop(1 if node.kind is Kind.MEMBER else 2, None)  # a class
    is_logic = node.kind in (Kind.PROBABILITY, Kind.INDICATOR, Kind.LOGIC)
    for position, arg in arguments.items():
        binds = position in BINDERS.get(node.kind, ())
        names = {scope.variable_name(each) or "" for each in members(node.args[0])} if binds else set()
        joins = binds and (node.kind is Kind.QUANTIFIER or node.text in ("union", "intersection"))
        inner = (*means, node) if node.kind in MEANS else means
        yield from uses(scope, arg, bound | names, inner, is_logic or joins or (is_event and node.kind is Kind.GROUP))


def declared(scope: Scope, formulas: Sequence[Formula], *words: str) -> set[str]:
    properties = [
        node for each in formulas for node in each.walk() if node.kind is Kind.PROPERTY and node.text in words
    ]
    names = {name_in(scope, arg) for node in properties for arg in node.args if arg.kind in NAMES}
    nodes = [node for each in formulas for node in each.walk() if node.kind is not Kind.PROPERTY]
    alone = {arg.text for node in nodes for arg in node.args[node.kind is Kind.INDEXED :]}
    # Where x occurs only as the letter of a sequence, what is said of x is said of the x_i.
    return names | {f"{name}_" for name in names - alone if name in scope.sequences}


def equation_in(given: Formula) -> tuple[Formula, Formula] | None:
    """The name and the value, if the given is `name = value`, perhaps for all values of some symbols."""
    while (given.kind, given.text, len(given.args)) == (Kind.QUANTIFIER, "forall", 2):
        given = ungrouped(given.args[1])
    is_equation = (given.kind, given.text) == (Kind.RELATION, "=") and given.args[1].kind is not Kind.LIST
    return (given.args[0], given.args[1]) if is_equation and given.args[0].kind in NAMES else None


def _letter(name: str) -> str:
    """X for X_1, X' and \\bar{X}."""
    return name.removeprefix("\\bar{").removeprefix("\\tilde{").split("_")[0].rstrip("'}")


def _is_usual_constant(name: str) -> bool:
    is_noise = name in ("\\sigma_", "\\epsilon_", "\\eta_") or name.startswith("\\bar")
    return name in _USUALLY_CONSTANT or (_letter(name) in _USUALLY_CONSTANT and not is_noise)


def with_reading(scope: Scope, claims: Sequence[Formula], given: Sequence[Formula]) -> list[Formula]:
    """The givens, and two more that say which other letters are taken as random and which as constant."""
    given = [_with_range(scope, [*claims, *given], formula) for formula in given]
    given = [_of_each_member(scope, claims, given, formula) for formula in given]
    formulas, stated = [*claims, *given], [part for formula in given for part in parts(formula)]
    found = [use for formula in formulas for use in uses(scope, formula)]
    said_random = declared(scope, formulas, "random", "independent", "iid")
    said_constant = declared(scope, given, "constant")
    events = {use.name for use in found if use.is_event}
    if clash := sorted((said_random | events) & said_constant):
        raise UnsupportedError(f"{clash[0]} is given as both random and constant")
    random = _inferred(scope, claims, stated, found, said_random | events, said_constant)
    averaged = {use.name for use in found if use.means and use.node.kind is not Kind.APPLY}
    averaged |= {use.name for use in found if use.means and not _has_random(scope, use.node, random)}
    averaged -= scope.integers
    for word, names in (("random", random - said_random - events), ("constant", averaged - random - said_constant)):
        nodes = {use.name: use.node for use in found if use.name in names}
        subjects = [_subject(scope, node) for _, node in sorted(nodes.items())]
        given += [Formula(Kind.PROPERTY, tuple(subjects), word)] if subjects else []
    return given


def _subject(scope: Scope, node: Formula) -> Formula:
    if scope.variable_name(node):
        return node
    return (
        replace(node, args=(node.args[0], symbol("i"))) if node.kind is Kind.INDEXED else _subject(scope, node.args[0])
    )


def _has_random(scope: Scope, formula: Formula, random: set[str]) -> bool:
    """Whether the value of `formula` depends on the outcome."""
    return any(use.name in random and not use.means for use in uses(scope, formula))


def _inferred(
    scope: Scope, claims: Sequence[Formula], stated: list[Formula], found: list[Use], said: set[str], fixed: set[str]
) -> set[str]:
    equations = [(name_in(scope, pair[0]), *pair) for part in stated if (pair := equation_in(part))]
    inside = [use for use in found if use.means]
    outside = {use.name for claim in claims for use in uses(scope, claim) if not use.means}
    counts = [arg for formula in (*claims, *stated) for node in formula.walk() for arg in _counting(node)]
    fixed = fixed | {use.name for arg in counts for use in uses(scope, arg)}
    random = set(said)

    def take(names: set[str]) -> None:
        """What a given defines by something random is random too."""
        random.update(names - fixed)
        for _ in equations:
            tied = [(name, left) for name, left, right in equations if _has_random(scope, right, random)]
            random.update({name for name, left in tied if not _has_random(scope, left, random)} - fixed)

    def undecided(use: Use) -> bool:
        is_point = use.node.kind is Kind.APPLY and any(_letter(each.name) in _POINTS for each in uses(scope, use.node))
        return not (is_point or _has_random(scope, use.node, random) or any(use.name == name for name, *_ in equations))

    is_function = {use.name for use in found if use.node.kind is Kind.APPLY}
    take({use.name for use in (found if inside else ()) if _letter(use.name) in _USUALLY_RANDOM} - is_function)
    for functions in (False, True):
        unusual = [use for use in inside if not _is_usual_constant(use.name) and use.name not in outside]
        doubtful = {use.name for use in unusual if (use.name in is_function) == functions}
        take(doubtful - {use.name for use in found if not undecided(use)})
    # An equation between one random letter and constants would make that letter constant too.
    for part in stated:
        linked = {use.name for use in uses(scope, part) if not use.means}
        if (part.kind, part.text) == (Kind.RELATION, "=") and len(linked & random) == 1 and not equation_in(part):
            take(linked & {use.name for use in inside})
    # An author who averages something means that something in it is random.
    for mean in sorted(dict.fromkeys(use.means[-1] for use in inside), key=lambda node: len(list(node.walk()))):
        own = [use.name for use in inside if use.means[-1] == mean]
        for _ in equations:
            own += [
                use.name
                for name, _, right in equations
                if name in own
                for use in uses(scope, right)
                if not use.means and use.name not in own
            ]
        names = set(own) - fixed - {name for name, *_ in equations}
        if random.isdisjoint(own):
            points = {name for name in names if _letter(name) in _POINTS}
            unusual_names = {name for name in names if not _is_usual_constant(name)}
            take(points - outside or unusual_names or names - outside or points)
    return random


def _counting(node: Formula) -> tuple[Formula, ...]:
    return node.args[1:3] if node.kind in (Kind.SUM, Kind.PRODUCT) else node.args if node.kind is Kind.RANGE else ()


def usual_range(formulas: Sequence[Formula], name: Formula) -> Formula:
    """The range of the sums and products that run over the sequence or the index `name`, if there is just one."""
    folds = [node for formula in formulas for node, _ in occurrences(formula) if node.kind in (Kind.SUM, Kind.PRODUCT)]
    ranges = {node.args[1:3] for node in folds if name in node.walk()}
    if len(ranges) != 1:
        raise UnsupportedError(
            rf"the range of the index of {name.text} is needed, as in X_1, \dots, X_N or 1 \le i \le N"
        )
    return Formula(Kind.RANGE, ranges.pop())


def _with_range(scope: Scope, formulas: Sequence[Formula], given: Formula) -> Formula:
    """`X_i independent` speaks of the X_i that the sums run over."""
    if (given.kind, given.text) == (Kind.LOGIC, "and"):
        return replace(given, args=tuple(_with_range(scope, formulas, arg) for arg in given.args))
    if given.kind is not Kind.PROPERTY or given.text not in ("independent", "iid") or len(given.args) > 1:
        return given
    member = given.args[0]
    if member.kind is not Kind.INDEXED or len(member.args) != 2 or member.args[1].kind is not Kind.SYMBOL:
        raise UnsupportedError("independence needs two or more variables, or a sequence")
    domain = usual_range(formulas, member.args[0])
    index = member.args[1] if member.args[1] not in domain.walk() else symbol("i")
    body = replace(given, args=(replace(member, args=(member.args[0], index)),))
    return Formula(Kind.QUANTIFIER, (index, body, domain), "forall", "dots")


def _of_each_member(scope: Scope, claims: Sequence[Formula], given: Sequence[Formula], formula: Formula) -> Formula:
    """Beside an independent sequence, a given about X_i is about each member, unless i has a meaning of its own."""
    sampled = [use.node for use in uses(scope, formula) if use.name in declared(scope, given, "independent", "iid")]
    indices = [node.args[1] for node in sampled if node.kind is Kind.INDEXED and node.args[1].kind is Kind.SYMBOL]
    taken = {name for claim in claims for name in free_symbols(claim)}
    nodes = [pair for each in given for pair in occurrences(each) if pair[0].kind is not Kind.INDEXED]
    taken |= {arg.text for node, bound in nodes for arg in node.args[node.kind in BINDERS :] if arg.text not in bound}
    if any(node.kind is Kind.PROPERTY for node in formula.walk()):
        return formula
    for index in dict.fromkeys(indices):
        if index.text in free_symbols(formula) - taken:
            formula = Formula(Kind.QUANTIFIER, (index, formula), "forall")
    return formula
