"""Taking a changed list of rules to the project's cases."""

from itertools import takewhile
from typing import Any

from django.db import transaction
from django.db.models import RestrictedError

from annotation.accounts.models import User
from annotation.jobs.kinds import MANY_ROWS, job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.models import RuleList, Succession
from annotation.labels.settlement import settle
from annotation.projects.models import Project, Role
from annotation.rubricators.models import Rubricator
from annotation.rules.reach import cases_within_reach
from annotation.rules.traces import forget_predictions
from annotation.storage.batches import batches
from annotation.training.models import ModelVersion
from annotation.training.tasks import classify, request
from annotation.training.versions.store import language_of
from classifier.messages import gettext_noop
from classifier.rules.rule import Rule, check_count


def publish(project: Project, by: User | None) -> Job:
    """Call it in the transaction that changed the rules. No file is written until the job has ended."""
    states = [rule.state() for rule in project.rules.filter(deleted=False).order_by("position", "number")]
    check_count(len(states))
    language = language_of(project)
    if not project.rule_lists.exists():
        project.rule_lists.create(language=language, in_force=True)
    project.rule_lists.create(rules=states, size=len(states), language=language)
    options: dict[str, Any] = {"subject": project.corpus.subject, "unique_key": f"apply-rules:{project.pk}"}
    large = project.corpus.count_rows() > MANY_ROWS
    return enqueue(apply_rules, by=by, project_id=project.pk, large=large, must_finish=True, **options)


def finish_anyway(job: Job) -> None:
    """The change was acknowledged, so after a failure the cases must still follow it."""
    if (project := _project_of(job)) and (lists := _put_in_force(project)):
        for case_ids in batches(_touched(project, lists)):
            _settle(project, case_ids)
        _finish(project, lists, job.created_by)


@job_kind(
    "apply-rules",
    title=gettext_noop("Applying the rules"),
    role=Role.EXPERT,
    if_large="medium",
    on_stop=finish_anyway,
    is_bound=lambda job: True,
)
def apply_rules(run: Run) -> dict[str, Any] | None:
    if (project := _project_of(run.job)) is None:
        return None
    with run.step():
        lists = _put_in_force(project)
    case_ids = _touched(project, lists)
    for chunk in run.chunks(case_ids, (0, 1)):
        with run.step():
            _settle(project, chunk)
    with run.step():
        _finish(project, lists, run.job.created_by)
    return {"cases": len(case_ids)}


def follow_language(instance: ModelVersion, **signal: Any) -> None:
    """Words have forms only in a language, and a project's is the one that its model reads."""
    if instance.active and instance.language:
        last = RuleList.objects.filter(project=instance.project_id).defer("rules").order_by("pk").last()
        if last and last.size and last.language != language_of(last.project):
            with transaction.atomic():
                last.project.lock()
                publish(last.project, None)


def protect_edition(instance: Rubricator, **signal: Any) -> None:
    """Rules are followed to today's codes through every edition that their project has left."""
    if Succession.objects.filter(code__rubricator=instance, project__rules__isnull=False).exists():
        raise RestrictedError("Rules depend on this edition", set())


def _project_of(job: Job) -> Project | None:
    return Project.objects.filter(pk=job.project_id or 0, archived=False).select_related("rubricator").first()


def _put_in_force(project: Project) -> list[RuleList]:
    """Gives all the lists that some case may still follow, oldest first."""
    lists = list(project.rule_lists.order_by("pk"))
    project.rule_lists.filter(pk__in=[each.pk for each in lists[-1:]]).update(in_force=True)
    return lists


def _touched(project: Project, lists: list[RuleList]) -> list[int]:
    """The cases that may match a rule in which the lists differ."""
    versions = [[Rule.restored(state) for state in each.rules] for each in lists]
    languages = {each.language for each in lists}
    if len(languages) == 1:
        start = _shared_start(versions)
        end = _shared_start([rules[start:][::-1] for rules in versions])
        versions = [rules[start : len(rules) - end] for rules in versions]
    changed = {rule for rules in versions for rule in rules}
    return sorted({pk for language in languages for pk in cases_within_reach(project, changed, language)})


def _shared_start(versions: list[list[Rule]]) -> int:
    return len(list(takewhile(lambda rules: len(set(rules)) == 1, zip(*versions, strict=False))))


def _settle(project: Project, case_ids: list[int]) -> None:
    settle(project, case_ids)
    forget_predictions(project, case_ids)


def _finish(project: Project, lists: list[RuleList], by: User | None) -> None:
    project.rule_lists.filter(pk__in=[each.pk for each in lists[:-1]]).delete()
    request(classify, project, by)
