"""`keta classify` with an adviser."""

import pytest

import classifier
from tests.chat_server import chat_server, expert, guesser, refusal
from tests.classifier.adviser.jargon import JARGON, MEANINGS, NEW
from tests.classifier.adviser.test_folder import answer
from tests.classifier.office import OFFICE
from tests.keta.commands.test_file_commands import keta  # noqa: F401
from tests.workbooks.samples import csv_rows, save_csv

CLASSIFY = "classify m.keta names.csv --out coded.csv"


@pytest.fixture
def classify(keta, tmp_path):  # noqa: F811
    classifier.train([], OFFICE).save(tmp_path / "m.keta")
    save_csv(tmp_path / "names.csv", [["text"], *([name] for name in NEW)])
    return lambda options="": keta(f"{CLASSIFY} {options}")


def codes_in(folder):
    return [row[1] for row in csv_rows(folder / "coded.csv")[1:]]


def test_an_endpoint_is_asked_once_and_its_key_is_not_kept(classify, tmp_path, monkeypatch):
    monkeypatch.setenv("KETA_ADVISER_KEY", "secret-key")
    with chat_server(expert(OFFICE, MEANINGS)) as server:
        options = f"--adviser {server.url} --adviser-model sage"
        status, _, errors = classify(options)
    assert status == 0 and "passed its exam: 7 of 7 lines" in errors
    assert server.headers[0]["Authorization"] == "Bearer secret-key"
    assert classify(options)[0] == 0
    assert codes_in(tmp_path) == [JARGON[name] for name in NEW]
    assert not any(b"secret-key" in file.read_bytes() for file in (tmp_path / "m.keta.advice").iterdir())


def test_a_folder_is_answered_in_two_rounds(classify, tmp_path):
    for _ in range(2):
        status, _, errors = classify("--advice exchange")
        assert status == 3 and "requests.jsonl" in errors and not (tmp_path / "coded.csv").exists()
        answer(tmp_path / "exchange")
    assert classify("--advice exchange")[0] == 0
    assert codes_in(tmp_path) == [JARGON[name] for name in NEW]


def test_a_failed_exam_leaves_ketas_own_answers(classify, tmp_path):
    classify()
    own = (tmp_path / "coded.csv").read_bytes()
    with chat_server(guesser) as server:
        assert "failed its exam" in classify(f"--adviser {server.url} --adviser-model sage")[2]
    assert (tmp_path / "coded.csv").read_bytes() == own


def test_a_refusal_is_one_line(classify):
    with chat_server(guesser) as server:
        server.mishap = lambda body: refusal(401)
        status, _, errors = classify(f"--adviser {server.url} --adviser-model sage")
        assert classify(f"--adviser {server.url}")[0] == classify("--adviser-model sage")[0] == 2
    assert (status, errors) == (1, f"keta: The adviser at 127.0.0.1:{server.server_port} refused the key.\n")
