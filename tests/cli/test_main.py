import shlex
import subprocess
import sys

import pytest

import symvc
from symvc.cli import COMMANDS, make_parser
from symvc.cli.terminal import paint


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example_that_parses(cli, name):
    example = COMMANDS[name][1]
    assert example in cli("--help").out and example in cli(name, "--help").out
    assert make_parser([name]).parse_args(shlex.split(example.removeprefix('eval "$(').removesuffix(')"'))[1:]).run


def test_version_and_bad_usage(cli):
    assert cli("--version") == (0, f"symvc {symvc.__version__}\n", "")
    assert cli().status == cli("frobnicate").status == cli("prove", "x = x", "--timeout", "0").status == 2


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [(["--help"], {"sympy", "z3", "flint", "symvc.report"}), (["prove", "x <= x + 1"], {"sympy", "z3", "matplotlib"})],
)
def test_a_command_imports_only_what_it_needs(words, unwanted):
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "symvc", *words], capture_output=True, text=True)
    assert done.returncode == 0
    assert not unwanted & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_completion_knows_the_options(cli):
    assert "--certificate" in cli("completion", "bash").out


def test_a_missing_file_is_a_message(cli):
    assert cli("replay", "none.json") == (2, "", "symvc: none.json: No such file or directory\n")


def test_colour_is_for_terminals_without_no_color(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert paint("proved").startswith("\x1b")
    monkeypatch.setenv("NO_COLOR", "1")
    assert paint("proved") == "proved"
