"""The claims about the computable constructions turn red when the code that they cover is broken."""

import inspect
import sys
from importlib import import_module

import pytest

from lemmata.impl import inference
from lemmata.theory import Verdict
from lemmata.theory.podnieks.effective import block_effective, computable_bf, diagonal
from lemmata.theory.podnieks.library import clock
from lemmata.verification.checking.evidence import Trial, dossier

import_module("lemmata.verification.proofs.podnieks.effective")
import_module("lemmata.verification.proofs.podnieks.library")

MUTANTS = [
    (computable_bf, "computable", "scale <= digits * (level + 1)", "scale <= digits * (level + 2)"),
    (computable_bf, "computable", "if level > most", "if level >= most"),
    (computable_bf, "computable", "(1 << level - 1) - 1 + fair", "(1 << level - 1) + fair"),
    (computable_bf, "computable", "number << 1 | chance.uniform(2)", "number << 1"),
    (computable_bf, "computable", "4 if index < 2", "5 if index < 2"),
    (computable_bf, "computable", "(revealed + 1) << hidden <= low", "revealed << hidden <= low"),
    (computable_bf, "computable", "if accepts(index, chance)", "if True"),
    (computable_bf, "computable", "self.bits - 1, chance", "self.bits, chance"),
    (computable_bf, "computable", "if view.fits(index) else None", "if view.fits(index) else State(None)"),
    (computable_bf, "computable", "state is not None and view.fits(state.hypothesis)", "False"),
    (block_effective, "clocked", "self._recorded.add(cut)", "pass"),
    (
        block_effective,
        "clocked",
        "(view.position, index) in self._recorded",
        "any(index == x for _, x in self._recorded)",
    ),
    (clock, "clocked", "left - cost, (now", "left, (now"),
    (block_effective, "clocked", "+= mass * unanswered", "+= mass"),
    (block_effective, "clocked", "self._run(self.written - 1)", "self._run(2)"),
    (diagonal, "diagonal", "// 2 + level", "// 2 + strategy"),
    (diagonal, "diagonal", "and level >= 1", "and level >= 0"),
    (diagonal, "diagonal", "(0,) * cantor(strategy, level)", "(0,) * cantor(level, strategy)"),
    (diagonal, "diagonal", ".tau(member, position)", ".tau(member ^ 1, position)"),
    (diagonal, "diagonal", "Fraction(1, size)", "Fraction(1, 2)"),
    (diagonal, "diagonal", "self.strategies[strategy]\n", "self.strategies[0]\n"),
    (diagonal, "diagonal", "return triple[2] if", "return index if"),
    (diagonal, "diagonal", ".ceil().unique", ".floor().unique"),
]


@pytest.fixture
def rewrite(monkeypatch):
    """Define a module anew from its source with one change, for itself and for all that import from it."""
    for exported in inference.__all__:  # a module that was first imported beside a mutant would keep it for good
        getattr(inference, exported)
    namespaces = [vars(module) for name, module in sys.modules.items() if name.startswith(inference.__name__)]

    def put_in_place(name, old, new):
        module = import_module(f"{inference.__name__}.{name}")
        source, mutant = inspect.getsource(module), {"__name__": module.__name__}
        assert old == new or source.count(old) == 1
        exec(source.replace(old, new), mutant)
        for defined, original in list(vars(module).items()):
            if getattr(original, "__module__", None) == module.__name__:
                for names in namespaces:
                    if names.get(defined) is original:
                        monkeypatch.setitem(names, defined, mutant[defined])

    return put_in_place


def verdicts(claim):
    attached = dossier(claim)
    return (piece.run(Trial(claim, attached.subjects)).verdict for piece in attached.evidence)


@pytest.mark.parametrize(("claim", "name"), list(dict.fromkeys(mutant[:2] for mutant in MUTANTS)))
def test_the_shipped_code_put_in_place_like_a_mutant_gets_its_verdict_and_no_stronger_one(rewrite, claim, name):
    rewrite(name, "", "")
    assert set(verdicts(claim)) == {claim.expect}


@pytest.mark.parametrize(("claim", "name", "old", "new"), MUTANTS, ids=[mutant[3] for mutant in MUTANTS])
def test_a_mutant_is_refuted(rewrite, claim, name, old, new):
    rewrite(name, old, new)
    assert Verdict.REFUTED in verdicts(claim)
