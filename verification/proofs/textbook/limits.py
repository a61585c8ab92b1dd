"""Proofs of the laws of limits, each by naming how close the given sequences must come for an error e."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import z3

from lemmata.theory.analysis import log_chord, log_sign
from lemmata.theory.axioms import log_of_exp, square_root
from lemmata.theory.numbers import tends
from lemmata.theory.terms import Expr, exp, ln, real
from lemmata.theory.textbook import limits as claims
from lemmata.theory.textbook.elementary import exp_chord, exp_order, exp_sign, log_order
from lemmata.theory.textbook.limits import a, b, c, start, x, y
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.kernel.definitions import unfolded
from lemmata.verification.kernel.rules import hardest_case
from lemmata.verification.kernel.term import Term, apply, opened, substitute
from lemmata.verification.kernel.translator import formal
from lemmata.verification.proofs.quantified import deciding, near, within_from
from lemmata.verification.tactics.facts import Reason
from lemmata.verification.tactics.formulas import larger

d, e = z3.Reals("d e")
k, n = z3.Ints("k n")


def settled_from(limit: Any, distance: Any) -> Term:
    """Return an index from which a convergent sequence stays within this distance of its limit."""
    return hardest_case(opened(unfolded(formal(limit), [tends]), formal(distance)).args[1])


def hardest_index(proof: Proof, first: Term) -> Term:
    """Return the index from `first` on at which the claimed limit is hardest to meet, for the hardest error."""
    limit = unfolded(proof.statement.conclusion, [tends])
    return hardest_case(opened(opened(limit, hardest_case(limit)).args[1], first))


def by_closeness(proof: Proof, distance: Expr, by: Sequence[Reason] = (), sign_by: Sequence[Reason] = ()) -> Theorem:
    """Show that c[k] is within e of its limit once the given sequences are within `distance` of theirs."""
    limits = [part for part in proof.claim.given if z3.is_app(part) and part.decl().eq(tends.symbol)]  # type: ignore[union-attr]
    positive = proof.have("the distance is positive", distance > 0, given=[e > 0], by=sign_by)
    close = proof.have(
        "it is close enough",
        near(c[k], proof.claim.statement.arg(1), e),
        given=[e > 0, k >= start, *(near(limit.arg(0)[k], limit.arg(1), distance) for limit in limits)],
        by=by,
    )
    error = deciding(proof.statement.conclusion)
    within = substitute(formal(distance), {formal(e): error})
    first = reduce(larger, [settled_from(limit, within) for limit in limits], formal(start))
    index = hardest_index(proof, first)
    reasons: list[Reason] = [tends, positive.at(e=error), close.at(e=error, k=index)]
    return proof.conclude(by=reasons, using=[within, first, index], defined_by=[])


for law in (claims.limit_of_constant, claims.limit_of_equals, claims.squeeze):

    @proves(law)
    def at_the_same_distance(proof: Proof) -> Theorem:
        return by_closeness(proof, e)


@proves(claims.limit_of_sum)
def at_half_the_distance(proof: Proof) -> Theorem:
    return by_closeness(proof, e / 2)


@proves(claims.limit_of_product)
def by_three_small_products(proof: Proof) -> Theorem:
    size = z3.Abs(x) + z3.Abs(y) + 1
    distance = e / (e + size)
    small = proof.have("the distance is small", z3.And(distance < 1, distance * size < e), given=[e > 0])
    scaled = proof.have("a multiple of a small number", z3.Abs(x * e) <= z3.Abs(x) * d, given=[z3.Abs(e) < d])
    off_a, off_b = a[k] - x, b[k] - y
    products = [scaled.at(x=x, e=off_b, d=d), scaled.at(x=y, e=off_a, d=d)]
    both = proof.have(
        "a product of small numbers", z3.Abs(x * y) <= d, given=[z3.Abs(x) < d, z3.Abs(y) < d, d < 1], alone=True
    )
    close = proof.have(
        "the error of a product",
        near(a[k] * b[k], x * y, e),
        given=[d < 1, d * size < e, near(a[k], x, d), near(b[k], y, d)],
        by=[*products, both.at(x=off_a, y=off_b, d=d)],
    )
    return by_closeness(proof, distance, [small.at(), close.at(d=distance)])


@proves(claims.limit_of_inverse)
def by_keeping_away_from_zero(proof: Proof) -> Theorem:
    return by_closeness(proof, e * x * x / (1 + e * z3.Abs(x)))


@proves(claims.limit_of_exp)
def by_the_tangents_of_exp(proof: Proof) -> Theorem:
    tangents = [exp_chord.at(x=a[k], y=x), exp_chord.at(x=x, y=a[k]), exp_order.at(x=x, y=a[k]), exp_sign.at(x)]
    return by_closeness(proof, e / (e + exp(x)), tangents, [exp_sign])


@proves(claims.limit_of_log)
def by_the_tangents_of_ln(proof: Proof) -> Theorem:
    tangents = [log_chord.at(x=a[k], y=x), log_chord.at(x=x, y=a[k]), log_order.at(x=x, y=a[k])]
    return by_closeness(proof, x * e / (1 + e), tangents)


@proves(claims.limit_of_root)
def at_the_square_of_the_distance(proof: Proof) -> Theorem:
    return by_closeness(proof, e * e, [square_root])


@proves(claims.limit_unique)
def by_half_the_gap(proof: Proof) -> Theorem:
    gap = z3.Abs(x - y) / 2
    late = larger(settled_from(tends(a, x), gap), settled_from(tends(a, y), gap))
    return proof.conclude(by=[tends], using=[gap, late])


@proves(claims.ratio_test)
def by_a_harmonic_bound(proof: Proof) -> Theorem:
    room = (1 - z3.Abs(x)) / 2
    size, first_size = z3.Abs(c[k]), z3.Abs(c[n])
    setting = [d == room, n >= start, within_from(n, a, x, room)]
    shrinks = proof.have(
        "each term is smaller", z3.Abs(c[k + 1]) <= (1 - d) * size, given=[*setting, k >= n], using=[k]
    )
    bound = proof.induct(
        "the terms fall like 1/k", k, size * (1 + (k - n) * d) <= first_size, start=n, given=setting, by=[shrinks.at()]
    )
    late = n + z3.ToInt(z3.Abs(first_size / (e * d))) + 1
    beyond = proof.have("late indices", z3.And(k >= n, first_size < (k - n) * e * d), given=[e > 0, d > 0, k >= late])
    close = proof.have(
        "late terms are small", near(c[k], 0, e), given=[*setting, e > 0, k >= late], by=[bound.at(), beyond.at()]
    )
    values = {
        "d": formal(room),
        "e": deciding(proof.statement.conclusion),
        "n": larger(formal(start), settled_from(tends(a, x), room)),
    }
    first = substitute(formal(late), {formal(name): values[str(name)] for name in (d, e, n)})
    index = hardest_index(proof, first)
    return proof.conclude(by=[tends, close.at(k=index, **values)], using=[room, first], defined_by=[])


def by_passing(proof: Proof, threshold: Expr, denominator: Expr, by: Sequence[Reason]) -> Theorem:
    """Show that 1/denominator vanishes, since it is below e once k is past the threshold."""
    close = proof.have("late terms are small", near(1 / denominator, 0, e), given=[e > 0, k > threshold], by=by)
    error = deciding(proof.statement.conclusion)
    first = apply("to_int", substitute(formal(threshold + 1), {formal(e): error}))
    reasons: list[Reason] = [tends, close.at(e=error, k=hardest_index(proof, first))]
    return proof.conclude(by=reasons, using=[first], defined_by=[log_sign] if by else [], defined_from=2)


@proves(claims.inverse_vanishes)
def past_the_inverse(proof: Proof) -> Theorem:
    return by_passing(proof, 1 / e, real(k), [])


@proves(claims.inverse_log_vanishes)
def past_the_exponential(proof: Proof) -> Theorem:
    return by_passing(proof, exp(1 / e), ln(k), [log_order.at(x=exp(1 / e), y=k), log_of_exp.at(1 / e)])


def always(value: int) -> dict[str, Any]:
    return {"start": [], "then": value}


for law, (limit, other, result) in {
    claims.limit_of_constant: (2, 0, 2),
    claims.limit_of_equals: (2, 0, 2),
    claims.limit_of_sum: (2, 3, 5),
    claims.limit_of_product: (2, 3, 6),
    claims.limit_of_inverse: (-1, 0, -1),
    claims.limit_of_exp: (0, 0, 1),
    claims.limit_of_log: (1, 0, 0),
    claims.limit_of_root: (4, 0, 2),
    claims.squeeze: (0, 0, 0),
    claims.ratio_test: (0, 0, 0),
}.items():
    instance = {"a": always(limit), "b": always(other), "c": always(result), "x": limit, "y": other, "start": 0}
    example(law, **instance)
    control(law, "a limit larger by 1", replace=(law.statement, tends(c, law.statement.arg(1) + 1)), witness=instance)

example(claims.limit_unique, a=[1], x=0, y=0)
control(
    claims.limit_unique,
    "two sequences",
    replace=(tends(a, y), tends(b, y)),
    witness={"a": [], "b": always(1), "x": 0, "y": 1},
)
for law in (claims.inverse_vanishes, claims.inverse_log_vanishes):
    control(law, "a limit of 1", replace=(law.statement, tends(law.statement.arg(0), 1)))
