"""The `symvc` command.

Each command is a module of this package, named in COMMANDS and imported only when it runs. The module's docstring is
its help text. It defines `configure(parser)`, which adds its options, and `run(args)`, which returns an exit status.
"""

import argparse
import io
import os
import sys
from collections.abc import Collection, Sequence
from importlib import import_module

from symvc import __version__
from symvc.errors import SymvcError

FINE, REFUTED, BAD_INPUT, UNDECIDED = 0, 1, 2, 3
_INTERRUPTED, _PIPE_CLOSED = 130, 141

# name: (summary, example)
COMMANDS = {
    "prove": ("decide a claim, or a file of them", "symvc prove 'ln(x) <= x - 1' --given 'x > 0'"),
    "solve": ("solve a bound for N, epsilon, delta or dvc", "symvc solve --dvc 3 --epsilon 0.1 --delta 10%"),
    "sweep": ("tabulate or plot bounds", "symvc sweep --bound vc devroye --dvc 50 --delta 5% --n 1000..10^6"),
    "growth": ("tabulate or plot growth functions against 2^N", "symvc growth --dvc 3 -o growth.svg"),
    "classes": ("give a class's growth function and VC dimension", "symvc classes perceptron --dimension 3"),
    "dichotomies": ("list or draw the dichotomies of given points", "symvc dichotomies 0,0 1,0 1,1 0,1"),
    "show": ("list the library's results, or show one with its proof", "symvc show sauer"),
    "build": ("check derivation files and typeset them as notes", "symvc build derivations -o output --pdf"),
    "check": ("check the formulas of LaTeX, Markdown and notebooks", "symvc check notes.tex --html report.html"),
    "export": ("write LaTeX for a paper, a slide or an exercise sheet", "symvc export sauer --width twocolumn"),
    "replay": ("check a saved proof with the kernel alone", "symvc replay proof.json"),
    "init": ("start a folder of notes", "symvc init my-notes"),
    "completion": ("print a shell completion script", 'eval "$(symvc completion bash)"'),
}


def make_parser(loaded: Collection[str]) -> argparse.ArgumentParser:
    """The parser, with the options of the commands in `loaded` only."""
    examples = "\n".join(f"  {example}" for _, example in COMMANDS.values())
    parser = argparse.ArgumentParser(
        prog="symvc",
        description="Prove, solve and typeset the derivations of statistical learning theory.",
        epilog=f"examples:\n{examples}\n\nexit status: 0 fine, 1 refuted, 2 bad usage or input, 3 undecided",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"symvc {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (summary, example) in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, epilog=f"example:\n  {example}", formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if name in loaded:
            module = import_module(f"symvc.cli.{name}")
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.configure(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except Exception as error:
        if os.environ.get("SYMVC_DEBUG"):
            raise
        print(f"symvc: {describe(error)}", file=sys.stderr)
        return BAD_INPUT
    return status


def describe(error: Exception) -> str:
    if isinstance(error, SymvcError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    return f"internal error: {type(error).__name__}: {error} (set SYMVC_DEBUG=1 for a traceback)"


def _run(words: list[str]) -> int:
    parser = make_parser(words[:1])
    # argparse takes the formula "-x<=1" for an option; it leaves a word alone once that holds a space.
    args = parser.parse_args([f" {word}" if _is_negative_formula(word) else word for word in words])
    if args.command is None:
        parser.print_help(sys.stderr)
        return BAD_INPUT
    status: int = args.run(args)
    return status


def _is_negative_formula(word: str) -> bool:
    return word.startswith("-") and not word.startswith("--") and any(sign in word for sign in "=<>\\≤≥≠")
