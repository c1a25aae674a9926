r"""Expectations and probabilities that name their law, as in E_{x \sim D}[...] and \langle ... \rangle_p."""

import re
from dataclasses import dataclass

_ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\\[A-Za-z]+(?: ?\{[^{}]*\})?|\w"
_OPERATOR = re.compile(
    rf"(?P<name>\\mathbb ?\{{[EP]\}}|\\mathbf\{{[EP]\}}|\\mathrm\{{E\}}|\\E|\\Pr"
    rf"|(?<![A-Za-z{{])(?<!hat )E(?=_\{{[^{{}}]*\\sim))"
    rf" ?_ ?(?P<law>{_ARGUMENT})"
)
_ANGLES = re.compile(
    rf"(?:\\left ?)?\\langle(?P<inner>(?:(?!\\[lr]angle|\\mid)[^,|])*?)(?:\\right ?)?\\rangle"
    rf"(?: ?_ ?(?P<law>{_ARGUMENT}))?"
)
_DENSITY = re.compile(r"\((\\?[A-Za-z]+)\)")  # x in p(x)
_NAME = re.compile(r"\\(?!math|bold|bm|sim|in\b|prime)[a-z]+|(?<![\\A-Za-z])[A-Za-z](?![A-Za-z])")


@dataclass(frozen=True)
class Plain:
    text: str
    needs: tuple[str, ...] = ()
    random: tuple[str, ...] = ()  # letters


def without_laws(text: str) -> Plain:
    """The text with plain E and P, if all of them speak of one law. Otherwise each stays a quantity of its own."""
    averaged = _ANGLES.sub(lambda found: rf"\mathbb{{E}}\left[{found['inner']}\right]", text)
    if averaged != text and r"\langle" not in averaged and len({m["law"] for m in _ANGLES.finditer(text)} - {None}) < 2:
        drawn = (name for found in _ANGLES.finditer(text) for name in _DENSITY.findall(found["law"] or ""))
        return Plain(averaged, (r"\langle \cdot \rangle \text{ is an expectation}",), tuple(dict.fromkeys(drawn)))
    laws = {found["law"].replace(" ", "").strip("{}") for found in _OPERATOR.finditer(text)}
    has_plain = re.search(r"(?:\\mathbb ?\{[EP]\}|\\E|\\Pr)(?! ?_|[A-Za-z])", text)
    if len(laws) != 1 or has_plain:
        return Plain(text)
    law = next(_OPERATOR.finditer(text))["law"]
    plain = _OPERATOR.sub(lambda found: r"\mathbb{P}" if "P" in found["name"] else r"\mathbb{E}", text)
    return Plain(
        plain,
        (r"\text{each } \mathbb{E} \text{ and } \mathbb{P} \text{ is over one law}",),
        tuple(_NAME.findall(law.split(r"\sim")[0])),
    )
