"""A claim's statement as reports give it: printed, with its definitions, and with a fingerprint."""

import ast
import hashlib
import inspect
import textwrap
from collections import Counter
from functools import cache
from typing import Any

from lemmata.theory import Claim, numbers, terms
from lemmata.theory.terms import Definition, Operator
from lemmata.verification.kernel.definitions import meaning
from lemmata.verification.kernel.statement import Statement
from lemmata.verification.kernel.term import REAL, Rejected, Term, conjuncts, subterms
from lemmata.verification.report.printer import GREEK, Printed, equations, printed, range_of


def wording(claim: Claim, statement: Statement | None) -> dict[str, Any]:
    """Return the `statement` and `fingerprint` entries of a claim's record."""
    if statement is None:
        words = "" if claim.is_formal else " ".join(claim.statement.split())
        return {"statement": {"text": words}, "fingerprint": _digest(words, *_tokens(claim))}
    own = [
        named
        for named in definitions_in(statement.formula)
        if not any(named is standard for standard in vars(numbers).values())
    ]
    _refuse_namesakes(statement.variables, own)
    conclusions = conjuncts(statement.conclusion) or [statement.conclusion]
    shown = {
        **_pair(printed(statement.formula)),
        "variables": [_pair(range_of(name)) for name in statement.variables],
        "given": [_pair(printed(hypothesis, statement.formula)) for hypothesis in statement.hypotheses],
        "conclusions": [_pair(printed(part, statement.formula)) for part in conclusions],
        "received": statement.received,
        "definitions": [
            {"name": named.name, "meaning": named.meaning, "equations": [_pair(line) for line in equations(named)]}
            for named in own
        ],
    }
    return {"statement": shown, "fingerprint": _fingerprint(statement.formula)}


def definitions_in(term: Term) -> list[Definition]:
    """Return the definitions on which a term depends, earlier ones first."""
    found: set[Definition] = set()
    waiting = [term]
    while waiting:
        for part in subterms(waiting.pop()):
            if isinstance(part.data, Definition) and part.data not in found:
                found.add(part.data)
                named = meaning(part.data)
                waiting += [named.body] if named.step is None else [named.body, named.step]
    return sorted(found, key=lambda definition: definition.serial)


def _refuse_namesakes(variables: list[Term], definitions: list[Definition]) -> None:
    """Refuse a statement in which two things would be printed alike: f(x) < f(x) must never stand as proved."""
    heads: list[tuple[Any, ...]] = [(name.data,) for name in variables]
    heads += [(primitive.name, REAL) for primitive in (terms.ln, terms.exp)]
    heads += [
        (named.name, *(name.sort for name in meaning(named).parameters[len(named.context) :]))
        for named in definitions
        if named.notation is None
    ]
    for (name, *_), count in Counter((GREEK.get(name, name), *sorts) for name, *sorts in heads).items():
        if count > 1:
            raise Rejected(f"the name {name} would stand for two different things: rename one of them")


def _pair(line: Printed) -> dict[str, str]:
    return {"text": line.text, "latex": line.latex}


def _digest(*parts: object) -> str:
    return hashlib.sha256("\x1f".join(map(str, parts)).encode()).hexdigest()


def _tokens(claim: Claim) -> list[str]:
    """Return the code of an executable statement, without its layout and comments."""
    if (holds := claim.holds) is None:
        return []
    try:
        if getattr(holds, "__name__", "") != "<lambda>":
            return [ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(holds))))]
        # The lines of a lambda hold other code too, and seldom parse on their own.
        nodes = ast.walk(ast.parse("".join(inspect.findsource(holds)[0])))
    except (OSError, TypeError, SyntaxError):  # there is no source
        return []
    line = holds.__code__.co_firstlineno
    return [ast.unparse(node) for node in nodes if isinstance(node, ast.Lambda) and node.lineno == line]


@cache
def _fingerprint(term: Term, within: Definition | None = None) -> str:
    """Hash the term's own structure, and that of its definitions. No library's printing has a part in it."""
    data = term.data
    if isinstance(data, Operator):
        data = data.name
        if isinstance(term.data, Definition) and term.data is not within:
            named = meaning(term.data)
            parts = (*named.parameters, named.body, *([] if named.step is None else [named.step]))
            data = _digest(named.on, *(_fingerprint(part, term.data) for part in parts))
    return _digest(term.op, data, term.sort, *(_fingerprint(arg, within) for arg in term.args))
