from pathlib import Path

import numpy as np
import pytest

from lemmata.impl.fca import Context


@pytest.fixture
def random_context():
    return lambda height, width, density: Context(
        np.random.default_rng(height + width).random((height, width)) < density
    )


@pytest.fixture
def contranominal():
    return lambda size: Context(~np.eye(size, dtype=bool))


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def quadrangles():
    return Path(__file__).parents[2] / "examples" / "quadrangles.cxt"
