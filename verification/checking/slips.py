"""Slips in a test that would pass for a verdict. Each makes the claim an `error` instead."""

import ast
import inspect
import math
import sys
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from numbers import Real
from types import CodeType
from typing import Any

from lemmata.impl.errors import InputError


def refuse_difference_of_form(expected: Any, observed: Any) -> None:
    """Refuse two values that Python finds unequal, though they may be the same to mathematics."""
    if (causes := _differences(expected, observed)) and None not in causes:
        raise InputError(f"expect was given values that differ only {causes[0]}, or return `a == b` if that counts")


def _differences(left: Any, right: Any) -> list[str | None]:
    """Return each way in which two values differ. None stands for a difference of substance."""
    if isinstance(left, Mapping) and isinstance(right, Mapping) and left.keys() == right.keys():
        return [cause for key in left for cause in _differences(left[key], right[key])]
    if isinstance(left, list | tuple) and isinstance(right, list | tuple) and len(left) == len(right):
        inner = [cause for pair in zip(left, right, strict=True) for cause in _differences(*pair)]
        mixed = isinstance(left, list) != isinstance(right, list)
        return inner + ["as a list and a tuple do: an instance arrives as lists, so convert one"] * mixed
    with suppress(ArithmeticError, TypeError, ValueError):
        if left == right:
            return []
        has_float = isinstance(left, float) or isinstance(right, float)
        if has_float and isinstance(left, Real) and isinstance(right, Real):
            close = math.isclose(left, right, abs_tol=1e-12)
            return ["by the rounding of floats: use fractions" if close else None]
        sympy = sys.modules.get("sympy")  # if it is not loaded, neither value is one of its terms
        if (
            sympy
            and (isinstance(left, sympy.Expr) or isinstance(right, sympy.Expr))
            and sympy.simplify(left - right) == 0
        ):
            return ["in how sympy writes them: expect 0 of their simplified difference"]
    return [None]


def refuse_failed_search(test: Callable[..., Any]) -> None:
    """Refuse the None of a test that ends by looking for a reason to answer True, and may have found none."""
    function = test.func if isinstance(test, partial) else test
    if (code := getattr(inspect.unwrap(function), "__code__", None)) and _ends_in_a_search(code):
        raise InputError(
            "the test ends without an answer where it does not return True: end it with `return False`, "
            "or with `return None` if such an instance is outside the hypotheses"
        )


@cache
def _ends_in_a_search(code: CodeType) -> bool:
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError):  # there is no source, or it is part of a line
        return False
    if not isinstance(definition, ast.FunctionDef) or definition.name != code.co_name:
        return False
    last = definition.body[-1]
    parts = list(ast.walk(last))
    returned = {ast.unparse(part) for part in parts if isinstance(part, ast.Return)}
    can_fail = any(isinstance(part, ast.Assert | ast.Yield | ast.YieldFrom) for part in parts)
    return returned == {"return True"} and not can_fail and not isinstance(last, ast.Return)
