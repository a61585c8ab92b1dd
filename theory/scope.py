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
from functools import cache, cached_property, lru_cache
from types import CellType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

_UNSET = object()
_OURS = "lemmata."
_USES = ("LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_DEREF", "STORE_DEREF")
_CACHED = type(cache(id))
_MOST_PARTS = 2000  # of one object, and of all together: past that, they are taken for plain data
_CLOSED = ("lemmata", "sympy", "z3")  # their objects hold nothing of the user's that a call would reach

# The names that some function sets, such as a count of calls. Each entry keeps its home alive, and the id its own.
_kept_up: dict[tuple[int, str], Any] = {}


@dataclass(frozen=True)
class _Name:
    """A variable of a module or of an enclosing function."""

    name: str
    home: dict[str, Any] | CellType

    @property
    def key(self) -> tuple[int, str]:
        return id(self.home), self.name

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
        self._modules = {id(module): str(module.get("__name__")) for module in modules}
        self._caches: dict[int, Any] = {}
        self._values = list(self._reached(functions))
        # What is defined further down may read any name of its file.
        homes = (name.home for name, value in self._values if value is _UNSET)
        self._earlier = {id(home): dict(home) for home in homes if isinstance(home, dict)}

    def __deepcopy__(self, _: object) -> "Scope":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Scope, ()  # a function is pickled by its name, without what it reads

    def rebound(self) -> dict[str, Any]:
        """Return the old value of each name that now stands for something else, unless some function keeps it up."""
        changed = [(name, value) for name, value in self._read if not _same(value, name.read())]
        for module in {id(name.home): name.home for name, _ in changed if isinstance(name.home, dict)}.values():
            list(self._reached(list(module.values())))  # to learn which names its functions set
        return {name.name: value for name, value in changed if name.key not in _kept_up}

    @cached_property
    def identities(self) -> list[int]:
        """Return what is equal for two scopes that read the very same things."""
        return [id(value) for _, value in self._read]

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Give the names their old values for a while. What was cached under other values is forgotten."""
        changed = [(name, value) for name, value in self._read if name.key not in _kept_up and name.read() is not value]
        with ExitStack() as stack:
            for name, value in changed:
                stack.callback(name.write, name.read())
                name.write(value)
            for cached in self._caches.values() if changed else ():
                cached.cache_clear()
                stack.callback(cached.cache_clear)
            yield

    @cached_property
    def _read(self) -> list[tuple[_Name, Any]]:
        later = self._reached([name.read() for name, value in self._values if value is _UNSET])
        kept = [(name, self._earlier.get(id(name.home), {}).get(name.name, _UNSET)) for name, _ in later]
        self._earlier.clear()
        return [(name, value) for name, value in self._values + kept if value is not _UNSET]

    def _reached(self, starts: Iterable[Any]) -> Iterator[tuple[_Name, Any]]:
        waiting, seen, budget = list(starts), set(), _MOST_PARTS
        for thing in waiting:  # the list grows, and keeps each id its own
            if id(thing) in seen or not gc.is_tracked(thing):
                continue
            seen.add(id(thing))
            if type(thing) is FunctionType and not self._modules.get(id(thing.__globals__), _OURS).startswith(_OURS):
                waiting += [thing.__defaults__, thing.__kwdefaults__]
                for name, is_set in _outer_names(thing):
                    if is_set:
                        _kept_up[name.key] = name.home
                    else:
                        waiting.append(name.read())
                        yield name, waiting[-1]
            elif budget > 0 and len(parts := self._parts(thing)) <= _MOST_PARTS:
                budget -= len(parts)
                waiting += parts

    def _parts(self, thing: Any) -> list[Any]:
        kind = type(thing)  # and not `isinstance`, which a mock or a proxy would answer for itself
        module = str((thing if issubclass(kind, type | FunctionType) else kind).__module__)
        if (
            module.partition(".")[0] in _CLOSED
            or issubclass(kind, ModuleType | FrameType)
            or id(thing) in self._modules
        ):
            return []
        if kind is FunctionType:  # such as a decorator's wrapper
            return list(thing.__closure__ or ())
        if issubclass(kind, type):
            return [*vars(thing).values(), *thing.__bases__] if module in self._modules.values() else []
        if kind is _CACHED:
            self._caches[id(thing)] = thing
            return [thing.__wrapped__]
        is_large = issubclass(kind, list | tuple | dict | set | frozenset) and len(thing) > _MOST_PARTS
        return [] if is_large else gc.get_referents(thing)


def _outer_names(function: FunctionType) -> Iterator[tuple[_Name, bool]]:
    """Yield each outer name that is used and is not built in, and whether it is set."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    for operation, name in _uses(function.__code__):
        is_set = operation.startswith("STORE")
        if operation.endswith("GLOBAL") and (name in function.__globals__ or name not in vars(builtins)):
            yield _Name(name, function.__globals__), is_set
        elif operation.endswith("DEREF") and name in cells:
            yield _Name(name, cells[name]), is_set


@lru_cache(maxsize=4096)
def _uses(code: CodeType) -> tuple[tuple[str, str], ...]:
    own = ((step.opname, step.argval) for step in dis.get_instructions(code) if step.opname in _USES)
    inner = (use for constant in code.co_consts if isinstance(constant, CodeType) for use in _uses(constant))
    return tuple(dict.fromkeys([*own, *inner]))


def _same(old: Any, new: Any) -> bool:
    """Say whether a name was merely declared again alike, or given a decorator such as `cache`."""
    with suppress(Exception):  # terms of two sorts, and arrays of two shapes, have no answer
        if old is new or (callable(old) and inspect.getattr_static(new, "__wrapped__", None) is old):
            return True
        equal: Any = type(old) is type(new) and old == new
        return bool(equal.all() if hasattr(equal, "all") else equal)
    return False
