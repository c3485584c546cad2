"""What a manager sees before consenting: a sample of the requests, and what they would all take."""

from math import ceil
from typing import NamedTuple

from annotation.advice.names import unadvised
from annotation.advisers.models import Adviser
from annotation.advisers.store import consent_of
from annotation.projects.models import Project
from annotation.training.predictions.suggestions import coder_of
from classifier.adviser.advice import CHOOSE, DESCRIBE, Advice
from classifier.adviser.questions import AdviserQuestion

MARGIN, ROUND_TO = 1.25, 10_000


class Estimate(NamedTuple):
    names: int
    exam_questions: int
    requests: int
    tokens: int
    cap: int
    """A cap that should be enough."""
    samples: list[AdviserQuestion]
    """One for each step. In the second, each name stands in for the description that the first will bring."""


def estimate_for(project: Project, adviser: Adviser) -> Estimate:
    """It sends nothing."""
    from annotation.training.predictions.counsel import exam_answers
    from classifier.adviser.consultation import Consultation
    from classifier.adviser.exam import exam_paper

    model = coder_of(project).model
    consultation = Consultation(model, adviser.names_a_request)
    answers = exam_answers(project, adviser, model)
    paper = [each for each in consultation.latest(exam_paper(model, answers), answers) if each.open_step]
    waiting = unadvised(project, adviser).values_list("text__name", flat=True)
    names, sizes = waiting.count(), consultation.sizes
    first = [Advice(name) for name in waiting[: max(sizes.values())]] or paper
    samples = [
        *consultation.questions([each for each in first if not each.specific][: sizes[DESCRIBE]]),
        *consultation.questions(
            [each._replace(specific=each.text, broader=each.text) for each in first[: sizes[CHOOSE]]]
        ),
    ]
    asked = {DESCRIBE: names + sum(not each.specific for each in paper), CHOOSE: names + len(paper)}
    tokens = round(sum(asked[each.step] * each.expected_tokens / len(each.drafts) for each in samples))
    spent = consent.tokens if (consent := consent_of(project)) else 0
    cap = ROUND_TO * ceil((spent + MARGIN * tokens + 1) / ROUND_TO)
    requests = sum(ceil(asked[step] / sizes[step]) for step in asked)
    return Estimate(names, len(paper), requests, tokens, cap, samples)
