"""The choices that learning leaves to its caller."""

from dataclasses import dataclass
from typing import Any

from lemmata.impl.arguments import whole_number
from lemmata.impl.errors import InputError
from lemmata.impl.fca.learning.choosing import Choices

METHODS = ("auto", "exhaustive", "descent", "coupled")
RULES = ("vote", "printed")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to learn. The table under "Settings" in docs/learning.md explains each one."""

    method: str = "auto"
    rule: str = "vote"
    positive: Any = None
    min_parents: int = 1
    max_concepts: int | None = None
    rounds: int = 50
    n_hypotheses: int | None = None
    epsilon: float | None = None
    delta: float | None = None
    max_draws: int | None = None
    scales: Choices = None
    max_cuts: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("method", METHODS), ("rule", RULES)):
            if getattr(self, name) not in choices:
                raise InputError(f"{name} must be one of {', '.join(choices)}, but it is {getattr(self, name)!r}.")
        for name, least in (("min_parents", 0), ("rounds", 1), ("seed", 0)):
            whole_number(getattr(self, name), name, least=least)
        if self.max_concepts is not None:
            whole_number(self.max_concepts, "max_concepts")
        if self.sets_the_chain and self.method not in ("auto", "coupled"):
            raise InputError(f"a number of hypotheses or of draws is for the coupled method, not for {self.method}.")
        if self.positive is not None and self.rule != "printed":
            raise InputError("a positive class is for the printed rule. In a vote every class has hypotheses.")

    @property
    def sets_the_chain(self) -> bool:
        """Whether something is set that only the coupled method takes, which then selects it."""
        return any(value is not None for value in (self.n_hypotheses, self.epsilon, self.delta, self.max_draws))
