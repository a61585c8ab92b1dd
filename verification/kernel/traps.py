"""Catch what Python, sympy and z3 do silently to a formula while it is built, before the kernel could see it.

`(x == 1) and (y == 2)` is just `x == 1` to z3, `And(x <= y, x != y)` is just `x <= y` to sympy, and z3 cuts a Python
number down to fit. So, while a user's file or a statement's function runs, the methods at fault are watched.
"""

import linecache
import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import wraps
from itertools import product
from numbers import Integral, Rational, Real
from types import FrameType
from typing import Any
from unittest.mock import patch

import sympy as sp
import z3
from sympy.core.parameters import global_parameters
from sympy.logic.boolalg import Boolean, BooleanAtom, BooleanFunction

from lemmata.verification.kernel.frames import is_users, last_named, operations, places


@dataclass(frozen=True)
class Trap:
    """What went wrong, and the files and lines that were running, innermost first."""

    cause: str
    places: tuple[tuple[str, int], ...]


@dataclass
class _Watch:
    """`looked_up` holds the files that have looked for a z3 term in a collection, for an answer that no `if` took."""

    listener: Callable[[Trap], None]
    looked_up: set[str] = field(default_factory=set)


_MEMBERSHIP = "`in` compares terms as text, and gives True or False at once: write an Or of equations"
_NUMERAL = re.compile(r"\s*[-+]?(\d+\s*/\s*\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)\s*", re.ASCII)
_VOCABULARY = ("z3.z3", "lemmata.theory.terms", "lemmata.theory.numbers")
_ARITHMETIC = (z3.Z3_OP_ADD, z3.Z3_OP_SUB, z3.Z3_OP_MUL, z3.Z3_OP_UMINUS)
_MOST_REMAINDERS = 1000
_DISPLAYS = ("BUILD_TUPLE", "BUILD_LIST", "BUILD_SET")


def _z3_truth(caller: FrameType, term: Any) -> str | None:
    if not z3.is_eq(term) or term.arg(0).eq(term.arg(1)):
        return None
    if operations(caller)[1] != "CONTAINS_OP":
        return "Python's and, or, not, if and a == b == c lose a z3 equation: use z3.And, z3.Or, z3.Not and z3.If"
    unknown = [side for side in term.children() if not _is_number(side)]
    return _MEMBERSHIP if len(unknown) == 1 else _listed(caller, term.arg(0))


def _sympy_truth(_: FrameType, term: Any) -> str | None:
    if isinstance(term, BooleanFunction) or (_is_formula(term) and term.free_symbols):
        return "Python's and, or, not and if take any sympy term for true: use sympy.And, Or, Not and Piecewise"
    return None


def _structural(caller: FrameType, *sides: Any) -> str | None:
    unknown = [side for side in sides if not _is_number(side)]
    if not all(map(_is_formula, unknown)) or not any(side.free_symbols for side in unknown):
        return None
    operation = operations(caller)[1]
    if operation == "CONTAINS_OP":
        among_terms = all(isinstance(side, sp.Basic) for side in sides)
        return _listed(caller, unknown[0]) if among_terms else _MEMBERSHIP
    asserted = linecache.getline(caller.f_code.co_filename, caller.f_lineno).lstrip().startswith("assert")
    if operation == "COMPARE_OP" and not asserted:
        return "== and != compare sympy terms as text, and give True or False at once: use sympy.Eq and sympy.Ne"
    return None


def _listed(caller: FrameType, term: Any) -> str | None:
    """A term is looked for among numbers, or among terms written in place for an answer that no `if` takes."""
    before, operation, after = operations(caller)
    if operation != "CONTAINS_OP" or _is_number(term):
        return None
    named, branches = last_named(caller), after.startswith("POP_JUMP")
    numbers = isinstance(named, set | frozenset | dict) and bool(named) and all(map(_is_python_number, named))
    if numbers or before == "LOAD_CONST" or (before in _DISPLAYS and not branches):
        return _MEMBERSHIP
    if z3.is_expr(term) and not branches:
        _watches[-1].looked_up.add(caller.f_code.co_filename)
    return None


def _answered(caller: FrameType, *_: Any) -> str | None:
    """z3 takes Python's True or False for a formula. That is ordinary, unless it may be the answer of an `in`."""
    if _asking(caller).f_code.co_filename in _watches[-1].looked_up:
        return (
            f"z3 is given True or False here, after a term was looked up. {_MEMBERSHIP}, or z3.BoolVal if it is meant"
        )
    return None


