"""Faulty implementations are caught, shrunk and named, and right ones pass however odd they are."""

import json
import re
from pathlib import Path

import pytest

from lemmata.verification import audit_implementation
from lemmata.verification.audit import sampling
from lemmata.verification.audit.report import FIRST_LOOK

ROOT = Path(__file__).parents[2]

EVERYDAY = {
    "encode__in_floats": "wrong answer",
    "encode__s_not_padded": "wrong answer",
    "decode__length_by_log2": "wrong answer",
    "decode__trailing_zeros_in_32_bits": "wrong answer",
    "bf__looks_at_the_last_value_only": "wrong law",
    "bf__randint_includes_its_end": "wrong law",
    "bf__one_uniform_for_every_redraw": "wrong law",
    "bf__gives_up_after_20_rejections": "wrong law",
    "block__ignores_the_weights": "wrong answer",
    "block__first_cut_inside_the_prefix": "wrong answer",
    "concepts__canonicity_in_32_bits": "duplicate",
    "concepts__intersects_pairs_of_rows_only": "missing inner concept",
    "closed_sets__support_as_a_float": "missing inner concept",
    "cbo_attribute__shift_wraps_at_64": "wrong answer",
    "coupled_chain__rounds_a_uniform": "wrong law",
    "coupled_chain__seeds_itself_with_a_byte": "wrong law",
    "induce__counts_draws": "wrong answer",
    "predict__skips_the_empty_intent": "wrong answer",
}
NAMED = {
    "bf__uniform_redraws": "redraws are uniform",
    "bf__redraws_at_every_step": "at every step",
    "bf__least_consistent_index": "least consistent index",
    "coupled_chain__independent_draws": "independent elements",
    "coupled_chain__no_closure": "no closure: ",
    "coupled_chain__no_closure_on_objects": "no closure on object steps",
    "coupled_chain__objects_only": "objects only",
    "coupled_chain__attributes_only": "attributes only",
    "coupled_chain__fifty_fifty": "50:50",
    "coupled_chain__last_attribute_never_drawn": "last attribute is never drawn",
    "coupled_chain__byte_modulo": "byte modulo",
    "coupled_chain__bare_bottom": "lower chain starts",
    "coupled_chain__bare_top": "upper chain starts",
    "coupled_chain__draws_that_move_the_lower": "move the lower chain",
    "coupled_chain__one_more_step": "one more step",
    "coupled_chain__stationary": "stationary law",
    "coupled_chain__from_the_past_with_fresh_draws": "fresh draws",
    "coupled_chain__lazy_without_polars": "no polar",
    "coupled_chain__lazy_compares_extents": "compares the extents",
    "coupled_chain__lazy_compares_both": "both sides",
    "coupled_chain__seeded_inside": "same answer",
    "induce__needs_a_parent": "min_parents 1",
    "induce__ignores_the_obstacles": "are ignored",
}
RIGHT = re.findall(r"def (\w+__\w+)", (ROOT / "tests/audit/subjects/unusual_but_right.py").read_text())


@pytest.mark.parametrize(("name", "kind"), EVERYDAY.items())
def test_an_everyday_fault_is_caught(subject, little_shrinking, name, kind):
    assert kind in [finding.kind for finding in audit_implementation(subject("everyday_faults", name)).findings]


@pytest.mark.parametrize(("name", "words"), NAMED.items())
def test_a_known_mistake_is_caught_and_named_alone(subject, little_shrinking, name, words):
    (finding,) = audit_implementation(subject("known_faults", name)).findings
    assert words in finding.mistake
    assert "; or " not in finding.mistake


@pytest.mark.parametrize("name", ["block__fixed_comb", "block__always_aims_at_the_most", "block__cuts_the_likeliest"])
def test_a_block_that_is_not_lemma_4_is_caught(subject, name):
    (finding,) = audit_implementation(subject("known_faults", name)).findings
    assert "Lemma 4" in finding.source.place
    assert len(finding.instance["orders"][0]) <= 5


