import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from lemmata.impl.errors import InputError
from lemmata.impl.fca import Context, bits, concepts, mask_of, member_lists, members


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (1, 1), (63, 65), (64, 128), (2100, 70)])
def test_the_polars_are_what_the_chosen_rows_and_columns_share(shape):
    rng = np.random.default_rng(0)
    matrix = rng.random(shape) < 0.9
    context = Context(matrix)
    assert np.array_equal(context.matrix, matrix)
    for size in 0, 1, 5:
        objects, attributes = (rng.permutation(count)[:size] for count in shape)
        assert members(context.intent(mask_of(objects))) == np.flatnonzero(matrix[objects].all(axis=0)).tolist()
        assert (
            members(context.extent(mask_of(attributes))) == np.flatnonzero(matrix[:, attributes].all(axis=1)).tolist()
        )


def test_top_and_bottom_keep_a_full_column_and_a_full_row():
    context = Context.from_marks("XX/.X")
    assert (context.top, context.bottom) == ((0b11, 0b10), (0b01, 0b11))


def test_join_and_meet_are_the_least_and_the_greatest_bound(random_context):
    context = random_context(6, 6, 0.5)
    lattice = list(concepts(context))
    for left, right in product(lattice, repeat=2):
        above = [each for each in lattice if (left.extent | right.extent) & ~each.extent == 0]
        below = [each for each in lattice if each.extent & ~(left.extent & right.extent) == 0]
        assert context.join(left, right) == min(above, key=lambda each: each.extent.bit_count())
        assert context.meet(left, right) == max(below, key=lambda each: each.extent.bit_count())


def test_the_square_and_the_trapezoid_share_one_symmetry():
    context = Context.from_marks("10111/01001", objects=["square", "trapezoid"], attributes="ABCDE")
    both = context.add_object(context.add_object(context.bottom, 0), 1)
    assert context.attribute_names(both.intent) == ["E"]
    assert context.object_names(context.add_attribute(both, 1).extent) == ["trapezoid"]


@pytest.mark.parametrize("kind", [bool, int, float, object, "boolean", "Int64"])
def test_a_data_frame_brings_its_names(kind):
    context = Context(pd.DataFrame([[True, False], [True, True]], index=["a", "a"], columns=[7, "b"]).astype(kind))
    assert context == Context.from_rows([[0], 0b11], 2, objects="aa", attributes="7b")


def test_a_context_does_not_follow_later_changes_to_its_array():
    matrix = np.eye(2, dtype=bool)
    context = Context(matrix)
    matrix[:] = False
    assert context.rows == (1, 2)
    assert pickle.loads(pickle.dumps(context)) == context


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Context([[1.0, np.nan]]), "column 1 holds nan"),
        (lambda: Context(pd.DataFrame([[True, None]], dtype="boolean")), "column 1 holds <NA>"),
        (lambda: Context([[2]]), "holds 2"),
        (lambda: Context([["X"]]), "holds 'X'"),
        (lambda: Context([True]), "2-D"),
        (lambda: Context([[1], [1, 0]]), "equal length"),
        (lambda: Context([[1]], objects="ab"), "2 object names for 1"),
        (lambda: Context.from_rows([[2]], 2), "row 0: there is no attribute 2"),
        (lambda: Context.from_rows([[True, False]], 2), "no attribute True"),
        (lambda: Context.from_rows([4], 2), "bit mask"),
        (lambda: Context.from_rows([[]], 10**12), "past the limit"),
        (lambda: Context(sparse.coo_array((10**6, 10**6))), "past the limit"),
        (lambda: Context.from_words(np.array([[4]], np.uint64), 2), "past the 2"),
        (lambda: Context.from_marks("X./X"), "equal length"),
        (lambda: Context.from_marks("X.").row(-1), "no object -1"),
        (lambda: Context.from_marks("X.").extent(["misspelt"]), "bit mask"),
        (lambda: Context.from_marks("X.").intent(-1), "bit mask"),
        (lambda: concepts([[1]]), "expected a Context"),
    ],
)
def test_what_is_not_a_context_or_a_part_of_one_is_refused(build, cause):
    with pytest.raises(InputError, match=cause):
        build()


@pytest.mark.parametrize("most", [None, 1, 12, 500])
def test_members_are_listed_row_by_row(most):
    matrix = np.random.default_rng(0).random((9, 300)) < np.linspace(0, 1, 9)[:, None] ** 3
    elements, starts = member_lists(bits.pack(matrix), most)
    for row, start, end in zip(matrix, starts, starts[1:], strict=False):
        assert elements[start:end].tolist() == np.flatnonzero(row)[:most].tolist()
