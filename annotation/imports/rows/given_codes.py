"""What the codes in a file's rows mean in the project's rubricator."""

import math
from collections import defaultdict
from functools import cached_property
from typing import Any

from annotation.corpora.books import layouts_of, opened
from annotation.corpora.models import CodedCopy, Upload
from annotation.imports.models import Import, UnlistedCode
from annotation.imports.rows.returned import Original, Place, as_returned, copy_behind, originals_of
from annotation.imports.rubricators.editions import Successors
from annotation.labels.models import Label, Prediction
from annotation.projects.models import Project
from annotation.rubricators.matcher import matcher_of
from annotation.rubricators.models import LONGEST_CODE
from annotation.rubricators.trees import tree_of
from classifier.messages import Message, gettext_noop
from classifier.text.amounts import parse_amount
from classifier.text.identity import fold
from workbooks.coded.returned import ChangedCodes
from workbooks.codes import spelling_of
from workbooks.rows.items import ItemRow, Skipped, read_items

EXAMPLE_CHARACTERS = 200
ROUNDING = 1e-4
MOST_VOTES = 1_000_000
CLEARED = gettext_noop("keta_code has been cleared, which is no answer. Write a code, or decide it in Keta.")
EARLIER_EDITION = gettext_noop(
    "keta_code holds %(code)s of an earlier edition, which has no single successor."
)


