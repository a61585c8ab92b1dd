"""`lemmata check`: run the evidence for claims, and print their verdicts."""

import argparse
import json
import sys
from pathlib import Path

from lemmata import verification
from lemmata.verification.checking.evidence import DEFAULT_SEED
from lemmata.verification.cli import reports
from lemmata.verification.cli.arguments import at_least
from lemmata.verification.cli.progress import progress
from lemmata.verification.report import baseline
from lemmata.verification.report.terminal import console, print_run


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("selectors", nargs="*", metavar="ID-PREFIX | FILE.py", help="which claims (default: all built-in ones)")
    reports.configure(parser)
    add("--baseline", metavar="FILE", help="fail if a claim of this --json file has vanished, weakened or changed")
    add("--seed", type=int, default=DEFAULT_SEED, metavar="N", help="seed of the sampled evidence (%(default)s)")
    add("--jobs", type=at_least(1), metavar="N", help="worker processes (one a core, up to 8); no result depends on it")
    add("--deep", action="store_true", help="take more instances and draws, and have cvc5 confirm z3 if installed")
    add("--fail-fast", action="store_true", help="stop at the first claim that falls short")
    add("--instance", type=_json, metavar="JSON", help="try this instance first: it repeats a failure")


def run(args: argparse.Namespace) -> int:
    reports.check_paths(args)
    earlier = args.baseline and baseline.read(args.baseline)
    with progress("checking") as report:
        document = verification.check(
            *args.selectors,
            seed=args.seed,
            deep=args.deep,
            jobs=args.jobs,
            fail_fast=args.fail_fast,
            instance=args.instance,
            progress=report,
        )
    if earlier:
        document = baseline.held_against(document, earlier, args.baseline)
    print_run(document, console())
    if earlier and args.json and not document["ok"] and Path(args.json).resolve() == Path(args.baseline).resolve():
        print(f"lemmata: {args.json} is kept as it was, since a run that fails is no baseline.", file=sys.stderr)
        args.json = None
    reports.write(args, document)
    return 0 if document["ok"] else 1


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise argparse.ArgumentTypeError(f"this is not JSON ({error})") from None
