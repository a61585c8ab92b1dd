"""The columns of a data frame, by name, and their cells as numbers, dates or text."""

import math
from collections.abc import Container

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lemmata.impl.errors import InputError
from lemmata.impl.tables.cells import is_missing, text_of


def by_name(frame: pd.DataFrame, *, among: Container[str] | None = None) -> dict[str, pd.Series]:
    """Return the frame's columns, or those `among` some names. Each must be the only one of its name."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a pandas DataFrame, not {type(frame).__name__}. VKFClassifier takes arrays too.")
    columns = {}
    for label, column in frame.items():
        if (name := str(label)) in columns:
            raise InputError(f"two columns are named {name!r}. Give each its own name.")
        if among is None or name in among:
            columns[name] = column
    return columns


def numbers(column: pd.Series) -> NDArray[np.float64]:
    """Return the cells as floats, with NaN for those that are missing."""
    if column.dtype.kind in "biuf":
        return column.to_numpy(float, na_value=np.nan)
    which, values = distinct(column)
    found = []
    for value in values:
        try:
            found.append(math.nan if is_missing(value, among_numbers=True) else float(value))
        except ValueError:
            raise InputError(f"the column {column.name!r} must hold numbers, but it holds {value!r}.") from None
    return np.array([*found, math.nan])[which]


def seconds(column: pd.Series) -> NDArray[np.float64]:
    """Return dates as seconds since 1970 began, with NaN for those that are missing."""
    dates = pd.to_datetime(column, format="ISO8601", utc=True, errors="coerce")
    for value in distinct(column[dates.isna()])[1]:
        if not is_missing(value):
            raise InputError(f"the column {column.name!r} must hold dates, such as 2027-01-31, but it holds {value!r}.")
    return np.where(dates.isna(), np.nan, dates.dt.tz_localize(None).to_numpy("datetime64[s]").astype(np.int64))


def distinct(column: pd.Series) -> tuple[NDArray[np.intp], list[str]]:
    """Return the text of the column's values, and which of them each cell holds: -1 for None and NaN."""
    mixed = column.dtype == object and pd.api.types.infer_dtype(column) != "string"
    which, values = pd.factorize(column.map(text_of, na_action="ignore") if mixed else column)
    return which, list(map(text_of, values))
