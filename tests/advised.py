"""A project whose names only an adviser can code, and a stand-in adviser for it."""

from types import SimpleNamespace

import pytest

from annotation.advice.endpoints import register_adviser
from annotation.corpora.models import Upload
from annotation.training.versions.schedule import bring_up_to_date
from tests.builders import add_names, make_project, make_user
from tests.chat_server import chat_server, expert
from tests.classifier.adviser.jargon import MEANINGS, NEW
from tests.classifier.office import OFFICE

CODES = [(node.code, node.title, node.parent) for node in OFFICE]


def add_file(project, names):
    Upload.objects.filter(pk=add_names(project, names).pk).update(purpose=Upload.Purpose.NAMES)


@pytest.fixture
def office(run_jobs, request):
    manager = make_user()
    project = make_project(manager, codes=CODES, language="ru")
    add_file(project, NEW + getattr(request, "param", []))
    bring_up_to_date(project)
    run_jobs()
    with chat_server(expert(OFFICE, MEANINGS)) as server:
        adviser = register_adviser(server.url, "sage", key="secret-key", parallel=1)
        yield SimpleNamespace(project=project, manager=manager, server=server, adviser=adviser)


def codes_of(project):
    return dict(project.cases.filter(text__name__in=NEW).values_list("text__name", "code__code"))
