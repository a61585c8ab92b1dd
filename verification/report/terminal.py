"""A run of `check`, and one claim of it, as a person reads them in a terminal."""

from collections import Counter

from rich.console import Console
from rich.table import Table
from rich.text import Text

from lemmata.verification.report.failures import Record, described, witness_lines
from lemmata.verification.report.phrases import plural

COLOURS = {"proved": "green", "derived": "cyan", "bounded": "blue", "sampled": "magenta", "refuted": "yellow"}
PIPED_WIDTH = 120


def console() -> Console:
    """Return stdout, on which no text of a user's is ever read as markup."""
    plain = Console(markup=False, highlight=False, emoji=False)
    if not plain.is_terminal:
        plain.width = PIPED_WIDTH
    return plain


def print_run(document: Record, out: Console) -> None:
    """Print a row for each claim, then each failure in full, then the totals."""
    claims, prefixes = document["claims"], document["prefixes"]
    folded = [claim for claim in claims if claim["ok"] and claim["id"] not in prefixes and is_support(claim)]
    if len(folded) == len(claims):
        folded = []
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in ("", "claim", "verdict"):
        table.add_column(heading, no_wrap=True)
    table.add_column("statement", no_wrap=True, ratio=1)
    table.expand = True
    for claim in claims:
        if claim not in folded:
            limits = f" (assuming {', '.join(claim['assuming'])})" if claim["assuming"] else ""
            limits += _left_out(claim)
            mark = Text("ok", "green") if claim["ok"] else Text("FAIL", "bold red")
            # A long title is cut short, but what a verdict assumes or leaves out must be seen.
            title = Text(claim["title"] + limits, no_wrap=not limits, overflow="fold" if limits else "ellipsis")
            table.add_row(mark, Text(claim["id"]), _verdict(claim), title)
    with out.capture() as captured:
        out.print(table)
    if claims:
        out.file.write("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()))
    else:
        out.print(f"{plural(len(document['axioms']), 'axiom')} spot-checked. Axioms are assumed, and get no verdict.")
    if folded:
        out.print(f"    and {plural(len(folded), 'supporting claim')}: {tally(folded)}", style="dim")
    failures = [record for record in (*document["axioms"], *claims) if not record["ok"]]
    for record in failures:
        heading, _, lines = described(record).partition("\n")
        out.print(Text.assemble("\n", (heading, "bold red"), "\n", lines), soft_wrap=True)
    out.print()
    totals = f"{plural(len(claims), 'claim')} in {document['seconds']:.1f} s: {tally(claims)}."
    out.print(totals, soft_wrap=True)
    if document["deep"]:
        out.print(second_solver(document), soft_wrap=True)
    if baseline := document.get("baseline"):
        found = baseline["regressions"]
        out.print(
            f"Against {baseline['file']}: {baseline['compared']} compared, {len(found)} regressed.", soft_wrap=True
        )
        for regression in found:
            out.print(f"  {regression['id']} {regression['what']}", style="bold red", soft_wrap=True)
    if document["not_run"]:
        out.print(f"Stopped at the first failure, with {len(document['not_run'])} not run.", style="bold red")
    elif failures:
        out.print(f"{len(failures)} fell short.", style="bold red")
    elif document["ok"]:
        out.print("Every claim reached its verdict.", style="bold green")


def _left_out(claim: Record) -> str:
    """A user's test may answer None by mistake, and just where the claim is false."""
    count = sum(piece["details"].get("left_out", 0) for piece in claim["evidence"])
    return f" (leaving out {plural(count, 'instance')})" if count and not claim["built_in"] else ""


def second_solver(document: Record) -> str:
    """Say how many of a deep run's solver steps cvc5 confirmed."""
    proofs = [
        piece["details"]
        for claim in document["claims"]
        for piece in claim["evidence"]
        if "solver_calls" in piece["details"]
    ]
    counts = [details["cvc5"] for details in proofs if "cvc5" in details]
    if proofs and not counts:
        return "No second solver was asked: install the extra [cvc5] for that."
    confirmed, asked = (sum(count[key] for count in counts) for key in ("confirmed", "asked"))
    return f"cvc5 confirmed {confirmed} of {asked} solver obligations."


def print_claim(record: Record, document: Record, out: Console) -> None:
    """Print all that is known of one claim or axiom."""
    out.print(Text.assemble((record["id"], "bold"), f": {record['title']}"))
    if source := record.get("source"):
        _section(out, "Source", f"{source['work']}, {source['place']} [{source['mark']}]", record["says"])
    statement = record["statement"]
    if "conclusions" in statement:
        ranges = ", ".join(variable["text"] for variable in statement["variables"])
        given = [f"given    {hypothesis['text']}" for hypothesis in statement["given"]]
        then = [f"{'and' if at else 'then':9}{part['text']}" for at, part in enumerate(statement["conclusions"])]
        received = statement["received"] and f"received {statement['received']}"
        _section(out, "Statement", ranges and f"for all  {ranges}", *given, *then, received)
        lines: list[str | Text] = []
        for named in statement["definitions"]:
            lines.append(Text(f"{named['name']}: {named['meaning']}", "dim"))
            lines += [f"  {equation['text']}" for equation in named["equations"]]
        _section(out, "Definitions", *lines)
    else:
        _section(out, "Statement", statement["text"])
    if "verdict" not in record:
        _section(out, "Axiom", f"{record['status']}; counterexamples: {record['reason']}")
        return
    _section(out, "Verdict", Text.assemble(_verdict(record), f" (must be {record['expect']}): {record['reason']}"))
    for piece in record["evidence"]:
        _section(out, f"Evidence: {piece['name']}", f"{piece['kind']}: {piece['summary']}", *_evidence(piece))
    others = {other["id"]: other for other in (*document["claims"], *document["axioms"])}
    premises = [others[used] for used in record["uses"] if used in others]
    _section(out, "Premises", *(f"{used['id']} ({used['verdict']}): {used['title']}" for used in premises))
    _section(out, "Axioms", *(f"{used}: {others[used]['statement']['text']}" for used in record["axioms"]))
    held = "holds" if record["expect"] == "refuted" else "refuted"
    controls = (f"{each['change']}: {held if each['works'] else 'DID NOT WORK'}" for each in record["controls"])
    _section(out, "Controls", *controls)
    if record["repeat"]:
        out.print(f"\nRepeat with: {record['repeat']}", soft_wrap=True)


def is_support(claim: Record) -> bool:
    """Say whether a claim is only a premise of those asked for, or a built-in lemma that no paper states."""
    helper = claim["built_in"] and claim["source"] is None and not claim["id"].startswith("impl.")
    return helper or not claim["selected"]


def _verdict(claim: Record) -> Text:
    return Text(claim["verdict"], COLOURS[claim["verdict"]] if claim["ok"] else "bold red")


def tally(claims: list[Record]) -> str:
    counts = Counter(
        "refuted as expected" if claim["ok"] and claim["verdict"] == "refuted" else claim["verdict"] for claim in claims
    )
    order = [*COLOURS, "refuted as expected", "vacuous", "unknown", "error"]
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in order if counts[verdict]) or "none"


def _evidence(piece: Record) -> list[str | Text]:
    lines: list[str | Text] = [piece["details"].get("argument", "")]
    for number, step in enumerate(piece["steps"], 1):
        reasons = f", from: {'; '.join(step['uses'])}" if step["uses"] else ""
        lines += [
            Text(f"{number}. {step['name']}", "bold"),
            f"   {step['text']}",
            Text(f"   by {step['rule']}{reasons}", "dim"),
        ]
    return [*lines, *(f"{label:9}{line}" for label, line in witness_lines(piece["witness"]).items() if line)]


def _section(out: Console, heading: str, *lines: str | Text) -> None:
    if any(lines):
        out.print(f"\n{heading}", style="bold")
        for line in filter(None, lines):
            shown = Text(line) if isinstance(line, str) else line
            indent = 2 + len(shown.plain) - len(shown.plain.lstrip())
            for wrapped in shown[indent - 2 :].wrap(out, max(20, out.width - indent)):
                wrapped.rstrip()
                out.print(Text(" " * indent) + wrapped, soft_wrap=True)
