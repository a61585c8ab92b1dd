"""`impl.inference.cuts`: where the block is cut, what its certificate counts, and when it stalls."""

from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from lemmata.impl import inference
from lemmata.theory.laws import image, probability
from lemmata.theory.podnieks import oracle
from lemmata.theory.podnieks.library import cuts
from lemmata.verification import bind, control, exhaustive, expect, strategy_from
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.podnieks.effective.diagonal import STRANGERS, strangers
from lemmata.verification.proofs.podnieks.implementation.blocks import (
    CONTESTS,
    JOINT_LAWS,
    OPPONENTS,
    chosen_cut,
    joint_laws,
)
from lemmata.verification.proofs.podnieks.library.strategies import Always

bind(cuts, inference=inference)


@exhaustive(cuts, [{"steps": steps} for steps in (1, 2, 3)], over="a patience of 3, and 1 to 3 steps of lingering")
def patience_runs_out(instance: Instance, inference: Any) -> Any:
    # The second cut comes steps + 1 columns after the first.
    built = inference.build_block(inference.Lingering(inference.Enumeration(), **instance), 3, 2, patience=3)
    return expect(instance["steps"] + 1 > 3, built.stalled, "whether it stalls")


@exhaustive(cuts, joint_laws, over=JOINT_LAWS)
def the_cut_has_the_greatest_potential(instance: Instance) -> Any:
    cut, potentials = chosen_cut(**instance)
    return expect(potentials.index(max(potentials)), cut, "the index to cut")


@exhaustive(cuts, **CONTESTS)
def the_certificate_counts_hits(instance: Instance, inference: Any) -> Checks:
    strategy, n, k, e = strategy_from(instance["strategy"]), instance["n"], instance["k"], Fraction(instance["e"])
    prefix = instance["prefix"]
    built = inference.build_block(strategy, n, k, slack=e, prefix=prefix)
    start, width = tuple(prefix) or (0,), len(built.rows[0])
    yield expect(
        (start, (1 - e) * oracle.tail(n, k)), (built.rows[0][: len(start)], built.target), "gamma and the target"
    )
    yield expect(max(built.cuts.values(), default=len(start) - 1) + 1, width, "the length of the rows")
    paths = inference.path_law(strategy, built.rows, built.rows[built.survivor])
    hits = image(paths, lambda path: sum(path[position - 1] == index for index, position in built.cuts.items()))
    yield expect(probability(hits, lambda count: count >= k), built.certificate, "the certificate, P{k or more hits}")
    lazy = inference.LazyBlock(strategy, n, k, slack=e, prefix=prefix)
    yield expect(
        [(*row, 0) for row in built.rows], [lazy.values(index, width + 1) for index in range(n)], "the lazy rows"
    )


@exhaustive(cuts, [{"opponent": place} for place in range(len(OPPONENTS))], over="the worked examples, n = 4 and 7")
def worked_examples(instance: Instance, inference: Any) -> Checks:
    strategy, positions, *chances = OPPONENTS[instance["opponent"]]
    for (n, k), chance in zip([(4, 2), (7, 3)], chances, strict=True):
        built = inference.build_block(strategy_from(strategy), n, k)
        if n == 4:
            yield expect(positions, built.cuts, "the cut")
        paths = inference.path_law(strategy_from(strategy), built.rows, built.rows[built.survivor])
        yield expect(Fraction(chance), oracle.changes_at_least(k, paths, built.rows, built.survivor), f"P at n = {n}")


@exhaustive(cuts, [{"decoy": 4}], over="the decoy, whose likeliest hypothesis is the wrong one to cut")
def against_the_decoy(instance: Instance, inference: Any) -> Any:
    built = inference.build_block(inference.Decoy(), instance["decoy"], 3)
    return expect(({0: 1, 2: 2, 3: 3}, Fraction(3, 10)), (built.cuts, built.certificate), "the block")


@exhaustive(cuts, STRANGERS, over="B_1,2, against strategies that name one of 8 other blocks for ever")
def other_blocks_take_no_hits(instance: Instance, inference: Any) -> Any:
    return expect({}, inference.Diagonal(strangers(**instance), changes=3).block(1, 2, patience=3).cuts, "the cuts")


@exhaustive(cuts, [{"level": 1}, {"level": 2}], over="B_0,1 and B_0,2, against a strategy that never names a function")
def no_hypothesis_takes_no_hit(instance: Instance, inference: Any) -> Any:
    silent = inference.Diagonal([Always({inference.State(None): 1})], changes=1)
    return expect({}, silent.block(0, instance["level"], patience=3).cuts, "the cuts")


@exhaustive(cuts, [{"defaults": 3}], over="three functions, with every option left out")
def the_defaults(instance: Instance, inference: Any) -> Checks:
    n, least = instance["defaults"], inference.Enumeration()
    lazy, sampled = inference.LazyBlock(least, n, 1).finish(), inference.sample_block(least, n, 1)
    clocked = inference.ClockedBlock(least, n, 1).finish()
    for built in lazy, sampled, clocked, inference.build_block(least, n, 1), inference.bf_block(n, 1):
        yield expect(((0,), Fraction(9, 10) * oracle.tail(n, 1)), (built.prefix, built.target), "gamma and the target")
    score = inference.score_block(least, sampled)
    yield expect((2000, Fraction(99, 100)), (score.runs, score.confidence), "the number of runs, and the confidence")


@exhaustive(cuts, [{"gamma": length} for length in (1, 2, 5, 300)], over="prefixes of 1, 2, 5 and 300 values")
def the_prefix_only_shifts_the_block(instance: Instance, inference: Any) -> Checks:
    prefix = [at % 3 for at in range(instance["gamma"])]
    lingering = inference.Lingering(inference.Enumeration(), steps=2)
    for build in inference.build_block, partial(inference.sample_block, runs=2, seed=1):
        built = build(lingering, 3, 2, prefix=prefix)
        yield expect({0: len(prefix), 1: len(prefix) + 3}, built.cuts, "the cuts")
    undefined = Always({inference.State(None): 1})
    stubborn = inference.Reluctant(inference.Enumeration(), stay=1)
    for patience, (possible, strategy) in product((1, 4, None), enumerate([undefined, stubborn])):
        lazy = inference.LazyBlock(strategy, 3, 2, prefix=prefix)
        made = len(lazy.finish(patience=patience).cuts)
        yield expect(
            (possible, len(prefix) + possible + (patience or 200)), (made, lazy.written), "the columns of a stall"
        )


def _too_patient(*arguments: Any, patience: int = 200, **options: Any) -> Any:
    return inference.build_block(*arguments, patience=patience + 1, **options)


control(
    cuts, "a block waits one column longer than its patience", inference=altered(inference, build_block=_too_patient)
)
