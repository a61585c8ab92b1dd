"""Facts about a finite sum that induction on the goal itself would not find, and through them bounds on a series."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from lemmata.theory import axioms, numbers, terms
from lemmata.theory.remainders import remainder_nonnegative
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.term import (
    INT,
    TRUE,
    Term,
    apply,
    number,
    plus,
)
from lemmata.verification.tactics.closed_forms import closed_form
from lemmata.verification.tactics.floats import estimate, seems_true, simple
from lemmata.verification.tactics.formulas import (
    add,
    at_count,
    call,
    calls,
    is_comparison,
    le,
    lt,
    mul,
    parts,
    real,
    replaced,
)
from lemmata.verification.tactics.induction import for_prefixes
from lemmata.verification.tactics.laws import binomial_top
from lemmata.verification.tactics.setting import GLANCE, Setting
from lemmata.verification.tactics.sketch import Sketch, replacing

HEADS = (1, 2, 4, 10, 30, 100)


def by_sum_laws(setting: Setting, goal: Term) -> Sketch | None:
    """Deal with sums whose terms change with their number, or that run over one range."""
    sums = [atom for atom in calls([goal], numbers.finite_sum, numbers.finite_product) if atom.args[2].free]
    moving = [atom for atom in sums if atom.args[2].free & (atom.args[0].free | atom.args[1].free)]
    if "sums" in setting.tried or "induction" in setting.tried or not is_comparison(goal):
        return None
    for fact in _facts(setting, goal, sums, moving):
        if fact and (found := _knowing(setting, fact, goal)):
            return found
    return None


def _facts(setting: Setting, goal: Term, sums: list[Term], moving: list[Term]) -> Iterator[Sketch | None]:
    for atom in moving if goal.op == "=" else sums:
        yield closed_form(setting, atom) if binomial_top(setting, atom) is None else None
    for atom in moving:
        yield from _term_by_term(setting, goal, atom, [other for other in sums if other.args[2] is atom.args[2]])


def _term_by_term(setting: Setting, goal: Term, atom: Term, same_range: list[Term]) -> Iterator[Sketch | None]:
    """Yield the goal itself, if it holds for every prefix; and the bounds that the first and the last term give."""
    sequence, first, count = atom.args
    if len(same_range) > 1:
        yield for_prefixes(setting, count, lambda m: replaced(goal, {part: at_count(part, m) for part in same_range}))
    for end in (first, plus(add(first, count), -1)) if atom.data is numbers.finite_sum else ():
        entry = apply("select", sequence, end)
        if not setting.refutes(replaced(goal, {atom: mul(as_real(count), entry)})):
            for side in (1, -1):
                yield for_prefixes(setting, count, partial(_against_equal_terms, atom, entry, side))


def _against_equal_terms(atom: Term, entry: Term, side: int, count: Term) -> Term:
    return le(*(at_count(atom, count), mul(as_real(count), entry))[::side])


def _knowing(setting: Setting, fact: Sketch, goal: Term) -> Sketch | None:
    if fact.formula is goal:
        return fact
    if fact.formula.op == "=":
        equivalence = replacing(goal, [fact])
        found = setting.assuming(after="closed").prove(equivalence.result)
        return found and Sketch(goal, [equivalence, found])
    found = setting.assuming(fact.formula, after="sums").prove(goal)
    return found and Sketch(goal, [fact, found])


def _tail_bounds(atom: Term) -> Iterator[tuple[int, Callable[[Term], Term]]]:
    """Yield numbers of terms, each with a bound that seems to cover all the rest: a multiple of the last term."""
    sequence, first, _ = atom.args
    for head in HEADS:
        for degree in (0, 1):
            for size in (Fraction(1, 2), 1, 2, 4):

                def rest(count: Term, degree: int = degree, size: Fraction | int = size) -> Term:
                    last = plus(add(first, count), -1)
                    return mul(size, *[as_real(count)] * degree, apply("select", sequence, last))

                counts = [number(head + step, INT) for step in (0, 1, 2, 5, 20, 100, 1000)]
                steps = (le(add(apply("select", sequence, add(first, m)), rest(plus(m, 1))), rest(m)) for m in counts)
                if (
                    all(seems_true(step, {}) is not False for step in steps)
                    and (estimate(rest(counts[0]), {}) or 0) > 0
                ):
                    yield head, rest
                    break


def _with_room(atom: Term, rest: Callable[[Term], Term], count: Term) -> Term:
    """Return the sum of so many terms, with the bound on all the rest."""
    return add(at_count(atom, count), rest(count))


def by_tail_bound(setting: Setting, goal: Term) -> Sketch | None:
    """Bound a sum by a constant, through the stronger claim that leaves room for the terms still to come."""
    sums = [atom for atom in calls([goal], numbers.finite_sum) if atom.free]
    if goal.op not in ("<", "<=") or len(sums) != 1 or sums[0].args[0].free or {"sums", "induction"} & {*setting.tried}:
        return None
    (atom,), count = sums, sums[0].args[2]
    for head, rest in _tail_bounds(atom):
        ceiling = _with_room(atom, rest, number(head, INT))
        if setting.refutes(replaced(le(*goal.args), {atom: ceiling})):
            continue
        late = setting.assuming(le(head, count), after="sums")
        fact = for_prefixes(late, count, lambda m: le(_with_room(atom, rest, m), ceiling), head)  # noqa: B023
        beyond = fact and _knowing(late, fact, goal)
        early = beyond and setting.assuming(lt(count, head), after="sums").prove(goal)
        return beyond and early and setting.sealed(Sketch(goal, [beyond, early]), "with room for the tail")
    return None


def by_partial_sums(setting: Setting, goal: Term) -> Sketch | None:
    """Show that a series of non-negative terms converges, or bound its sum, by its partial sums."""
    atoms = calls([goal], terms.series, terms.summable)
    if len(atoms) != 1 or atoms[0].free or "series" in setting.tried or goal.op not in ("<", "<=", "call"):
        return None
    (sequence,) = atoms[0].args
    from_above = goal.op == "call" or atoms[0] in parts(goal.args[0])
    for bound, rule in _series_bounds(setting, sequence, from_above=from_above):
        if enough := setting.shows(TRUE if goal.op == "call" else replaced(goal, {atoms[0]: bound})):
            met = setting.assuming(after="series" * from_above).prove(rule.formula.args[0])
            found = met and setting.solve(goal, [Sketch(rule.result, [rule, met]), enough], GLANCE)
            return found and setting.sealed(found, "by the partial sums")
    return None


def _series_bounds(setting: Setting, sequence: Term, *, from_above: bool) -> Iterator[tuple[Term, Sketch]]:
    """Yield bounds on a series, the simplest first, each with the law that would give it."""
    empty = call(numbers.finite_sum, sequence, number(0, INT), number(0, INT))
    if not from_above:
        for head in (*HEADS, 1000):
            yield at_count(empty, number(head, INT)), setting.instance(remainder_nonnegative, a=sequence, n=head)
        return
    for head, rest in _tail_bounds(empty):
        ceiling = _with_room(empty, rest, number(head, INT))
        rough = estimate(ceiling, {})
        for bound in [ceiling] if rough is None else [real(simple(rough * 1.002, 0.001)), ceiling]:
            yield bound, setting.instance(axioms.series_bounded, a=sequence, x=bound)
