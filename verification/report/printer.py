"""The one printer of the kernel's terms, as text and as LaTeX, so that a reader sees what was proved."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, count, groupby
from typing import NamedTuple

from lemmata.theory import numbers, terms
from lemmata.theory.terms import Definition
from lemmata.verification.kernel.definitions import meaning
from lemmata.verification.kernel.term import (
    BOOL,
    INT,
    REAL,
    Sort,
    Term,
    apply,
    number,
    opened,
    plus,
    subterms,
    variable,
)

Names = frozenset[str]

MAX_SYMBOLS = 4000
BINDER, IMPLIES, OR, AND, RELATION, BITS, SUM, PRODUCT, PREFIX, POWER, ATOM = range(11)
GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "lambda": "λ", "mu": "μ", "nu": "ν",
    "pi": "π", "tau": "τ", "theta": "θ",
}  # fmt: skip
# Each operator's strength, and its sign in text and in LaTeX.
INFIX: Mapping[str, tuple[int, str, str]] = {
    "=>": (IMPLIES, "⇒", r"\Rightarrow"), "iff": (IMPLIES, "⇔", r"\Leftrightarrow"),
    "or": (OR, "∨", r"\lor"), "and": (AND, "∧", r"\land"),
    "=": (RELATION, "=", "="), "!=": (RELATION, "≠", r"\ne"),
    "<": (RELATION, "<", "<"), "<=": (RELATION, "≤", r"\le"), ">": (RELATION, ">", ">"), ">=": (RELATION, "≥", r"\ge"),
    "bvult": (RELATION, "<ᵤ", "<_u"), "bvule": (RELATION, "≤ᵤ", r"\le_u"),
    "bvslt": (RELATION, "<ₛ", "<_s"), "bvsle": (RELATION, "≤ₛ", r"\le_s"),
    "div": (BITS, "div", r"\operatorname{div}"), "mod": (BITS, "mod", r"\bmod"),
    "bvadd": (BITS, "+", "+"), "bvsub": (BITS, "-", "-"), "bvmul": (BITS, "·", r"\cdot"),
    "bvudiv": (BITS, "div", r"\operatorname{div}"), "bvurem": (BITS, "mod", r"\bmod"),
    "bvand": (BITS, "&", r"\mathbin{\&}"), "bvor": (BITS, "|", r"\mid"), "bvxor": (BITS, "⊕", r"\oplus"),
    "bvshl": (BITS, "<<", r"\ll"), "bvlshr": (BITS, ">>ᵤ", r"\gg_u"), "bvashr": (BITS, ">>ₛ", r"\gg_s"),
}  # fmt: skip


class Printed(NamedTuple):
    text: str
    latex: str
    strength: int = ATOM

    def above(self, strength: int) -> "Printed":
        """Return this, in brackets unless it binds more tightly than `strength`."""
        return self if self.strength > strength else _form("({0})", r"\left({0}\right)", self)


def text(term: Term, *beside: Term) -> str:
    return printed(term, *beside).text


def latex(term: Term, *beside: Term) -> str:
    return printed(term, *beside).latex


def printed(term: Term, *beside: Term) -> Printed:
    """Return a term, whose bound variables take no name that is in use in it, or in the terms shown `beside` it."""
    if _size(term) > MAX_SYMBOLS:
        words = f"a formula of {sum(1 for _ in subterms(term))} distinct subterms, too long to print"
        return Printed(f"({words})", rf"\text{{({words})}}")
    return _print(term, _names_in(term).union(*map(_names_in, beside)))


def range_of(name: Term) -> Printed:
    """Return a variable with the set over which it ranges."""
    return _form("{0} ∈ {1}", r"{0} \in {1}", _name(name.data), _sort(name.sort))


def equations(definition: Definition) -> list[Printed]:
    """Return a definition as one equation, or as two if it is recursive."""
    named = meaning(definition)
    sides = [(named.parameters, named.body)]
    if named.step is not None:
        before, index, after = (
            named.parameters[: named.on],
            named.parameters[named.on],
            named.parameters[named.on + 1 :],
        )
        sides = [((*before, number(0, INT), *after), named.body), ((*before, plus(index, 1), *after), named.step)]
    lines = []
    for args, body in sides:
        head = _call(definition, args, frozenset())
        lines.append(_form("{0} := {1}", r"{0} \coloneq {1}", head, printed(body, *named.parameters)))
    return lines


@cache
def _size(term: Term) -> int:
    return 1 + sum(map(_size, term.args))


def _form(as_text: str, as_latex: str, *parts: Printed, strength: int = ATOM) -> Printed:
    return Printed(as_text.format(*(p.text for p in parts)), as_latex.format(*(p.latex for p in parts)), strength)


def _joined(as_text: str, as_latex: str, parts: Iterable[Printed], strength: int = ATOM) -> Printed:
    texts, latexes, _ = zip(*parts, strict=True)
    return Printed(as_text.join(texts), as_latex.join(latexes), strength)


def _name(name: str) -> Printed:
    name = name.removesuffix("()")
    if name in GREEK:
        return Printed(GREEK[name], f"{{\\{name}}}")
    if re.fullmatch(r"[A-Za-z]\d*", name):
        return Printed(name, f"{name[0]}_{{{name[1:]}}}" if name[1:] else name)
    # A name such as "x+1" is set off, or it would read as a term.
    as_text = name if re.fullmatch(r"(?!\d)\w[\w'!]*", name) else f"`{name}`"
    return Printed(as_text, r"\mathrm{" + re.sub(r"[^\w']|_", r"\\_", name) + "}")


def _sort(sort: Sort) -> Printed:
    if sort.kind == "Array":
        return _form("{0} → {1}", r"{0} \to {1}", _sort(sort.of[0]).above(IMPLIES), _sort(sort.of[1]), strength=IMPLIES)
    if sort.kind == "BitVec":
        return Printed(f"{sort.of[0]} bits", rf"\{{0,1\}}^{{{sort.of[0]}}}")
    plain = {BOOL: Printed("𝔹", r"\mathbb{B}"), INT: Printed("ℤ", r"\mathbb{Z}"), REAL: Printed("ℝ", r"\mathbb{R}")}
    return plain.get(sort) or _name(sort.of[0])


@cache
def _names_in(term: Term) -> Names:
    """Return the names of a term's free variables, and of the operators that it calls."""
    own = [term.data.removesuffix("()")] if term.op == "var" else [term.data.name] if term.op == "call" else []
    return frozenset(own).union(*map(_names_in, term.args))


