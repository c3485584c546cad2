"""What a file's unlisted codes may stand for: by their transition key, and by their rows' names."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.imports.models import UnlistedCode
from annotation.imports.unlisted.titles import split_title, titles_in
from annotation.projects.models import Project
from annotation.training.context.keys import context_of
from annotation.training.predictions.suggestions import coder_of
from annotation.training.versions.store import active_model
from classifier.context.keys import spelt
from classifier.text.identity import fold

NAMES_HEARD = 20
MOST_OFFERS, MOST_BY_KEY = 4, 20
LEAST_SHARE = 0.1
"""A code that the names hardly speak for is not offered: a wrong offer is worse than none."""


class Offer(NamedTuple):
    code: str
    share: float
    """How likely the rows' names make it, or a code under it."""
    by_key: bool


class CodeMeaning(NamedTuple):
    title: str
    """The old code's own, from the key or the file."""
    offers: list[Offer]


def code_column_of(upload: Upload) -> str:
    return next((each.code_header for each in layouts_of(upload) if each.include and each.code_column), "")


def successors_by_key(project: Project, upload: Upload, written: Sequence[str]) -> dict[str, list[str]]:
    """By the key of the file's column of codes, if it has one."""
    column, tree, key = fold(code_column_of(upload)), project.tree(), defaultdict(list)
    for name, pairs in context_of(project)[1].items():
        for old, new in dict.fromkeys(pairs) if fold(name) == column else ():
            key[spelt(old)].append(new)
    return {code: found for code in written if (found := key.get(spelt(split_title(code, tree)[0])))}


def meanings_of(project: Project, upload: Upload, codes: Sequence[UnlistedCode]) -> dict[str, CodeMeaning]:
    """By the code as the file has it."""
    written = [code.written for code in codes]
    titles = old_titles(project, upload, written)
    successors, shares = successors_by_key(project, upload, written), _shares(project, upload, codes, titles)
    found = {}
    for code in codes:
        exact, under = shares.get(code.written, ({}, {}))
        listed = code.candidates or successors.get(code.written, [])
        offers = [
            Offer(each, under.get(each, 0.0), not code.candidates)
            for each in listed
            if each in project.tree().hierarchy
        ]
        offers = sorted(offers, key=lambda offer: -offer.share)[:MOST_BY_KEY]
        others = sorted((each for each in exact if each not in listed), key=lambda each: -exact[each])
        if not code.candidates:
            offers += [
                Offer(each, exact[each], False) for each in others[:MOST_OFFERS] if exact[each] >= LEAST_SHARE
            ]
        found[code.written] = CodeMeaning(titles.get(code.written, ""), offers)
    return found


def old_titles(project: Project, upload: Upload, written: Sequence[str]) -> dict[str, str]:
    """From the file itself, or else from the key."""
    column = fold(code_column_of(upload))
    keys = project.imports.filter(upload__state=Upload.State.IMPORTED).exclude(key_column="").order_by("pk")
    titles = {
        spelt(old): title
        for name, own in keys.values_list("key_column", "old_titles")
        if fold(name) == column
        for old, title in own.items()
    }
    by_key = {code: titles[spelt(code)] for code in written if spelt(code) in titles}
    return by_key | titles_in(upload, project.tree(), written)


def _shares(
    project: Project, upload: Upload, codes: Sequence[UnlistedCode], titles: dict[str, str]
) -> dict[str, tuple[dict[str, float], dict[str, float]]]:
    """The mean chances of each one's names: of codes, and of codes with all that lies under them."""
    if active_model(project) is None:
        return {}
    names: dict[str, list[str]] = defaultdict(list)
    rows = upload.items.filter(code_in_doubt=True, given_code__among=[code.written for code in codes])
    counted = (
        rows.values_list("given_code", "text__name")
        .annotate(rows=Count("id"))
        .order_by("-rows", "text__name")
    )
    for written, name, _ in counted:
        if len(names[written]) < NAMES_HEARD:
            names[written].append(name)
    for code in codes:
        names[code.written] = [
            *(names[code.written] or [code.example]),
            *filter(None, [titles.get(code.written)]),
        ]
    model = coder_of(project).model
    forecasts, found = iter(model.classify([name for own in names.values() for name in own])), {}
    for written, own in names.items():
        exact: dict[str, float] = defaultdict(float)
        under: dict[str, float] = defaultdict(float)
        for _, forecast in zip(own, forecasts, strict=False):
            for each, chance in zip(forecast.codes, forecast.probabilities, strict=True):
                exact[each] += chance / len(own)
                for node in model.hierarchy.lineage(each):
                    under[node.code] += chance / len(own)
        found[written] = exact, under
    return found
