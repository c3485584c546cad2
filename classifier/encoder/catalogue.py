"""The encoders that Keta has measured, and which of them `auto` takes for a language."""

from typing import NamedTuple

AUTO = "auto"


class Recommendation(NamedTuple):
    name: str
    """On the model hub, with its revision."""
    megabytes: int
    languages: tuple[str, ...]


RECOMMENDED = (
    Recommendation("Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9", 24, ("en",)),
)


def recommended_for(language: str) -> Recommendation | None:
    return next((each for each in RECOMMENDED if language in each.languages), None)


def pinned(name: str) -> str:
    """A recommended encoder's name with its revision; any other name as it is."""
    return next((each.name for each in RECOMMENDED if short_name(each.name) == name), name)


def short_name(name: str) -> str:
    return name.partition("@")[0]