def _unused(sort: Sort, taken: Names) -> Term:
    stems = {"Int": "kljpq", "Real": "xyz", "Array": "XYZ"}.get(sort.kind) or str((*sort.of, "b")[0])[0].lower()
    stems = stems if stems[0].isalpha() else "uvw"
    names = chain(stems, (f"{stems[0]}{n}" for n in count(1)))
    return variable(next(name for name in names if name not in taken), sort)


@cache
def _print(term: Term, taken: Names) -> Printed:
    op, args = term.op, term.args
    if op == "var":
        return _name(term.data)
    if op == "num":
        return _number(Fraction(term.data))
    if op in ("and", "or") and not args:
        return _name("true" if op == "and" else "false")
    if op in ("forall", "exists", "lambda", "choice"):
        return _binder(term, taken)
    if op == "not" and args[0].op == "=" and args[0].args[0].sort != BOOL:
        return _infix("!=", args[0].args, taken)
    if op in ("<", "<=") and args[0].op == "num" and args[1].op != "num":
        return _infix(op.replace("<", ">"), args[::-1], taken)
    if op in INFIX:
        return _infix("iff" if op == "=" and args[0].sort == BOOL else op, args, taken)
    if op in _SPECIAL:
        return _SPECIAL[op](term, taken)
    if op in ("not", "neg", "bvneg", "bvnot"):
        sign = {"not": ("¬", r"\lnot "), "bvnot": ("~", r"\mathord{{\sim}}")}.get(op, ("-", "-"))
        inner = _print(args[0], taken).above(SUM if op == "neg" else PREFIX)
        return _form(sign[0] + "{0}", sign[1] + "{0}", inner, strength=SUM if op == "neg" else PREFIX)
    return _applied(_name(op), [*_each(args, taken), *(_number(Fraction(value)) for value in term.data or ())])


