"""A formula as LaTeX, with the author's order, brackets and styles. It needs only amsmath and amssymb."""

import re
from collections.abc import Callable
from dataclasses import replace

from symvc.latex import vocabulary as v
from symvc.latex.brackets import bracketed, has_power_after_name, is_slashed, is_transposed
from symvc.latex.safe import safe_latex
from symvc.terms.written import Formula, Kind, number

_SIZED_BRACKET = re.compile(r"(\\left|\\[bB]igg?|)(\(|\[|\\\{)")
_TALL = frozenset((Kind.SUM, Kind.PRODUCT, Kind.INTEGRAL, Kind.DERIVATIVE, Kind.CASES, Kind.OVER, Kind.LIMIT))
_FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_OPERATOR_COMMANDS = {text: command for command, text in v.BIG_OPERATORS.items()}
_JOINTS = {" ": " ", ",": r"\,", ".": r" \cdot ", "x": r" \times "}
_DOMAINS = {"Z+": r"\mathbb{Z}_{>0}", "R+": r"\mathbb{R}_{>0}", "R0+": r"\mathbb{R}_{\ge 0}"}
_CONNECTIVES = {
    "and": r"\land",
    "or": r"\lor",
    "implies": r"\implies",
    "iff": r"\iff",
    "union": r"\cup",
    "intersection": r"\cap",
}
PROPERTIES = {"iid": "i.i.d.", "independent": "independent", "random": "random", "constant": "constant"}
_FUNCTION_NAMES = {
    "sign": r"\operatorname{sign}",
    "erf": r"\operatorname{erf}",
    "lambertw": "W_0",
    "lambertw_lower": "W_{-1}",
}


def latex(formula: Formula) -> str:
    """The formula as LaTeX for math mode. Reading it back gives the same formula, with any brackets it lacked."""
    return _show(bracketed(formula))


def _show(formula: Formula) -> str:
    return _PRINTERS[formula.kind](formula)


def _commas(parts: tuple[Formula, ...]) -> str:
    return ", ".join(map(_show, parts))


def _is_tall(formula: Formula) -> bool:
    if formula.kind in _TALL or formula.kind is Kind.DIVIDE and not is_slashed(formula) or formula.text == "binom":
        return True
    return any(map(_is_tall, formula.args[:1] if formula.kind in (Kind.POWER, Kind.INDEXED) else formula.args))


def _fenced(opener: str, inside: str, closer: str, size: str) -> str:
    left, right = (size, r"\right") if size == r"\left" else (size + "l", size + "r") if size else ("", "")
    return f"{left}{opener}{' ' * opener[-1].isalpha()}{inside}{right}{closer}"


def _automatic_size(parts: tuple[Formula, ...]) -> str:
    return r"\left" if any(map(_is_tall, parts)) else ""


def _in_brackets(parts: tuple[Formula, ...], style: str, default: str = "(") -> str:
    chosen = _SIZED_BRACKET.fullmatch(style)
    size, opener = chosen.groups() if chosen else (_automatic_size(parts), default)
    return _fenced(opener, _commas(parts), v.CLOSERS[opener], size)


def _in_fence(formula: Formula, opener: str, closer: str) -> str:
    style, inner = formula.style, formula.args[0]
    size = style if style in (r"\left", r"\big", r"\Big", r"\bigg", r"\Bigg") else ""
    if not size and style != "plain":
        size = _automatic_size((inner,))
    inside = _show(inner)
    if opener == r"\lvert" and size in ("", r"\left") and not re.search(r"\||vert|^-", inside):
        opener = closer = "|"
    elif opener == r"\lvert" and inner.kind is Kind.FUNCTION and inner.text == "abs":
        inside = " " + inside  # or the two bars would make a norm
    return _fenced(opener, inside, closer, size)


def _script(mark: str, formula: Formula) -> str:
    return _braced_script(mark, _show(formula))


def _braced_script(mark: str, text: str) -> str:
    return mark + (text if len(text) == 1 else f"{{{text}}}")


def _symbol(formula: Formula) -> str:
    # A style left over from before a renaming must not bring the old name back.
    spelled = formula.style.replace(r"\varepsilon", r"\epsilon")
    spelled = re.sub(r"\\[a-z]+(?=\{)", lambda found: v.ACCENTS.get(found[0], found[0]), spelled) if spelled else ""
    return safe_latex(formula.style if spelled == formula.text else formula.text)


