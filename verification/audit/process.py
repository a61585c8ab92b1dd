"""A child process that is spoken to in lines, and that can neither block the audit nor outlive it."""

import os
import re
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from lemmata.verification.audit import family
from lemmata.verification.conformance.faults import Fault, Faulty, Kind

_MOST_OUTPUT = 128 * 2**20  # for one request; the longest right reply has a few megabytes
_MORE_PER_ANSWER = 2**18  # a sampler may trace every step of each of its runs
_TAIL = 2000
_TICK = 0.1
_REPLY = re.compile(rb"""^[ \t]*\{[ \t]*["'}\r\n]""", re.MULTILINE)
# If the audit is killed it cannot clean up, but its end of the guard's pipe closes, and the guard does it.
_GUARD = "/bin/sh", "-c", 'read -r _; exec "$0" -P "$@"', sys.executable, family.__file__

UNASKED = Fault(Kind.MALFORMED, "one reply to each request", "a reply to no request", "process")


class Child:
    """Lines of standard output that do not open a JSON object are prints, like everything on standard error."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        guard = [*_GUARD, str(self._process.pid)]
        self._guard = subprocess.Popen(guard, stdin=pipe, stdout=nowhere, stderr=nowhere, start_new_session=True)
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._pipes = self._process.stdin, self._process.stdout, self._process.stderr
        self._input, self._output, self._errors = (stream.fileno() for stream in self._pipes)
        os.set_blocking(self._input, False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._output, selectors.EVENT_READ)
        self._selector.register(self._errors, selectors.EVENT_READ)
        self._unsent = self._tail = self._stray = b""
        self._partial = bytearray()
        self._replies: list[bytes] = []
        self._received = 0
        self.printed = 0

    def exchange(self, request: bytes, patience: float, answers: int = 1) -> bytes:
        """Send one line and return the reply. After a `Faulty`, the child is of no more use."""
        self._unsent, self._tail, self._stray, self._received = request + b"\n", b"", b"", 0
        self._selector.register(self._input, selectors.EVENT_WRITE)
        deadline = time.monotonic() + patience
        while not self._replies:
            left = deadline - time.monotonic()
            endless = self._received > _MOST_OUTPUT + answers * _MORE_PER_ANSWER or len(self._partial) > _MOST_OUTPUT
            if endless or (left <= 0 and self._received > _MOST_OUTPUT // 128):
                raise self._fault(Kind.FLOOD, "output that does not end")
            if left <= 0 and (stray := self._stray or self._partial):
                observed = f"{_last_lines(bytes(stray))!r}, and no whole reply within {patience:.3g} s"
                raise Faulty(Fault(Kind.MALFORMED, "a JSON object on a line of its own, flushed", observed, "stray"))
            if left <= 0:
                raise self._fault(Kind.HANG, f"none within {patience:.3g} s")
            if self._has_ended(left):
                raise self._fault(Kind.CRASH, _ending(self._process.returncode))
        if len(self._replies) > 1 or self._unsent:
            raise Faulty(UNASKED)
        return self._replies.pop()

    def replies_unasked(self, patience: float) -> bool:
        """Send nothing, and say whether a reply comes all the same."""
        deadline, enough = time.monotonic() + patience, self._received + _MOST_OUTPUT
        while not self._replies and self._received < enough and (left := deadline - time.monotonic()) > 0:
            if self._has_ended(left):
                break
        return bool(self._replies)

    def close(self, grace: float = 0) -> None:
        """End the child and all that it has started. It has `grace` seconds to leave by itself."""
        leader, members = self._process.pid, set()
        try:
            members = family.members(leader)  # now, while those in sessions of their own still have their parents
            self._pipes[0].close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)
        finally:
            family.kill(leader, members)
            self._guard.kill()
            self._guard.communicate()
            self._process.wait()
            self._selector.close()
            for stream in self._pipes:
                stream.close()

    def _has_ended(self, wait: float) -> bool:
        """Serve the pipes once, and say whether the child is gone with nothing left to read."""
        return not self._pump(min(wait, _TICK)) and self._process.poll() is not None and not self._pump(0)

    def _pump(self, wait: float) -> bool:
        """Move what can be moved through the pipes, and say whether there was anything."""
        if not self._selector.get_map():
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(wait)
            return False
        ready = self._selector.select(wait)
        for key, _ in ready:
            if key.fd == self._input:
                self._write()
            elif not (data := os.read(key.fd, 2**16)):
                self._selector.unregister(key.fd)
            else:
                self._received += len(data)
                (self._read if key.fd == self._output else self._overhear)(data)
        return bool(ready)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BrokenPipeError:
            self._unsent = b""
        if not self._unsent:
            self._selector.unregister(self._input)

    def _read(self, data: bytes) -> None:
        whole, newline, rest = data.rpartition(b"\n")
        if newline:
            lines, start = bytes(self._partial) + whole + newline, 0
            self._partial.clear()
            for reply in _REPLY.finditer(lines):
                self._stray_lines(lines[start : reply.start()])
                start = lines.index(b"\n", reply.start()) + 1
                self._replies.append(lines[reply.start() : start])
            self._stray_lines(lines[start:])
        self._partial += rest

    def _stray_lines(self, lines: bytes) -> None:
        if lines.strip():
            self._stray = lines[-_TAIL:]
            self._overhear(lines)

    def _overhear(self, data: bytes) -> None:
        self.printed += len(data)
        self._tail = (self._tail + data)[-_TAIL:]

    def _fault(self, kind: Kind, observed: str) -> Faulty:
        last_words = f"; it last printed: {words}" if (words := _last_lines(self._tail)) else ""
        return Faulty(Fault(kind, "an answer", observed + last_words, "process"))


def _ending(status: int) -> str:
    if status >= 0:
        return f"the process ended with exit status {status}"
    return f"the process was killed by signal {-status} ({signal.strsignal(-status)})"


def _last_lines(output: bytes) -> str:
    text = output[-_TAIL:].decode(errors="replace")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    errors = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)]  # a stack may follow one
    return " | ".join(dict.fromkeys([*errors[-1:], *lines[-1:]] if errors else lines[-2:]))[-200:]
