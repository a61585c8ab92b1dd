"""Proofs about polars and concepts. With the definitions written out, each is a question of pure logic."""

from collections.abc import Sequence

import z3

from lemmata.impl.fca import cbo
from lemmata.theory.terms import Definition, Expr, function, some
from lemmata.theory.vinogradov import lattice as claims
from lemmata.theory.vinogradov.lattice import DEFINITIONS, A, C, G, I, M, extent, intent, objects
from lemmata.verification import Proof, Theorem, bind, control, proves
from lemmata.verification.checking.symbolic import AnyContext, Set, Symbolic, on_terms
from lemmata.verification.kernel.term import conjuncts
from lemmata.verification.tactics.facts import Fact

STEPS = {
    "add_object": on_terms(cbo.add_object, AnyContext()),
    "add_attribute": on_terms(cbo.add_attribute, AnyContext()),
}

bind(claims.cbo_concept, **STEPS)
bind(claims.cbo_monotone, **STEPS)
bind(claims.shipped_join_and_meet, join_of=on_terms(cbo.join, AnyContext()), meet_of=on_terms(cbo.meet, AnyContext()))


def logic(proof: Proof, name: str, fact: Expr, *given: Expr, by: Sequence[Definition] = DEFINITIONS) -> Fact:
    """Prove a fact from `given` alone, with these definitions written out."""
    return proof.have(name, fact, given=given, by=by, quantifiers=True, alone=True)


def part_by_part(proof: Proof, definitions: list[Definition]) -> Theorem:
    parts = [
        proof.have(f"part {number}", part, by=definitions, quantifiers=True).at()
        for number, part in enumerate(conjuncts(proof.statement.conclusion), 1)
    ]
    return proof.conclude(by=parts)


def from_the_definitions(proof: Proof) -> Theorem:
    return part_by_part(proof, DEFINITIONS)


for claim in (claims.galois, claims.lattice, claims.cbo_concept, claims.cbo_monotone, claims.shipped_join_and_meet):
    proves(claim)(from_the_definitions)


def without_closure(context: AnyContext, parents: Set, fragment: Set, g: Symbolic) -> tuple[Set, Set]:
    return parents | Set(objects.only(g.term)), fragment & context.row(g)


def from_the_other_objects(context: AnyContext, parents: Set, _: Set, g: Symbolic) -> tuple[Set, Set]:
    """Start from the objects that are not parents, which reverses the order."""
    absent = Set(function(lambda h: z3.Or(h == g.term, z3.Not(parents.term[h])), G))
    return context.extent(context.intent(absent)), context.intent(absent)


some_have = Definition("some_have", [A], function(lambda m: some(lambda g: z3.And(A[g], I[g][m]), G), M), context=[I])
control(claims.galois, "A' is what some object of A has", replace=(intent, some_have))
control(claims.lattice, "the join is not closed", replace=(extent(intent(objects.either(A, C))), objects.either(A, C)))
control(claims.cbo_concept, "the object step is not closed", add_object=on_terms(without_closure, AnyContext()))
control(
    claims.cbo_monotone,
    "the object step takes the other objects",
    add_object=on_terms(from_the_other_objects, AnyContext()),
    witness={"|G|": 2, "|M|": 1, "I": [[1], [0]], "A": [1, 0], "B": [1], "C": [1, 1], "D": [0], "g": 0, "m": 0},
)
control(claims.shipped_join_and_meet, "the meet for the join", join_of=on_terms(cbo.meet, AnyContext()))
