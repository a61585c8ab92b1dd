"""z3 terms in a normal form, in which the same term is the same object.

Bound variables are numbered, not named, so that substitution cannot capture. Applied lambdas are reduced, `a > b` is
`b < a`, and a sum is flat with its number last. No arithmetic is simplified, so 0 * (1/x) keeps its division.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lemmata.verification.kernel.sorts import BOOL, INT, REAL, Rejected, Sort, result_sort

# `choice` binds x in P, and stands for some x that satisfies P, if there is one.
BINDERS = frozenset({"forall", "exists", "lambda", "choice"})
CONNECTIVES = frozenset({"and", "or", "not", "=>"})


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Term:
    """An operator with its arguments. Operators have their SMT-LIB names, but for those below.

    `data` is the name of a `var`, the number of a `bound` variable, the value of a `num`, the sort that a binder
    binds, the `Operator` of a `call`, or the parameters of a bit-vector operator. `loose` counts the enclosing
    binders that the term needs.
    """

    op: str
    args: tuple["Term", ...]
    sort: Sort
    data: Any
    loose: int
    free: frozenset["Term"]

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value until it is proved or evaluated")

    def __repr__(self) -> str:
        return f"({' '.join(map(str, (self.op, *([] if self.data is None else [self.data]), *self.args)))})"


_terms: dict[tuple[Any, ...], Term] = {}


def _node(op: str, args: tuple[Term, ...], sort: Sort, data: Any = None) -> Term:
    key = op, args, sort, data
    if key not in _terms:
        loose = data + 1 if op == "bound" else max(0, max((arg.loose for arg in args), default=0) - (op in BINDERS))
        term = _terms[key] = Term(op, args, sort, data, loose, frozenset())
        free = frozenset([term]) if op == "var" else frozenset().union(*(arg.free for arg in args))
        object.__setattr__(term, "free", free)
    return _terms[key]


TRUE, FALSE = _node("and", (), BOOL), _node("or", (), BOOL)


def variable(name: str, sort: Sort) -> Term:
    return _node("var", (), sort, name)


def bound(index: int, sort: Sort) -> Term:
    return _node("bound", (), sort, index)


def number(value: int | Fraction, sort: Sort) -> Term:
    exact = isinstance(value, int | Fraction) and (sort == REAL or value.denominator == 1)
    if not exact or not (sort in (INT, REAL) or (sort.kind == "BitVec" and 0 <= value < 2 ** sort.of[0])):
        raise Rejected(f"{value!r} is not an exact number of sort {sort.kind}")
    return _node("num", (), sort, Fraction(value) if sort == REAL else int(value))


def make(op: str, args: tuple[Term, ...], sort: Sort, data: Any = None) -> Term:
    """Return the normal form of an operator applied to terms in normal form."""
    if (known := _terms.get((op, args, sort, data))) is not None:
        return known
    if result_sort(op, [arg.sort for arg in args], data) != sort:
        raise Rejected(f"the value of '{op}' is not of sort {sort.kind}")
    head = args[0] if args else TRUE
    if op in ("and", "or", "+"):
        args = tuple(part for arg in args for part in (arg.args if arg.op == op else (arg,)))
        if op == "+":
            offset = sum(arg.data for arg in args if arg.op == "num")
            args = tuple(arg for arg in args if arg.op != "num")
            args += (number(offset, sort),) if offset or not args else ()
        if len(args) == 1:
            return args[0]
    elif op in ("neg", "to_real") and head.op == "num":
        return number(-head.data if op == "neg" else head.data, sort)
    elif (op, head.op) in (("neg", "+"), ("to_real", "+"), ("to_real", "*"), ("to_real", "neg")):
        return make(head.op, tuple(make(op, (arg,), sort) for arg in head.args), sort)
    elif op == "neg" and head.op == "neg":
        return head.args[0]
    elif op == "=>" and head is TRUE:
        return args[1]
    elif op == "select" and head.op == "lambda":
        return opened(head, args[1])
    elif op == "select" and head.op == "ite":
        return make("ite", (head.args[0], *(make(op, (side, args[1]), sort) for side in head.args[1:])), sort)
    return _node(op, args, sort, data)


def apply(op: str, *args: Term) -> Term:
    """Apply an operator of logic or arithmetic, or `select`, to terms of the sorts that it takes."""
    return make(op, args, result_sort(op, [arg.sort for arg in args]))


def plus(term: Term, offset: int) -> Term:
    return apply("+", term, number(offset, term.sort))


def implies(hypotheses: tuple[Term, ...] | list[Term], conclusion: Term) -> Term:
    return apply("=>", apply("and", *hypotheses), conclusion)


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "and" else (formula,)


def rewrite(term: Term, visit: Callable[[Term, int], Term | None]) -> Term:
    """Replace, from the top down, each subterm for which `visit(subterm, binders above it)` returns a term."""
    done: dict[tuple[Term, int], Term] = {}

    def walk(part: Term, depth: int) -> Term:
        if (part, depth) not in done:
            new = visit(part, depth)
            if new is None:
                inner = depth + (part.op in BINDERS)
                args = tuple(walk(arg, inner) for arg in part.args)
                new = part if args == part.args else make(part.op, args, part.sort, part.data)
            done[part, depth] = new
        return done[part, depth]

    return walk(term, 0)


def _shifted(term: Term, by: int) -> Term:
    if not term.loose or not by:
        return term
    return rewrite(
        term,
        lambda part, depth: part if part.loose <= depth else None if part.args else bound(part.data + by, part.sort),
    )


def opened(binder: Term, value: Term) -> Term:
    """Return the body of a binder, with `value` for the variable that it binds."""
    if binder.op not in BINDERS or binder.data != value.sort:
        raise Rejected(f"a term of sort {value.sort.kind} cannot stand for this bound variable")

    def visit(part: Term, depth: int) -> Term | None:
        if part.loose <= depth:
            return part
        if part.op == "bound":
            if part.data == depth and part.sort != value.sort:
                raise Rejected("a bound variable must have the sort that its binder gives it")
            return _shifted(value, depth) if part.data == depth else bound(part.data - 1, part.sort)
        return None

    return rewrite(binder.args[0], visit)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace variables by terms of the same sort, all at once."""
    if any(old.op != "var" or old.sort != new.sort for old, new in values.items()):
        raise Rejected("only a variable can be replaced, and only by a term of its sort")

    def visit(part: Term, depth: int) -> Term | None:
        if part in values:
            return _shifted(values[part], depth)
        return part if part.free.isdisjoint(values) else None

    return rewrite(term, visit)


def binding(op: str, sort: Sort, body: Term) -> Term:
    """Return the binder over `sort` whose body already refers to its variable by number."""
    return make(op, (body,), result_sort(op, [body.sort], sort), sort)


def bind(op: str, name: Term, body: Term) -> Term:
    """Bind the variable `name` in `body`."""
    return binding(op, name.sort, substitute(_shifted(body, 1), {name: bound(0, name.sort)}))


def fresh(sort: Sort, *avoiding: Term, stem: str = "v") -> Term:
    """Return a variable whose name none of these terms uses."""
    taken = {name.data for term in avoiding for name in term.free}
    return variable(next(name for n in range(len(taken) + 1) if (name := f"{stem}{n or ''}") not in taken), sort)


def subterms(*terms: Term, skip: frozenset[str] = frozenset()) -> Iterator[Term]:
    """Yield each distinct subterm once, outer ones first, without entering the operators in `skip`."""
    seen, waiting = set(), list(reversed(terms))
    while waiting:
        term = waiting.pop()
        if term not in seen:
            seen.add(term)
            yield term
            if term.op not in skip:
                waiting.extend(reversed(term.args))
