"""A package with one name changed, as the subject of a control."""

from types import ModuleType
from typing import Any


def altered(package: ModuleType, **changes: Any) -> ModuleType:
    """Return a stand-in for the package. The other names are looked up when they are used, so they stay lazy."""
    stand_in = ModuleType(package.__name__)
    vars(stand_in).update(changes, __getattr__=lambda name: getattr(package, name))
    return stand_in
