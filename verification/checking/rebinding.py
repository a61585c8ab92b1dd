"""Refuse a claim that would be checked with values other than those that it was made with."""

import inspect
from collections.abc import Iterable
from contextlib import suppress
from types import FunctionType

import sympy
import z3

from lemmata.impl.errors import InputError
from lemmata.theory import Claim
from lemmata.verification.checking.evidence import dossier
from lemmata.verification.checking.formal import statement_of
from lemmata.verification.kernel.term import Rejected


def refuse_rebound_names(claim: Claim) -> None:
    """Either value may be the one that was meant, and with the wrong one the claim would be checked in name only."""
    attached = dossier(claim)
    scopes = claim.scope_of_holds, *attached.scopes, *attached.subject_scopes.values()
    names = [name for scope in scopes for name in scope.rebound()]
    # After `from sympy import *`, a statement may as well mean the `E` that its file defines further down.
    names += [name for name, old in claim.as_stated.rebound().items() if _is_exported(name, old)]
    if names:
        raise InputError(
            f"a function of this claim reads {names[0]}, which a later line or round of a loop has changed: "
            f"give it the parameter {names[0]}={names[0]}, or use another name there"
        )


def _is_exported(name: str, value: object) -> bool:
    return any(name in vars(library) and vars(library)[name] is value for library in (sympy, z3))


def refuse_twins(claim: Claim, others: Iterable[Claim]) -> None:
    """One `lambda:` that is made twice, and says the same both times, has lost what was to tell the two apart."""
    mine = claim.statement
    if not isinstance(mine, FunctionType) or inspect.signature(mine).parameters or dossier(claim).subjects:
        return
    for other in others:
        theirs = other.statement
        is_alike = isinstance(theirs, FunctionType) and theirs is not mine and theirs.__code__ is mine.__code__
        if is_alike and claim.as_stated.identities == other.as_stated.identities:
            with suppress(Rejected):  # that is the other claim's error
                if statement_of(claim, {}) == statement_of(other, {}):
                    raise InputError(
                        f"its lambda gives the same statement as for {other.id}, since it sees only the last values "
                        "of its loop: give it a parameter for each, such as c=c"
                    )
