"""The automatic prover: which tactics to try on a goal, and in what order. The kernel checks whatever they find."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from lemmata.theory import Claim, numbers, terms
from lemmata.theory.terms import Definition, Recursion
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.definitions import unfolded
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.smt import Method
from lemmata.verification.kernel.term import BOOL, TRUE, Term, conjuncts, implies, subterms
from lemmata.verification.tactics import algebraic, calculus, induction, limits, logic, residues, substitutions, sums
from lemmata.verification.tactics.atoms import plain_facts
from lemmata.verification.tactics.formulas import both, calls, has_quantifier, is_comparison, parts
from lemmata.verification.tactics.instances import Instances, written_out
from lemmata.verification.tactics.points import is_plain
from lemmata.verification.tactics.rewriting import normal
from lemmata.verification.tactics.setting import BUDGET, CALL_FEE, GLANCE, Search, Setting
from lemmata.verification.tactics.sketch import Sketch, known
from lemmata.verification.tactics.solving import settle

Tactic = Callable[[Setting, Term], Sketch | None]
MAX_DEPTH = 30


class NotFound(Exception):
    """No proof was found. `obligation` is the part of the goal at which the search gave up."""

    def __init__(self, obligation: Term) -> None:
        self.obligation = obligation


def new_search(
    cite: Callable[[Claim], Theorem], record: Callable[[str, Theorem, str], object], effort: float = 1
) -> Search:
    return Search(cache(cite), prove, plain_facts, record, BUDGET * effort)


def find(search: Search, hypotheses: Sequence[Term], goal: Term, facts: Sequence[Theorem] = ()) -> Theorem:
    """Return the theorem that the hypotheses imply the goal, or raise `NotFound`."""
    formula = implies(list(hypotheses), goal)
    definitions = named_in(formula, *(fact.formula for fact in facts))
    facts = [written_out(fact, definitions) for fact in facts]
    setting = Setting(search, [unfolded(part, definitions) for part in hypotheses])
    with search.share(1):
        usable = [setting.applied(known(fact)) for fact in facts]
        setting = setting.assuming(*(fact.formula for fact in usable))
        if found := setting.prove(unfolded(goal, definitions)):
            plain = unfolded(formula, definitions)
            theorem = settle(plain, Sketch(plain, [found, *usable]).theorems())
            return theorem if plain is formula else rules.unfold(theorem, formula, definitions)
    raise NotFound(goal if search.stuck is None or definitions else search.stuck)


def named_in(*formulas: Term) -> set[Definition]:
    """Return the definitions that can be written out in these formulas, at any depth. Limits keep their name."""
    found: set[Definition] = set()
    while True:
        named = (part.data for formula in formulas for part in subterms(unfolded(formula, found)))
        new = {data for data in named if type(data) is Definition and data is not numbers.tends}
        if not new:
            return found
        found |= new


def prove(setting: Setting, goal: Term) -> Sketch | None:
    """Sketch a proof of the goal from the setting's hypotheses, within what is left of the budget."""
    search = setting.search
    if goal is TRUE or goal in setting.hypotheses:
        return Sketch(goal)
    if (prove, goal) in setting.memory or search.depth > MAX_DEPTH:
        return setting.memory.get((prove, goal))
    search.spend(CALL_FEE // 3)
    if (not goal.free or _is_light(goal)) and (computed := setting.shows(goal)):
        return computed
    setting.memory[prove, goal] = None  # until it is found, so that no tactic goes round in a circle
    if setting.refutes(goal):
        return None
    search.depth += 1
    try:
        for tactic, share in _tactics(setting, goal):
            with search.share(share):
                if found := tactic(setting, goal):
                    setting.memory[prove, goal] = found
                    return found
    finally:
        search.depth -= 1
    if len(setting.tried) <= 1 and search.stuck is None and is_comparison(goal):  # in the claim's own terms
        search.stuck = goal
    return None


def _is_light(goal: Term) -> bool:
    """Say whether a goal looks like a side condition, which a glance may settle."""
    reflexive = goal.op == "=" and goal.args[0] is goal.args[1]
    return reflexive or (
        goal.op in ("<", "<=", "not") and is_plain(goal) and len(parts(goal)) < 12 and not calls([goal])
    )


def _tactics(setting: Setting, goal: Term) -> Iterator[tuple[Tactic, float]]:
    """Yield the tactics that suit a goal, each with the share of the remaining budget that it may spend."""
    bearing = setting.bearing_on(goal)
    everything = list(subterms(goal, *bearing))
    if any(part.sort.kind in ("BitVec", "Set") for part in everything):
        yield _by_the_solver, 1
        return
    if goal.op in ("=>", "forall"):
        yield logic.taken_apart, 1
        return
    if goal.op == "and":
        yield logic.taken_apart, 0.7
        yield induction.by_induction, 1  # each part may need the others as its induction hypothesis
        return
    if calls([goal], numbers.tends, terms.series, terms.summable):
        yield _from_instances, 0.1
        yield limits.by_limits, 0.8
        yield sums.by_partial_sums, 0.9
        yield logic.taken_apart, 1
        return
    atoms = [part for part in everything if part.op == "call" and part.sort != BOOL]
    quantified = has_quantifier(goal, *bearing)
    elementary = any(atom.data in (terms.ln, terms.exp) for atom in atoms)
    recursive = [atom for atom in atoms if isinstance(atom.data, Recursion)]
    if not atoms:
        yield _at_a_glance, 0.3
    if quantified:
        yield _from_instances, 0.5
    if any(part.op == "mod" for part in parts(goal)):
        yield residues.by_residues, 0.4
    if recursive and all(atom.data is numbers.power and atom.args[0].free & atom.args[1].free for atom in recursive):
        yield substitutions.by_logarithms, 0.7  # as for (1 + 1/n)^n, on which induction has no grip
    yield algebraic.by_signs, 0.4
    if not is_comparison(goal):
        yield logic.taken_apart, 0.7
    if any(part.op in ("ite", "or") for part in everything) and atoms:
        yield logic.by_branches, 0.6
    yield logic.by_substitution, 0.4
    if elementary or recursive:
        yield algebraic.by_tangents, 0.3
    if recursive and is_comparison(goal) and not all(side.free for side in goal.args):
        yield sums.by_tail_bound, 0.6
    if recursive:
        yield algebraic.by_elimination, 0.6
        yield logic.by_enumeration, 0.5
        yield sums.by_sum_laws, 0.4
    if elementary or recursive:
        yield substitutions.by_logarithms, 0.5
    if recursive or quantified:
        yield induction.by_induction, 0.7
    if elementary:
        yield substitutions.over_the_reals, 0.7
        yield substitutions.by_renaming, 0.6
        yield calculus.by_derivative, 0.6
        yield algebraic.by_refinement, 0.4
        yield calculus.from_infinity, 0.5
        yield calculus.by_cutting, 0.9
    if recursive and all(side.free for side in goal.args):
        yield sums.by_tail_bound, 0.9
    if quantified:
        yield _by_the_solver, 0.5
    if not any(setting.tried):
        yield partial(algebraic.by_signs, limit=12 * algebraic.LIMIT), 1


def _at_a_glance(setting: Setting, goal: Term) -> Sketch | None:
    return setting.solve(goal, [*map(Sketch, setting.bearing_on(goal))], 2 * GLANCE)


def _by_the_solver(setting: Setting, goal: Term) -> Sketch | None:
    """Leave bits, and quantifiers over sets, to the solver: one conjunct at a time."""
    method = Method.QUANTIFIERS if has_quantifier(goal, *setting.hypotheses) else Method.GROUND
    hypotheses = [*map(Sketch, setting.hypotheses)]
    found = []
    for part in conjuncts(goal):
        if not (shown := setting.solve(part, hypotheses, int(setting.search.left) + 1, method)):
            setting.search.stuck = part
            return None
        found.append(shown)
    return Sketch(goal, found)


def _from_instances(setting: Setting, goal: Term) -> Sketch | None:
    """Go on with the instances of the quantified hypotheses that speak of the goal's terms."""
    general = [part for part in setting.bearing_on(goal) if has_quantifier(part)]
    if "instances" in setting.tried or not general:
        return setting.solve(goal, [*map(Sketch, setting.hypotheses)], GLANCE, Method.GROUND)
    terms_at_hand = normal(setting, goal).result
    formula = implies(setting.hypotheses, both(goal, terms_at_hand))
    theorems = Instances((), {both(*setting.hypotheses), *setting.hypotheses}, []).gather(formula, [], [])
    # An instance has two conditions: the quantified hypothesis itself, and then its own.
    instances = [setting.applied(setting.applied(known(theorem))) for theorem in theorems[:40]]
    instances += plain_facts(setting, calls([terms_at_hand]))
    plain = [part for part in setting.hypotheses if part not in general]
    inner = setting.instead([*plain, *(instance.formula for instance in instances)], after="instances")
    found = algebraic.by_signs(inner, goal) or algebraic.by_tangents(inner, goal)
    return found and setting.sealed(Sketch(goal, [found, *instances]))
