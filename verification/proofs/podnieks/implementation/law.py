"""`impl.bf.law`: the learner and the closed forms, against BF's transitions."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, product
from typing import Any

from lemmata import verification
from lemmata.impl import inference
from lemmata.impl.chance import Chance
from lemmata.theory.laws import image
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.implementation import bf_law
from lemmata.verification import bind, control, exact_law, exhaustive, expect, generated, small_numberings
from lemmata.verification.proofs import shipped
from lemmata.verification.proofs.conforming import Checks, Code, Instance, admitted, asked, conforms_in_law

bind(bf_law, bf=shipped.bf, inference=inference)

_CLOSE = 5e-11  # right to 10 places


def _enumerable() -> list[Instance]:
    audited = [instance for instance in asked("bf")() if len(instance["table"]) <= 8]
    return small_numberings(3, 2, outside=True) + audited


@exhaustive(
    bf_law,
    _enumerable,
    over="every binary table of up to 3 functions and 2 values, on any values, and the audit's of up to 8 functions",
    deep=lambda: small_numberings(4, 3, outside=True),
    given=admitted("bf"),
)
def the_learner_on_every_choice(instance: Instance, bf: Code) -> Any:
    return conforms_in_law("bf", instance, exact_law(lambda chance: bf(**instance, chance=chance)))


generated(
    bf_law,
    lambda: verification.numberings(alphabet=3, outside=True),
    count=30,
    given=admitted("bf"),
    name="generated numberings",
)(the_learner_on_every_choice)


def _as_list(law: Mapping[int, Fraction]) -> list[Fraction]:
    return [law.get(count, Fraction(0)) for count in range(max(law) + 1)]


def _trimmed(law: Sequence[Fraction]) -> list[Fraction]:
    return _as_list({count: chance for count, chance in enumerate(law) if chance})


def _rounded_forms(inference: Any, numbering: Any, weights: Any, values: Any, chances: Any, changes: Any) -> Checks:
    rounded = inference.rounded_bf_chances(numbering, values, prior=weights)
    off = [abs(near - chance) for near, chance in zip(rounded, chances, strict=True)]
    yield expect(True, max(off, default=0) < _CLOSE, "each P_m is right to 10 places")
    enclosed = inference.enclose_change_law(rounded)
    for k in range(0, len(changes) + 2, 1 + len(changes) // 20):
        low, high = enclosed.at_least(k)
        yield expect(
            True, 0 <= low <= sum(changes[k:]) <= high <= min(low + _CLOSE, 1), f"P{{{k} or more}} is enclosed"
        )


def _laws_of_bf(inference: Any, numbering: Any, weights: Any, table: Any, prior: Any, values: list[int]) -> Checks:
    paths, steps = oracle.bf_paths(table, prior, values), range(len(values))
    events, changes = image(paths, oracle.change_events), _as_list(image(paths, oracle.mind_changes))
    masses = [Fraction(sum(prior[n] for n in oracle.fitting(table, values[: m + 1]))) / sum(prior) for m in steps]
    chances = [sum(chance for happened, chance in events.items() if happened[m]) for m in steps[:-1]]
    strategy = inference.BF(weights)
    yield expect(paths, inference.path_law(strategy, numbering, values), "the probability of the path")
    yield expect(changes, inference.change_law(strategy, numbering, values), "the law of the changes")
    yield expect(masses, inference.fitting_masses(numbering, values, prior=weights), "s_m")
    yield expect(chances, inference.bf_change_chances(numbering, values, prior=weights), "P_m")
    yield expect(changes, _trimmed(inference.bf_change_law(numbering, values, prior=weights)), "the closed form")

    def changes_counted(chance: Chance) -> int:
        learner = inference.Learner(strategy, numbering, chance)
        assert list(map(learner.feed, values)) == learner.path
        return int(learner.changes)

    yield expect(changes, _as_list(exact_law(changes_counted)), "the law of the learner's count")
    yield from _rounded_forms(inference, numbering, weights, values, chances, changes)


TABLES: dict[str, Any] = {
    "instances": lambda: small_numberings(2, 2, outside=True) + asked("bf", "chosen")(),
    "over": "every binary table of up to 2 functions and 2 values, and the audit's chosen ones, continued by zeros",
    "deep": asked("bf", "tiny", "generated"),
    "given": admitted("bf"),
}


def continued(table: Any, prior: list[int], values: list[int]) -> tuple[Any, list[Fraction], list[int]]:
    """Return one of `TABLES` with fractions for weights, and with a value past the end of its rows."""
    return table, [Fraction(weight, n + 2) for n, weight in enumerate(prior)], [*values, 0]


@exhaustive(bf_law, **TABLES)
def exact_laws_and_closed_forms(instance: Instance, inference: Any) -> Checks:
    table, prior, values = continued(**instance)
    yield from _laws_of_bf(inference, table, prior, table, prior, values)
    numbering = inference.Numbering(lambda n, m: oracle.tau(table, n, m), size=len(table))
    yield from _laws_of_bf(inference, numbering, prior.__getitem__, table, prior, values)


COMBS = [{"comb": n, "values": values} for n in range(1, 5) for values in product((0, 1), repeat=n + 1)]


@exhaustive(bf_law, COMBS, over="the combs of up to 4 functions, on any binary values")
def combs(instance: Instance, inference: Any) -> Checks:
    size = instance["comb"]
    yield from _laws_of_bf(inference, inference.Comb(size), None, oracle.comb(size), [1] * size, instance["values"])


@exhaustive(
    bf_law,
    lambda: small_numberings(2, 2, outside=True),
    over="every binary table of up to 2 functions and 2 values",
    given=admitted("bf"),
)
def the_indices_that_fit(instance: Instance, inference: Any) -> Checks:
    table, values = instance["table"], instance["values"]
    view = inference.View(table)
    for m, value in enumerate(values):
        view = view.after(value)
        yield expect(oracle.fitting(table, values[: m + 1]), set(view.fitting), "E_m")


LONG = [{"long": 60}, {"long": 260}]


def flat_and_steep(size: int) -> list[tuple[Any, list[Fraction], Any]]:
    """Return two priors on a comb, each with P_m and the law of the changes when all values are 0."""
    # Each steep weight is the sum of all the later ones, so the changes are tosses of a fair coin.
    steep = [2 ** max(size - 2 - n, 0) for n in range(size)]
    tosses = [Fraction(math.comb(size - 1, k), 2 ** (size - 1)) for k in range(size)]
    flat = None, [Fraction(1, size - m) for m in range(size - 1)], oracle.z_sum(size)
    return [flat, (steep, [Fraction(1, 2)] * (size - 1), tosses)]


@exhaustive(bf_law, LONG, over="combs of 60 and 260 functions, under a flat and a steep prior")
def long_runs(instance: Instance, inference: Any) -> Checks:
    size = instance["long"]
    comb, values, (flat, steep) = inference.Comb(size), [0] * size, flat_and_steep(size)
    for prior, chances, changes in flat, steep:
        yield from _rounded_forms(inference, comb, prior, values, chances, changes)
    yield expect(flat[1], inference.bf_change_chances(comb, values), "P_m")
    yield expect(steep[2], inference.bf_change_law(comb, values, prior=steep[0]), "the closed form")


TOSSES = [{"tosses": n, "heads": p} for n in (1, 2, 5, 64, 512) for p in ("1/1024", "1/2", "7/8")]


def enclosed_tosses(tosses: int, heads: str) -> Iterator[tuple[int, Any, Fraction]]:
    """Yield a number of terms, the enclosed law of the heads, and how far off its first nine terms are together."""
    from lemmata.impl.inference.enclosure import enclose_successes

    n, p = tosses, Fraction(heads)
    for terms in 1, 2, 3, 9, n + 1:
        law = enclose_successes([float(p)] * n, terms)
        exact = [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(min(terms, n + 1, 9))]
        gaps = (abs(Fraction(rounded) - chance) for rounded, chance in zip(law.chances, exact, strict=False))
        yield terms, law, sum(gaps, Fraction(0))


@exhaustive(bf_law, TOSSES, over="up to 512 tosses of three coins, with few terms of the law and with all")
def an_enclosure_holds_the_law(instance: Instance) -> Checks:
    for terms, law, off in enclosed_tosses(**instance):
        yield expect(True, off <= law.error, f"{terms} terms are within their error")


RATIOS = [{"ratio": r, "weights": n} for r in ("1", "999/1000", "2/3", "1/7", f"1/{3**700}") for n in (1, 2, 5, 9)]
FALLING = "up to 9 falling weights, from equal ones to those whose ratio no float can hold"


def error_of_shares(ratio: str, weights: int) -> Fraction:
    """Return the worst relative error of a geometric weight's share of itself and the later ones, which is a P_m."""
    from lemmata.impl.inference.enclosure import leading_shares

    falling = [Fraction(ratio) ** power for power in range(weights)]
    sums = list(accumulate(falling))[::-1]
    return max(
        abs(Fraction(share) * whole - 1)
        for scale in (Fraction(1), Fraction(5**900, 3), Fraction(3, 5**900))
        for share, whole in zip(leading_shares([scale * weight for weight in falling]), sums, strict=True)
    )


@exhaustive(bf_law, RATIOS, over=FALLING)
def shares_are_right_to_10_places(instance: Instance) -> bool:
    return error_of_shares(**instance) < _CLOSE


@exhaustive(bf_law, [{"budget": budget} for budget in (1, 2, 5)], over="a comb of 3, with budgets of 1, 2 and 5 tries")
def a_budget_leaves_the_law_alone(instance: Instance, inference: Any) -> Any:
    def path(chance: Chance) -> tuple[int, ...]:
        return tuple(map(inference.Learner(inference.BF(), inference.Comb(3), chance, **instance).feed, [0] * 3))

    return expect(oracle.bf_paths(oracle.comb(3), [1] * 3, [0] * 3), exact_law(path), "the probability of the path")


control(
    bf_law,
    "BF ignores the prior",
    bf=lambda table, prior, values, chance: shipped.bf(table, [1] * len(prior), values, chance),
)
