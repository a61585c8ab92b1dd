"""The figures of a draw, and its survivors, in Markdown."""

import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from scipy.stats import binomtest

TARGET = 0.95
FAMILIES = {"ReplaceBinary": "arithmetic and bits", "ReplaceComparison": "comparisons", "Number": "numbers"}

Record = dict[str, Any]


def reasons() -> dict[str, str]:
    """Return why each labelled mutant changes no result."""
    labels = tomllib.loads(Path(__file__).with_name("harmless.toml").read_text("utf-8"))["harmless"]
    return {name: label["reason"] for label in labels for name in label["mutants"]}


def fate(record: Record, harmless: dict[str, str]) -> str:
    """A survivor counts as harmless only if the workload cannot tell it apart, and a reason is on file as well."""
    if record["killed"]:
        return "killed"
    return "harmless" if not record["differs"] and record["name"] in harmless else "missed"


def _groups(record: Record) -> tuple[str, ...]:
    family = next((family for start, family in FAMILIES.items() if record["operator"].startswith(start)), "others")
    return "all", f"in {Path('impl', record['module']).parent.as_posix()}", f"operator: {family}"


def report(records: list[Record]) -> bool:
    """Print the figures, and return whether they meet the target."""
    harmless = reasons()
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for group in _groups(record):
            groups[group][fate(record, harmless)] += 1
    print("| mutants | drawn | killed | harmless | missed | raw rate | of those that change a result |")
    print("|---|---|---|---|---|---|---|")
    for group, fates in sorted(groups.items()):
        killed, changing = fates["killed"], fates["killed"] + fates["missed"]
        rates = f"{killed / fates.total():.1%}", f"{killed / changing:.1%}" if changing else ""
        cells = group, fates.total(), killed, fates["harmless"], fates["missed"], *rates
        print("|", " | ".join(map(str, cells)), "|")

    killed, missed = groups["all"]["killed"], groups["all"]["missed"]
    if killed + missed:
        low, high = binomtest(killed, killed + missed).proportion_ci()
        print(f"\nThe exact 95% interval of the last rate, on all mutants, is {low:.1%} to {high:.1%}.")
    told = [record for record in records if record["differs"]]
    caught = sum(bool(record["killed"]) for record in told)
    if told:
        print(f"With no label: of the {len(told)} that the workload tells apart, {caught} are killed.")
        print(f"With only these as kills, and every miss, the rate is {caught / (caught + missed):.1%}.")
    ways = Counter(record["killed"].rpartition(" ")[2] for record in records if record["killed"])
    print("Killed by:", ", ".join(f"{way} {count}" for way, count in ways.most_common()), end=".\n\n")
    for record in records:
        if fate(record, harmless) == "missed":
            why = f"the workload differs in {record['differs']}" if record["differs"] else "no reason on file"
            print(f"- missed, at line {record['line']} ({why}): `{record['name']}`")
    return killed >= TARGET * (killed + missed)
