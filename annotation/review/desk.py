"""What an expert does with the case in front of them."""

from collections.abc import Collection
from itertools import islice

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import Item
from annotation.labels.decisions import decide, is_for_rows, lock_for_answer
from annotation.labels.models import Action, Case, Label, LabelItem, Prediction, without
from annotation.projects.archive import counted_items
from annotation.review.blind import needs_blind_answer
from annotation.review.leases import release
from annotation.review.models import Comment
from annotation.rubricators.models import Code
from annotation.training.predictions.suggestions import coder_of
from annotation.training.versions.store import active_model
from classifier.likeness import likeness
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

LONGEST_COMMENT = 2000
ROWS_LISTED = 500
LOOK_ALIKE = 0.4


@transaction.atomic
def answer(
    case: Case,
    code: Code | None,
    *,
    by: User,
    seen_revision: int | None = None,
    item_ids: Collection[int] = (),
    keep_apart: bool = False,
) -> Action:
    """Decide the case or, if it is one of those coded blind, give one of its two answers."""
    if case.project.blind_share:
        lock_for_answer(case, by, seen_revision)
    whole = not is_for_rows(case, item_ids)
    source = Label.Source.BLIND if whole and needs_blind_answer(case) else None
    release([case.pk], by)
    return decide(
        case,
        code,
        by=by,
        seen_revision=seen_revision,
        item_ids=item_ids,
        source=source,
        keep_apart=keep_apart,
    )


def said_already(case: Case, codes: Collection[Code], *, by: User, item_ids: Collection[int] = ()) -> bool:
    """Whether this very answer is the last word on the case, as it is when only the reply to it was lost."""
    labels = Label.objects.live().filter(case=case)
    last = labels.order_by("created_at", "pk").last()
    if last is None or last.author_id != by.pk:
        return False
    said = labels.filter(action=last.action_id)
    chosen = set(item_ids) if is_for_rows(case, item_ids) else set()
    same_rows = chosen == set(LabelItem.objects.filter(label__in=said).values_list("item_id", flat=True))
    return same_rows and {label.code_id for label in said if label.code_id} == {code.pk for code in codes}


def refresh_suggestions(case: Case, just_decided: Case) -> None:
    """Bring a look-alike's suggestions up to date in memory: the job that stores them is a second behind."""
    project = case.project
    if case.groups:
        return
    if case.labelled or case.successors or likeness(case.text.folded, just_decided.text.folded) < LOOK_ALIKE:
        return
    if active_model(project) is not None:
        (proposal,) = coder_of(project).propose([case.text.name])
        if suggestions := without(proposal.suggestions, case.refused):
            case.prediction = Prediction(**proposal._asdict())
            case.code_id, case.confidence = suggestions[0]


def add_comment(case: Case, text: str, *, by: User) -> Comment:
    text = text.replace("\0", "").strip()
    if not 0 < len(text) <= LONGEST_COMMENT:
        raise InputError(gettext_noop("A comment needs from 1 to %(most)s characters."), most=LONGEST_COMMENT)
    return case.comments.create(author=by, text=text)


def rows_of(case: Case, search: str = "", limit: int = ROWS_LISTED) -> list[Item]:
    """The name's first rows, or those with all these words in their other columns or their file's name."""
    items = counted_items(case.project).filter(text_id=case.text_id).prefetch_related("upload").order_by("pk")
    if not (words := fold(search).split()):
        return list(items[:limit])

    def fits(item: Item) -> bool:
        values = fold(" ".join([item.upload.name, item.given_code, *(value for _, value in item.columns())]))
        return all(word in values for word in words)

    return list(islice(filter(fits, items.iterator(2000)), limit))
