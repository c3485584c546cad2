"""Settling the codes in a file that the rubricator does not have: each is mapped, added or ignored."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.imports.job_kinds import enqueue_change
from annotation.imports.models import UnlistedCode
from annotation.imports.rows.recount import request_recount
from annotation.imports.unlisted.corrections import remap
from annotation.imports.unlisted.offers import old_titles, successors_by_key
from annotation.imports.unlisted.titles import split_title
from annotation.jobs.models import Job
from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.rubricators.edits import add_codes, set_retired
from annotation.rubricators.matcher import find_code, likely_parents, matcher_of
from annotation.rubricators.models import Code, Rubricator
from annotation.rubricators.trees import Tree, tree_of
from annotation.storage.bulk import update_rows
from classifier.messages import InputError, gettext_noop
from workbooks.codes import spelling_of
from workbooks.rubricators.parents import infer_parents

ADD, IGNORE, BY_KEY = "add", "ignore", "key"


class Settled(NamedTuple):
    job: Job
    untitled: int
    """How many of the added codes have no title."""


def unlisted_codes(project: Project) -> QuerySet[UnlistedCode]:
    """Those with most rows first."""
    found = UnlistedCode.objects.filter(upload__import__project=project, upload__state__in=Upload.IN_FORCE)
    return found.order_by("-rows", "id")


def waiting_codes(project: Project) -> QuerySet[UnlistedCode]:
    """The unlisted codes that keep rows of a trusted file from being labels, and that nobody has ruled on."""
    return unlisted_codes(project).filter(upload__import__trusted=True, mapped_to=None, ignored=False)


def undecided_rows(project: Project) -> QuerySet[Item]:
    """The rows with a code in doubt, in any file, whose names nobody has decided in this project."""
    decided = project.cases.filter(text=OuterRef("text"), state__in=[Case.State.DECIDED, Case.State.NO_CODE])
    return Item.objects.filter(code_in_doubt=True).exclude(Exists(decided))


def files_to_settle(project: Project) -> QuerySet[Upload]:
    """Those whose waiting codes still matter: the file is not signed, and some such name is undecided."""
    waiting = waiting_codes(project).order_by()
    rows = undecided_rows(project).filter(upload=OuterRef("pk"))
    signed = project.sign_offs.filter(reopened_at=None).values("upload")
    files = Upload.objects.filter(pk__in=waiting.values("upload")).exclude(pk__in=signed)
    return files.filter(Exists(rows.filter(given_code__in=waiting.values("written")))).order_by("-pk")


@transaction.atomic
def settle_unlisted(
    project: Project,
    upload: Upload,
    *,
    mapped: Mapping[str, str] | None = None,
    added: Mapping[str, str] | None = None,
    ignored: Collection[str] = (),
    reopened: Collection[str] = (),
    rest: str = "",
    by: User,
) -> Settled:
    """Rule on codes, or change an earlier ruling. They are named as the file has them.

    `mapped` gives each its listed code and `added` its title, or "" for the file's. `reopened` ones are
    undecided again. `rest` is ADD or IGNORE, for the undecided codes that are not named; BY_KEY maps
    those of them that have one successor in the transition key.
    """
    rubricator, mapped, added = project.require_rubricator(), mapped or {}, dict(added or {})
    of_file = UnlistedCode.objects.filter(pk__in=unlisted_codes(project).filter(upload=upload))
    codes = {code.written: code for code in of_file.select_for_update().order_by("id")}
    if not codes:
        raise InputError(gettext_noop("This file has no codes left to settle."))
    named = {*mapped, *added, *ignored, *reopened}
    for written in named:
        if written not in codes:
            raise InputError(gettext_noop("%(code)s is not among this file's unlisted codes."), code=written)
        if not is_changeable(codes[written], rubricator):
            raise InputError(
                gettext_noop("%(code)s was mapped in an earlier edition, so that cannot be changed."),
                code=written,
            )
    undecided = [c for c in codes.values() if not (c.written in named or c.mapped_to_id or c.ignored)]
    if rest == ADD:
        # An ambiguous code is in the rubricator already.
        added |= {code.written: "" for code in undecided if not code.candidates}
    if rest == BY_KEY:
        successors = successors_by_key(project, upload, [code.written for code in undecided])
        mapped = {**mapped, **{written: found[0] for written, found in successors.items() if len(found) == 1}}
    ignored = {*ignored, *(code.written for code in undecided if rest == IGNORE)}

    lacking = [written for written, title in added.items() if not title.strip()]
    made = _add_to(rubricator, added | old_titles(project, upload, lacking), by)
    targets = made | {written: _current_code(rubricator, code) for written, code in mapped.items()}
    rulings = dict.fromkeys((*ignored, *reopened)) | {written: code.pk for written, code in targets.items()}
    update_rows(
        UnlistedCode,
        ["id", "mapped_to_id", "ignored"],
        [(codes[w].pk, code_id, w in ignored and not code_id) for w, code_id in rulings.items()],
    )
    changed = [codes[w] for w, code_id in rulings.items() if codes[w].mapped_to_id not in (None, code_id)]
    if before := [[code.pk, code.mapped_to_id] for code in changed]:
        job = enqueue_change(remap, project, upload, by=by, upload=upload.pk, before=before, must_finish=True)
    else:
        job = request_recount(project, by=by, shown_on=upload)
    return Settled(job, len({code.code for code in made.values() if not code.title}))


def is_changeable(code: UnlistedCode, rubricator: Rubricator) -> bool:
    """Rows that were mapped in an earlier edition have followed its transition key since."""
    return code.mapped_to_id is None or code.mapped_to_id in tree_of(rubricator).code_of


def parents_of(tree: Tree, written: Collection[str]) -> dict[str, str]:
    """The code under which each would be added. One whose form proves none is left out."""
    bare = {code: split_title(code, tree)[0] for code in written}
    parents = likely_parents(tree, list(bare.values())) if bare else {}
    return {code: parents[bare[code]] for code in written if bare[code] in parents}


def _current_code(rubricator: Rubricator, written: str) -> Code:
    code = find_code(rubricator, written)
    if code.retired:
        raise InputError(gettext_noop("%(code)s is retired. Choose a current code."), code=code.code)
    return code


def _add_to(rubricator: Rubricator, titles: Mapping[str, str], by: User) -> dict[str, Code]:
    """A retired code is restored. A new one goes where its digits say that it belongs."""
    tree, matcher = tree_of(rubricator), matcher_of(rubricator)
    bare = {written: split_title(written, tree)[0] for written in titles}
    parents = parents_of(tree, titles)
    found: dict[str, Code] = {}
    new: dict[str, Code] = {}
    for written, title in titles.items():
        if matcher.match(written, False):
            found[written] = find_code(rubricator, written)
            set_retired(found[written], False, by=by)
        else:
            # «1.4» and «1.4 Диваны» are one code.
            code = Code(code=bare[written], parent_id=tree.id_of.get(parents.get(written, "")))
            code = found[written] = new.setdefault(spelling_of(code.code), code)
            code.title = code.title or title
    _add_from_the_top(rubricator, tree, list(new.values()), by)
    rubricator.refresh_from_db()
    return found


def _add_from_the_top(rubricator: Rubricator, tree: Tree, codes: list[Code], by: User) -> None:
    """Added together with `31.1`, `31.1.2` goes under it, and not beside it."""
    placed = {code.code: code for code in codes if code.parent_id}
    above = infer_parents([*tree.id_of, *placed]) if len(placed) > 1 else {}
    for code in placed.values():
        if parent := placed.get(above.get(code.code) or ""):
            code.parent = parent
    while codes:
        add_codes(rubricator, [code for code in codes if not code.parent or code.parent.pk], by=by)
        codes = [code for code in codes if code.pk is None]
