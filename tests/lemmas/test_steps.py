"""The steps of a proof that a user writes."""

import pytest

from lemmata.verification import check

CLAIM = """
from lemmata.theory.analysis import harmonic
claim = Claim("mine.it", "", q * q + 1 > q)
proves(claim)(lambda proof: {})
"""


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("proof.conclude(by=harmonic)", "write by=[...]"),
        ("proof.finish(by=harmonic.at(1))", "write by=[...]"),
        ("proof.auto('positive', q > 0, by=harmonic)", "write by=[...]"),
        ("proof.have('positive', q > 0, given=q > 1)", "write given=[...]"),
        ("proof.induct('each', X, X >= 0, general=Y)", "write general=[...]"),
        ("proof.conclude(using=q)", "write using=[...]"),
        ("proof.conclude(by=[harmonic.at(n=q)])", "n takes a term of sort Int, not Real"),
        ("proof.conclude(by=[harmonic.at(m=1)])", "has only the variables n"),
        ("proof.conclude(by=[q > 0])", "a reason is a step, a claim or a definition"),
    ],
)
def test_a_step_that_is_called_wrongly_is_an_error_that_says_what_to_write(written, script, cause):
    (record,) = check(written(CLAIM.format(script)))["claims"]
    assert record["verdict"] == "error"
    assert cause in record["reason"]


def test_no_effort_does_not_lift_the_limit_on_the_solver(written):
    (record,) = check(written(CLAIM.format("proof.conclude(effort=0)")))["claims"]
    assert record["verdict"] == "unknown"
