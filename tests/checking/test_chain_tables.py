"""Exact figures for Vinogradov's chains, worked out apart from this code. The oracle and the chains must give them."""

from fractions import Fraction as F
from math import comb

import pytest

from lemmata.impl import fca
from lemmata.theory.laws import conditioned, total_variation
from lemmata.theory.vinogradov import oracle
from lemmata.verification import exact_law, small_contexts, stationary_law
from lemmata.verification.checking import chain_laws

POSITIVE, NEGATIVE = "10111/01001", "10110/01010"

# For each context: E T, then each concept as extent:intent, its output probability and its stationary probability.
TABLES = {
    "1": "0; 1:A 1 1",
    "00": "1; :AB 2/3 2/3; 1: 1/3 1/3",
    "10/00": "5/3; :AB 5/12 1/3; 1:A 1/6 1/3; 12: 5/12 1/3",
    "10/00/00": "3/2; :AB 3/10 1/4; 1:A 1/10 1/4; 123: 3/5 1/2",
    "111/110/100": "5/2; 1:ABC 5/12 1/3; 12:AB 1/6 1/3; 123:A 5/12 1/3",
    "100/010/001": "3; :ABC 1/3 2/7; 1:A 1/9 1/7; 2:B 1/9 1/7; 3:C 1/9 1/7; 123: 1/3 2/7",
    "100/110/001": "47/15; :ABC 11/45 2/9; 2:AB 1/5 2/9; 3:C 1/9 1/9; 12:A 1/5 2/9; 123: 11/45 2/9",
    "011/101/110": """11/2; :ABC 1/8 1/8; 1:BC 1/8 1/8; 2:AC 1/8 1/8; 3:AB 1/8 1/8;
        12:C 1/8 1/8; 13:B 1/8 1/8; 23:A 1/8 1/8; 123: 1/8 1/8""",
    POSITIVE: "49/12; :ABCDE 3/8 3/8; 1:ACDE 3/8 3/8; 2:BE 1/8 1/8; 12:E 1/8 1/8",
    NEGATIVE: "35/12; :ABCDE 11/18 37/72; 1:ACD 7/36 17/72; 2:BD 7/72 11/72; 12:D 7/72 7/72",
    f"{POSITIVE}/{NEGATIVE}": """123659/26600; :ABCDE 4867/18900 6559/34200; 1:ACDE 21437/179550 5861/34200;
        2:BE 21463/718200 1613/34200; 4:BD 9283/239400 1991/34200; 12:E 1469/39900 941/17100;
        13:ACD 42913/179550 2363/11400; 24:B 3403/119700 1237/34200; 134:D 1348/12825 83/684;
        1234: 52097/359100 1909/17100""",
    f"{POSITIVE}/{NEGATIVE}/10101": """9458803/1855728; :ABCDE 294667/1159830 371/2630;
        1:ACDE 1217059/18557280 521/5260; 2:BE 38981/1767360 381/10520; 4:BD 38981/1767360 381/10520;
        13:ACD 1336913/18557280 133/1315; 15:ACE 1336913/18557280 133/1315; 24:B 3207/147280 48/1315;
        134:D 285989/4639320 799/10520; 125:E 285989/4639320 799/10520; 135:AC 37262/579915 299/2630;
        12345: 656093/2319660 963/5260""",
}


def known(marks):
    """Return the mean length, the law of the output and the stationary law."""
    mean, *rows = (entry.split() for entry in TABLES[marks].split(";"))
    return F(*mean), *({row[0]: F(row[column]) for row in rows} for column in (1, 2))


def named(law):
    def name(concept):
        extent, intent = (fca.members(side) if isinstance(side, int) else sorted(side) for side in concept)
        return "".join(str(g + 1) for g in extent) + ":" + "".join("ABCDE"[m] for m in intent)

    return {name(concept): chance for concept, chance in law.items()}


def coupled(marks):
    return exact_law(fca.CoupledChain(fca.Context.from_marks(marks)))


