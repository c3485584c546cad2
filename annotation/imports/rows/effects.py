"""What a file would do to the rows and changes of earlier files, counted before it is imported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from annotation.corpora.books import layouts_of, opened
from annotation.corpora.models import Item, Upload
from annotation.imports.models import Import
from annotation.imports.rows.given_codes import GivenCodes
from annotation.imports.rows.recount import STANDING, standing_changes, uploads_in
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold
from workbooks.rows.items import read_items

ADD, UPDATE = "add", "update"


class Effects(NamedTuple):
    earlier: Sequence[int] = ()
    """The files against which it was counted."""
    register: int = 0
    same: int = 0
    """Rows that have an earlier row's id and name, or are a copy of it."""
    renamed: int = 0
    """Rows that have an earlier row's id and another name."""
    new: int = 0
    example: Sequence[str] = ()
    """The first renamed row's id, earlier name and name."""
    copy: int | None = None
    changed: int = 0
    taken_back: int = 0
    """Changes in an earlier copy of the same download that this one does not have."""


class AddOrUpdate(InputError):
    def __init__(self, effects: Effects) -> None:
        super().__init__(
            gettext_noop(
                "Rows with an earlier row's id and another name: %(renamed)s. With its id and name: "
                "%(same)s. With a new id: %(new)s. Say whether to add the file's rows or to update "
                "the earlier ones."
            ),
            renamed=effects.renamed,
            same=effects.same,
            new=effects.new,
        )


def check_effects(import_: Import, *, recount: bool = True) -> Effects:
    """Refuse a file that would replace rows of other names, unless a manager has chosen that."""
    effects = Effects(**import_.effects)
    if recount and list(effects.earlier) != [upload.pk for upload in _earlier(import_)]:
        effects = effects_of(import_)
        import_.effects = effects._asdict()
        import_.save(update_fields=["effects"])
    if effects.renamed and not import_.same_ids:
        raise AddOrUpdate(effects)
    return effects


def effects_of(import_: Import) -> Effects:
    """The whole file is read, but only if it can replace anything."""
    earlier = _earlier(import_)
    effects = Effects([upload.pk for upload in earlier])
    layouts = [layout for layout in layouts_of(import_.upload) if layout.include]
    if not layouts or any(layout.questions for layout in layouts):
        return effects
    import_.upload.returned = any(layout.keta_columns for layout in layouts)
    if import_.upload.returned and (codes := GivenCodes(import_)).copy:
        return _of_copy(
            import_, codes, effects._replace(copy=codes.copy.pk, register=codes.copy.upload.register)
        )
    if any(layout.id_column for layout in layouts):
        return _of_ids(import_.upload, [u for u in earlier if u.purpose == import_.upload.purpose], effects)
    return effects


def _earlier(import_: Import) -> list[Upload]:
    others = uploads_in(import_.project).filter(STANDING).exclude(pk=import_.pk)
    return list(
        others.filter(
            Q(purpose=Upload.Purpose.NAMES) | Q(import__project=import_.project, purpose="examples")
        )
    )


def _of_copy(import_: Import, codes: GivenCodes, effects: Effects) -> Effects:
    held, changed, taken_back, rows = standing_changes(import_.project).held, 0, 0, 0
    with opened(import_.upload) as book:
        for row in read_items(book, layouts_of(import_.upload)):
            original = codes.originals.get((row.sheet, row.row))
            corrected = codes.correction(row, original)[0]
            change = held.get((effects.copy, original.origin)) if original else None
            rows, changed = rows + 1, changed + bool(corrected)
            taken_back += bool(change and not corrected and change.author_id == import_.upload.author_id)
    # Examples only teach: they replace no rows.
    same = len(codes.originals) if import_.upload.purpose == Upload.Purpose.NAMES else 0
    return effects._replace(same=same, new=rows - same, changed=changed, taken_back=taken_back)


def _of_ids(upload: Upload, earlier: list[Upload], effects: Effects) -> Effects:
    """Counted against the register that the file is most like."""
    items = Item.objects.filter(upload__in=earlier, counted=upload.purpose == Upload.Purpose.NAMES)
    names: dict[str, dict[int, dict[str, str]]] = defaultdict(dict)
    for id, register, name in items.exclude(external_id="").values_list(
        "external_id", "upload__register", "text__name"
    ):
        names[id].setdefault(register, {})[fold(name)] = name
    if not names:
        return effects
    same, renamed, rows = Counter[int](), Counter[int](), 0
    examples: dict[int, Sequence[str]] = {}
    with opened(upload) as book:
        for row in read_items(book, layouts_of(upload)):
            rows += 1
            for register, known in names.get(row.id, {}).items():
                if fold(row.text) in known:
                    same[register] += 1
                else:
                    renamed[register] += 1
                    examples.setdefault(register, (row.id, next(iter(known.values()))[:100], row.text[:100]))
    best = max((other.register for other in reversed(earlier)), key=lambda r: (same[r], renamed[r]))
    new, example = rows - same[best] - renamed[best], examples.get(best, ())
    return effects._replace(register=best, same=same[best], renamed=renamed[best], new=new, example=example)
