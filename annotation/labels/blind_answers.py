"""Letting a blind answer count without a second one."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from annotation.labels.decisions import conclude
from annotation.labels.models import Action, Case, Label
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows

KEPT = ["case_id", "action_id", "code_id", "author_id", "scope", "votes", "created_at", "keeps_apart"]


@transaction.atomic
def release_blind_answers(project: Project, **only: object) -> None:
    """Each lone blind answer that passes the filters becomes an ordinary one.

    No later setting hides the new label. It joins the old one's action, so one undo takes back both.
    """
    answers = Label.objects.live().exclude(source=Label.Source.FILE)
    others = answers.filter(case=OuterRef("case")).exclude(pk=OuterRef("pk"))
    lone = answers.filter(~Exists(others), action__project=project, source=Label.Source.BLIND)
    lone = lone.filter(**only)
    cases = Case.objects.filter(pk__among=list(lone.values_list("case_id", flat=True))).order_by("pk")
    if case_ids := list(cases.select_for_update(no_key=True).values_list("pk", flat=True)):
        rows = lone.filter(case_id__among=case_ids).values_list("pk", *KEPT)
        insert_rows(
            Label, ["source", "supersedes_id", *KEPT], [(Label.Source.EXPERT.value, *row) for row in rows]
        )
        # Training notices a change of labels by its action.
        project.actions.create(kind=Action.Kind.DECISION, texts=len(case_ids))
        conclude(project, case_ids)
