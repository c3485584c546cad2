import pytest
from django.core.files.storage import default_storage

from annotation.audits.samples import draw_audit
from annotation.corpora.models import Corpus, Item
from annotation.imports.models import Import
from annotation.jobs.control import cancel
from annotation.jobs.kinds import KINDS
from annotation.jobs.queue import enqueue
from annotation.labels.models import Label
from annotation.projects.access import visible_projects
from annotation.projects.deletion import delete_project
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Project
from annotation.rubricators.models import Rubricator
from classifier.messages import InputError
from tests.annotation.training.office import give, office


def test_a_mistyped_name_deletes_nothing(user):
    project = create_project("Office", by=user)
    with pytest.raises(InputError, match="type its name"):
        delete_project(project, "office", by=user)
    assert list(visible_projects(user)) == [project]


def test_a_project_is_hidden_at_once_and_then_gone_with_its_files(user, administrator, run_jobs):
    project = office(user)
    run_jobs()
    give(project, "Пуфик мягкий", "1.2", user)
    draw_audit(project, by=user)
    delete_project(project, "Office", by=user)
    assert not visible_projects(administrator).exists()
    run_jobs()
    assert [model.objects.count() for model in (Project, Corpus, Item, Label, Rubricator)] == [0, 0, 0, 0, 1]
    assert default_storage.listdir("models")[1] == []


def test_a_shared_corpus_keeps_its_names_but_not_the_projects_examples(user, run_jobs):
    project = office(user)
    for upload in project.corpus.uploads.all():
        Import.objects.create(upload=upload, project=project)
    project.corpus.uploads.filter(items__counted=False).update(purpose="examples")
    facet = create_project("Facet", by=user, corpus=project.corpus)
    delete_project(project, "Office", by=user)
    run_jobs()
    assert list(Project.objects.all()) == [facet]
    assert Item.objects.count() == 24


def test_a_deletion_that_was_stopped_is_taken_up_again(user, run_jobs):
    kept = create_project("Kept", by=user)
    cancel(delete_project(create_project("Office", by=user), "Office", by=user))
    enqueue(KINDS["prune-projects"])
    run_jobs()
    assert list(Project.objects.all()) == [kept]
