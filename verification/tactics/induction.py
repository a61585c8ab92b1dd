"""Induction on an integer that counts a recursion, from the least start at which the step goes through."""

import math
from collections.abc import Callable, Iterator

from lemmata.verification.kernel import rules
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.term import INT, Term, implies, number, plus, substitute, subterms
from lemmata.verification.tactics.formulas import both, count_of, le, lt, parts, recursions
from lemmata.verification.tactics.laws import lowered
from lemmata.verification.tactics.logic import at_value
from lemmata.verification.tactics.points import bounds, numeric_variables
from lemmata.verification.tactics.setting import Setting
from lemmata.verification.tactics.sketch import Sketch, all_found
from lemmata.verification.tactics.solving import settle

MAX_NESTED = 2
HEAD_STARTS = (0, 1, 3, 10, 40)


def by_induction(setting: Setting, goal: Term) -> Sketch | None:
    if setting.tried.count("induction") >= MAX_NESTED:
        return None
    for head_start in HEAD_STARTS[: 1 if "induction" in setting.tried or "sign" in setting.tried else None]:
        for index in _counters(setting, goal):
            for first in _starts(setting, index):
                with setting.search.share(0.55):
                    if found := induct(setting, goal, index, first, head_start):
                        return found
    return None


def induct(
    setting: Setting, goal: Term, index: Term, first: Term, head_start: int, *, shown: bool = True
) -> Sketch | None:
    """Take `head_start` values from `first` on one by one, and the rest by induction."""
    start = plus(first, head_start)
    fixed = [part for part in setting.hypotheses if index not in part.free]
    beyond = setting.instead([*fixed, le(start, index)])
    implied = {part: beyond.shows(part) for part in setting.hypotheses if index in part.free}
    motive = implies([part for part, follows in implied.items() if not follows], goal)
    base_case, step_case = rules.induction_cases(motive, index, start)
    outside = setting.instead(fixed, after="induction")
    conditions = motive.args[0] if motive is not goal else both()
    ahead = beyond.assuming(substitute(conditions, {index: plus(index, 1)}))
    earlier = ahead.shows(conditions)
    inside = setting.instead([*ahead.hypotheses, *([conditions, goal] if earlier else [motive])], after="induction")
    inside.memory[by_induction] = index  # an induction within the step must run over another
    if not (step := inside.prove(substitute(goal, {index: plus(index, 1)}))) or not (base := outside.prove(base_case)):
        return None
    if not (reached := setting.shows(le(first, index))):
        return None
    early = (plus(first, value) for value in range(head_start))
    singles = all_found(at_value(setting.assuming(after="induction"), goal, index, value) for value in early)
    if singles is None:
        return None

    def make() -> Theorem:
        formula = implies(fixed, motive)
        at_start, onward = rules.induction_cases(formula, index, start)
        stepped = Sketch(step_case, [inside.sealed(step), *filter(None, [earlier])])
        cases = settle(at_start, base.theorems()), settle(onward, stepped.theorems())
        return rules.induct(formula, index, start, *cases)

    whole = Sketch(goal, [reached, *singles], make)
    return setting.sealed(whole, f"by induction on {index.data}" * shown, "induction")


def for_prefixes(setting: Setting, count: Term, fact: Callable[[Term], Term], first: int = 0) -> Sketch | None:
    """Prove a fact at this count, by induction over the smaller counts while all else stays as it is."""
    index, start = setting.fresh(INT, count, fact(count), stem="m"), number(first, INT)
    inner = setting.assuming(le(start, index), le(index, count), after="sums")
    if not (reached := setting.shows(le(start, count))) or inner.refutes(fact(index)):
        return None
    found = induct(inner, fact(index), index, start, 0)
    return found and setting.sealed(Sketch(fact(count), [reached, inner.sealed(found, values={index: count})]))


def _counters(setting: Setting, goal: Term) -> list[Term]:
    """Return the integers that count the goal's recursions, those that the terms of its sums use last."""
    counts = [count_of(atom) for atom in recursions(goal)]
    if any(part.op == "forall" for part in setting.hypotheses):
        counts += [part.args[1] for part in parts(goal) if part.op == "select"]
    inner = frozenset().union(*(part.free for part in subterms(*recursions(goal)) if part.op == "lambda"))
    used = setting.memory.get(by_induction)
    names = [name for name in numeric_variables(*counts) if name.sort == INT and name is not used]
    return sorted(names, key=lambda name: name in inner)


def _starts(setting: Setting, index: Term) -> Iterator[Term]:
    """Yield the least values that the hypotheses allow: those that depend on other variables first."""
    below = bounds(setting.hypotheses, index)[0]
    numbers = [math.floor(end.data) for end in below if end.op == "num"]
    ends = [lowered(end) for end in below if end.free and all(name.sort == INT for name in end.free)]
    ends.append(number(max(numbers, default=0), INT))
    for end in ends:
        if setting.shows(lt(end, index)):
            yield plus(end, 1)
        elif setting.shows(le(end, index)):
            yield end
