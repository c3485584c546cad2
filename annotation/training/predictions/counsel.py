"""The project's stored advice as its model weighs it."""

from collections.abc import Mapping

from annotation.advisers.models import Adviser, Consent, StoredAdvice
from annotation.advisers.store import advice_on, advice_rows, by_key, consent_of
from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from classifier.adviser.advice import Advice
from classifier.adviser.counsel import Counsel
from classifier.adviser.exam import Exam, current_exam, doubtful_labelled, line_questions
from classifier.methods.base import State
from classifier.model import Model
from classifier.text.identity import fold


class StoredCounsel(Counsel):
    """Reads only the advice that a batch needs, and all of it for a model file."""

    def __init__(self, exam: Exam, project: Project, adviser: Adviser) -> None:
        super().__init__(exam, {})
        self.project, self.adviser = project, adviser

    def advice_on(self, keys: list[str]) -> Mapping[str, Advice]:
        return advice_on(self.project, self.adviser, keys)

    def state(self) -> State:
        given = advice_rows(self.project, self.adviser).filter(state=StoredAdvice.State.GIVEN)
        return Counsel(self.exam, by_key(given)).state()


def counsel_of(project: Project, version: ModelVersion, model: Model) -> Counsel | None:
    """The exam is marked again for each version, at no cost, and kept so that all processes agree."""
    consent = consent_of(project)
    if consent is None or consent.adviser is None:
        return None
    if consent.marked_for != (grounds := grounds_of(consent, project, version)):
        exam = current_exam(model, exam_answers(project, consent.adviser, model))
        consent.exam = exam and exam.state()
        if version.active:
            unchanged = Consent.objects.filter(pk=consent.pk, revision=consent.revision)
            unchanged.update(exam=consent.exam, marked_for=grounds)
    return StoredCounsel(Exam.restored(consent.exam), project, consent.adviser) if consent.exam else None


def grounds_of(consent: Consent, project: Project, version: ModelVersion) -> str:
    """All that the weight of advice depends on."""
    edition = project.require_rubricator().revision
    return f"{consent.revision} {version.number} {edition} {project.precision} {project.least_threshold}"


def exam_answers(project: Project, adviser: Adviser, model: Model) -> dict[str, Advice]:
    lines = (question.key for question in line_questions(model.hierarchy))
    return advice_on(project, adviser, [*map(fold, doubtful_labelled(model)), *lines])
