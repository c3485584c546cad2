"""The adviser's exam, and then the doubtful names from the head of the review queue."""

from functools import partial
from typing import Any

from django.db.models import F

from annotation.advice.names import advice_counts, unadvised
from annotation.advice.sitting import Sitting
from annotation.advice.tasks import advise
from annotation.advisers.store import advice_rows
from annotation.jobs.leases import due_jobs
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.training.predictions.batches import store_predictions, stored
from annotation.training.predictions.counsel import exam_answers
from annotation.training.predictions.stale_cases import open_to_prediction
from annotation.training.predictions.suggestions import coder_of
from annotation.training.tasks import classify, request
from classifier.adviser.advice import Advice
from classifier.adviser.exam import exam_paper
from classifier.messages import gettext_noop

EXAM, NAMES = gettext_noop("The adviser is sitting its exam"), gettext_noop("Asking about doubtful names")
ROUNDS_AT_ONCE = 4


def advise_queue(run: Run) -> dict[str, Any]:
    """What has been answered is not asked again, so a new run goes on where the last one stopped."""
    if not run.params.get("examined"):
        _examine(run)
    done = 0
    # Afresh for each batch, so that a long job follows new decisions, versions and settings.
    while (counsel := (sitting := _sitting(run)).model.counsel) and counsel.exam.passed:
        project, adviser = sitting.project, sitting.adviser
        names = dict(unadvised(project, adviser).values_list("pk", "text__name")[: _batch_size(sitting)])
        if not names:
            break
        if done and due_jobs().filter(lane=run.job.lane).exclude(kind=run.job.kind).exists():
            # This may take hours, so it lets an audit or an experiment pass.
            with run.step():
                by, key = run.job.created_by, run.job.unique_key
                enqueue(advise, by=by, project_id=project.pk, unique_key=key, examined=True)
            break
        counts = advice_counts(project, adviser)
        share = 1 - counts.waiting / max(sum(counts), 1)
        try:
            sitting.ask([Advice(name) for name in names.values()], (), partial(run.progress, share, NAMES))
            cases = stored(
                open_to_prediction(Case.objects.filter(pk__among=names), bool(sitting.model.columns))
            )
            store_predictions(run, coder_of(_project(run)), cases, share, share)
        except BaseException:
            # Some of these names may have their advice, which the next coding job takes in.
            sitting.consent.update(applied_for="")
            request(classify, project)
            raise
        done += len(names)
    return {"names": done, "passed": bool(counsel and counsel.exam.passed)}


def _examine(run: Run) -> None:
    sitting = _sitting(run)
    _reopen(sitting)
    paper = exam_paper(sitting.model, exam_answers(sitting.project, sitting.adviser, sitting.model))
    size, hidden = _batch_size(sitting), {question.key for question in paper}
    for start in range(0, len(paper), size):
        _sitting(run).ask(
            paper[start : start + size], hidden, partial(run.progress, start / len(paper), EXAM)
        )
    with run.step():
        sitting.consent.update(revision=F("revision") + 1)
        request(classify, sitting.project)


def _batch_size(sitting: Sitting) -> int:
    return ROUNDS_AT_ONCE * sitting.adviser.parallel * sitting.adviser.names_a_request


def _project(run: Run) -> Project:
    return Project.objects.select_related("rubricator").get(pk=run.job.project_id or 0)


def _sitting(run: Run) -> Sitting:
    project = _project(run)
    project.check_not_archived()
    return Sitting(project)


def _reopen(sitting: Sitting) -> None:
    """Advice among codes that have since changed is sought again."""
    rows, hierarchy = advice_rows(sitting.project, sitting.adviser), sitting.model.hierarchy
    said = rows.values_list("pk", "said").iterator()
    outdated = [pk for pk, each in said if Advice(**each).outdated(hierarchy)]
    rows.filter(pk__among=outdated).delete()
