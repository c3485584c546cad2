"""A new project that starts with all that an old one knows, and none of its files."""

from collections.abc import Callable

from django.db import transaction

from annotation.accounts.models import User
from annotation.dictionaries.drafts import add_entries
from annotation.dictionaries.lifecycle import create_dictionary
from annotation.dictionaries.revisions import save_changes
from annotation.dictionaries.snapshots import plain_entries
from annotation.imports.job_kinds import enqueue_change, project_job
from annotation.jobs.run import Run
from annotation.labels.copies import copy_labels
from annotation.labels.models import Label, Succession
from annotation.ledgers.choices import copy_choices
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Membership, Project
from annotation.projects.sources import role_in_force, with_source_roles
from annotation.rules.edits import changing, rules_of, store_new
from annotation.training.models import EncoderChoice
from annotation.training.settings import SETTINGS
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError, gettext_noop

CodeIds = Callable[[int], int | None]


@transaction.atomic
def start_from(old: Project, name: str, *, by: User) -> Project:
    """It has the rubricator, settings, team and rules at once; a job brings the words and the labels."""
    project = create_project(name, by=by, rubricator=old.rubricator)
    settings = {key: getattr(old, key) for key in SETTINGS if key != "name"}
    Project.objects.filter(pk=project.pk).update(**settings)
    project.refresh_from_db()
    for member in with_source_roles(old.memberships.filter(user__is_active=True).exclude(user=by)):
        if role := role_in_force(member.role, member.source_role):
            Membership.objects.create(project=project, user_id=member.user_id, role=role)
    for link in old.attribute_links.order_by("pk"):
        project.attribute_links.create(attribute=link.attribute, column=link.column)
    code_ids = _code_ids(old, project)
    for column in old.marked_columns.order_by("pk"):
        key = [(written, code_ids(code_id)) for written, code_id in column.key if code_ids(code_id)]
        project.marked_columns.create(name=column.name, key=key, key_name=column.key_name)
    moved = old.successions.values_list("code_id", "successors")
    Succession.objects.bulk_create(
        Succession(project=project, code_id=code_id, successors=list(map(code_ids, heirs)))
        for code_id, heirs in moved
        if code_ids(code_id) == code_id
    )
    for choice in EncoderChoice.objects.filter(project=old):
        EncoderChoice.objects.create(project=project, name=choice.name)
    _copy_rules(old, project, by)
    enqueue_change(take_over, project, by=by, must_finish=True, old=old.pk)
    return project


def _code_ids(old: Project, project: Project) -> CodeIds:
    """The project has a copy of the rubricator if its author may not edit the original."""
    if old.rubricator_id == project.rubricator_id or not (old.rubricator and project.rubricator):
        return lambda code_id: code_id
    was, id_of = old.tree(), project.tree().id_of
    copies = {code_id: id_of.get(was.heirs.get(code, code)) for code_id, code in was.code_of.items()}
    return lambda code_id: copies.get(code_id, code_id)


def _copy_rules(old: Project, project: Project, by: User) -> None:
    """Each keeps its author. One whose codes are all gone does nothing there, and is left behind."""
    if not (listed := rules_of(old)):
        return
    current = project.tree().hierarchy.current_codes
    usable = [each for each in listed if all(code in current for code in each.rule.codes)]
    with changing(project, by) as locked:
        for stored, each in zip(store_new(locked, [each.rule for each in usable], by), usable, strict=True):
            stored.author = each.stored.author
            stored.save(update_fields=["author"])


@project_job("take-over", gettext_noop("Taking over the old project's labels"))
def take_over(run: Run, project: Project) -> None:
    old = Project.objects.filter(pk=run.params["old"], deleted=False).first()
    if old is None:
        raise InputError(gettext_noop("The old project has been deleted, so its labels cannot be copied."))
    if run.cursor is None:
        with run.step(0):
            _copy_dictionaries(old, project, run.job.created_by)
            copy_choices(old, project)
    labelled = Label.objects.filter(action__project=old, case_id__gt=run.cursor).values_list(
        "case_id", flat=True
    )
    code_ids = _code_ids(old, project)
    for case_ids in run.chunks(sorted(set(labelled)), (0, 1)):
        with run.step(case_ids[-1]):
            copy_labels(case_ids, project, code_ids)
    with run.step():
        bring_up_to_date(project, run.job.created_by)


def _copy_dictionaries(old: Project, project: Project, by: User | None) -> None:
    """A team's own are copied, so that this year's words do not change last year's project."""
    for dictionary in old.dictionaries.order_by("pk"):
        if not dictionary.published:
            entries = plain_entries(dictionary.entries.saved())
            dictionary = create_dictionary(dictionary.name, by=by, project_id=project.pk)
            if entries:
                add_entries(dictionary, entries)
                save_changes(dictionary, by=by)
        project.dictionaries.add(dictionary)
