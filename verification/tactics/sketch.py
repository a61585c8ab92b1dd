"""Plans for proofs. A search tries many, so the kernel is asked only for the theorems of the one that works."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from lemmata.verification.kernel import rules
from lemmata.verification.kernel.rules import Theorem
from lemmata.verification.kernel.term import Term, implies, substitute, variable
from lemmata.verification.tactics.formulas import eq, replaced
from lemmata.verification.tactics.solving import settle


@dataclass(frozen=True, eq=False)
class Sketch:
    """A formula that follows by logic from the hypotheses at hand, its premises and the theorem it will `make`."""

    formula: Term
    premises: Sequence["Sketch"] = ()
    make: Callable[[], Theorem] | None = None

    @cached_property
    def _theorem(self) -> Theorem | None:
        return self.make() if self.make else None

    @property
    def result(self) -> Term:
        """Return the right side of an equation."""
        return self.formula.args[1]

    def theorems(self) -> list[Theorem]:
        made = (sketch._theorem for sketch in self._all(set()))
        return list({theorem.formula: theorem for theorem in made if theorem is not None}.values())

    def _all(self, seen: set["Sketch"]) -> Iterator["Sketch"]:
        if self not in seen:
            seen.add(self)
            for premise in self.premises:
                yield from premise._all(seen)
            yield self


def all_found(attempts: Iterable[Sketch | None]) -> list[Sketch] | None:
    """Return the sketches, or None at the first attempt that fails: a generator then makes no more."""
    found = []
    for sketch in attempts:
        if sketch is None:
            return None
        found.append(sketch)
    return found


def known(theorem: Theorem) -> Sketch:
    return Sketch(theorem.formula, make=lambda: theorem)


def instantiated(theorem: Theorem, values: Mapping[Term, Term]) -> Sketch:
    return Sketch(substitute(theorem.formula, values), make=lambda: rules.instantiate(theorem, values))


def truism(law: Callable[..., Term], *terms: Term) -> Sketch:
    """Return an instance of a law so plain that the solver proves it for variables in place of the terms."""
    names = [variable(f"?{at}", term.sort) for at, term in enumerate(terms)]
    general, values = law(*names), dict(zip(names, terms, strict=True))
    return Sketch(substitute(general, values), make=lambda: rules.instantiate(_settled(general), values))


def chained(first: Sketch, second: Sketch) -> Sketch:
    """From a = b and b = c, return a = c."""
    start, middle, end = *first.formula.args, second.result
    if start is middle or middle is end:
        return second if start is middle else first
    transitive = truism(lambda a, b, c: implies([eq(a, b), eq(b, c)], eq(a, c)), start, middle, end)
    return Sketch(eq(start, end), [first, second, transitive])


def flipped(equation: Sketch) -> Sketch:
    symmetric = truism(lambda a, b: implies([eq(a, b)], eq(b, a)), *equation.formula.args)
    return Sketch(eq(*equation.formula.args[::-1]), [equation, symmetric])


def same(term: Term) -> Sketch:
    """Equate a term with itself."""
    return Sketch(eq(term, term))


def alike(formula: Term, name: Term, value: Term) -> Sketch:
    """Return: if the variable has this value, the formula says the same with the value in its place."""
    return truism(
        lambda a, b: implies([eq(a, b)], eq(substitute(formula, {name: a}), substitute(formula, {name: b}))),
        name,
        value,
    )


def congruence_law(build: Callable[..., Term], lefts: Sequence[Term], rights: Sequence[Term]) -> Sketch:
    """Return: if the lefts equal the rights, one by one, then `build` makes equal terms of them."""

    def law(*values: Term) -> Term:
        sides = values[: len(lefts)], values[len(lefts) :]
        return implies(list(map(eq, *sides)), eq(*(build(*side) for side in sides)))

    return truism(law, *lefts, *rights)


def replacing(term: Term, equations: Sequence[Sketch]) -> Sketch:
    """Equate a term with the one in which the left side of each equation, an atom, gives way to its right side."""
    atoms = [equation.formula.args[0] for equation in equations]
    results = [equation.result for equation in equations]
    congruence = congruence_law(lambda *side: replaced(term, dict(zip(atoms, side, strict=True))), atoms, results)
    return Sketch(congruence.result, [congruence, *equations])


@cache
def _settled(formula: Term) -> Theorem:
    return settle(formula, [])
