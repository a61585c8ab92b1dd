"""What `lemmata.impl.inference` promises beyond the paper: its limits, its conventions and its economy.

These stand apart so that a slip in one of them refutes no claim about the paper's algorithms.
"""

from lemmata.theory.claim import Claim

strategies = Claim(
    "impl.inference.strategies",
    "strategies see what they should, and do as they are named",
    "A view shows its position, the indices that fit and the values so far, and refuses a later value. Transitions "
    "that are no exact law are refused, as are negative values and a prior with a zero or of the wrong length. "
    "`first_inconsistency` and `is_consistent` find where a hypothesis is undefined or unfit. `Enumeration` names "
    "the least index that fits, if its budget reaches it, and `GreatestFitting` the greatest. Both are undefined "
    "once none fits. `Superstitious` changes its mind just when it is refuted. `AfterPrefix` names 0 while all values "
    "are 0, and then follows its strategy.",
    expect="bounded",
)

coins = Claim(
    "impl.inference.coins",
    "the samplers are sparing with their coins",
    "A step of BF that is certain draws nothing. One try of `RejectionBF` flips just enough coins to spell an index, "
    "and `ComputableBF` counts each index that it draws. To accept a proposal or not, the paper's prior flips coins "
    "that narrow down a number in [0, 1]. It flips no more once the probability of accepting lies outside the "
    "interval that is left, by more than 2^-16 of its length.",
    expect="bounded",
)

rounding = Claim(
    "impl.inference.rounding",
    "rounded laws are short, and allow for the worst rounding",
    "`rounded_bf_chances` gives each P_m rounded to a float. The enclosed law of the mind changes has no term past "
    "the number of steps with P_m > 0, has at most 50 terms more than twice its mean, and leaves out less than 1e-20. "
    "An enclosure's error covers the worst case of its roundings, and is at most 2^-45 more than four times that. "
    "Each of some falling weights gets its share of itself and the later ones to within 64 roundings.",
    expect="bounded",
)

closed_forms = Claim(
    "impl.inference.closed_forms",
    "the closed forms of Lemmas 2 and 4 are right",
    "`tail` is T_n(k), `enclose_tail` encloses it tightly, and `lemma2_bound` is ln(1/pi_n) to 11 places. `bf_block` "
    "has the target and the certificate of the general block against BF. That is the very probability of k or more "
    "mind changes, and under equal weights it is T_n(k). By default, and for k >= 1, these are exact just if n <= "
    "2^14 and n k times the binary digits of the whole weight is at most 2^25. Otherwise they are low by at most "
    "`rounding`, which is small.",
    expect="bounded",
)

limits = Claim(
    "impl.inference.limits",
    "batches and priors are refused just past their limits",
    "A batch of BF's runs on some values is refused exactly if it takes more draws than the limit. Of a prior that is "
    "given, n weights are refused exactly if n as long as the last would pass the limit on digits. A block whose "
    "weights have too long a common denominator is enclosed, or refused if it had to be exact. A block with k >= n or "
    "e >= 1 is refused.",
    expect="bounded",
)

runs = Claim(
    "impl.inference.runs",
    "seeded runs repeat, and are counted",
    "One seed gives one batch of BF's runs, and one score of a block. A batch has as many paths as were asked for, "
    "even on no values, and counts the mind changes of each. A score gives the mean of its counts. If all its runs "
    "soon name the survivor, they end as soon as they do and the block's rows have ended.",
    expect="sampled",
)

cuts = Claim(
    "impl.inference.cuts",
    "the block is cut by its rule",
    "Each cut takes the least live index of the greatest potential, as soon as that reaches its threshold. The "
    "certificate is the probability that k or more cuts hit the hypothesis, and naming none, or a function of another "
    "block, is no hit. The rows end at the last cut, the lazy block has the same ones, and against a strategy that "
    "ignores it gamma only shifts them. A block stalls just when `patience` columns in a row have had no cut. By "
    "default that is 200, gamma is one 0, e is 1/10, and a score has 2,000 runs and a confidence of 99%.",
    expect="bounded",
)

clock = Claim(
    "impl.inference.clock",
    "the clocked block rations its work by the clock",
    "On t units of fuel, a machine's step is followed through t choices and 64 (t + 1) replays. Its own code gets "
    "instructions in proportion to t + 1, and work done on its behalf is free. A tick follows 256 (t + 1) runs. The "
    "cuts and the certificate are those of the runs that are seen within these rations. After `patience` ticks with "
    "no cut, by default 32, the block stalls and certifies nothing.",
    expect="bounded",
)
