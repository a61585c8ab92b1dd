"""`impl.arguments`: the signature of each public name."""

import inspect
from collections.abc import Iterator
from typing import Any

from lemmata.impl import fca, inference
from lemmata.theory.library import arguments
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance

bind(arguments, inference=inference, fca=fca)


def _names() -> list[Instance]:
    packages = {"inference": dir(inference), "fca": dir(fca)}
    return [{"in": at, "name": name} for at, names in packages.items() for name in names if name != "VKFClassifier"]


def _routines(public: Any) -> Iterator[Any]:
    """Yield a function, or a class's constructor and public methods."""
    if not inspect.isclass(public):
        yield public
        return
    for name, member in inspect.getmembers(public, inspect.isroutine):
        if (name == "__init__" or not name.startswith("_")) and inspect.isfunction(getattr(member, "__func__", member)):
            yield member


@exhaustive(arguments, _names, over="every public name but VKFClassifier")
def signatures(instance: Instance, inference: Any, fca: Any) -> Checks:
    public = getattr({"inference": inference, "fca": fca}[instance["in"]], instance["name"])
    parameters = [found for routine in _routines(public) for found in inspect.signature(routine).parameters.values()]
    nameless = [found.name for found in parameters if found.kind is found.POSITIONAL_ONLY and found.name != "self"]
    yield expect([], nameless, "the arguments that cannot be named")
    if _needs_no_argument(public):
        yield isinstance(public(), public)


def _needs_no_argument(public: Any) -> bool:
    is_concrete = inspect.isclass(public) and not (inspect.isabstract(public) or getattr(public, "_is_protocol", False))
    if not is_concrete or issubclass(public, Exception):
        return False
    return all(found.default is not found.empty for found in inspect.signature(public).parameters.values())


control(
    arguments,
    "the size of a tail is passed by position only",
    inference=altered(inference, tail=lambda size, /, changes: inference.tail(size, changes)),
)
