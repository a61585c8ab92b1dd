"""What `learn` and `predict` say of a model: its hypotheses, its score and its predictions, as data and as text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lemmata.impl import fca, tables

SHOWN_PARENTS = 3
_SHOWN_ROWS = 10
METHODS = {
    "exhaustive": "from an exhaustive listing by Close-by-One",
    "descent": "sampled by guided descent",
    "coupled": "sampled by the coupled chain",
}


def describe(model: fca.Model, table: tables.Table, examples: fca.Examples, shown: int) -> dict[str, Any]:
    """Return the report on a model, with the `shown` best hypotheses of each class."""
    classes = {}
    for label, (name, size) in enumerate(zip(model.classes, model.class_sizes, strict=True)):
        own = [hypothesis for hypothesis in model.hypotheses if hypothesis.label == label]
        best = [
            {
                "fragment": model.describe(one),
                "n_parents": one.parents,
                "parents": model.parents(one, most=SHOWN_PARENTS),
            }
            for one in own[:shown]
        ]
        classes[name] = {"rows": size, "hypotheses": len(own), "best": best}
    return {
        "format": 1,
        "rows": len(table),
        "header": table.header is not None,
        "target": model.target,
        "columns": list(model.scaling.scales),
        "identifiers": examples.identifiers,
        "method": model.method,
        "classes": classes,
        "outvoted": model.outvoted,
        "notes": list(model.notes),
        "score": None,
    }


def scored(model: fca.Model, examples: fca.Examples, on: str) -> dict[str, Any]:
    """Return the report's score on rows that all have a class."""
    found = model.predict(examples.frame)
    score = fca.score([model.classes[label] for label in found.labels.tolist()], examples.labels)
    figures = {"accuracy": score.accuracy, "baseline": score.baseline, "right": score.right, "rows": score.rows}
    return {"on": on, "method": model.method, "summary": str(score), **figures, "statuses": found.counts()}


def predicted(model: fca.Model, examples: fca.Examples) -> list[dict[str, Any]]:
    """Return the report's prediction for each row."""
    if not len(examples):
        return []
    return list(model.explain(examples.frame, most_parents=SHOWN_PARENTS).reset_index(names="row").to_dict("records"))


def lines(report: dict[str, Any]) -> Iterator[str]:
    """Yield the report as text."""
    headless = "" if report["header"] else ", no header"
    yield f"Rows: {report['rows']:,}{headless}. Target: {report['target']}. Columns used: {len(report['columns']):,}."
    if report["identifiers"]:
        yield f"Left out as identifiers: {', '.join(report['identifiers'])}."
    why = ", since a class has too many concepts to list (--max-concepts)" * report["too_many_to_list"]
    yield f"Hypotheses are {METHODS[report['method']]}{why}."
    if report["outvoted"]:
        yield f"Rows set aside, since rows that look the same mostly have another class: {report['outvoted']:,}."
    yield from report["notes"]
    for name, found in report["classes"].items():
        yield f"\nClass {name} (rows: {found['rows']:,}; hypotheses: {found['hypotheses']:,})"
        yield from (f"  {_reason(hypothesis)}" for hypothesis in found["best"])
    if score := report["score"]:
        yield f"\nAccuracy on {score['on']}: {score['summary']}."
        yield from (f"  class {name}: {score['right'][name]:,} of {rows:,}" for name, rows in score["rows"].items())
        yield count_statuses(score["statuses"])
        if score["method"] != report["method"]:
            yield f"The hypotheses that were scored are {METHODS[score['method']]}."
    else:
        yield "\nNot scored: there are no rows to score on. Give --test a table with classes."
    if predictions := report["predictions"]:
        yield "\nRows with no class:"
        for row in predictions[:_SHOWN_ROWS]:
            reason = f"because {_reason(row)}" if row["fragment"] else "though it meets no hypothesis"
            yield f"  {row['row']}: {row['prediction']}, {reason}{', in a conflict' * (row['status'] == 'conflict')}"
        if len(predictions) > _SHOWN_ROWS:
            yield f"  and {len(predictions) - _SHOWN_ROWS:,} more: use --save and `lemmata predict`, or --json."


def _reason(found: dict[str, Any]) -> str:
    return f"{found['fragment']}  (parents: {name_parents(found['parents'], found['n_parents']) or 'none'})"


def name_parents(names: Sequence[str], count: int) -> str:
    """List some of `count` parents, and say how many more there are."""
    more = [f"{count - len(names):,} more"] if names and count > len(names) else []
    return ", ".join([*names, *more])


def count_statuses(counts: Mapping[str, int]) -> str:
    """Say how many rows met hypotheses of one class, of several, or none."""
    matched, conflict, unmatched = (counts.get(status, 0) for status in ("matched", "conflict", "unmatched"))
    return f"Rows that meet hypotheses of one class: {matched:,}; of several: {conflict:,}; none: {unmatched:,}."
