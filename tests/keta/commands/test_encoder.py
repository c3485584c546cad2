"""`--encoder`, as a user gives it."""

import pytest

from tests.encoders import CODES, save_encoder
from tests.keta.commands.test_file_commands import keta  # noqa: F401
from tests.workbooks.samples import csv_rows, save_csv


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("KETA_HOME", str(tmp_path / "home"))
    save_encoder(tmp_path / "tiny")
    save_csv(tmp_path / "things.csv", [("code", "title"), *(code[:2] for code in CODES)])
    save_csv(tmp_path / "names.csv", [["name"], ["Lorry"], ["Couch"]])


def test_train_and_classify_after_the_encoder_has_moved(keta, tmp_path):  # noqa: F811
    status, said, _ = keta("train --rubricator things.csv --encoder tiny --out model")
    assert not status
    assert f"It uses the encoder {tmp_path / 'tiny'}" in said
    assert (tmp_path / "home/vectors/commands.sqlite3").exists()
    (tmp_path / "tiny").rename(tmp_path / "moved")
    status, _, error = keta("classify model names.csv --out coded.csv")
    assert (status, (tmp_path / "coded.csv").exists()) == (1, False)
    assert str(tmp_path / "tiny") in error
    keta("classify model names.csv --out coded.csv --encoder moved")
    assert [row[1] for row in csv_rows(tmp_path / "coded.csv")[1:]] == ["3", "1"]


def test_auto_says_where_it_has_none(keta):  # noqa: F811
    said = keta("train --rubricator things.csv --language ru --encoder auto --out model")[1]
    assert "knows of none worth using for the language ru" in said
