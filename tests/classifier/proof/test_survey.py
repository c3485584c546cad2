import io
import random
from dataclasses import replace

import pytest
from click.testing import CliRunner

import classifier
from classifier import model as model_module
from classifier.proof.survey import SAMPLE, resemblance_of
from classifier.proof.terms import Proof, ProvenFiles
from classifier.text.identity import fold
from keta.commands.classify import command
from tests.classifier.office import OFFICE, names, strangers
from workbooks.coded import copy

ALIKE = [name.text for name in names(200, seed=1)]
FOREIGN = strangers(400)


@pytest.fixture(scope="module")
def model():
    return classifier.train(names(400), OFFICE)


def autos(predictions):
    return sum(each.status == "auto" for each in predictions)


@pytest.mark.parametrize(
    ("reached", "count", "verdict"),
    [
        (550, 1000, "alike"),
        (50, 1000, "unlike"),
        (300, 1000, "unlike"),
        (16, 40, "unclear"),
        (29, 29, "unclear"),
    ],
)
def test_the_share_that_reaches_the_threshold_is_the_sign(reached, count, verdict):
    assert resemblance_of(reached, count, 0.55) == verdict


def test_a_foreign_file_gets_no_auto_and_the_reason(model, caplog):
    assert autos(model.classify(ALIKE)) > 180 and not caplog.text
    assert autos(model.classify(ALIKE[:20] + FOREIGN)) == 0
    assert "unlike the labelled ones" in caplog.text and "Spot checks" in caplog.text


def test_known_names_do_not_vouch_for_the_new_ones(model):
    assert autos(model.classify([name.text for name in names(400)] + ALIKE[:5] + FOREIGN[:50])) == 0


def test_a_few_names_are_judged_by_their_precedents(model):
    model = replace(model, evidence=replace(model.evidence, confidence=0.9 * model.evidence.confidence))
    familiar, strange = "Стол черный Альфа", "Стол операционный хирургический гидравлический ветеринарный"
    assert [each.status for each in model.classify([strange, *ALIKE])[:1]] == ["auto"]
    assert [each.status for each in model.classify([familiar, strange])] == ["auto", "review"]


def test_the_order_and_the_batches_make_no_difference(model, monkeypatch, tmp_path):
    monkeypatch.setattr(model_module, "BATCH", 100)
    monkeypatch.setattr(copy, "BATCH", 100)
    assert autos(model.classify(iter(ALIKE + FOREIGN))) == 0
    assert (
        autos(model.classify(FOREIGN[:40] + ALIKE * 2)) == autos(model.classify(ALIKE * 2 + FOREIGN[:40])) > 0
    )
    model.save(tmp_path / "model.keta")
    (tmp_path / "names.csv").write_text("\n".join(["name", *ALIKE, *FOREIGN]), "utf-8")
    paths = [str(tmp_path / name) for name in ("model.keta", "names.csv", "coded.csv")]
    result = CliRunner().invoke(command, [*paths[:2], "--out", paths[2]])
    assert "600 names (600 review)" in result.stdout and "unlike the labelled" in result.stderr
    assert len((tmp_path / "coded.csv").read_text("utf-8").splitlines()) == 601


def test_a_stream_keeps_a_bounded_sample(model):
    survey, generator = model.survey(), random.Random(0)
    endless = (f"Стол {generator.random()}" for _ in range(SAMPLE + 500))
    assert sum(1 for _ in model.stream(endless, survey=survey)) == SAMPLE + 500
    assert survey.names == SAMPLE


def test_a_model_carries_the_proofs_of_a_projects_files(model):
    proofs = [Proof("unlike", granted=0.9), Proof("alike", refuted=True)]
    file = io.BytesIO()
    model.save(file)
    carrier = classifier.load(file)
    carrier.files = ProvenFiles.of(map(fold, ALIKE[:2]), proofs)
    carrier.save(file := io.BytesIO())
    assert [each.status for each in classifier.load(file).classify(ALIKE[:2] + FOREIGN)[:2]] == [
        "auto",
        "review",
    ]
    assert [each.status for each in classifier.load(file).classify(ALIKE)[:3]] == ["auto", "review", "auto"]
