"""`lemmata block`: the block of Lemma 4 that defeats a strategy, with its bad function and its certificate."""

import argparse
from collections.abc import Iterator
from itertools import islice
from math import log
from typing import Any

from lemmata.impl import inference, tables
from lemmata.impl.errors import InputError
from lemmata.impl.files import check_output, write_atomically
from lemmata.verification.cli import amounts, numberings, strategies, userfile
from lemmata.verification.cli.arguments import at_least
from lemmata.verification.cli.progress import Report, progress
from lemmata.verification.report.phrases import plural

METHODS = {
    "closed": "BF's closed form",
    "exact": "the strategy's exact law",
    "clocked": "the machine, run on a clock",
    "sampled": "sampled runs",
}
SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_CUTS = 32, 56, 12
MOST_CELLS = 2**22
PLOTTED_RUNS = 400
EULER_GAMMA = 0.5772


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if the construction stalled."
    add, positive = parser.add_argument, at_least(1)
    add("strategy", metavar="STRATEGY", help=f"a Python file that defines transitions or guess, or {strategies.NAMES}")
    add("-n", "--size", type=positive, default=8, metavar="N", help="the number of functions (8)")
    add("-k", "--changes", type=at_least(0), metavar="K", help="the mind changes to force (about H_n - 1)")
    add("-e", "--slack", default="1/10", metavar="E", help="the share of T_n(k) that may be given up (1/10)")
    add("--prefix", default="0", metavar="BITS", help="the values with which every function starts, such as 001 (0)")
    add("--prior", help="for BF and its kin: uniform, geometric, rational, or weights such as 1,2,1/2 (uniform)")
    add("--method", choices=METHODS, help="closed for bf, exact for other laws and sampled for machines, by default")
    add("--patience", type=positive, metavar="N", help="columns without a cut before it has stalled (200; clocked 32)")
    add("--runs", type=positive, default=2000, metavar="N", help="sampled: runs to build on, and to score on (2000)")
    add("--confidence", default="0.99", metavar="P", help="sampled: the confidence of the lower bound (0.99)")
    add("--seed", type=at_least(0), default=0, metavar="N", help="sampled: the same seed gives the same runs (0)")
    add("--json", action="store_true", help="print JSON, with exact fractions")
    add("--csv", metavar="FILE", help="save the table, in the form that `lemmata bf` reads")
    add("--plot", metavar="FILE", help="draw mind changes against n between the bounds, as .png, .svg or .pdf")


class _Builder:
    """Builds blocks of any size against the strategy on the command line."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.prior = None if args.prior is None else numberings.read_prior(args.prior)
        if isinstance(self.prior, inference.PaperPrior):
            raise InputError("the paper's prior is irrational, so it gives no exact law. Use --prior rational.")
        self.strategy = strategies.read_strategy(args.strategy, self.prior)
        is_bf, has_law = args.strategy.lower() == "bf", hasattr(self.strategy, "transitions")
        self.method = args.method or ("closed" if is_bf else "exact" if has_law else "sampled")
        if self.method == "closed" and not is_bf:
            raise InputError("only bf has a closed form. Use --method exact, clocked or sampled.")
        if self.method == "exact" and not has_law:
            raise InputError(f"{args.strategy} has no `transitions`, so no exact law. Use --method clocked or sampled.")
        bits = ",".join(args.prefix) if args.prefix.isdecimal() else args.prefix
        self.prefix = numberings.read_values(bits, "--prefix")

    def weights(self, size: int) -> Any:
        return self.prior if size == self.args.size else numberings.first_weights(self.prior, size)

    def against(self, size: int) -> Any:
        return self.strategy if self.prior is None else strategies.read_strategy(self.args.strategy, self.weights(size))

    def build(self, size: int, changes: int, report: Report) -> "inference.Block":
        args, strategy = self.args, self.against(size)
        lemma: dict[str, Any] = {"slack": args.slack, "prefix": self.prefix}
        waiting: dict[str, Any] = {"patience": args.patience, "progress": lambda cuts: report(cuts, size - 1)}
        if self.method == "closed":
            return inference.bf_block(size, changes, prior=self.weights(size), **lemma)
        if self.method == "sampled":
            return inference.sample_block(strategy, size, changes, runs=args.runs, seed=args.seed, **lemma, **waiting)
        construction = inference.LazyBlock if self.method == "exact" else inference.ClockedBlock
        return construction(strategy, size, changes, **lemma).finish(**waiting)

    def score(self, block: "inference.Block", runs: int, report: Report) -> "inference.Score":
        return inference.score_block(
            self.against(block.size),
            block,
            runs=runs,
            seed=self.args.seed,
            confidence=self.args.confidence,
            progress=lambda done: report(done, block.numbering.width, "scoring on fresh runs"),
        )

    def mean_changes(self, block: "inference.Block", report: Report) -> float:
        """Return the mean number of mind changes on the bad function: computed for BF, and otherwise sampled."""
        if self.method != "closed":
            return self.score(block, PLOTTED_RUNS, report).mean
        spine = [*block.prefix, *[0] * (block.size - 1)]
        return sum(inference.rounded_bf_chances(block.numbering, spine, prior=self.weights(block.size)))


def usual_changes(size: int) -> int:
    """Return the whole number nearest to H_n - 1. The paper's own k is 0 or 1 below 2^24 functions."""
    return round(log(size + 0.5) + EULER_GAMMA - 1)


