"""`lemmata learn`: hypotheses from a table, scored on rows that they were not learnt from."""

from __future__ import annotations

import argparse
import json
import re
from dataclasses import replace
from typing import Any

from lemmata.impl import fca, tables
from lemmata.impl.errors import InputError
from lemmata.impl.files import check_output
from lemmata.verification.cli import hypotheses
from lemmata.verification.cli.arguments import add_reading_options, at_least
from lemmata.verification.cli.progress import progress

_FEWEST_TO_HOLD_OUT = 10
_SETTINGS = "method rule positive min_parents max_concepts rounds n_hypotheses epsilon delta max_draws max_cuts seed"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", help="a CSV file with one row for each example")
    parser.add_argument(
        "--target", required=True, metavar="COLUMN", help="the class: a name, or a position from 1 (-1 is the last)"
    )
    scoring = parser.add_mutually_exclusive_group()
    scoring.add_argument("--test", metavar="TABLE", help="score on this table")
    scoring.add_argument(
        "--hold-out", type=float, default=0.25, metavar="SHARE", help="or on this share of the rows (0.25)"
    )
    parser.add_argument(
        "--save", metavar="MODEL.json", help="write the model, learnt from all rows, for `lemmata predict`"
    )
    parser.add_argument("--show", type=at_least(0), default=3, metavar="N", help="best hypotheses of each class (3)")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--seed", type=int, metavar="N", help="for the held-out rows and the sampling (0)")

    columns = parser.add_argument_group("columns")
    several: dict[str, Any] = {"action": "extend", "nargs": "+", "default": [], "metavar": "COLUMN"}
    columns.add_argument("--ignore", **several, help="leave these out")
    columns.add_argument("--keep", **several, help="use these though they look like identifiers")
    columns.add_argument("--nominal", **several, help="take these as categories, even if they hold numbers")
    columns.add_argument(
        "--order", action="append", default=[], metavar="COLUMN=A,B,C", help="the order of a column's values"
    )
    columns.add_argument(
        "--max-cuts", type=int, metavar="N", help="cuts in a column of numbers (32 to 64, by the rows)"
    )
    columns.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether TABLE has one (found out)")
    add_reading_options(columns)

    method = parser.add_argument_group("method")
    method.add_argument(
        "--method", choices=["auto", *hypotheses.METHODS], help="auto lists if that fits, and samples otherwise"
    )
    method.add_argument(
        "--rule", choices=["vote", "printed"], help="a vote of all classes, or the article's rule for one"
    )
    method.add_argument("--positive", metavar="CLASS", help="that one class (the later in alphabetical order)")
    method.add_argument("--min-parents", type=int, metavar="N", help="reject hypotheses with fewer parents (1)")
    method.add_argument("--max-concepts", type=int, metavar="N", help="the most concepts to list for a class")
    method.add_argument("--rounds", type=int, metavar="N", help="descent: how often to cover the examples")
    method.add_argument(
        "--hypotheses", type=int, dest="n_hypotheses", metavar="N", help="coupled: acceptances for a class"
    )
    method.add_argument("--epsilon", type=float, help="coupled: take N from the sample-size theorem, with --delta")
    method.add_argument("--delta", type=float, help="the chance allowed that an epsilon-important object is missed")
    method.add_argument(
        "--max-draws", type=int, metavar="N", help="coupled: stop after N draws, and keep what was found"
    )


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.hold_out < 1:
        raise InputError(f"--hold-out is a share from 0 to below 1, such as 0.25, but it is {args.hold_out}.")
    check_output(args.save, args.table, args.test)
    header = args.header
    if header is None and not re.fullmatch(r"-?\d+|column \d+", args.target):
        header = "single"  # the target's name must stand somewhere
    table = tables.read_table(args.table, header=header, encoding=args.encoding)
    nominal = _columns(table, args.nominal)
    orders = dict(_order(table, order) for order in args.order)
    given = {name: value for name in _SETTINGS.split() if (value := getattr(args, name)) is not None}
    examples = fca.training_examples(
        table,
        args.target,
        ignore=_columns(table, args.ignore),
        keep=_columns(table, args.keep),
        text=[*nominal, *orders],
        decimal=args.decimal,
    )
    settings = fca.Settings(**given, scales=dict.fromkeys(nominal, "categories") | orders)
    known = examples[examples.labelled]
    model = replace(_fit(known, settings), layout=table.names, name_column=examples.name_column)
    report = hypotheses.describe(model, table, examples, args.show)
    report["too_many_to_list"] = (
        settings.method == "auto" and not settings.sets_the_chain and model.method != "exhaustive"
    )
    report["predictions"] = hypotheses.predicted(model, examples[~examples.labelled])
    if args.test:
        test = fca.read_examples(args.test, model, decimal=args.decimal, encoding=args.encoding)
        report["notes"] += test.notes
        if test.labelled.any():
            report["score"] = hypotheses.scored(model, test[test.labelled], args.test)
        report["predictions"] += hypotheses.predicted(model, test[~test.labelled])
    else:
        held = fca.held_out(known.labels, args.hold_out, settings.seed)
        if len(known) >= _FEWEST_TO_HOLD_OUT and held.any():
            # Fewer rows may be few enough to list, and then the score would be that of another method.
            alike = settings if model.method == "exhaustive" else replace(settings, method=model.method)
            report["score"] = hypotheses.scored(_fit(known[~held], alike), known[held], "held-out rows")
    if args.save:
        fca.save_model(model, args.save)
    print(json.dumps(report, indent=2) if args.json else "\n".join(hypotheses.lines(report)))
    return 0


def _columns(table: tables.Table, keys: list[str]) -> list[str]:
    """Return the names of these columns. Several may be joined by commas, unless that is itself a name."""
    return [
        table.names[table.find(part.strip())]
        for key in keys
        for part in ([key] if key in table.names else key.split(","))
    ]


def _order(table: tables.Table, option: str) -> tuple[str, fca.Scale]:
    key, _, values = option.rpartition("=")
    if not key:
        raise InputError(f"--order takes a column and its values, such as size=small,medium,large, not {option!r}.")
    at, scale = table.find(key), fca.Ordered([value.strip() for value in values.split(",")])
    cells = tables.Values(table).categories(at).tolist()
    for cell in dict.fromkeys(cells):
        if cell is not None and not scale.code(cell):
            raise InputError(f"{table.place(cells.index(cell))}: {cell!r} is not in the order of {key!r}. Add it.")
    return table.names[at], scale


def _fit(examples: fca.Examples, settings: fca.Settings) -> fca.Model:
    with progress(f"Learning from {len(examples):,} rows") as report:
        return fca.learn(examples.frame, examples.labels, settings, target=examples.target, progress=report)
