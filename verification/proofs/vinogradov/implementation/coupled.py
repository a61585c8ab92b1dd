"""`impl.coupled_chain.law`: the step functions of the coupled chain, in exact law."""

from fractions import Fraction
from itertools import product
from typing import Any

from lemmata.impl import fca
from lemmata.theory.laws import image, law_of
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.implementation import coupled_law
from lemmata.verification import bind, control, exact_law, exhaustive, expect
from lemmata.verification.checking import chain_laws
from lemmata.verification.proofs import shipped
from lemmata.verification.proofs.conforming import Checks, Code, Instance, asked, conforms_in_law
from lemmata.verification.proofs.shipped import as_masks, as_sets
from lemmata.verification.proofs.vinogradov.implementation.shared import SMALL, is_context, less_small, small

bind(coupled_law, coupled_chain=shipped.coupled_chain, lazy_chain=shipped.lazy_chain, fca=fca)


@exhaustive(
    coupled_law,
    asked("coupled_chain", "tiny", "chosen", "large"),
    over="every context up to 2x3 and 3x2, and the audit's, with up to 260 objects",
    deep=asked("coupled_chain", deep=True),
    given=is_context,
)
def the_output(instance: Instance, coupled_chain: Code, lazy_chain: Code) -> Checks:
    for chain in coupled_chain, lazy_chain:
        yield conforms_in_law("coupled_chain", instance, image(exact_law(chain(**instance)), as_sets))


def _step_law(chain: Any, state: Any) -> dict[Any, Fraction]:
    return law_of((chain.step(state, draw), weight) for draw, weight in enumerate(chain.weights(state)))


@exhaustive(coupled_law, small, over=SMALL, deep=less_small, given=is_context)
def steps_and_lengths(instance: Instance, coupled_chain: Code, lazy_chain: Code, fca: Any) -> Checks:
    plain, eager = oracle.Context.of(**instance), coupled_chain(**instance)
    for pair in product(oracle.concepts(plain), oracle.concepts(plain)):
        if pair[0].extent < pair[1].extent:
            law = image(_step_law(eager, tuple(map(as_masks, pair))), lambda moved: tuple(map(as_sets, moved)))
            yield expect(oracle.coupled_step(plain, pair), law, "the probability of the next pair")
            for side, name in enumerate(("lower", "upper")):
                moves = law_of((moved[side], chance) for moved, chance in law.items())
                yield expect(oracle.monotonic_step(plain, pair[side]), moves, f"the probability of the next {name}")
    defined = chain_laws.coupled_law(plain)
    for law in exact_law(eager), exact_law(lazy_chain(**instance)):
        yield expect(defined, image(law, as_sets), "the probability of the output")
        yield expect((defined.mean_length, defined.length_law(6)), (law.mean_length, law.length_law(6)), "the length")
    elements = oracle.elements(plain)
    draws = [(3 * time + 1) % len(elements) for time in range(len(elements) // 2)] + list(range(len(elements)))
    output, length = fca.replay(eager, draws)
    yield expect(oracle.coupled_run(plain, (elements[draw] for draw in draws)), (as_sets(output), length), "the run")


def _half_and_half(rows: Any, width: int) -> Any:
    class HalfAndHalf(fca.CoupledChain):
        def weights(self, state: Any) -> list[int]:
            return [width or 1] * len(rows) + [len(rows) or 1] * width

    return HalfAndHalf(fca.Context.from_rows(rows, width))


control(coupled_law, "a fair coin decides between an object and an attribute", coupled_chain=_half_and_half)
