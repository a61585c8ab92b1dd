"""The checks on the numbers that callers pass: counts, sizes, seeds and fractions."""

from fractions import Fraction
from numbers import Integral

from lemmata.impl.errors import InputError


def whole_number(value: object, name: str, *, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int, or say why it will not do."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, but it is {value!r}.")
    if most is not None and int(value) > most:
        raise InputError(f"{name} can be at most {most:,}.")
    return int(value)


def rational(number: object, name: str) -> Fraction:
    """Return the number as a fraction. A float counts as the decimal that it prints as: 0.1 is 1/10."""
    if isinstance(number, int | Fraction):
        return Fraction(number)
    text = str(number)
    try:
        if abs(int(text.lower().partition("e")[2] or 0)) > 10_000:  # Fraction would work out any power of ten
            raise ValueError
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{name} must be a number such as 3, 0.25 or 1/4, not {text[:40]!r}.") from None
