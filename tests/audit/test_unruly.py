"""Nothing that a subject does can break the audit, or outlive it."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from lemmata.impl.errors import InputError
from lemmata.verification import audit_implementation

HELLO = """input(); print('{"protocol": 1, "ops": ["predict"]}', flush=True)"""


def program(*lines):
    return shlex.join([sys.executable, "-c", "\n".join(lines)])


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    with suppress(FileNotFoundError, ProcessLookupError):  # there is no /proc, or the process has gone just now
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    return True


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("1 / 0", "crash", "ZeroDivisionError: division by zero (adapter.py, line 6)"),
        ("sys.exit(3)", "crash", "SystemExit: 3"),
        ("print('last words'); os._exit(4)", "crash", "exit status 4; it last printed: last words"),
        ("os.abort()", "crash", "signal 6"),
        ("input()", "crash", "EOFError"),
        ("return iter(int, 1)", "crash", "goes on past"),
        ("time.sleep(1000)", "hang", "none within"),
        ("os.closerange(0, 50); time.sleep(1000)", "hang", "none within"),
        ("while True: print('x' * 100_000)", "flood", "does not end"),
        ("return 'yes'", "malformed answer", "'yes'"),
        ("return object()", "malformed answer", "object at"),
        ("return float('nan')", "malformed answer", "nan"),
    ],
)
def test_an_adapter_that_misbehaves_gets_a_finding_and_its_other_functions_are_still_audited(
    adapter, body, kind, words
):
    code = f"def encode(i, j, s):\n  if (i, j, s) == (0, 1, 1):\n    {body}\n  return right.encode(i, j, s)"
    code += "\npredict = right.predict"
    report = audit_implementation(adapter(code), timeout=5 if kind == "hang" else 600)
    (finding,) = report.findings
    assert (finding.kind, finding.instance) == (kind, {"i": 0, "j": 1, "s": 1})
    assert words in finding.observed
    assert report.functions[1].status == "pass"


def test_prints_are_no_fault(adapter):
    code = """
        print("loading")
        def predict(hypotheses, row):
            os.write(1, b'{"result": "from C"}\\n\\xff')
            return right.predict(hypotheses, row)
    """
    report = audit_implementation(adapter(code))
    assert report.ok
    assert "printed something" in str(report)


def test_an_empty_error_beside_a_result_is_no_error():
    answer = "any({*each} <= {*args['row']} for each in args['hypotheses'])"
    lines = "import json, sys", HELLO, "for line in sys.stdin:", " args = json.loads(line)['args']"
    assert audit_implementation(
        command=program(*lines, f" print(json.dumps(dict(result={answer}, error='')), flush=True)")
    ).ok


def test_a_rare_crash_of_a_sampler_is_repeated_by_its_snippet(adapter, paste):
    code = """
        def coupled_chain(rows, width, rng):
            assert rng.random() > 0.001, "unlucky"
            return right.coupled_chain(rows, width, rng)
    """
    (finding,) = audit_implementation(adapter(code)).findings
    assert "AssertionError: unlucky" in paste(finding).stderr


@pytest.mark.parametrize(
    ("lines", "kind", "words"),
    [
        (['input(); print(\'{"error": "no \\\\u001b[2J"}\', flush=True)'], "crash", "no \\x1b[2J"),
        (["input(); print('banana', flush=True)", "input()"], "malformed answer", "banana"),
        (["input(); print({'result': True}, flush=True)"], "malformed answer", "JSON object"),
        (["input(); print('{\"answer\": true}', flush=True)"], "malformed answer", "answer"),
        (["input(); print('{\"result\": ' + '[' * 10**5, flush=True)"], "malformed answer", "JSON object"),
        (['input(); print(\'{"result": false}\\n{"result": 1}\', flush=True)'], "malformed answer", "no request"),
        (["while True: print('y' * 10**5, end='')"], "flood", "does not end"),
    ],
)
def test_a_program_that_breaks_the_protocol_gets_a_finding(lines, kind, words):
    report = audit_implementation(command=program(HELLO, *lines), timeout=5 if words == "banana" else 600)
    assert report.findings[0].kind == kind
    assert words in str(report)
    assert "\x1b" not in str(report)


@pytest.mark.parametrize("when", ["True", "number == 3"])
@pytest.mark.parametrize("cut", [0, 5, -1])
def test_a_reply_too_many_is_not_taken_for_a_wrong_answer_however_late_it_comes(when, cut, tmp_path):
    command = program(
        "import json, os, sys, time",
        HELLO,
        "for number, line in enumerate(sys.stdin):",
        " args = json.loads(line)['args']",
        " answer = any({*each} <= {*args['row']} for each in args['hypotheses'])",
        " reply = json.dumps(dict(result=answer)).encode() + b'\\n'",
        f" if {when}: os.write(1, reply + reply[:{cut}]); time.sleep(0.02); os.write(1, reply[{cut}:])",
        " else: os.write(1, reply)",
    )
    report = audit_implementation(command=command, timeout=30)
    assert [finding.observed for finding in report.findings] == ["a reply to no request"]
    (tmp_path / "saved.json").write_text(json.dumps(report.to_json()))
    again = audit_implementation(command=command, timeout=30, replay=tmp_path / "saved.json")
    assert [finding.observed for finding in again.findings] == ["a reply to no request"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import no_such_module", "cannot be imported: ModuleNotFoundError.*adapter.py, line 4"),
        ("def encode(:", "cannot be imported: SyntaxError.*line 4"),
        ("os._exit(0)", "cannot be imported: the process ended"),
        (
            "def coupled_chian(): pass",
            "The names are encode, decode, .* Did you mean coupled_chain for 'coupled_chian'",
        ),
        ("encode, LIMITS = right.encode, {'bit': 3}", "no limit 'bit'.*Did you mean bits"),
    ],
)
def test_an_adapter_that_cannot_be_used_is_an_error_of_one_line(adapter, code, message):
    with pytest.raises(InputError, match=message) as error:
        audit_implementation(adapter(code))
    assert "\n" not in str(error.value)


def test_a_misspelt_function_beside_a_known_one_is_pointed_out(adapter):
    report = audit_implementation(adapter("predict = right.predict\ndef decod(n): pass\ndef closure(): pass"))
    assert report.notes == ["'decod' was not audited. Did you mean decode?"]


def test_the_error_of_a_program_that_cannot_start_is_quoted_though_a_stack_follows_it():
    with pytest.raises(InputError, match="Error: no such module"):
        audit_implementation(command=program("exit('Error: no such module\\n  at load\\n  at main\\n}')"))


def test_a_script_in_another_language_is_sent_to_the_option_for_it(tmp_path):
    (tmp_path / "chain.js").write_text("const x = 1;")
    with pytest.raises(InputError, match="with --command"):
        audit_implementation(tmp_path / "chain.js")


def test_a_program_that_does_not_flush_is_told_to():
    with pytest.raises(InputError, match="flush"):
        audit_implementation(command=program("input(); input()"), timeout=0.05)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_an_audit_that_is_interrupted(adapter, tmp_path, ending):
    pids = tmp_path / "pids"
    code = f"""
        import pathlib, signal, subprocess
        ways = {{}}, {{"process_group": 0}}, {{"start_new_session": True}}
        def encode(i, j, s):
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            others = [subprocess.Popen(["sleep", "100"], **apart) for apart in ways]
            pathlib.Path({str(pids)!r}).write_text(" ".join(map(str, [os.getpid(), *(each.pid for each in others)])))
            time.sleep(100)
    """
    main = "import signal, sys; from lemmata.verification.cli import main"
    main += "; signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    with subprocess.Popen([sys.executable, "-c", main, "audit", adapter(code)], stderr=subprocess.PIPE) as audit:
        wait_until(lambda: pids.exists() and pids.read_text())
        audit.send_signal(ending)
        assert b"Traceback" not in audit.communicate(timeout=60)[1]
    assert audit.returncode == (130 if ending == signal.SIGINT else -ending)
    wait_until(lambda: not any(is_running(int(pid)) for pid in pids.read_text().split()))
