"""The commands, words and characters that the reader knows, each mapped to one canonical spelling."""

import re
import unicodedata

from symvc.terms.written import GREEK


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: canonical for canonical, spellings in table.items() for spelling in spellings.split()}


LETTER_COMMANDS = frozenset("\\" + name for name in GREEK | words("ell varphi vartheta varrho varsigma varpi"))
GREEK_CHARACTERS = {
    name: unicodedata.lookup(
        f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}"
    )
    for name in GREEK
}

ACCENTS = _spellings(
    {
        r"\hat": r"\hat \widehat",
        r"\bar": r"\bar \overline",
        r"\tilde": r"\tilde \widetilde",
        r"\vec": r"\vec",
        r"\dot": r"\dot",
        r"\check": r"\check",
        r"\underline": r"\underline",
        r"\mathbf": r"\mathbf \boldsymbol \bm \pmb \bf \bold",
        r"\mathcal": r"\mathcal \cal \mathscr",
        r"\mathfrak": r"\mathfrak \frak",
        r"\mathbb": r"\mathbb \Bbb \mathbbm \mathds",
    }
)
TEXT_COMMANDS = words(
    r"\text \textrm \textit \textbf \textsf \texttt \textsc \textup \textnormal \mbox \hbox \mathrm \mathit \mathsf "
    r"\mathtt \operatorname"
)
SIZES = _spellings(
    {
        r"\left": r"\left \mleft",
        r"\right": r"\right \mright",
        r"\middle": r"\middle",
        **{size: f"{size} {size}l {size}r {size}m" for size in (r"\big", r"\Big", r"\bigg", r"\Bigg")},
    }
)
THIN_SPACES = words(r"\, \; \: \> ~ \thinspace \medspace \thickspace \enspace \space") | {"\\ ", "\\\n", "\\\t"}
WIDE_SPACES = words(r"\quad \qquad")
IGNORED = words(
    r"\! \displaystyle \textstyle \scriptstyle \limits \nolimits \nonumber \notag \mathop \mathopen \mathclose "
    r"\mathrel \mathbin \mathord \allowbreak \qedhere \small \footnotesize \scriptsize \normalsize \large \Large "
    r"\negthinspace \boxed \ensuremath \mathclap \smash \it \strut \mathstrut \checkmark \qed "
    r"\blacksquare"
) | {"\\", "\ufeff", "\u200b", "\u2061", "\u2062"}
IGNORED_WITH_ARGUMENT = words(r"\label \tag \hspace \vspace \phantom \hphantom \vphantom \color \textcolor")

RELATION_SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "approx": r"\approx"}
# Relations that symvc does not decide. They must never be taken for a factor.
OTHER_RELATIONS = words(
    r"\sim \simeq \cong \propto \lesssim \gtrsim \ll \gg \asymp \subset \subseteq \supset \supseteq \subsetneq \prec "
    r"\preceq \succ \succeq \to \mapsto \leftarrow \gets \ni \equiv \doteq \nleq \ngeq \Leftarrow"
)
FUNCTION_COMMANDS = words(r"\exp \ln \log \sin \cos \tan \arctan \sinh \cosh \tanh \sign \erf")
# These are written with brackets and commas, as in a program.
PLAIN_CALLS = _spellings(
    {
        "sqrt": "sqrt",
        "abs": "abs Abs",
        "floor": "floor",
        "ceil": "ceil ceiling",
        "binom": "binom binomial comb choose",
        "factorial": "factorial",
        "lambertw": "lambertw LambertW",
    }
)

