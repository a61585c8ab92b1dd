"""The block of Lemma 4, judged by what it does to the strategy and never by comparison with our own block."""

import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any

from lemmata.theory.claim import PODNIEKS, Source
from lemmata.theory.laws import law_of
from lemmata.theory.podnieks.oracle import changes_at_least, enumeration_path, tail, tau
from lemmata.verification.conformance.answers import malformed, read_integer, read_list
from lemmata.verification.conformance.faults import Fault, Kind
from lemmata.verification.conformance.notation import brief
from lemmata.verification.conformance.property import Deterministic, Instance
from lemmata.verification.conformance.shrinking import fewer, lighter, lower, replaced, restricted, shorter

_SHARE = Fraction(99, 100)  # the lemma's 1 - e
# Strategies that defeat a builder who cuts the likeliest hypothesis, who aims at n - 1 changes whatever k is, and
# who miscounts the functions that remain.
_TRAPS = (
    ([[0, 2, 3, 1], [0, 3, 2, 1], [1, 2, 3, 0], [1, 3, 2, 0]], [3, 3, 2, 2], 3),
    ([[0, 2, 4, 1, 3], [3, 1, 2, 4, 0], [3, 0, 4, 1, 2], [2, 1, 4, 0, 3], [0, 4, 3, 2, 1]], [1, 2, 2, 4, 2], 2),
    ([[0, 1, 2, 3, 4], [0, 2, 3, 4, 1], [2, 1, 3, 0, 4]], [1, 1, 2], 4),
)


