"""What the machine has to offer: threads and memory."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import joblib
import psutil

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError

_ALWAYS_FITS = 1 << 24  # bytes for which the free memory is not worth looking up
_cores = cache(joblib.cpu_count)


def thread_count(threads: int | None) -> int:
    """Return the number of threads to use: by default one for each core that this process may use."""
    return _cores() if threads is None else whole_number(threads, "threads", least=1)


def memory_budget() -> int:
    """Return how many bytes a result may take: a third of the free memory, as it is copied while it grows."""
    free = psutil.virtual_memory().available
    process = psutil.Process()
    if hasattr(process, "rlimit") and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
        free = min(free, cap - process.memory_info().vms)
    with suppress(OSError, ValueError):  # a container's limit, which is "max" if there is none
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()) - process.memory_info().rss)
    return max(free // 3, 1 << 20)


def check_fits(needed: int, what: str, advice: str) -> None:
    """Refuse a result of `needed` bytes that is never copied, if it would take over two thirds of the free memory."""
    if needed > _ALWAYS_FITS and needed > 2 * memory_budget():
        raise InputError(f"{what} would take {needed:,} bytes, too much memory. {advice}")
