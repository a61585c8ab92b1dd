"""What a user's code is doing at the moment when it calls a library."""

import dis
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

_LIBRARIES = ("z3", "sympy", "mpmath", "lemmata")


def is_users(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES


def places(frame: FrameType | None) -> Iterator[tuple[str, int]]:
    """Yield the user's files and lines that are running, innermost first."""
    while frame is not None:
        if is_users(frame):
            yield frame.f_code.co_filename, frame.f_lineno
        frame = frame.f_back


def operations(frame: FrameType) -> list[str]:
    """Return the names of the instruction that a frame is at, and of its two neighbours, in their order."""
    return [name for name, _ in _around(frame)]


def last_named(frame: FrameType) -> Any:
    """Return the value that the instruction before this one has loaded by name, or None if it did not."""
    operation, name = _around(frame)[0]
    by_name = operation.startswith(("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF"))
    name = name[-1] if by_name and isinstance(name, tuple) else name  # from Python 3.13, one may load two
    return frame.f_locals.get(name, frame.f_globals.get(name)) if by_name else None


def _around(frame: FrameType) -> list[tuple[str, Any]]:
    offsets, steps = _instructions(frame.f_code)
    at = bisect_right(offsets, frame.f_lasti)
    return steps[at - 1 : at + 2]


@lru_cache(maxsize=64)
def _instructions(code: CodeType) -> tuple[list[int], list[tuple[str, Any]]]:
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    return [step.offset for step in steps], [("", None), *((step.opname, step.argval) for step in steps), ("", None)]
