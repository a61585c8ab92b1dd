"""The proof of Theorem 1: Lemma 2 bounds the mean number of mind changes, and Lemma 1 its deviation."""

import z3

from lemmata.theory.analysis import log_chord, log_increasing, log_of_quotient, log_sign, log_tangent
from lemmata.theory.axioms import log_of_product, square_root
from lemmata.theory.indicators import event
from lemmata.theory.logarithms import log_log_large
from lemmata.theory.numbers import power, tends
from lemmata.theory.podnieks import lemma1
from lemmata.theory.podnieks import prior as priors
from lemmata.theory.podnieks import theorem1 as claims
from lemmata.theory.podnieks.bf import (
    NO_STEPS,
    SETTING,
    change,
    change_is_chance,
    joint_law,
    lemma2,
    mass_bounds,
    move,
    n,
    pi,
)
from lemmata.theory.podnieks.counting import count_law, counted_law
from lemmata.theory.podnieks.identification import identifies, right_share
from lemmata.theory.podnieks.prior import PRIOR, prior, weight
from lemmata.theory.podnieks.theorem1 import TOO_MANY, failure, relative_error, scale
from lemmata.theory.rates import slow_limit
from lemmata.theory.terms import Definition, function, ln, real, sqrt
from lemmata.verification import Proof, Theorem, control, example, proves
from lemmata.verification.proofs.podnieks.bf import INSTANCE, change_is_defined, uniform_redraw
from lemmata.verification.tactics.facts import Reason

k = z3.Int("k")


@proves(claims.mean_changes)
def by_lemma_2(proof: Proof) -> Theorem:
    spread = n * ln(n) * ln(n)
    split = proof.have(
        "the logarithm of a product",
        z3.And(pi[n] * spread > 0, ln(pi[n] * spread) == ln(pi[n]) + ln(n) + 2 * ln(ln(n))),
        by=[
            priors.positive.at(),
            log_of_product.at(pi[n], spread),
            log_of_product.at(n * ln(n), ln(n)),
            log_of_product.at(n, ln(n)),
        ],
    )
    steps: list[Reason] = [
        lemma2.at(),
        split.at(),
        log_increasing.at(scale, pi[n] * spread),
        log_of_quotient.at(1, pi[n]),
        log_sign.at(1),
    ]
    return proof.conclude(by=steps, defined_by=[*change_is_defined(proof), log_sign])


@proves(claims.bound)
def as_a_polynomial_inequality(proof: Proof) -> Theorem:
    constant, r, t, q, offset = z3.Reals("c r t q offset")
    root, log_log = sqrt(ln(n)), ln(ln(n))
    mean = ln(n) + 2 * log_log - ln(constant)
    values = proof.compute("two logarithms", z3.And(ln(real("0.2433")) > real("-1.414"), ln(3) < real("1.1")))
    ranges = proof.have(
        "the ranges of the terms",
        z3.And(ln(n) > real("2.77"), log_log > real("1.018"), ln(constant) <= 0, ln(constant) >= real("-1.414")),
        by=[log_log_large.at(n), log_sign.at(constant), log_increasing.at(real("0.2433"), constant), values],
    )
    slow = proof.have(
        "ln ln n is small beside ln n",
        log_log <= ln(n) / 3 + real("0.1"),
        by=[log_chord.at(ln(n), 3), values, ranges.at()],
    )
    ratio = proof.have(
        "so the two roots are close",
        q <= real("1.5") * r,
        given=[r >= 0, r * r > real("2.77"), q * q <= r * r * 5 / 3 + real("1.614")],
        alone=True,
    )
    polynomial = proof.have(
        "the inequality in the roots",
        2 * t + offset + t * q <= 4 * r * t,
        given=[r >= 0, r * r > real("2.77"), t > real("1.018"), offset <= real("1.414"), q <= real("1.5") * r],
        alone=True,
    )
    roots: list[Reason] = [square_root.at(ln(n)), square_root.at(mean), ratio.at(q=sqrt(mean), r=root)]
    steps: list[Reason] = [
        ranges.at(),
        slow.at(),
        *roots,
        polynomial.at(r=root, t=log_log, q=sqrt(mean), offset=-ln(constant)),
    ]
    return proof.conclude(by=steps, defined_by=[ranges.at()])


@proves(claims.any_prior)
def by_lemmas_2_and_1(proof: Proof) -> Theorem:
    least, t = real("0.2433"), ln(ln(n))
    mean = ln(n) + 2 * t - ln(least)
    threshold = proof.have(
        "the threshold is past Lemma 1's",
        z3.And(mean > 0, t > 0, mean + t * sqrt(mean) <= ln(n) + 4 * sqrt(ln(n)) * t),
        by=[claims.bound.at(c=least), log_log_large.at(n), log_sign.at(least)],
    )
    rare = lemma1.one_sided.at(p=function(change), B=mean, t=t, x=ln(n) + 4 * sqrt(ln(n)) * t)
    steps: list[Reason] = [count_law.at(w=TOO_MANY), claims.mean_changes.at(scale=least), rare, threshold.at()]
    convergent: list[Reason] = [mass_bounds, proof.cite(counted_law).where(w=TOO_MANY), count_law.at(w=TOO_MANY)]
    return proof.conclude(by=[*steps, change_is_chance], defined_by=[*convergent, log_log_large.at(n)])


