"""What a function's outer names stood for when it was handed over.

Python looks such a name up only when the function is called. So every `lambda: x >= c` from a loop over c would
speak of the last c, and a lemma about x would change when a later line declares x anew.
"""

import builtins
import dis
import gc
import inspect
import traceback
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from types import CellType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

_UNSET = object()
_MOST_PARTS = 1000  # of one collection, and of all library objects together: past that, they are taken for plain data
_CLOSED = ("lemmata", "sympy", "z3")  # their objects hold nothing of the user's that a call would reach


@dataclass(frozen=True)
class _Name:
    """A variable of a module or of an enclosing function."""

    name: str
    home: dict[str, Any] | CellType

    def read(self) -> Any:
        with suppress(KeyError, ValueError):
            return self.home[self.name] if isinstance(self.home, dict) else self.home.cell_contents
        return _UNSET

    def write(self, value: Any) -> None:
        if isinstance(self.home, CellType):
            self.home.cell_contents = value
        elif value is _UNSET:
            del self.home[self.name]
        else:
            self.home[self.name] = value


class Scope:
    """The outer names that some functions read, also through other functions and objects of the running files."""

    def __init__(self, *functions: Any) -> None:
        modules = (frame.f_globals for frame, _ in traceback.walk_stack(inspect.currentframe()))
        self._modules = {id(module): module for module in modules}
        self._own: set[str] = set()
        self._values = list(self._reached(functions))
        # What is defined further down may read any name of its file.
        homes = (name.home for name, value in self._values if value is _UNSET)
        self._earlier = {id(home): dict(home) for home in homes if isinstance(home, dict)}

    def rebound(self) -> str | None:
        """Return a name that now stands for something else, unless it is one that some function keeps up."""
        changed = [name for name, value in self._read() if not _same(value, name.read())]
        for module in {id(name.home): name.home for name in changed if isinstance(name.home, dict)}.values():
            list(self._reached(list(module.values())))  # to learn which names its functions set
        return next((name.name for name in changed if name.name not in self._own), None)

    def matches(self, other: "Scope") -> bool:
        """Say whether both read the very same things."""
        return [id(value) for _, value in self._read()] == [id(value) for _, value in other._read()]

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Give the names their old values for a while."""
        with ExitStack() as stack:
            for name, value in self._read():
                if name.name not in self._own and (now := name.read()) is not value:
                    stack.callback(name.write, now)
                    name.write(value)
            yield

    def _read(self) -> list[tuple[_Name, Any]]:
        later = self._reached([name.read() for name, value in self._values if value is _UNSET])
        kept = [(name, self._earlier.get(id(name.home), {}).get(name.name, _UNSET)) for name, _ in later]
        return [(name, value) for name, value in self._values + kept if value is not _UNSET]

    def _reached(self, starts: Iterable[Any]) -> Iterator[tuple[_Name, Any]]:
        waiting, seen, budget = list(starts), {}, _MOST_PARTS
        for thing in waiting:  # the list grows
            if id(thing) in seen or not gc.is_tracked(thing):
                continue
            seen[id(thing)] = thing
            if isinstance(thing, FunctionType) and self._is_users(thing.__globals__):
                waiting += [thing.__defaults__, thing.__kwdefaults__]
                for name, is_set in _outer_names(thing):
                    if is_set:
                        self._own.add(name.name)
                    else:
                        waiting.append(name.read())
                        yield name, waiting[-1]
            elif (budget := budget - 1) > 0:
                waiting += self._parts(thing)

    def _is_users(self, module: dict[str, Any]) -> bool:
        return id(module) in self._modules and not module.get("__name__", "").startswith("lemmata.")

    def _parts(self, thing: Any) -> list[Any]:
        kind = thing if isinstance(thing, type | FunctionType) else type(thing)
        module = str(kind.__module__)
        if module.partition(".")[0] in _CLOSED or isinstance(thing, ModuleType | FrameType):
            return []
        if isinstance(thing, FunctionType):  # such as a decorator's wrapper
            return list(thing.__closure__ or ())
        if isinstance(thing, type):
            is_users = any(module == running.get("__name__") for running in self._modules.values())
            return [*vars(thing).values(), *thing.__bases__] if is_users else []
        if id(thing) in self._modules or (isinstance(thing, list | tuple | dict | set) and len(thing) > _MOST_PARTS):
            return []
        return gc.get_referents(thing)


def _outer_names(function: FunctionType) -> Iterator[tuple[_Name, bool]]:
    """Yield each use of an outer name that is not built in, and whether it sets the name."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    for step in _instructions(function.__code__):
        if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"):
            if step.argval in function.__globals__ or step.argval not in vars(builtins):
                yield _Name(step.argval, function.__globals__), step.opname == "STORE_GLOBAL"
        elif step.opname in ("LOAD_DEREF", "STORE_DEREF") and step.argval in cells:
            yield _Name(step.argval, cells[step.argval]), step.opname == "STORE_DEREF"


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _same(old: Any, new: Any) -> bool:
    """Say whether a name was merely declared again alike, or given a decorator such as `cache`."""
    if old is new or (callable(old) and inspect.getattr_static(new, "__wrapped__", None) is old):
        return True
    with suppress(Exception):  # terms of two sorts, and arrays of two shapes, have no answer
        equal: Any = type(old) is type(new) and old == new
        return bool(equal.all() if hasattr(equal, "all") else equal)
    return False
