"""Each object is defined twice: as a formal term for the proofs, and as an oracle for the tests. The two agree."""

from lemmata.theory.claim import Claim

agreement = Claim(
    "podnieks.definitions",
    "the formal definitions agree with the oracle",
    """Evaluated exactly, the formal code(i,j,s), the law of BF's hypothesis, the probability of a mind change at each
    step of a set, and the tail of Z_2 + ... + Z_r are those of the oracle.""",
    expect="bounded",
)
counts = Claim(
    "podnieks.definitions.counts",
    "the formal counts agree with the oracle",
    """Evaluated exactly, the formal law of BF's number of mind changes is that of the oracle's paths, and the formal
    law of a count of independent variables is that of their product. Cantor's number counts the pairs along their
    diagonals. The shipped k_j and Cantor's number are the formal ones.""",
    expect="bounded",
)