@proves(claims.theorem1)
def with_the_prior_of_the_paper(proof: Proof) -> Theorem:
    setting = proof.have(
        "the prior is a distribution",
        z3.substitute(z3.And(SETTING), (pi, PRIOR)),
        by=[priors.distribution.at(), priors.distribution],
    )
    heavy = proof.have(
        "and c is large enough",
        prior(n) * (n * ln(n) * ln(n)) >= real("0.2433"),
        given=[n >= 2],
        by=[prior, weight, priors.constant, priors.positive.at()],
    )
    small = proof.have(
        "the failure bound is below 1/ln ln k",
        z3.And(ln(k) > 0, ln(ln(k)) * ln(ln(k)) > 0, failure(k) >= 0, failure(k) <= 1 / ln(ln(k))),
        given=[k >= 16],
        by=[log_log_large.at(k)],
    )
    limit = proof.have(
        "so it tends to 0", tends(function(failure), 0), by=[slow_limit.at(a=function(failure), x=0, y=1), small]
    )
    steps: list[Reason] = [setting.at(), heavy.at(), limit, claims.any_prior.at(pi=PRIOR), identifies.at(pi=PRIOR)]
    convergent: list[Reason] = [
        proof.cite(mass_bounds).where(pi=PRIOR),
        proof.cite(joint_law).where(pi=PRIOR, S=NO_STEPS),
        proof.cite(right_share).where(pi=PRIOR),
        proof.cite(counted_law).where(pi=PRIOR, w=TOO_MANY),
        count_law.at(pi=PRIOR, w=TOO_MANY),
    ]
    return proof.conclude(
        by=steps,
        defined_by=[setting.at(), priors.distribution.at(), priors.positive, small, *convergent],
        defined_from=16,
    )


@proves(claims.error_term)
def by_the_tangent_at_the_fourth_root(proof: Proof) -> Theorem:
    root, fourth = sqrt(ln(k)), sqrt(sqrt(ln(k)))
    log, r, q, t = z3.Reals("log r q t")
    roots = proof.have(
        "two square roots",
        z3.And(root > 0, fourth > 0, root * root == ln(k), fourth * fourth == root, ln(k) > 0, ln(ln(k)) > 0),
        given=[k >= 16],
        by=[square_root.at(ln(k)), square_root.at(root), log_log_large.at(k)],
    )
    slow = proof.have(
        "ln ln k is at most 4 times the fourth root of ln k",
        ln(ln(k)) <= 4 * fourth,
        given=[k >= 16],
        by=[roots.at(), log_of_product.at(root, root), log_of_product.at(fourth, fourth), log_tangent.at(fourth)],
    )
    squared = proof.have(
        "squared",
        z3.And(r * t / log >= 0, r * t / log <= 16 / t),
        given=[r > 0, t > 0, r * r == log, q * q == r, t <= 4 * q],
        alone=True,
    )
    small = proof.have(
        "the ratio is below 16/ln ln k",
        z3.And(relative_error(k) >= 0, relative_error(k) <= 16 / ln(ln(k))),
        given=[k >= 16],
        by=[roots.at(), slow.at(), squared.at(log=ln(k), r=root, q=fourth, t=ln(ln(k)))],
    )
    ratios = function(relative_error)
    limit = proof.have("so it tends to 0", tends(ratios, 0), by=[slow_limit.at(a=ratios, x=0, y=16), small])
    return proof.conclude(by=[small.at(k=n), limit], defined_by=[log_log_large], defined_from=16)


example(claims.error_term, n=16)
control(claims.error_term, "ln n for its root", replace=(sqrt(ln(n)), ln(n)), witness={"n": 10**30})

example(claims.mean_changes, **{**INSTANCE, "scale": "1/2"})
control(
    claims.mean_changes,
    "a redraw ignores the prior",
    replace=(move, uniform_redraw),
    witness={**INSTANCE, "scale": "3/5"},
)
example(claims.bound, n=16, c="1/4")
control(claims.bound, "from n = 8 on", replace=(n >= 16, n >= 8), witness={"n": 8, "c": "1/4"})

# Ten functions leave the zero function one at a time, and each is far heavier than all the later ones together.
STEEP = {"tau": [[0] * (index + 1) + [1] for index in range(10)], "f": [], "n": 16, "M": 10, "m": 0, "p": 0, "i": 0}
steep = Definition("steep", [n], z3.If(n > 10, 0, z3.Q(1, 2) / power(1000, n)))
example(claims.theorem1, **{**STEEP, "M": 0})
control(claims.theorem1, "the prior falls like 1000^-n", replace=(prior, steep), witness=STEEP)
LAST = {**STEEP, "tau": {"start": [[1]] * 15 + [[0, 1], []], "then": [1]}, "pi": [0] * 15 + ["99/100", "1/100"], "M": 1}
example(claims.any_prior, **LAST)
control(
    claims.any_prior, "one change is too many", replace=(TOO_MANY, event(lambda changes: changes >= 1)), witness=LAST
)
