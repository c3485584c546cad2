import io
import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import classifier
from classifier import InputError, artifact


def packed(state):
    file = io.BytesIO()
    artifact.write(state, file)
    return file.getvalue()


def with_member(content, name, replacement):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(changed, "w") as new:
        for member in old.namelist():
            new.writestr(member, replacement if member == name else old.read(member))
    return changed


def test_values_come_back():
    state = {"name": "стол", "deep": {"dense": np.eye(2, dtype=np.float32), "sparse": sparse.eye_array(3)}}
    found = artifact.read(io.BytesIO(packed(state)))
    assert found["name"] == "стол"
    assert found["deep"]["dense"].dtype == np.float32 and found["deep"]["dense"].tolist() == [[1, 0], [0, 1]]
    assert found["deep"]["sparse"].diagonal().tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"text,code\n",
        lambda content: content[: len(content) // 2],
        lambda content: content[:4000] + b"\xff" + content[4001:],
        lambda content: content[:1000] + content[3000:],
    ],
    ids=["empty", "another file", "cut short", "one byte changed", "a piece missing"],
)
def test_damage_is_named(damage, tmp_path):
    (tmp_path / "model").write_bytes(damage(packed({"weights": np.zeros(1000)})))
    with pytest.raises(InputError, match="damaged"):
        artifact.read(tmp_path / "model")


def test_a_file_without_a_models_parts_is_damaged():
    with pytest.raises(InputError, match="damaged"):
        classifier.load(io.BytesIO(packed({"method": "default"})))


def test_a_newer_file_asks_for_an_upgrade():
    newer = with_member(packed({}), artifact.HEADER, json.dumps({"version": artifact.VERSION + 1}))
    with pytest.raises(InputError, match="newer Keta"):
        artifact.read(newer)


def test_pickled_arrays_are_refused():
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object), allow_pickle=True)
    with pytest.raises(InputError, match="damaged"):
        artifact.read(with_member(packed({"weights": np.zeros(1)}), "1.npy", pickled.getvalue()))


def test_a_failed_write_leaves_the_old_model(tmp_path):
    path = tmp_path / "model"
    artifact.write({"edition": 1}, path)
    with pytest.raises(TypeError):
        artifact.write({"weights": np.zeros(9), "unsavable": object()}, path)
    assert artifact.read(path) == {"edition": 1}
    assert list(tmp_path.iterdir()) == [path]


def test_a_changed_digit_in_any_array_header_is_noticed():
    content = (Path(__file__).parents[1] / "releases/0.1.0/model.keta").read_bytes()
    digits = [found.start(1) for found in re.finditer(rb"'shape': \(([2-9])", content)]
    assert len(digits) > 10
    for at in digits:
        with pytest.raises(InputError, match="damaged"):
            classifier.load(io.BytesIO(content[:at] + b"1" + content[at + 1 :]))
