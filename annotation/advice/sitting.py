"""Asking a project's adviser within its cap, and storing each reply as it comes."""

from collections.abc import Callable, Container, Sequence

from django.db import transaction
from django.db.models import F

from annotation.advice.endpoints import endpoint_of
from annotation.advisers.models import Consent, StoredAdvice
from annotation.advisers.store import advice_on, require_adviser
from annotation.corpora.texts import digest_of
from annotation.labels.cases import cases_named
from annotation.projects.models import Project
from annotation.storage.turns import end_turn
from annotation.training.predictions.suggestions import coder_of
from classifier.adviser.advice import Advice
from classifier.adviser.consultation import Consultation

State = StoredAdvice.State


class Sitting:
    """The project's model and adviser as they are now."""

    def __init__(self, project: Project) -> None:
        self.project, self.adviser = project, require_adviser(project)
        self.endpoint, self.model = endpoint_of(self.adviser), coder_of(project).model
        self.consultation = Consultation(self.model, self.adviser.names_a_request)
        self.consent = Consent.objects.filter(project=project)

    def ask(
        self,
        blanks: Sequence[Advice],
        hidden: Container[str] = (),
        waiting: Callable[[], None] = lambda: None,
    ) -> list[Advice]:
        known = advice_on(self.project, self.adviser, [blank.key for blank in blanks])
        drafts = self.consultation.latest(blanks, known)
        return self.consultation.ask(self.endpoint, drafts, self._save, hidden, waiting, self._tokens_left)

    def _tokens_left(self) -> int:
        end_turn()  # Jobs must not wait while a page waits for the endpoint.
        require_adviser(self.project)
        consent = self.consent.filter(adviser=self.adviser).first()
        return consent.tokens_left if consent else 0

    @transaction.atomic
    def _save(self, answered: list[Advice], tokens: int) -> None:
        """Not as a job's step: a reply is paid for even if the job has just been stopped."""
        if not self.consent.update(tokens=F("tokens") + tokens, requests=F("requests") + 1):
            return
        cases = cases_named(self.project, [each.text for each in answered if not each.line], "pk")
        rows = [
            StoredAdvice(
                project=self.project,
                model=self.adviser.model,
                digest=digest_of(each.key),
                case_id=None if each.line else cases.get(each.text, [None])[0],
                state=State.UNUSABLE if each.unusable else State.OPEN if each.open_step else State.GIVEN,
                said=each._asdict(),
            )
            for each in answered
        ]
        StoredAdvice.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["project", "model", "digest"],
            update_fields=["case", "state", "said"],
        )
