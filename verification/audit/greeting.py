"""What a subject says about itself in its answer to hello, and what to tell the user if it gives none."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from lemmata.impl.errors import InputError
from lemmata.verification.audit.subject import Subject
from lemmata.verification.conformance import PROPERTIES, Fault, Kind, Limits
from lemmata.verification.conformance.notation import brief
from lemmata.verification.report.phrases import printable

PROTOCOL = 1


@dataclass(frozen=True)
class Greeting:
    """`by_name` lists an adapter's functions that are called with keywords. `notes` point out misspelt names."""

    functions: list[str]
    limits: Limits
    about: str
    by_name: list[str]
    notes: list[str]


def read_greeting(subject: Subject, hello: dict[str, Any]) -> Greeting:
    name = subject.name
    if hello.get("protocol") != PROTOCOL or not isinstance(hello.get("ops"), list):
        raise InputError(f'{name} must answer hello with {{"protocol": 1, "ops": [...]}}, not {brief(hello)}.')
    functions = [function for function in PROPERTIES if function in hello["ops"]]
    served = hello if subject.adapter else {}
    unused = [function for function in PROPERTIES if function not in functions]
    others = [str(other) for other in (*hello["ops"], *served.get("others", [])) if other not in functions]
    near = {other: match for other in others for match in get_close_matches(other.lower(), unused, 1, 0.6)}
    if not functions:
        hints = "".join(f" Did you mean {match} for {other!r}?" for other, match in list(near.items())[:3])
        raise InputError(f"{name} has no function that can be audited. The names are {', '.join(unused)}.{hints}")
    # Beside known functions stand their helpers, so only a very close name is likely to be a slip.
    notes = [
        f"{other!r} was not audited. Did you mean {match}?"
        for other, match in near.items()
        if get_close_matches(other.lower(), [match], 1, 0.8) or not served
    ]
    try:
        limits = Limits.declared(hello.get("limits") or {})
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return Greeting(functions, limits, str(hello.get("about") or "")[:100], served.get("by_name", []), notes)


def cannot_start(subject: Subject, fault: Fault) -> InputError:
    name, observed, hangs = subject.name, printable(fault.observed), fault.kind is Kind.HANG
    slow = " If it is only slow, raise --timeout." * hangs
    if subject.is_peer:
        return InputError(f"{name} cannot be imported: {observed}. Install it, or name its environment with --python.")
    if subject.adapter:
        other = " Run a program in another language with --command." * (subject.adapter.suffix.lower() != ".py")
        return InputError(f"{name} cannot be imported: {'it did not finish: ' * hangs}{observed}.{slow}{other}")
    flush = " Write each reply on one line, and flush it." * (hangs or fault.kind is Kind.MALFORMED)
    return InputError(f'{name} did not answer {{"op": "hello"}}: {observed}.{flush}{slow}')
