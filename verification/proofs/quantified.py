"""The parts of a limit, and steps that put a fact under a quantifier where no call in the goal shows its value."""

import z3

from lemmata.theory.numbers import tends
from lemmata.theory.terms import Expr, eventually, every_from
from lemmata.verification import Proof
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.definitions import unfolded
from lemmata.verification.kernel.term import Term
from lemmata.verification.kernel.translator import formal
from lemmata.verification.tactics.facts import Fact

error = z3.Real("error")


def deciding(quantified: Expr) -> Term:
    """Return the value that decides a formula's outer quantifier: an example of "some", or the worst of "every"."""
    return rules.hardest_case(unfolded(formal(quantified), [tends]))


def near(value: Expr, limit: Expr, error: Expr = error) -> Expr:
    """State that the value is closer to the limit than `error`."""
    return z3.And(value - limit < error, limit - value < error)


def within_from(start: Expr, sequence: Expr, limit: Expr, error: Expr) -> Expr:
    return every_from(start, lambda k: near(sequence[k], limit, error))


def eventually_within(sequence: Expr, limit: Expr, error: Expr = error) -> Expr:
    return eventually(lambda k: near(sequence[k], limit, error))


def for_each_error(proof: Proof, limit: Expr, settles: Fact) -> Fact:
    """Prove a limit from the fact that its sequence is eventually `near` it, for any positive `error`."""
    return proof.have("the limit", limit, by=[tends, settles.at(error=deciding(limit))])
