"""The strategy BF, judged by the joint law of its whole path of hypotheses."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, filterfalse
from typing import Any

from lemmata.theory.claim import PODNIEKS, Source
from lemmata.theory.podnieks.oracle import Path, bf_paths, comb, fitting
from lemmata.verification.checking.drawing import draw_instances
from lemmata.verification.checking.generators import numberings
from lemmata.verification.checking.small import small_numberings
from lemmata.verification.conformance.answers import read_integer, read_list
from lemmata.verification.conformance.faults import Fault, Kind
from lemmata.verification.conformance.notation import brief, show_set
from lemmata.verification.conformance.property import Instance, Law, Sampler
from lemmata.verification.conformance.shrinking import fewer, lighter, lower, replaced

_COUNTED_SINGLY = 8
# The paper's computable BF draws from the prior until an index fits, so no question may leave it a rarer share.
_RAREST_FIT = 200


class BF(Sampler):
    function = "bf"
    parameters = ("table", "prior", "values")
    statement = (
        "BF keeps its hypothesis while it fits, and otherwise draws an index that fits all the values so far, "
        "with probability proportional to its prior"
    )
    source = Source(PODNIEKS, "section 1, the definition of BF, on which Lemmas 2 and 3 rest")
    limited_by = ("bits", "max_indices", "fitting_only")
    generated_count = 60

    def tiny(self) -> Iterator[Instance]:
        """Yield every binary table of up to 3 functions and 2 values, up to their order."""
        yield from small_numberings(3, 2, outside=True)

    def chosen(self) -> Iterator[Instance]:
        yield _instance(comb(3), [2, 1, 5], [0, 0, 0])
        yield _instance(_table("0001/0000"), [1, 3], [0, 0, 0, 0])
        yield _instance(comb(4), [4, 3, 2, 1], [0, 0, 0, 0])
        # Equal functions, one that fails at once and then agrees, and a table that goes on past the values
        yield _instance(_table("0100/1000/0010/0001/0001"), [3, 4, 2, 1, 2], [0, 0, 0])
        # Several indices fall at once, the values are not bits, and the likeliest survivor comes last
        yield _instance(_table("213/220/231/210/211/213"), [1, 5, 3, 2, 1, 4], [2, 1])
        yield _instance(_table("101/110/111/100"), [1, 9, 2, 20], [1, 1, 1])
        # Every index is refuted, and then a value agrees with one of them again
        yield _instance(_table("01000/00100/00010"), [1, 2, 2], [0, 0, 0, 0, 0])

    def generated(self, rng: random.Random, count: int) -> Iterator[Instance]:
        yield from draw_instances(numberings(min_functions=3, alphabet=3, outside=True), count, rng.getrandbits(63))

    def large(self, rng: random.Random, deep: bool) -> Iterator[Instance]:
        for copies in 11, 32, 100:
            table = [row for row in comb(3) for _ in range(copies)]
            yield _instance(table, [1 + (n >= 2.5 * copies) for n in range(len(table))], [0, 0, 0])
        yield _instance(comb(3), [64, 64, 64], [0, 0, 0])
        yield _instance(comb(3), [20_000, 12_000, 66_000], [0, 0, 0])
        yield _instance(comb(3), [396, 1, 3], [0, 0, 0])  # a sampler that gives up after some rejections shows here
        for length in 34, 66, 130:
            ones = 1, length - 2, length - 1, length
            yield _instance([[int(m == at) for m in range(length)] for at in ones], [3, 2, 2, 1], [0] * length)
        for top in 2**8, 2**16:  # values that a narrower type takes for equal, or that begin alike as text
            yield _instance([[top, 0], [0, 0], [top + 1, 0], [top, 10 * top], [top, top]], [1, 2, 2, 1, 1], [top, top])

    def admits(self, instance: Instance) -> bool:
        table, prior, values = instance["table"], instance["prior"], instance["values"]
        if not table or not values or len(prior) != len(table) or min(prior) < 1 or min(chain(values, *table)) < 0:
            return False
        if {len(row) for row in table} != {len(table[0])} or len(table[0]) < len(values):
            return False
        masses = [sum(prior[n] for n in indices) for indices in _fitting_so_far(instance)]
        return (
            all(mass * _RAREST_FIT >= sum(prior) for mass in masses if mass)
            and (masses[-1] > 0 or not self.limits.fitting_only)
            and self.limits.allows_indices(len(table))
            and self.limits.holds(max(sum(prior), *values, *map(max, table)))
        )

    def smaller(self, instance: Instance) -> Iterator[Instance]:
        table, prior, values = instance["table"], instance["prior"], instance["values"]
        for kept in fewer(len(table)):
            yield _instance([table[n] for n in kept], [prior[n] for n in kept], values)
        for kept in fewer(len(table[0])):
            shown = [values[m] for m in kept if m < len(values)]
            yield _instance([[row[m] for m in kept] for row in table], prior, shown)
        yield from (instance | {"prior": less} for less in lighter(prior))
        used = set(values).union(*table)
        for value in sorted(used):  # a value is lowered wherever it stands, so that the same indices fit
            for less in filterfalse(used.__contains__, lower(value)):
                *rows, shown = ([less if each == value else each for each in row] for row in (*table, values))
                yield _instance(rows, prior, shown)
        for n, row in enumerate(table):
            for m in filter(row.__getitem__, range(len(row))):
                yield instance | {"table": replaced(table, n, replaced(row, m, 0))}

    def law(self, instance: Instance) -> Law:
        return bf_paths(**_pooled(instance))

    def read(self, answer: Any) -> Path:
        return tuple(None if h is None else read_integer(h) for h in read_list(answer, "a list of hypotheses"))

    def violation(self, instance: Instance) -> Callable[[Path], Fault | None]:
        return partial(_violation, _fitting_so_far(instance))

    def pooling(self, instance: Instance) -> Callable[[Path], Path]:
        pool_of: dict[Any, int] = {n: pool for pool, indices in enumerate(_pools(instance)) for n in indices}
        return lambda path: tuple(pool_of.get(h, h) for h in path)

    def is_pooled(self, instance: Instance) -> bool:
        return len(_pools(instance)) < len(instance["table"])

    def show(self, instance: Instance, outcome: Path) -> str:
        names: dict[Any, str] = {
            pool: show_set(indices) if len(indices) > 1 else str(indices[0])
            for pool, indices in enumerate(_pools(instance))
        }
        if len(outcome) <= 12:
            return f"[{', '.join(names.get(h, str(h)) for h in outcome)}]"
        changes = [(m, h) for m, h in enumerate(outcome) if not m or h != outcome[m - 1]]
        return f"[{', '.join(f'{names.get(h, h)} from {m}' for m, h in changes)}]"


def _pooled(instance: Instance) -> Instance:
    """Return the table with one index for each pool. Equal functions fall together, so BF on it has the pooled law."""
    pools = _pools(instance)
    prior = [sum(instance["prior"][n] for n in indices) for indices in pools]
    return _instance([instance["table"][indices[0]] for indices in pools], prior, instance["values"])


def _violation(fits: list[set[int]], answer: Path) -> Fault | None:
    if len(answer) != len(fits):
        return Fault(Kind.MALFORMED, "one hypothesis for each value", brief(list(answer)))
    for m, indices in enumerate(fits):
        if m and answer[m - 1] in indices and answer[m] != answer[m - 1]:
            expected = f"h_{m} = {answer[m - 1]}, since that hypothesis still fits"
        elif indices and answer[m] not in indices:
            expected = f"h_{m} among the indices that fit, {show_set(indices)}"
        elif not indices and answer[m] is not None:
            expected = f"h_{m} = None, since no index fits"
        else:
            continue
        return Fault(Kind.WRONG_LAW, expected, f"h_{m} = {answer[m]} in the path {brief(list(answer))}")
    return None


def _pools(instance: Instance) -> list[list[int]]:
    """Return the indices that are counted together: in a long table, each half of the copies of one function."""
    rows = [tuple(row) for row in instance["table"]]
    if len(rows) <= _COUNTED_SINGLY:
        return [[n] for n in range(len(rows))]
    copies, seen = Counter(rows), Counter[tuple[int, ...]]()
    pools: dict[Any, list[int]] = {}
    for n, row in enumerate(rows):
        pools.setdefault((row, 2 * seen[row] // copies[row]), []).append(n)
        seen[row] += 1
    return list(pools.values())


def _fitting_so_far(instance: Instance) -> list[set[int]]:
    return [fitting(instance["table"], instance["values"][: m + 1]) for m in range(len(instance["values"]))]


def _table(digits: str) -> list[list[int]]:
    return [[int(digit) for digit in row] for row in digits.split("/")]


def _instance(table: list[list[int]], prior: list[int], values: list[int]) -> Instance:
    return {"table": table, "prior": prior, "values": values}