def _constant(formula: Formula) -> str:
    if formula.text == "e":
        return r"\mathrm{e}" if formula.style == r"\mathrm{e}" else "e"
    return r"\pi" if formula.text == "pi" else r"\infty"


def _indexed(formula: Formula) -> str:
    head, *indices = formula.args
    name, upper = _show(head), ""
    if formula.style == "super" and re.fullmatch(r"\\?\w+|t [-+] \d+", _show(indices[-1])) and "^" not in name:
        upper = f"^{{({_show(indices.pop())})}}"
    if not indices:
        return (f"{{{name}}}" if "'" in name else name) + upper
    shown = [_show(index) for index in indices]
    lower = ",".join(shown)
    if formula.style == "joined" and all(index in "ijkl" for index in shown):
        lower = "".join(shown)
    elif len(indices) == 1 and indices[0].kind is Kind.MULTIPLY and re.fullmatch(r"(?:[A-Za-z](?: |\\,)?)+", lower):
        lower = r" \cdot ".join(map(_show, indices[0].args))  # or the letters would be several indices
    elif re.fullmatch(r"\\mathrm\{\w+\}", lower):
        lower = f"{{{lower}}}"  # or it would be a label
    return (f"{{{name}}}" if "_" in name else name) + _braced_script("_", lower) + upper


def _sum_of_terms(formula: Formula) -> str:
    shown = [_show(formula.args[0])]
    for term in formula.args[1:]:
        shown.append("- " + _show(term.args[0]) if term.kind is Kind.NEGATE else "+ " + _show(term))
    return " ".join(shown)


def _closed(formula: Formula, by_operator: bool = False) -> Formula:
    r"""The formula with brackets around a last bare argument, such as that of \ln x, before another factor."""
    if formula.kind is Kind.FUNCTION and formula.style == "bare":
        return formula if by_operator else replace(formula, style="")
    if formula.kind is Kind.POWER and has_power_after_name(formula):
        return replace(formula, args=(_closed(formula.args[0], by_operator), formula.args[1]))
    if formula.kind is Kind.MULTIPLY or is_slashed(formula):
        return replace(formula, args=(*formula.args[:-1], _closed(formula.args[-1], by_operator)))
    return formula


def _product(formula: Formula) -> str:
    factors = formula.args
    joints = formula.style if len(formula.style) == len(factors) - 1 else " " * (len(factors) - 1)
    shown = _show(factors[-1])
    for left, right, joint in zip(factors[-2::-1], factors[:0:-1], joints[::-1], strict=True):
        if joint not in ".x":
            joint = _tacit_joint(left, right, shown, joint)
        if joint not in ".x":
            left = _closed(left, shown.startswith((r"\ln", r"\log", r"\sin", r"\cos", r"\exp")))
        text = _show(left)
        is_snug = joint == " " and left.kind is Kind.NUMBER and not re.match("[eE]", shown)
        is_snug = is_snug or joint == " " and shown[0] in "([" or joint == " " and text[-1] in ")]"
        shown = text + ("" if is_snug else _JOINTS[joint]) + shown
    return shown


def _tacit_joint(left: Formula, right: Formula, shown: str, joint: str) -> str:
    """A dot where the two factors, side by side, would be read as something else."""
    if (
        is_slashed(left)
        or shown[0].isdigit()
        and (joint != "," or right.kind is not Kind.POWER or not left.text.isalpha())
    ):
        return "."
    if (left.args[0] if left.kind is Kind.INDEXED else left).text.startswith(r"\mathrm"):
        return "."
    if left.kind is Kind.NUMBER and re.match(r"\\[dt]?frac\{\d+\}\{\d+\}", shown):
        return "."
    if bracket := _SIZED_BRACKET.match(shown.replace("l(", "(", 1).replace("l[", "[", 1)):
        while right.kind is not Kind.GROUP and right.args:
            right = right.args[0]
        is_sum = bool(right.args) and right.args[0].kind is Kind.ADD
        if left.kind in (Kind.SYMBOL, Kind.INDEXED):
            letter = (left.args[0] if left.args else left).text
            is_lone = not right.args or right.args[0].kind not in (Kind.ADD, Kind.MULTIPLY, Kind.DIVIDE)
            if (
                is_lone
                or _MAY_BE_CALLED.search(letter)
                or left.args
                and not re.fullmatch("[a-z0-9]", left.args[1].text)
                or letter == "W"
            ):
                return "."
        is_log = any(node.text in ("ln", "log") for node in (left, *left.args[:1]))
        if bracket[2] == "(" and is_sum and (is_log or left.kind is Kind.EXPECTATION):
            return "."
    return "," if joint == "," else " "


