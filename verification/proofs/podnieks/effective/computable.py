"""`impl.computable_bf`: whole runs against the oracle, and then the parts of the samplers on all their coins.

The numbering is tau_n(m) = bit m of n. On its first L values an index matters only through n mod 2^L, so BF on all
the naturals is BF on 2^L rows, each with the weight of its class of indices.

The parts are checked exactly, but they are not the whole statement, so no piece of evidence claims more than `sampled`.
"""

import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import fsum, log
from typing import Any

import mpmath

from lemmata.impl import inference
from lemmata.theory.laws import image, law_of
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.effective import computable_bf
from lemmata.verification import bind, control, expect, generated, statistical
from lemmata.verification.proofs.conforming import Checks, Code, Instance

_SUMMED_BITS = 12


class FairBits:
    """A chance that gives single fair bits, and fails the test if it is asked for anything else."""

    def __init__(self, flip: Callable[[], int]) -> None:
        self._flip = flip

    def uniform(self, count: int) -> int:
        assert count == 2, f"a choice among {count} is no fair bit"
        return self._flip()

    def weighted(self, weights: Sequence[int | Fraction]) -> int:
        raise AssertionError("a weighted choice is no fair bit")


def _coins(rng: random.Random) -> FairBits:
    return FairBits(lambda: rng.getrandbits(1))


def _prior(name: str, bits: int) -> Any:
    return {"paper": inference.PaperPrior, "rational": inference.RationalPrior}[name](bits=bits)


def _run(prior: Any, values: Sequence[int], chance: FairBits, budget: int = 10_000) -> list[Any]:
    """Return the hypotheses, ending in "exhausted" if the budget ran out."""
    learner = inference.Learner(inference.ComputableBF(prior), _bits(), chance, budget=budget)
    try:
        return [learner.feed(value) for value in values]
    except inference.BudgetExhausted:
        return [*learner.path, "exhausted"]


@cache
def _bits() -> "inference.Numbering":
    return inference.Numbering(lambda index, position: index >> position & 1)


def _part(name: str, argument: int, chance: FairBits) -> Any:
    from lemmata.impl.inference import computable

    return getattr(computable, name)(argument, chance)


bind(computable_bf, prior=_prior, run=_run, part=_part, inference=inference)


def _paper(index: int) -> float:
    return 1 / (index * log(index) ** 2) if index >= 2 else 1


def _rational(index: int) -> Fraction:
    level = (index + 1).bit_length() - 1
    return Fraction(1, 2**level * (level + 1) * (level + 2))


