"""Take a goal apart by its connectives and quantifiers, or split it into cases."""

from collections.abc import Sequence

from lemmata.verification.kernel import rules
from lemmata.verification.kernel.algebra import as_real
from lemmata.verification.kernel.term import (
    BOOL,
    INT,
    REAL,
    Term,
    apply,
    conjuncts,
    implies,
    number,
    opened,
    substitute,
    subterms,
)
from lemmata.verification.tactics.formulas import (
    add,
    both,
    calls,
    eq,
    is_comparison,
    larger,
    le,
    lt,
    mul,
    neg,
    opposite,
    parts,
)
from lemmata.verification.tactics.points import bounds, numeric_variables, solved
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, alike, all_found, known

MAX_ENUMERATED = 400


def taken_apart(setting: Setting, goal: Term) -> Sketch | None:
    """Prove a conjunction, an implication, an equivalence or a quantified goal, through its parts."""
    if goal.op == "and" or (goal.op == "=" and goal.args[0].sort == BOOL):
        halves = goal.args if goal.op == "and" else [apply("=>", *goal.args), apply("=>", *goal.args[::-1])]
        found = setting.prove_all(halves)
        return None if found is None else Sketch(goal, found)
    tactic = {
        "=>": _by_assuming,
        "forall": _in_general,
        "exists": _by_witness,
        "or": _by_one,
        "not": _by_the_opposite,
    }.get(goal.op)
    return tactic(setting, goal) if tactic else None


def _by_assuming(setting: Setting, goal: Term) -> Sketch | None:
    inner = setting.assuming(goal.args[0])
    found = inner.prove(goal.args[1])
    return found and Sketch(goal, [inner.sealed(found)])


def _in_general(setting: Setting, goal: Term) -> Sketch | None:
    name = setting.fresh(goal.data, goal, stem="k" if goal.data == INT else "t")
    if not (found := setting.prove(opened(goal, name))):
        return None
    return Sketch(goal, [setting.sealed(found, values={name: rules.hardest_case(goal)}), known(rules.generalise(goal))])


def _by_one(setting: Setting, goal: Term) -> Sketch | None:
    for others in (False, True):
        for part in goal.args:
            inner = setting.assuming(*(opposite(other) for other in goal.args if others and other is not part))
            with setting.search.share(0.6):
                if found := inner.prove(part):
                    return Sketch(goal, [found])
    return None


def _by_the_opposite(setting: Setting, goal: Term) -> Sketch | None:
    (denied,) = goal.args
    if denied.op in ("<", "<="):
        asserted = opposite(denied)
    elif is_comparison(denied):
        asserted = apply("or", lt(*denied.args), lt(*denied.args[::-1]))
    elif denied.op in ("and", "or"):
        asserted = apply("or" if denied.op == "and" else "and", *map(opposite, denied.args))
    else:
        return None
    found = setting.prove(asserted)
    return found and Sketch(goal, [found])


def _by_witness(setting: Setting, goal: Term) -> Sketch | None:
    if goal.data not in (INT, REAL):
        return None
    name = setting.fresh(goal.data, goal)
    sides = [end for part in conjuncts(opened(goal, name)) for side in bounds([part], name) for end in side]
    values = [*sides, *(add(side, step) for side in sides for step in (1, -1)), *map(as_real, numeric_variables(goal))]
    values += [apply("/", add(*sides), number(2, REAL))] if len(sides) == 2 else []
    witnesses = [late(goal)] if goal.data == INT else []
    witnesses += [number(small, goal.data) for small in (0, 1, 2)]
    witnesses += [apply("to_int", value) if goal.data == INT else value for value in values]
    for witness in witnesses:
        with setting.search.share(0.4):
            if found := setting.prove(opened(goal, witness)):
                return Sketch(goal, [found, known(rules.specialise(goal, witness))])
    return None


def late(term: Term) -> Term:
    """Return an index past all the numbers in a term, and past twice the size of each of its variables."""
    sizes = [int(2 * abs(part.data)) + 2 for part in subterms(term) if part.op == "num" and part.sort in (INT, REAL)]
    start = number(max([16, *sizes]), INT)
    for name in map(as_real, numeric_variables(term)):
        start = larger(start, add(apply("to_int", mul(2, larger(name, neg(name)))), 2))
    return start


def by_cases(setting: Setting, goal: Term, cases: Sequence[Term], tactic: str) -> Sketch | None:
    def in_case(case: Term) -> Sketch | None:
        inner = setting.assuming(case, after=tactic)
        found = inner.prove(goal)
        return found and inner.sealed(found)

    covered = setting.shows(apply("or", *cases))
    if covered is None or (steps := all_found(map(in_case, cases))) is None:
        return None
    return setting.sealed(Sketch(goal, [covered, *steps]), "by cases")


def by_branches(setting: Setting, goal: Term) -> Sketch | None:
    """Split on the test of an absolute value, a minimum or any other conditional, or on a hypothesis with "or"."""
    if setting.tried.count("branch") >= 4:
        return None
    for part in parts(goal, *setting.bearing_on(goal)):
        cases = (part.args[0], opposite(part.args[0])) if part.op == "ite" else part.args
        splits = part.op == "ite" or (part.op == "or" and part in setting.hypotheses)
        if splits and not any(map(setting.shows, cases)):
            return by_cases(setting, goal, cases, "branch")
    return None


def at_value(setting: Setting, goal: Term, name: Term, value: Term) -> Sketch | None:
    """Show that the goal holds if the variable has this value, by putting it in."""
    whole = implies([part for part in setting.hypotheses if name in part.free], goal)
    inner = setting.instead([part for part in setting.hypotheses if name not in part.free])
    found = inner.prove(substitute(whole, {name: value}))
    return found and Sketch(implies([eq(name, value)], goal), [found, alike(whole, name, value)])


def by_substitution(setting: Setting, goal: Term) -> Sketch | None:
    """Put in the value that an equation gives a variable inside an atom."""
    for name, value in solved(setting.bearing_on(goal)).items():
        inside = name.sort == REAL and any(name in atom.free for atom in calls([goal]))
        if inside and (equal := setting.shows(eq(name, value))) and (found := at_value(setting, goal, name, value)):
            return Sketch(goal, [equal, found])
    return None


def by_enumeration(setting: Setting, goal: Term) -> Sketch | None:
    """Try each value of an integer that the hypotheses confine to a short range."""
    for name in numeric_variables(goal):
        below, above = ([end.data for end in side if end.op == "num"] for side in bounds(setting.hypotheses, name))
        if name.sort == INT and below and above and min(above) - max(below) <= MAX_ENUMERATED:
            values = [number(value, INT) for value in range(int(max(below)) - 1, int(min(above)) + 2)]
            if not values or not (covered := setting.shows(both(le(values[0], name), le(name, values[-1])))):
                return None
            steps = all_found(at_value(setting, goal, name, value) for value in values)
            return setting.sealed(Sketch(goal, [covered, *steps]), "value by value") if steps else None
    return None
