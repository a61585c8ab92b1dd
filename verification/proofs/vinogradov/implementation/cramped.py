"""Run the compiled kernels where their slips show: with hardly any room or time, or with every index checked."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any
from unittest.mock import patch

import numpy as np

_FENCE_CELLS, FENCE = 1024, 0x5A5A5A5A


@contextmanager
def cramped_search(room: int, *, slice_bytes: int = 999) -> Iterator[None]:
    """Make the search pause often and outgrow its stacks. Compiled code checks no bounds, so each stack is fenced."""
    from lemmata.impl.fca import slices

    import_module("lemmata.impl.fca.listing")  # now, or it would keep a patched limit
    fences, plain_space = [], slices.Search._space

    def fenced(stack: Any) -> Any:
        longer = np.append(stack, np.full(_FENCE_CELLS, FENCE, stack.dtype))
        fences.append(longer[len(stack) :])
        return longer[: len(stack)]

    def fenced_space(search: Any, spare: int) -> Any:
        space = plain_space(search, spare)
        return type(space)(space.nodes, *map(fenced, space[1:]))

    limits: dict[str, Any] = {"SLICE_BYTES": slice_bytes, "SHORTEST_SLICE": 2000, "LONGEST_SLICE": 9000}
    with patch.multiple(slices, FIRST_ROOM=room, **limits), patch.object(slices.Search, "_space", fenced_space):
        yield
    assert all((fence == FENCE).all() for fence in fences), "the search wrote past the end of a stack"


@contextmanager
def cramped_sampling() -> Iterator[None]:
    """Make the chains' kernel pause every few draws, and share even a few runs among threads."""
    from lemmata.impl.fca import sampling

    with patch.multiple(sampling, SLICE=150, FIRST_SLICE=60, LONGEST_BATCH=300):
        yield


@contextmanager
def tasks_by_copy() -> Iterator[None]:
    """Hand each of joblib's tasks a pickled copy of its function, as a backend of other processes would."""
    import joblib

    delayed = joblib.delayed
    with patch.object(joblib, "delayed", lambda function: delayed(pickle.loads(pickle.dumps(function)))):
        yield


@contextmanager
def interpreted(name: str) -> Iterator[None]:
    """Run the kernels of a module of `lemmata.impl.fca` as plain Python, which checks every index."""
    names = vars(import_module(f"lemmata.impl.fca.{name}"))
    with patch.dict(names, {kernel: code.py_func for kernel, code in names.items() if hasattr(code, "py_func")}):
        yield
