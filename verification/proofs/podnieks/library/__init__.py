"""The evidence for what `lemmata.impl.inference` promises beyond the paper."""

from lemmata.verification.proofs.podnieks.library import (
    clock,
    closed_forms,
    coins,
    cuts,
    limits,
    rounding,
    runs,
    strategies,
)

__all__ = ["clock", "closed_forms", "coins", "cuts", "limits", "rounding", "runs", "strategies"]
