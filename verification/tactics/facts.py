"""What a step of a proof may cite: facts, which can be taken at chosen terms, and claims and definitions."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from lemmata.theory.claim import Citation, Claim
from lemmata.theory.terms import Definition
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.term import REAL, Rejected, Term, number
from lemmata.verification.kernel.translator import formal
from lemmata.verification.tactics.formulas import written_name


@dataclass(frozen=True)
class Fact:
    """A step that is proved, or a claim that is cited. In `by`, it is used wherever its calls occur.

    `shown` is the theorem without the hypotheses of the claim in hand. `unknowns` may be given any values.
    """

    name: str
    theorem: Theorem
    shown: Term
    unknowns: frozenset[Term]
    rule: str = ""
    uses: tuple[str, ...] = ()

    def at(self, *values: Any, **named: Any) -> "Fact":
        """Return the fact at these terms and no others. Give them by name, or else in alphabetical order."""
        order = sorted(map(written_name, self.unknowns))
        if len(values) > len(order):
            raise Rejected(f"'{self.name}' has only the variables {', '.join(order) or 'none'}")
        return replace(self.where(**dict(zip(order, values, strict=False)), **named), unknowns=frozenset())

    def where(self, **named: Any) -> "Fact":
        """Return the fact with terms for some of its variables, and still general in the others."""
        names = {written_name(name): name for name in self.theorem.formula.free}
        if not named.keys() <= names.keys():
            raise Rejected(f"'{self.name}' has only the variables {', '.join(sorted(names)) or 'none'}")
        terms = {names[name]: _of_sort(value, names[name]) for name, value in named.items()}
        return replace(self, theorem=rules.instantiate(self.theorem, terms), unknowns=self.unknowns - terms.keys())


Reason: TypeAlias = Fact | Claim | Citation | Definition


def _of_sort(value: Any, name: Term) -> Term:
    term = formal(value)
    if term.op == "num" and name.sort.kind == "BitVec" and 0 <= term.data < 2 ** name.sort.of[0]:
        return number(term.data, name.sort)
    term = as_real(term) if name.sort == REAL else term
    if term.sort != name.sort:
        raise Rejected(f"{written_name(name)} takes a term of sort {name.sort.kind}, not {term.sort.kind}")
    return term
