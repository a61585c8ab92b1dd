"""Put a goal to the solver in the ways most likely to settle it, cheapest first."""

from collections.abc import Sequence

from lemmata.verification.kernel import rules
from lemmata.verification.kernel.rules import Theorem, Unproved
from lemmata.verification.kernel.smt import Method
from lemmata.verification.kernel.term import BINDERS, Term, apply, subterms
from lemmata.verification.tactics.asking import ask

# In z3's resource units, of which about five million pass in a second. No built-in step costs a tenth of its limit.
GLANCE = 100_000
LIMIT = 5_000_000


def settle(
    goal: Term, facts: Sequence[Theorem], *, quantifiers: bool = False, effort: float = 1, untried: bool = False
) -> Theorem:
    """Derive the goal from the facts, or raise `Unproved`.

    z3 can hang on a nonlinear goal that is false, so an `untried` one is first asked where that does no harm.
    """
    question = [*(fact.formula for fact in facts), apply("not", goal)]
    methods = [Method.QUANTIFIERS if quantifiers else Method.GROUND]
    if not quantifiers and is_nonlinear(*question):
        methods.append(Method.POLYNOMIAL)
    limit = max(1, int(LIMIT * effort))  # z3 takes 0 for no limit
    risky = untried and len(methods) > 1
    for allowed in (GLANCE, limit) if len(methods) > 1 and limit > GLANCE else (limit,):
        for method in list(methods):
            try:
                if risky and (status := ask(question, method, allowed, guarded=True).status) != "unsat":
                    raise Unproved(status)
                return rules.solve(goal, facts, limit=allowed, method=method)
            except Unproved as failure:
                if failure.status == "sat":
                    if method is not Method.POLYNOMIAL:  # which sees less than the others
                        raise
                    methods.remove(method)
    raise Unproved("unknown")


def is_nonlinear(*terms: Term) -> bool:
    return any(
        part.op in ("*", "/") and part.args[1].op != "num" and (part.op == "/" or part.args[0].op != "num")
        for part in subterms(*terms, skip=BINDERS)
    )
