"""The `lemmata` command. Each subcommand is a module of this package with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from lemmata.impl.errors import InputError

COMMANDS = {
    "check": "check the papers' claims, or your own",
    "show": "show one claim: its source, formal statement, steps and axioms",
    "audit": "hold your implementation, in any language, against the papers",
    "new": "write a starting point for a lemma or an adapter",
    "concepts": "list, count or draw the concepts of a context",
    "sample": "draw concepts with a Markov chain",
    "learn": "learn VKF hypotheses from a table, and score them",
    "predict": "predict and explain the rows of a table with a saved model",
    "bf": "run the BF strategy on a numbering",
    "block": "build the block of Lemma 4 that defeats a strategy",
    "code": "encode a triple (i, j, s), or decode a number",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        print("lemmata", import_module("importlib.metadata").version("lemmata"))
        parser.exit()


def _not_empty(text: str) -> str:
    """Refuse what an unset shell variable leaves. With `--baseline "$OLD"`, a run would pass without a comparison."""
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty")
    return text


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(prog="lemmata", description="Two papers on machine learning, made executable and checked.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in arguments[:1]:  # only the command that runs pays for its imports
            module = import_module(f"{__name__}.{name}")
            command.register("type", None, _not_empty)  # for each argument that has no type of its own
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Return 0 if all is well, 1 if a claim or an audit fell short, 2 on bad usage or input."""
    arguments = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):  # formulas and users' names have signs that some encodings lack
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser(arguments).parse_args(arguments)
        status: int = args.run(args)
        sys.stdout.flush()
    except InputError as error:
        print(f"lemmata: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("lemmata: interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 141
    return status
