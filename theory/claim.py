"""A claim: what is asserted, where it comes from, and the verdict that it must reach."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from lemmata.theory.scope import Scope


class Verdict(StrEnum):
    """What the evidence for a claim amounts to. The first four are passes, strongest first."""

    PROVED = "proved"
    DERIVED = "derived"
    BOUNDED = "bounded"
    SAMPLED = "sampled"
    REFUTED = "refuted"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"
    ERROR = "error"

    @property
    def strength(self) -> int:
        """Return 4 for `proved` down to 1 for `sampled`, and 0 for a verdict that is no pass."""
        return max(0, 4 - list(Verdict).index(self))

    def meets(self, expected: "Verdict") -> bool:
        """Say whether this verdict is the expected one, or a stronger pass."""
        return self is expected or self.strength > expected.strength > 0


_EXPECTABLE = (*(verdict for verdict in Verdict if verdict.strength), Verdict.REFUTED)


@dataclass(frozen=True)
class Source:
    """A place in a work, and how we know that it says this.

    `read`: seen there. `reconstructed`: derived from its prose. `recalled`: believed to be the author's, but not
    seen. `ours`: the work does not state it.
    """

    work: str
    place: str
    mark: Literal["read", "reconstructed", "recalled", "ours"] = "read"


PODNIEKS = 'Karlis Podnieks, "Inductive Inference of Functions by Probabilistic Strategies"'
VINOGRADOV = 'Dmitry Vinogradov, "Mathematics of Machine Learning based on Lattice Theory"'


class Origin(NamedTuple):
    """Where in the source a claim was made."""

    module: str
    file: str
    line: int

    @property
    def is_ours(self) -> bool:
        """Say whether that is in lemmata itself, and not in a user's code."""
        return self.module.startswith("lemmata.")


@dataclass(frozen=True, eq=False)
class Claim:
    """A statement to be checked.

    `statement` is a sympy or z3 formula, a function that returns one, or words. A function without parameters is
    built with sympy's evaluation turned off, and with its outer names as they stand where the claim is made; its
    parameters, if it has any, name code that `bind` supplies.
    Free symbols range over their sympy assumptions or z3 sorts, restricted by `given`.

    Words alone never pass. `holds(instance)` makes them executable: it decides the statement on one instance.
    `says` paraphrases the source. `within` names a finite range to which the formula is confined though the title
    is not, such as one bit width; it caps the verdict at `bounded`.
    """

    id: str
    title: str
    statement: Any
    _: KW_ONLY
    given: Sequence[Any] | Callable[..., Sequence[Any]] = ()
    expect: Verdict | str = Verdict.PROVED
    source: Source | None = None
    says: str = ""
    holds: Callable[..., bool] | None = None
    within: str = ""
    origin: Origin = field(init=False, repr=False)
    as_stated: Scope = field(init=False, repr=False)
    scope_of_holds: Scope = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not re.fullmatch(r"\w[\w-]*(\.[\w-]+)*", self.id):
            raise ValueError(f"{self.id!r} is no claim id: write words joined by dots, such as 'mine.tangent'")
        if not isinstance(self.title, str):
            raise ValueError(f"{self.id}: the second argument is the title, in words, and the third the statement")
        if self.expect not in _EXPECTABLE:
            raise ValueError(f"{self.id}: expect must be one of {', '.join(_EXPECTABLE)}, not {self.expect!r}")
        if not isinstance(self.source, Source | None):
            raise ValueError(f"{self.id}: write the source as Source(work, place), with lemmata.theory.Source")
        if not isinstance(self.says, str):
            raise ValueError(f"{self.id}: says= paraphrases the source, and must be one string")
        if callable(self.given) and not self.is_formal:
            raise ValueError(f"{self.id}: a claim in words has no hypotheses to run: pass given= to its evidence")
        if not callable(self.given):
            listed = self.given if isinstance(self.given, list | tuple) else [self.given]
            object.__setattr__(self, "given", tuple(listed))
        caller = sys._getframe(2)  # past the __init__ that dataclass writes
        origin = Origin(caller.f_globals.get("__name__", ""), caller.f_code.co_filename, caller.f_lineno)
        object.__setattr__(self, "origin", origin)
        object.__setattr__(self, "as_stated", Scope(self.statement, self.given))
        object.__setattr__(self, "scope_of_holds", Scope(self.holds))
        for collection in _collections:
            collection.append(self)

    @property
    def is_formal(self) -> bool:
        """Say whether the statement is a formula, rather than words."""
        return not isinstance(self.statement, str)

    def at(self, *values: Any, **named: Any) -> "Citation":
        """Cite the claim in a proof, with terms for its variables: by name, or else in alphabetical order."""
        return Citation(self, values, named)


class Axiom(Claim):
    """A statement that is taken without proof. Resting on one that is not in `axioms.py` caps a verdict."""


@dataclass(frozen=True)
class Citation:
    """A claim, with terms for some of its variables."""

    claim: Claim
    values: Sequence[Any]
    named: Mapping[str, Any]


_collections: list[list[Claim]] = []


@contextmanager
def collecting() -> Iterator[list[Claim]]:
    """Gather every claim that the block makes, whether or not it is given a name, so that none goes unchecked."""
    _collections.append([])
    try:
        yield _collections[-1]
    finally:
        _collections.pop()