class GivenCodes:
    def __init__(self, import_: Import) -> None:
        self.project, self.import_ = import_.project, import_
        self.copy: CodedCopy | None = None
        self.originals: dict[Place, Original] = {}
        self.examples = import_.upload.purpose == Upload.Purpose.EXAMPLES
        self.rubricator = rubricator = import_.project.rubricator
        self.spellings: dict[str, str] = {}
        self.in_doubt: dict[str, list[Any]] = {}
        """By the code as written: its rows, the first one's name, and the codes that it may be."""
        if rubricator is None:
            return
        self.tree, self.matcher = tree_of(rubricator), matcher_of(rubricator)
        self.corrections = ChangedCodes(self.tree.hierarchy)
        if import_.upload.returned:
            self._recognise()
        mapped = UnlistedCode.objects.filter(
            upload__import__project=import_.project,
            upload__state__in=Upload.IN_FORCE,
            mapped_to__rubricator=rubricator,
            mapped_to__retired=False,
            # A number that fits two codes may mean the other one in the next file.
            candidates=[],
        )
        pairs = mapped.order_by("id").values_list("written", "mapped_to__code")
        self.mapped_before = {spelling_of(written): [code] for written, code in pairs}

    @cached_property
    def exported(self) -> "ExportedCodes":
        return ExportedCodes(self.project)

    def _recognise(self) -> None:
        with opened(self.import_.upload) as book:
            rows = list(map(as_returned, read_items(book, layouts_of(self.import_.upload))))
        self.copy = self.import_.copy or copy_behind(self.project, rows)
        if self.copy:
            self.originals = originals_of(self.copy, rows)
            self.written_codes = matcher_of(self.copy.edition)
            # The same names may have come from another project, whose files have that project's codes.
            self.own_source = self.project.imports.filter(upload=self.copy.upload).exists()

    @cached_property
    def successors(self) -> Successors | None:
        """For a copy in an earlier edition. None if the way from there to here is not plain."""
        assert self.copy and self.rubricator
        keys = self.project.imports.filter(upload__purpose=Upload.Purpose.KEY, upload__state="imported")
        keys = keys.filter(rubricator__created_at__gt=self.copy.edition.created_at).order_by("pk")
        if keys.exclude(rubricator=self.rubricator).exists():
            return None
        return Successors(self.rubricator, key.transitions if (key := keys.last()) else [])

    def note(self, row: ItemRow | Skipped) -> tuple[tuple[str, bool, int | None], str, Message | None]:
        """The row's code, whether that is in doubt, and its origin; a person's correction; and any fault."""
        if isinstance(row, Skipped):
            return ("", False, None), "", None
        original = self.originals.get((row.sheet, row.row))
        corrected, fault = self.correction(row, original)
        if self.examples and not row.code and not corrected:
            fault = fault or Message(gettext_noop("The example has no code."))
        return (*self._given(row, original), original.origin if original else None), corrected, fault

    def votes(self, row: ItemRow) -> int:
        """Exported labels carry their weight."""
        return min(max(math.ceil(row.votes), 0), MOST_VOTES) if self.examples else 1

    def _given(self, row: ItemRow, original: Original | None) -> tuple[str, bool]:
        if not (written := row.code[:LONGEST_CODE]):
            return "", False
        matches = self._current(written, row.code_is_number) if self.rubricator else []
        if original and self.own_source and written in (value for _, value in original.cells):
            # The row still has the code that it left with, which has followed every key and mapping since.
            if original.code_in_doubt:
                matches = matches if len(matches) > 1 else []
            elif original.given_code:
                return original.given_code, False
        if len(matches) == 1:
            return matches[0], False
        # Where the rubricator cannot say, a code's first spelling stands for all.
        written = self.spellings.setdefault(spelling_of(written), written)
        if self.rubricator is None:
            return written, False
        self.in_doubt.setdefault(written, [0, row.text[:EXAMPLE_CHARACTERS], matches])[0] += 1
        return written, True

    def correction(self, row: ItemRow, original: Original | None) -> tuple[str, Message | None]:
        if self.rubricator is None or (keta := row.keta) is None:
            return "", None
        if not keta.code:
            had_code = original.written_code if original else keta.title
            return "", Message(CLEARED) if had_code else None
        matches = self._current(keta.code, keta.code_is_number)
        if self.copy is None:
            if not self.corrections.changed_code(keta, self.exported.for_row(row)):
                return "", None
        else:
            then = self.written_codes.match(keta.code, keta.code_is_number)
            if original and original.written_code in then:
                return "", None
            if then and self.copy.edition != self.rubricator:
                matches = [new for old in then for new in self.successors.of(old)] if self.successors else []
                if len(matches) != 1:
                    return "", Message(EARLIER_EDITION, {"code": keta.code})
        if len(matches) == 1:
            return matches[0], None
        template = (
            gettext_noop("keta_code holds %(code)s, which fits %(codes)s. Format the column as text.")
            if matches
            else gettext_noop("keta_code holds %(code)s, which is not a current code of the rubricator.")
        )
        return "", Message(template, {"code": keta.code, "codes": ", ".join(matches)})

    def _current(self, written: str, is_number: bool) -> list[str]:
        """A merged code stands for its heir, and an unlisted one for what a person mapped it to before."""
        heirs = dict.fromkeys(
            self.tree.heirs.get(code, code) for code in self.matcher.match(written, is_number)
        )
        current = [code for code in heirs if not self.tree.hierarchy[code].retired]
        return current or self.mapped_before.get(spelling_of(written), [])


class ExportedCodes:
    """The codes that Keta has given each name, for a returned file of which it has no coded copy."""

    def __init__(self, project: Project) -> None:
        self.codes: dict[str, list[tuple[str, float | None]]] = defaultdict(list)
        exported = Prediction.objects.filter(case__project=project, exported=True)
        for folded, code, confidence in exported.values_list(
            "case__text__folded", "code__code", "confidence"
        ):
            self.codes[folded].append((code, confidence))
        labels = Label.objects.filter(action__project=project, code__isnull=False)
        for folded, code in labels.values_list("case__text__folded", "code__code"):
            self.codes[folded].append((code, None))

    def for_row(self, row: ItemRow) -> list[str]:
        """Empty unless the row shows that this project coded it: another model's code is no correction."""
        given = self.codes.get(fold(row.text), [])
        if row.keta and row.keta.status in ("known", "decided"):
            ours = any(confidence is None for _, confidence in given)
        else:
            written = parse_amount(row.text_in(row.layout.keta_columns.get("keta_confidence")))
            ours = written is not None and any(p and abs(p - written) < ROUNDING for _, p in given)
        return [code for code, _ in given] if ours else []
