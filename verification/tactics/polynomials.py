"""Terms as quotients of polynomials. Whatever is not a sum, a product or a quotient is an atom."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import flint

from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.term import INT, REAL, Sort, Term, number
from lemmata.verification.tactics.formulas import add, div, mul, neg

Polynomial: TypeAlias = Any
MAX_ATOMS = 160
MAX_MONOMIALS = 600
MAX_DEGREE = 70


class TooHard(Exception):
    """The terms are too large to work with, or divide by zero."""


class Ratio(NamedTuple):
    """A quotient in lowest terms."""

    top: Polynomial
    bottom: Polynomial


class Field:
    """The rational functions of the atoms met so far. Equal functions get the same term.

    >>> from lemmata.verification.kernel.term import variable
    >>> x, field = variable("x", REAL), Field()
    >>> field.canonical(div(add(mul(x, x), -1), add(x, -1))) is add(x, 1)
    True
    """

    def __init__(self) -> None:
        self._ring = flint.fmpq_mpoly_ctx.get(("a", MAX_ATOMS), "deglex")
        self.atoms: list[Term] = []
        self._ratios: dict[Term, Ratio] = {}

    def constant(self, value: int | Fraction) -> Polynomial:
        return self._ring.constant(flint.fmpq(value.numerator, value.denominator))

    def ratio(self, term: Term) -> Ratio:
        term = as_real(term)
        if term not in self._ratios:
            self._ratios[term] = self._converted(term)
        return self._ratios[term]

    def _converted(self, term: Term) -> Ratio:
        one = self.constant(1)
        if term.op == "num":
            return Ratio(self.constant(term.data), one)
        if term.op not in ("+", "*", "/", "neg"):
            if len(self.atoms) == MAX_ATOMS:
                raise TooHard
            self.atoms.append(term)
            return Ratio(self._ring.gen(len(self.atoms) - 1), one)
        first, *rest = map(self.ratio, term.args)
        if term.op == "+":
            return reduce(lambda a, b: lowest(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom), rest, first)
        if term.op == "neg":
            return Ratio(-first.top, first.bottom)
        top, bottom = rest[0] if term.op == "*" else rest[0][::-1]
        return lowest(first.top * top, first.bottom * bottom)

    def monomials(self, polynomial: Polynomial) -> Iterator[tuple[Fraction, dict[Term, int]]]:
        """Yield each coefficient with the powers of the atoms that it multiplies, highest degree first."""
        for powers, coefficient in polynomial.terms():
            yield fraction(coefficient), {atom: int(p) for atom, p in zip(self.atoms, powers, strict=False) if p}

    def degrees(self, polynomial: Polynomial) -> dict[Term, int]:
        return {atom: int(degree) for atom, degree in zip(self.atoms, polynomial.degrees(), strict=False) if degree > 0}

    def coefficient(self, polynomial: Polynomial, atom: Term, degree: int) -> Polynomial:
        """Return what multiplies this power of the atom."""
        at = self.atoms.index(atom)
        kept = {(*p[:at], 0, *p[at + 1 :]): coefficient for p, coefficient in polynomial.terms() if p[at] == degree}
        return self._ring.from_dict(kept)

    def root(self, polynomial: Polynomial, atom: Term) -> Term:
        """Return the value of the atom at which a polynomial that is linear in it vanishes."""
        return self.quotient(lowest(-self.coefficient(polynomial, atom, 0), self.coefficient(polynomial, atom, 1)))

    def term(self, polynomial: Polynomial, sort: Sort = REAL) -> Term:
        return add(number(0, sort), *(monomial(*pair, sort) for pair in self.monomials(polynomial)))

    def quotient(self, ratio: Ratio) -> Term:
        return self.term(ratio.top) if ratio.bottom.is_one() else div(self.term(ratio.top), self.term(ratio.bottom))

    def canonical(self, term: Term) -> Term:
        ratio = self.ratio(term)
        return self.term(ratio.top, INT) if term.sort == INT else self.quotient(ratio)

    def factors(self, term: Term) -> tuple[Fraction, list[tuple[Term, int]]]:
        """Return a number and irreducible polynomials with their exponents, whose product is the term."""
        (above, tops), (below, bottoms) = (side.factor() for side in self.ratio(term))
        powers = [(self.term(factor), int(power)) for factor, power in tops]
        powers += [(self.term(factor), -int(power)) for factor, power in bottoms]
        return fraction(above) / fraction(below), powers


def lowest(top: Polynomial, bottom: Polynomial) -> Ratio:
    if bottom.is_zero() or any(len(p) > MAX_MONOMIALS or p.total_degree() > MAX_DEGREE for p in (top, bottom)):
        raise TooHard
    common = top.gcd(bottom)
    top, bottom = top / common, bottom / common
    return Ratio(top / bottom.leading_coefficient(), bottom / bottom.leading_coefficient())


def fraction(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def monomial(coefficient: int | Fraction, powers: dict[Term, int], sort: Sort = REAL) -> Term:
    """Return the coefficient times the atoms' powers, which may be negative."""
    atoms = {atom: atom.args[0] if sort == INT else atom for atom in powers}
    above, below = ([atoms[atom] for atom, p in powers.items() for _ in range(sign * p)] for sign in (1, -1))
    scale = number(abs(Fraction(coefficient)), sort)
    size = mul(*above) if above and scale.data == 1 else mul(scale, *above)
    size = div(size, mul(*below)) if below else size
    return neg(size) if coefficient < 0 else size
