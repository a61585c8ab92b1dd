"""Restate an inequality in simpler terms: by its logarithms, or with a new variable for an integer or an atom."""

import math
from fractions import Fraction

from lemmata.theory import numbers, terms
from lemmata.theory.textbook import elementary
from lemmata.verification.kernel import algebra
from lemmata.verification.kernel.term import INT, REAL, Term, apply, implies, substitute
from lemmata.verification.tactics.floats import estimate
from lemmata.verification.tactics.formulas import (
    add,
    both,
    call,
    calls,
    compare,
    eq,
    is_comparison,
    le,
    lt,
    replaced,
)
from lemmata.verification.tactics.logic import by_cases
from lemmata.verification.tactics.points import bounds, numeric_variables
from lemmata.verification.tactics.polynomials import monomial
from lemmata.verification.tactics.rewriting import normal
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, truism


def by_logarithms(setting: Setting, goal: Term) -> Sketch | None:
    """Compare two positive products with variable exponents by their logarithms."""
    if not is_comparison(goal) or "logarithms" in setting.tried:
        return None
    raised = [atom for atom in calls([goal], numbers.power, numbers.whole_power, terms.exp) if atom.free]
    if len(raised) < 2 and not any(_gains_by_logarithm(setting, atom) for atom in raised):
        return None
    for base in (atom.args[0] for atom in raised if atom.data is numbers.power):
        if not setting.sign(base) and setting.shows(le(0, base)):
            return by_cases(setting, goal, [eq(base, 0), lt(0, base)], "base")
    equivalence = normal(setting, goal)
    if not is_comparison(equivalence.result):
        return None
    monomials = list(setting.field.monomials(setting.field.ratio(equivalence.result.args[1]).top))
    left, right = map(algebra.as_real, goal.args)
    steps = [
        truism(lambda a, b: eq(compare(goal.op, a, b), compare(goal.op, *map(algebra.as_real, (a, b)))), *goal.args)
    ]
    if not setting.shows(both(lt(0, left), lt(0, right))):
        if len(monomials) != 2 or monomials[0][0] * monomials[1][0] > 0:
            return None
        left, right = (monomial(abs(scale), powers) for scale, powers in sorted(monomials, key=lambda pair: pair[0]))
        steps = [equivalence, normal(setting, compare(goal.op, left, right))]
        if steps[1].result is not equivalence.result:
            return None
    order = setting.use(elementary.log_order, x=left, y=right)
    logs = call(terms.ln, left), call(terms.ln, right)
    expanded = normal(setting, compare(goal.op, *logs))
    if not order or not (found := setting.assuming(after="logarithms").prove(expanded.result)):
        return None

    def law(a: Term, b: Term, log_a: Term, log_b: Term) -> Term:
        kept = [eq(lt(log_a, log_b), lt(a, b)), eq(lt(log_b, log_a), lt(b, a))]
        return implies([*kept, compare(goal.op, log_a, log_b)], compare(goal.op, a, b))

    return setting.sealed(
        Sketch(goal, [found, expanded, order, *steps, truism(law, left, right, *logs)]), "by taking logarithms"
    )


def _gains_by_logarithm(setting: Setting, atom: Term) -> bool:
    """Say whether a power has a base that varies, or exp an exponent that is more than one linear term."""
    if calls(atom.args, terms.ln) if atom.data is terms.exp else atom.args[0].free:
        return True
    polynomial = setting.field.ratio(atom.args[0]).top
    return len(polynomial) > 1 or polynomial.total_degree() > 1


def over_the_reals(setting: Setting, goal: Term) -> Sketch | None:
    """Prove an inequality for all reals, where it treats an integer as nothing more."""
    equivalence = normal(setting, goal)
    for name in numeric_variables(*calls([equivalence.result], terms.ln, terms.exp)):
        if name.sort != INT:
            continue
        lifted, value = apply("to_real", name), setting.fresh(REAL, goal)
        wider = replaced(equivalence.result, {lifted: value})
        if name in wider.free:
            continue
        kept = [normal(setting, _tightened(part)).result for part in setting.hypotheses if name in part.free]
        kept = [new for part in kept if name not in (new := replaced(part, {lifted: value})).free]
        inner = setting.instead([*(part for part in setting.hypotheses if name not in part.free), *kept])
        if (met := setting.shows(substitute(both(*kept), {value: lifted}))) and (found := inner.prove(wider)):
            return Sketch(goal, [met, equivalence, inner.sealed(found, values={value: lifted})])
    return None


def by_renaming(setting: Setting, goal: Term) -> Sketch | None:
    """Put a new variable for an inner ln or exp, where the goal uses a variable through that alone."""
    equivalence = normal(setting, goal)
    inner_atoms = calls([arg for atom in calls([equivalence.result]) for arg in atom.args], terms.ln, terms.exp)
    for atom in (atom for atom in inner_atoms if len(atom.free) == 1):
        (name,), value = atom.free, setting.fresh(REAL, goal)
        wider = replaced(equivalence.result, {atom: value})
        if name in wider.free or name.sort != REAL:
            continue
        below, above = ([substitute(atom, {name: end}) for end in side] for side in bounds(setting.hypotheses, name))
        options = [lt(0, value), lt(value, 0)]
        options += [le(Fraction(math.floor(8 * low), 8), value) for end in below if (low := estimate(end, {}))]
        options += [le(value, Fraction(math.ceil(8 * high), 8)) for end in above if (high := estimate(end, {}))]
        met = {part: shown for part in options if (shown := setting.prove(substitute(part, {value: atom})))}
        inner = setting.instead([*(part for part in setting.hypotheses if name not in part.free), *met])
        if found := inner.prove(wider):
            return Sketch(goal, [*met.values(), equivalence, inner.sealed(found, values={value: atom})])
    return None


def _tightened(hypothesis: Term) -> Term:
    strict = hypothesis.op == "<" and hypothesis.args[0].sort == INT
    return le(add(hypothesis.args[0], 1), hypothesis.args[1]) if strict else hypothesis
