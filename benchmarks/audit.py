"""Audit the faulty, the unusual and the 20-microsecond implementations of the tests, in full, and time the command.

python benchmarks/audit.py [WORD ...]     only the subjects whose name or file has one of the words
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import command_line

SUBJECTS = Path(__file__).resolve().parents[1] / "tests" / "audit" / "subjects"
FILES = "everyday_faults", "elusive_faults", "known_faults", "unusual_but_right", "steady"


def cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def audit(module, name, folder):
    adapter, saved = folder / "adapter.py", folder / "report.json"
    function = name.partition("__")[0]
    adapter.write_text(f"import sys\nsys.path.append({str(SUBJECTS)!r})\nfrom {module} import {name} as {function}\n")
    saved.unlink(missing_ok=True)
    began, used = time.perf_counter(), cpu_seconds()
    finished = subprocess.run(command_line("audit", adapter, "--json", saved), capture_output=True, text=True)
    if not saved.exists():
        sys.exit(finished.stderr)
    return json.loads(saved.read_text()), f"{time.perf_counter() - began:5.1f} s, {cpu_seconds() - used:4.1f} s of CPU"


def main(words):
    with tempfile.TemporaryDirectory() as folder:
        for module in FILES:
            names = re.findall(r"^def ([a-z]\w+__\w+)", (SUBJECTS / f"{module}.py").read_text(), re.MULTILINE)
            names = [name for name in names if not words or any(word in f"{module} {name}" for word in words)]
            failed = 0
            for name in names:
                report, seconds = audit(module, name, Path(folder))
                failed += not report["ok"]
                found = [f"{each['kind']} ({each['mistake'] or 'no name'})" for each in report["findings"]]
                print(f"{seconds}  {name}: {'; '.join(found) or report['status']}", flush=True)
            if names:
                print(f"{module}: {failed} of {len(names)} fail\n")


if __name__ == "__main__":
    main(sys.argv[1:])
