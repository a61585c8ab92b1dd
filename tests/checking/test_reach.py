"""The evidence about the search takes each of the search's steps, whatever its estimates of cost prefer."""

from unittest.mock import Mock

from lemmata.impl.fca import search
from lemmata.theory.vinogradov.implementation import concepts
from lemmata.verification.checking.evidence import Trial, dossier
from lemmata.verification.proofs.vinogradov.implementation.spread import the_search_with_every_index_checked


def test_every_step_of_the_search_runs_with_its_indices_checked(monkeypatch):
    names = "deal", "covered_by_row", "_inherit", "_squeeze", "_drop_covered", "_copies_inside", "_write_extent"
    steps = {name: Mock(wraps=getattr(search, name)) for name in names}
    for name, step in steps.items():
        monkeypatch.setattr(search, name, step)
    assert the_search_with_every_index_checked.run(Trial(concepts, dossier(concepts).subjects)).verdict == "bounded"
    assert [name for name, step in steps.items() if not step.called] == []