_MAY_BE_CALLED = re.compile(
    r"(?<![a-z])[fghoOPEIRL](?![a-z])|\\(?:math[^b]|ell|(?:var)?phi|[pP]si|Phi|Gamma|zeta|Theta|Omega)"
)


def _quotient(formula: Formula) -> str:
    top, bottom = formula.args
    if is_slashed(formula):
        return f"{_show(_closed(top))}/{_show(bottom)}"
    command = formula.style if formula.style in (r"\dfrac", r"\tfrac") else r"\frac"
    above = _show(top)
    if re.match(r"d\b(?![_'])", above) and bottom.kind is Kind.MULTIPLY and bottom.args[0].text == "d":
        bottom = replace(bottom, style="." * (len(bottom.args) - 1))  # or it would be a derivative
    return f"{command}{{{above}}}{{{_show(bottom)}}}"


def _power(formula: Formula) -> str:
    base, exponent = formula.args
    raised = _script("^", exponent)
    if has_power_after_name(formula):
        return _function(base, raised)
    shown = _show(base)
    if base.kind in (Kind.SYMBOL, Kind.INDEXED) and (re.search(r"\^|'$", shown) or shown[:2] == "C_"):
        shown = f"{{{shown}}}"
    if exponent.text == "T" and re.search(r"^[wxuv]|\\(?:theta|mathbf|boldsymbol|vec)", shown):
        raised = "^{{T}}"  # or it would be a transpose
    elif exponent.kind is Kind.GROUP and base.kind in (Kind.SYMBOL, Kind.INDEXED):
        raised = f"^{{{raised[1:]}}}"  # or it might be an index
    return shown + raised


def _root(formula: Formula) -> str:
    degree = f"[{{{_show(formula.args[1])}}}]" if len(formula.args) > 1 else ""
    degree = re.sub(r"^\[\{(\w+)\}\]$", r"[\1]", degree)
    return rf"\sqrt{degree}{{{_show(formula.args[0])}}}"


def _function(formula: Formula, raised: str = "") -> str:
    name, arguments = formula.text, formula.args
    if name in _FENCES:
        return _in_fence(formula, *_FENCES[name])
    if name == "factorial":
        return _show(arguments[0]) + "!"
    if name == "binom":
        command = formula.style if formula.style in (r"\dbinom", r"\tbinom") else r"\binom"
        return f"{command}{{{_show(arguments[0])}}}{{{_show(arguments[1])}}}"
    command = _FUNCTION_NAMES.get(name) or safe_latex("\\" + name)
    if name == "log" and len(arguments) == 2:
        command, arguments = command + _script("_", arguments[1]), arguments[:1]
    if formula.style == "bare" and "\\" + name in v.FUNCTION_COMMANDS and _may_stay_bare(arguments[0]):
        return f"{command}{raised} {_show(arguments[0])}"
    return command + raised + _in_brackets(arguments, formula.style)


def _is_plain_name(name: Formula) -> bool:
    """Whether scripts can follow this without braces around it."""
    return not re.search(r"['^_]|^C$", name.text)


def _may_stay_bare(argument: Formula) -> bool:
    if argument.kind is Kind.POWER or argument.text == "factorial":
        base = argument.args[0]
        return not base.args and _is_plain_name(base) or base.kind is Kind.INDEXED and _is_plain_name(base.args[0])
    if argument.kind is Kind.INDEXED:
        return _is_plain_name(argument.args[0])
    if argument.kind is Kind.FUNCTION:
        return argument.text in _FENCES or argument.text == "binom" or argument.style == "bare"
    if argument.kind is Kind.DIVIDE:
        return not is_slashed(argument)
    return argument.kind in (Kind.NUMBER, Kind.SYMBOL, Kind.CONSTANT, Kind.ROOT, Kind.APPLY, Kind.GROWTH)


def _cases(formula: Formula) -> str:
    conditions = [*(r"\text{if } " + _show(part) for part in formula.args[1::2]), r"\text{otherwise}"]
    rows = (f"{_show(value)} & {condition}" for value, condition in zip(formula.args[::2], conditions, strict=False))
    # The braces keep a row that starts with [ from being an option of the line break.
    body = r" \\ ".join(rows).replace(r"\\ [", r"\\ {}[")
    return rf"\begin{{cases}} {body} \end{{cases}}"


