"""`lemmata concepts`: list, count or draw the concepts of a context."""

import argparse
import json
import re
from fractions import Fraction
from math import ceil
from pathlib import Path

from lemmata.impl import fca
from lemmata.impl.errors import InputError
from lemmata.impl.files import write_atomically
from lemmata.verification.cli import contexts
from lemmata.verification.cli.progress import progress


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Each line holds a concept's support, extent and intent, separated by tabs."
    parser.add_argument("--count", action="store_true", help="print only their number, top and bottom included")
    parser.add_argument(
        "--min-support",
        type=_support,
        default=0,
        metavar="N",
        help="keep the concepts with at least N objects, or with a share of them such as 5%%, 0.05 or 1/20",
    )
    parser.add_argument("--draw", metavar="F.svg", help="write the lattice diagram instead of the list")
    contexts.add_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.draw is not None and Path(args.draw).suffix.lower() != ".svg" and not args.draw.startswith("/dev/"):
        raise InputError(f"--draw writes SVG, so the name must end in .svg, but it is {args.draw!r}.")
    context = contexts.read(args)
    support = ceil(args.min_support * context.height) if isinstance(args.min_support, Fraction) else args.min_support
    if args.draw is not None:
        write_atomically(args.draw, fca.lattice_svg(context, min_support=support))
    if args.count:
        with progress("counting concepts") as report:
            count = fca.count_concepts(context, min_support=support, threads=args.jobs, progress=report)
        print(json.dumps({"format": 1, "min_support": support, "count": count}) if args.json else count)
    elif args.json or args.draw is None:
        printer, count = contexts.Printer(context, args, min_support=support), 0
        with progress("listing concepts", printing=True) as report:
            for batch in fca.stream_concepts(context, min_support=support, threads=args.jobs):
                printer.write(batch)
                report(count := count + len(batch))
        printer.close()
    return 0


def _support(text: str) -> int | Fraction:
    """Return a number of objects, or a share of them. A share is exact: 7% of 100 objects is 7 of them, not 8."""
    if re.fullmatch(r"\d{1,30}", text):
        return int(text)
    if re.fullmatch(r"\d{0,30}\.?\d{1,30}%?|\d{1,30}/[1-9]\d{0,30}", text):
        share = Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)
        if share <= 1:
            return share
    raise argparse.ArgumentTypeError(f"expected a number of objects, or a share from 0% to 100%, not {text[:40]!r}")
