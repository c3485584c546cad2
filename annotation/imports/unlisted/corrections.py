"""Taking back a mapping of an unlisted code. Its rows have lost the code as written, so files are reread."""

from collections import defaultdict
from collections.abc import Iterator

from annotation.corpora.books import layouts_of, opened
from annotation.corpora.models import Upload
from annotation.imports.job_kinds import project_job
from annotation.imports.models import UnlistedCode
from annotation.imports.rows.given_codes import EXAMPLE_CHARACTERS
from annotation.imports.rows.recount import change_items, request_recount
from annotation.jobs.run import Run
from annotation.projects.models import Project
from annotation.rubricators.matcher import matcher_of
from annotation.rubricators.models import LONGEST_CODE
from classifier.messages import gettext_noop
from workbooks.codes import spelling_of
from workbooks.rows.items import ItemRow, read_items

ROWS_A_REPORT = 5000

Mapped = dict[str, list[tuple[int, int, str]]]
"""By a code's spelling: the text id, item id and name of each row that a mapping gave its code."""


@project_job("remap", gettext_noop("Changing a code's mapping"), if_large="medium")
def remap(run: Run, project: Project) -> None:
    """Put the rows back in doubt. Reconciling then gives them the new code, if there is one."""
    ruled = Upload.objects.get(pk=run.params["upload"])
    before = dict(run.params["before"])
    changed = {spelling_of(code.written): code for code in UnlistedCode.objects.filter(pk__in=before)}
    _doubt(run, project, _own_rows(run, project, ruled, changed), changed)

    # Other files may have followed the mapping, unless the code was ambiguous or was added.
    tree, matcher = project.tree(), matcher_of(project.require_rubricator())
    followed = {
        spelling: tree.heirs.get(old, old)
        for spelling, code in changed.items()
        if (old := tree.code_of.get(before[code.pk]))
        and not code.candidates
        and all(tree.hierarchy[fit].retired for fit in matcher.match(code.written, False))
    }
    others = Upload.objects.filter(import__project=project, state__in=Upload.IN_FORCE).exclude(pk=ruled.pk)
    for upload in others.order_by("id"):
        if upload.items.filter(given_code__in=followed.values(), code_in_doubt=False).exists():
            _follow(run, project, upload, followed, changed)
    with run.step():
        request_recount(project, by=run.job.created_by, shown_on=ruled)


def _own_rows(run: Run, project: Project, upload: Upload, changed: dict[str, UnlistedCode]) -> Mapped:
    matcher, rows = matcher_of(project.require_rubricator()), defaultdict(list)
    for spelling, row, text_id, item_id, _ in _coded_rows(run, upload):
        if code := changed.get(spelling):
            # One spelling may be a listed code in a cell of text and an unlisted one as a number.
            fits = matcher.match(row.code, row.code_is_number)
            if len(fits) != 1 or (not code.candidates and fits == matcher.match(code.written, False)):
                rows[spelling].append((text_id, item_id, row.text))
    return rows


def _follow(
    run: Run, project: Project, upload: Upload, followed: dict[str, str], changed: dict[str, UnlistedCode]
) -> None:
    """The file lists the code from now on, with the new ruling."""
    rows: Mapped = defaultdict(list)
    for spelling, row, text_id, item_id, given in _coded_rows(run, upload):
        if followed.get(spelling) == given:
            rows[spelling].append((text_id, item_id, row.text))
    listed = {spelling_of(code.written): code for code in upload.unlisted_codes.all()}
    with run.step():
        for spelling, found in rows.items():
            ruled, example = changed[spelling], found[0][2][:EXAMPLE_CHARACTERS]
            fresh = UnlistedCode(upload=upload, written=ruled.written, rows=len(found), example=example)
            code = listed.setdefault(spelling, fresh)
            code.mapped_to_id, code.ignored = ruled.mapped_to_id, ruled.ignored
            code.save()
    _doubt(run, project, rows, listed)


def _coded_rows(run: Run, upload: Upload) -> Iterator[tuple[str, ItemRow, int, int, str]]:
    """Each row whose code is not in doubt: that code's spelling in the file, the row, and its stored item."""
    sure = upload.items.filter(code_in_doubt=False).exclude(given_code="")
    stored = {item[:2]: item[2:] for item in sure.values_list("sheet", "row", "text_id", "id", "given_code")}
    sheet_of = {name: number for number, name in enumerate(upload.sheet_names)}
    with opened(upload) as book:
        for done, row in enumerate(read_items(book, layouts_of(upload))):
            if done % ROWS_A_REPORT == 0:
                run.progress(done / upload.rows)
            if item := stored.get((sheet_of[row.sheet], row.row)):
                yield spelling_of(row.code[:LONGEST_CODE]), row, *item


def _doubt(run: Run, project: Project, rows: Mapped, codes: dict[str, UnlistedCode]) -> None:
    changes = [
        (text_id, item_id, codes[spelling].written, True)
        for spelling, found in rows.items()
        for text_id, item_id, _ in found
    ]
    change_items(run, project, ["given_code", "code_in_doubt"], changes)