def _each(args: Sequence[Term], taken: Names) -> list[Printed]:
    return [_print(arg, taken) for arg in args]


def _number(value: Fraction) -> Printed:
    top, bottom, sign = abs(value.numerator), value.denominator, "-" * (value < 0)
    if bottom == 1:
        return Printed(f"{value}", f"{value}", SUM if sign else ATOM)
    return Printed(f"{value}", rf"{sign}\frac{{{top}}}{{{bottom}}}", SUM if sign else PRODUCT)


def _infix(op: str, args: Sequence[Term], taken: Names) -> Printed:
    strength, as_text, as_latex = INFIX[op]
    parts = [_print(arg, taken).above(PRODUCT if strength == BITS else strength) for arg in args]
    if op in ("bvand", "bvor", "bvxor", "bvadd") and args[0].op == op:  # these associate, so a chain needs no brackets
        parts[0] = _print(args[0], taken)
    return _joined(f" {as_text} ", f" {as_latex} ", parts, strength)


def _applied(head: Printed, parts: Sequence[Printed]) -> Printed:
    return _form("{0}({1})", "{0}({1})", head, _joined(", ", ", ", parts)) if parts else head


def _binder(term: Term, taken: Names) -> Printed:
    name = _unused(term.data, taken)
    body = _print(opened(term, name), taken | {name.data})
    if term.op == "lambda":
        return _form("{0} ↦ {1}", r"{0} \mapsto {1}", _name(name.data), body, strength=BINDER)
    sign = {"forall": ("∀", r"\forall "), "exists": ("∃", r"\exists "), "choice": ("a ", r"\text{{a }}")}[term.op]
    return _form(sign[0] + "{0}: {1}", sign[1] + r"{0}:\ {1}", range_of(name), body, strength=BINDER)


def _sum(term: Term, taken: Names) -> Printed:
    first = next((arg for arg in term.args if not _is_negative(arg)), term.args[0])
    whole, rest = _print(first, taken).above(BITS), list(term.args)
    rest.remove(first)
    for arg in rest:
        negative = _is_negative(arg)
        part = _print(apply("neg", arg) if negative else arg, taken).above(SUM)
        sign = " - " if negative else " + "
        whole = _joined(sign, sign, [whole, part], SUM)
    return whole


def _is_negative(term: Term) -> bool:
    return term.op == "neg" or (term.op == "num" and term.data < 0)


def _product(term: Term, taken: Names) -> Printed:
    factors = [term]
    while factors[0].op == "*":
        factors[:1] = factors[0].args
    runs = [(factor, len(list(run))) for factor, run in groupby(factors)]
    parts = [
        _print(base, taken).above(PRODUCT) if times == 1 else _power(base, number(times, INT), taken)
        for base, times in runs
    ]
    return _joined("·", r" \cdot ", parts, PRODUCT) if parts[1:] else parts[0]


def _quotient(term: Term, taken: Names) -> Printed:
    top, bottom = _each(term.args, taken)
    as_text = f"{top.above(SUM).text}/{bottom.above(PRODUCT).text}"
    return Printed(as_text, rf"\frac{{{top.latex}}}{{{bottom.latex}}}", PRODUCT)


def _power(base: Term, exponent: Term, taken: Names) -> Printed:
    low, high = _print(base, taken).above(POWER), _print(exponent, taken)
    return Printed(f"{low.text}^{high.above(POWER).text}", f"{{{low.latex}}}^{{{high.latex}}}", POWER)


