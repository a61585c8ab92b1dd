"""`lemmata sample`: draw concepts with one of the chains, or print the chain's exact law."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from lemmata import verification
from lemmata.impl import fca
from lemmata.impl.errors import InputError
from lemmata.impl.fca.arguments import CHAINS, DEFAULT_STEPS, check_chain
from lemmata.verification.cli import contexts
from lemmata.verification.cli.arguments import at_least
from lemmata.verification.cli.progress import progress

BATCH_BYTES = 1 << 23
EXACT_CONCEPTS, EXACT_WORK, EXACT_CAP = 1000, 10**7, 1000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Each line holds a run's length, then its concept's support, extent and intent, separated by tabs. "
        "With --tally the line starts with the concept's count instead, and with --exact with "
        "its probability, rounded and exact."
    )
    natural = at_least(0)
    parser.add_argument("-n", "--count", type=natural, default=10, metavar="N", help="how many to draw (default: 10)")
    parser.add_argument(
        "--seed", type=natural, default=0, metavar="N", help="the same seed gives the same draws (default: 0)"
    )
    parser.add_argument(
        "--chain",
        choices=CHAINS,
        default="lazy",
        help="lazy (the default) and coupled make the same runs; past, coupling from the past, has the stationary law",
    )
    parser.add_argument(
        "--steps",
        type=natural,
        metavar="N",
        help=f"steps of a monotonic or non-monotonic run (default: {DEFAULT_STEPS}; with --exact, the stationary law)",
    )
    parser.add_argument(
        "--cap",
        type=natural,
        metavar="N",
        help="draws before a stopped run starts again (default: from preliminary runs)",
    )
    summary = parser.add_mutually_exclusive_group()
    summary.add_argument("--tally", action="store_true", help="print each concept once, with how often it was drawn")
    summary.add_argument("--exact", action="store_true", help="print the exact law instead, for a small context")
    contexts.add_options(parser)


def run(args: argparse.Namespace) -> int:
    check_chain(args.chain, args.steps, args.cap)
    context = contexts.read(args)
    if args.chain == "stopped" and args.cap is None:
        args.cap = fca.preliminary_cap(context, seed=args.seed)
    about = {name: value for name in ("chain", "steps", "cap") if (value := getattr(args, name)) is not None}
    if args.exact:
        _print_law(context, args, about)
    elif args.tally:
        _print_tally(context, args, about)
    else:
        printer = None
        for batch in _batches(context, args):  # an error in the first batch leaves nothing half printed
            printer = printer or contexts.Printer(context, args, **about, seed=args.seed)
            printer.write(batch, length=batch.lengths.tolist())
        assert printer
        printer.close()
    return 0


def _batches(context: "fca.Context", args: argparse.Namespace) -> Iterator["fca.Sample"]:
    size = 1 + BATCH_BYTES // (context.width // 8 + 24)
    options = {"seed": args.seed, "chain": args.chain, "steps": args.steps, "cap": args.cap, "threads": args.jobs}
    with progress("drawing concepts", args.count, printing=not args.tally) as report:
        for first in range(0, max(args.count, 1), size):
            count = min(size, args.count - first)
            yield fca.sample(context, count, first=first, progress=lambda done: report(first + done), **options)  # noqa: B023


def _print_tally(context: "fca.Context", args: argparse.Namespace, about: dict[str, Any]) -> None:
    counts: Counter[int] = Counter()
    for batch in _batches(context, args):
        counts.update(batch.intent_masks())
    tally = dict(counts.most_common())
    printer = contexts.Printer(context, args, **about, seed=args.seed)
    printer.write(fca.Concepts.of_intents(context, list(tally)), count=list(tally.values()))
    printer.close()


def _print_law(context: "fca.Context", args: argparse.Namespace, about: dict[str, Any]) -> None:
    most = min(EXACT_CONCEPTS, EXACT_WORK // max(context.height * context.width, 1))
    try:
        lattice = fca.concepts(context, limit=most)
    except fca.TooManyConcepts:
        raise InputError(
            f"too large for an exact law: at {context.height:,} x {context.width:,} the limit is {most:,} concepts, "
            "and this context has more. Estimate the law with --tally -n 100000 instead."
        ) from None
    law, mean_length = _law(context, args)
    lattice = lattice[lattice.supports.argsort(kind="stable")]
    sys.set_int_max_str_digits(0)  # exact fractions can run to thousands of digits
    if mean_length is not None:
        about["mean_length"] = str(mean_length)
    printer = contexts.Printer(context, args, **about)
    chances = [law.get(concept, Fraction(0)) for concept in lattice]
    printer.write(
        lattice, rounded=[float(f"{float(chance):.4g}") for chance in chances], probability=list(map(str, chances))
    )
    printer.close()
    if mean_length is not None and not args.json:
        print(f"mean length {mean_length}, about {float(mean_length):.4g}")


def _law(context: "fca.Context", args: argparse.Namespace) -> tuple[dict[Any, Fraction], Fraction | None]:
    """Return the law of the chain's output and, for the coupled chain, its mean length."""
    if args.chain in ("lazy", "coupled"):
        law = verification.exact_law(fca.CoupledChain(context))
        return law, law.mean_length
    if args.chain == "stopped":
        if args.cap > EXACT_CAP:
            raise InputError(
                f"too large for an exact law: the cap is {args.cap:,}. Give a --cap of at most {EXACT_CAP:,}."
            )
        if within := verification.exact_law(fca.CoupledChain(context)).within(args.cap):
            return within, None
        raise InputError(f"no run is done within the cap of {args.cap} draws. Raise the cap.")
    chain = (fca.NonMonotonicChain if args.chain == "non-monotonic" else fca.MonotonicChain)(context)
    if args.steps is None:
        return verification.stationary_law(chain), None
    return verification.exact_law(fca.AfterSteps(chain, args.steps)), None
