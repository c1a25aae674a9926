"""Text to tokens. Spellings are unified, spacing is set aside, and a decorated letter becomes one name."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from symvc import limits
from symvc.errors import LimitError
from symvc.latex import vocabulary as v
from symvc.latex.errors import ReadError

NO_GAP, TYPED_GAP, THIN_GAP, WIDE_GAP = range(4)

_SUPERSCRIPTS, _SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵏ", "₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢⱼₖₜₘ"
_LEXEME = re.compile(
    r"(\s*)(?:(?P<command>\\[A-Za-z]+)|(?P<letters>[A-Za-z]+)"
    r"|(?P<number>[0-9]{1,3}(?:(?:\{,\}|\\,)[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
    rf"|(?P<script>[{_SUPERSCRIPTS}]+|[{_SUBSCRIPTS}]+)"
    r"|(?P<sign>\\.|\.\.\.|<=>|==>|\*\*|[<>=:!]=|[=-]>|\S))",
    re.DOTALL,
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_EXPONENT = re.compile(r"[eE]([+-]?)([0-9]{1,4})(?![0-9]|\.[0-9])")
_THOUSANDS = re.compile(r"(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?")
_FLAT_ARGUMENT = re.compile(r"\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}|\s*([A-Za-z0-9])")
_ROMAN_RUN = re.compile(r"\s*([A-Za-z]+)")
_LABEL = re.compile(
    r"\s*(?:\{\s*(?:\\(?:text[a-z]*|mathrm|mathit|mathsf|operatorname|mbox)\s*\{\s*(?P<roman>[A-Za-z0-9][-A-Za-z0-9]+)\s*\}"
    r"|\\rm\s+(?P<switched>[A-Za-z]{2,})|\\(?P<limit>max|min)|(?P<italic>[A-Za-z]{2,}))\s*\}"
    r"|\\(?:text[a-z]*|mathrm)\s*\{\s*(?P<unbraced>[A-Za-z]{2,})\s*\}|\\(?P<lone>max|min)(?![A-Za-z])|(?P<plain>[A-Za-z]{2,}))"
)
_MARK = re.compile(r"\s*(?:\{\s*(\*|\\ast|\\star|(?:\\prime\s*)+)\s*\}|(\*|\\(?:ast|star|prime)(?![A-Za-z])))")
_FUNCTION_INSIDE = re.compile("sqrt|exp|log|ln")
_PLAIN_PHRASE = re.compile(
    r"(?:(?:is|are) )?(?:an? )?(?:i\.i\.d\.?|iid\b|independent\b|random\b|constant\b|integers?\b)"
    r"|for (?:all|every|each)\b"
)
_SIZED = {
    (r"\left", "|"): r"\lvert",
    (r"\right", "|"): r"\rvert",
    (r"\left", r"\|"): r"\lVert",
    (r"\right", r"\|"): r"\rVert",
    (r"\left", "<"): r"\langle",
    (r"\right", ">"): r"\rangle",
    (r"\middle", "|"): r"\mid",
    (r"\left", "."): r"\left.",
    (r"\right", "."): r"\right.",
}
_CONTINUATION = re.compile(r"(?:[\s&]|\\q?quad|\\ )*(?:[=<>≤≥+]|\\(?:[lg]eq?|[lg]eqslant|approx)(?![A-Za-z]))")
_OTHER_EQUALITIES = v.words(r"def \Delta \triangle d D p P as ? ! iid")  # notes that change what a sign means
_ARGUMENT_START = re.compile(r"\s*(?:\\[A-Za-z]+|\\.|[^{\s])?", re.DOTALL)
_BEFORE_NOTHING = frozenset(v.RELATION_SIGNS) | {"+", "-", "\\\\"}  # {} after these only sets the spacing
_LONGEST_SCRIPT = 40  # tokens that are searched backwards for the name that a script stands on
_LONGEST_DECIMAL = 400  # zeros that a number such as 1e-300 may unfold to


@dataclass(slots=True)
class Token:
    kind: str  # "name", "number", "call", "prose", "property", "domain", "end", or a canonical sign or command
    text: str
    start: int
    end: int
    style: str = ""  # the spelling, or the size of a bracket
    gap: int = NO_GAP  # the space before it


# Called with a key, a position and whether the doubt is serious; returns whether to take the less likely way.
Fork = Callable[[object, int, bool], bool]


class _Scanner:
    def __init__(self, text: str, fork: Fork) -> None:
        self.original, self.fork = text, fork
        self.text = text if text.isascii() else text.translate(_FULL_WIDTH)
        self.tokens: list[Token] = []
        self.position = self.start = self.depth = self.gap = self.tables = 0
        self.size = ""

    def run(self) -> list[Token]:
        while found := _LEXEME.match(self.text, self.position):
            group = found.lastgroup or ""
            self.start, self.position = found.end(1), found.end()
            if found[1] and not self.gap:
                self.gap = TYPED_GAP
            if group == "letters":
                self.letters(found[group])
            elif group == "number":
                self.number(found[group])
            elif group == "script":
                self.script(found[group])
            else:
                self.sign(found[group])
        self.start = self.position = len(self.text.rstrip())
        self.add("end")
        return self.tokens

    def add(self, kind: str, text: str = "", style: str = "") -> None:
        self.tokens.append(Token(kind, text, self.start, self.position, style, self.gap))
        self.gap = NO_GAP

    def sign(self, spelling: str) -> None:
        sign = v.SYNONYMS.get(spelling, spelling)
        if sign in v.LETTER_COMMANDS or sign.endswith("}") and len(sign) > 2:
            self.name(sign, r"\varepsilon" if spelling in (r"\varepsilon", "ε") else "")
        elif sign in v.SIZES:
            self.size = v.SIZES[sign]
        elif sign in v.THIN_SPACES or sign in v.WIDE_SPACES:
            self.gap = max(self.gap, WIDE_GAP if sign in v.WIDE_SPACES else THIN_GAP)
        elif sign in v.TEXT_COMMANDS or sign in v.IGNORED_WITH_ARGUMENT or sign in (r"\begin", r"\end", r"\rm"):
            self.with_text(sign)
        elif sign in (r"\overset", r"\stackrel", r"\underset", r"\underbrace", r"\overbrace"):
            self.annotated(sign)
        elif sign in ("_", "^", "'") and self.extend_name(sign) or self.is_layout(sign):
            pass
        elif sign in ("=", r"\in") and self.tokens and self.tokens[-1].kind == r"\not":
            self.tokens[-1].kind = "!=" if sign == "=" else r"\notin"
        elif sign == "=" and self.tokens and self.tokens[-1].kind == ":":
            self.tokens[-1].kind = ":="
        elif spelling == "!=" and not self.gap and self.fork(self.start, self.start, True):
            self.add("!")
            self.add("=")
        elif sign not in v.IGNORED:
            self.punctuation(sign, spelling)

    def is_layout(self, sign: str) -> bool:
        """Whether this is an alignment mark, or a line break within one chain."""
        return not self.tables and (
            sign == "&" or sign == "\\\\" and bool(_CONTINUATION.match(self.text, self.position))
        )

    def annotated(self, command: str) -> None:
        r"""Reads \overset{(a)}{\le} as its relation, and \underbrace{x}_{note} as {x}."""
        first = _argument_end(self.text, self.position)
        if command.endswith("brace"):
            if mark := re.compile(r"\s*[_^]").match(self.text, first):
                self.blank(first, _argument_end(self.text, mark.end()))
            return
        end = _argument_end(self.text, first)
        sign = self.text[first:end].strip().removeprefix("{").removesuffix("}").strip()
        note = re.sub(r"\\(?:text|math)[a-z]*|[{}\s.]", "", self.text[self.position : first])
        self.position = end
        if v.SYNONYMS.get(sign, sign) not in (*v.RELATION_SIGNS, r"\implies", r"\iff"):
            self.add(command)
        elif note in _OTHER_EQUALITIES:
            self.add(":=" if note in ("def", r"\Delta", r"\triangle") else r"\sim")
        else:
            self.add(v.SYNONYMS.get(sign, sign))

    def blank(self, start: int, end: int) -> None:
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def punctuation(self, sign: str, spelling: str) -> None:
        size, self.size = self.size, ""
        sign = _SIZED.get((size, sign), sign)
        if sign in v.CLOSERS:
            self.depth += 1
            if self.depth > 2 * limits.FORMULA_NESTING:
                raise too_deep(self.start)
            self.add(sign, style=size)
        elif sign in v.CLOSING:
            self.depth -= 1
            self.add(sign)
            if sign == "}":
                self.close_name()
        else:
            self.add(sign, style=size if sign in ("|", r"\|") else spelling)

    def name(self, text: str, style: str = "") -> None:
        self.add("name", text, style)
        self.decorate()

    def decorate(self) -> None:
        """Joins the last name with the accents before it."""
        tokens, name = self.tokens, self.tokens[-1]
        while len(tokens) > 1 and tokens[-2].kind in v.ACCENTS and len(name.text) < 100:
            accent = tokens.pop(-2)
            command = v.ACCENTS[accent.kind]
            greek_bold = command == r"\mathbf" and "\\" in name.text
            shown = (
                accent.kind
                if accent.kind in (r"\widehat", r"\widetilde", r"\overline")
                else (r"\boldsymbol" if greek_bold else command)
            )
            name.style = f"{shown}{{{name.style or name.text}}}"
            name.text = f"{command}{{{name.text}}}"
            name.kind, name.start, name.gap = "name", accent.start, accent.gap

    def close_name(self) -> None:
        """Drops the braces around a lone name, where they cannot be an argument of something else."""
        tokens, place = self.tokens, self.group_start()
        if place == len(tokens) - 2 and (not place or tokens[place - 1].kind in _BEFORE_NOTHING):
            self.gap = tokens[place].gap
            del tokens[place:]
            return
        if (
            place > 0
            and tokens[place - 1].kind in v.ACCENTS
            and [t.kind for t in tokens[place + 1 : place + 3]] == ["name", "_"]
        ):
            # \bar{X_n} is \bar{X}_n.
            script = tokens[place + 2 : -1]
            if len(script) == 2 or [token.kind for token in script].count("}") == 1 and script[-1].kind == "}":
                script[-1].end = tokens[-1].end
                tokens[place:] = [tokens[place + 1]]
                self.decorate()
                tokens.extend(script)
            return
        if len(tokens) < 3 or tokens[-3].kind != "{" or tokens[-2].kind != "name" and tokens[-2].text != "1":
            return
        before = tokens[-4].kind if len(tokens) > 3 else ""
        is_bare = before in ("", "(", "[", "{", "+", "-", "*", "/", ",") or before in v.RELATION_SIGNS
        is_bare = is_bare or tokens[-2].style == r"\mathrm{d}"
        if before in v.ACCENTS or is_bare and tokens[-2].kind == "name":
            opener, name, closer = tokens[-3:]
            name.start, name.end, name.gap = opener.start, closer.end, opener.gap
            tokens[-3:] = [name]
            self.decorate()

    def extend_name(self, sign: str) -> bool:
        """Takes a label, a prime or a star into the name before it."""
        place = self.base_of_power() if sign == "_" else len(self.tokens) - 1
        if place < 0 or self.tokens[place].kind != "name":
            return False
        name, suffix, end = self.tokens[place], "'", self.position
        if place and self.tokens[place - 1].kind in ("_", "^") and "_" not in name.text:
            return False  # in x_i' the prime belongs to x
        if sign == "_":
            found = _LABEL.match(self.text, self.position)
            if not found or "_" in name.text or not _is_label(found):
                return False
            label = found[found.lastgroup or ""]
            suffix, end = rf"_{{\mathrm{{{'vc' if label == 'VC' else label}}}}}", found.end()
        elif sign == "^":
            if not (found := _MARK.match(self.text, self.position)):
                return False
            suffix, end = "'" * found[0].count("prime") or "^{*}", found.end()
        if sign != "_" and "^" in name.text:
            return False
        name.text, name.style = with_suffix(name.text, suffix), name.style and with_suffix(name.style, suffix)
        self.tokens[-1].end = self.position = end
        return True

    def group_start(self) -> int:
        """The index of the brace that the last token closes, or else of that token."""
        depth = 0
        for place in range(len(self.tokens) - 1, max(-1, len(self.tokens) - _LONGEST_SCRIPT), -1):
            depth += (self.tokens[place].kind == "}") - (self.tokens[place].kind == "{")
            if depth <= 0:
                return place
        return len(self.tokens) - 1

    def base_of_power(self) -> int:
        """The index of the last token, or of the d in d^2, which a label may still follow."""
        place = self.group_start()
        return place - 2 if place > 1 and self.tokens[place - 1].kind == "^" else len(self.tokens) - 1

    def with_text(self, command: str) -> None:
        found = (_ROMAN_RUN if command == r"\rm" else _FLAT_ARGUMENT).match(self.text, self.position)
        if not found:
            raise ReadError(f"{command} needs an argument in braces", self.original, self.start)
        content = found[found.lastindex or 0].strip()
        if command in v.IGNORED_WITH_ARGUMENT:
            self.position = found.end()
        elif command in (r"\begin", r"\end"):
            self.position = found.end()
            self.environment(command, content)
        elif command.startswith(r"\math") and not re.fullmatch(r"[A-Za-z. ]+|[A-Za-z][A-Za-z0-9]+", content):
            return  # a font around a formula changes nothing
        else:
            self.position = found.end()
            self.phrase(" ".join(re.sub(r"\\[ ,;]|~", " ", content).split()))

    def environment(self, command: str, name: str) -> None:
        if command == r"\begin" and self.tokens and self.tokens[-1].kind == r"\{" and name in ("array", "matrix"):
            # A table behind a lone brace is a list of cases.
            self.start, self.depth = self.tokens.pop().start, self.depth - 1
            self.position = _argument_end(self.text, self.position) if name == "array" else self.position
            name = "cases"
        elif command == r"\end" and (blank := re.compile(r"\s*\\right\s*\.").match(self.text, self.position)):
            self.position = blank.end()
        if name not in v.LAYOUTS:
            self.tables += 1 if command == r"\begin" else -1
            self.add(command, name)

    def phrase(self, content: str) -> None:
        if content.startswith(","):
            self.add(",")
            content = content[1:].strip()
        if len(content) == 1 and content.isascii() and content.isalpha():
            self.name(content, rf"\mathrm{{{content}}}" if content in "deT" else "")
        elif content.replace(" ", "") in ("argmin", "argmax", "limsup", "liminf", "esssup"):
            self.add("word", content)
        elif content in v.WORDS:
            self.word(content)
        elif known := next((entry for entry in v.PHRASES if entry[0].fullmatch(content.lower())), None):
            self.add(*known[1:])
        elif re.fullmatch(r"[A-Za-z][A-Za-z0-9]+", content) and content.lower() not in _CONNECTING_WORDS:
            self.name(rf"\mathrm{{{content}}}")
        elif content:
            self.add("." if content == "." else "prose", content)

    def word(self, word: str) -> None:
        command = v.WORDS[word]
        if command in v.LETTER_COMMANDS:
            self.name(command)
        else:
            self.add(command, v.PLAIN_CALLS.get(word, ""), "word")

    def letters(self, run: str) -> None:
        if self.tokens and self.tokens[-1].kind in ("_", "^") and run not in v.WORDS and len(run) > 1:
            run, self.position = run[0], self.start + 1
        if run[0] in "aifr" and (found := _PLAIN_PHRASE.match(self.text, self.start)):
            self.position = found.end()
            self.phrase(found[0])
        elif len(run) == 1:
            self.name(run)
        elif run in v.WORDS and not self.may_be_product(run):
            self.word(run)
        elif run == "in" and self.gap and "\\" not in self.text and self.text.startswith(" ", self.position):
            self.add(r"\in")
        elif run in v.NAMED_QUANTITIES:
            self.name(rf"\mathrm{{{run}}}")
        elif (inside := _FUNCTION_INSIDE.search(run)) and len(run) - len(inside[0]) <= 2:
            self.position = self.start + (1 if inside.start() else inside.end())
            self.letters(self.text[self.start : self.position])
        elif _is_word(run, self.text.startswith("(", self.position)):
            self.add("word", run)
        else:
            for letter in run:
                self.position = self.start + 1
                self.name(letter)
                self.start += 1

    def may_be_product(self, run: str) -> bool:
        """Among LaTeX commands, `pi` may be p times i."""
        return run in ("pi", "mu", "nu", "xi") and "\\" in self.text and self.fork(run, self.start, True)

    def number(self, digits: str) -> None:
        digits = digits.replace("{,}", "").replace(r"\,", "")
        in_script = bool(self.tokens) and self.tokens[-1].kind in ("_", "^")
        if in_script or "." in digits and self.text[self.position : self.position + 1] not in ("e", "E"):
            pass
        elif not self.depth and len(digits) < 4 and (found := _THOUSANDS.match(self.text, self.position)):
            if found[0][1] == "0" or not self.fork(self.start, self.start, True):
                digits, self.position = digits + found[0].replace(",", ""), found.end()
        elif found := _EXPONENT.match(self.text, self.position):
            # 2e-1 may well be 2e minus 1; nobody writes 1e or 2.5e for a multiple of e.
            doubtful = found[1] and digits.isdigit() and digits != "1" and ("\\" in self.text or int(found[2]) < 3)
            if not (doubtful and self.fork(self.start, self.start, True)):
                if int(found[2]) > _LONGEST_DECIMAL:
                    raise ReadError("write so large an exponent as a power of 10", self.original, self.position)
                digits, self.position = format(Decimal(digits + found[0]), "f"), found.end()
        self.add("number", "0" + digits if digits[0] == "." else digits)
        if digits == "1":
            self.decorate()

    def script(self, characters: str) -> None:
        self.add("^" if characters[0] in _SUPERSCRIPTS else "_")
        self.add("{")
        for part in re.findall(r"[0-9]+|.", unicodedata.normalize("NFKC", characters)):
            if part.isalnum():
                self.add("number" if part.isdigit() else "name", part)
            else:
                self.add(v.SYNONYMS.get(part, part))
        self.add("}")


_CONNECTING_WORDS = v.words(
    "where with then so hence thus since because by as at in is are of on to given mod even odd"
)


def _argument_end(text: str, position: int) -> int:
    """Where the TeX argument that starts here ends."""
    found = _ARGUMENT_START.match(text, position)
    if found and found[0].strip():
        return found.end()
    depth = 0
    for brace in re.compile(r"\\.|[{}]").finditer(text, position):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if depth <= 0:
            return brace.end()
    return len(text)


def _is_label(found: re.Match[str]) -> bool:
    """Whether a subscript of several letters is a word, as in E_{in}, and not indices, as in a_{ij}."""
    if found.lastgroup not in ("italic", "plain"):
        return True
    run = found[found.lastgroup]
    if run in v.SUBSCRIPT_LABELS:
        return True
    return len(run) > (2 if found.lastgroup == "italic" else 3) and not set(run) <= set("ijklmnt")


def _is_word(run: str, is_called: bool) -> bool:
    """Whether a run of letters looks like a word and not like a product, such as abcd or npq."""
    if run in ("sum", "mod", "lg", "cot", "sec", "csc"):
        return True
    return len(run) > 3 - is_called and bool(set(run[1:]) & set("aeiou")) and list(run) != sorted(run)


def with_suffix(name: str, suffix: str) -> str:
    """The name with a label, primes or a star, in canonical order: E'_{\\mathrm{in}}, h_{\\mathrm{opt}}^{*}."""
    if suffix[0] == "^":
        return name + suffix
    cut = re.search(r"_|\^" if suffix[0] == "'" else r"\^", name)
    if not cut or name.count("{", 0, cut.start()) > name.count("}", 0, cut.start()):
        return name + suffix
    return name[: cut.start()] + suffix + name[cut.start() :]


def too_deep(position: int) -> LimitError:
    return LimitError(f"the formula nests more than {limits.FORMULA_NESTING} levels deep (at character {position + 1})")


def tokenize(text: str, fork: Fork) -> list[Token]:
    if len(text) > limits.FORMULA_LENGTH:
        raise LimitError(f"the formula has {len(text)} characters; the limit is {limits.FORMULA_LENGTH}")
    return _Scanner(text, fork).run()
