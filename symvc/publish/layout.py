"""The author's choices of look: line width, label prefix and notation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from symvc.errors import SymvcError
from symvc.settings import load_settings

# In ems, the narrowest line of each class over its usual font sizes.
NAMED_WIDTHS = {"article": 32.8, "twocolumn": 22.0, "beamer": 28.0}
_POINTS = {"pt": 1.0, "mm": 2.845, "cm": 28.45, "in": 72.27}
_NARROWEST, _WIDEST = 14, 200


@dataclass(frozen=True)
class Layout:
    width: float = NAMED_WIDTHS["article"]  # ems
    prefix: str = ""
    notation: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9:._-]*", self.prefix):
            raise SymvcError(f"the label prefix '{self.prefix}' may hold only letters, digits and : . _ -")


def chosen_layout(
    width: str | None = None, prefix: str | None = None, notation: Mapping[str, str] | None = None
) -> Layout:
    """The settings' layout, but for the choices made here."""
    settings = load_settings()
    return Layout(
        _ems(width or settings.width),
        settings.prefix if prefix is None else prefix,
        settings.notation if notation is None else notation,
    )


def _ems(width: str) -> float:
    """A class's name, or a length. Lengths other than ems are taken at an 11-point font."""
    if width in NAMED_WIDTHS:
        return NAMED_WIDTHS[width]
    length = re.fullmatch(r"(\d+(?:\.\d+)?) *(em|pt|mm|cm|in)", str(width).strip())
    if not length:
        raise SymvcError(f"the width '{width}' is neither {', '.join(NAMED_WIDTHS)} nor a length such as 8cm or 240pt")
    value = float(length[1]) * _POINTS.get(length[2], 11) / 11
    if not _NARROWEST <= value <= _WIDEST:
        raise SymvcError(f"the width {width} is outside {_NARROWEST}em to {_WIDEST}em")
    return value
