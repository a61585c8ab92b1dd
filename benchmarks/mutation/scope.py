"""Which code counts as the algorithms, and the random draw among cosmic-ray's mutants of it."""

import ast
import random
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import parso
from cosmic_ray.ast import ast_nodes
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider
from reach import first_line, place_of

NOT_ALGORITHMS = {
    ".": "arguments compiled errors files",
    "inference": "reading",
    "fca": "arguments crosstable diagram formats layout machine resources",
    "fca/learning": "choosing classifier columns descent examples model queries saving scoring search settings "
    "training",
}
"""The modules of these folders that are left out. Any other, a new one too, counts as an algorithm."""

NOT_MATHEMATICS = (
    *("check_*", "_check_*", "MOST_*", "MAX_*"),  # input checks and limits
    *("_crosses", "_is_truth_value", "from_marks", "*_spelling"),  # reading values
    *("describe", "_describe", "_range", "_text", "__repr__", "*_names", "objects", "attributes"),  # putting into words
)
"""The functions and constants of the algorithms that are left out."""

OPERATORS = {name: OperatorProvider()[name]() for name in OperatorProvider() if not name.startswith("Variable")}

Position = tuple[int, int]


@dataclass(frozen=True)
class Mutant:
    """One change to a module. `name` has no line number, so that a label outlives edits elsewhere in the file."""

    module: str
    line: int
    operator: str
    name: str
    place: str
    source: str


def modules(impl: Path) -> dict[str, str]:
    """Return the source of each module of the algorithms, by its path in `impl/`."""
    return {
        path.relative_to(impl).as_posix(): path.read_text("utf-8")
        for folder, left_out in NOT_ALGORITHMS.items()
        for path in sorted((impl / folder).glob("[!_]*.py"))
        if path.stem not in left_out.split()
    }


def _left_out(tree: ast.Module) -> Iterator[tuple[Position, Position]]:
    def span(first: ast.AST, last: ast.AST) -> tuple[Position, Position]:
        return (first.lineno, first.col_offset), (last.end_lineno, last.end_col_offset)

    def is_named(name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in NOT_MATHEMATICS)

    for node in ast.walk(tree):
        for annotation in filter(None, (getattr(node, "annotation", None), getattr(node, "returns", None))):
            yield span(annotation, annotation)
        match node:
            case ast.FunctionDef(name=name) if is_named(name):
                yield (first_line(node), 0), span(node, node)[1]
            case ast.Assign(targets=[ast.Name(id=name)], col_offset=0) if is_named(name) or name[:2].istitle():
                yield span(node, node)  # a name in mixed case is that of a type
            case ast.If(body=[*_, ast.Raise()]) | ast.If(test=ast.Name(id="progress")):
                yield span(node, node.body[-1])
            case ast.Raise():
                yield span(node, node)


def population(sources: dict[str, str]) -> list[tuple[str, str, int, Position]]:
    """List every mutant as its module, its operator, which occurrence of that, and where it is."""
    found = []
    for module, source in sources.items():
        left_out = list(_left_out(ast.parse(source)))
        nodes = [node for node in ast_nodes(parso.parse(source)) if node.type not in ("string", "newline", "name")]
        for name, operator in OPERATORS.items():
            starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
            found += [
                (module, name, occurrence, start)
                for occurrence, start in enumerate(starts)
                if not any(first <= start < end for first, end in left_out)
            ]
    return found


def shuffled(sources: dict[str, str], listed: list[tuple[str, str, int, Position]], seed: int) -> Iterator[Mutant]:
    """Yield the mutants that are valid Python, in a random order. So any beginning is a uniform sample."""
    for module, operator, occurrence, (line, _) in random.Random(seed).sample(listed, len(listed)):
        before, after = sources[module], mutate_code(sources[module], OPERATORS[operator], occurrence)
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(after, module, "exec")
        except SyntaxError:
            continue
        function, place = place_of(module, ast.parse(before), line)
        old, new = before.splitlines()[line - 1], after.splitlines()[line - 1]
        change = f"without {old.strip()}" if operator == "RemoveDecorator" else " ".join(new.split())
        yield Mutant(module, line, operator, f"{module}, {function}: {change}", place, after)