SYNONYMS = _spellings(
    {
        "<=": r"\le \leq \leqslant \leqq ≤ ⩽ ≦",
        ">=": r"\ge \geq \geqslant \geqq ≥ ⩾ ≧",
        "<": r"\lt",
        ">": r"\gt",
        "=": "==",
        "!=": r"\ne \neq ≠",
        "approx": r"\approx ≈ \thickapprox",
        "-": "− – ‐ ‑",
        "*": r"\cdot \times \ast \cdotp · ⋅ × ∗ ∙",
        "/": r"\div ÷ ∕ ⁄",
        "(": r"\lparen",
        ")": r"\rparen",
        "[": r"\lbrack 【",
        "]": r"\rbrack 】",
        "|": r"\vert ∣",
        ",": "、",
        ".": "。",
        ":": r"\colon",
        "'": "′ ’",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        r"\|": r"\Vert ‖ ∥",
        r"\lfloor": "⌊",
        r"\rfloor": "⌋",
        r"\lceil": "⌈",
        r"\rceil": "⌉",
        r"\langle": "⟨ 〈",
        r"\rangle": "⟩ 〉",
        r"\llbracket": "⟦",
        r"\rrbracket": "⟧",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm ... … ⋯",
        r"\sqrt": "√",
        r"\sum": "∑",
        r"\prod": "∏",
        r"\int": "∫",
        r"\infty": "∞",
        r"\partial": "∂",
        r"\in": "∈",
        r"\notin": "∉",
        r"\to": r"\rightarrow \longrightarrow → ->",
        r"\implies": r"\Rightarrow \Longrightarrow ⇒ ⟹ => ==>",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺ <=>",
        r"\land": r"\wedge ∧",
        r"\lor": r"\vee ∨",
        r"\neg": r"\lnot ¬",
        r"\forall": "∀",
        r"\exists": r"∃ \exist",
        r"\cup": "∪",
        r"\cap": "∩",
        r"\bigcup": "⋃",
        r"\bigcap": "⋂",
        r"\perp": r"\bot ⊥ ⫫ \indep",
        r"\top": r"\intercal ⊤ ᵀ",
        r"\sim": "∼",
        r"\pm": "±",
        ":=": r"\coloneqq \triangleq \defeq ≔ ≜",
        r"\epsilon": r"\varepsilon ϵ",
        r"\varphi": "φ",
        r"\phi": "ϕ",
        r"\mu": "µ",
        r"\ell": "ℓ",
        r"\sign": r"\sgn",
        r"\Pr": r"\Prob",
        r"\mathbb{R}": r"ℝ \R \Reals",
        r"\mathbb{Z}": r"ℤ \Z",
        r"\mathbb{N}": r"ℕ \N",
        r"\mathbb{E}": r"𝔼 \E",
        r"\mathbb{P}": "ℙ",
        r"\mathbb{1}": "𝟙",
        r"\mathcal{H}": "ℋ",
    }
)
SYNONYMS = {character: "\\" + name for name, character in GREEK_CHARACTERS.items()} | SYNONYMS

# Runs of letters that mean a command, in plain text or inside \text, \mathrm and \operatorname.
WORDS = {
    **{name: "\\" + name for name in GREEK | words("max min sup lim Pr Var Cov")},
    **{command[1:]: command for command in FUNCTION_COMMANDS},
    **dict.fromkeys(PLAIN_CALLS, "call"),
    **_spellings(
        {
            r"\epsilon": "eps varepsilon",
            r"\infty": "oo infinity infty",
            r"\inf": "inf",
            r"\max": "Max",
            r"\min": "Min",
            r"\sign": "sgn",
            r"\arctan": "atan",
            r"\Var": "var",
            r"\Cov": "cov",
            r"\Pr": "Prob",
            r"\land": "and 且",
            r"\lor": "or 或",
            r"\neg": "not",
            r"\implies": "implies",
            r"\iff": "iff",
            r"\forall": "forall",
            r"\exists": "exists",
        }
    ),
}
LAYOUTS = words("aligned split gathered equation equation* align align* gather gather* multline multline*")
NAMED_QUANTITIES = words("KL MSE VCdim VCD VC err det diag Bias bias Rad ReLU sigmoid softmax loss")
SUBSCRIPT_LABELS = words("in out vc VC test train val cv max min emp opt aug reg new old ML MAP KL")

# Phrases, and the kind and text of their tokens.
_IS = r"(?:(?:is|are|be) )?(?:an? )?"
_VARIABLES = r"(?: random variables?)?"
PHRASES = tuple(
    (re.compile(pattern), kind, text)
    for pattern, kind, text in (
        (r"for (?:all|every|each|any)|for", r"\forall", ""),
        (r"for some|there (?:is|exists)", r"\exists", ""),
        (r"if and only if", r"\iff", ""),
        (r"such that|s\.t\.", ":", ""),
        (r"if|when", "if", ""),
        (r"otherwise|else|o\.w\.", "otherwise", ""),
        (_IS + r"(?:i\.i\.d\.?|iid|independent and identically distributed)" + _VARIABLES, "property", "iid"),
        (_IS + r"(?:mutually )?independent" + _VARIABLES, "property", "independent"),
        (_IS + r"random(?: variables?)?", "property", "random"),
        (_IS + r"(?:constants?|fixed|deterministic)", "property", "constant"),
        (_IS + r"positive integers?", "domain", "Z+"),
        (_IS + r"integers?", "domain", "Z"),
        (_IS + r"real(?: numbers?)?", "domain", "R"),
    )
)

CLOSERS = {
    "(": ")",
    "[": "]",
    "{": "}",
    r"\{": r"\}",
    r"\lvert": r"\rvert",
    r"\lVert": r"\rVert",
    r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil",
    r"\langle": r"\rangle",
    r"\llbracket": r"\rrbracket",
    r"\begin": r"\end",
}
CLOSING = frozenset(CLOSERS.values())
BRACKETS = ("(", "[", r"\{")
BIG_OPERATORS = {
    r"\sum": "sum",
    r"\prod": "product",
    r"\sup": "sup",
    r"\inf": "inf",
    r"\max": "max",
    r"\min": "min",
    r"\bigcup": "union",
    r"\bigcap": "intersection",
}
