"""Find the values at which a general fact speaks of the terms at hand.

These are the triggers of Detlefs, Nelson and Saxe, "Simplify: a theorem prover for program checking" (2005), matched
against terms as they are written, with no regard to equations between them.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice

from lemmata.verification.kernel.term import BINDERS, INT, Term, plus, subterms

Binding = dict[Term, Term]
MAX_BINDINGS = 150


def applications(*terms: Term) -> list[Term]:
    """Return the calls and array entries in these terms: what a general fact can speak of."""
    return [part for part in subterms(*terms, skip=frozenset({"choice"})) if part.op in ("call", "select")]


def match(
    pattern: Term, term: Term, unknowns: Collection[Term], known: Mapping[Term, Term], depth: int = 0
) -> Binding | None:
    """Extend `known` so that the pattern becomes the term. A variable bound outside the pattern matches anything.

    >>> from lemmata.verification.kernel.term import variable
    >>> k, n = variable("k", INT), variable("n", INT)
    >>> match(plus(k, 1), n, {k}, {})
    {(var k): (+ (var n) (num -1))}
    """
    if pattern.sort != term.sort:
        return None
    if pattern in unknowns:
        return {**known, pattern: term} if not term.loose and known.get(pattern, term) is term else None
    if pattern.free.isdisjoint(unknowns):
        return dict(known) if pattern is term or pattern.loose > depth else None
    if pattern.op == "+" and len(pattern.args) == 2 and pattern.args[1].op == "num" and pattern.sort == INT:
        return match(pattern.args[0], plus(term, -pattern.args[1].data), unknowns, known, depth)
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return None
    inner = depth + (pattern.op in BINDERS)
    binding: Binding | None = dict(known)
    for part, counterpart in zip(pattern.args, term.args, strict=True):
        if binding is not None:
            binding = match(part, counterpart, unknowns, binding, inner)
    return binding


def bindings(patterns: list[Term], unknowns: Collection[Term], terms: Collection[Term]) -> list[Binding]:
    """Return the ways to bind the unknowns of the patterns: by one pattern where one has them all, else by several."""
    wanted = {name for pattern in patterns for name in pattern.free if name in unknowns}
    groups = [[pattern] for pattern in patterns if wanted and wanted <= pattern.free] or [_cover(patterns, wanted)]
    found = (binding for group in groups if group for binding in _joined(group, wanted, terms, {}))
    return list(islice(found, MAX_BINDINGS))


def _cover(patterns: list[Term], wanted: set[Term]) -> list[Term]:
    if not wanted:
        return []
    # A call says more than an entry of an array that is itself unknown, which matches every entry.
    best = max(patterns, key=lambda pattern: (len(pattern.free & wanted), pattern.op == "call"))
    return [best, *_cover(patterns, wanted - best.free)]


def _joined(patterns: list[Term], unknowns: set[Term], terms: Iterable[Term], known: Binding) -> Iterator[Binding]:
    if not patterns:
        yield known
        return
    for term in terms:
        if (binding := match(patterns[0], term, unknowns, known)) is not None:
            yield from _joined(patterns[1:], unknowns, terms, binding)
