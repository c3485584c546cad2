"""From names to questions, and from the replies to a model that weighs them."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import inf
from pathlib import Path

from classifier.adviser.advice import ATTEMPTS, CHOOSE, DESCRIBE, Advice
from classifier.adviser.candidates import CandidateFinder
from classifier.adviser.counsel import Counsel
from classifier.adviser.endpoint import Endpoint
from classifier.adviser.exam import exam_paper, mark
from classifier.adviser.folder import AdviceFolder, RepliesNeeded
from classifier.adviser.prompts import CHOOSE_TASK, describe_messages
from classifier.adviser.questions import AdviserQuestion
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import Progress, ignore_progress, part_of
from classifier.model import Model
from classifier.prediction import Status
from classifier.status import UNLABELLED
from classifier.text.identity import fold

BATCH_SERVICE_NAMES = 20
MOST_DESCRIBED = 25
NAMES_AT_ONCE = 200


class CapReached(InputError):
    pass


class Consultation:
    def __init__(self, model: Model, names_a_request: int = BATCH_SERVICE_NAMES) -> None:
        self.model = replace(model, counsel=None)
        self.sizes = {CHOOSE: names_a_request, DESCRIBE: min(4 * names_a_request, MOST_DESCRIBED)}

    @cached_property
    def finder(self) -> CandidateFinder:
        return CandidateFinder(self.model)

    def doubtful(self, texts: Iterable[str]) -> list[Advice]:
        """Blank advice for each distinct text that has no label and of which the model is not sure."""
        distinct = {fold(text): text for text in texts}
        found = zip(self.model.stream(distinct.values()), self.model.known.find(list(distinct)), strict=True)
        return [
            Advice(text)
            for text, (prediction, labels) in zip(distinct.values(), found, strict=True)
            if prediction.status == Status.REVIEW and labels is UNLABELLED
        ]

    def latest(self, blanks: Iterable[Advice], stored: Mapping[str, Advice]) -> list[Advice]:
        found = ((blank, stored.get(blank.key, blank)) for blank in blanks)
        return [blank if advice.outdated(self.model.hierarchy) else advice for blank, advice in found]

    def questions(self, drafts: Sequence[Advice], hidden: Container[str] = ()) -> list[AdviserQuestion]:
        """The next step for each draft that has one. The labels of `hidden` texts are never shown."""
        questions = []
        for part in self._batches(drafts, DESCRIBE):
            texts = [draft.text for draft in part]
            questions.append(AdviserQuestion(DESCRIBE, part, *describe_messages(self.model.hierarchy, texts)))
        for part in self._batches(drafts, CHOOSE):
            offers = self.finder.offers(part, hidden)
            names = "\n\n".join(f"{number}. {lines}" for number, (_, lines) in enumerate(offers, 1))
            questions.append(AdviserQuestion(CHOOSE, [draft for draft, _ in offers], CHOOSE_TASK, names))
        return questions

    def ask(
        self,
        endpoint: Endpoint,
        drafts: Sequence[Advice],
        save: Callable[[list[Advice], int], None],
        hidden: Container[str] = (),
        waiting: Callable[[], None] = lambda: None,
        tokens_left: Callable[[], float] = lambda: inf,
    ) -> list[Advice]:
        """Take the drafts through both steps. Each reply is saved as it comes, with its tokens."""
        latest = {draft.key: draft for draft in drafts}
        while questions := self.questions(list(latest.values()), hidden):
            sums, left = accumulate(question.expected_tokens for question in questions), tokens_left()
            if not (affordable := questions[: sum(tokens <= left for tokens in sums)]):
                raise CapReached(
                    gettext_noop("The adviser has used up its tokens. A manager can raise the cap.")
                )
            for question, reply in endpoint.replies(affordable, waiting):
                answered = question.answered(reply)
                save(answered, question.tokens_with(reply))
                latest.update((each.key, each) for each in answered)
        return list(latest.values())

    def _batches(self, drafts: Sequence[Advice], step: str) -> Iterator[Sequence[Advice]]:
        """A second attempt has fewer names, in case the first was too long for the model."""
        for failures in range(ATTEMPTS):
            waiting = [draft for draft in drafts if (draft.open_step, draft.failures) == (step, failures)]
            size = max(self.sizes[step] // 4**failures, 1)
            yield from (waiting[start : start + size] for start in range(0, len(waiting), size))


def advise(
    model: Model,
    texts: Iterable[str],
    endpoint: Endpoint | None = None,
    folder: str | Path | None = None,
    *,
    adviser: str = "",
    progress: Progress = ignore_progress,
) -> Model:
    """The model, with an adviser's advice on those of the texts that it is not sure of.

    The folder keeps the replies. With no endpoint, the open requests are written there for the model named
    `adviser`, and `RepliesNeeded` is raised until all are answered.
    """
    if isinstance(texts, str):
        raise TypeError("Pass a list of texts, not one string")
    adviser = endpoint.model if endpoint else adviser
    store = None if folder is None else AdviceFolder(folder, adviser)
    carried = model.counsel.advice if model.counsel else {}
    stored = {key: each for key, each in carried.items() if each.is_by(adviser)}
    stored.update(store.advice if store else {})
    consultation = Consultation(model, endpoint.names_a_request if endpoint else BATCH_SERVICE_NAMES)
    names = consultation.latest(consultation.doubtful(texts), stored)
    if not names:
        if store:
            store.request([])
        return model
    paper = consultation.latest(exam_paper(model, stored), stored)
    hidden = {draft.key for draft in paper}

    def save(advice: list[Advice], tokens: int) -> None:
        stored.update((each.key, each) for each in advice)
        if store:
            store.save(advice)

    def ask(endpoint: Endpoint, drafts: list[Advice], hidden: set[str], progress: Progress) -> None:
        for start in range(0, len(drafts), NAMES_AT_ONCE):
            progress(start / len(drafts))
            consultation.ask(endpoint, drafts[start : start + NAMES_AT_ONCE], save, hidden)

    share = len(paper) / (len(paper) + len(names))
    if endpoint:
        ask(endpoint, paper, hidden, part_of(progress, 0, share))
    elif store:
        # A round trip may take a day, so the names do not wait for the exam.
        store.request(questions := consultation.questions(paper, hidden) + consultation.questions(names))
        if questions:
            raise RepliesNeeded(store.path, len(questions))
    else:
        raise TypeError("Pass an endpoint, a folder or both")
    exam = mark(model, consultation.latest(paper, stored))
    if endpoint and exam.passed:
        ask(endpoint, names, set(), part_of(progress, share, 1))
    return replace(model, counsel=Counsel(exam, stored))