def _class_weights(name: str, bits: int, classes: int) -> list[Fraction]:
    """Return the weight of each residue. The paper's are right to 1e-9, far below what any test here can see."""
    summed = min(bits, _SUMMED_BITS)
    if name == "rational":  # a later level holds whole rounds of residues, and the levels' weights telescope
        rest = (Fraction(1, summed + 1) - Fraction(1, bits + 1)) / classes
        return [sum(map(_rational, range(residue, 2**summed - 1, classes)), rest) for residue in range(classes)]

    def beyond(bound: int, residue: int) -> float:  # the midpoint rule, with -1 / ln x as the integral
        return 1 / log(2**bound + residue - classes // 2) / classes

    return [
        Fraction(
            fsum(map(_paper, range(residue, 2**summed, classes))) + beyond(summed, residue) - beyond(bits, residue)
        )
        for residue in range(classes)
    ]


def _path_law(instance: Instance) -> dict[Any, Fraction]:
    length = len(instance["values"])
    table = [[residue >> position & 1 for position in range(length)] for residue in range(2**length)]
    paths = oracle.bf_paths(table, _class_weights(instance["prior"], 4096, 2**length), instance["values"])
    return image(paths, lambda path: (path, oracle.change_events(path)))


@statistical(
    computable_bf,
    [{"prior": "rational", "values": [1, 0, 1]}, {"prior": "paper", "values": [0, 1, 0]}],
    law=_path_law,
    gap=0.1,
)
def runs(instance: Instance, rng: random.Random, prior: Code, run: Code) -> Any:
    path = run(prior(instance["prior"], 4096), instance["values"], _coins(rng))
    assert all(isinstance(index, int) for index in path), f"a function fits, but the hypotheses were {path}"
    return tuple(index % 2 ** len(path) for index in path), oracle.change_events(path)


def _index_law(instance: Instance) -> dict[int, Fraction]:
    return law_of(enumerate(_class_weights(instance["prior"], instance["bits"], 8)))


@statistical(
    computable_bf,
    [{"prior": prior, "bits": bits} for prior in ("paper", "rational") for bits in (3, 4096)],
    law=_index_law,
    gap=0.05,
)
def indices(instance: Instance, rng: random.Random, draws: int, prior: Code) -> list[int]:
    drawn, chance, bits = prior(instance["prior"], instance["bits"]), _coins(rng), instance["bits"]
    return [index % 8 if index >> bits == 0 else -1 for index in (drawn.draw(chance) for _ in range(draws))]


def _seen(sampler: Callable[[FairBits], Any], depth: int) -> tuple[dict[Any, Fraction], Fraction]:
    """Return the probability of each answer that comes within `depth` flips, and that of no answer by then."""
    answers: dict[Any, Fraction] = {}
    scripts: list[tuple[int, ...]] = [()]
    for length in range(depth + 1):
        unfinished = []
        for script in scripts:
            try:
                answer = sampler(FairBits(list(reversed(script)).pop))
                answers[answer] = answers.get(answer, 0) + Fraction(1, 2**length)
            except IndexError:
                unfinished.append(script)
        assert len(unfinished) <= 64, "too many sequences of coins are left undecided"
        scripts = [(*script, bit) for script in unfinished for bit in (0, 1)]
    return answers, 1 - sum(answers.values(), Fraction(0))


@generated(computable_bf, [{"most": most} for most in (1, 2, 7)], at_least=3)
def levels(instance: Instance, part: Code) -> Checks:
    most = instance["most"]
    seen, undecided = _seen(lambda chance: part("draw_level", most, chance), 40)
    law = {None: Fraction(1, most + 1)} | {level: Fraction(1, level * (level + 1)) for level in range(1, most + 1)}
    yield expect(set(law), set(seen), "the levels")
    yield undecided < 2**-30 and all(seen[level] <= law[level] for level in law)


def chance_of_accepting(index: int) -> Any:
    """Return the probability with which the paper's prior must accept a proposal, at mpmath's working precision."""
    if index < 2:
        return mpmath.log(2) ** 2
    level = index.bit_length() - 1
    return level * (level + 1) * mpmath.mpf(2) ** (level - 1) / (index * mpmath.log(index, 2) ** 2)


@generated(
    computable_bf,
    [{"index": index} for index in (*range(9), 15, 16, 1000, 2**200 + 1)],
    at_least=13,
)
def acceptance(instance: Instance, part: Code) -> Checks:
    index = instance["index"]
    seen, undecided = _seen(lambda chance: part("accepts", index, chance), 80)
    yield undecided < 2**-75
    with mpmath.workprec(300):
        yield bool(abs(chance_of_accepting(index) - mpmath.mpmathify(seen.get(True, 0))) < 2**-74)


@generated(computable_bf, [{"prior": "paper"}, {"prior": "rational"}], at_least=2)
def budget(instance: Instance, prior: Code, run: Code) -> Checks:
    first, last = run(prior(instance["prior"], 64), [0, 2], _coins(random.Random(0)), 100)
    yield expect((0, "exhausted"), (first % 2, last), "the first hypothesis mod 2, and the end")


@cache
def _paper_total() -> Any:
    """Return 1 / c, by the formula of Euler and Maclaurin."""
    with mpmath.workdps(25):

        def weight(index: Any) -> Any:
            return 1 / (index * mpmath.log(index) ** 2)

        rest = mpmath.sumem(weight, [100, mpmath.inf], integral=1 / mpmath.log(100))
        return 2 + mpmath.fsum(map(weight, range(2, 100))) + rest


@generated(computable_bf, [{"weight of": index} for index in (0, 2, 7, 1000)], at_least=4)
def weights(instance: Instance, inference: Any) -> Checks:
    n, paper, rational = instance["weight of"], inference.PaperPrior(), inference.RationalPrior()
    yield expect(list(map(_rational, range(n + 2))), list(map(rational, range(n + 2))), "the rational weights")
    listed = list(map(_paper, range(n + 2)))
    chance = inference.rounded_bf_chances(inference.Comb(n + 2), [0] * (n + 2), prior=paper)[n]
    for expected, observed, what in (
        (-log(_rational(n)), inference.lemma2_bound(n, prior=rational), "ln(1/pi_n) for the rational prior"),
        (log(_paper_total() / listed[n]), inference.lemma2_bound(n, prior=paper), "ln(1/pi_n) for the paper's"),
        (log(fsum(listed) / listed[n]), inference.lemma2_bound(n, size=n + 2, prior=paper), "that on n + 2 functions"),
        (listed[n] / fsum(listed[n:]), chance, "P_n on a comb"),
    ):
        yield expect(True, abs(expected - observed) < 1e-11, f"{what} is {expected}, and {observed} is near it")


@generated(computable_bf, [{"constant": "c"}], at_least=1)
def the_constant(instance: Instance) -> Any:
    from lemmata.impl.inference.computable import paper_constant

    enclosed = paper_constant()
    error = abs(float(enclosed.mid()) - float(1 / _paper_total()))
    return expect(True, error <= float(enclosed.rad()) < 1e-12, f"{enclosed} encloses c tightly")


def _forgetful(prior: Any, values: Sequence[int], chance: FairBits, budget: int = 10_000) -> list[Any]:
    return [_run(prior, values[:length], chance, budget)[-1] for length in range(1, len(values) + 1)]


control(computable_bf, "a fitting hypothesis is drawn again at every step", run=_forgetful)
control(
    computable_bf, "the rational prior stands in for the paper's", prior=lambda name, bits: _prior("rational", bits)
)
