"""What one draw does to a concept. With the definitions written out, each fact is a question of logic."""

from functools import partial

import z3

from lemmata.theory.terms import every, some
from lemmata.theory.vinogradov import steering as claims
from lemmata.theory.vinogradov.chains import attribute_at, closed, k, move, n, numbered, object_number, x
from lemmata.theory.vinogradov.lattice import DEFINITIONS, A, C, E, G, M, g, intent
from lemmata.theory.vinogradov.steering import belongs, falling, r, rising, within
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.vinogradov import lattice
from lemmata.verification.proofs.vinogradov.instances import EMPTY

LOGIC = [*DEFINITIONS, closed, move, numbered, belongs, rising, falling]
logic = partial(lattice.logic, by=LOGIC)


def from_the_definitions(proof: Proof) -> Theorem:
    return lattice.part_by_part(proof, LOGIC)


for claim in (claims.moves, claims.extremes, claims.ends):
    proves(claim)(from_the_definitions)


@proves(claims.step)
def since_nothing_of_e_is_lost(proof: Proof) -> Theorem:
    effects = {
        "no object of E is lost": every(lambda g: z3.Implies(z3.And(A[g], E[g]), C[g]), G),
        "no attribute of E is lost": every(lambda m: z3.Implies(z3.And(intent(A)[m], intent(E)[m]), intent(C)[m]), M),
        "E is not overtaken": z3.Implies(within(A, E), within(C, E)),
        "the draw is taken in": belongs(x, C),
    }
    known = closed(A), closed(E), belongs(x, E)
    facts = [logic(proof, name, z3.substitute(fact, (C, move(A, x))), *known).at() for name, fact in effects.items()]
    steps = [
        proof.have(
            f"so the concept is still {course.name}",
            z3.And(closed(A), z3.Implies(z3.And(closed(C), *effects.values()), course(C, E, r))),
            given=[course(A, E, r + 1)],
            by=[within, numbered, belongs, course],
            quantifiers=True,
        ).at(C=move(A, x))
        for course in (rising, falling)
    ]
    return proof.conclude(by=[*facts, *steps, claims.moves.at()])


@proves(claims.spare_draw)
def since_the_empty_extent_has_all_attributes(proof: Proof) -> Theorem:
    either = logic(proof, "an object, or attribute 0", z3.Or(some(lambda g: E[g], G), intent(E)[attribute_at[0]]))
    drawn = claims.spare_draw.statement
    reasons = [numbered, belongs]
    by_object = proof.have("an object can be drawn", drawn, given=[E[g]], by=reasons, using=[object_number[g], g])
    return proof.conclude(by=[either.at(), by_object, belongs], using=[k])


for claim in (claims.ends, claims.step, claims.spare_draw):
    example(claim, **EMPTY)
control(claims.moves, "the order is reversed", replace=(within(A, C), within(C, A)))
control(claims.extremes, "A need not be closed", replace=(closed(A), z3.BoolVal(True)))
control(claims.ends, "one object may be left", replace=(r <= 0, r <= 1), witness={**EMPTY, "r": 1})
control(claims.step, "the draw is not made", replace=(move(A, x), A), witness=EMPTY)
control(claims.spare_draw, "only objects count", replace=(k + n, k), witness={**EMPTY, "E": []})