def _inexact(_: FrameType, value: Any, *rest: Any) -> str | None:
    if isinstance(value, str):
        return None if _NUMERAL.fullmatch(value) else f"z3 would misread {value!r}, which is no number such as '-1/3'"
    if isinstance(value, Rational | Decimal) or (z3.is_expr(value) and _is_number(value)):
        return None
    if isinstance(value, Real | sp.Float):
        return f"the float {value} is not exact: write a fraction, such as z3.Q(1, 3)"
    return f"z3 would misread {value}, which is no z3 term or exact number: write the whole statement in one library"


def _decided(_: FrameType, *parts: Any) -> str | None:
    if any(isinstance(part, bool) for part in parts) and not isinstance(parts[0], BooleanAtom):
        return "Python has decided a part of this formula already: use sympy.Eq, sympy.Ne and sympy.Not"
    return None


def _rounded(caller: FrameType, kind: type, top: Any = 0, *rest: Any) -> str | None:
    inexact = isinstance(top, float) and math.isfinite(top) and Fraction(top) != Fraction(str(top))
    if inexact and operations(caller)[2] not in ("LOAD_METHOD", "LOAD_ATTR"):  # as for `limit_denominator`
        return f"the float {top} is not exact: give two integers, as in {kind.__name__}(1, 3)"
    return None


def _cut_to_whole(_: FrameType, kind: type, value: Any) -> str | None:
    if isinstance(value, float) and not value.is_integer():
        return f"sympy.Integer cuts the float {value} to a whole number: write a fraction, such as sympy.Rational(1, 2)"
    return None


def _nested_remainder(_: FrameType, kind: type, value: Any, *rest: Any) -> str | None:
    products = value.atoms(sp.Mul) if isinstance(value, sp.Basic) and global_parameters.evaluate else ()
    if any(isinstance(factor, sp.Mod) for product in products for factor in product.args):
        return "sympy miscalculates the remainder of a multiple of a remainder: write the statement as `lambda: ...`"
    return None


def _truncated(caller: FrameType, value: Any, sort: Any, *rest: Any) -> str | None:
    width = sort if isinstance(sort, int) else sort.size()
    fitting = range(-(2 ** (width - 1)), 2**width)
    if cause := _inexact(caller, value):
        return cause
    exact = value if isinstance(value, Rational) else Fraction(str(value).replace(" ", ""))
    if exact.denominator != 1 or int(exact.numerator) not in fitting:
        return f"{value} does not fit in {width} bits, and z3 would cut it short: use a wider vector"
    return None


def _signed(_: FrameType, word: Any, other: Any) -> str | None:
    if isinstance(other, Integral) and int(other) >= 2 ** (word.size() - 1):
        return f"z3 reads {other} as negative here, since its operators on bit-vectors are signed: use z3.ULT or z3.ULE"
    return None


def _negative_divisor(_: FrameType, top: Any, bottom: Any) -> str | None:
    if top.is_int() and isinstance(bottom, Integral) and int(bottom) < 0:
        return "z3 and Python round differently when an integer is divided by a negative one: use a positive divisor"
    return None


def _whole_inverse(_: FrameType, bottom: Any, top: Any) -> str | None:
    if bottom.is_int() and isinstance(top, Integral):
        return f"z3 rounds {top}/n down when n is an integer: write {top}/real(n), with lemmata.theory.real"
    return None


def _rounded_down(caller: FrameType, term: Any) -> str | None:
    """z3 makes a real of an integer term wherever one is needed, but only after its `/` has rounded."""
    quotients = [part for part in _operands(term) if z3.is_idiv(part)]
    if quotients and is_users(_asking(caller)) and not all(_divides(*part.children()) for part in quotients):
        return "z3 rounds a/b down for integers: write real(a)/b, or z3.ToReal(a/b) if that is meant"
    return None


def _operands(term: Any) -> list[Any]:
    """Return the terms, other than numbers, from which +, - and * make this one."""
    waiting, parts = [term], {}
    while waiting:
        part = waiting.pop()
        is_polynomial = z3.is_app(part) and part.decl().kind() in _ARITHMETIC
        waiting += part.children() if is_polynomial and part.get_id() not in parts else ()
        parts[part.get_id()] = None if is_polynomial or _is_number(part) else part
    return [part for part in parts.values() if part is not None]


