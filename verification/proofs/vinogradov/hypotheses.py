"""Proofs about hypotheses and the contranominal scale, in pure logic."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import z3

from lemmata.theory.terms import Definition, every, function, some
from lemmata.theory.vinogradov import hypotheses as claims
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov.hypotheses import J, O, head, hypothesis, independent, obstacles, others, owner, tail
from lemmata.theory.vinogradov.lattice import BOTTOM, DEFINITIONS, A, B, M, attributes, concept
from lemmata.verification import Proof, Theorem, control, evaluate, example, exhaustive, expect, proves
from lemmata.verification.proofs.vinogradov.instances import instance_of, marks

LOGIC = [*DEFINITIONS, hypothesis, others, independent]
HAS_ALL = some(lambda o: z3.And(obstacles[o], every(lambda m: J[o][m], M)), O)


@proves(claims.acceptable)
def since_the_bottom_is_hardest_to_forbid(proof: Proof) -> Theorem:
    bottom = proof.have("otherwise the bottom passes", z3.Or(HAS_ALL, hypothesis(*BOTTOM)), by=LOGIC, quantifiers=True)
    none = proof.have(
        "one with every attribute forbids all", z3.Not(hypothesis(A, B)), given=[HAS_ALL], by=LOGIC, quantifiers=True
    )
    return proof.conclude(by=[bottom.at(), none.at(), none])


control(
    claims.acceptable,
    "a counter-example with some attribute stops the loop",
    replace=(HAS_ALL, some(lambda o: z3.And(obstacles[o], some(lambda m: J[o][m], M)), O)),
)


@exhaustive(claims.acceptable, [[], [0], [1], [0, 1]], over="the table 110/011, against any of the rows 110 and 010")
def the_formal_hypotheses_are_the_oracles(chosen: list[int]) -> Iterator[Any]:
    context, rows = oracle.Context.parse("110/011"), oracle.Context.parse("110/010").rows
    against = {"|O|": 2, "obstacles": marks(chosen, 2), "J": [marks(row, 3) for row in rows]}
    for one, other in product(oracle.concepts(context), repeat=2):
        accepted = one == other and not oracle.has_obstacle(one, [rows[o] for o in chosen])
        values = {**instance_of(context, A=one.extent), "B": marks(other.intent, 3), **against}
        yield expect(accepted, evaluate(hypothesis(A, B), values), "being a hypothesis")


@proves(claims.contranominal)
def from_the_polars(proof: Proof) -> Theorem:
    concepts, *sizes = proof.claim.statement.children()
    subsets = proof.have("each set of objects has one intent", concepts, by=LOGIC, quantifiers=True)
    return proof.conclude(by=[subsets.at(), proof.compute("the sizes in bits", z3.And(sizes))], defined_by=[])


TWO = {"|G|": 2, "|M|": 2, "I": [[0, 1], [1, 0]], "own": [0, 1], "owner": [0, 1], "A": [1, 0], "B": [0, 1]}
example(claims.contranominal, **TWO)
control(
    claims.contranominal,
    "the intent holds the parents' own attributes",
    replace=(others, Definition("theirs", [A], function(lambda m: A[owner[m]], M), context=[owner])),
    witness=TWO,
)


@proves(claims.hardness)
def edge_by_edge(proof: Proof) -> Theorem:
    forbidden = proof.have(
        "an edge forbids the concepts that hold both its ends",
        hypothesis(A, B) == independent(A),
        given=[concept(A, B), attributes.same(B, others(A))],
        by=[*attributes.definitions, hypothesis, others, independent],
        quantifiers=True,
    )
    return proof.conclude(by=[forbidden.at(), claims.contranominal.at(), hypothesis])


EDGE = {**TWO, "|O|": 1, "obstacles": [1], "J": [[0, 0]], "head": [0], "tail": [1]}
untouched = z3.Not(some(lambda o: z3.And(obstacles[o], z3.Or(A[head[o]], A[tail[o]])), O))
example(claims.hardness, **EDGE)
control(claims.hardness, "no edge has even one end in A", replace=(independent(A), untouched), witness=EDGE)
