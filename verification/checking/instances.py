"""An instance is plain JSON data, so that a report can print it and a command line can carry it."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any

from lemmata.impl.errors import InputError

SKETCH_SIZE = 32


class Undecided(Exception):
    """An instance that the hypotheses do not rule out, and on which the statement could not be evaluated."""

    def __init__(self, instance: Any) -> None:
        super().__init__(f"the statement is undefined, or cannot be decided, at {canonical(instance):.200}")


def canonical(instance: Any) -> str:
    """Return the one JSON text of an instance.

    >>> canonical({"n": 2, "k": (0, 1)})
    '{"k":[0,1],"n":2}'
    """
    try:
        return json.dumps(instance, sort_keys=True, separators=(",", ":"), allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"an instance must be plain JSON data (numbers, strings, lists, dictionaries): {error}. "
            "Build other objects, random generators included, inside the test."
        ) from None


def copied(instance: Any) -> Any:
    """Return an instance as a command line would give it, for code that may change it."""
    return json.loads(canonical(instance))


def check_keys(instance: Any) -> None:
    """Refuse a key that JSON would turn into a string, since a test would then look for it in vain."""
    if isinstance(instance, dict) and (odd := [key for key in instance if not isinstance(key, str)]):
        raise InputError(f"the keys in an instance must be strings, and {odd[0]!r} is not: give a list of pairs.")
    for part in instance.values() if isinstance(instance, dict) else instance:
        if isinstance(part, dict | list | tuple):
            check_keys(part)


def keyed_seed(seed: int, check: str, instance: Any = None) -> int:
    """Return the 63-bit seed of the stream for one instance of one check, whatever else is run before it."""
    return int.from_bytes(hashlib.sha256(canonical([seed, check, instance]).encode()).digest()[:8]) >> 1


def sketch(instances: Iterable[Any]) -> list[str]:
    """Return the least hashes of some instances, from which a baseline can tell that a range has lost members."""
    hashes = {hashlib.sha256(canonical(instance).encode()).hexdigest()[:12] for instance in instances}
    return sorted(hashes)[:SKETCH_SIZE]


def resembles(instance: Any, examples: Sequence[Any]) -> bool:
    """Say whether an instance has the shape of the examples: their keys, and their types at each depth.

    >>> resembles({"rows": [[7]]}, [{"rows": []}, {"rows": [[0], []]}]), resembles({"rows": [7]}, [{"rows": [[0]]}])
    (True, False)
    """
    if isinstance(instance, dict):
        alike = [example for example in examples if isinstance(example, dict) and example.keys() == instance.keys()]
        return bool(alike) and all(resembles(instance[key], [example[key] for example in alike]) for key in instance)
    if isinstance(instance, list):
        lists = [example for example in examples if isinstance(example, list)]
        entries = [entry for example in lists for entry in example]
        return bool(lists) and (not entries or all(resembles(entry, entries) for entry in instance))
    return any(type(example) is type(instance) for example in examples)
