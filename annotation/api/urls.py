from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from annotation.api.base import ID
from annotation.api.errors import no_such_route
from annotation.api.reference import DocumentationPage
from annotation.api.resources.advice import ProjectAdviser
from annotation.api.resources.advisers import Advisers
from annotation.api.resources.audits import Audits, Estimates
from annotation.api.resources.cases import Cases
from annotation.api.resources.classification import Classification
from annotation.api.resources.codes import Codes
from annotation.api.resources.collisions import Collisions
from annotation.api.resources.context import ContextColumns
from annotation.api.resources.corpora import Corpora
from annotation.api.resources.deliveries import Deliveries
from annotation.api.resources.dictionaries import Dictionaries
from annotation.api.resources.dictionary_drafts import DictionaryDrafts
from annotation.api.resources.editions import Edition
from annotation.api.resources.entries import Entries
from annotation.api.resources.experiments import Experiments
from annotation.api.resources.exports import Exports, Reports
from annotation.api.resources.jobs import Jobs
from annotation.api.resources.keys import Keys
from annotation.api.resources.labels import Actions, Labels
from annotation.api.resources.papers import Progress, SignOffs, Summaries
from annotation.api.resources.projects import Projects
from annotation.api.resources.rubricators import Rubricators
from annotation.api.resources.rules import Rules
from annotation.api.resources.team import Invitations, Members
from annotation.api.resources.uploads import Uploads
from annotation.api.resources.versions import Methods, Models
from annotation.api.resources.words import Proposals, Words

PROJECT = f"projects/(?P<project_id>{ID})"
RESOURCES = {
    "advisers": Advisers,
    "corpora": Corpora,
    "dictionaries": Dictionaries,
    f"dictionaries/(?P<dictionary_id>{ID})/entries": Entries,
    f"dictionaries/(?P<dictionary_id>{ID})/drafts": DictionaryDrafts,
    "jobs": Jobs,
    "methods": Methods,
    "projects": Projects,
    PROJECT: Classification,
    f"{PROJECT}/actions": Actions,
    f"{PROJECT}/adviser": ProjectAdviser,
    f"{PROJECT}/audits": Audits,
    f"{PROJECT}/estimates": Estimates,
    f"{PROJECT}/cases": Cases,
    f"{PROJECT}/collisions": Collisions,
    f"{PROJECT}/deliveries": Deliveries,
    f"{PROJECT}/context": ContextColumns,
    f"{PROJECT}/edition": Edition,
    f"{PROJECT}/experiments": Experiments,
    f"{PROJECT}/exports": Exports,
    f"{PROJECT}/invitations": Invitations,
    f"{PROJECT}/keys": Keys,
    f"{PROJECT}/labels": Labels,
    f"{PROJECT}/members": Members,
    f"{PROJECT}/models": Models,
    f"{PROJECT}/progress": Progress,
    f"{PROJECT}/proposals": Proposals,
    f"{PROJECT}/reports": Reports,
    f"{PROJECT}/rules": Rules,
    f"{PROJECT}/sign-offs": SignOffs,
    f"{PROJECT}/summaries": Summaries,
    f"{PROJECT}/uploads": Uploads,
    f"{PROJECT}/words": Words,
    "rubricators": Rubricators,
    f"rubricators/(?P<rubricator_id>{ID})/codes": Codes,
}

router = SimpleRouter()
for prefix, resource in RESOURCES.items():
    router.register(prefix, resource, basename=resource.__name__.lower())

urlpatterns = [
    path("api/v1/", include((router.urls, "api"))),
    path("tools/<str:secret>/", include("annotation.api.tools.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", DocumentationPage.as_view(url_name="schema"), name="api-docs"),
    path("api/<path:rest>", no_such_route, name="api-unknown"),
]
