"""A formula as one line of Unicode text, for terminals."""

import re
import unicodedata
from collections.abc import Callable

from symvc.latex import vocabulary as v
from symvc.latex.brackets import bracketed, open_operator
from symvc.latex.printer import PROPERTIES, spelled_out
from symvc.terms.written import Formula, Kind, plain_name

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥", "approx": "≈"}
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "vec": "\u20d7", "dot": "\u0307", "cal": "", "bb": ""}
_LETTERS = {**v.GREEK_CHARACTERS, "ell": "ℓ", "varphi": "φ", "phi": "ϕ"}
_FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}
_FUNCTIONS = {"binom": "C", "lambertw": "W₀", "lambertw_lower": "W₋₁"}
_OPERATORS = {"sum": "Σ", "product": "Π", "union": "⋃", "intersection": "⋂"}
_CONNECTIVES = {"implies": "⇒", "iff": "⇔", "union": "∪", "intersection": "∩"}
_DOMAINS = {"Z": "ℤ", "N": "ℕ", "R": "ℝ", "Z+": "{1, 2, …}", "R+": "(0, ∞)", "R0+": "[0, ∞)"}
_CONSTANTS = {"e": "e", "pi": "π", "infinity": "∞"}
_LOOSE = (Kind.ADD, Kind.NEGATE, Kind.MULTIPLY, Kind.DIVIDE, Kind.INTEGRAL, Kind.OPAQUE)


def plain(formula: Formula) -> str:
    """The formula as readable text, such as 4·m_H(2N)·exp(-ε²·N/8) ≤ δ."""
    return _show(bracketed(formula))


def _show(formula: Formula) -> str:
    return _PRINTERS[formula.kind](formula)


def _commas(parts: tuple[Formula, ...]) -> str:
    return ", ".join(map(_show, parts))


def _tight(formula: Formula) -> str:
    """The formula in brackets, unless it holds together without them."""
    return f"({_show(formula)})" if formula.kind in _LOOSE or open_operator(formula) else _show(formula)


def _script(mark: str, parts: tuple[Formula, ...]) -> str:
    shown = _commas(parts)
    if mark == "^" and re.fullmatch(r"-?[0-9]{1,3}", shown):
        return shown.translate(_RAISED)
    is_simple = len(parts) == 1 and (not parts[0].args or parts[0].kind is Kind.GROUP)
    return mark + (shown if is_simple else f"({shown})")


def _name(formula: Formula) -> str:
    name = re.sub(r"[A-Za-z]+", lambda word: _LETTERS.get(word[0], word[0]), plain_name(formula.text))
    name = re.sub(r"([A-Za-z])_bf", _bold, name)
    name = re.sub(r"_([a-z]+)", lambda mark: _ACCENTS.get(mark[1], mark[0]), name)
    return _printable(name.replace("_star", "*"))


def _bold(found: re.Match[str]) -> str:
    return unicodedata.lookup(f"MATHEMATICAL BOLD {'SMALL' if found[1].islower() else 'CAPITAL'} {found[1].upper()}")


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _indexed(formula: Formula) -> str:
    head, *indices = formula.args
    upper = f"^({_show(indices.pop())})" if formula.style == "super" else ""
    return _show(head) + (_script("_", tuple(indices)) if indices else "") + upper


def _sum(formula: Formula) -> str:
    terms = (f" - {_show(t.args[0])}" if t.kind is Kind.NEGATE else f" + {_show(t)}" for t in formula.args[1:])
    return _show(formula.args[0]) + "".join(terms)


def _product(formula: Formula) -> str:
    shown = ""
    for place, factor in enumerate(formula.args):
        text = _tight(factor) if factor.kind is Kind.DIVIDE else _show(factor)
        leading = factor.args[0] if factor.kind is Kind.POWER else factor
        is_snug = place == 1 and formula.args[0].kind is Kind.NUMBER and leading.kind in (Kind.SYMBOL, Kind.GROUP)
        shown += text if is_snug or not place else "·" + text
    return shown


def _quotient(formula: Formula) -> str:
    top, bottom = formula.args
    is_product = top.kind is Kind.MULTIPLY and not open_operator(top)
    return f"{_show(top) if is_product else _tight(top)}/{_tight(bottom)}"


def _power(formula: Formula) -> str:
    base = formula.args[0]
    needs_brackets = base.kind is Kind.ROOT or base.kind is Kind.FUNCTION and formula.style == "function"
    return (f"({_show(base)})" if needs_brackets else _tight(base)) + _script("^", formula.args[1:])


def _root(formula: Formula) -> str:
    if len(formula.args) > 1:
        return f"root({_commas(formula.args)})"
    radicand = formula.args[0]
    return f"√({_show(radicand)})" if radicand.args and radicand.kind is not Kind.GROUP else "√" + _show(radicand)


def _function(formula: Formula) -> str:
    name, arguments = formula.text, formula.args
    if name in _FENCES:
        return _show(arguments[0]).join(_FENCES[name])
    if name == "factorial":
        return f"({_show(arguments[0])})!" if arguments[0].kind is Kind.ROOT else _show(arguments[0]) + "!"
    if name == "log" and len(arguments) == 2:
        name, arguments = name + _script("_", arguments[1:]), arguments[:1]
    return f"{_FUNCTIONS.get(name, name)}({_commas(arguments)})"


