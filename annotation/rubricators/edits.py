"""Changes to a rubricator. Each is kept in its history, and none deletes a code that labels may name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils.timezone import now

from annotation.accounts.models import User
from annotation.rubricators.lifecycle import check_code
from annotation.rubricators.models import Code, Edit, Rubricator
from annotation.rubricators.trees import tree_of
from classifier.messages import InputError, gettext_noop
from workbooks.limits import check_code_count

# Sent inside the edit's transaction with `rubricator`, `edits` and `by`, so that projects can follow it.
rubricator_edited = Signal()


def add_code(
    rubricator: Rubricator, code: str, title: str, *, parent: Code | None = None, notes: str = "", by: User
) -> Code:
    return add_codes(rubricator, [Code(code=code, title=title, parent=parent, notes=notes)], by=by)[0]


def add_codes(rubricator: Rubricator, codes: list[Code], *, by: User) -> list[Code]:
    """Save these new codes as one change."""
    with editing(rubricator, by) as edits:
        taken = set(rubricator.codes.values_list("code", flat=True))
        check_code_count(rubricator.name, len(taken) + len(codes))
        for code in codes:
            code.rubricator, code.code = rubricator, " ".join(clean(code.code).split())
            code.title, code.notes = clean(code.title), clean(code.notes)
            check_code(code.code)
            if code.code in taken:
                raise InputError(
                    gettext_noop("The rubricator already has the code %(code)s."), code=code.code
                )
            taken.add(code.code)
        Code.objects.bulk_create(codes)
        edits.extend(Edit(code=code, kind=Edit.Kind.ADDED, after=code.title) for code in codes)
    return codes


def describe_code(
    code: Code, *, title: str, notes: str, attributes: Mapping[str, str] | None = None, by: User
) -> None:
    """Give a code another title, notes or attributes."""
    title, notes = clean(title), clean(notes)
    given = code.attributes if attributes is None else attributes
    filled = {clean(name): clean(value) for name, value in given.items() if clean(value)}
    before, after = details(code.notes, code.attributes), details(notes, filled)
    if (title, after) == (code.title, before):
        return
    with editing(code.rubricator, by) as edits:
        if title != code.title:
            edits.append(Edit(code=code, kind=Edit.Kind.RENAMED, before=code.title, after=title))
        if after != before:
            edits.append(Edit(code=code, kind=Edit.Kind.DESCRIBED, before=before, after=after))
        code.title, code.notes, code.attributes = title, notes, filled
        code.save(update_fields=["title", "notes", "attributes"])


def move_code(code: Code, parent: Code | None, *, by: User) -> None:
    if parent == code.parent:
        return
    with editing(code.rubricator, by) as edits:
        if parent and lies_under(parent, code):
            raise InputError(
                gettext_noop("%(code)s cannot go under itself or one of its own codes."), code=code.code
            )
        edits.append(moved(code, parent))


def merge_code(code: Code, into: Code, *, by: User) -> None:
    """Retire a code in favour of another, which takes over its labels and the codes under it."""
    with editing(code.rubricator, by) as edits:
        into.refresh_from_db()
        if lies_under(into, code):
            raise InputError(
                gettext_noop("%(code)s cannot be merged into itself or one of its own codes."), code=code.code
            )
        if into.retired:
            raise InputError(gettext_noop("%(code)s is retired. Choose a current code."), code=into.code)
        edits.extend(moved(child, into) for child in code.children.all())
        Code.objects.filter(replaced_by=code).update(replaced_by=into)
        code.retired, code.replaced_by = True, into
        code.save(update_fields=["retired", "replaced_by"])
        edits.append(Edit(code=code, kind=Edit.Kind.MERGED, after=into.code))


def set_retired(code: Code, retired: bool, *, branch: bool = False, by: User) -> None:
    """A retired code is no longer proposed; `branch` does the same to the codes under it."""
    tree = tree_of(code.rubricator)
    ids = tree.branch_ids(code.code) if branch else [code.pk]
    changing = [code_id for code_id in ids if tree.node(code_id).retired != retired]
    if not changing:
        return
    with editing(code.rubricator, by) as edits:
        Code.objects.filter(pk__among=changing).update(retired=retired, replaced_by=None)
        kind = Edit.Kind.RETIRED if retired else Edit.Kind.RESTORED
        edits.extend(Edit(code_id=code_id, kind=kind) for code_id in changing)


@contextmanager
def editing(rubricator: Rubricator, by: User) -> Iterator[list[Edit]]:
    edits: list[Edit] = []
    with transaction.atomic():
        # Raised first, because the row's lock makes two editors take turns: their moves could form a circle.
        Rubricator.objects.filter(pk=rubricator.pk).update(revision=F("revision") + 1, edited_at=now())
        yield edits
        for edit in edits:
            edit.author = by
        Edit.objects.bulk_create(edits)
        rubricator.refresh_from_db()
        rubricator_edited.send(Rubricator, rubricator=rubricator, edits=edits, by=by)


def moved(code: Code, parent: Code | None) -> Edit:
    before = code.parent.code if code.parent else ""
    code.parent = parent
    code.save(update_fields=["parent"])
    return Edit(code=code, kind=Edit.Kind.MOVED, before=before, after=parent.code if parent else "")


def lies_under(code: Code, top: Code) -> bool:
    """Asked of the database, since a cached tree may not have another editor's last move."""
    above: int | None = code.pk
    while above is not None and above != top.pk:
        above = Code.objects.values_list("parent_id", flat=True).get(pk=above)
    return above is not None


def details(notes: str, attributes: Mapping[str, str]) -> str:
    lines = [f"{name}: {value}" for name, value in sorted(attributes.items()) if value]
    return "\n".join([*lines, notes]).strip()


def clean(text: str) -> str:
    return text.replace("\0", "").replace("\r\n", "\n").strip()
