"""The strategies that `block` plays against: built in, or from a user's file."""

from collections.abc import Callable
from typing import Any

from lemmata.impl import inference
from lemmata.impl.errors import InputError
from lemmata.verification.cli.userfile import check_parameters, is_python, load_module

STRATEGIES: dict[str, Callable[[Any], Any]] = {
    "bf": lambda prior: inference.BF(prior),
    "restless": lambda prior: inference.Restless(prior),
    "lingering": lambda prior: inference.Lingering(inference.BF(prior)),
    "reluctant": lambda prior: inference.Reluctant(inference.BF(prior)),
    "hesitant": lambda prior: inference.Hesitant(inference.BF(prior)),
    "stubborn": lambda prior: inference.Reluctant(inference.BF(prior), stay=1),
}
STRATEGIES_WITHOUT_PRIOR: dict[str, Callable[[], Any]] = {
    "least": lambda: inference.Enumeration(),
    "greatest": lambda: inference.GreatestFitting(),
    "superstitious": lambda: inference.Superstitious(),
    "decoy": lambda: inference.Decoy(),
    "rejection": lambda: inference.RejectionBF(),
}
NAMES = ", ".join([*STRATEGIES, *STRATEGIES_WITHOUT_PRIOR])


def read_strategy(name: str, prior: Any) -> Any:
    """Return a built-in strategy, or the one that a Python file defines."""
    if name.lower() in STRATEGIES:
        return STRATEGIES[name.lower()](prior)
    if not is_python(name) and name.lower() not in STRATEGIES_WITHOUT_PRIOR:
        raise InputError(f"there is no strategy {name!r}: give a Python file, or one of {NAMES}.")
    if prior is not None:
        raise InputError(f"{name} takes no --prior: that is for {', '.join(STRATEGIES)}.")
    if not is_python(name):
        return STRATEGIES_WITHOUT_PRIOR[name.lower()]()
    module = load_module(name)
    strategy = getattr(module, "strategy", module)
    if isinstance(strategy, type):
        raise InputError(f"{name}: strategy is a class, but must be an instance: write {strategy.__name__}().")
    methods = {"transitions": "transitions(state, view)", "guess": "guess(state, view, chance)"}
    if not any(hasattr(strategy, method) for method in methods):
        raise InputError(f"{name} must define {' or '.join(methods.values())}, or a `strategy` with such a method.")
    for method, form in methods.items():
        if hasattr(strategy, method):
            check_parameters(name, getattr(strategy, method), form)
    return strategy
