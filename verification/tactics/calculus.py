"""Prove an inequality by monotonicity: it holds at an anchor, and its slack only grows away from there.

The sign of the derivative is a goal like any other, so this repeats for higher derivatives.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from lemmata.theory import terms
from lemmata.verification.kernel import algebra, rules
from lemmata.verification.kernel.term import REAL, Rejected, Term, apply, conjuncts, implies, opened, substitute
from lemmata.verification.tactics.floats import crossing, estimate, simple
from lemmata.verification.tactics.formulas import (
    add,
    both,
    call,
    calls,
    compare,
    div,
    eq,
    is_comparison,
    le,
    lt,
    mul,
    neg,
    opposite,
    parts,
    real,
    size,
    sub,
)
from lemmata.verification.tactics.logic import by_cases
from lemmata.verification.tactics.points import bounds, numeric_variables
from lemmata.verification.tactics.polynomials import TooHard
from lemmata.verification.tactics.rewriting import normal, reduced
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, alike, known, truism

MAX_DERIVATIVES = 6
MAX_CUTS = 2
MAX_ANCHOR_SIZE, MAX_CURVE_SIZE = 16, 250
DERIVATIVE_FEE = 800


def by_derivative(setting: Setting, goal: Term) -> Sketch | None:
    if goal.op not in ("<", "<=") or setting.tried.count("derivative") >= MAX_DERIVATIVES:
        return None
    for name, curve in _curves(setting, goal):
        restated = compare(goal.op, 0, curve)
        for anchor in _anchors(setting, curve, name):
            with setting.search.share(0.6):
                found = _from_anchor(setting, restated, name, anchor)
                if found and (same := _by_normal_form(setting, restated, goal)):
                    return setting.sealed(Sketch(goal, [found, same]), "by the sign of the derivative", "derivative")
    return None


def by_cutting(setting: Setting, goal: Term) -> Sketch | None:
    """Cut a variable's range in two: where the slack turns, or else near an end, or far out."""
    if goal.op not in ("<", "<=") or setting.tried.count("cut") >= MAX_CUTS:
        return None
    for name, curve in _curves(setting, goal):
        ends = [end for side in bounds(setting.hypotheses, name) for end in side if not end.free] or [real(0)]
        near = [setting.field.canonical(add(end, step)) for step in (Fraction(1, 2), 2, 16) for end in ends]
        near += [setting.field.canonical(add(end, -step)) for step in (Fraction(1, 4), 2) for end in ends]
        slope = _slope(setting, curve, name)
        places = [*_zeros(setting, slope, name), *_turns(setting, slope, name), *_zeros(setting, curve, name), *near]
        for cut in dict.fromkeys(places):
            halves = [le(name, cut), le(cut, name)]
            if size(cut) <= MAX_ANCHOR_SIZE and all(setting.happens(opposite(half)) for half in halves):
                anchored = (_has_anchor(setting.assuming(half), goal) for half in halves)
                with setting.search.share(0.5):
                    if any(anchored) and (found := by_cases(setting, goal, halves, "cut")):
                        return found
    return None


def from_infinity(setting: Setting, goal: Term) -> Sketch | None:
    """Put 1/t for a positive variable, so that an inequality that is tight at infinity has an anchor at t = 0."""
    if goal.op not in ("<", "<=") or "infinity" in setting.tried or "derivative" in setting.tried:
        return None
    for name in dict.fromkeys(name for name, _ in _curves(setting, goal)):
        if setting.shows(lt(0, name)) and not bounds(setting.hypotheses, name)[1]:
            inverse, positive = div(1, name), setting.instead([lt(0, name)])
            turned = [normal(positive, substitute(part, {name: inverse})).result for part in setting.hypotheses]
            inner = setting.instead([lt(0, name), *turned], after="infinity")
            met = setting.shows(substitute(both(*inner.hypotheses), {name: inverse}))
            twice = setting.identical(name, div(1, inverse))
            if met and twice and (found := inner.prove(substitute(goal, {name: inverse}))):
                back = inner.sealed(found, values={name: inverse})
                return setting.sealed(
                    Sketch(goal, [met, twice, back, alike(goal, name, twice.result)]), "by putting 1/x for x"
                )
    return None


