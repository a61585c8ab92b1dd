"""`impl.fca.contexts`: names, equality and polars."""

from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import contexts
from lemmata.verification import bind, control, exhaustive, expect
from lemmata.verification.proofs.altered import altered
from lemmata.verification.proofs.conforming import Checks, Instance
from lemmata.verification.proofs.vinogradov.implementation.shared import LARGE, LARGER, NAMINGS, TWINS, cooked, framed

bind(contexts, fca=fca)


@exhaustive(contexts, NAMINGS, over="a frame of two rows, with and without other names")
def names_of_a_frame(instance: Instance, fca: Any) -> Any:
    (objects, attributes), context = instance["named"], framed(fca, **instance)
    return expect((tuple(objects or "ab"), tuple(attributes or "cd")), (context.objects, context.attributes))


@exhaustive(contexts, TWINS, over="contexts of one to three words a row")
def equal_contexts(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    twin = fca.Context.from_rows(context.rows, context.width)
    yield expect((True, hash(context)), (context == twin, hash(twin)), "equality and the hash, however it was made")
    renamed = fca.Context(context.matrix, objects=range(1, context.height + 1))
    for other in fca.Context(~context.matrix), renamed, context.rows:
        yield expect((False, False), (context == other, other == context), "equality with something else")


@exhaustive(contexts, LARGE, over="eight large contexts, on about eight sets of each side", deep=LARGER)
def polars(instance: Instance, fca: Any) -> Checks:
    context = cooked(fca, **instance)
    matrix, (height, width) = context.matrix, context.shape
    sets = [(0, 0), (2**height - 1, 2**width - 1)]
    sets += [(2**g | 2 ** (g // 2), context.rows[g] & context.rows[g // 2]) for g in range(0, height, 1 + height // 6)]
    for extent, intent in sets:
        having, shared = matrix[:, fca.members(intent)].all(axis=1), matrix[fca.members(extent)].all(axis=0)
        expected = [fca.mask_of(np.flatnonzero(side).tolist()) for side in (having, shared)]
        yield expect(expected, [context.extent(intent), context.intent(extent)], "the polars")


control(
    contexts,
    "a frame's labels are dropped",
    fca=altered(fca, Context=lambda table, **names: fca.Context(np.asarray(table), **names)),
)
