"""The page, the API, the command and the library give every row the same code and status."""

import csv
import io

import pytest
from click.testing import CliRunner
from django.urls import reverse

import classifier
from annotation.labels.decisions import decide
from annotation.rubricators.models import Code
from annotation.training.predictions.suggestions import suggest, write_model
from annotation.training.settings import change_settings, set_least_threshold
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from keta.commands.classify import command
from tests.annotation.imports.steps import bring_in, download
from tests.api.conftest import Api
from tests.builders import add_examples, case_of, code_of, make_project
from tests.classifier.office import names

EXAMPLES = [(name.text, name.code) for name in names(400)]
ODD_EXAMPLES = [("Кресло-кровать", "1.2"), ("Кресло-кровать", "1.1"), ("Ноутбук серый Nord 1", "1.3")]
NAMES = [
    *(name.text for name in names(150, seed=1)),
    *dict(EXAMPLES[:5] + ODD_EXAMPLES),
    "Пуфик",
    "Пуфик мягкий",
]


@pytest.fixture
def site(user, signed_in, run_jobs, tmp_path):
    project = make_project(user, precision=0.9)
    add_examples(project, EXAMPLES + ODD_EXAMPLES)
    source = tmp_path / "names.csv"
    source.write_text("\n".join(["name", *NAMES]), "utf-8")
    upload = bring_in(project, source.read_text("utf-8"))
    bring_up_to_date(project)

    def answers_in(content):
        rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
        return [(row["keta_code"], row["keta_status"]) for row in rows]

    def agreed():
        run_jobs()
        version, api, model = active_version(project), Api(user), tmp_path / "model.keta"
        on_page = answers_in(download(project, upload, format="csv"))
        found = api.call("post", f"projects/{project.pk}/classify/", {"texts": NAMES}, status=200)["results"]
        assert [(each["code"] or "", each["status"]) for each in found] == on_page
        for response in (
            signed_in.get(reverse("model-file", args=[project.pk, version.number])),
            api.get(f"/api/v1/projects/{project.pk}/models/{version.pk}/file/"),
        ):
            assert response.status_code == 200
            model.write_bytes(response.getvalue())
            assert [(each.code, each.status) for each in classifier.load(model).classify(NAMES)] == on_page
        CliRunner().invoke(command, [str(model), str(source), "--out", str(tmp_path / "coded.csv")])
        assert answers_in((tmp_path / "coded.csv").read_bytes()) == on_page
        return dict(zip(NAMES, on_page, strict=True))

    return project, agreed


def count_auto(answers):
    return sum(status == "auto" for _, status in answers.values())


def test_at_every_step(site, user, django_capture_on_commit_callbacks):
    project, agreed = site
    first = agreed()
    assert first["Кресло-кровать"][1] == "review" and first["Ноутбук серый Nord 1"] == ("1.3", "review")
    assert first[EXAMPLES[0][0]] == ("1.1", "known") and count_auto(first) > 100

    with django_capture_on_commit_callbacks(execute=True):
        for name, code in [("Пуфик", "1"), (NAMES[0], "2.2"), (NAMES[1], None), ("Кресло-кровать", "1.1")]:
            decide(case_of(project, name), code and code_of(project, code), by=user)
    decided = agreed()
    assert [decided[name] for name in NAMES[:2]] == [("2.2", "decided"), ("", "no_code")]
    assert decided["Пуфик мягкий"] == ("1", "review") and active_version(project).number == 1

    set_least_threshold(project, case_of(project, NAMES[7]).confidence, by=user)
    assert 0 < count_auto(agreed()) < count_auto(decided)
    change_settings(project, by=user, precision=0.999)
    assert count_auto(agreed()) == 0


def test_after_a_code_is_retired_and_before_the_next_training(site, user):
    project, agreed = site
    agreed()
    Code.objects.filter(code="1.3").update(retired=True)
    project.rubricator.revision += 1
    project.rubricator.save()
    file = io.BytesIO()
    write_model(active_version(project), file)
    downloaded = classifier.load(file).classify(NAMES)
    assert downloaded == suggest(project, NAMES)
    assert downloaded[2].status == "review" and not any("1.3" in each.codes for each in downloaded)
