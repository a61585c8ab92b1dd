"""Priors on finitely many indices. Weights are exact and positive, and need not sum to 1."""

from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction

from lemmata.impl.arguments import rational
from lemmata.impl.errors import InputError
from lemmata.impl.weights import Weight, check_room, whole_proportions

Weights = Iterable[Weight] | Callable[[int], Weight] | None


def positive_weight(weight: object, index: int) -> Weight:
    exact = weight if isinstance(weight, int | Fraction) else rational(weight, f"the weight of index {index}")
    if exact.numerator <= 0:
        kind = "zero" if exact == 0 else "negative"
        raise InputError(f"the weight of index {index} is {kind}, but every weight of a prior must be positive.")
    return exact


class Prior:
    """A weight for each index: from a list, from a function of the index, or all equal if `weights` is None.

    >>> Prior([Fraction(1, 2), Fraction(1, 3), 1]).integers(3)
    [3, 2, 6]
    """

    def __init__(self, weights: Weights = None) -> None:
        self.uniform = weights is None
        self.size: int | None = None
        self._weight: Callable[[int], Weight]
        if weights is None:
            self._weight = lambda _: 1
        elif callable(weights):
            self._weight = lambda index: positive_weight(weights(index), index)
        elif isinstance(weights, Mapping | Set) or not isinstance(weights, Iterable):
            raise InputError(
                f"this prior must be a list of weights or a function of the index, not {type(weights).__name__}."
            )
        else:
            listed = [positive_weight(weight, index) for index, weight in enumerate(weights)]
            self._weight, self.size = listed.__getitem__, len(listed)

    def __call__(self, index: int) -> Weight:
        return self._weight(index)

    def check_size(self, size: int | None) -> None:
        if self.size is not None and self.size != size:
            raise InputError(f"the prior has {self.size} weights, for {size or 'infinitely many'} functions.")

    def listed(self, size: int) -> list[Weight]:
        """Return the first `size` weights."""
        self.check_size(size)
        if self.uniform:
            return [1] * size
        last = self._weight(size - 1)  # weights such as 2^-n outgrow memory, and it is the last that shows it
        check_room(size, last.numerator.bit_length() + last.denominator.bit_length())
        return list(map(self._weight, range(size)))

    def integers(self, size: int) -> list[int]:
        """Return whole numbers in the proportions of the first `size` weights."""
        return whole_proportions(self.listed(size))
