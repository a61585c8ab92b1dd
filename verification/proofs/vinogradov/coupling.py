"""Proofs about the coupled chain: one step is pure logic, and induction on the time does the rest."""

import z3

from lemmata.impl.fca import cbo
from lemmata.theory.vinogradov.coupling import (
    Run,
    eager_step,
    lazy_equal,
    lazy_lower,
    lazy_step,
    lazy_upper,
    lower,
    middle,
    same_valid_side,
    sandwich,
    t,
    upper,
)
from lemmata.theory.vinogradov.lattice import BOTTOM, TOP, below, concept, equal, objects
from lemmata.verification import Proof, Theorem, bind, control, example, proves
from lemmata.verification.checking.symbolic import AnyContext, on_terms
from lemmata.verification.proofs.vinogradov.lattice import STEPS, logic, without_closure
from lemmata.verification.tactics.facts import Fact

LAZY_STEPS = {
    "lazy_object": on_terms(cbo.lazy_object, AnyContext()),
    "lazy_attribute": on_terms(cbo.lazy_attribute, AnyContext()),
}
bind(sandwich, **STEPS)
bind(lazy_equal, **STEPS, **LAZY_STEPS)

X, Y = Run("X"), Run("Y")


def on(fact: Fact, **runs: Run) -> Fact:
    """Return a fact about the runs X and Y, with these runs in their place."""
    sides = {
        f"{name}_{side}": sets for name, run in runs.items() for side, sets in (("A", run.extents), ("B", run.intents))
    }
    return fact.at(**sides)


def concepts_for_ever(proof: Proof, runs: list[Run]) -> Fact:
    ends = logic(proof, "bottom and top are concepts", concept(*X[0]), z3.Or(equal(X[0], BOTTOM), equal(X[0], TOP)))
    kept = logic(proof, "a step gives a concept", concept(*X[t + 1]), concept(*X[t]), eager_step(X, t, **STEPS))
    return proof.induct(
        "the chains stay on concepts",
        t,
        z3.And([concept(*run[t]) for run in runs]),
        base_by=[on(ends, X=run) for run in runs],
        by=[on(kept, X=run) for run in runs],
    )


@proves(sandwich)
def by_monotonicity(proof: Proof) -> Theorem:
    pairs = [(lower, upper), (lower, middle), (middle, upper)]
    concepts = concepts_for_ever(proof, [lower, middle, upper])
    extreme = z3.Or(equal(X[0], BOTTOM), equal(Y[0], TOP))
    start = logic(
        proof, "bottom is least, and top greatest", below(X[0], Y[0]), concept(*X[0]), concept(*Y[0]), extreme
    )
    steps = eager_step(X, t, **STEPS), eager_step(Y, t, **STEPS)
    kept = logic(proof, "a step keeps the order", below(X[t + 1], Y[t + 1]), below(X[t], Y[t]), *steps)
    ordered = proof.induct(
        "the order is kept for ever",
        t,
        z3.And([below(low[t], high[t]) for low, high in pairs]),
        base_by=[concepts.at(t=0), *(on(start, X=low, Y=high) for low, high in pairs)],
        by=[on(kept, X=low, Y=high) for low, high in pairs],
    )
    return proof.conclude(by=[concepts.at(), ordered.at()])


@proves(lazy_equal)
def side_by_side(proof: Proof) -> Theorem:
    pairs = [(lazy_lower, lower, BOTTOM), (lazy_upper, upper, TOP)]
    concepts = concepts_for_ever(proof, [lower, upper])
    starts = [
        logic(
            proof,
            f"both start at the {name}",
            same_valid_side(lazy, eager, z3.IntVal(0)),
            objects.same(lazy.extents[0], end[0]),
            equal(eager[0], end),
        )
        for name, (lazy, eager, end) in zip(("bottom", "top"), pairs, strict=True)
    ]
    before = t >= 0, concept(*Y[t]), same_valid_side(X, Y, t), lazy_step(X, t, **LAZY_STEPS), eager_step(Y, t, **STEPS)
    kept = logic(proof, "a lazy step gives a side of the eager step", same_valid_side(X, Y, t + 1), *before)
    agree = proof.induct(
        "the valid sides agree for ever",
        t,
        z3.And([same_valid_side(lazy, eager, t) for lazy, eager, _ in pairs]),
        base_by=[start.at() for start in starts],
        by=[concepts.at(), *(on(kept, X=lazy, Y=eager) for lazy, eager, _ in pairs)],
    )
    stop = logic(
        proof,
        "one side determines a concept",
        same_valid_side(lazy_lower, lazy_upper, t) == equal(lower[t], upper[t]),
        *(concept(*eager[t]) for _, eager, _ in pairs),
        *(same_valid_side(lazy, eager, t) for lazy, eager, _ in pairs),
    )
    return proof.conclude(by=[concepts.at(), agree.at(), stop.at()])


def run_of(name: str, start: tuple[list[int], list[int]], then: tuple[list[int], list[int]]) -> dict[str, object]:
    """Return the values of a run that is at the pair `start` at time 0, and at `then` ever after."""
    return {
        f"{name}_{side}": {"start": [first], "then": later}
        for side, first, later in zip("AB", start, then, strict=True)
    }


# Two objects without the one attribute, and every draw is the first object.
LOW, HIGH = ([0, 0], [1]), ([1, 1], [0])
RISING = {
    **{"|G|": 2, "|M|": 1, "I": [], "is_object": {"then": True}, "g": [], "m": [], "t": 1},
    **run_of("lower", LOW, HIGH),
    **run_of("lazy_lower", LOW, HIGH),
    **{key: value for name in ("middle", "upper", "lazy_upper") for key, value in run_of(name, HIGH, HIGH).items()},
}
example(sandwich, **RISING)
example(lazy_equal, **RISING)
control(
    sandwich,
    "the object step is not closed",
    add_object=on_terms(without_closure, AnyContext()),
    witness={**RISING, **run_of("lower", LOW, ([1, 0], [0]))},
)
control(
    lazy_equal,
    "the lazy step forgets the object",
    lazy_object=on_terms(lambda context, side, is_intent, _: side if is_intent else context.intent(side), AnyContext()),
    witness={**RISING, **run_of("lazy_lower", LOW, LOW)},
)
