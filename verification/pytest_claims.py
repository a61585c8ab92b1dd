"""Claims as pytest items, for a project that has asked for them."""

import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from lemmata.impl.errors import InputError
from lemmata.theory import Claim
from lemmata.verification.checking import runner
from lemmata.verification.checking.evidence import DEFAULT_SEED
from lemmata.verification.checking.examiner import Examination, Settings
from lemmata.verification.checking.ledger import Ledger, built_in
from lemmata.verification.report.failures import described, verdict_of

EVERY_BUILT_IN = "built-in"


class Claims:
    """The chosen claims of one pytest session. Each is examined once, however many others rest on it."""

    def __init__(self, config: pytest.Config) -> None:
        files, prefixes = runner.files_and_ids(config.getoption("lemmata"))
        listed, more = runner.files_and_ids(config.getini("lemmata"))
        files += [os.path.relpath(config.rootpath / file) for file in listed]
        prefixes += more
        try:
            self.ledger = Ledger(files)
            named = [prefix for prefix in prefixes if prefix != EVERY_BUILT_IN]
            chosen = [*self.ledger.own, *(self.ledger.select(named) if named else ())]
        except InputError as error:
            raise pytest.UsageError(f"lemmata: {error}") from None
        self.chosen = list(dict.fromkeys([*chosen, *(built_in().values() if EVERY_BUILT_IN in prefixes else ())]))
        seed = config.getoption("lemmata_seed")
        self.settings = Settings(DEFAULT_SEED if seed is None else seed)
        self.examined: dict[str, Examination] = {}
        config.addinivalue_line("markers", "lemmata: a claim that lemmata checks")

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        report = yield
        if isinstance(collector, pytest.Session):
            report.result.extend(
                ClaimItem.from_parent(collector, name=claim.id, nodeid=f"lemmata::{claim.id}", claim=claim, claims=self)
                for claim in self.chosen
            )
        return report


class ClaimItem(pytest.Item):
    def __init__(self, *, claim: Claim, claims: Claims, **node: Any) -> None:
        super().__init__(**node)
        self.claim, self.claims = claim, claims
        self.add_marker("lemmata")

    def runtest(self) -> None:
        claims = self.claims
        document = runner.run(claims.ledger, [self.claim], claims.settings, jobs=1, earlier=claims.examined)
        record = runner.record_of(self.claim, document)
        self.user_properties.append(("verdict", verdict_of(record)))
        if not record["ok"]:
            pytest.fail(described(record), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(self.claim.origin.file), self.claim.origin.line - 1, self.claim.id