def _series(formula: Formula) -> str:
    index, low, high, body = map(_show, formula.args)
    command = r"\sum" if formula.kind is Kind.SUM else r"\prod"
    return f"{command}_{{{index}={low}}}^{{{high}}} {body}"


def _integral(formula: Formula) -> str:
    variable, low, high, body = map(_show, formula.args)
    d = r"\mathrm{d}" if formula.style == r"\mathrm{d}" else "d"
    return rf"\int_{{{low}}}^{{{high}}} {body} \, {d}{variable}"


def _limit(formula: Formula) -> str:
    variable, point, body = map(_show, formula.args)
    if formula.text and formula.args[1].args:
        arrow = r"\downarrow" if formula.text == "+" else r"\uparrow"
        return rf"\lim_{{{variable} {arrow} {point}}} {body}"
    side = {"+": "^{+}", "-": "^{-}"}.get(formula.text, "")
    return rf"\lim_{{{variable} \to {point}{side}}} {body}"


def _derivative(formula: Formula) -> str:
    variable, body = map(_show, formula.args)
    d = formula.style if formula.style in (r"\partial", r"\mathrm{d}") else "d"
    order = "" if formula.text == "1" else _braced_script("^", safe_latex(formula.text))
    space = " " if d == r"\partial" else ""
    return rf"\frac{{{d}{order}}}{{{d}{space}{variable}{order}}} {body}"


def _over(formula: Formula) -> str:
    variable, body, *domain = formula.args
    command, name = _OPERATOR_COMMANDS[formula.text], _show(variable)
    if domain and domain[0].kind is Kind.RANGE:
        low, high = map(_show, domain[0].args)
        if formula.text in ("union", "intersection") or name not in "ijklmn" or not high[0].isalpha() or "." in low:
            return f"{command}_{{{name}={low}}}^{{{high}}} {_show(body)}"
        return rf"{command}_{{{low} \le {name} \le {high}}} {_show(body)}"
    return f"{command}_{{{_ranging(variable, domain)}}} {_show(body)}"


def _ranging(variable: Formula, domain: list[Formula]) -> str:
    name = _show(variable)
    if not domain:
        return name
    is_ray = domain[0].kind is Kind.INTERVAL and domain[0].args[1].text == "infinity" and domain[0].text[1] == ")"
    if is_ray and variable.text not in ("i", "j", "k", "l", "m", "n", "N", r"\ell") and not domain[0].args[0].args:
        return f"{name} {v.RELATION_SIGNS['>' if domain[0].text[0] == '(' else '>=']} {_show(domain[0].args[0])}"
    return rf"{name} \in {_show(domain[0])}"


def _growth(formula: Formula) -> str:
    letter = formula.style if formula.style in (r"\Pi", r"\tau") else "m"
    return f"{letter}_{{{_show(formula.args[0])}}}{_in_brackets(formula.args[1:], '')}"


def _variance(formula: Formula) -> str:
    name = "Var" if len(formula.args) == 1 else "Cov"
    return _random(rf"\operatorname{{{name}}}", formula, "(")


def _random(command: str, formula: Formula, default: str) -> str:
    brackets, _, below = formula.style.partition(" ")
    names = {node.text for node in formula.walk()} if below else set()
    subscript = _braced_script("_", safe_latex(below)) if set(below.split(",")) <= names else ""
    return command + subscript + _in_brackets(formula.args, brackets, default)


def _norm(formula: Formula) -> str:
    return _in_fence(formula, r"\lVert", r"\rVert") + "".join(_script("_", part) for part in formula.args[1:])


def _inner(formula: Formula) -> str:
    if is_transposed(formula):
        left, right = map(_show, formula.args)
        return (f"{{{left}}}" if re.search(r"\^|'$", left) else left) + r"^{\top} " + right
    return _fenced(r"\langle", _commas(formula.args), r"\rangle", _automatic_size(formula.args))


def _relations(links: tuple[Formula, ...]) -> str:
    return " ".join([_show(links[0].args[0]), *(f"{v.RELATION_SIGNS[r.text]} {_show(r.args[1])}" for r in links)])


