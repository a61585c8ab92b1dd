"""One step of simplifying an atom: ln, exp, a power, a binomial coefficient, any recursion, or a conditional."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from lemmata.theory import analysis, axioms, numbers, terms
from lemmata.theory.claim import Claim
from lemmata.theory.terms import Recursion
from lemmata.theory.textbook import elementary, powers
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.definitions import meaning
from lemmata.verification.kernel.term import INT, Term, apply, implies, number, opened, plus
from lemmata.verification.tactics.formulas import (
    Operand,
    add,
    call,
    count_of,
    div,
    eq,
    le,
    mul,
    neg,
    no,
    offset,
    real,
    sub,
)
from lemmata.verification.tactics.points import exactly
from lemmata.verification.tactics.polynomials import monomial
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, chained, congruence_law, flipped, instantiated, truism

MAX_UNROLLED = 12
PRIMES = (2, 3, 5, 7, 11, 13)


def simpler(setting: Setting, atom: Term) -> Sketch | None:
    """Equate an atom with something simpler, if a law applies whose conditions can be shown."""
    if atom.op == "ite":
        return _branch(setting, atom)
    if atom.op == "to_real":
        return _lifted(setting, atom.args[0])
    value = None if atom.free else exactly(atom, {})
    if value is not None and abs(value.numerator) + value.denominator < 2**4000:
        equation = eq(atom, value)
        return Sketch(equation, make=lambda: rules.compute(equation))
    if atom.data in _LAWS and (law := next(filter(None, _LAWS[atom.data](setting, atom)), None)):
        return law
    if isinstance(atom.data, Recursion) and 0 <= offset(count := count_of(atom)) <= MAX_UNROLLED:
        return setting.detached(unrolled(atom)) if offset(count) or count.op == "num" else None
    return None


def unrolled(atom: Term) -> Sketch:
    """Return a recursion's equation for this call: its base at 0, and else its step, on condition that there is one."""
    named = meaning(atom.data)
    count, values = atom.args[named.on], dict(zip(named.parameters, atom.args, strict=True))
    theorem = rules.recur(atom.data)[count is not number(0, INT)]
    values[named.parameters[named.on]] = plus(count, -1)
    return instantiated(theorem, values)


def binomial_top(setting: Setting, atom: Term) -> Term | None:
    """Return the upper number, if the atom is a binomial coefficient."""
    if atom.data is not numbers.finite_product or atom.args[0].op != "lambda":
        return None
    first = opened(atom.args[0], number(0, INT))
    if first.op != "/":
        return None
    pattern = setting.instance(powers.pascal, x=first.args[0], k=atom.args[2]).result.args[1].args[0]
    return first.args[0] if pattern is atom else None


def _via(setting: Setting, atom: Term, claim: Claim, **values: Operand) -> Sketch | None:
    """Apply a law whose left side is the atom, up to rational identities in the arguments."""
    if (law := setting.use(claim, **values)) is None:
        return None
    left = law.formula.args[0]
    equal = [setting.identical(*pair) for pair in zip(atom.args, left.args, strict=True)]
    if None in equal:
        return None
    congruence = congruence_law(partial(call, atom.data), atom.args, left.args)
    return chained(Sketch(eq(atom, left), [*filter(None, equal), congruence]), law)


def _branch(setting: Setting, atom: Term) -> Sketch | None:
    test = atom.args[0]
    for condition, side in ((test, 1), (no(test), 2)):
        if shown := setting.shows(condition):
            return Sketch(eq(atom, atom.args[side]), [shown, truism(_chooses(side), *atom.args)])
    return None


def _chooses(side: int) -> Callable[..., Term]:
    return lambda *args: implies([args[0] if side == 1 else no(args[0])], eq(apply("ite", *args), args[side]))


def _lifted(setting: Setting, whole: Term) -> Sketch | None:
    """Equate the real of an integer conditional or power with one of reals."""
    if whole.op == "ite":
        return truism(
            lambda c, a, b: eq(as_real(apply("ite", c, a, b)), apply("ite", c, as_real(a), as_real(b))), *whole.args
        )
    if whole.data is numbers.whole_power:
        return setting.use(analysis.whole_power_is_power, b=whole.args[0], k=whole.args[1])
    return None


def _pieces(setting: Setting, term: Term) -> Iterator[tuple[Term, Term, bool]]:
    """Yield ways to write a term as piece * rest (True) or rest / piece (False), with a positive piece if possible."""
    size, factors = setting.field.factors(term)
    options: list[tuple[Term, bool]] = [(real(size.denominator), False)] * (size.denominator > 1)
    whole = abs(size.numerator)
    options += [(real(next((prime for prime in PRIMES if whole % prime == 0), whole)), True)] * (whole > 1)
    for factor, exponent in factors:
        options.append((setting.field.canonical(neg(factor)) if setting.sign(factor) < 0 else factor, exponent > 0))
    for piece, above in options:
        rest = setting.field.canonical(div(term, piece) if above else mul(term, piece))
        if not above or (rest is not real(1) and (rest is not real(-1) or piece.op != "+")):
            yield piece, rest, above


