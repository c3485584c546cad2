"""What speaks for a code: a version's own reasons, and the decisions made since its training."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from annotation.training.recent import names_given
from annotation.training.versions.inputs import clean_version, is_tainted
from annotation.training.versions.store import model_or_none
from classifier.explanation import Explanation, Precedent
from classifier.records import AnyRecord, record_of

if TYPE_CHECKING:
    from classifier.model import Model

PRECEDENTS = 5

Question = tuple[str, str]
"""A text and a code."""


def explain(project: Project, text: AnyRecord, code: str, number: int | None = None) -> Explanation | None:
    """By the version of that number if its file is kept, else by the active one."""
    version, model = _explainer(project, number)
    if version is None or model is None or code not in model.hierarchy:
        return None
    explanation = model.explain(text, code)
    text = record_of(text).text
    found = _with_recent(version, {(text, code): list(explanation.precedents)})
    return replace(explanation, precedents=found[text, code])


def precedents_for(
    project: Project, questions: Sequence[Question], number: int | None = None
) -> dict[Question, list[Precedent]]:
    """The precedents that `explain` gives, for many texts at once."""
    version, model = _explainer(project, number)
    if version is None or model is None:
        return {}
    asked = [(text, code) for text, code in questions if code in model.hierarchy]
    own = (
        model.method.precedents_of([text for text, _ in asked], [code for _, code in asked]) if asked else []
    )
    return _with_recent(version, dict(zip(asked, own, strict=True)))


def _explainer(project: Project, number: int | None) -> tuple[ModelVersion | None, "Model | None"]:
    version = clean_version(project)
    if number and (version is None or version.number != number):
        earlier = project.model_versions.defer("report", "curve", "confusions").filter(number=number).first()
        if earlier and not is_tainted(earlier) and (model := model_or_none(earlier)):
            return earlier, model
    return version, model_or_none(version) if version else None


def _with_recent(
    version: ModelVersion, found: dict[Question, list[Precedent]]
) -> dict[Question, list[Precedent]]:
    """Add the similar texts that were given each code after the training."""
    from annotation.training.predictions.project_model import memory_of
    from classifier.likeness import LEAST_LIKENESS, StemIndex

    if not (version.active and version.usable):
        return found
    tree = version.project.tree()
    code_ids = {tree.id_of[code] for _, code in found if code in tree.id_of}
    given = names_given(version.project_id, list(code_ids), version.labels_at)
    if not given:
        return found
    nearest = {question: {each.text: each for each in own} for question, own in found.items()}
    questions = list(found)
    vectors = memory_of(version).likeness.vectors([text for text, _ in (*questions, *given)])
    alike = StemIndex(vectors[len(questions) :]).likenesses(vectors[: len(questions)]).tocoo()
    close = alike.data > LEAST_LIKENESS
    for row, column, likeness in zip(
        *(part[close].tolist() for part in (*alike.coords, alike.data)), strict=True
    ):
        (name, code_id), code = given[column], questions[row][1]
        if code_id == tree.id_of.get(code):
            nearest[questions[row]][name] = Precedent(name, code, min(likeness, 1.0))
    return {
        question: sorted(each.values(), key=lambda precedent: -precedent.similarity)[:PRECEDENTS]
        for question, each in nearest.items()
    }
