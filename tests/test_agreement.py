"""The page, the API, the command and the library give every row the same code and status."""

import csv
import io

import pytest
from click.testing import CliRunner
from django.urls import reverse

import classifier
from annotation.labels.decisions import decide
from annotation.labels.undo import undo
from annotation.rubricators.models import Code
from annotation.rules.edits import add_rule, delete_rule
from annotation.training.context.columns import set_context_columns
from annotation.training.predictions.suggestions import suggest, write_model
from annotation.training.settings import change_settings, set_least_threshold
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from classifier import Condition, Example, Rule
from keta.commands.classify import command
from tests.annotation.audits.files import check_until_done
from tests.annotation.imports.steps import bring_in, download
from tests.api.conftest import Api
from tests.builders import add_examples, case_of, code_of, make_project
from tests.classifier.office import as_csv, names, purchases, strangers, vague_furniture

EXAMPLES = [(name.text, name.code) for name in names(400)]
ODD_EXAMPLES = [("Кресло-кровать", "1.2"), ("Кресло-кровать", "1.1"), ("Ноутбук серый Nord 1", "1.3")]
NAMES = [
    *(name.text for name in names(150, seed=1)),
    *dict(EXAMPLES[:5] + ODD_EXAMPLES),
    "Пуфик",
    "Пуфик мягкий",
]


def answers_in(content):
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return [(row["keta_code"], row["keta_status"]) for row in rows]


@pytest.fixture
def agreement(user, signed_in, run_jobs, tmp_path):
    """Import a file, and give a function that asks everywhere about its rows, which are `asked`."""

    def of(project, content, asked):
        source = tmp_path / "names.csv"
        source.write_text(content, "utf-8")
        upload = bring_in(project, content)
        bring_up_to_date(project)

        def agreed():
            run_jobs()
            version, api, model = active_version(project), Api(user), tmp_path / "model.keta"
            on_page = answers_in(download(project, upload, format="csv"))
            found = api.call("post", f"projects/{project.pk}/classify/", {"texts": asked}, status=200)[
                "results"
            ]
            assert [(each["code"] or "", each["status"]) for each in found] == on_page
            for response in (
                signed_in.get(reverse("model-file", args=[project.pk, version.number])),
                api.get(f"/api/v1/projects/{project.pk}/models/{version.pk}/file/"),
            ):
                assert response.status_code == 200
                model.write_bytes(response.getvalue())
                assert [
                    (each.code, each.status) for each in classifier.load(model).classify(asked)
                ] == on_page
            CliRunner().invoke(command, [str(model), str(source), "--out", str(tmp_path / "coded.csv")])
            assert answers_in((tmp_path / "coded.csv").read_bytes()) == on_page
            return on_page

        return agreed

    return of


@pytest.fixture
def site(user, agreement):
    project = make_project(user, precision=0.9)
    add_examples(project, EXAMPLES + ODD_EXAMPLES)
    agreed = agreement(project, "\n".join(["name", *NAMES]), NAMES)
    return project, lambda: dict(zip(NAMES, agreed(), strict=True))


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


def test_with_context(agreement, user, django_capture_on_commit_callbacks):
    project, examples = make_project(user, precision=0.9), purchases(600)
    bring_in(project, as_csv(examples), "examples")
    set_context_columns(project, ["поставщик", "Комната"], by=user)
    new = [{"Поставщик": supplier, "Комната": "1"} for supplier in ("Новый", "Другой", "")]
    rows = [*purchases(60, seed=1), *examples[:10], *(Example("Изделие", "", context=each) for each in new)]
    agreed = agreement(
        project, as_csv(rows, coded=False), [{"text": each.text, **each.context} for each in rows]
    )
    first = agreed()
    assert [code for code, _ in first[:70]] == [each.code for each in rows[:70]]
    assert {status for _, status in first} == {"auto", "known", "review"}

    case = case_of(project, "Изделие")
    with django_capture_on_commit_callbacks(execute=True):
        decide(case, code_of(project, "2"), by=user, item_ids=[case.text.items.get(counted=True, row=72).pk])
        decide(case_of(project, "Комплект"), code_of(project, "1"), by=user)
    for decided in (agreed(), bring_up_to_date(project) and agreed()):
        assert decided[70] == ("2", "decided") and decided[71][1] == "review"
        assert {answer for answer, row in zip(decided, rows, strict=True) if row.text == "Комплект"} == {
            ("1", "decided")
        }
    change_settings(project, by=user, precision=0.999)
    assert "auto" not in {status for _, status in agreed()}
    undo(project.actions.get(labels__scope="chosen"), by=user)
    set_context_columns(project, [], by=user)
    assert len({answer for answer, row in zip(agreed(), rows, strict=True) if row.text == "Изделие"}) == 1


def test_with_rules_on_names_and_columns(user, agreement):
    project = make_project(user, precision=0.9)
    add_examples(project, EXAMPLES + ODD_EXAMPLES)
    rows = [{"text": name, "account": account} for name in NAMES[100:] for account in ("10", "20", "")]
    agreed = agreement(project, "\n".join(["name,account", *(",".join(row.values()) for row in rows)]), rows)
    before = agreed()
    rules = [
        Rule("review", (), [Condition("has", "белый|кровать")]),
        Rule("give", "2.1", [Condition("has", "шкафы|кресло"), Condition("not is", "10", "Account")]),
        Rule("give", ["1.1", "1.3"], [Condition("starts", "пуф")]),
        Rule("within", "1", [Condition("between", "15..25", "account")]),
        Rule("never", "2.2"),
    ]
    stored = [add_rule(project, rule, by=user) for rule in rules]
    decide(case_of(project, "Пуфик"), code_of(project, "2.2"), by=user)
    ruled = agreed()
    assert {status for _, status in ruled} == {"rule", "review", "auto", "known", "decided"}
    assert [code for code, _ in ruled].count("2.2") == 3
    for each in stored:
        delete_rule(each, by=user)
    assert agreed()[:-6] == before[:-6]


def test_on_a_file_that_only_spot_checks_can_prove(agreement, user, run_jobs):
    project = make_project(user, precision=0.8, auto_retrain=False)
    add_examples(project, EXAMPLES)
    texts = [name.text for name in names(200, seed=2)] + strangers(400)
    agreed = agreement(project, "\n".join(["name", *texts]), texts)
    assert "auto" not in {status for _, status in agreed()}
    check_until_done(project, user, run_jobs)
    assert [status for _, status in agreed()].count("auto") > 100


def test_with_coarser_answers(agreement, user, signed_in):
    project = make_project(
        user,
    )
    add_examples(project, EXAMPLES + [each[:2] for each in vague_furniture(150)])
    texts = NAMES[:100] + [each.text for each in vague_furniture(40, seed=1)]
    agreed = agreement(project, "\n".join(["name", *texts]), texts)
    first = agreed()
    assert "Level 1 or deeper" in signed_in.get(reverse("coarse-gains", args=[project.pk])).text
    change_settings(project, by=user, coarseness="level:1")
    assert agreed().count(("1", "partial")) > 30
    assert signed_in.get(reverse("project", args=[project.pk])).context["states"]["partial"].rows > 30
    change_settings(project, by=user, coarseness="")
    assert agreed() == first
