"""`lemmata predict`: a saved model's predictions for a table, with their reasons, as CSV."""

import argparse
import sys

from lemmata.impl import fca, tables
from lemmata.impl.files import check_output, write_atomically
from lemmata.verification.cli.arguments import add_reading_options, at_least
from lemmata.verification.cli.hypotheses import SHOWN_PARENTS, count_statuses, name_parents


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file from `lemmata learn --save`")
    parser.add_argument("table", metavar="TABLE", help="a CSV file with the columns that the model was learnt from")
    parser.add_argument("-o", "--output", metavar="FILE.csv", help="write here, not to standard output")
    parser.add_argument("--parents", type=at_least(0), default=SHOWN_PARENTS, metavar="N", help="the most to name (3)")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    check_output(args.output, args.model, args.table)
    model = fca.load_model(args.model)
    examples = fca.read_examples(args.table, model, decimal=args.decimal, encoding=args.encoding)
    found = model.explain(examples.frame, most_parents=args.parents)
    found["share"] = found["share"].round(3)
    found["parents"] = list(map(name_parents, found["parents"], found["n_parents"]))
    if examples.name_column:
        found.insert(0, "name", found.index)
    found.insert(0, "line", examples.lines)
    text = tables.format_table([found.columns, *zip(*(column.tolist() for _, column in found.items()), strict=True)])
    if args.output:
        write_atomically(args.output, text)
    else:
        sys.stdout.buffer.write(text.encode())  # the same bytes as the file would hold, in any locale
    remarks = [*examples.notes, count_statuses(found["status"].value_counts().to_dict())]
    if (known := examples.labelled).any():
        remarks.append(f"Accuracy: {fca.score(found['prediction'][known], examples.labels[known])}.")
    print(*remarks, sep="\n", file=sys.stderr)
    return 0
