"""Proofs about the stopped chain, and exact sums on small contexts."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import z3

from lemmata.theory.analysis import power_positive
from lemmata.theory.axioms import series_bounded
from lemmata.theory.laws import total_variation
from lemmata.theory.means import convolution_bound, sum_floor
from lemmata.theory.numbers import finite_sum, power
from lemmata.theory.sums import sum_comparison, sum_linear
from lemmata.theory.terms import Expr, function, summable
from lemmata.theory.vinogradov import oracle
from lemmata.theory.vinogradov import stopped as claims
from lemmata.theory.vinogradov.capping import c, distance, extents, just_then, one_cap, output
from lemmata.theory.vinogradov.chains import longer, restart, t
from lemmata.theory.vinogradov.stopped import HALF, cap, lasts, r
from lemmata.verification import (
    Proof,
    Theorem,
    bind,
    control,
    counterexample,
    evaluate,
    example,
    exhaustive,
    expect,
    proves,
    small_contexts,
)
from lemmata.verification.checking.chain_laws import coupled_law
from lemmata.verification.checking.instances import Undecided
from lemmata.verification.proofs.vinogradov.capping import BOTH, chance, i
from lemmata.verification.proofs.vinogradov.instances import instance_of

LONGEST_CAP = 24


@proves(claims.rarely_capped)
def since_each_run_halves_the_chance(proof: Proof) -> Theorem:
    def outlasting(r: Expr | int) -> Expr:
        return function(lambda c: cap(r, c) * longer(c))

    falls = proof.have(
        "the tail never rises",
        z3.And(lasts(t) >= 0, longer(t) >= 0),
        given=[t >= 0],
        by=[lasts, restart.at(s=t - 1, t=1), chance(1), chance(t - 1), chance(t)],
    )
    races, before = function(lambda t: lasts(t) * longer(t)), z3.If(t > 0, longer(t - 1), 1)
    half = proof.induct(
        "one run outlasts another at most half of the time",
        t,
        finite_sum(races, 0, t) <= (1 - before * before) / 2,
        by=[finite_sum, lasts],
    )
    splits = function(lambda t: lasts(t) * cap(r, c - t))
    signs = proof.induct(
        "a cap has a probability",
        r,
        cap(r, c) >= 0,
        general=[c],
        base_by=[cap],
        by=[cap, falls, sum_floor.at(a=splits, n=c + 1, x=0, j=-1)],
    )
    paired = function(lambda t: races[t] * outlasting(r)[c - t])
    a, b, u, v, w = z3.Reals("a b u v w")
    product = proof.have(
        "weights keep an inequality", w * (a * b) <= a * u * (b * v), given=[a >= 0, b >= 0, w <= u * v], alone=True
    )
    restarted = proof.have(
        "a run that has outlasted t draws is no slower than a fresh one",
        longer(c) * splits[t] <= paired[t],
        given=[t >= 0, t <= c],
        by=[
            restart.at(s=t, t=c - t),
            falls.at(),
            signs.at(c=c - t),
            product.at(a=lasts(t), b=cap(r, c - t), u=longer(t), v=longer(c - t), w=longer(c)),
        ],
    )
    scaled = function(lambda t: longer(c) * splits[t])
    one = proof.have(
        "so one more run is a convolution at most",
        outlasting(r + 1)[c] <= finite_sum(paired, 0, c + 1),
        by=[
            *(cap, restarted.where(r=r, c=c)),
            sum_linear.at(c=scaled, x=longer(c), a=splits, y=0, b=splits, first=0, n=c + 1),
            sum_comparison.at(a=scaled, b=paired, first=0, n=c + 1),
        ],
    )
    convolved = function(lambda end: z3.substitute(finite_sum(paired, 0, c + 1), (c, end)))
    none = proof.induct(
        "with no runs the cap is 0",
        c,
        finite_sum(outlasting(0), 0, c) == z3.If(c > 0, longer(0), 0),
        by=[finite_sum, cap],
    )
    race = proof.have("no race has a negative chance", races[t] >= 0, given=[t >= 0], by=[falls.at()])
    halved = proof.have(
        "one more half",
        power(HALF, r) * finite_sum(races, 0, c) <= power(HALF, r + 1),
        by=[power, power_positive.at(x=HALF, k=r), half.at(t=c)],
    )
    each = proof.induct(
        "run by run",
        r,
        finite_sum(outlasting(r), 0, c) <= power(HALF, r),
        general=[c],
        base_by=[none.at(), power, chance(0)],
        by=[
            *(one.where(r=r), race, halved.at()),
            sum_comparison.at(a=outlasting(r + 1), b=convolved, first=0, n=c),
            convolution_bound.at(a=races, b=outlasting(r), x=power(HALF, r), n=c),
        ],
    )
    return proof.conclude(by=[each.at(), signs.at()], defined_by=[])


@proves(claims.stopped)
def cap_by_cap(proof: Proof) -> Theorem:
    terms, bounds = function(lambda c: cap(r, c) * distance(c)), function(lambda c: cap(r, c) * longer(c))
    one = proof.have(
        "one cap",
        z3.And(terms[c] >= 0, terms[c] <= bounds[c]),
        given=[c >= 0],
        by=[one_cap.at(), claims.rarely_capped.at()],
    )
    partial = proof.have(
        "the caps below c",
        finite_sum(terms, 0, c) <= power(HALF, r),
        given=[c >= 0],
        by=[sum_comparison.at(a=terms, b=bounds, first=0, n=c), one, claims.rarely_capped.at()],
    )
    bounded = z3.And(summable(terms), proof.claim.statement)
    whole = proof.have("all the caps", bounded, by=[series_bounded.at(a=terms, x=power(HALF, r)), one, partial]).at()
    converge = proof.have(
        "each output has a probability", summable(just_then(extents[i])), by=[output.at(E=extents[i], t=0)]
    )
    return proof.conclude(by=[whole], defined_by=[whole, converge])


NO_RUNS = {**BOTH, "r": 0, "c": 1}
for claim in (claims.rarely_capped, claims.stopped):
    example(claim, **NO_RUNS)
    control(claim, "one half more", replace=(power(HALF, r), power(HALF, r + 1)), witness=NO_RUNS)


def cap_law(lengths: list[Fraction], runs: int) -> list[Fraction]:
    """Return the law of the sum of this many lengths, as far as the law of one length is given."""
    total = lengths
    for _ in range(runs - 1):
        total = [
            sum((total[part] * lengths[cap - part] for part in range(cap + 1)), Fraction(0))
            for cap in range(len(total))
        ]
    return total


@exhaustive(
    claims.stopped,
    lambda: small_contexts(5, side=3),
    over="the contexts with k + n <= 5 and k, n <= 3, and r from 1 to 4",
    deep=small_contexts,
)
def the_mean_over_the_cap(instance: Any) -> Iterator[Any]:
    output = coupled_law(oracle.Context.of(**instance))
    distances = [total_variation(output, output.within(cap)) for cap in range(LONGEST_CAP + 1)]
    for runs in range(1, 5):
        caps = cap_law(output.length_law(LONGEST_CAP), runs)
        least = sum(chance * distance for chance, distance in zip(caps, distances, strict=True))
        # A longer cap cuts off no more than the longest one does. In between the two sums, nothing is decided.
        most, bound = least + (1 - sum(caps)) * (1 - output.length_cdf(LONGEST_CAP)), Fraction(1, 2**runs)
        if least <= bound < most:
            raise Undecided(instance)
        yield most <= bound


@exhaustive(claims.rarely_capped, [{"r": 2, "c": c} for c in range(4)], over="the table 10/00, r = 2 and c < 4")
def the_formal_cap_is_a_sum_of_lengths(instance: Any) -> Any:
    context = oracle.Context.parse("10/00")
    expected = cap_law(coupled_law(context).length_law(instance["c"]), instance["r"])[-1]
    return expect(expected, evaluate(cap(r, c), {**instance_of(context), **instance}), "the probability of the cap")


bind(claims.each_cap, bound=lambda runs, _: Fraction(1, 2**runs - 1))


@counterexample(claims.each_cap, {"rows": [[1, 2], [0, 2], [0, 1], []], "width": 3, "runs": 2, "cap": 2})
def two_runs_of_one_draw(instance: Any, bound: Callable[[int, Fraction], Fraction]) -> Any:
    output = coupled_law(oracle.Context.of(instance["rows"], instance["width"]))
    runs, cap = instance["runs"], instance["cap"]
    if not cap_law(output.length_law(cap), runs)[cap]:
        return None
    distance, most = total_variation(output, output.within(cap)), bound(runs, 1 - output.length_cdf(cap))
    return distance <= most or expect(f"at most {most}", str(distance), "the total variation")


control(claims.each_cap, "the bound is P{T > cap}", bound=lambda _, cut_off: cut_off)
