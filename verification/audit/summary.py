"""The report on one function, drawn up from its examination."""

from dataclasses import asdict
from typing import Any

from lemmata.verification.audit.examination import Examination, Failure
from lemmata.verification.audit.report import FIRST_LOOK, SAVED, Finding, FunctionReport, Status
from lemmata.verification.audit.snippets import snippet
from lemmata.verification.conformance import Kind, Limits, Sampler
from lemmata.verification.report.phrases import plural

_INDUCE_ADVICE = "The printed loop counts repeats, and accepts bottom unless the limit min_parents is declared."
_HANG_ADVICE = "If it is only slow, raise --timeout, or declare its limits."
_BUDGET_NOTE = "The budget ended, so this may not have been shrunk or named."


def summarise(examination: Examination[Any], seconds: float, *, budget_ended: bool) -> FunctionReport:
    examined, session = examination.property, examination.session
    instances = sum(stage.instances for stage in examination.stages if stage.stage != FIRST_LOOK)
    draws = sum(stage.draws for stage in examination.stages)
    findings = [_finding(failure, examination, budget_ended) for failure in examination.failures]
    limits = {
        name: value
        for name, value in asdict(examined.limits).items()
        if name in examined.limited_by and value != getattr(Limits(), name)
    }
    covered = plural(instances, "instance") + (f" and {plural(draws, 'draw')}" if draws else "")
    status: Status
    if findings:
        status, summary = "fail", ", ".join(dict.fromkeys(finding.kind for finding in findings))
    elif budget_ended:
        status, summary = "incomplete", f"the budget ended before the stated power was reached, after {covered}"
    elif not instances:
        status, summary = "incomplete", "its limits leave nothing to ask"
    elif isinstance(examined, Sampler) or examination.stages[0].stage == SAVED:
        outside = examination.outside_limits
        status, summary = "pass", covered + f"; {outside} more now outside its limits" * (outside > 0)
    else:
        tiny, *others = examination.stages
        extent = examined.tiny_range + ", as far as its limits allow" * bool(limits)
        counts = ", ".join(f"{stage.instances:,} {stage.stage}" for stage in others)
        status, summary = "pass", f"{covered}: {tiny.instances:,} tiny ({extent}), {counts}"
    return FunctionReport(
        function=examined.function,
        subject=session.subject.name,
        about=session.greeting.about,
        status=status,
        summary=summary,
        statement=examined.statement,
        source=examined.source,
        limits=limits,
        instances=instances,
        draws=draws,
        seconds=round(seconds, 2),
        replayable=examination.replayable,
        stages=examination.stages,
        laws=examination.laws,
        findings=findings,
    )


def _finding(failure: Failure, examination: Examination[Any], budget_ended: bool) -> Finding:
    examined, session, by_chance = examination.property, examination.session, examination.replayable is False
    code, language = snippet(failure, session, by_chance=by_chance)
    hangs = failure.fault.kind is Kind.HANG
    advice = _INDUCE_ADVICE * (hangs and examined.function == "induce"), _HANG_ADVICE * hangs
    return Finding(
        function=examined.function,
        subject=session.subject.name,
        kind=failure.fault.kind.value,
        statement=examined.statement,
        source=examined.source,
        instance=failure.call.request()["args"],
        expected=failure.fault.expected,
        observed=failure.fault.observed,
        mistake=failure.mistake,
        note=" ".join(filter(None, [failure.note, *advice, _BUDGET_NOTE * budget_ended])) or None,
        snippet=code,
        language=language,
        seed=failure.seed,
        draws=failure.draws,
        earlier=[{"instance": call.instance, "seed": call.seed, "repeat": call.repeat} for call in failure.earlier],
        isolated=failure.isolated and not budget_ended and (failure.statistical or not by_chance),
    )
