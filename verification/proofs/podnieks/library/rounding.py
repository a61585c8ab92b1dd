"""`impl.inference.rounding`: how long the rounded laws are, and the error that they state."""

from fractions import Fraction
from operator import itemgetter
from typing import Any

from lemmata.impl import inference
from lemmata.theory.laws import image, probability
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.library import rounding
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.podnieks.implementation.law import (
    COMBS,
    FALLING,
    LONG,
    RATIOS,
    TABLES,
    TOSSES,
    continued,
    enclosed_tosses,
    error_of_shares,
    flat_and_steep,
)

bind(rounding, inference=inference)


def _listed(inference: Any, numbering: Any, prior: Any, values: Any, chances: Any, changes: Any) -> Checks:
    rounded = inference.rounded_bf_chances(numbering, values, prior=prior)
    yield expect([float(chance).hex() for chance in chances], [near.hex() for near in rounded], "P_m, to the last bit")
    terms = len(inference.enclose_change_law(rounded).chances)
    yield expect(True, terms <= min(1 + sum(map(bool, chances)), 50 + 2 * sum(chances)), f"{terms} terms are few")
    yield expect(True, sum(changes[terms:]) < 1e-20, "the law is listed as far as it has weight")


def _short(inference: Any, numbering: Any, table: Any, prior: Any, values: list[int]) -> Checks:
    paths = oracle.bf_paths(table, prior, values)
    events, changes = image(paths, oracle.change_events), image(paths, oracle.mind_changes)
    chances = [probability(events, itemgetter(m)) for m in range(len(values) - 1)]
    yield from _listed(
        inference, numbering, prior, values, chances, [changes.get(made, 0) for made in range(len(values))]
    )


@exhaustive(rounding, **TABLES)
def on_tables(instance: Instance, inference: Any) -> Checks:
    yield from _short(inference, instance["table"], *continued(**instance))


@exhaustive(rounding, COMBS, over="the combs of up to 4 functions, on any binary values")
def on_combs(instance: Instance, inference: Any) -> Checks:
    size = instance["comb"]
    yield from _short(inference, inference.Comb(size), oracle.comb(size), [1] * size, instance["values"])


@exhaustive(rounding, LONG, over="combs of 60 and 260 functions, under a flat and a steep prior")
def long_runs(instance: Instance, inference: Any) -> Checks:
    size = instance["long"]
    for prior, chances, changes in flat_and_steep(size):
        yield from _listed(inference, inference.Comb(size), prior, [0] * size, chances, changes)


def _roundings(events: int, terms: int) -> int:
    """Count the roundings of a law that is made by multiplying groups of events in pairs, level by level."""
    count, group = 0, 1
    while events > 1:  # an entry of a product sums as many products as a factor has entries
        count += events // 2 * min(group + 1, max(terms, 2))
        events, group = events - events // 2, 2 * group
    return count


@exhaustive(rounding, TOSSES, over="up to 512 tosses of three coins, with few terms of the law and with all")
def an_enclosure_allows_for_the_worst_rounding(instance: Instance) -> Checks:
    # Real errors stay far below the worst case, so a bound that is too small would still hold on every example.
    n, p = instance["tosses"], Fraction(instance["heads"])
    for terms, law, off in enclosed_tosses(**instance):
        # Each chance may be 64 roundings off, and is rounded once more when it is taken from 1.
        worst = (1 + Fraction(1, 2**53)) ** 64 * (64 * n * p + n + _roundings(n, terms)) / 2**53
        yield expect(True, min(terms, n + 1, 9) <= len(law.chances) <= terms, f"up to {terms} terms are listed")
        yield expect(True, off <= worst <= law.error <= 4 * worst + 2**-45, f"the error allowed for {terms} terms")


@exhaustive(rounding, RATIOS, over=FALLING)
def shares_are_within_64_roundings(instance: Instance) -> bool:
    return error_of_shares(**instance) <= Fraction(64, 2**53)


def _to_12_places(*arguments: Any, **options: Any) -> list[float]:
    return [round(chance, 12) for chance in inference.rounded_bf_chances(*arguments, **options)]


control(rounding, "each P_m keeps 12 places", inference=altered(inference, rounded_bf_chances=_to_12_places))
