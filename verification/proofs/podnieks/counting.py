"""Proofs about the number of BF's mind changes. As in Lemma 3, it says nothing of the present hypothesis."""

import z3

from lemmata.theory.axioms import series_linear
from lemmata.theory.indicators import c, expected, w
from lemmata.theory.podnieks.bf import (
    M,
    arrivals,
    change,
    change_is_lost_mass,
    draw,
    draw_total,
    i,
    m,
    move,
    one_step,
    p,
)
from lemmata.theory.podnieks.counting import by_last_hypothesis, count_law, counted, counted_law, paid
from lemmata.theory.terms import Expr, every, function, series, summable
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.podnieks.bf import INSTANCE, change_is_defined, uniform_redraw
from lemmata.verification.tactics.facts import Reason

CHANGES = function(change)


@proves(counted_law)
def by_the_step_lemma_with_and_without_a_change(proof: Proof) -> Theorem:
    whole, drawn = paid(lambda c, p: counted(w, c, m, p), m, i), function(lambda p: draw(m, p))
    every_way, changing = (arrivals(drawn, m, i, z3.BoolVal(must)) for must in (False, True))
    same, more = expected(CHANGES, w, c, m), expected(CHANGES, w, c + 1, m)

    def factors(c: Expr, p: Expr) -> Expr:
        return z3.Implies(p >= 0, counted(w, c, m, p) == expected(CHANGES, w, c, m) * draw(m, p))

    before = every(lambda p: z3.And(factors(c, p), factors(c + 1, p)))
    each = proof.have(
        "a change replaces one mean by the other",
        whole[p] == same * every_way[p] + (more - same) * changing[p],
        given=[p >= 0, factors(c, p), factors(c + 1, p)],
    )
    steps: list[Reason] = [one_step.at(u=drawn, q=1, changing=z3.BoolVal(must)) for must in (False, True)]
    added = proof.have(
        "summed over the hypothesis before",
        z3.And(summable(whole), series(whole) == same * series(every_way) + (more - same) * series(changing)),
        given=[before],
        by=[
            series_linear.at(c=whole, x=same, a=every_way, y=more - same, b=changing),
            each.where(c=c, m=m, i=i),
            *steps,
        ],
    )
    stepped = proof.have(
        "so the next law factors too",
        counted(w, c, m + 1, i) == expected(CHANGES, w, c, m + 1) * draw(m + 1, i),
        given=[before, i >= 0],
        by=[counted, expected, added.at(), change_is_lost_mass.at(), *steps],
    )
    factored = proof.induct(
        "the law factors",
        m,
        counted(w, c, m, i) == same * draw(m, i),
        given=[i >= 0],
        general=[c, i],
        base_by=[counted, expected],
        by=[stepped.at()],
    )
    converges = proof.have("and each step converges", summable(whole), by=[added.at(), factored.where(m=m)])
    return proof.conclude(by=[factored.at(), converges.at()], defined_by=[*change_is_defined(proof), converges])


@proves(count_law)
def by_summing_out_the_hypothesis(proof: Proof) -> Theorem:
    summed = proof.have(
        "a multiple of the posterior",
        count_law.statement,
        by=[
            draw_total.at(u=by_last_hypothesis(w), q=expected(CHANGES, w, 0, M), m=M),
            proof.cite(counted_law).where(w=w, c=0, m=M),
        ],
    )
    return proof.conclude(by=[summed.at()], defined_by=[*change_is_defined(proof), counted_law, summed.at()])


COUNTED = {**INSTANCE, "w": [0, 1], "c": 0}
for claim in (counted_law, count_law):
    example(claim, **COUNTED)
    control(claim, "a redraw ignores the prior", replace=(move, uniform_redraw), witness=COUNTED)
