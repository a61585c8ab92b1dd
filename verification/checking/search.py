"""Look for an instance of a formal statement that refutes it, or that at least meets its hypotheses.

Whatever proposes an instance, the evaluator alone judges it.
"""

import math
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import Any

from lemmata.verification.checking.finite import finite_models
from lemmata.verification.checking.formal import Question, name_of
from lemmata.verification.checking.hunting import Hunt, model, named
from lemmata.verification.checking.roots import bracketed
from lemmata.verification.kernel.domain import defined
from lemmata.verification.kernel.evaluator import FUEL
from lemmata.verification.kernel.term import BOOL, INT, REAL, Sort, subterms
from lemmata.verification.kernel.values import Undefined, Unknown
from lemmata.verification.tactics.formulas import both, no

FUEL_EACH = 20_000
FUEL_ON_AVERAGE = 300
FUEL_FOR_SUSPECTS, FUEL_FOR_EXTREMES = 400_000, 3_000
THOROUGH_FUEL, SIMPLIFYING_FUEL = 150_000, 60_000
FEW, MANY = 100, 600
_NUMBERS = ("Int", "Real", "BitVec")
SMALL: Mapping[Sort, list[Any]] = {
    BOOL: [False, True],
    INT: [0, 1, 2, 3, -1, 4, 5, -2, 7, 16],
    REAL: [0, 1, "1/2", 2, -1, "1/3", "1/10", 3, "-1/2", 10],
}


@dataclass
class Search:
    """What a search met: an instance that refutes, one that meets the hypotheses, one where a term is undefined.

    `tried` counts the instances that met the hypotheses, and `confirmed` those on which the conclusion was true.
    """

    counterexample: Any = None
    example: Any = None
    undefined: tuple[Any, str] | None = None
    tried: int = 0
    confirmed: int = 0


def search(question: Question, *, attempts: int, first: Any = None) -> Search:
    """Try `first`, if there is one, and then that many instances, until one refutes the statement."""
    found = Search()
    if first is not None:
        _try(question, first, found, fuel=FUEL_EACH if attempts else FUEL)
    fuel = attempts * FUEL_ON_AVERAGE
    for instance in islice(candidates(question), attempts):
        if found.counterexample is not None or fuel <= 0:
            break
        fuel -= _try(question, instance, found, fuel=FUEL_EACH)
    return found


def search_thoroughly(question: Question, *, first: Any = None) -> Search:
    """Search by every means, and make a counterexample as simple as it can be."""
    statement = question.statement
    numeric = all(variable.sort in (INT, REAL) for variable in statement.variables) and not question.sets
    found = search(question, attempts=FEW if numeric else MANY, first=first)
    seen, fuel = set(), THOROUGH_FUEL
    for instance, most in _proposals(question, found, numeric=numeric) if found.counterexample is None else ():
        if (key := repr(instance)) not in seen:
            seen.add(key)
            fuel -= _try(question, instance, found, fuel=most)
        if found.counterexample is not None or fuel < 0:
            break
    if found.counterexample is not None:
        found.counterexample = _simplified(question, found.counterexample)
    elif found.example is None:
        for instance in bracketed(question):
            found.example = found.example or instance
            if question.evaluator(instance, FUEL_EACH).decide(statement.conclusion) is False:
                found.counterexample = instance
                break
    return found


def _proposals(question: Question, found: Search, *, numeric: bool) -> Iterator[tuple[Any, int]]:
    """Yield instances, each with the fuel that it is worth."""
    statement = question.statement
    models = partial(finite_models, question) if question.sets else partial(model, statement)
    denial = both(defined(statement.formula), no(statement.formula))
    yield from ((instance, 2 * FUEL_EACH) for instance in models(denial))
    if found.example is None:
        yield from ((instance, FUEL_EACH) for instance in models(both(*statement.hypotheses)))
    if numeric and statement.variables:
        hunt = Hunt(statement)
        yield from ((named(point), FUEL_EACH) for point in hunt.feasible[:20])
        has_sums = any(part.op == "lambda" for part in subterms(statement.formula))
        yield from ((named(point), FUEL_FOR_SUSPECTS if has_sums else FUEL_EACH) for point in hunt.suspects())
        yield from ((named(point), FUEL_FOR_EXTREMES) for point in hunt.extremes())
    yield from ((instance, FUEL_EACH) for instance in models(no(defined(statement.formula))))


