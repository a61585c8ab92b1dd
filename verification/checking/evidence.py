"""What is attached to a claim (evidence, the code it speaks of, controls), and what running evidence yields."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from lemmata.theory import Claim, Verdict
from lemmata.theory.scope import Scope

DEFAULT_SEED = 1975
RUN_ALPHA = 1e-6
MAX_STATISTICAL_TESTS = 1000
# A fixed share, so that a test is the same alone and in any company.
TEST_ALPHA = RUN_ALPHA / MAX_STATISTICAL_TESTS

Result = TypeVar("Result")


@dataclass(frozen=True)
class Witness:
    """An instance on which a statement fails. It is plain JSON data, so that a command line can carry it."""

    instance: Any
    expected: str = ""
    observed: str = ""


@dataclass(frozen=True)
class Step:
    """One named step of a proof, as text and as LaTeX, with the names of what it uses."""

    name: str
    text: str
    latex: str
    rule: str
    uses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """What one piece of evidence showed, before the claim's premises are taken into account.

    `summary` is one line: the range or the draws covered, or the reason for a failure. `covered` holds counts for
    which more is stronger, such as `instances` and `draws`; a baseline fails if one of them shrinks. `uses` holds
    the claims and axioms relied on. `details` is further JSON data for reports: `argument` (the prose
    of a derivation), `alpha` and `gap` (of a statistical test), `laws` (a list of plots, each with `title`,
    `outcomes`, `exact` and `observed`). `queries` holds the SMT-LIB text of every solver step.
    """

    verdict: Verdict
    summary: str
    covered: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    uses: tuple[Claim, ...] = ()
    steps: tuple[Step, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    queries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Trial:
    """One run of a claim's evidence, on the shipped code or on a control's.

    `instance`, unless it is None, is the only one to be tried: it repeats a failure.
    """

    claim: Claim
    subjects: Mapping[str, Any] = field(default_factory=dict)
    seed: int = DEFAULT_SEED
    deep: bool = False
    instance: Any = None

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Call `function`, passing by name each subject for which it has a parameter."""
        wanted = inspect.signature(function).parameters
        return function(*arguments, **{name: code for name, code in self.subjects.items() if name in wanted})


class Evidence(Protocol):
    """A way to check a claim. `kind` is one word, such as `proof`; `name` tells it from the claim's other evidence."""

    @property
    def kind(self) -> str: ...

    @property
    def name(self) -> str: ...

    def run(self, trial: Trial) -> Outcome: ...


@dataclass(frozen=True)
class Control:
    """The claim with one thing changed, which shows that its check can fail. See `control`."""

    change: str
    subjects: Mapping[str, Any]
    replace: tuple[Any, Any] | None
    witness: Any


@dataclass
class Dossier:
    """All that is attached to one claim.

    The scopes hold the outer names of the functions among it, and `unchecked` the subjects bound since its last check.
    """

    evidence: list[Evidence] = field(default_factory=list)
    subjects: dict[str, Any] = field(default_factory=dict)
    controls: list[Control] = field(default_factory=list)
    example: Any = None
    scopes: list[Scope] = field(default_factory=list)
    subject_scopes: dict[str, Scope] = field(default_factory=dict)
    unchecked: set[str] = field(default_factory=set)


_dossiers: defaultdict[Claim, Dossier] = defaultdict(Dossier)


def dossier(claim: Claim) -> Dossier:
    """Return what is attached to `claim`."""
    if not isinstance(claim, Claim):
        raise TypeError(f"evidence is attached to a Claim, not to {type(claim).__name__}")
    return _dossiers[claim]


def attach(claim: Claim, evidence: Evidence) -> None:
    """Add a piece of evidence. The claim passes only if every piece does."""
    dossier(claim).evidence.append(evidence)


def bind(claim: Claim, /, **subjects: Any) -> None:
    """Supply the code or definitions that the claim's statement and evidence take as parameters."""
    attached = dossier(claim)
    for name in sorted(attached.unchecked & subjects.keys()):
        if attached.subjects[name] is not subjects[name]:
            raise ValueError(f"{claim.id}: {name} is bound already, and would go unchecked. Make a claim for each")
    attached.subjects.update(subjects)
    attached.unchecked.update(subjects)
    attached.subject_scopes.update({name: Scope(subject) for name, subject in subjects.items()})


def example(claim: Claim, /, **values: Any) -> None:
    """Give values that satisfy the claim's hypotheses, where a search would not find any."""
    dossier(claim).example = values


def control(
    claim: Claim, change: str, /, *, replace: tuple[Any, Any] | None = None, witness: Any = None, **subjects: Any
) -> None:
    """Require that the claim is refuted once one thing in it is changed, as `change` says in words.

    The change is `replace=(old, new)`, two subterms or two definitions of a formal statement, or another value for
    one of the subjects. `witness` is the instance to try; without it, one is looked for. For a claim that is
    expected to be refuted, the control is its repair: it must hold on some instance, and fail on none.
    """
    if (replace is not None) + len(subjects) != 1:
        raise ValueError(f"{claim.id}: a control changes exactly one thing, by replace= or by naming one subject")
    dossier(claim).controls.append(Control(change, subjects, replace, witness))
    dossier(claim).scopes.append(Scope(*subjects.values()))
