"""The evidence for what `lemmata.impl.fca` promises beyond the article."""

from lemmata.verification.proofs.vinogradov.library import (
    contexts,
    draws,
    induction,
    lengths,
    memory,
    polar,
    scales,
    sequences,
    sets,
    stacks,
    threads,
)

__all__ = [
    "contexts",
    "draws",
    "induction",
    "lengths",
    "memory",
    "polar",
    "scales",
    "sequences",
    "sets",
    "stacks",
    "threads",
]