class Block(Deterministic):
    function = "block"
    parameters = ("orders", "weights", "k", "prefix")
    statement = (
        "all n functions begin with the prefix, and on one of them the strategy changes its mind k or more times "
        "with probability at least 0.99 P{Z_2 + ... + Z_n >= k}"
    )
    source = Source(PODNIEKS, "section 2, Lemma 4, with e = 1/100")
    limited_by = ("bits", "max_indices")
    tiny_range = "every even mixture of orders of up to 3 indices, with every k"
    generated_count = 400

    def tiny(self) -> Iterator[Instance]:
        for n in 1, 2, 3:
            orders = [list(order) for order in permutations(range(n))]
            for size in range(1, len(orders) + 1):
                for mixed in combinations(orders, size):
                    yield from (_instance(list(mixed), [1] * size, k, [0]) for k in range(n))

    def chosen(self) -> Iterator[Instance]:
        for prefix in [1], [0, 1], [1, 0], [0, 0, 0], [1, 1, 0, 1]:
            yield _instance([[2, 0, 1], [1, 2, 0]], [1, 2], 2, prefix)
        for orders, weights, k in _TRAPS:
            # Under many namings of the indices, so that no way of breaking ties escapes by luck.
            namings = list(permutations(range(len(orders[0]))))
            for name in namings[:: len(namings) // 24]:
                yield _instance([[name[index] for index in order] for order in orders], weights, k, [0])
        for n in 4, 5:  # all orders together are uniform BF, on which the lemma leaves no slack but e
            orders = [list(order) for order in permutations(range(n))]
            yield from (_instance(orders, [1] * len(orders), k, [0]) for k in range(n))

    def generated(self, rng: random.Random, count: int) -> Iterator[Instance]:
        for _ in range(count):
            n, size = rng.choice([3, 4, 4, 5, 5, 6]), rng.randint(1, 7)
            # With one weight far above the rest, a builder that misreads the weights aims at the wrong order.
            weights = [rng.randint(1, 9) for _ in range(size)]
            weights[rng.randrange(size)] *= rng.choice([1, 1, 1000])
            k = rng.choice([n - 1, n - 2, rng.randrange(n)])
            prefix = rng.choices([0, 1], k=rng.randint(1, 4))
            yield _instance([rng.sample(range(n), n) for _ in range(size)], weights, k, prefix)

    def large(self, rng: random.Random, deep: bool) -> Iterator[Instance]:
        opposed = [[0, 1, 2, 3], [3, 2, 1, 0]]
        for length in 32, 33, 64, 65, 129:
            yield _instance(opposed, [1, 2], 3, [1, *rng.choices([0, 1], k=length - 2), 1])
        for bits in 8, 16, 31, 32, 53:
            yield _instance(opposed, [2, 2**bits], 3, [0])
            yield _instance(opposed, [2**bits, 2], 3, [0])
        yield _instance([opposed[0]] * 256 + [opposed[1]], [1] * 256 + [30_000], 3, [0])
        # To try all n! orders of cuts is a right answer to the lemma, so only a deep run goes past n = 7.
        for n in (7, 33, 65) if deep else (7,):
            for k in 3, n - 1:
                yield _instance([rng.sample(range(n), n) for _ in range(3)], [1, 5, 2], k, [0])

    def admits(self, instance: Instance) -> bool:
        orders, weights = instance["orders"], instance["weights"]
        if not orders or min(instance["prefix"], default=-1) < 0 or len(weights) != len(orders) or min(weights) < 1:
            return False
        n = len(orders[0])
        within = self.limits.allows_indices(n) and self.limits.holds(sum(weights))
        return within and 0 <= instance["k"] < n and all(sorted(order) == list(range(n)) for order in orders)

    def smaller(self, instance: Instance) -> Iterator[Instance]:
        orders, weights, k, prefix = (instance[name] for name in self.parameters)
        for kept in fewer(len(orders[0])):
            yield _instance(restricted(orders, kept), weights, min(k, len(kept) - 1), prefix)
        for kept in fewer(len(orders)):
            yield _instance([orders[at] for at in kept], [weights[at] for at in kept], k, prefix)
        yield from (instance | {"prefix": less} for less in shorter(prefix))
        yield from (instance | {"prefix": replaced(prefix, at, 0)} for at, bit in enumerate(prefix) if bit)
        yield from (instance | {"k": less} for less in lower(k))
        yield from (instance | {"weights": less} for less in lighter(weights))

    def compare(self, instance: Instance, answer: Any) -> Fault | None:
        orders, weights, k, prefix = (instance[name] for name in self.parameters)
        n = len(orders[0])
        rows = [_read_row(row) for row in read_list(answer, f"{n} rows", n)]
        if len({len(row) for row in rows}) > 1:
            raise malformed("rows of equal length", rows)
        for index, row in enumerate(rows):
            if [tau(rows, index, m) for m in range(len(prefix))] != prefix:
                return Fault(Kind.WRONG_ANSWER, f"rows that begin {brief(prefix)}", f"the row {brief(row)}", "prefix")
        needed, best = _SHARE * tail(n, k), Fraction(0)
        table = _without_idle_columns(rows)
        for target, row in enumerate(table):
            paths = law_of(
                (enumeration_path(table, order, row), weight) for order, weight in zip(orders, weights, strict=True)
            )
            best = max(best, changes_at_least(k, paths, table, target))
            if best >= needed:
                return None
        expected = f"a row with P{{{k} or more changes}} >= 0.99 * {tail(n, k)} = {float(needed):.4g}"
        return Fault(Kind.WRONG_ANSWER, expected, f"at most {float(best):.4g} on the rows {brief(rows)}")


def _read_row(answer: Any) -> list[int]:
    values = read_list(answer, "a row of values")
    return [int(value) if isinstance(value, bool) else read_integer(value) for value in values]


def _without_idle_columns(rows: list[list[int]]) -> list[list[int]]:
    """Keep the first column, and those at which two functions part. No hypothesis changes at any other."""
    table = [row[:1] or [0] for row in rows]
    for column in list(zip(*rows, strict=True))[1:]:
        longer = [[*row, value] for row, value in zip(table, column, strict=True)]
        if len(set(map(tuple, longer))) > len(set(map(tuple, table))):
            table = longer
    return table


def _instance(orders: list[list[int]], weights: list[int], k: int, prefix: list[int]) -> Instance:
    return {"orders": orders, "weights": weights, "k": k, "prefix": prefix}
