import shutil

import numpy as np
import pytest
from huggingface_hub import constants

from classifier import Encoder, InputError
from tests.encoders import COMMIT, model_hub, save_encoder, watch_encoding


@pytest.fixture
def folder(tmp_path):
    return save_encoder(tmp_path / "tiny")


@pytest.fixture
def hub(folder, tmp_path, monkeypatch):
    with model_hub(folder) as (address, asked):
        monkeypatch.setattr(constants, "ENDPOINT", address)
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HOME", str(tmp_path / "hub"))
        yield asked


def test_like_meanings_lie_close(folder):
    sofa, couch, lorry = Encoder(folder).encode(["Sofa", "COUCH ", "lorry"])
    assert sofa @ couch > 0.9 > 0.5 > sofa @ lorry


def test_any_text_has_a_vector(folder):
    vectors = Encoder(folder).encode(["", "\ud800", "\0", "sofa " * 100_000])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=0.01)


def test_a_text_is_encoded_once_by_each_encoder(folder, tmp_path, monkeypatch):
    store = tmp_path / "new/vectors"
    first = Encoder(folder, vectors=store).encode(["sofa", "van"])
    other = Encoder(save_encoder(tmp_path / "other", seed=1), vectors=store).encode(["sofa"])
    assert not np.array_equal(other[0], first[0])
    encoded = watch_encoding(monkeypatch)
    again = Encoder(folder, vectors=store).encode(["Van", "lamp", "sofa", "LAMP"])
    assert np.array_equal(again[[2, 0]], first)
    assert encoded == ["lamp"]


def test_a_damaged_store_only_costs_time(folder, tmp_path):
    (tmp_path / "vectors").write_text("not a database" * 100)
    found = Encoder(folder, vectors=tmp_path / "vectors").encode(["sofa"])
    assert np.array_equal(found, Encoder(folder).encode(["sofa"]))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "tokenizer.json").unlink(), "is not an ONNX encoder"),
        (lambda folder: (folder / "onnx/model.onnx").write_text("?"), "cannot be run"),
        (lambda folder: (folder / "tokenizer.json").write_text("{}"), "cannot be run"),
        (shutil.rmtree, "neither a folder nor a name"),
    ],
)
def test_a_wrong_folder_is_refused(folder, spoil, message):
    spoil(folder)
    with pytest.raises(InputError, match=message):
        Encoder(folder).encode(["sofa"])


def test_it_is_downloaded_once_when_asked_and_pinned(hub, folder):
    with pytest.raises(InputError, match="tiny/encoder is not on this machine"):
        Encoder("tiny/encoder", download=False).encode(["sofa"])
    assert hub == []
    encoder = Encoder("tiny/encoder")
    assert np.array_equal(encoder.encode(["sofa"]), Encoder(folder).encode(["sofa"]))
    assert encoder.files.name == f"tiny/encoder@{COMMIT}"
    hub.clear()
    assert Encoder(encoder.files.name).files == Encoder("tiny/encoder").files == encoder.files
    assert hub == []


def test_a_name_that_the_hub_lacks(hub):
    with pytest.raises(InputError, match=r"tiny/other could not be downloaded: .*404"):
        Encoder("tiny/other").encode(["sofa"])