def _log(setting: Setting, atom: Term) -> Iterator[Sketch | None]:
    (value,) = atom.args
    if value.data is terms.exp:
        yield Sketch(eq(atom, value.args[0]), [setting.instance(axioms.log_of_exp, x=value.args[0])])
    if value.data is terms.sqrt:
        yield setting.use(elementary.log_of_root, x=value.args[0])
    if value.data is numbers.power:
        yield setting.use(analysis.log_of_power, x=value.args[0], k=value.args[1])
    for piece, rest, above in _pieces(setting, value):
        yield _via(setting, atom, axioms.log_of_product if above else analysis.log_of_quotient, x=rest, y=piece)


def exponent_parts(setting: Setting, exponent: Term) -> list[tuple[Fraction, Term]]:
    """Return numbers and terms whose products add up to the exponent: at least one of each."""
    field = setting.field
    top, bottom = field.ratio(exponent)
    if top.is_zero():  # as x/x - 1 is, though it cannot be rewritten where x may be 0
        return [(Fraction(1), exponent)]
    whole, rest = divmod(top, bottom)
    if len(bottom) == 1:
        return [(size, field.canonical(div(monomial(1, p), field.term(bottom)))) for size, p in field.monomials(top)]
    found = [(size, monomial(1, powers)) for size, powers in field.monomials(whole)]
    size = next(field.monomials(rest))[0]
    return [*found, (size, field.canonical(div(field.term(rest), mul(size, field.term(bottom)))))]


def _exp(setting: Setting, atom: Term) -> Iterator[Sketch | None]:
    (value,) = atom.args
    if value.data is terms.ln:
        yield setting.use(axioms.exp_of_log, x=value.args[0])
    (size, unit), *others = exponent_parts(setting, value)
    if others:
        yield _via(setting, atom, analysis.exp_of_sum, x=mul(size, unit), y=sub(value, mul(size, unit)))
    elif size < 0:
        yield _via(setting, atom, elementary.exp_of_negative, x=neg(value))
    elif 1 < size.numerator <= MAX_UNROLLED and atom.free:
        yield _via(
            setting, atom, analysis.exp_of_sum, x=div(unit, size.denominator), y=sub(value, div(unit, size.denominator))
        )


def _power(setting: Setting, atom: Term) -> Iterator[Sketch | None]:
    base, count = atom.args
    if count.op == "num":
        return
    if base is real(1):
        yield setting.use(powers.power_of_one, k=count)
    if base.data is terms.exp and (law := setting.use(elementary.exp_of_multiple, x=base.args[0], k=count)):
        yield flipped(law)
    for piece, rest, above in _pieces(setting, base) if base is not real(0) else ():
        yield _via(
            setting, atom, powers.power_of_product if above else powers.power_of_quotient, x=rest, y=piece, k=count
        )
    for size, atoms in reversed(list(setting.field.monomials(setting.field.ratio(count).top))):
        unit = monomial(1 if atoms else abs(size), atoms, INT)
        if size < 0:
            yield _via(setting, atom, powers.power_of_difference, x=base, j=add(count, unit), k=unit)
        elif unit is not count and (size <= MAX_UNROLLED or not atoms):
            yield _via(setting, atom, powers.power_of_sum, x=base, j=sub(count, unit), k=unit)


def _binomial(setting: Setting, atom: Term) -> Iterator[Sketch | None]:
    top, count = binomial_top(setting, atom), atom.args[2]
    if top is None or count.op == "num":
        return
    ratio = setting.field.ratio(top)
    whole = ratio.bottom.is_one() and all(
        size.denominator == 1 and all(part.op == "to_real" for part in atoms)
        for size, atoms in setting.field.monomials(ratio.top)
    )
    if whole:
        law = setting.use(powers.binomial_by_factorials, n=lowered(top), k=count)
        yield law if law and law.formula.args[0] is atom else None
    if offset(top) >= 1 and setting.shows(le(1, count)):
        yield setting.use(powers.pascal, x=add(top, -1), k=plus(count, -1))


def lowered(term: Term) -> Term:
    """Return the integer term of which this is the real."""
    if term.op == "num":
        return number(term.data.numerator, INT)
    if term.op == "to_real":
        return term.args[0]
    return apply(term.op, *map(lowered, term.args)) if term.op in ("+", "*", "neg") else apply("to_int", term)


_LAWS = {terms.ln: _log, terms.exp: _exp, numbers.power: _power, numbers.finite_product: _binomial}