def _conditional(term: Term, taken: Names) -> Printed:
    test, then, otherwise = term.args
    if term.sort in (INT, REAL):
        if (then, otherwise) == (number(1, term.sort), number(0, term.sort)):
            return _form("[{0}]", r"\left[{0}\right]", _print(test, taken))
        if test is apply("<", number(0, term.sort), then) and otherwise is apply("neg", then):
            return _form("|{0}|", r"\left|{0}\right|", _print(then, taken))
        if test.op == "<=" and test.args in ((then, otherwise), (otherwise, then)):
            return _applied(_name("min" if test.args[0] is then else "max"), _each(test.args, taken))
    as_latex = r"\begin{{cases}}{1} & \text{{if }} {0} \\ {2} & \text{{otherwise}}\end{{cases}}"
    return _form("({1} if {0} else {2})", as_latex, *_each(term.args, taken))


def _entry(term: Term, taken: Names) -> Printed:
    indices: list[Printed] = []
    while term.op == "select":
        term, index = term.args
        indices.insert(0, _print(index, taken))
    return _form("{0}[{1}]", "{0}[{1}]", _print(term, taken).above(POWER), _joined(", ", ", ", indices))


def _call(operator: terms.Operator, args: Sequence[Term], taken: Names) -> Printed:
    if operator in (numbers.power, numbers.whole_power):
        return _power(args[0], args[1], taken)
    if operator in (numbers.finite_sum, numbers.finite_product, terms.series, terms.summable, numbers.tends):
        return _over_a_sequence(operator, args, taken)
    own = len(operator.context)
    if own and isinstance(operator, Definition) and tuple(args[:own]) == meaning(operator).parameters[:own]:
        args, own = args[own:], 0
    parts = _each(args, taken)
    if operator.notation is None or own:
        return _applied(_name(operator.name), parts)
    # A bare {0} in a notation is an operand, and needs brackets round anything but an atom.
    operands = [part if f"({{{at}}})" in operator.notation[0] else part.above(POWER) for at, part in enumerate(parts)]
    is_infix = re.search(r"[\s+\-*/·^<>=]", operator.notation[0])
    return _form(*operator.notation, *operands, strength=RELATION if is_infix else ATOM)


def _over_a_sequence(operator: terms.Operator, args: Sequence[Term], taken: Names) -> Printed:
    index = _unused(INT, taken)
    name, entry = _name(index.data), _print(apply("select", args[0], index), taken | {index.data}).above(SUM)
    if operator is numbers.tends:
        as_latex = r"\lim_{{{0} \to \infty}} {1} = {2}"
        return _form("lim[{0}→∞] {1} = {2}", as_latex, name, entry, _print(args[1], taken), strength=RELATION)
    first, last = _number(Fraction(0)), Printed("∞", r"\infty")
    if args[1:]:
        first, last = _each([args[1], _last_index(*args[1:])], taken)
    sign = ("∏", r"\prod") if operator is numbers.finite_product else ("∑", r"\sum")
    whole = _form(sign[0] + "[{0}={1}..{2}] {3}", sign[1] + "_{{{0}={1}}}^{{{2}}} {3}", name, first, last, entry)
    if operator is terms.summable:
        return _form("{0} converges", r"{0} \text{{ converges}}", whole, strength=RELATION)
    return whole._replace(strength=SUM)


def _last_index(first: Term, length: Term) -> Term:
    """Return first + length - 1, less the terms that cancel: the range from m of length n - m + 1 ends at n."""
    added, parts = (list(term.args) if term.op == "+" else [term] for term in (first, plus(length, -1)))
    for part in added:
        if apply("neg", part) in parts:
            parts.remove(apply("neg", part))
        else:
            parts.append(part)
    return apply("+", *parts, number(0, INT))


_SPECIAL = {
    "+": _sum,
    "*": _product,
    "/": _quotient,
    "ite": _conditional,
    "select": _entry,
    "call": lambda term, taken: _call(term.data, term.args, taken),
    "to_real": lambda term, taken: _print(term.args[0], taken),
    "to_int": lambda term, taken: _form("⌊{0}⌋", r"\lfloor {0} \rfloor", _print(term.args[0], taken)),
}
