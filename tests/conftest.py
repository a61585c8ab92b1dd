import json
import os
import shutil
import sys
import textwrap
from pathlib import Path

import pytest

from lemmata.verification.cli import main

pytest_plugins = ["pytester"]

# Resolved now, since some tests change the working folder.
PUBLIC_DATA = Path(os.environ["LEMMATA_DATA"]).resolve() if "LEMMATA_DATA" in os.environ else None


@pytest.fixture(scope="session")
def require():
    """Skip a test whose outside tool is missing, or fail it where LEMMATA_REQUIRE_ALL says that all are there."""

    def present(tool, name):
        if not tool:
            (pytest.fail if "LEMMATA_REQUIRE_ALL" in os.environ else pytest.skip)(f"it needs {name}")
        return tool

    return present


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Run the command line in a folder that holds the examples, and return what it printed."""
    shutil.copytree(Path(__file__).parents[1] / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    digits = sys.get_int_max_str_digits()

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status, capsys.readouterr()
        return capsys.readouterr()

    yield run
    sys.set_int_max_str_digits(digits)


@pytest.fixture
def report(command):
    """Return what a command prints with `--json`."""
    return lambda *arguments, status=0: json.loads(command(*arguments, "--json", status=status).out)


@pytest.fixture
def refusal(command):
    """Return the message of a command that must fail with status 2, one line and no result."""

    def run(*arguments):
        printed = command(*arguments, status=2)
        assert (printed.out, printed.err.count("\n")) == ("", 1)
        return printed.err

    return run


@pytest.fixture
def user_file(tmp_path, monkeypatch):
    """Write a user's file, under a header, in a fresh working folder. Return its name, and forget it afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(header, source, name="mine.py"):
        Path(name).write_text(header + textwrap.dedent(source), encoding="utf-8")
        return name

    yield write
    for file in tmp_path.glob("*.py"):
        sys.modules.pop(file.stem, None)


@pytest.fixture
def public_data():
    if PUBLIC_DATA is None:
        pytest.skip("LEMMATA_DATA does not name a folder of public data sets")
    return PUBLIC_DATA
