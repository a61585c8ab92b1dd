"""What a function's outer names stood for when it was handed over.

Python looks such a name up only when the function is called. So every `lambda: x >= c` from a loop over c would
speak of the last c, and a lemma about x would change when a later line declares x anew.
"""

import dis
import inspect
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from types import CellType, CodeType, FunctionType, GeneratorType, MethodType
from typing import Any


@dataclass(frozen=True)
class _Name:
    """A variable of a module or of an enclosing function. One that is unset reads as None."""

    name: str
    home: dict[str, Any] | CellType

    def read(self) -> Any:
        with suppress(KeyError, ValueError):
            return self.home[self.name] if isinstance(self.home, dict) else self.home.cell_contents
        return None

    def write(self, value: Any) -> None:
        if isinstance(self.home, dict):
            self.home[self.name] = value
        else:
            self.home.cell_contents = value


class Scope:
    """The outer names that some functions read, also through other functions of the files that are running.

    Left out are names that are unset or None, which a later line may fill, and those that the functions set themselves.
    """

    def __init__(self, *functions: Any) -> None:
        running = {id(frame.f_globals) for frame, _ in traceback.walk_stack(inspect.currentframe())}
        self._values: list[tuple[_Name, Any]] = []
        waiting, seen, own = list(functions), set(), set()
        while waiting:
            if id(function := waiting.pop()) in seen:
                continue
            seen.add(id(function))
            waiting += _wrapped(function)
            for name, is_set in _outer_names(function, running):
                if is_set:
                    own.add(name.name)
                elif (value := name.read()) is not None:
                    self._values.append((name, value))
                    waiting.append(value)
        self._values = [(name, value) for name, value in self._values if name.name not in own]

    def rebound(self) -> str | None:
        """Return a name that now stands for something else, if there is one."""
        return next((name.name for name, value in self._values if not _same(value, name.read())), None)


class Snapshot(Scope):
    """A scope that can be brought back, with lists, sets and dictionaries as they were."""

    def __init__(self, *functions: Any) -> None:
        super().__init__(*functions)
        self._values = [(name, copy(was) if isinstance(was, list | set | dict) else was) for name, was in self._values]

    @contextmanager
    def restored(self) -> Iterator[None]:
        with ExitStack() as stack:
            for name, value in self._values:
                stack.callback(name.write, name.read())
                name.write(value)
            yield


def _wrapped(function: Any) -> list[Any]:
    if isinstance(function, partial):
        return [function.func]
    if isinstance(function, MethodType):
        return [function.__func__]
    return [inspect.getattr_static(function, "__wrapped__", None)] if callable(function) else []


def _outer_names(function: Any, running: set[int]) -> Iterator[tuple[_Name, bool]]:
    """Yield each use of an outer name, and whether it sets the name."""
    if isinstance(function, FunctionType):
        code, module = function.__code__, function.__globals__
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
    elif isinstance(function, GeneratorType) and function.gi_frame:
        code, module, cells = function.gi_code, function.gi_frame.f_globals, {}
    else:
        return
    if id(module) not in running or module.get("__name__", "").startswith("lemmata."):
        return
    for step in _instructions(code):
        if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"):
            yield _Name(step.argval, module), step.opname == "STORE_GLOBAL"
        elif step.opname in ("LOAD_DEREF", "STORE_DEREF") and step.argval in cells:
            yield _Name(step.argval, cells[step.argval]), step.opname == "STORE_DEREF"


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _same(old: Any, new: Any) -> bool:
    with suppress(Exception):  # arrays, and terms of two sorts, have no answer
        return old is new or (type(old) is type(new) and bool(old == new))
    return False
