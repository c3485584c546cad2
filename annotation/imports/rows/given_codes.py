"""What the codes in a file's rows mean in the project's rubricator."""

import math
from functools import cached_property
from typing import Any

from annotation.corpora.models import Upload
from annotation.imports.models import Import, UnlistedCode
from annotation.imports.rows.exported_codes import GivenOut
from annotation.rubricators.matcher import matcher_of
from annotation.rubricators.models import LONGEST_CODE
from annotation.rubricators.trees import tree_of
from classifier.messages import Message, gettext_noop
from workbooks.coded.returned import Corrections
from workbooks.codes import spelling_of
from workbooks.rows.items import Item, Skipped

EXAMPLE_CHARACTERS = 200
MOST_VOTES = 1_000_000


class GivenCodes:
    def __init__(self, intake: Import) -> None:
        self.project = intake.project
        self.examples = intake.upload.purpose == Upload.Purpose.EXAMPLES
        self.rubricator = rubricator = intake.project.rubricator
        self.spellings: dict[str, str] = {}
        self.in_doubt: dict[str, list[Any]] = {}
        """By the code as written: its rows, the first one's name, and the codes that it may be."""
        if rubricator is None:
            return
        self.tree, self.matcher = tree_of(rubricator), matcher_of(rubricator)
        self.corrections = Corrections(self.tree.hierarchy)
        mapped = UnlistedCode.objects.filter(
            upload__intake__project=intake.project,
            upload__state=Upload.State.IMPORTED,
            mapped_to__rubricator=rubricator,
            mapped_to__retired=False,
            # A number that fits two codes may mean the other one in the next file.
            candidates=[],
        )
        pairs = mapped.order_by("id").values_list("written", "mapped_to__code")
        self.mapped_before = {spelling_of(written): [code] for written, code in pairs}

    @cached_property
    def given_out(self) -> GivenOut:
        return GivenOut(self.project)

    def note(self, row: Item | Skipped) -> tuple[tuple[str, bool], str, Message | None]:
        """The row's code and whether it is in doubt; a person's correction; and what is wrong with either."""
        if isinstance(row, Skipped):
            return ("", False), "", None
        corrected, fault = self._correction(row)
        if self.examples and not row.code and not corrected:
            fault = fault or Message(gettext_noop("The example has no code."))
        return self._given(row), corrected, fault

    def votes(self, row: Item) -> int:
        """Exported labels carry their weight."""
        return min(max(math.ceil(row.votes), 0), MOST_VOTES) if self.examples else 1

    def _given(self, row: Item) -> tuple[str, bool]:
        if not (written := row.code[:LONGEST_CODE]):
            return "", False
        matches = self._current(written, row.code_is_number) if self.rubricator else []
        if len(matches) == 1:
            return matches[0], False
        # Where the rubricator cannot say, a code's first spelling stands for all.
        written = self.spellings.setdefault(spelling_of(written), written)
        if self.rubricator is None:
            return written, False
        self.in_doubt.setdefault(written, [0, row.text[:EXAMPLE_CHARACTERS], matches])[0] += 1
        return written, True

    def _correction(self, row: Item) -> tuple[str, Message | None]:
        if self.rubricator is None or (keta := row.keta) is None:
            return "", None
        if not self.corrections.changed_code(keta, self.given_out.for_row(row)):
            return "", None
        matches = self._current(keta.code, keta.code_is_number)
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
