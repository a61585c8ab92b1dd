"""Decide a formal statement on one instance, given as plain data.

An instance maps each variable's name to its value. A number is an integer or a string such as "1/3". A sequence is a
list, continued by zeros, or {"start": [...], "then": value}. An uninterpreted sort G has the elements 0 .. size - 1,
its size stands under "|G|", and a set of them is a list of booleans. {"between": [low, high]} stands for an
irrational number.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, reduce
from typing import Any

from lemmata.impl.errors import InputError
from lemmata.theory import Claim
from lemmata.theory.terms import Definition
from lemmata.verification.checking.evidence import Control, Trial, Witness
from lemmata.verification.checking.instances import Undecided
from lemmata.verification.kernel.evaluator import FUEL, Evaluator
from lemmata.verification.kernel.statement import Statement, state
from lemmata.verification.kernel.term import BOOL, INT, REAL, Rejected, Sort, Term, apply, rewrite, subterms
from lemmata.verification.kernel.translator import formal
from lemmata.verification.kernel.values import Interval, Table, Unknown, either, intervals
from lemmata.verification.report.printer import text
from lemmata.verification.tactics.formulas import written_name


@dataclass(frozen=True)
class Question:
    """A statement to be evaluated, with `instead` in place of some of its definitions."""

    statement: Statement
    instead: Mapping[Definition, Definition] = field(default_factory=dict)

    @property
    def sets(self) -> list[Sort]:
        """Return the uninterpreted sorts, for which an instance gives sizes."""
        return _sets_in(self.statement.formula)

    def evaluator(self, instance: Any, fuel: int = FUEL) -> Evaluator:
        wanted = [*map(name_of, self.statement.variables), *map(name_of, self.sets)]
        if not isinstance(instance, Mapping) or not instance.keys() >= set(wanted):
            raise InputError(f"an instance of this claim gives a value for each of: {', '.join(wanted)}.")
        sizes = {sort: instance[name_of(sort)] for sort in self.sets}
        if not all(type(size) is int and size > 0 for size in sizes.values()):
            raise InputError("the size of a sort must be a positive integer.")
        values = {name: _value(instance[name_of(name)], name.sort, sizes) for name in self.statement.variables}
        return Evaluator(values, sizes, self.instead, fuel)

    def applies(self, evaluator: Evaluator) -> bool:
        """Say whether the hypotheses are certainly true."""
        return all(evaluator.decide(hypothesis) for hypothesis in self.statement.hypotheses)

    def decide(self, instance: Any) -> bool | None:
        """Return the truth of the conclusion, or None where the hypotheses fail or it cannot be decided."""
        evaluator = self.evaluator(instance)
        return evaluator.decide(self.statement.conclusion) if self.applies(evaluator) else None

    def witness(self, instance: Any) -> Witness:
        """Describe an instance on which the conclusion is false."""
        evaluator, failed = self.evaluator(instance), self.statement.conclusion
        while failed.op == "and":
            failed = next(part for part in failed.args if evaluator.decide(part) is False)
        relation = failed.args[0] if failed.op == "not" else failed
        observed = "false"
        if relation.op in ("=", "<", "<=") and relation.args[0].sort != BOOL:
            with suppress(Unknown):
                sides = [side for side in relation.args if side.op != "num"]
                values = [f"{text(side, self.statement.formula)} = {_shown(evaluator.value(side))}" for side in sides]
                observed = ", ".join(values) or observed
        return Witness(plain(instance), text(failed, self.statement.formula), observed)

    def changed(self, control: Control) -> "Question":
        """Return the question with the control's subterm or definition replaced."""
        if control.replace is None:
            return self
        if not isinstance(control.replace, tuple | list) or len(control.replace) != 2:
            raise Rejected(f"the control '{control.change}' needs a pair: replace=(old, new)")
        old, new = control.replace
        if isinstance(old, Definition):
            return replace(self, instead={old: new})
        old, new = formal(old), formal(new)
        new = apply("to_real", new) if (old.sort, new.sort) == (REAL, INT) else new
        if old.sort != new.sort or old not in subterms(self.statement.formula):
            raise Rejected(f"the control '{control.change}' must replace a subterm of the claim by one of its sort")
        *hypotheses, conclusion = (
            rewrite(part, lambda term, _: new if term is old else None)
            for part in (*self.statement.hypotheses, self.statement.conclusion)
        )
        return Question(Statement(tuple(hypotheses), conclusion))


