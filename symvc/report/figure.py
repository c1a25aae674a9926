"""A figure: a caption, and a way to draw it that runs only when the figure is saved or shown."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from symvc.errors import SymvcError

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

# No dates or version numbers, so that the same figure is always the same file.
_METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "png": {"Software": None},
}
_STYLE = {
    "svg.hashsalt": "symvc",
    "pdf.fonttype": 42,
    "font.family": "STIXGeneral",
    "font.size": 11,
    "mathtext.fontset": "stix",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@dataclass(frozen=True)
class Figure:
    name: str  # the stem of its file, and its label in the notes
    caption: str  # text, with maths between dollar signs
    draw: Callable[["Canvas"], None]
    inches: tuple[float, float] = (5.6, 3.5)

    def render(self, kind: str) -> bytes:
        """The contents of an svg, pdf or png file."""
        if kind not in _METADATA:
            raise SymvcError(f"a figure is saved as .svg, .pdf or .png, not as '.{kind}'")
        import matplotlib.style
        from matplotlib.figure import Figure as Canvas

        with matplotlib.style.context(["default", _STYLE]):
            canvas = Canvas(figsize=self.inches, layout="constrained")
            self.draw(canvas)
            contents = BytesIO()
            canvas.savefig(contents, format=kind, dpi=160, metadata=_METADATA[kind])
        return contents.getvalue()

    def save(self, path: str | Path) -> None:
        """Write the figure in the format that the suffix of `path` names."""
        path = Path(path)
        contents = self.render(path.suffix.lower().removeprefix("."))
        try:
            path.write_bytes(contents)
        except OSError as error:
            raise SymvcError(f"cannot write {path}: {error.strerror}") from error

    def _repr_png_(self) -> bytes:
        return self.render("png")