def _by_normal_form(setting: Setting, proved: Term, goal: Term) -> Sketch | None:
    first, second = normal(setting, proved), normal(setting, goal)
    return Sketch(goal, [first, second]) if first.result is second.result else None


def _curves(setting: Setting, goal: Term) -> Iterator[tuple[Term, Term]]:
    """Yield variables, and terms with the sign of the goal's slack, whose derivatives may be simpler."""
    cleared, field = normal(setting, goal).result, setting.field
    if not is_comparison(cleared) or cleared.args[0] is not real(0) or size(cleared) > MAX_CURVE_SIZE:
        return
    slack = cleared.args[1]
    polynomial = field.ratio(slack).top
    atoms = [atom for atom in field.degrees(polynomial) if calls([atom], terms.ln, terms.exp)]
    for name in sorted(numeric_variables(*atoms), key=lambda name: sum(name in part.free for part in parts(slack)))[:3]:
        if name.sort != REAL:
            continue
        curves = []
        for atom in (atom for atom in atoms if name in atom.free):
            leading = field.term(field.coefficient(polynomial, atom, field.degrees(polynomial)[atom]))
            if atom.data is terms.ln and name in leading.free and (sign := setting.sign(leading)):
                curves.append(div(slack, mul(sign, leading)))
        curves += [slack, reduced(setting, algebra.as_real(sub(*goal.args[::-1]))).result]
        for curve in dict.fromkeys(map(field.canonical, curves)):
            with suppress(Rejected):
                _slope(setting, curve, name)
                yield name, curve


def _slope(setting: Setting, curve: Term, name: Term) -> Term:
    if (_slope, curve, name) not in setting.memory:
        setting.search.spend(DERIVATIVE_FEE * size(curve))
        setting.memory[_slope, curve, name] = algebra.derivative(curve, name)
    return setting.memory[_slope, curve, name]


def _zeros(setting: Setting, term: Term, name: Term) -> Iterator[Term]:
    """Yield the values of the variable at which a factor of the term plainly vanishes."""
    field = setting.field
    for factor, exponent in field.factors(normal(setting, term).result)[1]:
        polynomial = field.ratio(factor).top
        atoms = {atom: degree for atom, degree in field.degrees(polynomial).items() if name in atom.free}
        if exponent > 0 and list(atoms.values()) == [1]:
            (atom,), value = atoms, field.root(polynomial, next(iter(atoms)))
            if atom is name:
                yield value
            elif atom.data in _INVERSES:
                inverse = _INVERSES[atom.data](value)
                if estimate(inverse, setting.points[0] if setting.points else {}) is not None:
                    yield from _zeros(setting, sub(atom.args[0], inverse), name)
        elif exponent > 0 and atoms == {name: 2} and field.coefficient(polynomial, name, 1).is_zero():
            square = field.canonical(neg(div(*(field.term(field.coefficient(polynomial, name, d)) for d in (0, 2)))))
            if setting.shows(lt(0, square)):
                yield from (call(terms.sqrt, square), neg(call(terms.sqrt, square)))


def _turns(setting: Setting, slope: Term, name: Term) -> Iterator[Term]:
    """Yield the places at which a slope in one variable changes its sign, as simple fractions."""
    if slope.free != {name}:
        return
    values = sorted({float(point[name]) for point in setting.points})
    for low, high in pairwise(values):
        if (estimate(slope, {name: low}) or 0) * (estimate(slope, {name: high}) or 0) < 0:
            yield real(simple(crossing(slope, {}, name, low, high), 1e-4))


