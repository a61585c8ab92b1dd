"""What is done for every formal claim without being asked: look for a counterexample, an example and a proof."""

import json
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from lemmata.theory import Axiom, Verdict, numbers, terms
from lemmata.verification.checking.evidence import Outcome, Trial, Witness, dossier
from lemmata.verification.checking.formal import Question, name_of, plain, statement_of
from lemmata.verification.checking.hunting import MODEL_LIMIT
from lemmata.verification.checking.ledger import is_built_in
from lemmata.verification.checking.proving import KernelProof, own_statement
from lemmata.verification.checking.search import FUEL_EACH, candidates, search, search_thoroughly
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.domain import defined
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.smt import Method
from lemmata.verification.kernel.statement import Statement
from lemmata.verification.kernel.term import FALSE, Term, number, substitute, subterms
from lemmata.verification.report.printer import text
from lemmata.verification.tactics import automatic
from lemmata.verification.tactics.asking import ask
from lemmata.verification.tactics.formulas import both, calls, eq, opposite
from lemmata.verification.tactics.limits import evaluated
from lemmata.verification.tactics.points import is_plain
from lemmata.verification.tactics.proof import Proof, Stuck
from lemmata.verification.tactics.setting import Search, Setting
from lemmata.verification.tactics.sums import by_partial_sums

SPOT_CHECKS = 40
ATTEMPTS = 2000
SIDE_EFFORT = 0.3


def examine_statement(trial: Trial) -> Outcome:
    """Return `refuted`, `vacuous` or `unknown` if the statement is so whatever its evidence; else `sampled`.

    That `sampled` lets the claim's evidence run. It is never itself the claim's verdict.
    """
    claim, first = trial.claim, dossier(trial.claim).example
    question = Question(statement_of(claim, trial.subjects))
    if not is_built_in(claim):
        found = search_thoroughly(question, first=first)
    else:
        found = search(question, attempts=SPOT_CHECKS, first=first)
        if found.example is None and not isinstance(claim, Axiom):
            found = search(question, attempts=ATTEMPTS)
    if found.counterexample is not None:
        return Outcome(Verdict.REFUTED, "false on this instance", witness=question.witness(found.counterexample))
    if found.undefined is not None:
        instance, problem = found.undefined
        return Outcome(
            Verdict.UNKNOWN, f"it asks for {problem} at {json.dumps(plain(instance))}: exclude that by given="
        )
    if not is_built_in(claim) and (refutation := _refuted_by_its_limits(question.statement)):
        return refutation
    if found.example is not None or isinstance(claim, Axiom) or _has_algebraic_example(question.statement):
        summary = f"none among {found.tried} instances"
        return Outcome(Verdict.SAMPLED, summary, details={"example": plain(found.example)})
    if _is_vacuous(Proof(claim, question.statement, own_statement)):
        return Outcome(Verdict.VACUOUS, "its hypotheses cannot all hold")
    return Outcome(Verdict.UNKNOWN, "nothing was found that meets its hypotheses: give values with `example`")


def find_proof(trial: Trial) -> Outcome:
    return KernelProof("found unaided", lambda proof: proof.finish()).run(trial)


def _side_search(effort: float = SIDE_EFFORT) -> Search:
    return automatic.new_search(lambda claim: rules.assume(claim, own_statement(claim)), lambda *_: None, effort)


def _refuted_by_its_limits(statement: Statement) -> Outcome | None:
    """No finite run of terms refutes a limit. So put in the values that the kernel proves, and evaluate the rest."""
    if not calls([statement.conclusion], numbers.tends, terms.series):
        return None
    side = _side_search()
    denial, closed = opposite(statement.conclusion), Setting(_side_search(2 * SIDE_EFFORT), ())
    with closed.search.share(1):
        if not statement.formula.free and not statement.hypotheses and (beyond := by_partial_sums(closed, denial)):
            return _refutation(statement, {}, f"the partial sums prove {text(denial)}", closed.theorem(beyond))
    for values in _special_values(statement):
        setting = Setting(side, [substitute(part, values) for part in statement.hypotheses])
        with side.share(0.6):
            if equivalence := evaluated(setting, substitute(statement.conclusion, values)):
                fixed = (eq(name, value) for name, value in values.items())
                question = Question(Statement((*fixed, *statement.hypotheses), equivalence.result))
                if (instance := search_thoroughly(question).counterexample) is not None:
                    observed = f"with the limits as proved, that is {text(equivalence.result)}"
                    instance = {name_of(name): 0 for name in statement.variables} | instance
                    return _refutation(statement, instance, observed, setting.theorem(equivalence))
                if not values:
                    break
    return None


def _refutation(statement: Statement, instance: Any, observed: str, grounds: Theorem) -> Outcome:
    witness = Witness(plain(instance), text(statement.conclusion, statement.formula), observed)
    uses = sorted({claim for claim, _ in grounds.assumed}, key=lambda claim: claim.id)
    return Outcome(Verdict.REFUTED, "false on this instance", witness=witness, uses=tuple(uses))


def _special_values(statement: Statement) -> Iterator[dict[Term, Term]]:
    """Yield no values, for the general case, and then the simplest ones that meet the hypotheses."""
    yield {}
    if statement.variables and is_plain(statement.formula):
        question = Question(statement)
        instances = (i for i in islice(candidates(question), 40) if question.applies(question.evaluator(i, FUEL_EACH)))
        for instance in islice(instances, 4):
            yield {name: number(Fraction(instance[name_of(name)]), name.sort) for name in statement.variables}


def _has_algebraic_example(statement: Statement) -> bool:
    """Say whether polynomial hypotheses have a solution, which z3 decides even where every solution is irrational."""
    given = both(*statement.hypotheses)
    if not is_plain(given) or any(part.op == "call" for part in subterms(given)):
        return False
    reply = ask([given, *map(defined, statement.hypotheses)], Method.POLYNOMIAL, MODEL_LIMIT, guarded=True)
    return reply.status == "sat"


def _is_vacuous(proof: Proof) -> bool:
    hypotheses, search = proof.statement.hypotheses, _side_search()
    with suppress(Stuck):
        proof.derive("a contradiction", hypotheses, FALSE, [], effort=0.02)
        return True
    for denied in reversed(hypotheses):
        with search.share(0.6), suppress(automatic.NotFound):
            automatic.find(search, [part for part in hypotheses if part is not denied], opposite(denied))
            return True
    return False
