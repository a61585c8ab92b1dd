"""Build the kernel's terms in few words. A Python number takes the sort of the terms beside it."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import TypeAlias

from lemmata.theory.terms import Operator, Recursion
from lemmata.verification.kernel.definitions import meaning
from lemmata.verification.kernel.reader import read_sort
from lemmata.verification.kernel.term import BINDERS, INT, REAL, Term, apply, make, number, rewrite, subterms

Operand: TypeAlias = Term | int | Fraction


def _alike(*operands: Operand) -> list[Term]:
    sort = next((operand.sort for operand in operands if isinstance(operand, Term)), REAL)
    return [operand if isinstance(operand, Term) else number(operand, sort) for operand in operands]


def real(value: int | Fraction) -> Term:
    return number(value, REAL)


def add(*parts: Operand) -> Term:
    return apply("+", *_alike(*parts, 0))


def neg(term: Term) -> Term:
    return apply("neg", term)


def sub(left: Operand, right: Operand) -> Term:
    first, second = _alike(left, right)
    return add(first, neg(second))


def mul(*factors: Operand) -> Term:
    return reduce(lambda left, right: apply("*", left, right), _alike(*factors or (1,)))


def div(top: Operand, bottom: Operand) -> Term:
    return apply("/", *_alike(top, bottom))


def compare(relation: str, left: Operand, right: Operand) -> Term:
    return apply(relation, *_alike(left, right))


def lt(left: Operand, right: Operand) -> Term:
    return compare("<", left, right)


def le(left: Operand, right: Operand) -> Term:
    return compare("<=", left, right)


def eq(left: Operand, right: Operand) -> Term:
    return compare("=", left, right)


def ne(left: Operand, right: Operand) -> Term:
    return no(eq(left, right))


def no(formula: Term) -> Term:
    return formula.args[0] if formula.op == "not" else apply("not", formula)


def opposite(formula: Term) -> Term:
    """Return the negation of a formula, as an inequality if it is one."""
    mirrored = {"<": "<=", "<=": "<"}.get(formula.op)
    return apply(mirrored, *formula.args[::-1]) if mirrored else no(formula)


def both(*formulas: Term) -> Term:
    return apply("and", *formulas)


def larger(left: Term, right: Term) -> Term:
    return apply("ite", le(left, right), right, left)


def call(operator: Operator, *args: Term) -> Term:
    return make("call", args, read_sort(operator.symbol.range()), operator)


def written_name(variable: Term) -> str:
    """Return a variable's name as its author wrote it, without the "()" that marks a function."""
    return str(variable.data).removesuffix("()")


def is_comparison(formula: Term) -> bool:
    return formula.op in ("<", "<=", "=") and formula.args[0].sort in (INT, REAL)


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "+" else (term,)


def offset(term: Term) -> int | Fraction:
    """Return the number that a sum ends in."""
    last = summands(term)[-1]
    return last.data if last.op == "num" else 0


def parts(*terms: Term) -> list[Term]:
    """Return the subterms that stand under no binder."""
    return list(subterms(*terms, skip=BINDERS))


@cache
def size(term: Term) -> int:
    """Return the number of symbols in a term, written out in full."""
    return 1 + sum(map(size, term.args))


def calls(terms: Iterable[Term], *operators: Operator) -> list[Term]:
    """Return the calls of these operators, or else of all, that stand under no binder."""
    return [part for part in parts(*terms) if part.op == "call" and (not operators or part.data in operators)]


def recursions(*terms: Term) -> list[Term]:
    """Return the calls of recursions that stand under no binder."""
    return [atom for atom in calls(terms) if isinstance(atom.data, Recursion)]


def count_of(atom: Term) -> Term:
    """Return the argument on which a call of a recursion recurs."""
    return atom.args[meaning(atom.data).on]


def at_count(atom: Term, count: Term) -> Term:
    """Return the same call of a recursion, but at another count."""
    on = meaning(atom.data).on
    return make("call", (*atom.args[:on], count, *atom.args[on + 1 :]), atom.sort, atom.data)


def has_quantifier(*terms: Term) -> bool:
    return any(part.op in ("forall", "exists") for part in subterms(*terms))


def linked(hypotheses: Sequence[Term], terms: Iterable[Term]) -> list[Term]:
    """Return the hypotheses whose variables are all tied to these terms, directly or through other hypotheses."""
    names = frozenset().union(*(term.free for term in terms))
    for _ in hypotheses:
        names = names.union(*(part.free for part in hypotheses if part.free & names))
    return [part for part in hypotheses if part.free <= names]


def replaced(term: Term, changes: Mapping[Term, Term]) -> Term:
    return rewrite(term, lambda part, _: changes.get(part))
