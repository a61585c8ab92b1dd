"""Run a piece of evidence so that, whatever it does, the other claims still run."""

import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lemmata.impl.errors import InputError
from lemmata.theory import Verdict
from lemmata.verification.checking.evidence import Outcome
from lemmata.verification.kernel.term import Rejected

HANG_GUARD_SECONDS = 600


class _Hang(BaseException):
    """Not an Exception, so that no handler in a test can take it for a failure of the subject."""


def guarded(run: Callable[[], Outcome], *, deep: bool) -> Outcome:
    """Return the outcome of `run`. A hang is `unknown`, and a crash is an `error` that names its place."""
    seconds = HANG_GUARD_SECONDS * (100 if deep else 1)
    try:
        with _alarm(seconds):
            return run()
    except _Hang:
        return Outcome(Verdict.UNKNOWN, f"it was stopped after {seconds} s, as it seemed to hang")
    except (Rejected, InputError) as refusal:
        return Outcome(Verdict.ERROR, _with_notes(refusal))
    except KeyboardInterrupt:
        raise
    except BaseException as crash:  # also sys.exit, and pytest's `skip` and `fail`
        frames = traceback.extract_tb(crash.__traceback__)
        theirs = [frame for frame in frames if "site-packages" not in frame.filename and Path(frame.filename).is_file()]
        place = (theirs or frames)[-1]
        problem = f"{type(crash).__name__}: {_with_notes(crash)}".strip()
        return Outcome(Verdict.ERROR, f"{Path(place.filename).name}, line {place.lineno}: {problem}")


def _with_notes(error: BaseException) -> str:
    """Return an exception's message on one line, with its notes, which name the instance on which a test crashed."""
    return " ".join(", ".join(filter(None, [str(error), *getattr(error, "__notes__", ())])).split())


@contextmanager
def _alarm(seconds: int) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise _Hang

    if not hasattr(signal, "alarm") or threading.current_thread() is not threading.main_thread():
        yield
        return
    before, remaining = signal.signal(signal.SIGALRM, ring), signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(remaining)
        signal.signal(signal.SIGALRM, before)