def _simplified(question: Question, instance: dict[str, Any]) -> dict[str, Any]:
    """Give each number in turn the simplest value at which the statement is still false."""
    fuel = SIMPLIFYING_FUEL
    for variable in question.statement.variables:
        name = name_of(variable)
        for value in _simpler(Fraction(instance[name]), variable.sort) if variable.sort.kind in _NUMBERS else ():
            trial = Search()
            fuel -= _try(question, {**instance, name: value}, trial, fuel=max(0, fuel))
            if trial.counterexample is not None:
                instance = trial.counterexample
                break
    return instance


def _simpler(value: Fraction, sort: Sort) -> list[Fraction]:
    size = _bits(value)
    options = [Fraction(small) for small in (0, 1, 2, 3, -1)]
    if sort.kind == "BitVec":
        options += [Fraction(2**bit) for bit in range(sort.of[0])]
        options = [option for option in options if 0 <= option < value]
    elif value and size < 900:
        scale = Fraction(10) ** math.floor(math.log10(abs(value)))
        options += [round(value / scale, digits) * scale for digits in range(12)]
    fitting = dict.fromkeys(option for option in options if sort == REAL or option.denominator == 1)
    return [option for option in fitting if _bits(option) < size + 3 * (size > 9)]


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _try(question: Question, instance: Any, found: Search, *, fuel: int) -> int:
    """Record what an instance shows, and return the fuel that it took."""
    evaluator = question.evaluator(instance, fuel)
    if question.applies(evaluator):
        found.tried += 1
        found.example = instance if found.example is None else found.example
        with suppress(Unknown):
            try:
                if evaluator.value(question.statement.conclusion):
                    found.confirmed += 1
                else:
                    found.counterexample = instance
            except Undefined as problem:
                found.undefined = found.undefined or (instance, str(problem))
    return fuel - evaluator.fuel


def candidates(question: Question) -> Iterator[dict[str, Any]]:
    """Yield the smallest instances first, and then random ones, the same on every run."""
    variables, sets = question.statement.variables, question.sets
    names = [name_of(variable) for variable in variables]
    if not sets and all(variable.sort in SMALL for variable in variables):
        width = max(2, min(10, int(40 ** (1 / max(1, len(variables))))))
        for values in islice(product(*(SMALL[variable.sort][:width] for variable in variables)), 40):
            yield dict(zip(names, values, strict=True))
    chance = random.Random(0)
    for count in range(10**9 if variables or sets else 0):
        sizes = {sort: chance.randint(1, min(3, 1 + count // 8)) for sort in sets}
        values = tuple(_random(variable.sort, sizes, chance, lasting=count >= FEW) for variable in variables)
        yield {**{name_of(sort): size for sort, size in sizes.items()}, **dict(zip(names, values, strict=True))}


def _random(sort: Sort, sizes: Mapping[Sort, int], chance: random.Random, *, lasting: bool = False) -> Any:
    if sort.kind == "Array":
        length = 0 if sort.of[0].kind == "Array" else sizes.get(sort.of[0], chance.randint(0, 4))
        start = [_random(sort.of[1], sizes, chance) for _ in range(length)]
        endless = sort.of[0] == INT and sort.of[1] in (INT, REAL) and lasting and chance.random() < 0.4
        return {"start": start, "then": _random(sort.of[1], sizes, chance)} if endless else start
    if sort.kind == "BitVec":
        width = sort.of[0]
        words = [chance.randrange(8), chance.randrange(8), -1, 1 << width - 1, chance.getrandbits(width)]
        return chance.choice(words) % 2**width
    if sort.kind == "Set":
        return chance.randrange(sizes[sort])
    return chance.choice(SMALL[sort][: chance.choice([3, 5, 10])])
