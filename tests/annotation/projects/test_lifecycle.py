import pytest

from annotation.dictionaries.lifecycle import create_dictionary
from annotation.jobs.models import Job
from annotation.projects.lifecycle import create_project
from annotation.rubricators.lifecycle import create_rubricator
from annotation.training.settings import restore_project
from classifier.messages import InputError
from tests.builders import make_project


@pytest.mark.parametrize(
    "create", [create_project, create_dictionary, lambda name, by: create_rubricator(name, [], by=by)]
)
def test_everything_is_named_by_one_rule(user, create):
    assert create(" Office\0 \n assets ", by=user).name == "Office assets"
    assert create("я" * 199 + " and more", by=user).name == "я" * 199
    with pytest.raises(InputError, match="cannot be empty"):
        create(" \0 ", by=user)


def test_a_restored_project_catches_up(user):
    project = make_project(user, archived=True)
    restore_project(project, by=user)
    assert not project.archived
    assert Job.objects.get().kind == "train"
