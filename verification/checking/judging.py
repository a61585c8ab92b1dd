"""Running a test on one instance, and reading what it answers.

A test returns True or False, or `expect(expected, observed)`, or yields any number of these. None says that the
instance lies outside the hypotheses: it does not count.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial, wraps
from importlib import import_module
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any

from lemmata.impl.errors import InputError
from lemmata.verification.checking.evidence import Trial, Witness
from lemmata.verification.checking.instances import Undecided, canonical, copied
from lemmata.verification.checking.markov import TooLarge
from lemmata.verification.checking.slips import refuse_difference_of_form, refuse_failed_search

Test = Callable[..., Any]

NO_REFUSAL = "an answer, since the input is valid"
_LONGEST_TEXT = 300
_FORMAL = "lemmata.verification.checking.formal"  # imported late, since it brings sympy and z3
_unread: ContextVar[dict[int, "Expectation"]] = ContextVar("the running test's expectations that nobody has asked")


@dataclass(frozen=True)
class Expectation:
    """Two values that should be equal. See `expect`."""

    expected: Any
    observed: Any
    what: str

    def __bool__(self) -> bool:
        _unread.get({}).pop(id(self), None)
        return _truth(self.expected == self.observed)

    def texts(self) -> tuple[str, str]:
        """Return both values in words. Of two long laws or lists, only the first difference is shown."""
        expected, observed, what = self.expected, self.observed, self.what
        if isinstance(expected, Mapping) and isinstance(observed, Mapping):
            for key in (*expected, *observed):
                if key not in expected or key not in observed or expected[key] != observed[key]:
                    return Expectation(expected.get(key), observed.get(key), f"{what} at {key!r}".strip()).texts()
        if isinstance(expected, list) and isinstance(observed, list) and len(expected) == len(observed) > 8:
            return Expectation(dict(enumerate(expected)), dict(enumerate(observed)), what).texts()
        return _brief(f"{what}: {expected}" if what else str(expected)), _brief(str(observed))


def expect(expected: Any, observed: Any, what: str = "") -> Expectation:
    """Require that two values are equal. A failure shows both, and `what` they are.

    >>> expect({"a": 1, "b": 2}, {"a": 1, "b": 3}, "the count").texts()
    ("the count at 'b': 2", '3')
    """
    expectation = Expectation(expected, observed, what)
    _unread.get({})[id(expectation)] = expectation
    return expectation


def with_subjects(trial: Trial, function: Test) -> Test:
    """Return the function with the subjects that it asks for filled in."""
    return trial.call(wraps(function)(lambda **subjects: partial(function, **subjects)))


def statement_test(trial: Trial) -> Test | None:
    """Return the test that decides the claim's own statement, or None if that is only words."""
    if trial.claim.holds is not None:
        return trial.claim.holds
    if isinstance(trial.claim.statement, str):
        return None
    formal = import_module(_FORMAL)
    return lambda instance: formal.decide(trial, instance)


def breaks_a_hypothesis(trial: Trial, instance: Any) -> bool:
    """Say whether the instance gives a formula's variables values of which the claim does not speak."""
    # A test may take instances in a form of its own, and a control's subject may make no formula at all.
    with suppress(Exception):
        return trial.claim.is_formal and import_module(_FORMAL).is_excluded(trial, instance)
    return False


def judge(trial: Trial, test: Test, instance: Any) -> Witness | bool:
    """Return a witness if the test fails, True if it passes, and False if the instance does not count.

    A failed `assert`, or an exception inside a subject, is a failure. Any other exception is the test's own fault,
    and is raised: a slip in a test must not refute a claim.
    """
    counted, unread = False, dict[int, Expectation]()
    outer = _unread.set(unread)
    try:
        for answer in _answers(test(copied(instance))):
            if isinstance(answer, Witness):
                return answer
            if isinstance(answer, Expectation):
                if not answer:
                    if not trial.claim.origin.is_ours:  # some of ours speak of floats to the last bit
                        refuse_difference_of_form(answer.expected, answer.observed)
                    return Witness(instance, *answer.texts())
            elif answer is not None and not _truth(answer):
                return Witness(instance, "the statement holds", "it does not")
            counted |= answer is not None
        for lost in list(unread.values()):
            if not lost:
                expected, observed = lost.texts()
                raise InputError(
                    f"the test neither returns nor yields an expect that fails: {expected}, not {observed}"
                )
        if not counted:
            refuse_failed_search(test)
    except (TooLarge, MemoryError, Undecided):  # a limit of the check or of the machine says nothing about the claim
        raise
    except Exception as error:
        if type(error).__name__ == "UnsatisfiedAssumption":  # hypothesis.assume, without importing hypothesis
            return False
        in_subject = any(_belongs(frame, subject) for frame in _frames(error) for subject in trial.subjects.values())
        if in_subject and not isinstance(error, NameError):  # a misspelt control must not pass for one that works
            expected = NO_REFUSAL if isinstance(error, InputError) else "an answer"
            return Witness(instance, expected, _brief(f"{type(error).__name__}: {error}"))
        if isinstance(error, AssertionError):
            return Witness(instance, "every assertion holds", _brief(f"AssertionError: {error}".rstrip(": ")))
        error.add_note(f"on the instance {_brief(canonical(instance))}")
        raise
    finally:
        _unread.reset(outer)
    return counted


def _answers(returned: Any) -> Iterator[Any]:
    """Yield what a test yields, and then what it returns."""
    yield (yield from returned) if inspect.isgenerator(returned) else returned


def _frames(error: BaseException) -> Iterator[FrameType]:
    return (frame for frame, _ in walk_tb(error.__traceback__))


def _belongs(frame: FrameType, subject: Any) -> bool:
    """Say whether this frame runs a subject, which is a function, a module or package, a class or an object."""
    if isinstance(subject, partial):
        return _belongs(frame, subject.func)
    if isinstance(subject, ModuleType):
        return f"{frame.f_globals.get('__name__')}.".startswith(f"{subject.__name__}.")
    if inspect.isroutine(subject):
        return frame.f_code is getattr(inspect.unwrap(subject), "__code__", None)
    owner = frame.f_locals.get("self")
    return isinstance(owner, subject) if isinstance(subject, type) else owner is subject is not None


def _truth(answer: Any) -> bool:
    # Python's, numpy's or sympy's truth values. `bool()` of anything else, a z3 term above all, would be a guess.
    if type(answer).__name__ not in ("bool", "BooleanTrue", "BooleanFalse"):
        raise InputError(f"a test answers True, False or expect(expected, observed), not {_brief(repr(answer))}")
    return bool(answer)


def _brief(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 3]}..."
