"""Show a result of the library, after replaying its proof through the kernel. Without NAME, list them all."""

import argparse
from pathlib import Path

from symvc.cli import FINE
from symvc.cli.terminal import add_formats, paint, print_json, text_writer
from symvc.derive import library
from symvc.errors import SymvcError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME")
    parser.add_argument("--certificate", type=Path, metavar="FILE", help="save the proof for `symvc replay`")
    add_formats(parser)


def run(args: argparse.Namespace) -> int:
    names = library.names()
    if args.name is None and args.certificate:
        raise SymvcError("--certificate needs the NAME of a result")
    results = [library.result(args.name)] if args.name else [library.recorded(name) for name in names]
    if args.json:
        print_json(results[0].to_json() if args.name else [result.to_json() for result in results])
    elif args.latex:
        from symvc.publish.exporting import export

        print("\n".join(export(result, proof=bool(args.name)) for result in results), end="")
    elif args.name:
        print(text_writer().result(results[0]))
    else:
        column = max(map(len, names), default=0)
        for result in results:
            verdict = paint(result.verdict) + " " * (len("assumed") - len(result.verdict))
            print(f"{result.name:<{column}}  {verdict}  {text_writer().prose(result.title)}".rstrip())
    if args.certificate:
        args.certificate.write_text(library.certificate(args.name), encoding="utf-8")
    return FINE
