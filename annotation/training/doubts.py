"""Sending a file's doubtful codes to review.

They are picked once, by the first model that learns from the file. Were each retraining to pick its own,
the list would never end.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from annotation.corpora.models import Upload
from annotation.labels.cases import cases_named
from annotation.labels.settlement import revise
from annotation.projects.models import Project
from annotation.training.models import FileCheck
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.model import Model


def ask_for_check(project: Project, upload: Upload, wanted: bool) -> None:
    if wanted:
        project.file_checks.get_or_create(upload=upload)
    else:
        project.file_checks.filter(upload=upload).delete()


def waiting_checks(project: Project) -> list[FileCheck]:
    """Read them before the labels: a file that is in by then has all its labels in the training."""
    return list(project.file_checks.filter(doubted__isnull=True, upload__state__in=Upload.IN_FORCE))


def pick_doubted(project: Project, checks: Iterable[FileCheck], model: "Model") -> None:
    """With too few labels to hold any out, the model can vouch for none."""
    id_of = project.tree().id_of
    for check in checks:
        coded = check.upload.items.filter(code_in_doubt=False).exclude(given_code="")
        names = set(coded.values_list("text__folded", flat=True))
        doubts = {fold(text): doubt for text, doubt in model.doubts.items()}
        doubts = doubts if len(model.evidence) else dict.fromkeys(names, ("", 0.5))
        check.doubted = [
            [case_id, None, round(1 - doubts[name][1], 6), id_of.get(doubts[name][0])]
            for name, (case_id,) in cases_named(project, names & doubts.keys(), "id").items()
        ]


def apply_doubts(project: Project) -> None:
    """A strong dispute has the last word, and a person's decision outweighs both."""
    in_force = project.file_checks.filter(doubted__isnull=False, upload__state__in=Upload.IN_FORCE)
    doubts = {case_id: doubt for check in in_force.order_by("pk") for case_id, *doubt in check.doubted or ()}
    undisputed = project.cases.filter(pk__among=doubts, dispute__isnull=True).values_list("pk", flat=True)
    revise(project, {case_id: {"dispute": doubts[case_id]} for case_id in undisputed})