def _cases(formula: Formula) -> str:
    conditions = [*("if " + _show(condition) for condition in formula.args[1::2]), "otherwise"]
    return "{" + "; ".join(f"{_show(a)} {b}" for a, b in zip(formula.args[::2], conditions, strict=False)) + "}"


def _series(formula: Formula) -> str:
    index, low, high, body = map(_show, formula.args)
    return f"{_OPERATORS[formula.kind]}_{{{index}={low}..{high}}} {body}"


def _integral(formula: Formula) -> str:
    variable, low, high, body = map(_show, formula.args)
    return f"∫_{{{low}..{high}}} {body} d{variable}"


def _limit(formula: Formula) -> str:
    variable, point, body = map(_show, formula.args)
    return f"lim_{{{variable}→{point}{formula.text}}} {body}"


def _derivative(formula: Formula) -> str:
    order = "" if formula.text == "1" else formula.text.translate(_RAISED)
    return f"d{order}/d{_show(formula.args[0])}{order} {_tight(formula.args[1])}"


def _ranging(formula: Formula) -> str:
    return " ∈ ".join(map(_show, formula.args[::2]))


def _relations(links: tuple[Formula, ...]) -> str:
    return _show(links[0].args[0]) + "".join(f" {_SIGNS.get(r.text, r.text)} {_show(r.args[1])}" for r in links)


def _logic(formula: Formula) -> str:
    if formula.text == "not":
        return "not " + _show(formula.args[0])
    if formula.text == "complement":
        return _show(formula.args[0]) + "ᶜ"
    joint = ", " if formula.style == "," else f" {_CONNECTIVES.get(formula.text, formula.text)} "
    return joint.join(map(_show, formula.args))


def _quantifier(formula: Formula) -> str:
    if formula.style == "dots" and (spelled := spelled_out(formula)):
        return _show(spelled)
    return f"{'∀' if formula.text == 'forall' else '∃'}{_ranging(formula)}: {_show(formula.args[1])}"


def _range(formula: Formula) -> str:
    return "{" + ", …, ".join(map(_show, formula.args)) + "}"


def _inner(formula: Formula) -> str:
    return f"⟨{_commas(formula.args)}⟩"


_PRINTERS: dict[Kind, Callable[[Formula], str]] = {
    Kind.NUMBER: lambda f: f.text,
    Kind.SYMBOL: _name,
    Kind.CONSTANT: lambda f: _CONSTANTS[f.text],
    Kind.INDEXED: _indexed,
    Kind.APPLY: lambda f: f"{_show(f.args[0])}({_commas(f.args[1:])})",
    Kind.GROUP: lambda f: f"({_show(f.args[0])})",
    Kind.ADD: _sum,
    Kind.NEGATE: lambda f: "-" + _show(f.args[0]),
    Kind.MULTIPLY: _product,
    Kind.DIVIDE: _quotient,
    Kind.POWER: _power,
    Kind.ROOT: _root,
    Kind.FUNCTION: _function,
    Kind.CASES: _cases,
    Kind.SUM: _series,
    Kind.PRODUCT: _series,
    Kind.INTEGRAL: _integral,
    Kind.LIMIT: _limit,
    Kind.DERIVATIVE: _derivative,
    Kind.OVER: lambda f: f"{_OPERATORS.get(f.text, f.text)}_{{{_ranging(f)}}} {_show(f.args[1])}",
    Kind.BOUNDING: lambda f: f"B({_commas(f.args)})",
    Kind.GROWTH: lambda f: f"m_{_show(f.args[0])}({_show(f.args[1])})",
    Kind.PROBABILITY: lambda f: f"P({_commas(f.args)})",
    Kind.EXPECTATION: lambda f: f"E[{_commas(f.args)}]",
    Kind.VARIANCE: lambda f: f"{'Var' if len(f.args) == 1 else 'Cov'}({_commas(f.args)})",
    Kind.INDICATOR: lambda f: f"𝟙[{_commas(f.args)}]",
    Kind.NORM: lambda f: f"‖{_show(f.args[0])}‖" + (_script("_", f.args[1:]) if f.args[1:] else ""),
    Kind.INNER: _inner,
    Kind.RELATION: lambda f: _relations((f,)),
    Kind.CHAIN: lambda f: _relations(f.args),
    Kind.LIST: lambda f: _commas(f.args),
    Kind.MEMBER: lambda f: " ∈ ".join(map(_show, f.args)),
    Kind.DOMAIN: lambda f: _DOMAINS[f.text],
    Kind.INTERVAL: lambda f: _commas(f.args).join(f.text),
    Kind.RANGE: _range,
    Kind.SET: lambda f: f"{{{_commas(f.args)}}}",
    Kind.LOGIC: _logic,
    Kind.QUANTIFIER: _quantifier,
    Kind.PROPERTY: lambda f: f"{_commas(f.args)} {PROPERTIES[f.text]}",
    Kind.OPAQUE: lambda f: _printable(f.text.replace(r"\dots", "…")),
}
