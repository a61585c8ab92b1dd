"""Hold each formal definition against the oracle, with the exact evaluator."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from lemmata.impl import inference
from lemmata.theory.indicators import M, expected, p, w
from lemmata.theory.laws import image, independent, probability
from lemmata.theory.podnieks import bf, oracle
from lemmata.theory.podnieks.blocks import a, r, tail
from lemmata.theory.podnieks.coding import code, i, j, s
from lemmata.theory.podnieks.counting import by_last_hypothesis
from lemmata.theory.podnieks.definitions import agreement, counts
from lemmata.theory.podnieks.theorem2 import cantor, wanted
from lemmata.theory.terms import Expr, function, series
from lemmata.verification import bind, control, evaluate, exhaustive, expect, small_numberings

bind(agreement, change=bf.change, joint=bf.joint)
bind(counts, mean=series(by_last_hypothesis(w)))

# A comb, on which BF can change its mind twice, and a table that holds one function twice.
CHOSEN = [
    {"table": oracle.comb(3), "prior": [2, 1, 5], "values": [0, 0, 0]},
    {"table": [[0, 1, 0], [0, 0, 1], [0, 0, 1]], "prior": [3, 1, 2], "values": [0, 0, 1]},
]
SMALL = "up to 2 functions at 2 points, and two tables of 3 at 3"


@exhaustive(agreement, lambda: [*CHOSEN, *small_numberings(2, 2)], over=SMALL, deep=lambda: small_numberings(3, 3))
def the_law_of_bf(instance: Any, change: Callable[[Expr], Expr], joint: Callable[..., Expr]) -> Iterator[Any]:
    table, weights, values = instance["table"], instance["prior"], instance["values"]
    paths, last = oracle.bf_paths(table, weights, values), len(values) - 1
    held, patterns = image(paths, lambda path: path[last]), image(paths, oracle.change_events)
    given = {"tau": table, "pi": [Fraction(weight, sum(weights)) for weight in weights], "f": values, "m": last}

    def changes_at(*steps: int) -> Fraction:
        return probability(patterns, lambda changed: all(changed[step] for step in steps))

    for index in range(len(table)):
        yield expect(held.get(index, 0), evaluate(bf.law(bf.m, bf.i), {**given, "i": index}), f"P{{h = {index}}}")
    for step in range(last):
        yield expect(changes_at(step), evaluate(change(bf.m), {**given, "m": step}), f"P_{step}")
    jointly = series(function(lambda i: joint(bf.S, bf.m, i)))
    for chosen in product((False, True), repeat=last):
        steps = [step for step in range(last) if chosen[step]]
        yield expect(
            changes_at(*steps), evaluate(jointly, {**given, "S": list(chosen)}), f"a change at each of {steps}"
        )


@exhaustive(
    agreement,
    [{"i": i, "j": j, "s": s} for i, j in product(range(4), repeat=2) for s in range(2**j)],
    over="i, j < 4",
)
def the_code(instance: Any) -> Any:
    return expect(oracle.code(**instance), evaluate(code(i, j, s), instance), "the code")


@exhaustive(agreement, [{"r": r, "a": a} for r in range(1, 7) for a in range(-1, r + 2)], over="r < 7")
def the_tail(instance: Any) -> Any:
    return expect(oracle.tail(instance["r"], instance["a"]), evaluate(tail(r, a), instance), "the tail")


control(agreement, "P_m is the probability of keeping the hypothesis", change=lambda m: 1 - bf.change(m))
control(
    agreement,
    "a set of steps is all or nothing",
    joint=lambda steps, m, i: bf.joint(function(lambda _: steps[0]), m, i),
)


def law_from(mean: Expr, instance: dict[str, Any]) -> dict[int, Fraction]:
    """Return the law of a count of at most M, given the term for the mean of w[count]."""
    chances = {count: evaluate(mean, {**instance, "w": [0] * count + [1]}) for count in range(instance["M"] + 1)}
    return {count: chance for count, chance in chances.items() if chance}


@exhaustive(
    counts,
    lambda: [*CHOSEN, *small_numberings(2, 2)],
    over=SMALL,
    deep=lambda: [*small_numberings(3, 2), *small_numberings(2, 3)],
)
def the_mind_changes_of_bf(instance: Any, mean: Expr) -> Any:
    table, weights, values = instance["table"], instance["prior"], instance["values"]
    given = {"tau": table, "pi": weights, "f": values, "M": len(values) - 1}
    return expect(image(oracle.bf_paths(table, weights, values), oracle.mind_changes), law_from(mean, given), "the law")


@exhaustive(
    counts,
    [list(chances) for length in range(4) for chances in product(("1/5", "2/3", "1"), repeat=length)],
    over="up to 3 variables, with the probabilities 1/5, 2/3 and 1",
)
def a_count_of_independent_variables(chances: list[str]) -> Any:
    formal = law_from(expected(p, w, 0, M), {"p": chances, "M": len(chances)})
    return expect(image(independent(list(map(Fraction, chances))), sum), formal, "the law")


# At 4 and 16, k_j is the ceiling of exactly 0, which no enclosure decides.
@exhaustive(counts, [level for level in range(1, 41) if level not in (4, 16)], over="j <= 40, but for 4 and 16")
def the_changes_that_a_block_forces(level: int) -> Any:
    return expect(evaluate(wanted(j), {"j": level}), inference.paper_changes(level), "k_j")


ALONG_DIAGONALS = [(total - second, second) for total in range(10) for second in range(total + 1)]


@exhaustive(counts, range(len(ALONG_DIAGONALS)), over="the pairs with i + j < 10")
def the_numbers_of_cantor(number: int) -> Any:
    first, second = ALONG_DIAGONALS[number]
    formal = evaluate(cantor(i, j), {"i": first, "j": second})
    return expect((number, number), (formal, inference.cantor(first, second)), "the formal and the shipped number")


control(
    counts, "the first guess counts as a mind change", mean=series(by_last_hypothesis(function(lambda c: w[c + 1])))
)