def _anchors(setting: Setting, curve: Term, name: Term) -> Iterator[Term]:
    """Yield the places from which the curve seems to rise on either side, and where it is not negative."""
    slope, (below, above) = _slope(setting, curve, name), bounds(setting.hypotheses, name)
    others = [other for other in numeric_variables(curve) if other is not name]
    places = [
        *below,
        *above,
        *_zeros(setting, slope, name),
        *_turns(setting, slope, name),
        real(0),
        real(1),
        *map(algebra.as_real, others),
    ]
    for anchor in dict.fromkeys(place for place in places if size(place) <= MAX_ANCHOR_SIZE):
        there = substitute(curve, {name: anchor})
        if setting.points and all(estimate(there, point) is None for point in setting.points):
            continue
        falls = both(lt(anchor, name), lt(slope, 0)), both(lt(name, anchor), lt(0, slope))
        with suppress(TooHard):
            if not any(map(setting.refutes, (le(0, there), *map(opposite, falls)))):
                yield anchor


def _has_anchor(setting: Setting, goal: Term) -> bool:
    return any(True for name, curve in _curves(setting, goal) for _ in _anchors(setting, curve, name))


def _from_anchor(setting: Setting, goal: Term, name: Term, anchor: Term) -> Sketch | None:
    """Prove 0 < curve or 0 <= curve: at the anchor, and then on each side of it that the hypotheses allow."""
    curve = goal.args[1]
    there = substitute(curve, {name: anchor})
    apart = setting.assuming(after="derivative")
    strict_there = goal.op == "<" and not setting.refutes(lt(0, there)) and apart.prove(lt(0, there))
    if not (start := strict_there or apart.prove(le(0, there))):
        return None
    steps = [
        start,
        alike(goal, name, anchor),
        truism(lambda a, b: apply("or", lt(a, b), eq(a, b), lt(b, a)), name, anchor),
    ]
    if goal.op == "<" and not strict_there:
        if not (never := setting.shows(opposite(eq(name, anchor)))):
            return None
        steps.append(never)
    for ends in ((anchor, name), (name, anchor)):
        side = setting.shows(le(*ends[::-1])) or _one_side(setting, goal, name, ends, start.formula)
        if not side:
            return None
        steps.append(side)
    return Sketch(goal, steps)


def _one_side(setting: Setting, goal: Term, name: Term, ends: tuple[Term, Term], start: Term) -> Sketch | None:
    """Show that the goal holds where the ends are in this order, by the mean value theorem between them."""
    between = setting.fresh(REAL, goal, *ends)
    theorem = rules.mean_value(substitute(goal.args[1], {name: between}), between, *ends)
    conditions, somewhere = theorem.formula.args
    side = setting.assuming(lt(*ends), after="derivative")
    if not (regular := side.prove(conjuncts(conditions)[-1])):
        return None
    *inside, tangent = conjuncts(opened(somewhere, between))
    slope, rising = tangent.args[1].args[0], ends[1] is name
    order = lt if goal.op != start.op else le
    sign = (lambda value: order(0, value)) if rising else (lambda value: order(value, 0))
    within = side.assuming(*inside)
    kept = {part: within.shows(substitute(part, {name: between})) for part in side.hypotheses if name in part.free}
    inner = side.instead([part for part in side.hypotheses if kept.get(part, True)])
    if not (found := inner.prove(substitute(sign(slope), {between: name}))):
        return None
    place = rules.hardest_case(somewhere)
    inherited = [shown for shown in kept.values() if shown]
    carried = Sketch(both(*(shown.formula for shown in inherited)), inherited)

    def law(low: Term, high: Term, first: Term, last: Term, steepness: Term) -> Term:
        anchored, end = (first, last) if rising else (last, first)
        given = [lt(low, high), eq(sub(last, first), mul(steepness, sub(high, low))), sign(steepness)]
        return implies([*given, compare(start.op, 0, anchored)], compare(goal.op, 0, end))

    values = [substitute(goal.args[1], {name: end}) for end in ends]
    steps = [
        known(theorem),
        known(rules.generalise(somewhere)),
        regular,
        within.sealed(carried, values={between: place}),
        inner.sealed(found, values={name: place}),
        truism(law, *ends, *values, substitute(slope, {between: place})),
    ]
    return Sketch(implies([lt(*ends)], goal), steps)


_INVERSES = {
    terms.ln: lambda value: call(terms.exp, value),
    terms.exp: lambda value: call(terms.ln, value),
    terms.sqrt: lambda value: mul(value, value),
}