def run(args: argparse.Namespace) -> int:
    check_output(args.csv, args.strategy if userfile.is_python(args.strategy) else None)
    if args.plot:
        from lemmata.verification.report.mind_changes import picture_format  # matplotlib is slow to import

        picture_format(args.plot)
    with progress("cutting functions off the spine") as report, userfile.calling(args.strategy):
        builder = _Builder(args)
        block = builder.build(
            args.size, usual_changes(min(args.size, 2**64)) if args.changes is None else args.changes, report
        )
        score = builder.score(block, args.runs, report) if builder.method == "sampled" and not block.stalled else None
        if args.csv:
            _save(block, args.csv)
        if args.plot:
            _plot(builder, block, score, report)
    if args.json:
        amounts.print_json(_as_json(builder, block, score))
    else:
        print(*_lines(builder, block, score), sep="\n")
    return int(block.stalled)


def _is_small(block: "inference.Block") -> bool:
    return block.size * block.numbering.width <= MOST_CELLS


def _save(block: "inference.Block", path: str) -> None:
    if not _is_small(block):
        raise InputError(f"this table has over {MOST_CELLS:,} cells, the limit for --csv. --json lists its cuts.")
    rows: list[tuple[object, ...]] = [("n", *range(block.numbering.width))]
    rows += [(index, *row) for index, row in enumerate(block.rows)]
    write_atomically(path, tables.format_table(rows))


def _plot(builder: _Builder, block: "inference.Block", score: "inference.Score | None", report: Report) -> None:
    from lemmata.verification.report.mind_changes import plot_block

    smaller = [
        builder.build(size, usual_changes(size), report)
        for size in (2**power for power in range(1, (block.size - 1).bit_length()))
    ]
    means = {each.size: builder.mean_changes(each, report) for each in [*smaller, block] if not each.stalled}
    reached = block.certificate if score is None else score.lower_bound
    plot_block(builder.args.plot, builder.args.strategy, block, means, reached, sampled=builder.method != "closed")


def _as_json(builder: _Builder, block: "inference.Block", score: "inference.Score | None") -> dict[str, Any]:
    return {
        "strategy": builder.args.strategy,
        "method": builder.method,
        "size": block.size,
        "changes": block.changes,
        "prefix": block.prefix,
        "cuts": list(block.cuts.items()),
        "rows": block.rows if _is_small(block) else None,
        "stalled": block.stalled,
        "survivor": block.survivor,
        "target": block.target,
        "certificate": block.certificate,
        "rounding": block.rounding,
        "score": score and {"runs": score.runs, **vars(score)},
    }


def _lines(builder: _Builder, block: "inference.Block", score: "inference.Score | None") -> Iterator[str]:
    args, size, changes, survivor = builder.args, block.size, block.changes, block.survivor
    method = METHODS[builder.method]
    yield f"Block against {args.strategy}: n = {size:,}, k = {changes}, e = {args.slack}, from {method}."
    yield ""
    if size <= SHOWN_ROWS and block.numbering.width <= SHOWN_COLUMNS:
        notes = {index: f"cut at {position}" for index, position in block.cuts.items()}
        for index, row in enumerate(block.rows):
            note = "the bad function" if index == survivor else notes.get(index, "")
            yield f"  {f'tau_{index}':<6} {' '.join(map(str, row))} 0 ..  {note}".rstrip()
    else:
        cuts = [f"{index}:{position}" for index, position in islice(block.cuts.items(), SHOWN_CUTS)]
        yield f"Every function is {' '.join(map(str, block.prefix))} and then zeros, except for a 1 where it is cut."
        yield f"Cuts, as index:position: {' '.join(cuts)}{' ..' * (len(block.cuts) > SHOWN_CUTS)}"
    yield ""
    if survivor is None:
        yield f"Stalled after {len(block.cuts):,} of {size - 1:,} cuts, so there is no certificate."
        yield "Either the strategy never identifies the spine, and Lemma 4 claims nothing, or it needs more --patience."
        return
    event = f"P{{at least {plural(changes, 'mind change')}}}"
    yield f"The bad function is tau_{survivor}."
    if score is None:
        assert block.certificate is not None
        yield f"Certificate: if the strategy identifies it, {event} >= {amounts.shown(block.certificate, down=True)}"
    else:
        times = plural(changes, "time")
        yield f"Score: {score.reached:,} of {score.runs:,} fresh runs changed their mind {times} or more."
        bound = amounts.shown(score.lower_bound, down=True)
        yield f"With confidence {args.confidence}, {event} >= {bound} (floating point)"
    yield f"Lemma 4 asks for (1 - e) T_{size}({changes}) = {amounts.shown(block.target, down=True)}"
    if block.rounding:
        yield f"Both are lower ends of enclosures, of width {float(block.rounding):.1e}."
