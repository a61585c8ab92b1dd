"""The sample sizes and the exact probabilities of a miss, for epsilon = 1/10 and delta = 1/20."""

import math
from fractions import Fraction as F
from itertools import combinations

import pytest
import sympy as sp

from lemmata.impl.fca import sample_size
from lemmata.theory.laws import conditioned, image, probability
from lemmata.theory.means import NOTHING
from lemmata.theory.vinogradov.examples import NEGATIVE, POSITIVE
from lemmata.theory.vinogradov.oracle import has_obstacle
from lemmata.theory.vinogradov.sample_size import N, failure, recalled_size, sharper_size
from lemmata.verification import evaluate
from lemmata.verification.checking.chain_laws import coupled_law
from lemmata.verification.proofs.vinogradov.instances import contranominal

EPSILON, DELTA = F(1, 10), F(1, 20)


def subsets(members):
    return [frozenset(chosen) for size in range(len(members) + 1) for chosen in combinations(members, size)]


def accepted(context, obstacles):
    return image(conditioned(coupled_law(context), lambda c: not has_obstacle(c, obstacles)), lambda c: c.intent)


def exact_failure(law, width):
    """Return P{an important row is missed} as a function of N, by inclusion and exclusion on the set drawn."""
    fitting = [frozenset(part for part in law if part <= row) for row in subsets(range(width))]
    important = {parts for parts in fitting if sum(map(law.get, parts)) > EPSILON}
    weights = dict.fromkeys(subsets(law), 0)
    for drawn in list(weights):
        if any(drawn.isdisjoint(parts) for parts in important):
            for inside in subsets(drawn):
                weights[inside] += (-1) ** len(drawn - inside)
    return lambda draws: sum(weight * sum(map(law.get, inside)) ** draws for inside, weight in weights.items())


LAWS = {
    "quadrangles": (5, lambda: accepted(POSITIVE, NEGATIVE.rows)),
    "boolean": (3, lambda: accepted(contranominal(3), [])),
    "singletons": (8, lambda: {frozenset({m}): F(1, 8) for m in range(8)}),
}


@pytest.mark.parametrize(
    ("name", "sizes", "failures", "least"),
    [
        ("quadrangles", [207, 65, 51], ["9.9e-13", "1.7e-04", "1.1e-03"], 23),
        ("boolean", [167, 51, 39], ["2.1e-10", "1.1e-03", "5.5e-03"], 23),
        ("singletons", [267, 86, 69], ["2.6e-15", "8.2e-05", "8.0e-04"], 38),
    ],
)
def test_the_recalled_the_sharper_and_sperners_size_all_exceed_the_least_that_works(name, sizes, failures, least):
    width, law = LAWS[name]
    stated = [
        int(sp.ceiling(size(width, sp.S(EPSILON), sp.S(DELTA), sp.log))) for size in (recalled_size, sharper_size)
    ]
    sperner = math.ceil(math.log(math.comb(width, width // 2) / DELTA) / -math.log(1 - EPSILON))
    assert [*stated, sperner] == sizes
    assert sample_size(width, float(EPSILON), float(DELTA)) == stated[0]
    missed = exact_failure(law(), width)
    assert [f"{float(missed(draws)):.1e}" for draws in sizes] == failures
    assert missed(least) < DELTA <= missed(least - 1)


def test_the_formal_failure_is_the_exact_one():
    law = accepted(contranominal(2), [])
    fragments = [[m in part for m in range(2)] for part in law]
    values = {"n": 2, "size": len(law), "nu": list(law.values()), "fragment": fragments, "epsilon": EPSILON, "N": 3}
    assert evaluate(failure(NOTHING, N), values) == exact_failure(law, 2)(3) == F(27, 64)


@pytest.mark.parametrize("width", [2, 3, 4])
def test_acceptance_is_exponentially_rare_against_a_complete_graph(width):
    edges = [set(range(width)) - set(edge) for edge in combinations(range(width), 2)]
    law = coupled_law(contranominal(width))
    assert probability(law, lambda concept: not has_obstacle(concept, edges)) == F(width + 1, 2**width)
