"""The numbering of Theorem 2: for each strategy M_i and each j >= 1, a block B_ij of 2^j functions that defeats it.

Podnieks, "Inductive inference of functions by probabilistic strategies", proof of Theorem 2. Function s of B_ij has
the index code(i, j, s) and starts with <i, j> zeros and a 1. Every other index is the zero function.

>>> from lemmata.impl.inference import BF, Enumeration
>>> tau = Diagonal([Enumeration(), AfterPrefix(BF())], changes=2)
>>> tau.block(1, 2).certificate, tau.bad_index(1, 2), tau.values(18, 12)
(Fraction(7, 24), 30, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0))
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

from flint import arb, ctx

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.inference.block import MOST_FUNCTIONS, Block, Construction, LazyBlock
from lemmata.impl.inference.clocked import ClockedBlock
from lemmata.impl.inference.coding import decode, encode
from lemmata.impl.inference.machine import Machine, as_machine
from lemmata.impl.inference.numbering import Numbering, View
from lemmata.impl.inference.strategy import State, Strategy, Transitions, check_strategy


def cantor(strategy: int, level: int) -> int:
    """Return Cantor's number <i, j> = (i + j) (i + j + 1) / 2 + j."""
    return (strategy + level) * (strategy + level + 1) // 2 + level


def _pair(number: int) -> tuple[int, int]:
    both = (isqrt(8 * number + 1) - 1) // 2
    level = number - cantor(both, 0)
    return both - level, level


def paper_changes(level: int) -> int:
    """Return the paper's k_j, the ceiling of j ln 2 - sqrt(j) ln j. It is 0 or 1 for every j below 24.

    >>> [paper_changes(level) for level in (1, 4, 16, 17, 24, 1000)]
    [1, 0, 0, 1, 2, 475]
    """
    level, precision = whole_number(level, "j", least=1), 64
    if level in (4, 16):  # exactly 0, where no enclosure can decide a ceiling
        return 0
    while True:
        with ctx.workprec(precision):
            ceiling = (level * arb(2).log() - arb(level).sqrt() * arb(level).log()).ceil().unique_fmpz()
        if ceiling is not None:
            return int(ceiling)
        precision *= 2


@dataclass(frozen=True)
class _Place:
    """Where one block stands in the whole numbering."""

    numbering: Numbering
    block: tuple[int, int]

    def member(self, index: int) -> int | None:
        triple = decode(index) if index >= 0 else None
        return triple[2] if triple is not None and triple[:2] == self.block else None


class Diagonal(Numbering):
    """Theorem 2's numbering against a list of strategies or machines. A block is built as its values are asked for.

    Each strategy sees this whole numbering and names its indices. `changes` gives k: a function of j, or one number
    for all blocks, which is lowered to 2^j - 1 where a block is too small for it. As in the paper, e is 2^-j.
    """

    def __init__(
        self, strategies: Iterable[Strategy | Machine], *, changes: int | Callable[[int], int] = paper_changes
    ) -> None:
        super().__init__(self._cell)
        self.strategies = tuple(strategies)
        for strategy in self.strategies:
            as_machine(strategy)
        self._changes = changes if callable(changes) else whole_number(changes, "k")
        self._blocks: dict[tuple[int, int], Construction] = {}

    def _has_block(self, strategy: int, level: int) -> bool:
        return strategy < len(self.strategies) and level >= 1

    def _cell(self, index: int, position: int) -> int:
        strategy, level, member = decode(index) or (0, 0, 0)
        if not self._has_block(strategy, level):
            return 0
        if position <= (zeros := cantor(strategy, level)):
            return int(position == zeros)
        return self._construction(strategy, level).tau(member, position)

    def _construction(self, strategy: int, level: int) -> Construction:
        if (strategy, level) not in self._blocks:
            size, opponent = _block_size(level), self.strategies[strategy]
            changes = self._changes(level) if callable(self._changes) else min(self._changes, size - 1)
            slack, prefix = Fraction(1, size), (0,) * cantor(strategy, level) + (1,)
            kind: Callable[..., Construction] = LazyBlock if isinstance(opponent, Strategy) else ClockedBlock
            place = _Place(self, (strategy, level))
            self._blocks[strategy, level] = kind(opponent, size, changes, slack=slack, prefix=prefix, host=place)
        return self._blocks[strategy, level]

    def block(self, strategy: int, level: int, *, patience: int | None = None) -> Block:
        """Finish block B_ij, and return it with its functions numbered s = 0, .., 2^j - 1."""
        strategy, level = whole_number(strategy, "i"), whole_number(level, "j", least=1)
        if strategy >= len(self.strategies):
            raise InputError(f"there is no strategy {strategy}: the list has {len(self.strategies)}, counted from 0.")
        return self._construction(strategy, level).finish(patience=patience)

    def bad_index(self, strategy: int, level: int, *, patience: int | None = None) -> int | None:
        """Return the paper's n_j: the index of the function of B_ij that defeats M_i, or None if the block stalled."""
        survivor = self.block(strategy, level, patience=patience).survivor
        return None if survivor is None else encode(strategy, level, survivor)

    def candidates(self, values: Sequence[int]) -> Sequence[int]:
        zeros = next((position for position, value in enumerate(values) if value), None)
        if zeros is None:
            raise InputError("infinitely many indices fit while all values are 0: wrap the strategy in AfterPrefix.")
        strategy, level = _pair(zeros)
        members = _block_size(level) if self._has_block(strategy, level) else 0
        return [encode(strategy, level, member) for member in range(members)]


def _block_size(level: int) -> int:
    if level >= MOST_FUNCTIONS.bit_length():
        raise InputError(f"a block of 2^{level} functions is over the limit of {MOST_FUNCTIONS:,}.")
    return 1 << level


class AfterPrefix:
    """Bring a strategy that needs `view.fitting` to Theorem 2's numbering, where that is finite only after a 1.

    While all the values are 0 this names index 0, the zero function. Then it starts `strategy`.
    """

    _WAITING = State(0, "for the first 1")

    def __init__(self, strategy: Strategy) -> None:
        check_strategy(strategy)
        self.strategy = strategy

    def transitions(self, state: State | None, view: View) -> Transitions:
        if state is not None and state != self._WAITING:
            return self.strategy.transitions(state, view)
        return self.strategy.transitions(None, view) if view.values[-1] else {self._WAITING: 1}