def _divides(top: Any, bottom: Any) -> bool:
    """Say whether every remainder of its operands makes a polynomial a multiple of a number, as for n(n + 1)/2."""
    operands = _operands(top)
    if not z3.is_int_value(bottom) or not 0 < bottom.as_long() <= _MOST_REMAINDERS ** (1 / max(1, len(operands))):
        return False
    cases = product(range(bottom.as_long()), repeat=len(operands))
    values = (z3.substitute(top, *zip(operands, map(z3.IntVal, case), strict=True)) for case in cases)
    return all(z3.is_true(z3.simplify(value % bottom == 0)) for value in values)


def _asking(caller: FrameType) -> FrameType:
    """Return the frame from which a call comes, by way of z3 and the vocabulary of statements."""
    while caller.f_back and caller.f_globals.get("__name__") in _VOCABULARY:
        caller = caller.f_back
    return caller


def _is_number(value: Any) -> bool:
    numerals = Real | Decimal | sp.Number | z3.IntNumRef | z3.RatNumRef | z3.BitVecNumRef
    return isinstance(value, numerals) and not isinstance(value, bool)


def _is_python_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, sp.Basic)


def _is_formula(value: Any) -> bool:
    return isinstance(value, sp.Expr | Boolean) and not isinstance(value, BooleanAtom)


_COMPARED = (sp.Basic, sp.Rational, sp.Integer, sp.NumberSymbol)  # each has methods of its own
_WATCHED: list[tuple[Any, str, Callable[..., str | None]]] = [
    (z3.AstRef, "__bool__", _z3_truth),
    (sp.Basic, "__bool__", _sympy_truth),
    *((kind, name, _structural) for kind in _COMPARED for name in ("__eq__", "__ne__")),
    *((kind, "__hash__", _listed) for kind in (sp.Basic, z3.ExprRef)),
    *((module, name, _inexact) for module in (z3, z3.z3) for name in ("RealVal", "IntVal")),
    *((module, "BitVecVal", _truncated) for module in (z3, z3.z3)),
    *((kind, "__new__", _decided) for kind in (sp.And, sp.Or, sp.Not, sp.Implies, sp.Xor, sp.Equivalent)),
    *(
        (Boolean, f"__{side}{name}__", _decided)
        for name in ("and", "or", "xor", "lshift", "rshift")
        for side in ("", "r")
    ),
    (z3.z3, "BoolVal", _answered),  # z3's own calls go by this name, and a user's by `z3.BoolVal`
    (z3.z3, "ToReal", _rounded_down),
    *((kind, "__new__", _rounded) for kind in (sp.Rational, Fraction)),
    (sp.Integer, "__new__", _cut_to_whole),
    (sp.Mod, "__new__", _nested_remainder),
    *((z3.BitVecRef, name, _signed) for name in ("__lt__", "__le__", "__gt__", "__ge__")),
    *((z3.ArithRef, name, _negative_divisor) for name in ("__truediv__", "__mod__")),
    (z3.ArithRef, "__rtruediv__", _whole_inverse),
]
# These tests run even when a library calls the method. The others run only when the user's own code does.
_FOR_ANY_CALLER = (_inexact, _truncated, _nested_remainder, _answered, _rounded_down)
_watches: list[_Watch] = []


@contextmanager
def watching(listener: Callable[[Trap], None]) -> Iterator[None]:
    """Tell the listener of each trap that the block runs into."""
    with ExitStack() as stack:
        for owner, name, test in () if _watches else _WATCHED:
            method = getattr(owner, name, lambda _: True)  # sympy's terms have no `__bool__`, and so are true
            stack.enter_context(patch.object(owner, name, _watched(method, test), create=True))
        _watches.append(_Watch(listener))
        stack.callback(_watches.pop)
        yield


def _watched(method: Callable[..., Any], test: Callable[..., str | None]) -> Callable[..., Any]:
    for_any_caller = test in _FOR_ANY_CALLER

    @wraps(method)
    def watched(*arguments: Any, **named: Any) -> Any:
        caller = sys._getframe(1)
        counts = _watches and not named and (for_any_caller or is_users(caller))
        if counts and (cause := test(caller, *arguments)):
            _watches[-1].listener(Trap(cause, tuple(places(caller))))
        return method(*arguments, **named)

    return watched
