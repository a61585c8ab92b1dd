"""A run of `check` or `audit` as JUnit XML, which CI servers read: one test case for each claim or function."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from lemmata.verification.report.failures import Record, described, verdict_of

NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Case(NamedTuple):
    """`result` is empty for a pass, or else the name of a JUnit element: failure, error or skipped."""

    group: str
    name: str
    result: str
    message: str
    details: str = ""
    seconds: float = 0.0


def junit(document: Record) -> bytes:
    cases = list(_functions(document) if document["kind"] == "audit" else _claims(document))
    counts = {"failures": "failure", "errors": "error", "skipped": "skipped"}
    totals = {name: str(sum(case.result == result for case in cases)) for name, result in counts.items()}
    totals |= {"name": f"lemmata {document['kind']}", "tests": str(len(cases)), "time": f"{document['seconds']:.3f}"}
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for case in cases:
        group, name, message, details = (
            NOT_IN_XML.sub("\ufffd", text) for text in (case.group, case.name, case.message, case.details)
        )
        element = ElementTree.SubElement(suite, "testcase", classname=group, name=name, time=f"{case.seconds:.3f}")
        if case.result:
            ElementTree.SubElement(element, case.result, message=message).text = details
        else:
            ElementTree.SubElement(element, "system-out").text = message
    ElementTree.indent(root)
    written: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return written + b"\n"


def _claims(document: Record) -> Iterator[Case]:
    for record in (*document["claims"], *(axiom for axiom in document["axioms"] if not axiom["ok"])):
        verdict = verdict_of(record)
        result = "" if record["ok"] else "error" if verdict == "error" else "failure"
        details = described(record)
        group = record["id"].partition(".")[0]
        yield Case(group, record["id"], result, f"{verdict}: {record['reason']}", details, record.get("seconds", 0))
    for claim_id in document["not_run"]:
        yield Case(claim_id.partition(".")[0], claim_id, "skipped", "the run stopped at the first failure")
    regressions: dict[str, list[str]] = {}
    for regression in document.get("baseline", {}).get("regressions", ()):
        regressions.setdefault(regression["id"], []).append(regression["what"])
    for claim_id, found in regressions.items():
        yield Case("baseline", claim_id, "failure", f"{claim_id} {'; '.join(found)}")


def _functions(document: Record) -> Iterator[Case]:
    for function in document["functions"]:
        labels = "kind", "statement", "instance", "expected", "observed", "mistake", "snippet"
        details = "\n".join(
            f"{label}: {finding[label]}" for finding in function["findings"] for label in labels if finding[label]
        )
        result = "" if function["status"] == "pass" else "failure"
        yield Case(function["subject"], function["function"], result, function["summary"], details, function["seconds"])
    if not document["ok"] and all(function["status"] == "pass" for function in document["functions"]):
        yield Case(document["subject"], "audit", "failure", " ".join([document["status"], *document["notes"]]))