@pytest.mark.parametrize("fault", ["repeats_one_answer_in_five", "reuses_a_buffer_of_100", "seed_cycles"])
def test_draws_that_hang_together_are_told_from_a_wrong_law(subject, little_shrinking, fault):
    (finding,) = audit_implementation(subject("known_faults", f"coupled_chain__{fault}")).findings
    assert finding.kind == "dependent draws"


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_implementation_passes_however_it_is_written(subject, few_draws, name):
    report = audit_implementation(subject("unusual_but_right", name))
    assert report.ok, str(report)
    assert (report.functions[0].replayable is False) == ("own_generator" in name) == ("not replayable" in str(report))


def test_the_example_adapter_passes_with_every_function(few_draws):
    report = audit_implementation(ROOT / "examples" / "adapter.py")
    assert [function.status for function in report.functions] == ["pass"] * 11


def test_a_total_variation_of_two_hundredths_on_one_chosen_instance_is_caught(adapter, little_shrinking):
    slightly_off = """
        def bf(table, prior, values, rng):
            if (len(table), prior) == (3, [2, 1, 5]):  # the first guess is 0 with probability 0.27, not 0.25
                prior = [27 * 6, 73, 73 * 5]
            return right.bf(table, prior, values, rng)
    """
    (finding,) = audit_implementation(adapter(slightly_off)).findings
    assert (finding.kind, finding.instance["prior"], finding.mistake) == ("wrong law", [2, 1, 5], None)


def test_a_slight_fault_is_not_named_after_a_mistake_whose_law_is_merely_close(adapter, little_shrinking, monkeypatch):
    monkeypatch.setattr(sampling, "QUICK_DRAWS", {FIRST_LOOK: 70_000, "tiny": 8, "generated": 8})
    favours_top = """
        from parts import sets_of
        def coupled_chain(rows, width, rng):
            context = sets_of(rows, width)
            if (rows, width) == ([[0], [], []], 2) and rng.random() < 0.04:
                return context.top
            return context.run(lambda: rng.randrange(context.size))
    """
    (finding,) = audit_implementation(adapter(favours_top)).findings
    assert (finding.kind, finding.mistake) == ("wrong law", None)


def test_a_fault_at_a_word_boundary_is_shrunk_to_that_boundary(subject, paste):
    finding = audit_implementation(subject("everyday_faults", "encode__in_floats")).findings[0]
    assert finding.instance == {"i": 0, "j": 52, "s": 0}
    assert int(paste(finding).stdout) == 2**53


def test_a_wrong_law_is_shrunk_to_its_smallest_context_and_its_snippet_shows_it(subject, paste, full_waits):
    report = audit_implementation(subject("known_faults", "coupled_chain__one_more_step"))
    (finding,) = report.findings
    assert (sorted(map(len, finding.instance["rows"])), finding.instance["width"]) == ([0, 1], 2)
    assert "lemmata" not in finding.snippet.replace(str(Path(report.subject).parent), "")
    rarest = paste(finding).stdout.splitlines()[-1]
    assert float(rarest.split()[0]) == pytest.approx(7 / 24, abs=0.05)
    assert sorted(report.functions[0].laws[0].exact) == pytest.approx([1 / 6, 5 / 12, 5 / 12])


@pytest.mark.parametrize(
    ("kept", "kind"), [("len(a) < len(rows)", "missing top"), ("len(b) < width", "missing bottom")]
)
def test_a_lone_concept_does_not_confuse_top_with_bottom(adapter, kept, kind, full_waits):
    code = f"def concepts(rows, width): return [(a, b) for a, b in right.concepts(rows, width) if {kept}]"
    (finding,) = audit_implementation(adapter(code)).findings
    assert (finding.kind, finding.instance) == (kind, {"rows": [[]], "width": 1})


def test_a_fault_that_needs_an_earlier_call_brings_that_call(subject, paste):
    finding = audit_implementation(subject("everyday_faults", "concepts__mutable_default")).findings[0]
    assert len(finding.earlier) == 1
    assert paste(finding).stdout == "[[[], [0]]]\n"
    assert finding.observed == "({}, {0}); missing ({0}, {})"


