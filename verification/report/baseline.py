"""Hold a run of `check` against an earlier one: nothing may vanish, weaken, change or rest on more."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lemmata.impl.errors import InputError
from lemmata.impl.files import read_json
from lemmata.theory import Verdict
from lemmata.verification.report.failures import Record

FORMAT = 1
_NEEDED = {"id": str, "verdict": str, "ok": bool, "fingerprint": str, "axioms": list, "evidence": list}


def read(path: str) -> Record:
    """Return an earlier `--json` document, having checked that it is one."""
    document = read_json(path, "check --json")
    if not isinstance(document, dict) or not isinstance(document.get("claims"), list) or "format" not in document:
        raise InputError(f"{path} is no baseline. `lemmata check --json FILE` writes one.")
    if document["format"] != FORMAT:
        raise InputError(f"{path} has format {document['format']!r}, and this lemmata reads {FORMAT}. Upgrade lemmata.")
    if not _lists(document.get("files", []), str) or not _lists(document.get("axioms", []), dict):
        raise InputError(f"{path} has no valid list of 'files' or 'axioms'. Write the baseline again.")
    for number, claim in enumerate(document["claims"], 1):
        if problem := _flaw(claim):
            raise InputError(f"{path}: claim number {number} has no valid '{problem}'. Write the baseline again.")
    return document


def _flaw(claim: Any) -> str | None:
    for key, kind in _NEEDED.items():
        if not isinstance(claim, dict) or not isinstance(claim.get(key), kind):
            return key
    if claim["verdict"] not in list(Verdict):
        return "verdict"
    if not _lists(claim["axioms"], str):
        return "axioms"
    if not isinstance(claim.get("file"), str | None):
        return "file"
    return None if _lists(claim["evidence"], dict) and all(map(_is_evidence, claim["evidence"])) else "evidence"


def _is_evidence(piece: Record) -> bool:
    covered, details = piece.get("covered"), piece.get("details", {})
    if "name" not in piece or not isinstance(covered, dict) or not isinstance(details, dict):
        return False
    return _lists(list(covered.values()), int) and _lists(details.get("sketch", []), str)


def _lists(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(entry, kind) for entry in value)


def held_against(document: Record, earlier: Record, path: str) -> dict[str, Any]:
    """Return the document with its `baseline` entry. It is no longer `ok` if anything has regressed."""
    now = {claim["id"]: claim for claim in document["claims"]}
    regressions, compared = [], 0
    for before in earlier["claims"]:
        if before["id"] in now:
            found = list(_regressions(before, now[before["id"]], document, earlier))
        elif _was_asked_for(before, document, earlier):
            found = ["has vanished"]
        else:
            continue
        compared += 1
        regressions += [{"id": before["id"], "what": what} for what in found]
    comparison = {"file": path, "compared": compared, "regressions": regressions}
    return {**document, "ok": document["ok"] and not regressions, "baseline": comparison}


def _was_asked_for(before: Record, document: Record, earlier: Record) -> bool:
    """Say whether this run would have checked a claim of the baseline, if it still existed."""
    prefixes, files, file = document["prefixes"], document["files"], before.get("file")
    is_named = before["id"].startswith(tuple(prefixes))
    if before["id"] in document["not_run"]:
        return False
    if not file:
        return is_named or not (prefixes or files)
    beside = [
        claim["id"] for claim in document["claims"] if claim["file"] and Path(claim["file"]).name == Path(file).name
    ]
    if prefixes and not is_named and (not beside or any(name.startswith(tuple(prefixes)) for name in beside)):
        return False
    names, earlier_names = ({Path(name).name for name in listed} for listed in (files, earlier.get("files", ())))
    # A file that is gone may have been renamed, or have dropped out of `*.py`. Or this run is in another folder.
    is_renamed, is_same_folder = not names <= earlier_names, any(name in files for name in earlier.get("files", ()))
    return Path(file).name in names or (not Path(file).exists() and (is_renamed or is_same_folder))


def _regressions(before: Record, after: Record, document: Record, earlier: Record) -> Iterator[str]:
    was, verdict = Verdict(before["verdict"]), Verdict(after["verdict"])
    text = after["statement"]["text"]
    if before["fingerprint"] != after["fingerprint"] and (text or verdict is not Verdict.ERROR):
        yield "has changed its statement" + (text and f", to: {text}")
    if not was.strength and not before["ok"]:
        return
    if not verdict.meets(was):
        yield f"has weakened from {was} to {verdict}"
    elif verdict is was:
        if gained := sorted(set(after["axioms"]) - set(before["axioms"])):
            yield f"rests on {', '.join(gained)}, which it did not need before"
        yield from _changed_axioms(before, document, earlier)
        if verdict is not Verdict.PROVED:
            note = " (the baseline is a --deep run)" if earlier.get("deep") and not document["deep"] else ""
            yield from (f"has shrunk: {what}{note}" for what in _shrunk(before["evidence"], after["evidence"]))


def _changed_axioms(before: Record, document: Record, earlier: Record) -> Iterator[str]:
    """An axiom that says something else under its old id is as good as a new one."""
    old = {axiom.get("id"): axiom.get("fingerprint") for axiom in earlier.get("axioms", ())}
    for axiom in document["axioms"]:
        if axiom["id"] in before["axioms"] and old.get(axiom["id"], axiom["fingerprint"]) != axiom["fingerprint"]:
            yield f"rests on {axiom['id']}, which has changed its statement"


def _shrunk(before: list[Record], after: list[Record]) -> Iterator[str]:
    """Find each earlier piece of evidence for which no piece of its kind, whatever its name, now covers as much."""
    unmatched = list(after)
    for piece in sorted(before, key=lambda piece: sorted(piece["covered"].values()), reverse=True):
        alike = [other for other in unmatched if other["kind"] == piece.get("kind")]
        alike.sort(key=lambda other: other["name"] != piece["name"])
        if piece["covered"] and (heir := next((other for other in alike if not _losses(piece, other)), None)):
            unmatched.remove(heir)
        elif piece["covered"]:
            yield f"'{piece['name']}' {' and '.join(_losses(piece, alike[0])) if alike else 'is gone'}"


def _losses(before: Record, after: Record) -> list[str]:
    counts = [(what, count, after["covered"].get(what, 0)) for what, count in before["covered"].items()]
    losses = [f"covers {now:,} {what}, not {count:,}" for what, count, now in counts if now < count]
    # Each sketch holds the least hashes of a range, so one that is missing below the greatest is a lost instance.
    old, new = (piece.get("details", {}).get("sketch", []) for piece in (before, after))
    complete = len(new) >= after["covered"].get("instances", 0)
    lost = new and any(mark not in new for mark in old if complete or mark <= max(new))
    return losses or (["no longer covers some of its instances"] if lost else [])
