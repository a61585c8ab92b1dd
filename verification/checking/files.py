"""The claims that a user's file makes or imports. Each file runs once, however many others import it."""

import ast
import hashlib
import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from lemmata.impl.errors import InputError
from lemmata.theory.claim import Axiom, Claim, collecting
from lemmata.verification.cli.userfile import load_module
from lemmata.verification.kernel.statement import refuse
from lemmata.verification.kernel.traps import Trap, watching

_loaded: dict[tuple[Path, bytes], list[Claim]] = {}


def claims_in(file: str) -> list[Claim]:
    path = Path(file).resolve()
    if _key(path) not in _loaded:
        _loaded[_key(path)] = _run(file, path)
    if all(isinstance(claim, Axiom) for claim in _loaded[_key(path)]):
        raise InputError(f"{file} makes no claim. `lemmata new lemma FILE.py` writes one to start from.")
    return _loaded[_key(path)]


def _key(path: Path) -> tuple[Path, bytes]:
    return path, hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b""


def _run(file: str, path: Path) -> list[Claim]:
    traps: list[tuple[Trap, int]] = []
    before = set(sys.modules)
    with collecting() as claims, watching(lambda trap: traps.append((trap, len(claims)))):
        module = load_module(file)
    for trap, position in traps:
        _blame(trap, claims[position] if position < len(claims) else None)
    imported = [sys.modules[name] for name in sys.modules.keys() - before if sys.modules[name] is not module]
    for other in imported:
        if made := [claim for claim in claims if claim.origin.module == other.__name__ and not claim.origin.is_ours]:
            _loaded[_key(Path(made[0].origin.file).resolve())] = _with_imports(made, other)
    _lend_name(path, module)
    return _with_imports([claim for claim in claims if not claim.origin.is_ours], module)


def _with_imports(claims: list[Claim], module: ModuleType) -> list[Claim]:
    """Add the claims of the files that a module imports, which it did not make again if they had already run."""
    sources = {Path(source).resolve() for source in _sources(module)} - {Path(module.__file__ or "").resolve()}
    earlier = [claim for source in sorted(sources) for claim in _loaded.get(_key(source), ())]
    return list(dict.fromkeys([*earlier, *claims]))


def _sources(module: ModuleType) -> Iterator[str]:
    known = {str(path) for path, _ in _loaded}
    for value in vars(module).values():
        if isinstance(value, Claim) and not value.origin.is_ours:
            yield value.origin.file
        elif isinstance(value, ModuleType) and (source := vars(value).get("__file__")) in known:
            yield source


def _lend_name(path: Path, module: ModuleType) -> None:
    """Let a later `import` of this file find it, rather than run it again and make each of its claims twice."""
    if path.stem.isidentifier() and path.stem not in sys.modules:
        importlib.invalidate_caches()
        found = importlib.util.find_spec(path.stem)
        if found and found.origin and Path(found.origin).resolve() == path:
            sys.modules[path.stem] = module


def _blame(trap: Trap, claim: Claim | None) -> None:
    """Refuse the claim in whose own arguments the trap sprang. Any other trap could spoil any claim of the file."""
    file, line = trap.places[0]
    message = f"{Path(file).name}, line {line}: {trap.cause}"
    if claim is not None and Path(claim.origin.file).is_file():
        tree = ast.parse(Path(claim.origin.file).read_bytes())
        made = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.lineno == claim.origin.line)
        last = max((node.end_lineno or 0 for node in made), default=0)
        if any(place == claim.origin.file and claim.origin.line <= at <= last for place, at in trap.places):
            refuse(claim, message)
            return
    raise InputError(f"{message}.")
