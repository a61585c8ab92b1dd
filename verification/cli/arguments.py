"""Arguments that several commands share."""

import argparse
from collections.abc import Callable


def at_least(least: int) -> Callable[[str], int]:
    """Return an argparse type for the whole numbers from `least` on."""

    def whole_number(text: str) -> int:
        digits = text.replace("_", "")
        if not digits.isdecimal() or len(digits) > 100 or int(digits) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number of at least {least}, not {text[:40]!r}")
        return int(digits)

    return whole_number


def add_reading_options(parser: argparse._ActionsContainer) -> None:
    """Add the options that settle what a file leaves in doubt."""
    parser.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, . or , (found out)")
    add_encoding(parser)


def add_encoding(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="the encoding of a file, such as cp1251 (Unicode or cp1252)")
