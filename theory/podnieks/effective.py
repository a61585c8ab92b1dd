"""What the shipped code must do where Podnieks says "computable" and "effectively"."""

from lemmata.theory.claim import PODNIEKS, Claim, Source

computable_bf = Claim(
    "impl.computable_bf",
    "BF runs from fair bits on an infinite numbering, with both priors",
    "Asking for nothing but fair bits, the two samplers draw n with probability proportional to 1 / (n ln^2 n) and to "
    "1 / (2^b (b + 1) (b + 2)), b = floor(log2(n + 1)), among the indices below their cut-off. With either, the "
    "machine's hypotheses have the law of BF's. When its budget is spent it says so, and never answers 'undefined'. "
    "The weights, the constant c and the bound ln(1/pi_n) that are reported are those of these priors.",
    expect="sampled",
    source=Source(PODNIEKS, "section 1, Theorem 1, and section 2, after Lemma 3"),
    says="If the numbering is computable, then BF with the prior c / (n ln^2 n) can be made computable.",
)

block_effective = Claim(
    "impl.block.effective",
    "the clocked block is total for any machine, and meets Lemma 4",
    "Whatever a coin-flip machine does, and even if it never answers, the clocked block's n functions have a value "
    "at every position and begin with gamma. If the machine identifies them, it changes its mind k or more times on "
    "the survivor with probability at least the certificate, which is at least (1 - e) P{Z_2 + ... + Z_n >= k}.",
    expect="bounded",
    source=Source(PODNIEKS, "section 2, Lemma 4, last sentence"),
    says="If M is a recursive strategy, then the n functions of Lemma 4 can be constructed effectively.",
)

diagonal = Claim(
    "impl.diagonal",
    "the numbering of Theorem 2 holds each block at its codes",
    "For a list of strategies M_i, tau_code(i,j,s) is function s of the block B_ij, which begins with <i, j> zeros "
    "and a 1. Every other function is zero, and no value depends on the order of asking. For a chosen 1 <= k < 2^j, "
    "an M_i that identifies B_ij changes its mind k or more times on one of its functions with probability at least "
    "(1 - 2^-j) P{Z_2 + ... + Z_(2^j) >= k}. Unless it is chosen, k is the ceiling of j ln 2 - sqrt(j) ln j.",
    expect="bounded",
    source=Source(PODNIEKS, "section 2, proof of Theorem 2"),
    says="If n is the code of (i, j, s), then tau_n is the s-th function of the block B_ij, which Lemma 4 gives for "
    "M_i. Otherwise tau_n is zero.",
)
