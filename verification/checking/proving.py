"""The two kinds of evidence that rest on the kernel: a proof, and a derivation from proved steps."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

from lemmata.theory import Claim, Verdict
from lemmata.verification.checking.evidence import Outcome, Step, Trial, attach, dossier
from lemmata.verification.checking.formal import statement_of
from lemmata.verification.checking.ledger import load_evidence
from lemmata.verification.checking.second_solver import second_opinion
from lemmata.verification.kernel import rules
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.statement import Statement
from lemmata.verification.kernel.term import Rejected
from lemmata.verification.report.phrases import plural
from lemmata.verification.report.printer import latex, printed, text
from lemmata.verification.tactics.proof import DEFINED, Proof, Stuck

Script = TypeVar("Script", bound=Callable[..., Theorem])


def proves(claim: Claim) -> Callable[[Script], Script]:
    """Attach a function that takes a `Proof` and returns `proof.conclude(...)`. It runs when the claim is checked."""

    def register(script: Script) -> Script:
        attach(claim, KernelProof(script.__name__.replace("_", " "), script))
        return script

    return register


def derives(claim: Claim, argument: str, *, steps: Sequence[Claim]) -> None:
    """Attach a written argument that joins other claims. It counts only beside executable evidence for the claim."""
    steps = tuple(steps)
    if not all(isinstance(step, Claim) for step in steps):
        raise TypeError("the steps of a derivation are a list of whole claims, without `.at(...)`")
    attach(claim, Derivation(" ".join(textwrap.dedent(argument).split()), steps))


def own_statement(claim: Claim) -> Statement:
    """Return a claim's statement about the code that is bound to it."""
    if callable(claim.statement) or callable(claim.given):
        load_evidence(claim)
    return statement_of(claim, dossier(claim).subjects)


@cache
def _sense_of(citing: tuple[Claim, ...], claim: Claim) -> Theorem | None:
    """Run a cited claim's proof, for its theorem that the claim's terms are defined."""
    load_evidence(claim)
    for piece in dossier(claim).evidence:
        if isinstance(piece, KernelProof) and claim not in citing:
            proof = Proof(claim, own_statement(claim), own_statement, partial(_sense_of, (*citing, claim)))
            with suppress(Stuck):
                Trial(claim, dossier(claim).subjects).call(piece.script, proof)
                return proof.sense
    return None


@dataclass(frozen=True)
class KernelProof:
    name: str
    script: Callable[..., Theorem]
    kind = "proof"

    def run(self, trial: Trial) -> Outcome:
        statement = statement_of(trial.claim, trial.subjects)
        proof = Proof(trial.claim, statement, own_statement, partial(_sense_of, (trial.claim,)))
        try:
            truth = trial.call(self.script, proof)
            if not isinstance(truth, Theorem):
                raise Rejected("a proof must return what `proof.conclude(...)` returns")
            sense = proof.sense or proof.show_defined()
        except Stuck as stuck:
            obligation = printed(stuck.obligation, statement.formula)
            summary = f"stuck at {stuck}: {obligation.text}"
            where = {"step": stuck.step, "text": obligation.text, "latex": obligation.latex}
            return Outcome(Verdict.UNKNOWN, summary, steps=_steps(proof), details={"stuck": where})
        assumed = rules.certify(statement, truth, sense)
        for claim, formula in assumed:
            if formula is not own_statement(claim).formula:
                raise Rejected(f"the proof assumes, as {claim.id}, something that {claim.id} does not say")
        solved = [theorem for theorem in _ancestry(truth, sense) if theorem.query]
        queries = tuple(dict.fromkeys(theorem.query for theorem in solved))
        details: dict[str, Any] = {"solver_calls": len(queries)}
        if trial.deep and (answers := second_opinion(queries)) is not None:
            details["cvc5"] = {"asked": len(answers), "confirmed": answers.count("unsat")}
            if "sat" in answers:
                return Outcome(
                    Verdict.ERROR,
                    f"cvc5 disagrees with z3 on obligation {answers.index('sat') + 1}",
                    details=details,
                    queries=queries,
                )
        within = trial.claim.within
        count = plural(len(proof.steps), "step")
        return Outcome(
            Verdict.BOUNDED if within else Verdict.PROVED,
            f"{count}, for {within}" if within else count,
            uses=tuple(sorted({claim for claim, _ in assumed}, key=lambda claim: claim.id)),
            steps=_steps(proof),
            details=details,
            queries=queries,
        )


@dataclass(frozen=True)
class Derivation:
    argument: str
    steps: tuple[Claim, ...]
    kind = "derivation"
    name = "written argument"

    def run(self, trial: Trial) -> Outcome:
        if not self.steps or not self.argument:
            return Outcome(Verdict.UNKNOWN, "a derivation needs an argument, and at least one claim as a step")
        summary = f"an argument from {plural(len(self.steps), 'claim')}"
        return Outcome(Verdict.DERIVED, summary, uses=self.steps, details={"argument": self.argument})


def _steps(proof: Proof) -> tuple[Step, ...]:
    # The condition of definedness repeats its guards at every depth, and would tell a reader less than these words.
    words = "no division, logarithm, root, power or series of the statement is ever undefined"
    formula = proof.statement.formula
    return tuple(
        Step(fact.name, words, "", fact.rule, fact.uses)
        if fact.name == DEFINED and fact.theorem is proof.sense
        else Step(fact.name, text(fact.shown, formula), latex(fact.shown, formula), fact.rule, fact.uses)
        for fact in proof.steps
    )


def _ancestry(*theorems: Theorem) -> Iterator[Theorem]:
    """Yield these theorems and all that they follow from, premises first."""
    seen: set[Theorem] = set()

    def walk(theorem: Theorem) -> Iterator[Any]:
        if theorem not in seen:
            seen.add(theorem)
            for premise in theorem.premises:
                yield from walk(premise)
            yield theorem

    for theorem in theorems:
        yield from walk(theorem)
