"""Reading the findings of an earlier audit, to replay them."""

from dataclasses import replace
from typing import Any

from lemmata.impl.errors import InputError
from lemmata.impl.files import read_json
from lemmata.theory import Source
from lemmata.verification.audit.report import FORMAT, Finding
from lemmata.verification.audit.subject import Location
from lemmata.verification.checking.instances import resembles
from lemmata.verification.conformance import PROPERTIES, Sampler
from lemmata.verification.conformance.contexts import least_width

# An audit writes nothing near these. They keep an edited file from asking for 2^(10^12).
_LARGEST_SIZE, _MOST_DRAWS = 10_000, 10**8
_SIZES = "i", "j", "width", "count"


def read_findings(path: Location) -> list[Finding]:
    document = read_json(path, "audit --json")
    if not isinstance(document, dict) or not isinstance(document.get("findings"), list):
        raise InputError(f"{path}: there is no list of findings in it. Give a file that `audit --json` wrote.")
    if document.get("format") != FORMAT:
        raise InputError(f"{path}: it has format {document.get('format')!r:.20}, and this lemmata reads {FORMAT}.")
    if not document["findings"]:
        raise InputError(f"{path}: that audit found nothing, so there is nothing to replay. Leave out --replay.")
    findings = []
    for number, saved in enumerate(document["findings"], 1):
        try:
            findings.append(_finding(saved))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise InputError(f"{path}, finding {number}: it is damaged: {cause}.") from error
    return findings


def _finding(saved: dict[str, Any]) -> Finding:
    fields = {name: saved[name] for name in Finding.__annotations__ if name != "isolated" or name in saved}
    finding = replace(Finding(**fields), source=Source(**saved["source"]))
    if finding.function not in PROPERTIES:
        raise ValueError(f"no function is called {finding.function!r:.40}")
    examined = PROPERTIES[finding.function]()
    for call in *finding.earlier, {"instance": finding.instance, "seed": finding.seed, "repeat": finding.draws}:
        instance = call["instance"]
        if set(call) != {"instance", "seed", "repeat"} or (call["seed"] is None) == isinstance(examined, Sampler):
            raise ValueError("a call has an instance, a repeat and, for a sampler only, a seed")
        numbers = call["seed"] or 0, call["repeat"]
        if any(type(number) is not int or number < 0 for number in numbers) or call["repeat"] > _MOST_DRAWS:
            raise ValueError(f"its seed and draws must be whole numbers, and the draws at most {_MOST_DRAWS:,}")
        if not resembles(instance, list(examined.chosen())):
            raise ValueError(f"its instance must give {', '.join(examined.parameters)} in whole numbers")
        sizes = least_width(instance.get("rows", [])), *(instance.get(name, 0) for name in _SIZES)
        if max(sizes) > _LARGEST_SIZE or not examined.admits(instance):
            raise ValueError("its instance is not one that the audit asks about")
    return finding
