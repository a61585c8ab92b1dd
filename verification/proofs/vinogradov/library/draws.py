"""`impl.fca.draws`: the kernel's random numbers, held to their published definitions."""

from importlib import import_module
from typing import Any

import numpy as np

from lemmata.impl import fca
from lemmata.theory.vinogradov.library import draws
from lemmata.verification import bind, control, expect, generated
from lemmata.verification.proofs.conforming import Code, Instance
from lemmata.verification.proofs.vinogradov.implementation.compiled import RANGES
from lemmata.verification.proofs.vinogradov.implementation.shared import WIDE, cooked


def _uniform(key: Any, time: int, size: int) -> Any:
    return import_module("lemmata.impl.fca.draws").uniform(key, time, size)


bind(draws, uniform=_uniform, fca=fca)


@generated(draws, [{"splitmix": 1234567}], at_least=1)
def the_generator_is_splitmix64(instance: Instance) -> Any:
    # No test of a law sees a slightly worse mixing function, so it is held to the published one's first outputs.
    from lemmata.impl.fca.draws import subkey

    published = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431]
    with np.errstate(over="ignore"):
        return expect(published, [int(subkey(np.uint64(instance["splitmix"]), counter)) for counter in range(4)])


@generated(draws, RANGES, at_least=len(RANGES))
def the_reduction_is_lemires(instance: Instance, uniform: Code) -> Any:
    # A wrong test for rejection biases the draws by less than any sample shows, so it is held to the definition.
    from lemmata.impl.fca.draws import subkey

    size, key = instance["range"], np.uint64(instance["range"])

    def defined(word: Any) -> int:
        draw, rest = divmod(int(word) // 2**32 * size, 2**32)
        return draw if rest >= 2**32 % size else defined(subkey(word, 0))

    with np.errstate(over="ignore"):
        return expect([defined(subkey(key, t)) for t in range(200)], [uniform(key, t, size) for t in range(200)])


class _Word(np.ndarray):
    """A word that watches its shifts. Past 63 places numpy gives 0, and compiled code whatever it likes."""

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        plain = list(map(np.asarray, operands))
        assert ufunc not in (np.left_shift, np.right_shift) or plain[1] < 64, f"a word is shifted by {plain[1]} places"
        return np.asarray(getattr(ufunc, method)(*plain, **options)).view(_Word)


@generated(draws, RANGES, at_least=len(RANGES))
def no_shift_is_too_wide(instance: Instance, uniform: Code) -> Any:
    size, key = instance["range"], np.uint64(instance["range"])
    with np.errstate(over="ignore"):
        plainly, watched = ([uniform(word, t, size) for t in range(20)] for word in (key, np.array(key).view(_Word)))
    return expect(plainly, watched, "the draws from a watched word")


@generated(draws, WIDE, at_least=len(WIDE))
def another_seed_gives_other_runs(instance: Instance, fca: Any) -> Any:
    context = cooked(fca, **instance)
    one, other = (fca.sample(context, 30, seed=seed, threads=1).lengths for seed in (1, 2))
    return expect(False, np.array_equal(one, other), "the same lengths on another seed")


control(draws, "a draw is a remainder", uniform=lambda key, time, size: _uniform(key, time, 2**32 - 1) % size)
