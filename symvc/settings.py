"""Settings, from `symvc.toml` or from `[tool.symvc]` in `pyproject.toml`."""

import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from symvc.errors import SymvcError


@dataclass(frozen=True)
class Settings:
    derivations: Path = Path("derivations")
    output: Path = Path("output")
    title: str = "Lecture notes"
    author: str = ""
    pdf: bool = False
    width: str = "article"
    prefix: str = ""
    notation: dict[str, str] = field(default_factory=dict)
    timeout: float = 5.0  # seconds for one claim
    jobs: int = 0  # 0 for one on each core
    strict: bool = False


_EXPECTED = {str: "text in quotes", bool: "true or false", int: "a whole number from 0 up", float: "a positive number"}


def load_settings(start: Path | None = None) -> Settings:
    """The settings of the nearest folder, from `start` upwards, that has any. Paths are relative to that folder."""
    here = (start or Path()).resolve()
    for folder in (here, *here.parents):
        if (path := folder / "symvc.toml").is_file():
            table = _read(path)
            return _settings(table.get("tool", {}).get("symvc", table), path)
        # Another project's file is not parsed, so a fault in it stops nothing.
        ours = (path := folder / "pyproject.toml").is_file() and b"symvc" in path.read_bytes()
        if ours and "symvc" in (tools := _read(path).get("tool", {})):
            return _settings(tools["symvc"], path)
    return Settings()


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise SymvcError(f"{path}: the file is not UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        hint = " (write LaTeX between 'single quotes')" if "\\" in str(error) else ""
        raise SymvcError(f"{path}: {error}{hint}") from error


def _settings(table: dict[str, Any], path: Path) -> Settings:
    values = vars(Settings())
    for key, value in table.items():
        if key not in values:
            near = "".join(f"; did you mean '{name}'?" for name in get_close_matches(key, values, 1))
            raise SymvcError(f"{path}: there is no setting '{key}'{near}")
        if expected := _misfit(value, values[key]):
            raise SymvcError(f"{path}: '{key}' must be {expected}, not {value!r}")
        values[key] = value
    for key in ("derivations", "output"):
        place = path.parent / values[key]
        values[key] = place.relative_to(Path.cwd()) if place.is_relative_to(Path.cwd()) else place
    return Settings(**values)


def _misfit(value: object, default: object) -> str:
    """What was expected, if `value` cannot stand in for `default`."""
    if isinstance(default, dict):
        # In double quotes, TOML turns the \t of \tau into a tab.
        fits = isinstance(value, dict) and all(
            isinstance(x, str) and x.isprintable() for x in (*value, *value.values())
        )
        return "" if fits else r"a table of symbols in single quotes, such as { m_H = '\tau_H' }"
    kind = str if isinstance(default, Path) else type(default)
    if type(value) in (int, float) and isinstance(value, int | float) and kind in (int, float):
        return (
            ""
            if (0 < value < float("inf") if kind is float else type(value) is int and value >= 0)
            else _EXPECTED[kind]
        )
    return "" if type(value) is kind else _EXPECTED[kind]
