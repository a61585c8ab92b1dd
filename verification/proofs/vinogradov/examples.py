"""The worked example and the misreading, decided in exact arithmetic from the definitions."""

from fractions import Fraction
from typing import Any

from lemmata.impl import fca
from lemmata.theory.laws import image, law_of
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.examples import OutputLaw, output_is_stationary, quadrangles, stationary
from lemmata.verification import bind, control, counterexample, exact_law, exhaustive, expect
from lemmata.verification.checking.chain_laws import coupled_law, monotonic_law
from lemmata.verification.proofs.shipped import as_sets

bind(quadrangles, output_law=coupled_law)
exhaustive(quadrangles, range(31), over="N from 0 to 30", deep=range(100))
control(
    quadrangles,
    "every concept is drawn equally often",
    output_law=lambda context: law_of((concept, 1) for concept in oracle.concepts(context)),
)

bind(stationary, output_law=coupled_law)


@counterexample(stationary, {"rows": [[0], []], "width": 2})
def a_chain_of_three_concepts(instance: dict[str, Any], output_law: OutputLaw) -> Any:
    if output_is_stationary(instance, output_law):
        return True
    context = oracle.Context.of(**instance)
    expected, observed = (
        ", ".join(str(law(context).get(concept, 0)) for concept in oracle.concepts(context))
        for law in (monotonic_law, output_law)
    )
    return expect(expected, observed, "from bottom to top, the stationary law")


def _from_the_past(context: oracle.Context) -> dict[oracle.Concept, Fraction]:
    return image(exact_law(fca.PastChain(fca.Context.from_rows(context.rows, context.width))), as_sets)


control(stationary, "coupling from the past takes the place of the coupled chain", output_law=_from_the_past)
