"""What an adviser has said about one name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from classifier.hierarchy import Hierarchy
from classifier.text.identity import fold

DESCRIBE, CHOOSE = "describe", "choose"
CERTAINTIES = ("low", "medium", "high")
ATTEMPTS = 2


class Advice(NamedTuple):
    """Plain JSON values that outlive any model version."""

    text: str
    specific: str = ""
    broader: str = ""
    recalled: Sequence[str] = ()
    """Codes that it named from memory, before it saw any. They may not exist."""
    offered: Mapping[str, Sequence[float]] = {}
    """Each candidate, with the chances that a search of the titles gives it for the two phrases."""
    seal: int = 0
    """A checksum of the candidates' titles as it saw them."""
    picks: Sequence[str] | None = None
    """Among the candidates, best first. Empty if it says that none fits, and None until it has chosen."""
    certainty: str = ""
    line: bool = False
    """The text is a line of the rubricator, set as an exam question."""
    failures: int = 0
    """Replies to the open step that could not be used."""
    tokens: float = 0.0
    adviser: str = ""
    time: str = ""

    @property
    def key(self) -> str:
        # No folded text has a tab, so a line never stands for a name that is spelt like it.
        return "\t" * self.line + fold(self.text)

    @property
    def unusable(self) -> bool:
        return self.failures >= ATTEMPTS

    @property
    def open_step(self) -> str | None:
        if self.picks is not None or self.unusable:
            return None
        return CHOOSE if self.specific else DESCRIBE

    def is_by(self, adviser: str) -> bool:
        """One model's exam says nothing of another's advice. A reply from a folder may name no model."""
        return not adviser or self.adviser in ("", adviser)

    def outdated(self, hierarchy: Hierarchy) -> bool:
        """It chose among codes that have since been removed or reworded."""
        return self.picks is not None and self.seal != seal_of(self.offered, hierarchy)


def seal_of(codes: Iterable[str], hierarchy: Hierarchy) -> int:
    titles = (hierarchy[code].title if code in hierarchy.current_codes else "\0" for code in sorted(codes))
    return crc32(fold("\n".join(titles)).encode(errors="replace"))


def listed(codes: Iterable[str], hierarchy: Hierarchy) -> list[str]:
    """Each code or, since memory is hazy about last digits, its longest beginning that is a code."""
    beginnings = ((code[:end] for end in range(len(code), len(code) // 2, -1)) for code in codes)
    found = (next((code for code in each if code in hierarchy.current_codes), "") for each in beginnings)
    return list(dict.fromkeys(filter(None, found)))
