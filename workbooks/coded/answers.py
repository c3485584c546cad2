"""What Keta adds to a row."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from workbooks.coded.wording import status_in

if TYPE_CHECKING:
    from classifier.hierarchy import Hierarchy

KETA_COLUMNS = ("keta_code", "keta_title", "keta_confidence", "keta_status", "keta_alternatives")

Added = Sequence[str | float]
"""A row's new cells, in the order of their columns."""


class KetaAnswer(NamedTuple):
    code: str
    title: str
    confidence: float | None
    status: str
    alternatives: Sequence[str] = ()
    extras: Sequence[str] = ()

    def cells(self, language: str = "") -> Added:
        confidence = "" if self.confidence is None else round(float(self.confidence), 6)
        return (
            self.code,
            self.title,
            confidence,
            status_in(language, str(self.status)),
            "|".join(self.alternatives),
            *self.extras,
        )


NO_TEXT = KetaAnswer("", "", None, "empty")


def path_of(hierarchy: "Hierarchy", code: str) -> str:
    return " > ".join(f"{node.code} {node.title}".strip() for node in hierarchy.lineage(code))
