"""What the codes in a file's rows mean in the project's rubricator."""

import math
from collections import defaultdict
from functools import cached_property
from typing import Any

from annotation.corpora.models import Upload
from annotation.imports.models import Import, UnlistedCode
from annotation.labels.models import Label
from annotation.projects.models import Project
from annotation.rubricators.matcher import matcher_of
from annotation.rubricators.models import LONGEST_CODE
from annotation.rubricators.trees import tree_of
from annotation.training.models import Prediction
from classifier.messages import Message, gettext_noop
from classifier.text.identity import fold
from workbooks.coded.returned import ChangedCodes
from workbooks.codes import spelling_of
from workbooks.money import parse_amount
from workbooks.rows.items import Item, Skipped

EXAMPLE_CHARACTERS = 200
ROUNDING = 1e-4
MOST_VOTES = 1_000_000


class GivenCodes:
    def __init__(self, import_: Import) -> None:
        self.project = import_.project
        self.examples = import_.upload.purpose == Upload.Purpose.EXAMPLES
        self.rubricator = rubricator = import_.project.rubricator
        self.spellings: dict[str, str] = {}
        self.in_doubt: dict[str, list[Any]] = {}
        """By the code as written: its rows, the first one's name, and the codes that it may be."""
        if rubricator is None:
            return
        self.tree, self.matcher = tree_of(rubricator), matcher_of(rubricator)
        self.corrections = ChangedCodes(self.tree.hierarchy)
        mapped = UnlistedCode.objects.filter(
            upload__import__project=import_.project,
            upload__state=Upload.State.IMPORTED,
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
        if not self.corrections.changed_code(keta, self.exported.for_row(row)):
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


class ExportedCodes:
    """The codes that Keta has given each name, to tell them from a person's in a file that comes back."""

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

    def for_row(self, row: Item) -> list[str]:
        """Empty unless the row shows that this project coded it: another model's code is no correction."""
        given = self.codes.get(fold(row.text), [])
        if row.keta and row.keta.status in ("known", "decided"):
            ours = any(confidence is None for _, confidence in given)
        else:
            written = parse_amount(row.text_in(row.layout.keta_columns.get("keta_confidence")))
            ours = written is not None and any(p and abs(p - written) < ROUNDING for _, p in given)
        return [code for code, _ in given] if ours else []
