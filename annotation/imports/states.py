"""How an upload moves between states. Nothing else sets one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from annotation.corpora.models import Upload
from classifier.messages import InputError, gettext_noop

State = Upload.State
UNDER_WAY = [State.READING, State.IMPORTING, State.STORED]
PAST_PREVIEW = gettext_noop("This file is no longer waiting in the preview. Reload the page.")


class Transition(NamedTuple):
    sources: Sequence[str]
    target: str
    refusal: str = PAST_PREVIEW


REVISE = Transition([State.DRAFT], State.DRAFT)
READ = Transition([State.DRAFT], State.READING)
IMPORT = Transition([State.DRAFT], State.IMPORTING)
BACK_TO_PREVIEW = Transition([State.READING, State.IMPORTING], State.DRAFT)
FAIL = Transition([State.READING, State.IMPORTING], State.FAILED)
TRY_AGAIN = Transition([State.FAILED], State.DRAFT)
STORE = Transition([State.IMPORTING], State.STORED)
FINISH = Transition([State.IMPORTING, State.STORED], State.IMPORTED)
ABANDON = Transition([State.STORED], State.WITHDRAWN)
RESUME = Transition([State.WITHDRAWN], State.STORED)
REPLACE = Transition([State.IMPORTED], State.REPLACED)
BRING_BACK = Transition([State.REPLACED, State.WITHDRAWN], State.IMPORTED)
WITHDRAW = Transition(
    Upload.IN_FORCE, State.WITHDRAWN, gettext_noop("Only imported names or examples can be withdrawn.")
)


def move(upload: Upload, transition: Transition, **fields: Any) -> None:
    """Save the fields with the new state. A second click, or a second manager, is refused."""
    fields["state"] = transition.target
    if not Upload.objects.filter(pk=upload.pk, state__in=transition.sources).update(**fields):
        raise InputError(transition.refusal)
    vars(upload).update(fields)
