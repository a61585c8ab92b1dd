"""Listing concepts beside pyfim (`pip install pyfim`), and the other things that are done with a listing.

Each side starts from the rows in memory in its own form, and ends with intents and supports in memory.
"""

import json
import tempfile
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import shapes
from harness import EXAMPLES, Case, Row, Timed, Unavailable, lemmata, timed

from lemmata.impl.fca import (
    Concepts,
    concepts,
    count_concepts,
    lattice_svg,
    mask_of,
    member_lists,
    stream_concepts,
    write_context,
)

GENERATED = [
    ("tic-tac-toe, 958 x 29", shapes.tic_tac_toe, 0),
    ("random 1,000 x 100 at 10%", shapes.uniform(1000, 100, 0.1), 0),
    ("sparse 10,000 x 1,000 at 1%", shapes.uniform(10_000, 1000, 0.01), 0),
    ("baskets 20,000 x 4,000", shapes.baskets(20_000, 4000, 10), 0),
    ("baskets 100,000 x 2,000, support 20", shapes.baskets(100_000, 2000, 10), 20),
    ("dense 100 x 40 at 55%", shapes.uniform(100, 40, 0.55), 0),
    ("wide 40 x 3,000 at 20%", shapes.uniform(40, 3000, 0.2), 0),
    ("wide 60 x 2,000 at 15%, support 5", shapes.uniform(60, 2000, 0.15), 5),
    ("tall 100,000 x 20 at 30%", shapes.uniform(100_000, 20, 0.3), 0),
    ("tall 100,000 x 16 at 80%", shapes.uniform(100_000, 16, 0.8), 0),
    ("tall 200,000 x 60 at 3%", shapes.uniform(200_000, 60, 0.03), 0),
    ("contranominal 20", shapes.contranominal(20), 0),
    ("ordinal 1,200", shapes.ordinal(1200), 0),
    ("interordinal 400", shapes.interordinal(400), 0),
    ("300,000 copies of 60 rows x 40", shapes.repeated(shapes.uniform(60, 40, 0.5), 300_000), 0),
    ("600 x 1,000 copies of 40 columns", shapes.repeated_columns(shapes.uniform(600, 40, 0.25), 1000), 0),
    ("band 5,000 x 5,000", shapes.band(5000, 10), 0),
    ("survey 200,000 x 48, support 200", shapes.survey(200_000, 12, 4), 200),
    ("documents 2,000 x 20,000, support 3", shapes.baskets(2000, 20_000, 40), 3),
]
FILES = [("mushroom", "mushroom.dat", 0), ("chess, support 1,918", "chess.dat", 1918)]
PEER_NOTICEABLE = 0.05  # the target for a single input applies where pyfim takes longer than this


def by_lemmata(make: shapes.Maker, support: int) -> Concepts:
    return concepts(shapes.unprepared(make()), min_support=support)


@lru_cache(1)
def item_lists(make: shapes.Maker) -> list[list[int]]:
    items, starts = member_lists(make().row_words)
    return [items[start:end].tolist() for start, end in pairwise(starts)]


def by_pyfim(make: shapes.Maker, support: int, case: Case) -> Timed:
    try:
        import fim
    except ImportError:
        raise Unavailable("not installed") from None
    rows = item_lists(make)
    runs = [
        timed(partial(miner, rows, target="c", supp=-max(support, 1), zmin=0)) for miner in (fim.eclat, fim.fpgrowth)
    ]
    fastest = min(runs, key=lambda run: run.seconds)
    if fastest.seconds <= PEER_NOTICEABLE:
        case.speedup = None
    return fastest


def agree(ours: Concepts, closed: list) -> bool:
    """Compare intents and supports, but for the top and an empty bottom, which pyfim leaves out."""
    height = ours.context.height
    inner = ours[(ours.supports > 0) & (ours.supports < height)]
    theirs = [(mask_of(items), support) for items, support in closed if support < height]
    return sorted(zip(inner.intent_masks(), inner.supports.tolist(), strict=True)) == sorted(theirs)


def cases(data: Path | None) -> Iterator[Case | Row]:
    ratios = []
    for name, make, support in [(name, shapes.from_folder(data, file), n) for name, file, n in FILES] + GENERATED:
        if make is None:
            yield Row(f"concepts: {name}", "not run: needs --data")
            continue
        case = Case(f"concepts: {name}", partial(by_lemmata, make, support), None, "pyfim", agree, speedup=3)
        case.peer = partial(by_pyfim, make, support, case)
        yield case
        ratios += [case.row.ratio] if case.row and case.row.ratio else []
    if ratios:
        mean = geometric_mean(ratios)
        yield Row(f"concepts: geometric mean of {len(ratios)} inputs", "", "pyfim", mean, "8x", mean >= 8)

    small = EXAMPLES / "quadrangles.cxt"
    yield Case("lemmata concepts, a small file", partial(lemmata, "concepts", small), seconds=1.5)
    if mushroom := data and next(data.rglob("mushroom.dat"), None):
        count = partial(lemmata, "concepts", mushroom, "--count")
        yield Case("lemmata concepts --count, mushroom", count, check=lambda printed: printed == "238710\n")
        listed = partial(lemmata, "concepts", mushroom)
        yield Case("lemmata concepts, mushroom", listed, check=lambda printed: printed.count("\n") == 238_710)

    context = shapes.contranominal(20)()
    yield Case("count_concepts, contranominal 20", partial(count_concepts, context), check=lambda count: count == 2**20)
    yield Case(
        "stream_concepts with extents, contranominal 20",
        lambda: sum(len(batch.extent_words) for batch in stream_concepts(context)),
        check=lambda count: count == 2**20,
    )
    drawn = partial(lattice_svg, shapes.contranominal(9)())
    yield Case("lattice_svg, 512 concepts", drawn, check=lambda svg: "</svg>" in svg)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.cxt")
        write_context(shapes.tic_tac_toe(), path)
        yield Case(
            "lemmata concepts --json, tic-tac-toe",
            partial(lemmata, "concepts", path, "--json"),
            check=lambda printed: len(json.loads(printed)["concepts"]) == 59_505,
        )
        yield Case(
            "lemmata concepts --draw, a small file",
            partial(lemmata, "concepts", small, "--draw", path.with_suffix(".svg")),
        )
