"""Answers for any text, at once: for "try a name" and the API."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.training.lookup import cases_named
from annotation.training.versions.store import active_version
from classifier.messages import InputError, gettext_noop
from classifier.prediction import Prediction, Status

if TYPE_CHECKING:
    from annotation.training.coder import Coder, Proposal

SETTLED = (Case.State.KNOWN, Case.State.DECIDED)


def suggest(project: Project, texts: Sequence[str]) -> list[Prediction]:
    """The active model's answers, corrected by the decisions made since. A settled name keeps its code."""
    coder = coder_of(project)
    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    cases = cases_named(project, distinct, "state", "code_id")
    found = {
        text: _prediction(proposal, cases.get(text, (None, None)), coder.tree.code_of)
        for text, proposal in zip(distinct, coder.propose(distinct), strict=True)
    }
    return [found.get(text) or Prediction(Status.EMPTY) for text in texts]


def coder_of(project: Project) -> "Coder":
    from annotation.training.coder import Coder

    version = active_version(project)
    if version is None:
        raise InputError(
            gettext_noop("The project has no model yet. Keta trains one as soon as it has a rubricator.")
        )
    return Coder(project, version)


def _prediction(proposal: "Proposal", case: tuple[Any, ...], code_of: dict[int, str]) -> Prediction:
    state, code_id = case
    if state in SETTLED and code_id in code_of:
        others = [code_of[other] for other, _ in proposal.suggestions if other != code_id][:4]
        return Prediction(Status.KNOWN, (code_of[code_id], *others), (1.0, *[0.0] * len(others)))
    ancestor = proposal.ancestor
    return Prediction(
        Status.AUTO
        if proposal.sure and state not in (Case.State.COLLISION, Case.State.NO_CODE)
        else Status.REVIEW,
        tuple([code_of[code] for code, _ in proposal.suggestions]),
        tuple([chance for _, chance in proposal.suggestions]),
        (code_of[ancestor[0]], ancestor[1]) if ancestor else None,
    )
