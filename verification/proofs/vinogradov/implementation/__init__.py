"""The shipped code of Vinogradov's algorithms, held against the oracle.

The step functions are tied to the oracle on every small context, and the compiled kernels to the step functions,
draw for draw, on contexts of many machine words.
"""

from lemmata.verification.proofs.vinogradov.implementation import (
    budgets,
    compiled,
    coupled,
    listing,
    others,
    spread,
)

__all__ = ["budgets", "compiled", "coupled", "listing", "others", "spread"]
