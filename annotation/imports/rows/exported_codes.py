"""The codes that Keta has given out for each name, to tell them from a person's in a file that comes back."""

from collections import defaultdict

from annotation.labels.models import Label
from annotation.projects.models import Project
from annotation.training.models import Prediction
from classifier.text.identity import fold
from workbooks.money import parse_amount
from workbooks.rows.items import Item

ROUNDING = 1e-4


class GivenOut:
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
