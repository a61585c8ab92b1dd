"""What a claim asserts: its hypotheses and its conclusion, as the kernel's terms."""

import inspect
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import sympy as sp
import z3

from lemmata.theory import Claim
from lemmata.verification.kernel.reader import read
from lemmata.verification.kernel.sorts import read_sort
from lemmata.verification.kernel.term import (
    BOOL,
    FALSE,
    Rejected,
    Term,
    apply,
    bind,
    conjuncts,
    fresh,
    implies,
    opened,
    rewrite,
)
from lemmata.verification.kernel.translator import formal, ranges
from lemmata.verification.kernel.traps import Trap, watching

MAX_SYMBOLS, MAX_DEPTH, MAX_DIGITS, MAX_WIDTH = 5000, 100, 1000, 1024
_refusals: dict[Claim, str] = {}


@dataclass(frozen=True)
class Statement:
    """For all values of the variables that satisfy the hypotheses, the conclusion holds.

    `received` is a sympy statement as it reached us, after whatever sympy had already rewritten.
    """

    hypotheses: tuple[Term, ...]
    conclusion: Term
    received: str = ""

    @cached_property
    def formula(self) -> Term:
        return implies(self.hypotheses, self.conclusion)

    @cached_property
    def variables(self) -> list[Term]:
        return sorted(self.formula.free, key=lambda name: name.data)


def state(claim: Claim, subjects: Mapping[str, Any]) -> Statement:
    """Read a formal claim, with `subjects` for the code that it takes as parameters."""
    if claim in _refusals:
        raise Rejected(_refusals[claim])
    is_ours = claim.origin.is_ours
    with claim.as_stated.restored(), nullcontext() if is_ours else watching(_raise):
        written, given = _built(claim.statement, subjects), _built(claim.given, subjects)
    given = list(given) if isinstance(given, list | tuple) else [given]
    if not is_ours:
        _check_names(list(_parts([written, *given])))
    # sympy turns a hypothesis into True only when the symbols' assumptions, which we keep, already say it.
    given = [hypothesis for hypothesis in given if hypothesis is not sp.true or z3.is_expr(written)]
    hypotheses = [*map(read, ranges([written, *given])), *(FALSE if h is sp.false else formal(h) for h in given)]
    conclusion = formal(written)
    if not is_ours:
        conclusion, *hypotheses = map(_pointwise, (conclusion, *hypotheses))
    if any(part.sort != BOOL or part.loose for part in (*hypotheses, conclusion)):
        raise Rejected("a statement and each of its hypotheses must be a formula, such as an equation or inequality")
    # Outer quantifiers and implications are opened, so that their variables and hypotheses are checked like the rest.
    outer = written
    while isinstance(outer, z3.QuantifierRef) and outer.is_forall():
        for index in range(outer.num_vars()):
            stem = outer.var_name(index).partition("!")[0]
            name = fresh(read_sort(outer.var_sort(index)), conclusion, *hypotheses, stem=stem)
            conclusion = opened(conclusion, name)
        outer = outer.body()
    while conclusion.op in ("=>", "forall"):
        if conclusion.op == "=>":
            hypotheses.append(conclusion.args[0])
            conclusion = conclusion.args[1]
        else:
            conclusion = opened(conclusion, fresh(conclusion.data, conclusion, *hypotheses))
    parts = tuple(dict.fromkeys(conjuncts(apply("and", *hypotheses))))
    statement = Statement(parts, conclusion, str(written) if isinstance(written, sp.Basic) else "")
    _check_distinct(name.data.removesuffix("()") for name in statement.variables)
    return statement


def refuse(claim: Claim, cause: str) -> None:
    """Note that a claim's statement was spoilt while it was built, so that it is never read."""
    _refusals.setdefault(claim, cause)


def _raise(trap: Trap) -> None:
    raise Rejected(trap.cause)


def _check_names(parts: list[Any]) -> None:
    """The kernel knows a variable by its name, but z3 can give one name to two: `Int(1)` is called k!1."""
    applications = (part.decl() for part in parts if z3.is_app(part))
    symbols = {symbol.get_id(): symbol for symbol in applications if symbol.kind() == z3.Z3_OP_UNINTERPRETED}
    _check_distinct(symbol.name() for symbol in symbols.values())


def _check_distinct(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise Rejected(f"two different variables are named {name}")


def _parts(expressions: list[Any]) -> Iterator[Any]:
    """Walk the expressions as trees, without recursion, and stop as soon as one is past a limit."""
    waiting = [(expression, 1) for expression in expressions]
    for _ in range(MAX_SYMBOLS + 1):
        if not waiting:
            return
        part, depth = waiting.pop()
        if depth > MAX_DEPTH:
            raise Rejected(f"the statement is nested more than {MAX_DEPTH} deep: name its parts with Definition")
        if z3.is_bv(part) and part.size() > MAX_WIDTH:
            raise Rejected(f"a bit-vector may have at most {MAX_WIDTH} bits, not {part.size()}")
        if _digits(part) > MAX_DIGITS:
            raise Rejected(f"a number in a statement may have at most {MAX_DIGITS} digits")
        yield part
        inner = part.args if isinstance(part, sp.Basic) else part.children() if z3.is_expr(part) else ()
        waiting.extend((child, depth + 1) for child in inner)
    raise Rejected(f"the statement has more than {MAX_SYMBOLS} symbols: name its parts with Definition")


def _digits(part: Any) -> float:
    if isinstance(part, sp.Rational):
        if _is_rounded(Fraction(part.p, part.q)):
            raise Rejected(f"{part} is a float, which is not exact: give two integers, as in sympy.Rational(1, 3)")
        return math.log10(max(abs(part.p), part.q))
    if not isinstance(part, z3.IntNumRef | z3.RatNumRef):
        return 0
    top, _, bottom = part.as_string().partition("/")
    # Built outside a watched file, z3 has already turned a float such as 1/3 into sixteen decimals.
    if 15 <= len(top.lstrip("-")) <= 17 and len(bottom) >= 15 and 10 ** (4 * len(bottom)) % int(bottom[:400]) == 0:
        raise Rejected(f"{part} looks like a float, which is not exact: write a fraction, such as z3.Q(1, 3)")
    return max(len(top), len(bottom))


def _is_rounded(value: Fraction) -> bool:
    """Say whether a number is the float nearest to a short decimal or a simple fraction, and is not that itself."""
    if value.denominator.bit_count() > 1 or max(value.numerator.bit_length(), value.denominator.bit_length()) > 999:
        return False
    simple = Fraction(f"{float(value):.12g}"), value.limit_denominator(10**6)
    return any(meant != value == Fraction(float(meant)) for meant in simple)


def _pointwise(formula: Term) -> Term:
    """Write each equation of two sets or sequences entry by entry, since the kernel does not look into arrays."""

    def visit(part: Term, _: int) -> Term | None:
        if part.op != "=" or part.args[0].sort.kind != "Array":
            return None
        index = fresh(part.args[0].sort.of[0], part)
        return bind("forall", index, _pointwise(apply("=", *(apply("select", side, index) for side in part.args))))

    return rewrite(formula, visit)


def _built(part: Any, subjects: Mapping[str, Any]) -> Any:
    if not inspect.isfunction(part):
        return part
    wanted = inspect.signature(part).parameters
    missing = [name for name, spec in wanted.items() if name not in subjects and spec.default is spec.empty]
    if missing:
        raise Rejected(f"the statement takes {', '.join(missing)}, which no `bind` supplies")
    with sp.evaluate(False):
        return part(**{name: subjects[name] for name in wanted if name in subjects})
