"""Asking about the name at hand, while somebody waits."""

import threading
import time
from dataclasses import replace

from annotation.advisers.models import StoredAdvice
from annotation.labels.models import OPEN, Case
from annotation.labels.settlement import apply_predictions
from annotation.training.predictions.suggestions import coder_of
from classifier.adviser.advice import Advice
from classifier.messages import InputError, gettext_noop

PATIENCE = 60
# Each holds one of the server's threads, and a dead endpoint must leave the rest to the pages.
_places = threading.BoundedSemaphore(2)


def ask_about(case: Case) -> Advice:
    from annotation.advice.sitting import Sitting

    if case.state not in OPEN:
        raise InputError(gettext_noop("This name has a label already, so advice would change nothing."))
    if not _places.acquire(blocking=False):
        raise InputError(
            gettext_noop("The adviser is busy with other people's names. Try again in a moment.")
        )
    try:
        sitting = Sitting(case.project)
        sitting.endpoint = replace(sitting.endpoint, retries=1)
        deadline = time.monotonic() + PATIENCE

        def waiting() -> None:
            if time.monotonic() > deadline:
                template = gettext_noop("The adviser at %(host)s did not answer in time.")
                raise InputError(template, host=sitting.adviser.host)

        case.advice.filter(state=StoredAdvice.State.UNUSABLE).delete()
        (advice,) = sitting.ask([Advice(case.text.name)], waiting=waiting)
    finally:
        _places.release()
    _predict(case)
    return advice


def _predict(case: Case) -> None:
    from annotation.training.predictions.rows import propose_by_rows

    coder, rows = coder_of(case.project), None
    if coder.model.columns:
        prediction, by_item = propose_by_rows(coder, {case.text_id: case.text.name})[case.text_id]
        rows = {case.pk: by_item}
    else:
        (prediction,) = coder.propose([case.text.name])
    if prediction.suggestions != case.suggestions:
        apply_predictions(case.project, coder.version.number, {case.pk: prediction}, rows)
