"""Greek letters and mathematical signs typed as themselves, spelled so that pdfLaTeX can set them."""

import re
import unicodedata

_NAMES = (
    "≤le ≥ge ≠ne ≈approx ×times ±pm ∞infty ∈in ∉notin ∑sum ∏prod ∫int →to ←gets ⇒Rightarrow ⇔Leftrightarrow ⊆subseteq "
    "⊂subset ∪cup ∩cap ∀forall ∃exists ∂partial ∅emptyset ≡equiv ∼sim √surd ℓell ·cdot"
)
_SIGNS = {"−": "-", "′": "'"} | {pair[0]: rf"\{pair[1:]} " for pair in _NAMES.split()}
_SIGNS |= {sign: rf"\mathbb{{{letter}}}" for sign, letter in zip("ℕℤℝ𝔼ℙ", "NZREP", strict=True)}
_SIGNS |= {sign: rf"{{}}^{{{digit}}}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
_SIGNS |= {sign: rf"{{}}_{{{digit}}}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
for _letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ":
    _name = unicodedata.name(_letter).split()[-1].lower().replace("lamda", "lambda")
    _SIGNS[_letter] = rf"\{_name.capitalize() if _letter.isupper() else _name} "
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
_CHINESE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]+")
_TEXT_OR_CHINESE = re.compile(r"(\\(?:text[a-z]*|mbox)\{[^{}]*\})|" + _CHINESE.pattern)


def ascii_maths(latex: str) -> str:
    if latex.isascii():
        return latex
    latex = re.sub(f"(.)([{''.join(_ACCENTS)}])", lambda found: rf"\{_ACCENTS[found[2]]}{{{found[1]}}}", latex)
    latex = _TEXT_OR_CHINESE.sub(lambda found: ascii_text(found[1]) if found[1] else rf"\text{{{found[0]}}}", latex)
    return _SIGN.sub(lambda found: _SIGNS[found[0]], latex).replace("…", r"\dots ").strip()


def ascii_text(latex: str) -> str:
    return _SIGN.sub(lambda found: rf"\ensuremath{{{_SIGNS[found[0]].strip()}}}", latex)


def has_chinese(text: str) -> bool:
    return bool(_CHINESE.search(text))
