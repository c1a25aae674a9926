from pathlib import Path

import pytest

from symvc import SymvcError
from symvc.settings import Settings, load_settings


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("symvc.toml", "output = 'out'\ntimeout = 9\n"),
        ("symvc.toml", "\ufeffoutput = 'out'\r\ntimeout = 9.0\r\n"),
        ("symvc.toml", "[tool.symvc]\noutput = 'out'\ntimeout = 9\n"),
        ("pyproject.toml", "[project]\nname = 'x'\n[tool.symvc]\noutput = 'out'\ntimeout = 9\n"),
    ],
)
def test_settings_are_found_above_and_paths_are_relative_to_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    (below := tmp_path / "below").mkdir()
    (below / "pyproject.toml").write_text("[tool.ruff]\n")
    assert load_settings(below) == Settings(tmp_path / "derivations", tmp_path / "out", timeout=9)


def test_without_a_file_the_defaults_hold(tmp_path):
    assert load_settings(tmp_path).output == Path("output")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"titel = 'x'", "did you mean 'title'"),
        (b"pdf = 'yes'", "true or false"),
        (b"timeout = 0", "positive number"),
        (b"timeout = true", "positive number"),
        (b"jobs = 1.5", "whole number"),
        (rb'notation = { N = "\Pi" }', "single quotes"),
        (rb'notation = { N = "\tau" }', "single quotes"),
        (b"title = ", "line 1|end of document"),
        ("title = 'é'".encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, message):
    (tmp_path / "symvc.toml").write_bytes(text)
    with pytest.raises(SymvcError, match=f"symvc.toml: .*({message})"):
        load_settings(tmp_path)
