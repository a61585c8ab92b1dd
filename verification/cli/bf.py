"""`lemmata bf`: one run of BF, or the law of its mind changes beside the bound of Lemma 2."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lemmata.impl import inference
from lemmata.impl.chance import SeededChance
from lemmata.impl.errors import InputError
from lemmata.verification.cli import amounts, numberings, userfile
from lemmata.verification.cli.arguments import add_encoding, at_least
from lemmata.verification.cli.progress import Report, progress
from lemmata.verification.report.phrases import plural

MOST, MOST_FED = 2**22, 2**14
MOST_EXACT, QUICK_BITS = 2**14, 2**26
DEFAULT_LENGTH, DEFAULT_TARGET = 32, 5
SHOWN_VALUES = 24


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if the budget ran out."
    add, natural = parser.add_argument, at_least(0)
    add(
        "source",
        metavar="NUMBERING",
        help="a CSV table with a row for each function, a Python file that defines tau(n, m), or a family: "
        "comb (tau_n is 1 at n + 1; the last is 0) or bits (tau_n(m) is bit m of n)",
    )
    add("-n", "--size", type=at_least(1), metavar="N", help="keep the first N functions (comb: 8)")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the table has one (found out)")
    add_encoding(parser)
    function = parser.add_mutually_exclusive_group().add_argument
    function("--target", type=natural, metavar="N", help="f is tau_N (the last function; 5 if there is no last)")
    function("--values", metavar="V,V,..", help="the values f(0), f(1), .., of any function")
    add("--length", type=at_least(1), metavar="M", help="how many values of the target to feed")
    add(
        "--prior",
        help="uniform, geometric, rational, paper, or weights such as 1,2,1/2 "
        "(the file's; else uniform, or paper on an infinite numbering)",
    )
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--run", dest="one_run", action="store_true", help="show one run (the default on an infinite numbering)")
    mode("--runs", type=at_least(1), metavar="N", help="also tally the mind changes of N runs")
    add("--seed", type=natural, default=0, metavar="N", help="the same seed gives the same runs (0)")
    add("--budget", type=at_least(1), default=10**6, metavar="N", help="draws for one fitting index (1000000)")
    add("--json", action="store_true", help="print JSON, with exact fractions")
    add("--plot", metavar="FILE", help="draw mind changes against n between the bounds, as .png, .svg or .pdf")


@dataclass(frozen=True)
class _Task:
    numbering: "inference.Numbering"
    prior: Any
    values: tuple[int, ...]
    target: int | None

    @property
    def is_drawn(self) -> bool:
        """Whether BF must run from fair bits, because its posterior is no list of fractions."""
        return self.numbering.size is None or isinstance(self.prior, inference.PaperPrior)


def run(args: argparse.Namespace) -> int:
    sys.set_int_max_str_digits(0)  # a user's tau can have values of any size
    if args.plot:
        from lemmata.verification.report.mind_changes import picture_format, plot_bf  # matplotlib is slow to import

        picture_format(args.plot)
    with progress("running BF") as report, userfile.calling(args.source):
        source = numberings.read_source(args.source, _limited(args.size, "--size"), args.header, args.encoding)
        task = _task(source, args)
        result = _describe(task, source, args)
        if args.runs:
            result |= _tally(task, args, report)
        elif args.one_run or task.numbering.size is None:
            result |= _one_run(task, args)
        if task.numbering.size is not None and not args.one_run:
            result["law"] = _law(task)
        if args.plot:
            length = task.numbering.width or max(len(task.values), DEFAULT_LENGTH)
            plot_bf(args.plot, task.numbering, task.prior, length, _laws(result))
    if args.json:
        amounts.print_json(result)
    else:
        print(*_lines(result), sep="\n")
    return int("exhausted" in result)


def _limited(count: int | None, name: str) -> Any:
    if count is not None and count > MOST:
        raise InputError(f"{name} is over the limit of {MOST:,}.")
    return count


def _task(source: numberings.Source, args: argparse.Namespace) -> _Task:
    numbering, size = source.numbering, _limited(source.numbering.size, "the number of functions")
    prior = source.prior if args.prior is None else numberings.read_prior(args.prior)
    if size is None:
        prior = inference.PaperPrior() if prior is None and args.prior is None else prior
        if not isinstance(prior, inference.PaperPrior | inference.RationalPrior):
            raise InputError("an infinite numbering needs --prior paper or --prior rational. For others, give --size.")
    if args.values is not None:
        if args.length or not (values := numberings.read_values(args.values, "--values")):
            raise InputError("--values takes at least one value, and no --length.")
        return _Task(numbering, prior, tuple(values), None)
    target = args.target if args.target is not None else DEFAULT_TARGET if size is None else size - 1
    length = _limited(args.length, "--length") or numbering.width or max(DEFAULT_LENGTH, min(size or 0, 1024) + 1)
    return _Task(numbering, prior, numbering.values(target, length), target)


def _describe(task: _Task, source: numberings.Source, args: argparse.Namespace) -> dict[str, Any]:
    size, index, fitting = task.numbering.size, task.target, None
    if size is not None:
        agreements = task.numbering.agreements(task.values)
        fitting = agreements.count(len(task.values))
        if index is None and fitting:
            index = agreements.index(len(task.values))
    default = "from the file" if source.prior is not None else "uniform" if size else "paper"
    return {
        "numbering": args.source,
        "size": size,
        "prior": args.prior or default,
        "target": index,
        "name": source.names[index] if source.names and index is not None else None,
        "values": task.values,
        "fitting": fitting,
        "lemma2_bound": None if index is None else inference.lemma2_bound(index, size=size, prior=task.prior),
    }


def _law(task: _Task) -> dict[str, Any]:
    if not task.is_drawn and (task.numbering.size or 0) <= MOST_EXACT:
        with suppress(inference.TooLargeToBeExact):
            steps = inference.bf_change_chances(task.numbering, task.values, prior=task.prior)
            lengths = [step.denominator.bit_length() for step in steps if step]
            if len(lengths) * sum(lengths) <= QUICK_BITS:
                law = inference.success_law(steps)
                return {"exact": True, "steps": steps, "mean": sum(steps, Fraction(0)), "chances": law}
    rounded = inference.rounded_bf_chances(task.numbering, task.values, prior=task.prior)
    chances, error = inference.enclose_change_law(rounded)
    return {"exact": False, "steps": rounded, "mean": sum(rounded), "chances": chances, "error": float(error)}


def _drawn_run(task: _Task, chance: SeededChance, budget: int) -> dict[str, Any]:
    if len(task.values) > MOST_FED:
        raise InputError(f"a run from fair bits takes at most {MOST_FED:,} values, which is the limit.")
    machine = inference.ComputableBF(task.prior)
    learner, ending = inference.Learner(machine, task.numbering, chance, budget=budget), {}
    finite = task.numbering.size is not None
    fits_until = max(task.numbering.agreements(task.values)) if finite and task.target is None else len(task.values)
    try:
        for value in task.values[:fits_until]:
            learner.feed(value)
    except inference.BudgetExhausted:
        ending = {"exhausted": {"position": len(learner.path), "budget": budget}}
    path = learner.path + ([] if ending else [None] * (len(task.values) - fits_until))
    return {"run": {"path": path, "changes": inference.mind_changes(path), "draws": machine.draws}, **ending}


def _one_run(task: _Task, args: argparse.Namespace) -> dict[str, Any]:
    if task.is_drawn:
        return _drawn_run(task, SeededChance(args.seed), args.budget)
    runs = inference.simulate_bf(task.numbering, task.values, 1, prior=task.prior, seed=args.seed)
    path = [None if index < 0 else index for index in runs.paths[0].tolist()]
    return {"run": {"path": path, "changes": inference.mind_changes(path)}}


def _tally(task: _Task, args: argparse.Namespace, report: Report) -> dict[str, Any]:
    counts: Counter[int] = Counter()
    if task.is_drawn:
        chance = SeededChance(args.seed)
        for done in range(args.runs):
            outcome = _drawn_run(task, chance, args.budget)
            if "exhausted" in outcome:  # a tally of the runs that happened to finish would be biased
                return outcome
            counts[outcome["run"]["changes"]] += 1
            report(done + 1, args.runs)
    else:
        runs = inference.simulate_bf(task.numbering, task.values, args.runs, prior=task.prior, seed=args.seed)
        counts.update(runs.changes.tolist())
    mean = sum(changes * count for changes, count in counts.items()) / args.runs
    return {"tally": {"runs": args.runs, "counts": [counts[made] for made in range(max(counts) + 1)], "mean": mean}}


def _laws(result: dict[str, Any]) -> dict[str, list[amounts.Amount]]:
    laws = {}
    if law := result.get("law"):
        laws["exact probability" if law["exact"] else "probability"] = law["chances"]
    if tally := result.get("tally"):
        laws[f"share of {tally['runs']:,} runs"] = [count / tally["runs"] for count in tally["counts"]]
    return laws


def _lines(result: dict[str, Any]) -> Iterator[str]:
    values, target, size = result["values"], result["target"], result["size"]
    count = "infinitely many functions" if size is None else plural(size, "function")
    yield f"BF on {result['numbering']}: {count}, prior {result['prior']}."
    function = "f" if target is None else f"f = tau_{target}" + (f" ({result['name']})" if result["name"] else "")
    listed = " ".join(map(amounts.brief, values[:SHOWN_VALUES])) + " .." * (len(values) > SHOWN_VALUES)
    yield f"{function}, {plural(len(values), 'value')}: {listed}"
    if result["fitting"] == 0:
        yield "No function has all these values, so BF ends undefined and Lemma 2 does not apply."
    elif (result["fitting"] or 0) > 1:
        yield f"{result['fitting']:,} functions have all these values."
    yield ""
    if "run" in result:
        yield from _run_lines(result["run"], values)
    if exhausted := result.get("exhausted"):
        yield (
            f"Budget exhausted at position {exhausted['position']}, after {exhausted['budget']:,} draws. "
            "An index may still fit: raise --budget to search further."
        )
    if laws := _laws(result):
        yield from amounts.law_lines(laws)
        yield ""
    if law := result.get("law"):
        if not law["exact"]:
            yield f"These are floating point, and each probability is right to within {law['error']:.1e}."
        yield f"Mean number of mind changes: {amounts.shown(law['mean'])}"
    if tally := result.get("tally"):
        yield f"Mean of the runs: {tally['mean']:.6f}"
    if result["lemma2_bound"] is not None:
        yield f"Lemma 2 bounds the mean by ln(1/pi_{target}) = {result['lemma2_bound']:.6f} (floating point)."


def _run_lines(run: dict[str, Any], values: tuple[int, ...]) -> Iterator[str]:
    path = run["path"]
    guesses = [
        (position, amounts.brief(values[position]), amounts.brief(hypothesis))
        for position, hypothesis in enumerate(path)
        if position == 0 or hypothesis != path[position - 1]
    ]
    yield from amounts.columns([("m", "f(m)", "new hypothesis"), *guesses])
    draws = f", and {run['draws']:,} draws from the prior" if "draws" in run else ""
    yield f"\nThis run made {plural(run['changes'], 'mind change')}{draws}."
