"""Where the instances of executable evidence come from, and how a failing one is made smaller."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lemmata.impl.errors import InputError
from lemmata.verification.checking.evidence import Witness
from lemmata.verification.checking.instances import canonical, check_keys

Judge = Callable[[Any], Witness | bool]

MAX_INSTANCES = 1_000_000


@dataclass
class Instances:
    """A collection, an iterator, a hypothesis strategy, or a function that returns one.

    A function is called only when the claim is run, which keeps the import of a file of claims cheap.
    """

    source: Any
    _listed: list[Any] | None = None

    def resolved(self) -> Any:
        if callable(self.source):
            self.source = self.source()
        return self.source

    @property
    def is_strategy(self) -> bool:
        return hasattr(self.resolved(), "do_draw")  # isinstance would import hypothesis for a plain list too

    def take(self, count: int = 0, seed: int = 0) -> list[Any]:
        """Return `count` instances of a strategy, or else all the instances, each once."""
        if self.is_strategy:
            from lemmata.verification.checking.drawing import draw_instances

            return draw_instances(self.source, count, seed)
        if not isinstance(self.source, Iterable):
            raise InputError(f"the instances are a list, a range or a hypothesis strategy, not {self.source!r:.60}.")
        if self._listed is None:  # an iterator serves only once, and a control runs the evidence again
            values = list(islice(self.source, MAX_INSTANCES + 1))
            if len(values) > MAX_INSTANCES:
                raise InputError(f"there are more than {MAX_INSTANCES:,} instances. Take a smaller range.")
            texts = dict.fromkeys(map(canonical, values))
            check_keys(values)
            self._listed = list(map(json.loads, texts))
        return self._listed

    def shrink(self, witness: Witness, judged: Judge, count: int, seed: int, attempts: int) -> Witness:
        """Return the smallest failure that hypothesis finds from this one, which is among `take(count, seed)`."""
        if not self.is_strategy:
            return witness
        from lemmata.verification.checking.drawing import find_failure

        witnesses = {canonical(witness.instance): witness}

        def fails(instance: Any) -> bool:
            if canonical(instance) not in witnesses and isinstance(result := judged(instance), Witness):
                witnesses[canonical(instance)] = result
            return canonical(instance) in witnesses

        return witnesses.get(canonical(find_failure(self.source, fails, count, seed, attempts=attempts)), witness)
