"""What a reader is told of a claim that fell short, in every kind of report."""

import json
from collections.abc import Mapping
from typing import Any

Record = Mapping[str, Any]


def verdict_of(record: Record) -> str:
    """Return a claim's verdict, or the status that an axiom has in its place."""
    verdict: str = record.get("verdict") or record["status"]
    return verdict


def described(record: Record) -> str:
    """Return a heading, and under it the statement, the reason, the witness and the command that repeats it."""
    verdict = verdict_of(record)
    heading = f"{record['id']} is {'in error' if verdict == 'error' else verdict}"
    heading = f"{heading}, and must be {record['expect']}." if "expect" in record else f"The axiom {heading}."
    statement = record["statement"]
    lines = {"claim": statement["text"], "received": not record["built_in"] and statement.get("received")}
    lines |= {"reason": record["reason"], **witness_lines(record["witness"]), "repeat": record["repeat"]}
    return "\n".join([heading, *(f"  {label:9} {line}" for label, line in lines.items() if line)])


def witness_lines(witness: Record | None) -> dict[str, str]:
    if not witness:
        return {}
    return {
        "witness": json.dumps(witness["instance"]),
        "expected": witness["expected"],
        "observed": witness["observed"],
    }
