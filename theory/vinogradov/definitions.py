"""Each object is defined twice: as a formal term for the proofs, and as an oracle for the tests. The two agree."""

from lemmata.theory.claim import Claim

agreement = Claim(
    "vinogradov.definitions",
    "the formal definitions agree with the oracle",
    "Evaluated exactly, the formal polars, concepts, order, join, meet and CbO steps are those of the oracle.",
    expect="bounded",
)
