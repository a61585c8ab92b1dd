"""Entropy cuts: where to divide a column of numbers so that the classes come apart.

The article names the idea, and the details are ours. The interval whose rows hold the most class entropy is cut
where the entropy of its two parts is least, again and again.

>>> entropy_cuts(np.array([1.0, 2.1, 2.9, 7.3, 8.0]), np.array([0, 0, 0, 1, 1]), 4)
[5.0]
"""

import math
import sys

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lemmata.impl.arguments import whole_number
from lemmata.impl.compiled import compiled
from lemmata.impl.errors import InputError


def entropy_cuts(values: ArrayLike, labels: ArrayLike, most: int) -> list[float]:
    """Return at most `most` increasing cuts. `labels` are class numbers from 0, and NaN values are passed over."""
    values, labels = np.asarray(values, np.float64), np.asarray(labels)
    if values.ndim != 1 or labels.shape != values.shape:
        raise InputError(f"cuts need one label for each value, but there are {labels.size} for {values.size}.")
    if labels.size and (labels.dtype.kind not in "biu" or labels.min() < 0):  # the kernel indexes by them unchecked
        raise InputError("the labels must be class numbers from 0, such as np.unique(y, return_inverse=True)[1].")
    labels, most = labels.astype(np.intp, copy=False), min(whole_number(most, "the number of cuts"), len(values))
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    ranked = values[order]
    if len(ranked) < 2:
        return []
    counts = np.arange(len(ranked) + 1)
    places = _cut_places(ranked, labels[order], counts * np.log2(np.maximum(counts, 1)), int(labels.max()) + 1, most)
    return [_round_between(float(ranked[place - 1]), float(ranked[place])) for place in sorted(places)]


def _round_between(low: float, high: float) -> float:
    """Return a cut in (low, high] that reads well: a short decimal near the middle, or the next whole number."""
    gap = high - low
    if not math.isfinite(gap):
        return min(high, sys.float_info.max)  # JSON has no infinity
    if gap == 1 and high.is_integer():
        return high
    middle, coarsest = low + gap / 2, -math.floor(math.log10(gap))
    roundings = (round(middle, digits) for digits in range(coarsest, coarsest + 3))
    return next((cut for cut in roundings if low < cut <= high and abs(cut - middle) <= gap / 4), high)


@compiled
def _cut_places(
    values: NDArray[np.float64], labels: NDArray[np.intp], n_log_n: NDArray[np.float64], classes: int, most: int
) -> NDArray[np.intp]:
    """Return the positions in the sorted values before which to cut."""
    starts, ends = np.zeros(most + 1, np.intp), np.zeros(most + 1, np.intp)
    entropies, places = np.zeros(most + 1), np.zeros(most + 1, np.intp)
    ends[0] = len(values)
    entropies[0], places[0] = _best_cut(values, labels, n_log_n, classes, 0, len(values))
    for new in range(1, most + 1):
        chosen = 0
        for at in range(new):
            if entropies[at] > entropies[chosen]:
                chosen = at
        if entropies[chosen] == 0:
            return starts[1:new]
        starts[new], ends[new], ends[chosen] = places[chosen], ends[chosen], places[chosen]
        for at in (chosen, new):
            entropies[at], places[at] = _best_cut(values, labels, n_log_n, classes, starts[at], ends[at])
    return starts[1:]


@compiled
def _best_cut(
    values: NDArray[np.float64],
    labels: NDArray[np.intp],
    n_log_n: NDArray[np.float64],
    classes: int,
    start: int,
    end: int,
) -> tuple[float, int]:
    """Return the bits of class entropy in the rows start..end and where to cut them; 0 bits if no cut is of use."""
    left, right = np.zeros(classes, np.intp), np.zeros(classes, np.intp)
    terms = 0.0  # the sum of c log c over the class counts on both sides
    for at in range(start, end):
        right[labels[at]] += 1
    if right[labels[start]] == end - start or values[start] == values[end - 1]:
        return 0.0, start
    for count in right:
        terms += n_log_n[count]
    whole = n_log_n[end - start] - terms
    least, best, middle, choices = math.inf, start, start, 0
    for place in range(start + 1, end):
        moved = labels[place - 1]
        terms += n_log_n[left[moved] + 1] - n_log_n[left[moved]] + n_log_n[right[moved] - 1] - n_log_n[right[moved]]
        left[moved] += 1
        right[moved] -= 1
        if values[place - 1] < values[place]:
            choices += 1
            parts = n_log_n[place - start] + n_log_n[end - place] - terms
            if parts < least:
                least, best = parts, place
            if abs(2 * place - start - end) < abs(2 * middle - start - end):
                middle = place
    # A cut that gains less than it costs to name is chance, and tends to shave off an end. The column may still
    # matter together with another, and halving serves that best. A cut that leaves both sides pure always stands.
    return whole, best if least < 1e-6 or whole - least >= math.log2(choices) + 2 else middle
