"""The value of a finite sum or product: guessed by telescoping or the binomial theorem, and proved by induction.

The guess for a hypergeometric sum is that of Gosper, "Decision procedure for indefinite hypergeometric summation"
(1978), as sympy implements it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import sympy as sp
from sympy.concrete.gosper import gosper_term

from lemmata.theory import numbers, terms
from lemmata.theory.textbook import powers
from lemmata.verification.kernel.algebra import Algebra, as_real
from lemmata.verification.kernel.term import (
    INT,
    Rejected,
    Term,
    apply,
    plus,
    substitute,
)
from lemmata.verification.tactics.formulas import (
    add,
    at_count,
    call,
    calls,
    div,
    eq,
    le,
    lt,
    mul,
    neg,
    real,
    sub,
)
from lemmata.verification.tactics.induction import for_prefixes
from lemmata.verification.tactics.laws import binomial_top, lowered
from lemmata.verification.tactics.polynomials import monomial
from lemmata.verification.tactics.rewriting import congruent, normal
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, chained, same

MAX_GOSPER_DEGREE = 8
GOSPER_FEE = 150_000


def closed_form(setting: Setting, atom: Term) -> Sketch | None:
    """Equate a sum or a product that telescopes, or a sum that the binomial theorem gives, with its value."""
    sequence, first, count = atom.args
    index = setting.fresh(INT, atom, stem="j")
    inner = setting.assuming(le(first, index), lt(index, add(first, count)))
    entry = normal(inner, apply("select", sequence, index)).result
    is_sum = atom.data is numbers.finite_sum
    for whole in _antidifferences(inner, entry, index) if is_sum else _antiquotients(inner, entry, index):

        def telescoped(prefix: Term, whole: Term = whole) -> Term:
            ends = (substitute(whole, {index: end}) for end in (add(first, prefix), first))
            return eq(at_count(atom, prefix), (sub if is_sum else div)(*ends))

        if found := for_prefixes(setting, count, telescoped):
            return found
    return _binomial_sum(setting, atom, index) if is_sum else None


class _Hypergeometric(Algebra):
    """Looks into powers, factorials and exp as well."""

    def expression(self, term: Term) -> sp.Expr:
        if term.op == "to_real" and term.args[0].op == "call":
            return self.expression(term.args[0])
        function = {numbers.power: sp.Pow, numbers.factorial: sp.factorial, terms.exp: sp.exp}.get(term.data)
        if term.op != "call" or function is None:
            return super().expression(term)
        return function(*(self.expression(as_real(arg)) for arg in term.args))


def _antidifferences(setting: Setting, entry: Term, index: Term) -> Iterator[Term]:
    """Yield terms T that may have T(index + 1) - T(index) = entry: by Gosper's algorithm, or as a part of the entry."""
    field, size = setting.field, as_real(index)
    top, bottom = field.ratio(entry)
    pieces = [div(monomial(*pair), field.term(bottom)) for pair in field.monomials(top)]
    if any(index in atom.free for atom in calls([entry], terms.ln, terms.sqrt, numbers.finite_sum)):
        guesses = [guess for piece in pieces for guess in (neg(piece), substitute(piece, {index: plus(index, -1)}))]
        for guess in guesses:
            rise = normal(setting, sub(substitute(guess, {index: plus(index, 1)}), guess)).result
            if field.ratio(rise) == field.ratio(entry):
                yield guess
        return
    if max(top.total_degree(), bottom.total_degree()) > MAX_GOSPER_DEGREE or len(field.degrees(top * bottom)) > 4:
        return
    # Gosper's algorithm takes one hypergeometric term: the pieces that share their powers and factorials.
    kinds: dict[frozenset[tuple[Term, int]], list[Term]] = {}
    for piece, (_, atoms) in zip(pieces, field.monomials(top), strict=True):
        kind = frozenset((atom, power) for atom, power in atoms.items() if index in atom.free and atom is not size)
        kinds.setdefault(kind, []).append(piece)
    total, algebra = [], _Hypergeometric()
    for part in (field.canonical(add(*alike)) for alike in kinds.values()):
        setting.search.spend(GOSPER_FEE)
        with suppress(Rejected, sp.PolynomialError):
            scale, factors = field.factors(part)
            expression = algebra.expression(monomial(scale, dict(factors)))
            hidden = any(index in term.free and term is not size for term in algebra.symbols)
            if not hidden and (factor := gosper_term(expression, algebra.expression(size))) is not None:
                total.append(mul(algebra.term(factor), part))
    if len(total) == len(kinds):
        yield field.canonical(add(*total))


def _antiquotients(setting: Setting, entry: Term, index: Term) -> Iterator[Term]:
    """Yield a term T with T(index + 1)/T(index) = entry, if its factors above are shifts of those below."""
    field = setting.field
    size, factors = field.factors(entry)
    above, below = ([f for f, power in factors for _ in range(sign * power)] for sign in (1, -1))
    whole = [] if size == 1 else [call(numbers.power, real(size), index)]

    def shifted(term: Term, by: int) -> Term:
        return field.canonical(substitute(term, {index: plus(index, by)}))

    for factor in below:
        gap = next((gap for gap in (1, -1, 2, -2, 3, -3) if shifted(factor, gap) in above), None)
        if gap is None:
            return
        above.remove(shifted(factor, gap))
        whole += [shifted(factor, step) for step in range(gap)]
        whole += [div(1, shifted(factor, step)) for step in range(gap, 0)]
    if not above:
        yield mul(*whole)


def _binomial_sum(setting: Setting, atom: Term, index: Term) -> Sketch | None:
    """Sum a row of binomial terms, each perhaps times k or k (k - 1), which shifts the row up by as many."""
    sequence, first, count = atom.args
    entry = apply("select", sequence, index)
    tops = [top for part in calls([entry]) if (top := binomial_top(setting, part)) is not None]
    if len(tops) != 1 or first.op != "num" or add(first, count) is not plus(row := lowered(tops[0]), 1):
        return None
    raised = calls([entry], numbers.power, numbers.whole_power)
    x, y = (mul(*(as_real(a.args[0]) for a in raised if a.args[1] is times)) for times in (index, sub(row, index)))
    for shift in range(max(0, first.data), 3):
        if theorem := setting.use(powers.binomial_theorem, n=plus(row, -shift), x=x, y=y):
            pattern = theorem.formula.args[0]
            factor = mul(*(mul(as_real(plus(row, -step)), x) for step in range(shift)))
            prefixes = partial(_in_proportion, atom, shift - first.data, factor, pattern)
            if equal := for_prefixes(setting, pattern.args[2], prefixes):
                return chained(equal, congruent(mul(factor, pattern), [same(factor), theorem]))
    return None


def _in_proportion(atom: Term, ahead: int, factor: Term, pattern: Term, count: Term) -> Term:
    return eq(at_count(atom, plus(count, ahead)), mul(factor, at_count(pattern, count)))