@pytest.mark.parametrize("marks", TABLES)
def test_output_laws_mean_lengths_and_stationary_laws_are_the_known_ones(marks):
    mean, output, stationary = known(marks)
    context, plain = fca.Context.from_marks(marks), oracle.Context.parse(marks)
    for law in coupled(marks), exact_law(fca.LazyChain(context)), chain_laws.coupled_law(plain):
        assert (named(law), law.mean_length) == (output, mean)
    for law in stationary_law(fca.MonotonicChain(context)), chain_laws.monotonic_law(plain):
        assert named(law) == stationary


def test_the_smallest_context_whose_output_is_not_stationary_has_a_geometric_length():
    law = coupled("10/00")
    assert [1 - law.length_cdf(t) for t in range(1, 6)] == [F(2, 4**t) for t in range(1, 6)]


@pytest.mark.parametrize(("cap", "end", "middle"), [(1, F(1, 2), 0), (2, F(3, 7), F(1, 7)), (3, F(13, 31), F(5, 31))])
def test_the_stopped_chain_has_the_law_given_a_short_run(cap, end, middle):
    stopped = exact_law(fca.StoppedChain(fca.CoupledChain(fca.Context.from_marks("10/00")), cap))
    assert stopped == coupled("10/00").within(cap)
    assert [named(stopped).get(concept, 0) for concept in (":AB", "1:A", "12:")] == [end, middle, end]


def test_a_realised_cap_can_move_the_law_by_more_than_the_averaged_bound():
    law = coupled("011/101/110/000")
    assert (law.length_cdf(1) ** 2, total_variation(law, law.within(2))) == (F(1, 49), F(2, 5))


def test_the_nonmonotonic_chain_on_the_positive_quadrangles():
    law = stationary_law(fca.NonMonotonicChain(fca.Context.from_marks(POSITIVE)))
    assert named(law) == {":ABCDE": F(3, 10), "1:ACDE": F(3, 10), "2:BE": F(1, 5), "12:E": F(1, 5)}


@pytest.mark.parametrize("marks", [marks for marks in TABLES if marks.count("/") < 3])
def test_coupling_from_the_past_is_stationary_and_looks_back_as_far_as_the_coupled_chain_runs(marks):
    mean, _, stationary = known(marks)
    law = exact_law(fca.PastChain(fca.Context.from_marks(marks)))
    assert (named(law), law.mean_length) == (stationary, mean)


@pytest.mark.parametrize(("n", "mean"), [(1, 1), (2, 3), (3, F(11, 2)), (4, F(25, 3)), (5, F(137, 12))])
def test_the_contranominal_scale_collects_coupons(n, mean):
    law = coupled("/".join("1" * g + "0" + "1" * (n - g - 1) for g in range(n)))
    assert (set(law.values()), law.mean_length) == ({F(1, 2**n)}, mean)


@pytest.mark.parametrize("n", [2, 3, 5, 10, 20])
def test_the_staircase_meets_within_four_steps_on_average(n):
    law = coupled("/".join("1" * g + "0" * (n - g) for g in range(n)))
    assert law.mean_length == F(n * (2 * n + 1), comb(n + 2, 2))


def test_output_and_stationary_laws_differ_on_20_of_the_36_contexts_of_three_by_three():
    square = [oracle.Context.of(**c) for c in small_contexts() if len(c["rows"]) == c["width"] == 3]
    gaps = [total_variation(chain_laws.coupled_law(c), chain_laws.monotonic_law(c)) for c in square]
    assert (len(gaps), sum(map(bool, gaps)), max(gaps)) == (36, 20, F(7, 30))


def test_the_square_blocks_two_of_the_negative_concepts():
    obstacles = oracle.Context.parse(POSITIVE).rows
    law = chain_laws.coupled_law(oracle.Context.parse(NEGATIVE))
    accepted = conditioned(law, lambda concept: not oracle.has_obstacle(concept, obstacles))
    assert named(accepted) == {":ABCDE": F(44, 51), "2:BD": F(7, 51)}
