"""Theorem 2: a numbering on which each strategy of a countable set needs about ln n mind changes, again and again."""

from collections.abc import Callable

import sympy as sp
import z3

from lemmata.theory.claim import PODNIEKS, Claim, Source
from lemmata.theory.numbers import tends
from lemmata.theory.podnieks.blocks import tail
from lemmata.theory.podnieks.coding import code, i, i2, j, j2, s, s2, triple, two_to
from lemmata.theory.podnieks.identification import h, mind_changes
from lemmata.theory.podnieks.lemma4 import e
from lemmata.theory.terms import INT, Definition, Expr, function, ln, real, sqrt, square

PROOF = Source(PODNIEKS, "section 2, the proof of Theorem 2")

theorem2 = Claim(
    "podnieks.theorem2",
    "Theorem 2: some numbering forces about ln n mind changes on each strategy of a countable set",
    "For any countable set of probabilistic strategies there is a numbering tau with this property. If a strategy of "
    "the set identifies each function of tau with probability 1, there are n_1 < n_2 < ... such that the probability "
    "of at least ln n_k - 2 sqrt(ln n_k) ln ln n_k mind changes on function number n_k tends to 1.",
    expect="derived",
    source=Source(PODNIEKS, "section 1, Theorem 2"),
    says="The ln n of Theorem 1 cannot be lowered. Our copy writes n for n_k in the bound, and names no C; 2 serves. "
    "That the numbering can be computable, for computable strategies, is not part of this claim: see impl.diagonal.",
)


def unrounded(j: Expr, ln: Callable[[Expr], Expr], sqrt: Callable[[Expr], Expr]) -> Expr:
    """Return the number whose ceiling is k_j."""
    return j * ln(2) - sqrt(j) * ln(j)


def _bound() -> Claim:
    i, j = sp.Symbol("i", integer=True, nonnegative=True), sp.Symbol("j", integer=True, positive=True)
    n = sp.Symbol("n", integer=True)
    exact, log = unrounded(j, sp.log, sp.sqrt), sp.log(n)
    wanted = sp.ceiling(exact)
    far_out = sp.And(j >= (i + 2) ** 2, 2 ** (i + j + 1) < n, n < 2 ** (i + j + 2))
    return Claim(
        "podnieks.theorem2.bound",
        "0 <= k_j < 2^j, and for large j, k_j > ln n_j - 2 sqrt(ln n_j) ln ln n_j",
        sp.And(
            sp.Ge(wanted, 0, evaluate=False),
            sp.Lt(wanted, 2**j, evaluate=False),
            sp.Ge(wanted, exact, evaluate=False),
            sp.Implies(far_out, exact > log - 2 * sp.sqrt(log) * sp.log(log)),
        ),
        source=PROOF,
        says="Block B_ij asks Lemma 4 for k_j = ]j ln 2 - sqrt(j) ln j[ mind changes, where we read ]x[ as the "
        "ceiling. Its indices lie between 2^(i+j+1) and 2^(i+j+2), so even before rounding k_j > ln n - C sqrt(ln n) "
        "ln ln n. One C serves for every i only if the first few j are dropped.",
    )


bound = _bound()

wanted = Definition(
    "wanted", [j], -z3.ToInt(-unrounded(j, ln, sqrt)), meaning="k_j, the ceiling of j ln 2 - sqrt(j) ln j"
)


def block_tail(j: Expr) -> Expr:
    return tail(two_to(j), wanted(j))


def factor(j: Expr) -> Expr:
    """Return Lemma 4's 1 - e for e = 2^-j."""
    return 1 - 1 / real(two_to(j))


TAIL_BOUND = 1 - j * ln(2) / square(sqrt(j) * ln(j) - 1)
z_tail = Claim(
    "podnieks.z_sum.tail",
    "Z_2 + ... + Z_(2^j) reaches k_j with a probability that tends to 1",
    z3.And(
        block_tail(j) >= TAIL_BOUND,
        tends(function(block_tail), 1),
        tends(function(lambda j: factor(j) * block_tail(j)), 1),
    ),
    given=[j >= 3],
    source=Source(PODNIEKS, "section 2, formula (**)"),
    says="The probability (**), with which block B_ij forces k_j mind changes, tends to 1. The explicit bound is ours, "
    "and the factor is 1 - 2^-j, for which see podnieks.erratum.factor.",
)
erratum_factor = Claim(
    "podnieks.erratum.factor",
    "the printed factor 1 - 2^j is Lemma 4's 1 - e, for e = 2^-j",
    real(1 - two_to(j)) == 1 - e,
    given=[j > 1, e * two_to(j) == 1],
    expect="refuted",
    source=Source(PODNIEKS, "section 2, formula (**)"),
    says="Our copy has the factor 1 - 2^j in (**). That is negative, so the bound says nothing, and does not tend to "
    "1. A minus sign is missing from the exponent.",
)

cantor = Definition("cantor", [i, j], (i + j) * (i + j + 1) / 2 + j, meaning="Cantor's number of the pair")
blocks_apart = Claim(
    "podnieks.theorem2.blocks",
    "the blocks have different prefixes, and indices that increase with j",
    z3.And(
        z3.Implies(cantor(i, j) == cantor(i2, j2), z3.And(i == i2, j == j2)),
        z3.Implies(j < j2, code(i, j, s) < code(i, j2, s2)),
        two_to(i + j + 1) < code(i, j, s),
        code(i, j, s) < two_to(i + j + 2),
    ),
    given=[triple(i, j, s), triple(i2, j2, s2)],
    source=Source(PODNIEKS, f"{PROOF.place} (that the prefixes differ is left unsaid)"),
    says="The functions of B_ij begin with as many zeros as Cantor's number of (i, j), so no other block has them. "
    "The index n_j of the bad one lies between 2^(i+j+1) and 2^(i+j+2), so the n_j increase.",
)

M, reading = z3.Int("M"), z3.Array("reading", INT, INT)
translated = Claim(
    "podnieks.theorem2.translated",
    "to read each hypothesis as another index adds no mind change",
    mind_changes(function(lambda m: reading[h[m]]), M) <= mind_changes(h, M),
    given=[M >= 0],
)
