"""The evidence for the claims about the learner's parts."""

from lemmata.verification.proofs.vinogradov.learning import cuts, induction, scales

__all__ = ["cuts", "induction", "scales"]
