"""From a labelled table to a model: scale the columns, then find hypotheses for each class against the others.

>>> frame = pd.DataFrame({"axis": ["side", "side", "corner", "corner"], "centre": [True, False, True, False]})
>>> model = learn(frame, ["circle", "circle", "none", "none"])
>>> model.method, [model.describe(hypothesis) for hypothesis in model.hypotheses]
('exhaustive', ['axis = side', 'axis = corner'])
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lemmata.impl.errors import InputError
from lemmata.impl.fca.learning.descent import Core
from lemmata.impl.fca.learning.model import Model
from lemmata.impl.fca.learning.scales import Levels
from lemmata.impl.fca.learning.scaling import Scaling
from lemmata.impl.fca.learning.search import Search
from lemmata.impl.fca.learning.settings import Settings
from lemmata.impl.fca.learning.voting import Hypothesis, Indices
from lemmata.impl.tables.cells import text_of

MAX_CLASSES = 1000


def learn(
    frame: pd.DataFrame,
    labels: ArrayLike,
    settings: Settings | None = None,
    *,
    target: str = "class",
    progress: Callable[[float, float], None] | None = None,
) -> Model:
    """Learn hypotheses that tell rows apart by their `labels`. The frame's index names the parents."""
    settings = settings or Settings()
    classes, numbers = _number_classes(labels, len(frame))
    sizes = np.bincount(numbers)
    positive = _positive(classes, settings.positive) if settings.rule == "printed" else None
    method = "coupled" if settings.sets_the_chain else settings.method
    # Value sets swell the lattice, which costs a descent nothing but swamps a listing or a blind chain.
    value_sets = method == "descent" or (method == "auto" and positive is None)
    scaling = Scaling.fit(frame, numbers, scales=settings.scales, max_cuts=settings.max_cuts, value_sets=value_sets)
    levels = scaling.levels(frame)
    kept = _not_outvoted(levels, numbers) if positive is None else np.arange(len(frame))
    search = Search(scaling, levels[kept], numbers[kept], classes, positive, settings)
    method, cores = search.run(method, progress)
    hypotheses = [
        Hypothesis(core.label, core.attributes, core.parents, _weight(core, times, sizes[core.label]))
        for core, times in cores.items()
        if core.parents >= settings.min_parents and positive in (None, core.label)
    ]
    hypotheses.sort(key=lambda hypothesis: (-hypothesis.parents, len(hypothesis.fragment), hypothesis))
    return Model(
        target=target,
        classes=classes,
        class_sizes=tuple(sizes.tolist()),
        positive=positive,
        scaling=scaling,
        hypotheses=hypotheses,
        example_names=[str(name) for name in frame.index[kept].tolist()],
        example_levels=levels[kept],
        method=method,
        notes=tuple(search.notes),
        layout=(*scaling.scales, target),
    )


def check_labelled(labels: ArrayLike) -> None:
    """Refuse a missing label. This comes first, since numpy would turn a NaN among words into the word "nan"."""
    missing = np.flatnonzero(pd.isna(np.array(labels, object) if isinstance(labels, list | tuple) else labels))
    if len(missing):
        raise InputError(f"the label of row {missing[0]} is missing. Leave such rows out.")


def _weight(core: Core, times: int, class_size: int) -> float:
    """Weigh a hypothesis by the share of its class that it explains, so that a rare class is not drowned."""
    return float(f"{times * max(core.parents, 1) / class_size:.4g}")


def _number_classes(labels: ArrayLike, rows: int) -> tuple[tuple[str, ...], Indices]:
    check_labelled(labels)
    labels = np.asarray(labels)
    if labels.shape != (rows,) or rows == 0:
        raise InputError(
            f"learning needs rows with one label each, but there are {rows} rows and {labels.size} labels."
        )
    numbers, classes = pd.factorize(labels, sort=True)
    if len(classes) > MAX_CLASSES:
        raise InputError(f"there are {len(classes):,} classes, past the limit of {MAX_CLASSES:,}. Group them.")
    names = tuple(map(text_of, classes))
    if len(set(names)) < len(names):
        raise InputError("two classes differ only in their type, as 1 and '1' do. Give all labels one type.")
    return names, numbers


def _positive(classes: tuple[str, ...], positive: Any) -> int:
    if len(classes) != 2:
        raise InputError(f"the printed rule needs two classes, but there are {len(classes)}. Use the vote.")
    if positive is None:
        return 1
    if text_of(positive) not in classes:
        raise InputError(f"the positive class must be {classes[0]!r} or {classes[1]!r}, not {positive!r}.")
    return classes.index(text_of(positive))


def _not_outvoted(levels: Levels, labels: Indices) -> Indices:
    """Return the rows whose class is the commonest among rows of the same levels, or in a tie the commoner overall.

    Otherwise a single mislabelled twin would be an obstacle to every hypothesis about all of them.
    """
    looks, _ = pd.factorize(np.array([row.tobytes() for row in np.ascontiguousarray(levels)], object))
    sizes = np.bincount(labels)
    pairs, counts = np.unique(looks * len(sizes) + labels, return_counts=True)
    look, label = np.divmod(pairs, len(sizes))
    ranked = np.lexsort((-sizes[label], -counts, look))
    winners = label[ranked][np.unique(look[ranked], return_index=True)[1]]
    return np.flatnonzero(winners[looks] == labels)
