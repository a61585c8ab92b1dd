"""Slips in a test that would pass for a verdict. Each makes the claim an `error` instead."""

import ast
import cmath
import dis
import inspect
import sys
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from numbers import Real
from types import CodeType
from typing import Any

from lemmata.impl.errors import InputError

_SEQUENCES = list, tuple, range


def refuse_difference_of_form(expected: Any, observed: Any) -> None:
    """Refuse two values that Python finds unequal, though they may be the same to mathematics."""
    if (causes := _differences(expected, observed)) and None not in causes:
        raise InputError(f"expect was given values that differ only {causes[0]}, or return `a == b` if that counts")


def _differences(left: Any, right: Any) -> list[str | None]:
    """Return each way in which two values differ. None stands for a difference of substance."""
    if isinstance(left, Mapping) and isinstance(right, Mapping):
        if left.keys() == right.keys():
            return [cause for key in left for cause in _differences(left[key], right[key])]
        laws = [
            {key: part for key, part in law.items() if not (isinstance(part, Real) and part == 0)}
            for law in (left, right)
        ]
        if laws[0].keys() == laws[1].keys():
            return [*_differences(*laws), "in entries of 0, which a law leaves out: drop them"]
    if hasattr(left, "tolist") and type(left) is type(right):  # matrices
        return _differences(left.tolist(), right.tolist())
    if isinstance(left, _SEQUENCES) and isinstance(right, _SEQUENCES) and len(left) == len(right):
        inner = [cause for pair in zip(left, right, strict=True) for cause in _differences(*pair)]
        mixed = not any(isinstance(left, kind) and isinstance(right, kind) for kind in _SEQUENCES)
        return inner + ["as a list and a tuple do: an instance arrives as lists, so convert one"] * mixed
    with suppress(ArithmeticError, TypeError, ValueError):
        if left == right:
            return []
        if isinstance(left, float | complex) or isinstance(right, float | complex):
            close = cmath.isclose(left, right, abs_tol=1e-12)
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
    *_, last = definition.body[0], *(part for part in definition.body if not ast.unparse(part).startswith("print("))
    parts = list(ast.walk(last))
    returned = {ast.unparse(part) for part in parts if isinstance(part, ast.Return)}
    if isinstance(last, ast.For | ast.While) and not last.orelse and not code.co_flags & inspect.CO_GENERATOR:
        return bool(returned - {"return", "return None"})
    steps = (part.value if isinstance(part, ast.Expr) else part for part in parts if isinstance(part, ast.stmt))
    can_fail = any(isinstance(step, ast.Assert | ast.Call | ast.Yield | ast.YieldFrom) for step in steps)
    return returned == {"return True"} and not can_fail and not isinstance(last, ast.Return)


def refuse_comparison_with_a_tuple(*functions: Any) -> None:
    """Refuse code that asks whether its instance is some tuple. It arrives as a list, so it never is."""
    for code in (function.__code__ for function in functions if inspect.isfunction(function)):
        steps = [(step.opname, step.argval) for step in dis.get_instructions(code)]
        # From Python 3.13, one instruction may store two names.
        stores = (names for operation, names in steps if operation.startswith("STORE_FAST"))
        stored = {name for names in stores for name in (names if isinstance(names, tuple) else [names])}
        name = code.co_varnames[0] if code.co_argcount else None
        for (load, loaded), (_, other), (compare, _) in zip(steps, steps[1:], steps[2:], strict=False):
            is_instance = load.startswith("LOAD_FAST") and loaded == name and name not in stored
            among = (
                other if compare == "CONTAINS_OP" and isinstance(other, tuple) else [other] * (compare == "COMPARE_OP")
            )
            if is_instance and any(isinstance(constant, tuple) for constant in among):
                raise InputError(f"{name} arrives as a list, and so equals no tuple: compare tuple({name}) instead")
