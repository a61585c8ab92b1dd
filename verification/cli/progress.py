"""Live progress on stderr, for every command that can take long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Report(Protocol):
    """Tell the bar how much is done and, where that has changed, how much there is and what is going on."""

    def __call__(self, done: float, total: float | None = None, doing: str | None = None) -> None: ...


@contextmanager
def progress(doing: str, total: float | None = None, *, printing: bool = False) -> Iterator[Report]:
    """Show a bar while the block runs, if stderr is a terminal. It leaves no trace afterwards.

    A block that is `printing` its results to the terminal gets none, since they show the progress.
    """
    if not sys.stderr.isatty() or (printing and sys.stdout.isatty()):
        yield lambda done, total=None, doing=None: None
        return
    from rich.console import Console  # rich takes a noticeable time to import
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeRemainingColumn

    label = TextColumn("{task.description}", markup=False)
    columns = SpinnerColumn(), label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=total)

        def report(done: float, total: float | None = None, doing: str | None = None) -> None:
            bar.update(task, completed=done, total=total, description=doing)

        yield report
