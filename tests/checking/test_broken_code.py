"""The suite turns red when the shipped code is broken. Each test breaks a copy of the package and checks that."""

import json
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

# What is broken: the module, a definition that overrides the right one there, and the claim that must notice.
BREAKAGES = {
    "encode": (
        "inference/coding.py",
        "def pack(i, j, s): return ((((1 << j) | s) << 1) | 1) << (i % 64)",
        "impl.code",
    ),
    "the CbO step": (
        "fca/cbo.py",
        "def add_object(context, extent, intent, g): return extent | 1 << g, intent & context.row(g)",
        "impl.coupled_chain.law",
    ),
    "the redraw of BF": (
        "inference/bf.py",
        "def redraw(fitting, prior): return proportionally(dict.fromkeys(fitting, 1))",
        "impl.bf.law",
    ),
    "the block rule": (
        "inference/block.py",
        "def choose_cut(holdings, alive, tails):\n"
        "    return max(alive, key=lambda x: sum(mass for (held, _), mass in holdings.items() if held == x))",
        "impl.block",
    ),
    "the coupling": (
        "fca/chains.py",
        "CoupledChain.weights = lambda self, state: (1,) * sum(self.context.shape) ** 2\n"
        "CoupledChain.step = lambda self, pair, x: tuple(map(self.move, pair, divmod(x, sum(self.context.shape))))",
        "impl.coupled_chain.law",
    ),
}


class Copy:
    def __init__(self, folder):
        self.folder = folder
        for layer in "theory", "impl", "verification":
            source = Path(import_module(f"lemmata.{layer}").__file__).parent
            # Another test's process may be writing bytecode there, under a name that is gone a moment later.
            shutil.copytree(source, folder / "lemmata" / layer, ignore=shutil.ignore_patterns("*.pyc.*"))

    def override(self, module, definition):
        with (self.folder / "lemmata" / "impl" / module).open("a") as source:
            source.write(f"\n{definition}\n")

    def check(self, claim, *options):
        """Return the exit status, and the claim's record."""
        program = "import sys; from lemmata.verification.cli import main; sys.exit(main())"
        command = [sys.executable, "-c", program, "check", claim, "--json", "result.json", *options]
        environment = os.environ | {"PYTHONPATH": str(self.folder), "LEMMATA_CACHE": str(self.folder / "cache")}
        status = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, timeout=900).returncode
        records = json.loads((self.folder / "result.json").read_text())["claims"]
        return status, next(record for record in records if record["id"] == claim)


@pytest.mark.parametrize(("module", "definition", "claim"), BREAKAGES.values(), ids=BREAKAGES)
def test_broken_code_is_refuted(module, definition, claim, tmp_path):
    copy = Copy(tmp_path)
    copy.override(module, definition)
    status, record = copy.check(claim, "--jobs", "1", "--fail-fast")
    assert (status, record["verdict"]) == (1, "refuted")


def test_a_warm_cache_does_not_hide_a_broken_helper_of_a_compiled_kernel(tmp_path):
    copy, claim = Copy(tmp_path), "impl.coupled_chain.sampling"
    assert copy.check(claim)[0] == 0
    assert any((tmp_path / "cache").iterdir())
    # The kernel's own file stays as it is, and that is all that numba's cache would look at.
    copy.override("fca/words.py", "@inlined\ndef contains(words, member): return member == 0")
    status, record = copy.check(claim)
    assert (status, record["verdict"]) == (1, "refuted")
    status, again = copy.check(claim, "--instance", json.dumps(record["witness"]["instance"]))
    assert (status, again["witness"]) == (1, record["witness"])