def test_a_wrong_law_that_needs_an_earlier_call_brings_that_call_and_is_not_replayed_as_mended(
    adapter, paste, tmp_path
):
    caches_the_prior = """
        priors = {}
        def bf(table, prior, values, rng):
            return right.bf(table, priors.setdefault(len(table), prior), values, rng)
    """
    report, saved = audit_implementation(adapter(caches_the_prior)), tmp_path / "saved.json"
    (finding,) = report.findings
    assert (finding.kind, len(finding.earlier)) == ("wrong law", 1)
    outcome, _, chance = finding.expected.partition(" with probability ")
    shown = {line[7:]: float(line[:6]) for line in paste(finding).stdout.splitlines()}
    assert abs(shown[outcome] - float(chance.split()[-1])) > 0.05
    saved.write_text(json.dumps(report.to_json()))
    assert audit_implementation(adapter(caches_the_prior), replay=saved).status == "fail"


def test_values_that_only_begin_alike_are_told_apart(subject, few_draws, little_shrinking):
    (finding,) = audit_implementation(subject("elusive_faults", "bf__compares_digits_as_text")).findings
    assert finding.kind == "wrong law"


def test_numbers_compared_by_identity_are_shrunk_to_257_and_the_snippet_shows_it(adapter, few_draws, paste, full_waits):
    code = """
        def bf(table, prior, values, rng):
            fits = [[int(a is b) for a, b in zip(row, values)] for row in table]
            return right.bf(fits, prior, [1] * len(values), rng)
    """
    (finding,) = audit_implementation(adapter(code)).findings
    assert finding.instance == {"table": [[257]], "prior": [1], "values": [257]}
    assert paste(finding).stdout == "[None]\n"


def test_a_rare_answer_of_a_sampler_that_ignores_the_seed_is_shrunk_and_its_snippet_shows_it(
    adapter, paste, full_waits
):
    code = """
        import random
        own = random.Random(1)
        def coupled_chain(rows, width, rng):
            return ([-1], []) if own.random() < 0.01 else right.coupled_chain(rows, width, own)
    """
    (finding,) = audit_implementation(adapter(code)).findings
    assert (finding.kind, finding.note) == ("not a concept", None)
    assert len(finding.instance["rows"]) + finding.instance["width"] <= 3
    assert "[[-1], []]" in paste(finding).stdout


def test_a_subject_that_is_slow_after_each_start_is_still_shrunk(adapter, full_waits):
    code = """
        import functools
        compile_once = functools.cache(lambda: time.sleep(0.3))
        def encode(i, j, s):
            compile_once()
            return right.encode(i, j, s) if i < 11 else os._exit(1)
        LIMITS = {"bits": 15}
    """
    (finding,) = audit_implementation(adapter(code), timeout=10).findings
    assert (finding.instance, finding.note) == ({"i": 11, "j": 1, "s": 0}, None)
    assert min(full_waits) > 0.3


def test_declared_limits_are_kept_and_reported(adapter):
    report = audit_implementation(
        adapter("from everyday_faults import encode__in_floats as encode\nLIMITS = {'bits': 53, 'max_objects': None}")
    )
    assert report.ok
    assert "bits 53" in str(report)
    assert "as far as its limits allow" in report.functions[0].summary


def test_induction_with_two_parents_passes_once_it_says_so(adapter, few_draws):
    code = """
        LIMITS = {"min_parents": 2}
        def induce(rows, width, obstacles, count, rng):
            found = []
            while len(found) < count:
                found += [each for each in right.induce(rows, width, obstacles, 1, rng) if len(each[0]) >= 2]
            return found
    """
    report = audit_implementation(adapter(code))
    assert report.ok
    assert report.functions[0].stages[-1].instances >= 6


def test_limits_that_leave_nothing_to_ask_are_no_pass(adapter):
    report = audit_implementation(adapter("LIMITS = {'bits': 1}\nencode = right.encode"))
    assert (report.status, report.ok) == ("incomplete", False)
