"""What `bf` and `block` read: numberings and priors, built in or from a user's file."""

import operator
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from lemmata.impl import inference
from lemmata.impl.errors import InputError
from lemmata.impl.inference.numbering import as_numbering
from lemmata.impl.inference.prior import Prior
from lemmata.verification.cli.userfile import check_parameters, find_definition, is_python, load_module

DEFAULT_COMB = 8

PRIORS: dict[str, Callable[[], Any]] = {
    "uniform": lambda: None,
    "geometric": lambda: lambda index: Fraction(1, 1 << index),
    "rational": lambda: inference.RationalPrior(),
    "paper": lambda: inference.PaperPrior(),
}


@dataclass(frozen=True)
class Source:
    """A numbering, with the prior and the names of its functions if its file gives them."""

    numbering: "inference.Numbering"
    prior: Any = None
    names: list[str] | None = None


def read_prior(text: str) -> Any:
    """Return the prior of this name, or the listed weights."""
    if text.lower() in PRIORS:
        return PRIORS[text.lower()]()
    words = _words(text)
    if text.isalpha() or not words:
        raise InputError(f"there is no prior {text!r}: choose from {', '.join(PRIORS)}, or list weights as 1,2,1/2.")
    return Prior(words).listed(len(words))  # type: ignore[arg-type]


def read_values(text: str, option: str) -> list[int]:
    words = _words(text)
    if not all(word.isascii() and word.isdecimal() for word in words):
        raise InputError(f"{option} takes natural numbers, such as 0,1,0, not {text[:40]!r}.")
    return list(map(int, words))


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")] if "," in text else text.split()


def read_source(name: str, size: int | None, header: bool | None, encoding: str | None) -> Source:
    """Read a family's name, a Python file or a table. `size`, if given, keeps only that many functions."""
    if name.lower() == "comb":
        return Source(inference.Comb(size or DEFAULT_COMB))
    if name.lower() == "bits":
        bits = inference.Numbering(lambda index, position: index >> position & 1, size=size)
        bits.width = size and max((size - 1).bit_length(), 1)
        return Source(bits)
    if is_python(name):
        source = _python_source(name)
    elif not Path(name).suffix and not Path(name).exists():
        raise InputError(f"there is no file or family {name!r}: give a table, a Python file, comb or bits.")
    else:
        source = Source(*inference.read_numbering(name, header=header, encoding=encoding))
    if size is None:
        return source
    if size > (source.numbering.size or size):
        raise InputError(f"--size is {size}, but {name} has only {source.numbering.size} functions.")
    return Source(_first_functions(source.numbering, size), first_weights(source.prior, size), source.names)


def _first_functions(numbering: "inference.Numbering", size: int) -> "inference.Numbering":
    first = inference.Numbering(numbering.tau, size=size)
    first.width = numbering.width
    return first


def first_weights(prior: Any, size: int) -> Any:
    return prior[:size] if isinstance(prior, list) else prior


def _python_source(path: str) -> Source:
    module = load_module(path)
    name, given = find_definition(path, module, "tau", "numbering")
    if not isinstance(given, inference.Numbering | Iterable):
        check_parameters(path, given, f"{name}(n, m)")
    numbering = as_numbering(given)

    def tau(index: int, position: int) -> int:
        value: Any = numbering.tau(index, position)
        with suppress(TypeError):
            if (natural := operator.index(value)) >= 0:
                return int(natural)
        raise InputError(
            f"{path}: tau({index}, {position}) is {' '.join(str(value).split())[:40]}, but must be a natural number."
        )

    checked = inference.Numbering(tau, size=numbering.size or getattr(module, "size", None))
    checked.width = numbering.width
    prior = getattr(module, "prior", None)
    if isinstance(prior, str):
        prior = read_prior(prior)
    elif isinstance(prior, Mapping | Set):
        raise InputError(f"{path}: prior must list the weights in order, so it cannot be a {type(prior).__name__}.")
    elif isinstance(prior, Iterable):
        prior = list(prior)
    elif prior is not None and not isinstance(prior, inference.PaperPrior):
        check_parameters(path, prior, "prior(n)")
    return Source(checked, prior)