def _range(formula: Formula) -> str:
    low, high = formula.args
    if high.text == "infinity" and low.text.isdigit() and len(low.text) < 9:
        return rf"\{{{low.text}, {_show(number(int(low.text) + 1))}, \dots\}}"
    return rf"\{{{_show(low)}, \dots, {_show(high)}\}}"


def _logic(formula: Formula) -> str:
    first = formula.args[0]
    if formula.text == "not":
        if formula.style == "notin" and first.kind is Kind.MEMBER:
            return rf"{_show(first.args[0])} \notin {_show(first.args[1])}"
        return r"\neg " + _show(first)
    if formula.text == "complement":
        return _show(first) + r"^{\complement}"
    joint = r", \quad " if formula.text == "and" and formula.style == "," else f" {_CONNECTIVES[formula.text]} "
    return joint.join(map(_show, formula.args))


def _quantifier(formula: Formula) -> str:
    variable, body, *domain = formula.args
    if formula.style == "dots" and (spelled := spelled_out(formula)):
        return _show(spelled)
    command = r"\forall" if formula.text == "forall" else r"\exists"
    return rf"{command} {_ranging(variable, domain)}\colon {_show(body)}"


def spelled_out(quantifier: Formula) -> Formula | None:
    r"""The body of `for all i from 1 to n`, with X_1, \dots, X_n in place of X_i."""
    variable, body, *domain = quantifier.args
    if not domain or domain[0].kind is not Kind.RANGE or domain[0].args[1].text == "infinity":
        return None
    ends = domain[0].args

    def spelled(node: Formula) -> Formula:
        if node.kind is Kind.INDEXED and node.args[1:] == (variable,):
            first, last = (replace(node, args=(node.args[0], end)) for end in ends)
            return Formula(Kind.LIST, (first, Formula(Kind.OPAQUE, text=r"\dots"), last))
        if node.kind in (Kind.RELATION, Kind.CHAIN, Kind.MEMBER, Kind.PROPERTY):
            return replace(node, args=tuple(map(spelled, node.args)))
        return node

    result = spelled(body)
    return None if variable in result.walk() or result == body else result


def _property(formula: Formula) -> str:
    if formula.style == "perp" and len(formula.args) == 2 and formula.text == "independent":
        return r" \perp ".join(map(_show, formula.args))
    return rf"{_commas(formula.args)} \text{{ {PROPERTIES[formula.text]}}}"


_PRINTERS: dict[Kind, Callable[[Formula], str]] = {
    Kind.NUMBER: lambda f: safe_latex(f.text),
    Kind.SYMBOL: _symbol,
    Kind.CONSTANT: _constant,
    Kind.INDEXED: _indexed,
    Kind.APPLY: lambda f: _show(f.args[0]) + _in_brackets(f.args[1:], f.style if f.style.endswith("(") else ""),
    Kind.GROUP: lambda f: _in_brackets(f.args, f.style),
    Kind.ADD: _sum_of_terms,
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
    Kind.OVER: _over,
    Kind.BOUNDING: lambda f: "B" + _fenced("(", ",".join(map(_show, f.args)), ")", _automatic_size(f.args)),
    Kind.GROWTH: _growth,
    Kind.PROBABILITY: lambda f: _random(r"\mathbb{P}", f, "("),
    Kind.EXPECTATION: lambda f: _random(r"\mathbb{E}", f, "["),
    Kind.VARIANCE: _variance,
    Kind.INDICATOR: lambda f: r"\mathbf{1}" + _in_brackets(f.args, f.style, "["),
    Kind.NORM: _norm,
    Kind.INNER: _inner,
    Kind.RELATION: lambda f: _relations((f,)),
    Kind.CHAIN: lambda f: _relations(f.args),
    Kind.LIST: lambda f: _commas(f.args),
    Kind.MEMBER: lambda f: rf"{_show(f.args[0])} \in {_show(f.args[1])}",
    Kind.DOMAIN: lambda f: _DOMAINS.get(f.text) or safe_latex(rf"\mathbb{{{f.text}}}"),
    Kind.INTERVAL: lambda f: _fenced(f.text[0], _commas(f.args), f.text[1], _automatic_size(f.args)),
    Kind.RANGE: _range,
    Kind.SET: lambda f: _in_brackets(f.args, "", r"\{"),
    Kind.LOGIC: _logic,
    Kind.QUANTIFIER: _quantifier,
    Kind.PROPERTY: _property,
    Kind.OPAQUE: lambda f: safe_latex(f.text),
}
