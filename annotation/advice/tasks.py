"""The job that asks a project's adviser. Its work is imported when it runs."""

from typing import Any

from annotation.jobs.kinds import job_kind
from annotation.jobs.run import Run
from classifier.messages import gettext_noop


# Not in a lane of imports, training or coding, which a slow endpoint would hold up.
@job_kind("advise", lane="background", title=gettext_noop("Asking the adviser"))
def advise(run: Run) -> dict[str, Any]:
    from annotation.advice.queue import advise_queue

    return advise_queue(run)