# A subject may be a list, which has no hash, so it is known by its id. The entry keeps it alive, and the id its own.
_statements: dict[tuple[Any, ...], tuple[Statement, Mapping[str, Any]]] = {}


def statement_of(claim: Claim, subjects: Mapping[str, Any]) -> Statement:
    """Return the claim's statement about these subjects, read once."""
    if not claim.is_formal:
        raise Rejected(f"{claim.id} is stated in words, so the kernel cannot use it")
    key = claim, *((name, id(subject)) for name, subject in subjects.items())
    if key not in _statements:
        _statements[key] = state(claim, subjects), dict(subjects)
    return _statements[key][0]


def decide(trial: Trial, instance: Any) -> Witness | bool | None:
    """Return True, a witness if the trial's statement fails, or None if a hypothesis does; or raise `Undecided`."""
    question = Question(statement_of(trial.claim, trial.subjects))
    if (truth := question.decide(instance)) is not None:
        return truth or question.witness(instance)
    if is_excluded(trial, instance):
        return None
    raise Undecided(instance)


def is_excluded(trial: Trial, instance: Any) -> bool:
    """Say whether an instance makes a hypothesis false."""
    question = Question(statement_of(trial.claim, trial.subjects))
    return False in map(question.evaluator(instance).decide, question.statement.hypotheses)


def evaluate(term: Any, instance: Any) -> Any:
    """Return the value of a term on an instance: a bool, an exact number, an interval, or a list for a finite set."""
    read = formal(term)
    value = Question(Statement((), apply("=", read, read))).evaluator(instance).value(read)
    if read.sort.kind == "Array":
        return [value(element) for element in range(instance[name_of(read.sort.of[0])])]
    return value


def name_of(part: Term | Sort) -> str:
    """Return the key under which an instance holds a variable's value, or a sort's size."""
    return f"|{part.of[0]}|" if isinstance(part, Sort) else written_name(part)


def plain(data: Any) -> Any:
    """Return an instance as JSON data."""
    if isinstance(data, Mapping):
        return {key: plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [plain(value) for value in data]
    return (int(data) if data.denominator == 1 else str(data)) if isinstance(data, Fraction) else data


@cache
def _sets_in(term: Term) -> list[Sort]:
    parts = list(subterms(term))
    sorts = [part.sort for part in parts] + [part.data for part in parts if isinstance(part.data, Sort)]
    for sort in sorts:  # the list grows
        sorts.extend(sort.of if sort.kind == "Array" else ())
    return sorted({sort for sort in sorts if sort.kind == "Set"})


def _value(data: Any, sort: Sort, sizes: Mapping[Sort, int]) -> Any:
    if sort.kind == "Array" and isinstance(data, list | tuple | Mapping):
        index, entry = sort.of
        start, then = (data.get("start", ()), data.get("then")) if isinstance(data, Mapping) else (data, None)
        rest = ([] if entry.kind == "Array" else 0) if then is None else then
        if len(start) <= sizes.get(index, len(start)) and (index.kind != "Array" or not start):
            return Table(tuple(_value(part, entry, sizes) for part in start), _value(rest, entry, sizes))
    elif sort == REAL and isinstance(data, Mapping) and isinstance(ends := data.get("between"), list) and ends:
        return reduce(either, (_value(end, REAL, sizes) for end in ends))
    elif sort == BOOL and data in (0, 1):
        return bool(data)
    elif sort.kind not in ("Array", "Bool") and isinstance(data, int | str | Fraction):
        with suppress(ValueError, ZeroDivisionError):
            value = Fraction(data)
            count = 2 ** sort.of[0] if sort.kind == "BitVec" else sizes.get(sort)
            if sort == REAL or (value.denominator == 1 and (count is None or 0 <= value < count)):
                return value if sort == REAL else int(value)
    if sort.kind == "Array":
        raise InputError('give a function or a sequence by its values from 0 on: [1, 2] or {"start": [1], "then": 2}.')
    raise InputError(f'{str(data)[:60]} is no exact value of sort {sort.kind}: write numbers as integers or as "1/3".')


def _shown(value: Any) -> str:
    if isinstance(value, Interval):
        return f"{intervals.nstr(value.mid, 10).strip('[]').split(',')[0]}…"
    if callable(value):
        raise Unknown
    exact = value.numerator.bit_length() + value.denominator.bit_length() < 200
    return str(value) if exact else _shown(Interval(value.numerator) / value.denominator)
