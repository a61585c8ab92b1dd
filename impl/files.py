"""Files that lemmata stores: writing one whole or not at all, and reading its JSON back."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from lemmata.impl.errors import InputError


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write `content` (text as UTF-8) to `path`. If that fails, what the file held before is still there."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(path)
    try:
        if target.is_char_device() or target.is_fifo():  # such as /dev/stdout, which must not be replaced
            target.write_bytes(data)
            return
        target = Path(os.path.realpath(target))
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".lemmata-") as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from error


def check_output(output: str | None, *inputs: str | None) -> None:
    """Refuse to write over a file that is being read."""
    if output and any(path and os.path.realpath(path) == os.path.realpath(output) for path in inputs):
        raise InputError(f"{output}: this file is an input, and would be lost. Write to another one.")


def read_json(path: str | os.PathLike[str], writer: str, *, kind: str = "JSON") -> Any:
    """Return the JSON in a file that the command `writer` should have written. `kind` names it in a message."""
    try:
        return json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not {kind} ({error}). Give a file that `{writer}` wrote.") from error
