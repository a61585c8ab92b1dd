"""The shipped code of Podnieks' algorithms, held against the oracle.

Each claim runs the properties that an audit runs, and then checks what only our library offers.
"""

from lemmata.verification.proofs.podnieks.implementation import (
    blocks,
    choices,
    coding,
    heaviest,
    independence,
    law,
    sampled,
)

__all__ = ["blocks", "choices", "coding", "heaviest", "independence", "law", "sampled"]
