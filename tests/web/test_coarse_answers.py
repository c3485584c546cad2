"""Coarser answers, from the settings to the coded file."""

from django.urls import reverse

from annotation.labels.answers import answers_for
from annotation.training.settings import change_settings
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.imports.steps import bring_in, fresh
from tests.builders import make_project
from tests.classifier.office import names, vague_furniture


def trained(user, run_jobs, examples, to_code):
    project = make_project(user, precision=0.9)
    bring_in(
        project, "\n".join(["text,code", *(f"{each.text},{each.code}" for each in examples)]), "examples"
    )
    upload = bring_in(project, "\n".join(["text", *(each.text for each in to_code)]))
    bring_up_to_date(project)
    run_jobs()
    return project, upload


def gains(client, project):
    return client.get(reverse("coarse-gains", args=[project.pk])).text


def test_the_settings_say_when_a_choice_would_settle_nothing(user, signed_in, run_jobs):
    project, _ = trained(user, run_jobs, names(20), names(5, 1))
    assert "such as 1: none, until more labels" in gains(signed_in, project)


def test_a_sure_group_settles_a_vague_name(user, signed_in, run_jobs):
    project, upload = trained(
        user, run_jobs, names(300) + vague_furniture(150), names(300, 1) + vague_furniture(150, 1)
    )
    assert "%</li>" in gains(signed_in, project)
    change_settings(project, by=user, coarseness="level:1")
    run_jobs()
    code_of = project.tree().code_of
    partial = [each for each in answers_for(fresh(project), upload) if each.status == "partial"]
    assert len(partial) > 20 and {code_of[each.code_id] for each in partial} == {"1"}
