import json
from pathlib import Path

import pandas as pd
import pytest

from lemmata.impl.errors import InputError
from lemmata.impl.fca import Intervals, Settings, learn, load_model, save_model

FORMAT_1 = Path(__file__).with_name("model-format-1.json")
ROWS = pd.DataFrame(
    {
        "kg": [9, 1, 1, 1, 1, 9, None],
        "colour": ["blue", "red", "blue", "blue", "blue", "blue", None],
        "grade": ["low", "low", "high", "low", "low", "low", None],
        "plant": ["rye", "rye", "rye", "oak", "rye", "rye", None],
        "ripe": ["yes", "yes", "yes", "yes", "no", "no", None],
    }
)


def test_a_format_1_model_opens_and_predicts_as_it_says():
    found = load_model(FORMAT_1).explain(ROWS)
    assert found[["prediction", "status", "fragment", "parents"]].to_numpy().tolist() == [
        ["buy", "matched", "kg >= 5", ("first", "second")],
        ["buy", "matched", "colour = red", ("first",)],
        ["buy", "matched", "grade = high", ("second",)],
        ["buy", "matched", "plant is tree", ("first",)],
        ["leave", "matched", "ripe = no", ("third",)],
        ["leave", "conflict", "ripe = no", ("third",)],
        ["buy", "unmatched", "", ()],
    ]


def test_saving_what_was_loaded_changes_nothing(tmp_path):
    save_model(load_model(FORMAT_1), tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(FORMAT_1.read_text())


def test_a_model_that_json_cannot_hold_is_not_saved(tmp_path):
    model = learn(ROWS, list("abbbbab"), Settings(scales={"kg": Intervals([5, float("inf")])}))
    with pytest.raises(InputError, match="a cut of 'kg' is infinite"):
        save_model(model, tmp_path / "m.json")
    assert not list(tmp_path.iterdir())


def places(value):
    """Yield each (container, key) in a JSON document."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize(
    "damage", [None, -7, 10**400, "x", [], [[]], {}, 1.5, True, float("nan")], ids=lambda d: str(d)[:5]
)
def test_damage_anywhere_is_refused_or_harmless(tmp_path, damage):
    document, path, refused = json.loads(FORMAT_1.read_text()), tmp_path / "damaged.json", 0
    for holder, key in list(places(document)):
        kept, holder[key] = holder[key], damage
        path.write_text(json.dumps(document))
        holder[key] = kept
        try:
            assert load_model(path).predict(ROWS).shares.sum(axis=1) == pytest.approx(1)
        except InputError:
            refused += 1
    assert refused > 60


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a,b\n1,2\n", "not a model in JSON"),
        (b"[" * 100_000, "not a model in JSON"),
        (b'{"format": 1}', "not a model"),
        (b'{"format": 2, "kind": "lemmata VKF model"}', "format 2"),
    ],
    ids=["table", "nested", "other", "newer"],
)
def test_other_files_are_told_from_models(tmp_path, content, message):
    (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "m.json")
